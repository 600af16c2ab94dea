//! The gap in the walls that a door fills.

use nwhost_types::Vector;

use super::Floor;
use crate::Meter;
use crate::areas::geometry::{Segment, dot, floor_distance};

/// How far a door looks to each side for the walls that it hangs between.
pub(crate) const DOORWAY_REACH: f32 = 5.0;
/// A wall that ends this near to the line of a door's leaf ends at that door.
const FRAME_DEPTH: f32 = 0.75;

impl Floor {
    /// A door among tiles reaches to the walls on its left and right. A manifest need not say which way its doors face,
    /// so among its walls a door reaches from the nearest to the nearest on the other side.
    pub(crate) fn doorway(&self, door: Vector, facing: f32) -> Option<Segment> {
        // The answer is kept for snapshots too, so no world is charged for it.
        let unmetered = Meter::default();
        let half = Vector::from_angle(facing + 90.0) * DOORWAY_REACH;
        let leaf = Segment::new(door - half, door + half);
        let post_in_line = |wall: Segment| {
            let ends =
                [wall.from, wall.to].into_iter().filter(move |&end| leaf.distance_to(end) < FRAME_DEPTH);
            let crossing = wall.meets(leaf).map(|fraction| wall.at(fraction));
            crossing.or_else(|| nearest(door, ends))
        };
        let among_tiles = self.ground().and_then(|_| {
            let near = self.walls().around(door, DOORWAY_REACH, &unmetered);
            let posts: Vec<_> = near.filter_map(post_in_line).collect();
            let on =
                |way: Vector| nearest(door, posts.iter().copied().filter(|&it| dot(it - door, way) > 0.0));
            Some(Segment::new(on(half)?, on(half * -1.0)?))
        });
        among_tiles.or_else(|| {
            let posts = || self.drawn.iter().map(|wall| wall.line.nearest_to(door));
            let first = nearest(door, posts())?;
            let second = nearest(door, posts().filter(|&post| dot(post - door, first - door) < 0.0))?;
            Some(Segment::new(first, second))
        })
    }
}

fn nearest(door: Vector, posts: impl Iterator<Item = Vector>) -> Option<Vector> {
    let distance = |post: &Vector| floor_distance(*post, door);
    posts.filter(|post| distance(post) <= DOORWAY_REACH).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
