//! The Util plugin's view of the module's files.

use nwhost_formats::ResourceType;
use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, weigh};
use nwhost_world::constants::*;

use crate::data::regex::matches_whole;
use crate::tables::{self, res_man_get_alias_for, res_man_get_file_contents};

/// What `GetNextResRef` has yet to give, last first.
#[derive(Clone, Default)]
struct Listing(Vec<Bytes>);

#[nwnx(Util)]
fn get_first_res_ref(
    host: &mut Host,
    kind: i32,
    pattern: Bytes,
    is_module_only: bool,
) -> Result<Option<Bytes>, Trap> {
    let names =
        ResourceType::from_number(kind).map(|kind| host.project().resource_names(kind, !is_module_only));
    let mut listing = Vec::new();
    for name in names.unwrap_or_default().iter().rev() {
        if pattern.is_empty() || matches_whole(host, &pattern, name.as_bytes())? {
            listing.push(name.as_bytes().into());
        }
    }
    *host.state() = Listing(listing);
    Ok(get_next_res_ref(host))
}

#[nwnx(Util)]
fn get_next_res_ref(host: &mut Host) -> Option<Bytes> {
    host.state::<Listing>().0.pop()
}

/// The name of the `.mod` file, or of nasher's target, without its extension. For any other project we assume the
/// module's own name.
#[nwnx(Util)]
fn get_module_file(host: &Host) -> Bytes {
    let module = host.world.module();
    if module.file_name.is_empty() { &module.name } else { &module.file_name }.clone()
}

/// No run may depend on a file's date, so we assume that the module was saved as the server started, at the
/// [epoch](../engine/sql.md#time-and-chance).
#[nwnx(Util)]
fn get_module_mtime(host: &Host) -> i32 {
    ((host.real_time_ms() - host.world.objects.now_ms() as i64) / 1000) as i32
}

#[nwnx(Util)]
fn get_module_tlk_file(host: &Host) -> Option<Bytes> {
    let header = host.world.tables.found(host.project().resources.gff(b"module", ResourceType::IFO))?;
    header.root.text("Mod_CustomTlk").cloned()
}

#[nwnx(Util)]
fn is_valid_res_ref(host: &mut Host, name: Bytes, kind: i32) -> bool {
    res_man_get_alias_for(host, &name, kind).is_some()
}

#[nwnx(Util)]
fn get_2da_row_count(host: &Host, table: Bytes) -> Option<i32> {
    tables::get_2da_row_count(host, &table)
}

#[nwnx(Util)]
fn get_nss_contents(host: &mut Host, name: Bytes, longest: i32) -> Result<Bytes, Trap> {
    let mut text = res_man_get_file_contents(host, &name, RESTYPE_NSS, RESMAN_FILE_CONTENTS_FORMAT_RAW)?
        .unwrap_or_default();
    text.truncate(longest.try_into().unwrap_or(usize::MAX));
    Ok(text.into())
}

weigh!(Listing { 0 });
