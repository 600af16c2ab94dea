//! Turning the queues into work for the host.
//!
//! Within one instant, every due event is delivered before any object takes a turn at its actions, and a
//! turn runs to its end before the events that it caused. That is the order of the game's server loop.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use nwhost_types::{Census, Dialect, EffectKind, ObjectId, Weigh, weigh};

use crate::hooks::Hooks;
use crate::kernel::event_queue::{EventQueue, Place};
use crate::senses::LookOrder;
use crate::{LimitError, LogKind, Signal, Task, Work, World};

/// How many entries may pile up while no script runs.
const LOG_BATCH: usize = 1024;

/// Something that is due for an object. It is dropped if the object has gone by then.
#[derive(Clone)]
pub(crate) struct Node {
    target: ObjectId,
    task: Task,
}

/// All that is waiting to happen, in the order that it will. Tasks wait in one queue by their due time. Beside it are
/// the lists for the present instant: urgent scripts, objects that take a turn, and creatures that look around.
#[derive(Clone, Default)]
pub struct Scheduler {
    queue: EventQueue<Node>,
    /// The scripts that damage, effects and spells have set off, which run before anything else.
    urgent: VecDeque<Work>,
    pub(crate) hooks: Hooks,
    /// The objects that take a turn at their actions once this instant's events are delivered.
    ready: VecDeque<ObjectId>,
    /// The creatures that look around in this instant, each once the last one's events have run.
    lookers: BinaryHeap<Reverse<(LookOrder, ObjectId)>>,
    /// How often a creature has come to a new AI level.
    ranks: u64,
    /// The delayed commands that a time stop holds back, each with the time that it still has to wait.
    held: Vec<(u64, Node)>,
    /// Whether the queue may have gained a command that a time stop should hold back.
    has_new_delays: bool,
    /// The object whose turn it is.
    acting: Option<ObjectId>,
    /// How many actions are in all objects' queues.
    queued_actions: usize,
    /// How many commands and events have run in this instant.
    deliveries: usize,
    /// The queue is searched for tasks that can no longer matter when it grows to this length.
    sweep_at: usize,
    paused_at_ms: Option<u64>,
    has_ended: bool,
}

weigh!(Scheduler { queue, urgent, held });

impl Scheduler {
    pub(crate) fn starting_at(now_ms: u64) -> Self {
        let mut scheduler = Self::default();
        scheduler.queue.advance_to(now_ms);
        scheduler
    }

    #[inline]
    pub(crate) fn signal(&mut self, target: ObjectId, signal: Signal) {
        self.post(0, target, Task::Signal(signal));
    }

    /// How many commands, events and actions are waiting.
    #[inline]
    pub fn pending(&self) -> usize {
        self.queue.len() + self.queued_actions + self.urgent.len() + self.held.len()
    }

    /// Has scripts run before anything else does.
    pub(crate) fn run_next(&mut self, work: impl IntoIterator<Item = Work>) {
        self.urgent.extend(work);
    }

    /// Adds a hook, or what waits for one, to the urgent work.
    pub(crate) fn push_raised(&mut self, work: Work) {
        self.hooks.first_new.get_or_insert(self.urgent.len());
        self.urgent.push_back(work);
    }

    /// Takes the hooks that the running routine has raised, for it to run at once.
    pub fn take_new_hooks(&mut self) -> Vec<Work> {
        let first = self.hooks.first_new.take().unwrap_or(self.urgent.len());
        let is_hook = |work: &Work| matches!(work, Work::Hook(_) | Work::Resume(..));
        let (hooks, scripts): (Vec<_>, Vec<_>) = self.urgent.split_off(first).into_iter().partition(is_hook);
        self.urgent.extend(scripts);
        hooks
    }

    pub(crate) fn next_urgent(&mut self) -> Option<Work> {
        self.deliveries += 1;
        self.urgent.pop_front()
    }

    pub(crate) fn give_turn(&mut self, id: ObjectId) {
        self.ready.push_back(id);
    }

    pub(crate) fn give_look(&mut self, order: LookOrder, id: ObjectId) {
        self.lookers.push(Reverse((order, id)));
    }

    /// A number that is higher than all that were given out before.
    pub(crate) fn next_rank(&mut self) -> u64 {
        self.ranks += 1;
        self.ranks
    }

    /// Notes that an action has joined or left an object's queue.
    pub(crate) fn count_actions(&mut self, change: isize) {
        self.queued_actions = self.queued_actions.wrapping_add_signed(change);
    }

    /// Whether the game is paused. No game time passes in a pause, so once any has, a player must have ended it.
    pub fn is_paused(&self) -> bool {
        self.paused_at_ms == Some(self.queue.now_ms())
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused_at_ms = paused.then(|| self.queue.now_ms());
    }

    /// Has the world do no more work.
    pub fn end(&mut self) {
        self.has_ended = true;
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    #[inline]
    pub(crate) fn post(&mut self, delay_ms: u64, target: ObjectId, task: Task) {
        // Delays that end together run newest first, and zero delays oldest first (measured by OpenWinter).
        // We assume that `DestroyObject` waits in the same way, and that the engine's own timers come after them.
        let is_delay = delay_ms > 0 && matches!(task, Task::Command(_) | Task::Destroy);
        self.has_new_delays |= is_delay;
        self.queue.post(delay_ms, if is_delay { Place::First } else { Place::Last }, Node { target, task });
    }

    /// Puts what a time stop holds back into the queue. Whatever must still wait is held again before time moves on.
    pub(crate) fn release_delays(&mut self) {
        for (delay_ms, node) in self.held.drain(..) {
            self.queue.post(delay_ms, Place::Last, node);
        }
        self.has_new_delays = true;
    }
}

impl World {
    /// Moves time on to the next work that is due by `until_ms`. If there is none, the clock stops there;
    /// or, for `u64::MAX`, at the last thing that happened.
    pub fn next_work(&mut self, until_ms: u64) -> Result<Option<Work>, LimitError> {
        loop {
            self.check_limits()?;
            self.objects.meter.begin_task();
            let work = if self.scheduler.has_ended {
                return Ok(None);
            } else if self.objects.meter.needs_measuring() {
                Some(Work::Measure)
            } else if self.log.len() >= LOG_BATCH {
                Some(Work::ReadLog)
            } else if !self.scheduler.urgent.is_empty() {
                self.scheduler.next_urgent()
            } else if let Some(actor) = self.scheduler.acting {
                let command = self.take_turn(actor);
                self.scheduler.acting = command.is_some().then_some(actor);
                command
            } else if let Some(node) = self.scheduler.queue.peek() {
                let target = node.target;
                let object = self.objects.get(target);
                // OnSpawn runs at the creature's first turn, or before the first script on it if that is sooner.
                if object.is_some_and(|object| object.awaits_spawn && self.runs_script(node)) {
                    self.events().take_spawn_script(target)
                } else {
                    let exists = object.is_some();
                    self.scheduler.deliveries += 1;
                    match self.scheduler.queue.pop().map(|node| node.task) {
                        Some(Task::Command(closure)) if exists => {
                            if self.log.wants(LogKind::Trace) {
                                self.log.forget_next_command(target);
                            }
                            return Ok(Some(Work::Command { object: target, closure }));
                        }
                        Some(task) if exists => self.run_task(target, task),
                        _ => None,
                    }
                }
            } else if let Some(actor) = self.scheduler.ready.pop_front() {
                self.begin_turn(actor)
            } else if let Some(Reverse((_, watcher))) = self.scheduler.lookers.pop() {
                // A crowd's sightings are many but finite, so they are no sign that time is stuck.
                self.scheduler.deliveries = 0;
                self.look(watcher);
                None
            } else if self.objects.has_changes() {
                Some(Work::ReadChanges)
            } else if self.advance(until_ms) {
                None
            } else {
                return Ok(None);
            };
            if work.is_some() {
                self.scheduler.hooks.first_new = None;
                return Ok(work);
            }
        }
    }

    /// Makes a change, and takes the scripts that it sets off for the caller to run at once.
    pub(crate) fn scripts_set_off(&mut self, change: impl FnOnce(&mut Self)) -> Vec<Work> {
        let (earlier, first_hook) = (self.scheduler.urgent.len(), self.scheduler.hooks.first_new.take());
        change(self);
        self.scheduler.hooks.first_new = first_hook;
        if self.scheduler.urgent.len() == earlier {
            Vec::new()
        } else {
            self.scheduler.urgent.split_off(earlier).into()
        }
    }

    /// Brings delays and durations forward, as setting the calendar does, and drops what can no longer matter.
    pub(crate) fn reschedule(&mut self, skipped_ms: u64) {
        self.scheduler.release_delays();
        self.objects.meter.visit(self.scheduler.queue.len());
        for (delay_ms, node) in self.scheduler.queue.take_all() {
            let is_stale =
                matches!(node.task, Task::Wake(alarm) if !self.objects.awaits_alarm(node.target, alarm));
            if is_stale || !self.objects.is_valid(node.target) {
                continue;
            }
            let skipped_ms = if node.task.follows_calendar() { skipped_ms } else { 0 };
            self.scheduler.queue.post(delay_ms.saturating_sub(skipped_ms), Place::Last, node);
        }
        self.scheduler.sweep_at = 2 * self.scheduler.queue.len();
    }

    /// Moves the clock to the next due task, but not past a time. Returns whether anything is due then.
    fn advance(&mut self, until_ms: u64) -> bool {
        const SMALL_QUEUE: usize = 4096;
        if self.scheduler.queue.len() > self.scheduler.sweep_at + SMALL_QUEUE {
            self.reschedule(0);
        }
        if self.effects.is_time_stopped()
            && self.scheduler.has_new_delays
            && self.objects.dialect() == Dialect::Ee
        {
            self.hold_delays();
        }
        let due_ms = self.scheduler.queue.next_due_ms().filter(|&due_ms| due_ms <= until_ms);
        let time_ms = due_ms.unwrap_or(until_ms);
        if time_ms > self.objects.now_ms() && time_ms != u64::MAX {
            self.scheduler.queue.advance_to(time_ms);
            self.objects.clock.advance_to(time_ms);
            self.objects.meter.begin_instant();
            self.scheduler.deliveries = 0;
        }
        due_ms.is_some()
    }

    /// Holds delayed commands back while time is stopped (Lexicon, DelayCommand).
    /// We assume that those of a creature that moves in stopped time go on.
    #[cold]
    fn hold_delays(&mut self) {
        self.scheduler.has_new_delays = false;
        let waiting = self.scheduler.queue.take_all();
        self.objects.meter.visit(waiting.len());
        for (delay_ms, node) in waiting {
            let exemptions = [EffectKind::TimeStop, EffectKind::TimeStopImmunity];
            let is_exempt = || exemptions.into_iter().any(|kind| self.objects.has_effect(node.target, kind));
            if matches!(node.task, Task::Command(_)) && !is_exempt() {
                self.scheduler.held.push((delay_ms, node));
            } else {
                self.scheduler.queue.post(delay_ms, Place::Last, node);
            }
        }
    }

    /// The limit that the world has passed, if any.
    #[inline]
    pub fn check_limits(&self) -> Result<(), LimitError> {
        let limits = self.objects.meter.limits();
        if self.scheduler.pending() > limits.pending {
            self.objects.meter.pass(LimitError::Pending(limits.pending));
        } else if self.scheduler.deliveries > limits.deliveries {
            self.objects.meter.pass(LimitError::Deliveries(limits.deliveries));
        }
        self.objects.meter.check_instant(self.objects.count());
        self.objects.meter.check()
    }

    fn begin_turn(&mut self, id: ObjectId) -> Option<Work> {
        let spawn = self.events().take_spawn_script(id);
        // What the spawn script assigns comes before the first action.
        if spawn.is_some() {
            self.scheduler.ready.push_back(id)
        } else {
            self.scheduler.acting = self.objects.is_valid(id).then_some(id)
        }
        spawn
    }

    fn runs_script(&self, node: &Node) -> bool {
        match &node.task {
            Task::Signal(signal) => self.objects.script_work(node.target, signal.slot()).is_some(),
            task => matches!(task, Task::Command(_)),
        }
    }
}

impl Weigh for Node {
    fn weigh(&self, census: &mut Census) {
        match &self.task {
            Task::Command(closure) => closure.weigh(census),
            Task::Signal(Signal::Spoken(speech)) => speech.weigh(census),
            _ => {}
        }
    }
}
