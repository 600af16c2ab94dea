//! MySQL with no server: running statements on an SQLite connection.

mod callbacks;
mod session;
mod transactions;

use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, ErrorCode};
use sqlparser::ast::ObjectName;

pub(crate) use self::callbacks::{Callback, Callbacks};
pub use self::session::Session;
use crate::error::{Strictness, refuse};
use crate::schema::{Catalog, Table};
use crate::syntax::{self, Statement, parts_of};
use crate::translate::Translator;
use crate::values::{Datum, Value};
use crate::{Error, Outcome, Parameter, Result, run_file};

/// What MySQL needs beside an SQLite connection. Each call must be given the connection that it was made with.
pub struct Embedded {
    catalog: Catalog,
    session: Arc<Mutex<Session>>,
    callbacks: Arc<Callbacks>,
    /// The last statement to be parsed, since a script prepares each before it runs it.
    parsed: Option<(String, Rc<(Statement, usize)>)>,
}

/// One statement's view of the database.
pub(crate) struct Engine<'a> {
    pub(crate) connection: &'a Connection,
    pub(crate) catalog: &'a mut Catalog,
    pub(crate) session: &'a Arc<Mutex<Session>>,
    pub(crate) callbacks: &'a Callbacks,
    pub(crate) parameters: &'a [Parameter],
    /// The time in microseconds since 1970.
    pub(crate) now: i64,
    /// What `LAST_INSERT_ID()` was when the statement began.
    pub(crate) last_insert_id: i128,
    /// Whether the statement is only being prepared, and so must not run.
    pub(crate) is_dry: bool,
}

impl Embedded {
    /// The connection must have had [`add_collations`](crate::add_collations).
    pub fn new(connection: &Connection, session: Session) -> Result<Self> {
        let (callbacks, catalog) = (Callbacks::register(connection)?, Catalog::load(connection)?);
        Ok(Self { catalog, session: Arc::new(Mutex::new(session)), callbacks, parsed: None })
    }

    /// What the connection remembers apart from the database, for a snapshot.
    pub fn session(&self) -> Session {
        lock(&self.session).clone()
    }

    /// Checks a statement and runs nothing. Gives the number of its parameters.
    pub fn prepare(&mut self, connection: &Connection, sql: &str) -> Result<usize> {
        let Some(parsed) = self.parse(sql, false)? else { return Ok(0) };
        Engine { is_dry: true, ..self.engine(connection, &[], 0) }.run(&parsed.0)?;
        Ok(parsed.1)
    }

    pub fn execute(
        &mut self,
        connection: &Connection,
        sql: &str,
        parameters: &[Parameter],
        now_ms: i64,
    ) -> Result<Outcome> {
        match self.parse(sql, false)? {
            Some(parsed) => self.engine(connection, parameters, now_ms).run(&parsed.0),
            None => Ok(Outcome::changed(0)),
        }
    }

    /// Runs a file of statements. As with MySQL's own client, its settings end with it.
    pub fn load(
        &mut self,
        connection: &Connection,
        file: &str,
        now_ms: i64,
        before_each: impl Fn(),
    ) -> Result<()> {
        run_file(file, |sql| {
            let Some(parsed) = self.parse(sql, true)? else { return Ok(()) };
            before_each();
            self.engine(connection, &[], now_ms).run(&parsed.0).map(drop)
        })?;
        if connection.is_autocommit() { self.reconnect(connection) } else { Ok(()) }
    }

    /// Forgets what a server forgets when its client goes: variables, temporary tables and an open transaction.
    pub fn reconnect(&mut self, connection: &Connection) -> Result<()> {
        let mut engine = self.engine(connection, &[], 0);
        engine.roll_back()?;
        engine.drop_temporary_tables()?;
        lock(&self.session).reset();
        Ok(())
    }

    /// `None` for a statement that leaves nothing to do.
    fn parse(&mut self, sql: &str, is_fixture: bool) -> Result<Option<Rc<(Statement, usize)>>> {
        if self.parsed.as_ref().is_none_or(|(own, _)| own != sql) {
            if lock(&self.session).database.is_chosen_by(sql, is_fixture)? {
                return Ok(None);
            }
            self.parsed = Some((sql.into(), syntax::parse(sql)?.into()));
        }
        Ok(self.parsed.as_ref().map(|(_, parsed)| parsed.clone()))
    }

    fn engine<'a>(
        &'a mut self,
        connection: &'a Connection,
        parameters: &'a [Parameter],
        now_ms: i64,
    ) -> Engine<'a> {
        let Self { catalog, session, callbacks, .. } = self;
        let last_insert_id = lock(session).last_insert_id;
        Engine {
            connection,
            catalog,
            session,
            callbacks,
            parameters,
            now: now_ms * 1000,
            last_insert_id,
            is_dry: false,
        }
    }
}

impl Outcome {
    pub(crate) fn changed(rows: u64) -> Self {
        Self { rows: Vec::new(), changes: Some(rows) }
    }
}

impl Engine<'_> {
    fn run(&mut self, statement: &Statement) -> Result<Outcome> {
        let changes = match statement {
            Statement::Select(query, into) if into.is_empty() => {
                return self.select(query).map_err(own_fault);
            }
            Statement::Select(query, into) => self.select_into(query, into),
            Statement::Insert(insert) => self.write(|engine| engine.insert(insert)),
            Statement::Update { rows, assignments } => self.write(|engine| engine.update(rows, assignments)),
            Statement::Delete { rows, targets } => self.write(|engine| engine.delete(rows, targets)),
            _ if self.is_dry => Ok(0),
            Statement::Define(definition) => self.define(definition),
            Statement::Set(settings) => self.set(settings).map(|()| 0),
            Statement::Transaction(step) => self.control(step).map(|()| 0),
        };
        changes.map(Outcome::changed).map_err(own_fault)
    }

    fn select(&self, query: &sqlparser::ast::Query) -> Result<Outcome> {
        let mut translator = Translator::new(self, Strictness::Lenient);
        let selected = translator.query(query)?;
        let output = |row: Vec<Value>| {
            let data =
                row.iter().zip(&selected.fields).map(|(value, it)| Datum::lenient(value, &it.operand.ty));
            data.map(|datum| (!datum.is_null()).then(|| datum.output().into())).collect()
        };
        Ok(Outcome { rows: translator.rows(&selected.sql)?.into_iter().map(output).collect(), changes: None })
    }

    pub(crate) fn session(&self) -> MutexGuard<'_, Session> {
        lock(self.session)
    }

    /// Runs SQLite's own SQL, and gives all its rows. Values past its last parameter are not bound.
    pub(crate) fn sqlite<'v>(
        &self,
        sql: &str,
        values: impl IntoIterator<Item = &'v Value>,
    ) -> Result<Vec<Vec<Value>>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        for (at, value) in values.into_iter().take(statement.parameter_count()).enumerate() {
            statement.raw_bind_parameter(at + 1, value)?;
        }
        let (columns, mut rows, mut bytes) = (statement.column_count(), Vec::new(), 0);
        let mut cursor = statement.raw_query();
        while let Some(row) = cursor.next().map_err(|error| self.callbacks.explain(error))? {
            let read = |at| callbacks::keep(row.get_ref(at)?, &mut bytes);
            rows.push((0..columns).map(read).collect::<Result<_>>()?);
        }
        Ok(rows)
    }

    /// A table's name, without that of the world's database.
    pub(crate) fn table_name<'n>(&self, name: &'n ObjectName) -> Result<&'n str> {
        match parts_of(name)?[..] {
            [table] => Ok(table),
            [database, table] => self.session().database.check(database).map(|()| table),
            _ => refuse!("Incorrect table name '{name}'"),
        }
    }

    pub(crate) fn table(&self, name: &ObjectName) -> Result<Rc<Table>> {
        self.catalog.table(self.table_name(name)?)
    }
}

/// Says that it is our fault when SQLite objects to what we have made of a statement.
fn own_fault(error: Error) -> Error {
    use ErrorCode::{ConstraintViolation, TooBig, TypeMismatch, Unknown};
    let Error::Storage(cause) = &error else { return error };
    match (cause, cause.sqlite_error_code()) {
        (rusqlite::Error::SqlInputError { msg, .. }, _) => {
            Error::Unsupported(format!("a way to run this statement (SQLite: {msg})"))
        }
        (_, Some(ConstraintViolation | TooBig | TypeMismatch | Unknown)) => {
            Error::Unsupported(format!("a way to run this statement (SQLite: {cause})"))
        }
        _ => error,
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
