//! Snapshots of a world's databases.
//!
//! A snapshot keeps each database as the bytes of its file, outside SQLite's memory, and opens it when a script first
//! needs it. What SQLite keeps with a connection and not in the file is kept as SQL that brings it back.

use std::fmt::Write;
use std::rc::Rc;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use rusqlite::{Connection, MAIN_DB};

use super::opening::Open;
use super::{Database, Databases, Result};

/// The pragmas that a script may set, and that belong to a connection.
#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "analysis_limit", "automatic_index", "busy_timeout", "foreign_keys", "ignore_check_constraints",
    "legacy_alter_table", "query_only", "recursive_triggers",
];

/// A database that has no connection.
pub(super) struct Suspended {
    file: Vec<u8>,
    /// The SQL that makes a new connection like the old one.
    settings: String,
}

impl Suspended {
    /// A database whose next connection is a new one.
    pub(super) fn of_file(file: Vec<u8>) -> Rc<Self> {
        Rc::new(Self { file, settings: String::new() })
    }
}

/// A world's databases as they once were.
pub struct DatabasesSnapshot(Databases);

impl DatabasesSnapshot {
    pub fn restore(&self) -> Databases {
        self.0.copy_without_connections()
    }

    /// How many bytes the databases' files take.
    pub fn size(&self) -> usize {
        self.0.suspended.values().map(|suspended| suspended.file.len()).sum()
    }
}

impl Databases {
    /// There is no snapshot of databases in a folder or on a server, nor of one with an open transaction, a temporary table or an
    /// attached database.
    pub fn snapshot(&mut self) -> Option<DatabasesSnapshot> {
        if self.setup.folder.is_some()
            || self.server.is_some()
            || self.has_transactions()
            || self.has_lacked_memory
        {
            return None;
        }
        let mut copy = self.copy_without_connections();
        self.for_free(|databases| {
            for (database, open) in &mut databases.open {
                copy.suspended.insert(database.clone(), Rc::new(suspend(&mut open.connection).ok()??));
            }
            Some(DatabasesSnapshot(copy))
        })
    }

    fn copy_without_connections(&self) -> Self {
        let random = self.context.random.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Self {
            mysql_session: self
                .open
                .values()
                .find_map(|open| open.mysql.as_ref())
                .map(|mysql| mysql.session())
                .or(self.mysql_session.clone()),
            images: self.images.clone(),
            saved: self.saved.clone(),
            suspended: self.suspended.clone(),
            unusable: self.unusable.clone(),
            ..Self::new(self.setup.clone(), random)
        }
    }

    pub(super) fn resume(&mut self, database: &Database, suspended: &Suspended) -> Result<Open> {
        let Suspended { file, settings } = suspended;
        let connect = || {
            let mut connection = Connection::open_in_memory()?;
            connection.deserialize_read_exact(MAIN_DB, &file[..], file.len(), false).map(|()| connection)
        };
        self.for_free(|databases| {
            let connection = connect().map_err(|error| databases.explain(error))?;
            let open = databases.start(database, connection)?;
            open.connection.execute_batch(settings).map_err(|error| databases.explain(error))?;
            Ok(open)
        })
    }

    /// Does work that no script pays for, since a run with no snapshot would not do it.
    pub(super) fn for_free<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let steps = self.context.steps.load(Relaxed);
        self.context.allow(u64::MAX);
        let result = work(self);
        self.context.steps.store(steps, Relaxed);
        result
    }
}

fn suspend(connection: &mut Connection) -> rusqlite::Result<Option<Suspended>> {
    let ask = |sql: &str| connection.query_row(sql, [], |row| row.get::<_, i64>(0));
    // The first two databases of a connection are `main` and `temp`.
    if ask("SELECT count(*) FROM temp.sqlite_schema")? > 0 || connection.db_name(2).is_ok() {
        return Ok(None);
    }
    // Nothing but writing rows sets `last_insert_rowid()`, `changes()` and `total_changes()`.
    let (rowid, changes) = (connection.last_insert_rowid(), connection.changes());
    let mut settings = "CREATE TEMP TABLE counted(x);".to_owned();
    for rows in [connection.total_changes().saturating_sub(changes), changes] {
        _ = write!(
            settings,
            "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT 1 FROM n LIMIT {rows})
             REPLACE INTO temp.counted(rowid) SELECT {rowid} FROM n;"
        );
    }
    _ = write!(
        settings,
        "DROP TABLE temp.counted; PRAGMA case_sensitive_like = {};",
        ask("SELECT 'a' NOT LIKE 'A'")?
    );
    for name in SETTINGS {
        _ = write!(settings, "PRAGMA {name} = {};", ask(&format!("PRAGMA {name}"))?);
    }
    Ok(Some(Suspended { file: connection.serialize(MAIN_DB)?.to_vec(), settings }))
}
