//! The Area plugin's view of tiles.

use nwhost_host::{Host, nwnx};
use nwhost_types::{Bytes, Location, ObjectId};
use nwhost_world::{Attribute, TileField, tile_under};

use super::areas::spot;

/// A tile's number, height, quarter turns, column and row. What neither a script nor the area's file has set is -1.
#[nwnx(Area, stored)]
fn get_tile_info(host: &mut Host, area: ObjectId, x: f32, y: f32) -> [i32; 5] {
    info(host, tile_at(area, x, y))
}

#[nwnx(Area, stored)]
fn get_tile_info_by_tile_index(host: &mut Host, area: ObjectId, index: i32) -> [i32; 5] {
    let tile = host.world.objects.nth_tile(area, index.cast_unsigned());
    info(host, tile.unwrap_or_default())
}

fn info(host: &mut Host, tile: Location) -> [i32; 5] {
    if host.world.objects.tile_index(tile).is_none() {
        return [-1; 5];
    }
    let fields = [TileField::Id, TileField::Height, TileField::Orientation];
    let [id, height, turns] = fields.map(|field| host.world.tiles().tile(tile, field).unwrap_or(-1));
    [id, height, turns, tile.position.x as i32, tile.position.y as i32]
}

/// It is -1 if neither a script nor the area's file has set it.
#[nwnx(Area, stored)]
fn get_tile_animation_loop(host: &mut Host, area: ObjectId, x: f32, y: f32, number: i32) -> i32 {
    animation(number).and_then(|field| host.world.tiles().tile(tile_at(area, x, y), field)).unwrap_or(-1)
}

#[nwnx(Area, stored, logged)]
fn set_tile_animation_loop(
    host: &mut Host,
    area: ObjectId,
    x: f32,
    y: f32,
    number: i32,
    is_on: bool,
) -> Option<()> {
    animation(number).map(|field| host.world.tiles().set_tile(tile_at(area, x, y), field, is_on.into()))
}

/// It needs the tileset's `.set` file. Without that it is empty, and the summary says so.
#[nwnx(Area, stored)]
fn get_tile_model_res_ref(host: &mut Host, area: ObjectId, x: f32, y: f32) -> Option<Bytes> {
    let id = host.world.tiles().tile(tile_at(area, x, y), TileField::Id)?;
    let tileset = host.world.objects.text_attribute(area, Attribute::Tileset)?;
    Some(super::tilesets::get_tile_model(host, tileset.into(), id))
}

fn tile_at(area: ObjectId, x: f32, y: f32) -> Location {
    tile_under(spot(area, x, y, 0.0))
}

/// One of a tile's animations, counted from 1.
fn animation(number: i32) -> Option<TileField> {
    TileField::ANIMATIONS.get((number as usize).wrapping_sub(1)).copied()
}
