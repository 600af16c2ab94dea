//! A floor's walls, in a grid that finds those near a line or a point.

use nwhost_types::Vector;
use smallvec::SmallVec;

use crate::areas::geometry::{Segment, on_floor};
use crate::{Meter, Point};

/// A position nearer to a wall than this is on it.
const TOUCHING: f32 = 0.01;

/// A line that nobody walks through.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub(super) line: Segment,
    /// False for a fence and for the edge of a pit.
    pub(super) blocks_sight: bool,
}

impl Wall {
    pub(super) fn new(from: Point, to: Point, blocks_sight: bool) -> Self {
        Self { line: Segment::new(on_floor(from), on_floor(to)), blocks_sight }
    }

    pub(super) fn moved(self, offset: Vector) -> Self {
        Self { line: Segment::new(self.line.from + offset, self.line.to + offset), ..self }
    }
}

pub(super) struct Walls {
    pub(super) all: Vec<Wall>,
    squares: Squares,
    /// The walls that cross each square.
    crossing: Vec<SmallVec<[u32; 4]>>,
}

/// The squares that an area is divided into. Those at its edge reach outward without end.
#[derive(Clone, Copy)]
struct Squares {
    side: f32,
    columns: usize,
    rows: usize,
}

impl Walls {
    pub(super) fn new(all: Vec<Wall>, [width, depth]: [f32; 2]) -> Self {
        let side = (width * depth / all.len().max(1) as f32).sqrt().max(2.0);
        let [columns, rows] = [width, depth].map(|metres| (metres / side) as usize + 1);
        let (squares, mut crossing) =
            (Squares { side, columns, rows }, vec![SmallVec::new(); columns * rows]);
        for (index, wall) in (0..).zip(&all) {
            squares.along(wall.line, 0.0).for_each(|square| crossing[square].push(index));
        }
        Self { all, squares, crossing }
    }

    /// Every wall within a margin of a line, along with some that are not. One may come more than once.
    pub(super) fn along(&self, line: Segment, margin: f32, meter: &Meter) -> impl Iterator<Item = &Wall> {
        let lists = self.squares.along(line, margin).map(|square| &self.crossing[square]);
        lists.inspect(|list| meter.scan(1 + list.len())).flatten().map(|&index| &self.all[index as usize])
    }

    /// The walls within a radius of a position. One may come more than once.
    pub(super) fn around(
        &self,
        position: Vector,
        radius: f32,
        meter: &Meter,
    ) -> impl Iterator<Item = Segment> {
        let lines = self.along(Segment::new(position, position), radius, meter).map(|wall| wall.line);
        lines.filter(move |line| line.distance_to(position) <= radius)
    }

    pub(super) fn touch(&self, position: Vector, meter: &Meter) -> bool {
        self.around(position, TOUCHING, meter).next().is_some()
    }

    /// The walls that a line passes through, in no order.
    pub(super) fn across(&self, way: Segment, meter: &Meter) -> impl Iterator<Item = (&Wall, f32)> {
        self.along(way, 0.0, meter).filter_map(move |wall| Some((wall, way.passes(wall.line)?)))
    }

    /// Whether no wall crosses a line. Once the meter is spent none is clear, which ends any search.
    pub(super) fn is_clear(&self, from: Vector, to: Vector, meter: &Meter) -> bool {
        self.all.is_empty()
            || !meter.is_spent() && self.across(Segment::new(from, to), meter).next().is_none()
    }
}

impl Squares {
    /// The squares within a margin of a line, column by column.
    fn along(self, line: Segment, margin: f32) -> impl Iterator<Item = usize> {
        // The extra makes up for rounding.
        let margin = margin + 0.02;
        let (west, east) = if line.from.x <= line.to.x { (line.from, line.to) } else { (line.to, line.from) };
        let index = move |metres: f32, count: usize| ((metres / self.side) as usize).min(count - 1);
        let [first, last] = [west.x - margin, east.x + margin].map(|x| index(x, self.columns));
        let y_at = move |x: f32| west.y + (east.y - west.y) * ((x - west.x) / (east.x - west.x));
        (first..=last).flat_map(move |column| {
            let (left, right) =
                (column as f32 * self.side - margin, (column + 1) as f32 * self.side + margin);
            let enters = if column == first || left <= west.x { west.y } else { y_at(left) };
            let leaves = if column == last || right >= east.x { east.y } else { y_at(right) };
            let [south, north] =
                [enters.min(leaves) - margin, enters.max(leaves) + margin].map(|y| index(y, self.rows));
            (south..=north).map(move |row| row * self.columns + column)
        })
    }
}
