//! Encounters: outlines on the ground that spawn a wave of creatures when an enemy walks in.
//!
//! The rules were measured by OpenWinter. `encounter_budget.rs` says how large a wave is.

use std::sync::Arc;

use nwhost_types::{Location, ObjectId, ResRef, Vector, weigh};

use super::encounter_budget::{Choice, budget};
use crate::constants::*;
use crate::{
    Attitude, Attribute, EventSlot, Events, Factions, ObjectKind, Objects, Signal, Tables, Task, World,
};

/// No wave is larger, whatever its encounter says.
const LARGEST_WAVE: i32 = 1000;
/// The values of the stock `encdifficulty.2da`.
const STOCK_DIFFICULTIES: [i32; 5] = [0, 1, 2, 5, 9];
/// How far along each axis from the intruder the members of a party count.
const PARTY_REACH: f32 = 30.0;

/// What an encounter remembers.
#[derive(Clone, Default)]
pub(crate) struct EncounterState {
    /// The creatures of the wave that are still alive.
    wave: Vec<ObjectId>,
    /// The last creature of any kind that stepped in.
    intruder: ObjectId,
    /// The points that it has not spent.
    pool: f64,
    /// What the wave cost, less what its dead were worth.
    points_in_play: f64,
    /// The number with which a script has switched it on.
    activation: Option<i32>,
}

/// What an encounter spawns, and where.
#[derive(Clone, Debug, Default)]
pub struct EncounterList {
    pub creatures: Vec<EncounterCreature>,
    /// Positions in the area, each with a facing.
    pub spawn_points: Vec<(Vector, f32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct EncounterCreature {
    pub resref: ResRef,
    pub challenge_rating: f32,
    /// Whether a spawning has at most one.
    pub unique: bool,
}

impl Objects {
    pub fn is_from_encounter(&self, id: ObjectId) -> bool {
        self.relations(id).is_some_and(|relations| relations.encounter.is_some())
    }

    /// Whether an encounter is active, as the number that a script has set.
    pub fn encounter_activation(&self, id: ObjectId) -> i32 {
        let given = self.zone(id).and_then(|zone| zone.encounter.activation);
        if self.flag(id, Attribute::Active) { given.unwrap_or(1) } else { 0 }
    }

    pub fn activate_encounter(&mut self, id: ObjectId, activation: i32) {
        self.set_attribute(id, Attribute::Active, (activation != 0).into());
        if let Some(state) = self.encounter_mut(id) {
            state.activation = Some(activation);
        }
    }

    /// Whether an object is an encounter that is switched off, and so has no heartbeat.
    pub(crate) fn is_inactive_encounter(&self, id: ObjectId) -> bool {
        self.attribute(id, Attribute::Active) == Some(0)
    }

    /// How many creatures of an encounter's wave are still alive.
    pub fn wave_size(&self, id: ObjectId) -> Option<usize> {
        Some(self.zone(id)?.encounter.wave.len())
    }

    pub fn encounter_list(&self, id: ObjectId) -> Option<&EncounterList> {
        self.get(id)?.blueprint.roster.as_deref()
    }

    /// Changes what one encounter spawns, or where.
    pub fn edit_encounter_list(
        &mut self,
        id: ObjectId,
        change: impl FnOnce(&mut EncounterList),
    ) -> Option<()> {
        let mut list = self.encounter_list(id)?.clone();
        self.meter.visit(list.creatures.len() + list.spawn_points.len());
        change(&mut list);
        self.edit_blueprint(id, |blueprint| blueprint.roster = Some(Arc::new(list)))
    }

    fn encounter_mut(&mut self, id: ObjectId) -> Option<&mut EncounterState> {
        Some(&mut self.get_mut(id)?.zone.as_mut()?.encounter)
    }
}

impl Tables {
    /// What an `ENCOUNTER_DIFFICULTY_*` adds to a party's level, unless there is no such row.
    pub fn encounter_difficulty(&self, row: i32) -> Option<i32> {
        let stock = STOCK_DIFFICULTIES.get(usize::try_from(row).ok()?).copied();
        self.optional_rule("encdifficulty", row, "VALUE", stock)
    }
}

impl Events<'_> {
    /// Notes that a creature has died or gone. After the last, its encounter is exhausted and may reset.
    pub(crate) fn leave_encounter(&mut self, creature: ObjectId) -> Option<()> {
        let id = self.objects.relations(creature)?.encounter?;
        let worth = self.tables.encounter_points(self.objects.sheet(creature)?.challenge_rating);
        let state = self.objects.encounter_mut(id)?;
        state.wave.remove(state.wave.iter().position(|&other| other == creature)?);
        state.points_in_play = (state.points_in_play - worth).max(0.0);
        state.wave.is_empty().then_some(())?;

        self.objects.activate_encounter(id, 0);
        self.scheduler.signal(id, Signal::Plain(EventSlot::Exhausted));
        let number = |attribute| self.objects.attribute(id, attribute);
        let (most, spawns) = (number(Attribute::MostSpawns)?, number(Attribute::Spawns)?);
        let comes_back =
            self.objects.flag(id, Attribute::Resets) && !self.objects.flag(id, Attribute::SingleShot);
        if comes_back && (most < 0 || spawns < most) {
            // The least delay keeps a wave that dies as it appears from stopping time.
            let delay_ms = (1000 * number(Attribute::ResetSeconds)?.max(0) as u64).max(crate::TICK_MS);
            self.scheduler.post(delay_ms, id, Task::Reset);
        }
        Some(())
    }

    /// Has an encounter consider a creature that has stepped in, after its enter script.
    pub(super) fn enter_encounter(&mut self, id: ObjectId, creature: ObjectId) {
        if self.objects.attribute(id, Attribute::Active).is_some() {
            self.objects.encounter_mut(id).expect("an encounter is a zone").intruder = creature;
            self.scheduler.post(0, id, Task::Ambush(creature));
        }
    }
}

impl Factions<'_> {
    /// Whether a creature may set an encounter off. We assume that a DM does not.
    pub(crate) fn sets_off_encounter(self, id: ObjectId, creature: ObjectId) -> bool {
        let account = self.objects.get(creature).and_then(|creature| creature.account());
        let counts = account.map_or(!self.objects.flag(id, Attribute::PlayerOnly), |it| !it.dungeon_master);
        let is_watched = self.objects.area(self.objects.area_of(id)).is_some_and(|it| !it.players.is_empty());
        counts && is_watched && self.attitude(id, creature) == Some(Attitude::Enemy)
    }

    /// The levels of the players and their associates around a creature that an encounter is hostile to.
    fn levels_against(self, tables: &Tables, id: ObjectId, intruder: ObjectId) -> Vec<i32> {
        let centre = self.objects.position(intruder);
        let counts = |&member: &ObjectId| {
            let offset = self.objects.position(member) - centre;
            offset.x.abs().max(offset.y.abs()) <= PARTY_REACH
                && !self.objects.is_dead(member)
                && self.party_leader(member).is_some()
                && self.attitude(id, member) == Some(Attitude::Enemy)
        };
        let level = |member| Some(tables.earned_level(self.objects.sheet(member)?));
        let near = self.objects.within(intruder, OBJECT_TYPE_CREATURE, 2.0 * PARTY_REACH);
        near.into_iter().filter(counts).filter_map(level).collect()
    }
}

impl World {
    /// Spawns a wave for the party around an intruder, if the encounter is active and has none out.
    pub fn trigger_encounter(&mut self, id: ObjectId, intruder: ObjectId) -> Option<()> {
        (self.objects.flag(id, Attribute::Active) && self.objects.zone(id)?.encounter.wave.is_empty())
            .then_some(())?;
        let roster = Arc::clone(self.objects.get(id)?.blueprint.roster.as_ref()?);
        let number = |attribute| self.objects.attribute(id, attribute);
        let difficulty = self.tables.encounter_difficulty(number(Attribute::Difficulty)?).unwrap_or(0);
        let most = number(Attribute::MostCreatures)?.clamp(1, LARGEST_WAVE);
        let sizes = number(Attribute::FewestCreatures)?.clamp(0, most) as usize..=most as usize;
        let levels = self.factions().levels_against(&self.tables, id, intruder);

        let state = self.objects.encounter_mut(id)?;
        state.pool += budget(&levels, difficulty);
        let (pool, points_in_play) = (Some(state.pool).filter(|&pool| pool > 0.0)?, state.points_in_play);
        self.objects.meter.visit(roster.creatures.len() * most as usize);
        let choice = Choice::new(&self.tables, &roster.creatures, sizes);
        let wave = choice.choose(self.objects.random(id), pool, points_in_play);

        let (from, here) = (self.objects.position(intruder), self.objects.location(id)?);
        // Reversed, so that the first of equally far points wins.
        let points = roster.spawn_points.iter().rev().map(|&(position, _)| position);
        let position = points.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        let position = position.unwrap_or(here.position);
        let centre = self.objects.place_at(Location { position, facing: 0.0, ..here })?;
        for (resref, points) in wave {
            let position = self.navigation().free_spot(ObjectId::INVALID, centre, 0.0).position;
            let location = Location { position, facing: 0.0, ..here };
            let Some(creature) = self.create(OBJECT_TYPE_CREATURE, resref, location, b"") else { continue };
            self.objects.relations_mut(creature)?.encounter = Some(id);
            let state = self.objects.encounter_mut(id)?;
            state.wave.push(creature);
            state.pool = (state.pool - points).max(0.0);
            state.points_in_play += points;
        }
        Some(())
    }

    /// Takes an encounter out of the world at once. Its creatures stay.
    pub fn destroy_encounter(&mut self, id: ObjectId) {
        if self.objects.kind(id) == Some(ObjectKind::Encounter) {
            self.remove(id);
        }
    }

    /// Switches an exhausted encounter on again. It spawns at once if someone who may set it off is inside.
    pub(crate) fn reset_encounter(&mut self, id: ObjectId) -> Option<()> {
        self.objects.activate_encounter(id, 1);
        let spawns = self.objects.attribute(id, Attribute::Spawns)?;
        self.objects.set_attribute(id, Attribute::Spawns, spawns.saturating_add(1));
        let zone = self.objects.zone(id)?;
        if zone.residents.iter().any(|&creature| self.factions().sets_off_encounter(id, creature)) {
            self.trigger_encounter(id, zone.encounter.intruder);
        }
        let state = self.objects.encounter_mut(id)?;
        (state.pool, state.points_in_play) = (0.0, 0.0);
        Some(())
    }
}

weigh!(EncounterState { wave });
