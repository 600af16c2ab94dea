//! Who goes with whom: players' parties, and the associates that serve a master.
//!
//! An associate is on its master's side for as long as it serves, and keeps its own faction for afterwards.

use std::collections::BTreeMap;

use nwhost_types::{ObjectId, weigh};

use super::factions::Opinion;
use crate::rules::items::OpenStore;
use crate::{Faction, Factions, Hook, HookEvent, Objects};

/// The kinds of associate, numbered as `ASSOCIATE_TYPE_*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associate {
    /// A member of NWN2's roster, who has no such type.
    Companion,
    Henchman,
    AnimalCompanion,
    Familiar,
    Summoned,
    Dominated,
}

/// A faction as scripts see it. Each party of players is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Faction(Faction),
    Party { leader: ObjectId },
}

/// A creature's bonds with others, which few have.
#[derive(Clone, Default)]
pub(crate) struct Relations {
    /// How much better than its own faction it stands with others.
    pub(crate) standing: BTreeMap<Faction, i32>,
    pub(crate) opinions: BTreeMap<ObjectId, Opinion>,
    master: Option<(ObjectId, Associate)>,
    /// Those who serve it, in the order that they joined.
    pub(super) associates: Vec<ObjectId>,
    /// The player who leads this one's party, if that is another.
    leader: Option<ObjectId>,
    pub(crate) possessed_by: Option<ObjectId>,
    pub(crate) possessing: Option<ObjectId>,
    /// For one who is a familiar only while it is possessed, how it served that player before, if at all.
    pub(crate) own_role: Option<Option<Associate>>,
    pub(super) heeds_commands: bool,
    pub(super) last_command: Option<i32>,
    /// The encounter that spawned it.
    pub(crate) encounter: Option<ObjectId>,
    pub(crate) visit: Option<OpenStore>,
    pub(crate) trap_search: crate::areas::trap_search::TrapSearch,
    /// The container that this player is looking into.
    pub(crate) open_container: Option<ObjectId>,
    pub(crate) load: crate::rules::items::Load,
}

impl Objects {
    #[inline]
    pub(crate) fn relations(&self, id: ObjectId) -> Option<&Relations> {
        self.creature(id)?.relations.as_deref()
    }

    pub(crate) fn master_of(&self, id: ObjectId) -> Option<ObjectId> {
        Some(self.relations(id)?.master?.0)
    }

    pub(crate) fn role_of(&self, id: ObjectId) -> Option<Associate> {
        Some(self.relations(id)?.master?.1)
    }

    pub(crate) fn associates(&self, master: ObjectId) -> &[ObjectId] {
        let associates = self.relations(master).map_or(&[][..], |relations| &relations.associates);
        self.meter.visit(associates.len());
        associates
    }

    pub(crate) fn relations_mut(&mut self, id: ObjectId) -> Option<&mut Relations> {
        Some(self.creature_mut(id)?.relations.get_or_insert_default())
    }
}

impl<'w> Factions<'w> {
    pub fn master(self, id: ObjectId) -> Option<ObjectId> {
        self.objects.master_of(id)
    }

    /// What a creature is to its master.
    pub fn role(self, id: ObjectId) -> Option<Associate> {
        self.objects.role_of(id)
    }

    /// Those who serve a master, in the order they joined.
    pub fn associates(self, master: ObjectId) -> &'w [ObjectId] {
        self.objects.associates(master)
    }

    pub(super) fn associates_in(self, master: ObjectId, role: Associate) -> impl Iterator<Item = ObjectId> {
        self.associates(master).iter().copied().filter(move |&id| self.role(id) == Some(role))
    }

    /// The player who leads the party of a player or an associate.
    pub fn party_leader(self, id: ObjectId) -> Option<ObjectId> {
        match self.side(id)? {
            Side::Party { leader } => Some(leader),
            Side::Faction(_) => None,
        }
    }

    /// The players in a creature's party, in the order they joined the game.
    pub fn party(self, id: ObjectId) -> Vec<ObjectId> {
        let leader = self.party_leader(id);
        self.players.online().iter().copied().filter(|&player| self.party_leader(player) == leader).collect()
    }

    /// The creature at the top of an associate's chain of masters, or else the object itself.
    #[inline]
    pub(crate) fn top_master(self, id: ObjectId) -> ObjectId {
        self.chain_of_command(id).last().unwrap_or(id)
    }

    pub(crate) fn side(self, id: ObjectId) -> Option<Side> {
        let principal = self.with_faction(self.top_master(id))?;
        Some(if principal.is_player() {
            Side::Party {
                leader: self.objects.relations(principal.id).and_then(|it| it.leader).unwrap_or(principal.id),
            }
        } else {
            Side::Faction(principal.faction)
        })
    }

    fn chain_of_command(self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(id), move |&id| {
            self.master(id).inspect(move |_| self.objects.meter.visit(1))
        })
    }
}

subsystem! {
    /// Changes who is in a player's party, and who serves a master.
    pub struct Parties = parties();
    changes objects: Objects, scheduler: Scheduler, log: Log, listeners: Listeners;
    reads tables: Tables, players: Players, factions: FactionTable;
    used by Companions;
}

impl Parties<'_> {
    /// Has an NPC serve a creature. Fails if it has a master already, or would come to serve itself.
    pub fn add_associate(&mut self, master: ObjectId, id: ObjectId, role: Associate) -> Option<()> {
        let is_free = self.objects.creature(id)?.account.is_none() && self.factions().master(id).is_none();
        (is_free && self.factions().chain_of_command(master).all(|above| above != id)).then_some(())?;
        if let Some(hook) =
            self.objects.creature(master).and_then(|_| self.scheduler.hook(HookEvent::AddAssociate, master))
        {
            let hook = hook.with("ASSOCIATE_OBJECT_ID", id);
            self.scheduler
                .defer_unless_skipped(hook, move |world| world.parties().add_associate(master, id, role));
            return Some(());
        }
        self.objects.relations_mut(master)?.associates.push(id);
        self.objects.relations_mut(id)?.master = Some((master, role));
        Some(())
    }

    /// Sends an associate back to its own faction, once NWNX's scripts have heard of it.
    pub fn dismiss(&mut self, id: ObjectId) {
        match self.parting_hook(id) {
            Some(hook) => {
                self.scheduler.defer_unless_skipped(hook, move |world| world.parties().release_associate(id))
            }
            None => _ = self.release_associate(id),
        }
    }

    fn parting_hook(&mut self, id: ObjectId) -> Option<Box<Hook>> {
        Some(
            self.scheduler
                .hook(HookEvent::RemoveAssociate, self.objects.master_of(id)?)?
                .with("ASSOCIATE_OBJECT_ID", id),
        )
    }

    /// Sends an associate back to its own faction at once.
    pub fn release_associate(&mut self, id: ObjectId) -> Option<()> {
        let master = self.factions().master(id)?;
        if let Some(hook) = self.parting_hook(id) {
            self.scheduler.raise_late(hook);
        }
        if self.objects.is_possessed_familiar(id) {
            self.unpossess(master);
        }
        self.objects.relations_mut(id)?.master = None;
        let associates = &mut self.objects.relations_mut(master)?.associates;
        associates.retain(|&other| other != id);
        let searched = associates.len();
        self.objects.meter.scan(searched);
        Some(())
    }

    /// Moves a player into the party of another.
    pub fn join_party(&mut self, player: ObjectId, member: ObjectId) {
        let are_players = self.players.online().contains(&player) && self.players.online().contains(&member);
        if are_players && !self.factions().share_faction(player, member) {
            self.leave_party(player);
            self.set_leader(player, self.factions().party_leader(member));
        }
    }

    /// Leaves a player in a party alone. We assume that the longest-playing member takes a leader's place.
    pub fn leave_party(&mut self, player: ObjectId) {
        if self.factions().party_leader(player) == Some(player)
            && let Some(&heir) = self.factions().party(player).iter().find(|&&other| other != player)
        {
            self.lead_party(heir);
        }
        self.set_leader(player, None);
    }

    pub fn lead_party(&mut self, leader: ObjectId) {
        for member in self.factions().party(leader).into_iter().filter(|_| leader > ObjectId::INVALID) {
            self.set_leader(member, Some(leader).filter(|_| member != leader));
        }
    }

    /// Frees a creature that is leaving the world from its bonds. Only companions, henchmen and thralls outlast a master.
    pub(crate) fn detach(&mut self, id: ObjectId) {
        self.events().leave_encounter(id);
        self.release_associate(id);
        // The list is taken whole, so that none of them has to be looked for in it.
        let relations = self.objects.creature_mut(id).and_then(|creature| creature.relations.as_mut());
        for associate in relations.map(|it| std::mem::take(&mut it.associates)).unwrap_or_default() {
            let role = self.factions().role(associate);
            if !matches!(role, Some(Associate::Companion | Associate::Henchman | Associate::Dominated)) {
                self.events().destroy(associate, 0);
            }
            self.release_associate(associate);
        }
        if id > ObjectId::INVALID {
            self.leave_party(id);
        }
    }

    fn set_leader(&mut self, player: ObjectId, leader: Option<ObjectId>) {
        if let Some(relations) = self.objects.relations_mut(player) {
            relations.leader = leader;
        }
    }
}

weigh! {
    Relations { standing, opinions, associates }
    Faction {}
    Opinion {}
}
