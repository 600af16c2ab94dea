//! What scripts set and can read back: tiles, explored maps and visual transforms.

use std::sync::Arc;

use nwhost_types::{Location, ObjectId, Vector};

use super::floor::TILE_METRES;
use crate::constants::*;
use crate::{Attribute, ObjectKind, Objects, World};

/// The scopes of visual transforms. All but the first are a creature's or an item's parts.
const SCOPES: std::ops::RangeInclusive<i32> = 0..=255;

/// A tile's figures, in the order of [`TileField`].
pub type Tile = [i32; 10];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TileField {
    Id,
    Orientation,
    Height,
    MainLight1,
    MainLight2,
    SourceLight1,
    SourceLight2,
    Animation1,
    Animation2,
    Animation3,
}

impl TileField {
    pub const ANIMATIONS: [Self; 3] = [Self::Animation1, Self::Animation2, Self::Animation3];
}

/// A figure of which an object may have many, or that is no whole number. None is in a manifest or a saved object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    VisibleDistance,
    CameraRate,
    /// Toward the moon or the sun, along one axis.
    LightDirection {
        is_sun: bool,
        axis: u8,
    },
    /// An `OBJECT_VISUAL_TRANSFORM_*` in a scope.
    Transform {
        scope: i32,
        which: i32,
    },
    Tile(usize, TileField),
    /// The discovery mask that objects of a kind get as they enter this area, or on the module any area.
    DiscoveryMask(ObjectKind),
    /// Whether a player has explored one tile of an area, or with no index all its other tiles.
    Explored(ObjectId, Option<usize>),
}

impl Objects {
    /// One of an object's details, once a script has set it.
    pub fn detail(&self, id: ObjectId, detail: Detail) -> Option<f32> {
        self.get(id)?.attributes.details.get(&detail).copied()
    }

    /// An `OBJECT_VISUAL_TRANSFORM_*` in a scope, if the object can have it. A scale or speed starts at 1, and all
    /// else at 0.
    pub fn transform(&self, id: ObjectId, scope: i32, which: i32) -> Option<f32> {
        use ObjectKind::{Creature, Door, Item, Placeable};
        let unchanged = match which {
            OBJECT_VISUAL_TRANSFORM_SCALE | OBJECT_VISUAL_TRANSFORM_ANIMATION_SPEED => 1.0,
            OBJECT_VISUAL_TRANSFORM_ROTATE_X..=OBJECT_VISUAL_TRANSFORM_ROTATE_Z => 0.0,
            OBJECT_VISUAL_TRANSFORM_TRANSLATE_X..=OBJECT_VISUAL_TRANSFORM_TRANSLATE_Z => 0.0,
            _ => return None,
        };
        let has_one = matches!(self.kind(id)?, Creature | Door | Item | Placeable) && SCOPES.contains(&scope);
        has_one.then(|| self.detail(id, Detail::Transform { scope, which }).unwrap_or(unchanged))
    }

    /// The column and row of the tile with an index.
    pub fn nth_tile(&self, area: ObjectId, index: u32) -> Option<Location> {
        let columns = self.columns_and_rows(area)?[0] as u32;
        let (column, row) = (index.checked_rem(columns)?, index / columns);
        Some(Location { area, position: Vector::new(column as f32, row as f32, 0.0), facing: 0.0 })
    }

    /// Tiles run from west to east, and then from south to north.
    pub fn tile_index(&self, at: Location) -> Option<usize> {
        let [columns, rows] = self.columns_and_rows(at.area)?;
        let Vector { x, y, .. } = at.position;
        ((0.0..columns as f32).contains(&x) && (0.0..rows as f32).contains(&y))
            .then(|| y as usize * columns + x as usize)
    }

    fn columns_and_rows(&self, area: ObjectId) -> Option<[usize; 2]> {
        Some(self.area(area)?.floor.columns_and_rows())
    }

    /// Gives an object the discovery mask that NWNX has set for its kind, in its area or else in the module.
    pub(super) fn apply_discovery_mask(&mut self, id: ObjectId) -> Option<()> {
        let (area, detail) = (self.area_of(id), Detail::DiscoveryMask(self.kind(id)?));
        let mask = self.detail(area, detail).or_else(|| self.detail(ObjectId::MODULE, detail))?;
        self.is_valid(area).then(|| self.set_attribute(id, Attribute::DiscoveryMask, mask as i32))
    }
}

subsystem! {
    /// Reads and sets tiles, explored maps and other things that only players see.
    pub struct Tiles = tiles();
    changes objects: Objects;
    reads tables: Tables, players: Players;
}

impl Tiles<'_> {
    pub fn set_detail(&mut self, id: ObjectId, detail: Detail, value: f32) {
        if let Some(object) = self.objects.get_mut(id) {
            object.attributes.details.insert(detail, value);
        }
    }

    /// Clears an object's transforms in one scope, or in all. Returns whether it had any there.
    pub fn clear_transforms(&mut self, id: ObjectId, only: Option<i32>) -> bool {
        self.clear_details(
            id,
            |it| matches!(it, Detail::Transform { scope, .. } if only.is_none_or(|only| only == scope)),
        )
    }

    /// A figure of the tile in a column and row: what a script has set, or else what the area's file has.
    pub fn tile(&self, at: Location, field: TileField) -> Option<i32> {
        let index = self.objects.tile_index(at)?;
        match self.objects.detail(at.area, Detail::Tile(index, field)) {
            Some(value) => Some(value as i32),
            None => Some(self.laid_tiles(at.area)?.get(index)?[field as usize]),
        }
    }

    pub fn set_tile(&mut self, at: Location, field: TileField, value: i32) {
        if let Some(index) = self.objects.tile_index(at) {
            self.set_detail(at.area, Detail::Tile(index, field), value as f32);
        }
    }

    /// Whether a script has uncovered the tile in a column and row on a player's map. Walking uncovers none.
    pub fn is_explored(&self, player: ObjectId, at: Location) -> Option<bool> {
        let index = self.objects.tile_index(at).filter(|_| self.players.online().contains(&player))?;
        let state = |tile| self.objects.detail(player, Detail::Explored(at.area, tile));
        Some(state(Some(index)).or_else(|| state(None)) == Some(1.0))
    }

    /// Uncovers or hides a tile on a player's map, and returns whether it was uncovered before.
    pub fn explore_tile(&mut self, player: ObjectId, at: Location, explored: bool) -> Option<bool> {
        let before = self.is_explored(player, at)?;
        self.set_detail(player, Detail::Explored(at.area, self.objects.tile_index(at)), explored.into());
        Some(before)
    }

    pub fn explore_area(&mut self, player: ObjectId, area: ObjectId, explored: bool) {
        if self.players.online().contains(&player) && self.objects.area(area).is_some() {
            self.clear_details(player, |detail| matches!(detail, Detail::Explored(own, _) if own == area));
            self.set_detail(player, Detail::Explored(area, None), explored.into());
        }
    }

    /// Sets the discovery mask that objects of some `OBJECT_TYPE_*`s get as they enter an area, or given the module any
    /// area. With `at_once`, those that are there already get theirs too.
    pub fn set_default_discovery_mask(
        &mut self,
        owner: ObjectId,
        types: i32,
        mask: Option<i32>,
        at_once: bool,
    ) {
        for &kind in
            Attribute::DiscoveryMask.definition().kinds.iter().filter(|it| it.type_bit() & types != 0)
        {
            self.clear_details(owner, |detail| detail == Detail::DiscoveryMask(kind));
            mask.into_iter()
                .for_each(|mask| self.set_detail(owner, Detail::DiscoveryMask(kind), mask as f32));
        }
        let reached = match (at_once, owner) {
            (false, _) => Vec::new(),
            (true, ObjectId::MODULE) => self.objects.ids().collect(),
            (true, area) => self.objects.occupants(area),
        };
        self.objects.meter.visit(reached.len());
        reached.into_iter().for_each(|id| _ = self.objects.apply_discovery_mask(id));
    }

    /// Gives an area's tiles as a quarter turn clockwise leaves them, and moves what scripts have set on them.
    pub(super) fn turn_tiles(&mut self, id: ObjectId) -> Option<Vec<Tile>> {
        let [columns, rows] = self.objects.columns_and_rows(id)?;
        let moved = |index: usize| (columns - 1 - index % columns) * rows + index / columns;
        let turned = |orientation: i32| orientation.wrapping_sub(1).rem_euclid(4);
        let old = self.laid_tiles(id).unwrap_or_default();
        self.objects.meter.visit(old.len());
        self.objects.meter.allocate(size_of_val(old));
        let mut new = vec![Tile::default(); if old.is_empty() { 0 } else { columns * rows }];
        for (index, mut tile) in old.iter().copied().enumerate().take(columns * rows) {
            tile[TileField::Orientation as usize] = turned(tile[TileField::Orientation as usize]);
            new[moved(index)] = tile;
        }

        let details = &mut self.objects.existing(id).attributes.details;
        let turn = |(detail, value): (Detail, f32)| match detail {
            Detail::Tile(index, field @ TileField::Orientation) => {
                (Detail::Tile(moved(index), field), turned(value as i32) as f32)
            }
            Detail::Tile(index, field) => (Detail::Tile(moved(index), field), value),
            _ => (detail, value),
        };
        *details = std::mem::take(details).into_iter().map(turn).collect();
        let count = details.len();
        self.objects.meter.visit(count);
        Some(new)
    }

    fn clear_details(&mut self, id: ObjectId, goes: impl Fn(Detail) -> bool) -> bool {
        let details = self.objects.get(id).map(|object| &object.attributes.details);
        self.objects.meter.scan(details.map_or(0, |details| details.len()));
        let has_any = details.is_some_and(|details| details.keys().any(|&it| goes(it)));
        if has_any && let Some(object) = self.objects.get_mut(id) {
            object.attributes.details.retain(|&detail, _| !goes(detail));
        }
        has_any
    }

    fn laid_tiles(&self, id: ObjectId) -> Option<&[Tile]> {
        self.tables.found(self.objects.area(id)?.floor.tiles().map(Some))
    }
}

impl World {
    /// Has an area's floor follow the tiles and the tileset that a script has set. One without a tileset stays as it is.
    pub fn relay_tiles(&mut self, id: ObjectId) -> Option<()> {
        /// About what it takes to build a tile's part of a floor again.
        const STEPS_PER_TILE: usize = 500;
        self.objects.area_plan(id).filter(|plan| !plan.tileset.is_empty())?;
        let tileset = self.objects.resref(self.objects.text_attribute(id, Attribute::Tileset)?);
        let mut tiles = self.tiles().laid_tiles(id)?.to_vec();
        self.objects.meter.scan(tiles.len() * STEPS_PER_TILE);
        for (&detail, &value) in &self.objects.get(id)?.attributes.details {
            if let Detail::Tile(index, field) = detail
                && let Some(tile) = tiles.get_mut(index)
            {
                tile[field as usize] = value as i32;
            }
        }
        self.objects.edit_area_plan(id, |plan| plan.tileset = tileset)?;
        let area = self.objects.area_mut(id)?;
        area.floor = Arc::new(area.floor.relaid(area.own_plan.as_deref()?, tiles));
        for occupant in self.objects.occupants(id) {
            self.objects.forget_doorway(occupant);
            if self.objects.is_running(occupant).is_some() {
                // A walker finds a new way, as after a change of speed.
                self.update_speed(occupant);
            }
        }
        self.perception().mark_changed(id, 0);
        Some(())
    }
}

/// The tile under a location, as its column and row.
pub fn tile_under(location: Location) -> Location {
    let Vector { x, y, .. } = location.position;
    Location { position: Vector::new(x / TILE_METRES, y / TILE_METRES, 0.0), ..location }
}
