//! The server's vault: a folder of `.bic` files for each CD key, as the game has it. With no data folder, it is in
//! memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use nwhost_project::{has_extension, read_file, replace_file};
use nwhost_types::{Bytes, Census, Weigh, hash_string};

const FOLDER: &str = "servervault";

/// The files, by their paths within the vault. An error names the file.
#[derive(Clone)]
pub(super) enum Vault {
    Memory(BTreeMap<PathBuf, Bytes>),
    Folder(PathBuf),
}

impl Vault {
    pub(super) fn new(data_folder: Option<&Path>) -> Self {
        data_folder.map_or(Self::Memory(BTreeMap::new()), |folder| Self::Folder(folder.join(FOLDER)))
    }

    /// The folder of a CD key. A key that a test has made up may be no name for one on every system.
    pub(super) fn folder_for(cd_key: &[u8]) -> PathBuf {
        match (5..=32).contains(&cd_key.len()) && cd_key.iter().all(u8::is_ascii_alphanumeric) {
            true => String::from_utf8_lossy(cd_key).to_ascii_uppercase().into(),
            false => format!("_{:08X}", hash_string(cd_key)).into(),
        }
    }

    /// The characters' files in a CD key's folder, in order.
    pub(super) fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, String> {
        let mut files: Vec<_> = match self {
            Self::Memory(files) => files.keys().filter(|file| file.starts_with(folder)).cloned().collect(),
            Self::Folder(root) => match fs::read_dir(root.join(folder)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
                entries => entries
                    .and_then(|entries| entries.map(|entry| Ok(folder.join(entry?.file_name()))).collect())
                    .map_err(|error| self.fault("read", folder, error))?,
            },
        };
        files.retain(|file| has_extension(file, "bic"));
        files.sort();
        Ok(files)
    }

    pub(super) fn read(&self, file: &Path) -> Result<Bytes, String> {
        match self {
            Self::Memory(files) => Ok(files.get(file).cloned().unwrap_or_default()),
            Self::Folder(root) => {
                read_file(&root.join(file)).map(Bytes::from).map_err(|error| self.fault("read", file, error))
            }
        }
    }

    /// Replaces a file whole or not at all.
    pub(super) fn write(&mut self, file: &Path, bytes: Vec<u8>) -> Result<(), String> {
        let outcome = match self {
            Self::Memory(files) => Ok(_ = files.insert(file.into(), bytes.into())),
            Self::Folder(root) => fs::create_dir_all(root.join(file).with_file_name(""))
                .and_then(|()| replace_file(&root.join(file), &bytes[..])),
        };
        outcome.map_err(|error| self.fault("write", file, error))
    }

    /// Takes a file out of the vault. A backup is `NAME.bic.deleted0`, or has the next number that is free.
    pub(super) fn delete(&mut self, file: &Path, keeps_backup: bool) -> Result<(), String> {
        let outcome = match self {
            Self::Memory(files) => Ok(_ = files.remove(file)),
            Self::Folder(root) if keeps_backup => {
                let mut backups =
                    (0..).map(|count| root.join(file).with_extension(format!("bic.deleted{count}")));
                fs::rename(root.join(file), backups.find(|it| !it.exists()).expect("some number is free"))
            }
            Self::Folder(root) => fs::remove_file(root.join(file)),
        };
        match outcome {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(self.fault("delete", file, error)),
            _ => Ok(()),
        }
    }

    pub(super) fn fault(&self, verb: &str, file: &Path, cause: impl std::fmt::Display) -> String {
        let root = if let Self::Folder(root) = self { root } else { Path::new(FOLDER) };
        format!("cannot {verb} {}: {cause}", root.join(file).display())
    }
}

impl Weigh for Vault {
    fn weigh(&self, census: &mut Census) {
        if let Self::Memory(files) = self {
            files.values().for_each(|file| file.weigh(census));
        }
    }
}
