//! Finds resources by name and type, as the game does: of several places that have one, the first wins.

mod encodings;
pub(crate) mod file_access;
mod folder;
pub(crate) mod haks;
pub(crate) mod install;
mod name_pattern;
mod paths;
mod resource;

use std::path::Path;
use std::sync::OnceLock;

use nwhost_compiler::{Source, SourceEncoding, Sources};
use nwhost_formats::{Gff, ResourceType};
use nwhost_types::{CodePage, Dialect, ResRef};
use nwhost_world::Lookup;

pub(crate) use self::encodings::Encodings;
pub use self::folder::Folder;
pub use self::name_pattern::NamePattern;
pub(crate) use self::paths::{child, is_script, listed_child, walk_without_linked_folders};
pub use self::paths::{has_extension, walk, written_path};
pub use self::resource::Resource;
use crate::LoadError;
use crate::resources::file_access::{AllowedFolders, is_game_format};

/// Every resource that a project can name.
pub struct Resources {
    pub(crate) dialect: Dialect,
    encodings: Encodings,
    layers: Vec<Layer>,
    given: AllowedFolders,
}

/// The resources of one place.
struct Layer {
    folder: Folder,
    /// Whether the place is part of an install, or stands in for one.
    is_game: bool,
    /// The place's files once they have been listed, or why they cannot be.
    index: OnceLock<Result<Index, String>>,
}

/// Two lists in step, sorted by key and then as the place lists them.
struct Index {
    keys: Vec<(ResourceType, ResRef)>,
    files: Vec<Resource>,
}

impl Resources {
    /// Lists the places. An install is large, so each of its places waits until a search gets that far.
    pub(crate) fn new(
        dialect: Dialect,
        encodings: Encodings,
        own: Vec<Folder>,
        game: Vec<Folder>,
        bundled: &[Folder],
        given: AllowedFolders,
    ) -> Result<Self, LoadError> {
        let listed = |folder: Folder| {
            let index = Ok(Index::new(folder.list()?, dialect)).into();
            Ok(Layer { is_game: matches!(folder, Folder::StandIns(_)), folder, index })
        };
        let game = game.into_iter().map(|folder| Ok(Layer { folder, is_game: true, index: OnceLock::new() }));
        let layers = own.into_iter().map(listed).chain(game).chain(bundled.iter().cloned().map(listed));
        Ok(Self { dialect, encodings, layers: layers.collect::<Result<_, LoadError>>()?, given })
    }

    pub fn code_page(&self) -> CodePage {
        self.encodings.code_page
    }

    pub fn has_utf8_scripts(&self) -> bool {
        self.encodings.is_source_utf8
    }

    /// Reads a file as source code, in the encoding that the project declares for it.
    pub fn source(&self, file: &Resource) -> Result<Source, LoadError> {
        let bytes = file.bytes()?;
        // ASCII means the same in each, so most projects never ask the disk where a file lies.
        let encoding =
            if bytes.is_ascii() { SourceEncoding::CodePage } else { self.encodings.of_script(file.path()) };
        Ok(Source { path: file.shown_path(), bytes, encoding, stand_in: file.is_stand_in() })
    }

    /// The file that a name leads to in the game.
    pub fn find(&self, name: &[u8], kind: ResourceType) -> Lookup<&Resource> {
        self.find_in(self.packed_layers(), name, kind)
    }

    /// Of several files in one place, takes the one the game would see, whose name needs no cut, then one whose whole
    /// name was asked for, then the first.
    fn find_in<'a>(
        &self,
        layers: impl Iterator<Item = &'a Layer>,
        name: &[u8],
        kind: ResourceType,
    ) -> Lookup<&'a Resource> {
        let cut = ResRef::new(name, self.dialect);
        let files = self.files_named_in(layers, cut, kind)?;
        let named = |name: &[u8]| files.iter().find(|file| file.stem().eq_ignore_ascii_case(name));
        Ok(named(cut.as_bytes()).or_else(|| named(name)).or(files.first()))
    }

    /// The places but for those that only the compiler sees.
    fn packed_layers(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(|layer| !matches!(layer.folder, Folder::ForIncludes(_)))
    }

    /// Finds a resource, and reads it in its format.
    pub fn read<T>(
        &self,
        name: &[u8],
        kind: ResourceType,
        read: impl FnOnce(&Resource) -> Result<T, LoadError>,
    ) -> Lookup<T> {
        let Some(file) = self.find(name, kind)? else { return Ok(None) };
        if file.is_on_disk() && !is_game_format(kind) && !self.given.holds(file.path()) {
            return Err(format!("{} lies outside the project; name its folder with -I", file.shown_path()));
        }
        read(file).map(Some).map_err(|error| error.to_string())
    }

    /// A GFF resource, such as a dialogue or a blueprint, with all its fields.
    pub fn gff(&self, name: &[u8], kind: ResourceType) -> Lookup<Gff> {
        self.read(name, kind, |file| file.gff(&[], self.code_page()))
    }

    /// The names of a type's resources, once for each file.
    pub(crate) fn names(&self, kind: ResourceType, with_base_game: bool) -> Vec<ResRef> {
        let layers = self.packed_layers().filter(|layer| with_base_game || !layer.is_game);
        let keys = layers.filter_map(|layer| layer.index(self.dialect).ok()).flat_map(|index| &index.keys);
        keys.filter(|key| key.0 == kind).map(|key| key.1).collect()
    }

    /// The source file that the compiler finds for a name. A place that cannot be listed has none.
    pub fn script(&self, name: &[u8]) -> Option<&Resource> {
        self.find_in(self.layers.iter(), name, ResourceType::NSS).ok()?
    }

    /// The names of the source files that can be run or included, once for each file.
    pub(crate) fn script_names(&self) -> Vec<ResRef> {
        let keys =
            self.layers.iter().filter_map(|layer| layer.index(self.dialect).ok()).flat_map(|it| &it.keys);
        keys.filter(|key| key.0 == ResourceType::NSS).map(|key| key.1).collect()
    }

    /// Of some types, the first that the first place with any of them has a name for.
    pub(crate) fn first_kind<const N: usize>(
        &self,
        name: &[u8],
        kinds: [ResourceType; N],
    ) -> Lookup<ResourceType> {
        let name = ResRef::new(name, self.dialect);
        let first =
            |index: &Index| kinds.into_iter().find(|&kind| index.keys.binary_search(&(kind, name)).is_ok());
        self.packed_layers().find_map(|layer| layer.index(self.dialect).map(first).transpose()).transpose()
    }

    /// Whether the game's own data is among the places.
    pub(crate) fn has_game(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_game && !matches!(layer.folder, Folder::StandIns(_)))
    }

    /// The files that share a name, in the first place that has any.
    pub fn duplicates(&self, name: ResRef, kind: ResourceType) -> Result<&[Resource], String> {
        self.files_named_in(self.layers.iter(), name, kind)
    }

    fn files_named_in<'a>(
        &self,
        layers: impl Iterator<Item = &'a Layer>,
        name: ResRef,
        kind: ResourceType,
    ) -> Result<&'a [Resource], String> {
        for layer in layers {
            let Index { keys, files } = layer.index(self.dialect)?;
            let start = keys.partition_point(|&key| key < (kind, name));
            let count = keys[start..].iter().take_while(|&&key| key == (kind, name)).count();
            if count > 0 {
                return Ok(&files[start..start + count]);
            }
        }
        Ok(&[])
    }

    /// The files of the places that pass a test, which is also told whether a place is the game's. Those that hide
    /// others come first.
    pub(crate) fn files_in(
        &self,
        is_wanted: impl Fn(&Folder, bool) -> bool,
    ) -> Result<Vec<&Resource>, String> {
        let layers = self.layers.iter().filter(|layer| is_wanted(&layer.folder, layer.is_game));
        let indexes = layers.map(|layer| layer.index(self.dialect)).collect::<Result<Vec<_>, _>>()?;
        Ok(indexes.into_iter().flat_map(|index| &index.files).collect())
    }

    /// The places that are not the game's.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &Folder> {
        self.layers.iter().filter(|layer| !layer.is_game).map(|layer| &layer.folder)
    }
}

impl Sources for Resources {
    fn find(&self, name: &[u8]) -> Lookup<Source> {
        let file = self.find_in(self.layers.iter(), name, ResourceType::NSS)?;
        file.map(|file| self.source(file)).transpose().map_err(|error| error.to_string())
    }

    fn encoding(&self, path: &str) -> SourceEncoding {
        self.encodings.of_script(Path::new(path))
    }
}

impl Layer {
    fn index(&self, dialect: Dialect) -> Result<&Index, String> {
        let list =
            || self.folder.list().map(|files| Index::new(files, dialect)).map_err(|error| error.to_string());
        self.index.get_or_init(list).as_ref().map_err(String::clone)
    }
}

impl Index {
    fn new(files: Vec<Resource>, dialect: Dialect) -> Self {
        let mut pairs: Vec<_> =
            files.into_iter().map(|file| ((file.kind(), ResRef::new(file.stem(), dialect)), file)).collect();
        pairs.sort_by_key(|pair| pair.0);
        let (keys, files) = pairs.into_iter().unzip();
        Self { keys, files }
    }
}
