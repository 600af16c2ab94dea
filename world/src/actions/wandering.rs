//! Movement with no fixed goal: wandering, fleeing and following.

use nwhost_types::{Dialect, Location, ObjectId, Vector};

use super::{Goal, Progress, Step};
use crate::areas::geometry::floor_distance;
use crate::areas::walking::{Approach, PURSUIT_MS};
use crate::{Navigation, World};

/// A random walk in NWN2 stays within this distance of its start, which we assume.
const WANDER_RADIUS: f32 = 5.0;
/// In NWN2 a follower runs while it is this much farther off than it should be.
const RUNNING_GAP: f32 = 5.0;
/// A follower jumps once it has been this much too far off, which we assume, for this long.
const TRAILING_GAP: f32 = 3.0;
const CATCH_UP_MS: u64 = 15_000;

impl Navigation<'_> {
    /// The straight run that gains the most distance from a threat, if one is needed and gains any.
    fn escape(self, id: ObjectId, threat: Goal, range: f32) -> Option<Location> {
        const LEAST_GAIN: f32 = 0.2;
        const LONGEST_RUN: f32 = 1000.0;
        let here = self.objects.location(id)?;
        let threat = self.objects.locate(threat).filter(|threat| threat.area == here.area)?.position;
        let distance = Some(floor_distance(here.position, threat)).filter(|&distance| distance < range)?;
        let away = if distance > 0.0 { (here.position - threat).angle() } else { here.facing };
        // In EE it goes the whole range from where it stands (measured by OpenWinter).
        let shortfall =
            if self.objects.dialect() == Dialect::Ee { range } else { range - distance + 1.5 * LEAST_GAIN };
        let length = shortfall.min(LONGEST_RUN);
        let turns = [90.0, -90.0, 60.0, -60.0, 30.0, -30.0, 0.0].into_iter();
        let ends = turns
            .map(|turn| self.straight_toward(here, here.position + Vector::from_angle(away + turn) * length));
        let gain = |end: &Location| floor_distance(end.position, threat) - distance;
        ends.max_by(|a, b| gain(a).total_cmp(&gain(b))).filter(|end| gain(end) >= LEAST_GAIN)
    }

    fn straight_toward(self, from: Location, to: Vector) -> Location {
        let floor = self.floor(from.area).expect("places lie in areas");
        Location { position: floor.farthest_toward(from.position, to, &self.objects.meter), ..from }
    }
}

impl World {
    /// In EE, strolls 5 to 8 m out and back again, and rests for 2 to 3 seconds (OpenWinter, CONDITIONS.md). In NWN2,
    /// strolls to random spots near where it began, and rests for 1 to 4 seconds at each.
    pub(crate) fn wander(&mut self, id: ObjectId, progress: &mut Progress) -> Step {
        let Some(here) = self.objects.location(id) else { return Step::Failed("the creature is in no area") };
        let home = *progress.home.get_or_insert(here);
        if let Some(until_ms) = progress.until_ms.filter(|&until_ms| until_ms > self.objects.now_ms()) {
            return Step::SleepUntil(until_ms);
        }
        let is_ee = self.objects.dialect() == Dialect::Ee;
        if progress.heading.is_none() {
            let random = self.objects.random(id);
            let (direction, share) = (Vector::from_angle(360.0 * random.fraction()), random.fraction());
            let metres = if !is_ee {
                WANDER_RADIUS * share.sqrt()
            } else if floor_distance(here.position, home.position) < 1.0 {
                5.0 + 3.0 * share
            } else {
                0.0
            };
            let offset = direction * metres;
            progress.heading = Some(self.navigation().straight_toward(here, home.position + offset));
        }
        self.keep_heading(id, progress, false).unwrap_or_else(|_| {
            progress.until_ms = None;
            let random = self.objects.random(id);
            let rest_ms = if is_ee { 2000 + random.below(1000) } else { 1000 + random.below(3000) };
            self.wait_for(progress, rest_ms.into())
        })
    }

    /// Moves off until the threat is out of range, or the creature is cornered.
    pub(crate) fn flee(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        threat: Goal,
        run: bool,
        range: f32,
    ) -> Step {
        // It stands a moment before it sets off (measured by OpenWinter).
        let is_starting =
            progress.until_ms.is_some() || self.navigation().escape(id, threat, range).is_some();
        if is_starting && self.objects.dialect() == Dialect::Ee {
            let delay_ms = self.objects.vary_ms(id, 370, 300..=370);
            if let Step::SleepUntil(time_ms) = self.wait_for(progress, delay_ms) {
                return Step::SleepUntil(time_ms);
            }
        }
        loop {
            if progress.heading.is_none() {
                progress.heading = self.navigation().escape(id, threat, range);
                if progress.heading.is_none() {
                    return Step::Done;
                }
            }
            match self.keep_heading(id, progress, run) {
                Err(Step::Done) => {}
                Ok(step) | Err(step) => return step,
            }
        }
    }

    /// Keeps near a leader for as long as that exists.
    pub(crate) fn follow(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        leader: ObjectId,
        distance: f32,
    ) -> Step {
        if !self.objects.is_valid(leader) {
            return Step::Failed("there is no such creature to follow");
        }
        let range = distance.max(1.0);
        let (gap, is_ee) = (self.objects.distance(id, leader), self.objects.dialect() == Dialect::Ee);
        // It always runs, and jumps to a leader that it has not caught up with for a while (Lexicon).
        let run = is_ee || gap.is_none_or(|gap| gap > range + RUNNING_GAP);
        let now_ms = self.objects.now_ms();
        if !is_ee || gap.is_none_or(|gap| gap <= range + TRAILING_GAP) {
            progress.until_ms = None;
        } else if now_ms >= *progress.until_ms.get_or_insert(now_ms + CATCH_UP_MS) {
            self.halt(id, &mut progress.route);
            self.jump_to(id, Goal::Object(leader));
        }
        match self.approach(id, &mut progress.route, Approach { goal: Goal::Object(leader), run, range }) {
            Step::SleepUntil(time_ms) => Step::SleepUntil(time_ms),
            _ => {
                self.halt(id, &mut progress.route);
                Step::SleepUntil(self.objects.now_ms() + PURSUIT_MS)
            }
        }
    }

    /// Walks on toward the heading. Once that is over, the error says how it ended.
    fn keep_heading(&mut self, id: ObjectId, progress: &mut Progress, run: bool) -> Result<Step, Step> {
        let goal = Goal::Location(progress.heading.unwrap_or_default());
        match self.approach(id, &mut progress.route, Approach { goal, run, range: 0.0 }) {
            Step::SleepUntil(time_ms) => Ok(Step::SleepUntil(time_ms)),
            ending => {
                self.halt(id, &mut progress.route);
                progress.heading = None;
                Err(ending)
            }
        }
    }
}
