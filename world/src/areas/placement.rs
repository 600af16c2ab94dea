//! Where objects are, and what follows when that changes.

use nwhost_types::{Dialect, Location, ObjectId, Vector, normal_facing};

use super::geometry::{Segment, is_finite};
use crate::{EventSlot, Events, Field, HookEvent, LogKind, ObjectKind, Objects, World};

/// A walk is cut into strides of at most this many metres, so that the grids stay nearly right.
pub(crate) const LONGEST_STRIDE: f32 = 8.0;

/// Where an object is, and how it is moving. The default is nowhere.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub(crate) area: ObjectId,
    /// Where the object stands, or where its stride began.
    pub(crate) position: Vector,
    pub(crate) facing: f32,
    pub(crate) stride: Option<Stride>,
}

/// Steady movement in a straight line. The walker is woken at its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub(crate) to: Vector,
    pub(crate) start_ms: u64,
    pub(crate) end_ms: u64,
}

impl Place {
    #[inline]
    pub(crate) fn position_at(&self, time_ms: u64) -> Vector {
        match self.stride {
            None => self.position,
            Some(stride) if time_ms >= stride.end_ms => stride.to,
            Some(Stride { to, start_ms, end_ms }) => {
                let (gone_ms, whole_ms) = ((time_ms - start_ms) as u32, (end_ms - start_ms) as u32);
                Segment::new(self.position, to).at(gone_ms as f32 / whole_ms as f32)
            }
        }
    }
}

impl Objects {
    /// The area that an object stands in. An area is in itself, and a carried item in none.
    #[inline]
    pub fn area_of(&self, id: ObjectId) -> ObjectId {
        match self.get(id) {
            Some(object) if object.kind == ObjectKind::Area => id,
            Some(object) => object.place.area,
            None => ObjectId::INVALID,
        }
    }

    /// Where an object is at this moment, if it stands in an area.
    #[inline]
    pub fn location(&self, id: ObjectId) -> Option<Location> {
        let place = &self.get(id)?.place;
        let (area, position) = (place.area, place.position_at(self.clock.now_ms()));
        (area != ObjectId::INVALID).then_some(Location { area, position, facing: place.facing })
    }

    /// The distance between two objects in the same area.
    pub fn distance(&self, a: ObjectId, b: ObjectId) -> Option<f32> {
        let (a, b) = (self.location(a)?, self.location(b)?);
        (a.area == b.area).then(|| a.position.distance(b.position))
    }

    pub fn set_facing(&mut self, id: ObjectId, degrees: f32) {
        if let Some(object) = self.get_mut(id) {
            object.place.facing = normal_facing(degrees);
        }
        self.forget_doorway(id);
    }

    /// Turns an object toward a position, unless it stands right there.
    pub fn face(&mut self, id: ObjectId, toward: Vector) {
        let direction = self.location(id).map(|here| toward - here.position);
        if let Some(direction) = direction.filter(|direction| direction.x != 0.0 || direction.y != 0.0) {
            self.set_facing(id, direction.angle());
        }
    }

    #[inline]
    pub(crate) fn position(&self, id: ObjectId) -> Vector {
        self.get(id).map(|object| object.place.position_at(self.clock.now_ms())).unwrap_or_default()
    }

    /// The place nearest to a location that lies in its area, unless the location is invalid.
    pub(crate) fn place_at(&self, location: Location) -> Option<Place> {
        let floor = &self.area(location.area).filter(|_| is_finite(location.position))?.floor;
        let (position, facing) = (floor.clamp(location.position), normal_facing(location.facing));
        Some(Place { area: location.area, position, facing, stride: None })
    }

    /// Moves an object between the areas' grids, and returns the area that it was in.
    fn reindex(&mut self, id: ObjectId, place: Place) -> ObjectId {
        let object = self.existing(id);
        let (kind, reach) = (object.kind, object.zone.as_ref().map_or(0.0, |zone| zone.reach));
        let old = std::mem::replace(&mut object.place, place);
        if let Some(area) = self.area_mut(old.area) {
            area.grid_mut(kind).remove(id, old.position);
        }
        if let Some(area) = self.area_mut(place.area) {
            let stride_length = place.stride.map_or(0.0, |stride| stride.to.distance(place.position));
            area.grid_mut(kind).insert(id, place.position, stride_length);
            area.zone_reach = area.zone_reach.max(reach);
        }
        old.area
    }
}

impl Events<'_> {
    /// Fires the enter or exit event of an area or a zone.
    pub(crate) fn cross_boundary(&mut self, creature: ObjectId, region: ObjectId, inward: bool) {
        let (kind, slot) =
            if inward { (LogKind::Enter, EventSlot::Enter) } else { (LogKind::Exit, EventSlot::Exit) };
        self.announce(kind, slot, creature, region);
    }
}

impl World {
    /// Moves a creature at once. `target` is the object that it jumps to, if there is one.
    pub(crate) fn jump(&mut self, id: ObjectId, place: Place, target: ObjectId) {
        self.log().report(LogKind::Jump, id, |objects| {
            let at = Some(Field::Position(place.position));
            [("target", objects.field(target)), ("area", objects.field(place.area)), ("at", at)]
        });
        self.set_place(id, place);
    }

    /// Ends a stride where the walker now is.
    pub(crate) fn stop_walking(&mut self, id: ObjectId) {
        let (now_ms, place) = (self.objects.now_ms(), self.objects.existing(id).place);
        if place.stride.is_some() {
            self.set_place(id, Place { position: place.position_at(now_ms), stride: None, ..place });
        }
    }

    /// The one way in which an object's place changes. It keeps the indexes true and fires the events.
    pub(crate) fn set_place(&mut self, id: ObjectId, place: Place) {
        self.perception().prepare_move(id, place.area);
        if self.objects.is_player(id) {
            self.doors().walk_off_from_container(id, place);
        }
        let old_area = self.objects.reindex(id, place);
        if old_area != place.area {
            self.objects.apply_discovery_mask(id);
        }
        if self.objects.fixture(id).is_some() {
            self.objects.forget_doorway(id);
            self.traps().unregister_trap(id, old_area);
            self.traps().register_trap(id);
        }
        let object = self.objects.existing(id);
        if object.zone.is_some() {
            return self.track_zone(id);
        }
        if object.kind != ObjectKind::Creature {
            return;
        }
        let is_alive = !object.is_dead();
        let auras: Vec<_> = object.effects.iter().filter_map(|effect| effect.aura()).collect();
        for &aura in &auras {
            if self.objects.is_valid(aura) {
                self.objects.reindex(aura, place);
            }
        }

        self.dialogs().check_distance(id);
        self.inventories().review_visit(id);
        if old_area == ObjectId::INVALID {
            self.leave_limbo(id);
        } else if place.stride.is_none() {
            self.objects.put_at_ease(id);
        }
        self.leave_zones(id);
        let changes_area = old_area != place.area;
        if changes_area && old_area != ObjectId::INVALID {
            self.depart_area(id, old_area);
            if is_alive {
                self.events().cross_boundary(id, old_area, false);
            }
        }
        self.track_creature(id);
        self.traps().watch_for_traps(id);
        auras.into_iter().for_each(|aura| self.track_zone(aura));
        if changes_area && place.area != ObjectId::INVALID {
            if self.objects.is_player(id)
                && let Some(hook) = self.scheduler.hook(HookEvent::ServerSendArea, id)
            {
                self.scheduler.raise(
                    hook.with("AREA", place.area).with("PLAYER_NEW_TO_MODULE", old_area == ObjectId::INVALID),
                );
            }
            self.enter_area(id, place.area);
        }
        self.perception().mark_changed(place.area, place.stride.map_or(0, |stride| stride.end_ms));
    }

    fn enter_area(&mut self, creature: ObjectId, id: ObjectId) {
        self.perception().update_watcher(creature);
        self.events().cross_boundary(creature, id, true);
        if self.objects.is_player(creature) {
            self.objects.area_mut(id).expect("places lie in areas").players.push(creature);
            self.perception().notice_first_player(id);
            if self.objects.dialect() == Dialect::Nwn2 {
                self.announce_arrival(id, creature);
            }
        }
    }

    fn depart_area(&mut self, creature: ObjectId, id: ObjectId) {
        let area = self.objects.area_mut(id).expect("places lie in areas");
        area.players.retain(|&player| player != creature);
        self.perception().mark_changed(id, 0);
    }
}
