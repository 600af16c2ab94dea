//! The ground that an area's tiles make: its heights, its rock and pits, and the walls between them.

use std::sync::Arc;

use nwhost_types::Vector;

use super::TILE_METRES;
use super::tileset::{CELL_METRES, CELLS, Cell, Shape, Tileset, runs, walls_between};
use super::walls::Wall;
use crate::areas::geometry::{floor_distance, on_floor};
use crate::{Meter, Point, Tile, TileField};

pub(super) struct Ground {
    columns: usize,
    rows: usize,
    height_step: f32,
    /// Each tile's shape and its height in steps, from west to east and then from south to north.
    tiles: Vec<(Arc<Shape>, f32)>,
}

impl Ground {
    /// Lays as many tiles as the columns and rows hold. The error is a tile that the tileset lacks.
    pub(super) fn new(tileset: &Tileset, tiles: &[Tile], [columns, rows]: [usize; 2]) -> Result<Self, i32> {
        let lay = |tile: &Tile| {
            let [id, turns, height] =
                [TileField::Id, TileField::Orientation, TileField::Height].map(|field| tile[field as usize]);
            Ok((tileset.shape(id, turns).ok_or(id)?, height as f32))
        };
        let tiles = tiles[..columns * rows].iter().map(lay).collect::<Result<_, i32>>()?;
        Ok(Self { columns, rows, height_step: tileset.file.height_step, tiles })
    }

    pub(super) fn cell_at(&self, position: Vector) -> Cell {
        self.cell(self.place_of(position))
    }

    /// The height at a position, on an even slope between its tile's corners.
    pub(super) fn height_at(&self, position: Vector) -> f32 {
        let [column, row] = self.place_of(position).map(|cell| cell / CELLS);
        let (shape, base) = &self.tiles[row * self.columns + column];
        let [east, north] = [position.x / TILE_METRES - column as f32, position.y / TILE_METRES - row as f32];
        let between = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let [south_west, south_east, north_east, north_west] = shape.heights;
        let rise =
            between(between(south_west, south_east, east), between(north_west, north_east, east), north);
        (base + rise) * self.height_step
    }

    /// A position if it is on the floor, or else the middle of the nearest cell of floor within reach.
    pub(super) fn nearest_floor(&self, position: Vector, reach: f32, meter: &Meter) -> Option<Vector> {
        let [x, y] = self.place_of(position);
        if matches!(self.cell([x, y]), Cell::Floor(_)) {
            return Some(position);
        }
        let (width, depth) = (self.columns * CELLS, self.rows * CELLS);
        let (mut nearest, mut least) = (None, reach);
        for ring in 1..width.max(depth) {
            if (ring - 1) as f32 * CELL_METRES > least {
                break;
            }
            meter.scan(8 * ring);
            let [west, south, east, north] = [x.wrapping_sub(ring), y.wrapping_sub(ring), x + ring, y + ring];
            let rows = (x.saturating_sub(ring)..=east).flat_map(|x| [[x, south], [x, north]]);
            let columns = (y.saturating_sub(ring)..=north).flat_map(|y| [[west, y], [east, y]]);
            let places = rows.chain(columns).filter(|&[x, y]| x < width && y < depth);
            for place in places.filter(|&place| matches!(self.cell(place), Cell::Floor(_))) {
                let middle = on_floor(place.map(|cell| (cell as f32 + 0.5) * CELL_METRES));
                if floor_distance(middle, position) < least {
                    (nearest, least) = (Some(middle), floor_distance(middle, position));
                }
            }
        }
        nearest.map(|spot| Vector { z: self.height_at(spot), ..spot })
    }

    pub(super) fn walls(&self) -> Vec<Wall> {
        let mut walls = Vec::new();
        for (index, (shape, _)) in self.tiles.iter().enumerate() {
            let south = index.checked_sub(self.columns).map(|south| seam(0, &self.tiles[south].0, shape));
            let west = (index % self.columns > 0).then(|| seam(1, &self.tiles[index - 1].0, shape));
            let own = shape.walls.iter().copied().chain(south.into_iter().chain(west).flatten());
            walls.extend(own.map(|wall| wall.moved(on_floor(self.corner_of(index)))));
        }
        walls
    }

    /// The south-west and north-east corners of boxes that cover all cells of a kind.
    pub(super) fn boxes(&self, kind: Cell) -> Vec<[Point; 2]> {
        let mut boxes = Vec::new();
        for (index, (shape, _)) in self.tiles.iter().enumerate() {
            let [west, south] = self.corner_of(index);
            let point = |x, y| [west + x as f32 * CELL_METRES, south + y as f32 * CELL_METRES];
            for (rows, cells) in runs(&shape.cells) {
                let spans = runs(&cells).filter(|run| run.1 == kind);
                boxes.extend(
                    spans.map(|(span, _)| [point(span.start, rows.start), point(span.end, rows.end)]),
                );
            }
        }
        boxes
    }

    fn corner_of(&self, index: usize) -> Point {
        [index % self.columns, index / self.columns].map(|tiles| tiles as f32 * TILE_METRES)
    }

    fn place_of(&self, position: Vector) -> [usize; 2] {
        [(position.x, self.columns), (position.y, self.rows)]
            .map(|(metres, tiles)| ((metres / CELL_METRES) as usize).min(tiles * CELLS - 1))
    }

    fn cell(&self, [x, y]: [usize; 2]) -> Cell {
        self.tiles[y / CELLS * self.columns + x / CELLS].0.cells[y % CELLS][x % CELLS]
    }
}

/// The walls along a tile's south side or its west side, for axis 0 or 1.
///
/// Two nodes are joined where they have an exit at the same point (SET-NODE-030). The server also walks straight across
/// where exits miss each other, so we join two tiles that are each in one piece and have any exit there.
fn seam(axis: usize, before: &Shape, shape: &Shape) -> Vec<Wall> {
    let (far_side, side) = if axis == 0 { (2, 0) } else { (1, 3) };
    let is_whole = [before, shape].iter().all(|tile| tile.exits.iter().all(|exit| exit.node == 0));
    let mut joined = [[false; 8]; 8];
    for out in before.exits.iter().filter(|exit| exit.side == far_side) {
        for entry in
            shape.exits.iter().filter(|it| it.side == side && (is_whole || it.along() == out.along()))
        {
            joined[usize::from(out.node)][usize::from(entry.node)] = true;
        }
    }
    let pair = |along| [before.cell(axis, along, CELLS - 1), shape.cell(axis, along, 0)];
    let are_joined = |a, b| joined[usize::from(a)][usize::from(b)];
    walls_between(axis, 0, pair, are_joined, before.is_see_through || shape.is_see_through)
}
