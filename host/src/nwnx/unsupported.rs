//! The functions that have no model and no result, and yet cannot be merely recorded: on a server, a routine that we
//! support would show what they have changed.

use super::PREFIX;

#[rustfmt::skip]
const BY_PLUGIN: &[(&str, &[&str])] = &[
    ("Tileset", &["SetAreaTileOverride"]),
    ("Util", &["SetResourceOverride"]),
];

/// Whether a function such as `NWNX_Util_SetResourceOverride` changes what the host cannot show, and so must not be merely
/// recorded.
pub(crate) fn is_unsupported_setter(name: &str) -> bool {
    let Some((plugin, function)) = name.strip_prefix(PREFIX).and_then(|rest| rest.split_once('_')) else {
        return false;
    };
    BY_PLUGIN.iter().any(|(own, functions)| *own == plugin && functions.contains(&function))
}
