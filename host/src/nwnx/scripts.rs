//! The Util plugin's hold on the running script.

use crate::{Host, nwnx};

/// What the last script to end returned, such as a `StartingConditional` that `ExecuteScript` has run.
#[nwnx(Util)]
fn get_script_return_value(host: &Host) -> Option<i32> {
    host.running.returned
}

/// Sets what `GetCurrentlyRunningEvent` gives the outermost script, and those that inherit from it.
#[nwnx(Util)]
fn set_currently_running_event(host: &mut Host, event: i32) {
    host.running.given_event = Some(event);
}
