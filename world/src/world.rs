//! The world, which holds the subsystems and starts a module.

use std::sync::Arc;

use nwhost_types::locals::Symbols;
use nwhost_types::{Dialect, ObjectId, Random, weigh};

use crate::events::signals::Signal;
use crate::{
    Areas, Blueprint, Conversations, Cutscenes, EffectState, EventSlot, FactionTable, FixedD20s, Globals,
    Limits, Listeners, Log, LogKinds, Module, ObjectKind, Objects, Players, QuestDates, Roster, Scheduler,
    Searches, Tables, Travel, UuidTable,
};

/// What decides all that is random in a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance {
    pub seed: u64,
    /// Whether a time that varies in the game is drawn from its range. Otherwise it has one value, so logs read well.
    pub varies_timing: bool,
}

impl Chance {
    /// The chance of the server that starts next, which must not draw the keys that this one has stored.
    pub fn after_restart(self) -> Self {
        let mut random = Random::derive(self.seed, b"restart", 0);
        let mut half = || u64::from(random.below(u32::MAX));
        Self { seed: half() << 32 | half(), ..self }
    }
}

impl From<u64> for Chance {
    fn from(seed: u64) -> Self {
        Self { seed, varies_timing: false }
    }
}

/// What differs between runs of one module.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub chance: Chance,
    pub limits: Limits,
    /// The kinds of entry that the host wants. The others cost nothing.
    pub log: LogKinds,
    /// The game time at which the module loads. That goes on from one server to the next, while the calendar does not.
    pub start_ms: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { chance: Chance::default(), limits: Limits::default(), log: LogKinds::ALL, start_ms: 0 }
    }
}

/// A running module. Each field is the state of one subsystem, and only that subsystem's files can look inside it.
///
/// Most rules borrow a few of these fields, as [`Self::doors`] and [`Self::stats`] do. The world's own methods are the
/// rules that may set off anything, as when a step springs a trap whose damage kills the walker.
#[derive(Clone)]
pub struct World {
    pub objects: Objects,
    pub tables: Tables,
    pub scheduler: Scheduler,
    pub log: Log,
    pub areas: Areas,
    pub players: Players,
    pub conversations: Conversations,
    pub listeners: Listeners,
    pub effects: EffectState,
    pub uuids: UuidTable,
    pub globals: Globals,
    pub roster: Roster,
    pub cutscenes: Cutscenes,
    pub travel: Travel,
    pub(crate) factions: FactionTable,
    pub(crate) searches: Searches,
    pub(crate) journal: QuestDates,
    pub(crate) fixed_d20s: FixedD20s,
}

/// A world as it once was. It shares with that world each object that has not changed since.
///
/// It also shares the JSON values and queries that scripts change in place, so the host must put those back.
pub struct WorldSnapshot(World);

impl World {
    /// Builds the module's objects and queues its start-up events. The symbols are new, or the last world's.
    pub fn new(module: Arc<Module>, settings: Settings, symbols: Symbols) -> Self {
        let (log, areas, players, conversations, listeners, effects) = Default::default();
        let (uuids, globals, roster, cutscenes, travel, searches, journal, fixed_d20s) = Default::default();
        let (tables, factions) = (Tables::new(Arc::clone(&module)), FactionTable::new(&module));
        let scheduler = Scheduler::starting_at(settings.start_ms);
        let objects = Objects::new(module, settings, symbols);
        #[rustfmt::skip]
        let mut world = Self {
            objects, tables, scheduler, log, areas, players, conversations, listeners, effects,
            uuids, globals, roster, cutscenes, travel, factions, searches, journal, fixed_d20s,
        };
        // What the module starts with is no event, so the log begins after it.
        world.load();
        world.log.listen(settings.log);
        world
    }

    fn load(&mut self) {
        let module = Arc::clone(&self.objects.module);
        let blueprint = Blueprint {
            name: module.name.clone(),
            description: module.description.clone(),
            events: module.events.clone(),
            attributes: module.attributes.clone(),
            ..Blueprint::new(ObjectKind::Module)
        };
        self.lifecycle().admit(ObjectId::MODULE, Arc::new(blueprint), module.tag.clone());
        self.objects.set_variables(ObjectId::MODULE, &module.variables);

        self.create_first_areas();
        self.scheduler.signal(ObjectId::MODULE, Signal::Plain(EventSlot::Load));
        if module.dialect == Dialect::Nwn2 {
            self.scheduler.signal(ObjectId::MODULE, Signal::Plain(EventSlot::Start));
        }
    }

    /// Copies the world. The names of its variables are kept for good, since the copy refers to them.
    pub fn snapshot(&mut self) -> WorldSnapshot {
        self.objects.locals.pin_all();
        let symbols = self.objects.locals.take_symbols();
        let snapshot = WorldSnapshot(self.clone());
        self.objects.locals.set_symbols(symbols);
        snapshot
    }

    /// Becomes a snapshot of this world, or of one whose symbols it has inherited.
    pub fn restore_snapshot(&mut self, snapshot: &WorldSnapshot) {
        let symbols = self.objects.locals.take_symbols();
        *self = snapshot.0.clone();
        self.objects.locals.set_symbols(symbols);
    }

    pub fn module(&self) -> &Module {
        &self.objects.module
    }
}

weigh!(World { objects, tables, scheduler, players, conversations, globals, roster, journal });
