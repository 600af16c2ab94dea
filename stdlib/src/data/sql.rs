//! SQL queries. An error is reported and kept for `SqlGetError`, and the script goes on.

use nwhost_data::sql::{self, Database, Databases, Query, Value};
use nwhost_host::{Host, Trap, routine};
use nwhost_types::json::{Json, Measured, Node};
use nwhost_types::{EngineValue, Handle, ObjectId, Vector, weigh};

/// What a `sqlquery` is a handle on.
#[derive(Clone, Debug)]
struct Prepared {
    /// The query, or `None` if it could not be prepared.
    query: Option<Query>,
    error: String,
}

/// Prepares a query on a campaign's database.
#[routine]
fn sql_prepare_query_campaign(host: &mut Host, name: &[u8], sql: &[u8]) -> Result<EngineValue, Trap> {
    let database = host.with_databases(|databases| databases.campaign(name))?;
    prepare(host, Ok(database), sql)
}

/// Prepares a query on the database of the module or of a player. Any other object is an error.
#[routine]
fn sql_prepare_query_object(host: &mut Host, object: ObjectId, sql: &[u8]) -> Result<EngineValue, Trap> {
    let database = database_of(host, object)?;
    prepare(host, database, sql)
}

/// Empties the database of the module or of a player.
#[routine]
fn sql_destroy_database(host: &mut Host, object: ObjectId) -> Result<(), Trap> {
    let database = database_of(host, object)?;
    access(host, |databases| databases.destroy(&database?)).map(drop)
}

/// Why the query failed, or an empty string. After a failure it gives no more rows.
#[routine]
fn sql_get_error(host: &Host, query: EngineValue) -> Option<Vec<u8>> {
    let prepared = query.lock::<Prepared>()?;
    Some(host.code_page().encode_lossy(&prepared.error).into())
}

/// Gives a named parameter an int. A name that the query lacks is an error.
#[routine]
fn sql_bind_int(host: &mut Host, query: EngineValue, name: &[u8], value: i32) -> Result<(), Trap> {
    bind(host, &query, name, |_| Ok(Value::Integer(value.into())))
}

/// Gives a named parameter a float.
#[routine]
fn sql_bind_float(host: &mut Host, query: EngineValue, name: &[u8], value: f32) -> Result<(), Trap> {
    bind(host, &query, name, |_| Ok(Value::Real(value.into())))
}

/// Gives a named parameter a string.
#[routine]
fn sql_bind_string(host: &mut Host, query: EngineValue, name: &[u8], value: &[u8]) -> Result<(), Trap> {
    host.spend(value.len() as u64)?;
    bind(host, &query, name, |query| Ok(query.string_value(value)))
}

/// Gives a named parameter a vector, as text with six decimals.
#[routine]
fn sql_bind_vector(host: &mut Host, query: EngineValue, name: &[u8], value: Vector) -> Result<(), Trap> {
    bind(host, &query, name, |_| Ok(Value::of_vector(value)))
}

/// Gives a named parameter the text of a JSON value.
#[routine]
fn sql_bind_json(host: &mut Host, query: EngineValue, name: &[u8], value: Node) -> Result<(), Trap> {
    host.spend(value.size().bytes as u64)?;
    bind(host, &query, name, |query| query.json_value(&value))
}

/// Runs the query if it has not run, and moves to its next row. False if there is none.
#[routine]
fn sql_step(host: &mut Host, query: EngineValue) -> Result<Option<bool>, Trap> {
    on_query(host, &query, |host, query| {
        host.with_databases(|it| it.execute(query).and_then(|()| query.advance()))
    })
}

/// Readies a query to run again, with the same parameters unless it is told to clear them.
#[routine]
fn sql_reset_query(host: &mut Host, query: EngineValue, clears_parameters: bool) -> Result<(), Trap> {
    on_query(host, &query, |_, query| {
        query.reset(clears_parameters);
        Ok(Ok(()))
    })
    .map(drop)
}

/// A column of the current row as an int, or 0.
#[routine]
fn sql_get_int(host: &mut Host, query: EngineValue, column: i32) -> Result<Option<i32>, Trap> {
    get(host, &query, column, Value::int)
}

/// A column of the current row as a float, or 0.0.
#[routine]
fn sql_get_float(host: &mut Host, query: EngineValue, column: i32) -> Result<Option<f32>, Trap> {
    get(host, &query, column, Value::float)
}

/// A column of the current row as a string, or an empty one. A letter that the code page lacks is an error.
#[routine]
fn sql_get_string(host: &mut Host, query: EngineValue, column: i32) -> Result<Option<Vec<u8>>, Trap> {
    on_query(host, &query, |_, query| Ok(query.string(column).map(Vec::from)))
}

/// A column that `SqlBindVector` filled, or the zero vector.
#[routine]
fn sql_get_vector(host: &mut Host, query: EngineValue, column: i32) -> Result<Option<Vector>, Trap> {
    get(host, &query, column, Value::vector).map(Option::flatten)
}

/// A column of the current row, parsed as JSON. Null if it is not that.
#[routine]
fn sql_get_json(host: &mut Host, query: EngineValue, column: i32) -> Result<Option<Json>, Trap> {
    on_query(host, &query, |host, query| {
        let json = query.json(column);
        let read = query.value(column).map_or(0, |value| value.bytes().len());
        let built = json.iter().flatten().map(|node| node.size().bytes).sum();
        host.spend(read.max(built) as u64).map(|()| json.map(Json::from))
    })
}

/// How many columns a query's rows have.
#[routine]
fn sql_get_column_count(host: &mut Host, query: EngineValue) -> Result<Option<i32>, Trap> {
    on_query(host, &query, |_, query| Ok(Ok(query.column_count() as i32)))
}

/// The name of a column. One out of range is an error, unless the query has none.
#[routine]
fn sql_get_column_name(host: &mut Host, query: EngineValue, column: i32) -> Result<Option<Vec<u8>>, Trap> {
    on_query(host, &query, |_, query| {
        Ok(if query.column_count() == 0 { Ok(Vec::new()) } else { query.column_name(column) })
    })
}

fn database_of(host: &mut Host, object: ObjectId) -> Result<sql::Result<Database>, Trap> {
    Ok(match host.player_database(object)? {
        Some(database) => Ok(database),
        None if object == ObjectId::MODULE => Ok(Database::Module),
        None => Err("only the module and players have a database".into()),
    })
}

fn prepare(host: &mut Host, database: sql::Result<Database>, sql: &[u8]) -> Result<EngineValue, Trap> {
    host.spend(sql.len() as u64)?;
    let prepared = match host.with_databases(|databases| databases.prepare(database?, sql))? {
        Ok(query) => Prepared { query: Some(query), error: String::new() },
        Err(error) => {
            host.fail_query(&error, &host.code_page().decode(sql));
            Prepared { query: None, error }
        }
    };
    Ok(EngineValue::Handle(Handle::new(prepared)))
}

/// Does something with a query that has not failed, and reports it if that fails.
pub(super) fn on_query<T>(
    host: &mut Host,
    handle: &EngineValue,
    work: impl FnOnce(&mut Host, &mut Query) -> Result<sql::Result<T>, Trap>,
) -> Result<Option<T>, Trap> {
    let Some(mut prepared) = handle.lock::<Prepared>() else { return Ok(None) };
    let Some(query) = &mut prepared.query else { return Ok(None) };
    let result = work(host, query)?.inspect_err(|error| host.fail_query(error, &query.sql()));
    Ok(result.map_err(|error| *prepared = Prepared { query: None, error }).ok())
}

pub(super) fn bind(
    host: &mut Host,
    query: &EngineValue,
    name: &[u8],
    value: impl FnOnce(&Query) -> sql::Result<Value>,
) -> Result<(), Trap> {
    on_query(host, query, |_, query| Ok(value(query).and_then(|value| query.bind(name, value)))).map(drop)
}

fn get<T>(
    host: &mut Host,
    query: &EngineValue,
    column: i32,
    read: impl FnOnce(&Value) -> T,
) -> Result<Option<T>, Trap> {
    on_query(host, query, |_, query| Ok(query.value(column).map(read)))
}

/// Does something with the databases that has no query to keep its error.
pub(super) fn access<T>(
    host: &mut Host,
    work: impl FnOnce(&mut Databases) -> sql::Result<T>,
) -> Result<Option<T>, Trap> {
    Ok(host.with_databases(work)?.inspect_err(|error| host.fail_query(error, "")).ok())
}

weigh!(Prepared { query });
