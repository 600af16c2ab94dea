//! How SQLite calls the Rust functions of a translated statement.
//!
//! `mysql_call(N, ...)` calls the statement's function number `N` with a row's values, and the aggregate
//! `mysql_fold(N, ...)` calls it once with those of a whole group.

use std::sync::{Arc, Mutex};

use rusqlite::Connection;
use rusqlite::functions::{Aggregate, Context, FunctionFlags, WindowAggregate};
use rusqlite::types::ValueRef;

use super::lock;
use crate::error::Strictness;
use crate::functions::Function;
use crate::values::{Datum, Type, Value};
use crate::{Error, MAX_RESULT_BYTES, Result, too_many_rows};

/// The most values that the function of one window is given. That is a running total of about 3,000 rows.
const MAX_WORK: usize = 5_000_000;

/// A function, with the types of the arguments that one place gives it.
pub(crate) struct Callback {
    pub(crate) function: Function,
    pub(crate) types: Vec<Type>,
    pub(crate) strictness: Strictness,
}

#[derive(Default)]
pub(crate) struct Callbacks {
    pub(crate) all: Mutex<Vec<Callback>>,
    /// Why a callback has failed. SQLite itself keeps only a message.
    error: Mutex<Option<Error>>,
}

/// The rows of a group that an aggregate has been given, one after another.
#[derive(Default)]
struct Group {
    callback: usize,
    values: Vec<Value>,
    bytes: usize,
    /// How many values its function has been given. A window gives it all of them again for each row.
    work: usize,
}

struct Fold(Arc<Callbacks>);

impl Callback {
    pub(crate) fn call<'v>(&'v self, values: impl IntoIterator<Item = &'v Value>) -> Result<Value> {
        let data = values.into_iter().zip(self.types.iter().cycle());
        let data: Vec<_> = data.map(|(value, ty)| Datum { value, ty, strictness: self.strictness }).collect();
        self.function.call(&data)
    }
}

impl Callbacks {
    pub(super) fn register(connection: &Connection) -> rusqlite::Result<Arc<Self>> {
        let (callbacks, flags) = (Arc::new(Self::default()), FunctionFlags::SQLITE_DIRECTONLY);
        let fold = Fold(callbacks.clone());
        connection.create_scalar_function("mysql_call", -1, flags, move |call| {
            let mut row = Group::default();
            fold.step(call, &mut row)?;
            fold.value(Some(&mut row))
        })?;
        connection.create_window_function("mysql_fold", -1, flags, Fold(callbacks.clone()))?;
        Ok(callbacks)
    }

    /// The true cause of an error that SQLite has returned.
    pub(super) fn explain(&self, error: rusqlite::Error) -> Error {
        lock(&self.error).take().unwrap_or(error.into())
    }

    fn fail(&self, error: Error) -> rusqlite::Error {
        *lock(&self.error) = Some(error);
        rusqlite::Error::InvalidQuery
    }
}

impl Aggregate<Group, Value> for Fold {
    fn init(&self, _: &mut Context<'_>) -> rusqlite::Result<Group> {
        Ok(Group::default())
    }

    fn step(&self, call: &mut Context<'_>, group: &mut Group) -> rusqlite::Result<()> {
        group.callback = call.get::<u32>(0)? as usize;
        for at in 1..call.len() {
            group.values.push(keep(call.get_raw(at), &mut group.bytes).map_err(|error| self.0.fail(error))?);
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context<'_>, mut group: Option<Group>) -> rusqlite::Result<Value> {
        self.value(group.as_mut())
    }
}

impl WindowAggregate<Group, Value> for Fold {
    fn value(&self, group: Option<&mut Group>) -> rusqlite::Result<Value> {
        let Some(group) = group else { return Ok(Value::Null) };
        group.work += group.values.len();
        if group.work > MAX_WORK {
            return Err(self.0.fail(Error::Unsupported("windows over so many rows".into())));
        }
        let all = lock(&self.0.all);
        let callback = all.get(group.callback).ok_or(rusqlite::Error::InvalidQuery)?;
        callback.call(&group.values).map_err(|error| self.0.fail(error))
    }

    fn inverse(&self, call: &mut Context<'_>, group: &mut Group) -> rusqlite::Result<()> {
        group.values.drain(..call.len() - 1);
        Ok(())
    }
}

/// Copies a value out of SQLite, and adds its size to those of the others that are kept with it.
pub(super) fn keep(value: ValueRef<'_>, bytes: &mut usize) -> Result<Value> {
    *bytes += size_of::<Value>() + value.as_bytes().map_or(0, <[u8]>::len);
    Ok(match value {
        _ if *bytes > MAX_RESULT_BYTES => return Err(too_many_rows()),
        ValueRef::Null => Value::Null,
        ValueRef::Integer(int) => int.into(),
        ValueRef::Real(real) => real.into(),
        ValueRef::Text(bytes) if let Ok(text) = str::from_utf8(bytes) => text.to_owned().into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => bytes.to_vec().into(),
    })
}
