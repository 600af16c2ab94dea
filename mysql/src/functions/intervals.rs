//! Adding intervals to dates, and counting those between two.

use super::Function;
use super::dates::{microseconds, number_precision};
use crate::Result;
use crate::error::refuse;
use crate::translate::Operand;
use crate::values::{DAY, Datum, Duration, IntoValue, Moment, SECOND, Type};

/// The units that a compound one such as `DAY_SECOND` is made of, each with its length in microseconds.
const CLOCK: [(&str, i64); 5] =
    [("DAY", DAY), ("HOUR", 3600 * SECOND), ("MINUTE", 60 * SECOND), ("SECOND", SECOND), ("MICROSECOND", 1)];

/// A unit of an interval, as the length of each number that it is written with.
struct Unit {
    lengths: Vec<i64>,
    /// Whether the lengths are in months, and not in microseconds.
    counts_months: bool,
}

impl Unit {
    fn named(name: &str) -> Result<Self> {
        let name = name.to_ascii_uppercase();
        let name = name.trim_start_matches("SQL_TSI_");
        let (first, last) = name.split_once('_').unwrap_or((name, name));
        let [first, last] = [first, last].map(|name| CLOCK.iter().position(|own| own.0 == name));
        let (lengths, counts_months) = match (name, first.zip(last)) {
            ("YEAR", _) => (vec![12], true),
            ("QUARTER", _) => (vec![3], true),
            ("MONTH", _) => (vec![1], true),
            ("YEAR_MONTH", _) => (vec![12, 1], true),
            ("WEEK", _) => (vec![7 * DAY], false),
            (_, Some((first, last))) if first <= last => {
                (CLOCK[first..=last].iter().map(|own| own.1).collect(), false)
            }
            _ => refuse!("You have an error in your SQL syntax: `{name}` is no unit of time"),
        };
        Ok(Self { lengths, counts_months })
    }

    fn shortest(&self) -> i64 {
        self.lengths.last().copied().unwrap_or(1)
    }

    fn has_time(&self) -> bool {
        !self.counts_months && self.shortest() < DAY
    }

    /// The months or microseconds that a count stands for. A compound one may leave out its first numbers.
    fn length(&self, count: Datum<'_>) -> Result<Option<i64>> {
        match self.lengths[..] {
            [SECOND] => return microseconds(count).map(Some),
            [length] => return Ok(i64::try_from(count.wide_int()? * i128::from(length)).ok()),
            _ => {}
        }
        let text = count.text();
        let numbers: Vec<_> =
            text.split(|sign: char| !sign.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
        let part = |(digits, &length): (&&str, &i64)| {
            let digits =
                if length == 1 && !self.counts_months { format!("{digits:0<6}") } else { (*digits).into() };
            digits.parse::<i64>().ok()?.checked_mul(length)
        };
        let mut parts = numbers.iter().rev().zip(self.lengths.iter().rev()).map(part);
        let sum = parts
            .try_fold(0_i64, |sum, part| sum.checked_add(part?))
            .filter(|_| numbers.len() <= self.lengths.len());
        Ok(sum.map(|sum| if text.trim_start().starts_with('-') { -sum } else { sum }))
    }

    fn add(&self, moment: Moment, length: i64) -> Option<Moment> {
        let at = moment.unix()?;
        if !self.counts_months {
            return Moment::from_unix(at.checked_add(length)?);
        }
        let months = (moment.year * 12 + moment.month - 1)
            .checked_add(length)
            .filter(|it| (0..120_000).contains(it))?;
        let moved = Moment { year: months / 12, month: months % 12 + 1, ..moment };
        Some(Moment { day: moment.day.min(moved.days_in_month()), ..moved })
    }
}

/// Adds a count of some unit to a date. A text gives a text, which has a time if either has.
pub(crate) fn date_add(operands: &[Operand], unit: &str, subtracts: bool) -> Result<Function> {
    let unit = Unit::named(unit)?;
    let digits = match unit.lengths[..] {
        [SECOND] => number_precision(&operands[1]),
        [.., 1] if unit.has_time() => 6,
        _ => 0,
    };
    let ty = match operands[0].ty {
        Type::Date if !unit.has_time() => Type::Date,
        Type::Date => Type::DateTime(digits),
        Type::DateTime(own) => Type::DateTime(own.max(digits)),
        Type::Time(own) if !unit.counts_months => Type::Time(own.max(digits)),
        _ => Type::TEXT,
    };
    Ok(Function::new(ty.clone(), move |it| {
        let length =
            unit.length(it[1])?.map(|length| if subtracts { length.saturating_neg() } else { length });
        if let Type::Time(_) = ty {
            let sum = it[0].duration()?.zip(length).and_then(|(time, length)| time.0.checked_add(length));
            return sum
                .filter(|sum| sum.unsigned_abs() <= Duration::MAX as u64)
                .map(Duration)
                .into_value(&ty);
        }
        let Some(parsed) = it[0].parsed_moment()? else { return None::<Moment>.into_value(&ty) };
        let is_date = ty == Type::TEXT && !parsed.has_time && !unit.has_time();
        length.and_then(|length| unit.add(parsed.value, length)).into_value(if is_date {
            &Type::Date
        } else {
            &ty
        })
    }))
}

/// `TIMESTAMPDIFF`: how many whole units lie between two dates.
pub(crate) fn date_difference(unit: &str) -> Result<Function> {
    let unit = Unit::named(unit)?;
    let between = move |from: Moment, to: Moment| {
        let microseconds = to.unix()? - from.unix()?;
        let (first, last) = (from.min(to), from.max(to));
        let is_short = (last.day, last.time) < (first.day, first.time);
        let months = (last.year - first.year) * 12 + last.month - first.month - i64::from(is_short);
        Some(if unit.counts_months { months * microseconds.signum() } else { microseconds } / unit.shortest())
    };
    Ok(Function::new(Type::INT, move |it| {
        Ok(it[0].moment()?.zip(it[1].moment()?).and_then(|(from, to)| between(from, to)))
    }))
}
