//! The action of attacking: closing in, and the swings of each round. The measured rules are from OpenWinter's
//! STOCK_AI.md.

use nwhost_types::{Dialect, ObjectId, Vector};

use super::Attack;
use super::rounds::ROUND_MS;
use crate::areas::walking::ARMS_REACH;
use crate::areas::walking::{Approach, PURSUIT_MS};
use crate::constants::*;
use crate::{
    Action, Actions, Attitude, EventSlot, Goal, Navigation, Objects, Progress, Signal, Stats, Step, Task,
    World,
};

/// How far a target may drift out of range before its attacker follows.
pub(crate) const SLACK: f32 = 1.0;
/// The round of a creature that has one attack, and of one that has more.
const SHORT_ROUND_MS: u64 = 5000;
const LONG_ROUND_MS: u64 = 5500;
/// The first swing comes this long after the round has begun.
const FIRST_SWING_MS: u64 = 350;
const FIRST_SWING_RANGE_MS: std::ops::RangeInclusive<u64> = 200..=650;
/// Haste brings each swing forward by this much.
const HASTE_LEAD_MS: u64 = 200;
/// Two swings come half of this apart. We assume that more of them share it evenly too.
const SWINGS_MS: u64 = 4500;
/// A blow lands this long after its swing.
const BLOW_MS: u64 = 580;

impl Action {
    pub fn attack(target: ObjectId) -> Self {
        Self::Attack { target, passive: false, feat: None }
    }
}

impl Navigation<'_> {
    /// Whether a goal is within a creature's range, with no wall or closed door in the line of fire. We assume that
    /// attacks and spells need that line as sight does, in EE. What cannot walk needs none.
    fn can_hit(self, id: ObjectId, goal: Goal, range: f32) -> bool {
        self.objects.is_within(id, goal, range)
            && self.line_of_fire(id, goal).is_none_or(|(area, from, to)| self.is_in_sight(area, from, to))
    }

    /// A range, or a shorter one that ends just past the last closed door on the straight way to a goal.
    fn range_past_doors(self, id: ObjectId, goal: Goal, range: f32) -> f32 {
        let door = self.line_of_fire(id, goal).and_then(|(area, from, to)| self.door_before(area, from, to));
        door.map_or(range, |metres| range.min(metres - 0.1).max(0.0))
    }

    fn line_of_fire(self, id: ObjectId, goal: Goal) -> Option<(ObjectId, Vector, Vector)> {
        self.objects.creature(id).filter(|_| self.objects.dialect() == Dialect::Ee)?;
        let (here, there) = (self.objects.location(id)?, self.objects.locate(goal)?);
        (here.area == there.area).then_some((here.area, here.position, there.position))
    }
}

impl Objects {
    pub(crate) fn is_within(&self, id: ObjectId, goal: Goal, range: f32) -> bool {
        let places = self.location(id).zip(self.locate(goal));
        places.is_some_and(|(here, there)| {
            here.area == there.area && here.position.distance(there.position) <= range
        })
    }

    /// The target of a creature's order to attack, if that is its current action.
    pub(crate) fn ordered_target(&self, id: ObjectId) -> Option<ObjectId> {
        if let Action::Attack { target, .. } = *self.current_action(id)? { Some(target) } else { None }
    }

    /// Forgets whom a creature swings at, since it has to walk there first.
    fn lose_target(&mut self, id: ObjectId) {
        let combat = self.combat_state_mut(id).expect("only creatures attack");
        [combat.attempted_attack, combat.attack_target] = [ObjectId::INVALID; 2];
    }
}

impl Stats<'_> {
    /// Whom a creature last swung at under its present order, while that one lives. NWN2 gives the order's target.
    pub fn attack_target(self) -> Option<ObjectId> {
        if self.objects.dialect() == Dialect::Nwn2 {
            return self.objects.ordered_target(self.id);
        }
        let target = self.objects.combat_state(self.id)?.attack_target;
        (self.objects.is_valid(target) && !self.stats(target).is_fully_dead()).then_some(target)
    }

    fn attack_round_ms(self, attacks: usize) -> u64 {
        match (self.objects.dialect(), attacks) {
            (Dialect::Nwn2, _) => ROUND_MS,
            (Dialect::Ee, ..=1) => SHORT_ROUND_MS,
            (Dialect::Ee, _) => LONG_ROUND_MS,
        }
    }

    /// How long after the start of its round one of so many attacks comes. NWN2's round has three flurries.
    fn swing_ms(self, number: u8, attacks: usize) -> u64 {
        if self.objects.dialect() == Dialect::Nwn2 {
            return u64::from(number) * 3 / attacks as u64 * (ROUND_MS / 3);
        }
        let first_ms = self.objects.vary_ms(self.id, FIRST_SWING_MS, FIRST_SWING_RANGE_MS);
        let lead_ms = if self.haste_level() > 0 { HASTE_LEAD_MS } else { 0 };
        first_ms - lead_ms + u64::from(number) * SWINGS_MS / attacks as u64
    }
}

impl Actions<'_> {
    /// An order to attack changes an attack that is under way. Any other action is given back, to be queued.
    pub(crate) fn merge_attack(&mut self, id: ObjectId, action: Action) -> Option<Action> {
        let merges = self.objects.dialect() == Dialect::Ee && self.objects.creature(id).is_some();
        let (Action::Attack { target, passive, feat }, true) = (&action, merges) else {
            return Some(action);
        };
        // A feat is lost that is ordered when some of the round's attacks have been made, and some are left.
        let attacks = self.stats(id).attacks_of_round(*target).len();
        let is_late = self
            .objects
            .round(id)
            .is_some_and(|it| !it.is_for_spell && (1..attacks).contains(&it.acts.into()));
        let (target, passive, feat) = (*target, *passive, feat.filter(|_| !is_late));
        let queue = self.objects.queue(id);
        let Some(Action::Attack { target: old_target, feat: old_feat, .. }) = queue.actions.front() else {
            return Some(Action::Attack { target, passive, feat });
        };
        let waiting = old_feat.filter(|_| *old_target == target && !queue.progress.has_struck);
        queue.actions[0] = Action::Attack { target, passive, feat: feat.or(waiting) };
        queue.progress.has_struck = false;
        self.scheduler.count_actions(-1);
        self.objects.lose_target(id);
        self.wake(id);
        None
    }
}

impl World {
    /// Whether an NPC would drop an order to attack, because the target is a friend of its own faction.
    pub fn spares(&self, id: ObjectId, target: ObjectId) -> bool {
        let factions = self.factions();
        self.objects.dialect() == Dialect::Ee
            && self.objects.creature(target).is_some()
            && factions.faction(id).is_some_and(|own| factions.faction(target) == Some(own))
            && factions.attitude(id, target) == Some(Attitude::Friend)
    }

    /// Runs to within range and sight of a goal and faces it. There is no step to take once the creature is there.
    pub(crate) fn approach_target(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        goal: Goal,
        range: f32,
    ) -> Option<Step> {
        if !self.navigation().can_hit(id, goal, range + SLACK) {
            let range = self.navigation().range_past_doors(id, goal, range);
            let mut step = self.approach(id, &mut progress.route, Approach { goal, run: true, range });
            // A way that bends may come within range behind a closed door. The creature then goes on until it has a line.
            if matches!(step, Step::Done) && !self.navigation().can_hit(id, goal, f32::INFINITY) {
                step = self.approach(
                    id,
                    &mut progress.route,
                    Approach { goal, run: true, range: range.min(ARMS_REACH) },
                );
            }
            match step {
                Step::Done => {}
                step => return Some(step),
            }
        }
        self.halt(id, &mut progress.route);
        self.objects.face(id, self.objects.locate(goal)?.position);
        None
    }

    /// Attacks round after round, until the target is dead. The first attack may be a feat's special attack.
    pub(crate) fn attack(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        target: ObjectId,
        passive: bool,
        feat: Option<i32>,
    ) -> Step {
        let forced = self.objects.attack_overrides(id).map(|it| it.target);
        let target = forced.filter(|&other| self.objects.is_valid(other)).unwrap_or(target);
        if self.objects.get(target).is_none_or(|target| !target.can_be_hurt()) {
            return Step::Failed("the target is invalid, or of the wrong kind");
        } else if self.stats(target).is_fully_dead() || id == target {
            return Step::Done;
        } else if self.spares(id, target) {
            return Step::Failed("the target is a friend of its own faction");
        }
        if let Some(step) = self.chase(id, progress, target, passive) {
            self.objects.lose_target(id);
            return step;
        }
        if !self.objects.is_in_combat(id) {
            self.enter_combat(id);
        }
        if let Some(combat) = self.objects.combat_state_mut(target)
            && std::mem::replace(&mut combat.threat, id) == ObjectId::INVALID
            && !progress.has_struck
        {
            self.events().tell_associates(target, ASSOCIATE_COMMAND_MASTERGOINGTOBEATTACKED);
        }
        if let Some(step) = self.close_in(id, progress, target, passive) {
            self.objects.lose_target(id);
            return step;
        }
        self.objects.combat_state_mut(id).expect("only creatures attack").attempted_attack = target;
        self.swing_when_due(id, progress, target, feat)
    }

    /// Gets within reach of a target. One who is passive or cannot move waits for it instead.
    fn close_in(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        target: ObjectId,
        passive: bool,
    ) -> Option<Step> {
        let (goal, reach) = (Goal::Object(target), self.stats(id).reach());
        if !self.navigation().can_hit(id, goal, reach + SLACK)
            && (passive || self.stats(id).speed_factor() == 0.0)
        {
            self.halt(id, &mut progress.route);
            return Some(Step::SleepUntil(self.objects.now_ms() + PURSUIT_MS));
        }
        self.approach_target(id, progress, goal, reach)
    }

    fn swing_when_due(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        target: ObjectId,
        feat: Option<i32>,
    ) -> Step {
        let (now_ms, attacks) = (self.objects.now_ms(), self.stats(id).attacks_of_round(target));
        let round = self.objects.round(id).filter(|round| !round.is_for_spell || round.acts > 0);
        let round = round.unwrap_or_else(|| {
            let duration_ms = self.stats(id).attack_round_ms(attacks.len());
            self.combat().start_round(id, duration_ms, false)
        });
        let may_swing = !round.is_for_spell && !self.objects.is_in_mode(id, super::Mode::Parry);
        let Some(&attack) = attacks.get(usize::from(round.acts)).filter(|_| may_swing) else {
            return Step::SleepUntil(round.end_ms);
        };
        let due_ms = round.start_ms + self.stats(id).swing_ms(attack.number, attacks.len());
        if now_ms < due_ms {
            return Step::SleepUntil(due_ms);
        }
        self.combat().count_act(id);
        let is_first = !std::mem::replace(&mut progress.has_struck, true);
        let feat = feat.filter(|&feat| is_first && self.start_special_attack(id, feat));
        let is_ranged = self.stats(id).weapon(false, 0).is_ranged;
        let combat = self.objects.combat_state_mut(id).expect("only creatures attack");
        combat.attack_target = target;
        combat.opponent = if is_ranged { ObjectId::INVALID } else { target };
        let delay_ms = if self.objects.dialect() == Dialect::Ee { BLOW_MS } else { 0 };
        self.swing(id, Attack { feat, ..attack }, delay_ms);
        if is_ranged {
            self.provoke_by_shooting(id);
        }
        Step::SleepUntil(now_ms)
    }

    /// Tells the target of an attack, which lands after a delay and that event. Until then, its kind cannot be read.
    pub(super) fn swing(&mut self, id: ObjectId, attack: Attack, delay_ms: u64) {
        let (mode, weapon) =
            (self.objects.combat_mode(id), self.stats(id).weapon(attack.is_off_hand, attack.number));
        let combat = self.objects.combat_state_mut(id).expect("only creatures attack");
        combat.last_weapon = weapon.base_item.map_or(ObjectId::INVALID, |_| weapon.item);
        combat.last_attack = (SPECIAL_ATTACK_INVALID, mode);
        self.scheduler.signal(attack.target, Signal::By(EventSlot::Attacked, id));
        self.scheduler.post(delay_ms, id, Task::Strike(attack));
        self.combat().end_stealth_and_detect(id);
        self.traps().spring_by_blow(attack.target, id);
        self.start_hostility(id, attack.target);
        if attack.number == 0 {
            self.parties().command_associates(attack.target, ASSOCIATE_COMMAND_MASTERUNDERATTACK);
            self.parties().command_associates(id, ASSOCIATE_COMMAND_MASTERATTACKEDOTHER);
        }
    }

    /// Has all who are attacking something react in this instant, since it has died or is leaving the area.
    pub(crate) fn wake_attackers(&mut self, id: ObjectId) {
        for other in self.objects.creatures_near(id, super::weapons::SHOOTING_RANGE + SLACK) {
            if self.objects.ordered_target(other) == Some(id) {
                self.actions().wake(other);
            }
        }
    }
}
