//! A nasher project: its targets, and what nasher would make of each.

mod files;
mod module_info;
mod sources;

use std::env;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use nwhost_formats::{Package, ResourceType, Target, UserConfig};
use nwhost_types::CodePage;

pub(crate) use self::sources::{Sources, hidden_includes};
use crate::resources::install::{config_folder, is_game, with_home};
use crate::resources::{child, written_path};
use crate::root::{Layout, folder_of};
use crate::{Install, LoadError, Resource, Root};

pub(crate) struct Nasher {
    config: PathBuf,
    package: Package,
    options: UserConfig,
    code_page: CodePage,
}

/// One target, in two forms.
pub(crate) struct ChosenTarget {
    pub(crate) real: Target,
    /// The target with `<NAME>` for each variable of the environment, for all that can reach a log. A stranger's file
    /// could name a password.
    pub(crate) shown: Target,
}

/// The targets that `--target` stands for, if the project is nasher's. A group and `all` may have several.
pub fn nasher_targets(root: &Root, wanted: &str) -> Result<Option<Vec<String>>, LoadError> {
    let Root::Imported { layout: Layout::Nasher(config), .. } = root else { return Ok(None) };
    let nasher = Nasher::open(config, UserConfig::default(), CodePage::default())?;
    let names = nasher.package.targets_of(wanted).map_err(|cause| nasher.fault(cause))?;
    Ok(Some(names.into_iter().map(String::from).collect()))
}

/// The target of a nasher project that builds the module of a name, and whether it is the one that `chosen` means.
pub(crate) fn module_target(
    config: &Path,
    name: &str,
    chosen: Option<&str>,
) -> Result<Option<(String, bool)>, LoadError> {
    let nasher = Nasher::open(config, user_config(&folder_of(config), false)?, CodePage::default())?;
    let Some(target) = nasher.target_for(name, ResourceType::MOD)? else { return Ok(None) };
    let is_chosen = nasher.choose(chosen)?.real.name == target.real.name;
    Ok(Some((target.real.name, is_chosen)))
}

/// The options of the project in a folder. They replace the user's global ones, which count only if the result may
/// depend on the machine.
pub(crate) fn user_config(home: &Path, reads_global: bool) -> Result<UserConfig, LoadError> {
    let global = reads_global.then(|| child(&config_folder(), "nasher/user.cfg")).flatten();
    let mut options = UserConfig::default();
    for file in global.into_iter().chain(child(home, ".nasher/user.cfg")) {
        Resource::on_disk(&file).parse(|bytes| options.read(bytes))?;
    }
    Ok(options)
}

impl Nasher {
    pub(crate) fn open(config: &Path, options: UserConfig, code_page: CodePage) -> Result<Self, LoadError> {
        let package = Resource::on_disk(config).parse(Package::parse)?;
        Ok(Self { config: config.into(), package, options, code_page })
    }

    /// The default target, or the one that a name stands for. Of a group, that is its only target or its only module.
    pub(crate) fn choose(&self, wanted: Option<&str>) -> Result<ChosenTarget, LoadError> {
        let Some(wanted) = wanted else { return self.target(None) };
        let names = self.package.targets_of(wanted).map_err(|cause| self.fault(cause))?;
        let is_module = |name: &&str| self.built_by(name).is_some_and(|(_, kind)| kind == ResourceType::MOD);
        let modules: Vec<_> = names.iter().copied().filter(is_module).collect();
        match (names.iter().find(|name| name.eq_ignore_ascii_case(wanted)), &names[..], &modules[..]) {
            (Some(name), ..) | (_, [name], _) | (.., [name]) => self.target(Some(name)),
            _ => {
                Err(self
                    .fault(format_args!("`{wanted}` has several targets; name one: {}", names.join(", "))))
            }
        }
    }

    /// The target that builds a hak or a talk table.
    pub(crate) fn target_for(
        &self,
        name: &str,
        kind: ResourceType,
    ) -> Result<Option<ChosenTarget>, LoadError> {
        let builds = |target: &&str| {
            self.built_by(target).is_some_and(|it| it.1 == kind && it.0.eq_ignore_ascii_case(name))
        };
        self.package.target_names().find(builds).map(|target| self.target(Some(target))).transpose()
    }

    /// The game's folders that the options and a target's flags name, as far as this machine has them.
    pub(crate) fn install(&self, target: &Target) -> Install {
        let game = target.compiler.root.as_ref().map(|path| self.path_in_flag(target, path));
        let user = target.install_dir.as_ref().map(|path| self.home().join(with_home(path)));
        Install { game: game.filter(|game| is_game(game)), user: user.filter(|user| user.is_dir()) }
    }

    /// Where nasher would build something else than the project's files suggest.
    pub(crate) fn warnings(&self, target: &ChosenTarget) -> Vec<String> {
        let head = child(&self.home(), ".git/HEAD");
        let head = head.and_then(|head| crate::files::read_file(&head).ok()).unwrap_or_default();
        let current = head.trim_ascii().strip_prefix(b"ref: refs/heads/");
        let is_other = current.zip(target.real.branch.as_ref()).is_some_and(|(own, it)| own != it.as_bytes());
        let branch = (target.shown.branch.iter().filter(|_| is_other)).map(|branch| {
            format!("nasher builds this target from the branch `{branch}`; check that out first")
        });
        let warnings = self.package.warnings.iter().cloned().chain(branch);
        warnings.map(|warning| format!("{}: {warning}", self.config.display())).collect()
    }

    /// The name and type of the file that a target builds.
    fn built_by(&self, name: &str) -> Option<(String, ResourceType)> {
        let file = self.package.target(Some(name), &self.options, |it| env::var(it).ok()).ok()?.file;
        let (stem, kind) = ResourceType::of_file(file.rsplit('/').next()?.as_bytes())?;
        Some((file.rsplit('/').next()?[..stem.len()].into(), kind))
    }

    fn target(&self, name: Option<&str>) -> Result<ChosenTarget, LoadError> {
        let shown =
            self.package.target(name, &self.options, |it| env::var(it).ok().map(|_| format!("<{it}>")));
        let shown = shown.map_err(|cause| self.fault(cause))?;
        let real = (self.package.target(name, &self.options, |it| env::var(it).ok()))
            .map_err(|_| self.fault("a variable of the environment makes one of its patterns faulty"))?;
        Ok(ChosenTarget { real, shown })
    }

    /// Where a path in a compiler's flags leads. nasher calls the compiler in the target's cache, which may not exist.
    fn path_in_flag(&self, target: &Target, path: &str) -> PathBuf {
        let path = files::plain_path(&cache_of(&target.name).join(with_home(&path.replace('\\', "/"))));
        written_path(&self.home(), &path.to_string_lossy())
    }

    fn home(&self) -> PathBuf {
        folder_of(&self.config)
    }

    fn fault(&self, cause: impl Display) -> LoadError {
        LoadError::Invalid(format!("{}: {cause}", self.config.display()))
    }
}

/// The path of a target's cache, from the project's folder.
fn cache_of(target: &str) -> PathBuf {
    Path::new(".nasher/cache").join(target)
}
