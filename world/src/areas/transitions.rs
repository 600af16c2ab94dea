//! Doors and triggers that lead somewhere: where to, which of them to take, and going through.

use nwhost_types::{Location, ObjectId, Vector};
use rustc_hash::FxHashSet;

use super::geometry::floor_distance;
use crate::constants::*;
use crate::{
    Attempt, Attribute, Doors, EventSlot, Goal, Navigation, ObjectKind, Objects, Place, Signal, World,
};

/// The most transitions that a route may have.
const LONGEST_ROUTE: usize = 9;
/// How far into a trigger a walker steps to take it.
const FIRST_STEP: f32 = 0.1;

impl Objects {
    /// Where a script has made an object lead, which may be the invalid object.
    pub(crate) fn given_target(&self, id: ObjectId) -> Option<ObjectId> {
        match self.fixture(id) {
            Some(fixture) => fixture.link,
            None => Some(ObjectId(self.attribute(id, Attribute::TransitionTarget)?.cast_unsigned())),
        }
    }
}

impl Navigation<'_> {
    /// What an object leads to. A door's or trigger's own link names a door or a waypoint.
    pub fn transition_target(self, id: ObjectId) -> Option<ObjectId> {
        if let Some(target) = self.objects.given_target(id).or_else(|| self.objects.fixture(id)?.found_link) {
            return self.objects.is_valid(target).then_some(target);
        }
        let is_target = |&other: &ObjectId| {
            other != id && matches!(self.objects.kind(other), Some(ObjectKind::Door | ObjectKind::Waypoint))
        };
        self.objects.fixture(id)?;
        let tag = Some(&self.objects.get(id)?.blueprint.link).filter(|tag| !tag.is_empty())?;
        self.objects.with_tag(tag).find(is_target)
    }

    /// The door or trigger at which the way through the fewest areas leaves this one. Of equal ways it is the one that
    /// lies farthest west, and locks count for nothing (measured by OpenWinter).
    pub(super) fn first_transition(self, here: Location, there: Place) -> Option<ObjectId> {
        let meter = &self.objects.meter;
        let mut taken = FxHashSet::default();
        // Where each way has got to, and the exit that it began with.
        let mut ways = vec![(here, None)];
        for _ in 0..LONGEST_ROUTE {
            let mut longer_ways = Vec::new();
            for (from, first) in ways {
                let area = self.objects.area(from.area)?;
                let mut exits: Vec<_> =
                    area.occupants(OBJECT_TYPE_DOOR | OBJECT_TYPE_TRIGGER, meter).collect();
                exits.retain(|exit| !taken.contains(exit));
                let x = |exit| self.objects.position(exit).x;
                exits.sort_unstable_by(|&a, &b| x(a).total_cmp(&x(b)).then(a.cmp(&b)));
                for exit in exits.into_iter().take_while(|_| !meter.is_spent()) {
                    let target =
                        self.transition_target(exit).and_then(|target| self.objects.location(target));
                    let Some(far_side) = target.filter(|far_side| far_side.area != from.area) else {
                        taken.insert(exit);
                        continue;
                    };
                    if !self.can_walk(from, self.objects.position(exit)) {
                        continue;
                    }
                    let first = first.or(Some(exit));
                    if far_side.area == there.area && self.can_walk(far_side, there.position) {
                        return first;
                    }
                    taken.insert(exit);
                    longer_ways.push((far_side, first));
                }
            }
            ways = longer_ways;
        }
        None
    }

    /// The point just inside a trigger that is nearest to a creature, or else the trigger's own position.
    pub(super) fn way_into(self, id: ObjectId, trigger: ObjectId) -> Vector {
        let (objects, here) = (self.objects, self.objects.location(id).unwrap_or_default());
        if objects.is_inside(id, trigger) {
            return here.position;
        }
        let edge = objects.nearest_point_of(trigger, here.position);
        let ahead = (edge - here.position).angle();
        let turns = [0.0, 45.0, -45.0, 90.0, -90.0].into_iter();
        let mut steps = turns.map(|turn| edge + Vector::from_angle(ahead + turn) * FIRST_STEP);
        let is_in_area = |step| {
            let place = objects.place_at(Location { position: step, ..here });
            place.is_some_and(|place| floor_distance(place.position, step) == 0.0)
        };
        let inside = steps.find(|&step| objects.covers(trigger, here.area, step) && is_in_area(step));
        inside.filter(|&step| self.can_walk(here, step)).unwrap_or(objects.position(trigger))
    }

    fn can_walk(self, from: Location, to: Vector) -> bool {
        self.has_path(from.area, from.position, to)
    }
}

impl Doors<'_> {
    /// What an object leads to. The game looks a link's tag up only at its first use (`nwscript.nss`).
    pub fn look_up_transition(&mut self, id: ObjectId) -> Option<ObjectId> {
        let target = self.navigation().transition_target(id)?;
        if self.objects.fixture(id).is_some_and(|fixture| fixture.link.or(fixture.found_link).is_none()) {
            self.objects.fixture_mut(id)?.found_link = Some(target);
        }
        Some(target)
    }

    /// Has anything but an area lead to an object.
    pub fn set_transition_target(&mut self, id: ObjectId, target: ObjectId) {
        match self.objects.fixture_mut(id) {
            Some(fixture) => fixture.link = Some(target),
            None => self.objects.set_attribute(id, Attribute::TransitionTarget, target.0.cast_signed()),
        }
    }
}

impl World {
    /// Opens a transition if it is a closed door, and clicks it.
    pub(crate) fn use_transition(&mut self, actor: ObjectId, id: ObjectId) -> Attempt {
        if self.objects.is_closed_door(id) {
            self.doors().try_to_open(actor, id)?;
        }
        if !self.objects.is_closed_door(id) {
            self.pass_through(actor, id);
        }
        Ok(())
    }

    /// Clicks a transition. With no click script the creature jumps to the far side, as the game's `nw_g0_transition`
    /// has it. Returns whether it did.
    pub(crate) fn pass_through(&mut self, actor: ObjectId, id: ObjectId) -> bool {
        self.scheduler.signal(id, Signal::By(EventSlot::Click, actor));
        let is_automatic = self.objects.script_work(id, EventSlot::Click).is_none()
            && self.objects.creature(actor).is_some();
        let Some(target) = self.doors().look_up_transition(id).filter(|_| is_automatic) else {
            return false;
        };
        let Some(place) = self.navigation().landing(actor, Goal::Object(target)) else { return false };
        // A closed door opens itself for whoever comes through (measured by OpenWinter).
        if self.objects.is_closed_door(target) {
            self.doors().open(target, target);
        }
        self.jump_with_associates(actor, place, target);
        true
    }
}
