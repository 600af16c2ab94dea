//! MySQL for NWNX's SQL plugin: [`Embedded`] runs it on SQLite, and [`Server`] on a real server.
//!
//! Invariant: a statement gives what MariaDB 10.11 gives with its default settings, or it fails. A failure that is
//! ours and not MySQL's says so.
//!
//! A query is parsed (`syntax`), given MySQL's types, and rewritten as SQLite's (`translate`). SQLite stores, joins and
//! sorts, and calls back for every operator and function that it would answer differently (`functions`). Rows are
//! written one at a time (`writes`), since defaults, keys and constraints follow MySQL's rules (`schema`).

mod embedded;
mod error;
mod functions;
mod schema;
mod server;
mod syntax;
mod translate;
mod values;
mod world_database;
mod writes;

pub use rusqlite::types::Value as Parameter;

pub use self::embedded::{Embedded, Session};
pub use self::error::{Error, Result};
pub use self::server::{Address, Server};
pub use self::values::add_collations;

/// The most memory that the rows of one statement may take.
const MAX_RESULT_BYTES: usize = 64 << 20;

/// What a world's connection starts with.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// What the world calls its database, if it says.
    pub database: Option<String>,
    /// Where `RAND()` starts. Both back ends then draw the same numbers.
    pub seeds: [u32; 2],
}

/// What a statement has given.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    /// Each value as the plugin reads it: text in UTF-8, or a binary string's bytes.
    pub rows: Vec<Vec<Option<Vec<u8>>>>,
    /// How many rows were changed. A query has no such count.
    pub changes: Option<u64>,
}

/// Runs each statement of a file such as a dump. An error names the statement's line.
fn run_file(file: &str, mut run: impl FnMut(&str) -> Result<()>) -> Result<()> {
    for (start, statement) in syntax::script::statements(file) {
        run(statement).map_err(|error| match error {
            Error::Refused(_) | Error::Unsupported(_) => {
                Error::Refused(format!("line {}: {error}", 1 + file[..start].matches('\n').count()))
            }
            other => other,
        })?;
    }
    Ok(())
}

fn too_many_rows() -> Error {
    Error::Refused(format!("the query's rows take more than {} MB", MAX_RESULT_BYTES >> 20))
}
