//! Opening a database, and making a new one whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use nwhost_mysql::Embedded;
use rusqlite::{Connection, OpenFlags};

use super::guards::{self, MAX_STEPS};
use super::text::TextForm;
use super::{Database, Databases, Result, functions, legacy, legacy_text, variables};
use crate::Draft;

/// The suffix of a new database's file until its fixtures have run. A kill may leave such a file behind.
pub const DRAFT_SUFFIX: &str = "-nwhost-draft";
const MAX_DATABASES: usize = 1000;

/// A database that is in use.
pub(super) struct Open {
    pub(super) connection: Connection,
    pub(super) text: TextForm,
    /// What makes NWNX's database speak MySQL.
    pub(super) mysql: Option<Embedded>,
    /// Whether the table of variables has the column `compressed`, which an old server's file may lack.
    pub(super) has_compressed_column: bool,
}

impl Databases {
    pub(super) fn connect(&mut self, database: &Database) -> Result<&Open> {
        if !self.open.contains_key(database) {
            self.open_anew(database, !self.saved.contains(database))?;
        }
        Ok(&self.open[database])
    }

    pub(super) fn open_anew(&mut self, database: &Database, loads_fixtures: bool) -> Result<()> {
        let suspended = self.suspended.remove(database);
        if let Some(message) = self.unusable.get(database) {
            return Err(message.clone());
        } else if self.open.len() + self.suspended.len() + self.unusable.len() >= MAX_DATABASES {
            return Err(format!("more than {MAX_DATABASES} databases are in use"));
        }
        let file = self.file(database)?;
        let loaded = match suspended {
            Some(suspended) => self.resume(database, &suspended),
            None => self.load(database, file.as_deref(), loads_fixtures),
        };
        let open = loaded.map_err(|cause| self.close_damaged(database, &cause))?;
        self.open.insert(database.clone(), open);
        Ok(())
    }

    fn load(&mut self, database: &Database, file: Option<&Path>, loads_fixtures: bool) -> Result<Open> {
        let is_module = *database == Database::Module;
        let image =
            self.images.get_mut(database).and_then(Option::take).map(|read| read()).transpose()?.flatten();
        let has_fixtures =
            loads_fixtures && self.setup.fixtures.iter().any(|fixture| database.takes(fixture));
        let Some(file) = file else {
            let connection = match image {
                Some(image) => self.in_memory(&image)?,
                None => Connection::open_in_memory().map_err(|error| self.explain(error))?,
            };
            let mut open = self.start(database, connection)?;
            return if has_fixtures {
                self.run_fixtures(database, &mut open).map(|()| open)
            } else {
                Ok(open)
            };
        };

        let io = |error: io::Error| error.to_string();
        // A server starts each time with the module's own, and scripts rely on that.
        if is_module || !file.exists() || file.metadata().is_ok_and(|it| it.is_file() && it.len() == 0) {
            file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| delete(file)).map_err(io)?;
            if has_fixtures || image.is_some() {
                let draft = with_suffix(file, DRAFT_SUFFIX);
                let (_removed_unless_renamed, mut written) = Draft::create(&draft).map_err(io)?;
                written.write_all(&image.unwrap_or_default()).map_err(io)?;
                drop(written);
                self.fill_draft(database, &draft, has_fixtures)?;
                fs::rename(&draft, file).map_err(io)?;
            }
        }
        let connection = on_disk(file).map_err(|error| self.explain(error))?;
        self.start(database, connection)
    }

    fn fill_draft(&mut self, database: &Database, draft: &Path, has_fixtures: bool) -> Result<()> {
        // Nobody reads a draft that was cut short, so it needs no journal on disk.
        let unshared =
            "PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY";
        let connection = on_disk(draft).and_then(|it| it.execute_batch(unshared).map(|()| it));
        let connection = connection.map_err(|error| self.explain(error))?;
        let mut open = self.start(database, connection)?;
        if has_fixtures { self.run_fixtures(database, &mut open) } else { Ok(()) }
    }

    /// Opens a copy of a file's bytes in memory. SQLite copies only into a database that has a name.
    fn in_memory(&mut self, image: &[u8]) -> Result<Connection> {
        static COPIES: AtomicU64 = AtomicU64::new(0);
        let name = format!("file:/nwhost-{}?vfs=memdb", COPIES.fetch_add(1, Relaxed));
        let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
        let file = folder.path().join("image.sqlite3");
        fs::write(&file, image).map_err(|error| error.to_string())?;
        let copy = || {
            let (connection, source) = (Connection::open(&name)?, Connection::open(&file)?);
            guards::set_limits(&source)?;
            source.execute("VACUUM INTO ?", [&name]).map(|_| connection)
        };
        copy().map_err(|error| self.explain(error))
    }

    pub(super) fn start(&mut self, database: &Database, mut connection: Connection) -> Result<Open> {
        let (script, has_variables) = (self.setup.code_page, matches!(database, Database::Campaign(_)));
        let is_legacy = self.is_legacy(database);
        self.context.allow(u64::MAX);
        let prepare = || {
            guards::set_limits(&connection)?;
            functions::replace(&connection, &self.context)?;
            super::game_functions::add(&connection, &self.context)?;
            if *database == Database::Nwnx {
                nwhost_mysql::add_collations(&connection)?;
            }
            let (mut file, mut columns, mut notes) = (Some(script), Vec::new(), Vec::new());
            if has_variables {
                connection.execute_batch(variables::SCHEMA)?;
                notes = legacy::upgrade(&connection, script, &self.setup.players)?;
                columns = variables::columns(&connection)?;
                file.take_if(|_| variables::is_made_by_game(&connection).unwrap_or(false));
            }
            if is_legacy && file.is_some() {
                legacy_text::convert(&connection, &self.setup, has_variables)?;
            } else if is_legacy {
                notes.push(
                    "which a server made, scripts' text is stored as UTF-8, as release 0.1.0 did. If that release never \
                     stored any there, remove the file's line from server/legacy.txt"
                        .into(),
                );
            }
            guards::watch(&mut connection, &self.context, has_variables)?;
            let text = TextForm { script, file: if is_legacy { Some(legacy::CODE_PAGE) } else { file } };
            let has_compressed_column = columns.iter().any(|column| column == "compressed");
            Ok((Open { connection, text, mysql: None, has_compressed_column }, notes))
        };
        let (mut open, notes) = prepare().map_err(|error| self.explain(error))?;
        open.mysql = self.is_mysql(database).then(|| self.start_mysql(&open.connection)).transpose()?;
        self.warnings.extend(notes.iter().map(|note| format!("in {database}, {note}")));
        Ok(open)
    }

    fn run_fixtures(&mut self, database: &Database, open: &mut Open) -> Result<()> {
        let fixtures = self.setup.fixtures.clone();
        let mut unfinished = None;
        for fixture in fixtures.iter().filter(|fixture| database.takes(fixture)) {
            let sql = open.text.fixture(&fixture.sql).map_err(|cause| fixture.failure(&cause))?;
            match &mut open.mysql {
                Some(mysql) => self.load_mysql(mysql, &open.connection, fixture, &sql)?,
                None if sql.contains('\0') => {
                    return Err(fixture.failure("it holds a NUL byte, at which SQLite would stop"));
                }
                None => {
                    // A dump of a server's campaign makes the table of variables, which is there already.
                    let sql = match database {
                        Database::Campaign(_) => {
                            sql.replacen("\nCREATE TABLE db (", "\nCREATE TABLE IF NOT EXISTS db (", 1).into()
                        }
                        _ => sql,
                    };
                    self.context.allow(MAX_STEPS);
                    // Without the zero at its end, SQLite would copy the rest of the text for each statement.
                    let outcome =
                        self.context.trusting(|| open.connection.execute_batch(&format!("{sql}\0")));
                    outcome.map_err(|error| fixture.failure(&self.explain(error)))?;
                }
            }
            unfinished = unfinished.or(Some(&fixture.path)).filter(|_| !open.connection.is_autocommit());
        }
        unfinished
            .map_or(Ok(()), |path| Err(format!("the fixture {path} begins a transaction, and has no COMMIT")))
    }
}

fn on_disk(file: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(file, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)
}

/// Deletes a database with its journals, which would be played into the next file of its name.
pub(super) fn delete(file: &Path) -> io::Result<()> {
    ["", "-journal", "-wal", "-shm"].iter().try_for_each(|suffix| {
        match fs::remove_file(with_suffix(file, suffix)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    })
}

fn with_suffix(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
