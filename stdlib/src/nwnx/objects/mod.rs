//! The Object plugin's view of the world, and the Util plugin's search for objects.

mod spells;
mod texts;
pub(super) mod zones;

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, Location, ObjectId, Vector};
use nwhost_world::{Attribute, ObjectKind, PluginValue};

const AI_LEVEL: PluginValue = PluginValue::Stored("AILevel");

/// The engine's own number for a kind, which is not its `OBJECT_TYPE_*`.
fn internal_type(kind: ObjectKind) -> i32 {
    match kind {
        ObjectKind::Module => 3,
        ObjectKind::Area => 4,
        ObjectKind::Creature => 5,
        ObjectKind::Item => 6,
        ObjectKind::Trigger => 7,
        ObjectKind::Placeable => 9,
        ObjectKind::Door => 10,
        ObjectKind::AreaOfEffect => 11,
        ObjectKind::Waypoint => 12,
        ObjectKind::Encounter => 13,
        ObjectKind::Store => 14,
        ObjectKind::Sound => 16,
    }
}

#[nwnx(Object)]
fn get_internal_object_type(host: &Host, object: ObjectId) -> i32 {
    host.world.objects.kind(object).map_or(-1, internal_type)
}

/// Type 0 is any, and the count starts at 1.
#[nwnx(Util)]
fn get_last_created_object(host: &Host, of_type: i32, nth: i32) -> Option<ObjectId> {
    let is_wanted = |kind| [0, internal_type(kind)].contains(&of_type);
    host.world.objects.nth_newest((nth as usize).wrapping_sub(1), is_wanted)
}

/// Moving a door or a trigger is unsupported.
#[nwnx(Object)]
fn set_position(host: &mut Host, object: ObjectId, position: Vector) -> Result<(), Trap> {
    let here = host.world.objects.location(object);
    match here.map(|here| host.world.move_at_once(object, Location { position, ..here })) {
        Some(None) => Err(Trap::Routine("unsupported object: a door or an outline cannot be moved".into())),
        _ => Ok(()),
    }
}

#[nwnx(Object)]
fn get_current_hit_points(host: &Host, object: ObjectId) -> Option<i32> {
    Some(host.world.objects.get(object)?.hit_points()?.0)
}

/// We assume that it neither kills nor revives.
#[nwnx(Object)]
fn set_current_hit_points(host: &mut Host, object: ObjectId, hit_points: i32) {
    host.world.sheets().force_hit_points(object, hit_points);
}

#[nwnx(Object)]
fn set_max_hit_points(host: &mut Host, object: ObjectId, hit_points: i32) -> Option<()> {
    host.world.objects.set_max_hit_points(object, hit_points)
}

#[nwnx(Object)]
fn acquire_item(host: &mut Host, holder: ObjectId, item: ObjectId) -> bool {
    host.world.acquire(holder, item)
}

#[nwnx(Object)]
fn get_is_destroyable(host: &Host, object: ObjectId) -> i32 {
    host.world.objects.get(object).map_or(-1, |object| object.destroyable.into())
}

#[nwnx(Object)]
fn get_auto_remove_key(host: &Host, object: ObjectId) -> i32 {
    host.world.objects.attribute(object, Attribute::RemovesKey).unwrap_or(-1)
}

#[nwnx(Object)]
fn set_auto_remove_key(host: &mut Host, object: ObjectId, removes: bool) {
    host.world.objects.set_attribute(object, Attribute::RemovesKey, removes.into());
}

#[nwnx(Object)]
fn get_dialog_resref(host: &Host, object: ObjectId) -> Option<Bytes> {
    Some(host.world.objects.get(object)?.blueprint().dialog.as_bytes().into())
}

#[nwnx(Object)]
fn set_dialog_resref(host: &mut Host, object: ObjectId, name: Bytes) -> Option<()> {
    host.world.objects.set_dialog(object, host.world.objects.resref(&name))
}

#[nwnx(Object)]
fn peek_uuid(host: &Host, object: ObjectId) -> Option<Bytes> {
    host.world.uuids.peek(object).cloned()
}

#[nwnx(Object)]
fn set_has_inventory(host: &mut Host, placeable: ObjectId, has_inventory: bool) -> Option<()> {
    host.world.objects.set_has_inventory(placeable, has_inventory)
}

/// As on a server, a placeable that stops being static stays plot and unusable.
#[nwnx(Object)]
fn set_placeable_is_static(host: &mut Host, placeable: ObjectId, is_static: bool) -> Option<()> {
    host.world.objects.set_attribute(placeable, Attribute::Static, is_static.into());
    is_static.then(|| host.world.objects.make_static(placeable))?
}

#[nwnx(Object, stored)]
fn get_placeable_is_static(host: &Host, placeable: ObjectId) -> i32 {
    host.world.objects.attribute(placeable, Attribute::Static).unwrap_or(-1)
}

#[nwnx(Object, stored)]
fn get_appearance(host: &Host, placeable: ObjectId) -> Option<i32> {
    host.world.objects.attribute(placeable, Attribute::PlaceableAppearance)
}

#[nwnx(Object, stored)]
fn set_appearance(host: &mut Host, placeable: ObjectId, appearance: i32) {
    host.world.objects.set_attribute(placeable, Attribute::PlaceableAppearance, appearance);
}

#[nwnx(Object)]
fn get_ai_level(host: &Host, object: ObjectId) -> i32 {
    host.world.objects.plugin_value(object, AI_LEVEL).unwrap_or_else(|| host.world.objects.ai_level(object))
}

/// For a creature it does what `SetAILevel` does. Any other object's level is only stored.
#[nwnx(Object)]
fn set_ai_level(host: &mut Host, object: ObjectId, level: i32) {
    match host.world.objects.creature(object) {
        Some(_) => host.world.perception().set_ai_level(object, level),
        None => host.world.set_plugin_value(object, AI_LEVEL, Some(level), false),
    }
}

#[nwnx(Object)]
fn force_assign_uuid(host: &mut Host, object: ObjectId, uuid: Bytes) {
    host.world.uuids().force(object, uuid);
}

#[nwnx(Object)]
fn get_inventory_item_count(host: &Host, holder: ObjectId) -> i32 {
    host.world.objects.carried(holder).len() as i32
}

#[nwnx(Object)]
fn check_fit(host: &Host, holder: ObjectId, base_item: i32) -> i32 {
    match host.world.objects.get(holder).filter(|it| it.has_inventory() && it.kind() != ObjectKind::Store) {
        Some(_) => host.world.item_stats(holder).fits_base_item(base_item).into(),
        None => -1,
    }
}

#[nwnx(Object)]
fn set_facing(host: &mut Host, object: ObjectId, degrees: f32) {
    host.world.objects.set_facing(object, degrees);
}

#[nwnx(Object)]
fn string_to_object(text: Bytes) -> Option<ObjectId> {
    crate::language::conversions::string_to_object(&text)
}
