//! What SQLite's errors mean for a script, and for the run.

use rusqlite::{Error, ErrorCode};

use super::guards::{MAX_MEMORY_BYTES, MAX_STEPS};
use super::{Database, Databases};

impl Databases {
    /// Why each database has become unusable since this was last called. No script is to blame for these.
    pub fn take_faults(&mut self) -> Vec<String> {
        std::mem::take(&mut self.faults)
    }

    /// Whether a query has ever lacked memory, which the databases of other threads may have held.
    pub fn has_lacked_memory(&self) -> bool {
        self.has_lacked_memory
    }

    /// Takes note of a query's error, and gives its message.
    pub(super) fn fail(&mut self, database: &Database, error: Error) -> String {
        use ErrorCode::{CannotOpen, DatabaseCorrupt, NotADatabase, SystemIoFailure};
        match error.sqlite_error_code() {
            Some(CannotOpen | DatabaseCorrupt | NotADatabase | SystemIoFailure) => {
                self.give_up(database, &error.to_string())
            }
            _ => self.explain(error),
        }
    }

    /// Closes a database for the rest of the run, so that no later write does a damaged file more harm.
    pub(super) fn give_up(&mut self, database: &Database, cause: &str) -> String {
        let message = format!("cannot use {database}: {cause}");
        // The script's message names no path, since it may end up in a golden log.
        self.faults.push(match self.file(database) {
            Ok(Some(file)) => format!("cannot use {}: {cause}", file.display()),
            _ => message.clone(),
        });
        self.open.remove(database);
        self.unusable.insert(database.clone(), message.clone());
        message
    }

    pub(super) fn explain(&mut self, error: Error) -> String {
        match (error.sqlite_error_code(), error) {
            (Some(ErrorCode::OutOfMemory), _) => {
                self.has_lacked_memory = true;
                format!("SQLite needs more than {} MB of memory", MAX_MEMORY_BYTES >> 20)
            }
            (Some(ErrorCode::DiskFull), _) => "the database would pass 1 GB, or the disk is full".into(),
            (Some(ErrorCode::OperationInterrupted), _) => format!("the query needs more than {MAX_STEPS} steps, or too much time"),
            (_, Error::SqlInputError { msg, .. }) => msg,
            (Some(ErrorCode::AuthorizationForStatementDenied), _) => {
                "not authorized: scripts cannot name files, change limits or write the table of campaign variables"
                    .into()
            }
            (_, error) => error.to_string(),
        }
    }
}
