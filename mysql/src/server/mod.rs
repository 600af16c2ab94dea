//! A real MySQL or MariaDB server, on which each world has a scratch database of its own.

mod guard;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;
use std::time::Duration;

use mysql::consts::{ColumnFlags, ColumnType};
use mysql::prelude::Queryable;
use mysql::{Column, Conn, Opts, OptsBuilder, Statement};

use self::guard::{Guard, SCRATCH_PREFIX};
use crate::error::refuse;
use crate::functions::Rand;
use crate::values::{self, DAY, Moment, SECOND, numbers};
use crate::world_database::WorldDatabase;
use crate::{Error, MAX_RESULT_BYTES, Outcome, Parameter, Result, Setup, run_file, too_many_rows};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long one statement may take.
const READ_TIMEOUT: Duration = Duration::from_secs(120);
/// The modes that would have the server read a statement's quotes otherwise than the guard has.
const QUOTING_MODES: [&str; 3] = ["ANSI_QUOTES", "NO_BACKSLASH_ESCAPES", "MSSQL"];

/// Where a server is, and whom to sign in as. Printing it never shows the password.
#[derive(Clone)]
pub struct Address(Opts);

/// A connection to a new, empty database, which is dropped with this.
pub struct Server {
    connection: Conn,
    /// The connection that holds the database's lock. No script can let go of it there.
    keeper: Conn,
    guard: Guard,
    /// The last statement to be prepared.
    prepared: Option<(String, Statement)>,
    /// The time that the server's clock has been set to.
    now_ms: Option<i64>,
}

impl FromStr for Address {
    type Err = &'static str;

    /// The error repeats nothing of the text, which may hold a password.
    fn from_str(url: &str) -> std::result::Result<Self, Self::Err> {
        let options = Opts::from_url(url).map_err(|_| {
            "expected mysql://USER:PASSWORD@HOST:PORT, or mysql://USER:PASSWORD@localhost?socket=PATH, with any signs \
             in the password written as %XX"
        })?;
        // A database that the address names is not ours, so it is never chosen.
        let options =
            OptsBuilder::from_opts(options).db_name(None::<String>).prefer_socket(false).stmt_cache_size(0);
        Ok(Self(options.tcp_connect_timeout(Some(CONNECT_TIMEOUT)).read_timeout(Some(READ_TIMEOUT)).into()))
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a MySQL server")
    }
}

impl Server {
    pub fn connect(address: &Address, setup: &Setup) -> Result<Self> {
        let unusable = |error| Error::Connection(Error::from(error).cause());
        let connection = Conn::new(address.0.clone()).map_err(unusable)?;
        let scratch =
            format!("{SCRATCH_PREFIX}{:016x}", RandomState::new().hash_one(connection.connection_id()));
        let mut keeper = Conn::new(address.0.clone()).map_err(unusable)?;
        let others = claim(&mut keeper, &scratch).map_err(unusable)?;
        let guard = Guard { world: WorldDatabase(setup.database.clone()), scratch, others };
        let mut server = Self { connection, keeper, guard, prepared: None, now_ms: None };
        server
            .begin_session(Rand::from_seeds(setup.seeds).seeds())
            .map_err(|error| Error::Connection(error.cause()))?;
        Ok(server)
    }

    fn begin_session(&mut self, [first, second]: [u64; 2]) -> Result<()> {
        self.connection.query_drop(format!("USE {}", self.guard.scratch))?;
        self.connection
            .query_drop(format!("SET time_zone = '+00:00', rand_seed1 = {first}, rand_seed2 = {second}"))?;
        self.restore_reading()
    }

    /// Checks a statement and runs nothing. Gives the number of its parameters.
    pub fn prepare(&mut self, sql: &str) -> Result<usize> {
        Ok(self.statement(sql)?.map_or(0, |statement| statement.num_params().into()))
    }

    pub fn execute(&mut self, sql: &str, parameters: &[Parameter], now_ms: i64) -> Result<Outcome> {
        let Some(statement) = self.statement(sql)? else { return Ok(Outcome::changed(0)) };
        self.set_clock(now_ms)?;
        // The plugin checks its connection like this, which is what `ROW_COUNT()` and `FOUND_ROWS()` then describe.
        self.connection.query_drop("SELECT 1")?;
        let mut result =
            self.connection.exec_iter(statement, Vec::from_iter(parameters.iter().map(parameter)))?;
        let changes = result.columns().as_ref().is_empty().then(|| result.affected_rows());
        let (mut rows, mut bytes) = (Vec::new(), 0);
        for row in result.by_ref() {
            let row = row?;
            let columns = row.columns();
            let row: Vec<_> = row
                .unwrap()
                .into_iter()
                .zip(&*columns)
                .map(|(value, column)| Some(self.guard.as_the_world_knows(output(value, column)?)))
                .collect();
            bytes += row
                .iter()
                .map(|value| size_of_val(value) + value.as_ref().map_or(0, Vec::len))
                .sum::<usize>();
            if bytes > MAX_RESULT_BYTES {
                return Err(too_many_rows());
            }
            rows.push(row);
        }
        drop(result);
        self.after(sql).map(|()| Outcome { rows, changes })
    }

    /// Runs a file of statements. As with MySQL's own client, its settings end with it.
    pub fn load(&mut self, file: &str, now_ms: i64) -> Result<()> {
        self.set_clock(now_ms)?;
        run_file(file, |sql| {
            if !self.guard.world.is_chosen_by(sql, true)? {
                self.connection.query_drop(self.guard.confine(sql)?)?;
            }
            self.after(sql)
        })?;
        self.reconnect()
    }

    /// Forgets what a server forgets when its client goes: variables, temporary tables and an open transaction.
    pub fn reconnect(&mut self) -> Result<()> {
        let seeds: Option<(u64, u64)> = self.connection.query_first("SELECT @@rand_seed1, @@rand_seed2")?;
        (self.prepared, self.now_ms) = (None, None);
        self.connection.reset()?;
        self.begin_session(seeds.unwrap_or_default().into())
    }

    /// `None` for a statement that leaves nothing to do.
    fn statement(&mut self, sql: &str) -> Result<Option<Statement>> {
        if self.prepared.as_ref().is_none_or(|(own, _)| own != sql) {
            if let Some((_, statement)) = self.prepared.take() {
                self.connection.close(statement)?;
            }
            if !self.guard.world.is_chosen_by(sql, false)? {
                self.prepared = Some((sql.into(), self.connection.prep(self.guard.confine(sql)?)?));
            }
        }
        Ok(self.prepared.as_ref().map(|(_, statement)| statement.clone()))
    }

    fn set_clock(&mut self, now_ms: i64) -> Result<()> {
        if self.now_ms.replace(now_ms) != Some(now_ms) {
            self.connection.query_drop(format!("SET timestamp = {}.{:03}", now_ms / 1000, now_ms % 1000))?;
        }
        Ok(())
    }

    fn after(&mut self, sql: &str) -> Result<()> {
        let first = crate::syntax::script::lexemes(sql).next();
        if first.is_some_and(|(_, span)| sql[span].eq_ignore_ascii_case("SET")) {
            self.restore_reading()
        } else {
            Ok(())
        }
    }

    /// Keeps the server reading statements as they are sent: in UTF-8, and with MySQL's usual quotes.
    fn restore_reading(&mut self) -> Result<()> {
        self.connection.query_drop("SET NAMES utf8mb4")?;
        let modes: String = self.connection.query_first("SELECT @@sql_mode")?.unwrap_or_default();
        if let Some(mode) = QUOTING_MODES.iter().find(|mode| modes.contains(*mode)) {
            self.connection.query_drop("SET sql_mode = 'STRICT_TRANS_TABLES'")?;
            refuse!("with the SQL mode {mode}, nwhost cannot tell which databases a statement names");
        }
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // A query that has timed out may still run, and a transaction or a lock would hold up the drop.
        // What cannot be dropped now is dropped by the next run.
        _ = self.keeper.query_drop(format!("KILL {}", self.connection.connection_id()));
        _ = self.keeper.query_drop(format!("DROP DATABASE {}", self.guard.scratch));
    }
}

/// Makes a scratch database, and gives the names of the others. A run holds a lock of its database's name, so one
/// without a lock was left by a run that was killed, and is dropped.
fn claim(connection: &mut Conn, scratch: &str) -> mysql::Result<Vec<String>> {
    const MARK: &str = "0123456789abcdef";
    connection.query_drop(format!("DO GET_LOCK('{scratch}', 0)"))?;
    let mut others: Vec<String> = connection.query("SHOW DATABASES")?;
    let is_scratch = |name: &&String| {
        name.strip_prefix(SCRATCH_PREFIX)
            .is_some_and(|rest| rest.len() == 16 && rest.chars().all(|it| MARK.contains(it)))
    };
    for name in others.iter().filter(is_scratch) {
        if connection.query_first(format!("SELECT IS_FREE_LOCK('{name}')"))? == Some(true) {
            _ = connection.query_drop(format!("DROP DATABASE IF EXISTS {name}"));
        }
    }
    connection.query_drop(format!("CREATE DATABASE {scratch}"))?;
    others.iter_mut().for_each(|name| *name = name.to_lowercase());
    others.retain(|name| name != "information_schema");
    Ok(others)
}

impl From<mysql::Error> for Error {
    fn from(error: mysql::Error) -> Self {
        match error {
            // A run's scratch database has a name of chance, which must not reach a golden log.
            mysql::Error::MySqlError(error) => {
                let mut parts = error.message.split(SCRATCH_PREFIX);
                let start = parts.next().unwrap_or_default().to_owned();
                Self::Refused(
                    parts.fold(start, |text, part| text + "nwhost" + part.get(16..).unwrap_or_default()),
                )
            }
            mysql::Error::DriverError(error) => Self::Refused(error.to_string()),
            other => Self::Connection(other.to_string()),
        }
    }
}

impl Error {
    fn cause(self) -> String {
        if let Self::Connection(cause) = self { cause } else { self.to_string() }
    }
}

/// A parameter as the plugin sends it.
fn parameter(parameter: &Parameter) -> mysql::Value {
    match parameter {
        Parameter::Null => mysql::Value::NULL,
        Parameter::Integer(int) => int.into(),
        Parameter::Real(real) => (*real as f32).into(),
        Parameter::Text(text) => text.into(),
        Parameter::Blob(bytes) => bytes.into(),
    }
}

/// A value as MySQL's client library makes it text for the plugin.
fn output(value: mysql::Value, column: &Column) -> Option<Vec<u8>> {
    /// The count of decimals from which a float has no fixed count.
    const NOT_FIXED: u8 = 31;
    let scale = Some(column.decimals()).filter(|&decimals| decimals < NOT_FIXED);
    let digits =
        if column.flags().contains(ColumnFlags::ZEROFILL_FLAG) { column.column_length() as usize } else { 0 };
    let clock = |hours: u8, minutes: u8, seconds: u8, microseconds: u32| {
        ((i64::from(hours) * 60 + i64::from(minutes)) * 60 + i64::from(seconds)) * SECOND
            + i64::from(microseconds)
    };
    let precision = scale.unwrap_or(0).min(6);
    let text = match value {
        mysql::Value::NULL => return None,
        mysql::Value::Bytes(bytes) => return Some(bytes),
        mysql::Value::Int(int) => format!("{int:0digits$}"),
        mysql::Value::UInt(int) => format!("{int:0digits$}"),
        mysql::Value::Float(float) => numbers::format_double(float.into(), scale, true),
        mysql::Value::Double(double) => numbers::format_double(double, scale, false),
        mysql::Value::Date(year, month, day, hours, minutes, seconds, microseconds) => {
            let time = values::Duration(clock(hours, minutes, seconds, microseconds));
            let moment = Moment { year: year.into(), month: month.into(), day: day.into(), time };
            moment.format((column.column_type() != ColumnType::MYSQL_TYPE_DATE).then_some(precision))
        }
        mysql::Value::Time(is_negative, days, hours, minutes, seconds, microseconds) => {
            let length = i64::from(days) * DAY + clock(hours, minutes, seconds, microseconds);
            values::Duration(if is_negative { -length } else { length }).format(precision)
        }
    };
    Some(text.into())
}
