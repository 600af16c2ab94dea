//! The `nwhost` command line: its commands, and what they print.
//! Invariant: the exit code is 0 if all is well, 1 if a script or a comparison failed, and 2 for bad usage or input.

mod api;
mod baseline;
mod build;
mod call;
mod check;
mod diagnostics;
mod disasm;
mod help;
mod host_flags;
mod interrupt;
mod lints;
mod log;
mod lsp;
mod new;
mod output;
mod play;
mod profile;
mod project;
mod reference;
mod run;
mod stock;
mod summary;
mod terminal;
mod test;
mod unsupported_calls;
mod view;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use nwhost_project::{LoadError, Resource, Root};

use crate::project::ProjectFlags;
use crate::watch::Watch;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Run, check and test NWScript modules without the game.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Watch a day in the bundled village
    Demo(run::Flags),
    /// Start a module that runs and has a passing test
    New(new::Flags),
    /// Run one script, or a module
    Run {
        #[command(flatten)]
        subject: run::RunTarget,
        #[command(flatten)]
        flags: run::Flags,
    },
    /// Run a module, and write a replay as one page that any browser opens
    View {
        /// A module or a script, as for `run`
        #[arg(default_value = ".", value_parser = project::module_path())]
        path: PathBuf,
        /// The page to write
        #[arg(long, short, value_name = "FILE.html")]
        output: PathBuf,
        #[command(flatten)]
        setup: run::SetupFlags,
    },
    /// Join a module as a player, at a prompt
    Play(play::Flags),
    /// Report every error and warning, in includes too
    Check {
        /// Scripts, folders of scripts, or modules [default: the module that you are in, or this folder]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        flags: check::Flags,
        /// Check again whenever a file changes
        #[arg(long)]
        watch: bool,
        #[command(flatten)]
        project: ProjectFlags,
    },
    /// Run the tests of a module, or of a folder of scripts
    Test(test::Flags),
    /// Write .ncs bytecode for the game
    Build(build::Flags),
    /// Write .ncs bytecode, with the flags and messages of nwn_script_comp
    Compile,
    /// Copy what a project needs from a game install into one archive, for CI
    Stock(stock::Flags),
    /// List the instructions of a .ncs file
    Disasm(disasm::Flags),
    /// List the engine's routines and their support, or the unsupported calls that a project can reach
    Api(api::Flags),
    /// Serve an editor over standard input and output
    Lsp(lsp::Flags),
    /// Print a script that has a shell complete these commands
    Completions { shell: clap_complete::Shell },
    /// Print a generated page of the manual
    #[command(hide = true)]
    Reference { page: reference::Page },
}

fn main() -> ExitCode {
    // Scripts need a large stack. So does deeply nested source, for the 1 MB that Windows gives this thread.
    nwhost_host::with_stack(run_command)
}

fn run_command() -> ExitCode {
    interrupt::watch();
    if let Some(arguments) = build::drop_in::arguments() {
        return build::drop_in::main(arguments);
    }
    let matches = help::with_examples(Arguments::command()).get_matches();
    let passed = match Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Command::New(flags) => new::create(&flags).map(|()| true),
        Command::Play(flags) => play::play(flags),
        Command::Completions { shell } => help::completions(shell, Arguments::command()).map(|()| true),
        Command::Reference { page } => reference::print(page, &Arguments::command()).map(|()| true),
        Command::Demo(flags) => run::demo(flags),
        Command::View { path, output, setup } => run::view(path, output, setup),
        Command::Run { subject, flags } => run::run(&subject, &flags),
        Command::Check { paths, watch, flags, project } => {
            let paths = project::paths_or_module(&paths);
            watch::maybe(watch, &paths, |watch| check_paths(&paths, &flags, &project, watch))
        }
        Command::Test(flags) => test::test(&flags),
        Command::Build(flags) => build::build(&flags),
        Command::Stock(flags) => stock::copy(flags).map(|()| true),
        Command::Compile => unreachable!("it has a parser of its own"),
        Command::Disasm(flags) => disasm::list(&flags),
        Command::Lsp(flags) => lsp::serve(flags),
        Command::Api(flags) => api::list(&flags).map(|()| true),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.downcast_ref().is_some_and(terminal::is_closed) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(&error);
            ExitCode::from(2)
        }
    }
}

fn check_paths(
    paths: &[PathBuf],
    flags: &check::Flags,
    project: &ProjectFlags,
    mut watch: Option<&mut Watch>,
) -> anyhow::Result<bool> {
    let (mut passed, mut baseline) = (true, flags.baseline()?);
    for (root, project, mut files) in project::open_all(paths, project, project.options())? {
        watch.iter_mut().for_each(|watch| watch.follow(&project));
        if !matches!(root, Root::BesideScript(_)) {
            files.extend(project.dialogs()?.into_iter().filter(Resource::is_plain_dialog));
        }
        passed &= check::check(&root, &project, &files, flags, baseline.as_mut())?;
        // The process is about to end, and freeing a large project's trees would take a share of its time.
        if watch.is_none() {
            std::mem::forget(project);
        }
    }
    baseline.map(baseline::Baseline::finish).transpose()?;
    Ok(passed)
}

fn print_error(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(LoadError::Manifest { path, text, faults }) => {
            terminal::tell(&project::render_faults(path, text, faults));
        }
        _ => terminal::error(&format!("{error:#}")),
    }
}
