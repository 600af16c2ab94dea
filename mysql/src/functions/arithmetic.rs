//! Operators and functions on numbers.

use std::cmp::Ordering;
use std::f64::consts::PI;

use bigdecimal::{BigDecimal, RoundingMode, Zero};

use super::{Function, known_count, types};
use crate::Result;
use crate::translate::Operand;
use crate::values::numbers::{self, DIVISION_SCALE, MAX_SCALE};
use crate::values::{Datum, Type, Value};

/// An operation on two numbers, in each kind of number. It gives nothing for a division by zero.
struct Operation {
    int: fn(i128, i128) -> Option<i128>,
    decimal: fn(BigDecimal, BigDecimal) -> Option<BigDecimal>,
    double: fn(f64, f64) -> Option<f64>,
}

const ADD: Operation =
    Operation { int: i128::checked_add, decimal: |a, b| Some(a + b), double: |a, b| Some(a + b) };
const SUBTRACT: Operation =
    Operation { int: i128::checked_sub, decimal: |a, b| Some(a - b), double: |a, b| Some(a - b) };
const MULTIPLY: Operation = Operation {
    int: |a, b| Some(a.saturating_mul(b)),
    decimal: |a, b| Some(a * b),
    double: |a, b| Some(a * b),
};
const DIVIDE: Operation = Operation {
    int: i128::checked_div,
    decimal: |a, b| (!b.is_zero()).then(|| numbers::divide(&a, &b)),
    double: |a, b| (b != 0.0).then(|| a / b),
};
const REMAINDER: Operation = Operation {
    int: i128::checked_rem,
    decimal: |a, b| (!b.is_zero()).then(|| a % b),
    double: |a, b| (b != 0.0).then(|| a % b),
};

pub(super) fn named(name: &str, operands: &[Operand]) -> Result<Option<Function>> {
    let maths =
        |function: fn(f64) -> f64| Function::new(Type::DOUBLE, move |it| Ok(function(it[0].double()?)));
    let maths_of_two = |function: fn(f64, f64) -> f64| {
        Function::new(Type::DOUBLE, move |it| Ok(function(it[0].double()?, it[1].double()?)))
    };
    let bits = |function: fn(u64, u64) -> u64| {
        Function::new(Type::UNSIGNED, move |it| {
            Ok(i128::from(function(as_bits(it[0])?, as_bits(it[it.len() - 1])?)))
        })
    };
    Ok(Some(match (name, operands) {
        ("+", [a, b]) => ADD.of(a.ty.of_numbers(&b.ty)),
        ("-", [a, b]) => SUBTRACT.of(a.ty.of_numbers(&b.ty)),
        ("*", [a, b]) => MULTIPLY.of(match a.ty.of_numbers(&b.ty) {
            Type::Decimal { is_rounded, .. } => {
                let scale = a.ty.scale().unwrap_or(0) + b.ty.scale().unwrap_or(0);
                Type::Decimal { scale: scale.min(MAX_SCALE), is_rounded: is_rounded && scale <= MAX_SCALE }
            }
            other => other,
        }),
        ("/", [a, b]) => DIVIDE.of(quotient_type(&a.ty, &b.ty)),
        ("%" | "MOD", [a, b]) => REMAINDER.of(match a.ty.of_numbers(&b.ty) {
            Type::Int { .. } => a.ty.numeric(),
            other => other,
        }),
        ("DIV", [a, b]) => {
            let ty = if a.ty.is_unsigned() || b.ty.is_unsigned() { Type::UNSIGNED } else { Type::INT };
            Function::new(ty, |it| or_by_zero(it[0], (DIVIDE.decimal)(it[0].decimal()?, it[1].decimal()?)))
        }
        ("NEGATE", [a]) => {
            let is_wide = a.known().is_some_and(|known| known.wide_int().is_ok_and(|int| int > 1 << 63));
            let ty = match a.ty.numeric() {
                Type::Int { .. } => {
                    if is_wide {
                        Type::decimal(0)
                    } else {
                        Type::INT
                    }
                }
                other => other,
            };
            of_one(ty, |decimal| -decimal, |double| -double)
        }
        ("ABS", [a]) => of_one(a.ty.numeric(), |decimal| decimal.abs(), f64::abs),
        ("SIGN", [_]) => {
            Function::new(Type::INT, |it| Ok(it[0].double()?.partial_cmp(&0.0).map(|it| it as i64)))
        }
        ("FLOOR", [a]) => to_digits(&a.ty, 0, RoundingMode::Floor, f64::floor),
        ("CEIL" | "CEILING", [a]) => to_digits(&a.ty, 0, RoundingMode::Ceiling, f64::ceil),
        ("ROUND", [a]) => to_digits(&a.ty, 0, RoundingMode::HalfUp, f64::round_ties_even),
        ("ROUND", [a, digits]) => {
            to_digits(&a.ty, known_count(digits)?, RoundingMode::HalfUp, f64::round_ties_even)
        }
        ("TRUNCATE", [a, digits]) => to_digits(&a.ty, known_count(digits)?, RoundingMode::Down, f64::trunc),
        ("GREATEST", [_, _, ..]) => extreme(operands, Ordering::Greater)?,
        ("LEAST", [_, _, ..]) => extreme(operands, Ordering::Less)?,

        ("&", [_, _]) => bits(|a, b| a & b),
        ("|", [_, _]) => bits(|a, b| a | b),
        ("^", [_, _]) => bits(|a, b| a ^ b),
        ("<<", [_, _]) => bits(|a, b| a.unbounded_shl(b.min(64) as u32)),
        (">>", [_, _]) => bits(|a, b| a.unbounded_shr(b.min(64) as u32)),
        ("~", [_]) => bits(|a, _| !a),
        ("BIT_COUNT", [_]) => Function::new(Type::INT, |it| Ok(i64::from(as_bits(it[0])?.count_ones()))),

        ("PI", []) => Function::new(Type::Double { scale: Some(6), is_single: false }, |_| Ok(PI)),
        ("POW" | "POWER", [_, _]) => {
            maths_of_two(|a, b| Some(libm::pow(a, b)).filter(|it| !it.is_nan()).unwrap_or(f64::INFINITY))
        }
        ("SQRT", [_]) => maths(f64::sqrt),
        ("EXP", [_]) => maths(libm::exp),
        ("LN" | "LOG", [_]) => maths(|x| libm::log(positive(x))),
        ("LOG2", [_]) => maths(|x| libm::log(positive(x)) / std::f64::consts::LN_2),
        ("LOG10", [_]) => maths(|x| libm::log10(positive(x))),
        ("LOG", [_, _]) => maths_of_two(|base, x| {
            if base == 1.0 { f64::NAN } else { libm::log(positive(x)) / libm::log(positive(base)) }
        }),
        ("SIN", [_]) => maths(libm::sin),
        ("COS", [_]) => maths(libm::cos),
        ("TAN", [_]) => maths(libm::tan),
        ("ASIN", [_]) => maths(libm::asin),
        ("ACOS", [_]) => maths(libm::acos),
        ("ATAN", [_]) => maths(libm::atan),
        ("ATAN" | "ATAN2", [_, _]) => maths_of_two(libm::atan2),
        ("DEGREES", [_]) => maths(|x| x * (180.0 / PI)),
        ("RADIANS", [_]) => maths(|x| x * (PI / 180.0)),
        _ => return Ok(None),
    }))
}

impl Operation {
    fn of(self, ty: Type) -> Function {
        match ty {
            Type::Int { .. } => Function::new(ty, move |it| {
                or_by_zero(it[0], (self.int)(it[0].wide_int()?, it[1].wide_int()?))
            }),
            Type::Decimal { .. } => Function::new(ty, move |it| {
                or_by_zero(it[0], (self.decimal)(it[0].decimal()?, it[1].decimal()?))
            }),
            _ => Function::new(ty, move |it| {
                or_by_zero(it[0], (self.double)(it[0].double()?, it[1].double()?))
            }),
        }
    }
}

/// A division by zero is null in a query, and an error in a strict statement.
fn or_by_zero<T>(datum: Datum<'_>, result: Option<T>) -> Result<Option<T>> {
    result.map_or_else(|| datum.strictness.warn(None, || "Division by 0".into()), |result| Ok(Some(result)))
}

pub(super) fn quotient_type(left: &Type, right: &Type) -> Type {
    let wider = |scale: u8| (scale + DIVISION_SCALE).min(MAX_SCALE);
    match left.of_numbers(right) {
        Type::Double { scale, .. } => Type::Double { scale: scale.map(wider), is_single: false },
        _ => Type::Decimal { scale: wider(left.scale().unwrap_or(0)), is_rounded: false },
    }
}

/// A function of one number, which is exact unless the number is a float.
fn of_one(
    ty: Type,
    decimal: impl Fn(BigDecimal) -> BigDecimal + Send + 'static,
    double: impl Fn(f64) -> f64 + Send + 'static,
) -> Function {
    match ty {
        Type::Double { .. } => Function::new(ty, move |it| Ok(double(it[0].double()?))),
        _ => Function::new(ty, move |it| Ok(decimal(it[0].decimal()?))),
    }
}

fn to_digits(own: &Type, digits: i64, mode: RoundingMode, to_integer: fn(f64) -> f64) -> Function {
    let digits = digits.clamp(-308, MAX_SCALE.into());
    let ty = match own.numeric() {
        Type::Decimal { .. } => Type::decimal(digits.max(0) as u8),
        Type::Double { .. } => Type::Double { scale: Some(digits.max(0) as u8), is_single: false },
        int => int,
    };
    of_one(
        ty,
        move |it| it.with_scale_round(digits, mode),
        move |it| numbers::round_double(it, digits as i32, to_integer),
    )
}

fn extreme(operands: &[Operand], wanted: Ordering) -> Result<Function> {
    let ty = match Type::of_any(types(operands))? {
        Type::Text(..) if let Some(date) = types(operands).find(|ty| ty.is_temporal()) => date.clone(),
        Type::Text(..) if types(operands).any(|ty| !ty.is_text() && *ty != Type::Null) => Type::DOUBLE,
        ty => ty,
    };
    Ok(Function::new(ty.clone(), move |all| best(all, &ty, wanted)))
}

/// The first of the greatest or the least values.
pub(super) fn best(all: &[Datum<'_>], ty: &Type, wanted: Ordering) -> Result<Value> {
    let Some((&(mut best), others)) = all.split_first() else { return Ok(Value::Null) };
    for &other in others {
        if other.compare(best, ty)? == wanted {
            best = other;
        }
    }
    best.convert(ty)
}

/// A number as 64 bits, in which a negative one wraps around.
pub(super) fn as_bits(datum: Datum<'_>) -> Result<u64> {
    Ok(datum.wide_int()? as u64)
}

/// A number if it is positive, or else NaN, which becomes null.
fn positive(number: f64) -> f64 {
    if number > 0.0 { number } else { f64::NAN }
}
