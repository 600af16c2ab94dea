//! The calendar and the time of day.

use nwhost_host::{Host, routine};
use nwhost_world::DayPart;

/// Declares the routines that read a field of the date.
macro_rules! date_fields {
    ($($(#[$doc:meta])* $name:ident = $field:ident;)*) => {$(
        $(#[$doc])*
        #[routine]
        fn $name(host: &Host) -> i32 {
            host.world.objects.clock.date().$field
        }
    )*};
}

date_fields! {
    /// The year.
    get_calendar_year = year;
    /// The month, from 1 to 12.
    get_calendar_month = month;
    /// The day of the month, from 1 to 28.
    get_calendar_day = day;
    /// The hour, from 0 to 23.
    get_time_hour = hour;
    /// The minute, which counts only up to the module's minutes in an hour.
    get_time_minute = minute;
    /// The second, from 0 to 59.
    get_time_second = second;
    /// The millisecond, from 0 to 999.
    get_time_millisecond = millisecond;
}

/// Whether it is the module's dawn hour.
#[routine]
fn get_is_dawn(host: &Host) -> bool {
    host.world.objects.clock.part_of_day() == DayPart::Dawn
}

/// Whether it is after the dawn hour and before the dusk hour.
#[routine]
fn get_is_day(host: &Host) -> bool {
    host.world.objects.clock.part_of_day() == DayPart::Day
}

/// Whether it is the module's dusk hour.
#[routine]
fn get_is_dusk(host: &Host) -> bool {
    host.world.objects.clock.part_of_day() == DayPart::Dusk
}

/// Whether it is after the dusk hour and before the dawn hour.
#[routine]
fn get_is_night(host: &Host) -> bool {
    host.world.objects.clock.part_of_day() == DayPart::Night
}

/// How long some game hours last.
#[routine]
fn hours_to_seconds(host: &Host, hours: i32) -> f32 {
    (i64::from(hours) * host.world.objects.clock.calendar().hour_ms() / 1000) as f32
}

/// Moves the clock forward to a time of day, tomorrow's if it has passed. Oversized fields carry.
/// The delays and effect durations that it skips fall due at once; the log's time runs on unchanged.
#[routine]
fn set_time(host: &mut Host, hour: i32, minute: i32, second: i32, millisecond: i32) {
    host.world.set_time(hour, minute, second, millisecond);
    host.flush_log();
}

/// Moves the calendar forward to a date, in the same way as `SetTime`. A past date, or one after the year 32000, is ignored.
#[routine]
fn set_calendar(host: &mut Host, year: i32, month: i32, day: i32) {
    host.world.set_date(year, month, day);
    host.flush_log();
}

/// 60, which the Lexicon gives for a game that runs well. Scripts take no game time here, so this server never lags.
/// To try what a module does when one does, mock it.
#[routine]
fn get_tick_rate() -> i32 {
    60
}
