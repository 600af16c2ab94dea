//! `INSERT` and `REPLACE`.

use std::ops::Range;

use sqlparser::ast::{
    Assignment, Expr, Insert, MysqlInsertPriority, ObjectName, OnInsert, Query, SetExpr, TableObject,
};

use super::update::{is_default, target_of};
use super::{Row, Writer, duplicate};
use crate::embedded::Engine;
use crate::error::{Strictness, refuse, unsupported};
use crate::schema::{Column, DefaultValue, KeyKind, Table};
use crate::syntax::parts_of;
use crate::translate::{Field, Scope, Translator};
use crate::values::{Datum, IntoValue, Type, Value};
use crate::{Error, Result};

/// What becomes of a row that has the key of another.
#[derive(Clone, Copy)]
enum OnDuplicate<'s> {
    Fail,
    Replace,
    Update(&'s [Assignment]),
}

/// The rows of one statement, as they go into a table.
struct Insertion<'a> {
    writer: Writer<'a>,
    table: &'a Table,
    /// The places of the columns that each row has values for.
    columns: &'a [usize],
    on_duplicate: OnDuplicate<'a>,
    /// The ids that the statement has set aside. Those that it does not use are lost, as in InnoDB.
    ids: Range<i128>,
    /// How many ids to set aside next: one for each row that is left, or twice as many each time for a query's.
    ids_wanted: i128,
    rows_left: Option<usize>,
    /// Whether a row with a drawn id has gone in. `LAST_INSERT_ID()` gives that of the first.
    has_drawn: bool,
}

impl Engine<'_> {
    pub(crate) fn insert(&self, insert: &Insert) -> Result<u64> {
        let TableObject::TableName(name) = &insert.table else {
            refuse!("You have an error in your SQL syntax after INTO")
        };
        let on_duplicate = match &insert.on {
            _ if insert.returning.is_some() || insert.insert_alias.is_some() => {
                unsupported!("RETURNING, or an alias for a row")
            }
            _ if insert.or.is_some() || insert.table_alias.is_some() || insert.has_table_keyword => {
                refuse!("You have an error in your SQL syntax after INSERT")
            }
            None if insert.replace_into => OnDuplicate::Replace,
            None => OnDuplicate::Fail,
            Some(OnInsert::DuplicateKeyUpdate(assignments)) if !insert.replace_into => {
                OnDuplicate::Update(assignments)
            }
            Some(other) => refuse!("You have an error in your SQL syntax near '{other}'"),
        };
        let table = self.table(name)?;
        if insert.priority == Some(MysqlInsertPriority::Delayed) && table.is_transactional {
            refuse!("DELAYED option not supported for table '{}'", table.name);
        }
        let set_columns = insert.assignments.iter().map(target_of).collect::<Result<Vec<_>>>()?;
        let columns = columns(&table, insert.columns.iter().chain(set_columns))?;
        let mut insertion = Insertion::new(Writer::new(self, insert.ignore), &table, &columns, on_duplicate);
        if self.is_dry
            && let OnDuplicate::Update(assignments) = on_duplicate
        {
            let nulls = vec![Value::Null; table.columns.len()];
            let has_query = insert.source.as_ref().is_some_and(|it| !matches!(*it.body, SetExpr::Values(_)));
            match insertion.updated(&nulls, &nulls, assignments) {
                Err(Error::Refused(cause)) if has_query => {
                    unsupported!("a query's columns after ON DUPLICATE KEY ({cause})")
                }
                outcome => _ = outcome?,
            }
        }
        match insert.source.as_deref() {
            None if insert.assignments.is_empty() => {
                refuse!("You have an error in your SQL syntax: no values")
            }
            None => {
                insertion.literal_rows(vec![insert.assignments.iter().map(|it| &it.value).collect()], true)
            }
            Some(Query { body, .. }) if let SetExpr::Values(values) = &**body => {
                let rows = values.rows.iter().map(|row| row.content.iter().collect()).collect();
                insertion.literal_rows(rows, !insert.columns.is_empty())
            }
            Some(query) => insertion.query_rows(query),
        }
    }

    /// Adds a query's rows to some columns of a table.
    pub(crate) fn fill(&self, table: &Table, columns: &[usize], query: &Query) -> Result<u64> {
        Insertion::new(Writer::new(self, false), table, columns, OnDuplicate::Fail).query_rows(query)
    }
}

/// The places of the columns that a statement names, or of all if it names none.
fn columns<'n>(table: &Table, names: impl Iterator<Item = &'n ObjectName>) -> Result<Vec<usize>> {
    let mut columns = Vec::new();
    for name in names {
        match table.position(parts_of(name)?.last().unwrap_or(&""))? {
            at if columns.contains(&at) => refuse!("Column '{name}' specified twice"),
            at => columns.push(at),
        }
    }
    Ok(if columns.is_empty() { (0..table.columns.len()).collect() } else { columns })
}

impl<'a> Insertion<'a> {
    fn new(
        writer: Writer<'a>,
        table: &'a Table,
        columns: &'a [usize],
        on_duplicate: OnDuplicate<'a>,
    ) -> Self {
        Self {
            writer,
            table,
            columns,
            on_duplicate,
            ids: 0..0,
            ids_wanted: 1,
            rows_left: None,
            has_drawn: false,
        }
    }

    fn literal_rows(&mut self, rows: Vec<Vec<&Expr>>, has_names: bool) -> Result<u64> {
        if let Some(at) =
            rows.iter().position(|row| row.len() != self.columns.len() && (has_names || !row.is_empty()))
        {
            refuse!("Column count doesn't match value count at row {}", at + 1);
        }
        (self.ids_wanted, self.rows_left) = (rows.len() as i128, Some(rows.len()));
        let is_single = rows.len() == 1;
        self.add_all(rows, |this, row| {
            let mut values = vec![None; this.table.columns.len()];
            for (&at, expr) in this.columns.iter().zip(row).filter(|(_, expr)| !is_default(expr)) {
                // An expression may read the columns that the row has so far.
                let scope = if matches!(expr, Expr::Value(_)) {
                    Scope::default()
                } else {
                    this.scope_so_far(&values)?
                };
                let (column, writer) = (&this.table.columns[at], &this.writer);
                let constant = writer.engine.evaluate(expr, scope, writer.strictness)?;
                // Even a lenient statement refuses a null if it has only one row.
                let is_strict = is_single && !writer.ignores_errors && constant.datum().is_null();
                let strictness = if is_strict { Strictness::Strict } else { writer.strictness };
                if !writer.engine.is_dry {
                    values[at] = Some(Writer { strictness, ..*writer }.store(column, constant.datum())?);
                }
            }
            Ok(values)
        })
    }

    fn scope_so_far(&self, values: &[Option<Value>]) -> Result<Scope> {
        let value = |(column, value): (&Column, &Option<Value>)| match (value, &column.default) {
            (Some(value), _) => Ok(value.clone()),
            (None, Some(DefaultValue::Expression(_))) => Ok(Value::Null),
            (None, _) => self.writer.default_or_zero(column),
        };
        Ok(Scope::of_row(
            self.table,
            &self.table.columns.iter().zip(values).map(value).collect::<Result<Vec<_>>>()?,
        ))
    }

    fn query_rows(&mut self, query: &Query) -> Result<u64> {
        let mut translator = Translator::new(self.writer.engine, self.writer.strictness);
        let selected = translator.query(query)?;
        if selected.fields.len() != self.columns.len() {
            refuse!("Column count doesn't match value count at row 1");
        }
        self.add_all(translator.rows(&selected.sql)?, |this, row| {
            let mut values = vec![None; this.table.columns.len()];
            for ((&at, value), field) in this.columns.iter().zip(&row).zip(&selected.fields) {
                values[at] = Some(
                    this.writer.store(&this.table.columns[at], Datum::lenient(value, &field.operand.ty))?,
                );
            }
            Ok(values)
        })
    }

    fn add_all<R>(
        &mut self,
        rows: Vec<R>,
        values_of: impl Fn(&Self, R) -> Result<Vec<Option<Value>>>,
    ) -> Result<u64> {
        let mut changes = 0;
        for row in rows {
            let values = values_of(self, row);
            if self.writer.engine.is_dry || values.is_err() && self.writer.ignores_errors {
                values?;
                continue;
            }
            let mut writer = self.writer;
            changes += writer.each_row(self.table, |_| self.add(values?))?;
            self.writer = writer;
            self.rows_left = self.rows_left.map(|left| left - 1);
        }
        Ok(changes)
    }

    /// Adds one row, and counts the rows that this changes as MySQL does.
    fn add(&mut self, given: Vec<Option<Value>>) -> Result<u64> {
        let (table, mut changes) = (self.table, 1);
        let value =
            |(column, given): (&Column, Option<Value>)| given.map_or_else(|| self.writer.default(column), Ok);
        let mut values = table.columns.iter().zip(given).map(value).collect::<Result<Vec<_>>>()?;
        self.writer.check_conditions(table, &values)?;
        let drawn = self.draw_id(&mut values)?;
        while let Some((key, other)) = self.writer.conflict(table, &values, None)? {
            match self.on_duplicate {
                OnDuplicate::Fail => return duplicate(table, key, &values),
                OnDuplicate::Replace => {
                    self.writer.remove_row(table, &other)?;
                    changes += u64::from(other.values != values || !self.is_replaced_in_place(&key.name));
                }
                OnDuplicate::Update(assignments) => return self.update(&other, &values, assignments),
            }
        }
        self.writer.check_parents(table, &values, None)?;
        self.writer.add_row(table, &values)?;
        if let Some(at) = table.auto_increment() {
            self.ids.start = self.ids.start.max(Datum::lenient(&values[at], &Type::INT).wide_int()? + 1);
        }
        if let Some(id) = drawn.filter(|_| !self.has_drawn) {
            (self.writer.engine.session().last_insert_id, self.has_drawn) = (id, true);
        }
        Ok(changes)
    }

    /// Whether MySQL would write a new row over the old, and so not count one that is the same.
    fn is_replaced_in_place(&self, key: &str) -> bool {
        let last_unique = self.table.keys.iter().rfind(|key| key.kind != KeyKind::Plain);
        let is_referenced = self.writer.engine.catalog.references(&self.table.name).next().is_some();
        self.table.is_transactional && !is_referenced && last_unique.is_some_and(|last| last.name == key)
    }

    /// Gives a row the next id if it has none.
    fn draw_id(&mut self, values: &mut [Value]) -> Result<Option<i128>> {
        let (table, engine) = (self.table, self.writer.engine);
        let Some(at) = table.auto_increment() else { return Ok(None) };
        if !needs_id(engine, &values[at]) {
            return Ok(None);
        } else if self.ids.is_empty() {
            let (start, is_first) = (engine.next_id(table)?, self.ids.end == 0);
            let count = self.rows_left.filter(|_| !is_first).map_or(self.ids_wanted, |left| left as i128);
            self.ids_wanted = (2 * self.ids_wanted).min(65_535);
            self.ids = start..start + if table.is_transactional { count } else { 1 };
            if table.is_transactional {
                engine.catalog.set_next_id(table, self.ids.end);
            }
        }
        values[at] = id_value(&table.columns[at], self.ids.start)?;
        Ok(Some(self.ids.start))
    }

    fn update(&mut self, old: &Row, inserted: &[Value], assignments: &[Assignment]) -> Result<u64> {
        let values = self.updated(&old.values, inserted, assignments)?;
        Ok(2 * u64::from(self.writer.change_row(self.table, old, values)?))
    }

    /// What `ON DUPLICATE KEY UPDATE` makes of a row.
    fn updated(&self, old: &[Value], inserted: &[Value], assignments: &[Assignment]) -> Result<Vec<Value>> {
        let mut scope = Scope::of_row(self.table, old);
        scope.inserted = Field::of_row(self.table, inserted);
        let mut rows = self.writer.assign(scope, &[Some(self.table)], assignments)?;
        Ok(rows.pop().flatten().unwrap_or_default())
    }
}

impl Writer<'_> {
    /// Adds a row that comes from a table's earlier form. Its foreign keys are checked once all have come.
    pub(crate) fn move_in(&self, table: &Table, mut values: Vec<Value>) -> Result<()> {
        if let Some(at) = table.auto_increment().filter(|&at| values[at] == Value::Null) {
            values[at] = id_value(&table.columns[at], self.engine.next_id(table)?)?;
        }
        self.check_conditions(table, &values)?;
        self.check_unique(table, &values, None)?;
        self.add_row(table, &values)
    }
}

fn needs_id(engine: &Engine<'_>, value: &Value) -> bool {
    *value == Value::Null
        || *value == Value::Integer(0) && !engine.session().has_mode("NO_AUTO_VALUE_ON_ZERO")
}

fn id_value(column: &Column, id: i128) -> Result<Value> {
    column.fit(Datum {
        value: &id.into_value(&Type::UNSIGNED)?,
        ty: &Type::UNSIGNED,
        strictness: Strictness::Strict,
    })
}
