//! Letting the world run.

use nwhost_host::log::Time;
use nwhost_host::{Host, Trap, routine};
use nwhost_world::milliseconds;

use super::{Checked, cause, fail, require, session};
use crate::session::Poll;

/// How often a condition is looked at.
pub(super) const POLL_MS: u64 = 100;

#[routine(include = "nwtest")]
fn test_wait(host: &mut Host, seconds: f32) -> Checked {
    let duration_ms = duration_ms(host, seconds)?;
    wait(host, duration_ms)
}

/// Waits one step, and says whether to ask again.
#[routine(include = "nwtest", repeats, assertion)]
fn test_wait_until(host: &mut Host, condition: bool, timeout: f32, message: &[u8]) -> Checked<bool> {
    let (site, now_ms, instructions) =
        (host.call_site(), host.world.objects.clock.now_ms(), host.instructions_remaining());
    let earlier = session(host)?.polls.pop_if(|poll| poll.site == site);
    let is_first = earlier.is_none();
    let poll = earlier.unwrap_or(Poll { site, deadline_ms: now_ms + milliseconds(timeout), instructions });
    // However long the wait, the condition costs what it would cost once.
    host.refund((poll.instructions - instructions).try_into().unwrap_or(0));
    if condition {
        return Ok(false);
    }
    if !is_first && host.world.scheduler.has_ended() {
        return fail(host, cause(host, message, "the game ended before the condition held"), Vec::new());
    }
    if !is_first && now_ms >= poll.deadline_ms {
        let detail = format!("the condition did not hold within {timeout} s");
        return fail(host, cause(host, message, "timed out"), vec![detail]);
    }
    wait(host, if is_first { 0 } else { POLL_MS.min(poll.deadline_ms - now_ms) })?;
    session(host)?.polls.push(poll);
    Ok(true)
}

#[routine(include = "nwtest")]
fn test_skip_to_hour(host: &mut Host, hour: i32) -> Checked {
    require(host, (0..24).contains(&hour), "an hour runs from 0 to 23")?;
    host.world.set_time(hour, 0, 0, 0);
    wait(host, 0)
}

pub(super) fn duration_ms(host: &mut Host, seconds: f32) -> Checked<u64> {
    require(host, seconds >= 0.0, "the time is negative, or not a number")?;
    Ok(milliseconds(seconds))
}

/// Runs the world for a while. The caller ends if the test has.
pub(super) fn wait(host: &mut Host, duration_ms: u64) -> Checked {
    require_time(host, duration_ms)?;
    host.run_until(host.world.objects.now_ms() + duration_ms);
    if host.is_halted() { Err(Trap::Exit) } else { Ok(()) }
}

/// Fails the test unless it may let this much time pass.
pub(super) fn require_time(host: &mut Host, duration_ms: u64) -> Checked {
    require(
        host,
        !host.is_awaited(),
        "this ran while the test was waiting, so it cannot wait or act itself",
    )?;
    let (until_ms, limit_ms) =
        (host.world.objects.clock.now_ms() + duration_ms, session(host)?.time_limit_ms);
    if until_ms > limit_ms {
        let cause = format!("the test would take more than {} of game time", Time(limit_ms));
        return fail(host, cause, vec!["if it is meant to, raise --max-time".into()]);
    }
    Ok(())
}
