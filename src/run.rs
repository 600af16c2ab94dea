//! `nwhost run` and `nwhost demo`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::bail;
use include_dir::{Dir, include_dir};
use nwhost_host::{Host, HostOptions};
use nwhost_project::{Project, Resource, Root};

use crate::host_flags::{HostFlags, milliseconds};
use crate::log::{self, Outputs};
use crate::output::ensure_no_source;
use crate::project::{Game, ProjectFlags};
use crate::view::Replay;
use crate::watch::{self, Watch};
use crate::{call, profile, summary, terminal};

static VILLAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/modules/village");

const DEFAULT_DURATION_MS: u64 = 10 * 60 * 1000;

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    setup: SetupFlags,
    /// Write a replay as one page, as `view` does
    #[arg(long, value_name = "FILE", conflicts_with = "golden")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    log: log::Flags,
}

/// The flags that `run` and `view` share.
#[derive(clap::Args)]
pub(crate) struct SetupFlags {
    /// Game time to run for, such as 90s, 10m or 2h [default: 10m, or a day for the demo; a lone script runs until its queue is empty]
    #[arg(long = "for", value_name = "DURATION", value_parser = milliseconds)]
    duration_ms: Option<u64>,
    /// Players who join once the module has loaded [default: 1, or 0 for a lone script]
    #[arg(long, value_name = "N")]
    players: Option<u16>,
    /// Keep campaign variables, databases and players' characters in this folder [default: in memory]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print how many instructions the game would have executed
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    host: HostFlags,
    #[command(flatten)]
    project: ProjectFlags,
}

/// What to run.
#[derive(Default, clap::Args)]
pub(crate) struct RunTarget {
    /// A .nss or .ncs file, or a module: a module.toml, a nasher project, a .mod file or a toolset folder
    #[arg(default_value = ".", value_parser = crate::project::module_path())]
    path: PathBuf,
    /// Evaluate this with the file included, in place of its main, and print the value: 'Name(1, "a")'. Repeatable
    #[arg(long = "call", value_name = "CODE", allow_hyphen_values = true)]
    calls: Vec<String>,
    /// Run again whenever a file changes
    #[arg(long, conflicts_with = "accept")]
    watch: bool,
}

/// Tells one day in the village.
pub(crate) fn demo(mut flags: Flags) -> anyhow::Result<bool> {
    let project = Project::embedded(&VILLAGE, &flags.setup.project.options())?;
    flags.setup.duration_ms.get_or_insert(24 * project.module.calendar.hour_ms().unsigned_abs());
    flags.log.story = true;
    simulate(project, None, &RunTarget::default(), &flags)
}

/// Runs quietly, for the replay alone.
pub(crate) fn view(path: PathBuf, output: PathBuf, setup: SetupFlags) -> anyhow::Result<bool> {
    run(
        &RunTarget { path, ..RunTarget::default() },
        &Flags { setup, replay: Some(output), log: log::Flags::quiet() },
    )
}

pub(crate) fn run(subject: &RunTarget, flags: &Flags) -> anyhow::Result<bool> {
    watch::maybe(subject.watch, &[&subject.path], |watch| once(subject, flags, watch))
}

fn once(subject: &RunTarget, flags: &Flags, watch: Option<&mut Watch>) -> anyhow::Result<bool> {
    let path = &subject.path;
    let root = match Root::of(path)? {
        Root::Folder(folder) => Root::module_in(&folder)?,
        root => root,
    };
    let script = matches!(root, Root::BesideScript(_)).then(|| Resource::on_disk(path));
    let project = flags
        .setup
        .project
        .open(&root, if flags.log.golden.is_some() { Game::Named } else { Game::NamedOrFound })?;
    watch.into_iter().for_each(|watch| watch.follow(&project));
    if matches!(root, Root::Imported { .. }) && project.module.areas.is_empty() {
        bail!(
            "{} has no module.ifo with an area, so there is nothing to run; `check` and `test` can take it",
            path.display()
        );
    }
    simulate(project, script, subject, flags)
}

/// Runs a module, or a lone script in an empty one. False if a script failed or the golden log differs.
fn simulate(
    project: Project,
    script: Option<Resource>,
    subject: &RunTarget,
    flags: &Flags,
) -> anyhow::Result<bool> {
    flags.replay.iter().try_for_each(|path| ensure_no_source(path))?;
    let is_lone = script.is_some();
    let project = Arc::new(project);
    let outputs =
        Rc::new(RefCell::new(Outputs::open(&flags.log, is_lone, flags.setup.host.trace.is_some())?));
    outputs.borrow_mut().is_recorded = flags.replay.is_some();
    let record = flags.replay.is_some().then(|| flags.setup.host.replay_limit_bytes());
    let mut options = HostOptions { record, ..flags.setup.host.options() };
    options.data.folder = flags.setup.host.data_folder(flags.setup.data.as_deref())?;
    let limit = options.limit(project.module.dialect);
    let mut host = Host::new(
        project.clone(),
        nwhost_stdlib::routines(),
        options,
        flags.setup.host.seed,
        outputs.clone(),
    );

    host.run_until(0);
    for player in project.players().take(flags.setup.players.map_or(usize::from(!is_lone), usize::from)) {
        host.join(player);
        host.run_until(0);
    }
    let compiles = if subject.calls.is_empty() {
        script.iter().try_for_each(|script| host.run_file(script)).map(|()| true)?
    } else {
        call::evaluate(&mut host, &*outputs, script.as_ref(), &subject.calls)?
    };
    if compiles {
        let usual_ms = if is_lone { u64::MAX } else { DEFAULT_DURATION_MS };
        host.run_until(flags.setup.duration_ms.unwrap_or(usual_ms));
    }

    host.stop();
    let (mut summary, profile, recording) = (host.summary(), host.profile(), host.take_recording());
    summary.errors += u64::from(!compiles);
    let filter = flags.log.filter();
    let unknown_tags = filter.unknown_tags(&host.world);
    // A golden log that can keep no line would match whatever the module did.
    let is_vacuous = !unknown_tags.is_empty()
        && unknown_tags.len() == filter.tags.len()
        && outputs.borrow_mut().abandon_golden();
    // A server's file may have a write-ahead log, which closing folds into it.
    host.close_databases();
    // The process is about to end, and taking a large world apart would only delay that.
    if !subject.watch {
        std::mem::forget(host);
    }
    let Some(matches) = outputs.borrow_mut().finish()? else { return Ok(summary.errors == 0) };
    if let Some(profile) = profile {
        terminal::tell(&format!("\n{}", profile::render(&project.compiler, &profile, limit)));
    }
    unknown_tags
        .iter()
        .for_each(|cause| if is_vacuous { terminal::error(cause) } else { terminal::warning(cause) });
    summary::print(&summary, flags.setup.count);
    if let Some((path, recording)) = flags.replay.as_ref().zip(recording) {
        Replay::new(&project, flags.setup.host.seed, &summary, &recording).write(path)?;
        terminal::tell(&terminal::escape(&format!("Wrote {}.", path.display())));
    }
    Ok(matches && !is_vacuous && summary.errors == 0)
}
