//! A creature's own figures, before any item or effect changes them.

use std::collections::{BTreeMap, BTreeSet};

use nwhost_types::{ObjectId, weigh};

use super::{LevelStats, Memorized, SpecialAbility, SpellLevel};
use crate::constants::*;
use crate::{InventoryEntry, Objects, Speed, Stats, Tables};

/// We assume this limit. NWNWiki says that a purse can hold any unsigned number.
const MOST_GOLD: i32 = 999_999_999;

/// A creature's character sheet: its own figures, before any item or effect changes them.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub speed: Speed,
    /// How far the creature sees, in metres.
    pub sight: f32,
    pub hearing: f32,
    /// A `RACIAL_TYPE_*`.
    pub race: i32,
    /// A `GENDER_*`.
    pub gender: i32,
    /// An `APPEARANCE_TYPE_*`, if it is not the usual one of the race.
    pub appearance: Option<i32>,
    /// A `CREATURE_SIZE_*`, if it does not follow from the appearance.
    pub size: Option<i32>,
    /// Scores in the order of `ABILITY_*`, with the race's adjustments made.
    pub abilities: [i32; 6],
    /// Its classes, in the order that they were taken up. There is at least one.
    pub classes: Vec<ClassLevels>,
    /// Ranks by `SKILL_*`.
    pub skills: BTreeMap<i32, i32>,
    pub feats: BTreeSet<i32>,
    /// How often it has used each feat since its last rest.
    pub spent_uses: BTreeMap<i32, i32>,
    pub special_abilities: Vec<SpecialAbility>,
    pub natural_armor: i32,
    /// What it adds to its classes' fortitude, reflex and will saves.
    pub save_bonuses: [i32; 3],
    /// The hit points that changes of level have added to the blueprint's.
    pub gained_hit_points: i32,
    /// The bonus from worn items that the blueprint's hit points allow for.
    pub starting_outfit_constitution: i32,
    /// What its levels brought, as far as that is known. [`Sheets::level_records`] makes up the rest.
    pub levels: Vec<LevelStats>,
    /// The base attack bonus that NWNX has put in the place of its classes'.
    pub base_attack: Option<i32>,
    /// The spell resistance that NWNX has given it.
    pub spell_resistance: i32,
    /// Its morals, from 0, which is evil, to 100, which is good.
    pub good_evil: i32,
    /// Its ethics, from 0, which is chaotic, to 100, which is lawful.
    pub law_chaos: i32,
    pub experience: i32,
    pub challenge_rating: f32,
    pub gold: i32,
    /// The item blueprints that it starts with, by `INVENTORY_SLOT_*`.
    pub equipment: BTreeMap<i32, InventoryEntry>,
}

/// What a creature has of one class.
#[derive(Clone, Debug, Default)]
pub struct ClassLevels {
    /// A `CLASS_TYPE_*`.
    pub class: i32,
    pub level: i32,
    pub domains: [Option<i32>; 2],
    pub school: Option<i32>,
    /// The class's spells by their level, from 0 to 9.
    pub spells: BTreeMap<i32, SpellLevel>,
}

impl Default for Sheet {
    /// A first-level human commoner of no convictions, with the game's medium perception range.
    fn default() -> Self {
        Self {
            speed: Speed::Normal,
            sight: 20.0,
            hearing: 20.0,
            race: RACIAL_TYPE_HUMAN,
            gender: GENDER_MALE,
            appearance: None,
            size: None,
            abilities: [10; 6],
            classes: vec![ClassLevels::new(CLASS_TYPE_COMMONER, 1)],
            skills: BTreeMap::new(),
            feats: BTreeSet::new(),
            spent_uses: BTreeMap::new(),
            special_abilities: Vec::new(),
            natural_armor: 0,
            save_bonuses: [0; 3],
            gained_hit_points: 0,
            starting_outfit_constitution: 0,
            levels: Vec::new(),
            base_attack: None,
            spell_resistance: 0,
            good_evil: 50,
            law_chaos: 50,
            experience: 0,
            challenge_rating: 0.0,
            gold: 0,
            equipment: BTreeMap::new(),
        }
    }
}

impl ClassLevels {
    pub fn new(class: i32, level: i32) -> Self {
        Self { class, level, ..Self::default() }
    }
}

impl Sheet {
    pub const MOST_LEVELS: i32 = 60;
    pub const MOST_CLASSES: usize = 8;
    /// The abilities as the game's tables and files name them.
    pub const ABILITY_LABELS: [&str; 6] = ["Str", "Dex", "Con", "Int", "Wis", "Cha"];

    /// Its levels in all classes together.
    pub fn level(&self) -> i32 {
        self.classes.iter().map(|own| own.level).sum()
    }

    pub fn class(&self, class: i32) -> Option<&ClassLevels> {
        self.classes.iter().find(|own| own.class == class)
    }

    pub fn class_mut(&mut self, class: i32) -> Option<&mut ClassLevels> {
        self.classes.iter_mut().find(|own| own.class == class)
    }

    pub fn level_in(&self, class: i32) -> i32 {
        self.class(class).map_or(0, |own| own.level)
    }

    pub fn ranks(&self, skill: i32) -> i32 {
        self.skills.get(&skill).copied().unwrap_or(0)
    }

    /// The modifier of one of its own scores.
    pub(crate) fn modifier(&self, ability: i32) -> i32 {
        self.abilities[ability as usize].div_euclid(2) - 5
    }
}

/// The `ABILITY_*` that a table names.
pub(crate) fn ability_named(name: &[u8]) -> Option<i32> {
    let index = Sheet::ABILITY_LABELS.iter().position(|label| label.as_bytes().eq_ignore_ascii_case(name))?;
    Some(index as i32)
}

impl Objects {
    #[inline]
    pub fn sheet(&self, id: ObjectId) -> Option<&Sheet> {
        Some(&self.creature(id)?.sheet)
    }

    /// Gives the creature a sheet of its own, if it still shares its blueprint's.
    pub fn sheet_mut(&mut self, id: ObjectId) -> Option<&mut Sheet> {
        Some(&mut self.creature_mut(id)?.sheet)
    }
}

subsystem! {
    /// Changes a creature's own stats: its hit points, gold, alignment, and uses of feats and spells.
    pub struct Sheets = sheets();
    changes objects: Objects;
    reads tables: Tables, effects: EffectState;
    used by Combat, Inventories, Items, Leveling, Lifecycle;
}

impl Sheets<'_> {
    /// Gives a creature gold, or with a negative amount takes it. Returns the change that it could bear.
    pub fn add_gold(&mut self, id: ObjectId, amount: i32) -> i32 {
        let Some(creature) = self.objects.sheet_mut(id) else { return 0 };
        let before = creature.gold.clamp(0, MOST_GOLD);
        creature.gold = before.saturating_add(amount).clamp(0, MOST_GOLD);
        creature.gold - before
    }
}

impl Tables {
    /// An `APPEARANCE_TYPE_*`. Those of the seven playable races have their races' numbers.
    pub(crate) fn appearance(&self, sheet: &Sheet) -> Option<i32> {
        let known = (0..=RACIAL_TYPE_HUMAN).contains(&sheet.race).then_some(sheet.race);
        sheet.appearance.or_else(|| self.rule("racialtypes", sheet.race, "Appearance", known))
    }
}

impl Stats<'_> {
    pub fn appearance(self) -> Option<i32> {
        self.tables.appearance(self.sheet()?)
    }

    pub fn has_playable_race(self) -> bool {
        let Some(&Sheet { race, .. }) = self.sheet() else { return false };
        let known = (0..=RACIAL_TYPE_HUMAN).contains(&race);
        self.tables.rule("racialtypes", race, "PlayerRace", Some(known.into())) == Some(1)
    }

    /// A `CREATURE_SIZE_*`. Without `appearance.2da`, gnomes and halflings are small and all else is medium.
    pub fn size(self) -> Option<i32> {
        let sheet = self.sheet()?;
        let of_appearance = || {
            let appearance = self.appearance()?;
            let known = match appearance {
                RACIAL_TYPE_GNOME | RACIAL_TYPE_HALFLING => Some(CREATURE_SIZE_SMALL),
                0..=RACIAL_TYPE_HUMAN => Some(CREATURE_SIZE_MEDIUM),
                _ => None,
            };
            self.tables.rule("appearance", appearance, "SIZECATEGORY", known)
        };
        Some(sheet.size.or_else(of_appearance).unwrap_or(CREATURE_SIZE_MEDIUM))
    }
}

weigh! {
    Sheet { classes, skills, feats, spent_uses, special_abilities, levels, equipment }
    ClassLevels { spells }
    SpellLevel { known, memorized }
    Memorized {}
    SpecialAbility {}
}
