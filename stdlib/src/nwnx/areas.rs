//! The Area plugin: an area's settings, its floor, and the triggers and sounds that scripts add to it.

use nwhost_host::glue::Stack;
use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, Location, ObjectId, Value, Vector};
use nwhost_world::{Attribute, ObjectKind, tile_under};

use crate::areas::instances::light;

#[nwnx(Area)]
fn get_number_of_players_in_area(host: &Host, area: ObjectId) -> i32 {
    let players = host.world.players.online().iter().filter(|_| host.world.objects.is_valid(area));
    players.filter(|&&player| host.world.objects.area_of(player) == area).count() as i32
}

#[nwnx(Area)]
fn get_last_entered(host: &Host, area: ObjectId) -> Option<ObjectId> {
    host.world.objects.area_plan(area).map(|_| host.world.objects.last_event(area).entering)
}

#[nwnx(Area)]
fn get_last_left(host: &Host, area: ObjectId) -> Option<ObjectId> {
    host.world.objects.area_plan(area).map(|_| host.world.objects.last_event(area).exiting)
}

/// The weather here changes only when a script sets it.
#[nwnx(Area, stored)]
fn get_weather_chance(host: &Host, area: ObjectId, kind: i32) -> Option<i32> {
    host.world.objects.attribute(area, weather_chance(kind)?)
}

#[nwnx(Area, stored, logged)]
fn set_weather_chance(host: &mut Host, area: ObjectId, kind: i32, percent: i32) -> Option<()> {
    let attribute = weather_chance(kind)?;
    (0..=100).contains(&percent).then(|| host.world.objects.set_attribute(area, attribute, percent))
}

fn weather_chance(kind: i32) -> Option<Attribute> {
    Attribute::RainChance.nth_until(Attribute::LightningChance, kind)
}

/// In an area of a manifest it starts at 45 m.
#[nwnx(Area, stored)]
fn get_fog_clip_distance(host: &Host, area: ObjectId) -> Option<f32> {
    Some(f32::from_bits(host.world.objects.attribute(area, Attribute::FogClipDistance)?.cast_unsigned()))
}

#[nwnx(Area, stored, logged)]
fn set_fog_clip_distance(host: &mut Host, area: ObjectId, metres: f32) -> Option<()> {
    let bits = metres.to_bits().cast_signed();
    (metres >= 0.0).then(|| host.world.objects.set_attribute(area, Attribute::FogClipDistance, bits))
}

#[nwnx(Area, stored)]
fn get_day_night_cycle(host: &Host, area: ObjectId) -> Option<i32> {
    let is_night = host.world.objects.attribute(area, Attribute::IsNight)?;
    (!host.world.objects.flag(area, Attribute::HasDayAndNight)).then_some(is_night + 1)
}

/// `GetIsNight` and its like go by the module's clock, in any area.
#[nwnx(Area, stored, logged)]
fn set_day_night_cycle(host: &mut Host, area: ObjectId, cycle: i32) {
    if (0..=2).contains(&cycle) {
        host.world.objects.set_attribute(area, Attribute::HasDayAndNight, (cycle == 0).into());
        host.world.objects.set_attribute(area, Attribute::IsNight, (cycle == 2).into());
    }
}

/// As on a server, red and blue are the other way round from what the setter takes.
#[nwnx(Area, stored)]
fn get_sun_moon_colors(host: &Host, area: ObjectId, which: i32) -> i32 {
    let color = light(which).and_then(|light| host.world.objects.attribute(area, light));
    color.map_or(-1, |color| (color.cast_unsigned().swap_bytes() >> 8).cast_signed())
}

#[nwnx(Area, stored)]
fn set_sun_moon_colors(host: &mut Host, area: ObjectId, which: i32, color: i32) -> Option<()> {
    let light = light(which)?;
    (color >= 0).then(|| host.world.objects.set_attribute(area, light, color & 0xFF_FFFF))
}

/// Only the bits for interior, underground and natural are kept.
#[nwnx(Area)]
fn get_area_flags(host: &Host, area: ObjectId) -> i32 {
    host.world.objects.area_plan(area).map_or(-1, |plan| plan.flags())
}

#[nwnx(Area)]
fn set_area_flags(host: &mut Host, area: ObjectId, flags: i32) -> Option<()> {
    (flags >= 0).then(|| host.world.objects.edit_area_plan(area, |plan| plan.set_flags(flags)))?
}

/// Objects get the mask as they enter an area, and `GetObjectUiDiscoveryMask` reads it.
#[nwnx(Area, stored)]
fn set_default_object_ui_discovery_mask(
    host: &mut Host,
    area: ObjectId,
    types: i32,
    mask: i32,
    at_once: bool,
) {
    let owner = if area == ObjectId::INVALID { ObjectId::MODULE } else { area };
    if area == ObjectId::INVALID || host.world.objects.area_plan(area).is_some() {
        host.world.tiles().set_default_discovery_mask(owner, types, (mask != -1).then_some(mask), at_once);
    }
}

/// Turns the tiles, the walls and all that stands in the area, but players and their associates. As on a server, one
/// quarter turn leaves everything facing between east and north, and three between west and south. A replay draws the
/// floor as it was at first.
#[nwnx(Area)]
fn rotate_area(host: &mut Host, area: ObjectId, quarters: i32) -> Option<()> {
    host.world.rotate_area(area, u8::try_from(quarters).ok().filter(|it| (1..=3).contains(it))?)
}

/// We assume that the size is half the square's side, as that of a trap is.
#[nwnx(Area)]
#[allow(clippy::too_many_arguments)]
fn create_transition(
    host: &mut Host,
    area: ObjectId,
    target: ObjectId,
    x: f32,
    y: f32,
    z: f32,
    size: f32,
    tag: Bytes,
) -> Option<ObjectId> {
    let [width, height] = host.world.objects.area_plan(area)?.size;
    let fits = size > 0.0 && x >= 0.0 && y >= 0.0 && x + size < width && y + size < height;
    (fits && matches!(host.world.objects.kind(target)?, ObjectKind::Door | ObjectKind::Waypoint))
        .then_some(())?;
    let resref = host.world.objects.resref(b"newtransition");
    let trigger = host.world.create_trigger(resref, spot(area, x, y, z), size, &tag)?;
    host.world.doors().set_transition_target(trigger, target);
    Some(trigger)
}

/// We assume that the size is half the square's side, as that of a trap is.
#[nwnx(Area)]
fn create_generic_trigger(
    host: &mut Host,
    area: ObjectId,
    x: f32,
    y: f32,
    z: f32,
    tag: Bytes,
    size: f32,
) -> Option<ObjectId> {
    (x >= 0.0 && y >= 0.0 && size >= 0.0).then_some(())?;
    host.world.create_trigger(host.world.objects.resref(b"newgeneric"), spot(area, x, y, z), size, &tag)
}

#[nwnx(Area)]
fn create_sound_object(
    host: &mut Host,
    area: ObjectId,
    x: f32,
    y: f32,
    z: f32,
    name: Bytes,
) -> Option<ObjectId> {
    host.world.create_of_kind(ObjectKind::Sound, host.world.objects.resref(&name), spot(area, x, y, z), b"")
}

/// It goes by the floor that walking goes by. Approximation: the limit counts the tiles between the two positions, and
/// not those along the way.
#[nwnx(Area)]
fn get_path_exists(host: &Host, area: ObjectId, mut rest: Stack) -> Result<bool, Trap> {
    // Older includes push no heights.
    let mut position = || match rest.peek() {
        Some(Value::Vector(_)) => rest.take().map(|Vector { x, y, .. }| spot(area, x, y, 0.0)),
        _ => Ok(spot(area, rest.take()?, rest.take()?, 0.0)),
    };
    let ([from, to], most_tiles) = ([position()?, position()?], rest.take::<i32>()?);
    let tiles = [from, to].map(tile_under);
    let [start, end] = tiles.map(|tile| tile.position);
    let apart = (start.x.floor() - end.x.floor()).abs() + (start.y.floor() - end.y.floor()).abs();
    Ok(tiles.into_iter().all(|tile| host.world.objects.tile_index(tile).is_some())
        && most_tiles > 0
        && apart <= most_tiles as f32
        && host.world.navigation().has_path(area, from.position, to.position))
}

/// A wall, a pit or the area's edge gives -1. We assume that a closed door gives -2. Creatures and placeables take no room
/// here.
#[nwnx(Area)]
fn test_direct_line(host: &Host, area: ObjectId, numbers: [f32; 6], ignores_doors: bool) -> Option<i32> {
    let [_height, _width, end_y, end_x, y, x] = numbers;
    let (from, to) = (spot(area, x, y, 0.0), spot(area, end_x, end_y, 0.0));
    let (objects, navigation) = (&host.world.objects, host.world.navigation());
    objects.area_plan(area)?;
    let is_open = [from, to].into_iter().all(|end| navigation.is_walkable(end))
        && navigation.is_open_between(area, from.position, to.position);
    Some(match is_open {
        false => -1,
        true if ignores_doors || navigation.is_clear_between(area, from.position, to.position) => 1,
        true => -2,
    })
}

pub(super) fn spot(area: ObjectId, x: f32, y: f32, z: f32) -> Location {
    Location { area, position: Vector::new(x, y, z), facing: 0.0 }
}
