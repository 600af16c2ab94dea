//! The other modules that are at hand, for `StartNewModule`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use nwhost_world::Lookup;

use crate::manifest::ManifestFile;
use crate::nasher::module_target;
use crate::resources::child;
use crate::root::folder_of;
use crate::{Layout, LoadError, Project, ProjectOptions, Root};

/// The module that a name stands for.
#[derive(Clone)]
pub enum Destination {
    /// The project's own.
    Home,
    Other(Arc<Project>),
}

/// Where a project looks for other modules, and those that it has opened.
pub(crate) struct Neighbors {
    pub(crate) root: Root,
    pub(crate) options: ProjectOptions,
    opened: Mutex<BTreeMap<String, Destination>>,
}

impl Project {
    /// The module whose file has a name, if that is at hand. Each is opened once for all threads.
    pub fn module_named(&self, name: &str) -> Lookup<Destination> {
        // A name is never a path, so no script leads out of the folders that are searched.
        let is_plain = !name.starts_with('.') && !name.contains(['/', '\\', ':']);
        let Some(neighbors) = self.neighbors.as_ref().filter(|_| is_plain) else { return Ok(None) };
        let mut opened = neighbors.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let key = name.to_ascii_lowercase();
        if !opened.contains_key(&key) {
            let found = neighbors.open(self, name);
            let found = found.map_err(|error| format!("cannot start the module `{name}`: {error}"))?;
            opened.extend(found.map(|destination| (key.clone(), destination)));
        }
        Ok(opened.get(&key).cloned())
    }
}

impl Neighbors {
    pub(crate) fn of(root: &Root, options: &ProjectOptions) -> Self {
        Self { root: root.clone(), options: options.clone(), opened: Mutex::default() }
    }

    fn open(&self, home: &Project, name: &str) -> Result<Option<Destination>, LoadError> {
        let own = self.own_path().and_then(|path| path.canonicalize().ok());
        let (root, target) = match (self.target(name)?, self.path(home, own.as_deref(), name)) {
            (Some((_, true)), _) => return Ok(Some(Destination::Home)),
            (Some((target, _)), _) => (self.root.clone(), Some(target)),
            (None, Some(path)) if path.canonicalize().ok() == own => return Ok(Some(Destination::Home)),
            (None, Some(path)) => (Root::of(&path)?, None),
            (None, None) => return Ok(None),
        };
        let mut other = Project::open(&root, &ProjectOptions { target, part: None, ..self.options.clone() })?;
        let [theirs, ours] = [&other, home].map(|it| (it.module.dialect, it.module.code_page));
        if theirs != ours {
            return Err(LoadError::Invalid("its dialect or its code page is not this module's".into()));
        } else if other.module.areas.is_empty() {
            return Err(LoadError::Invalid("it has no area".into()));
        }
        (other.compiler, other.stubs) = (home.compiler.sibling(other.resources.clone()), Vec::new());
        Ok(Some(Destination::Other(Arc::new(other))))
    }

    /// The target of the same nasher project that builds a module, and whether it is the project's own.
    fn target(&self, name: &str) -> Result<Option<(String, bool)>, LoadError> {
        let Root::Imported { layout: Layout::Nasher(config), settings, .. } = &self.root else {
            return Ok(None);
        };
        let settings = settings.as_deref().map(ManifestFile::read).transpose()?.unwrap_or_default();
        module_target(config, name, self.options.target.clone().or(settings.search()?.target).as_deref())
    }

    /// A module's folder or archive: beside the project's own, in a folder of `-I`, or among the game's.
    fn path(&self, home: &Project, own: Option<&Path>, name: &str) -> Option<PathBuf> {
        // Logs show paths as they are found, so the way up is written from where the user stands.
        let beside = own.and(self.own_path()).and_then(|path| Root::upwards(&path).nth(1));
        let install = self.options.install(home.module.dialect);
        let mut folders =
            beside.into_iter().chain(self.options.includes.iter().cloned()).chain(install.module_folders());
        folders.find_map(|folder| {
            let archive = |ending| child(&folder, &format!("{name}.{ending}")).filter(|file| file.is_file());
            let unpacked = child(&folder, name).filter(|path| path.is_dir() && Root::is_module(path));
            unpacked.or_else(|| archive("mod")).or_else(|| archive("nwm"))
        })
    }

    /// The project's archive or folder. A lone script has none.
    fn own_path(&self) -> Option<PathBuf> {
        match &self.root {
            Root::Imported { layout: Layout::Archive(file), .. } => Some(file.clone()),
            Root::Imported { layout: Layout::Nasher(config), .. } => Some(folder_of(config)),
            Root::Imported { .. } | Root::Manifest(_) => Some(self.root.home()),
            Root::BesideScript(_) | Root::Folder(_) => None,
        }
    }
}
