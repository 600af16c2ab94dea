//! Dates and times, with the many ways in which MySQL lets them be written.

use chrono::{DateTime, Datelike, NaiveDate, Timelike};

/// A second, in the microseconds that all times are counted in.
pub(crate) const SECOND: i64 = 1_000_000;
pub(crate) const DAY: i64 = 86_400 * SECOND;

/// A date with a time of day. MySQL allows zero for any part of the date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment {
    pub(crate) year: i64,
    pub(crate) month: i64,
    pub(crate) day: i64,
    pub(crate) time: Duration,
}

/// A value of the type `TIME`, in microseconds. It may be negative, or longer than a day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Duration(pub(crate) i64);

/// What a text has turned out to hold.
pub(crate) struct Parsed<T> {
    pub(crate) value: T,
    pub(crate) has_time: bool,
    /// Whether nothing follows the value.
    pub(crate) is_whole: bool,
}

impl Moment {
    /// The moment some microseconds after the start of 1970, if that is before the year 10,000.
    pub(crate) fn from_unix(microseconds: i64) -> Option<Self> {
        let at = DateTime::from_timestamp_micros(microseconds)?;
        let time = i64::from(at.num_seconds_from_midnight()) * SECOND + microseconds.rem_euclid(SECOND);
        Self { year: at.year().into(), month: at.month().into(), day: at.day().into(), time: Duration(time) }
            .checked()
    }

    pub(crate) fn unix(self) -> Option<i64> {
        Some(self.date()?.and_hms_opt(0, 0, 0)?.and_utc().timestamp_micros() + self.time.0)
    }

    /// The day in the calendar, unless its month or day is zero.
    pub(crate) fn date(self) -> Option<NaiveDate> {
        NaiveDate::from_ymd_opt(self.year as i32, self.month as u32, self.day as u32)
    }

    pub(crate) fn midnight(self) -> Self {
        Self { time: Duration(0), ..self }
    }

    pub(crate) fn days_in_month(self) -> i64 {
        Self { day: 1, ..self }.date().map_or(31, |date| date.num_days_in_month().into())
    }

    /// This, if MySQL takes it for a date.
    pub(crate) fn checked(self) -> Option<Self> {
        let is_date = (0..=9999).contains(&self.year) && (0..=12).contains(&self.month);
        (is_date && (0..=self.days_in_month()).contains(&self.day) && (0..DAY).contains(&self.time.0))
            .then_some(self)
    }

    /// Reads a date with any signs between its parts, or with none, and perhaps a time after it.
    pub(crate) fn parse(text: &str) -> Option<Parsed<Self>> {
        let mut rest = text.trim_ascii();
        let run = count_digits(rest);
        let is_packed = run > 4;
        let year_digits = if is_packed && ![8, 14].contains(&run) { 2 } else { run.min(4) };
        let mut parts = vec![take_digits(&mut rest, year_digits)?];
        while parts.len() < 6 {
            let is_gap = |sign: char| {
                !is_packed && sign.is_ascii_punctuation() || parts.len() == 3 && [' ', 'T'].contains(&sign)
            };
            let mut next = rest.trim_start_matches(is_gap);
            parts.push(match take_digits(&mut next, if is_packed { 2 } else { 6 }) {
                Some(part) => part,
                None => break,
            });
            rest = next;
        }
        let (count, fraction) = (parts.len(), take_fraction(&mut rest));
        parts.resize(6, 0);
        let is_short = year_digits == 2 && parts.iter().any(|&part| part != 0);
        let year = if is_short { full_year(parts[0]) } else { parts[0] };
        let time = Duration::of(parts[3], parts[4], parts[5], fraction).filter(|_| count >= 3)?;
        let value = Self { year, month: parts[1], day: parts[2], time }.checked()?;
        Some(Parsed { value, has_time: count > 3, is_whole: rest.is_empty() })
    }

    /// Writes the date, and the time with some digits of a second if there is a precision.
    pub(crate) fn format(self, precision: Option<u8>) -> String {
        let date = format!("{:04}-{:02}-{:02}", self.year, self.month, self.day);
        match precision {
            Some(precision) => format!("{date} {}", self.time.format(precision)),
            None => date,
        }
    }
}

impl Duration {
    pub(crate) const MAX: i64 = 839 * 3600 * SECOND - 1;

    pub(crate) fn of(hours: i64, minutes: i64, seconds: i64, microseconds: i64) -> Option<Self> {
        ((0..60).contains(&minutes) && (0..60).contains(&seconds))
            .then(|| Self(((hours * 60 + minutes) * 60 + seconds) * SECOND + microseconds))
    }

    /// The nearest duration that the type can hold.
    pub(crate) fn clamped(microseconds: i64) -> Self {
        Self(microseconds.clamp(-Self::MAX, Self::MAX))
    }

    /// The hours, minutes, seconds and microseconds, without a sign.
    pub(crate) fn parts(self) -> [i64; 4] {
        let seconds = self.0.abs() / SECOND;
        [seconds / 3600, seconds / 60 % 60, seconds % 60, self.0.abs() % SECOND]
    }

    /// Reads `[DAYS ]HH:MM[:SS]`, or digits that end with the seconds, or the time of a date.
    pub(crate) fn parse(text: &str) -> Option<Parsed<Self>> {
        let text = text.trim_ascii();
        if let Some(Parsed { value, is_whole, .. }) =
            Moment::parse(text).filter(|it| it.has_time && text.len() >= 12)
        {
            return Some(Parsed { value: value.time, has_time: true, is_whole });
        }
        let mut rest = text.strip_prefix('-').unwrap_or(text);
        let first = take_digits(&mut rest, 9)?;
        let mut after = |sign: char| {
            let mut next = rest.strip_prefix(sign)?;
            take_digits(&mut next, 9).inspect(|_| rest = next)
        };
        let [hours, minutes, seconds] = match (after(' '), after(':'), after(':')) {
            (None, None, _) => [first / 10_000, first / 100 % 100, first % 100],
            (hours, minutes, seconds) => {
                let hours = hours.map_or(first, |hours| first.min(100) * 24 + hours);
                [hours, minutes.unwrap_or(0), seconds.unwrap_or(0)]
            }
        };
        let length = Self::of(hours, minutes, seconds, take_fraction(&mut rest))?.0;
        let value = Self::clamped(if text.starts_with('-') { -length } else { length });
        Some(Parsed { value, has_time: true, is_whole: rest.is_empty() && length <= Self::MAX })
    }

    pub(crate) fn format(self, precision: u8) -> String {
        let [hours, minutes, seconds, microseconds] = self.parts();
        let fraction = format!(".{microseconds:06}");
        let fraction = &fraction[..if precision == 0 { 0 } else { usize::from(precision) + 1 }];
        format!("{}{hours:02}:{minutes:02}:{seconds:02}{fraction}", if self.0 < 0 { "-" } else { "" })
    }
}

/// The year that two digits stand for, from 1970 to 2069.
pub(crate) fn full_year(year: i64) -> i64 {
    year + if year < 70 { 2000 } else { 1900 }
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Takes up to some digits from the start of a text.
pub(crate) fn take_digits(text: &mut &str, most: usize) -> Option<i64> {
    let (digits, rest) = text.split_at(count_digits(text).min(most));
    *text = rest;
    digits.parse().ok()
}

/// Takes a point and the digits after it, and gives the microseconds that they stand for.
fn take_fraction(text: &mut &str) -> i64 {
    let Some(after) = text.strip_prefix('.') else { return 0 };
    let (digits, rest) = after.split_at(count_digits(after));
    *text = rest;
    format!("{digits:0<6.6}").parse().unwrap_or(0)
}
