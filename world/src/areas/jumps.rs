//! Jumps: where a creature lands, and who comes along. The distances were measured by OpenWinter.

use nwhost_types::{Dialect, Location, ObjectId, Vector};

use super::geometry::floor_distance;
use crate::constants::*;
use crate::{Action, Attempt, Goal, HookEvent, Navigation, ObjectKind, Place, Step, World};

/// How far to a door's right and how far behind it an NPC lands, and a player.
const NPC_LANDING: [f32; 2] = [0.4, 1.9];
const PLAYER_LANDING: [f32; 2] = [0.37, 1.7];
/// The search for a free spot goes outward in steps of this length, which is the room that a creature takes.
const CREATURE_WIDTH: f32 = 0.6;
const FREE_SPOT_RINGS: u8 = 4;
/// How far from its master an associate lands.
const ASSOCIATE_GAP: f32 = 1.0;

impl Navigation<'_> {
    /// Where a jump to a goal puts a creature: outside a door, and clear of other creatures.
    pub(super) fn landing(self, id: ObjectId, goal: Goal) -> Option<Place> {
        let place = self.objects.locate(goal)?;
        if self.objects.dialect() == Dialect::Nwn2 || goal.object() == id {
            return Some(place);
        }
        let is_door = self.objects.kind(goal.object()) == Some(ObjectKind::Door);
        Some(self.free_spot(id, if is_door { self.outside_door(id, place) } else { place }, 0.0))
    }

    /// The nearest walkable place at which no other creature stands, at least some way off a centre. In a crowd it is the centre.
    pub(crate) fn free_spot(self, id: ObjectId, centre: Place, least_gap: f32) -> Place {
        const CROWD: usize = 64;
        let centre = self.nearest_walkable(centre);
        let Some(area) = self.objects.area(centre.area) else { return centre };
        let reach = least_gap + f32::from(FREE_SPOT_RINGS + 1) * CREATURE_WIDTH;
        let near = area.candidates(OBJECT_TYPE_CREATURE, centre.position, reach, &self.objects.meter);
        let others = near.filter(|&other| other != id && !self.objects.is_dead(other));
        let positions = others.map(|other| self.objects.position(other));
        let taken: Vec<_> =
            positions.filter(|&at| floor_distance(at, centre.position) <= reach).take(CROWD).collect();
        if taken.len() == CROWD {
            return centre;
        }
        let ring = |number: u8| {
            let radius = least_gap + f32::from(number) * CREATURE_WIDTH;
            let count = ((6.0 * radius / CREATURE_WIDTH).round() as u8).max(1);
            let angle = move |spot| centre.facing + 180.0 + 360.0 * f32::from(spot) / f32::from(count);
            (0..count).map(move |spot| centre.position + Vector::from_angle(angle(spot)) * radius)
        };
        let is_free = |&spot: &Vector| {
            taken.iter().all(|&at| floor_distance(at, spot) > CREATURE_WIDTH - 0.01)
                && (spot == centre.position || self.is_a_step_from(centre, spot))
        };
        let found = (0..=FREE_SPOT_RINGS).flat_map(ring).find(is_free);
        Place { position: found.unwrap_or(centre.position), ..centre }
    }

    /// The spot behind a door, facing away from it. Where a wall is in the way, we take the spot before it.
    fn outside_door(self, id: ObjectId, door: Place) -> Place {
        let [right, behind] = if self.objects.is_player(id) { PLAYER_LANDING } else { NPC_LANDING };
        let offset =
            Vector::from_angle(door.facing - 90.0) * right - Vector::from_angle(door.facing) * behind;
        let mut spots = [door.position + offset, door.position - offset].into_iter();
        let spot = spots.find(|&spot| self.is_a_step_from(door, spot));
        let outside =
            |position| Location { area: door.area, position, facing: (position - door.position).angle() };
        spot.and_then(|spot| self.objects.place_at(outside(spot))).unwrap_or(door)
    }

    /// Whether a spot is on the floor, with no wall or closed door between it and a place.
    fn is_a_step_from(self, place: Place, spot: Vector) -> bool {
        self.is_walkable(Location { area: place.area, position: spot, facing: 0.0 })
            && self.is_clear_between(place.area, place.position, spot)
    }
}

impl World {
    pub(crate) fn jump_to(&mut self, id: ObjectId, goal: Goal) -> Step {
        let hook = match goal {
            Goal::Object(target) => {
                self.scheduler.hook(HookEvent::CreatureJumpToObject, id).map(|it| it.with("OBJECT", target))
            }
            Goal::Location(spot) => (self.scheduler.hook(HookEvent::CreatureJumpToPoint, id))
                .map(|it| it.with("TARGET_AREA", spot.area).with_position("POS", spot.position)),
        };
        match hook {
            Some(hook) => self.scheduler.defer_unless_skipped(hook, move |world| world.jump_now(id, goal)),
            None => return Step::from_result(self.jump_now(id, goal)),
        }
        Step::Done
    }

    /// Has a creature jump with no action.
    pub fn jump_now(&mut self, id: ObjectId, goal: Goal) -> Attempt {
        let place = self.navigation().landing(id, goal).ok_or("there is no such place to jump to")?;
        self.update_speed(id);
        self.jump_with_associates(id, place, goal.object());
        Ok(())
    }

    /// Moves a creature at once. If that is to another area, its living associates land beside it.
    pub(super) fn jump_with_associates(&mut self, id: ObjectId, place: Place, target: ObjectId) {
        let changes_area = self.objects.area_of(id) != place.area;
        if changes_area {
            self.alert_attackers(id);
        }
        self.jump(id, place, target);
        if !changes_area || self.objects.dialect() == Dialect::Nwn2 {
            return;
        }
        let mut followers = self.factions().associates(id).to_vec();
        let mut next = 0;
        while let Some(&follower) = followers.get(next) {
            next += 1;
            let area = self.objects.area_of(follower);
            if self.objects.is_dead(follower) || [place.area, ObjectId::INVALID].contains(&area) {
                continue;
            }
            // We assume that it gives up a fight, and keeps any other orders.
            if matches!(self.objects.current_action(follower), Some(Action::Attack { .. } | Action::Cast(_)))
            {
                self.discard_actions(follower);
            }
            self.update_speed(follower);
            let spot = self.navigation().free_spot(follower, place, ASSOCIATE_GAP);
            self.jump(follower, spot, id);
            followers.extend(self.factions().associates(follower));
        }
    }
}
