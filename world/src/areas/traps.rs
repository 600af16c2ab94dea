//! Traps on doors, placeables and triggers: laying, springing and disarming them. Their figures are attributes.
//!
//! The rules were measured by OpenWinter, where nothing else is said.

use std::sync::Arc;

use nwhost_types::{Location, ObjectId, ResRef};

use crate::constants::*;
use crate::{
    Attitude, Attribute, Blueprint, EventSlot, Faction, HookEvent, ObjectKind, Objects, Signal, Tables, Task,
    World,
};

/// How many rows the stock `traps.2da` has.
const STOCK_TYPES: i32 = 48;
/// How long a trigger outlasts its trap. The zero delays of the stock traps' scripts run in that time.
const AFTERLIFE_MS: u64 = 50;

/// What can be due for a trap.
#[derive(Clone, Copy)]
pub(crate) enum TrapTask {
    /// This object has disarmed it.
    Disarm(ObjectId),
    /// Its one shot has been fired, and its scripts have run.
    Spend,
    /// This task's object is a creature, which looks for traps.
    Search,
}

/// What a door, placeable or trigger keeps of its trap, besides attributes.
#[derive(Clone, Default)]
pub struct TrapState {
    /// Who set it from a kit.
    pub setter: ObjectId,
    /// Its faction, if that is not the object's.
    pub(crate) faction: Option<Faction>,
    /// The creatures that have found it.
    pub(crate) finders: Vec<ObjectId>,
    /// Whether it has been fired or disarmed, and is about to go.
    pub(crate) is_spent: bool,
}

/// A trap that a script or a creature lays.
#[derive(Clone, Copy)]
pub struct TrapSpec {
    /// A `TRAP_BASE_TYPE_*`.
    pub kind: i32,
    pub faction: Faction,
    /// Who set it from a kit. A script's trap has the invalid object.
    pub setter: ObjectId,
    pub on_disarm: ResRef,
    pub on_triggered: ResRef,
}

impl Objects {
    pub(crate) fn is_trapped(&self, id: ObjectId) -> bool {
        self.flag(id, Attribute::Trapped)
    }

    /// Whether something has a trap that has been neither fired nor disarmed.
    pub(super) fn has_live_trap(&self, id: ObjectId) -> bool {
        self.is_trapped(id) && self.fixture(id).is_some_and(|fixture| !fixture.trap.is_spent)
    }

    pub(super) fn trap_faction(&self, id: ObjectId) -> Option<Faction> {
        self.fixture(id)?.trap.faction.or(Some(self.get(id)?.faction))
    }

    /// Whether a creature has found a trap. A flag does not count.
    pub fn has_detected(&self, id: ObjectId, trap: ObjectId) -> bool {
        let finders = self.fixture(trap).map_or(&[][..], |fixture| &fixture.trap.finders);
        self.meter.scan(finders.len());
        finders.contains(&id)
    }

    /// The nearest trap in an object's area. Ties go to the lower id.
    pub fn nearest_trap(&self, seeker: ObjectId, detected_only: bool) -> Option<ObjectId> {
        let types = OBJECT_TYPE_TRIGGER | OBJECT_TYPE_DOOR | OBJECT_TYPE_PLACEABLE;
        let fixtures = self.area(self.area_of(seeker))?.occupants(types, &self.meter);
        let traps = fixtures.filter(|&id| {
            !self.meter.is_spent() && self.is_trapped(id) && (!detected_only || self.has_detected(seeker, id))
        });
        let ranked = traps.filter_map(|id| Some((self.distance(seeker, id)?, id)));
        ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|ranked| ranked.1)
    }
}

impl Tables {
    fn has_trap_type(&self, kind: i32) -> bool {
        let count = self.rules("traps", true).map_or(STOCK_TYPES, |table| table.row_count() as i32);
        (0..count).contains(&kind)
    }
}

subsystem! {
    /// Lays, springs and disarms traps.
    pub struct Traps = traps();
    changes objects: Objects, scheduler: Scheduler, log: Log, factions: FactionTable;
    reads tables: Tables, players: Players, effects: EffectState;
    used by Doors;
}

impl Traps<'_> {
    /// Has a trap disarmed, once the running script or turn is over.
    pub fn disarm(&mut self, actor: ObjectId, id: ObjectId) {
        self.scheduler.post(0, id, Task::Trap(TrapTask::Disarm(actor)));
    }

    /// Puts a one-shot trap on something that has none. Its difficulties are those of `traps.2da`.
    pub fn lay_trap(&mut self, spec: TrapSpec, id: ObjectId) {
        use Attribute::*;
        if self.objects.attribute(id, Trapped) != Some(0) || !self.tables.has_trap_type(spec.kind) {
            return;
        }
        let [detect, disarm] = ["DetectDCMod", "DisarmDCMod"]
            .map(|column| self.tables.rule("traps", spec.kind, column, None).unwrap_or(0));
        let flags = [Trapped, TrapOneShot, TrapActive, TrapDetectable, TrapDisarmable, TrapRecoverable];
        let figures =
            [(TrapType, spec.kind), (TrapDetectDc, detect), (TrapDisarmDc, disarm), (TrapFlagged, 0)];
        for (attribute, number) in flags.map(|flag| (flag, 1)).into_iter().chain(figures) {
            self.objects.set_attribute(id, attribute, number);
        }
        let is_trigger = self.objects.kind(id) == Some(ObjectKind::Trigger);
        if is_trigger {
            self.factions_mut().set_faction(id, spec.faction);
        }
        let faction = (!is_trigger).then_some(spec.faction);
        *self.state(id) = TrapState { setter: spec.setter, faction, ..TrapState::default() };
        self.perception().bind_script(id, EventSlot::Disarm, spec.on_disarm);
        self.perception().bind_script(id, EventSlot::TrapTriggered, spec.on_triggered);
        self.register_trap(id);
    }

    /// Has a creature know of a trap, or forget it. Fails if there is nothing to forget.
    pub fn set_detected(&mut self, id: ObjectId, trap: ObjectId, detected: bool) -> Option<()> {
        self.objects.creature(id).and(self.objects.fixture(trap))?;
        match (self.objects.has_detected(id, trap), detected) {
            (false, false) => return None,
            (false, true) => self.state(trap).finders.push(id),
            (true, false) => {
                self.state(trap).finders.retain(|&other| other != id);
                self.watch_for_traps(id);
            }
            (true, true) => {}
        }
        Some(())
    }

    /// Sets a trap off, if it goes off for a creature. Returns whether it did.
    pub(crate) fn spring_trap(&mut self, id: ObjectId, victim: ObjectId) -> bool {
        let springs = self.is_armed(id) && self.threatens(id, victim) && !self.use_trap_key(id, victim);
        if springs {
            self.fire(id, victim);
            self.use_up(id);
        }
        springs
    }

    /// Sets off the trap of something that is struck from nearby (NWNWiki).
    pub(crate) fn spring_by_blow(&mut self, id: ObjectId, attacker: ObjectId) {
        if self.objects.fixture(id).is_some()
            && self.objects.distance(id, attacker) <= Some(self.tables.ruleset("MIN_TRAP_FIRE_DISTANCE", 4.0))
        {
            self.spring_trap(id, attacker);
        }
    }

    /// Whether a zone notices a creature. A trap trigger notices only those for whom it would go off.
    pub(super) fn notices(&mut self, zone: ObjectId, creature: ObjectId) -> bool {
        !self.objects.is_trapped(zone) || self.threatens(zone, creature)
    }

    /// Fires the events of a creature's step into a zone: that of its trap first, while it still has one.
    pub(super) fn step_into(&mut self, zone: ObjectId, creature: ObjectId) {
        if self.objects.has_live_trap(zone)
            && let Some(hook) = self.scheduler.hook(HookEvent::TrapEnter, creature)
        {
            let hook = hook.with("TRAP_OBJECT_ID", zone).with("TRAP_FORCE_SET", false);
            // A skip with any result springs the trap all the same.
            return self.scheduler.defer_with_answer(hook, move |world, hook| {
                match hook.is_skipped && hook.result.is_empty() {
                    true => world.events().cross_boundary(creature, zone, true),
                    false => world.traps().step_into(zone, creature),
                }
            });
        }
        let springs = self.is_armed(zone) && !self.use_trap_key(zone, creature);
        if springs {
            self.fire(zone, creature);
        }
        self.events().cross_boundary(creature, zone, true);
        if springs {
            self.use_up(zone);
        }
    }

    pub(crate) fn run_task(&mut self, id: ObjectId, task: TrapTask) {
        match task {
            TrapTask::Disarm(actor) if self.objects.has_live_trap(id) => {
                self.state(id).finders.clear();
                self.scheduler.signal(id, Signal::By(EventSlot::Disarm, actor));
                self.remove_trap(id);
            }
            TrapTask::Disarm(_) => {}
            TrapTask::Spend => self.remove_trap(id),
            TrapTask::Search => _ = self.search(id),
        }
    }

    /// Runs a trap's script, or else its type's.
    pub(super) fn fire(&mut self, id: ObjectId, victim: ObjectId) {
        if self.objects.script_work(id, EventSlot::TrapTriggered).is_none()
            && let Some(kind) = self.objects.attribute(id, Attribute::TrapType)
            && let Some(script) = self.tables.rule_text("traps", kind, "TrapScript", false)
        {
            let script = self.objects.resref(script.as_bytes());
            self.perception().bind_script(id, EventSlot::TrapTriggered, script);
        }
        self.scheduler.signal(id, Signal::By(EventSlot::TrapTriggered, victim));
    }

    /// Has a one-shot trap go, after the events that are queued now.
    pub(super) fn use_up(&mut self, id: ObjectId) {
        if self.objects.flag(id, Attribute::TrapOneShot) {
            self.state(id).is_spent = true;
            self.scheduler.post(0, id, Task::Trap(TrapTask::Spend));
        }
    }

    /// A door or placeable loses its trap at once. A trigger goes with its trap, a moment later.
    fn remove_trap(&mut self, id: ObjectId) {
        if self.objects.kind(id) == Some(ObjectKind::Trigger) {
            self.state(id).is_spent = true;
            self.events().destroy(id, AFTERLIFE_MS);
        } else {
            *self.state(id) = TrapState::default();
            self.objects.set_attribute(id, Attribute::Trapped, 0);
            self.unregister_trap(id, self.objects.area_of(id));
        }
    }

    fn is_armed(&self, id: ObjectId) -> bool {
        self.objects.has_live_trap(id) && self.objects.flag(id, Attribute::TrapActive)
    }

    /// Whether a trap is one that goes off for a creature.
    fn threatens(&self, id: ObjectId, victim: ObjectId) -> bool {
        let is_vulnerable = self.objects.creature(victim).is_some()
            && !self.objects.is_plot(victim)
            && !self.objects.is_dead(victim)
            && !self.stats(victim).is_immune(IMMUNITY_TYPE_TRAP, id);
        let Some(fixture) = self.objects.fixture(id).filter(|_| is_vulnerable) else { return false };
        let factions = self.factions();
        let setter = Some(fixture.trap.setter).filter(|&setter| self.objects.is_valid(setter));
        if setter.is_some_and(|setter| factions.share_faction(setter, victim)) {
            return false;
        }
        let owner = setter.unwrap_or(id);
        let is_on_players_side = factions.party_leader(victim).is_some();
        match self.objects.kind(id) {
            Some(ObjectKind::Door) => true,
            Some(ObjectKind::Placeable) if is_on_players_side => true,
            Some(ObjectKind::Placeable) => self.is_foreign(id, victim),
            _ if is_on_players_side => factions.attitude(owner, victim) == Some(Attitude::Enemy),
            _ if self.objects.trap_faction(id) == Some(Faction::PLAYERS) => {
                factions.attitude(victim, owner) == Some(Attitude::Enemy)
            }
            _ => {
                !factions.share_faction(owner, victim)
                    && factions.attitude(victim, owner) != Some(Attitude::Friend)
            }
        }
    }

    /// Whether a creature is neither of a trap's faction, nor a friend to the faction of what carries the trap.
    pub(super) fn is_foreign(&self, id: ObjectId, creature: ObjectId) -> bool {
        let faction = self.factions().faction(creature).unwrap_or(Faction::PLAYERS);
        self.objects.trap_faction(id) != Some(faction)
            && self.factions().attitude(id, creature) != Some(Attitude::Friend)
    }

    /// A trap's key disarms it (`nwscript.nss`). We assume that it does so where the trap would have gone off.
    fn use_trap_key(&mut self, id: ObjectId, creature: ObjectId) -> bool {
        let tag = self.objects.text_attribute(id, Attribute::TrapKeyTag).filter(|tag| !tag.is_empty());
        let has_key = tag.is_some_and(|tag| self.objects.item_with_tag(creature, tag).is_some());
        if has_key {
            self.run_task(id, TrapTask::Disarm(creature));
        }
        has_key
    }

    fn state(&mut self, id: ObjectId) -> &mut TrapState {
        &mut self.objects.fixture_mut(id).expect("only fixtures have traps").trap
    }
}

impl World {
    /// Makes a trigger with a trap, square to the area. Its size is half its side, and at least 1.
    pub fn create_trap(
        &mut self,
        spec: TrapSpec,
        location: Location,
        size: f32,
        tag: &[u8],
    ) -> Option<ObjectId> {
        let polygon =
            (size >= 1.0 && self.tables.has_trap_type(spec.kind)).then(|| super::triggers::square(size))?;
        let place = self.objects.place_at(Location { facing: 0.0, ..location })?;
        let title = self.tables.optional_rule("traps", spec.kind, "TrapName", None);
        let title = title.filter(|_| spec.setter == ObjectId::INVALID);
        let name = title.and_then(|title| self.tables.talk(title, GENDER_MALE)).unwrap_or_default();
        let blueprint = Blueprint { polygon, name, ..Blueprint::new(ObjectKind::Trigger) };
        let id = self.lifecycle().instantiate(&Arc::new(blueprint), tag)?;
        self.traps().lay_trap(spec, id);
        self.place_new(id, place);
        Some(id)
    }
}

nwhost_types::weigh!(TrapState { finders });
