//! Blueprints, 2DA tables and talk tables, which are read when they are first needed.

use std::cell::{OnceCell, Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use nwhost_formats::dialog::Dialog;
use nwhost_formats::{Gff, Table};
use nwhost_types::{Bytes, Dialect, ObjectId, ResRef, weigh};
use rustc_hash::FxHashMap;

use crate::constants::*;
use crate::{Blueprint, Module, ObjectKind, OpenFloor, RuleChanges, Shared, Tile, Tileset};

/// A script may make up names without end, so only this many misses of a kind are remembered.
const MOST_REPORTED: usize = 1000;

/// Something that may be absent. An error names a file that exists, and says what is wrong with it.
pub type Lookup<T> = Result<Option<T>, String>;

/// The files of a project and of the game. All worlds of a project share one, which reads each file once.
pub trait GameData: Send + Sync {
    fn blueprint(&self, kind: ObjectKind, name: ResRef) -> Lookup<Arc<Blueprint>>;

    /// The object that a file describes, if it is of a kind that does.
    fn read_object(&self, file: &Gff) -> Option<Blueprint>;

    fn write_object(&self, object: &Blueprint) -> Option<Gff>;

    fn tiles(&self, area: ResRef) -> Lookup<Vec<Tile>>;

    fn tileset(&self, name: ResRef) -> Lookup<Arc<Tileset>>;

    fn table(&self, name: ResRef) -> Lookup<Arc<Table>>;

    fn dialog(&self, name: ResRef) -> Lookup<Arc<Dialog>>;

    fn has_script(&self, name: ResRef) -> bool;

    /// A text of the game's talk table or of the module's own.
    fn talk(&self, number: u32, is_female: bool) -> Lookup<Bytes>;
}

/// The data that a world asked for in vain.
#[derive(Clone, Debug, Default)]
pub struct MissingData {
    pub blueprints: BTreeSet<ResRef>,
    /// The blueprints for which it was given a stand-in.
    pub stand_ins: BTreeSet<ResRef>,
    pub tables: BTreeSet<ResRef>,
    /// The base types of items that are neither stock nor a row of `baseitems.2da`.
    pub base_items: BTreeSet<i32>,
    pub dialogs: BTreeSet<ResRef>,
    pub texts: BTreeSet<u32>,
    pub tilesets: BTreeSet<ResRef>,
    /// The areas in which a rule went by open floor in place of the tiles.
    pub open_floors: BTreeSet<OpenFloor>,
    /// What is wrong with each file that could not be read.
    pub faults: BTreeSet<String>,
}

/// The game's data as one world sees it. It reads through [`GameData`], keeps what scripts have overridden, and notes
/// what was asked for in vain, which the run's summary lists.
#[derive(Clone, Default)]
pub struct Tables {
    module: Arc<Module>,
    files: Option<Arc<dyn GameData>>,
    tables: RefCell<FxHashMap<ResRef, Option<Arc<Table>>>>,
    pub(super) ruleset: OnceCell<Arc<super::lookups::Ruleset>>,
    missing: RefCell<MissingData>,
    overridden_texts: BTreeMap<i32, Bytes>,
    /// The blueprints that scripts have made.
    templates: BTreeMap<(ObjectKind, ResRef), Arc<Blueprint>>,
    pub changes: Shared<RuleChanges>,
}

impl Tables {
    pub(crate) fn new(module: Arc<Module>) -> Self {
        Self { files: module.data.clone(), module, ..Self::default() }
    }

    pub(crate) fn files(&self) -> Option<&dyn GameData> {
        self.files.as_deref()
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.module.dialect
    }

    pub(crate) fn resref(&self, name: &[u8]) -> ResRef {
        ResRef::new(name, self.dialect())
    }

    pub(crate) fn module(&self) -> &Module {
        &self.module
    }

    /// Reads other files from now on.
    pub fn replace_files(&mut self, data: Option<Arc<dyn GameData>>) {
        self.files = data;
        self.tables.get_mut().clear();
        self.ruleset.take();
    }

    /// A blueprint of the module's own description, as a file.
    pub fn described_file(&self, name: ResRef) -> Option<Gff> {
        self.files()?.write_object(self.module.blueprints.get(&name)?)
    }

    /// Puts a file in the place of a blueprint. With none, or a useless one, the original is back.
    pub fn set_template(&mut self, kind: ObjectKind, name: ResRef, file: Option<&Gff>) -> bool {
        self.templates.remove(&(kind, name));
        let Some(blueprint) = file.and_then(|file| self.read_object(file)) else { return false };
        self.templates.insert((kind, name), Arc::new(Blueprint { resref: name, ..blueprint }));
        true
    }

    /// The blueprint that a script's file describes.
    pub(crate) fn read_object(&self, file: &Gff) -> Option<Blueprint> {
        self.files()?.read_object(file)
    }

    /// A dialog. If there is none, the summary says so.
    pub fn dialog(&self, name: ResRef) -> Option<Arc<Dialog>> {
        let lookup = self.files().filter(|_| !name.is_empty())?.dialog(name);
        self.miss(|missing| &mut missing.dialogs, matches!(lookup, Ok(None)).then_some(name));
        self.found(lookup)
    }

    /// A tileset. If there is none, the summary says so.
    pub fn tileset(&self, name: &[u8]) -> Option<Arc<Tileset>> {
        let name = self.resref(name);
        let lookup = self.files().filter(|_| !name.is_empty())?.tileset(name);
        self.miss(|missing| &mut missing.tilesets, matches!(lookup, Ok(None)).then_some(name));
        self.found(lookup)
    }

    /// A 2DA table. If there is none, the summary says so.
    pub fn table(&self, name: impl AsRef<[u8]>) -> Option<Arc<Table>> {
        let name = self.resref(name.as_ref());
        let table = self.find_table(name);
        self.miss(|missing| &mut missing.tables, (table.is_none() && !name.is_empty()).then_some(name));
        table
    }

    /// A cell's text. None for an empty cell, and for a missing table, row or column.
    pub fn text(&self, name: &str, row: i32, column: &str) -> Option<Bytes> {
        self.table(name)?.cell(row, column.as_bytes()).cloned()
    }

    pub fn int(&self, name: &str, row: i32, column: &str) -> Option<i32> {
        self.table(name)?.int(row, column)
    }

    /// The text of a string reference, for a `GENDER_*`. If there is none, the summary says so.
    pub fn talk(&self, reference: i32, gender: i32) -> Option<Bytes> {
        let number = u32::try_from(reference).ok()?;
        let overridden = self.overridden_texts.get(&reference).cloned();
        let text = overridden.or_else(|| self.consult(|data| data.talk(number, gender == GENDER_FEMALE)));
        self.miss(|missing| &mut missing.texts, text.is_none().then_some(number));
        text
    }

    /// Replaces the text of a string reference. Empty text brings back the talk table's.
    pub fn override_talk(&mut self, reference: i32, text: Bytes) {
        let texts = &mut self.overridden_texts;
        _ = if text.is_empty() { texts.remove(&reference) } else { texts.insert(reference, text) };
    }

    /// What a lookup found. A file that could not be read counts as absent, and is an error of the run.
    pub fn found<T>(&self, lookup: Lookup<T>) -> Option<T> {
        lookup.map_err(|fault| self.miss(|missing| &mut missing.faults, Some(fault))).ok()?
    }

    pub fn missing(&self) -> Ref<'_, MissingData> {
        self.missing.borrow()
    }

    /// Takes over what an earlier world asked for in vain, since a run has one summary.
    pub fn inherit_missing(&mut self, earlier: &Self) {
        self.missing.get_mut().add(&earlier.missing());
    }

    pub(crate) fn find_table(&self, name: ResRef) -> Option<Arc<Table>> {
        if let Some(table) = self.tables.borrow().get(&name) {
            return table.clone();
        }
        let table = self.consult(|data| data.table(name));
        // A script can make up any number of names that no table has.
        if table.is_some() || self.tables.borrow().len() < MOST_REPORTED {
            self.tables.borrow_mut().insert(name, table.clone());
        }
        table
    }

    fn consult<T>(&self, ask: impl FnOnce(&dyn GameData) -> Lookup<T>) -> Option<T> {
        self.found(ask(self.files()?))
    }

    pub(crate) fn miss<T: Ord>(
        &self,
        list: impl FnOnce(&mut MissingData) -> &mut BTreeSet<T>,
        missed: Option<T>,
    ) {
        let Some(missed) = missed else { return };
        let mut missing = self.missing.borrow_mut();
        let list = list(&mut missing);
        if list.len() < MOST_REPORTED {
            list.insert(missed);
        }
    }
}

subsystem! {
    /// Finds blueprints, and reports those that are missing.
    pub struct Blueprints = blueprints();
    changes log: Log;
    reads objects: Objects, tables: Tables;
    used by Companions, Inventories, Lifecycle;
}

impl Blueprints<'_> {
    pub fn find(&mut self, kind: ObjectKind, name: ResRef) -> Option<Arc<Blueprint>> {
        let made = self.tables.templates.get(&(kind, name));
        let own = made
            .or(self.tables.module.blueprints.get(&name).filter(|blueprint| blueprint.kind == kind))
            .cloned();
        let blueprint = own.or_else(|| self.tables.consult(|data| data.blueprint(kind, name)));
        if blueprint.is_none() {
            self.report_missing(name);
        }
        self.tables.miss(|missing| &mut missing.stand_ins, blueprint.as_ref()?.is_stand_in.then_some(name));
        blueprint
    }

    /// Lists a blueprint as missing in the summary.
    pub fn report_missing(&mut self, name: ResRef) {
        self.log().trace(ObjectId::INVALID, |_| format!("there is no blueprint \"{name}\""));
        self.tables.miss(|missing| &mut missing.blueprints, Some(name).filter(|name| !name.is_empty()));
    }
}

impl MissingData {
    pub fn add(&mut self, other: &Self) {
        self.blueprints.extend(&other.blueprints);
        self.stand_ins.extend(&other.stand_ins);
        self.tables.extend(&other.tables);
        self.base_items.extend(&other.base_items);
        self.dialogs.extend(&other.dialogs);
        self.texts.extend(&other.texts);
        self.tilesets.extend(&other.tilesets);
        self.open_floors.extend(&other.open_floors);
        self.faults.extend(other.faults.iter().cloned());
    }
}

impl fmt::Debug for dyn GameData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GameData")
    }
}

weigh! {
    Tables { overridden_texts, templates, changes }
    ObjectKind {}
}
