//! Snapshots: a running module, copied between two scripts.
//!
//! A snapshot shares with its world each object that has not changed since, so restoring one costs little more than
//! a copy of the variables. JSON values and queries are changed in place, and all their holders must see that. So
//! they are not copied: a snapshot notes what each one holds, and puts that back.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use nwhost_data::sql::DatabasesSnapshot;
use nwhost_project::Project;
use nwhost_types::{Census, Undo};
use nwhost_world::WorldSnapshot;

use crate::data::Data;
use crate::exec::accounting::Accounts;
use crate::exec::chunks::Written;
use crate::mocks::Active;
use crate::server::Characters;
use crate::{FixedRolls, Host, Observer};

/// All of a running module that scripts can change. The host that took it can go back to it any number of times.
pub struct Snapshot {
    host: Rc<()>,
    world: WorldSnapshot,
    undos: Vec<Undo>,
    databases: Option<DatabasesSnapshot>,
    data: Data,
    characters: Characters,
    other_project: Option<Arc<Project>>,
    mocks: Active,
    written_scripts: Written,
    fixed_rolls: FixedRolls,
    accounts: Accounts,
    budget: u64,
    size: usize,
}

impl Snapshot {
    /// About how many bytes the snapshot keeps alive, once its world has gone.
    pub fn size(&self) -> usize {
        self.size
    }
}

impl Host {
    /// Copies the running module. There is no copy of one that is recorded or profiled, which would have a gap, or
    /// whose databases are in a folder, on a server, or cannot be copied.
    ///
    /// # Panics
    /// If a script is running.
    pub fn snapshot(&mut self) -> Option<Snapshot> {
        assert_eq!(self.vm.nesting(), 0, "a snapshot is taken between two scripts");
        if self.recorder.is_some()
            || self.profiler.is_some()
            || self.keeps_data()
            || self.data_options.mysql.is_some()
        {
            return None;
        }
        self.flush_log();
        let (size, undos) = Census::bytes_and_undos_of(self);
        let other_project = self.other_project();
        // Every field is named, so that a new one cannot be forgotten. Those that are left out serve every world.
        #[rustfmt::skip]
        let Self {
            identity, world, databases, data, characters, mocks, chunks, fixed_rolls, accounts, budget,
            project: _, vm: _, scripts: _, libraries: _, stubs: _, command_code: _, recorded: _, reasons: _,
            given_budget: _, data_options: _, limits: _, running: _, observer: _, tracer: _, recorder: _,
            profiler: _, first_calls: _, modules: _,
        } = self;
        let databases = match databases {
            Some(databases) => Some(databases.snapshot()?),
            None => None,
        };
        Some(Snapshot {
            host: identity.clone(),
            world: world.snapshot(),
            undos,
            size: size + databases.as_ref().map_or(0, DatabasesSnapshot::size),
            databases,
            data: data.clone(),
            characters: characters.clone(),
            other_project,
            mocks: mocks.active.clone(),
            written_scripts: chunks.of_world.clone(),
            fixed_rolls: fixed_rolls.clone(),
            accounts: accounts.clone(),
            budget: *budget,
        })
    }

    /// Takes a snapshot's world in place of this one. The observer hears of what happens from then on, and must want
    /// the same kinds of entry as the one before it did.
    ///
    /// # Panics
    /// If a script is running, or another host took the snapshot.
    pub fn restore(&mut self, snapshot: &Snapshot, observer: Rc<RefCell<dyn Observer>>) {
        assert_eq!(self.vm.nesting(), 0, "no script outlives its world");
        assert!(Rc::ptr_eq(&snapshot.host, &self.identity), "a snapshot refers to its own host's code");
        self.world.restore_snapshot(&snapshot.world);
        snapshot.undos.iter().for_each(|undo| undo());
        self.databases = snapshot.databases.as_ref().map(|databases| Box::new(databases.restore()));
        (self.data, self.characters) = (snapshot.data.clone(), snapshot.characters.clone());
        self.reset_modules(snapshot.other_project.clone());
        self.mocks.active = snapshot.mocks.clone();
        self.chunks.of_world = snapshot.written_scripts.clone();
        self.fixed_rolls = snapshot.fixed_rolls.clone();
        self.accounts = snapshot.accounts.clone();
        (self.budget, self.running, self.observer) = (snapshot.budget, Default::default(), observer);
    }
}
