//! Ending the server, and starting it again.

use nwhost_host::{Ending, Host, routine};

use super::Checked;
use super::time::{duration_ms, require_time, wait};

#[routine(include = "nwtest")]
fn test_restart(host: &mut Host, downtime: f32) -> Checked {
    restart(host, Ending::ShutDown, downtime)
}

#[routine(include = "nwtest")]
fn test_crash(host: &mut Host, downtime: f32) -> Checked {
    restart(host, Ending::Crash, downtime)
}

fn restart(host: &mut Host, ending: Ending, downtime: f32) -> Checked {
    let downtime_ms = duration_ms(host, downtime)?;
    require_time(host, downtime_ms)?;
    wait(host, 0)?;
    host.restart(ending, downtime_ms);
    wait(host, 0)
}
