//! Opens the projects that a command line names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::ensure;
use clap::builder::{PathBufValueParser, TypedValueParser};
use nwhost_project::{
    Folder, Install, LoadError, ManifestFault, Project, ProjectOptions, Resource, Root, nasher_targets,
};
use nwhost_types::Dialect;

use crate::terminal;

/// The flags of every command that compiles.
#[derive(clap::Args)]
pub(crate) struct ProjectFlags {
    /// Also look here for scripts, tables and blueprints, after the project itself: a folder, a .hak or an .erf. Repeatable
    #[arg(short = 'I', long = "include", value_name = "DIR")]
    includes: Vec<PathBuf>,
    /// Which game's routines and rules apply [default: the module's, else ee]
    #[arg(long, value_name = "ee|nwn2")]
    dialect: Option<Dialect>,
    /// Accept exactly what the official compiler accepts
    #[arg(long)]
    strict: bool,
    /// Take a script's .ncs even if it has a source
    #[arg(long)]
    prefer_bytecode: bool,
    /// Which target of a nasher project, or which group of them [default: the project's own default]
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// A game install, for stock scripts, blueprints and tables [default: the one found, but none for tests and golden logs]
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
    /// The game's user folder, for haks, talk tables and overrides [default: as for --game]
    #[arg(long, value_name = "DIR")]
    user_dir: Option<PathBuf>,
    /// Do not look for a game install
    #[arg(long, conflicts_with = "game")]
    no_game: bool,
}

/// Which install a command may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Game {
    /// Only an install that the user named, for results that must be the same on every machine.
    Named,
    NamedOrFound,
}

impl ProjectFlags {
    /// These flags as they would be typed.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let includes = self.includes.iter().flat_map(|folder| ["-I".into(), folder.display().to_string()]);
        let dialect = self.dialect.iter().flat_map(|dialect| ["--dialect".into(), dialect.name().into()]);
        let target = self.target.iter().flat_map(|name| ["--target".into(), name.clone()]);
        let folders = [("--game", &self.game), ("--user-dir", &self.user_dir)].into_iter();
        let folders =
            folders.filter_map(|(flag, folder)| Some([flag.into(), folder.as_ref()?.display().to_string()]));
        let switches = [("--strict", self.strict), ("--prefer-bytecode", self.prefer_bytecode)];
        let switches = switches.into_iter().filter(|it| it.1).map(|it| it.0.into());
        includes.chain(dialect).chain(target).chain(folders.flatten()).chain(switches)
    }

    pub(crate) fn options(&self) -> ProjectOptions {
        ProjectOptions {
            includes: self.includes.clone(),
            extensions: nwhost_host::extensions(),
            bundled: [nwhost_stdlib::bundled_scripts(), vec![nwhost_testing::bundled_scripts()]].concat(),
            dialect: self.dialect,
            strict: self.strict,
            target: self.target.clone(),
            install: Install { game: self.game.clone(), user: self.user_dir.clone() },
            prefer_bytecode: self.prefer_bytecode,
            ..ProjectOptions::default()
        }
    }

    /// These flags with no search for an install or a user's folder, if they name an install.
    pub(crate) fn with_named_game(self) -> Option<Self> {
        self.game.is_some().then_some(Self { no_game: true, ..self })
    }

    /// Opens a project, and prints what it has to do without.
    pub(crate) fn open(&self, root: &Root, game: Game) -> Result<Project, LoadError> {
        self.open_with(root, game, self.options())
    }

    pub(crate) fn open_quietly(&self, root: &Root, game: Game) -> Result<Project, LoadError> {
        self.load(root, game, self.options())
    }

    fn open_with(&self, root: &Root, game: Game, options: ProjectOptions) -> Result<Project, LoadError> {
        let project = self.load(root, game, options)?;
        project.warnings.iter().for_each(|warning| terminal::warning(warning));
        Ok(project)
    }

    fn load(&self, root: &Root, game: Game, options: ProjectOptions) -> Result<Project, LoadError> {
        let finds_install = game == Game::NamedOrFound && !self.no_game;
        Project::open(root, &ProjectOptions { finds_install, ..options })
    }
}

/// Reads a command's PATH, so that a folder inside a module stands for that module.
pub(crate) fn module_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| if path.is_dir() { Root::module_folder(&path) } else { path })
}

/// The paths that were given, or else the module that the current folder is a part of.
pub(crate) fn paths_or_module(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() { vec![Root::module_folder(".".as_ref())] } else { paths.into() }
}

/// Each project that the paths lie in, with the files that they name there. A folder or a module names all its own.
/// A script or a folder inside a module gets that module's dialect and includes.
pub(crate) fn open_all(
    paths: &[PathBuf],
    flags: &ProjectFlags,
    options: ProjectOptions,
) -> anyhow::Result<Vec<(Root, Project, Vec<Resource>)>> {
    let mut roots = BTreeMap::<Root, Vec<&PathBuf>>::new();
    for path in paths {
        roots.entry(Root::of(path)?).or_default().push(path);
    }
    // A group of nasher's targets is a project for each.
    let mut wanted = Vec::new();
    for (root, paths) in roots {
        let group = options.target.as_deref().map(|name| nasher_targets(&root, name)).transpose()?.flatten();
        let targets =
            group.map_or(vec![options.target.clone()], |names| names.into_iter().map(Some).collect());
        wanted.extend(targets.into_iter().map(|target| (root.clone(), paths.clone(), target)));
    }
    let open = |(root, paths, target): (Root, Vec<&PathBuf>, _)| {
        let options = ProjectOptions { target, ..options.clone() };
        let part = match &root {
            Root::BesideScript(folder) => Some(Folder::Flat(folder.clone())),
            Root::Folder(folder) => Some(Folder::Tree(folder.clone())),
            _ => None,
        };
        let project = match part.as_ref().and_then(|_| Root::marked_around(&root.home())) {
            Some(module) => {
                let options = ProjectOptions { part, ..options };
                flags.open_with(&Root::of(&module)?, Game::NamedOrFound, options)?
            }
            None => flags.open_with(&root, Game::NamedOrFound, options)?,
        };
        let files: Vec<_> = match root {
            Root::BesideScript(_) => paths.iter().map(|path| Resource::on_disk(path)).collect(),
            _ => project.files_to_check()?,
        };
        // A module may consist of areas alone, and opening it has checked those. A hak may have only data.
        let has_data = match root {
            Root::Manifest(_) => !project.module.areas.is_empty(),
            Root::Imported { .. } => !project.is_empty(),
            _ => false,
        };
        ensure!(!files.is_empty() || has_data, "no scripts in {}", paths[0].display());
        Ok((root, project, files))
    };
    wanted.into_iter().map(open).collect()
}

/// A manifest's faults, each with its line and a caret.
pub(crate) fn render_faults(path: &str, text: &str, faults: &[ManifestFault]) -> String {
    const MOST_SHOWN: usize = 50;
    let render = |fault: &ManifestFault| {
        let snippet =
            Snippet::source(text).path(path).annotation(AnnotationKind::Primary.span(fault.span.clone()));
        Renderer::styled().render(&[Level::ERROR.primary_title(&fault.message).element(snippet)])
    };
    let mut reports: Vec<_> = faults.iter().take(MOST_SHOWN).map(render).collect();
    if faults.len() > MOST_SHOWN {
        reports.push(format!("and {} more", faults.len() - MOST_SHOWN));
    }
    reports.join("\n\n")
}
