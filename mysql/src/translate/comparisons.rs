//! Comparing values, which MySQL first converts to a type that they have in common.

use sqlparser::ast::{BinaryOperator, Expr, InTarget, Query};

use super::expressions::truth;
use super::{Constant, Operand, Translator};
use crate::Result;
use crate::error::{Strictness, refuse, unsupported};
use crate::functions::Function;
use crate::values::{Datum, Type, numbers};

impl Translator<'_> {
    /// The values of `(a, b)`, or the one of any other expression.
    pub(super) fn row(&mut self, expr: &Expr) -> Result<Vec<Operand>> {
        match expr {
            Expr::Tuple(parts) => parts.iter().map(|part| self.expression(part)).collect(),
            _ => Ok(vec![self.expression(expr)?]),
        }
    }

    pub(super) fn compare(
        &mut self,
        left: Vec<Operand>,
        op: &BinaryOperator,
        right: Vec<Operand>,
    ) -> Result<Operand> {
        let [left, right] = self.comparable_rows(left, right)?;
        Ok(truth(match op {
            BinaryOperator::Spaceship => format!("({left}) IS ({right})"),
            _ => format!("({left}) {op} ({right})"),
        }))
    }

    pub(super) fn begins_key(&self, expr: &Expr) -> Result<bool> {
        let Some((table, at)) = self.column(expr)?.and_then(|field| field.origin.as_ref()) else {
            return Ok(false);
        };
        Ok(table.keys.iter().any(|key| table.find(&key.parts[0].column) == Some(*at)))
    }

    /// `id = ''` in a strict statement. The key finds the rows, so the text is an error only if one is found.
    pub(super) fn key_equals(&mut self, column: &Expr, value: &Expr) -> Result<Operand> {
        let (column, value) = (self.row(column)?, self.row(value)?);
        let is_number_and_text = matches!((&column[..], &value[..]), ([own], [other]) if matches!(own.ty, Type::Int { .. }) && other.ty.is_text() && other.known().is_some());
        let strict = self.compare(column.clone(), &BinaryOperator::Eq, value.clone())?;
        if !is_number_and_text {
            return Ok(strict);
        }
        self.strictness = Strictness::Lenient;
        let lenient = self.compare(column, &BinaryOperator::Eq, value);
        self.strictness = Strictness::Strict;
        Ok(truth(format!("{} AND {}", self.write(lenient?), self.write(strict))))
    }

    fn comparable_rows(&mut self, left: Vec<Operand>, right: Vec<Operand>) -> Result<[String; 2]> {
        if left.len() != right.len() {
            refuse!("Operand should contain {} column(s)", left.len());
        }
        let mut sides = [Vec::new(), Vec::new()];
        for (left, right) in left.into_iter().zip(right) {
            let ty = common_type(&left, &right)?;
            sides[0].push(self.comparable(left, &ty));
            sides[1].push(self.comparable(right, &ty));
        }
        Ok(sides.map(|side| side.join(", ")))
    }

    /// The SQL that SQLite compares as MySQL compares an operand in some type.
    fn comparable(&mut self, operand: Operand, ty: &Type) -> String {
        let operand = match (&operand.ty, ty.clone()) {
            (_, Type::Time(_)) => self.microseconds(operand),
            // Floats with a fixed number of digits are equal if those are.
            (_, Type::Double { scale: Some(scale), .. }) => {
                let round = move |it: &[Datum<'_>]| {
                    Ok(numbers::round_double(it[0].double()?, scale.into(), f64::round))
                };
                self.call(Function::new(Type::DOUBLE, round), vec![operand])
            }
            (Type::Int { is_unsigned: false, .. }, Type::Double { .. }) => operand,
            // What is no date counts as the date of zeros.
            (own, ty @ Type::DateTime(_)) if !own.is_temporal() => {
                self.call(Function::new(ty, |it| Ok(it[0].moment()?.unwrap_or_default())), vec![operand])
            }
            (_, Type::Decimal { .. }) => {
                let settled = self.settle(operand);
                self.convert(settled, ty)
            }
            _ => self.convert(operand, ty),
        };
        format!("{} COLLATE {}", self.write(operand), ty.sqlite_collation())
    }

    pub(super) fn between(&mut self, expr: &Expr, low: &Expr, high: &Expr) -> Result<Operand> {
        let operands = [self.expression(expr)?, self.expression(low)?, self.expression(high)?];
        let [with_low, with_high] = [1, 2].map(|at| common_type(&operands[0], &operands[at]));
        let ty = match (with_low?, with_high?) {
            (with_low, with_high) if with_low == with_high => with_low,
            _ => operands[0].ty.of_comparison(&operands[1].ty)?.of_comparison(&operands[2].ty)?,
        };
        let [value, low, high] = operands.map(|operand| self.comparable(operand, &ty));
        Ok(truth(format!("{value} BETWEEN {low} AND {high}")))
    }

    pub(super) fn is_in(&mut self, expr: &Expr, target: &InTarget) -> Result<Operand> {
        let left = self.row(expr)?;
        let items = match target {
            InTarget::List(items) => items.iter().map(|item| self.row(item)).collect::<Result<Vec<_>>>()?,
            InTarget::Subquery(query) => {
                let (from, right) = self.compared_query(query)?;
                let [left, right] = self.comparable_rows(left, right)?;
                return Ok(truth(format!("({left}) IN (SELECT {right} FROM ({from}))")));
            }
            _ => refuse!("You have an error in your SQL syntax after IN"),
        };
        // Each item is compared in its own type, and those of one type share a list.
        let mut lists: Vec<(Type, Vec<String>)> = Vec::new();
        let mut conditions = Vec::new();
        for mut item in items {
            if let ([only], [own]) = (&left[..], &item[..]) {
                let ty = common_type(only, own)?;
                let item = self.comparable(item.remove(0), &ty);
                match lists.iter_mut().find(|list| list.0 == ty) {
                    Some(list) => list.1.push(item),
                    None => lists.push((ty, vec![item])),
                }
            } else {
                let copy = left.iter().map(|operand| self.repeatable(operand)).collect::<Result<_>>()?;
                conditions.push(self.compare(copy, &BinaryOperator::Eq, item).map(|it| self.write(it))?);
            }
        }
        if lists.len() > 1 {
            left.iter().try_for_each(|operand| self.repeatable(operand).map(drop))?;
        }
        for (ty, items) in lists {
            conditions.push(format!("{} IN ({})", self.comparable(left[0].clone(), &ty), items.join(", ")));
        }
        Ok(truth(conditions.join(" OR ")))
    }

    /// A comparison with `ANY` or `ALL` of a query's rows.
    pub(super) fn quantified(
        &mut self,
        left: &Expr,
        op: &BinaryOperator,
        right: &Expr,
        is_all: bool,
    ) -> Result<Operand> {
        let Expr::Subquery(query) = right else { unsupported!("ANY or ALL without a query") };
        let (left, (from, right)) = (self.expression(left)?, self.compared_query(query)?);
        let left = self.repeatable(&left)?;
        let holds = self.compare(vec![left], op, right).map(|it| self.write(it))?;
        // One row that goes against the rule decides. Short of that, one null leaves the answer unknown.
        let (decisive, usual) = (u8::from(!is_all), u8::from(is_all));
        let any = |test: &str| format!("EXISTS (SELECT 1 FROM ({from}) WHERE {holds} IS {test})");
        Ok(truth(format!(
            "CASE WHEN {} THEN {decisive} WHEN NOT {} THEN {usual} END",
            any(&decisive.to_string()),
            any("NULL")
        )))
    }

    fn compared_query(&mut self, query: &Query) -> Result<(String, Vec<Operand>)> {
        if query.limit_clause.is_some() {
            refuse!("This version of MariaDB doesn't yet support 'LIMIT & IN/ALL/ANY/SOME subquery'");
        }
        let selected = self.query(query)?;
        Ok((selected.sql, selected.fields.into_iter().map(|field| field.operand).collect()))
    }
}

/// The type in which two operands are compared. Where a known value loses nothing by it, that is the other's own, so
/// that an index can find the rows.
fn common_type(left: &Operand, right: &Operand) -> Result<Type> {
    let common = left.ty.of_comparison(&right.ty)?;
    let fits = |own: &Type, other: &Operand| {
        let known = other.known().filter(|_| !matches!(other.ty, Type::Decimal { is_rounded: false, .. }))?;
        let converted = Constant { value: known.convert(own).ok()?, ty: own.clone() };
        converted.datum().compare(known, &common).ok()?.is_eq().then(|| own.clone())
    };
    let narrowed = |own: &Operand, other| match own.ty {
        Type::Int { .. } | Type::Date | Type::DateTime(_) if own.known().is_none() && own.ty != common => {
            fits(&own.ty, other)
        }
        _ => None,
    };
    Ok(narrowed(left, right).or_else(|| narrowed(right, left)).unwrap_or(common))
}
