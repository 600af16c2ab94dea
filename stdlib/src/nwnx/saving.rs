//! Objects as text, for the Object and SQL plugins.

use base64::prelude::{BASE64_STANDARD, Engine};
use nwhost_formats::Gff;
use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, Location, ObjectId, Vector};
use nwhost_world::ObjectKind;

use super::sql::{bind, last_sql, read_data_in_active_row, succeeds};
use crate::data::objects;

#[nwnx(Object)]
fn serialize(host: &mut Host, object: ObjectId) -> Result<Option<Bytes>, Trap> {
    Ok(objects::serialize(host, object, true)?.map(|file| BASE64_STANDARD.encode(file.to_binary()).into()))
}

/// No file is written. `CreateObject` finds the blueprint until the server stops.
#[nwnx(Object, logged)]
fn export(host: &mut Host, object: ObjectId, name: Bytes) -> Result<(), Trap> {
    let Some(kind) = host.world.objects.kind(object).filter(|&kind| kind != ObjectKind::Area) else {
        return Ok(());
    };
    if let Some(file) = objects::serialize(host, object, true)? {
        host.world.tables.set_template(kind, host.world.objects.resref(&name), Some(&file));
    }
    Ok(())
}

/// On a server it is then in no area. Here it waits where players start, until a script moves it.
#[nwnx(Object)]
fn deserialize(host: &mut Host, text: Bytes) -> Result<ObjectId, Trap> {
    let file = stored_file(host, &text)?.inspect_err(|error| host.warn_of_loss(error)).unwrap_or_default();
    let start = host.world.starting_location().unwrap_or_default();
    objects::deserialize(host, file, start, ObjectId::INVALID, true)
}

/// The file in a stored text, which the plugin keeps in base 64 unless a script has asked for the bytes themselves.
fn stored_file(host: &mut Host, text: &[u8]) -> Result<Result<Option<Gff>, String>, Trap> {
    objects::stored_file(host, BASE64_STANDARD.decode(text.trim_ascii()).as_deref().unwrap_or(text))
}

#[nwnx(Object)]
fn add_to_area(host: &mut Host, object: ObjectId, area: ObjectId, position: Vector) -> Option<()> {
    host.world.move_at_once(object, Location { area, position, ..host.world.objects.location(object)? })
}

/// Binds a whole object, serialised, to a parameter of the prepared query. It is always stored in base 64.
#[nwnx(SQL)]
fn prepared_object_full(host: &mut Host, position: i32, object: ObjectId) -> Result<Option<()>, Trap> {
    Ok(serialize(host, object)?.and_then(|text| bind(host, position, &text)))
}

/// An area as the owner means that position in it. What another owner cannot hold appears beside it.
#[nwnx(SQL)]
fn read_full_object_in_active_row(
    host: &mut Host,
    column: i32,
    owner: ObjectId,
    x: f32,
    y: f32,
    z: f32,
) -> Result<ObjectId, Trap> {
    let text = read_data_in_active_row(host, column)?.unwrap_or_default();
    let file = stored_file(host, &text)?.unwrap_or_else(|error| succeeds(host, Err(error), last_sql));
    let (at, holder) = match host.world.objects.kind(owner) {
        Some(ObjectKind::Area) => {
            (Some(Location { area: owner, position: Vector::new(x, y, z), facing: 0.0 }), ObjectId::INVALID)
        }
        _ => {
            let here = host.world.objects.location(owner).filter(|at| host.world.objects.is_valid(at.area));
            (here.or(host.world.starting_location()), owner)
        }
    };
    objects::deserialize(host, file, at.unwrap_or_default(), holder, true)
}
