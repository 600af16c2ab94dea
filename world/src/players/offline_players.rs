//! What the world keeps of a player who has left, so that the same character comes back.

use std::collections::BTreeMap;

use nwhost_types::{Bytes, Census, Effect, EffectKind, Location, ObjectId, weigh};

use crate::objects::lifecycle::SavedState;
use crate::{Faction, Lifecycle, Objects, Players, Variables, World};

#[derive(Clone)]
pub(crate) struct OfflinePlayer {
    /// A player keeps one id until the server restarts (Lexicon, Object).
    pub(crate) id: ObjectId,
    account: Bytes,
    full_name: Bytes,
    /// None if the character was not saved as it left, and so comes back from an older file.
    pub(crate) character: Option<StoredObject>,
    pub(crate) variables: Variables,
    pub(crate) place: Option<Location>,
    pub(crate) effects: Vec<Effect>,
    /// We assume that factions remember a player.
    pub(crate) standing: BTreeMap<Faction, i32>,
}

/// An object that has been put away, with all that it holds.
#[derive(Clone)]
pub(crate) struct StoredObject {
    pub(crate) saved: SavedState,
    variables: Variables,
    /// What it holds, each item with the slot that it is worn in.
    contents: Vec<(Option<usize>, StoredObject)>,
}

impl Players {
    pub(crate) fn offline_names(&self) -> impl Iterator<Item = &Bytes> {
        self.offline.keys()
    }

    /// Whether a character's player has gone, while the scripts for that still run.
    #[inline]
    pub(crate) fn is_leaving(&self, id: ObjectId) -> bool {
        self.leaving.contains_key(&id)
    }

    /// Whether a player of this name has left, and would come back as they were.
    pub fn remembers(&self, name: &[u8]) -> bool {
        self.offline.get(name).is_some_and(|offline| offline.character.is_some())
    }

    /// Whether a player of this name has been here since the module loaded, and has left.
    pub fn has_left(&self, name: &[u8]) -> bool {
        self.offline.contains_key(name)
    }

    /// Has a player who has left come back with the sheet and items of their file.
    pub fn forget_character(&mut self, name: &[u8]) {
        self.offline.get_mut(name).into_iter().for_each(|offline| offline.character = None);
    }

    /// Takes the effects with a tag from a player who has left.
    pub fn remove_offline_effects(&mut self, id: ObjectId, tag: &[u8]) {
        for offline in self.offline.values_mut().filter(|offline| offline.id == id) {
            offline.effects.retain(|effect| effect.tag.as_deref() != Some(tag));
        }
    }

    /// Forgets all of a player who has left.
    pub fn forget(&mut self, name: &[u8]) {
        self.offline.remove(name);
    }

    /// The name that a character who has left joins under, by its account and its whole name.
    pub fn offline_named(&self, account: &[u8], full_name: &[u8]) -> Option<Bytes> {
        let is_meant = |it: &OfflinePlayer| *it.account == *account && *it.full_name == *full_name;
        self.offline.iter().find(|(_, offline)| is_meant(offline)).map(|(name, _)| name.clone())
    }
}

impl Objects {
    pub(crate) fn store(&mut self, id: ObjectId) -> StoredObject {
        let contents =
            self.existing(id).held().into_iter().map(|(slot, item)| (slot, self.store(item))).collect();
        let stored = StoredObject {
            saved: SavedState::of(self.existing(id)),
            variables: self.locals.list(id),
            contents,
        };
        self.meter.allocate(Census::bytes_of(&stored.variables));
        stored
    }
}

impl Lifecycle<'_> {
    /// Makes a new object what one that was put away had been.
    pub(crate) fn restore_stored(&mut self, id: ObjectId, kept: StoredObject) {
        self.apply_saved_state(id, kept.saved);
        self.objects.set_variables(id, &kept.variables);
        for (slot, item) in kept.contents {
            let Some(new) = self.allocate(&item.saved.blueprint, item.saved.tag.clone()) else {
                return;
            };
            self.items().stow(new, id, slot);
            self.restore_stored(new, item);
        }
        self.sheets().update_hit_points(id);
    }
}

impl World {
    /// Puts a character away, and gives the name that it comes back under.
    pub(crate) fn store_player(&mut self, id: ObjectId, place: Option<Location>) -> Bytes {
        // We assume that a player comes back in their own shape.
        self.end_effects_where(id, |effect| effect.part().kind == EffectKind::Polymorph);
        let mut character = self.objects.store(id);
        let latest = std::mem::take(&mut character.variables);
        let variables = self.players.leaving.remove(&id).unwrap_or(latest);
        let account = self.objects.account(id).map(|account| account.name.clone()).unwrap_or_default();
        let full_name = self.objects.existing(id).name().into();
        let effects = self.objects.portable_effects(id);
        let standing = self.objects.relations(id).map(|it| it.standing.clone()).unwrap_or_default();
        let name = character.saved.blueprint.name.clone();
        let character = Some(character);
        let offline =
            OfflinePlayer { id, account, full_name, character, variables, place, effects, standing };
        self.players.offline.insert(name.clone(), offline);
        name
    }

    /// The id of a player who joins. What was pending for an earlier visit is dropped.
    pub(super) fn player_id(&mut self, offline: Option<&OfflinePlayer>) -> ObjectId {
        let Some(offline) = offline else { return self.objects.locals.add_object(true) };
        self.reschedule(0);
        self.objects.locals.bring_back(offline.id);
        offline.id
    }
}

weigh! {
    OfflinePlayer { character, variables, effects, standing }
    StoredObject { saved, variables, contents }
}
