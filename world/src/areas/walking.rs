//! Walking within an area: around walls, and up to closed doors.

use nwhost_types::{ObjectId, Vector};

use super::geometry::{Segment, floor_distance};
use super::journeys::{Journey, Purpose};
use super::placement::{LONGEST_STRIDE, Place, Stride};
use crate::{EventSlot, Field, Goal, LogKind, Objects, Signal, Step, World};

/// How near a walker gets to a creature, a placeable or a closed door.
pub(super) const PERSONAL_SPACE: f32 = 0.5;
/// From how far a creature can handle things.
pub(crate) const ARMS_REACH: f32 = 1.5;
/// From how far a creature handles a door: 1.05 m short of a point 0.9 m before it (measured by OpenWinter).
pub(crate) const DOOR_REACH: f32 = 2.0;
/// A goal that has moved less than this is not worth a new path.
const GOAL_DRIFT: f32 = 0.25;
/// How often a walker looks again at a goal that is moving.
pub(crate) const PURSUIT_MS: u64 = 1000;
/// How long a walker stands at a closed door, for its scripts to deal with it.
const PATIENCE_MS: u64 = 1000;
/// The least speed, in metres a second. Any slower, and the time to cross an area would not fit in a stride.
const LEAST_SPEED: f32 = 0.01;

/// A goal, how fast to go there, and how near is near enough.
#[derive(Clone, Copy)]
pub(crate) struct Approach {
    pub(crate) goal: Goal,
    pub(crate) run: bool,
    pub(crate) range: f32,
}

/// The path that a walker follows, kept from one stride to the next.
#[derive(Clone, Default)]
pub(crate) struct Route {
    /// The position that the path was found for.
    destination: Vector,
    /// The ends of the stretches that are left, last first.
    corners: Vec<Vector>,
    /// When the walker reaches the next corner, if it has set off.
    arrival_ms: Option<u64>,
    is_running: bool,
    pub(super) journey: Journey,
}

/// The closed door that has stopped a walker.
pub(super) struct Blocked(pub(super) ObjectId);

/// A creature on its way somewhere. Any step may set off anything, so it borrows the whole world.
pub(crate) struct Walker<'w> {
    pub(super) world: &'w mut World,
    pub(super) id: ObjectId,
    pub(super) route: &'w mut Route,
    pub(super) purpose: Purpose,
}

impl Route {
    pub(crate) fn is_under_way(&self) -> bool {
        self.arrival_ms.is_some()
    }
}

impl Objects {
    /// Whether a creature that is on the move runs. One that stands gives `None`.
    pub fn is_running(&self, id: ObjectId) -> Option<bool> {
        let object = self.get(id)?;
        object.place.stride.and(Some(object.queue.as_ref()?.progress.route.is_running))
    }

    /// The place at which an object now stands, if it is in an area.
    pub(crate) fn place_of(&self, id: ObjectId) -> Option<Place> {
        self.place_at(self.location(id)?)
    }

    pub(crate) fn locate(&self, goal: Goal) -> Option<Place> {
        match goal {
            Goal::Object(id) => self.place_of(id),
            Goal::Location(location) => self.place_at(location),
        }
    }
}

subsystem! {
    /// Where a creature can go: past which walls, and through which doors and locks.
    pub struct Navigation = navigation();
    reads objects: Objects, tables: Tables, effects: EffectState;
    used by Doors, Search;
    read by Perceiver;
}

impl Navigation<'_> {
    /// The corners of a path that ends within range of a position, last first. Empty if the walker is there.
    fn find_path(self, area: ObjectId, from: Vector, to: Vector, range: f32) -> Option<Vec<Vector>> {
        let (floor, meter) = (self.floor(area)?, &self.objects.meter);
        // Whoever stood on a wall could leave it by either side.
        let range = range.max(if floor.touches_wall(to, meter) { 0.1 } else { 0.0 });
        // One need not get across a pit or a fence to come within range of what is beyond it. We assume that no arm reaches across.
        let straight = Segment::new(from, to);
        let stop = straight.after(straight.length() - range);
        let is_in_line =
            range > DOOR_REACH && floor.is_clear(from, stop, meter) && floor.is_in_sight(from, to, meter);
        let mut corners = if is_in_line { vec![to] } else { floor.path(from, to, meter)? };
        let last = Segment::new(corners.get(1).copied().unwrap_or(from), corners[0]);
        let range = (range - floor_distance(last.to, to)).max(0.0);
        match last.length() - range {
            metres if metres > 0.01 => corners[0] = last.after(metres),
            _ => drop(corners.remove(0)),
        }
        Some(corners)
    }
}

impl World {
    /// Takes the next stride toward a goal in any area. It is done when the walker stands within range.
    pub(crate) fn approach(&mut self, id: ObjectId, route: &mut Route, approach: Approach) -> Step {
        Walker::new(self, id, route, Purpose::Errand).travel(approach)
    }

    /// Stops a walker, and forgets its path.
    pub(crate) fn halt(&mut self, id: ObjectId, route: &mut Route) {
        route.corners.clear();
        if route.arrival_ms.take().is_some() {
            self.log()
                .report(LogKind::Halt, id, |objects| [("at", Some(Field::Position(objects.position(id))))]);
            self.stop_walking(id);
        }
    }
}

impl<'w> Walker<'w> {
    pub(crate) fn new(world: &'w mut World, id: ObjectId, route: &'w mut Route, purpose: Purpose) -> Self {
        Self { world, id, route, purpose }
    }

    pub(super) fn now_ms(&self) -> u64 {
        self.world.objects.now_ms()
    }

    pub(super) fn halt(&mut self) {
        self.world.halt(self.id, self.route);
    }

    /// Takes the next stride toward a position in the walker's own area, or waits at a door on the way.
    pub(super) fn walk(&mut self, to: Vector, approach: Approach) -> Step {
        self.stride(to, approach).unwrap_or_else(|Blocked(door)| self.wait_at_door(door))
    }

    /// Takes the next stride toward a position in the walker's own area, unless a closed door is in the way.
    pub(super) fn stride(&mut self, to: Vector, approach: Approach) -> Result<Step, Blocked> {
        let (id, world, route) = (self.id, &mut *self.world, &mut *self.route);
        let (now_ms, place) = (world.objects.now_ms(), world.objects.existing(id).place);
        let from = place.position_at(now_ms);
        if route.corners.is_empty() || floor_distance(route.destination, to) > GOAL_DRIFT {
            let Some(corners) = world.navigation().find_path(place.area, from, to, approach.range) else {
                return Ok(Step::Failed("walls leave no way there"));
            };
            if corners.is_empty() {
                world.halt(id, route);
            }
            (route.destination, route.corners, route.arrival_ms) = (to, corners, None);
        } else if route.arrival_ms.is_some_and(|arrival_ms| now_ms >= arrival_ms) {
            route.corners.pop();
            route.arrival_ms = None;
        }
        let Some(&corner) = route.corners.last() else {
            world.stop_walking(id);
            return Ok(Step::Done);
        };
        let speed;
        (speed, route.is_running) = world.stats(id).pace(approach.run);
        if speed < LEAST_SPEED {
            return Ok(Step::Failed("the creature is immobile"));
        }

        let stretch = Segment::new(from, corner);
        let mut metres = LONGEST_STRIDE - 0.1;
        // Whoever stopped right in a closed doorway could leave it by either side, so this looks a little past the corner.
        let ahead =
            stretch.at((metres + PERSONAL_SPACE).min(stretch.length() + 0.01) / stretch.length().max(0.001));
        if let Some((door, distance)) = world.navigation().closed_door_across(place.area, from, ahead) {
            if distance > PERSONAL_SPACE + 0.05 {
                metres = distance - PERSONAL_SPACE;
            } else if !(world.objects.is_player(id) && world.doors().open_in_passing(id, door)) {
                world.halt(id, route);
                world.stop_walking(id);
                return Err(Blocked(door));
            }
        }

        let time_for = |metres: f32| ((metres / speed * 1000.0).round() as u64).max(1);
        let (arrival_ms, facing) = match route.arrival_ms {
            Some(arrival_ms) => (arrival_ms, place.facing),
            None => {
                let duration_ms = time_for(stretch.length());
                world.log().report(LogKind::Walk, id, |_| {
                    let [at, to] = [from, corner].map(|position| Some(Field::Position(position)));
                    [("at", at), ("to", to), ("ms", Some(Field::Int(duration_ms as i64)))]
                });
                (now_ms + duration_ms, (corner - from).angle())
            }
        };
        route.arrival_ms = Some(arrival_ms);
        let goal = world.objects.get(approach.goal.object()).map(|goal| goal.place);
        let is_pursuing = goal.is_some_and(|goal| goal.area == place.area && goal.stride.is_some());
        let end_ms =
            arrival_ms.min(now_ms + time_for(metres).min(if is_pursuing { PURSUIT_MS } else { u64::MAX }));
        let to_corner = Some(Stride { to: corner, start_ms: now_ms, end_ms: arrival_ms });
        let to = Place { position: from, stride: to_corner, ..place }.position_at(end_ms);
        let stride = Some(Stride { to, start_ms: now_ms, end_ms });
        world.set_place(id, Place { area: place.area, position: from, facing, stride });
        Ok(Step::SleepUntil(end_ms))
    }

    pub(super) fn report_blocked(&mut self, door: ObjectId) {
        self.world.log().report_target(LogKind::Blocked, self.id, door);
        self.world.scheduler.signal(self.id, Signal::By(EventSlot::Blocked, door));
    }

    /// Fires OnBlocked, and gives up if the door is still in the way a little later.
    pub(super) fn wait_at_door(&mut self, door: ObjectId) -> Step {
        let now_ms = self.now_ms();
        let blocked = &mut self.world.objects.queue(self.id).blocked;
        match blocked.filter(|&(last, until_ms)| last == door && now_ms <= until_ms) {
            Some((_, until_ms)) if now_ms < until_ms => Step::SleepUntil(until_ms),
            Some(_) => Step::Failed("a closed door is in the way"),
            None => {
                *blocked = Some((door, now_ms + PATIENCE_MS));
                self.report_blocked(door);
                Step::SleepUntil(now_ms + PATIENCE_MS)
            }
        }
    }
}
