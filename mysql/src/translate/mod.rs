//! Rewriting MySQL's queries and expressions as SQLite's.
//!
//! Each expression becomes an [`Operand`], which has MySQL's type for it. What can be worked out at once is, so that a
//! statement of literals never reaches SQLite, and a column is compared with a value that its index can find.

mod calls;
mod comparisons;
mod expressions;
mod queries;
mod scope;
mod sources;

use sqlparser::ast::{Expr, Query};

pub(crate) use self::expressions::variable_name;
pub(crate) use self::scope::{Field, Scope, Source};
use crate::embedded::{Callback, Engine, lock};
use crate::error::{Strictness, unsupported};
use crate::functions::Function;
use crate::values::{Datum, Type, Value};
use crate::{MAX_RESULT_BYTES, Result};

/// How deep expressions and queries may nest. SQLite's own limit is reached at about twice this.
const MAX_DEPTH: usize = 400;

/// The most bytes of values and SQL that a translation may make. A short statement can ask for any amount, by using a
/// large value or a named query again and again.
const MAX_MADE_BYTES: usize = 4 * MAX_RESULT_BYTES;

pub(crate) struct Translator<'a> {
    engine: &'a Engine<'a>,
    strictness: Strictness,
    /// The values of the translation's parameters.
    bound: Vec<Value>,
    /// The names that each enclosing query has, innermost last.
    pub(crate) scopes: Vec<Scope>,
    /// The queries that enclosing `WITH` clauses have named.
    named_queries: Vec<(String, Query)>,
    /// The variables that the statement has assigned to.
    assigned: Vec<String>,
    /// How many callbacks other translations have. Those after them are this one's.
    first_callback: usize,
    aliases: usize,
    depth: usize,
    made_bytes: usize,
    volatile_calls: usize,
}

#[derive(Clone)]
pub(crate) struct Operand {
    code: Code,
    pub(crate) ty: Type,
    /// Whether working it out again could give another value.
    is_volatile: bool,
}

#[derive(Clone)]
enum Code {
    Known(Value),
    Sql(String),
}

/// A value that has been worked out, with its type.
#[derive(Clone)]
pub(crate) struct Constant {
    pub(crate) value: Value,
    pub(crate) ty: Type,
}

impl Constant {
    pub(crate) const NULL: Self = Self { value: Value::Null, ty: Type::Null };

    pub(crate) fn int(int: i64) -> Self {
        Self { value: int.into(), ty: Type::INT }
    }

    pub(crate) fn text(text: &str) -> Self {
        Self { value: text.to_owned().into(), ty: Type::TEXT }
    }

    pub(crate) fn datum(&self) -> Datum<'_> {
        Datum::lenient(&self.value, &self.ty)
    }
}

impl From<Constant> for Operand {
    fn from(Constant { value, ty }: Constant) -> Self {
        Self { code: Code::Known(value), ty, is_volatile: false }
    }
}

impl Operand {
    fn sql(sql: String, ty: Type) -> Self {
        Self { code: Code::Sql(sql), ty, is_volatile: false }
    }

    fn as_sql(&self) -> Option<&str> {
        if let Code::Sql(sql) = &self.code { Some(sql) } else { None }
    }

    fn size(&self) -> usize {
        match &self.code {
            Code::Sql(text) | Code::Known(Value::Text(text)) => text.len(),
            Code::Known(Value::Blob(bytes)) => bytes.len(),
            Code::Known(_) => 0,
        }
    }

    /// The value, if it is the same for every row.
    pub(crate) fn known(&self) -> Option<Datum<'_>> {
        if let Code::Known(value) = &self.code { Some(Datum::lenient(value, &self.ty)) } else { None }
    }
}

impl Engine<'_> {
    /// Works out an expression that has only the values of a scope to go by.
    pub(crate) fn evaluate(&self, expr: &Expr, scope: Scope, strictness: Strictness) -> Result<Constant> {
        Translator::within(self, scope, strictness).evaluate(expr)
    }
}

impl<'a> Translator<'a> {
    pub(crate) fn new(engine: &'a Engine<'a>, strictness: Strictness) -> Self {
        Self::within(engine, Scope::default(), strictness)
    }

    pub(crate) fn within(engine: &'a Engine<'a>, scope: Scope, strictness: Strictness) -> Self {
        let first_callback = lock(&engine.callbacks.all).len();
        let (bound, named_queries, assigned) = Default::default();
        Self {
            engine,
            strictness,
            bound,
            scopes: vec![scope],
            named_queries,
            assigned,
            first_callback,
            aliases: 0,
            depth: 0,
            made_bytes: 0,
            volatile_calls: 0,
        }
    }

    pub(crate) fn evaluate(&mut self, expr: &Expr) -> Result<Constant> {
        let Operand { code, ty, .. } = self.expression(expr)?;
        let value = match code {
            Code::Known(value) => value,
            Code::Sql(sql) => self.rows(&format!("SELECT {sql}"))?.concat().pop().unwrap_or(Value::Null),
        };
        Ok(Constant { value, ty })
    }

    /// Runs what has been translated. A statement that is only being prepared has no rows.
    pub(crate) fn rows(&self, sql: &str) -> Result<Vec<Vec<Value>>> {
        if self.engine.is_dry { Ok(Vec::new()) } else { self.engine.sqlite(sql, &self.bound) }
    }

    pub(crate) fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("a translation begins with a scope")
    }

    /// An operand as SQLite's SQL. Values are bound, so that statements which differ only in them are prepared once.
    pub(crate) fn write(&mut self, operand: Operand) -> String {
        match operand.code {
            Code::Sql(sql) => sql,
            Code::Known(value) => {
                self.bound.push(value);
                format!("?{}", self.bound.len())
            }
        }
    }

    /// A name for a table or a column that nothing else has.
    fn alias(&mut self) -> String {
        self.aliases += 1;
        format!("`#{}`", self.aliases)
    }

    /// Applies a function, at once if its arguments are known. A failure waits until the value is needed.
    fn call(&mut self, function: Function, arguments: Vec<Operand>) -> Operand {
        self.volatile_calls += usize::from(function.is_volatile);
        let (ty, callback) = (function.ty.clone(), self.callback(function, &arguments));
        let known: Option<Vec<_>> = arguments.iter().map(|it| Some(it.known()?.value)).collect();
        match known.filter(|_| !callback.function.is_volatile).map(|values| callback.call(values)) {
            Some(Ok(value)) => Constant { value, ty }.into(),
            _ => Operand::sql(format!("mysql_call({})", self.register(callback, arguments)), ty),
        }
    }

    fn callback(&self, function: Function, arguments: &[Operand]) -> Callback {
        Callback {
            function,
            types: arguments.iter().map(|it| it.ty.clone()).collect(),
            strictness: self.strictness,
        }
    }

    /// Keeps a callback until the translation is dropped, and gives the arguments with which SQLite calls it.
    fn register(&mut self, callback: Callback, arguments: Vec<Operand>) -> String {
        let mut all = lock(&self.engine.callbacks.all);
        all.push(callback);
        let number = (all.len() - 1).to_string();
        arguments.into_iter().fold(number, |list, argument| list + ", " + &self.write(argument))
    }

    /// An operand in the form of another type.
    fn convert(&mut self, operand: Operand, ty: &Type) -> Operand {
        let has_form = match (&operand.ty, ty) {
            (Type::Null, _) | (Type::Decimal { .. }, Type::Decimal { .. }) => true,
            (Type::Int { .. } | Type::Bits { .. }, Type::Int { .. })
            | (Type::Double { .. }, Type::Double { .. }) => true,
            (own, _) if own.is_text() && ty.is_text() => {
                own.collation().is_binary() == ty.collation().is_binary()
            }
            (own, _) => own == ty,
        };
        let target = ty.clone();
        match has_form {
            true => Operand { ty: target, ..operand },
            false => self.call(Function::new(ty.clone(), move |it| it[0].convert(&target)), vec![operand]),
        }
    }

    fn count_made(&mut self, bytes: usize) -> Result<()> {
        const BOOKKEEPING_BYTES: usize = 200;
        self.made_bytes += bytes + BOOKKEEPING_BYTES;
        if self.made_bytes > MAX_MADE_BYTES {
            unsupported!("room for a statement that grows so large")
        } else {
            Ok(())
        }
    }

    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            unsupported!("statements that nest so deeply");
        }
        self.depth += 1;
        let outcome = stacker::maybe_grow(256 << 10, 4 << 20, || work(self));
        self.depth -= 1;
        outcome
    }
}

impl Drop for Translator<'_> {
    fn drop(&mut self) {
        lock(&self.engine.callbacks.all).truncate(self.first_callback);
    }
}
