//! Players who take over another creature, watch a cutscene, or ask to respawn.

use nwhost_types::{Dialect, ObjectId};

use crate::creatures::Associate;
use crate::{Attribute, EventSlot, Factions, Hook, HookEvent, Objects, Parties, Scheduler, Signal};

impl Objects {
    pub fn is_dungeon_master(&self, id: ObjectId) -> bool {
        self.account(id).is_some_and(|account| account.dungeon_master || self.flag(id, Attribute::PlayerDm))
    }

    /// The familiar that a player of the Enhanced Edition is in. It stands for the player meanwhile, and the
    /// character does not (measured by OpenWinter).
    #[inline]
    pub fn possessed_familiar(&self, player: ObjectId) -> Option<ObjectId> {
        let body = self.relations(player)?.possessing?;
        let is_own = self.master_of(body) == Some(player) && self.role_of(body) == Some(Associate::Familiar);
        (is_own && self.dialect() == Dialect::Ee).then_some(body)
    }

    /// Whether a player is in another body than their own.
    pub fn is_possessing(&self, player: ObjectId) -> bool {
        self.relations(player).is_some_and(|relations| relations.possessing.is_some())
    }

    /// Whether a creature is a familiar that its master is in.
    pub fn is_possessed_familiar(&self, id: ObjectId) -> bool {
        self.master_of(id).is_some_and(|master| self.possessed_familiar(master) == Some(id))
    }

    /// Starts or ends a creature's cutscene mode. It is plot for as long as that lasts.
    pub fn set_cutscene(&mut self, id: ObjectId, is_on: bool) {
        if self.attribute(id, Attribute::InCutscene) != Some((!is_on).into()) {
            return;
        }
        self.set_attribute(id, Attribute::InCutscene, is_on.into());
        let plot = is_on || self.flag(id, Attribute::WasPlot);
        let was_plot = std::mem::replace(&mut self.existing(id).plot, plot);
        self.set_attribute(id, Attribute::WasPlot, (is_on && was_plot).into());
    }
}

impl Scheduler {
    /// Fires the module's event for a button that a player has pressed.
    pub fn signal_button(&mut self, player: ObjectId, slot: EventSlot) {
        self.signal(ObjectId::MODULE, Signal::By(slot, player));
    }
}

impl Factions<'_> {
    /// The player who has taken over a creature.
    pub fn possessor_of_body(self, id: ObjectId) -> Option<ObjectId> {
        self.objects.relations(id)?.possessed_by.filter(|player| self.players.online().contains(player))
    }
}

impl Parties<'_> {
    /// Has a DM take over any NPC, or a player their own familiar.
    pub fn possess(&mut self, player: ObjectId, id: ObjectId) -> Option<()> {
        let is_own = self.factions().master(id) == Some(player)
            && self.factions().role(id) == Some(Associate::Familiar);
        let is_free =
            self.objects.creature(id)?.account.is_none() && self.factions().possessor_of_body(id).is_none();
        (is_free && (is_own || self.objects.is_dungeon_master(player))).then_some(())?;
        if is_own && let Some(hook) = self.scheduler.hook(HookEvent::PossessFamiliar, player) {
            self.scheduler.defer_unless_skipped(hook.with("FAMILIAR", id), move |world| {
                world.parties().possess(player, id)
            });
            return Some(());
        }
        self.unpossess(player);
        self.objects.relations_mut(id)?.possessed_by = Some(player);
        self.objects.relations_mut(player)?.possessing = Some(id);
        Some(())
    }

    /// Has a player take over any NPC in the same area, which is their familiar for that long, as in NWNX.
    pub fn possess_as_familiar(&mut self, player: ObjectId, id: ObjectId) -> Option<()> {
        let is_possible = self.objects.is_player(player)
            && self.objects.relations(player).is_none_or(|it| it.possessing.is_none())
            && self.objects.creature(id)?.account.is_none()
            && self.factions().possessor_of_body(id).is_none()
            && self.objects.area_of(id) == self.objects.area_of(player);
        is_possible.then_some(())?;
        let own_role = self.factions().role(id).filter(|_| self.factions().master(id) == Some(player));
        self.release_associate(id);
        self.add_associate(player, id, Associate::Familiar)?;
        self.objects.relations_mut(id)?.own_role = Some(own_role);
        if self.scheduler.has_new_hooks() {
            self.scheduler.resume_later(player, move |world| _ = world.parties().possess(player, id));
            return Some(());
        }
        self.possess(player, id)
    }

    /// Sends a player back to their own body, unless NWNX's scripts keep them in their familiar.
    pub fn return_to_body(&mut self, player: ObjectId) {
        match self.unpossessing_hook(player) {
            Some(hook) => {
                self.scheduler.defer_unless_skipped(hook, move |world| world.parties().unpossess(player))
            }
            None => _ = self.unpossess(player),
        }
    }

    fn unpossessing_hook(&mut self, player: ObjectId) -> Option<Box<Hook>> {
        let familiar = self.objects.possessed_familiar(player)?;
        Some(self.scheduler.hook(HookEvent::UnpossessFamiliar, player)?.with("FAMILIAR", familiar))
    }

    /// Sends a player back to their own body at once.
    pub fn unpossess(&mut self, player: ObjectId) -> Option<()> {
        if let Some(hook) = self.unpossessing_hook(player) {
            self.scheduler.raise_late(hook);
        }
        let body = self.objects.relations(player)?.possessing?;
        self.objects.relations_mut(player)?.possessing = None;
        self.objects.relations_mut(body)?.possessed_by = None;
        if let Some(own_role) = self.objects.relations_mut(body)?.own_role.take() {
            self.release_associate(body);
            own_role.and_then(|role| self.add_associate(player, body, role));
        }
        Some(())
    }
}
