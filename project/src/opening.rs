//! Gathers the places that a project's resources are in, and reads its module.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nwhost_compiler::lint::Extent;
use nwhost_formats::{ResourceType, UserConfig};
use nwhost_types::{CodePage, Dialect};
use nwhost_world::Module;

use crate::import::{Catalog, Header, ModuleContents};
use crate::manifest::{self, Manifest, ManifestFile};
use crate::nasher::{Nasher, Sources, hidden_includes, user_config};
use crate::resources::file_access::AllowedFolders;
use crate::resources::haks::AddOns;
use crate::resources::{Encodings, child};
use crate::root::{Layout, NASHER_FILE, TESTS_FOLDER, folder_of, shown, tests_in};
use crate::{Folder, Install, LoadError, ProjectOptions, Resources, Root, listed};

/// A project that has been read, but none of whose scripts has.
pub(crate) struct Opened {
    pub(crate) manifest: Manifest,
    pub(crate) resources: Arc<Resources>,
    /// Where the project's own source files are.
    pub(crate) own_scripts: Vec<Folder>,
    /// The source files that a nasher target leaves out of its archive.
    pub(crate) filtered: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
    pub(crate) contents: ModuleContents,
    /// How deep a nasher target lets the official compiler nest includes, if it says so.
    pub(crate) include_depth: Option<usize>,
}

/// Opens a module that a manifest describes, or an empty one.
pub(crate) fn described(
    mut manifest: Manifest,
    home: Folder,
    options: &ProjectOptions,
) -> Result<Opened, LoadError> {
    refuse_target(options)?;
    let given = home.paths().to_vec();
    let own =
        manifest.scripts.take().map_or(vec![home], |folders| folders.into_iter().map(Folder::Tree).collect());
    let tests = given.iter().map(|home| Folder::Tree(tests_in(home)));
    let utf8 =
        if manifest.is_source_utf8 { [&own[..], options.part.as_slice()].concat() } else { tests.collect() };
    let encodings = Encodings::new(manifest.module.code_page, manifest.is_source_utf8, utf8);
    let dialect = manifest.module.dialect;
    let install = options.install(dialect);
    let resources =
        resources(dialect, encodings, &given, own.clone(), &manifest.includes, &install, options)?;
    manifest.module.data = Some(Arc::new(Catalog::new(resources.clone(), None)));
    let contents = ModuleContents { folders: own.clone(), ..ModuleContents::default() };
    Ok(Opened {
        manifest,
        resources,
        own_scripts: own,
        filtered: Vec::new(),
        warnings: Vec::new(),
        contents,
        include_depth: None,
    })
}

/// The empty module of scripts that are opened alone. Their text is that of the project around them, if there is one.
pub(crate) fn manifest_for_loose_scripts(
    folder: &Path,
    options: &ProjectOptions,
) -> Result<Manifest, LoadError> {
    let mut manifest = ManifestFile::default().describe(options.dialect)?;
    manifest.is_source_utf8 = folder.canonicalize().is_ok_and(|folder| folder.ends_with(TESTS_FOLDER));
    let Some(home) = Root::marked_around(folder) else { return Ok(manifest) };
    let settings = child(&home, manifest::FILE_NAME).as_deref().map(ManifestFile::read).transpose()?;
    let search = settings.unwrap_or_default().search()?;
    let nasher = child(&home, NASHER_FILE).map(|_| user_config(&home, options.finds_install)).transpose()?;
    manifest.module.code_page = code_page(search.code_page, &nasher.unwrap_or_default())?;
    manifest.is_source_utf8 |= search.is_source_utf8 || AllowedFolders::new([tests_in(&home)]).holds(folder);
    Ok(manifest)
}

/// The code page that the manifest declares, or else the one that nasher packs with.
fn code_page(declared: Option<CodePage>, nasher: &UserConfig) -> Result<CodePage, LoadError> {
    let packed = || nasher.code_page().map_err(|cause| LoadError::Invalid(cause.to_string()));
    declared.map_or_else(|| Ok(packed()?.unwrap_or_default()), Ok)
}

/// Opens a module in the game's formats.
pub(crate) fn imported(
    home: &Path,
    layout: &Layout,
    settings: &ManifestFile,
    options: &ProjectOptions,
) -> Result<Opened, LoadError> {
    let search = settings.search()?;
    let mut warnings = Vec::new();
    let config = if let Layout::Nasher(config) = layout { Some(config) } else { None };
    let user_config = config.map(|config| user_config(&folder_of(config), options.finds_install));
    let user_config = user_config.transpose()?.unwrap_or_default();
    let code_page = code_page(search.code_page, &user_config)?;
    if let Some(config) = config.filter(|_| options.finds_install)
        && code_page != self::code_page(search.code_page, &self::user_config(&folder_of(config), false)?)?
    {
        warnings.push(format!(
            "the code page {code_page} comes from your global nasher options, which tests do not read; set `encoding` in module.toml"
        ));
    }
    let nasher = config.map(|config| Nasher::open(config, user_config, code_page)).transpose()?;
    let wanted = options.target.as_deref().or(search.target.as_deref());
    let target = nasher.as_ref().map(|nasher| nasher.choose(wanted).map(|it| (nasher, it))).transpose()?;
    let Sources { folder: files, module_info, for_includes, scripts, filtered } = match &target {
        Some((nasher, target)) => nasher.sources(target, &mut warnings)?,
        None => refuse_target(options).and_then(|()| all_files(home, layout))?,
    };
    let header = module_info.map(|file| Header::read(&file, code_page)).transpose()?;
    let shown_dialect = match layout {
        Layout::Archive(path) if Folder::contents(path)?.dialect == Dialect::Nwn2 => Some(Dialect::Nwn2),
        _ => header.as_ref().and_then(Header::dialect),
    };
    let dialect = options.dialect.or(search.dialect).or(shown_dialect).unwrap_or_default();

    let tests = Some(tests_in(home)).filter(|folder| folder.is_dir()).map(Folder::Tree);
    let dialogs = files.list()?.into_iter().filter(|file| file.kind() == ResourceType::DLG);
    let own_scripts =
        [Folder::files(scripts.into_iter().chain(dialogs))].into_iter().chain(tests.clone()).collect();
    let install = target.as_ref().map_or_else(
        || options.install(dialect),
        |(nasher, target)| options.install_or(nasher.install(&target.real), dialect),
    );
    let mut add_ons = Vec::new();
    if let Some(header) = &header {
        let includes = [&options.includes[..], &search.includes].concat();
        let places = AddOns::new(&[home.into(), folder_of(layout.file())], &includes, &install);
        add_ons = places.folders(header, nasher.as_ref(), &mut warnings)?;
    }
    let extent = if header.is_some() { Extent::Module } else { Extent::Folder };
    let contents = ModuleContents {
        folders: vec![files.clone()],
        extent,
        manifest: None,
        is_partial: !warnings.is_empty(),
    };
    warnings.extend(target.iter().flat_map(|(nasher, target)| nasher.warnings(target)));
    warnings.extend(listed(
        "the module's includes of the same name are used in place of these of its haks",
        hidden_includes(&for_includes, &add_ons),
    ));
    let of_targets = for_includes.iter().chain(&add_ons).filter(|place| place.is_code_of_target());
    let sources = of_targets.chain([&files]).chain(&options.part).filter(|_| search.is_source_utf8);
    let encodings =
        Encodings::new(code_page, search.is_source_utf8, sources.chain(&tests).cloned().collect());
    let own = for_includes.into_iter().chain(add_ons).chain([files]).chain(tests).collect();
    let resources = resources(dialect, encodings, &[home.into()], own, &search.includes, &install, options)?;

    let talk_table = header.as_ref().and_then(Header::talk_table);
    let catalog = Arc::new(Catalog::new(resources.clone(), talk_table.clone()));
    let mut module = Module { dialect, code_page, ..Default::default() };
    if let Some(header) = &header {
        catalog.talk_table(false, false).map_err(LoadError::Invalid)?;
        if let (Some(name), None) = (talk_table, catalog.talk_table(true, false).map_err(LoadError::Invalid)?)
        {
            warnings.push(format!("talk table not found: {name}; name its folder with -I"));
        }
        module = catalog.module(header, &mut warnings).map_err(LoadError::Invalid)?;
    }
    module.data = Some(catalog);
    let archive = match layout {
        Layout::Archive(path) => Some(&**path),
        _ => target.as_ref().map(|(_, target)| Path::new(&target.real.file)),
    };
    let stem = archive.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
    module.file_name = (*code_page.encode_lossy(&stem)).into();
    let include_depth =
        target.and_then(|(_, target)| target.real.compiler.max_include_depth).map(|depth| depth - 1);
    Ok(Opened {
        manifest: settings.adjust(module)?,
        resources,
        own_scripts,
        filtered,
        warnings,
        contents,
        include_depth,
    })
}

/// Stacks the places to search: the project's own first, then the included ones, the game's and the bundled ones.
fn resources(
    dialect: Dialect,
    encodings: Encodings,
    home: &[PathBuf],
    own: Vec<Folder>,
    includes: &[PathBuf],
    install: &Install,
    options: &ProjectOptions,
) -> Result<Arc<Resources>, LoadError> {
    // An install that only the project's own files name is none that the user gave.
    let Install { game, user } = options.install(dialect);
    let given = AllowedFolders::new(home.iter().chain(&options.includes).chain(&game).chain(&user));
    let included = options.includes.iter().chain(includes).cloned().map(Folder::included);
    let (copies, included): (Vec<_>, Vec<_>) = included.partition(|place| matches!(place, Folder::Stock(_)));
    let folders = options.part.iter().cloned().chain(own).chain(included).collect();
    let stock = [install.folders()?, copies, options.stock.clone()].concat();
    Resources::new(dialect, encodings, folders, stock, &options.bundled, given).map(Arc::new)
}

/// The files of an archive, or of a toolset folder but for its tests.
fn all_files(home: &Path, layout: &Layout) -> Result<Sources, LoadError> {
    let folder = match layout {
        Layout::Archive(path) => Folder::Archive(path.clone()),
        _ => {
            let mut files = Folder::Tree(home.into()).list()?;
            let tests = shown(&tests_in(home)).to_owned();
            files.retain(|file| !file.path().starts_with(&tests));
            Folder::Picked { folders: vec![home.into()], files: files.into() }
        }
    };
    let infos = folder.list()?.into_iter().filter(|file| file.is_module_info());
    let module_info = infos.min_by_key(|file| file.path().components().count());
    Ok(Sources {
        scripts: folder.scripts()?,
        folder,
        module_info,
        for_includes: Vec::new(),
        filtered: Vec::new(),
    })
}

fn refuse_target(options: &ProjectOptions) -> Result<(), LoadError> {
    let refusal =
        |name| LoadError::Invalid(format!("there is no target `{name}`: only a nasher project has targets"));
    options.target.as_ref().map(refusal).map_or(Ok(()), Err)
}
