//! NWNX's database when it is MySQL: in NWNX's SQLite file, or on a real server.

use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use nwhost_mysql::{Address, Embedded, Error, Outcome, Parameter, Server, Session};
use rusqlite::Connection;

use super::guards::MAX_STEPS;
use super::text::TextForm;
use super::{Database, Databases, Fixture, Result, Value};

/// Says that NWNX's database is MySQL.
#[derive(Clone, Debug, Default)]
pub struct MysqlSetup {
    /// What the world calls its database.
    pub database: Option<String>,
    /// The real server that is to be used, if any.
    pub server: Option<Address>,
}

impl Databases {
    pub(super) fn is_mysql(&self, database: &Database) -> bool {
        *database == Database::Nwnx && self.setup.mysql.is_some()
    }

    /// Checks a statement. Gives the form of its text, and the number of its parameters.
    pub(super) fn prepare_mysql(&mut self, sql: &[u8]) -> Result<(TextForm, String, usize)> {
        let script = self.setup.code_page;
        let text = match self.address() {
            Some(_) => TextForm { script, file: Some(script) },
            None => self.connect(&Database::Nwnx)?.text,
        };
        let sql = text.sql(sql)?.into_owned();
        self.context.steps.fetch_add(sql.len() as u64, Relaxed);
        let count =
            self.with_mysql(|server| server.prepare(&sql), |own, sqlite| own.prepare(sqlite, &sql))?;
        Ok((text, sql, count))
    }

    pub(super) fn execute_mysql<'a>(
        &mut self,
        sql: &str,
        values: impl Iterator<Item = &'a Value>,
    ) -> Result<Outcome> {
        let (values, now_ms) = (Vec::from_iter(values.map(parameter)), self.context.now_ms.load(Relaxed));
        self.with_mysql(
            |server| server.execute(sql, &values, now_ms),
            |own, sqlite| own.execute(sqlite, sql, &values, now_ms),
        )
    }

    /// Has MySQL forget what belongs to a connection. If it cannot, the database is closed and the run fails.
    pub(super) fn reconnect_mysql(&mut self) {
        let is_in_use = (self.server.is_some() || self.mysql_session.is_some())
            && !self.unusable.contains_key(&Database::Nwnx);
        let reconnect = |databases: &mut Self| databases.with_mysql(Server::reconnect, Embedded::reconnect);
        if is_in_use
            && let Err(cause) = self.for_free(reconnect)
            && !self.unusable.contains_key(&Database::Nwnx)
        {
            self.close_damaged(&Database::Nwnx, &cause);
        }
    }

    fn address(&self) -> Option<&Address> {
        self.setup.mysql.as_ref()?.server.as_ref()
    }

    fn with_mysql<T>(
        &mut self,
        on_server: impl FnOnce(&mut Server) -> nwhost_mysql::Result<T>,
        embedded: impl FnOnce(&mut Embedded, &Connection) -> nwhost_mysql::Result<T>,
    ) -> Result<T> {
        let database = &Database::Nwnx;
        let outcome = match self.address().cloned() {
            Some(address) => on_server(self.server(&address)?),
            None => self.with_open(database, |open| {
                embedded(open.mysql.as_mut().expect("NWNX's database was opened as MySQL"), &open.connection)
            })?,
        };
        outcome.map_err(|error| match error {
            Error::Storage(error) => self.fail(database, error),
            Error::Connection(_) => self.close_damaged(database, &error.to_string()),
            _ => error.to_string(),
        })
    }

    fn server(&mut self, address: &Address) -> Result<&mut Server> {
        let database = &Database::Nwnx;
        if let Some(message) = self.unusable.get(database) {
            return Err(message.clone());
        }
        let server = match self.server.take() {
            Some(server) => server,
            None => self.connect_server(address).map_err(|cause| self.close_damaged(database, &cause))?,
        };
        Ok(self.server.insert(server))
    }

    fn connect_server(&mut self, address: &Address) -> Result<Server> {
        let mut server = Server::connect(address, &self.mysql_setup()).map_err(|error| error.to_string())?;
        for fixture in self.setup.fixtures.iter().filter(|fixture| Database::Nwnx.takes(fixture)) {
            let outcome = server.load(&fixture.sql, self.context.now_ms.load(Relaxed));
            outcome.map_err(|error| fixture.failure(&error.to_string()))?;
        }
        Ok(server)
    }

    fn mysql_setup(&self) -> nwhost_mysql::Setup {
        let mut random = self.context.random.lock().unwrap_or_else(PoisonError::into_inner);
        let database = self.setup.mysql.as_ref().and_then(|mysql| mysql.database.clone());
        nwhost_mysql::Setup { database, seeds: [(); 2].map(|()| random.below(u32::MAX)) }
    }

    pub(super) fn start_mysql(&mut self, connection: &Connection) -> Result<Embedded> {
        let session = self.mysql_session.take().unwrap_or_else(|| Session::new(&self.mysql_setup()));
        Embedded::new(connection, self.mysql_session.insert(session).clone())
            .map_err(|error| self.explain_mysql(error))
    }

    /// Runs a fixture. A dump may be large, so each statement has its own limit, and no script pays for it.
    pub(super) fn load_mysql(
        &mut self,
        mysql: &mut Embedded,
        connection: &Connection,
        fixture: &Fixture,
        sql: &str,
    ) -> Result<()> {
        let outcome = self.for_free(|databases| {
            let context = &databases.context;
            mysql.load(connection, sql, context.now_ms.load(Relaxed), || context.allow(MAX_STEPS))
        });
        self.mysql_session = Some(mysql.session());
        outcome.map_err(|error| {
            let cause = self.explain_mysql(error);
            fixture.failure(&format!(
                "{cause}. If the file is in SQLite's language, set NWNX_SQL_TYPE = \"SQLITE\" under [env]"
            ))
        })
    }

    fn explain_mysql(&mut self, error: Error) -> String {
        if let Error::Storage(error) = error { self.explain(error) } else { error.to_string() }
    }
}

fn parameter(value: &Value) -> Parameter {
    match value.clone() {
        Value::Null => Parameter::Null,
        Value::Integer(int) => int.into(),
        Value::Real(real) => real.into(),
        Value::Text(bytes) => {
            String::from_utf8(bytes).map_or_else(|error| error.into_bytes().into(), Into::into)
        }
        Value::Blob(bytes) => bytes.into(),
    }
}
