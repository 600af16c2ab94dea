//! What scripts keep outside the world: databases, the real date, and the state of routines.

mod callers;
mod folder;
mod reports;

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use nwhost_data::sql::{Database, Databases, MysqlAddress, MysqlSetup, PlayerNames, Setup};
use nwhost_formats::{ResourceType, decompress};
use nwhost_project::{Environment, Project, Resource};
use nwhost_types::{Census, Weigh};
use nwhost_world::Player;
use rustc_hash::FxHashMap;

pub(crate) use self::callers::uses_sql;
pub use self::folder::DataFolder;
use crate::{Host, Trap};

/// The real time at which a module loads by default: the start of 2024.
const DEFAULT_EPOCH_SECONDS: i64 = 1_704_067_200;

/// Where a host keeps its databases, and what the real date is.
#[derive(Clone, Debug, Default)]
pub struct DataOptions {
    /// The folder that keeps the databases. Without one they are in memory.
    pub folder: Option<Arc<DataFolder>>,
    /// The real time at which the module loads, in seconds since 1970.
    pub epoch_seconds: Option<i64>,
    /// The real server that gets NWNX's queries, if any does.
    pub mysql: Option<MysqlAddress>,
}

impl DataOptions {
    /// How many runs have used the folder's databases.
    pub(crate) fn earlier_runs(&self) -> u32 {
        self.folder.as_ref().map_or(0, |folder| folder.earlier_runs)
    }
}

/// What one world's scripts keep outside it, apart from the databases, and what has gone wrong with those.
#[derive(Clone, Default)]
pub(crate) struct Data {
    /// Each cause with its place, and how often it came.
    pub(crate) failed_queries: BTreeMap<String, u64>,
    pub(crate) failed_query_count: u64,
    warnings: BTreeSet<String>,
    /// Whether a function has SQL of its own, by its file and name.
    has_own_sql: FxHashMap<(u32, Arc<str>), bool>,
    states: Vec<Box<dyn State>>,
}

/// What a group of routines keeps for one world.
trait State: Any {
    fn copy(&self) -> Box<dyn State>;
    fn weigh(&self, census: &mut Census);
}

impl<T: Any + Clone + Weigh> State for T {
    fn copy(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn weigh(&self, census: &mut Census) {
        Weigh::weigh(self, census);
    }
}

impl Clone for Box<dyn State> {
    fn clone(&self) -> Self {
        State::copy(&**self)
    }
}

impl Weigh for Data {
    fn weigh(&self, census: &mut Census) {
        self.states.iter().for_each(|state| State::weigh(&**state, census));
    }
}

impl Host {
    /// This world's one value of a type, for routines whose state is no part of the game's rules.
    pub fn state<T: Any + Clone + Default + Weigh>(&mut self) -> &mut T {
        let states = &mut self.data.states;
        let at = states.iter().position(|state| (&**state as &dyn Any).is::<T>()).unwrap_or_else(|| {
            states.push(Box::new(T::default()));
            states.len() - 1
        });
        (&mut *states[at] as &mut dyn Any).downcast_mut().expect("it has that type")
    }

    pub(crate) fn existing_state<T: Any>(&self) -> Option<&T> {
        self.data.states.iter().find_map(|state| (&**state as &dyn Any).downcast_ref())
    }

    /// The server's environment, which is that of the module that it was started with.
    pub fn environment(&self) -> &Environment {
        &self.home_project().environment
    }

    /// Whether the databases are kept in a folder.
    pub fn keeps_data(&self) -> bool {
        self.data_options.folder.is_some()
    }

    /// The real time in milliseconds since 1970, which is the epoch and the game time since.
    pub fn real_time_ms(&self) -> i64 {
        self.data_options.epoch_seconds.unwrap_or(DEFAULT_EPOCH_SECONDS) * 1000
            + self.world.objects.clock.now_ms() as i64
    }

    /// Lends the databases to the running script, which pays for what they do.
    pub fn with_databases<T>(&mut self, work: impl FnOnce(&mut Databases) -> T) -> Result<T, Trap> {
        let now_ms = self.real_time_ms();
        let mut databases = self.databases.take().unwrap_or_else(|| self.new_databases());
        databases.set_time(now_ms);
        let (result, steps) = (work(&mut databases), databases.take_steps());
        for fault in databases.take_faults() {
            self.world.tables.found::<()>(Err(fault));
        }
        databases.take_warnings().iter().for_each(|warning| self.warn_of_loss(warning));
        if databases.has_new_transaction() {
            let callers = self.query_callers();
            databases.place_transaction(&self.place_of(&callers));
        }
        self.databases = Some(databases);
        self.spend(steps).map(|()| result)
    }

    #[cold]
    fn new_databases(&mut self) -> Box<Databases> {
        let (folder, project) = (self.data_options.folder.as_deref(), self.home_project());
        self.world.tables.found(folder.map(DataFolder::count_run).transpose());
        let names = |Player { account, character, .. }: &Player| PlayerNames {
            account: account.to_vec(),
            first_name: character.name.to_vec(),
            last_name: character.last_name.to_vec(),
            id: [&**account, &character.full_name()].concat(),
        };
        let setup = Setup {
            folder: folder.map(|folder| folder.path.clone()),
            legacy_files: folder.map(|folder| folder.legacy_files.clone()).unwrap_or_default(),
            code_page: self.code_page(),
            has_utf8_scripts: project.resources.has_utf8_scripts(),
            fixtures: project.fixtures.clone(),
            players: project.players.iter().map(names).collect(),
            mysql: project.environment.uses_mysql().then(|| MysqlSetup {
                database: project
                    .environment
                    .get("NWNX_SQL_DATABASE")
                    .map(|name| self.code_page().decode(name).into()),
                server: self.data_options.mysql.clone(),
            }),
        };
        if setup.mysql.is_none() && self.data_options.mysql.is_some() {
            self.data.warn(["--mysql is not used, since NWNX_SQL_TYPE is SQLITE".into()]);
        }
        let stream = self.world.objects.random_stream("sql", self.data_options.earlier_runs().into());
        let mut databases = Databases::new(setup, stream);
        start_module_database(&mut databases, &self.project);
        Box::new(databases)
    }

    /// Drops what a server has only in its memory. What has gone wrong stays, for the run's summary.
    pub(crate) fn restart_data(&mut self) {
        self.data.states.clear();
        let Some(databases) = &mut self.databases else { return };
        databases.restart();
        start_module_database(databases, &self.project);
        self.data.warn(databases.take_warnings());
        databases.take_faults().into_iter().for_each(|fault| _ = self.world.tables.found::<()>(Err(fault)));
    }

    /// Undoes what the script that has just ended did not commit.
    #[inline]
    pub(crate) fn roll_back(&mut self) {
        if let Some(databases) = self.databases.as_mut().filter(|it| it.has_transactions()) {
            databases.roll_back();
            let warnings = databases.take_warnings();
            self.data.warn(warnings);
        }
    }

    /// Ends this world's use of SQLite, whose memory all threads share. Says whether a query lacked any.
    pub fn close_databases(&mut self) -> bool {
        self.databases.take().is_some_and(|databases| databases.has_lacked_memory())
    }
}

fn start_module_database(databases: &mut Databases, project: &Project) {
    let (resources, unpack) =
        (project.resources.clone(), |file: &Resource| file.parse(|it| decompress(it, b"SQL3")));
    databases.start_from(Database::Module, move || resources.read(b"module", ResourceType::SQ3, unpack));
}
