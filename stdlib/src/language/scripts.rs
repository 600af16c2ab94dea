//! Running other scripts, and asking about the one that is running.

use nwhost_host::{Host, Trap, routine};
use nwhost_types::json::Node;
use nwhost_types::{Bytes, Dialect, ObjectId};

/// Runs a script on an object at once, on the caller's budget. Nothing happens if the script does not exist, or
/// in EE if the object does not.
#[routine]
fn execute_script(host: &mut Host, name: &[u8], target: ObjectId) {
    if host.world.objects.is_valid(target) || host.world.objects.dialect() == Dialect::Nwn2 {
        host.execute_script(name, target);
    }
}

/// Ends the running script, and lets any that it is nested in go on. With a message, this is an error.
#[routine]
fn abort_running_script(host: &Host, message: &[u8]) -> Result<(), Trap> {
    Err(if message.is_empty() { Trap::Exit } else { Trap::Routine(host.readable(message)) })
}

/// What is left of the instruction budget.
#[routine]
fn get_script_instructions_remaining(host: &Host) -> i32 {
    host.instructions_remaining().try_into().unwrap_or(i32::MAX)
}

/// How many scripts the running one is nested in.
#[routine]
fn get_script_recursion_level(host: &Host) -> i32 {
    host.script_level() as i32
}

/// The name of the script at a level of nesting, or at -1 of the running one.
#[routine]
fn get_script_name(host: &Host, level: i32) -> Option<&[u8]> {
    host.script_name(nesting(host, level)?)
}

/// The text of the chunk at a level of nesting, or at -1 of the running one. Empty for any other script.
#[routine]
fn get_script_chunk(host: &Host, level: i32) -> Option<&[u8]> {
    host.script_chunk(nesting(host, level)?)
}

fn nesting(host: &Host, level: i32) -> Option<usize> {
    if level == -1 { Some(host.script_level()) } else { level.try_into().ok() }
}

/// The `EVENT_SCRIPT_*` being handled. Zero in a command, and in a nested script unless it inherits its caller's.
/// An event that runs inside another, as that for damage may, inherits the outer one's too.
#[routine]
fn get_currently_running_event(host: &Host, inherit: bool) -> Option<i32> {
    if let Some(event) = host.given_event().filter(|_| inherit || host.script_level() == 0) {
        return Some(event);
    }
    let mut events = host.running_events();
    let (object, slot) = if inherit { events.flatten().last() } else { events.next()? }?;
    host.world.objects.kind(object)?.event_id(slot)
}

/// Gives a named string to the next script that `ExecuteScript` runs.
#[routine]
fn set_script_param(host: &mut Host, name: &[u8], value: &[u8]) {
    host.set_script_parameter(name, value);
}

/// A named string that the running script was given, or an empty one.
#[routine]
fn get_script_param<'a>(host: &'a Host, name: &[u8]) -> Option<&'a [u8]> {
    host.script_parameter(name)
}

/// Compiles some text and runs it as `ExecuteScript` would. Gives the first compile error, or an empty string.
#[routine]
fn execute_script_chunk(
    host: &mut Host,
    text: &[u8],
    target: ObjectId,
    wraps: bool,
) -> Result<Option<Bytes>, Trap> {
    host.execute_chunk(text, wraps, target).map(Result::err)
}

/// Makes some text the script of a name until the run ends, and writes no file. Gives the first compile error, or
/// an empty string.
#[routine]
fn compile_script(
    host: &mut Host,
    name: &[u8],
    text: &[u8],
    wraps: bool,
    _debug: bool,
) -> Result<Option<Bytes>, Trap> {
    host.compile_script(name, text, wraps).map(Result::err)
}

/// The calls in progress under `frames`, innermost first, each with its `function`, `file` and `line`. There is no
/// bytecode here, so there are no pointers and no `stack`.
#[routine]
fn get_script_backtrace(host: &mut Host, _with_stack: bool) -> Result<Node, Trap> {
    let frames = host.backtrace();
    host.spend(frames.len() as u64 * 256)?;
    let frames = frames.into_iter().map(|frame| {
        let place = host.project().compiler.locate(frame.span);
        let file = std::path::Path::new(&place.path).file_stem().unwrap_or_default().to_string_lossy();
        let line = i64::from(place.line).into();
        Node::from_iter([
            ("function", Node::from(&*frame.function)),
            ("file", (*file).into()),
            ("line", line),
        ])
    });
    Ok(Node::from_iter([("frames", Node::from_iter(frames))]))
}

/// Marks a place for `LongJmp`, which lasts until its function returns. Gives 0, and after a jump that jump's value.
#[routine]
fn set_jmp(host: &mut Host, label: &[u8]) -> Result<i32, Trap> {
    host.set_jump(label).map(|()| 0)
}

/// Goes back to a `SetJmp` that was called at this depth or above, and else aborts the script. A value of 0 becomes 1.
#[routine]
fn long_jmp(host: &mut Host, label: &[u8], value: i32) -> Result<(), Trap> {
    host.long_jump(label, if value == 0 { 1 } else { value })
}

/// Whether `LongJmp` can go to a label.
#[routine]
fn get_is_valid_jmp(host: &mut Host, label: &[u8]) -> bool {
    host.can_jump(label)
}
