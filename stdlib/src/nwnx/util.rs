//! The Util plugin: strings, scripts, the calendar and the module.

use std::collections::BTreeSet;

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, EngineValue, Location, ObjectId, Vector, weigh};
use nwhost_world::{ObjectKind, Start};

use crate::data::regex::reg_exp_replace;

/// The names of the console's commands that scripts have added.
#[derive(Clone, Default)]
struct ConsoleCommands(BTreeSet<Bytes>);

#[nwnx(Util)]
fn get_current_script_name(host: &Host, depth: i32) -> Option<Bytes> {
    host.script_name(host.script_level().checked_sub(depth as usize)?).map(Into::into)
}

#[nwnx(Util)]
fn get_script_param_is_set(host: &Host, name: Bytes) -> bool {
    host.script_parameter(&name).is_some()
}

#[nwnx(Util)]
fn add_script(host: &mut Host, name: Bytes, text: Bytes, wraps: bool) -> Result<Option<Bytes>, Trap> {
    Ok(host.compile_script(&name, &text, wraps)?.err())
}

#[nwnx(Util)]
fn get_custom_token(host: &Host, number: i32) -> Option<Bytes> {
    host.world.conversations.custom_token(number).cloned()
}

/// A variable of the manifest's `[env]`. Scripts never see those of the machine.
#[nwnx(Util)]
fn get_environment_variable(host: &mut Host, name: Bytes) -> Option<Bytes> {
    host.environment().get(&host.code_page().decode(&name)).cloned()
}

/// A string cannot hold a zero, so the first byte is 1.
#[nwnx(Util)]
fn get_ascii_table_string() -> Bytes {
    (0..=u8::MAX).map(|byte| byte.max(1)).collect::<Vec<_>>().into()
}

/// The plugin uses `std::hash`, which on its 64-bit Linux is MurmurHash2 with this seed.
#[nwnx(Util)]
fn hash(text: Bytes) -> i32 {
    const SEED: u64 = 0xc70f_6907;
    let times = |word: u64| word.wrapping_mul(0xc6a4_a793_5bd1_e995);
    let mix = |word: u64| word ^ word >> 47;
    let (words, rest) = text.as_chunks();
    let start = SEED ^ times(text.len() as u64);
    let mut hash =
        words.iter().fold(start, |hash, &word| times(hash ^ times(mix(times(u64::from_le_bytes(word))))));
    if !rest.is_empty() {
        hash = times(hash ^ rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
    }
    mix(times(mix(hash))) as i32
}

#[nwnx(Util)]
fn strip_colors(host: &mut Host, text: Bytes) -> Result<Bytes, Trap> {
    reg_exp_replace(host, b"</c>|<c.+?>", &text, b"", 0, 0).map(Into::into)
}

#[nwnx(Util)]
fn encode_string_for_url(host: &mut Host, text: Bytes) -> Result<Bytes, Trap> {
    host.spend(16 * text.len() as u64)?;
    let escaped = |&byte: &u8| match byte {
        b' ' => "+".into(),
        b'\'' | b',' | b':' | b';' | 0x80.. => format!("%{byte:02X}"),
        _ => char::from(byte).to_string(),
    };
    Ok(text.iter().map(escaped).collect::<String>().into())
}

#[nwnx(Util)]
fn get_string_levenshtein_distance(host: &mut Host, a: Bytes, b: Bytes) -> Result<i32, Trap> {
    host.spend(a.len() as u64 * b.len() as u64)?;
    Ok(strsim::generic_levenshtein::<Vec<u8>, Vec<u8>, _, _>(&a.to_vec(), &b.to_vec()) as i32)
}

/// Between an effect and an item property. Only a cast back makes sense of the result.
#[nwnx(Util)]
fn effect_type_cast(value: EngineValue) -> EngineValue {
    value
}

/// Declares the getter and the setter of one of the calendar's settings.
macro_rules! calendar_settings {
    ($($(#[$doc:meta])* $field:ident in $range:expr => $get:ident, $set:ident;)*) => {$(
        #[nwnx(Util)]
        fn $get(host: &Host) -> i32 {
            host.world.objects.clock.calendar().$field as _
        }

        $(#[$doc])*
        #[nwnx(Util)]
        fn $set(host: &mut Host, number: i32) {
            if ($range).contains(&number) {
                host.world.objects.clock.change_calendar(|calendar| calendar.$field = number as _);
            }
        }
    )*};
}

calendar_settings! {
    /// We assume that the date, the time of day, delays and durations stay as they are. A replay's clock keeps the
    /// module's own hours.
    minutes_per_hour in 1..=255 => get_minutes_per_hour, set_minutes_per_hour;
    dawn_hour in 0..24 => get_dawn_hour, set_dawn_hour;
    dusk_hour in 0..24 => get_dusk_hour, set_dusk_hour;
}

/// The calendar's day and the milliseconds into it, some seconds from now.
#[nwnx(Util)]
fn get_world_time(host: &Host, seconds: f32) -> (i32, i32) {
    let (clock, offset_ms) = (&host.world.objects.clock, (f64::from(seconds) * 1000.0) as i64);
    clock.day_and_time(clock.calendar_ms().saturating_add(offset_ms))
}

/// The door keeps its blueprint's looks.
#[nwnx(Util)]
fn create_door(host: &mut Host, name: Bytes, location: Location, tag: Bytes) -> Option<ObjectId> {
    host.world.create_of_kind(ObjectKind::Door, host.world.objects.resref(&name), location, &tag)
}

/// The area must be one of the module's own.
#[nwnx(Util)]
fn set_starting_location(
    host: &mut Host,
    area: Bytes,
    location: Location,
    direction: Vector,
) -> Option<bool> {
    let resref = host.world.objects.resref(&area);
    let area = host.world.module().areas.iter().position(|plan| plan.resref == resref)?;
    host.world.areas.start = Some(Start { area, position: location.position, facing: direction.angle() });
    Some(true)
}

#[nwnx(Util)]
fn set_item_activator(host: &mut Host, user: ObjectId) {
    host.world.objects.set_item_activator(user);
}

/// There is no console, so a command never runs. It is false for a name that a script has registered already.
#[nwnx(Util, stored, logged)]
fn register_server_console_command(host: &mut Host, name: Bytes, chunk: Bytes) -> bool {
    !name.is_empty() && !chunk.is_empty() && host.state::<ConsoleCommands>().0.insert(name)
}

#[nwnx(Util, stored, logged)]
fn unregister_server_console_command(host: &mut Host, name: Bytes) {
    host.state::<ConsoleCommands>().0.remove(&name);
}

#[nwnx(Util)]
fn generate_uuid(host: &mut Host) -> Bytes {
    host.world.uuids().random()
}

weigh!(ConsoleCommands { 0 });
