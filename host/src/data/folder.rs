//! The folder in which a run keeps its databases.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use nwhost_data::sql::DRAFT_SUFFIX;
use nwhost_project::replace_file;
use walkdir::WalkDir;

/// The subfolder for the lock, the count of runs, and the databases that no script names.
const SERVER: &str = "server";
/// The file that a run locks. The system lets go of it however the run ends, so the file itself means nothing.
const LOCK: &str = "lock";
/// The file that counts runs. Chance follows the count too, or a second run would draw the keys that the first has
/// stored.
const RUNS: &str = "runs.txt";
/// Lists the databases that were there when a later release first used a folder of e80f1c4's.
const LEGACY: &str = "legacy.txt";
const LEGACY_HEADING: &str = "# The text in any database below is Windows-1252 to scripts. Keep this file.\n";

/// A data folder that no other run can use for as long as this lasts.
#[derive(Debug)]
pub struct DataFolder {
    pub(crate) path: PathBuf,
    pub(super) earlier_runs: u32,
    pub(super) legacy_files: BTreeSet<PathBuf>,
    lock: File,
}

impl DataFolder {
    /// Takes a folder for one run, unless another run has it.
    pub fn lock(path: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(path.join(SERVER))?;
        let lock = File::create(path.join(SERVER).join(LOCK)).map_err(naming(LOCK))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another run is using it"),
            TryLockError::Error(error) => naming(LOCK)(error),
        })?;
        Self::read(path, lock)
    }

    /// The folder for the next run of this process, which shares the lock.
    pub fn again(&self) -> io::Result<Self> {
        Self::read(self.path.clone(), self.lock.try_clone()?)
    }

    fn read(path: PathBuf, lock: File) -> io::Result<Self> {
        let own = |name| path.join(SERVER).join(name);
        let read = |name| match nwhost_project::read_file(&own(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => Ok::<_, io::Error>(Some(
                String::from_utf8_lossy(&bytes.map_err(naming(name))?).replace('\u{feff}', ""),
            )),
        };
        let count = read(RUNS)?.map(|count| count.trim().parse()).transpose();
        let count = count
            .map_err(|_| naming(RUNS)(io::Error::other("it does not hold the number of earlier runs")))?;
        let has_ending =
            |file: &Path, ending: &str| file.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes());
        let files = WalkDir::new(&path).max_depth(2).into_iter().flatten().map(walkdir::DirEntry::into_path);
        let (drafts, files): (Vec<_>, Vec<_>) = files.partition(|file| has_ending(file, DRAFT_SUFFIX));
        drafts.iter().try_for_each(fs::remove_file)?;
        let legacy_files = match read(LEGACY)? {
            Some(list) => {
                list.lines().filter(|line| !line.starts_with('#')).map(|it| it.trim().into()).collect()
            }
            None => (files.iter().filter(|file| count.is_some() && has_ending(file, ".sqlite3")))
                .filter_map(|file| Some(file.strip_prefix(&path).ok()?.into()))
                .collect(),
        };
        Ok(Self { path, earlier_runs: count.unwrap_or(0), legacy_files, lock })
    }

    /// Counts this run, before it uses its first database.
    pub(super) fn count_run(&self) -> Result<(), String> {
        let write = |name, text: String| {
            let file = self.path.join(SERVER).join(name);
            replace_file(&file, text.as_bytes())
                .map_err(|error| format!("cannot write {}: {error}", file.display()))
        };
        // A count with no list beside it marks a folder as e80f1c4's, so the list comes first.
        if !self.path.join(SERVER).join(LEGACY).exists() {
            let lines =
                self.legacy_files.iter().map(|file| format!("{}\n", file.display()).replace('\\', "/"));
            write(LEGACY, [LEGACY_HEADING.into()].into_iter().chain(lines).collect())?;
        }
        write(RUNS, format!("{}\n", self.earlier_runs.wrapping_add(1)))
    }
}

/// Has an error name one of the server's own files.
fn naming(name: &str) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::other(format!("{SERVER}/{name}: {error}"))
}
