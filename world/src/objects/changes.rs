//! Tells a host that records which objects have changed, and what there is to draw of them.

use std::collections::BTreeSet;

use nwhost_types::{ObjectId, Vector};

use crate::areas::geometry::Outline;
use crate::{Objects, Point};

/// Where an object is, and the straight stride that it has begun there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub area: ObjectId,
    pub from: Vector,
    /// Where the stride ends. That is `from` if the object stands still.
    pub to: Vector,
    pub duration_ms: u64,
    pub facing: f32,
}

/// The floor that a trigger, an area of effect or a door takes up, relative to its position.
#[derive(Clone, Debug)]
pub enum Footprint {
    Circle(f32),
    Corners(Vec<Point>),
}

impl Objects {
    /// From now on, each instant in which an object or a variable has changed ends with [`crate::Work::ReadChanges`].
    pub fn follow_changes(&mut self) {
        self.changed = Some(self.ids().collect());
        self.locals.follow_writes();
    }

    #[inline]
    pub(crate) fn has_changes(&self) -> bool {
        self.changed.as_ref().is_some_and(|changed| !changed.is_empty() || self.locals.has_writes())
    }

    pub fn take_changed(&mut self) -> BTreeSet<ObjectId> {
        self.changed.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Where an object is and where it is heading, unless it is in no area.
    pub fn motion(&self, id: ObjectId) -> Option<Motion> {
        let (here, now_ms) = (self.location(id)?, self.clock.now_ms());
        let stride = self.get(id)?.place.stride;
        Some(Motion {
            area: here.area,
            from: here.position,
            to: stride.map_or(here.position, |stride| stride.to),
            duration_ms: stride.map_or(0, |stride| stride.end_ms.saturating_sub(now_ms)),
            facing: here.facing,
        })
    }

    pub fn footprint(&self, id: ObjectId) -> Option<Footprint> {
        let object = self.get(id)?;
        let corners =
            |corners: &[Vector]| Footprint::Corners(corners.iter().map(|at| [at.x, at.y]).collect());
        match object.zone.as_ref().map(|zone| &zone.outline) {
            Some(Outline::Circle(radius)) => Some(Footprint::Circle(*radius)),
            Some(Outline::Polygon(polygon)) => Some(corners(polygon)),
            None => {
                let doorway = self.doorway(id)?;
                Some(corners(&[doorway.from, doorway.to].map(|end| end - object.place.position)))
            }
        }
    }
}
