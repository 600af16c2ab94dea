//! The server's settings. They can be read back, and change no rule.

use std::collections::BTreeMap;

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, ObjectId, Value, weigh};

#[derive(Clone, Default)]
struct Server {
    texts: BTreeMap<&'static str, Bytes>,
    numbers: BTreeMap<(&'static str, i32), i32>,
}

macro_rules! texts {
    ($($get:ident, $set:ident = $variable:literal or $default:literal;)*) => {$(
        #[doc = concat!("It starts as `", $variable, "` of `[env]`, as in NWNX's Docker image, or else as \"", $default, "\".")]
        #[nwnx(Administration, stored)]
        fn $get(host: &mut Host) -> Bytes {
            let set = host.state::<Server>().texts.get(stringify!($get)).cloned();
            set.or_else(|| host.environment().get($variable).cloned()).unwrap_or_else(|| $default.into())
        }

        #[nwnx(Administration, stored)]
        fn $set(host: &mut Host, text: Bytes) {
            host.state::<Server>().texts.insert(stringify!($get), text);
        }
    )*};
}

texts! {
    get_server_name, set_server_name = "NWN_SERVERNAME" or "nwhost";
    get_player_password, set_player_password = "NWN_PLAYERPASSWORD" or "";
    get_dm_password, set_dm_password = "NWN_DMPASSWORD" or "";
}

/// Declares the server's numbers. They start as whatever its owner chose, so one that no script has set has no value
/// here.
macro_rules! numbers {
    ($($get:ident, $set:ident $(, $which:ident)?;)*) => {$(
        /// It is unsupported until a script has set it.
        #[nwnx(Administration, stored)]
        fn $get(host: &mut Host $(, $which: i32)?) -> Result<i32, Trap> {
            let number = host.state::<Server>().numbers.get(&(stringify!($get), 0 $(| $which)?)).copied();
            number.ok_or_else(|| Trap::Routine("unsupported until a script sets it; or mock it".into()))
        }

        #[nwnx(Administration, stored)]
        fn $set(host: &mut Host, $($which: i32,)? number: i32) {
            host.state::<Server>().numbers.insert((stringify!($get), 0 $(| $which)?), number);
        }
    )*};
}

numbers! {
    get_play_option, set_play_option, option;
    get_debug_value, set_debug_value, kind;
    get_min_level, set_min_level;
    get_max_level, set_max_level;
}

#[nwnx(Administration, stored)]
fn clear_player_password(host: &mut Host) {
    set_player_password(host, Bytes::default());
}

/// Ends the run, as `EndGame` does.
#[nwnx(Administration, logged)]
fn shutdown_server(host: &mut Host) {
    let caller = host.this();
    host.world.events().end_game(caller, b"");
}

/// Logs the call, and has the player leave. The character's file and database then go from the vault.
#[nwnx(Administration)]
fn delete_player_character(host: &mut Host, player: ObjectId, keeps_backup: Option<bool>) {
    host.record("NWNX_Administration_DeletePlayerCharacter", vec![Value::Object(player)]);
    host.delete_character(player, keeps_backup.unwrap_or(true));
}

/// Forgets the variables, effects and place of a player who has left, who then comes back from the vault alone.
#[nwnx(Administration)]
fn delete_turd(host: &mut Host, account: Bytes, full_name: Bytes) -> bool {
    let name = host.world.players.offline_named(&account, &full_name);
    name.map(|name| host.world.players.forget(&name)).is_some()
}

weigh!(Server { texts, numbers });
