//! `module.toml`: a module written by hand. docs/reference/manifest.md describes each key.

mod areas;
mod attributes;
mod blueprints;
mod creatures;
mod environment;
mod reader;
mod settings;
pub(crate) mod sql;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use nwhost_compiler::lint::{Level, Levels, Lint};
use nwhost_data::sql::Fixture;
use nwhost_types::{CodePage, Dialect, ResRef, Value};
use nwhost_world::{Calendar, EventScripts, Faction, Module, ObjectKind, Player, Variables};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) use self::areas::plain_area;
pub use self::environment::Environment;
use self::reader::{Name, Node, ReadState, Table};
pub(crate) use self::settings::describes_module;
use crate::resources::{is_script, written_path};
use crate::root::{shown, tests_in};
use crate::{LoadError, NamePattern};

pub(crate) const FILE_NAME: &str = "module.toml";

#[derive(Default)]
pub(crate) struct Manifest {
    pub(crate) module: Module,
    /// The first players to join.
    pub players: Vec<Player>,
    /// Whether the project's scripts are saved as UTF-8.
    pub(crate) is_source_utf8: bool,
    /// The project's own folders of scripts, if the manifest names them.
    pub(crate) scripts: Option<Vec<PathBuf>>,
    /// Folders that are searched like those of `-I`.
    pub(crate) includes: Vec<PathBuf>,
    /// The scripts whose mocks apply to every run.
    pub stubs: Vec<String>,
    pub fixtures: Vec<Fixture>,
    pub environment: Environment,
    pub(crate) lint_levels: Levels,
    pub(crate) may_be_missing: Option<Vec<NamePattern>>,
}

/// What has been declared so far, for later tables to refer to.
#[derive(Default)]
struct Scope {
    module: Module,
    /// The names of all blueprints, which an inventory may use before they are read.
    blueprint_names: BTreeSet<ResRef>,
    placed_objects: usize,
}

/// The text of a manifest. A project without one has an empty one.
#[derive(Default)]
pub(crate) struct ManifestFile {
    path: PathBuf,
    text: String,
}

impl ManifestFile {
    pub(crate) fn new(path: &Path, bytes: &[u8]) -> Result<Self, LoadError> {
        let text = nwhost_formats::utf8(bytes).map_err(|cause| LoadError::malformed(shown(path), cause))?;
        Ok(Self { path: shown(path).into(), text: text.into() })
    }

    pub(crate) fn read(path: &Path) -> Result<Self, LoadError> {
        Self::new(path, &crate::files::read_file(path).map_err(|error| LoadError::unreadable(path, error))?)
    }

    /// Reads the module that the manifest describes. A dialect given here overrides the manifest's.
    pub(crate) fn describe(&self, dialect: Option<Dialect>) -> Result<Manifest, LoadError> {
        self.parse(|table, folder| Manifest::read(table, folder, dialect))
    }

    fn parse<T>(&self, read: impl FnOnce(&mut Table, &Path) -> T) -> Result<T, LoadError> {
        let Self { path, text } = self;
        let reading = ReadState::default();
        let manifest = match DeTable::parse(text) {
            Ok(root) => {
                let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
                Node::new(&root, &reading).table(|table| Some(read(table, path.parent().unwrap_or(path))))
            }
            // What follows a syntax error cannot be trusted, so only the first is reported.
            Err(error) => reading.fault(error.span().unwrap_or(0..0), error.message()),
        };
        let mut faults = reading.faults.into_inner();
        faults.sort_by_key(|fault| fault.span.start);
        faults.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        manifest.filter(|_| faults.is_empty()).ok_or_else(|| LoadError::Manifest {
            path: path.display().to_string(),
            text: text.clone(),
            faults,
        })
    }
}

impl Manifest {
    fn read(table: &mut Table, folder: &Path, dialect: Option<Dialect>) -> Self {
        let written = written_dialect(table);
        let code_page = written_code_page(table).unwrap_or_default();
        table.convert_to(code_page);
        let mut module =
            Module { dialect: dialect.or(written).unwrap_or_default(), code_page, ..Module::default() };
        table.set("name", &mut module.name, Node::bytes);
        table.set("tag", &mut module.tag, Node::bytes);
        table.set("calendar", &mut module.calendar, |node| node.table(calendar));
        events(table, ObjectKind::Module, module.dialect, &mut module.events);
        variables(table, &mut module.variables);
        attributes::attributes(table, ObjectKind::Module, &mut module.attributes);
        for (tag, quest) in table.entries("quest") {
            let experience = quest.table(|quest| Some(quest.get("experience", Node::int).unwrap_or(0)));
            module.quests.extend(tag.bytes().zip(experience));
        }

        let mut scope = Scope { module, ..Scope::default() };
        scope.read_factions(table);
        scope.read_blueprints(table);
        scope.module.areas = table.tables("area", |area| Some(scope.area(area)));

        let mut scripts = table.get("scripts", |node| node.list(|item| existing_folder(item, folder)));
        // Tests belong to the project wherever its scripts are.
        let tests = tests_in(folder);
        let resolve = |path: &Path| path.canonicalize().unwrap_or_default();
        if let Some(scripts) = &mut scripts
            && tests.is_dir()
            && !scripts.iter().any(|own| resolve(&tests).starts_with(resolve(own)))
        {
            scripts.push(tests);
        }
        Self { scripts, ..Self::with_settings(table, folder, scope) }
    }

    /// Reads the keys that apply to any module, however it is kept.
    fn with_settings(table: &mut Table, folder: &Path, mut scope: Scope) -> Self {
        table.set("minimum_ai_level", &mut scope.module.minimum_ai_level, |node| node.int_in(0..=4));
        scope.module.start = table.get("start", |node| scope.start(node)).or(scope.module.start);
        let players = table.tables("player", |player| Some(scope.player(player)));
        let stubs = table
            .get("stubs", |node| node.list(|item| Some(script_name(item)?.text.to_owned())))
            .unwrap_or_default();
        let includes = includes(table, folder);
        let fixtures =
            table.get("sql", |node| node.table(|sql| Some(sql::read(sql, folder)))).unwrap_or_default();
        Self {
            module: scope.module,
            players,
            is_source_utf8: is_source_utf8(table),
            scripts: None,
            includes,
            stubs,
            fixtures,
            environment: Environment::read(table),
            lint_levels: lint_levels(table),
            may_be_missing: may_be_missing(table),
        }
    }
}

impl Scope {
    /// Each `[faction.NAME]` says how that faction regards others. A new name makes a new faction.
    fn read_factions(&mut self, table: &mut Table) {
        let factions = table.entries("faction");
        let custom = factions.iter().filter(|(name, _)| !Faction::STANDARD_NAMES.contains(&name.text));
        self.module.factions = custom.filter_map(|(name, _)| name.bytes()).collect();
        for (name, regards) in factions {
            let viewer = self.faction(name);
            for (other, reputation) in regards.entries() {
                if other.text == "global" && reputation.value().is_bool() {
                    self.module.local_factions.extend(viewer.filter(|_| reputation.flag() == Some(false)));
                } else if let (Some(viewer), Some(other), Some(reputation)) =
                    (viewer, self.faction(other), reputation.int_in(0..=100))
                {
                    self.module.reputations.push((viewer, other, reputation));
                }
            }
        }
    }

    fn faction(&self, name: Name) -> Option<Faction> {
        let custom = self.module.factions.iter().map(|name| self.module.code_page.decode(name));
        let names = Faction::STANDARD_NAMES.into_iter().map(Into::into).chain(custom);
        name.choose("faction", names.zip((0..=u16::MAX).map(Faction)))
    }

    fn player(&self, table: &mut Table) -> Player {
        let mut player = Player::named(table.require("name").and_then(Node::bytes).unwrap_or_default());
        table.set("account", &mut player.account, Node::bytes);
        player.cd_key = table.get("cd_key", Node::bytes);
        table.set("dm", &mut player.dungeon_master, Node::flag);
        player.start = table.get("start", |node| self.start(node));
        self.describe(table, &mut player.character);
        player
    }

    fn resref(&self, name: Name) -> ResRef {
        ResRef::new(&name.bytes().unwrap_or_default(), self.module.dialect)
    }
}

fn written_dialect(table: &mut Table) -> Option<Dialect> {
    let dialects = Dialect::ALL.map(|dialect| (dialect.name(), dialect));
    table.get("dialect", |node| node.name()?.choose("dialect", dialects))
}

fn written_code_page(table: &mut Table) -> Option<CodePage> {
    table.get("encoding", |node| node.name()?.text.parse().map_or_else(|cause| node.fault(cause), Some))
}

fn is_source_utf8(table: &mut Table) -> bool {
    let read = |node: Node| match node.name()?.text.parse() == Ok(CodePage::UTF_8) {
        true => Some(()),
        false => node.fault(
            "expected \"utf-8\"; without this key, scripts are in the code page that `encoding` names",
        ),
    };
    table.get("source_encoding", read).is_some()
}

/// Reads `include`: folders, and archives such as haks.
fn includes(table: &mut Table, base: &Path) -> Vec<PathBuf> {
    let place = |node: Node| {
        node.value()
            .as_str()
            .map(|name| written_path(base, name))
            .filter(|path| path.is_file())
            .or_else(|| existing_folder(node, base))
    };
    table.get("include", |node| node.list(place)).unwrap_or_default()
}

/// The resources that a test may do without, if it must have all others.
fn may_be_missing(table: &mut Table) -> Option<Vec<NamePattern>> {
    let pattern = |node: Node| node.name()?.text.parse().map_or_else(|cause: String| node.fault(cause), Some);
    let excused = table.get("may_be_missing", |node| node.list(pattern)).unwrap_or_default();
    table.get("fail_on_missing", Node::flag)?.then_some(excused)
}

/// Each lint has a level, or a table of that and the names that it allows.
fn lint_levels(table: &mut Table) -> Levels {
    let mut levels = Levels::default();
    for (name, node) in table.entries("lints") {
        let Some(lint) = name.choose("lint", Lint::ALL.iter().map(|&lint| (lint.name(), lint))) else {
            continue;
        };
        let level = |node: Node| Some((lint, node.name()?.choose("level", Level::NAMED)?));
        let names = |node: Node| match lint.is_about_names() {
            true => Some((lint, node.list(|name| Some(name.name()?.text.to_owned()))?)),
            false => node.fault(format!("`{}` is not about names, so it can allow none", lint.name())),
        };
        let read = |table: &mut Table| Some((table.get("level", level), table.get("allow", names)));
        let (level, names) =
            if node.value().is_table() { node.table(read).unwrap_or_default() } else { (level(node), None) };
        levels.chosen.extend(level);
        levels.allowed_names.extend(names);
    }
    levels
}

fn calendar(table: &mut Table) -> Option<Calendar> {
    let mut calendar = Calendar::default();
    let minutes = |node: Node| node.int_in(1..=240).map(i32::cast_unsigned);
    table.set("minutes_per_hour", &mut calendar.minutes_per_hour, minutes);
    for (key, field, range) in [
        ("dawn", &mut calendar.dawn_hour, 0..=23),
        ("dusk", &mut calendar.dusk_hour, 0..=23),
        ("year", &mut calendar.start.year, 0..=32_000),
        ("month", &mut calendar.start.month, 1..=12),
        ("day", &mut calendar.start.day, 1..=28),
        ("hour", &mut calendar.start.hour, 0..=23),
    ] {
        table.set(key, field, |node| node.int_in(range));
    }
    Some(calendar)
}

/// Binds the scripts under `events`, and leaves the other slots as they are.
fn events(table: &mut Table, kind: ObjectKind, dialect: Dialect, scripts: &mut EventScripts) {
    for (event, script) in table.entries("events") {
        let slots = kind.slots().iter().map(|&slot| (slot.name(), slot));
        let slot = event.choose(&format!("{} event", kind.name()), slots);
        let script = script_name(script).map(|name| ResRef::new(name.text.as_bytes(), dialect));
        if let (Some(slot), Some(script)) = (slot, script) {
            scripts.set(slot, script);
        }
    }
}

fn script_name(node: Node) -> Option<Name> {
    let name = node.name()?;
    if is_script(name.text.as_ref()) { name.fault("name a script without its `.nss`") } else { Some(name) }
}

/// Sets the variables under `vars`, and leaves the others as they are.
fn variables(table: &mut Table, variables: &mut Variables) {
    let entries: Vec<_> =
        table.entries("vars").into_iter().filter_map(|(name, node)| Some((name.bytes()?, node))).collect();
    let names: BTreeSet<_> = entries.iter().map(|(name, _)| name).collect();
    variables.retain(|(name, _)| !names.contains(name));
    for (name, node) in entries {
        let value = match node.value() {
            DeValue::Integer(_) => node.int().map(Value::Int),
            DeValue::Boolean(flag) => Some(Value::Int((*flag).into())),
            DeValue::Float(_) => node.number().map(Value::Float),
            DeValue::String(_) => node.bytes().map(Value::String),
            _ => node.expected("a number, a string, true or false"),
        };
        variables.extend(value.map(|value| (name, value)));
    }
}

fn existing_folder(node: Node, base: &Path) -> Option<PathBuf> {
    let folder = written_path(base, node.name()?.text);
    if folder.is_dir() { Some(folder) } else { node.fault(format_args!("no folder {}", folder.display())) }
}
