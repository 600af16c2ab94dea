//! Writing the files that a command line names, and harming no other.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use nwhost_formats::ResourceType;
use nwhost_host::{check_link, replace_file};

pub(crate) fn is_source(path: &Path) -> bool {
    const EXTENSIONS: [&str; 8] = ["nss", "toml", "cfg", "2da", "tlk", "mod", "hak", "erf"];
    let kind = path.file_name().and_then(|name| ResourceType::of_file(name.as_encoded_bytes()));
    kind.is_some_and(|(_, kind)| kind.is_gff())
        || path
            .extension()
            .is_some_and(|extension| EXTENSIONS.iter().any(|own| extension.eq_ignore_ascii_case(own)))
}

/// Refuses a slip such as `run --log guard.nss`, which would overwrite the script.
pub(crate) fn ensure_no_source(output: &Path) -> anyhow::Result<()> {
    ensure!(!is_source(output), "{} names a source file, which would be overwritten", output.display());
    Ok(())
}

/// Makes its folder too. The old file stays until the new one is whole.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    // A link or a device, such as /dev/stdout, is written through.
    let written = if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        check_link(path).and_then(|()| fs::write(path, bytes))
    } else {
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| replace_file(path, bytes))
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file that does not exist yet, and the folders above it.
pub(crate) fn write_new(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes())
}
