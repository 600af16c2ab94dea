//! Doors, containers and other placeables: opening, using and locks.

use nwhost_types::{Dialect, ObjectId, Vector};

use super::floor::DOORWAY_REACH;
use super::geometry::{Segment, floor_distance};
use super::placement::LONGEST_STRIDE;
use crate::constants::*;
use crate::{
    Attempt, Attribute, EventSlot, Fixture, HookEvent, Interaction, Lock, LogKind, Navigation, ObjectKind,
    Objects, Place, Signal,
};

/// We assume that a container closes once the player who opened it makes for somewhere farther off than this.
const CONTAINER_REACH: f32 = 3.0;

impl Objects {
    pub(crate) fn is_closed_door(&self, id: ObjectId) -> bool {
        self.get(id).is_some_and(|object| object.kind == ObjectKind::Door && !object.is_open())
    }

    /// The gap between two walls that a door fills, if it stands in one.
    pub(crate) fn doorway(&self, id: ObjectId) -> Option<Segment> {
        let door = self.get(id).filter(|object| object.kind == ObjectKind::Door)?;
        let find = || self.area(door.place.area)?.floor.doorway(door.place.position, door.place.facing);
        *door.fixture.as_ref()?.doorway.get_or_init(find)
    }

    /// Has a door look for its walls again.
    pub(super) fn forget_doorway(&mut self, id: ObjectId) {
        if self.kind(id) == Some(ObjectKind::Door)
            && let Some(fixture) = self.fixture_mut(id)
        {
            fixture.doorway.take();
        }
    }
}

impl<'w> Navigation<'w> {
    /// The lock of a door or placeable.
    pub fn lock(self, id: ObjectId) -> Option<&'w Lock> {
        let object = self.objects.get(id).filter(|object| object.kind != ObjectKind::Trigger)?;
        Some(&object.fixture.as_ref()?.lock)
    }

    /// Whether a creature could open, use, unlock or bash a door or placeable as things stand (the Lexicon).
    pub fn is_possible(self, actor: ObjectId, target: ObjectId, interaction: Interaction) -> bool {
        let Some((object, lock)) = self.objects.get(target).zip(self.lock(target)) else { return false };
        let can_open = !object.is_open() && !self.is_locked_for(actor, target);
        match interaction {
            Interaction::Open => can_open,
            Interaction::Use => {
                can_open && self.objects.fixture(target).is_some_and(|fixture| fixture.useable)
            }
            Interaction::Unlock if self.objects.is_broken(target) => false,
            Interaction::Unlock => {
                let skill = self.stats(actor).skill(SKILL_OPEN_LOCK, target).unwrap_or(0);
                lock.locked && self.can_pick(actor, lock) && skill + 20 >= lock.unlock_dc
            }
            Interaction::Bash => !object.plot && !self.objects.has_lost_partner(target),
            _ => false,
        }
    }

    /// Whether a creature could cast Knock at a door or placeable (the Lexicon).
    pub fn can_knock(self, actor: ObjectId, target: ObjectId) -> bool {
        self.lock(target).is_some_and(|lock| !lock.key_required)
            && !self.objects.is_plot(target)
            && !self.objects.is_broken(target)
            && self.stats(actor).spell_sources(SPELL_KNOCK, None).iter().any(|source| source.uses > 0)
    }

    /// The first closed door on a straight way, and how far along it stands.
    pub(crate) fn closed_door_across(
        self,
        area: ObjectId,
        from: Vector,
        to: Vector,
    ) -> Option<(ObjectId, f32)> {
        let way = Segment::new(from, to);
        let crossing = |(door, doorway)| Some((door, way.passes(doorway)?));
        self.closed_doorways(area, from, way.length()).filter_map(crossing).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// How far short of a position the last closed door on a straight way there stands. A door does not hide itself.
    pub(crate) fn door_before(self, area: ObjectId, from: Vector, to: Vector) -> Option<f32> {
        let way = Segment::new(to, from);
        let doors = self.closed_doorways(area, to, way.length());
        let others = doors.filter(|&(door, _)| floor_distance(self.objects.position(door), to) > 0.0);
        others.filter_map(|(_, doorway)| way.passes(doorway)).reduce(f32::min)
    }

    /// The closed doors that may block a way of some length from a position, and the gaps that they fill.
    pub(crate) fn closed_doorways(
        self,
        area: ObjectId,
        from: Vector,
        length: f32,
    ) -> impl Iterator<Item = (ObjectId, Segment)> {
        let (objects, reach) = (self.objects, length + DOORWAY_REACH);
        let doors =
            objects.area(area).map(|area| area.candidates(OBJECT_TYPE_DOOR, from, reach, &objects.meter));
        let closed = doors.into_iter().flatten().filter(|&door| objects.is_closed_door(door));
        closed.filter_map(|door| Some((door, objects.doorway(door)?)))
    }

    /// Whether a lock keeps the actor from opening something. Only creatures are kept out.
    pub(crate) fn is_locked_for(self, actor: ObjectId, id: ObjectId) -> bool {
        let is_shut = self.lock(id).is_some_and(|lock| lock.locked)
            && !self.objects.get(id).is_some_and(|object| object.is_open());
        is_shut && self.lacks_key(actor, id)
    }

    /// Whether a creature must work at a lock to lock or unlock it, and may.
    pub(crate) fn must_work_lock(self, actor: ObjectId, id: ObjectId, locking: bool) -> bool {
        let may_work = |lock: &Lock| if locking { !lock.key_required } else { self.can_pick(actor, lock) };
        self.lacks_key(actor, id)
            && self.lock(id).is_some_and(|lock| lock.locked != locking && may_work(lock))
    }

    /// Whether the actor is a creature without the key. Other objects need none.
    fn lacks_key(self, actor: ObjectId, id: ObjectId) -> bool {
        self.objects.creature(actor).is_some() && !self.has_key(actor, id)
    }

    fn has_key(self, actor: ObjectId, id: ObjectId) -> bool {
        self.key_for(actor, id).is_some()
    }

    fn key_for(self, actor: ObjectId, id: ObjectId) -> Option<ObjectId> {
        self.objects.item_with_tag(actor, &self.lock(id).filter(|lock| !lock.key_tag.is_empty())?.key_tag)
    }

    fn can_pick(self, actor: ObjectId, lock: &Lock) -> bool {
        !lock.key_required && self.stats(actor).skill_rank(SKILL_OPEN_LOCK).is_some_and(|rank| rank > 0)
    }
}

subsystem! {
    /// Opens, closes, locks and uses doors and placeables.
    pub struct Doors = doors();
    changes objects: Objects, scheduler: Scheduler, log: Log, factions: FactionTable, fixed_d20s: FixedD20s;
    reads tables: Tables, players: Players, effects: EffectState;
}

impl Doors<'_> {
    /// Opens or closes something without an event. The two sides of a linked door move together.
    pub(crate) fn set_open(&mut self, id: ObjectId, open: bool) {
        let target = self.navigation().transition_target(id);
        let other_side = target.filter(|&other| self.objects.kind(other) == self.objects.kind(id));
        for side in [id].into_iter().chain(other_side) {
            self.set_side_open(side, open);
        }
    }

    /// Opens or closes one side alone.
    pub(super) fn set_side_open(&mut self, id: ObjectId, open: bool) {
        let Some(fixture) = self.objects.fixture_mut(id) else { return };
        fixture.open = open;
        if !open && self.objects.doorway(id).is_some() {
            self.warn_walkers(id);
        }
        let area = self.objects.area_of(id);
        self.perception().mark_changed(area, 0);
    }

    pub(crate) fn try_to_open(&mut self, actor: ObjectId, id: ObjectId) -> Attempt {
        if self.navigation().is_locked_for(actor, id) {
            self.scheduler.signal(id, Signal::By(EventSlot::FailToOpen, actor));
            self.events().tell_associates(actor, ASSOCIATE_COMMAND_MASTERFAILEDLOCKPICK);
            return Err("it is locked");
        }
        self.open(actor, id);
        Ok(())
    }

    /// Has a walker open a door in its way, unless a lock keeps it out. Returns whether the door is open then.
    pub(super) fn open_in_passing(&mut self, actor: ObjectId, id: ObjectId) -> bool {
        if !self.navigation().is_locked_for(actor, id) {
            self.open(actor, id);
        }
        !self.objects.is_closed_door(id)
    }

    /// Opens something that is not barred, with the actor's key if it is locked. A trap keeps it shut, and the event
    /// fires even if it was open (measured by OpenWinter).
    pub(crate) fn open(&mut self, actor: ObjectId, id: ObjectId) {
        if !self.objects.existing(id).is_open() {
            self.use_key(actor, id);
            if self.traps().spring_trap(id, actor) {
                return;
            }
        }
        self.set_open(id, true);
        self.events().announce(LogKind::Open, EventSlot::Open, actor, id);
    }

    /// Closes something. The event fires even if it was closed (measured by OpenWinter).
    pub(crate) fn close(&mut self, actor: ObjectId, id: ObjectId) {
        if self.objects.existing(id).has_inventory()
            && let Some(hook) = self.scheduler.hook(HookEvent::PlaceableClose, id)
        {
            self.scheduler.raise_late(hook.with("OBJECT", actor));
        }
        self.set_open(id, false);
        self.events().announce(LogKind::Close, EventSlot::Close, actor, id);
    }

    pub(crate) fn try_to_lock(&mut self, actor: ObjectId, id: ObjectId) -> Attempt {
        self.require_hands(actor)?;
        let lock = self.fixture_of(id).lock.clone();
        if self.navigation().lacks_key(actor, id) {
            if lock.key_required {
                return Err("it locks only with its key");
            } else if self.rolls().take_20_check(actor, SKILL_OPEN_LOCK, id) < lock.lock_dc {
                return Err("the creature has neither the key nor the skill");
            }
        }
        self.turn_lock(actor, id, true);
        Ok(())
    }

    pub(crate) fn try_to_unlock(&mut self, actor: ObjectId, id: ObjectId) -> Attempt {
        self.require_hands(actor)?;
        let lock = self.fixture_of(id).lock.clone();
        if lock.locked && self.navigation().lacks_key(actor, id) {
            if lock.key_required {
                self.scheduler.signal(id, Signal::By(EventSlot::FailToOpen, actor));
            }
            if !self.navigation().can_pick(actor, &lock)
                || self.rolls().take_20_check(actor, SKILL_OPEN_LOCK, id) < lock.unlock_dc
            {
                self.events().tell_associates(actor, ASSOCIATE_COMMAND_MASTERFAILEDLOCKPICK);
                return Err("the creature has neither the key nor the skill");
            }
        }
        self.turn_lock(actor, id, false);
        Ok(())
    }

    /// Locks or unlocks something for a script. In EE its event fires even if nothing changes (the Lexicon).
    pub fn set_locked(&mut self, caller: ObjectId, id: ObjectId, locked: bool) {
        let (now_ms, has_events) = (self.objects.now_ms(), self.objects.dialect() == Dialect::Ee);
        let Some(fixture) = self.objects.fixture_mut(id) else { return };
        let has_changed = std::mem::replace(&mut fixture.lock.locked, locked) != locked;
        // Two doors whose scripts unlock each other would else keep time from passing.
        let is_echo = fixture.lock_set_ms.replace(now_ms) == Some(now_ms) && !has_changed;
        if has_events && !is_echo {
            let slot = if locked { EventSlot::Lock } else { EventSlot::Unlock };
            self.scheduler.signal(id, Signal::By(slot, caller));
        }
    }

    /// Using a container opens it, or closes it again. A trap that goes off takes the place of both.
    pub(crate) fn use_placeable(&mut self, actor: ObjectId, id: ObjectId) -> Attempt {
        if !self.fixture_of(id).useable {
            return Err("the placeable is not useable");
        }
        let is_player = self.objects.is_player(actor);
        if is_player {
            self.scheduler.signal(id, Signal::By(EventSlot::Click, actor));
        }
        let is_container = self.objects.existing(id).blueprint.has_inventory;
        if is_container && self.objects.existing(id).is_open() {
            self.close(actor, id);
        } else if self.navigation().is_locked_for(actor, id) {
            self.events().tell_associates(actor, ASSOCIATE_COMMAND_MASTERFAILEDLOCKPICK);
        } else {
            self.use_key(actor, id);
            if self.traps().spring_trap(id, actor) {
                return Ok(());
            }
            // An NPC whom a trap spares leaves the container shut (measured by OpenWinter).
            if is_container && (is_player || !self.objects.is_trapped(id)) {
                self.look_into(actor, id);
            }
        }
        if self.scheduler.has_new_hooks() {
            // The container's own event must still come first.
            self.scheduler.resume_later(id, move |world| {
                world.events().announce(LogKind::Use, EventSlot::Used, actor, id)
            });
        } else {
            self.events().announce(LogKind::Use, EventSlot::Used, actor, id);
        }
        Ok(())
    }

    /// Closes the container that a player has open, if a new place takes that player away from it.
    pub(super) fn walk_off_from_container(&mut self, id: ObjectId, place: Place) -> Option<()> {
        let container = self.objects.relations(id)?.open_container?;
        let spot = self.objects.location(container)?;
        let distance = |position| floor_distance(position, spot.position);
        let is_leaving = match place.stride {
            Some(stride) => distance(stride.to) > distance(place.position).max(CONTAINER_REACH),
            None => {
                distance(place.position) > distance(self.objects.position(id)).max(CONTAINER_REACH) + 0.01
            }
        };
        (is_leaving || place.area != spot.area).then(|| self.leave_container(id))?
    }

    /// Opens a container for someone, with no regard to its lock or its trap.
    pub fn look_into(&mut self, actor: ObjectId, id: ObjectId) {
        if let Some(hook) = self.scheduler.hook(HookEvent::PlaceableOpen, id) {
            return self.scheduler.defer_with_answer(hook.with("OBJECT", actor), move |world, hook| {
                if !hook.is_skipped {
                    world.doors().look_into(actor, id);
                }
                hook.report("BEFORE_SKIPPED", hook.is_skipped);
            });
        }
        if self.objects.is_player(actor) {
            self.leave_container(actor);
            self.objects.relations_mut(actor).expect("a player is a creature").open_container = Some(id);
        }
        self.open(actor, id);
    }

    fn leave_container(&mut self, id: ObjectId) -> Option<()> {
        let container = self.objects.relations_mut(id)?.open_container.take()?;
        self.objects.get(container)?.is_open().then(|| self.close(id, container))
    }

    /// Locks are worked with a skill, which doors and placeables lack (the Lexicon).
    fn require_hands(&self, actor: ObjectId) -> Attempt {
        let is_able = self.objects.creature(actor).is_some() || self.objects.dialect() == Dialect::Nwn2;
        is_able.then_some(()).ok_or("only a creature can do that")
    }

    fn use_key(&mut self, actor: ObjectId, id: ObjectId) {
        if self.navigation().has_key(actor, id) {
            self.turn_lock(actor, id, false);
        }
    }

    fn fixture_of(&mut self, id: ObjectId) -> &mut Fixture {
        self.objects.fixture_mut(id).expect("interactions check the kind of their target")
    }

    fn turn_lock(&mut self, actor: ObjectId, id: ObjectId, locked: bool) {
        if std::mem::replace(&mut self.fixture_of(id).lock.locked, locked) != locked {
            if !locked
                && self.objects.flag(id, Attribute::RemovesKey)
                && let Some(key) = self.navigation().key_for(actor, id)
            {
                self.events().destroy(key, 0);
            }
            let (kind, slot) =
                if locked { (LogKind::Lock, EventSlot::Lock) } else { (LogKind::Unlock, EventSlot::Unlock) };
            self.events().announce(kind, slot, actor, id);
        }
    }

    /// Has those who are striding near a door that has just closed look where they are going.
    fn warn_walkers(&mut self, door: ObjectId) {
        for id in self.objects.within(door, OBJECT_TYPE_CREATURE, LONGEST_STRIDE + DOORWAY_REACH) {
            if self.objects.get(id).is_some_and(|creature| creature.place.stride.is_some()) {
                self.actions().wake(id);
            }
        }
    }
}
