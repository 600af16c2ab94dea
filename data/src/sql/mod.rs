//! One world's SQLite databases. Each is opened when a script first needs it.

mod database;
mod failures;
mod functions;
mod game_functions;
mod guards;
mod legacy;
mod legacy_text;
mod mysql;
mod opening;
mod payload;
mod query;
mod restarts;
mod snapshots;
mod text;
mod transactions;
mod value;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};
use std::sync::{Arc, Mutex};

use cpu_time::ThreadTime;
pub use nwhost_mysql::Address as MysqlAddress;
use nwhost_mysql::{Server, Session};
use nwhost_types::{CodePage, Random};
use rusqlite::Connection;

pub use self::database::{Database, Fixture};
use self::guards::MAX_STEPS;
pub use self::legacy::PlayerNames;
pub use self::mysql::MysqlSetup;
pub use self::opening::DRAFT_SUFFIX;
use self::opening::Open;
pub use self::payload::{Stored, read_object};
pub use self::query::Query;
pub use self::snapshots::DatabasesSnapshot;
use self::snapshots::Suspended;
use self::transactions::Transaction;
pub use self::value::Value;
pub use self::variables::Variable;

/// A step on a value of megabytes may take a million times as long as the usual one, and SQLite counts no bytes.
/// So processor time counts as steps too, at a rate that ordinary steps stay far ahead of.
const NANOSECONDS_PER_STEP: u64 = 50;
/// A script may do about five times the work of one query, and should be stopped not much later.
const SLOW_STEP_WEIGHT: u64 = 4;
/// Less time than this is never counted, so that the count of a sound script is the same on every machine.
const FREE_NANOSECONDS: u64 = 5_000_000;

/// A result whose error is the message that `SqlGetError` gives.
pub type Result<T> = std::result::Result<T, String>;

/// Where a world's databases are, and what they start with.
#[derive(Clone, Default)]
pub struct Setup {
    /// The folder of the databases. With none, they are in memory.
    pub folder: Option<PathBuf>,
    /// The paths within the folder of the files that release e80f1c4 may have used.
    pub legacy_files: BTreeSet<PathBuf>,
    pub code_page: CodePage,
    pub has_utf8_scripts: bool,
    pub fixtures: Arc<[Fixture]>,
    pub players: Vec<PlayerNames>,
    /// With none, NWNX's database is plain SQLite.
    pub mysql: Option<MysqlSetup>,
}

/// Gives the SQLite file that a database starts as, if there is one.
type ReadImage = Rc<dyn Fn() -> Result<Option<Vec<u8>>>>;

/// All of one world's SQLite databases, each of which is opened when it is first needed.
pub struct Databases {
    setup: Setup,
    open: BTreeMap<Database, Open>,
    /// The databases that came from a snapshot, and that no script has needed since.
    suspended: BTreeMap<Database, Rc<Suspended>>,
    /// The files that databases start as. Each is `None` once its database has been opened or destroyed.
    images: BTreeMap<Database, Option<ReadImage>>,
    /// The databases whose images have had their fixtures already.
    saved: BTreeSet<Database>,
    transactions: BTreeMap<Database, Transaction>,
    /// The databases that are damaged or cannot be opened, each with what its queries now fail with.
    unusable: BTreeMap<Database, String>,
    /// The real server that has NWNX's database, once a script has needed it.
    server: Option<Server>,
    /// What the built-in MySQL starts from when NWNX's database is opened.
    mysql_session: Option<Session>,
    faults: Vec<String>,
    warnings: Vec<String>,
    has_lacked_memory: bool,
    context: Arc<Context>,
}

/// What SQLite's callbacks share with the databases.
#[derive(Default)]
struct Context {
    now_ms: AtomicI64,
    random: Mutex<Random>,
    steps: AtomicU64,
    /// The count of steps at which the running query is stopped.
    last_step: AtomicU64,
    /// The processor time of this thread when the running query began, or 0 if none has since steps were taken.
    began_ns: AtomicU64,
    /// Whether the running statement is ours, and so may write campaign variables.
    is_trusted: AtomicBool,
    /// A connection that keeps SQLite's own functions, some of which we replace in the others.
    plain: Mutex<Option<Connection>>,
}

impl Databases {
    /// Makes a world's databases. `random` gives SQL's random bits.
    pub fn new(setup: Setup, random: Random) -> Self {
        let context = Arc::new(Context { random: Mutex::new(random), ..Context::default() });
        Self {
            setup,
            open: BTreeMap::new(),
            suspended: BTreeMap::new(),
            images: BTreeMap::new(),
            saved: BTreeSet::new(),
            transactions: BTreeMap::new(),
            unusable: BTreeMap::new(),
            server: None,
            mysql_session: None,
            faults: Vec::new(),
            warnings: Vec::new(),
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

    /// The database that a script means by a campaign's name.
    pub fn campaign(&self, name: &[u8]) -> Database {
        self.named(name, Database::campaign)
    }

    /// The database of a player, by the character's name.
    pub fn player(&self, name: &[u8]) -> Database {
        self.named(name, |name| Database::Player(name.into()))
    }

    fn named(&self, name: &[u8], database: fn(&str) -> Database) -> Database {
        let old = (!name.is_ascii()).then(|| database(&legacy::file_name(name)));
        old.filter(|old| self.is_legacy(old)).unwrap_or_else(|| database(&self.setup.code_page.decode(name)))
    }

    fn is_legacy(&self, database: &Database) -> bool {
        *database != Database::Module
            && database.path().is_ok_and(|path| self.setup.legacy_files.contains(&path))
    }

    /// Has a new database start as a copy of an SQLite file. Only the first call for a database counts.
    pub fn start_from(&mut self, database: Database, image: impl Fn() -> Result<Option<Vec<u8>>> + 'static) {
        self.images.entry(database).or_insert_with(|| Some(Rc::new(image)));
    }

    /// Empties a database. Its fixtures do not come back.
    pub fn destroy(&mut self, database: &Database) -> Result<()> {
        self.delete(database)?;
        self.images.get_mut(database).map(Option::take);
        // The module's are needed again when the server restarts.
        let stays = |fixture: &&Fixture| fixture.database != *database || *database == Database::Module;
        self.setup.fixtures = self.setup.fixtures.iter().filter(stays).cloned().collect();
        if self.setup.fixtures.iter().any(|fixture| database.takes(fixture)) {
            self.open_anew(database, false)?;
        }
        Ok(())
    }

    fn delete(&mut self, database: &Database) -> Result<()> {
        self.close(database);
        if let Some(file) = self.file(database)? {
            opening::delete(&file)
                .map_err(|error| self.report_fault("delete", database, &error.to_string()))?;
        }
        self.unusable.remove(database);
        Ok(())
    }

    fn close(&mut self, database: &Database) {
        self.open.remove(database);
        self.suspended.remove(database);
        self.transactions.remove(database);
    }

    fn file(&self, database: &Database) -> Result<Option<PathBuf>> {
        let path = database.path()?;
        let Some(folder) = &self.setup.folder else { return Ok(None) };
        // A server may have spelled a campaign's file otherwise than we do.
        let is_meant = |file: &PathBuf| {
            file.extension() == path.extension()
                && file
                    .file_stem()
                    .is_some_and(|stem| Database::campaign(&stem.to_string_lossy()) == *database)
        };
        let servers = || fs::read_dir(folder).ok()?.flatten().map(|it| it.path()).filter(is_meant).min();
        let own = folder.join(&path);
        Ok(Some(if own.exists() { own } else { servers().unwrap_or(own) }))
    }

    /// Whether there could be anything in a database, so that reading need not make one.
    fn exists(&self, database: &Database) -> bool {
        self.open.contains_key(database)
            || self.suspended.contains_key(database)
            || self.setup.fixtures.iter().any(|fixture| database.takes(fixture))
            || self
                .file(database)
                .is_ok_and(|file| file.is_some_and(|file| file.try_exists().unwrap_or(true)))
    }

    /// Runs one query.
    fn with_connection<T>(
        &mut self,
        database: &Database,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.with_open(database, |open| query(&open.connection))?.map_err(|error| self.fail(database, error))
    }

    /// Lends a database for one query, and notes whether that leaves a transaction open.
    fn with_open<T>(&mut self, database: &Database, query: impl FnOnce(&mut Open) -> T) -> Result<T> {
        self.connect(database)?;
        self.context.allow(MAX_STEPS);
        let open = self.open.get_mut(database).expect("it has just been opened");
        let outcome = query(open);
        if open.connection.is_autocommit() {
            self.transactions.remove(database);
        } else if !self.transactions.contains_key(database) {
            self.transactions.insert(database.clone(), Transaction::default());
        }
        Ok(outcome)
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
