//! The Creature plugin, which reads and writes a creature's sheet directly.

/// Declares functions that only read a creature's sheet or stats, each with its result for any other object.
macro_rules! getters {
    ($(
        $(#[$doc:meta])* $([$flag:ident])?
        $name:ident($($parameter:ident: $ty:ty),*) or $otherwise:literal = |$sheet:pat_param, $stats:pat_param| $value:expr;
    )*) => {$(
        $(#[$doc])*
        #[nwnx(Creature $(, $flag)?)]
        fn $name(host: &Host, creature: ObjectId $(, $parameter: $ty)*) -> i32 {
            let $stats = host.world.stats(creature);
            host.world.objects.sheet(creature).and_then(|$sheet| $value).unwrap_or($otherwise)
        }
    )*};
}

/// Declares functions that only change a sheet.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident: $ty:ty),*) = |$sheet:ident| $change:expr;)*) => {$(
        $(#[$doc])*
        #[nwnx(Creature)]
        pub(super) fn $name(host: &mut Host, creature: ObjectId $(, $parameter: $ty)*) -> Option<()> {
            let $sheet = host.world.objects.sheet_mut(creature)?;
            $change;
            Some(())
        }
    )*};
}

mod combat;
mod feats;
mod levels;
mod movement;
mod older;
mod sheet;
mod spells;

use nwhost_host::Host;
use nwhost_types::ObjectId;
use nwhost_world::{PluginNumber, PluginValue};

pub(super) use self::sheet::set_faction;

/// The largest value of a figure that the game keeps in a byte.
const MOST: i32 = 255;

/// Sets or removes one of a creature's plugin values. Any other object only makes the rules obey values of that kind.
fn set_value<T: PluginNumber>(
    host: &mut Host,
    id: ObjectId,
    key: PluginValue,
    value: Option<T>,
    persists: bool,
) {
    let creature = host.world.objects.creature(id).map_or(ObjectId::INVALID, |_| id);
    host.world.set_plugin_value(creature, key, value, persists);
}
