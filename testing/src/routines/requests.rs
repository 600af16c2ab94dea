//! What a test's players ask of the server, with NWNX's events around it.

use nwhost_host::Host;
use nwhost_world::Hook;

use super::time::wait;
use super::{Checked, fail};

/// Whether a step could be taken, or else why not.
pub(super) type Attempt = Result<(), &'static str>;

/// Takes a step between an event's scripts, and runs what it sets off. Gives false if they skip it, and fails the test
/// if it cannot be taken.
pub(super) fn request(
    host: &mut Host,
    hook: Box<Hook>,
    step: impl FnOnce(&mut Host) -> Attempt,
) -> Checked<bool> {
    let outcome = host.on_request(hook, |host, _| step(host));
    conclude(host, outcome)
}

/// Like [`request`], for an event whose `AFTER` has a `RESULT`.
pub(super) fn request_with_result(
    host: &mut Host,
    mut hook: Box<Hook>,
    step: impl FnOnce(&mut Host) -> Attempt,
) -> Checked<bool> {
    hook.report("RESULT", false);
    let outcome = host.on_request(hook, |host, hook| step(host).inspect(|()| hook.report("RESULT", true)));
    conclude(host, outcome)
}

pub(super) fn conclude(host: &mut Host, outcome: Option<Attempt>) -> Checked<bool> {
    match outcome {
        Some(Err(reason)) => fail(host, reason.into(), Vec::new()),
        _ => wait(host, 0).map(|()| outcome.is_some()),
    }
}
