//! Why a project could not be loaded.

use std::borrow::Cow;
use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use nwhost_formats::Malformed;
use nwhost_formats::dialog::Fault;

/// Why a project, or one of its files, could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}", path.display())]
    Malformed { path: PathBuf, cause: Malformed },
    #[error("{} is not a .nss script, a module or a folder", .0.display())]
    UnknownKind(PathBuf),
    #[error("{} has no module.toml, nasher.cfg, module.ifo or .mod file; name a module, or one .nss script", .0.display())]
    NoModule(PathBuf),
    #[error("{} is not a game install: it has no data/nwn_base.key, chitin.key or Data/*.zip. For a folder of loose files, use -I", .0.display())]
    NoInstall(PathBuf),
    #[error("the game has {name}, but {} lacks it; run `nwhost stock` again, if need be with `--add {name}`", archive.display())]
    LeftOut { archive: PathBuf, name: String },
    #[error("{0}")]
    Invalid(String),
    #[error("the manifest names `{0}` under `stubs`, but there is no such script")]
    MissingStubs(String),
    /// Every fault of a dialogue in plain text. There is at least one.
    #[error("{path}:{}: {}", faults[0].line, faults[0].message)]
    Dialog { path: String, faults: Vec<Fault> },
    /// Every fault of a manifest, in the order of its text.
    #[error("{path} is not a valid manifest")]
    Manifest { path: String, text: String, faults: Vec<ManifestFault> },
}

/// One mistake in a `module.toml`.
#[derive(Clone, Debug)]
pub struct ManifestFault {
    /// Where the fault is, in bytes of the manifest's text.
    pub span: Range<usize>,
    pub message: String,
    /// For an unknown name, the names that could stand there. The manual lists the keys from these.
    pub choices: Vec<String>,
}

impl LoadError {
    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self::Unreadable { path: path.into(), cause }
    }

    pub(crate) fn malformed(path: &Path, cause: Malformed) -> Self {
        Self::Malformed { path: path.into(), cause }
    }
}

/// A title and the first few of some names, if there are any.
pub fn listed(title: &str, names: impl IntoIterator<Item: Display>) -> Option<String> {
    const MOST_LISTED: usize = 12;
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(MOST_LISTED).map(|name| name.to_string()).collect();
    let rest = match names.count() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    (!shown.is_empty()).then(|| format!("{title}: {}{rest}", shown.join(", ")))
}

/// Cuts a message that is to be kept. It may quote a script's string, which can be as long as memory allows.
pub fn abridged(text: &str, most_characters: usize) -> Cow<'_, str> {
    text.char_indices()
        .nth(most_characters)
        .map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}
