//! Writing the files that a command line names, and harming no other.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use nwhost_formats::ResourceType;
use nwhost_host::DataFolder;
use nwhost_project::{check_link, has_extension, replace_file};
use walkdir::{DirEntry, WalkDir};

/// How far below their folder databases and characters lie.
const DATA_DEPTH: usize = 3;

pub(crate) fn is_source(path: &Path) -> bool {
    const EXTENSIONS: [&str; 8] = ["nss", "toml", "cfg", "2da", "tlk", "mod", "hak", "erf"];
    let kind = path.file_name().and_then(|name| ResourceType::of_file(name.as_encoded_bytes()));
    kind.is_some_and(|(_, kind)| kind.is_gff()) || EXTENSIONS.iter().any(|own| has_extension(path, own))
}

/// Refuses a slip such as `run --log guard.nss`, which would overwrite the script.
pub(crate) fn ensure_no_source(output: &Path) -> anyhow::Result<()> {
    ensure!(!is_source(output), "{} names a source file, which would be overwritten", output.display());
    Ok(())
}

/// Writes a file, and makes its folder too. The old file stays until the new one is whole.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = check_link(path).and_then(|()| match path.symlink_metadata() {
        // A link stays a link, and what it points to changes.
        Ok(own) if own.is_symlink() && path.is_file() && path.extension().is_some() => {
            replace_file(&path.canonicalize()?, bytes)
        }
        // A device, such as /dev/stdout, cannot be replaced.
        Ok(own) if !own.is_file() => fs::write(path, bytes),
        _ => path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| replace_file(path, bytes)),
    });
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file that does not exist yet, and the folders above it.
pub(crate) fn write_new(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes())
}

/// Makes the folder for a run's databases, and locks it. A module may come with one, so it must hold no link to other files.
pub(crate) fn data_folder(folder: &Path) -> anyhow::Result<Arc<DataFolder>> {
    let context = || format!("cannot keep data in {}", folder.display());
    fs::create_dir_all(folder).with_context(context)?;
    let mut entries = WalkDir::new(folder).min_depth(1).max_depth(DATA_DEPTH).into_iter().flatten();
    if let Some(link) = entries.find(DirEntry::path_is_symlink) {
        bail!("{}: {} is a link", context(), link.path().display());
    }
    // SQLite would take a relative path that starts with `file:` for a URI.
    std::path::absolute(folder).and_then(DataFolder::lock).map(Arc::new).with_context(context)
}
