//! MySQL's operators and functions.
//!
//! Each topic has one `match` on a name and the operands of a call. It gives the result's type, and a closure that is
//! later given the operands' values.

mod aggregates;
mod arithmetic;
mod casts;
mod date_formats;
mod dates;
mod intervals;
mod patterns;
mod session;
mod texts;

pub(crate) use self::aggregates::{Aggregate, is_aggregate};
pub(crate) use self::casts::cast;
pub(crate) use self::intervals::{date_add, date_difference};
pub(crate) use self::session::{Rand, assignment};
use crate::Result;
use crate::embedded::Engine;
use crate::error::unsupported;
use crate::translate::Operand;
use crate::values::{Datum, IntoValue, Type, Value};

type Body = Box<dyn Fn(&[Datum<'_>], &Type) -> Result<Value> + Send>;

pub(crate) struct Function {
    pub(crate) ty: Type,
    /// Whether each call may give another value, or has an effect.
    pub(crate) is_volatile: bool,
    /// Whether it is called with nulls. Otherwise any null makes the result null.
    takes_nulls: bool,
    body: Body,
}

impl Function {
    pub(crate) fn new<T: IntoValue>(
        ty: Type,
        body: impl Fn(&[Datum<'_>]) -> Result<T> + Send + 'static,
    ) -> Self {
        let body = Box::new(move |arguments: &[Datum<'_>], ty: &Type| body(arguments)?.into_value(ty));
        Self { ty, is_volatile: false, takes_nulls: false, body }
    }

    pub(crate) fn taking_nulls(self) -> Self {
        Self { takes_nulls: true, ..self }
    }

    fn volatile(self) -> Self {
        Self { is_volatile: true, ..self }
    }

    pub(crate) fn call(&self, arguments: &[Datum<'_>]) -> Result<Value> {
        let is_null = !self.takes_nulls && arguments.iter().any(|argument| argument.is_null());
        if is_null { Ok(Value::Null) } else { (self.body)(arguments, &self.ty) }
    }
}

/// The function that a name in upper case means for some operands.
pub(crate) fn named(engine: &Engine<'_>, name: &str, operands: &[Operand]) -> Result<Function> {
    for topic in [arithmetic::named, texts::named, patterns::named, dates::named, date_formats::named] {
        if let Some(function) = topic(name, operands)? {
            return Ok(function);
        }
    }
    match session::named(engine, name, operands)? {
        Some(function) => Ok(function),
        None => unsupported!("`{name}` with {} arguments, which MySQL may lack too", operands.len()),
    }
}

fn types(operands: &[Operand]) -> impl Iterator<Item = &Type> {
    operands.iter().map(|operand| &operand.ty)
}

/// A count that decides the type of a result, such as that of the digits to round to.
fn known_count(operand: &Operand) -> Result<i64> {
    operand.known().map_or_else(|| unsupported!("a count of digits that differs from row to row"), Datum::int)
}
