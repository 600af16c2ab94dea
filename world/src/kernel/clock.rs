//! Reading and setting the game's clock.

use nwhost_types::ObjectId;

use crate::{Calendar, Date, DayPart, LogKind, Objects, World};

/// The last year that the game's documentation allows.
const LAST_YEAR: i32 = 32_000;

/// A script's seconds as whole milliseconds. What is negative or not a number counts as 0.
#[inline]
pub fn milliseconds(seconds: f32) -> u64 {
    ((seconds * 1000.0) as u32).into()
}

/// Game time, which only runs forward, and the calendar's reading, which scripts may also set forward.
#[derive(Clone, Copy)]
pub struct Clock {
    now_ms: u64,
    /// The calendar's reading when no game time has passed.
    offset_ms: i64,
    /// What dates are ahead of that reading. It keeps the date as it is when the length of an hour changes.
    date_shift_ms: i64,
    calendar: Calendar,
}

impl Clock {
    pub(crate) fn new(calendar: Calendar, now_ms: u64) -> Self {
        let offset_ms = calendar.instant(calendar.start).max(0) - now_ms as i64;
        Self { now_ms, offset_ms, date_shift_ms: 0, calendar }
    }

    /// Game milliseconds since the module was first loaded. Setting the calendar does not change this.
    #[inline]
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    pub(crate) fn advance_to(&mut self, now_ms: u64) {
        self.now_ms = now_ms;
    }

    pub fn date(&self) -> Date {
        self.calendar.date(self.date_ms())
    }

    pub fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    /// Changes the length of an hour, or when dawn and dusk come. We assume that the date and the time of day stay.
    pub fn change_calendar(&mut self, change: impl FnOnce(&mut Calendar)) {
        let (date_ms, old_hour_ms) = (self.date_ms(), self.calendar.hour_ms());
        change(&mut self.calendar);
        let hour_ms = self.calendar.hour_ms();
        self.date_shift_ms +=
            date_ms / old_hour_ms * hour_ms + date_ms % old_hour_ms * hour_ms / old_hour_ms - date_ms;
    }

    /// A reading of the calendar as the game keeps it: a day, and the milliseconds into that.
    pub fn day_and_time(&self, calendar_ms: i64) -> (i32, i32) {
        let (date_ms, day_ms) =
            (calendar_ms.saturating_add(self.date_shift_ms).max(0), self.calendar.day_ms());
        ((date_ms / day_ms) as i32, (date_ms % day_ms) as i32)
    }

    /// The calendar's reading on a day, some milliseconds into it.
    pub fn reading_at(&self, day: i32, time_ms: i32) -> i64 {
        i64::from(day) * self.calendar.day_ms() + i64::from(time_ms) - self.date_shift_ms
    }

    fn date_ms(&self) -> i64 {
        self.calendar_ms() + self.date_shift_ms
    }

    /// What the clock shows, with 60 minutes to the hour.
    pub fn minute_of_day(&self) -> u16 {
        self.calendar.minute_of_day(self.date_ms())
    }

    pub fn part_of_day(&self) -> DayPart {
        self.calendar.part_of_day(self.date().hour)
    }

    pub(crate) fn ms_until_next_hour(&self) -> u64 {
        (self.calendar.hour_ms() - self.calendar_ms() % self.calendar.hour_ms()) as u64
    }

    /// The calendar's reading, in milliseconds since the year 0 began.
    pub fn calendar_ms(&self) -> i64 {
        self.offset_ms + self.now_ms() as i64
    }
}

impl Objects {
    /// Game milliseconds since the module was first loaded.
    #[inline]
    pub fn now_ms(&self) -> u64 {
        self.clock.now_ms()
    }
}

impl World {
    /// Sets the time of day. An earlier time means that time tomorrow, and oversized fields carry.
    pub fn set_time(&mut self, hour: i32, minute: i32, second: i32, millisecond: i32) {
        if hour.min(minute).min(second).min(millisecond) >= 0 {
            let clock = self.objects.clock;
            let instant = clock.calendar.instant(Date { hour, minute, second, millisecond, ..clock.date() });
            self.skip_to(if instant < clock.date_ms() { instant + clock.calendar.day_ms() } else { instant });
        }
    }

    /// Sets the date and keeps the time of day. A date in the past is ignored.
    pub fn set_date(&mut self, year: i32, month: i32, day: i32) {
        let clock = self.objects.clock;
        self.skip_to(clock.calendar.instant(Date { year, month, day, ..clock.date() }));
    }

    /// Delays and durations run on the calendar, so those that a skip passes fall due at once.
    fn skip_to(&mut self, instant: i64) {
        let skipped_ms = instant.saturating_sub(self.objects.clock.date_ms());
        if skipped_ms > 0 && self.objects.clock.calendar.date(instant).year <= LAST_YEAR {
            self.objects.clock.offset_ms += skipped_ms;
            self.reschedule(skipped_ms as u64);
            let text = self.objects.clock.date().to_string();
            self.log().write(LogKind::Clock, ObjectId::MODULE, text.as_bytes(), Vec::new());
        }
    }
}
