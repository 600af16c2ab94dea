//! The host: one thread's compiled code, and the world that it is running now.

use std::any::Any;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use nwhost_data::sql::Databases;
use nwhost_project::Project;
use nwhost_types::locals::{Locals, Symbols};
use nwhost_types::{CodePage, Dialect, EngineValue, ObjectId, Value, weigh};
use nwhost_vm::{Optimise, Options, Runtime, Trap, Vm};
use nwhost_world::{Chance, Field, Limits, LogKind, LogKinds, Settings, World};

use crate::data::{Data, DataOptions};
use crate::exec::accounting::Accounts;
use crate::exec::chunks::Chunks;
use crate::exec::event_loop::Running;
use crate::exec::scripts::{ScriptId, Scripts};
use crate::inspect::first_calls::{FirstCalls, OnFirstCall};
use crate::inspect::profile::Profiler;
use crate::inspect::recording::Recorder;
use crate::inspect::trace::Tracer;
use crate::inspect::unrun_assertions::CommandCode;
use crate::mocks::Mocks;
use crate::mocks::library::Loaded;
use crate::server::{Characters, Modules};
use crate::{FixedRolls, Library, Observer, Routine, RoutineTable};

const EE_BUDGET: u64 = 524_288;
/// The highest instruction limit that a server can be set to.
const HIGHEST_GAME_BUDGET: u64 = 16_777_216;
/// More instructions than a lifetime can execute.
pub(crate) const UNLIMITED: u64 = 1 << 62;

/// The settings that apply to every world of a [`Host`].
#[derive(Clone, Default)]
pub struct HostOptions {
    /// The budget of each script run. By default it is the game's, and 0 lifts it.
    pub max_instructions: Option<u64>,
    /// When to optimise. By default that follows from the budget.
    pub optimise: Option<Optimise>,
    pub limits: Limits,
    pub data: DataOptions,
    /// The files whose functions [`Host::run_entry`] can run.
    pub libraries: Vec<Arc<Library>>,
    /// Whether to count what runs, for [`Host::profile`].
    pub profile: bool,
    /// Whether to log what the game hides, and with it the writes to variables whose names match these patterns.
    pub trace: Option<Vec<String>>,
    /// The size in bytes at which a replay's recording ends the run, if one is to be made for [`Host::take_recording`].
    pub record: Option<usize>,
    /// To hear of each engine routine that runs. It makes every call slower.
    pub on_first_call: Option<OnFirstCall>,
}

impl HostOptions {
    /// The budget of a script run, unless it has been lifted. Then it is the one that the game would give.
    pub fn limit(&self, dialect: Dialect) -> u64 {
        match (self.max_instructions, dialect) {
            (Some(budget @ 1..), _) => budget.min(UNLIMITED),
            (_, Dialect::Ee) => EE_BUDGET,
            // We assume that NWN2 kept the limit of the first game's version 1.69.
            (_, Dialect::Nwn2) => 131_072,
        }
    }
}

/// Runs a project's scripts. It keeps what it has compiled from one world to the next.
pub struct Host {
    pub world: World,
    pub fixed_rolls: FixedRolls,
    pub(crate) project: Arc<Project>,
    pub(crate) vm: Vm<Self>,
    pub(crate) scripts: Scripts,
    pub(crate) libraries: Vec<Loaded>,
    /// The libraries that apply to every world, each with the script that starts it.
    pub(crate) stubs: Vec<(usize, ScriptId)>,
    pub(crate) mocks: Mocks,
    pub(crate) command_code: CommandCode,
    /// The names of the recorded routines.
    pub(crate) recorded: Vec<&'static str>,
    /// Why each unsupported routine is so.
    pub(crate) reasons: Vec<(&'static str, &'static str)>,
    pub(crate) budget: u64,
    /// The budget that each world starts with. NWNX lets a script change it.
    pub(crate) given_budget: u64,
    pub(crate) chunks: Chunks,
    pub(crate) data: Data,
    pub(crate) databases: Option<Box<Databases>>,
    pub(crate) data_options: DataOptions,
    pub(crate) characters: Characters,
    pub(crate) modules: Modules,
    pub(crate) limits: Limits,
    pub(crate) running: Running,
    pub(crate) accounts: Accounts,
    pub(crate) observer: Rc<RefCell<dyn Observer>>,
    pub(crate) tracer: Option<Tracer>,
    pub(crate) recorder: Option<Box<Recorder>>,
    pub(crate) profiler: Option<Profiler>,
    pub(crate) first_calls: Option<FirstCalls>,
    /// Marks the snapshots of this host, which refer to its compiled code.
    pub(crate) identity: Rc<()>,
}

impl Host {
    /// A host with a fresh world, in which the module has not loaded yet. Its chance may be a plain seed.
    pub fn new(
        project: Arc<Project>,
        routines: impl IntoIterator<Item = Routine>,
        options: HostOptions,
        chance: impl Into<Chance>,
        observer: Rc<RefCell<dyn Observer>>,
    ) -> Self {
        let budget = if options.max_instructions == Some(0) {
            UNLIMITED
        } else {
            options.limit(project.module.dialect)
        };
        // Within a budget that the game allows, no one run lasts long enough to repay the optimiser.
        let by_budget = if budget > HIGHEST_GAME_BUDGET { Optimise::Loops } else { Optimise::Hot };
        let routines = RoutineTable::new(project.module.dialect, routines);
        let (api, mut natives) = (routines.api(), routines.natives());
        let tracer = options.trace.map(|variables| Tracer::wrap(api, &mut natives, &variables));
        let recorder = options.record.map(|limit| Recorder::new(api, &mut natives, limit));
        let first_calls = options.on_first_call.map(|tell| FirstCalls::wrap(&mut natives, tell));
        let (extensions, bodies) = Routine::extensions();
        natives.extend(bodies.iter().copied().map(Some));
        let signatures = api.routines.iter().chain(extensions.iter().map(|extension| &extension.signature));
        let optimise = options.optimise.unwrap_or(by_budget);
        // A script that may run longer may search more.
        let budgets = (budget / EE_BUDGET).max(1);
        let [work, work_per_instant] =
            [options.limits.work, options.limits.work_per_instant].map(|it| it.saturating_mul(budgets));
        let limits = Limits { work, work_per_instant, ..options.limits };
        let log = logged_kinds(&*observer.borrow(), tracer.is_some());
        let settings = Settings { chance: chance.into(), limits, log, start_ms: 0 };
        let mut world = World::new(project.module.clone(), settings, Symbols::default());
        world.uuids().skip_runs(options.data.earlier_runs());
        let mut host = Self {
            world,
            fixed_rolls: FixedRolls::default(),
            project,
            vm: Vm::new(signatures, natives, Options { optimise, count_steps: options.profile }),
            scripts: Scripts::default(),
            libraries: Vec::new(),
            stubs: Vec::new(),
            mocks: Mocks::new(api),
            command_code: CommandCode::default(),
            recorded: routines.recorded().collect(),
            reasons: routines.reasons().collect(),
            budget,
            given_budget: budget,
            chunks: Chunks::default(),
            data: Data::default(),
            databases: None,
            characters: Characters::new(&options.data),
            modules: Modules::default(),
            data_options: options.data,
            limits,
            running: Running::default(),
            accounts: Accounts::default(),
            observer,
            tracer,
            recorder,
            profiler: options.profile.then(Profiler::default),
            first_calls,
            identity: Rc::default(),
        };
        host.link_mocks(options.libraries);
        host.start_recording();
        host.enable_stubs();
        host
    }

    /// Takes a fresh world in place of this one.
    pub fn reset(&mut self, chance: impl Into<Chance>, observer: Rc<RefCell<dyn Observer>>) {
        assert!(self.running.frames.is_empty(), "no script outlives its world");
        (self.running, self.accounts, self.observer) = (Running::default(), Accounts::default(), observer);
        self.reset_modules(None);
        self.replace_world(chance.into(), 0);
        self.characters = Characters::new(&self.data_options);
        self.fixed_rolls = FixedRolls::default();
        (self.budget, self.data, self.databases) = (self.given_budget, Data::default(), None);
        self.chunks.of_world = Default::default();
        self.mocks.active = Default::default();
        self.start_recording();
        self.enable_stubs();
    }

    /// Builds the present project's module, and gives the world that was there, which has lost its variables' names.
    pub(crate) fn replace_world(&mut self, chance: Chance, start_ms: u64) -> World {
        let log = logged_kinds(&*self.observer.borrow(), self.tracer.is_some());
        let settings = Settings { chance, limits: self.limits, log, start_ms };
        let fresh =
            World::new(self.project.module.clone(), settings, self.world.objects.locals.take_symbols());
        std::mem::replace(&mut self.world, fresh)
    }

    /// Takes scripts, blueprints, dialogues and tables from a project that has been opened again. The world goes on,
    /// and so do its stubs and pending commands, with the code that they have.
    ///
    /// # Panics
    /// If the project is shared, or [another module](Self::is_in_other_module) is running.
    pub fn reload(&mut self, fresh: Project) {
        self.world.tables.replace_files(fresh.module.data.clone());
        Arc::get_mut(&mut self.project).expect("only a host with a project of its own reloads").renew(fresh);
        self.scripts.by_name.clear();
        self.chunks.compiled.clear();
    }

    /// Whether `StartNewModule` has led to a module other than the project's own.
    pub fn is_in_other_module(&self) -> bool {
        self.other_project().is_some()
    }

    /// The project of the running module.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// What the module's strings are in.
    #[inline]
    pub fn code_page(&self) -> CodePage {
        self.world.objects.code_page()
    }

    /// A script's string for people to read.
    pub fn readable(&self, text: &[u8]) -> String {
        self.code_page().readable(text)
    }

    /// This world's observer, if it is of that type. Let go of it before anything is logged.
    pub fn observer<T: Observer>(&self) -> Option<RefMut<'_, T>> {
        RefMut::filter_map(self.observer.borrow_mut(), |observer| (observer as &mut dyn Any).downcast_mut())
            .ok()
    }

    /// Ends the run once the running scripts have ended.
    pub fn halt(&mut self) {
        self.accounts.halted = true;
    }

    /// Undoes [`Self::halt`].
    pub fn resume(&mut self) {
        self.accounts.halted = false;
    }

    pub fn scripts_run(&self) -> u64 {
        self.accounts.scripts_run
    }

    pub fn is_halted(&self) -> bool {
        self.accounts.halted
    }

    /// `OBJECT_SELF` of the running script.
    pub fn this(&self) -> ObjectId {
        self.vm.this()
    }

    /// What is left of the running script's budget.
    pub fn instructions_remaining(&self) -> i64 {
        self.vm.remaining()
    }

    /// Logs a line of the running script's. The script ends if nobody is reading any more.
    pub fn print(&mut self, text: &[u8]) -> Result<(), Trap> {
        let caller = self.this();
        self.world.log().write(LogKind::Print, caller, text, Vec::new());
        self.flush_log();
        if self.accounts.halted { Err(Trap::Exit) } else { Ok(()) }
    }

    /// Logs a call of a routine that has no effect which a script could read back.
    pub fn record(&mut self, routine: &str, arguments: Vec<Value>) {
        self.record_as(LogKind::Call, self.this(), routine, &arguments);
    }

    pub(crate) fn record_as(&mut self, kind: LogKind, caller: ObjectId, routine: &str, arguments: &[Value]) {
        if self.world.log.wants(kind) {
            let fields = vec![("routine", Field::Text(routine.into()))];
            let call = self.format_call(routine, arguments);
            self.world.log().message(kind, caller, &call, fields);
            self.flush_log();
        }
    }

    /// Hands the entries that are waiting to the observer.
    pub fn flush_log(&mut self) {
        if self.tracer.is_some() {
            self.complete_traces();
        }
        if self.recorder.is_some() {
            self.record_log();
        }
        for entry in self.world.log.drain() {
            self.accounts.halted |= self.observer.borrow_mut().entry(&entry).is_break();
        }
    }

    pub(crate) fn format_call(&self, routine: &str, arguments: &[Value]) -> String {
        let arguments: Vec<_> = arguments.iter().map(|value| self.format_value(value)).collect();
        format!("{routine}({})", arguments.join(", "))
    }

    /// A value as a script would write it, but with objects by their labels.
    pub fn format_value(&self, value: &Value) -> String {
        let object = |object| {
            self.world.objects.label(object).map_or("OBJECT_INVALID".into(), |label| label.to_string())
        };
        match value {
            Value::Int(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::String(text) => format!("\"{}\"", self.readable(text)),
            Value::Object(id) => object(*id),
            Value::Vector(vector) => format!("{:?}", [vector.x, vector.y, vector.z]),
            Value::Engine(EngineValue::Location(location)) => {
                let position = self.format_value(&Value::Vector(location.position));
                format!("Location({}, {position}, {:?})", object(location.area), location.facing)
            }
            Value::Engine(EngineValue::Json(json)) => json.node().to_string(),
            Value::Engine(_) | Value::Action(_) => "_".into(),
        }
    }
}

impl Runtime for Host {
    fn vm(&self) -> &Vm<Self> {
        &self.vm
    }

    fn locals(&mut self) -> &mut Locals {
        &mut self.world.objects.locals
    }
}

fn logged_kinds(observer: &dyn Observer, traces: bool) -> LogKinds {
    if traces { observer.kinds() } else { observer.kinds().without(LogKind::Trace.into()) }
}

weigh!(Host { world, vm, chunks, data, characters, mocks, running });
