//! The texts that an object's file has in several languages. Only one is kept here.

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::{Attribute, ObjectKind, Text};

/// Refuses all but the first of a text's forms, which is English and masculine.
fn first_form(language: i32, gender: i32) -> Result<(), Trap> {
    let cause = "unsupported for a language or a gender other than 0; mock it to go on";
    if (language, gender) == (0, 0) { Ok(()) } else { Err(Trap::Routine(cause.into())) }
}

fn is_described(host: &Host, id: ObjectId) -> bool {
    matches!(host.world.objects.kind(id), Some(ObjectKind::Door | ObjectKind::Placeable | ObjectKind::Item))
}

fn is_unidentified(host: &Host, id: ObjectId, is_identified: bool) -> bool {
    !is_identified && host.world.objects.item(id).is_some()
}

/// A waypoint has one note, whatever the language.
#[nwnx(Object, stored)]
fn get_map_note(host: &Host, waypoint: ObjectId) -> Option<Bytes> {
    host.world.objects.text_attribute(waypoint, Attribute::MapNote).map(Bytes::from)
}

#[nwnx(Object, stored, logged)]
fn set_map_note(host: &mut Host, waypoint: ObjectId, note: Bytes) {
    host.world.objects.set_text_attribute(waypoint, Attribute::MapNote, &note);
}

/// Only language 0 and gender 0 are supported.
#[nwnx(Object)]
fn get_localized_name(host: &Host, id: ObjectId, language: i32, gender: i32) -> Result<Option<Bytes>, Trap> {
    first_form(language, gender)?;
    Ok(host.world.objects.get(id).map(|object| object.blueprint().name.clone()))
}

/// Only language 0 and gender 0 are supported.
#[nwnx(Object)]
fn set_localized_name(
    host: &mut Host,
    id: ObjectId,
    name: Bytes,
    language: i32,
    gender: i32,
) -> Result<Option<()>, Trap> {
    first_form(language, gender)?;
    Ok(host.world.objects.set_original_text(id, Text::FirstName, name))
}

/// Only language 0 and gender 0 are supported.
#[nwnx(Object)]
fn get_localized_description(
    host: &Host,
    id: ObjectId,
    language: i32,
    gender: i32,
    is_identified: bool,
) -> Result<Option<Bytes>, Trap> {
    first_form(language, gender)?;
    let objects = &host.world.objects;
    Ok(match is_unidentified(host, id, is_identified) {
        true => objects.text_attribute(id, Attribute::UnidentifiedDescription).map(Bytes::from),
        false => {
            objects.get(id).filter(|_| is_described(host, id)).map(|it| it.blueprint().description.clone())
        }
    })
}

/// Only language 0 and gender 0 are supported.
#[nwnx(Object)]
fn set_localized_description(
    host: &mut Host,
    id: ObjectId,
    text: Bytes,
    language: i32,
    gender: i32,
    is_identified: bool,
) -> Result<(), Trap> {
    first_form(language, gender)?;
    if is_unidentified(host, id, is_identified) {
        host.world.objects.set_text_attribute(id, Attribute::UnidentifiedDescription, &text);
    } else if is_described(host, id) {
        host.world.objects.set_original_text(id, Text::Description, text);
    }
    Ok(())
}
