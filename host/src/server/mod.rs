//! The server around a world: its vault of characters, its restarts, and the modules that it goes on to.

mod characters;
mod modules;
mod spawning;
mod vault;

use nwhost_types::ObjectId;
use nwhost_world::LogKind;

pub(crate) use self::characters::Characters;
pub(crate) use self::modules::Modules;
use crate::Host;

/// How a server comes to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Every character is saved.
    ShutDown,
    /// No script runs, and no character is saved.
    Crash,
}

impl Host {
    /// Ends a run. If it has a data folder, the server shuts down, so that the next run finds its characters.
    pub fn stop(&mut self) {
        if self.keeps_data() {
            self.shut_down();
        }
    }

    /// Does what a server does last: it runs NWNX's shutdown script, and saves every character, as NWNX's list of
    /// events says. We assume that no player's leaving events run.
    fn shut_down(&mut self) {
        let script = self.environment().get("NWNX_CORE_SHUTDOWN_SCRIPT").filter(|_| !self.is_halted());
        if let Some(script) = script.cloned() {
            self.unnested(|host| host.execute_script(&script, ObjectId::MODULE));
        }
        self.save_all_characters();
        self.flush_log();
    }

    /// Ends the server, and some time later starts one with the project's own module, which has yet to run its first
    /// script. A routine may call this, and its script goes on in the new world.
    pub fn restart(&mut self, ending: Ending, downtime_ms: u64) {
        if ending == Ending::ShutDown {
            self.shut_down();
        }
        self.go_home();
        self.load_anew(b"", downtime_ms);
    }

    /// Takes a fresh world of the present project, and keeps what outlasts a server. That is also all that belongs to
    /// the run and not to the game: its time, its accounts and its mocks.
    fn load_anew(&mut self, name: &[u8], downtime_ms: u64) {
        self.flush_log();
        self.retire_tracks();
        let (chance, now_ms) = (self.world.objects.chance(), self.world.objects.now_ms());
        let earlier = self.replace_world(chance.after_restart(), now_ms + downtime_ms);
        self.world.tables.inherit_missing(&earlier.tables);
        self.world.uuids().skip_runs(self.data_options.earlier_runs());
        self.budget = self.given_budget;
        self.chunks.of_world.scripts.clear();
        self.characters.forget_joined();
        self.restart_data();
        self.follow_world();
        self.world.log().write(LogKind::Load, ObjectId::MODULE, name, Vec::new());
    }
}
