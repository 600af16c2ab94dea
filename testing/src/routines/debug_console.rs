//! The scripts that a test's players run from the debug console.

use nwhost_host::{Host, routine};
use nwhost_types::ObjectId;
use nwhost_world::{Hook, HookEvent};

use super::preconditions::require_player;
use super::requests::{Attempt, request};
use super::{Checked, require};

#[routine(include = "nwtest")]
fn test_run_script(host: &mut Host, player: ObjectId, name: &[u8], target: ObjectId) -> Checked<bool> {
    let script = host.world.objects.resref(name);
    let can_run = host.has_script(script) || host.is_script_mocked(script);
    require(host, can_run, &format!("the module has no script `{script}`"))?;
    debug(
        host,
        Hook::new(HookEvent::DebugRunScript, player).with("SCRIPT_NAME", name),
        target,
        |host, target| {
            host.execute_script(name, target);
            Ok(())
        },
    )
}

#[routine(include = "nwtest")]
fn test_run_chunk(host: &mut Host, player: ObjectId, text: &[u8], target: ObjectId) -> Checked<bool> {
    let hook = Hook::new(HookEvent::DebugRunScriptChunk, player)
        .with("SCRIPT_CHUNK", text)
        .with("WRAP_INTO_MAIN", true);
    debug(host, hook, target, |host, target| match host.execute_chunk(text, true, target) {
        Ok(Ok(())) => Ok(()),
        _ => Err("the chunk does not compile"),
    })
}

/// Sends a command of the debug console. Any player's raises the event, and only a DM's runs.
fn debug(
    host: &mut Host,
    hook: Box<Hook>,
    target: ObjectId,
    run: impl FnOnce(&mut Host, ObjectId) -> Attempt,
) -> Checked<bool> {
    let player = hook.object;
    require_player(host, player)?;
    let target = if target == ObjectId::INVALID { player } else { target };
    require(host, host.world.objects.is_valid(target), "the target no longer exists")?;
    let is_dm = host.world.objects.is_dungeon_master(player);
    let is_sent = request(host, hook.with("TARGET", target), |host| {
        if is_dm { host.unnested(|host| run(host, target)) } else { Ok(()) }
    })?;
    Ok(is_sent && is_dm)
}
