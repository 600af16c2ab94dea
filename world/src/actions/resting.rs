//! Resting, and the events that it fires.
//!
//! OpenWinter measured the order of things, in REST_BEHAVIOR.md and DEATH_AND_DYING.md. What a rest does to poison,
//! disease, thralls and henchmen is from the Lexicon's ActionRest.

use nwhost_types::{Dialect, Duration, Effect, EffectKind, ObjectId, Subtype};

use super::{Progress, Step};
use crate::{Associate, Attitude, Attribute, EventSlot, Events, Objects, Signal, Stats, Task, Work, World};

/// Hit points come back in steps of this length.
const HEALING_MS: u64 = 500;

/// How far a player's rest has got, with the numbers of `REST_EVENTTYPE_REST_*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RestStage {
    Started = 1,
    Finished = 2,
    Cancelled = 3,
}

impl Objects {
    pub fn is_resting(&self, id: ObjectId) -> bool {
        self.creature(id).is_some_and(|creature| creature.rests_until_ms.is_some())
            || self.get(id).and_then(|object| object.queue.as_ref()).is_some_and(|it| it.progress.is_resting)
    }

    /// Ends an NPC's rest, with nothing gained.
    pub(crate) fn stop_resting(&mut self, id: ObjectId) {
        if let Some(creature) = self.creature_mut(id) {
            creature.rests_until_ms = None;
        }
    }
}

impl Stats<'_> {
    fn rest_ms(self) -> u64 {
        let stock = 10_000 + 500 * self.level();
        let listed = self.tables.optional_rule("restduration", self.level(), "DURATION", None);
        let own = self.objects.attribute(self.id, Attribute::RestDuration).filter(|&own| own >= 0);
        own.or(listed).unwrap_or(stock).max(0).unsigned_abs().into()
    }
}

impl Events<'_> {
    pub(crate) fn announce_rest(&mut self, id: ObjectId, stage: RestStage) {
        if self.objects.is_player(id) {
            self.scheduler.signal(ObjectId::MODULE, Signal::Rested(id, stage));
        }
        if stage == RestStage::Cancelled {
            for associate in self.objects.associates(id).to_vec() {
                self.objects.stop_resting(associate);
            }
        }
    }

    /// Has an NPC rest outside its queue. Its rested script runs when the time is up, and then it recovers.
    fn begin_npc_rest(&mut self, id: ObjectId, duration_ms: u64) {
        let until_ms = self.objects.now_ms() + duration_ms;
        if let Some(creature) = self.objects.creature_mut(id) {
            creature.rests_until_ms = Some(until_ms);
            self.scheduler.post(duration_ms, id, Task::EndRest { has_run_script: false });
        }
    }
}

impl World {
    /// Gives a creature all that a rest does, and returns the scripts that this sets off.
    #[must_use]
    pub fn force_rest(&mut self, id: ObjectId) -> Vec<Work> {
        self.scripts_set_off(|world| world.recover(id))
    }

    /// A player's rest takes time. In EE, any other creature's is over at once.
    pub(crate) fn rest(&mut self, id: ObjectId, progress: &mut Progress, minds_unseen: bool) -> Step {
        let (now_ms, is_ee) = (self.objects.now_ms(), self.objects.dialect() == Dialect::Ee);
        if !progress.is_resting {
            let threatens = |&other: &ObjectId| {
                self.factions().attitude(id, other) == Some(Attitude::Enemy)
                    && !self.objects.is_dead(other)
                    && (minds_unseen || self.perceiver(id).senses(other).seen)
            };
            let range = self.tables.ruleset("REST_ENEMY_CHECK_DISTANCE", 30.0);
            if self.objects.is_in_combat(id) || self.objects.creatures_near(id, range).iter().any(threatens) {
                return Step::Failed("the creature is in combat, or an enemy is near");
            }
            if self.objects.is_player(id) && self.objects.flag(self.objects.area_of(id), Attribute::NoRest) {
                return Step::Failed("the area allows no rest");
            }
            if is_ee && !self.objects.is_player(id) {
                self.events().begin_npc_rest(id, 0);
                return Step::Yield;
            }
            progress.is_resting = true;
            self.events().announce_rest(id, RestStage::Started);
            // The next turn comes after the module's script and all that it assigns, which may cancel the rest.
            return Step::SleepUntil(now_ms);
        }
        let is_first_turn = progress.until_ms.is_none();
        let left_ms =
            progress.until_ms.get_or_insert(now_ms + self.stats(id).rest_ms()).saturating_sub(now_ms);
        if is_ee && is_first_turn {
            self.settle_down(id);
        } else if let Some((now, most)) = self.objects.existing(id).hit_points().filter(|_| is_ee) {
            let wounds = u64::from(most.abs_diff(now));
            let steps = left_ms / HEALING_MS + 1;
            self.sheets().heal(id, ((wounds + steps / 2) / steps) as i32);
        }
        if left_ms > 0 {
            return Step::SleepUntil(now_ms + left_ms.min(HEALING_MS));
        }
        progress.is_resting = false;
        self.recover(id);
        self.events().announce_rest(id, RestStage::Finished);
        if !is_ee {
            self.scheduler.signal(id, Signal::Plain(EventSlot::Rested));
        }
        Step::Done
    }

    /// Ends a creature's rest, with nothing gained. A player's is an action, so their queue goes too.
    pub(crate) fn interrupt_rest(&mut self, id: ObjectId) {
        self.objects.stop_resting(id);
        if self.objects.is_resting(id) {
            self.discard_actions(id);
        }
    }

    /// Ends an NPC's rest if its time is up: first its script runs, which sees it resting, and then it recovers.
    pub(crate) fn end_npc_rest(&mut self, id: ObjectId, has_run_script: bool) -> Option<Work> {
        self.objects.creature(id)?.rests_until_ms.filter(|&until_ms| until_ms <= self.objects.now_ms())?;
        if !has_run_script {
            self.scheduler.post(0, id, Task::EndRest { has_run_script: true });
            return self.objects.script_work(id, EventSlot::Rested);
        }
        self.objects.stop_resting(id);
        self.recover(id);
        None
    }

    /// As a player's rest begins, their magic ends on all creatures, their poison runs its course, and their henchmen
    /// and pets rest too.
    fn settle_down(&mut self, id: ObjectId) {
        let is_players = |effect: &Effect| effect.creator == id && effect.subtype == Subtype::Magical;
        self.hasten_effects(id, EffectKind::Poison);
        self.objects.meter.visit(self.objects.count());
        let is_bearer = |&other: &ObjectId| {
            self.objects.creature(other).is_some() && self.objects.effects(other).any(is_players)
        };
        for bearer in self.objects.ids().filter(is_bearer).collect::<Vec<_>>() {
            self.end_effects_where(bearer, |effect| is_players(effect) && ends_with_rest(effect));
        }
        for associate in self.objects.associates(id).to_vec() {
            let role = self.factions().role(associate);
            if matches!(role, Some(Associate::Henchman | Associate::Familiar | Associate::AnimalCompanion)) {
                let duration_ms = self.stats(associate).rest_ms();
                self.events().begin_npc_rest(associate, duration_ms);
            }
        }
    }

    /// Heals all wounds, restores all uses, and ends the effects that do not outlast a rest.
    fn recover(&mut self, id: ObjectId) {
        if self.objects.creature(id).is_some() && !self.stats(id).is_fully_dead() {
            self.end_effects_where(id, ends_with_rest);
            self.parties().free_thralls(id);
            self.hasten_effects(id, EffectKind::Disease);
            self.sheets().heal(id, i32::MAX);
            self.restore_uses(id);
        }
    }
}

fn ends_with_rest(effect: &Effect) -> bool {
    match (effect.subtype, effect.application.map(|application| application.duration)) {
        (Subtype::Unyielding, _) | (Subtype::Supernatural, Some(Duration::Permanent)) => false,
        _ => !effect.is_stuck(),
    }
}
