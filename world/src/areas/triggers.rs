//! Triggers and areas of effect, which notice the creatures that come and go.
//!
//! Nothing is polled. Whenever a creature or a zone begins a stride, the moments at which it will cross
//! an edge are worked out and queued. Such a task only looks again at who is inside, so one that a change
//! of plan has overtaken does no harm.

use std::sync::Arc;

use nwhost_types::{Census, Location, ObjectId, ResRef, Vector, Weigh};

use super::encounters::EncounterState;
use super::geometry::{Outline, Segment, on_floor};
use super::placement::LONGEST_STRIDE;
use crate::constants::*;
use crate::{Blueprint, Creature, Object, ObjectKind, Objects, Point, Task, World};

/// The greatest size of a square trigger, in metres, which would cover any area.
const WIDEST: f32 = 500.0;

/// The outline of a trigger, an encounter or an area of effect, and the creatures inside it.
#[derive(Clone)]
pub(crate) struct Zone {
    pub(crate) outline: Outline,
    pub(crate) reach: f32,
    /// The creatures inside, in the order that they came in.
    pub(crate) residents: Vec<ObjectId>,
    pub(crate) creator: ObjectId,
    /// The object that carries this area of effect, and the effect that ties the two.
    pub(crate) carrier: Option<(ObjectId, u64)>,
    /// How long an area of effect was made to last.
    pub(crate) duration: Option<nwhost_types::Duration>,
    pub(super) encounter: EncounterState,
    is_closed: bool,
}

impl Zone {
    pub(crate) fn new(outline: Outline, creator: ObjectId) -> Self {
        Self {
            reach: outline.reach(),
            outline,
            residents: Vec::new(),
            creator,
            carrier: None,
            duration: None,
            encounter: EncounterState::default(),
            is_closed: false,
        }
    }

    pub(crate) fn trigger(polygon: &[Point]) -> Self {
        Self::new(Outline::Polygon(polygon.iter().copied().map(on_floor).collect()), ObjectId::INVALID)
    }
}

impl Objects {
    /// Whether an object stands within a trigger or an area of effect.
    pub fn is_inside(&self, id: ObjectId, zone: ObjectId) -> bool {
        self.location(id).is_some_and(|here| self.covers(zone, here.area, here.position))
    }

    /// Whether a position lies within a trigger or an area of effect.
    pub fn covers(&self, zone: ObjectId, area: ObjectId, position: Vector) -> bool {
        let Some(centre) = self.location(zone).filter(|centre| centre.area == area) else { return false };
        let Some(zone) = self.zone(zone).filter(|zone| !zone.is_closed) else { return false };
        self.meter.scan(zone.outline.corner_count());
        zone.outline.contains(position - centre.position)
    }

    /// The point of a zone's outline that is nearest to a position, or the position of any other object.
    pub(crate) fn nearest_point_of(&self, id: ObjectId, position: Vector) -> Vector {
        let centre = self.position(id);
        let Some(zone) = self.zone(id) else { return centre };
        self.meter.scan(zone.outline.corner_count());
        centre + zone.outline.nearest_to(position - centre)
    }

    /// The radius of a round area of effect.
    pub fn zone_radius(&self, id: ObjectId) -> Option<f32> {
        if let Outline::Circle(radius) = self.zone(id)?.outline { Some(radius) } else { None }
    }

    pub fn zone_creator(&self, zone: ObjectId) -> Option<ObjectId> {
        self.zone(zone).map(|zone| zone.creator).filter(|&creator| self.is_valid(creator))
    }

    /// Gives a trigger or an encounter other corners, relative to its position. It must then be put in its place again.
    pub(super) fn set_corners(&mut self, id: ObjectId, polygon: Vec<Point>) -> Option<()> {
        let zone = self.get_mut(id)?.zone.as_mut()?;
        Zone { outline: zone.outline, reach: zone.reach, .. } = Zone::trigger(&polygon);
        self.edit_blueprint(id, |blueprint| blueprint.polygon = polygon)
    }

    pub(crate) fn zone(&self, id: ObjectId) -> Option<&Zone> {
        self.get(id)?.zone.as_deref()
    }
}

impl World {
    /// Makes a square trigger around a location, from a blueprint if there is one. Its size is half its side.
    pub fn create_trigger(
        &mut self,
        resref: ResRef,
        at: Location,
        size: f32,
        tag: &[u8],
    ) -> Option<ObjectId> {
        let found = self.blueprints().find(ObjectKind::Trigger, resref);
        let blueprint = found.map_or_else(|| Blueprint::new(ObjectKind::Trigger), Arc::unwrap_or_clone);
        self.create_from(&Arc::new(Blueprint { polygon: square(size), ..blueprint }), at, tag)
    }

    /// Gives a trigger or an encounter three or more corners in its area, and moves it to the first.
    pub fn reshape_zone(&mut self, id: ObjectId, corners: &[Vector]) -> Option<()> {
        let here = self.objects.location(id).filter(|_| corners.len() >= 3)?;
        let place_of = |&position| self.objects.place_at(Location { position, ..here });
        let places: Vec<_> = corners.iter().map(place_of).collect::<Option<_>>()?;
        let offsets = places.iter().map(|corner| corner.position - places[0].position);
        self.objects.set_corners(id, offsets.map(|offset| [offset.x, offset.y]).collect())?;
        self.set_place(id, places[0]);
        Some(())
    }

    /// Gives a round area of effect another radius.
    pub fn set_zone_radius(&mut self, id: ObjectId, radius: f32) -> Option<()> {
        self.objects.zone_radius(id)?;
        let object = self.objects.existing(id);
        let (place, zone) = (object.place, object.zone.as_mut()?);
        (zone.outline, zone.reach) = (Outline::Circle(radius), radius);
        self.set_place(id, place);
        Some(())
    }

    /// Fires the exit events of the zones that a creature is no longer in.
    pub(crate) fn leave_zones(&mut self, creature: ObjectId) {
        for zone in self.objects.creature(creature).map(|creature| creature.zones.clone()).unwrap_or_default()
        {
            self.update_residence(zone, creature);
        }
    }

    /// Tracks a creature against the zones that it could meet during its stride.
    pub(crate) fn track_creature(&mut self, creature: ObjectId) {
        let place = self.objects.existing(creature).place;
        let Some(area) = self.objects.area(place.area).filter(|area| area.zone_reach > 0.0) else { return };
        let types = OBJECT_TYPE_TRIGGER | OBJECT_TYPE_AREA_OF_EFFECT | OBJECT_TYPE_ENCOUNTER;
        let mut zones: Vec<_> = area
            .candidates(types, place.position, area.zone_reach + LONGEST_STRIDE, &self.objects.meter)
            .collect();
        zones.sort_unstable_by_key(|&zone| (self.objects.kind(zone), zone));
        zones.into_iter().for_each(|zone| self.track(zone, creature));
    }

    /// Tracks a zone against the creatures that it holds or could meet.
    pub(crate) fn track_zone(&mut self, id: ObjectId) {
        let Some(&Object { zone: Some(ref zone), place, .. }) = self.objects.get(id) else { return };
        if self.objects.meter.is_spent() {
            return;
        }
        let mut creatures = zone.residents.clone();
        if let Some(area) = self.objects.area(place.area) {
            let radius = zone.reach + LONGEST_STRIDE;
            let near = area.candidates(OBJECT_TYPE_CREATURE, place.position, radius, &self.objects.meter);
            creatures.extend(near);
        }
        creatures.sort_unstable();
        creatures.dedup();
        creatures.into_iter().for_each(|creature| self.track(id, creature));
    }

    /// Fires an enter or exit event if the creature has crossed the zone's edge.
    pub(crate) fn update_residence(&mut self, zone: ObjectId, creature: ObjectId) {
        if self.objects.meter.is_spent() {
            return;
        }
        self.objects.meter.scan(self.objects.creature(creature).map_or(0, |creature| creature.zones.len()));
        let is_inside = self.objects.is_inside(creature, zone);
        let Some(walker) = self.objects.get(creature) else { return };
        if walker.creature.as_ref().is_none_or(|walker| walker.zones.contains(&zone) == is_inside) {
            return;
        }
        // An encounter notices a creature that was created inside it once that moves (measured by OpenWinter).
        let is_new = walker.awaits_spawn && self.objects.kind(zone) == Some(ObjectKind::Encounter);
        if is_inside && (is_new || !self.traps().notices(zone, creature)) {
            return;
        }
        let Some(Creature { zones, .. }) = self.objects.creature_mut(creature) else { return };
        set_membership(zones, zone, is_inside);
        let residents =
            &mut self.objects.existing(zone).zone.as_mut().expect("only zones have residents").residents;
        set_membership(residents, creature, is_inside);
        let searched = if is_inside { 0 } else { residents.len() };
        self.objects.meter.scan(searched);
        // A player who leaves the game fires no exit event but the area's (Lexicon, OnExit).
        if !self.players.is_leaving(creature) {
            self.cross_edge(creature, zone, is_inside);
        }
    }

    /// Fires the events of crossing a zone's edge. A test may do so for a creature that stays where it is.
    pub fn cross_edge(&mut self, creature: ObjectId, zone: ObjectId, inward: bool) {
        if !inward {
            self.events().cross_boundary(creature, zone, false);
        } else if self.traps().notices(zone, creature) {
            self.traps().step_into(zone, creature);
            self.events().enter_encounter(zone, creature);
        }
    }

    /// Sends everyone out of a zone for good. Returns whether anyone was inside.
    pub(crate) fn close_zone(&mut self, id: ObjectId) -> bool {
        let Some(zone) = self.objects.existing(id).zone.as_mut() else { return false };
        zone.is_closed = true;
        let was_occupied = !zone.residents.is_empty();
        self.track_zone(id);
        was_occupied
    }

    /// Ends the effect that tied an area of effect to its carrier.
    pub(crate) fn forget_zone(&mut self, id: ObjectId) {
        if let Some((carrier, application)) = self.objects.zone(id).and_then(|zone| zone.carrier) {
            self.end_effect(carrier, application);
        }
    }

    /// Settles whether the creature is inside now, and queues its crossings until either of the two changes course.
    fn track(&mut self, zone: ObjectId, creature: ObjectId) {
        self.update_residence(zone, creature);
        if self.objects.meter.is_spent() {
            return;
        }
        let now_ms = self.objects.now_ms();
        let (centre, walker) = (self.objects.existing(zone).place, self.objects.existing(creature).place);
        let ends = [centre.stride, walker.stride].into_iter().flatten().map(|stride| stride.end_ms);
        let Some((end_ms, state)) = ends.filter(|&end_ms| end_ms > now_ms).min().zip(self.objects.zone(zone))
        else {
            return;
        };
        let offset_at = |time_ms| walker.position_at(time_ms) - centre.position_at(time_ms);
        for fraction in state.outline.crossings(Segment::new(offset_at(now_ms), offset_at(end_ms))) {
            // A little past the edge, so that rounding cannot leave the creature on the old side.
            let delay_ms = (fraction * (end_ms - now_ms) as f32 + 0.25).ceil() as u64;
            self.scheduler.post(delay_ms, creature, Task::Crossing(zone));
        }
    }
}

/// The corners of a square, given half its side.
pub(super) fn square(half: f32) -> Vec<Point> {
    let half = half.min(WIDEST);
    vec![[-half, -half], [half, -half], [half, half], [-half, half]]
}

fn set_membership(members: &mut Vec<ObjectId>, member: ObjectId, belongs: bool) {
    if belongs { members.push(member) } else { members.retain(|&other| other != member) }
}

impl Weigh for Zone {
    fn weigh(&self, census: &mut Census) {
        census.add(self.outline.corner_count() * size_of::<Vector>());
        (&self.residents, &self.encounter).weigh(census);
    }
}
