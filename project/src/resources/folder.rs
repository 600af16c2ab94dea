//! The places that hold resources.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use include_dir::{Dir, DirEntry};
use nwhost_formats::{Bif, Erf, ResourceType, Zip};
use nwhost_types::Bytes;
use rustc_hash::FxHashSet;

use super::paths::{child, has_extension, walk};
use super::resource::{Resource, Store};
use crate::LoadError;
use crate::stock::{is_index, is_stock_archive, names_in_index};

/// A place to look for resources.
#[derive(Clone, Debug)]
pub enum Folder {
    /// The files of one folder.
    Flat(PathBuf),
    /// A folder and those below it, but for hidden ones such as `.git` and nasher's cache.
    Tree(PathBuf),
    /// A module, a hak or an ERF file.
    Archive(PathBuf),
    /// An archive from `nwhost stock`, which takes the place of an install.
    Stock(PathBuf),
    /// The BIF files that a KEY file lists, by their paths from the install. Those in a language's folder hide them.
    Key { file: PathBuf, install: PathBuf, language: Option<PathBuf> },
    /// One of NWN2's own archives.
    Zip(PathBuf),
    /// Files that were picked from below some folders. Of two with one name, the first is used.
    Picked { folders: Vec<PathBuf>, files: Arc<[Resource]> },
    /// A place whose scripts can be included, but which the game never gets.
    ForIncludes(Box<Folder>),
    /// Files inside the binary.
    Embedded(&'static Dir<'static>),
    /// Files inside the binary that take the place of the game's own.
    StandIns(&'static Dir<'static>),
}

impl Folder {
    /// What `-I` names: a folder without those below it, or an archive.
    pub(crate) fn included(path: PathBuf) -> Self {
        let is_archive = ["erf", "hak", "mod"].iter().any(|extension| has_extension(&path, extension));
        match is_archive && !path.is_dir() {
            true if is_stock_archive(&path) => Self::Stock(path),
            true => Self::Archive(path),
            false => Self::Flat(path),
        }
    }

    pub(crate) fn files(files: impl IntoIterator<Item = Resource>) -> Self {
        Self::Picked { folders: Vec::new(), files: by_path(files.into_iter().collect()).into() }
    }

    /// The resources here, in the order of their paths unless they were picked in another.
    pub(crate) fn list(&self) -> Result<Vec<Resource>, LoadError> {
        let on_disk = |paths: Vec<PathBuf>| paths.iter().filter_map(|path| Resource::found(path)).collect();
        let files = match self {
            Self::Flat(folder) => on_disk(walk(folder, 1)?),
            Self::Tree(folder) => on_disk(walk(folder, usize::MAX)?),
            Self::Archive(path) => {
                let archive = path.as_path().into();
                let (mut members, mut seen) = (Self::contents(path)?.members, FxHashSet::default());
                // Some archives repeat a name. As in neverwinter.nim, the first counts here, and the last in a KEY file.
                members.retain(|member| seen.insert((member.kind, member.name.to_ascii_lowercase())));
                members.iter().map(|member| Resource::member(&archive, member)).collect()
            }
            Self::Stock(path) => {
                let mut files = Self::Archive(path.clone()).list()?;
                let index = files.iter().position(|file| is_index(file.stem(), file.kind()));
                let names = index.map(|at| files.remove(at).bytes()).transpose()?.unwrap_or_default();
                let left_out = |name: &str| Resource::new(&path.join(name), Store::LeftOut);
                files.extend(names_in_index(&String::from_utf8_lossy(&names)).filter_map(left_out));
                return Ok(files);
            }
            Self::Key { file, install, language } => {
                let bifs = Resource::on_disk(file).parse(Bif::listed_in)?.into_iter();
                let members = |bif: Bif| {
                    let name = bif.path.rsplit('/').next().unwrap_or_default();
                    let mut near = language.as_deref().into_iter().chain(file.parent());
                    let found = near.find_map(|it| child(it, name)).or_else(|| child(install, &bif.path));
                    let archive = found.unwrap_or_else(|| install.join(bif.path)).into();
                    bif.members.into_iter().map(move |member| Resource::member(&archive, &member))
                };
                return Ok(bifs.flat_map(members).rev().collect());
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
            Self::Picked { files, .. } => return Ok(files.to_vec()),
            Self::ForIncludes(place) => return place.list(),
            Self::Embedded(folder) => unpack(folder, false),
            Self::StandIns(folder) => unpack(folder, true),
        };
        Ok(by_path(files))
    }

    /// The source files and the bytecode in this place.
    pub fn scripts(&self) -> Result<Vec<Resource>, LoadError> {
        let mut files = self.list()?;
        files.retain(|file| [ResourceType::NSS, ResourceType::NCS].contains(&file.kind()));
        Ok(files)
    }

    /// Whether this place has all the scripts of a nasher target, compiled or not.
    pub(crate) fn is_code_of_target(&self) -> bool {
        matches!(self, Self::ForIncludes(place) if matches!(**place, Self::Picked { .. }))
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
            Self::ForIncludes(place) => place.paths(),
            _ => &[],
        }
    }
}

fn by_path(mut files: Vec<Resource>) -> Vec<Resource> {
    files.sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    files.dedup_by(|a, b| a.path().as_os_str() == b.path().as_os_str());
    files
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
