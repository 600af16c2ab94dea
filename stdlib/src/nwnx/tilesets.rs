//! The Tileset plugin's view of `.set` files. Without the file a result is empty, and the summary says so.

use std::str::FromStr;
use std::sync::Arc;

use nwhost_host::glue::Stack;
use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::Bytes;
use nwhost_world::Tileset;

/// A tileset's counts, its step in height, its usual terrains and its name.
#[nwnx(Tileset)]
fn get_tileset_data(host: &Host, tileset: Bytes) -> Result<Stack, Trap> {
    let section = |name: &str| Section::new(host, &tileset, name.to_owned());
    let [tiles, terrains, crossers, groups] = ["TILES", "TERRAIN TYPES", "CROSSER TYPES", "GROUPS"]
        .map(|name| section(name).number::<i32>("Count"));
    let general = section("GENERAL");
    let counts = ((tiles, general.number::<f32>("Transition")), [terrains, crossers, groups]);
    let name = (general.number::<i32>("DisplayName"), general.text("UnlocalizedName"));
    let flags = ["Interior", "HasHeightTransition"].map(|key| general.number::<i32>(key));
    Stack::of(((counts, ["Border", "Default", "Floor"].map(|key| general.text(key))), (name, flags)))
}

/// The name of one of a tileset's terrains.
#[nwnx(Tileset)]
fn get_tileset_terrain(host: &Host, tileset: Bytes, index: i32) -> Bytes {
    Section::new(host, &tileset, format!("TERRAIN{index}")).text("Name")
}

/// The name of one of a tileset's crossers.
#[nwnx(Tileset)]
fn get_tileset_crosser(host: &Host, tileset: Bytes, index: i32) -> Bytes {
    Section::new(host, &tileset, format!("CROSSER{index}")).text("Name")
}

/// The name and the size of one of a tileset's groups.
#[nwnx(Tileset)]
fn get_tileset_group_data(host: &Host, tileset: Bytes, index: i32) -> (Bytes, [i32; 3]) {
    let group = Section::new(host, &tileset, format!("GROUP{index}"));
    (group.text("Name"), ["StrRef", "Rows", "Columns"].map(|key| group.number(key)))
}

/// The number of one of a group's tiles.
#[nwnx(Tileset)]
fn get_tileset_group_tile(host: &Host, tileset: Bytes, group: i32, index: i32) -> i32 {
    Section::new(host, &tileset, format!("GROUP{group}")).number(&format!("Tile{index}"))
}

/// The name of a tile's model.
#[nwnx(Tileset)]
pub(super) fn get_tile_model(host: &Host, tileset: Bytes, tile: i32) -> Bytes {
    Section::of_tile(host, &tileset, tile).text("Model").to_ascii_lowercase().into()
}

/// The name of a tile's picture on the map.
#[nwnx(Tileset)]
fn get_tile_minimap_texture(host: &Host, tileset: Bytes, tile: i32) -> Bytes {
    Section::of_tile(host, &tileset, tile).text("ImageMap2D").to_ascii_lowercase().into()
}

/// A tile's terrains and crossers. A raised corner's name ends in `+`, as it does in the game's client, and we assume
/// that a server's does too.
#[nwnx(Tileset)]
fn get_tile_edges_and_corners(host: &Host, tileset: Bytes, tile: i32) -> [Bytes; 8] {
    let tile = Section::of_tile(host, &tileset, tile);
    ["TopLeft", "Top", "TopRight", "Right", "BottomRight", "Bottom", "BottomLeft", "Left"].map(|key| {
        let is_raised = tile.number::<i32>(&format!("{key}Height")) != 0;
        [&tile.text(key)[..], if is_raised { b"+" } else { b"" }].concat().into()
    })
}

/// How many doors a tile has room for.
#[nwnx(Tileset)]
fn get_tile_num_doors(host: &Host, tileset: Bytes, tile: i32) -> i32 {
    Section::of_tile(host, &tileset, tile).number("Doors")
}

/// The type, the position and the angle of one of a tile's doors. The type is -1 if there is no such door.
#[nwnx(Tileset)]
fn get_tile_door_data(host: &Host, tileset: Bytes, tile: i32, index: i32) -> (i32, [f32; 4]) {
    let door = Section::new(host, &tileset, format!("TILE{tile}DOOR{index}"));
    let kind = if door.text("Type").is_empty() { -1 } else { door.number("Type") };
    (kind, ["X", "Y", "Z", "Orientation"].map(|key| door.number(key)))
}

/// One section of a tileset's file. What is absent reads as empty or 0.
struct Section {
    tileset: Option<Arc<Tileset>>,
    name: String,
}

impl Section {
    fn new(host: &Host, tileset: &[u8], name: String) -> Self {
        Self { tileset: host.world.tables.tileset(tileset), name }
    }

    fn of_tile(host: &Host, tileset: &[u8], tile: i32) -> Self {
        Self::new(host, tileset, format!("TILE{tile}"))
    }

    fn value(&self, key: &str) -> &str {
        self.tileset.as_ref().and_then(|it| it.file.ini.value(&self.name, key)).unwrap_or_default()
    }

    fn text(&self, key: &str) -> Bytes {
        self.value(key).as_bytes().into()
    }

    fn number<T: FromStr + Default>(&self, key: &str) -> T {
        self.value(key).parse().unwrap_or_default()
    }
}
