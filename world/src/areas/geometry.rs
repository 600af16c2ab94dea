//! Plane geometry. Heights ride along in the vectors, and play no part.

use nwhost_types::Vector;

use crate::Point;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub(crate) from: Vector,
    pub(crate) to: Vector,
}

pub(crate) fn on_floor([x, y]: Point) -> Vector {
    Vector::new(x, y, 0.0)
}

pub(crate) fn is_finite(vector: Vector) -> bool {
    vector.x.is_finite() && vector.y.is_finite() && vector.z.is_finite()
}

pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    f64::from(a.x) * f64::from(b.x) + f64::from(a.y) * f64::from(b.y)
}

fn cross(a: Vector, b: Vector) -> f64 {
    f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x)
}

/// Above 0 for a point to the left of the line from one position through another, and below 0 for one to the right.
pub(crate) fn side(from: Vector, through: Vector, point: Vector) -> f64 {
    let offset = |to: Vector| [f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y)];
    let ([a, b], [c, d]) = (offset(through), offset(point));
    a * d - b * c
}

pub(crate) fn floor_distance(a: Vector, b: Vector) -> f32 {
    dot(a - b, a - b).sqrt() as f32
}

impl Segment {
    pub(crate) fn new(from: Vector, to: Vector) -> Self {
        Self { from, to }
    }

    pub(crate) fn length(self) -> f32 {
        floor_distance(self.from, self.to)
    }

    /// The point at a fraction of the way.
    pub(crate) fn at(self, fraction: f32) -> Vector {
        self.from + (self.to - self.from) * fraction
    }

    /// The point that lies so far along, or else the nearer end.
    pub(crate) fn after(self, metres: f32) -> Vector {
        match self.length() {
            length if metres >= length => self.to,
            length if metres > 0.0 => self.at(metres / length),
            _ => self.from,
        }
    }

    pub(crate) fn nearest_to(self, point: Vector) -> Vector {
        let along = self.to - self.from;
        let fraction = dot(point - self.from, along) / dot(along, along);
        if fraction > 0.0 { self.at(fraction.min(1.0) as f32) } else { self.from }
    }

    pub(crate) fn distance_to(self, point: Vector) -> f32 {
        floor_distance(self.nearest_to(point), point)
    }

    /// The fraction of the way at which this meets the other. Touching its end counts, so that nobody slips
    /// through the joint between two walls.
    pub(crate) fn meets(self, other: Self) -> Option<f32> {
        let (along, across, offset) = (self.to - self.from, other.to - other.from, other.from - self.from);
        let scale = cross(along, across);
        let (fraction, on_other) = (cross(offset, across) / scale, cross(offset, along) / scale);
        ((0.0..=1.0).contains(&fraction) && (-1e-5..=1.0 + 1e-5).contains(&on_other))
            .then_some(fraction as f32)
    }

    /// Whether the boxes around the two overlap or nearly do, which is quick and rules most pairs out.
    #[inline]
    pub(crate) fn is_near(self, other: Self) -> bool {
        const MARGIN: f32 = 0.02;
        let is_before = |a: f32, b: f32, c: f32, d: f32| {
            (a < c - MARGIN) & (a < d - MARGIN) & (b < c - MARGIN) & (b < d - MARGIN)
        };
        let is_apart = |a, b, c, d| is_before(a, b, c, d) | is_before(c, d, a, b);
        !is_apart(self.from.x, self.to.x, other.from.x, other.to.x)
            && !is_apart(self.from.y, self.to.y, other.from.y, other.to.y)
    }

    /// How far along this passes through a barrier. Starting or ending on the barrier is not passing.
    #[inline]
    pub(crate) fn passes(self, barrier: Self) -> Option<f32> {
        const TOUCHING: f32 = 0.001;
        let fraction = self.is_near(barrier).then(|| self.meets(barrier))??;
        let length = self.length();
        Some(fraction * length).filter(|&metres| metres > TOUCHING && metres < length - TOUCHING)
    }
}

/// An outline around the origin.
#[derive(Clone, Debug)]
pub(crate) enum Outline {
    Circle(f32),
    Polygon(Vec<Vector>),
}

impl Outline {
    pub(crate) fn corner_count(&self) -> usize {
        if let Self::Polygon(corners) = self { corners.len() } else { 0 }
    }

    /// How far the outline reaches from the origin.
    pub(crate) fn reach(&self) -> f32 {
        match self {
            Self::Circle(radius) => *radius,
            Self::Polygon(corners) => corners.iter().map(|corner| corner.magnitude()).fold(0.0, f32::max),
        }
    }

    pub(crate) fn contains(&self, point: Vector) -> bool {
        match self {
            Self::Circle(radius) => floor_distance(point, Vector::default()) <= *radius,
            Self::Polygon(corners) => {
                let lies_east = |&Segment { from, to }: &Segment| {
                    (from.y > point.y) != (to.y > point.y) && (side(from, to, point) > 0.0) == (to.y > from.y)
                };
                edges(corners).filter(lies_east).count() % 2 == 1
            }
        }
    }

    /// The point of the outline that is nearest to another.
    pub(crate) fn nearest_to(&self, point: Vector) -> Vector {
        match self {
            Self::Circle(radius) => Vector::from_angle(point.angle()) * *radius,
            Self::Polygon(corners) => edges(corners)
                .map(|edge| edge.nearest_to(point))
                .min_by(|&a, &b| floor_distance(a, point).total_cmp(&floor_distance(b, point)))
                .unwrap_or_default(),
        }
    }

    /// The fractions of a path at which it meets the outline.
    pub(crate) fn crossings(&self, path: Segment) -> Vec<f32> {
        match self {
            Self::Circle(radius) => {
                let along = path.to - path.from;
                let (a, half_b) = (dot(along, along), dot(path.from, along));
                let root =
                    (half_b * half_b - a * (dot(path.from, path.from) - f64::from(radius * radius))).sqrt();
                let roots = [-half_b - root, -half_b + root].map(|numerator| (numerator / a) as f32);
                roots.into_iter().filter(|fraction| (0.0..=1.0).contains(fraction)).collect()
            }
            Self::Polygon(corners) => edges(corners).filter_map(|edge| path.meets(edge)).collect(),
        }
    }
}

fn edges(corners: &[Vector]) -> impl Iterator<Item = Segment> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| Segment::new(from, to))
}
