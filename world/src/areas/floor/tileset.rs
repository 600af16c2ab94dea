//! The shapes of a tileset's tiles: where each has floor, pit and rock.
//!
//! Only a walkmesh has a tile's true shape, so ours is assumed. The path node says which sides a creature can get
//! between, and the corners say where the room lies. The widths are those within which BioWare placed its creatures.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use nwhost_formats::{SetFile, SetTile};

use super::TILE_METRES;
use super::path_nodes::{Exit, exits};
use super::walls::Wall;
use crate::Point;

/// The cells along a tile's side.
pub(super) const CELLS: usize = 20;
pub(super) const CELL_METRES: f32 = TILE_METRES / CELLS as f32;
/// How far open ground reaches into a tile from its corner.
const REACH: f32 = 8.5;
/// Half the width of a corridor or a bridge.
const HALF_PASSAGE: f32 = 2.5;
/// How far a fence reaches into a tile in which it ends or has a gate.
const FENCE_END: f32 = 3.0;
const CORNERS: [Point; 4] = [[0.0, 0.0], [TILE_METRES, 0.0], [TILE_METRES, TILE_METRES], [0.0, TILE_METRES]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// Ground that belongs to one of the tile's nodes.
    Floor(u8),
    /// It blocks only walking, as water does too.
    Pit,
    /// It blocks sight as well.
    Rock,
}

/// A tileset, which all areas and threads share.
pub struct Tileset {
    pub file: SetFile,
    /// The terrains that nobody walks on.
    obstacles: BTreeMap<String, Cell>,
    /// Each tile's shape in each quarter turn, once an area has needed it.
    shapes: Vec<[OnceLock<Arc<Shape>>; 4]>,
}

/// A tile as it lies in an area, in metres from its south-west corner.
pub(super) struct Shape {
    /// By row and column.
    pub(super) cells: [[Cell; CELLS]; CELLS],
    pub(super) exits: Vec<Exit>,
    pub(super) is_see_through: bool,
    /// The corners' heights in steps, anticlockwise from the south-west.
    pub(super) heights: [f32; 4],
    /// Those within it. The walls along its sides depend on its neighbours.
    pub(super) walls: Vec<Wall>,
}

impl Tileset {
    pub fn new(file: SetFile) -> Self {
        let shapes = file.tiles.iter().map(|_| Default::default()).collect();
        Self { obstacles: find_obstacles(&file.tiles), shapes, file }
    }

    pub(super) fn shape(&self, id: i32, turns: i32) -> Option<Arc<Shape>> {
        let (id, turns) = (usize::try_from(id).ok()?, turns.rem_euclid(4) as usize);
        let shape = &self.shapes.get(id)?[turns];
        Some(Arc::clone(shape.get_or_init(|| Arc::new(self.make_shape(&self.file.tiles[id], turns)))))
    }

    fn make_shape(&self, tile: &SetTile, turns: usize) -> Shape {
        let mut corners = tile.terrains.each_ref().map(|terrain| self.obstacles.get(terrain).copied());
        let exits = exits(tile.path_node, path_turns(tile, corners) + turns as u8);
        let mut heights = tile.heights.map(|steps| steps as f32);
        corners.rotate_right(turns);
        heights.rotate_right(turns);
        let is_see_through = tile.is_see_through;
        let middle = |index: usize| (index as f32 + 0.5) * CELL_METRES;
        let cells = std::array::from_fn(|row| {
            std::array::from_fn(|column| cell([middle(column), middle(row)], corners, &exits, is_see_through))
        });
        let mut shape = Shape { cells, exits, is_see_through, heights, walls: Vec::new() };
        shape.walls = shape.inner_walls().chain(shape.fence_ends()).collect();
        shape
    }
}

/// A terrain is an obstacle if the first tile that has nothing else has no exit. It is a pit if most of the tiles that
/// it obstructs can be seen across. Names would not do, since each tileset has its own.
fn find_obstacles(tiles: &[SetTile]) -> BTreeMap<String, Cell> {
    let plain = || tiles.iter().filter(|tile| tile.has_crosser == [false; 4]);
    let mut is_blocked = BTreeMap::new();
    for tile in plain().filter(|tile| tile.terrains.iter().all(|terrain| *terrain == tile.terrains[0])) {
        is_blocked.entry(&tile.terrains[0]).or_insert_with(|| exits(tile.path_node, 0).is_empty());
    }
    let mut votes_for_pit = BTreeMap::new();
    for tile in plain().filter(|tile| tile.path_node != 'A') {
        let mut blocked = tile.terrains.iter().filter(|terrain| is_blocked.get(terrain) == Some(&true));
        if let Some(terrain) = blocked.next().filter(|&first| blocked.all(|other| other == first)) {
            *votes_for_pit.entry(terrain).or_insert(0) += if tile.is_see_through { 1 } else { -1 };
        }
    }
    let obstacle = |votes| if votes > 0 { Cell::Pit } else { Cell::Rock };
    votes_for_pit.into_iter().map(|(terrain, votes)| (terrain.clone(), obstacle(votes))).collect()
}

/// The quarter turns of a tile's path node. A few of the game's point into rock, as that of the crypt's room corner
/// does, and there the server gets by on its walkmesh. So we take the turn that fits the corners and sides, if one does.
fn path_turns(tile: &SetTile, corners: [Option<Cell>; 4]) -> u8 {
    let is_open =
        |side: usize| tile.has_crosser[side] || corners[side].and(corners[(side + 1) % 4]).is_none();
    let fits = |&turns: &u8| {
        let exits = exits(tile.path_node, turns);
        (0..4).all(|side| is_open(side) == exits.iter().any(|exit| exit.side == side))
    };
    (tile.path_turns..tile.path_turns + 4).find(fits).unwrap_or(tile.path_turns)
}

/// What lies at a point of a tile, given the obstacle at each corner.
fn cell(point: Point, corners: [Option<Cell>; 4], exits: &[Exit], is_see_through: bool) -> Cell {
    let nearest = |wanted: Option<Cell>| {
        let places = CORNERS.into_iter().zip(corners).filter(|&(_, corner)| corner == wanted);
        places.map(|(at, _)| distance_to_box(point, at, at)).fold(f32::INFINITY, f32::min)
    };
    let [is_near_ground, is_near_pit] = [None, Some(Cell::Pit)].map(|terrain| nearest(terrain) < REACH);
    let ways = exits.iter().map(|&exit| (distance_to_way(point, exit), exit.node));
    match ways.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((to_way, node)) if to_way < HALF_PASSAGE || is_near_ground => Cell::Floor(node),
        _ if is_near_pit || is_see_through && is_near_ground => Cell::Pit,
        _ => Cell::Rock,
    }
}

/// How far a point is from the way between an exit and its node, which leads straight in and then turns.
fn distance_to_way(point: Point, exit: Exit) -> f32 {
    let mut bend = exit.node_at;
    bend[exit.side % 2] = exit.along();
    distance_to_box(point, exit.at, bend).min(distance_to_box(point, bend, exit.node_at))
}

/// The greater of the distances along the two axes, which makes rooms and passages square.
fn distance_to_box(point: Point, a: Point, b: Point) -> f32 {
    let along = |axis: usize| (a[axis].min(b[axis]) - point[axis]).max(point[axis] - a[axis].max(b[axis]));
    along(0).max(along(1)).max(0.0)
}

impl Shape {
    /// A cell by its place along an axis and across it.
    pub(super) fn cell(&self, axis: usize, along: usize, across: usize) -> Cell {
        if axis == 0 { self.cells[across][along] } else { self.cells[along][across] }
    }

    fn inner_walls(&self) -> impl Iterator<Item = Wall> {
        (0..2).flat_map(|axis| (1..CELLS).map(move |line| (axis, line))).flat_map(move |(axis, line)| {
            let pair = |along| [line - 1, line].map(|across| self.cell(axis, along, across));
            walls_between(axis, line, pair, |a, b| a == b, self.is_see_through)
        })
    }

    /// Two exits of one node on one side have a fence between them, which stops short of the middle.
    fn fence_ends(&self) -> impl Iterator<Item = Wall> {
        let node = |side, along| {
            self.exits.iter().find(|it| it.side == side && it.along() == along).map(|it| it.node)
        };
        let (middle, far) = (TILE_METRES / 2.0, TILE_METRES - FENCE_END);
        let ends = [
            [[middle, 0.0], [middle, FENCE_END]],
            [[TILE_METRES, middle], [far, middle]],
            [[middle, TILE_METRES], [middle, far]],
            [[0.0, middle], [FENCE_END, middle]],
        ];
        let sides =
            (0..4).filter(move |&side| node(side, 2.5).is_some() && node(side, 2.5) == node(side, 7.5));
        sides.map(move |side| Wall::new(ends[side][0], ends[side][1], !self.is_see_through))
    }
}

/// The walls on a line between cells that runs along an axis, given the pair of cells at each place on it.
pub(super) fn walls_between(
    axis: usize,
    line: usize,
    pair: impl Fn(usize) -> [Cell; 2],
    are_joined: impl Fn(u8, u8) -> bool,
    is_see_through: bool,
) -> Vec<Wall> {
    let blocks_sight: [_; CELLS] = std::array::from_fn(|along| match pair(along) {
        [Cell::Floor(a), Cell::Floor(b)] => (!are_joined(a, b)).then_some(!is_see_through),
        [a, b] => (a != b).then_some(a == Cell::Rock || b == Cell::Rock),
    });
    let point =
        |along| if axis == 0 { [along, line] } else { [line, along] }.map(|it| it as f32 * CELL_METRES);
    let wall = |(span, kind): (std::ops::Range<_>, Option<_>)| {
        Some(Wall::new(point(span.start), point(span.end), kind?))
    };
    runs(&blocks_sight).filter_map(wall).collect()
}

/// Each stretch of equal items, and the item.
pub(super) fn runs<T: Copy + PartialEq>(items: &[T]) -> impl Iterator<Item = (std::ops::Range<usize>, T)> {
    items.chunk_by(T::eq).scan(0, |end, run| {
        *end += run.len();
        Some((*end - run.len()..*end, run[0]))
    })
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::bfs_reach;

    use super::super::path_nodes::letters;
    use super::*;

    #[test]
    fn the_floor_of_each_node_is_in_one_piece_and_holds_its_exits() {
        for (letter, terrain, turns) in letters().flat_map(|it| (0..8).map(move |n| (it, n / 4, n % 4))) {
            let corners = |n| format!("BottomLeft={n}\nBottomRight={n}\nTopLeft={n}\nTopRight={n}");
            let text = format!(
                "[TILES]\nCount=2\n[TILE0]\nPathNode=T\n{}\n[TILE1]\nPathNode={letter}\n{}",
                corners(0),
                corners(terrain)
            );
            let shape = Tileset::new(SetFile::parse(text.as_bytes()).unwrap()).shape(1, turns).unwrap();
            let cell = |[x, y]: [usize; 2]| shape.cells.get(y)?.get(x).copied();
            let place = |exit: &Exit| exit.at.map(|metres| ((metres / CELL_METRES) as usize).min(CELLS - 1));
            for exit in &shape.exits {
                let own = Some(Cell::Floor(exit.node));
                let neighbours = |&[x, y]: &[usize; 2]| {
                    let all = [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]];
                    all.into_iter().filter(move |&next| cell(next) == own)
                };
                let whole = shape.cells.as_flattened().iter().filter(|&&it| Some(it) == own).count();
                assert_eq!(cell(place(exit)), own, "{letter}");
                assert_eq!(bfs_reach(place(exit), neighbours).count(), whole, "{letter} {terrain} {turns}");
            }
        }
    }
}
