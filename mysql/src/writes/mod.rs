//! Changing rows one at a time, with MySQL's defaults, keys and constraints.

mod foreign_keys;
mod insert;
mod update;

use crate::embedded::Engine;
use crate::error::{Strictness, refuse, unsupported};
use crate::schema::{Column, ColumnType, DefaultValue, Key, KeyKind, KeyPart, Table, quoted};
use crate::syntax::parse_expression;
use crate::translate::{Constant, Scope};
use crate::values::{Datum, IntoValue, Moment, Type, Value};
use crate::{Error, Result};

/// A stored row.
#[derive(Clone)]
struct Row {
    /// SQLite's number for the row.
    id: Value,
    values: Vec<Value>,
}

/// The changes of one statement.
#[derive(Clone, Copy)]
pub(crate) struct Writer<'a> {
    engine: &'a Engine<'a>,
    strictness: Strictness,
    ignores_errors: bool,
    /// How many foreign keys the running change has come through.
    depth: usize,
    /// How many rows the statement has begun to change in tables that cannot undo it.
    lasting_rows: usize,
}

impl Engine<'_> {
    /// The numbers of a table's rows, in the order in which they were stored.
    pub(crate) fn row_ids(&self, table: &Table) -> Result<Vec<Value>> {
        Ok(self
            .sqlite(&format!("SELECT {0} FROM {1} ORDER BY {0}", table.row_id(), quoted(&table.name)), [])?
            .concat())
    }

    pub(crate) fn row(&self, table: &Table, id: &Value) -> Result<Option<Vec<Value>>> {
        Ok(self.rows_where(table, &format!("{} = ?", table.row_id()), [id])?.pop().map(|row| row.values))
    }

    fn rows_where<'v>(
        &self,
        table: &Table,
        filter: &str,
        values: impl IntoIterator<Item = &'v Value>,
    ) -> Result<Vec<Row>> {
        let columns = String::from_iter((0..table.columns.len()).map(|at| table.read(at, "") + ", "));
        let rows = self.sqlite(
            &format!("SELECT {columns}{} FROM {} WHERE {filter}", table.row_id(), quoted(&table.name)),
            values,
        )?;
        Ok(rows.into_iter().filter_map(|mut values| Some(Row { id: values.pop()?, values })).collect())
    }

    /// The rows that have some values in the parts of a key. A null matches none.
    fn rows_with(&self, table: &Table, parts: &[KeyPart], values: &[&Value]) -> Result<Vec<Row>> {
        let equal = |part: &KeyPart| {
            let (at, ty) = table.position(&part.column).map(|at| (at, table.type_of(at)))?;
            let value = if table.columns[at].kind == ColumnType::Untyped { "CAST(? AS TEXT)" } else { "?" };
            Ok(format!("{} = {}", part.apply(&table.read(at, ""), &ty), part.apply(value, &ty)))
        };
        self.rows_where(
            table,
            &parts.iter().map(equal).collect::<Result<Vec<_>>>()?.join(" AND "),
            values.iter().copied(),
        )
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn new(engine: &'a Engine<'a>, ignores_errors: bool) -> Self {
        let strictness = engine.session().strictness(ignores_errors);
        Self { engine, strictness, ignores_errors, depth: 0, lasting_rows: 0 }
    }

    /// What a column holds when it is given a value.
    pub(crate) fn store(&self, column: &Column, datum: Datum<'_>) -> Result<Value> {
        match column.kind {
            _ if !datum.is_null() => column.fit(Datum { strictness: self.strictness, ..datum }),
            _ if !column.is_required || column.is_auto_increment => Ok(Value::Null),
            ColumnType::Timestamp(_) => self.now(column),
            _ => self.strictness.warn(column.zero()?, || format!("Column '{}' cannot be null", column.name)),
        }
    }

    /// What a column holds when it is given nothing.
    fn default(&self, column: &Column) -> Result<Value> {
        let has_default = column.default.is_some() || !column.is_required || column.is_auto_increment;
        if !has_default && !matches!(&column.kind, ColumnType::Enum(members) if !members.is_set) {
            self.strictness.warn((), || format!("Field '{}' doesn't have a default value", column.name))?;
        }
        self.default_or_zero(column)
    }

    pub(crate) fn default_or_zero(&self, column: &Column) -> Result<Value> {
        let constant = match &column.default {
            None if column.is_required && !column.is_auto_increment => return column.zero(),
            None => return Ok(Value::Null),
            Some(DefaultValue::Constant(text)) => {
                let ty = match column.kind.ty() {
                    Type::Bits { .. } => Type::decimal(0),
                    own => Type::of_texts([&own])?,
                };
                Constant { value: text.clone().into_value(&ty)?, ty }
            }
            Some(DefaultValue::Expression(sql)) => {
                self.engine.evaluate(&parse_expression(sql)?, Scope::default(), self.strictness)?
            }
            Some(DefaultValue::Sqlite(sql)) => {
                return Ok(self
                    .engine
                    .sqlite(&format!("SELECT {sql}"), [])?
                    .concat()
                    .pop()
                    .unwrap_or(Value::Null));
            }
        };
        self.store(column, constant.datum())
    }

    fn now(&self, column: &Column) -> Result<Value> {
        Moment::from_unix(self.engine.now).into_value(&column.kind.ty())
    }

    /// Does the work of one row. Under `IGNORE`, a row that breaks a key or a constraint is passed over.
    fn each_row(&mut self, table: &Table, work: impl FnOnce(&mut Self) -> Result<u64>) -> Result<u64> {
        if !table.is_transactional && !self.engine.is_dry {
            self.lasting_rows += 1;
            self.engine.session().has_lasting_changes = true;
        }
        let may_cascade = self.ignores_errors && self.engine.catalog.references(&table.name).next().is_some();
        let savepoint =
            |verb: &str| may_cascade.then(|| self.engine.sqlite(&format!("{verb} one_row"), [])).transpose();
        savepoint("SAVEPOINT")?;
        let outcome = match work(self) {
            Err(Error::Refused(_)) if self.ignores_errors => savepoint("ROLLBACK TO").map(|_| 0),
            Err(Error::Refused(cause)) if self.lasting_rows > 1 => {
                unsupported!("a way to leave a statement half done in a table that is not InnoDB's ({cause})")
            }
            outcome => outcome,
        }?;
        savepoint("RELEASE").map(|_| outcome)
    }

    /// The first unique key in which another row has the same values, and that row.
    fn conflict<'t>(
        &self,
        table: &'t Table,
        values: &[Value],
        old: Option<&Row>,
    ) -> Result<Option<(&'t Key, Row)>> {
        for key in table.keys.iter().filter(|key| key.kind != KeyKind::Plain) {
            let wanted = key_values(table, &key.parts, values)?;
            if old
                .is_some_and(|old| key_values(table, &key.parts, &old.values).is_ok_and(|own| own == wanted))
            {
                continue;
            }
            let mut rows = self.engine.rows_with(table, &key.parts, &wanted)?.into_iter();
            if let Some(other) = rows.find(|row| old.is_none_or(|old| old.id != row.id)) {
                return Ok(Some((key, other)));
            }
        }
        Ok(None)
    }

    fn check_unique(&self, table: &Table, values: &[Value], old: Option<&Row>) -> Result<()> {
        self.conflict(table, values, old)?.map_or(Ok(()), |(key, _)| duplicate(table, key, values))
    }

    fn check_conditions(&self, table: &Table, values: &[Value]) -> Result<()> {
        for check in &table.checks {
            let holds = self.engine.evaluate(
                &parse_expression(&check.condition)?,
                Scope::of_row(table, values),
                self.strictness,
            )?;
            if !holds.datum().is_null() && !holds.datum().is_true()? {
                refuse!("CONSTRAINT `{}` failed for `{}`", check.name, table.name);
            }
        }
        Ok(())
    }

    /// Stores a row that has passed its checks.
    fn add_row(&self, table: &Table, values: &[Value]) -> Result<()> {
        let marks = vec!["?"; values.len()].join(", ");
        self.engine.sqlite(&format!("INSERT INTO {} VALUES ({marks})", quoted(&table.name)), values)?;
        self.count_past(table, values)
    }

    /// Writes a row's new values, and says whether they differ from the old.
    fn change_row(&mut self, table: &Table, old: &Row, values: Vec<Value>) -> Result<bool> {
        let changed: Vec<_> = (0..values.len()).filter(|&at| values[at] != old.values[at]).collect();
        if changed.is_empty() {
            return Ok(false);
        }
        self.check_conditions(table, &values)?;
        self.check_unique(table, &values, Some(old))?;
        self.check_parents(table, &values, Some(old))?;
        let settings: Vec<_> =
            changed.iter().map(|&at| format!("{} = ?", quoted(&table.columns[at].name))).collect();
        let sql = format!(
            "UPDATE {} SET {} WHERE {} = ?",
            quoted(&table.name),
            settings.join(", "),
            table.row_id()
        );
        self.engine.sqlite(&sql, changed.iter().map(|&at| &values[at]).chain([&old.id]))?;
        self.follow_with_children(table, old, Some(&values))?;
        self.count_past(table, &values).map(|()| true)
    }

    fn remove_row(&mut self, table: &Table, row: &Row) -> Result<()> {
        self.engine.sqlite(
            &format!("DELETE FROM {} WHERE {} = ?", quoted(&table.name), table.row_id()),
            [&row.id],
        )?;
        self.follow_with_children(table, row, None)
    }

    /// Has later rows get higher ids than this one has.
    fn count_past(&self, table: &Table, values: &[Value]) -> Result<()> {
        if let Some(at) = table.auto_increment() {
            let id = Datum::lenient(&values[at], &Type::INT).wide_int()?;
            if id >= self.engine.next_id(table)? {
                self.engine.catalog.set_next_id(table, id + 1);
            }
        }
        Ok(())
    }
}

fn key_values<'v>(table: &Table, parts: &[KeyPart], values: &'v [Value]) -> Result<Vec<&'v Value>> {
    parts.iter().map(|part| Ok(&values[table.position(&part.column)?])).collect()
}

fn duplicate<T>(table: &Table, key: &Key, values: &[Value]) -> Result<T> {
    let text = |at: usize| Datum::lenient(&values[at], &table.type_of(at)).text().into_owned();
    let texts: Vec<_> = key.parts.iter().filter_map(|part| table.find(&part.column)).map(text).collect();
    refuse!("Duplicate entry '{:.64}' for key '{}'", texts.join("-"), key.name)
}
