//! Reputation: how one object regards another, from 0 to 100.
//!
//! It is the sum of how the one's faction regards the other's, the other's own standing with that faction,
//! and the one's personal opinion.

use std::collections::{BTreeMap, BTreeSet};

use nwhost_types::{Dialect, ObjectId};

use super::Side;
use crate::constants::*;
use crate::{Attribute, Faction, Module, Object, ObjectKind, Shared, World};

/// The reputations of an enemy, a stranger and a friend.
const WORST: i32 = 0;
const MIDDLING: i32 = 50;
const BEST: i32 = 100;
/// Where the bands of reputation end (nwscript.nss).
const BEST_OF_ENEMY: i32 = 10;
const WORST_OF_FRIEND: i32 = 90;

/// An area's settings for fights between players.
const NO_PVP: i32 = 0;
const PARTY_PVP: i32 = 1;
const FULL_PVP: i32 = 2;

/// The band that a reputation falls in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attitude {
    Friend,
    Enemy,
    Neutral,
}

impl Attitude {
    pub(super) fn of(reputation: i32) -> Self {
        match reputation {
            ..=BEST_OF_ENEMY => Self::Enemy,
            WORST_OF_FRIEND.. => Self::Friend,
            _ => Self::Neutral,
        }
    }
}

/// A personal adjustment, which may fade.
#[derive(Clone)]
pub(crate) struct Opinion {
    amount: i32,
    /// When it was formed by the calendar, and how long it takes to fade away.
    fading: Option<(i64, u64)>,
}

impl Opinion {
    fn amount_at(&self, clock_ms: i64) -> i32 {
        let Some((formed_ms, duration_ms)) = self.fading else { return self.amount };
        let left_ms = (duration_ms as i64 - (clock_ms - formed_ms)).max(0);
        (i64::from(self.amount) * left_ms / (duration_ms as i64).max(1)) as i32
    }
}

impl Faction {
    /// The faction of a `STANDARD_FACTION_*`.
    pub fn standard(constant: i32) -> Option<Self> {
        match constant {
            STANDARD_FACTION_HOSTILE => Some(Self::HOSTILE),
            STANDARD_FACTION_COMMONER => Some(Self::COMMONER),
            STANDARD_FACTION_MERCHANT => Some(Self::MERCHANT),
            STANDARD_FACTION_DEFENDER => Some(Self::DEFENDER),
            _ => None,
        }
    }

    /// The game's `repute.2da`. Custom factions start neutral to all but the hostile.
    fn default_regard(self, other: Self) -> i32 {
        match (self, other) {
            _ if self == other => BEST,
            (Self::HOSTILE, _) | (_, Self::HOSTILE) => WORST,
            (Self::MERCHANT, Self::DEFENDER) | (Self::DEFENDER, Self::COMMONER | Self::MERCHANT) => BEST,
            _ => MIDDLING,
        }
    }
}

/// How factions regard each other, and who belongs to which. A creature's own standing and opinions are in its
/// relations, so this changes only when a creature comes, goes or changes faction.
#[derive(Clone)]
pub(crate) struct FactionTable {
    /// How the first regards the second, where that is not the default.
    reputations: Shared<BTreeMap<(Faction, Faction), i32>>,
    /// Each creature under its own faction, whichever side it serves.
    members: Shared<BTreeSet<(Faction, ObjectId)>>,
}

impl FactionTable {
    pub(crate) fn new(module: &Module) -> Self {
        let reputations = module.reputations.iter().map(|&(from, to, value)| ((from, to), value));
        Self { reputations: BTreeMap::from_iter(reputations).into(), members: Shared::default() }
    }

    pub(crate) fn add_member(&mut self, faction: Faction, creature: ObjectId) {
        self.members.insert((faction, creature));
    }

    pub(crate) fn remove_member(&mut self, faction: Faction, creature: ObjectId) {
        self.members.remove(&(faction, creature));
    }

    fn regard(&self, faction: Faction, other: Faction) -> i32 {
        self.reputations
            .get(&(faction, other))
            .map_or_else(|| faction.default_regard(other), |&value| value.clamp(WORST, BEST))
    }
}

subsystem! {
    /// Who is on whose side, and how one object regards another.
    pub struct Factions = factions();
    reads objects: Objects, players: Players, factions: FactionTable;
    used by Clients, Companions, FactionsMut, Journals, Parties, Search, Traps;
    read by RosterView;
}

impl<'w> Factions<'w> {
    /// How `source` regards `target`. A player regards others as they regard that player.
    pub fn reputation(self, source: ObjectId, target: ObjectId) -> Option<i32> {
        let opinion = |holder, of| {
            let opinions = &self.objects.relations(holder)?.opinions;
            let opinion = opinions.get(&of).or_else(|| opinions.get(&self.top_master(of)))?;
            Some(opinion.amount_at(self.objects.clock.calendar_ms()))
        };
        let (shared, personal) = match (self.side(source)?, self.side(target)?) {
            _ if source == target => (BEST, None),
            (Side::Faction(faction), _) => (self.standing(faction, target)?, opinion(source, target)),
            (_, Side::Faction(faction)) => {
                let own = opinion(source, target).filter(|_| source < ObjectId::INVALID);
                (self.standing(faction, source)?, own.or_else(|| opinion(target, source)))
            }
            (one, other) if one == other => (BEST, opinion(source, target)),
            _ => (MIDDLING, opinion(self.top_master(source), target)),
        };
        Some((shared + personal.unwrap_or(0)).clamp(WORST, BEST))
    }

    pub fn attitude(self, source: ObjectId, target: ObjectId) -> Option<Attitude> {
        self.reputation(source, target).map(Attitude::of)
    }

    /// How `source` may treat `target`: where players may not fight each other they are friends, as are the
    /// members of a party unless the area allows all fighting. We assume that this is the game's rule.
    pub fn reaction(self, source: ObjectId, target: ObjectId) -> Option<Attitude> {
        let pvp = self.pvp_in(self.objects.area_of(source));
        let are_in_parties = || self.party_leader(source).and(self.party_leader(target)).is_some();
        Some(match self.attitude(source, target)? {
            _ if source == target => Attitude::Friend,
            _ if pvp == NO_PVP && are_in_parties() => Attitude::Friend,
            Attitude::Neutral if pvp == NO_PVP => Attitude::Friend,
            Attitude::Friend if pvp >= FULL_PVP => Attitude::Neutral,
            attitude => attitude,
        })
    }

    /// An area's setting is never above the server's (measured by OpenWinter), under which allies can be harmed
    /// only from the hardcore difficulty on (Lexicon, GetIsReactionTypeFriendly).
    fn pvp_in(self, area: ObjectId) -> i32 {
        let own = self.objects.attribute(area, Attribute::PlayerVersusPlayer).unwrap_or(FULL_PVP);
        let difficulty = self.objects.attribute(ObjectId::MODULE, Attribute::GameDifficulty);
        let is_lenient =
            self.objects.dialect() == Dialect::Ee && difficulty < Some(GAME_DIFFICULTY_CORE_RULES);
        if is_lenient { own.min(PARTY_PVP) } else { own }
    }

    /// How a whole faction regards an object.
    pub fn standing(self, faction: Faction, target: ObjectId) -> Option<i32> {
        let target = self.with_faction(self.top_master(target))?;
        let own = self.objects.relations(target.id).and_then(|relations| relations.standing.get(&faction));
        Some((self.factions.regard(faction, target.faction) + own.unwrap_or(&0)).clamp(WORST, BEST))
    }

    /// The faction of anything but a member of a party, which is a faction alone.
    pub fn faction(self, id: ObjectId) -> Option<Faction> {
        if let Side::Faction(faction) = self.side(id)? { Some(faction) } else { None }
    }

    pub fn share_faction(self, a: ObjectId, b: ObjectId) -> bool {
        self.side(a).is_some_and(|side| self.side(b) == Some(side))
    }

    /// The creatures on a member's side, players first, each in the order that they came.
    pub fn faction_members(self, member: ObjectId) -> Vec<ObjectId> {
        let faction = self.faction(member);
        let mut members = self.party(member);
        if let Some(faction) = faction {
            let own = self.factions.members.range((faction, ObjectId(0))..(faction, ObjectId::INVALID));
            let own = own.map(|&(_, id)| id).inspect(|_| self.objects.meter.visit(1));
            members.extend(own.filter(|&id| self.master(id).is_none()));
        }
        let mut next = 0;
        while let Some(&master) = members.get(next) {
            members.extend(self.associates(master));
            next += 1;
        }
        self.objects.meter.visit(members.len());
        if faction.is_some() {
            members.sort_unstable();
        }
        members
    }

    /// An object of a kind that has a faction.
    pub(crate) fn with_faction(self, id: ObjectId) -> Option<&'w Object> {
        self.objects.get(id).filter(|object| {
            object.kind == ObjectKind::Creature || object.fixture.is_some() || object.zone.is_some()
        })
    }
}

subsystem! {
    /// Changes factions, reputations and personal opinions.
    pub struct FactionsMut = factions_mut();
    changes objects: Objects, factions: FactionTable;
    reads players: Players;
    used by Lifecycle, Traps;
}

impl FactionsMut<'_> {
    /// Sets how one faction regards another.
    pub fn set_regard(&mut self, faction: Faction, other: Faction, reputation: i32) {
        self.factions.reputations.insert((faction, other), reputation.clamp(WORST, BEST));
    }

    /// Makes two players like or dislike each other. Nothing happens unless both are in the game.
    pub fn set_liking(&mut self, player: ObjectId, other: ObjectId, likes: bool) {
        if [player, other].iter().all(|id| self.players.online().contains(id)) {
            for (one, another) in [(player, other), (other, player)] {
                match likes {
                    true => self.clear_opinion(one, another),
                    false => self.set_opinion(one, another, Attitude::Enemy, None),
                }
            }
        }
    }

    pub fn set_standing(&mut self, faction: Faction, target: ObjectId, reputation: i32) {
        let target = self.factions().top_master(target);
        let Some(object) = self.objects.get(target) else { return };
        let shared = self.factions.regard(faction, object.faction);
        if let Some(relations) = self.objects.relations_mut(target) {
            relations.standing.insert(faction, reputation.clamp(WORST, BEST) - shared);
        }
    }

    /// Changes how the faction of a member regards a creature. A party, a placeable or a plot member speaks for none
    /// (Lexicon, AdjustReputation). An NPC stands for its whole faction (Lexicon, AdjustFactionReputation).
    pub fn adjust_standing(&mut self, member: ObjectId, target: ObjectId, amount: i32) -> Option<()> {
        self.objects.get(member).filter(|it| !it.plot && it.kind != ObjectKind::Placeable)?;
        let faction = self.factions().faction(member)?;
        let is_for_faction = self.objects.dialect() == Dialect::Ee && self.objects.creature(target).is_some();
        // We assume that a faction does not turn on itself for the sake of one member.
        match self.factions().faction(target).filter(|&other| is_for_faction && other != faction) {
            Some(other) => {
                let after = self.factions.regard(faction, other).saturating_add(amount);
                self.set_regard(faction, other, after);
            }
            None => self.adjust_own_standing(faction, target, amount),
        }
        Some(())
    }

    /// Has a member's faction share what it holds against an offender, unless the faction is not global (BioWare's
    /// description of repute.fac).
    pub(super) fn tell_faction_of(&mut self, member: ObjectId, offender: ObjectId, amount: i32) {
        if let Some(faction) = self.factions().faction(member)
            && amount != 0
            && !self.objects.module.local_factions.contains(&faction)
        {
            self.adjust_own_standing(faction, offender, amount);
        }
    }

    fn adjust_own_standing(&mut self, faction: Faction, target: ObjectId, amount: i32) {
        if let Some(before) = self.factions().standing(faction, target) {
            self.set_standing(faction, target, before.saturating_add(amount));
        }
    }

    /// Gives a creature a personal opinion of another object, which fades if it has a duration.
    pub fn set_opinion(
        &mut self,
        source: ObjectId,
        target: ObjectId,
        attitude: Attitude,
        duration_ms: Option<u64>,
    ) {
        let Some(object) = self.objects.get(source) else { return };
        let Some(shared) = self.factions().standing(object.faction, target) else { return };
        let is_ee = self.objects.dialect() == Dialect::Ee;
        let amount = match attitude {
            Attitude::Friend => BEST,
            // A plot creature does not turn hostile (Lexicon, GetPlotFlag).
            Attitude::Enemy if is_ee && object.plot && !object.is_player() => return,
            Attitude::Enemy => -BEST,
            // Members of one faction go by what that thinks (Lexicon, SetIsTemporaryNeutral).
            Attitude::Neutral if is_ee && self.factions().share_faction(source, target) => 0,
            Attitude::Neutral => MIDDLING - shared,
        };
        self.set_opinion_by(source, target, amount, duration_ms);
    }

    pub(super) fn set_opinion_by(
        &mut self,
        source: ObjectId,
        target: ObjectId,
        amount: i32,
        duration_ms: Option<u64>,
    ) {
        let fading = duration_ms.map(|duration_ms| (self.objects.clock.calendar_ms(), duration_ms));
        let Some(relations) = self.objects.relations_mut(source) else { return };
        let mut opinions = std::mem::take(&mut relations.opinions);
        if opinions.insert(target, Opinion { amount, fading }).is_none() && opinions.len().is_power_of_two() {
            // Those who have gone are forgotten now and then. A player may come back.
            self.objects.meter.visit(opinions.len());
            opinions.retain(|&other, _| self.objects.is_valid(other) || other > ObjectId::INVALID);
        }
        self.objects.relations_mut(source).expect("it had opinions").opinions = opinions;
    }

    pub fn clear_opinion(&mut self, source: ObjectId, target: ObjectId) {
        if let Some(relations) = self.objects.relations_mut(source) {
            relations.opinions.remove(&target);
        }
    }

    /// Moves an NPC into a faction at a script's request. That works for no other object, and for no associate
    /// (Lexicon, ChangeFaction).
    pub fn change_faction(&mut self, id: ObjectId, faction: Faction) {
        let is_free = self.objects.creature(id).is_some() && self.factions().master(id).is_none();
        if is_free || self.objects.dialect() == Dialect::Nwn2 {
            self.set_faction(id, faction);
        }
    }

    pub fn set_faction(&mut self, id: ObjectId, faction: Faction) {
        if self.factions().with_faction(id).is_some_and(|object| !object.is_player()) {
            self.set_own_faction(id, faction);
        }
    }

    /// Gives an object its own faction.
    pub(crate) fn set_own_faction(&mut self, id: ObjectId, faction: Faction) {
        let object = self.objects.existing(id);
        let former = std::mem::replace(&mut object.faction, faction);
        if object.creature.is_some() {
            self.factions.remove_member(former, id);
            self.factions.add_member(faction, id);
        }
    }
}

impl World {
    /// Stops the creatures around an NPC, and has it and its enemies among them be neutral for a while
    /// (nwscript.nss). We assume that it takes them out of combat, since BioWare's scripts then talk to the player.
    pub fn surrender(&mut self, id: ObjectId) {
        const RADIUS_METRES: f32 = 10.0;
        const TRUCE_MS: u64 = 180_000;
        if self.objects.creature(id).is_none() || self.objects.is_player(id) {
            return;
        }
        for other in self.objects.within(id, OBJECT_TYPE_CREATURE, RADIUS_METRES) {
            self.clear_actions(other);
            self.combat().leave_combat(other);
            for (one, another) in [(id, other), (other, id)] {
                if self.factions().attitude(one, another) == Some(Attitude::Enemy) {
                    self.factions_mut().set_opinion(one, another, Attitude::Neutral, Some(TRUCE_MS));
                }
            }
        }
    }

    /// The members of a creature's faction: all, or those that a viewer sees. A viewer sees itself.
    pub fn allies(&self, id: ObjectId, viewer: Option<ObjectId>) -> Vec<ObjectId> {
        let Some(viewer) = viewer else { return self.factions().faction_members(id) };
        let sight = self.objects.sheet(viewer).map_or(0.0, |it| it.sight);
        let mut near = self.objects.within(viewer, OBJECT_TYPE_CREATURE, sight);
        near.retain(|&other| {
            self.factions().share_faction(id, other)
                && (other == viewer || self.perceiver(viewer).senses(other).seen)
        });
        near
    }

    /// The allies whose levels count. In a party those are the players, whoever asks (measured by OpenWinter).
    pub fn allies_with_levels(&self, id: ObjectId, viewer: Option<ObjectId>) -> Vec<ObjectId> {
        let mut allies = self.allies(id, viewer);
        if self.objects.dialect() == Dialect::Ee && self.factions().party_leader(id).is_some() {
            allies.retain(|&ally| self.objects.is_player(ally));
            if allies.is_empty() && viewer.is_some_and(|viewer| self.factions().share_faction(id, viewer)) {
                allies.push(self.factions().top_master(id));
            }
        }
        allies
    }
}
