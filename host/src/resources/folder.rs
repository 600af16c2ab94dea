//! The places that hold resources.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use include_dir::{Dir, DirEntry};
use nwhost_formats::{Bif, Erf, ResourceType, Zip};
use nwhost_types::Bytes;

use super::paths::{child, has_extension, walk};
use super::resource::{Resource, Store};
use crate::LoadError;

/// A place to look for resources.
#[derive(Clone, Debug)]
pub enum Folder {
    /// The files of one folder.
    Flat(PathBuf),
    /// A folder and those below it, but for hidden ones such as `.git` and nasher's cache.
    Tree(PathBuf),
    /// A module, a hak or an ERF file.
    Archive(PathBuf),
    /// The BIF files that a KEY file lists, by their paths from the install.
    Key { file: PathBuf, install: PathBuf },
    /// One of NWN2's own archives.
    Zip(PathBuf),
    /// Files that were picked from below some folders.
    Picked { folders: Vec<PathBuf>, files: Arc<[Resource]> },
    /// Files inside the binary.
    Embedded(&'static Dir<'static>),
    /// Files inside the binary that take the place of the game's own.
    StandIns(&'static Dir<'static>),
}

impl Folder {
    /// What `-I` names: a folder without those below it, or an archive.
    pub(crate) fn included(path: PathBuf) -> Self {
        let is_archive = ["erf", "hak", "mod"].iter().any(|extension| has_extension(&path, extension));
        if is_archive && !path.is_dir() { Self::Archive(path) } else { Self::Flat(path) }
    }

    pub(crate) fn files(files: impl IntoIterator<Item = Resource>) -> Self {
        Self::Picked { folders: Vec::new(), files: files.into_iter().collect() }
    }

    /// The resources here, in the order of their paths.
    pub(crate) fn list(&self) -> Result<Vec<Resource>, LoadError> {
        let on_disk = |paths: Vec<PathBuf>| paths.iter().filter_map(|path| Resource::found(path)).collect();
        let mut files = match self {
            Self::Flat(folder) => on_disk(walk(folder, 1)?),
            Self::Tree(folder) => on_disk(walk(folder, usize::MAX)?),
            Self::Archive(path) => {
                let archive = path.as_path().into();
                Self::contents(path)?
                    .members
                    .iter()
                    .map(|member| Resource::member(&archive, member))
                    .collect()
            }
            Self::Key { file, install } => {
                let bifs = Resource::on_disk(file).parse(Bif::listed_in)?.into_iter();
                let members = |bif: Bif| {
                    // The Enhanced Edition keeps the BIF files of a language beside its KEY file.
                    let beside = bif.path.rsplit('/').next().and_then(|name| child(file.parent()?, name));
                    let found = beside.or_else(|| child(install, &bif.path));
                    let archive = found.unwrap_or_else(|| install.join(bif.path)).into();
                    bif.members.into_iter().map(move |member| Resource::member(&archive, &member))
                };
                bifs.flat_map(members).collect()
            }
            Self::Zip(path) => {
                let file = File::open(path).map_err(|error| LoadError::unreadable(path, error))?;
                let zip = Zip::open(file).map_err(|cause| LoadError::malformed(path, cause))?;
                let members: Vec<_> = zip.members().collect();
                let zip = Arc::new(Mutex::new(zip));
                let member = |(index, name): (_, Bytes)| {
                    Resource::new(&path.join(name.to_string()), Store::Zip(zip.clone(), index))
                };
                members.into_iter().filter_map(member).collect()
            }
            Self::Picked { files, .. } => files.to_vec(),
            Self::Embedded(folder) => unpack(folder, false),
            Self::StandIns(folder) => unpack(folder, true),
        };
        files.sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        // Some archives repeat a name.
        files.dedup_by(|a, b| a.path().as_os_str() == b.path().as_os_str());
        Ok(files)
    }

    /// Sources and bytecode.
    pub fn scripts(&self) -> Result<Vec<Resource>, LoadError> {
        let mut files = self.list()?;
        files.retain(|file| [ResourceType::NSS, ResourceType::NCS].contains(&file.kind()));
        Ok(files)
    }

    /// An archive's table of contents.
    pub(crate) fn contents(archive: &Path) -> Result<Erf, LoadError> {
        let mut file = File::open(archive).map_err(|error| LoadError::unreadable(archive, error))?;
        Erf::read(&mut file).map_err(|cause| LoadError::malformed(archive, cause))
    }

    /// The folders on disk whose files a user may be editing.
    pub(crate) fn paths(&self) -> &[PathBuf] {
        match self {
            Self::Flat(path) | Self::Tree(path) => std::slice::from_ref(path),
            Self::Picked { folders, .. } => folders,
            _ => &[],
        }
    }
}

fn unpack(folder: &'static Dir<'static>, stand_in: bool) -> Vec<Resource> {
    let files = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(inner) => unpack(inner, stand_in),
        DirEntry::File(file) => {
            Vec::from_iter(Resource::new(file.path(), Store::Embedded { bytes: file.contents(), stand_in }))
        }
    };
    folder.entries().iter().flat_map(files).collect()
}
