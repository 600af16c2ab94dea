//! The navigation mesh: triangles whose sides include every wall, and the search for a corridor through them.
//!
//! `spade` triangulates with exact predicates, and the search needs only arithmetic and square roots, so every platform
//! finds the same corridor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use nwhost_types::Vector;
use smallvec::SmallVec;
use spade::handles::{DirectedEdgeHandle, FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, PositionInTriangulation, Triangulation};

use super::walls::Walls;
use crate::Meter;
use crate::areas::geometry::{Segment, floor_distance, on_floor, side};

/// Walls that miss each other by less than this were meant to meet.
pub(super) const CRACK: f32 = 0.05;
/// The most points at which walls may cross. Their number grows with the square of the walls'.
const MOST_CROSSINGS: usize = 100_000;
/// For this many steps the search lets several ways through one side compete. After that the first has it.
const THOROUGH_STEPS: usize = 2000;

type Edge<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), CdtEdge<()>, ()>;

pub(super) struct Mesh {
    triangles: ConstrainedDelaunayTriangulation<Point2<f64>>,
    /// For each triangle, a number that it shares with all those that can be reached from it.
    islands: Vec<usize>,
}

/// A triangle's side that a walker passes through.
#[derive(Clone, Copy)]
pub(super) struct Portal {
    pub(super) left: Vector,
    pub(super) right: Vector,
}

/// A way as far as one side, which has the triangle that it enters on its left.
#[derive(Clone, Copy)]
struct Step {
    edge: FixedDirectedEdgeHandle,
    previous: Option<usize>,
    /// Where the way last bent, and its length up to there.
    bend: Vector,
    metres: f32,
    /// The corners between which the side can be seen from the bend.
    view: Portal,
}

impl Mesh {
    /// Gives `None` for walls that cross each other too often.
    pub(super) fn new(walls: &Walls, [width, depth]: [f32; 2]) -> Option<Self> {
        let corners = [[0.0, 0.0], [width, 0.0], [width, depth], [0.0, depth]].map(on_floor);
        let bounds = [0, 1, 2, 3].map(|index| Segment::new(corners[index], corners[(index + 1) % 4]));
        let mut lines: Vec<_> = bounds.into_iter().chain(walls.all.iter().map(|wall| wall.line)).collect();
        // All worlds share the mesh, so none is charged for it.
        let unmetered = Meter::default();
        for end in walls.all.iter().flat_map(|wall| [wall.line.from, wall.line.to]) {
            let edges = bounds.into_iter().filter(|edge| edge.distance_to(end) <= CRACK);
            lines
                .extend(walls.around(end, CRACK, &unmetered).chain(edges).filter_map(|wall| seal(end, wall)));
            (lines.len() <= 3 * walls.all.len() + MOST_CROSSINGS).then_some(())?;
        }

        let triangles = triangulate(&lines)?;
        let mut islands = vec![0; triangles.num_all_faces()];
        for first in triangles.inner_faces() {
            let mut open = vec![first];
            while let Some(face) = open.pop() {
                if islands[face.index()] == 0 {
                    islands[face.index()] = first.index();
                    open.extend(
                        face.adjacent_edges()
                            .into_iter()
                            .filter_map(beyond)
                            .filter_map(|it| it.face().as_inner()),
                    );
                }
            }
        }
        Some(Self { triangles, islands })
    }

    /// The sides that a short way passes through, in order. Each end comes with the spots that it may be left by.
    pub(super) fn corridor(
        &self,
        (from, starts): (Vector, &[Vector]),
        (to, goals): (Vector, &[Vector]),
        meter: &Meter,
    ) -> Option<Vec<Portal>> {
        let goals: SmallVec<[_; 4]> =
            goals.iter().filter_map(|&it| Some(self.locate(it)?.face().index())).collect();
        let leads_there =
            |edge: &Edge| goals.iter().any(|&it| self.islands[it] == self.islands[edge.face().index()]);
        let (mut steps, mut open) = (Vec::new(), BinaryHeap::new());
        for inside in starts.iter().filter_map(|&start| self.locate(start)).filter(leads_there) {
            if goals.contains(&inside.face().index()) {
                return Some(Vec::new());
            }
            for edge in [inside, inside.next(), inside.prev()].into_iter().filter_map(beyond) {
                let step =
                    Step { edge: edge.fix(), previous: None, bend: from, metres: 0.0, view: portal(edge) };
                open.push((Reverse(step.estimate(step.view, to)), steps.len()));
                steps.push(step);
            }
        }

        let mut arrivals = vec![0_u8; if open.is_empty() { 0 } else { self.triangles.num_directed_edges() }];
        while let Some((Reverse(least), index)) = open.pop().filter(|_| !meter.is_spent()) {
            let (step, most_arrivals) = (steps[index], if steps.len() < THOROUGH_STEPS { 3 } else { 1 });
            let entry = self.triangles.directed_edge(step.edge);
            if goals.contains(&entry.face().index()) {
                let trail = std::iter::successors(Some(step), |step| Some(steps[step.previous?]));
                let mut portals: Vec<_> =
                    trail.map(|it| portal(self.triangles.directed_edge(it.edge))).collect();
                portals.reverse();
                return Some(portals);
            } else if arrivals[entry.index()] >= most_arrivals {
                continue;
            }
            arrivals[entry.index()] += 1;
            meter.visit(2);
            let onward = [entry.next(), entry.prev()].into_iter().filter_map(beyond);
            for edge in onward.filter(|edge| arrivals[edge.index()] < most_arrivals) {
                let portal = portal(edge);
                let next = Step { edge: edge.fix(), previous: Some(index), ..step.through(portal) };
                open.push((Reverse(next.estimate(portal, to).max(least)), steps.len()));
                steps.push(next);
            }
        }
        None
    }

    /// A side of the triangle that a position lies in. The search always starts alike, so threads agree on the answer.
    fn locate(&self, position: Vector) -> Option<Edge<'_>> {
        let edge = match self.triangles.locate_with_hint(point(position), FixedVertexHandle::from_index(0)) {
            PositionInTriangulation::OnFace(face) => self.triangles.face(face).adjacent_edge(),
            PositionInTriangulation::OnEdge(edge) => self.triangles.directed_edge(edge),
            PositionInTriangulation::OnVertex(vertex) => self.triangles.vertex(vertex).out_edge()?,
            _ => return None,
        };
        Some(if edge.is_outer_edge() { edge.rev() } else { edge })
    }
}

impl Step {
    /// Narrows the view to the next side, or bends round the corner that hides it.
    fn through(self, portal: Portal) -> Self {
        let (bend, Portal { left, right }) = (self.bend, self.view);
        let bend_at = |corner| Self {
            bend: corner,
            metres: self.metres + floor_distance(bend, corner),
            view: portal,
            ..self
        };
        if side(bend, left, portal.right) > 0.0 {
            return bend_at(left);
        } else if side(bend, right, portal.left) < 0.0 {
            return bend_at(right);
        }
        let left = if side(bend, left, portal.left) <= 0.0 { portal.left } else { left };
        let right = if side(bend, right, portal.right) >= 0.0 { portal.right } else { right };
        Self { view: Portal { left, right }, ..self }
    }

    /// The fewest millimetres that the whole way to a goal can have.
    fn estimate(&self, portal: Portal, goal: Vector) -> u32 {
        let by = |corner| floor_distance(self.bend, corner) + floor_distance(corner, goal);
        let through = |Portal { left, right }| {
            let is_ahead = side(self.bend, left, goal) <= 0.0 && side(self.bend, right, goal) >= 0.0;
            if is_ahead { floor_distance(self.bend, goal) } else { by(left).min(by(right)) }
        };
        ((self.metres + through(self.view).max(through(portal))) * 1000.0) as u32
    }
}

/// Triangles whose sides include every line. Two lines that cross are both bent to meet at the nearest point of a fine
/// grid, since `spade` panics if it has to split lines whose crossings lie very close together.
fn triangulate(lines: &[Segment]) -> Option<ConstrainedDelaunayTriangulation<Point2<f64>>> {
    let mut open: Vec<_> =
        lines.iter().rev().map(|line| [line.from, line.to].map(|end| snap(point(end)))).collect();
    let mut triangles = ConstrainedDelaunayTriangulation::<Point2<f64>>::bulk_load(open.concat()).ok()?;
    let mut crossings = 0;
    while let Some(line) = open.pop() {
        let (from, to) = (triangles.insert(line[0]).ok()?, triangles.insert(line[1]).ok()?);
        if from == to {
            continue;
        }
        let conflict = triangles.get_conflicting_edges_between_vertices(from, to).next();
        let Some((edge, other)) = conflict.map(|edge| (edge.as_undirected().fix(), edge.positions())) else {
            triangles.add_constraint(from, to);
            continue;
        };
        crossings += 1;
        (crossings <= MOST_CROSSINGS).then_some(())?;
        triangles.remove_constraint_edge(edge);
        let meeting = snap(crossing(line, other));
        open.extend([line[0], line[1], other[0], other[1]].map(|end| [meeting, end]));
    }
    Some(triangles)
}

/// The point at which two lines cross.
fn crossing([from, to]: [Point2<f64>; 2], [a, b]: [Point2<f64>; 2]) -> Point2<f64> {
    let offset = |end: Point2<f64>| (b.x - a.x) * (end.y - a.y) - (b.y - a.y) * (end.x - a.x);
    let fraction = offset(from) / (offset(from) - offset(to));
    Point2::new(from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction)
}

/// The nearest point of a grid of about a millimetre, on which products of coordinates are exact.
fn snap(Point2 { x, y }: Point2<f64>) -> Point2<f64> {
    const STEPS_PER_METRE: f64 = 1024.0;
    let [x, y] = [x, y].map(|metres| (metres * STEPS_PER_METRE).round() / STEPS_PER_METRE);
    Point2::new(x, y)
}

/// A line that closes the crack between a wall's end and another wall, unless they truly meet.
fn seal(end: Vector, wall: Segment) -> Option<Segment> {
    let tips = [wall.from, wall.to];
    if let Some(tip) = tips.into_iter().find(|&tip| floor_distance(tip, end) <= 2.0 * CRACK) {
        return (!tips.contains(&end)).then_some(Segment::new(end, tip));
    }
    let ahead = (wall.to - wall.from) * (1.2 * CRACK / wall.length());
    let offset = side(wall.from, wall.to, end);
    (offset != 0.0)
        .then(|| Segment::new(end, end + Vector::new(ahead.y, -ahead.x, 0.0) * offset.signum() as f32))
}

/// A triangle's side as the triangle beyond it has it, unless it is a wall.
fn beyond(edge: Edge) -> Option<Edge> {
    Some(edge.rev()).filter(|other| !edge.is_constraint_edge() && !other.is_outer_edge())
}

fn portal(edge: Edge) -> Portal {
    let [left, right] = edge.positions().map(|Point2 { x, y }| on_floor([x as f32, y as f32]));
    Portal { left, right }
}

fn point(position: Vector) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(position.x.into(), position.y.into()))
}
