//! Feats and their daily uses, and which skills a creature can use.

use nwhost_types::{EffectKind, ItemProperty, ObjectId};

use super::Sheet;
use crate::constants::*;
use crate::{Sheets, Stats, Tables};

/// Ends a chain of successors that a table has tied in a loop.
const LONGEST_CHAIN: usize = 64;

impl Sheet {
    /// A count of a feat's uses as NWNX reports it. We assume that the game counts 100 for a feat that has no limit.
    pub fn reported_uses(uses: i32) -> i32 {
        if uses == i32::MAX { 100 } else { uses }
    }
}

impl Tables {
    fn feat_uses_per_day(&self, sheet: &Sheet, feat: i32) -> Option<i32> {
        let listed = self.optional_rule("feat", feat, "USESPERDAY", stock_uses(feat))?.min(255);
        let extra =
            |feat, label, uses| if sheet.feats.contains(&feat) { self.ruleset(label, uses) } else { 0 };
        Some(match feat {
            FEAT_STUNNING_FIST => {
                let monk = sheet.level_in(CLASS_TYPE_MONK);
                // A first-level animal has one use (measured by NWNX's test of its Creature plugin).
                (monk + (sheet.level() - monk) / 4).max(1)
                    + extra(FEAT_EXTRA_STUNNING_ATTACK, "FEAT_EXTRA_STUNNING_ATTACK_USES", 3)
            }
            FEAT_TURN_UNDEAD => {
                listed
                    + sheet.modifier(ABILITY_CHARISMA).max(0)
                    + extra(FEAT_EXTRA_TURNING, "FEAT_EXTRA_TURNING_BONUS_TURNS", 6)
            }
            FEAT_SMITE_EVIL | FEAT_SMITE_GOOD => {
                listed + extra(FEAT_EXTRA_SMITING, "EXTRA_SMITING_BONUS_USES", 2)
            }
            FEAT_BARD_SONGS | 355..=373 => listed + extra(FEAT_EXTRA_MUSIC, "EXTRA_MUSIC_BONUS_USES", 4),
            _ if listed < 0 => return None,
            _ => listed,
        })
    }
}

impl Stats<'_> {
    /// A creature's own feats, and then those of what it wears and of its effects.
    pub fn feats(self) -> impl Iterator<Item = i32> {
        let own = self.sheet().into_iter().flat_map(move |sheet| sheet.feats.iter().copied());
        own.chain(self.worn_feats())
    }

    /// Whether a creature has a feat or a successor of it, with uses left or not.
    pub fn has_feat(self, feat: i32) -> bool {
        self.best_feat(feat).is_some()
    }

    /// Whether a creature has this very feat, of its own or from an item or effect.
    pub fn knows_feat(self, feat: i32) -> bool {
        self.sheet()
            .is_some_and(|sheet| sheet.feats.contains(&feat) || self.worn_feats().any(|it| it == feat))
    }

    /// The uses that a rest gives, or `i32::MAX` for a feat that has no limit.
    pub fn daily_feat_uses(self, feat: i32) -> i32 {
        let Some((sheet, feat)) = self.sheet().zip(self.best_feat(feat)) else { return 0 };
        self.tables.feat_uses_per_day(sheet, feat).unwrap_or(i32::MAX)
    }

    /// The uses that are left until the next rest, or `i32::MAX` for a feat that has no limit.
    pub fn feat_uses(self, feat: i32) -> i32 {
        let Some((sheet, feat)) = self.sheet().zip(self.best_feat(feat)) else { return 0 };
        let spent = sheet.spent_uses.get(&feat).copied().unwrap_or(0);
        self.tables.feat_uses_per_day(sheet, feat).map_or(i32::MAX, |uses| (uses - spent).max(0))
    }

    /// What a feat adds by a row of `ruleset.2da`, if the creature has that very feat.
    pub(crate) fn feat_bonus(self, feat: i32, label: &str, stock: i32) -> i32 {
        if self.knows_feat(feat) { self.tables.ruleset(label, stock) } else { 0 }
    }

    /// Whether a creature has ranks in a skill, or needs none to use it.
    pub fn can_use_skill(self, skill: i32) -> bool {
        // In NWN2 `SKILL_RIDE` is 28, which only the project's table can describe.
        let known =
            (0..=SKILL_RIDE).contains(&skill).then_some(!matches!(skill, 0 | 2 | 9 | 13 | 15 | 16 | 19 | 21));
        let needs_none = || self.tables.rule("skills", skill, "Untrained", known.map(i32::from)) == Some(1);
        self.sheet().is_some_and(|sheet| sheet.ranks(skill) > 0 || needs_none())
    }

    fn worn_feats(self) -> impl Iterator<Item = i32> {
        let bonus_feats = self.worn_properties().filter(move |(_, it)| it.kind == ItemProperty::BONUS_FEAT);
        let given = self.objects.effect_parts(self.id, EffectKind::BonusFeat);
        bonus_feats
            .filter_map(move |(_, it)| self.tables.rule("iprp_feats", it.subtype, "FeatIndex", None))
            .chain(given.map(move |part| part.ints[0]))
    }

    /// The last in a feat's chain of successors that the creature has.
    pub fn best_feat(self, feat: i32) -> Option<i32> {
        self.sheet()?;
        let successor =
            |&feat: &i32| self.tables.optional_rule("feat", feat, "SUCCESSOR", stock_successor(feat));
        std::iter::successors(Some(feat), successor)
            .take(LONGEST_CHAIN)
            .filter(|&it| self.knows_feat(it))
            .last()
    }
}

impl Sheets<'_> {
    /// Spends one of a feat's daily uses, and returns whether there was one to spend.
    pub fn spend_feat_use(&mut self, id: ObjectId, feat: i32) -> bool {
        let left = self.stats(id).feat_uses(feat);
        if (1..i32::MAX).contains(&left) {
            self.change_spent_uses(id, feat, 1);
        }
        left > 0
    }

    /// Gives back some of the uses that were spent, or with a negative number spends more.
    pub fn regain_feat_uses(&mut self, id: ObjectId, feat: i32, uses: i32) {
        self.change_spent_uses(id, feat, -uses);
    }

    fn change_spent_uses(&mut self, id: ObjectId, feat: i32, change: i32) {
        let best = self.stats(id).best_feat(feat);
        let Some((feat, sheet)) = best.zip(self.objects.sheet_mut(id)) else { return };
        let spent = sheet.spent_uses.entry(feat).or_default();
        *spent = spent.saturating_add(change).max(0);
    }
}

/// The chains of rage, wild shape, elemental shape and bard song.
fn stock_successor(feat: i32) -> Option<i32> {
    match feat {
        FEAT_BARD_SONGS => Some(355),
        FEAT_BARBARIAN_RAGE => Some(326),
        FEAT_ELEMENTAL_SHAPE => Some(340),
        FEAT_WILD_SHAPE => Some(335),
        326..=330 | 335..=338 | 340 | 341 | 355..=372 => Some(feat + 1),
        _ => None,
    }
}

/// The daily uses of the base classes' feats.
fn stock_uses(feat: i32) -> Option<i32> {
    match feat {
        FEAT_STUNNING_FIST => Some(-1),
        199 | 211 | 223 | FEAT_BARD_SONGS | 293 | 296 | 299 | 301..=308 | 310 | 324 | FEAT_SMITE_GOOD => {
            Some(1)
        }
        297 | 340 => Some(2),
        FEAT_TURN_UNDEAD | 341 | 342 => Some(3),
        326..=328 => Some(feat - 324),
        329..=331 => Some(feat - 325),
        335..=339 => Some(feat - 333),
        355..=373 => Some(feat - 353),
        _ => None,
    }
}
