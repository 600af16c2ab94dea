//! MySQL's coercions: any value can be read as any type.

use std::borrow::Cow;
use std::cmp::Ordering;

use bigdecimal::{BigDecimal, ToPrimitive};
use encoding_rs::WINDOWS_1252;

use super::dates::Parsed;
use super::numbers::{self, MAX_DIGITS};
use super::{Collation, Duration, Moment, SECOND, Type, Value};
use crate::Result;
use crate::error::{Strictness, refuse, unsupported};

/// The longest text that a function makes. It is a server's default `max_allowed_packet`.
pub(crate) const MAX_TEXT_BYTES: usize = 16 << 20;

/// A value with its type.
#[derive(Clone, Copy)]
pub(crate) struct Datum<'a> {
    pub(crate) value: &'a Value,
    pub(crate) ty: &'a Type,
    /// Whether a conversion that loses something fails.
    pub(crate) strictness: Strictness,
}

impl<'a> Datum<'a> {
    pub(crate) fn lenient(value: &'a Value, ty: &'a Type) -> Self {
        Self { value, ty, strictness: Strictness::Lenient }
    }

    pub(crate) fn is_null(self) -> bool {
        *self.value == Value::Null
    }

    /// The value as a client gets it, with text in UTF-8.
    pub(crate) fn output(self) -> Cow<'a, [u8]> {
        match (self.value, self.ty) {
            (Value::Blob(bytes), _) => bytes.into(),
            (_, &Type::Bits { bytes }) => {
                self.stored_int().to_be_bytes()[16 - usize::from(bytes)..].to_vec().into()
            }
            _ => match self.text() {
                Cow::Borrowed(text) => text.as_bytes().into(),
                Cow::Owned(text) => text.into_bytes().into(),
            },
        }
    }

    /// The value's bytes in its own character set.
    pub(crate) fn bytes(self) -> Cow<'a, [u8]> {
        match self.value {
            Value::Text(text) if self.ty.is_text() && self.ty.collation().letter_bytes == 1 => {
                WINDOWS_1252.encode(text).0
            }
            _ => self.output(),
        }
    }

    pub(crate) fn text(self) -> Cow<'a, str> {
        match (self.value, self.ty) {
            (Value::Null, _) => "".into(),
            (Value::Blob(bytes), _) => String::from_utf8_lossy(bytes),
            (_, Type::Bits { .. }) => String::from_utf8_lossy(&self.output()).into_owned().into(),
            (Value::Integer(_), &Type::Int { digits, .. }) => {
                format!("{:01$}", self.stored_int(), digits.into()).into()
            }
            (Value::Text(text), Type::Int { .. }) => text.trim_start_matches('0').into(),
            (Value::Text(text), &Type::Decimal { scale, .. }) => {
                numbers::round(&numbers::leading_decimal(text).0, scale).to_plain_string().into()
            }
            (Value::Text(text), _) => text.into(),
            (Value::Integer(int), _) => int.to_string().into(),
            (&Value::Real(real), ty) => {
                let is_single = matches!(ty, Type::Double { is_single: true, .. });
                numbers::format_double(real, ty.scale(), is_single).into()
            }
        }
    }

    /// The text that a function works on. Among binary strings, each byte is a letter.
    pub(crate) fn letters(self, collation: Collation) -> Cow<'a, str> {
        match collation.is_binary() {
            true => self.bytes().iter().copied().map(char::from).collect(),
            false => self.text(),
        }
    }

    fn stored_int(self) -> i128 {
        match self.value {
            &Value::Integer(int) => int.into(),
            Value::Text(digits) => numbers::leading_integer(digits).0,
            _ => 0,
        }
    }

    /// Reads a number from the digits of whatever is no integer or real.
    fn number<T>(self, name: &str, parse: fn(&str) -> (T, bool)) -> Result<T> {
        let digits = match (self.value, self.ty) {
            (_, Type::Enum(members)) => members.number(&self.text()).to_string().into(),
            (Value::Text(text), ty) if ty.is_temporal() => {
                let sign = if text.starts_with('-') { "-" } else { "" };
                format!("{sign}{}", text.replace(['-', ':', ' '], "")).into()
            }
            (Value::Text(text), _) => Cow::from(text),
            _ => self.text(),
        };
        match parse(&digits) {
            (number, true) => Ok(number),
            (number, false) => {
                self.strictness.warn(number, || format!("Truncated incorrect {name} value: '{digits:.128}'"))
            }
        }
    }

    pub(crate) fn double(self) -> Result<f64> {
        match *self.value {
            Value::Integer(int) => Ok(int as f64),
            Value::Real(real) => Ok(real),
            _ => self.number("DOUBLE", numbers::leading_double),
        }
    }

    pub(crate) fn decimal(self) -> Result<BigDecimal> {
        match *self.value {
            Value::Integer(int) => Ok(int.into()),
            Value::Real(real) => Ok(numbers::from_double(real)),
            _ => self.number("DECIMAL", numbers::leading_decimal),
        }
    }

    /// The value as an integer. A number is rounded, and a text ends at its point.
    pub(crate) fn wide_int(self) -> Result<i128> {
        let int = match *self.value {
            Value::Integer(int) => int.into(),
            Value::Real(real) => real.round_ties_even() as i128,
            _ if self.ty.is_text() => self.number("INTEGER", numbers::leading_integer)?,
            _ => numbers::round(&self.decimal()?, 0).to_i128().unwrap_or(self.double()? as i128),
        };
        Ok(int.clamp(i64::MIN.into(), u64::MAX.into()))
    }

    /// The value as a count or a position, which is kept small enough for sums and products.
    pub(crate) fn int(self) -> Result<i64> {
        Ok(self.wide_int()?.clamp(i32::MIN.into(), u32::MAX.into()) as i64)
    }

    pub(crate) fn is_true(self) -> Result<bool> {
        Ok(self.double()? != 0.0)
    }

    /// The value as a date, and whether it has a time. `None` if it is no date.
    pub(crate) fn parsed_moment(self) -> Result<Option<Parsed<Moment>>> {
        let text = self.text();
        let digits = text.split('.').next().map_or(0, str::len);
        // A number has lost the zeros with which its year began.
        let zeros = match self.ty {
            Type::Time(_) => unsupported!("a time of day in the place of a date"),
            ty if ty.is_text() || ty.is_temporal() || digits < 3 && self.double()? != 0.0 => 0,
            _ => [6, 8, 12, 14].into_iter().find_map(|length: usize| length.checked_sub(digits)).unwrap_or(0),
        };
        self.checked("datetime", Moment::parse(&("0".repeat(zeros) + &text)))
    }

    pub(crate) fn moment(self) -> Result<Option<Moment>> {
        Ok(self.parsed_moment()?.map(|parsed| parsed.value))
    }

    pub(crate) fn duration(self) -> Result<Option<Duration>> {
        if matches!(self.ty, Type::Date | Type::DateTime(_)) {
            return Ok(self.moment()?.map(|moment| moment.time));
        }
        Ok(self.checked("time", Duration::parse(&self.text()))?.map(|parsed| parsed.value))
    }

    fn checked<T>(self, name: &str, parsed: Option<Parsed<T>>) -> Result<Option<Parsed<T>>> {
        match parsed {
            Some(Parsed { is_whole: true, .. }) => Ok(parsed),
            _ => self.strictness.warn(parsed, || format!("Incorrect {name} value: '{:.128}'", self.text())),
        }
    }

    /// The value in another type's form. A decimal keeps its digits, whatever the type's scale.
    pub(crate) fn convert(self, ty: &Type) -> Result<Value> {
        match ty {
            _ if self.is_null() => Ok(Value::Null),
            Type::Null | Type::Enum(_) => Ok(self.value.clone()),
            Type::Int { .. } | Type::Bits { .. } => Ok(int_value(self.wide_int()?)),
            Type::Decimal { .. } => Ok(self.decimal()?.to_plain_string().into()),
            Type::Double { .. } => Ok(self.double()?.into()),
            Type::Text(collation, _) => self.letters(*collation).into_owned().into_value(ty),
            Type::Date | Type::DateTime(_) => self.moment()?.into_value(ty),
            Type::Time(_) => self.duration()?.into_value(ty),
        }
    }

    /// Compares two values as some type, with nulls first.
    pub(crate) fn compare(self, other: Self, ty: &Type) -> Result<Ordering> {
        Ok(match ty {
            _ if self.is_null() || other.is_null() => other.is_null().cmp(&self.is_null()),
            Type::Text(..) | Type::Enum(_) => {
                let collation = ty.collation();
                collation.compare(&self.letters(collation), &other.letters(collation))
            }
            Type::Date | Type::DateTime(_) => self.moment()?.cmp(&other.moment()?),
            Type::Time(_) => self.duration()?.cmp(&other.duration()?),
            Type::Decimal { .. } => self.decimal()?.cmp(&other.decimal()?),
            Type::Double { .. } => (self.double()? + 0.0).total_cmp(&(other.double()? + 0.0)),
            Type::Null | Type::Int { .. } | Type::Bits { .. } => self.wide_int()?.cmp(&other.wide_int()?),
        })
    }
}

fn int_value(int: i128) -> Value {
    i64::try_from(int).map_or_else(|_| format!("{int:020}").into(), Value::Integer)
}

impl Duration {
    /// How many digits of a second a type shows. A text shows them only if there are any.
    fn precision_in(self, ty: &Type) -> u8 {
        ty.scale().unwrap_or(if self.0 % SECOND == 0 { 0 } else { 6 })
    }
}

/// A function's result, which takes the form of the function's type.
pub(crate) trait IntoValue {
    fn into_value(self, ty: &Type) -> Result<Value>;
}

macro_rules! into_value {
    ($($rust:ty, |$own:ident, $ty:pat_param| $value:expr;)*) => {$(
        impl IntoValue for $rust {
            fn into_value(self, $ty: &Type) -> Result<Value> {
                let $own = self;
                Ok($value)
            }
        }
    )*};
}

into_value! {
    Value, |value, _| value;
    bool, |truth, _| truth.into();
    i64, |int, _| int.into();
    usize, |count, _| (count as i64).into();
    Vec<u8>, |bytes, _| bytes.into();
    i128, |int, ty| match ty.is_unsigned() {
        true if u64::try_from(int).is_err() => refuse!("BIGINT UNSIGNED value is out of range"),
        false if i64::try_from(int).is_err() => refuse!("BIGINT value is out of range"),
        _ => int_value(int),
    };
    f64, |double, _| match double {
        _ if double.is_infinite() => refuse!("DOUBLE value is out of range"),
        _ if double.is_nan() => Value::Null,
        _ => double.into(),
    };
    BigDecimal, |decimal, ty| match ty {
        Type::Int { .. } => decimal.to_i128().unwrap_or(i128::MAX).into_value(ty)?,
        _ if numbers::whole_digits(&decimal) > MAX_DIGITS.into() => unsupported!("decimals of more than {MAX_DIGITS} digits"),
        _ => decimal.with_scale(decimal.fractional_digit_count().clamp(0, 72)).to_plain_string().into(),
    };
    String, |text, ty| match ty.collation().is_binary() {
        true if text.chars().count() > MAX_TEXT_BYTES => Value::Null,
        false if text.len() > MAX_TEXT_BYTES => Value::Null,
        true => text.chars().map(|letter| letter as u8).collect::<Vec<_>>().into(),
        false => text.into(),
    };
    Moment, |moment, ty| moment.format(if *ty == Type::Date { None } else { Some(moment.time.precision_in(ty)) }).into();
    Duration, |duration, ty| duration.format(duration.precision_in(ty)).into();
}

impl<T: IntoValue> IntoValue for Option<T> {
    fn into_value(self, ty: &Type) -> Result<Value> {
        self.map_or(Ok(Value::Null), |value| value.into_value(ty))
    }
}
