//! Resources: which exist, and what is in 2DA tables, talk tables and other files.

use base64::prelude::{BASE64_STANDARD, Engine};
use nwhost_formats::ResourceType;
use nwhost_host::{Host, Trap, routine};
use nwhost_project::Resource;
use nwhost_types::{Bytes, ResRef};
use nwhost_world::constants::*;

/// `CURRENTGAME:` if a resource exists, and else an empty string. Approximation: every place has that one alias.
#[routine]
pub(crate) fn res_man_get_alias_for(
    host: &mut Host,
    name: &[u8],
    resource_type: i32,
) -> Option<&'static [u8]> {
    let (name, kind) = (host.world.objects.resref(name), ResourceType::from_number(resource_type)?);
    host.has_resource(name, kind).then_some(b"CURRENTGAME:")
}

/// The n-th resource name with a prefix, counting from 1. Approximation: they come in the order of the alphabet,
/// and all are in the key table `CURRENTGAME:`.
#[routine]
fn res_man_find_prefix(
    host: &Host,
    prefix: &[u8],
    resource_type: i32,
    nth: i32,
    with_base_game: bool,
    key_table: &[u8],
) -> Option<Vec<u8>> {
    let kind = ResourceType::from_number(resource_type)?;
    let skipped = usize::try_from(nth).ok()?.checked_sub(1)?;
    let prefix = prefix.to_ascii_lowercase();
    let names = host.project().resource_names(kind, with_base_game);
    let name: &ResRef = names.get(names.partition_point(|name| name.as_bytes() < &prefix[..]) + skipped)?;
    let is_in_table = key_table.is_empty() || key_table.eq_ignore_ascii_case(b"CURRENTGAME:");
    (is_in_table && name.as_bytes().starts_with(&prefix)).then(|| name.as_bytes().to_vec())
}

/// A resource's bytes up to the first zero, or all of them in base 64 or hexadecimal.
/// Approximation: a GFF file that the project keeps as JSON is given as that JSON.
#[routine]
pub(crate) fn res_man_get_file_contents(
    host: &mut Host,
    name: &[u8],
    resource_type: i32,
    format: i32,
) -> Result<Option<Vec<u8>>, Trap> {
    let read = |kind| host.world.tables.found(host.project().resources.read(name, kind, Resource::bytes));
    let Some(bytes) = ResourceType::from_number(resource_type).and_then(read) else { return Ok(None) };
    host.spend(bytes.len() as u64 / 4)?;
    let digits = |byte: &u8| [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
    Ok(match format {
        RESMAN_FILE_CONTENTS_FORMAT_RAW => bytes.split(|&byte| byte == 0).next().map(<[u8]>::to_vec),
        RESMAN_FILE_CONTENTS_FORMAT_BASE64 => Some(BASE64_STANDARD.encode(bytes).into()),
        RESMAN_FILE_CONTENTS_FORMAT_HEX => Some(bytes.iter().flat_map(digits).collect()),
        _ => None,
    })
}

/// A cell of a 2DA table. It is empty for `****`, and for a missing table, row or column.
#[routine]
fn get_2da_string(host: &Host, table: &[u8], column: &[u8], row: i32) -> Option<Bytes> {
    host.world.tables.table(table)?.cell(row, column).cloned()
}

/// The name of a 2DA table's column, counting from 0.
#[routine]
fn get_2da_column(host: &Host, table: &[u8], index: i32) -> Option<Bytes> {
    host.world.tables.table(table)?.columns().get(usize::try_from(index).ok()?).cloned()
}

/// The number of rows in a 2DA table, or 0 if it is missing.
#[routine]
pub(crate) fn get_2da_row_count(host: &Host, table: &[u8]) -> Option<i32> {
    Some(host.world.tables.table(table)?.row_count() as i32)
}

/// A text of the game's talk table or of the module's own. It is empty if the table is not at hand.
#[routine]
fn get_string_by_str_ref(host: &Host, reference: i32, gender: i32) -> Option<Bytes> {
    host.world.tables.talk(reference, gender)
}

/// Replaces a text of the talk table. An empty one brings back the original.
#[routine]
fn set_tlk_override(host: &mut Host, reference: i32, text: Bytes) {
    host.world.tables.override_talk(reference, text);
}
