//! One session: its world, and the steps that have led there.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, bail};
use nwhost_compiler::{Span, skim};
use nwhost_host::{Answer, DataFolder, Evaluated};
use nwhost_project::{Project, Resource, Root};
use nwhost_testing::{Fault, Live, PROMPT, Settings};
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::World;

use super::Flags;
use super::commands::unknown_command;
use super::names::{literal, seconds, typed};
use super::record::Step;
use super::screen::Screen;
use crate::project::Game as Install;
use crate::terminal::{self, escape};
use crate::watch::Watch;
use crate::{diagnostics, log, summary};

/// The variable that holds the player, at the prompt and in the test.
pub(super) const PLAYER: &str = "oPC";

pub(super) struct Game {
    pub(super) flags: Flags,
    pub(super) root: Root,
    pub(super) live: Live,
    data: Option<Arc<DataFolder>>,
    pub(super) screen: Rc<RefCell<Screen>>,
    pub(super) steps: Vec<Step>,
    /// What was typed, less the commands that leave the world alone.
    pub(super) history: Vec<String>,
    pub(super) watch: Watch,
    /// Saved files that wait for an error to be mended.
    pub(super) unloaded: BTreeSet<PathBuf>,
    /// The failures that have been shown, by script and place, or by the include that is absent.
    pub(super) failures: BTreeSet<(Bytes, Option<Span>)>,
    pub(super) has_quit: bool,
    has_failed: bool,
}

/// An error that has been shown already.
#[derive(Debug, thiserror::Error)]
#[error("the command failed")]
pub(super) struct AlreadyReported;

impl Game {
    pub(super) fn start(flags: Flags) -> anyhow::Result<Self> {
        let root = match Root::of(&flags.path)? {
            Root::Folder(folder) => match Root::module_in(&folder) {
                Err(nwhost_project::LoadError::NoModule(_)) => Root::Folder(folder),
                module => module?,
            },
            root => root,
        };
        let mut watch = Watch::default();
        watch.follow_root(&root);
        let project = flags.project.open(&root, Install::NamedOrFound)?;
        watch.follow(&project);
        let screen = Rc::default();
        let data = flags.host.data_folder(flags.data.as_deref())?;
        let live = flags.load(project, data.clone(), &screen);
        let (steps, history, unloaded, failures, has_quit, has_failed) = Default::default();
        let mut game = Self {
            flags,
            root,
            live,
            data,
            screen,
            steps,
            history,
            watch,
            unloaded,
            failures,
            has_quit,
            has_failed,
        };
        game.join();
        Ok(game)
    }

    /// Takes a fresh world from the files as they are now.
    pub(super) fn restart(&mut self) -> anyhow::Result<()> {
        self.watch.changes();
        let project = self.open(Install::NamedOrFound)?;
        self.live.host.stop();
        self.show_faults();
        self.live.host.summary().gaps.faults.iter().for_each(|fault| terminal::error(fault));
        self.data = self.data.as_ref().map(|folder| folder.again().map(Arc::new)).transpose()?;
        self.live.host.close_databases();
        self.live = self.flags.load(project, self.data.clone(), &self.screen);
        self.watch.follow(self.live.host.project());
        (self.steps, self.history, self.unloaded, self.failures) = Default::default();
        self.join();
        Ok(())
    }

    /// Opens the project again. Its warnings were shown the first time.
    pub(super) fn open(&self, install: Install) -> anyhow::Result<Project> {
        Ok(self.flags.project.open_quietly(&self.root, install)?)
    }

    /// Restarts the server as a test would, and has the player join again.
    pub(super) fn reboot(&mut self) -> anyhow::Result<()> {
        self.act("TestRestart()")?;
        if self.live.prompt.object(PLAYER).is_none() {
            return Ok(());
        }
        self.act(&format!("{PLAYER} = TestJoin({})", self.player_name()))?;
        self.look("")
    }

    /// The name of the player who joins, as a literal.
    fn player_name(&self) -> String {
        let first = self.live.host.home_project().players().next().map(|player| player.character.name);
        let name = self.flags.player.as_deref().map(typed);
        name.unwrap_or_else(|| literal(&first.unwrap_or_default(), self.world().objects.code_page()))
    }

    fn join(&mut self) {
        self.show_faults();
        let name = self.player_name();
        let mut joined = self.act("#include \"nwtest\"");
        if matches!(self.root, Root::BesideScript(_)) {
            let file = typed(&String::from_utf8_lossy(Resource::on_disk(&self.flags.path).stem()));
            joined = joined.and_then(|()| self.act(&format!("#include {file}")));
        }
        if !self.world().areas.all().is_empty() {
            let statement = format!("object {PLAYER} = TestJoin({name})");
            joined = joined.and_then(|()| self.act(&statement)).and_then(|()| self.look(""));
        }
        self.report_outcome(joined);
    }

    /// Does what was typed. A break ends the session.
    pub(super) fn handle_input(&mut self, input: &str) -> ControlFlow<()> {
        let input = input.trim();
        let reloaded = self.reload_saved();
        self.report_outcome(reloaded);

        let conversation = self.replies();
        let command = self.command(input);
        let outcome = match command {
            Some((command, rest)) => (command.run)(self, rest),
            None => self.print_value(input),
        };
        if command.map_or(skim(input).end > 0, |(command, _)| command.acts) {
            self.history.push(input.into());
            if self.replies() != conversation || command.is_some() && outcome.is_ok() {
                self.offer_replies();
            }
        }
        self.report_outcome(outcome);
        let is_over = self.has_quit || self.screen.borrow().fault.is_some();
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Prints the summary, and says whether nothing has failed.
    pub(super) fn finish(&mut self) -> anyhow::Result<bool> {
        self.live.host.stop();
        self.show_faults();
        if let Some(fault) = self.screen.borrow_mut().fault.take() {
            return Err(fault).context("cannot write to standard output");
        }
        let host = &self.live.host;
        if let Some(profile) = host.profile() {
            let limit = self.flags.host.options().limit(self.world().objects.dialect());
            terminal::tell(&crate::profile::render(&host.project().compiler, &profile, limit));
        }
        let summary = host.summary();
        summary::print(&summary, false);
        Ok(!self.has_failed && summary.errors == 0)
    }

    fn print_value(&mut self, code: &str) -> anyhow::Result<()> {
        self.evaluate(code)?.iter().for_each(|answer| self.say(&escape(&answer.formatted)));
        Ok(())
    }

    pub(super) fn act(&mut self, code: &str) -> anyhow::Result<()> {
        self.evaluate(code).map(drop)
    }

    /// Runs some code and what it sets off in that instant, and notes how a test would do the same.
    pub(super) fn evaluate(&mut self, code: &str) -> anyhow::Result<Option<Answer>> {
        let start_ms = self.world().objects.clock.now_ms();
        let evaluated = self.live.evaluate(code).map_err(|errors| {
            unknown_command(code).unwrap_or_else(|| {
                terminal::tell(&diagnostics::render(&self.live.host.project().compiler, &errors));
                AlreadyReported.into()
            })
        })?;
        self.show_faults();
        let outcome = match evaluated {
            Evaluated::Defined => Ok(None),
            Evaluated::Aborted => {
                let elapsed_ms = self.world().objects.clock.now_ms() - start_ms;
                self.steps.extend(
                    (elapsed_ms > 0).then(|| Step::plain(format!("TestWait({});", seconds(elapsed_ms)))),
                );
                Err(AlreadyReported.into())
            }
            Evaluated::Ran { code, shadows, answer } => {
                self.steps.push(Step::new(code, shadows, answer.as_ref(), self.world().objects.code_page()));
                Ok(answer)
            }
        };
        if self.live.settle() {
            self.steps.push(Step::plain("TestWait(0.0);".into()));
        }
        self.show_faults();
        outcome
    }

    /// Prints a line, which must have been escaped.
    pub(super) fn say(&self, text: &str) {
        self.screen.borrow_mut().say(text);
    }

    pub(super) fn world(&self) -> &World {
        &self.live.host.world
    }

    pub(super) fn player(&self) -> anyhow::Result<ObjectId> {
        match self.live.prompt.object(PLAYER) {
            Some(player) if self.world().objects.is_valid(player) => Ok(player),
            Some(_) => bail!("{PLAYER} is not in the game; `{PLAYER} = TestJoin(\"Name\")` joins again"),
            None => bail!("there is no player, since the module has no area; code still works"),
        }
    }

    /// The replies that the player can choose from, or None outside a conversation.
    pub(super) fn replies(&self) -> Option<Vec<String>> {
        let conversation = self.live.host.conversation(self.player().ok()?)?;
        let replies = conversation.replies.iter().filter(|_| !conversation.is_paused());
        Some(replies.map(|reply| self.live.host.readable(&reply.text)).collect())
    }

    pub(super) fn offer_replies(&self) {
        let Some(replies) = self.replies() else { return };
        if replies.is_empty() {
            self.say("  (The conversation is paused; `wait` for it.)");
        }
        replies
            .iter()
            .zip(1..)
            .for_each(|(reply, number)| self.say(&format!("  {number}. {}", escape(reply))));
    }

    fn report_outcome(&mut self, outcome: anyhow::Result<()>) {
        self.has_failed |= outcome.is_err();
        outcome.err().filter(|error| !error.is::<AlreadyReported>()).iter().for_each(crate::print_error);
    }

    /// Shows the failures since the last call. A script's is shown once, as under `run`.
    fn show_faults(&mut self) {
        for Fault { failure, details, errors, .. } in self.live.take_faults() {
            self.has_failed = true;
            let site = match &failure.absent_include {
                Some(include) => (include.as_str().into(), None),
                None => (failure.script.clone(), failure.span),
            };
            if *failure.script == *PROMPT.as_bytes() {
                terminal::error(&failure.cause);
                log::tell_details(&failure);
            } else if self.failures.insert(site) {
                if !errors.is_empty() {
                    terminal::tell(&diagnostics::render(&self.live.host.project().compiler, &errors));
                }
                log::tell_failure(&failure);
            }
            details.iter().for_each(|detail| terminal::tell(&format!("    {}", escape(detail))));
        }
    }
}

impl Flags {
    pub(super) fn settings(&self) -> Settings {
        self.host.test_settings(self.max_time)
    }

    fn load(&self, project: Project, data: Option<Arc<DataFolder>>, screen: &Rc<RefCell<Screen>>) -> Live {
        let (screen, mut settings) = (Rc::clone(screen), self.settings());
        settings.host.data.folder = data;
        Live::start(project, &settings, Rc::new(move |entry| screen.borrow_mut().echo(entry)))
    }
}
