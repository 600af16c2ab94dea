//! Noticing saved files, for `--watch` and `play`. It looks at the files' times, which also works in containers and
//! on shared drives, where change notices often do not.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{mem, thread};

use nwhost_project::{Project, Root, shown, walk};
use nwhost_testing::is_golden_log;

use crate::output::is_source;
use crate::terminal;

const INTERVAL: Duration = Duration::from_millis(250);

type FileTimes = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

/// Some places on disk, and how their inputs were when last looked at.
#[derive(Default)]
pub(crate) struct Watch {
    /// The places to watch, each with how many levels below it count.
    places: BTreeMap<PathBuf, usize>,
    file_times: FileTimes,
}

/// Does a command's work once, or else [`forever`].
pub(crate) fn maybe(
    watches: bool,
    paths: &[impl AsRef<Path>],
    mut work: impl FnMut(Option<&mut Watch>) -> anyhow::Result<bool>,
) -> anyhow::Result<bool> {
    if watches { forever(paths, |watch| work(Some(watch))) } else { work(None) }
}

/// Does a command's work, and again after each change to the projects that it follows. One that does not load is one
/// more thing to be mended. This returns only for a path that names no project, or once nobody reads the output.
pub(crate) fn forever(
    paths: &[impl AsRef<Path>],
    mut work: impl FnMut(&mut Watch) -> anyhow::Result<bool>,
) -> anyhow::Result<bool> {
    let mut watch = Watch::default();
    for path in paths {
        watch.follow_root(&Root::of(path.as_ref())?);
    }
    loop {
        match work(&mut watch) {
            Err(error) if error.downcast_ref().is_some_and(terminal::is_closed) => return Err(error),
            Err(error) => crate::print_error(&error),
            Ok(_) => {}
        }
        terminal::tell("Waiting for a change. Ctrl-C stops.");
        let mut changed = watch.changes();
        while changed.is_empty() {
            thread::sleep(INTERVAL);
            changed = watch.changes();
        }
        // An editor may save in several steps.
        thread::sleep(INTERVAL / 5);
        changed.extend(watch.changes());
        terminal::tell(&format!("\n{}", list("Changed", &changed)));
    }
}

pub(crate) fn list(title: &str, files: &BTreeSet<PathBuf>) -> String {
    let line = crate::summary::listed(title, files.iter().map(|path| path.display()));
    terminal::escape(&line.unwrap_or_default()).into()
}

impl Watch {
    /// Adds the folder in which a manifest may come or go.
    pub(crate) fn follow_root(&mut self, root: &Root) {
        self.add(&root.home(), if matches!(root, Root::BesideScript(_)) { 1 } else { usize::MAX });
    }

    pub(crate) fn follow(&mut self, project: &Project) {
        project.places().for_each(|(path, depth)| self.add(path, depth));
    }

    /// The files that have been saved, made or removed since the last call.
    pub(crate) fn changes(&mut self) -> BTreeSet<PathBuf> {
        let now = self.places.iter().flat_map(|(path, &depth)| file_times(path, depth)).collect();
        let before = mem::replace(&mut self.file_times, now);
        let paths = before.keys().chain(self.file_times.keys());
        paths.filter(|&path| before.get(path) != self.file_times.get(path)).cloned().collect()
    }

    fn add(&mut self, path: &Path, depth: usize) {
        if self.places.get(path).is_none_or(|&known| known < depth) {
            self.places.insert(path.into(), depth);
            for (file, stamp) in file_times(path, depth) {
                self.file_times.entry(file).or_insert(stamp);
            }
        }
    }
}

fn file_times(place: &Path, depth: usize) -> FileTimes {
    let is_input = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        // The vault of a data folder is the run's own output.
        is_source(path) && !path.iter().any(|folder| folder == "servervault")
            || is_golden_log(path)
            || ["ncs", "sql"].iter().any(|it| extension.eq_ignore_ascii_case(it))
    };
    // One folder that cannot be read, such as a server's database, must not hide the manifest beside it.
    let below = || walk(place, depth).or_else(|_| walk(place, 1)).unwrap_or_default();
    let files = if depth == 0 { vec![place.into()] } else { below() };
    let stamp = |path: &PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((shown(path).into(), (metadata.modified().ok(), metadata.len())))
    };
    files.iter().filter(|path| is_input(path)).filter_map(stamp).collect()
}
