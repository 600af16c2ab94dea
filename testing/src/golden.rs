//! Where a test's golden logs are kept, and which files there no test uses.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use nwhost_host::log::Golden;
use walkdir::WalkDir;

use crate::{Report, Test, Verdict};

const FOLDER: &str = "golden";
const EXTENSION: &str = "log";

impl Test {
    /// The file for one of its calls of `TestMatchLog`, counting from 1.
    pub fn golden_log(&self, call: usize) -> PathBuf {
        let number = if call == 1 { String::new() } else { format!(".{call}") };
        let folder = self.path.with_file_name(FOLDER).join(self.path.file_stem().unwrap_or_default());
        folder.join(format!("{}{number}.{EXTENSION}", self.name))
    }
}

/// The project chose this path, so its folders must not lead elsewhere.
pub(crate) fn write(path: &Path, lines: &[String]) -> io::Result<()> {
    if let Some(link) = path.ancestors().skip(1).take(2).find(|folder| folder.is_symlink()) {
        return Err(io::Error::other(format!("{} is a link", link.display())));
    }
    Golden::accept(path)?.judge(lines).map(drop)
}

/// Whether a test could own this file. What lies directly in the folder may be for `run --golden`.
pub fn is_golden_log(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION)
        && path.iter().nth_back(2).is_some_and(|folder| folder == FOLDER)
}

/// The golden logs that belong to none of a project's tests, or that their test passed without reading.
pub fn unused_golden_logs(tests_folder: &Path, tests: &[Test], reports: &[Report]) -> Vec<PathBuf> {
    let passed = reports.iter().filter(|report| matches!(report.outcome.verdict, Verdict::Passed));
    let matched: BTreeMap<_, _> =
        passed.map(|report| (report.test.id(), report.outcome.golden_logs)).collect();
    let beside_tests = tests.iter().map(|test| test.path.with_file_name(FOLDER));
    let folders: BTreeSet<_> = beside_tests.chain([tests_folder.join(FOLDER)]).collect();
    let entries = folders.iter().flat_map(|folder| WalkDir::new(folder).max_depth(2)).flatten();
    let mut files: BTreeSet<_> = entries.map(walkdir::DirEntry::into_path).collect();
    files.retain(|file| is_golden_log(file));

    for test in tests {
        let calls = matched.get(&test.id()).copied().unwrap_or(usize::MAX);
        let _ = (1..=calls).find(|&call| !files.remove(&test.golden_log(call)));
    }
    // A file that does not compile may have tests that were not found.
    let is_in_doubt = |file: &PathBuf| {
        tests.iter().any(|test| !test.errors.is_empty() && test.golden_log(1).parent() == file.parent())
    };
    files.into_iter().filter(|file| !is_in_doubt(file)).collect()
}
