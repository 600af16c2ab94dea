//! An object's queue of actions, and who may change it.

use std::collections::VecDeque;

use nwhost_types::{ObjectId, weigh};

use super::{Action, Progress};
use crate::{Logger, ObjectKind, Objects, RestStage, Stats, World};

#[derive(Clone, Default)]
pub(crate) struct ActionQueue {
    pub(crate) actions: VecDeque<Action>,
    pub(crate) progress: Progress,
    /// The door that last stopped the creature, and how long it waits there. This outlasts an interruption.
    pub(crate) blocked: Option<(ObjectId, u64)>,
    /// Counts the alarms set. Only the latest wakes the object.
    pub(super) alarm: u32,
    /// Whether the object has its turn or is waiting for it.
    pub(super) is_awake: bool,
    pub(super) tick: u64,
    pub(super) steps_this_tick: u32,
}

impl Objects {
    pub fn action_count(&self, id: ObjectId) -> usize {
        self.actions(id).map_or(0, VecDeque::len)
    }

    /// An object's actions, the current one first.
    pub fn queued_actions(&self, id: ObjectId) -> impl Iterator<Item = &Action> {
        self.actions(id).into_iter().flatten()
    }

    pub fn current_action(&self, id: ObjectId) -> Option<&Action> {
        self.actions(id)?.front()
    }

    /// The `ACTION_*` constant of the current action, where there is one.
    pub fn current_action_constant(&self, id: ObjectId) -> Option<i32> {
        let shown = self.get(id)?.queue.as_ref()?.progress.route.shown_action(self.now_ms());
        shown.or(self.current_action(id)?.constant(self.dialect()))
    }

    pub(crate) fn queue(&mut self, id: ObjectId) -> &mut ActionQueue {
        self.existing(id).queue.get_or_insert_default()
    }

    fn actions(&self, id: ObjectId) -> Option<&VecDeque<Action>> {
        Some(&self.get(id)?.queue.as_ref()?.actions)
    }
}

impl Stats<'_> {
    pub fn takes_commands(self) -> bool {
        self.objects.get(self.id).is_some_and(|object| object.commandable && !object.is_dead())
            && !self.is_beyond_command()
    }
}

impl Logger<'_> {
    pub(crate) fn trace_action(&mut self, id: ObjectId, action: &Action, reason: &str) {
        self.trace(id, |objects| {
            let (name, target) = action.summary();
            let target = objects.label(target).map(|label| format!(" ({label})")).unwrap_or_default();
            format!("the action to {name}{target} fails: {reason}")
        });
    }
}

subsystem! {
    /// Adds to objects' action queues.
    pub struct Actions = actions();
    changes objects: Objects, scheduler: Scheduler, log: Log;
    reads tables: Tables, effects: EffectState;
    used by Dialogs, Doors;
}

impl Actions<'_> {
    /// Gives an object a turn in this instant.
    pub(crate) fn wake(&mut self, id: ObjectId) {
        if !std::mem::replace(&mut self.objects.queue(id).is_awake, true) {
            self.scheduler.give_turn(id);
        }
    }

    /// Adds an action to the end of an object's queue, if it has one and takes commands.
    pub fn add(&mut self, id: ObjectId, action: Action) {
        if self.scheduler.has_hooked_events() && self.defers_order(id, &action) {
            return;
        }
        if self.accept(id, &action) {
            let Some(action) = self.merge_attack(id, action) else { return };
            let actions = &mut self.objects.queue(id).actions;
            actions.push_back(action);
            if actions.len() == 1 {
                self.wake(id);
            }
        }
    }

    pub(crate) fn copy(&mut self, source: ObjectId, copy: ObjectId) {
        for action in self.objects.actions(source).cloned().unwrap_or_default() {
            self.add(copy, action);
        }
    }

    /// Whether the object takes the action, which then counts against the world's limits.
    fn accept(&mut self, id: ObjectId, action: &Action) -> bool {
        use ObjectKind::{AreaOfEffect, Creature, Door, Placeable, Trigger};
        let refusal = match self.objects.get(id) {
            Some(object) if object.is_dead() => "the object is dead",
            Some(object) if !object.commandable && !action.ignores_lock(self.objects.dialect()) => {
                "the object is not commandable"
            }
            Some(_) if self.stats(id).is_beyond_command() => {
                "an effect keeps the creature from taking commands"
            }
            Some(object) if matches!(object.kind, Creature | Door | Placeable | Trigger | AreaOfEffect) => {
                self.scheduler.count_actions(1);
                return true;
            }
            _ => "the object has no action queue",
        };
        self.log().trace_action(id, action, refusal);
        false
    }
}

impl World {
    /// Puts an action before all others. The one that was running goes on afterwards.
    pub fn insert_action(&mut self, id: ObjectId, action: Action) {
        if self.actions().accept(id, &action) {
            let now_ms = self.objects.now_ms();
            let queue = self.objects.queue(id);
            if let (Some(Action::Wait { duration_ms }), Some(until_ms)) =
                (queue.actions.front_mut(), queue.progress.until_ms)
            {
                *duration_ms = until_ms.saturating_sub(now_ms);
            }
            queue.actions.push_front(action);
            self.abandon_progress(id);
            self.actions().wake(id);
        }
    }

    /// Empties the queue of an object that takes commands, and stops it where it is.
    pub fn clear_actions(&mut self, id: ObjectId) {
        if self.stats(id).takes_commands() {
            self.discard_actions(id);
        }
    }

    pub(crate) fn discard_actions(&mut self, id: ObjectId) {
        if let Some(Action::Cast(order)) = self.objects.current_action(id) {
            self.announce_cancelled_spell(id, **order);
        }
        if self.objects.action_count(id) > 0 {
            while self.pop_action(id).is_some() {}
            self.abandon_progress(id);
        }
    }

    /// Gives a creature that takes no commands one action, or none, in place of all that it had.
    pub(crate) fn force_action(&mut self, id: ObjectId, action: Option<Action>) {
        self.discard_actions(id);
        if let Some(action) = action.filter(|_| !self.objects.is_dead(id) && !self.stats(id).is_held()) {
            self.scheduler.count_actions(1);
            self.objects.queue(id).actions.push_back(action);
            self.actions().wake(id);
        }
    }

    /// Has a walker go on at the speed that it now has.
    pub(crate) fn update_speed(&mut self, id: ObjectId) {
        if self.objects.existing(id).queue.as_ref().is_some_and(|queue| queue.progress.route.is_under_way()) {
            let mut route = std::mem::take(&mut self.objects.queue(id).progress.route);
            self.halt(id, &mut route);
            self.objects.queue(id).progress.route = route;
            self.actions().wake(id);
        }
    }

    /// Drops the current action, if it is the one whose beginning NWNX's scripts have just been told of.
    pub(crate) fn drop_announced_action(&mut self, id: ObjectId) {
        if self.objects.queue(id).progress.is_announced {
            self.pop_action(id);
            self.abandon_progress(id);
            self.actions().wake(id);
        }
    }

    pub(super) fn pop_action(&mut self, id: ObjectId) -> Option<Action> {
        let actions = &mut self.objects.queue(id).actions;
        let action = actions.pop_front()?;
        self.scheduler.count_actions(-1);
        if let Action::EndOfCutsceneAction(number) = action {
            self.dialogs().end_cutscene_action(number);
        } else if matches!(action, Action::Attack { .. } | Action::Cast(_)) {
            self.combat().end_order(id);
        }
        Some(action)
    }

    fn abandon_progress(&mut self, id: ObjectId) {
        let queue = self.objects.queue(id);
        queue.alarm = queue.alarm.wrapping_add(1);
        let mut progress = std::mem::take(&mut queue.progress);
        self.halt(id, &mut progress.route);
        if progress.is_resting {
            self.events().announce_rest(id, RestStage::Cancelled);
        }
    }
}

weigh!(ActionQueue { actions });
