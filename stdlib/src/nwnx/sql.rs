//! The SQL plugin: one database, and one query at a time.

use nwhost_data::sql::{self, Database, Query, Value};
use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, ObjectId, weigh};

#[derive(Clone, Default)]
struct Session {
    query: Option<Query>,
    /// The last query to run, which keeps its rows after it is destroyed.
    results: Option<Query>,
    /// With MySQL, the last query to have stood at a row, which is read until another has one.
    earlier: Option<Query>,
    runs: i32,
    error: String,
}

fn is_mysql(host: &Host) -> bool {
    host.environment().uses_mysql()
}

/// Keeps and reports the error of an outcome.
pub(super) fn succeeds<T>(
    host: &mut Host,
    outcome: sql::Result<T>,
    sql: impl FnOnce(&mut Host) -> String,
) -> Option<T> {
    if outcome.is_err() || !is_mysql(host) {
        host.state::<Session>().error = outcome.as_ref().err().cloned().unwrap_or_default();
    }
    let report = |error: &String| {
        let sql = sql(host);
        host.fail_query(error, &sql);
    };
    outcome.inspect_err(report).ok()
}

/// The text of the query whose rows are being read.
pub(super) fn last_sql(host: &mut Host) -> String {
    host.state::<Session>().results.as_ref().map(Query::sql).unwrap_or_default()
}

/// Binds a parameter to a string.
pub(super) fn bind(host: &mut Host, position: i32, text: &[u8]) -> Option<()> {
    let value = host.state::<Session>().query.as_ref()?.string_value(text);
    bind_value(host, position, value)
}

/// Binds a parameter to a number, which the plugin gives SQLite as text.
fn bind_number(host: &mut Host, position: i32, number: Value, text: String) -> Option<()> {
    bind_value(host, position, if is_mysql(host) { number } else { Value::Text(text.into()) })
}

fn bind_value(host: &mut Host, position: i32, value: Value) -> Option<()> {
    let outcome = host.state::<Session>().query.as_mut()?.bind_at(position as usize, value);
    succeeds(host, outcome, |host| host.state::<Session>().query.as_ref().map(Query::sql).unwrap_or_default())
}

fn set_results(host: &mut Host, results: Option<Query>) -> &mut Session {
    let keeps_row = is_mysql(host);
    let session = host.state::<Session>();
    let last = std::mem::replace(&mut session.results, results).filter(|last| keeps_row && last.has_row());
    session.earlier = last.or(session.earlier.take());
    session
}

/// The statement is [MySQL's](../engine/mysql.md), unless `[env]` has `NWNX_SQL_TYPE = "SQLITE"`.
#[nwnx(SQL)]
fn prepare_query(host: &mut Host, sql: Bytes) -> Result<bool, Trap> {
    let outcome = host.with_databases(|databases| databases.prepare(Database::Nwnx, &sql))?;
    let query = succeeds(host, outcome, |host| host.code_page().decode(&sql).into());
    let session = set_results(host, None);
    session.query = query;
    Ok(session.query.is_some())
}

/// A number for this run of the query, or 0 if it failed.
#[nwnx(SQL)]
fn execute_prepared_query(host: &mut Host) -> Result<i32, Trap> {
    let Some(mut query) = host.state::<Session>().query.clone() else { return Ok(0) };
    let outcome = host.with_databases(|databases| databases.execute(&mut query))?;
    let results = succeeds(host, outcome, |_| query.sql()).map(|()| query);
    let session = set_results(host, results);
    session.runs = session.runs.wrapping_add(1);
    Ok(if session.results.is_some() { session.runs } else { 0 })
}

#[nwnx(SQL)]
fn destroy_prepared_query(host: &mut Host) {
    host.state::<Session>().query = None;
}

#[nwnx(SQL)]
fn ready_to_read_next_row(host: &mut Host) -> Option<bool> {
    host.state::<Session>().results.as_ref().map(Query::has_more)
}

#[nwnx(SQL)]
fn read_next_row(host: &mut Host) -> Option<()> {
    let keeps_row = is_mysql(host);
    let outcome =
        host.state::<Session>().results.as_mut().filter(|it| it.has_more() || !keeps_row)?.advance();
    succeeds(host, outcome, last_sql).map(drop)
}

/// With MySQL, the row stays until `ReadNextRow` finds another, even across queries.
#[nwnx(SQL)]
pub(super) fn read_data_in_active_row(host: &mut Host, column: i32) -> Result<Option<Bytes>, Trap> {
    let Session { results, earlier, .. } = &host.state();
    let Some(results) = results.as_ref().filter(|it| it.has_row()).or(earlier.as_ref()) else {
        return Ok(None);
    };
    results.value(column).map_err(Trap::Routine)?;
    Ok(match results.string(column) {
        Ok(string) => Some((*string).into()),
        Err(error) => succeeds(host, Err(error), last_sql),
    })
}

#[nwnx(SQL)]
fn prepared_int(host: &mut Host, position: i32, value: i32) -> Option<()> {
    bind_number(host, position, Value::Integer(value.into()), value.to_string())
}

#[nwnx(SQL)]
fn prepared_float(host: &mut Host, position: i32, value: f32) -> Option<()> {
    bind_number(host, position, Value::Real(value.into()), format!("{value:.6}"))
}

#[nwnx(SQL)]
fn prepared_string(host: &mut Host, position: i32, value: Bytes) -> Option<()> {
    bind(host, position, &value)
}

#[nwnx(SQL)]
fn prepared_object_id(host: &mut Host, position: i32, object: ObjectId) -> Option<()> {
    prepared_int(host, position, object.0.cast_signed())
}

#[nwnx(SQL)]
fn prepared_null(host: &mut Host, position: i32) -> Option<()> {
    bind_value(host, position, Value::Null)
}

/// For a query that only reads, -1.
#[nwnx(SQL)]
fn get_affected_rows(host: &mut Host) -> i32 {
    host.state::<Session>().results.as_ref().and_then(Query::changes).map_or(-1, |rows| rows as i32)
}

#[nwnx(SQL)]
fn get_prepared_query_param_count(host: &mut Host) -> i32 {
    host.state::<Session>().query.as_ref().map_or(-1, |query| query.parameter_count() as i32)
}

/// With MySQL, an error stays until it has been read.
#[nwnx(SQL)]
fn get_last_error(host: &mut Host) -> Bytes {
    let clears = is_mysql(host);
    let error = &mut host.state::<Session>().error;
    let error = if clears { std::mem::take(error) } else { error.clone() };
    (*host.code_page().encode_lossy(&error)).into()
}

#[nwnx(SQL)]
fn get_database_type(host: &mut Host) -> Bytes {
    if is_mysql(host) { "MYSQL" } else { "SQLITE" }.into()
}

weigh!(Session { query, results, earlier });
