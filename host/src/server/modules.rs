//! Going on to another module, by the rules that OpenWinter measured (MODULE_TRANSITIONS.md).

use std::mem::{replace, swap};
use std::sync::Arc;

use nwhost_project::{Destination, Project};
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::Player;
use rustc_hash::FxHashMap;

use crate::Host;
use crate::exec::scripts::ScriptId;

/// The most modules that may follow one another while the clock stands still.
const MOST_IN_AN_INSTANT: usize = 32;

#[derive(Default)]
pub(crate) struct Modules {
    /// The project that the host was given, while another module runs.
    home: Option<Arc<Project>>,
    /// The scripts of each module that has run and does not now, by their names.
    idle_scripts: Vec<(Arc<Project>, FxHashMap<Bytes, ScriptId>)>,
    /// The module that a script has asked for, with the name that it gave.
    next: Option<(Bytes, Destination)>,
    /// When the module last changed, and how often it had in that instant.
    changes: (u64, usize),
}

impl Host {
    /// The project that the host was given. Its settings hold whichever module runs.
    pub fn home_project(&self) -> &Arc<Project> {
        self.modules.home.as_ref().unwrap_or(&self.project)
    }

    /// Ends this module once the running script has, and goes on to the one of a name. False if that is not at hand.
    pub fn start_module(&mut self, name: Bytes) -> bool {
        let (now_ms, (then_ms, count)) = (self.world.objects.now_ms(), self.modules.changes);
        self.modules.changes = (now_ms, if then_ms == now_ms { count + 1 } else { 1 });
        let lookup = match self.code_page().decode(&name) {
            _ if self.modules.changes.1 > MOST_IN_AN_INSTANT => Err(format!(
                "StartNewModule ran more than {MOST_IN_AN_INSTANT} times in one instant, so time cannot pass"
            )),
            name => self.home_project().module_named(&name),
        };
        self.modules.next = self.world.tables.found(lookup).map(|destination| (name, destination));
        self.world.scheduler.end();
        self.modules.next.is_some()
    }

    /// Carries the players into the module that a script has asked for, if one has. It loads before they enter, and
    /// no event marks their leaving.
    pub(crate) fn change_module(&mut self) -> bool {
        let Some((name, destination)) = self.modules.next.take() else { return false };
        let online = self.world.players.online().to_vec();
        // We assume that the server saves them on the way, and that those who were in one party stay so.
        let leaders: Vec<_> = online.iter().map(|&id| self.world.factions().party_leader(id)).collect();
        let party: Vec<_> = online.iter().map(|&id| self.traveller(id)).collect();
        self.save_all_characters();
        match destination {
            Destination::Home => self.go_home(),
            Destination::Other(project) => self.use_project(project),
        }
        self.load_anew(&name, 0);
        self.run_until(self.world.objects.now_ms());
        let arrived: Vec<_> = party.into_iter().map(|player| self.admit(player?)).collect();
        for (&player, leader) in arrived.iter().zip(leaders) {
            let leader = online.iter().position(|&id| Some(id) == leader).and_then(|at| arrived[at]);
            player
                .zip(leader)
                .into_iter()
                .for_each(|(it, leader)| self.world.parties().join_party(it, leader));
        }
        true
    }

    fn traveller(&mut self, id: ObjectId) -> Option<Player> {
        let (file, name) = (self.character_file(id)?, self.world.objects.character_name(id)?);
        let saved = self.world.tables.found(self.world.tables.character_in(&file, &name));
        Some(Player { saved, ..self.world.objects.account(id)?.player(name) })
    }

    /// Has the next world be of the host's own project.
    pub(crate) fn go_home(&mut self) {
        self.modules.next = None;
        if let Some(home) = self.modules.home.clone() {
            self.use_project(home);
        }
    }

    /// Goes back to a project as a new run does, or a snapshot.
    pub(crate) fn reset_modules(&mut self, away: Option<Arc<Project>>) {
        self.go_home();
        self.modules.changes = (0, 0);
        away.into_iter().for_each(|project| self.use_project(project));
    }

    /// The project of the running module, unless it is the host's own.
    pub(crate) fn other_project(&self) -> Option<Arc<Project>> {
        self.modules.home.as_ref().map(|_| self.project.clone())
    }

    fn use_project(&mut self, project: Arc<Project>) {
        if Arc::ptr_eq(&project, &self.project) {
            return;
        }
        let Modules { home, idle_scripts, .. } = &mut self.modules;
        let known = idle_scripts.iter().position(|(idle, _)| Arc::ptr_eq(idle, &project));
        let mut by_name = known.map(|at| idle_scripts.swap_remove(at).1).unwrap_or_default();
        swap(&mut by_name, &mut self.scripts.by_name);
        let earlier = replace(&mut self.project, project);
        idle_scripts.push((earlier.clone(), by_name));
        *home = home.take().or(Some(earlier)).filter(|home| !Arc::ptr_eq(home, &self.project));
        // A chunk may include a file of its module.
        self.chunks.compiled.clear();
    }
}
