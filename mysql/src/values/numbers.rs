//! Numbers as text, and the arithmetic of decimals.

use std::ops::RangeInclusive;

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, RoundingMode, Zero};

/// The most digits that a decimal has after its point.
pub(crate) const MAX_SCALE: u8 = 38;
/// The most digits that a decimal has in all.
pub(crate) const MAX_DIGITS: u8 = 65;
/// The digits that a division adds after the point: MySQL's `div_precision_increment`.
pub(crate) const DIVISION_SCALE: u8 = 4;

/// The number with which a text begins, and whether that is all of the text.
fn leading_number(text: &str) -> (&str, bool) {
    const LONGEST: usize = 400;
    let text = text.trim_ascii();
    let bytes = &text.as_bytes()[..text.len().min(LONGEST)];
    let after =
        |at: usize, signs: &[u8]| at + usize::from(bytes.get(at).is_some_and(|it| signs.contains(it)));
    let after_digits = |at: usize| at + bytes[at..].iter().take_while(|it| it.is_ascii_digit()).count();
    let mut end = after_digits(after(after_digits(after(0, b"+-")), b"."));
    if !bytes[..end].iter().any(u8::is_ascii_digit) {
        return ("0", false);
    }
    if after(end, b"eE") > end {
        let power = after(end + 1, b"+-");
        end = Some(after_digits(power)).filter(|&last| last > power).unwrap_or(end);
    }
    (&text[..end], end == text.len())
}

pub(crate) fn leading_double(text: &str) -> (f64, bool) {
    let (number, is_whole) = leading_number(text);
    (number.parse().unwrap_or(0.0_f64).clamp(f64::MIN, f64::MAX), is_whole)
}

pub(crate) fn leading_decimal(text: &str) -> (BigDecimal, bool) {
    let (number, is_whole) = leading_number(text);
    // An exponent could ask for any number of digits, so such a number goes through a double.
    if number.contains(['e', 'E']) {
        return (from_double(leading_double(number).0), is_whole);
    }
    (number.parse().unwrap_or_default(), is_whole)
}

/// The integer with which a text begins. Unlike the other numbers, it ends at a point.
pub(crate) fn leading_integer(text: &str) -> (i128, bool) {
    let (number, is_whole) = leading_number(text);
    let digits = number.split(['.', 'e', 'E']).next().unwrap_or(number);
    (digits.parse().unwrap_or(leading_double(digits).0 as i128), is_whole && digits == number)
}

/// The shortest decimal that stands for a double.
pub(crate) fn from_double(double: f64) -> BigDecimal {
    double.to_string().parse().unwrap_or_default()
}

/// Rounds to some digits after the point, with halves away from zero.
pub(crate) fn round(decimal: &BigDecimal, scale: impl Into<i64>) -> BigDecimal {
    decimal.with_scale_round(scale.into(), RoundingMode::HalfUp)
}

/// Rounds a double to some digits after the point. Halves go to the even neighbour, as in C.
pub(crate) fn round_double(double: f64, scale: i32, to_integer: fn(f64) -> f64) -> f64 {
    let power = libm::pow(10.0, scale.abs().into());
    let rounded =
        if scale < 0 { to_integer(double / power) * power } else { to_integer(double * power) / power };
    if rounded.is_finite() { rounded } else { double }
}

/// Divides by a decimal that is not zero. MySQL works in groups of nine digits, and keeps more than it shows.
pub(crate) fn divide(left: &BigDecimal, right: &BigDecimal) -> BigDecimal {
    let groups = |digits: i64| (digits.max(0) + 8) / 9 * 9;
    let [(left, left_scale), (right, right_scale)] =
        [left, right].map(|it| it.with_scale(it.fractional_digit_count().max(0)).into_bigint_and_exponent());
    let scale = groups(left_scale + right_scale + i64::from(DIVISION_SCALE))
        .max(groups(left_scale) + groups(right_scale));
    BigDecimal::new(left * BigInt::from(10).pow((scale - left_scale + right_scale) as u32) / right, scale)
}

/// How many digits a decimal has before its point.
pub(crate) fn whole_digits(decimal: &BigDecimal) -> i64 {
    if decimal.is_zero() { 0 } else { decimal.digits() as i64 - decimal.fractional_digit_count() }
}

/// The numbers that some digits can hold.
pub(crate) fn digit_range(digits: u8, scale: u8, is_unsigned: bool) -> RangeInclusive<BigDecimal> {
    let power = |exponent: i64| BigDecimal::new(1.into(), -exponent);
    let most = power(i64::from(digits) - i64::from(scale)) - power(-i64::from(scale));
    (if is_unsigned { 0.into() } else { -most.clone() })..=most
}

/// Writes a float as MySQL does. With no scale, a single one has six digits and a double as many as it needs.
pub(crate) fn format_double(double: f64, scale: Option<u8>, is_single: bool) -> String {
    let double = if double == 0.0 { 0.0 } else { double };
    if let Some(scale) = scale {
        let shortest = from_double(double);
        return match shortest.fractional_digit_count() <= scale.into() {
            true => round(&shortest, scale).to_plain_string(),
            false => format!("{double:.0$}", usize::from(scale)),
        };
    }
    let double = if is_single { format!("{double:.5e}").parse().unwrap_or(double) } else { double };
    let is_plain =
        double == 0.0 || (1e-15..1e15).contains(&double.abs()) || double.abs() > 1.0 && double.fract() != 0.0;
    if is_plain { double.to_string() } else { format!("{double:e}") }
}
