//! Mocks and stubs: functions that take the place of a routine, of another function or of a whole script.
//!
//! A host knows every mock before it links a script. A call of something that may be mocked goes through a
//! switch, so one compiled script serves every test, and all other calls are as they would be without mocks.
//! A mock runs inside a script that knows nothing of its globals, so the host keeps those.

pub(crate) mod library;
mod plugins;
mod redirect;
mod routines;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use nwhost_compiler::ir::FunctionId;
use nwhost_compiler::{Api, Definition, Linker, Signature, Span};
use nwhost_project::Project;
use nwhost_types::{Census, ObjectId, ResRef, Type, Value, Weigh};
use nwhost_world::LogKind;
use rustc_hash::FxHashMap;

use self::redirect::Callee;
pub(crate) use self::routines::{accessors, assemble};
use crate::exec::scripts::ScriptId;
use crate::inspect::log::Pattern;
use crate::mocks::library::Loaded;
use crate::{Host, Library, PluginFunction, nwnx};

const PREFIX: &str = "mock_";
const SCRIPT_PREFIX: &str = "mock_script_";

/// A function of a test or a stub, and what it takes the place of.
#[derive(Clone, Debug)]
pub struct Mock {
    pub replaced: Replaced,
    /// The function that runs instead. Without one, nothing happens in the place of what is replaced.
    pub function: Option<String>,
    pub span: Span,
    /// Whether the mock is on from the start, with no call to ask for it.
    pub is_standing: bool,
}

/// What a [`Mock`] takes the place of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replaced {
    /// A routine, or every function of this name.
    Calls(String),
    Script(String),
}

pub(crate) struct Mocks {
    api: &'static Api,
    replacements: Vec<Replacement>,
    /// The names of the routines and functions that have a mock, with a number for each.
    targets: BTreeMap<String, usize>,
    switches: FxHashMap<Callee, FunctionId>,
    pub(crate) active: Active,
}

/// A mock that has been linked.
struct Replacement {
    library: usize,
    mock: Mock,
    function: Option<FunctionId>,
    script: Option<ScriptId>,
}

/// The mocks of one world.
#[derive(Clone, Default)]
pub(crate) struct Active {
    /// The library whose mocks a script can ask for.
    library: Option<usize>,
    /// The replacement of each target.
    calls: FxHashMap<usize, usize>,
    scripts: FxHashMap<ResRef, usize>,
    /// The mocks that were on from the start, in order.
    standing: Vec<usize>,
    /// The mocks that have been on at any time.
    used: BTreeSet<usize>,
    /// The globals that mocks share with their library, by their numbers.
    shared: FxHashMap<i32, Value>,
}

impl Replaced {
    fn name(&self) -> &str {
        let (Self::Calls(name) | Self::Script(name)) = self;
        name
    }
}

impl Mock {
    /// The mock that a function is by its name.
    pub(crate) fn by_name(function: &Definition) -> Option<Self> {
        let replaced = match function.name.strip_prefix(SCRIPT_PREFIX) {
            Some(script) => Replaced::Script(script.into()),
            None => Replaced::Calls(function.name.strip_prefix(PREFIX)?.into()),
        };
        Some(Self { replaced, function: Some(function.name.into()), span: function.span, is_standing: true })
    }

    /// Why the mock could never take effect. A script need not exist, since the game may supply it.
    pub(crate) fn fault(&self, project: &Project, defined: &[Definition]) -> Option<String> {
        let find = |name: &str| defined.iter().find(|function| function.name == name);
        let is_known = |name| {
            project.compiler.api().routine(name).is_some()
                || nwnx::is_function(name)
                || find(name).is_some()
                || project.defines(name)
        };
        match (&self.replaced, self.function.as_deref().map(|name| (name, find(name)))) {
            (Replaced::Calls(name), _) if !is_known(name) => {
                Some(format!("there is no routine or function `{name}` to mock"))
            }
            (_, Some((name, None))) => Some(format!("this file has no function `{name}`")),
            (Replaced::Script(_), Some((name, Some(function)))) if function.parameters > 0 => {
                Some(format!("`{name}` takes the place of a script, so it cannot have parameters"))
            }
            _ => None,
        }
    }

    /// How to supply a routine that the host lacks.
    pub(crate) fn hint(api: &Api, routine: &str) -> Option<String> {
        let header = Self::header(api.signature(api.routine(routine)?));
        Some(format!(
            "to mock it, write `{header}` in a test file, or in a script under `stubs` in module.toml"
        ))
    }

    pub(crate) fn header(signature: &Signature) -> String {
        let parameters = signature.parameters.iter().filter(|parameter| parameter.ty != Type::Action);
        let parameters: Vec<_> =
            parameters.map(|parameter| format!("{} {}", parameter.ty, parameter.name)).collect();
        format!("{} {PREFIX}{}({})", signature.returns, signature.name, parameters.join(", "))
    }
}

impl Mocks {
    pub(crate) fn new(api: &'static Api) -> Self {
        let (replacements, targets, switches, active) = Default::default();
        Self { api, replacements, targets, switches, active }
    }

    /// The values that generated code reaches through [`accessors`].
    pub(crate) fn slots(&mut self) -> &mut FxHashMap<i32, Value> {
        &mut self.active.shared
    }

    pub(crate) fn is_mock(&self, function: FunctionId) -> bool {
        self.replacements.iter().any(|it| it.function == Some(function))
    }

    #[inline]
    pub(crate) fn replaces_scripts(&self) -> bool {
        !self.active.scripts.is_empty()
    }
}

impl Weigh for Mocks {
    fn weigh(&self, census: &mut Census) {
        self.active.shared.values().for_each(|value| value.weigh(census));
    }
}

impl Host {
    /// Takes in the libraries, and links those that have mocks. No script may have been linked before.
    pub(crate) fn link_mocks(&mut self, libraries: Vec<Arc<Library>>) {
        let first_stubs = libraries.len();
        let stubs = self.project.stubs.iter().map(|&file| Library::of_stubs(&self.project, file));
        self.libraries = libraries.into_iter().chain(stubs.map(Arc::new)).map(Loaded::new).collect();

        let mocks = &mut self.mocks;
        self.vm.extend(|program| {
            let mockers =
                self.libraries.iter_mut().enumerate().filter(|(_, loaded)| !loaded.library.mocks.is_empty());
            for (library, loaded) in mockers {
                // With a linker of its own, it shares no global with the scripts that it is called from.
                let first = program.functions.len();
                loaded.link(&self.project, &mut Linker::default(), program);
                let replacements = loaded.library.mocks.iter().map(|mock| {
                    let function = mock.function.as_ref().map(|name| loaded.functions[name]);
                    Replacement { library, mock: mock.clone(), function, script: None }
                });
                let replacements: Vec<_> = replacements.collect();
                mocks.share_globals(program, first, replacements.iter().filter_map(|it| it.function));
                mocks.replacements.extend(replacements);
            }
            for replacement in &mocks.replacements {
                if let Replaced::Calls(name) = &replacement.mock.replaced {
                    let number = mocks.targets.len();
                    mocks.targets.entry(name.clone()).or_insert(number);
                }
            }
            mocks.redirect_from(program, 0);
        });

        for number in 0..self.mocks.replacements.len() {
            let Replacement { library, ref mock, function, .. } = self.mocks.replacements[number];
            if let (Replaced::Script(name), Some(function)) = (&mock.replaced, function) {
                let name = self.world.objects.resref(name.as_bytes()).as_bytes().into();
                self.mocks.replacements[number].script =
                    Some(self.remember_function(name, library, function));
            }
        }
        self.stubs =
            (first_stubs..self.libraries.len()).map(|library| (library, self.link_stubs(library))).collect();
    }

    /// Switches on a mock of the running library. False if it has no such mock.
    pub fn mock(&mut self, replaced: &Replaced, function: Option<&str>) -> bool {
        let is_meant = |it: &Replacement| {
            Some(it.library) == self.mocks.active.library
                && it.mock.replaced == *replaced
                && it.mock.function.as_deref() == function
        };
        self.mocks.replacements.iter().position(is_meant).map(|number| self.switch_on(number)).is_some()
    }

    pub fn is_script_mocked(&self, name: ResRef) -> bool {
        self.mocks.active.scripts.contains_key(&name)
    }

    /// Undoes [`Self::mock`] for a routine, function or script. False if that changes nothing.
    pub fn unmock(&mut self, name: &str) -> bool {
        let script = self.world.objects.resref(name.as_bytes());
        let active = &mut self.mocks.active;
        let calls = self.mocks.targets.get(name).and_then(|target| active.calls.remove(target));
        let removed = calls.or_else(|| active.scripts.remove(&script));
        let is_same = |&number: &usize| {
            removed.is_some_and(|removed| {
                self.mocks.replacements[removed].mock.replaced
                    == self.mocks.replacements[number].mock.replaced
            })
        };
        let standing = self.mocks.active.standing.iter().copied().rfind(is_same);
        standing.into_iter().for_each(|number| self.switch_on(number));
        removed != standing
    }

    /// Whether a call of this name, in which `*` is any text, would be in the log: that of a recorded routine, or of
    /// what has been mocked in this world.
    pub fn logs_calls_of(&self, name: &str) -> bool {
        /// Modelled and stored routines that log their calls as well.
        const ALSO_LOGGED: &[&str] = &[
            "AmbientSoundChangeDay",
            "AmbientSoundChangeNight",
            "AmbientSoundSetDayVolume",
            "AmbientSoundSetNightVolume",
            "SetTileAnimationLoops",
            "PlayCustomAnimation",
            "SendMessageToAllDMs",
            "SetWeaponVisibility",
            "EffectJarring",
            "EffectAbsorbDamage",
            "EffectHideousBlow",
            "EffectRescue",
            "NuiCreate",
            "NuiDestroy",
            "EnterTargetingMode",
            "SetGameActivePause",
            "SetPause",
            "StartNewModule",
            "ExportSingleCharacter",
            "ExportAllCharacters",
            "LoadNewModule",
            "ActivatePortal",
            "NWNX_Administration_DeletePlayerCharacter",
            "NWNX_Creature_SetMaxHitPointsByLevel",
        ];
        let mut mocked =
            self.mocks.active.used.iter().map(|&it| self.mocks.replacements[it].mock.replaced.name());
        let (mut logged, pattern) = (self.recorded.iter().chain(ALSO_LOGGED).copied(), Pattern::whole(name));
        // NWNX's recorded functions are in no list: they are all that the host does not know.
        let is_recorded_nwnx = match name.split_once('*') {
            Some((start, _)) => "NWNX_".starts_with(start) || start.starts_with("NWNX_"),
            None => nwnx::is_function(name) && PluginFunction::named(name).is_none_or(|it| it.is_logged),
        };
        is_recorded_nwnx || logged.any(|it| pattern.matches(it)) || mocked.any(|it| pattern.matches(it))
    }

    pub(crate) fn enable_standing_mocks(&mut self, library: usize) {
        for number in 0..self.mocks.replacements.len() {
            let replacement = &self.mocks.replacements[number];
            if replacement.library == library && replacement.mock.is_standing {
                self.mocks.active.standing.push(number);
                self.switch_on(number);
            }
        }
    }

    /// Logs the call of a script that is mocked, and gives what runs in its place, if anything. `None` if it has no
    /// mock.
    #[cold]
    pub(crate) fn mocked_script(&mut self, name: ResRef, object: ObjectId) -> Option<Option<ScriptId>> {
        let number = *self.mocks.active.scripts.get(&name)?;
        self.record_mocked(number, object, &[]);
        Some(self.mocks.replacements[number].script)
    }

    /// Logs a call that goes to a replacement. A stub stands in for part of the server, so its calls have a kind of
    /// their own, which is not shown unless it is asked for.
    fn record_mocked(&mut self, number: usize, caller: ObjectId, arguments: &[Value]) {
        let Replacement { library, mock, .. } = &self.mocks.replacements[number];
        let is_stub = self.stubs.iter().any(|(stubs, _)| stubs == library);
        let name = mock.replaced.name().to_owned();
        self.record_as(if is_stub { LogKind::Stub } else { LogKind::Call }, caller, &name, arguments);
    }

    fn switch_on(&mut self, number: usize) {
        let active = &mut self.mocks.active;
        active.used.insert(number);
        match &self.mocks.replacements[number].mock.replaced {
            Replaced::Calls(name) => active.calls.insert(self.mocks.targets[name], number),
            Replaced::Script(name) => {
                active.scripts.insert(self.world.objects.resref(name.as_bytes()), number)
            }
        };
    }
}
