//! A recording as the replay page reads it. `viewer/page/recording.js` has the same types.
//!
//! Times are game milliseconds. A text is an index into [`Recording::texts`], and an object goes by its id.

use serde::Serialize;

pub(super) type Text = u32;

/// A run as the replay page shows it: each object's track, and the log.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recording {
    pub end_ms: u64,
    /// Whether the recording reached its limit, which ended the run.
    pub is_full: bool,
    pub(super) hour_ms: i64,
    pub(super) dawn_hour: i32,
    pub(super) dusk_hour: i32,
    /// From each of these times on, the calendar is so far ahead of the game's time.
    pub(super) clock: Vec<(u64, i64)>,
    pub(super) texts: Vec<String>,
    pub(super) objects: Vec<Track>,
    pub(super) log: Vec<Line>,
}

/// One object's life.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Track {
    pub(super) id: u32,
    pub(super) kind: &'static str,
    pub(super) is_player: bool,
    pub(super) born_ms: u64,
    pub(super) gone_ms: Option<u64>,
    pub(super) floor: Option<Floor>,
    pub(super) footprint: Option<Footprint>,
    /// The area that a door or a trigger first led to.
    pub(super) leads_to: Option<u32>,
    pub(super) states: Vec<(u64, State)>,
    pub(super) moves: Vec<Move>,
    /// The time, the number of actions, and the first few of them.
    pub(super) queues: Vec<(u64, usize, Vec<Text>)>,
    pub(super) variables: Vec<Variable>,
}

#[derive(Debug, Serialize)]
pub(super) struct Floor {
    pub(super) size: [f32; 2],
    pub(super) interior: bool,
    pub(super) walls: Vec<Vec<[f32; 2]>>,
    /// The lines that block walking and not sight.
    pub(super) fences: Vec<[[f32; 2]; 2]>,
    /// Boxes, each by two opposite corners.
    pub(super) rock: Vec<[[f32; 2]; 2]>,
    pub(super) pits: Vec<[[f32; 2]; 2]>,
}

impl Floor {
    pub(super) fn bytes(&self) -> usize {
        let walls = self.walls.iter().map(|wall| size_of_val(&wall[..]));
        walls.chain([&self.fences, &self.rock, &self.pits].map(|pairs| size_of_val(&pairs[..]))).sum()
    }
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Footprint {
    Radius(f32),
    Corners(Vec<[f32; 2]>),
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct State {
    pub(super) label: Text,
    pub(super) name: Text,
    /// The hit points, now and at most.
    pub(super) hit_points: Option<(i32, i32)>,
    pub(super) is_hostile: bool,
    pub(super) is_useable: bool,
    pub(super) is_open: bool,
    pub(super) is_locked: bool,
}

/// A straight walk, or a stay if it takes no time. Positions are in centimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(into = "(u64, Option<u32>, i32, i32, i32, i32, u64, u16)")]
pub(super) struct Move {
    pub(super) start_ms: u64,
    pub(super) area: Option<u32>,
    pub(super) from: [i32; 2],
    pub(super) to: [i32; 2],
    pub(super) duration_ms: u64,
    pub(super) facing: u16,
}

#[derive(Debug, Serialize)]
pub(super) struct Variable {
    pub(super) name: Text,
    #[serde(rename = "type")]
    pub(super) kind: &'static str,
    pub(super) times: Vec<u64>,
    /// The value from each time on, or `None` from when the variable was deleted.
    pub(super) values: Vec<Option<Sample>>,
}

/// The value of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Sample {
    Int(i32),
    Float(f32),
    /// A float that JSON has no number for, which is written as `[]`.
    NotFinite(),
    Object(u32),
    Text(Text),
}

/// The time, the kind, the object, what it did or said, and the other object that this names.
pub(super) type Line = (u64, &'static str, Option<u32>, Text, Option<u32>);

impl From<Move> for (u64, Option<u32>, i32, i32, i32, i32, u64, u16) {
    fn from(Move { start_ms, area, from, to, duration_ms, facing }: Move) -> Self {
        (start_ms, area, from[0], from[1], to[0], to[1], duration_ms, facing)
    }
}

impl Move {
    /// Takes in the next move if that only goes on with this one, as most strides and most touches do.
    pub(super) fn absorb(&mut self, next: Move) -> bool {
        /// Rounding to centimetres and milliseconds moves a walker by less than this.
        const TOLERANCE_CM: f64 = 3.0;
        let is_near = |a: [f64; 2], b: [f64; 2]| (0..2).all(|axis| (a[axis] - b[axis]).abs() < TOLERANCE_CM);
        if (self.area, self.facing) != (next.area, next.facing)
            || !is_near(self.at(next.start_ms), next.at(0))
        {
            return false;
        }
        let end_ms = self.start_ms + self.duration_ms;
        if next.duration_ms == 0 && next.start_ms >= end_ms {
            return true;
        }
        let joined =
            Move { to: next.to, duration_ms: next.start_ms + next.duration_ms - self.start_ms, ..*self };
        let goes_on =
            self.duration_ms > 0 && next.start_ms <= end_ms && is_near(joined.at(next.start_ms), next.at(0));
        if goes_on {
            *self = joined;
        }
        goes_on
    }

    fn at(&self, time_ms: u64) -> [f64; 2] {
        let gone_ms = time_ms.saturating_sub(self.start_ms).min(self.duration_ms);
        let share = gone_ms as f64 / self.duration_ms.max(1) as f64;
        [0, 1].map(|axis| f64::from(self.from[axis]) + f64::from(self.to[axis] - self.from[axis]) * share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn eastward(start_ms: u64, from: i32, to: i32, duration_ms: u64) -> Move {
        Move { start_ms, from: [from, 0], to: [to, 0], duration_ms, ..Move::default() }
    }

    #[test]
    fn strides_join_only_if_the_walker_stays_on_time() {
        let first = eastward(1000, 0, 800, 4000);
        for (next, joined) in [
            (eastward(5000, 800, 1000, 1000), Some(eastward(1000, 0, 1000, 5000))),
            // It halts on the way, and then it stands at the end.
            (eastward(3000, 400, 400, 0), Some(eastward(1000, 0, 400, 2000))),
            (eastward(5000, 800, 800, 0), Some(first)),
            // It runs, it has paused, and it jumps.
            (eastward(5000, 800, 1200, 1000), None),
            (eastward(6000, 800, 1000, 1000), None),
            (eastward(9000, 100, 100, 0), None),
        ] {
            let mut walk = first;
            assert_eq!(walk.absorb(next).then_some(walk), joined, "{next:?}");
        }
    }
}
