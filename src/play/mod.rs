//! `nwhost play`. Whatever changes the world is a statement of `nwtest`, compiled and run as a test would run it.
//! So the statements of a session are its test.

mod commands;
mod completion;
mod game;
mod look;
mod names;
mod record;
mod reload;
mod screen;

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use nwhost_compiler::skim;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use self::game::Game;
use crate::host_flags::{HostFlags, milliseconds};
use crate::project::ProjectFlags;
use crate::terminal::{self, escape};

const HISTORY_FILE: &str = ".nwhost_history";

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// A module.toml, a nasher project, a .mod file or a toolset folder; or a folder of scripts, in an empty module
    #[arg(default_value = ".", value_parser = crate::project::module_path())]
    path: PathBuf,
    /// Who joins: a [[player]] of the manifest's, or a plain character of this name [default: the first]
    #[allow(rustdoc::broken_intra_doc_links, reason = "this is help text, whose brackets are TOML")]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The game time that the session may take [default: 24h]
    #[arg(long, value_name = "DURATION", value_parser = milliseconds)]
    max_time: Option<u64>,
    /// Keep campaign variables, databases and players' characters in this folder [default: in memory]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    host: HostFlags,
    #[command(flatten)]
    project: ProjectFlags,
}

/// Plays a session. False if the commands were piped in, and one of them or a script failed.
pub(crate) fn play(flags: Flags) -> anyhow::Result<bool> {
    let game = Game::start(flags)?;
    if io::stdin().is_terminal() { from_terminal(game).map(|()| true) } else { from_pipe(game) }
}

fn from_terminal(game: Game) -> anyhow::Result<()> {
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(1000)?.build();
    let mut editor = Editor::<Game, FileHistory>::with_config(config)?;
    editor.set_helper(Some(game));
    // The prompt works without a history file.
    let history = std::env::home_dir().map(|home| home.join(HISTORY_FILE));
    history.iter().for_each(|file| _ = editor.load_history(file));
    terminal::tell("Type `help` for the commands, or any NWScript. Tab completes, and Ctrl-D quits.");
    loop {
        let input = match editor.readline("> ") {
            Ok(input) => input,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error.into()),
        };
        editor.add_history_entry(input.trim())?;
        history.iter().for_each(|file| _ = editor.append_history(file));
        if editor.helper_mut().expect("it was set").handle_input(&input).is_break() {
            break;
        }
    }
    editor.helper_mut().expect("it was set").finish().map(drop)
}

/// Plays piped commands. Each is printed before its outcome, so the output reads as it would at a terminal.
fn from_pipe(mut game: Game) -> anyhow::Result<bool> {
    let mut input = String::new();
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{FEFF}').trim_end_matches('\r');
        if input.is_empty() && line.trim().is_empty() {
            continue;
        }
        game.say(&format!(
            "{} {}",
            if input.is_empty() { ">" } else { " " },
            escape(&line.replace('\t', "    "))
        ));
        input += line;
        if game.awaits_more(&input) {
            input.push('\n');
        } else if game.handle_input(&std::mem::take(&mut input)).is_break() {
            break;
        }
    }
    if !input.is_empty() {
        _ = game.handle_input(&input);
    }
    game.finish()
}

impl Game {
    fn awaits_more(&self, input: &str) -> bool {
        self.command(input).is_none() && skim(input).is_unfinished
    }
}
