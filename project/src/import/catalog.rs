//! The files that are read only when a world asks for them, and then kept for all worlds.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use nwhost_formats::dialog::Dialog;
use nwhost_formats::{Gff, ResourceType, SetFile, Struct, Table, TalkTable};
use nwhost_types::{Bytes, ResRef};
use nwhost_world::{Blueprint, GameData, Lookup, ObjectKind, Tile, Tileset};
use rustc_hash::FxHashMap;

use super::objects::{KINDS, KindLayout};
use super::saved::own_fields;
use super::{UNWANTED, blueprint_type};
use crate::{Resource, Resources};

/// Marks a string reference into the module's own talk table.
const CUSTOM_TEXT: u32 = 0x0100_0000;

pub(crate) struct Catalog {
    pub(super) resources: Arc<Resources>,
    /// The name of the module's own talk table.
    custom_talk: Option<Bytes>,
    blueprints: Cache<(ResourceType, ResRef), Arc<Blueprint>>,
    /// The fields of blueprints, for saving the objects that came from them.
    blueprint_files: Cache<(ResourceType, ResRef), Arc<Struct>>,
    tables: Cache<ResRef, Arc<Table>>,
    tilesets: Cache<ResRef, Arc<Tileset>>,
    dialogs: Cache<ResRef, Arc<Dialog>>,
    /// The talk tables, by whether they are the module's own and whether they are for women.
    talk_tables: [[OnceLock<Lookup<TalkTable>>; 2]; 2],
}

struct Cache<K, V>(Mutex<FxHashMap<K, Lookup<V>>>);

impl Catalog {
    pub(crate) fn new(resources: Arc<Resources>, custom_talk: Option<Bytes>) -> Self {
        let (blueprints, tables) = (Cache(Mutex::default()), Cache(Mutex::default()));
        Self {
            resources,
            custom_talk,
            blueprints,
            blueprint_files: Cache(Mutex::default()),
            tables,
            tilesets: Cache(Mutex::default()),
            dialogs: Cache(Mutex::default()),
            talk_tables: Default::default(),
        }
    }

    pub(super) fn blueprint_file(&self, kind: ObjectKind, name: ResRef) -> Option<Arc<Struct>> {
        let file_type = blueprint_type(kind).filter(|_| !name.is_empty())?;
        let read =
            |file: &Resource| Ok(own_fields(&file.gff(&[], self.resources.code_page())?.root, u32::MAX));
        let read = || self.resources.read(name.as_bytes(), file_type, read);
        self.blueprint_files.get((file_type, name), read).ok()?
    }

    pub(crate) fn talk_table(&self, is_custom: bool, is_female: bool) -> Lookup<&TalkTable> {
        let read = || {
            let name = if is_custom { self.custom_talk.as_deref() } else { Some(&b"dialog"[..]) };
            let Some(name) = name else { return Ok(None) };
            let name = [name, if is_female { b"f" } else { b"" }].concat();
            self.resources.read(&name, ResourceType::TLK, |file| file.talk_table(self.resources.code_page()))
        };
        let table = self.talk_tables[usize::from(is_custom)][usize::from(is_female)].get_or_init(read);
        table.as_ref().map(Option::as_ref).map_err(String::clone)
    }
}

impl GameData for Catalog {
    fn blueprint(&self, kind: ObjectKind, name: ResRef) -> Lookup<Arc<Blueprint>> {
        let Some(file_type) = blueprint_type(kind) else { return Ok(None) };
        let read = |file: &Resource| {
            Ok(Arc::new(Blueprint {
                resref: name,
                is_stand_in: file.is_stand_in(),
                ..self.object(kind, &file.gff(UNWANTED, self.resources.code_page())?.root)
            }))
        };
        self.blueprints.get((file_type, name), || self.resources.read(name.as_bytes(), file_type, read))
    }

    fn has_script(&self, name: ResRef) -> bool {
        let has = |kind| self.resources.find(name.as_bytes(), kind).is_ok_and(|file| file.is_some());
        [ResourceType::NSS, ResourceType::NCS].into_iter().any(has)
    }

    fn read_object(&self, file: &Gff) -> Option<Blueprint> {
        let ending = if *file.kind == *b"BIC " { b"UTC " } else { &*file.kind };
        let files = KINDS.iter().find(|files| files.signature().as_bytes() == ending)?;
        Some(self.restore(files.kind, &file.root))
    }

    fn write_object(&self, object: &Blueprint) -> Option<Gff> {
        Some(Gff { kind: KindLayout::of(object.kind)?.signature().into(), root: self.save(object) })
    }

    fn tiles(&self, area: ResRef) -> Lookup<Vec<Tile>> {
        #[rustfmt::skip]
        let labels = [
            "ID", "Orientation", "Height", "MainLight1", "MainLight2", "SrcLight1", "SrcLight2",
            "AnimLoop1", "AnimLoop2", "AnimLoop3",
        ];
        let labels = labels.map(|label| format!("Tile_{label}"));
        let tile = |tile: &Struct| labels.each_ref().map(|label| tile.int(label).unwrap_or(0));
        let read = |file: &Resource| {
            Ok(file.gff(&[], self.resources.code_page())?.root.list("Tile_List").iter().map(tile).collect())
        };
        self.resources.read(area.as_bytes(), ResourceType::ARE, read)
    }

    fn tileset(&self, name: ResRef) -> Lookup<Arc<Tileset>> {
        let read = |file: &Resource| Ok(Arc::new(Tileset::new(file.parse(SetFile::parse)?)));
        self.tilesets.get(name, || self.resources.read(name.as_bytes(), ResourceType::SET, read))
    }

    fn table(&self, name: ResRef) -> Lookup<Arc<Table>> {
        let read = |file: &Resource| file.parse(Table::parse).map(Arc::new);
        self.tables.get(name, || self.resources.read(name.as_bytes(), ResourceType::TWO_DA, read))
    }

    fn dialog(&self, name: ResRef) -> Lookup<Arc<Dialog>> {
        let read =
            |file: &Resource| file.dialog(self.resources.dialect, self.resources.code_page()).map(Arc::new);
        self.dialogs.get(name, || self.resources.read(name.as_bytes(), ResourceType::DLG, read))
    }

    fn talk(&self, number: u32, is_female: bool) -> Lookup<Bytes> {
        let is_custom = number & CUSTOM_TEXT != 0;
        // Only some languages have a table for women.
        let table = self.talk_table(is_custom, is_female)?.or(self.talk_table(is_custom, false)?);
        Ok(table.and_then(|table| table.text(number & !CUSTOM_TEXT)).map(Bytes::from))
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    /// Gives a file's contents, and reads them the first time. A miss is not kept: it is quick to repeat, and a script
    /// may make up names without end.
    fn get(&self, key: K, read: impl FnOnce() -> Lookup<V>) -> Lookup<V> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(lookup) = known().get(&key) {
            return lookup.clone();
        }
        match read() {
            Ok(None) => Ok(None),
            lookup => known().entry(key).or_insert(lookup).clone(),
        }
    }
}
