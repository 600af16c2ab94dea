//! Tiles, explored maps, visual transforms and the like.

use nwhost_host::{Host, Trap, routine};
use nwhost_types::json::{Json, Node};
use nwhost_types::{Location, ObjectId, Value, Vector};
use nwhost_world::{Attribute, Detail, TileField};

use crate::helpers::area_or_callers;

/// Declares the getters of a tile's figures. Those of lights take a column and row for a position.
macro_rules! tile_fields {
    ($($name:ident: $field:ident, $what:literal, $tile:expr;)*) => {$(
        #[doc = concat!("Gives ", $what, ", or -1 if neither a script nor the area's file has set it.")]
        #[routine(stored)]
        fn $name(host: &mut Host, location: Location) -> i32 {
            host.world.tiles().tile($tile(location), TileField::$field).unwrap_or(-1)
        }
    )*};
}

tile_fields! {
    get_tile_id: Id, "the number of the tile under a location", nwhost_world::tile_under;
    get_tile_orientation: Orientation, "the quarter turns of the tile under a location", nwhost_world::tile_under;
    get_tile_height: Height, "the height of the tile under a location", nwhost_world::tile_under;
    get_tile_main_light1_color: MainLight1, "the first main light of the tile in a column and row", Location::from;
    get_tile_main_light2_color: MainLight2, "the second main light of the tile in a column and row", Location::from;
    get_tile_source_light1_color: SourceLight1, "the first source light of the tile in a column and row", Location::from;
    get_tile_source_light2_color: SourceLight2, "the second source light of the tile in a column and row", Location::from;
}

/// The height of the ground, or -6 for a location that is in no area or off its edge. An area without tiles is flat at
/// 0. Approximation: the ground slopes evenly between a tile's corners, so stairs and mounds within a tile are missed.
#[routine]
fn get_ground_height(host: &Host, location: Location) -> f32 {
    const NO_GROUND: f32 = -6.0;
    host.world.navigation().ground_height(location).unwrap_or(NO_GROUND)
}

/// Replaces the tile under a location. In an area from the toolset, walking and sight follow it. Whoever stands there is
/// not moved.
#[routine]
fn set_tile(host: &mut Host, location: Location, id: i32, turns: i32, height: i32, _flags: i32) {
    let fields = [(TileField::Id, id), (TileField::Orientation, turns), (TileField::Height, height)];
    set_fields(host, nwhost_world::tile_under(location), &fields);
    host.world.relay_tiles(location.area);
}

/// Like `SetTile`, for a list of tiles by their indices. It may also change the area's tileset.
#[routine]
fn set_tile_json(
    host: &mut Host,
    area: ObjectId,
    tiles: Json,
    _flags: i32,
    tileset: &[u8],
) -> Result<(), Trap> {
    let Node::Array(tiles) = tiles.node() else { return Ok(()) };
    host.spend(64 * tiles.len() as u64)?;
    if !tileset.is_empty() {
        host.world.objects.set_text_attribute(area, Attribute::Tileset, tileset);
    }
    for tile in tiles.iter() {
        let Node::Object(tile) = tile else { continue };
        let int =
            |key| if let Node::Number(it) = tile.get(key)? { i32::try_from(it.as_i64()?).ok() } else { None };
        if let Some(at) =
            int("index").and_then(|index| host.world.objects.nth_tile(area, index.try_into().ok()?))
        {
            let keys = [
                (TileField::Id, "tileid"),
                (TileField::Orientation, "orientation"),
                (TileField::Height, "height"),
            ];
            set_fields(host, at, &keys.map(|(field, key)| (field, int(key).unwrap_or(0))));
            for (field, key) in TileField::ANIMATIONS.into_iter().zip(["animloop1", "animloop2", "animloop3"])
            {
                int(key).into_iter().for_each(|state| host.world.tiles().set_tile(at, field, state));
            }
        }
    }
    host.world.relay_tiles(area);
    Ok(())
}

/// Sets the main lights of the tile in a column and row.
#[routine(stored)]
fn set_tile_main_light_color(host: &mut Host, tile: Location, first: i32, second: i32) {
    set_fields(host, tile, &[(TileField::MainLight1, first), (TileField::MainLight2, second)]);
}

/// Sets the source lights of the tile in a column and row.
#[routine(stored)]
fn set_tile_source_light_color(host: &mut Host, tile: Location, first: i32, second: i32) {
    set_fields(host, tile, &[(TileField::SourceLight1, first), (TileField::SourceLight2, second)]);
}

/// Switches the three animations of the tile under a location, which NWNX can read back. The call is also logged.
#[routine(stored)]
fn set_tile_animation_loops(host: &mut Host, location: Location, first: i32, second: i32, third: i32) {
    let states = [first, second, third];
    let arguments = [Value::Engine(location.into())].into_iter().chain(states.map(Value::Int));
    host.record("SetTileAnimationLoops", arguments.collect());
    for (field, state) in TileField::ANIMATIONS.into_iter().zip(states) {
        host.world.tiles().set_tile(nwhost_world::tile_under(location), field, (state != 0).into());
    }
}

/// Whether a script has uncovered a tile on a player's map, or -1. Approximation: walking uncovers none.
#[routine(stored)]
fn get_tile_explored(host: &mut Host, player: ObjectId, area: ObjectId, x: i32, y: i32) -> i32 {
    host.world.tiles().is_explored(player, tile(area, x, y)).map_or(-1, i32::from)
}

/// Uncovers or hides a tile on a player's map, and gives what held before, or -1.
#[routine(stored)]
fn set_tile_explored(
    host: &mut Host,
    player: ObjectId,
    area: ObjectId,
    x: i32,
    y: i32,
    explored: bool,
) -> i32 {
    host.world.tiles().explore_tile(player, tile(area, x, y), explored).map_or(-1, i32::from)
}

/// Uncovers or hides a whole area on a player's map.
#[routine(stored)]
fn explore_area_for_player(host: &mut Host, area: ObjectId, player: ObjectId, explored: bool) {
    host.world.tiles().explore_area(player, area, explored);
}

/// One of an object's visual transforms. Approximation: a gradual change is complete at once.
#[routine(stored)]
fn get_object_visual_transform(
    host: &Host,
    object: ObjectId,
    which: i32,
    _current: bool,
    scope: i32,
) -> Option<f32> {
    host.world.objects.transform(object, scope, which)
}

/// Sets one of an object's visual transforms at once, and gives its old value.
#[routine(stored)]
#[allow(clippy::too_many_arguments)]
fn set_object_visual_transform(
    host: &mut Host,
    object: ObjectId,
    which: i32,
    value: f32,
    _curve: i32,
    _seconds: f32,
    _pauses: bool,
    scope: i32,
    _behaviour: i32,
    _repeats: i32,
) -> Option<f32> {
    let before = host.world.objects.transform(object, scope, which);
    if before.is_some() {
        host.world.tiles().set_detail(object, Detail::Transform { scope, which }, value);
    }
    before
}

/// Removes an object's visual transforms in a scope, or with -1 in all. False if it had none.
#[routine(stored)]
fn clear_object_visual_transform(host: &mut Host, object: ObjectId, scope: i32) -> bool {
    host.world.tiles().clear_transforms(object, Some(scope).filter(|&scope| scope != -1))
}

/// From how far players' games show an object, or -1.
#[routine(stored)]
fn get_object_visible_distance(host: &Host, object: ObjectId) -> f32 {
    let usual = if host.world.objects.is_valid(object) { 45.0 } else { -1.0 };
    host.world.objects.detail(object, Detail::VisibleDistance).unwrap_or(usual)
}

/// Sets from how far players' games show an object. Perception stays as it is.
#[routine(stored)]
fn set_object_visible_distance(host: &mut Host, object: ObjectId, metres: f32) {
    host.world.tiles().set_detail(object, Detail::VisibleDistance, metres);
}

/// How fast a creature's camera moves in a cutscene.
#[routine(stored)]
fn get_cutscene_camera_move_rate(host: &Host, creature: ObjectId) -> Option<f32> {
    host.world.objects.creature(creature)?;
    Some(host.world.objects.detail(creature, Detail::CameraRate).unwrap_or(1.0))
}

/// Sets how fast a creature's camera moves in a cutscene, from 0.1 to 2. The creature's own speed stays as it is.
#[routine(stored)]
fn set_cutscene_camera_move_rate(host: &mut Host, creature: ObjectId, rate: f32) {
    host.world.tiles().set_detail(creature, Detail::CameraRate, rate.clamp(0.1, 2.0));
}

/// Where a script has put an area's moon or sun. Until then it is the zero vector, where the game has its own.
#[routine(stored)]
fn get_area_light_direction(host: &Host, is_sun: bool, area: ObjectId) -> Vector {
    let along = |axis| {
        host.world.objects.detail(area_or_callers(host, area), Detail::LightDirection { is_sun, axis })
    };
    let [x, y, z] = [0, 1, 2].map(|axis| along(axis).unwrap_or(0.0));
    Vector::new(x, y, z)
}

/// Moves an area's moon or sun at once.
#[routine(stored)]
fn set_area_light_direction(host: &mut Host, is_sun: bool, direction: Vector, area: ObjectId, _fade: f32) {
    let area = area_or_callers(host, area);
    for (axis, value) in (0..).zip([direction.x, direction.y, direction.z]) {
        host.world.tiles().set_detail(area, Detail::LightDirection { is_sun, axis }, value);
    }
}

fn set_fields(host: &mut Host, tile: Location, fields: &[(TileField, i32)]) {
    fields.iter().for_each(|&(field, value)| host.world.tiles().set_tile(tile, field, value));
}

fn tile(area: ObjectId, x: i32, y: i32) -> Location {
    Location { area, position: Vector::new(x as f32, y as f32, 0.0), facing: 0.0 }
}
