//! An object's stats. The rules of each topic add theirs in their own files.

use nwhost_types::EffectKind;
use nwhost_types::EffectKind::*;

use crate::constants::*;
use crate::{Mode, Sheet};

/// The most that items and effects together may add.
#[derive(Clone, Copy, Debug)]
pub struct BonusLimits {
    pub attack: i32,
    pub damage: i32,
    pub save: i32,
    pub ability: i32,
    /// The most that they may take from an ability.
    pub ability_penalty: i32,
    pub skill: i32,
}

impl Default for BonusLimits {
    fn default() -> Self {
        Self { attack: 20, damage: 100, save: 20, ability: 12, ability_penalty: 30, skill: 50 }
    }
}

subsystem! {
    /// One object's stats as they are now: its sheet, with all that its items and effects add. Nothing is cached,
    /// so no stat can go stale. An object that lacks a stat, or is invalid, gives `None` or 0.
    pub struct Stats = stats(id);
    reads objects: Objects, tables: Tables, effects: EffectState;
    used by Inventories, Actions, Combat, Items, Leveling, Perception, Rolls, Sheets, Traps;
    read by Navigation, Perceiver, Saving, Stats;
}

impl<'w> Stats<'w> {
    #[inline]
    pub(crate) fn sheet(self) -> Option<&'w Sheet> {
        self.objects.sheet(self.id)
    }

    pub(crate) fn has_effect(self, kind: EffectKind) -> bool {
        self.objects.has_effect(self.id, kind)
    }

    #[inline]
    pub(crate) fn is_in_mode(self, mode: Mode) -> bool {
        self.objects.is_in_mode(self.id, mode)
    }
    pub fn base_ability(self, ability: i32) -> Option<i32> {
        let index = usize::try_from(ability).ok()?;
        let own = *self.sheet()?.abilities.get(index)?;
        Some(self.ability_in_shape(index, own))
    }

    pub fn ability(self, ability: i32) -> Option<i32> {
        let score = self.unhindered_ability(ability)?;
        Some(if self.is_crippled_in(ability) { score.min(3) } else { score })
    }

    /// An ability score as it would be if the creature could move.
    pub(crate) fn unhindered_ability(self, ability: i32) -> Option<i32> {
        let base = self.base_ability(ability)?;
        Some((base + self.ability_from_effects(ability)).max(base.min(3)))
    }

    /// What effects and items add to an `ABILITY_*`, within the limits.
    pub fn ability_from_effects(self, ability: i32) -> i32 {
        let (id, limits) = (self.id, self.effects.bonus_limits);
        let amount = |ints: [i32; 8]| (ints[0] == ability).then_some(ints[1]);
        self.limited_modifier(id, AbilityIncrease, limits.ability, amount)
            - self.total_modifier(id, AbilityDecrease, amount).min(limits.ability_penalty)
    }

    /// The modifier of an `ABILITY_*`, or 0 for an object that has no abilities.
    pub fn ability_modifier(self, ability: i32) -> i32 {
        self.ability(ability).map_or(0, |score| score.div_euclid(2) - 5)
    }

    pub(crate) fn level(self) -> i32 {
        self.sheet().map_or(0, Sheet::level)
    }

    pub fn negative_levels(self) -> i32 {
        self.total_modifier(self.id, NegativeLevel, |ints| Some(ints[0]))
    }

    pub fn spell_resistance(self) -> i32 {
        let monk = self.sheet().filter(|_| self.has_feat(FEAT_DIAMOND_SOUL));
        let own = monk.map_or(0, |sheet| 10 + sheet.level_in(CLASS_TYPE_MONK));
        let given = self.sheet().map_or(0, |sheet| sheet.spell_resistance);
        // Nothing lowers a monk's own (Lexicon, EffectSpellResistanceDecrease).
        (self.best_modifier(SpellResistanceIncrease).max(given) - self.best_modifier(SpellResistanceDecrease))
            .max(own)
    }

    pub fn turn_resistance(self) -> i32 {
        let changes = self.modifiers().map(|modifier| match modifier.kind {
            TurnResistanceIncrease => modifier.ints[0],
            TurnResistanceDecrease => modifier.ints[0].saturating_neg(),
            _ => 0,
        });
        changes.fold(0, i32::saturating_add)
    }
}
