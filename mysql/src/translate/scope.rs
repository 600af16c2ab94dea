//! What the names in an expression stand for.

use std::rc::Rc;

use super::{Constant, Operand, Translator};
use crate::Result;
use crate::error::{refuse, unsupported};
use crate::schema::{Column, Table, is_same_name};
use crate::values::Value;

/// The names of one query.
#[derive(Default)]
pub(crate) struct Scope {
    pub(crate) sources: Vec<Source>,
    /// The places of the fields that `*` gives and a plain name can mean. A join with `USING` leaves some out.
    pub(super) visible: Vec<(usize, usize)>,
    /// The query's own results, once its later clauses are being read.
    pub(super) results: Vec<Field>,
    /// While `HAVING` is read, the SQL of the columns that it may use outside an aggregate.
    pub(super) grouped: Option<Vec<String>>,
    /// The order in which InnoDB would find the rows, as SQLite's terms.
    pub(super) natural_order: Vec<String>,
    pub(super) allows_aggregates: bool,
    pub(super) has_aggregate: bool,
    /// The row that `VALUES()` reads after `ON DUPLICATE KEY UPDATE`.
    pub(crate) inserted: Vec<Field>,
}

/// A table or a subquery that rows come from.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) fields: Vec<Field>,
    /// The table, with the SQL for the number of its row.
    pub(crate) table: Option<(Rc<Table>, String)>,
    /// Whether MySQL has columns there that we lack.
    pub(super) is_partial: bool,
}

#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) operand: Operand,
    /// The table and the place of the column that the field is, if it is nothing more.
    pub(super) origin: Option<(Rc<Table>, usize)>,
}

impl Field {
    pub(super) fn new(name: &str, operand: Operand) -> Self {
        Self { name: name.into(), operand, origin: None }
    }

    pub(crate) fn column(&self) -> Option<&Column> {
        self.origin.as_ref().map(|(table, at)| &table.columns[*at])
    }

    pub(crate) fn set(&mut self, value: Value) {
        self.operand = Constant { value, ty: self.operand.ty.clone() }.into();
    }

    /// The fields of one known row of a table.
    pub(crate) fn of_row(table: &Table, values: &[Value]) -> Vec<Self> {
        let field = |(column, value): (&Column, &Value)| {
            Self::new(&column.name, Constant { value: value.clone(), ty: column.kind.ty() }.into())
        };
        table.columns.iter().zip(values).map(field).collect()
    }
}

impl Source {
    pub(super) fn new(name: &str, fields: Vec<Field>) -> Self {
        Self { name: name.into(), fields, table: None, is_partial: false }
    }
}

impl Scope {
    pub(crate) fn of_row(table: &Table, values: &[Value]) -> Self {
        let mut scope = Self::default();
        scope.add(Source::new(&table.name, Field::of_row(table, values)));
        scope
    }

    /// A scope with the same sources, whose fields can then be given the values of one row.
    pub(crate) fn copy(&self) -> Self {
        Self { sources: self.sources.clone(), visible: self.visible.clone(), ..Self::default() }
    }

    pub(super) fn add(&mut self, source: Source) {
        self.visible.extend((0..source.fields.len()).map(|at| (self.sources.len(), at)));
        self.sources.push(source);
    }

    pub(super) fn field(&self, (source, at): (usize, usize)) -> &Field {
        &self.sources[source].fields[at]
    }

    /// The place of a column such as `name` or `heroes.name`.
    pub(crate) fn find(&self, parts: &[&str]) -> Result<Option<(usize, usize)>> {
        let is_named = |place: &(usize, usize)| {
            parts.last().is_some_and(|it| is_same_name(&self.field(*place).name, it))
        };
        let mut found: Vec<_> = match *parts {
            [.., table, _] => {
                let source = self.sources.iter().position(|source| source.name == table);
                let places =
                    |source: usize| (0..self.sources[source].fields.len()).map(move |at| (source, at));
                source.into_iter().flat_map(places).filter(is_named).collect()
            }
            _ => self.visible.iter().copied().filter(is_named).collect(),
        };
        if found.len() > 1 { refuse!("Column '{}' is ambiguous", parts.join(".")) } else { Ok(found.pop()) }
    }

    pub(super) fn result(&self, name: &str) -> Option<&Field> {
        self.results.iter().find(|field| is_same_name(&field.name, name))
    }

    fn resolve(&self, parts: &[&str]) -> Result<Option<&Field>> {
        let is_usable = |field: &&Field| match (&self.grouped, field.operand.as_sql()) {
            (Some(grouped), Some(sql)) => grouped.iter().any(|own| own == sql),
            _ => true,
        };
        let result = if let [name] = parts { self.result(name) } else { None };
        match self.find(parts) {
            Err(_) if result.is_some() => Ok(result),
            found => Ok(found?.map(|place| self.field(place)).filter(is_usable).or(result)),
        }
    }
}

impl Translator<'_> {
    /// The field that a name means, in this query or one around it.
    pub(super) fn field(&self, parts: &[&str]) -> Result<&Field> {
        if let [database, _, _] = parts {
            self.engine.session().database.check(database)?;
        }
        for scope in self.scopes.iter().rev() {
            if let Some(field) = scope.resolve(parts)? {
                return Ok(field);
            } else if scope.sources.iter().any(|source| source.is_partial) {
                unsupported!("the column '{}' of information_schema", parts.join("."));
            }
        }
        refuse!("Unknown column '{}'", parts.join("."))
    }
}
