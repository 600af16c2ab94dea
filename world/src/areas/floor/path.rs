//! From a corridor of triangles to a path that keeps clear of the walls' ends.

use nwhost_types::Vector;
use smallvec::SmallVec;

use super::mesh::{CRACK, Portal};
use super::{CLEARANCE, Floor};
use crate::Meter;
use crate::areas::geometry::{Segment, floor_distance, side};

/// A path may have to turn at any corner that is this near to the taut line.
const NEAR_MISS: f32 = 3.0 * CLEARANCE;
/// How many of the turns before it a turn may be reached from.
const LOOKBACK: usize = 16;

/// A point at which a path may bend, and the best way there so far.
#[derive(Clone, Copy)]
struct Turn {
    position: Vector,
    /// What bending here costs. It is never 0, since rounding would else favour needless turns.
    toll_mm: u64,
    /// The millimetres from the start, and the turn before.
    best: Option<(u64, usize)>,
}

impl Floor {
    /// The ends of the straight stretches of a shortest path through a corridor, last first.
    pub(super) fn path_through(
        &self,
        corridor: &[Portal],
        from: Vector,
        to: Vector,
        meter: &Meter,
    ) -> Vec<Vector> {
        // Where walls leave no room for the usual turns, the middles of the portals still lead through.
        let middles = || corridor.iter().rev().map(|it| Segment::new(it.left, it.right).at(0.5)).collect();
        let turns = self.best_turns(corridor, from, to, meter).unwrap_or_else(middles);
        let (mut path, mut next) = (vec![to], to);
        for (&turn, &before) in turns.iter().zip(turns.iter().skip(1).chain([&from])) {
            if !self.is_clear(before, next, meter) {
                next = Vector { z: self.height_at(turn).unwrap_or(from.z), ..turn };
                path.push(next);
            }
        }
        path
    }

    /// The turns of the shortest way among those around a corridor's corners, last first.
    fn best_turns(
        &self,
        corridor: &[Portal],
        from: Vector,
        to: Vector,
        meter: &Meter,
    ) -> Option<Vec<Vector>> {
        let mut turns = vec![Turn { position: from, toll_mm: 0, best: Some((0, 0)) }];
        let corners = corners_along(corridor, from, to);
        let groups = corners.into_iter().map(|(corner, squeeze)| self.turns_around(corner, squeeze, meter));
        for group in groups.chain([[Turn { position: to, toll_mm: 1, best: None }].into_iter().collect()]) {
            let first = turns.len();
            turns.extend(group);
            // A path may take two turns of one corner in either order.
            for sources in [first.saturating_sub(LOOKBACK)..first, first..turns.len()] {
                (first..turns.len()).for_each(|turn| self.reach(&mut turns, turn, sources.clone(), meter));
            }
            // Turns that no way leads to would crowd the others out of the lookback.
            while turns.len() > first && turns.last().is_some_and(|it| it.best.is_none() && it.position != to)
            {
                turns.pop();
            }
        }
        let trail = std::iter::successors(Some(turns.last()?.best?.1), |&at| Some(turns[at].best?.1));
        Some(trail.take_while(|&at| at > 0).map(|at| turns[at].position).collect())
    }

    /// Gives a turn the shortest clear way from any of some others, if that is better than the one that it has.
    fn reach(&self, turns: &mut [Turn], turn: usize, sources: std::ops::Range<usize>, meter: &Meter) {
        let Turn { position, toll_mm, best } = turns[turn];
        let way = |source: usize| {
            let stretch_mm = (floor_distance(turns[source].position, position) * 1000.0) as u64;
            Some((turns[source].best?.0 + stretch_mm + toll_mm, source))
        };
        let mut ways: SmallVec<[_; LOOKBACK]> =
            sources.filter_map(way).filter(|way| best.is_none_or(|best| way.0 < best.0)).collect();
        ways.sort_unstable();
        let clear = ways.into_iter().find(|way| self.is_clear(turns[way.1].position, position, meter));
        turns[turn].best = clear.or(best);
    }

    /// Two turns beyond the end of each wall at a corner, one on either side. The squeeze is for where they do not fit.
    fn turns_around(&self, corner: Vector, squeeze: Option<Vector>, meter: &Meter) -> SmallVec<[Turn; 8]> {
        let walls = self.walls().around(corner, 2.0 * CRACK, meter);
        let ends = walls.flat_map(|wall| [(wall.from, wall.to), (wall.to, wall.from)]);
        let roomy =
            ends.filter(|&(_, end)| floor_distance(end, corner) <= 2.0 * CRACK).flat_map(|(start, end)| {
                let ahead = (end - start) * (CLEARANCE / floor_distance(start, end));
                let aside = Vector::new(-ahead.y, ahead.x, 0.0);
                [(end + ahead + aside, 1), (end + ahead - aside, 1)]
            });
        let mut turns = SmallVec::<[Turn; 8]>::new();
        for (position, toll_mm) in roomy.chain(squeeze.map(|position| (position, 2000))) {
            let is_new = turns.iter().all(|turn| turn.position != position);
            if is_new && self.clamp(position) == position && !self.touches_wall(position, meter) {
                turns.push(Turn { position, toll_mm, best: None });
            }
        }
        turns
    }
}

/// The corners that the taut line through a corridor bends at or nearly meets, in order. With each bend comes the
/// point just outside it.
fn corners_along(corridor: &[Portal], from: Vector, to: Vector) -> Vec<(Vector, Option<Vector>)> {
    let bends = taut_line(corridor, from, to);
    let mut corners = Vec::new();
    for (index, pair) in bends.windows(2).enumerate() {
        let [(first, start), (last, end)] = [pair[0], pair[1]];
        let portals = &corridor[first..last.min(corridor.len())];
        let mut near: Vec<_> = portals.iter().flat_map(|portal| [portal.left, portal.right]).collect();
        near.retain(|&it| it != start && it != end && Segment::new(start, end).distance_to(it) < NEAR_MISS);
        near.sort_by(|&a, &b| floor_distance(start, a).total_cmp(&floor_distance(start, b)));
        near.dedup();
        corners.extend(near.into_iter().map(|corner| (corner, None)));
        if let Some(&(_, next)) = bends.get(index + 2) {
            let away = |other| (end - Vector { z: 0.0, ..other }) * (1.0 / floor_distance(other, end));
            let outward = away(start) + away(next);
            let length = outward.magnitude();
            corners.push((end, length.is_normal().then(|| end + outward * (CRACK / 2.0 / length))));
        }
    }
    corners
}

/// The funnel algorithm: the points of the shortest line through a corridor, each with the index of its portal.
fn taut_line(corridor: &[Portal], from: Vector, to: Vector) -> Vec<(usize, Vector)> {
    let mut bends = vec![(0, from)];
    let (mut apex, mut left, mut right, mut index) = (from, (0, from), (0, from), 0);
    while index <= corridor.len() {
        let portal = corridor.get(index).copied().unwrap_or(Portal { left: to, right: to });
        let hidden_left = (side(apex, left.1, portal.right) > 0.0).then_some(left);
        if let Some(bend) = hidden_left.or((side(apex, right.1, portal.left) < 0.0).then_some(right)) {
            bends.push(bend);
            (apex, left, right, index) = (bend.1, bend, bend, bend.0);
        } else {
            if side(apex, left.1, portal.left) <= 0.0 {
                left = (index, portal.left);
            }
            if side(apex, right.1, portal.right) >= 0.0 {
                right = (index, portal.right);
            }
        }
        index += 1;
    }
    bends.push((corridor.len(), to));
    bends
}
