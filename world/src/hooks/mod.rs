//! Hooks: the steps that NWNX lets scripts watch, skip or change.
//!
//! The world runs no script, so a hooked rule stops before it has changed anything, and leaves a [`Hook`] as work. The
//! host runs the event's `BEFORE` scripts, then the hook's step, and then the `AFTER` scripts. It does so as soon as
//! the routine or the task that raised the hook is over. Most steps just call their rule again, which this time is
//! let through, and so checks afresh whatever the scripts may have changed:
//!
//! ```text
//! if let Some(hook) = self.scheduler.hook(HookEvent::ItemDestroyObject, id) {
//!     return self.scheduler.defer_unless_skipped(hook, move |world| world.destroy_now(id));
//! }
//! ```
//!
//! An event that has no subscriber costs the test of one bit.

mod calendar;
mod data;
mod events;
mod orders;

use std::fmt;
use std::rc::Rc;

use nwhost_types::{Bytes, ObjectId};

pub use self::data::{EventValue, HookData, Payload};
pub use self::events::{HookEvent, HookKind};
use crate::{Scheduler, Work, World};

/// One occurrence of an event, with what its scripts have answered so far.
#[derive(Clone)]
pub struct Hook {
    pub event: HookEvent,
    /// `OBJECT_SELF` of the event's scripts.
    pub object: ObjectId,
    pub data: HookData,
    /// The data that only the `AFTER` scripts get.
    pub outcome: HookData,
    pub payload: Payload,
    /// What the event's whitelist must hold, if that is on.
    pub id: Option<i32>,
    pub phases: Phases,
    pub is_skipped: bool,
    /// What a script gave `SetEventResult`.
    pub result: Bytes,
    /// Whether the rule has not waited for the answer.
    pub is_late: bool,
    step: Option<Continuation<Self>>,
    /// The hooks that the step is let through: this one, and those that its rule had passed before it.
    passes: Vec<Pass>,
}

/// Which of an event's scripts run. The step follows the first of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phases {
    Both,
    BeforeOnly,
    AfterOnly,
}

/// What a rule has left to do once some scripts have run.
pub struct Continuation<T = ()>(Rc<ContinuationFn<T>>);

type ContinuationFn<T> = dyn Fn(&mut World, &mut T);

/// A note that an event's `BEFORE` scripts have run for an object, so that the rule, called again, raises no second hook.
#[derive(Clone, Copy)]
struct Pass {
    event: HookEvent,
    object: ObjectId,
    is_used: bool,
}

/// What the scheduler keeps for hooks.
#[derive(Clone, Default)]
pub(crate) struct Hooks {
    /// A bit for each event that has a script.
    wanted: [u64; HookEvent::ALL.len().div_ceil(64)],
    passes: Vec<Pass>,
    /// Where in the urgent work the hooks of the running routine or task begin, if it has raised any.
    pub(crate) first_new: Option<usize>,
    is_watching_calendar: bool,
}

impl Hook {
    pub fn new(event: HookEvent, object: ObjectId) -> Box<Self> {
        let (data, outcome, payload, result) = Default::default();
        let passes = vec![Pass { event, object, is_used: false }];
        #[rustfmt::skip]
        let hook = Self {
            event, object, data, outcome, payload, result, passes,
            id: None, phases: Phases::Both, is_skipped: false, is_late: false, step: None,
        };
        Box::new(hook)
    }

    /// Keeps the `AFTER` scripts from following the step, and gives a hook for the rule to run them with later.
    pub(crate) fn postpone_after(&mut self) -> Box<Self> {
        self.phases = Phases::BeforeOnly;
        Box::new(Self { is_skipped: false, result: Bytes::default(), step: None, ..self.clone() })
            .after_only()
    }

    pub(crate) fn after_only(mut self: Box<Self>) -> Box<Self> {
        self.phases = Phases::AfterOnly;
        self
    }
}

impl Scheduler {
    fn set_hooked(&mut self, event: HookEvent, is_hooked: bool) {
        let (word, bit) = (&mut self.hooks.wanted[event as usize / 64], event as usize % 64);
        *word = *word & !(1 << bit) | u64::from(is_hooked) << bit;
    }

    #[inline]
    pub(crate) fn is_hooked(&self, event: HookEvent) -> bool {
        self.hooks.wanted[event as usize / 64] & 1 << (event as usize % 64) != 0
    }

    #[inline]
    pub(crate) fn has_hooked_events(&self) -> bool {
        self.hooks.wanted.iter().any(|&word| word != 0)
    }

    /// A hook for an event, unless it has no script or its scripts have just let this step go ahead.
    #[inline]
    pub fn hook(&mut self, event: HookEvent, object: ObjectId) -> Option<Box<Hook>> {
        if self.is_hooked(event) { self.hook_unless_passed(event, object) } else { None }
    }

    #[cold]
    fn hook_unless_passed(&mut self, event: HookEvent, object: ObjectId) -> Option<Box<Hook>> {
        let passes = &mut self.hooks.passes;
        if let Some(pass) =
            passes.iter_mut().find(|it| (it.event, it.object, it.is_used) == (event, object, false))
        {
            pass.is_used = true;
            return None;
        }
        let mut hook = Hook::new(event, object);
        hook.passes.extend(passes.iter().filter(|it| it.is_used).map(|&it| Pass { is_used: false, ..it }));
        Some(hook)
    }

    /// Leaves a step until a hook's scripts have run. It is dropped if they skip it.
    pub(crate) fn defer_unless_skipped<T>(
        &mut self,
        hook: Box<Hook>,
        step: impl Fn(&mut World) -> T + 'static,
    ) {
        self.defer_with_answer(hook, move |world, hook| {
            if !hook.is_skipped {
                step(world);
            }
        });
    }

    /// Leaves a step until a hook's scripts have run. It runs whatever they answer, and may read that.
    pub(crate) fn defer_with_answer(
        &mut self,
        mut hook: Box<Hook>,
        step: impl Fn(&mut World, &mut Hook) + 'static,
    ) {
        hook.step = Some(Continuation(Rc::new(step)));
        self.raise(hook);
    }

    /// Raises an event whose step changes nothing here, such as a message to the clients.
    pub fn raise(&mut self, hook: Box<Hook>) {
        self.push_raised(Work::Hook(hook));
    }

    /// Raises an event for a step that cannot wait, so that even its `BEFORE` scripts find it done.
    pub(crate) fn raise_late(&mut self, mut hook: Box<Hook>) {
        hook.is_late = true;
        self.raise(hook);
    }

    /// Lets an event's scripts overrule a check: before it by skipping with a result, or after it with a result.
    pub(crate) fn validate(
        &mut self,
        hook: Box<Hook>,
        check: impl Fn(&World) -> bool + 'static,
        go_on: impl Fn(&mut World, bool) + Clone + 'static,
    ) {
        self.defer_with_answer(hook, move |world, before| {
            let verdict = if before.is_skipped { before.number() == Some(1) } else { check(world) };
            let after = before.postpone_after().with("BEFORE_RESULT", verdict);
            let go_on = go_on.clone();
            world.scheduler.defer_with_answer(after, move |world, after| {
                go_on(world, after.number().map_or(verdict, |number| number == 1));
            });
        });
    }

    /// Leaves the rest of a rule until the hooks that it has raised have run. It is dropped if its object goes.
    pub(crate) fn resume_later(&mut self, id: ObjectId, rest: impl Fn(&mut World) + 'static) {
        self.push_raised(Work::Resume(id, Continuation(Rc::new(move |world, ()| rest(world)))));
    }

    /// Whether the running routine or task has raised a hook that has not run yet.
    #[inline]
    pub fn has_new_hooks(&self) -> bool {
        self.hooks.first_new.is_some()
    }

    /// Whether the step that is being taken is that of an event.
    pub(crate) fn is_passing(&self, event: HookEvent, object: ObjectId) -> bool {
        self.hooks.passes.iter().any(|it| (it.event, it.object) == (event, object))
    }
}

impl World {
    /// Says whether an event has scripts.
    pub fn set_hooked(&mut self, event: HookEvent, is_hooked: bool) {
        self.scheduler.set_hooked(event, is_hooked);
        self.watch_calendar();
    }

    /// Takes the step that has waited for a hook's scripts, and returns the scripts and hooks that it sets off.
    #[must_use]
    pub fn take_step(&mut self, hook: &mut Hook) -> Vec<Work> {
        let Some(Continuation(step)) = hook.step.take() else { return Vec::new() };
        self.scheduler.hooks.passes.clone_from(&hook.passes);
        let scripts = self.scripts_set_off(|world| step(world, hook));
        self.scheduler.hooks.passes.clear();
        scripts
    }

    /// Goes on with a rule that has waited for some hooks, and returns the scripts and hooks that it sets off.
    #[must_use]
    pub fn resume(&mut self, id: ObjectId, Continuation(rest): Continuation) -> Vec<Work> {
        self.scripts_set_off(|world| {
            if world.objects.is_valid(id) {
                rest(world, &mut ());
            }
        })
    }

    /// Goes on with a rule once the hooks that it has raised have run, or at once if there are none.
    #[inline]
    pub(crate) fn after_hooks(&mut self, id: ObjectId, rest: impl Fn(&mut Self) + 'static) {
        if self.scheduler.has_new_hooks() {
            self.scheduler.resume_later(id, rest);
        } else {
            rest(self);
        }
    }
}

impl<T> Clone for Continuation<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl fmt::Debug for Continuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Continuation")
    }
}

impl fmt::Debug for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hook").field(&self.event).field(&self.object).finish()
    }
}
