//! Functions of all the rows of a group.

use std::cmp::Ordering;

use bigdecimal::BigDecimal;

use super::arithmetic::{as_bits, best, quotient_type};
use super::{Function, types};
use crate::Result;
use crate::error::{refuse, unsupported};
use crate::translate::Operand;
use crate::values::{Datum, IntoValue, MAX_TEXT_BYTES, Type, numbers};

/// An aggregate as a query calls it.
pub(crate) struct Aggregate<'a> {
    pub(crate) name: &'a str,
    pub(crate) is_distinct: bool,
    /// What `GROUP_CONCAT` puts between rows.
    pub(crate) separator: String,
    /// The length at which `GROUP_CONCAT` stops.
    pub(crate) most_bytes: usize,
}

pub(crate) fn is_aggregate(name: &str) -> bool {
    ["AVG", "BIT_AND", "BIT_OR", "BIT_XOR", "COUNT", "GROUP_CONCAT", "MAX", "MIN", "SUM"].contains(&name)
}

impl Aggregate<'_> {
    /// The function, which is given one row's values after another, and the SQL of its value for no rows.
    pub(crate) fn function(self, operands: &[Operand]) -> Result<(Function, &'static str)> {
        let rows = Rows { width: operands.len(), is_distinct: self.is_distinct };
        let bits = |function: fn(u64, u64) -> u64| {
            rows.fold(Type::UNSIGNED, move |all| {
                let all = all.iter().map(|&datum| as_bits(datum)).collect::<Result<Vec<_>>>()?;
                Ok(all.into_iter().reduce(function).map(i128::from))
            })
        };
        let function = match (self.name, operands) {
            ("COUNT", [_, ..]) if self.is_distinct => {
                return Ok((rows.fold(Type::INT, move |all| Ok(all.len() / rows.width)), "0"));
            }
            ("BIT_OR", [_]) => return Ok((bits(|a, b| a | b), "0")),
            ("BIT_XOR", [_]) => return Ok((bits(|a, b| a ^ b), "0")),
            ("BIT_AND", [_]) => return Ok((bits(|a, b| a & b), "'18446744073709551615'")),
            ("MIN" | "MAX", [only]) => {
                let (ty, wanted) = (
                    Type::of_any([&only.ty])?,
                    if self.name == "MIN" { Ordering::Less } else { Ordering::Greater },
                );
                rows.fold(ty.clone(), move |all| best(all, &ty, wanted))
            }
            ("SUM", [only]) => match only.ty.of_numbers(&Type::decimal(0)) {
                ty @ Type::Double { .. } => rows.fold(ty, double_sum),
                ty => rows.fold(ty, decimal_sum),
            },
            ("AVG", [only]) => match quotient_type(&only.ty, &Type::INT) {
                ty @ Type::Double { .. } => rows.fold(ty, |all| Ok(double_sum(all)? / all.len() as f64)),
                ty => {
                    rows.fold(ty, |all| Ok(numbers::divide(&decimal_sum(all)?, &(all.len() as u64).into())))
                }
            },
            ("GROUP_CONCAT", [_, ..]) => {
                let ty = Type::of_texts(types(operands))?;
                let (collation, Self { separator, most_bytes, .. }) = (ty.collation(), self);
                rows.fold(ty, move |all| {
                    let mut text = String::new();
                    for (at, datum) in all.iter().enumerate() {
                        text += if at > 0 && at % rows.width == 0 { &separator } else { "" };
                        text += &datum.letters(collation);
                        if text.len() > most_bytes.min(MAX_TEXT_BYTES) {
                            text.truncate(text.floor_char_boundary(most_bytes));
                            break;
                        }
                    }
                    Ok(text)
                })
            }
            (name, _) if is_aggregate(name) => {
                refuse!("You have an error in your SQL syntax: the arguments of {name}")
            }
            (name, _) => unsupported!("the window function {name}"),
        };
        Ok((function, "NULL"))
    }
}

/// Which rows an aggregate counts.
#[derive(Clone, Copy)]
struct Rows {
    width: usize,
    is_distinct: bool,
}

impl Rows {
    /// Makes an aggregate of a function that is given at least one row, and none with a null.
    fn fold<T: IntoValue>(
        self,
        ty: Type,
        body: impl Fn(&[Datum<'_>]) -> Result<T> + Send + 'static,
    ) -> Function {
        let counted = move |all: &[Datum<'_>]| {
            let mut rows: Vec<_> =
                all.chunks(self.width).filter(|row| !row.iter().any(|it| it.is_null())).enumerate().collect();
            if self.is_distinct {
                rows.sort_by(|left, right| compare(left.1, right.1));
                rows.dedup_by(|left, right| compare(left.1, right.1).is_eq());
                rows.sort_by_key(|(at, _)| *at);
            }
            let data: Vec<_> = rows.into_iter().flat_map(|(_, row)| row).copied().collect();
            (!data.is_empty()).then(|| body(&data)).transpose()
        };
        Function::new(ty, counted).taking_nulls()
    }
}

/// Compares rows whose values have the same types, and so need no conversion that could fail.
fn compare(left: &[Datum<'_>], right: &[Datum<'_>]) -> Ordering {
    let mut orders = left.iter().zip(right).filter_map(|(left, right)| left.compare(*right, left.ty).ok());
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn double_sum(all: &[Datum<'_>]) -> Result<f64> {
    all.iter().map(|datum| datum.double()).sum()
}

fn decimal_sum(all: &[Datum<'_>]) -> Result<BigDecimal> {
    all.iter().map(|datum| datum.decimal()).sum()
}
