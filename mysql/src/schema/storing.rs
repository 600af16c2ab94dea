//! Fitting a value to a column. Where a strict statement fails, a lenient one stores the nearest value.

use std::ops::RangeInclusive;

use bigdecimal::ToPrimitive;

use super::{Column, ColumnType};
use crate::Result;
use crate::error::{Strictness, refuse};
use crate::values::dates::full_year;
use crate::values::numbers::digit_range;
use crate::values::{Collation, Datum, IntoValue, Members, Moment, SECOND, Type, Value, numbers};

impl Column {
    /// What the column holds for a value that is not null.
    pub(crate) fn fit(&self, datum: Datum<'_>) -> Result<Value> {
        let (name, ty, strictness) = (&self.name, self.kind.ty(), datum.strictness);
        let lenient = Datum { strictness: Strictness::Lenient, ..datum };
        let is_clean = || Datum { strictness: Strictness::Strict, ..datum }.double().is_ok();
        if !(ty.is_text() || ty.is_temporal() || matches!(ty, Type::Bits { .. }) || is_clean()) {
            strictness
                .warn((), || format!("Incorrect number '{:.128}' for column '{name}'", datum.text()))?;
        }
        match self.kind {
            ColumnType::Int { bytes, is_unsigned, .. } => {
                let half = 1_i128 << (8 * bytes - 1);
                let range = if is_unsigned { 0..=2 * half - 1 } else { -half..=half - 1 };
                self.within(rounded(lenient)?, range, strictness)?.into_value(&ty)
            }
            ColumnType::Decimal { digits, scale, is_unsigned } => {
                let range = digit_range(digits, scale, is_unsigned);
                let decimal = self.within(numbers::round(&lenient.decimal()?, scale), range, strictness)?;
                numbers::round(&decimal, scale).into_value(&ty)
            }
            ColumnType::Float { is_single, digits, is_unsigned } => {
                let (mut double, mut most) =
                    (lenient.double()?, if is_single { f32::MAX.into() } else { f64::MAX });
                if let Some((digits, scale)) = digits {
                    let fraction =
                        numbers::round_double(double - double.floor(), scale.into(), f64::round_ties_even);
                    double = double.floor() + fraction;
                    most = digit_range(digits, scale, false).end().to_f64().map_or(most, |own| own.min(most));
                }
                let double = self.within(double, if is_unsigned { 0.0 } else { -most }..=most, strictness)?;
                Ok(if is_single { f64::from(double as f32) } else { double }.into())
            }
            ColumnType::Bit(bits) => {
                let from_bytes = || {
                    datum
                        .bytes()
                        .iter()
                        .fold(0, |int: i128, &byte| int.saturating_mul(256) | i128::from(byte))
                };
                let int = if datum.ty.is_text() { from_bytes() } else { rounded(lenient)? };
                self.within(int, 0..=(1 << bits) - 1, strictness)?.into_value(&ty)
            }
            ColumnType::Year => {
                let year = match rounded(lenient)? {
                    0 if !datum.ty.is_text() || datum.text().len() == 4 => 0,
                    year @ 0..100 => full_year(year as i64),
                    year @ 1901..=2155 => year as i64,
                    _ => strictness.warn(0, || self.out_of_range())?,
                };
                Ok(year.into())
            }
            ColumnType::Char { letters, is_varying, collation } => {
                let mut text = self.cut(datum, collation, |_| 1, letters)?;
                match (is_varying, collation.is_binary()) {
                    (true, _) => {}
                    (false, true) => text += &"\0".repeat(letters as usize - text.chars().count()),
                    (false, false) => text.truncate(text.trim_end_matches(' ').len()),
                }
                text.into_value(&ty)
            }
            ColumnType::Text { length_bytes, collation } => {
                let width = if collation.letter_bytes == 1 { |_| 1 } else { char::len_utf8 };
                self.cut(datum, collation, width, (1 << (8 * length_bytes)) - 1)?.into_value(&ty)
            }
            ColumnType::Json if serde_json::from_str::<serde::de::IgnoredAny>(&datum.text()).is_err() => {
                refuse!("CONSTRAINT `{name}` failed: the value is not JSON")
            }
            ColumnType::Json => datum.convert(&ty),
            ColumnType::Untyped => match datum.value {
                Value::Integer(_) | Value::Blob(_) => Ok(datum.value.clone()),
                _ => datum.convert(&ty),
            },
            ColumnType::Enum(ref members) => self.member(members, datum).map(Value::Text),
            ColumnType::Time(_) => self.naming(datum.duration())?.unwrap_or_default().into_value(&ty),
            ColumnType::Date | ColumnType::DateTime(_) => {
                self.naming(datum.moment())?.unwrap_or_default().into_value(&ty)
            }
            ColumnType::Timestamp(_) => {
                let moment = self.naming(datum.moment())?.unwrap_or_default();
                let is_held = moment.unix().is_some_and(|at| (1..=i32::MAX.into()).contains(&(at / SECOND)));
                let wrong = || format!("Incorrect datetime value: '{}' for column '{name}'", datum.text());
                match is_held || moment == Moment::default() {
                    true => moment.into_value(&ty),
                    false => strictness.warn(Moment::default(), wrong)?.into_value(&ty),
                }
            }
        }
    }

    /// What the column holds when it must have a value and is given none.
    pub(crate) fn zero(&self) -> Result<Value> {
        match &self.kind {
            ColumnType::Enum(members) if !members.is_set => Ok(members.names.first().cloned().into()),
            ColumnType::Json => Ok(String::new().into()),
            kind if kind.ty().is_text() => self.fit(Datum::lenient(&String::new().into(), &Type::TEXT)),
            _ => self.fit(Datum::lenient(&0.into(), &Type::INT)),
        }
    }

    fn naming<T>(&self, outcome: Result<T>) -> Result<T> {
        match outcome {
            Err(crate::Error::Refused(cause)) => refuse!("{cause} for column '{}'", self.name),
            outcome => outcome,
        }
    }

    fn out_of_range(&self) -> String {
        format!("Out of range value for column '{}'", self.name)
    }

    fn within<T: PartialOrd>(
        &self,
        number: T,
        range: RangeInclusive<T>,
        strictness: Strictness,
    ) -> Result<T> {
        let (least, most) = range.into_inner();
        match number {
            _ if number < least => strictness.warn(least, || self.out_of_range()),
            _ if number > most => strictness.warn(most, || self.out_of_range()),
            _ => Ok(number),
        }
    }

    /// As much of a text as there is room for. Spaces at its end may always go.
    fn cut(
        &self,
        datum: Datum<'_>,
        collation: Collation,
        width: fn(char) -> usize,
        room: u64,
    ) -> Result<String> {
        let is_bytes = matches!(datum.value, Value::Blob(bytes) if str::from_utf8(bytes).is_err());
        if is_bytes && collation.letter_bytes > 1 {
            datum.strictness.warn((), || format!("Incorrect string value for column '{}'", self.name))?;
        }
        let mut text = datum.letters(if is_bytes { Collation::BINARY } else { collation }).into_owned();
        collation.check(&text)?;
        let mut used = 0;
        let is_beyond = |&(_, letter): &(usize, char)| {
            used += width(letter) as u64;
            used > room
        };
        let beyond = (text.len() as u64 > room).then(|| text.char_indices().find(is_beyond)).flatten();
        let lost = text.split_off(beyond.map_or(text.len(), |(at, _)| at));
        match lost.bytes().all(|byte| byte == b' ' && !collation.is_binary()) {
            true => Ok(text),
            false => datum.strictness.warn(text, || format!("Data too long for column '{}'", self.name)),
        }
    }

    /// The member that a name or a number stands for. For a set, it is the members in the order of their definition.
    fn member(&self, members: &Members, datum: Datum<'_>) -> Result<String> {
        let text = datum.text();
        // The empty value that a lenient statement has left in an enum may be copied.
        if text.is_empty() && matches!(datum.ty, Type::Enum(_)) {
            return Ok(String::new());
        }
        let names: Vec<_> = match members.is_set {
            true => text.split(',').filter(|_| !text.is_empty()).collect(),
            false => vec![&text],
        };
        let is_named = datum.ty.is_text() && names.iter().all(|name| members.position(name).is_some());
        let own_number = if datum.ty.is_text() { text.parse().ok() } else { Some(datum.double()? as i128) };
        let number = own_number.filter(|_| !is_named).unwrap_or(members.number(&text).into());
        let count = members.names.len();
        let is_chosen =
            |at: usize| if members.is_set { number >> at & 1 == 1 } else { number == at as i128 + 1 };
        let chosen: Vec<_> = (0..count).filter(|&at| is_chosen(at)).map(|at| &*members.names[at]).collect();
        let is_in_range = if members.is_set { number >> count == 0 } else { !chosen.is_empty() };
        match is_named || own_number.is_some() && is_in_range {
            true => Ok(chosen.join(",")),
            false => datum
                .strictness
                .warn(chosen.join(","), || format!("Data truncated for column '{}'", self.name)),
        }
    }
}

/// A number as an integer column takes it. Unlike a cast, that rounds a text too.
fn rounded(datum: Datum<'_>) -> Result<i128> {
    Ok(match *datum.value {
        Value::Integer(int) => int.into(),
        Value::Real(real) => real.round_ties_even() as i128,
        _ => numbers::round(&datum.decimal()?, 0).to_i128().unwrap_or(datum.double()? as i128),
    })
}
