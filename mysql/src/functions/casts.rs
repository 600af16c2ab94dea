//! `CAST` and `CONVERT`.

use sqlparser::ast::DataType;

use super::Function;
use super::arithmetic::as_bits;
use crate::Result;
use crate::error::{refuse, unsupported};
use crate::translate::Operand;
use crate::values::numbers::{self, MAX_DIGITS, MAX_SCALE};
use crate::values::{Collation, Strength, Type, Value};

pub(crate) fn cast(target: &DataType, operand: &Operand) -> Result<Function> {
    let DataType::Custom(name, sizes) = target else { unsupported!("a cast to {target}") };
    let sizes: Vec<u16> = sizes.iter().map(|size| size.to_string().parse().unwrap_or(u16::MAX)).collect();
    let to = |ty: Type| Function::new(ty.clone(), move |it| it[0].convert(&ty));
    let precision = sizes.first().map_or(0, |&size| size as u8);
    // An integer or a text wraps around, and another number stops at the end of the range.
    let wraps = !matches!(operand.ty, Type::Decimal { .. } | Type::Double { .. });
    Ok(match (&*name.to_string(), &sizes[..]) {
        ("SIGNED" | "INTEGER" | "INT", []) => Function::new(Type::INT, move |it| {
            Ok(if wraps {
                as_bits(it[0])?.cast_signed()
            } else {
                it[0].wide_int()?.min(i64::MAX.into()) as i64
            })
        }),
        ("UNSIGNED", []) => Function::new(Type::UNSIGNED, move |it| {
            Ok(if wraps { as_bits(it[0])?.into() } else { it[0].wide_int()?.max(0) })
        }),
        ("DECIMAL" | "DEC", [] | [_] | [_, _]) => {
            let (digits, scale) = (sizes.first().copied().unwrap_or(10), sizes.get(1).copied().unwrap_or(0));
            if digits > MAX_DIGITS.into() || scale > digits.min(MAX_SCALE.into()) {
                refuse!("Too big precision or scale in a cast to DECIMAL");
            }
            let (least, most) = numbers::digit_range(digits as u8, scale as u8, false).into_inner();
            Function::new(Type::decimal(scale as u8), move |it| {
                Ok(numbers::round(&it[0].decimal()?, scale).clamp(least.clone(), most.clone()))
            })
        }
        ("DOUBLE", []) => to(Type::DOUBLE),
        ("FLOAT", []) => Function::new(Type::Double { scale: None, is_single: true }, |it| {
            Ok(f64::from(it[0].double()? as f32))
        }),
        ("CHAR", [] | [_]) | ("VARCHAR", [_]) => {
            let most = sizes.first().map_or(usize::MAX, |&size| size.into());
            let ty = Type::Text(Collation::DEFAULT, Strength::Column);
            Function::new(ty, move |it| Ok(String::from_iter(it[0].text().chars().take(most))))
        }
        ("BINARY", [] | [_]) => Function::new(Type::Text(Collation::BINARY, Strength::Column), move |it| {
            let mut bytes = it[0].bytes().into_owned();
            bytes.resize(sizes.first().map_or(bytes.len(), |&size| size.into()), 0);
            Ok(Value::Blob(bytes))
        }),
        ("DATE", []) => to(Type::Date),
        ("DATETIME", [] | [..=6]) => to(Type::DateTime(precision)),
        ("TIME", [] | [..=6]) => to(Type::Time(precision)),
        _ => refuse!("You have an error in your SQL syntax: MySQL cannot cast to {target}"),
    })
}
