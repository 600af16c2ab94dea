//! What a class gives with its levels, from `classes.2da` or else from the figures of the stock classes.

use super::ClassLevels;
use crate::constants::*;
use crate::{Stats, Tables};

/// Later levels are epic: they add the same to every class.
const LAST_ORDINARY_LEVEL: i32 = 20;

#[derive(Clone, Copy)]
struct StockClass {
    hit_die: i32,
    /// The base attack that four levels give.
    attack: i32,
    /// The initials of the saves that grow quickly.
    good_saves: &'static str,
}

impl StockClass {
    fn of(class: i32) -> Option<Self> {
        let (hit_die, attack, good_saves) = match class {
            CLASS_TYPE_BARBARIAN => (12, 4, "F"),
            CLASS_TYPE_BARD | CLASS_TYPE_HARPER => (6, 3, "RW"),
            CLASS_TYPE_CLERIC | CLASS_TYPE_DRUID | CLASS_TYPE_DRAGONDISCIPLE => (8, 3, "FW"),
            CLASS_TYPE_FIGHTER
            | CLASS_TYPE_PALADIN
            | CLASS_TYPE_RANGER
            | CLASS_TYPE_BLACKGUARD
            | CLASS_TYPE_PURPLE_DRAGON_KNIGHT => (10, 4, "F"),
            CLASS_TYPE_MONK | CLASS_TYPE_SHAPECHANGER => (8, 3, "FRW"),
            CLASS_TYPE_ROGUE | CLASS_TYPE_ASSASSIN => (6, 3, "R"),
            CLASS_TYPE_SORCERER | CLASS_TYPE_WIZARD => (4, 2, "W"),
            CLASS_TYPE_ABERRATION | CLASS_TYPE_ELEMENTAL => (8, 3, "W"),
            CLASS_TYPE_ANIMAL | CLASS_TYPE_SHIFTER => (8, 3, "FR"),
            CLASS_TYPE_CONSTRUCT => (10, 3, ""),
            CLASS_TYPE_HUMANOID | CLASS_TYPE_GIANT | CLASS_TYPE_VERMIN => (8, 3, "F"),
            CLASS_TYPE_MONSTROUS => (8, 4, "RW"),
            CLASS_TYPE_FEY => (6, 2, "RW"),
            CLASS_TYPE_DRAGON => (12, 4, "FRW"),
            CLASS_TYPE_UNDEAD => (12, 2, "W"),
            CLASS_TYPE_COMMONER => (4, 2, ""),
            CLASS_TYPE_BEAST => (10, 3, "FR"),
            CLASS_TYPE_MAGICAL_BEAST | CLASS_TYPE_DIVINECHAMPION => (10, 4, "FR"),
            CLASS_TYPE_OUTSIDER => (8, 4, "FRW"),
            CLASS_TYPE_SHADOWDANCER => (8, 3, "R"),
            CLASS_TYPE_ARCANE_ARCHER => (8, 4, "FR"),
            CLASS_TYPE_WEAPON_MASTER => (10, 4, "R"),
            CLASS_TYPE_PALEMASTER => (6, 2, "FW"),
            CLASS_TYPE_DWARVENDEFENDER => (12, 4, "FW"),
            CLASS_TYPE_OOZE => (10, 3, "FW"),
            _ => return None,
        };
        Some(Self { hit_die, attack, good_saves })
    }
}

impl Tables {
    pub(super) fn hit_die(&self, class: i32) -> Option<i32> {
        self.rule("classes", class, "HitDie", StockClass::of(class).map(|stock| stock.hit_die))
    }

    /// A cell of the table that `classes.2da` names for a class in one of its columns.
    pub(super) fn class_rule(
        &self,
        class: i32,
        link: &str,
        row: i32,
        column: &str,
        known: Option<i32>,
    ) -> Option<i32> {
        match self.rule_text("classes", class, link, known.is_some()) {
            Some(table) => self.rule(&table, row, column, known),
            None => known,
        }
    }
}

impl Stats<'_> {
    /// The attack bonus that a creature's levels give, unless NWNX has set another.
    pub fn base_attack(self) -> Option<i32> {
        if let set @ Some(_) = self.sheet()?.base_attack {
            return set;
        }
        let of_class = |class, level| {
            let known = StockClass::of(class).map(|stock| level * stock.attack / 4);
            self.tables.class_rule(class, "AttackBonusTable", level - 1, "BAB", known)
        };
        let (ordinary, epic_levels) = sum_over(&self.sheet()?.classes, of_class);
        Some(ordinary + (epic_levels + 1) / 2)
    }

    /// The natural armour that levels bring by a class's `StatGainTable`, as a dragon disciple's and a pale master's do.
    pub(crate) fn class_armor(self) -> i32 {
        let of_class = |&ClassLevels { class, level, .. }: &ClassLevels| match self
            .tables
            .rules("classes", true)
        {
            Some(_) => self.tables.linked_table("classes", class, "StatGainTable", true).map_or(0, |table| {
                (0..level)
                    .filter_map(|row| table.int(row, "NaturalAC"))
                    .map(|gain| gain.clamp(-255, 255))
                    .sum()
            }),
            None if class == CLASS_TYPE_DRAGONDISCIPLE => 1 + level / 5 + i32::from(level >= 8),
            None if class == CLASS_TYPE_PALEMASTER => 2 + level / 4 * 2,
            None => 0,
        };
        self.sheet().map_or(0, |sheet| sheet.classes.iter().map(of_class).sum())
    }

    /// Fortitude, reflex and will from a creature's levels and its own bonuses, without abilities or feats.
    pub fn base_saves(self) -> Option<[i32; 3]> {
        let sheet = self.sheet()?;
        Some(std::array::from_fn(|save| {
            let column = ["FortSave", "RefSave", "WillSave"][save];
            let of_class = |class, level| {
                let is_good = StockClass::of(class).map(|stock| stock.good_saves.contains(&column[..1]));
                let known = is_good.map(|is_good| if is_good { 2 + level / 2 } else { level / 3 });
                self.tables.class_rule(class, "SavingThrowTable", level - 1, column, known)
            };
            let (ordinary, epic_levels) = sum_over(&sheet.classes, of_class);
            (ordinary + epic_levels / 2).saturating_add(sheet.save_bonuses[save])
        }))
    }
}

/// Sums a figure over the first twenty levels, and counts the rest. We assume that the classes were taken
/// one after another.
fn sum_over(classes: &[ClassLevels], figure: impl Fn(i32, i32) -> Option<i32>) -> (i32, i32) {
    let (mut sum, mut levels) = (0, 0);
    for own in classes {
        let ordinary = own.level.min(LAST_ORDINARY_LEVEL - levels);
        if ordinary > 0 {
            sum += figure(own.class, ordinary).unwrap_or(0).clamp(-255, 255);
        }
        levels += own.level;
    }
    (sum, (levels - LAST_ORDINARY_LEVEL).max(0))
}
