//! A loaded project: its module, its files and its checked scripts.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use include_dir::Dir;
use nwhost_compiler::lint::{Extent, Inventory, Levels};
use nwhost_compiler::{Checked, Code, Compiler, Diagnostic, Extension, FileId, Options, Source, Span};
use nwhost_data::sql::Fixture;
use nwhost_formats::ResourceType;
use nwhost_formats::dialog::Fault;
use nwhost_types::{Bytes, Dialect, ResRef};
use nwhost_world::{Lookup, Module, Player};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::{ModuleContents, blueprint_type};
use crate::manifest::{self, Manifest, ManifestFile};
use crate::neighbors::Neighbors;
use crate::opening::{self, Opened};
use crate::{Folder, Install, LoadError, NamePattern, Resource, Resources, Root};

type Names = Arc<[ResRef]>;

/// What the command line adds to a project.
#[derive(Clone, Debug, Default)]
pub struct ProjectOptions {
    /// Where the files that are to be compiled are, if not all are. This place is searched first.
    pub part: Option<Folder>,
    /// Folders and archives that are searched after the project's own folders, and before those that its manifest
    /// includes.
    pub includes: Vec<PathBuf>,
    /// Places that are searched after the install, and like it listed only once a search gets that far.
    pub stock: Vec<Folder>,
    /// The files inside the binary, which are searched last.
    pub bundled: Vec<Folder>,
    /// The routines that the host adds to the game's, such as those of `nwtest`.
    pub extensions: &'static [Extension],
    /// A dialect that overrides the manifest's.
    pub dialect: Option<Dialect>,
    pub strict: bool,
    /// How deep includes may nest in strict mode, as in [`Options::include_depth`].
    pub include_depth: Option<usize>,
    /// What `__DATE__` and `__TIME__` give, in seconds since 1970. No log should depend on the day it was made.
    pub build_time: i64,
    /// Whether to run a script's bytecode even if it has a source.
    pub prefer_bytecode: bool,
    /// The target of a nasher project, which overrides the manifest's.
    pub target: Option<String>,
    /// The game's folders that the user named.
    pub install: Install,
    /// Whether to look for the Enhanced Edition, unless an install is named. The result then depends on the machine.
    pub finds_install: bool,
}

impl ProjectOptions {
    pub(crate) fn install(&self, dialect: Dialect) -> Install {
        self.install_or(Install::default(), dialect)
    }

    /// The folders that the user named, or else those that a project's options name, or else those that are found.
    pub(crate) fn install_or(&self, configured: Install, dialect: Dialect) -> Install {
        let named = self.install.clone();
        if !self.finds_install || dialect != Dialect::Ee {
            return named;
        }
        let found = Install::find();
        Install {
            game: named.game.or(configured.game).or(found.game),
            user: named.user.or(configured.user).or(found.user),
        }
    }
}

/// A loaded module with its resources and its compiler, which any number of worlds on any threads share.
pub struct Project {
    pub module: Arc<Module>,
    pub compiler: Compiler,
    pub resources: Arc<Resources>,
    /// What the module asks for and does not have, though it can run without.
    pub warnings: Vec<String>,
    pub lint_levels: Levels,
    /// The resources that a test may do without, if it fails for lack of any other.
    pub may_be_missing: Option<Vec<NamePattern>>,
    contents: ModuleContents,
    /// The files whose mocks apply to every run.
    pub stubs: Vec<FileId>,
    pub fixtures: Arc<[Fixture]>,
    pub environment: crate::Environment,
    prefers_bytecode: bool,
    own_scripts: Vec<Folder>,
    filtered: Vec<PathBuf>,
    function_names: OnceLock<FxHashSet<String>>,
    resource_names: Mutex<BTreeMap<(ResourceType, bool), Names>>,
    pub players: Vec<Player>,
    checked: Mutex<FxHashMap<FileId, Arc<OnceLock<Arc<Checked>>>>>,
    /// None for a module inside the binary.
    pub(crate) neighbors: Option<Neighbors>,
}

impl Project {
    pub fn open(root: &Root, options: &ProjectOptions) -> Result<Self, LoadError> {
        let described =
            |file: ManifestFile, home| opening::described(file.describe(options.dialect)?, home, options);
        let loose = |home| {
            opening::described(opening::manifest_for_loose_scripts(&root.home(), options)?, home, options)
        };
        let opened = match root {
            Root::BesideScript(folder) => loose(Folder::Flat(folder.clone())),
            Root::Folder(folder) => loose(Folder::Tree(folder.clone())),
            Root::Manifest(path) => described(ManifestFile::read(path)?, Folder::Tree(root.home())),
            Root::Imported { home, layout, settings } => {
                let settings = settings.as_deref().map(ManifestFile::read).transpose()?;
                opening::imported(home, layout, &settings.unwrap_or_default(), options)
            }
        };
        let mut opened = opened?;
        match root {
            _ if options.part.is_some() => opened.contents.extent = Extent::Files,
            Root::Manifest(path) if manifest::describes_module(path) => {
                opened.contents.extent = Extent::Module;
                opened.contents.manifest = Some(path.clone());
            }
            Root::Manifest(_) | Root::Folder(_) => opened.contents.extent = Extent::Folder,
            _ => {}
        }
        if let Some(folder @ Folder::Tree(_)) = &options.part {
            opened.own_scripts = vec![folder.clone()];
        }
        Ok(Self { neighbors: Some(Neighbors::of(root, options)), ..Self::new(opened, options)? })
    }

    /// Opens a module inside the binary. Its manifest must name no folders.
    pub fn embedded(files: &'static Dir<'static>, options: &ProjectOptions) -> Result<Self, LoadError> {
        let file = files.get_file(manifest::FILE_NAME).expect("an embedded module has a manifest");
        let manifest = ManifestFile::new(file.path(), file.contents())?.describe(options.dialect)?;
        Self::new(opening::described(manifest, Folder::Embedded(files), options)?, options)
    }

    fn new(opened: Opened, options: &ProjectOptions) -> Result<Self, LoadError> {
        let Opened { manifest, resources, own_scripts, filtered, warnings, contents, include_depth } = opened;
        let Manifest { module, players, stubs, fixtures, environment, lint_levels, may_be_missing, .. } =
            manifest;
        let settings = Options {
            dialect: module.dialect,
            code_page: module.code_page,
            strict: options.strict,
            epoch_seconds: options.build_time,
            include_depth: options.include_depth.or(include_depth.filter(|_| options.strict)),
            extensions: options.extensions,
        };
        let compiler = Compiler::new(resources.clone(), settings);
        let read = |name: String| {
            resources.source(resources.script(name.as_bytes()).ok_or(LoadError::MissingStubs(name))?)
        };
        let stubs = stubs.into_iter().map(|name| Ok(compiler.add(read(name)?))).collect::<Result<_, _>>()?;
        Ok(Self {
            module: Arc::new(module),
            compiler,
            resources,
            stubs,
            fixtures: fixtures.into(),
            environment,
            warnings,
            prefers_bytecode: options.prefer_bytecode,
            lint_levels,
            may_be_missing,
            contents,
            own_scripts,
            filtered,
            function_names: OnceLock::new(),
            resource_names: Mutex::default(),
            players,
            checked: Mutex::default(),
            neighbors: None,
        })
    }

    /// Takes the files of a project that has been opened again. The compiler stays, since compiled code refers to its
    /// files by number.
    pub fn renew(&mut self, fresh: Self) {
        let old = std::mem::replace(self, fresh);
        (self.module, self.compiler, self.stubs) = (old.module, old.compiler, old.stubs);
        self.compiler.renew(self.resources.clone());
    }

    /// Adds an area if there is none. Every real module has one, and libraries count on it to make the objects that
    /// hold their variables.
    pub fn with_an_area(mut self) -> Self {
        if let Some(module) = Arc::get_mut(&mut self.module).filter(|module| module.areas.is_empty()) {
            module.areas.push(manifest::plain_area("Area".into(), module.dialect));
        }
        self
    }

    /// Whether the project has no file of its own, of any kind.
    pub fn is_empty(&self) -> bool {
        self.contents.folders.iter().all(|folder| folder.list().is_ok_and(|files| files.is_empty()))
    }

    /// The project's own source files: none from an include folder or a hak, and none that is bundled.
    pub fn scripts(&self) -> Result<Vec<Resource>, LoadError> {
        self.own_files(|file| file.kind() == ResourceType::NSS)
    }

    /// The project's own source files, and its own bytecode that would be run.
    pub fn code(&self) -> Result<Vec<Resource>, LoadError> {
        self.own_files(|file| match file.kind() {
            ResourceType::NCS => {
                self.runnable(file.stem()).is_ok_and(|it| it.is_some_and(Resource::is_bytecode))
            }
            kind => kind == ResourceType::NSS,
        })
    }

    fn own_files(&self, is_wanted: impl Fn(&Resource) -> bool) -> Result<Vec<Resource>, LoadError> {
        let folders = self.own_scripts.iter().map(Folder::list).collect::<Result<Vec<_>, _>>()?;
        let mut seen = FxHashSet::default();
        Ok(folders
            .into_iter()
            .flatten()
            .filter(|it| is_wanted(it) && seen.insert(it.path().to_owned()))
            .collect())
    }

    /// Reads a source file, and has the compiler take it in.
    pub fn add(&self, file: &Resource) -> Result<FileId, LoadError> {
        Ok(self.compiler.add(self.resources.source(file)?))
    }

    /// The source or the bytecode that a script's name leads to.
    pub fn runnable(&self, name: &[u8]) -> Lookup<&Resource> {
        if self.prefers_bytecode
            && let Some(bytecode) = self.resources.find(name, ResourceType::NCS)?
        {
            return Ok(Some(bytecode));
        }
        let kind = self.resources.first_kind(name, [ResourceType::NSS, ResourceType::NCS])?;
        kind.map_or(Ok(None), |kind| self.resources.find(name, kind))
    }

    /// Reads a file of bytecode, and takes in the symbols that lie beside it.
    pub fn read_bytecode(&self, file: &Resource) -> Result<(FileId, Cow<'static, [u8]>), LoadError> {
        let symbols = self.symbols(file)?;
        Ok((self.compiler.add_bytecode(file.shown_path(), symbols.as_deref()), file.bytes()?))
    }

    /// The `.ndb` file of some bytecode. One from another place would be of another build.
    fn symbols(&self, bytecode: &Resource) -> Result<Option<Cow<'static, [u8]>>, LoadError> {
        let found = self.resources.find(bytecode.stem(), ResourceType::NDB).ok().flatten();
        let is_beside = |file: &&Resource| {
            file.path().parent() == bytecode.path().parent()
                && file.stem().eq_ignore_ascii_case(bytecode.stem())
        };
        found.filter(is_beside).map(Resource::bytes).transpose()
    }

    /// The project's own code, less the includes that it only compiles against. Those are another's
    /// library, and matter as far as a script includes them.
    pub fn files_to_check(&self) -> Result<Vec<Resource>, LoadError> {
        let filtered: FxHashSet<_> = self.filtered.iter().map(PathBuf::as_path).collect();
        let is_include = |file: &Resource| self.add(file).is_ok_and(|file| !self.compiler.is_script(file));
        let files = self.code()?.into_par_iter();
        Ok(files.filter(|file| !(filtered.contains(file.path()) && is_include(file))).collect())
    }

    /// The faults of a dialogue in plain text, each over its line.
    pub fn check_dialog(&self, file: &Resource) -> Result<Option<(FileId, Vec<Diagnostic>)>, LoadError> {
        let faults = match file.dialog(self.module.dialect, self.module.code_page) {
            Err(LoadError::Dialog { faults, .. }) => faults,
            other => return other.map(|_| None),
        };
        let file = self.compiler.add(Source::utf8(file.shown_path(), file.bytes()?));
        let (source, mut end) = (self.compiler.source(file), 0);
        let row = |row: &[u8]| {
            end += row.len();
            let start = end - row.trim_ascii_start().len();
            (start as u32, (start + row.trim_ascii().len()) as u32)
        };
        let rows: Vec<_> = source.bytes.split_inclusive(|&byte| byte == b'\n').map(row).collect();
        let diagnostic = |fault: Fault| {
            let (start, end) = rows.get(fault.line as usize - 1).copied().unwrap_or_default();
            Diagnostic::new(Code::BadDialog, Span { file: file.0, start, end }, fault.message)
        };
        Ok(Some((file, faults.into_iter().map(diagnostic).collect())))
    }

    /// The project's own dialogue files. [`Resource::dialog`] reads one, which lists the scripts that it names.
    pub fn dialogs(&self) -> Result<Vec<Resource>, LoadError> {
        self.own_files(|file| file.kind() == ResourceType::DLG)
    }

    /// The names of a type's resources in order, with the manifest's blueprints and the scripts yet to be compiled.
    pub fn resource_names(&self, kind: ResourceType, with_base_game: bool) -> Names {
        let list = || {
            let mut names = self.resources.names(kind, with_base_game);
            let described =
                self.module.blueprints.iter().filter(|(_, it)| blueprint_type(it.kind) == Some(kind));
            names.extend(described.map(|(&name, _)| name));
            if kind == ResourceType::NCS {
                let is_script = |name: &ResRef| {
                    let file = self.resources.script(name.as_bytes()).and_then(|file| self.add(file).ok());
                    file.is_some_and(|file| self.compiler.is_script(file))
                };
                names.extend(
                    self.resources.names(ResourceType::NSS, with_base_game).into_iter().filter(is_script),
                );
            }
            names.sort_unstable();
            names.dedup();
            names.into()
        };
        let mut known = self.resource_names.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry((kind, with_base_game)).or_insert_with(list).clone()
    }

    /// What the module holds apart from its code. This reads all its blueprints, areas and conversations.
    pub fn inventory(&self) -> Inventory {
        self.contents.inventory(&self.module, &self.resources)
    }

    /// The scripts that the module's blueprints, areas and conversations name for their events and lines, in lower
    /// case.
    pub fn handlers(&self) -> BTreeSet<String> {
        self.inventory().handlers.into_keys().collect()
    }

    /// The folders on disk that resources are looked for in.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.resources.folders().flat_map(Folder::paths).map(PathBuf::as_path)
    }

    /// The folders and archives that resources are looked for in, each with how many levels below it count.
    pub fn places(&self) -> impl Iterator<Item = (&Path, usize)> {
        self.resources.folders().flat_map(|folder| {
            let (paths, depth) = match folder {
                Folder::Archive(path) => (std::slice::from_ref(path), 0),
                Folder::Flat(_) => (folder.paths(), 1),
                _ => (folder.paths(), usize::MAX),
            };
            paths.iter().map(move |path| (path.as_path(), depth))
        })
    }

    /// Whether any script or include has a function of this name. The first call reads them all.
    pub fn defines(&self, function: &str) -> bool {
        let read_all = || {
            let names = self.resources.script_names();
            let files = (names.iter())
                .flat_map(|&name| self.resources.duplicates(name, ResourceType::NSS).unwrap_or_default())
                .filter_map(|file| self.add(file).ok());
            files.flat_map(|file| self.compiler.definitions(file)).map(|it| it.name.to_owned()).collect()
        };
        self.function_names.get_or_init(read_all).contains(function)
    }

    /// The players in the order that they join: those of the manifest, and then plain ones without end.
    pub fn players(&self) -> impl Iterator<Item = Player> {
        let plain = (self.players.len() + 1..).map(|number| match number {
            1 => Player::named("Player"),
            _ => Player::named(format!("Player{number}")),
        });
        self.players.iter().cloned().chain(plain)
    }

    /// The manifest's player of this name, or else a plain one.
    pub fn player(&self, name: Bytes) -> Player {
        let own = self.players.iter().find(|player| player.character.name == name);
        own.cloned().unwrap_or_else(|| Player::named(name))
    }

    /// Checks a script once, however many threads run it.
    pub fn check(&self, file: FileId) -> Arc<Checked> {
        let cell =
            self.checked.lock().unwrap_or_else(PoisonError::into_inner).entry(file).or_default().clone();
        cell.get_or_init(|| Arc::new(self.compiler.check_script(file))).clone()
    }
}
