//! The game's calendar: 12 months of 28 days, with hours that last a few real minutes.

use std::fmt;

/// A module's clock settings.
#[derive(Clone, Copy, Debug)]
pub struct Calendar {
    /// The real minutes that a game hour lasts, from 1 to 240, or through NWNX to 255.
    pub minutes_per_hour: u32,
    pub dawn_hour: i32,
    pub dusk_hour: i32,
    pub start: Date,
}

/// A reading of the clock. Months and days count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: i32,
    pub month: i32,
    pub day: i32,
    pub hour: i32,
    pub minute: i32,
    pub second: i32,
    pub millisecond: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DayPart {
    Dawn,
    Day,
    Dusk,
    Night,
}

impl Default for Calendar {
    /// What the toolset gives a new module.
    fn default() -> Self {
        let start = Date { year: 1372, month: 6, day: 1, hour: 13, minute: 0, second: 0, millisecond: 0 };
        Self { minutes_per_hour: 2, dawn_hour: 6, dusk_hour: 18, start }
    }
}

impl Calendar {
    pub fn hour_ms(&self) -> i64 {
        i64::from(self.minutes_per_hour.clamp(1, 255)) * 60_000
    }

    pub(crate) fn day_ms(&self) -> i64 {
        24 * self.hour_ms()
    }

    /// Milliseconds since the year 0 began. Oversized fields carry.
    pub(crate) fn instant(&self, date: Date) -> i64 {
        let months = i64::from(date.year.clamp(0, 1 << 20)) * 12 + i64::from(date.month) - 1;
        let days = months * 28 + i64::from(date.day) - 1;
        let seconds = i64::from(date.minute) * 60 + i64::from(date.second);
        let time = i64::from(date.hour) * self.hour_ms() + seconds * 1000 + i64::from(date.millisecond);
        days.saturating_mul(self.day_ms()).saturating_add(time)
    }

    pub(crate) fn date(&self, instant: i64) -> Date {
        let (hours, rest) = (instant / self.hour_ms(), instant % self.hour_ms());
        let days = hours / 24;
        Date {
            year: (days / (12 * 28)) as i32,
            month: (days / 28 % 12 + 1) as i32,
            day: (days % 28 + 1) as i32,
            hour: (hours % 24) as i32,
            minute: (rest / 60_000) as i32,
            second: (rest / 1000 % 60) as i32,
            millisecond: (rest % 1000) as i32,
        }
    }

    pub(crate) fn minute_of_day(&self, instant: i64) -> u16 {
        (instant % self.day_ms() * 60 / self.hour_ms()) as u16
    }

    /// Dawn and dusk each last the one hour.
    pub(crate) fn part_of_day(&self, hour: i32) -> DayPart {
        let since_dawn = |hour: i32| hour.wrapping_sub(self.dawn_hour).rem_euclid(24);
        match since_dawn(hour) {
            0 => DayPart::Dawn,
            hours if hours < since_dawn(self.dusk_hour) => DayPart::Day,
            hours if hours == since_dawn(self.dusk_hour) => DayPart::Dusk,
            _ => DayPart::Night,
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { year, month, day, hour, minute, second, .. } = self;
        write!(f, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn every_instant_reads_back_from_its_date() {
        let mut random = Random::derive(0, b"calendar", 0);
        for _ in 0..10_000 {
            let calendar = Calendar { minutes_per_hour: 1 + random.below(240), ..Calendar::default() };
            let instant = i64::from(random.below(u32::MAX)) * i64::from(random.below(1000));
            let date = calendar.date(instant);
            assert_eq!(calendar.instant(date), instant);
            assert!(date.month <= 12 && date.day <= 28 && date.minute < calendar.minutes_per_hour as i32);
        }
    }

    /// The example is the one that `nwscript.nss` gives for `SetCalendar`.
    #[test]
    fn oversized_fields_carry() {
        let calendar = Calendar::default();
        let date = calendar.date(calendar.instant(Date { year: 1350, month: 33, day: 10, ..calendar.start }));
        assert_eq!((date.year, date.month, date.day), (1352, 9, 10));
    }

    #[test]
    fn dawn_and_dusk_last_an_hour() {
        let parts = [5, 6, 7, 17, 18, 19].map(|hour| Calendar::default().part_of_day(hour));
        assert_eq!(
            parts,
            [DayPart::Night, DayPart::Dawn, DayPart::Day, DayPart::Day, DayPart::Dusk, DayPart::Night]
        );
    }
}
