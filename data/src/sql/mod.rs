//! One world's SQLite databases. Each is opened when a script first needs it.

mod database;
mod failures;
mod functions;
mod guards;
mod query;
mod variables;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use cpu_time::ThreadTime;
use rusqlite::{Connection, OpenFlags};

pub use self::database::{Database, Fixture};
use self::guards::MAX_STEPS;
pub use self::query::{Query, Value};
pub use self::variables::Variable;

/// A step on a value of megabytes may take a million times as long as the usual one, and SQLite counts no bytes.
/// So processor time counts as steps too, at a rate that ordinary steps stay far ahead of.
const NANOSECONDS_PER_STEP: u64 = 50;
/// A script may do about five times the work of one query, and should be stopped not much later.
const SLOW_STEP_WEIGHT: u64 = 4;
/// Less time than this is never counted, so that the count of a sound script is the same on every machine.
const FREE_NANOSECONDS: u64 = 5_000_000;
const MAX_DATABASES: usize = 1000;

/// The message is what `SqlGetError` gives.
pub type Result<T> = std::result::Result<T, String>;

pub struct Databases {
    folder: Option<PathBuf>,
    fixtures: Arc<[Fixture]>,
    open: BTreeMap<Database, Connection>,
    /// Those in which a script may have left a transaction open.
    unfinished: Vec<Database>,
    /// Those that are damaged or cannot be opened, each with what its queries now fail with.
    unusable: BTreeMap<Database, String>,
    faults: Vec<String>,
    has_opened_module: bool,
    has_lacked_memory: bool,
    context: Arc<Context>,
}

/// What SQLite's callbacks share with the databases.
#[derive(Default)]
struct Context {
    now_ms: AtomicI64,
    random: Mutex<Option<Box<dyn FnMut() -> u32 + Send>>>,
    steps: AtomicU64,
    /// The count of steps at which the running query is stopped.
    last_step: AtomicU64,
    /// The processor time of this thread when the running query began, or 0 if none has since steps were taken.
    began_ns: AtomicU64,
    /// Whether the running statement is ours, and so may write campaign variables.
    is_trusted: AtomicBool,
    /// Has SQLite's own functions, some of which the others' have replaced.
    plain: Mutex<Option<Connection>>,
}

impl Databases {
    /// With no folder, they are in memory. `random` gives SQL's random bits.
    pub fn new(
        folder: Option<PathBuf>,
        fixtures: Arc<[Fixture]>,
        random: impl FnMut() -> u32 + Send + 'static,
    ) -> Self {
        let context = Arc::new(Context { random: Mutex::new(Some(Box::new(random))), ..Context::default() });
        Self {
            folder,
            fixtures,
            open: BTreeMap::new(),
            unfinished: Vec::new(),
            unusable: BTreeMap::new(),
            faults: Vec::new(),
            has_opened_module: false,
            has_lacked_memory: false,
            context,
        }
    }

    /// Sets what `'now'` means, in milliseconds since 1970.
    pub fn set_time(&mut self, now_ms: i64) {
        self.context.now_ms.store(now_ms, Relaxed);
    }

    /// The steps that queries have taken since this was last called.
    pub fn take_steps(&mut self) -> u64 {
        let slow_steps = self.context.slow_steps();
        self.context.began_ns.store(0, Relaxed);
        self.context.steps.swap(0, Relaxed).max(slow_steps * SLOW_STEP_WEIGHT)
    }

    /// Undoes the transactions that a script has left open.
    #[inline]
    pub fn roll_back(&mut self) {
        while let Some(database) = self.unfinished.pop() {
            if let Some(connection) = self.open.get(&database).filter(|it| !it.is_autocommit()) {
                self.context.allow(u64::MAX);
                _ = connection.execute_batch("ROLLBACK");
            }
        }
    }

    /// Empties a database. Its fixtures do not come back.
    pub fn destroy(&mut self, database: &Database) -> Result<()> {
        self.open.remove(database);
        self.delete_file(database)?;
        self.unusable.remove(database);
        let others = self.fixtures.iter().filter(|fixture| fixture.database != *database);
        self.fixtures = others.cloned().collect();
        if self.fixtures.iter().any(|fixture| database.takes(fixture)) {
            self.connect(database, false)?;
        }
        Ok(())
    }

    fn delete_file(&self, database: &Database) -> Result<()> {
        let Some(file) = self.file(database)? else { return Ok(()) };
        // A journal that a kill left behind would be played into the next file of this name.
        for file in [file.with_extension("sqlite3-journal"), file] {
            match fs::remove_file(&file) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(format!("cannot delete {database}: {error}"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn file(&self, database: &Database) -> Result<Option<PathBuf>> {
        database.path().map(|path| self.folder.as_ref().map(|folder| folder.join(path)))
    }

    /// Whether there could be anything in it, so that reading need not make one.
    fn exists(&self, database: &Database) -> bool {
        self.open.contains_key(database)
            || self.fixtures.iter().any(|fixture| database.takes(fixture))
            || self.file(database).is_ok_and(|file| file.is_some_and(|file| file.exists()))
    }

    /// Runs one query.
    fn with_connection<T>(
        &mut self,
        database: &Database,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        if !self.open.contains_key(database) {
            self.connect(database, true)?;
        }
        self.context.allow(MAX_STEPS);
        let connection = &self.open[database];
        let outcome = query(connection);
        if !connection.is_autocommit() && !self.unfinished.contains(database) {
            self.unfinished.push(database.clone());
        }
        outcome.map_err(|error| self.fail(database, error))
    }

    fn connect(&mut self, database: &Database, loads_fixtures: bool) -> Result<()> {
        if let Some(message) = self.unusable.get(database) {
            return Err(message.clone());
        } else if self.open.len() + self.unusable.len() >= MAX_DATABASES {
            return Err(format!("more than {MAX_DATABASES} databases are in use"));
        }
        let file = self.file(database)?;
        let loaded = self.load(database, file, loads_fixtures);
        let connection = loaded.map_err(|cause| self.give_up(database, &cause))?;
        self.open.insert(database.clone(), connection);
        Ok(())
    }

    fn load(
        &mut self,
        database: &Database,
        file: Option<PathBuf>,
        loads_fixtures: bool,
    ) -> Result<Connection> {
        // A server starts each time with an empty one, and scripts rely on that.
        if *database == Database::Module && !std::mem::replace(&mut self.has_opened_module, true) {
            self.delete_file(database)?;
        }
        let is_new = !file.as_ref().is_some_and(|file| file.exists());
        if let Some(folder) = file.as_ref().and_then(|file| file.parent()) {
            fs::create_dir_all(folder).map_err(|error| error.to_string())?;
        }
        self.context.allow(u64::MAX);
        let connection = self.start(database, file).map_err(|error| self.explain(error))?;
        let fixtures = self.fixtures.clone();
        for fixture in fixtures.iter().filter(|fixture| is_new && loads_fixtures && database.takes(fixture)) {
            self.context.allow(MAX_STEPS);
            if let Err(error) = self.context.trusting(|| connection.execute_batch(&fixture.sql)) {
                // Otherwise the next run would take it for loaded.
                drop(connection);
                self.delete_file(database)?;
                return Err(format!("the fixture {} failed: {}", fixture.path, self.explain(error)));
            }
        }
        Ok(connection)
    }

    fn start(&self, database: &Database, file: Option<PathBuf>) -> rusqlite::Result<Connection> {
        let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
        let mut connection =
            file.map_or_else(Connection::open_in_memory, |file| Connection::open_with_flags(file, flags))?;
        let has_variables = matches!(database, Database::Campaign(_));
        guards::set_limits(&connection)?;
        if has_variables {
            connection.execute_batch(variables::SCHEMA)?;
        }
        functions::replace(&connection, &self.context)?;
        guards::watch(&mut connection, &self.context, has_variables)?;
        Ok(connection)
    }
}

impl Context {
    fn allow(&self, steps: u64) {
        self.last_step.store(self.steps.load(Relaxed).saturating_add(steps), Relaxed);
        self.began_ns.store(if steps == u64::MAX { 0 } else { processor_ns() }, Relaxed);
    }

    /// The steps that the running query's time counts as.
    fn slow_steps(&self) -> u64 {
        match self.began_ns.load(Relaxed) {
            0 => 0,
            began_ns => processor_ns().saturating_sub(began_ns + FREE_NANOSECONDS) / NANOSECONDS_PER_STEP,
        }
    }

    fn trusting<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_trusted.store(true, Relaxed);
        let result = work();
        self.is_trusted.store(false, Relaxed);
        result
    }
}

fn processor_ns() -> u64 {
    ThreadTime::now().as_duration().as_nanos() as u64
}
