//! How an object works through its queue.

use nwhost_types::{Dialect, Location, ObjectId};

use super::Action;
use crate::areas::journeys::Purpose;
use crate::areas::walking::{Approach, Route, Walker};
use crate::constants::*;
use crate::{Attempt, Field, HookEvent, LogKind, ObjectKind, Objects, Task, Work, World, milliseconds};

/// An object takes at most [`STEPS_PER_TICK`] steps in each tick, so a queue that refills itself lets time pass.
pub(crate) const TICK_MS: u64 = 100;
const STEPS_PER_TICK: u32 = 32;
/// The game's models give each animation its length. We have none, so all last this long.
const ANIMATION_SECONDS: f32 = 1.5;
const SPLIT_SECOND: f32 = 0.25;

/// How far the first action of a queue has got.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    /// When its wait, pause, round or timeout ends.
    pub(crate) until_ms: Option<u64>,
    pub(crate) route: Route,
    /// Where a random walk began.
    pub(crate) home: Option<Location>,
    /// Where a random walk or a flight is heading.
    pub(crate) heading: Option<Location>,
    pub(crate) is_seated: bool,
    pub(crate) is_resting: bool,
    pub(crate) has_struck: bool,
    /// Whether NWNX's scripts have been told that it begins.
    pub(crate) is_announced: bool,
}

/// What came of working on an action.
pub(crate) enum Step {
    Done,
    /// The action is done, and what it has queued comes before the next one.
    Yield,
    Failed(&'static str),
    SleepUntil(u64),
    /// The action holds the queue until that is cleared.
    Hold,
}

impl Step {
    pub(crate) fn from_result(result: Attempt) -> Self {
        result.map_or_else(Self::Failed, |()| Self::Done)
    }
}

impl Objects {
    pub(crate) fn awaits_alarm(&self, id: ObjectId, alarm: u32) -> bool {
        self.get(id).and_then(|object| object.queue.as_ref()).is_some_and(|queue| queue.alarm == alarm)
    }
}

impl World {
    /// Works on an object's actions until one takes time, or leaves a command or a hook for the host to run.
    pub(crate) fn take_turn(&mut self, id: ObjectId) -> Option<Work> {
        let now_ms = self.objects.now_ms();
        let tick = now_ms / TICK_MS;
        let wake_ms = loop {
            if self.scheduler.has_new_hooks() {
                return self.scheduler.next_urgent();
            }
            let queue = self.objects.queue(id);
            let Some(first) = queue.actions.front() else { break None };
            if std::mem::replace(&mut queue.tick, tick) != tick {
                queue.steps_this_tick = 0;
            }
            // A walker is never held up in mid-stride, since it would stand still while its plan went on.
            if queue.steps_this_tick >= STEPS_PER_TICK && !queue.progress.route.is_under_way() {
                break Some((tick + 1) * TICK_MS);
            }
            queue.steps_this_tick += 1;
            if let Action::Command(_) = first {
                let Some(Action::Command(closure)) = self.pop_action(id) else { unreachable!() };
                return Some(Work::Command { object: id, closure });
            }

            let (action, mut progress) = (first.clone(), std::mem::take(&mut queue.progress));
            let wake_ms = match self.step(id, action, &mut progress) {
                Step::SleepUntil(time_ms) => Some(time_ms),
                Step::Hold => None,
                Step::Yield => {
                    self.pop_action(id);
                    break Some(now_ms);
                }
                finished => {
                    self.halt(id, &mut progress.route);
                    if let (Step::Failed(reason), Some(action)) = (finished, self.pop_action(id)) {
                        self.log().message(LogKind::ActionFailed, id, reason, Vec::new());
                        self.log().trace_action(id, &action, reason);
                    }
                    continue;
                }
            };
            self.objects.queue(id).progress = progress;
            break wake_ms;
        };

        let queue = self.objects.queue(id);
        queue.is_awake = false;
        queue.alarm = queue.alarm.wrapping_add(1);
        let alarm = queue.alarm;
        self.scheduler.post(wake_ms? - now_ms, id, Task::Wake(alarm));
        None
    }

    /// Holds the queue for a time that counts from the first call.
    pub(crate) fn wait_for(&self, progress: &mut Progress, duration_ms: u64) -> Step {
        let until_ms = *progress.until_ms.get_or_insert(self.objects.now_ms() + duration_ms);
        if self.objects.now_ms() < until_ms { Step::SleepUntil(until_ms) } else { Step::Done }
    }

    fn step(&mut self, id: ObjectId, action: Action, progress: &mut Progress) -> Step {
        if let Some(obstacle) = self.stats(id).obstacle_to(&action) {
            return Step::Failed(obstacle);
        }
        if self.clients().forbids_by_pvp(id, &action) {
            return Step::Failed("the area's PvP setting protects the target");
        } else if self.is_warded_off(id, &action) {
            return Step::Failed("a sanctuary protects the target");
        }
        self.dialogs().make_way_for_action(id, &action, progress);
        match action {
            Action::Command(_) => unreachable!("commands go to the host"),
            Action::Wait { duration_ms } => self.wait_for(progress, duration_ms),
            Action::Speak { text, volume } => {
                self.speech().say(id, &text, volume);
                Step::Done
            }
            Action::EndOfCutsceneAction(_) => Step::Done,
            Action::ResumeConversation => {
                self.dialogs().resume(id);
                Step::Done
            }
            Action::Animate { animation, speed, seconds } => {
                self.animate(id, progress, animation, speed, seconds)
            }
            Action::Interact { target, interaction, run } => {
                self.interact(id, progress, target, interaction, run)
            }
            Action::Cast(order) => self.cast(id, progress, *order),
            _ if self.objects.kind(id) != Some(ObjectKind::Creature) => {
                Step::Failed("only a creature can do that")
            }
            Action::Move { goal, run, range, timeout_ms } => {
                self.provoke_by_leaving(id, Some(goal));
                let deadline_ms = timeout_ms
                    .map(|timeout_ms| *progress.until_ms.get_or_insert(self.objects.now_ms() + timeout_ms));
                Walker::moving(self, id, &mut progress.route, goal)
                    .move_to(Approach { goal, run, range }, deadline_ms)
            }
            Action::Steer(goal) => Walker::new(self, id, &mut progress.route, Purpose::Steered)
                .move_to(Approach { goal, run: false, range: 0.0 }, None),
            Action::Flee { threat, run, range } => {
                self.provoke_by_leaving(id, None);
                self.flee(id, progress, threat, run, range)
            }
            Action::Rest { minds_unseen } => self.rest(id, progress, minds_unseen),
            Action::Attack { target, passive, feat } => self.attack(id, progress, target, passive, feat),
            Action::Counter(caster) => self.counterspell(id, caster),
            Action::WorkOnTrap(trap, work) => {
                self.hook_trap_action(id, progress, work.event(), (trap, None), |world, progress| {
                    world.work_on_trap(id, progress, trap, work)
                })
            }
            Action::SetTrap { goal, kit } => self.hook_trap_action(
                id,
                progress,
                HookEvent::TrapSet,
                (kit, Some(goal)),
                |world, progress| world.set_trap(id, progress, goal, kit),
            ),
            Action::PickPocket(victim) => self.pick_pocket(id, progress, victim),
            Action::Tame(animal) => self.tame(id, progress, animal),
            Action::Taunt(target) => self.taunt(id, progress, target),
            Action::Treat { target, kit } => self.use_healers_kit(id, progress, target, kit),
            Action::Wander => self.wander(id, progress),
            Action::Follow { leader, distance } => self.follow(id, progress, leader, distance),
            Action::Jump(goal) => self.jump_to(id, goal),
            Action::Equip { item, slot } => self.items().equip_by_order(id, item, slot),
            Action::EquipMostDamaging { versus, ranged, off_hand } => {
                self.items().run_equip_action(id, |stats| stats.plan_best_weapon(versus, ranged, off_hand))
            }
            Action::EquipBestArmor => self.items().run_equip_action(id, |stats| stats.plan_best_armor()),
            Action::Unequip(item) => self.items().run_equip_action(id, |stats| stats.plan_taking_off(item)),
            Action::PutDown(item, spot) => self.put_down(id, progress, item, spot),
        }
    }

    fn animate(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        animation: i32,
        speed: f32,
        seconds: f32,
    ) -> Step {
        if progress.until_ms.is_none() {
            self.log().report(LogKind::Animate, id, |_| [("animation", Some(Field::Int(animation.into())))]);
        }
        // The numbers are those of `ANIMATION_*`: loops, then single plays, then the states of placeables and doors.
        let seconds = match animation {
            ..100 if seconds > 0.0 => seconds,
            // A loop with no duration plays for a split second (Lexicon, ActionPlayAnimation).
            ..100 if self.objects.dialect() == Dialect::Ee => SPLIT_SECOND,
            ..200 => ANIMATION_SECONDS / if speed > 0.0 { speed } else { 1.0 },
            ANIMATION_PLACEABLE_OPEN..=ANIMATION_DOOR_OPEN2 => {
                self.doors()
                    .set_open(id, !matches!(animation, ANIMATION_PLACEABLE_CLOSE | ANIMATION_DOOR_CLOSE));
                0.0
            }
            _ => 0.0,
        };
        self.wait_for(progress, milliseconds(seconds))
    }
}
