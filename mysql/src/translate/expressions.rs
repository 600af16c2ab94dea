//! Literals, names and operators.

use sqlparser::ast::{self, BinaryOperator, CaseWhen, CastKind, Expr, Query, TrimWhereField, UnaryOperator};

use super::{Constant, Field, Operand, Translator};
use crate::Result;
use crate::error::{Strictness, refuse, unsupported};
use crate::functions::{self, Function};
use crate::syntax::{is_reserved, name_of};
use crate::values::numbers::{self, MAX_DIGITS, MAX_SCALE};
use crate::values::{Collation, Datum, IntoValue, Strength, Type, Value};

impl Translator<'_> {
    pub(crate) fn expression(&mut self, expr: &Expr) -> Result<Operand> {
        let volatile_before = self.volatile_calls;
        let operand = match self.column(expr)? {
            Some(field) => field.operand.clone(),
            None => self.nested(|this| this.compound(expr))?,
        };
        self.count_made(operand.size())?;
        Ok(Operand { is_volatile: self.volatile_calls > volatile_before, ..operand })
    }

    /// The column that an expression is, if it is nothing more.
    pub(super) fn column(&self, expr: &Expr) -> Result<Option<&Field>> {
        let is_plain = |name: &ast::Ident| {
            name.quote_style.is_some() || !name.value.starts_with('@') && !is_reserved(&name.value)
        };
        match expr {
            Expr::Identifier(name) if name.quote_style != Some('"') && is_plain(name) => {
                self.field(&[&name.value]).map(Some)
            }
            Expr::CompoundIdentifier(parts) if !parts[0].value.starts_with('@') => {
                self.field(&parts.iter().map(|part| &*part.value).collect::<Vec<_>>()).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn compound(&mut self, expr: &Expr) -> Result<Operand> {
        Ok(match expr {
            Expr::Value(literal) => self.literal(&literal.value)?.into(),
            Expr::Nested(inner) => self.expression(inner)?,
            Expr::Identifier(word) if !word.value.starts_with('@') => {
                let name = word.value.to_ascii_uppercase();
                if !["CURRENT_", "LOCALTIME", "UTC_"].iter().any(|start| name.starts_with(start)) {
                    name_of(word)?;
                }
                self.named_call(&name, &[])?
            }
            Expr::Identifier(_) if variable_name(expr).is_some_and(|name| self.assigned.contains(&name)) => {
                unsupported!("a variable that is read after `:=` in one statement")
            }
            Expr::Identifier(_) | Expr::CompoundIdentifier(_) => {
                self.engine.session().variable(&expr.to_string())?.into()
            }
            Expr::Prefixed { prefix, value } if !prefix.value.starts_with('_') => {
                let moment = self.named_call(&prefix.value, &[value])?;
                if moment.known().is_none_or(Datum::is_null) {
                    refuse!("Incorrect {prefix} value: {value}");
                }
                moment
            }
            Expr::Prefixed { prefix, value } => {
                let ty =
                    Type::Text(Collation::named(prefix.value.trim_start_matches('_'))?, Strength::Literal);
                let value = self.expression(value)?;
                self.convert(value, &ty)
            }
            Expr::Collate { expr, collation } => {
                let (operand, collation) = (
                    self.expression(expr)?,
                    Collation::named(collation.to_string().trim_matches(['`', '\'']))?,
                );
                if operand.ty.collation().letter_bytes != collation.letter_bytes {
                    refuse!("That COLLATION is not valid for the text's CHARACTER SET");
                }
                self.convert(operand, &Type::Text(collation, Strength::Explicit))
            }
            Expr::UnaryOp { op: UnaryOperator::Plus, expr } => self.expression(expr)?,
            Expr::UnaryOp { op: UnaryOperator::Minus, expr } => self.named_call("NEGATE", &[expr])?,
            Expr::UnaryOp { op: UnaryOperator::BitwiseNot, expr } => self.named_call("~", &[expr])?,
            Expr::UnaryOp { op: UnaryOperator::Not, expr } => truth(format!("NOT {}", self.condition(expr)?)),
            Expr::BinaryOp { left, op, right } => self.binary(left, op, right)?,
            Expr::IsNull(inner) | Expr::IsUnknown(inner) => truth(format!("{} IS NULL", self.sql(inner)?)),
            Expr::IsNotNull(inner) | Expr::IsNotUnknown(inner) => {
                truth(format!("{} IS NOT NULL", self.sql(inner)?))
            }
            Expr::IsTrue(inner) => truth(format!("(NOT {}) IS 0", self.condition(inner)?)),
            Expr::IsFalse(inner) => truth(format!("(NOT {}) IS 1", self.condition(inner)?)),
            Expr::IsNotTrue(inner) => truth(format!("(NOT {}) IS NOT 0", self.condition(inner)?)),
            Expr::IsNotFalse(inner) => truth(format!("(NOT {}) IS NOT 1", self.condition(inner)?)),
            Expr::Between { expr, negated, low, high } => {
                self.between(expr, low, high).map(|it| self.negate(it, *negated))?
            }
            Expr::In { expr, target, negated, .. } => {
                self.is_in(expr, target).map(|it| self.negate(it, *negated))?
            }
            Expr::AnyOp { left, compare_op, right, .. } => self.quantified(left, compare_op, right, false)?,
            Expr::AllOp { left, compare_op, right } => self.quantified(left, compare_op, right, true)?,
            Expr::Like { negated, any: false, expr, pattern, escape_char } => {
                let arguments: Vec<&Expr> =
                    [expr, pattern].into_iter().chain(escape_char).map(AsRef::as_ref).collect();
                self.named_call("LIKE", &arguments).map(|it| self.negate(it, *negated))?
            }
            Expr::RLike { negated, expr, pattern, .. } => {
                self.named_call("REGEXP", &[expr, pattern]).map(|it| self.negate(it, *negated))?
            }
            Expr::Exists { subquery, negated } => {
                let exists = truth(format!("EXISTS ({})", self.query(subquery)?.sql));
                self.negate(exists, *negated)
            }
            Expr::Subquery(query) => self.scalar_query(query)?,
            Expr::Case { operand, conditions, else_result, .. } => {
                self.case(operand.as_deref(), conditions, else_result.as_deref())?
            }
            Expr::Cast { kind: CastKind::Cast, expr, data_type, format: None }
            | Expr::Convert { expr, data_type: Some(data_type), charset: None, .. } => {
                let operand = self.expression(expr)?;
                self.call(functions::cast(data_type, &operand)?, vec![operand])
            }
            Expr::Convert { expr, data_type: None, charset: Some(set), .. } => {
                let operand = self.expression(expr)?;
                self.convert(operand, &Type::Text(Collation::named(&set.to_string())?, Strength::Column))
            }
            Expr::Extract { field, expr, .. } => {
                self.named_call(&format!("EXTRACT {field}").to_ascii_uppercase(), &[expr])?
            }
            Expr::Position { expr, r#in } => self.named_call("LOCATE", &[expr, r#in])?,
            Expr::Substring { expr, substring_from: Some(from), substring_for, .. } => {
                let arguments: Vec<&Expr> =
                    [expr, from].into_iter().chain(substring_for).map(AsRef::as_ref).collect();
                self.named_call("SUBSTRING", &arguments)?
            }
            Expr::Trim { trim_where, trim_what, expr, trim_characters: None } => {
                let name = match trim_where {
                    Some(TrimWhereField::Leading) => "TRIM LEADING",
                    Some(TrimWhereField::Trailing) => "TRIM TRAILING",
                    _ => "TRIM BOTH",
                };
                let arguments: Vec<&Expr> = [expr].into_iter().chain(trim_what).map(AsRef::as_ref).collect();
                self.named_call(name, &arguments)?
            }
            Expr::Function(call) => self.function(call)?,
            Expr::Tuple(_) => refuse!("Operand should contain 1 column(s)"),
            _ => unsupported!("`{:.60}`", expr.to_string()),
        })
    }

    fn literal(&self, literal: &ast::Value) -> Result<Constant> {
        use ast::Value::*;
        let bits = |int: u64, bytes: usize| {
            let ty = Type::Bits { bytes: bytes as u8 };
            Ok(Constant { value: i128::from(int).into_value(&ty)?, ty })
        };
        match literal {
            Null => Ok(Constant::NULL),
            Boolean(truth) => Ok(Constant::int((*truth).into())),
            SingleQuotedString(text) | DoubleQuotedString(text) | NationalStringLiteral(text) => {
                Ok(Constant::text(text))
            }
            Number(digits, false) => number(digits),
            SingleQuotedByteStringLiteral(digits) if let Ok(int) = u64::from_str_radix(digits, 2) => {
                bits(int, digits.len().div_ceil(8).min(8))
            }
            HexStringLiteral(digits)
                if let Ok(bytes) = hex::decode("0".repeat(digits.len() % 2) + digits) =>
            {
                match u64::from_str_radix(digits, 16) {
                    Ok(int) if bytes.len() <= 8 => bits(int, bytes.len()),
                    _ => Ok(Constant { value: bytes.into(), ty: Type::BINARY }),
                }
            }
            Placeholder(number) if let Ok(at) = number.parse::<usize>() => {
                let value = self.engine.parameters.get(at).cloned().unwrap_or(Value::Null);
                let ty = match value {
                    Value::Null => Type::Null,
                    Value::Integer(_) => Type::INT,
                    Value::Real(_) => Type::Double { scale: None, is_single: true },
                    Value::Text(_) => Type::TEXT,
                    Value::Blob(_) => Type::BINARY,
                };
                Ok(Constant { value, ty })
            }
            _ => refuse!("You have an error in your SQL syntax near '{literal}'"),
        }
    }

    fn binary(&mut self, left: &Expr, op: &BinaryOperator, right: &Expr) -> Result<Operand> {
        use BinaryOperator::*;
        match (op, left, right) {
            (And | Or, ..) => Ok(truth(format!("{} {op} {}", self.condition(left)?, self.condition(right)?))),
            (Xor, ..) => {
                Ok(truth(format!("(NOT {}) <> (NOT {})", self.condition(left)?, self.condition(right)?)))
            }
            (Eq, ..) if self.strictness == Strictness::Strict && self.begins_key(left)? => {
                self.key_equals(left, right)
            }
            (Eq | NotEq | Lt | LtEq | Gt | GtEq | Spaceship, ..) => {
                let (left, right) = (self.row(left)?, self.row(right)?);
                self.compare(left, op, right)
            }
            (Plus | Minus, date, Expr::Interval(interval)) | (Plus, Expr::Interval(interval), date) => {
                let unit = interval.leading_field.as_ref().map(ToString::to_string).unwrap_or_default();
                self.date_add(date, &interval.value, &unit, *op == Minus)
            }
            (Assignment, Expr::Identifier(_), _) if let Some(name) = variable_name(left) => {
                let value = self.expression(right)?;
                self.assigned.push(name.clone());
                Ok(self.call(functions::assignment(self.engine, name, value.ty.clone()), vec![value]))
            }
            _ => self.named_call(&op.to_string(), &[left, right]),
        }
    }

    fn sql(&mut self, expr: &Expr) -> Result<String> {
        self.expression(expr).map(|operand| self.write(operand))
    }

    /// An expression as SQLite's condition.
    pub(super) fn condition(&mut self, expr: &Expr) -> Result<String> {
        let mut operand = self.expression(expr)?;
        if !matches!(operand.ty, Type::Null | Type::Int { .. } | Type::Double { .. }) {
            operand = self.call(Function::new(Type::INT, |it| it[0].is_true()), vec![operand]);
        }
        Ok(self.write(operand))
    }

    fn negate(&mut self, operand: Operand, is_negated: bool) -> Operand {
        if is_negated { truth(format!("NOT {}", self.write(operand))) } else { operand }
    }

    fn case(
        &mut self,
        subject: Option<&Expr>,
        arms: &[CaseWhen],
        otherwise: Option<&Expr>,
    ) -> Result<Operand> {
        let (mut conditions, mut results) = (Vec::new(), Vec::new());
        let subject = subject.map(|subject| self.expression(subject)).transpose()?;
        for CaseWhen { condition, result } in arms {
            conditions.push(match &subject {
                None => self.condition(condition)?,
                Some(subject) => {
                    let value = self.row(condition)?;
                    let subject = self.repeatable(subject)?;
                    self.compare(vec![subject], &BinaryOperator::Eq, value).map(|it| self.write(it))?
                }
            });
            results.push(self.expression(result)?);
        }
        results.push(otherwise.map_or(Ok(Constant::NULL.into()), |otherwise| self.expression(otherwise))?);
        self.choose(conditions, results)
    }

    /// The result of the first condition that holds, or else the last one.
    pub(super) fn choose(&mut self, conditions: Vec<String>, results: Vec<Operand>) -> Result<Operand> {
        let (mut results, ty) = self.unify(results)?;
        let otherwise = results.pop().unwrap_or_default();
        let arms = conditions
            .iter()
            .zip(results)
            .map(|(condition, result)| format!("WHEN {condition} THEN {result} "));
        Ok(Operand::sql(format!("(CASE {}ELSE {otherwise} END)", String::from_iter(arms)), ty))
    }

    /// Writes operands in the one type that holds them all.
    pub(super) fn unify(&mut self, operands: Vec<Operand>) -> Result<(Vec<String>, Type)> {
        let ty = Type::of_any(operands.iter().map(|operand| &operand.ty))?;
        let write = |operand| {
            let converted = self.convert(operand, &ty);
            self.write(converted)
        };
        Ok((operands.into_iter().map(write).collect(), ty))
    }

    /// A copy of an operand that is to be worked out more than once.
    pub(super) fn repeatable(&mut self, operand: &Operand) -> Result<Operand> {
        self.count_made(operand.size())?;
        match operand.is_volatile {
            true => unsupported!("a random value that is compared more than once"),
            false => Ok(operand.clone()),
        }
    }

    /// SQLite would take the first of several rows, and MySQL refuses them.
    fn scalar_query(&mut self, query: &Query) -> Result<Operand> {
        let selected = self.query(query)?;
        let [Field { operand, .. }] = &selected.fields[..] else {
            refuse!("Operand should contain 1 column(s)")
        };
        let only = |rows: &[Datum<'_>]| match rows {
            [only] => Ok(only.value.clone()),
            _ => refuse!("Subquery returns more than 1 row"),
        };
        let value =
            self.fold(Function::new(operand.ty.clone(), only).taking_nulls(), vec![operand.clone()], "");
        Ok(Operand::sql(format!("(SELECT {value} FROM ({}))", selected.sql), operand.ty.clone()))
    }
}

/// The name of a user's variable such as `@gold`, if an expression is one.
pub(crate) fn variable_name(expr: &Expr) -> Option<String> {
    let Expr::Identifier(name) = expr else { return None };
    (name.value.starts_with('@') && !name.value.starts_with("@@")).then(|| name.value.to_lowercase())
}

/// SQL whose value is 1, 0 or null.
pub(super) fn truth(sql: String) -> Operand {
    Operand::sql(format!("({sql})"), Type::INT)
}

fn number(digits: &str) -> Result<Constant> {
    let scale = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let (value, ty) = if let Ok(int) = digits.parse::<u64>() {
        let ty = if i64::try_from(int).is_ok() { Type::INT } else { Type::UNSIGNED };
        (i128::from(int).into_value(&ty)?, ty)
    } else if digits.contains(['e', 'E']) {
        (digits.parse().unwrap_or(f64::INFINITY).into_value(&Type::DOUBLE)?, Type::DOUBLE)
    } else if digits.len() <= MAX_DIGITS.into() && scale <= MAX_SCALE.into() {
        (numbers::leading_decimal(digits).0.to_plain_string().into(), Type::decimal(scale as u8))
    } else {
        unsupported!("numbers of so many digits")
    };
    Ok(Constant { value, ty })
}
