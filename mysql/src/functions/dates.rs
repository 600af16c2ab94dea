//! Functions on dates and times. The time zone is UTC.

use bigdecimal::{BigDecimal, ToPrimitive};
use chrono::{Datelike, NaiveDate};

use super::Function;
use crate::Result;
use crate::error::unsupported;
use crate::translate::Operand;
use crate::values::dates::full_year;
use crate::values::{DAY, Datum, Duration, IntoValue, Moment, SECOND, Type};

/// What `TO_DAYS` gives for the first day of 1970.
const DAYS_AT_1970: i64 = 719_528;

pub(super) fn named(name: &str, operands: &[Operand]) -> Result<Option<Function>> {
    let name = name.strip_prefix("EXTRACT ").unwrap_or(name);
    let of_moment = |part: fn(Moment) -> Option<i64>| {
        Function::new(Type::INT, move |it| Ok(it[0].moment()?.and_then(part)))
    };
    let of_date = |part: fn(NaiveDate) -> u32| {
        Function::new(Type::INT, move |it| {
            Ok(it[0].moment()?.and_then(Moment::date).map(|date| i64::from(part(date))))
        })
    };
    let of_time =
        |at: usize| Function::new(Type::INT, move |it| Ok(it[0].duration()?.map(|time| time.parts()[at])));
    let digits = || operands.iter().map(precision).max().unwrap_or(0);
    Ok(Some(match (name, operands) {
        ("DATE", [_]) => Function::new(Type::Date, |it| it[0].moment()),
        ("TIME", [_]) => Function::new(Type::Time(digits()), |it| it[0].duration()),
        ("TIMESTAMP", [_]) => Function::new(Type::DateTime(digits()), |it| it[0].moment()),
        ("TIMESTAMP", [_, _]) => Function::new(Type::DateTime(digits()), |it| later(it, 1)),
        ("YEAR", [_]) => of_moment(|it| Some(it.year)),
        ("QUARTER", [_]) => of_moment(|it| Some((it.month + 2) / 3)),
        ("MONTH", [_]) => of_moment(|it| Some(it.month)),
        ("YEAR_MONTH", [_]) => of_moment(|it| Some(it.year * 100 + it.month)),
        ("DAY" | "DAYOFMONTH", [_]) => of_moment(|it| Some(it.day)),
        ("DAYOFYEAR", [_]) => of_date(|date| date.ordinal()),
        ("DAYOFWEEK", [_]) => of_date(|date| date.weekday().number_from_sunday()),
        ("WEEKDAY", [_]) => of_date(|date| date.weekday().num_days_from_monday()),
        ("WEEKOFYEAR", [_]) => of_date(|date| date.iso_week().week()),
        ("WEEK", [_] | [_, _]) => Function::new(Type::INT, |it| Ok(week_of(it, 0)?.map(|(_, week)| week))),
        ("YEARWEEK", [_] | [_, _]) => {
            Function::new(Type::INT, |it| Ok(week_of(it, 2)?.map(|(year, week)| year * 100 + week)))
        }
        ("HOUR", [_]) => of_time(0),
        ("MINUTE", [_]) => of_time(1),
        ("SECOND", [_]) => of_time(2),
        ("MICROSECOND", [_]) => of_time(3),
        ("TO_DAYS", [_]) => of_moment(days),
        ("TO_SECONDS", [_]) => of_moment(|it| Some((days(it)? * DAY + it.time.0) / SECOND)),
        ("FROM_DAYS", [_]) => Function::new(Type::Date, |it| {
            let days = it[0].int()?;
            Ok(Moment::from_unix((days - DAYS_AT_1970).saturating_mul(DAY))
                .filter(|_| days > 365)
                .unwrap_or_default())
        }),
        ("DATEDIFF", [_, _]) => Function::new(Type::INT, |it| {
            Ok(it[0]
                .moment()?
                .and_then(days)
                .zip(it[1].moment()?.and_then(days))
                .map(|(left, right)| left - right))
        }),
        ("LAST_DAY", [_]) => Function::new(Type::Date, |it| {
            Ok(it[0].moment()?.filter(|it| it.month > 0).map(|it| Moment { day: it.days_in_month(), ..it }))
        }),
        ("MAKEDATE", [_, _]) => Function::new(Type::Date, |it| {
            let (year, day) = (it[0].int()?, it[1].int()?);
            let year = if (0..100).contains(&year) { full_year(year) } else { year };
            let first = Moment { year, month: 1, day: 1, time: Duration(0) }.checked().and_then(Moment::unix);
            Ok(first
                .filter(|_| day > 0)
                .and_then(|first| Moment::from_unix(first.saturating_add((day - 1).saturating_mul(DAY)))))
        }),
        ("MAKETIME", [_, _, seconds]) => Function::new(Type::Time(number_precision(seconds)), |it| {
            let (hours, seconds) = (it[0].int()?, microseconds(it[2])?);
            let time = Duration::of(
                hours.abs().min(1000),
                it[1].int()?,
                seconds.div_euclid(SECOND),
                seconds % SECOND,
            );
            Ok(time.map(|time| Duration::clamped(if hours < 0 { -time.0 } else { time.0 })))
        }),
        ("UNIX_TIMESTAMP", [_]) => in_seconds(digits(), |it| {
            Ok(it
                .moment()?
                .and_then(Moment::unix)
                .filter(|&at| (0..=i32::MAX.into()).contains(&at.div_euclid(SECOND))))
        }),
        ("FROM_UNIXTIME", [seconds]) => {
            Function::new(Type::DateTime(precision(seconds)), |it| from_unix(it[0]))
        }
        ("CONVERT_TZ", [at, _, _]) => Function::new(Type::DateTime(precision(at)), |it| {
            let shift = offset(it[2])? - offset(it[1])?;
            Ok(it[0].moment()?.and_then(Moment::unix).and_then(|at| Moment::from_unix(at + shift)))
        }),
        ("TIME_TO_SEC", [_]) => in_seconds(digits(), |it| Ok(it.duration()?.map(|time| time.0))),
        ("SEC_TO_TIME", [seconds]) => Function::new(Type::Time(number_precision(seconds)), |it| {
            Ok(Duration::clamped(microseconds(it[0])?))
        }),
        ("TIMEDIFF", [_, _]) => Function::new(Type::Time(digits()), |it| {
            let difference = match (full_moment(it[0])?, full_moment(it[1])?) {
                (Some(left), Some(right)) => left.unix().zip(right.unix()).map(|(left, right)| left - right),
                (None, None) => {
                    it[0].duration()?.zip(it[1].duration()?).map(|(left, right)| left.0 - right.0)
                }
                _ => None,
            };
            Ok(difference.map(Duration::clamped))
        }),
        ("ADDTIME" | "SUBTIME", [first, _]) => {
            let sign = if name == "ADDTIME" { 1 } else { -1 };
            let ty = match first.ty {
                Type::Date | Type::DateTime(_) => Type::DateTime(digits()),
                Type::Time(_) => Type::Time(digits()),
                _ => Type::TEXT,
            };
            Function::new(ty.clone(), move |it| match full_moment(it[0])? {
                Some(_) => later(it, sign)?.into_value(&ty),
                None => {
                    let sum =
                        it[0].duration()?.zip(it[1].duration()?).map(|(time, added)| time.0 + sign * added.0);
                    sum.map(Duration::clamped).into_value(&ty)
                }
            })
        }
        _ => return Ok(None),
    }))
}

/// How many digits of a second an operand has as a time. A text that is not known yet may have them all.
fn precision(operand: &Operand) -> u8 {
    let written = |known: Datum<'_>| {
        known.text().split_once('.').map_or(0, |(_, fraction)| fraction.len().min(6) as u8)
    };
    operand.ty.scale().or_else(|| operand.known().map(written)).map_or(6, |digits| digits.min(6))
}

/// How many digits of a second an operand has as a number of seconds.
pub(super) fn number_precision(operand: &Operand) -> u8 {
    operand.ty.scale().map_or(6, |digits| digits.min(6))
}

/// A number of seconds in microseconds, kept small enough to be added to any date.
pub(super) fn microseconds(seconds: Datum<'_>) -> Result<i64> {
    const MOST: f64 = 1e18;
    let scaled = seconds.decimal()? * SECOND;
    Ok(scaled
        .to_i64()
        .filter(|it| it.unsigned_abs() < MOST as u64)
        .unwrap_or(MOST.copysign(seconds.double()?) as i64))
}

pub(super) fn from_unix(seconds: Datum<'_>) -> Result<Option<Moment>> {
    let at = microseconds(seconds)?;
    Ok(Moment::from_unix(at).filter(|_| at >= 0 && at / SECOND <= i32::MAX.into()))
}

fn in_seconds(precision: u8, read: fn(Datum<'_>) -> Result<Option<i64>>) -> Function {
    let ty = if precision == 0 { Type::INT } else { Type::decimal(precision) };
    Function::new(ty, move |it| Ok(read(it[0])?.map(|microseconds| BigDecimal::new(microseconds.into(), 6))))
}

/// How far a time zone such as `+02:00` is ahead of UTC.
fn offset(zone: Datum<'_>) -> Result<i64> {
    let zone = zone.text();
    match Duration::parse(zone.trim_start_matches('+')) {
        Some(parsed)
            if zone.starts_with(['+', '-'])
                && zone.contains(':')
                && parsed.value.0.abs() < 13 * 3600 * SECOND =>
        {
            Ok(parsed.value.0)
        }
        _ => unsupported!("the time zone '{zone:.40}'"),
    }
}

fn days(moment: Moment) -> Option<i64> {
    Some(moment.midnight().unix()? / DAY + DAYS_AT_1970)
}

/// The value as a date with a time, unless it is only a time.
fn full_moment(datum: Datum<'_>) -> Result<Option<Moment>> {
    match datum.ty {
        Type::Date | Type::DateTime(_) => datum.moment(),
        _ => Ok(Moment::parse(&datum.text()).filter(|parsed| parsed.has_time).map(|parsed| parsed.value)),
    }
}

/// A date with a time added or taken away.
fn later(arguments: &[Datum<'_>], sign: i64) -> Result<Option<Moment>> {
    let both = arguments[0].moment()?.and_then(Moment::unix).zip(arguments[1].duration()?);
    Ok(both.and_then(|(at, added)| Moment::from_unix(at + sign * added.0)))
}

fn week_of(arguments: &[Datum<'_>], forced_mode: i64) -> Result<Option<(i64, i64)>> {
    let mode = arguments.get(1).map_or(Ok(0), |mode| mode.int())? | forced_mode;
    Ok(arguments[0].moment()?.and_then(Moment::date).map(|date| week(date, mode)))
}

/// A date's week with the year that it belongs to, in one of MySQL's eight modes.
pub(super) fn week(date: NaiveDate, mode: i64) -> (i64, i64) {
    let (starts_monday, has_no_zero) = (mode & 1 != 0, mode & 2 != 0);
    // A year's first week is the first with four of its days, or else the first that starts in it.
    let needs_four_days = starts_monday != (mode & 4 != 0);
    let start_of = |year: i32| {
        let day = NaiveDate::from_ymd_opt(year, 1, if needs_four_days { 4 } else { 7 }).unwrap_or(date);
        let weekday = day.weekday();
        let since_start =
            if starts_monday { weekday.num_days_from_monday() } else { weekday.num_days_from_sunday() };
        day.num_days_from_ce() - since_start as i32
    };
    let day = date.num_days_from_ce();
    let year = match date.year() {
        year if has_no_zero && day < start_of(year) => year - 1,
        year if has_no_zero && day >= start_of(year + 1) => year + 1,
        year => year,
    };
    (year.into(), ((day - start_of(year)).div_euclid(7) + 1).into())
}
