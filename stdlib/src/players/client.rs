//! Players' clients, targeting, pausing, and going to another module or server.

use nwhost_host::{Host, routine};
use nwhost_types::{Bytes, Dialect, ObjectId, Value};
use nwhost_world::{Client, Hook, HookEvent};

/// Declares the getters of what a client tells, each with its answer for any other object.
macro_rules! told {
    ($($name:ident -> $type:ty, $what:literal, or $otherwise:expr, $read:expr;)*) => {$(
        #[doc = concat!("Gives ", $what, ", unless a test sets another.")]
        #[routine]
        fn $name(host: &Host, player: ObjectId) -> $type {
            let read: fn(&Client) -> $type = $read;
            host.world.objects.client(player).map_or($otherwise, read)
        }
    )*};
}

told! {
    get_player_build_version_major -> i32, "the client's build: 8193", or 0, |it| it.build[0];
    get_player_build_version_minor -> i32, "the client's revision: 37", or 0, |it| it.build[1];
    get_player_build_version_postfix -> i32, "the postfix of the client's version: 0", or 0, |it| it.build[2];
    get_player_build_version_commit_sha1 -> Bytes, "the client's commit: none", or Bytes::default(), |it| it.commit.clone();
    get_player_language -> i32, "the client's language: English", or -1, |it| it.language;
    get_player_device_platform -> i32, "the client's platform: 64-bit Windows", or 0, |it| it.platform;
    get_is_player_connection_relayed -> bool, "the kind of connection: direct", or false, |it| it.is_relayed;
}

/// A setting of a player's client, or -1. Unless a test sets more, it tells only of a 1920 by 1080 screen at scale 100.
#[routine]
fn get_player_device_property(host: &Host, player: ObjectId, name: &[u8]) -> i32 {
    host.world.objects.client(player).and_then(|client| client.properties.get(name)).copied().unwrap_or(-1)
}

/// The milliseconds that a test has set for a player. Otherwise 0, which means that nothing has been measured.
#[routine]
fn get_player_network_latency(host: &Host, player: ObjectId, _smoothed: bool) -> Option<i32> {
    Some(host.world.objects.client(player)?.latency_ms)
}

/// Has a player's cursor wait for a target of some types, and logs that. A test picks one with `TestTarget`.
#[routine]
fn enter_targeting_mode(host: &mut Host, player: ObjectId, types: i32, cursor: i32, bad_cursor: i32) {
    if host.world.clients().ask_for_target(player, types).is_some() {
        let numbers = [types, cursor, bad_cursor].map(Value::Int);
        host.record("EnterTargetingMode", [Value::Object(player)].into_iter().chain(numbers).collect());
    }
}

/// Pauses or resumes the game, and logs the call. We assume that a player resumes it once this instant's scripts have run.
#[routine(stored)]
fn set_game_active_pause(host: &mut Host, paused: bool) {
    host.world.scheduler.set_paused(paused);
    host.record("SetGameActivePause", vec![Value::Int(paused.into())]);
}

/// Like EE's `SetGameActivePause`.
#[routine(stored)]
fn set_pause(host: &mut Host, paused: bool) {
    host.world.scheduler.set_paused(paused);
    host.record("SetPause", vec![Value::Int(paused.into())]);
}

/// Whether a script has paused the game in this instant.
#[routine(stored)]
fn get_pause(host: &Host) -> bool {
    host.world.scheduler.is_paused()
}

/// 2 in a pause, or else 1 while an effect stops time, or else 0. A pause holds nothing up.
#[routine]
fn get_game_pause_state(host: &Host) -> i32 {
    if host.world.scheduler.is_paused() { 2 } else { host.world.effects.is_time_stopped().into() }
}

/// Logs the call. Once the script has ended, the players go on to the other module if that is at hand, and otherwise
/// the run ends, as it always does in NWN2. With no player in the game, or no name, this module goes on.
#[routine]
fn start_new_module(host: &mut Host, name: Bytes, waypoint: Option<Bytes>) {
    if host.world.objects.dialect() == Dialect::Nwn2 {
        return leave_module(host, "StartNewModule", name, waypoint);
    }
    host.record("StartNewModule", vec![Value::String(name.clone())]);
    // The server refuses when it has no characters to carry over (measured by OpenWinter).
    let is_refused = name.is_empty() || host.world.players.online().is_empty();
    if !is_refused && !host.start_module(name) {
        let caller = host.this();
        host.world.events().end_game(caller, b"");
    }
}

/// Logs the call, and ends the run once the script has ended. The other module is not loaded.
#[routine]
fn load_new_module(host: &mut Host, name: Bytes, waypoint: Bytes) {
    leave_module(host, "LoadNewModule", name, Some(waypoint));
}

/// Logs the call, and has the player leave: we assume that they agree to go. No connection is made.
#[routine]
fn activate_portal(
    host: &mut Host,
    player: ObjectId,
    address: Bytes,
    password: Bytes,
    waypoint: Bytes,
    seamless: bool,
) {
    let texts = [address, password, waypoint].map(Value::String);
    let arguments = [Value::Object(player)].into_iter().chain(texts).chain([Value::Int(seamless.into())]);
    host.record("ActivatePortal", arguments.collect());
    host.leave(player);
}

fn leave_module(host: &mut Host, routine: &str, name: Bytes, waypoint: Option<Bytes>) {
    host.record(routine, [name].into_iter().chain(waypoint).map(Value::String).collect());
    let caller = host.this();
    host.world.events().end_game(caller, b"");
}

/// Shows the calling player an object's description. NWNX's event comes at once, and not from the queue.
#[routine(recorded, name = "ActionExamine")]
fn action_examine(host: &mut Host, target: ObjectId) {
    host.record("ActionExamine", vec![Value::Object(target)]);
    let player = host.this();
    if host.world.objects.is_player(player) && host.world.objects.is_valid(target) {
        host.hooked(
            Hook::new(HookEvent::ExamineObject, player).with("EXAMINEE_OBJECT_ID", target),
            |_, _| (),
        );
    }
}
