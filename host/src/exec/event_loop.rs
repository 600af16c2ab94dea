//! The event loop, and the scripts that are running in it.

use std::collections::BTreeMap;
use std::mem;

use nwhost_compiler::{Source, Span};
use nwhost_project::{LoadError, Resource};
use nwhost_types::{Bytes, ObjectId, ResRef, Value, weigh};
use nwhost_vm::{Abort, Budget, Entry, Trap};
use nwhost_world::{Cause, EventSlot, Hook, HookEvent, Phases, Work};

use super::jumps::Calls;
use super::scripts::{ScriptId, State};
use crate::Host;
use crate::nwnx::dialog::DialogScript;

/// How deep the game lets scripts nest.
const MOST_NESTED: usize = 8;
const BYTES_PER_INSTRUCTION: u64 = 16;

/// One script and those nested in it, which share its budget.
#[derive(Default)]
pub(crate) struct Running {
    pub(crate) frames: Vec<Frame>,
    /// The budget that NWNX has given this run in the place of its own, and the instructions that it has added.
    pub(crate) limit: Option<u64>,
    pub(crate) credit: i64,
    pub(crate) node_speaker: Option<Bytes>,
    pub(crate) dialog: Option<Box<DialogScript>>,
    /// What the last nested script returned, and the `EVENT_SCRIPT_*` that NWNX has given the outermost one.
    pub(crate) returned: Option<i32>,
    pub(crate) given_event: Option<i32>,
    /// The named strings for the next nested script.
    parameters: Parameters,
    cause: Cause,
    is_awaited: bool,
}

pub(crate) struct Frame {
    pub(crate) script: ScriptId,
    pub(crate) object: ObjectId,
    pub(crate) calls: Option<Box<Calls>>,
    slot: Option<EventSlot>,
    parameters: Parameters,
}

/// A script's named strings. They are boxed, since few scripts have any and every script's start moves them.
type Parameters = Option<Box<BTreeMap<Bytes, Bytes>>>;

impl Host {
    /// Runs all that is due by a time, unless the run ends first. With `u64::MAX`, runs until nothing is left.
    ///
    /// A routine may call this. What runs meanwhile is not nested in its script, and has budgets of its own.
    pub fn run_until(&mut self, until_ms: u64) {
        self.unnested(|host| {
            while !host.accounts.halted {
                match host.world.next_work(until_ms) {
                    Ok(Some(work)) => host.run_work(work),
                    Ok(None) if host.change_module() => {}
                    Ok(None) => break,
                    Err(limit) => host.pass_limit(limit),
                }
                host.flush_log();
            }
            host.flush_log();
        });
    }

    /// Runs the scripts that a change to the world has set off, nested in the running one.
    pub fn run_all(&mut self, scripts: Vec<Work>) {
        scripts.into_iter().for_each(|work| self.run_work(work));
    }

    /// Why the running script runs, or the one that it is nested in.
    pub fn cause(&self) -> &Cause {
        &self.running.cause
    }

    #[inline]
    fn run_work(&mut self, work: Work) {
        match work {
            Work::Script { object, script, slot } => self.run_event(object, script, slot),
            Work::Command { object, closure } => {
                self.note_command_run(&closure);
                self.invoke(self.author_of(&closure), Entry::Closure(&closure), object, None);
            }
            Work::Caused { object, script, cause } if self.world.objects.is_valid(object) => {
                let outer = mem::replace(&mut self.running.cause, cause);
                self.execute_script(script.as_bytes(), object);
                self.running.cause = outer;
            }
            Work::Window { script, event } => {
                let outer = mem::replace(&mut self.running.cause, Cause::Window(event));
                self.run_event(ObjectId::MODULE, script, EventSlot::Nui);
                self.running.cause = outer;
            }
            Work::Hook(hook) => self.run_hook(hook),
            Work::Resume(object, rest) => {
                let scripts = self.world.resume(object, rest);
                self.run_all(scripts);
            }
            Work::Converse(id) => self.converse(id),
            Work::SaveCharacter(id) => self.save_character(id),
            Work::Departed(name) => self.finish_leaving(&name),
            Work::Measure => self.measure_memory(),
            Work::ReadChanges => self.record_changes(),
            Work::Caused { .. } | Work::ReadLog => {}
        }
    }

    /// Runs scripts that are not nested in the running one.
    pub fn unnested<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let waiting = mem::replace(&mut self.running, Running { is_awaited: true, ..Running::default() });
        let result = work(self);
        self.running = waiting;
        result
    }

    /// Runs scripts that are nested in the running one, and are not those that its named strings are meant for.
    pub(crate) fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let parameters = self.running.parameters.take();
        let result = work(self);
        self.running.parameters = parameters;
        result
    }

    /// Runs a script on the module, whatever its name.
    pub fn run_source(&mut self, source: Source) {
        let name = source.stem().into();
        let state = self.compile(self.project.check(self.project.compiler.add(source)));
        self.run_alone(name, state);
    }

    /// Runs a file of source or of bytecode on the module, whatever its name.
    pub fn run_file(&mut self, file: &Resource) -> Result<(), LoadError> {
        let state = if file.is_bytecode() {
            self.lift(file, false)?
        } else {
            self.compile(self.project.check(self.project.add(file)?))
        };
        self.run_alone(file.stem().into(), state);
        Ok(())
    }

    fn run_alone(&mut self, name: Bytes, state: State) {
        let id = self.remember(name, state);
        self.run_on_module(id);
    }

    /// Says whether the script ran to its end.
    pub(crate) fn run_on_module(&mut self, id: ScriptId) -> bool {
        let has_finished = self.run_nested(id, ObjectId::MODULE);
        self.flush_log();
        has_finished
    }

    /// Says whether the script ran to its end.
    pub(crate) fn run_nested(&mut self, id: ScriptId, object: ObjectId) -> bool {
        self.code(id, object)
            .and_then(|(id, script)| self.invoke(id, Entry::Script(script), object, None))
            .is_some()
    }

    /// Runs an object's handler of an event at once. It is nested in the running script, if there is one.
    pub fn run_event(&mut self, object: ObjectId, name: ResRef, slot: EventSlot) {
        match self.world.scheduler.hook(HookEvent::RunEventScript, object) {
            Some(hook) => self.run_hooked_handler(hook, name, slot),
            None => self.run_handler(object, name, slot),
        }
    }

    /// Runs a handler between NWNX's scripts. If they skip it, this event has no `AFTER`.
    #[cold]
    fn run_hooked_handler(&mut self, mut hook: Box<Hook>, name: ResRef, slot: EventSlot) {
        let id = self.world.objects.kind(hook.object).and_then(|kind| kind.event_id(slot)).unwrap_or(0);
        hook.phases = Phases::BeforeOnly;
        self.hooked(
            hook.with_id(id).with("EVENT_TYPE", id).with("EVENT_SCRIPT", name.as_bytes()),
            |host, hook| {
                hook.phases = Phases::Both;
                host.run_handler(hook.object, name, slot);
            },
        );
    }

    #[inline]
    fn run_handler(&mut self, object: ObjectId, name: ResRef, slot: EventSlot) {
        if let Some((id, script)) = self.script_named(name.as_bytes(), object) {
            self.invoke(id, Entry::Script(script), object, Some(slot));
        }
    }

    /// Runs a script at once, nested in the running one. Nothing happens if there is none of that name.
    pub fn execute_script(&mut self, name: &[u8], object: ObjectId) {
        self.call_script(name, object, &[]);
    }

    /// Runs a script at once, nested in the running one, with arguments for an NWN2 entry point. If it runs to its end,
    /// gives what it returned.
    #[inline]
    pub fn call_script(&mut self, name: &[u8], object: ObjectId, arguments: &[Value]) -> Option<Option<i32>> {
        let Some((id, script)) = self.script_named(name, object) else {
            self.running.parameters = None;
            return None;
        };
        self.invoke(id, Entry::Call(script, arguments), object, None)
    }

    /// Runs NWN2's chat script, which takes the line as its arguments and may return `FALSE` to stop it.
    pub fn permits_chat(&mut self, sender: ObjectId, receiver: ObjectId, mode: i32, text: &[u8]) -> bool {
        let script = self
            .world
            .objects
            .get(ObjectId::MODULE)
            .and_then(|module| module.scripts().get(EventSlot::PlayerChat));
        let arguments =
            [Value::Object(sender), Value::Object(receiver), Value::Int(mode), Value::String(text.into())];
        script.is_none_or(|script| {
            self.call_script(script.as_bytes(), ObjectId::MODULE, &arguments) != Some(Some(0))
        })
    }

    pub(crate) fn invoke(
        &mut self,
        script: ScriptId,
        entry: Entry,
        object: ObjectId,
        slot: Option<EventSlot>,
    ) -> Option<Option<i32>> {
        let (budget, usage_before) = match self.running.frames.len() {
            0 => (Budget::Fresh(self.budget), Some(self.usage())),
            MOST_NESTED => {
                self.running.parameters = None;
                self.nest_too_deep(script, object);
                return None;
            }
            _ => (Budget::Shared, None),
        };
        let is_command = matches!(entry, Entry::Closure(_));

        let parameters = self.running.parameters.take();
        self.running.frames.push(Frame { script, object, calls: None, slot, parameters });
        let credit = self.running.credit;
        let mut outcome = nwhost_vm::run(self, entry, object, budget);
        outcome.instructions = outcome.instructions.wrapping_add_signed(self.running.credit - credit);
        self.running.frames.truncate(self.running.frames.len() - 1);

        self.accounts.scripts_run += 1;
        if self.profiler.is_some() {
            self.profile_run(script, object, outcome.instructions);
        }
        if let Some(before) = usage_before {
            (self.running.limit, self.running.credit, self.running.given_event) = (None, 0, None);
            self.roll_back();
            self.accounts.instructions += outcome.instructions;
            self.accounts.charge(script, self.world.objects.clock.now_ms(), is_command, before, self.usage());
            // Each run has a budget of its own, so a chain of commands with no delay could otherwise take hours.
            let for_long_strings = self.vm.take_bytes_handled() / BYTES_PER_INSTRUCTION;
            self.world
                .objects
                .meter
                .count_instructions(outcome.instructions.saturating_add(for_long_strings));
        }
        self.running.parameters = None;
        self.running.returned = outcome.result.as_ref().ok().copied().flatten();
        match outcome.result {
            Err(abort) if !matches!(abort.trap, Trap::Exit) => self.abort(script, object, &abort),
            // A test that ends itself has not come to its assertions.
            Err(abort) if self.accounts.entry == Some(script) && !is_command && !self.accounts.halted => {
                self.abort(script, object, &abort)
            }
            Err(_) => {}
            Ok(result) => return Some(result),
        }
        None
    }

    #[cold]
    fn nest_too_deep(&mut self, script: ScriptId, object: ObjectId) {
        let trap = Trap::Routine(format!("scripts nest more than {MOST_NESTED} deep"));
        self.abort(
            script,
            object,
            &Abort { trap, stack: self.vm.call_site().into_iter().collect(), omitted: 0 },
        );
    }

    /// Whether the running script was started by [`Self::run_until`].
    pub fn is_awaited(&self) -> bool {
        self.running.is_awaited
    }

    /// Where the running routine was called from.
    pub fn call_site(&self) -> Option<Span> {
        self.vm.call_site().map(|frame| frame.span)
    }

    /// Gives the running script back some instructions.
    pub fn refund(&mut self, instructions: u32) {
        self.vm.set_remaining(self.vm.remaining() + i64::from(instructions));
    }

    /// How many scripts the running one is nested in.
    pub fn script_level(&self) -> usize {
        self.running.frames.len().saturating_sub(1)
    }

    /// The name of the script at a level of nesting. A command has the name of the script that made it.
    pub fn script_name(&self, level: usize) -> Option<&[u8]> {
        self.running.frames.get(level).map(|frame| &*self.scripts.all[frame.script.0].name)
    }

    /// The `EVENT_SCRIPT_*` that NWNX has given the outermost script.
    pub fn given_event(&self) -> Option<i32> {
        self.running.given_event
    }

    /// The event that each running script handles, if any, innermost first.
    pub fn running_events(&self) -> impl Iterator<Item = Option<(ObjectId, EventSlot)>> {
        self.running.frames.iter().rev().map(|frame| Some((frame.object, frame.slot?)))
    }

    /// A named string that the running script was given.
    pub fn script_parameter(&self, name: &[u8]) -> Option<&[u8]> {
        self.running.frames.last()?.parameters.as_ref()?.get(name).map(|value| &**value)
    }

    /// Gives a named string to the next script that the running one starts.
    pub fn set_script_parameter(&mut self, name: &[u8], value: &[u8]) {
        self.running.parameters.get_or_insert_default().insert(name.into(), value.into());
    }
}

weigh! {
    Running { frames, parameters }
    Frame { parameters }
}
