//! An area's floor: where one can stand, walk and see.
//!
//! Tiles and a manifest both come down to walls. Sight asks a grid of those, and walking a navigation mesh. Each part
//! is built when it is first needed, and a floor never changes, so all threads and snapshots share it.

mod doorways;
mod ground;
mod mesh;
mod path;
mod path_nodes;
#[cfg(test)]
mod tests;
pub(crate) mod tileset;
mod walls;

use std::sync::{Arc, OnceLock};

use nwhost_types::{Census, ResRef, Vector, Weigh};
use smallvec::SmallVec;

pub(crate) use self::doorways::DOORWAY_REACH;
use self::ground::Ground;
use self::mesh::Mesh;
use self::tileset::Cell;
use self::walls::{Wall, Walls};
use super::geometry::{Segment, floor_distance};
use crate::{AreaPlan, GameData, Meter, Point, Tile};

pub(crate) const TILE_METRES: f32 = 10.0;
/// How far a path keeps from the end of a wall that it turns around.
const CLEARANCE: f32 = 0.25;
/// Tiles' shapes are rough, so what stands this far into rock or a pit counts as standing at its edge.
const LEEWAY: f32 = 4.0;
const LARGEST_COORDINATE: f32 = 10_000.0;

pub(crate) struct Floor {
    pub(crate) size: [f32; 2],
    /// The walls that a manifest gives.
    drawn: Vec<Wall>,
    files: Option<Arc<dyn GameData>>,
    area: ResRef,
    /// Empty unless the floor follows its tiles.
    tileset: ResRef,
    /// Whether a script has laid the tiles, so that they belong to one world.
    is_relaid: bool,
    tiles: OnceLock<Result<Vec<Tile>, String>>,
    ground: OnceLock<Result<Ground, Flaw>>,
    walls: OnceLock<Walls>,
    mesh: OnceLock<Option<Mesh>>,
}

/// Why an area of tiles is open floor.
pub(crate) enum Flaw {
    Missing(OpenFloor),
    /// What is wrong with a file.
    Damaged(String),
}

/// An area that is open floor for lack of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OpenFloor {
    pub tileset: ResRef,
    pub lack: Lack,
    pub area: ResRef,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lack {
    Tileset,
    /// The area uses a tile of this number, and the tileset has none.
    Tile(i32),
    /// The area's file lists fewer tiles than its size calls for.
    TileList,
}

/// The floor of an area's plan, once any world has made that area.
#[derive(Clone, Default)]
pub struct SharedFloor(pub(crate) OnceLock<Arc<Floor>>);

/// What an area's tiles make of its floor, for drawing. A box is its south-west and north-east corners.
#[derive(Default)]
pub struct TileMap {
    pub walls: Vec<[Point; 2]>,
    /// The lines that block walking and not sight.
    pub fences: Vec<[Point; 2]>,
    pub rock: Vec<[Point; 2]>,
    pub pits: Vec<[Point; 2]>,
}

impl Floor {
    pub(crate) fn new(plan: &AreaPlan, files: Option<Arc<dyn GameData>>) -> Self {
        let pairs = plan.walls.iter().flat_map(|line| line.windows(2));
        let drawn = pairs.map(|pair| Wall::new(pair[0], pair[1], true));
        let (tiles, ground, walls, mesh) = Default::default();
        Self {
            size: plan.size.map(|side| if side >= 1.0 { side.min(LARGEST_COORDINATE) } else { 1.0 }),
            drawn: drawn.filter(|wall| wall.line.length().is_normal()).collect(),
            files,
            area: plan.resref,
            tileset: plan.tileset,
            is_relaid: false,
            tiles,
            ground,
            walls,
            mesh,
        }
    }

    /// The floor of a changed plan, with other tiles than the area's file has.
    pub(crate) fn relaid(&self, plan: &AreaPlan, tiles: Vec<Tile>) -> Self {
        Self { is_relaid: true, tiles: Ok(tiles).into(), ..Self::new(plan, self.files.clone()) }
    }

    pub(crate) fn columns_and_rows(&self) -> [usize; 2] {
        self.size.map(|metres| (metres / TILE_METRES).ceil() as usize)
    }

    /// Loading a module passes over the tiles, so the area's file is read again for them.
    pub(crate) fn tiles(&self) -> Result<&[Tile], String> {
        let read = || self.files.as_ref().map_or(Ok(None), |files| files.tiles(self.area));
        self.tiles.get_or_init(|| read().map(Option::unwrap_or_default)).as_deref().map_err(String::clone)
    }

    pub(crate) fn flaw(&self) -> Option<&Flaw> {
        self.laid_ground()?.as_ref().err()
    }

    /// The nearest position that lies in the area.
    pub(crate) fn clamp(&self, Vector { x, y, z }: Vector) -> Vector {
        let height = z.clamp(-LARGEST_COORDINATE, LARGEST_COORDINATE);
        Vector::new(x.clamp(0.0, self.size[0]), y.clamp(0.0, self.size[1]), height)
    }

    /// Whether it has neither walls nor tiles. Asking builds nothing.
    pub(crate) fn is_bare(&self) -> bool {
        self.drawn.is_empty() && self.tileset.is_empty()
    }

    /// The height of the ground, if tiles give it one.
    pub(crate) fn height_at(&self, position: Vector) -> Option<f32> {
        Some(self.ground()?.height_at(position))
    }

    /// Whether one can walk in a straight line from one position to another.
    pub(crate) fn is_clear(&self, from: Vector, to: Vector, meter: &Meter) -> bool {
        self.walls().is_clear(from, to, meter)
    }

    /// Whether no wall hides one position from another. Pits and fences hide nothing.
    pub(crate) fn is_in_sight(&self, from: Vector, to: Vector, meter: &Meter) -> bool {
        let out_of_rock = |position| {
            let ground = self.ground().filter(|ground| ground.cell_at(position) == Cell::Rock);
            ground.map_or(Some(position), |ground| ground.nearest_floor(position, LEEWAY, meter))
        };
        let way = Segment::new(out_of_rock(from).unwrap_or(from), out_of_rock(to).unwrap_or(to));
        !self.walls().across(way, meter).any(|(wall, _)| wall.blocks_sight)
    }

    pub(crate) fn touches_wall(&self, position: Vector, meter: &Meter) -> bool {
        self.walls().touch(position, meter)
    }

    /// Whether a position lies in the area, in no rock or pit, and on no wall.
    pub(crate) fn is_walkable(&self, position: Vector, meter: &Meter) -> bool {
        self.clamp(position) == position
            && self.ground().is_none_or(|ground| matches!(ground.cell_at(position), Cell::Floor(_)))
            && !self.touches_wall(position, meter)
    }

    /// The nearest walkable position. In an area that has none, it is the position itself.
    pub(crate) fn nearest_walkable(&self, position: Vector, meter: &Meter) -> Vector {
        let spot = self.nearest_floor(position, f32::INFINITY, meter).unwrap_or(position);
        self.spots_beside(spot, CLEARANCE, meter).first().copied().unwrap_or(spot)
    }

    /// Where a walk to a position ends: there, or at the edge of the rock or pit that it lies just within.
    pub(crate) fn footing(&self, position: Vector, meter: &Meter) -> Option<Vector> {
        self.nearest_floor(position, LEEWAY, meter)
    }

    /// Where a straight walk toward a position ends, short of any wall.
    pub(crate) fn farthest_toward(&self, from: Vector, to: Vector, meter: &Meter) -> Vector {
        let way = Segment::new(from, self.clamp(to));
        let first_wall = self.walls().across(way, meter).map(|(_, metres)| metres).reduce(f32::min);
        first_wall.map_or(way.to, |metres| way.after(metres - CLEARANCE))
    }

    /// The ends of the straight stretches of a path, last first. It is the shortest, or on a large floor nearly so.
    pub(crate) fn path(&self, from: Vector, to: Vector, meter: &Meter) -> Option<Vec<Vector>> {
        let (start, goal) = (self.footing(from, meter)?, self.footing(to, meter)?);
        // From the very edge of rock, a line could run through all of it and cross no wall.
        let start = if self.ground().is_some() { self.nearest_walkable(start, meter) } else { start };
        let mut path = if self.is_clear(start, goal, meter) {
            vec![goal]
        } else {
            let Some(mesh) = self.mesh.get_or_init(|| Mesh::new(self.walls(), self.size)) else {
                // So many crossings are more work than any limit allows.
                meter.scan(usize::MAX);
                return None;
            };
            let [starts, goals] = [start, goal].map(|end| self.spots_beside(end, 0.02, meter));
            let corridor = mesh.corridor((start, &starts), (goal, &goals), meter)?;
            self.path_through(&corridor, start, goal, meter)
        };
        path.extend((floor_distance(from, start) > 0.0).then_some(start));
        Some(path)
    }

    pub(crate) fn tile_map(&self) -> TileMap {
        let Some(ground) = self.ground() else { return TileMap::default() };
        let lines = |blocks_sight| {
            let walls =
                self.walls().all[self.drawn.len()..].iter().filter(|it| it.blocks_sight == blocks_sight);
            walls.map(|wall| [wall.line.from, wall.line.to].map(|end| [end.x, end.y])).collect()
        };
        TileMap {
            walls: lines(true),
            fences: lines(false),
            rock: ground.boxes(Cell::Rock),
            pits: ground.boxes(Cell::Pit),
        }
    }

    /// A position, or if it is on a wall the walkable spots some way off, on each side that it may be on.
    fn spots_beside(&self, position: Vector, metres: f32, meter: &Meter) -> SmallVec<[Vector; 4]> {
        if !self.touches_wall(position, meter) {
            return smallvec::smallvec![position];
        }
        let offsets = [
            [1.0, 0.0],
            [0.0, 1.0],
            [-1.0, 0.0],
            [0.0, -1.0],
            [1.0, 1.0],
            [-1.0, 1.0],
            [-1.0, -1.0],
            [1.0, -1.0],
        ];
        let spots = offsets.into_iter().map(|[x, y]| position + Vector::new(x, y, 0.0) * metres);
        spots.filter(|&spot| self.is_walkable(spot, meter) && self.is_clear(position, spot, meter)).collect()
    }

    fn nearest_floor(&self, position: Vector, reach: f32, meter: &Meter) -> Option<Vector> {
        self.ground().map_or(Some(position), |ground| ground.nearest_floor(position, reach, meter))
    }

    fn walls(&self) -> &Walls {
        self.walls.get_or_init(|| {
            let of_tiles = self.ground().map(Ground::walls).unwrap_or_default();
            Walls::new([&self.drawn[..], &of_tiles].concat(), self.size)
        })
    }

    fn ground(&self) -> Option<&Ground> {
        self.laid_ground()?.as_ref().ok()
    }

    fn laid_ground(&self) -> Option<&Result<Ground, Flaw>> {
        let files = self.files.as_deref().filter(|_| !self.tileset.is_empty())?;
        Some(self.ground.get_or_init(|| {
            let missing = |lack| Flaw::Missing(OpenFloor { tileset: self.tileset, lack, area: self.area });
            let tileset =
                files.tileset(self.tileset).map_err(Flaw::Damaged)?.ok_or(missing(Lack::Tileset))?;
            let (tiles, [columns, rows]) = (self.tiles().map_err(Flaw::Damaged)?, self.columns_and_rows());
            if tiles.len() < columns * rows {
                return Err(missing(Lack::TileList));
            }
            Ground::new(&tileset, tiles, [columns, rows]).map_err(|id| missing(Lack::Tile(id)))
        }))
    }
}

impl Weigh for Floor {
    /// A floor that all worlds share counts for none. One world's own counts as if it were all built.
    fn weigh(&self, census: &mut Census) {
        const BYTES_PER_WALL: usize = 300;
        const WALLS_PER_TILE: usize = 4;
        if self.is_relaid {
            let tiles = self.tiles().map_or(0, <[_]>::len);
            census.add((self.drawn.len() + tiles * WALLS_PER_TILE) * BYTES_PER_WALL);
        }
    }
}

impl std::fmt::Debug for SharedFloor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("SharedFloor")
    }
}
