//! Questions about a spot on an area's floor.

use nwhost_types::{Location, ObjectId, Vector};

use crate::constants::*;
use crate::{Navigation, Objects};

impl Objects {
    /// The triggers, encounters and areas of effect that cover a position, oldest first.
    pub fn zones_at(&self, id: ObjectId, position: Vector) -> Vec<ObjectId> {
        let Some(area) = self.area(id).filter(|area| area.floor.clamp(position) == position) else {
            return Vec::new();
        };
        let types = OBJECT_TYPE_TRIGGER | OBJECT_TYPE_AREA_OF_EFFECT | OBJECT_TYPE_ENCOUNTER;
        let near = area.candidates(types, position, area.zone_reach, &self.meter);
        let mut zones: Vec<_> = near.filter(|&zone| self.covers(zone, id, position)).collect();
        zones.sort_unstable();
        zones
    }
}

impl Navigation<'_> {
    /// Whether a location lies in its area, in no rock or pit, and on no wall.
    pub fn is_walkable(self, location: Location) -> bool {
        self.floor(location.area)
            .is_some_and(|floor| floor.is_walkable(location.position, &self.objects.meter))
    }

    /// The nearest spot to stand in, of those on a few rings around a location. Creatures take no room.
    pub fn safe_spot(
        self,
        centre: Location,
        radius: f32,
        in_line_from: Option<Location>,
        skips_centre: bool,
    ) -> Option<Location> {
        const RINGS: u8 = 8;
        const SPOKES: u8 = 16;
        let spot = |ring: u8, spoke: u8| {
            let direction = Vector::from_angle(f32::from(spoke) * 360.0 / f32::from(SPOKES));
            Location {
                position: centre.position + direction * (radius * f32::from(ring) / f32::from(RINGS)),
                ..centre
            }
        };
        let rings = (1..=RINGS)
            .filter(|_| radius > 0.0)
            .flat_map(|ring| (0..SPOKES).map(move |spoke| spot(ring, spoke)));
        let is_in_line = |here: Location, spot: Location| {
            spot.area == here.area && self.is_clear_between(here.area, here.position, spot.position)
        };
        let mut spots = (!skips_centre).then_some(centre).into_iter().chain(rings);
        spots.find(|&spot| self.is_walkable(spot) && in_line_from.is_none_or(|here| is_in_line(here, spot)))
    }
}
