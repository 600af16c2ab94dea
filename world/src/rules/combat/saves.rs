//! Saving throws.

use nwhost_types::EffectKind::*;
use nwhost_types::ObjectId;

use crate::constants::*;
use crate::{Attribute, Field, LogKind, Rolls, Stats};

named_enum! {
    pub enum Save {
        Fortitude = "fortitude",
        Reflex = "reflex",
        Will = "will",
    }
}

/// How a saving throw came out, with the numbers that scripts get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveResult {
    Failed = 0,
    Passed = 1,
    Immune = 2,
}

impl Save {
    /// Where a door or placeable keeps it.
    pub fn attribute(self) -> Attribute {
        [Attribute::Fortitude, Attribute::Reflex, Attribute::Will][self as usize]
    }

    /// A `SAVING_THROW_*`.
    pub(crate) fn numbered(number: i32) -> Option<Self> {
        Self::ALL.get(usize::try_from(number).ok()?.checked_sub(1)?).copied()
    }
}

impl Stats<'_> {
    /// What an object adds to a saving throw of a `SAVING_THROW_TYPE_*` against another.
    pub fn save_bonus(self, save: Save, kind: i32, versus: ObjectId) -> i32 {
        let Some(base) = self.base_saves() else {
            return self.objects.attribute(self.id, save.attribute()).unwrap_or(0);
        };

        let ability = [ABILITY_CONSTITUTION, ABILITY_DEXTERITY, ABILITY_WISDOM][save as usize];
        let grace =
            if self.has_feat(FEAT_DIVINE_GRACE) { self.ability_modifier(ABILITY_CHARISMA).max(0) } else { 0 };
        let own =
            base[save as usize] + self.ability_modifier(ability) + self.save_from_feats(save, kind) + grace;
        let slowness = 2 * i32::from(save == Save::Reflex && self.haste_level() < 0);
        own + self.save_from_effects(save as i32 + 1, kind, versus) - slowness - self.negative_levels()
    }

    /// What effects and items add to a `SAVING_THROW_*` of a `SAVING_THROW_TYPE_*`, within the limit.
    pub fn save_from_effects(self, save: i32, kind: i32, versus: ObjectId) -> i32 {
        let amount = |[amount, which, against, _, _, _, spirits_only, _]: [i32; 8]| {
            ([0, save].contains(&which) && [0, kind].contains(&against) && spirits_only == 0)
                .then_some(amount)
        };
        self.limited_modifier(versus, SaveIncrease, self.effects.bonus_limits.save, amount)
            - self.total_modifier(versus, SaveDecrease, amount)
    }
}

impl Rolls<'_> {
    /// Rolls a saving throw. A 20 always passes and a 1 always fails. We assume that immunity is found out only after
    /// a failure, as the stock `MySavingThrow` expects.
    pub fn saving_throw(
        &mut self,
        id: ObjectId,
        save: Save,
        dc: i32,
        kind: i32,
        versus: ObjectId,
    ) -> SaveResult {
        if self.objects.get(id).is_none_or(|object| !object.can_be_hurt()) {
            return SaveResult::Failed;
        }
        let (roll, bonus) = (self.d20(id), self.stats(id).save_bonus(save, kind, versus));
        let immunity = match kind {
            // Mind spells, poison, disease and fear have the same numbers as their immunities.
            SAVING_THROW_TYPE_MIND_SPELLS..=SAVING_THROW_TYPE_FEAR => Some(kind),
            SAVING_THROW_TYPE_DEATH => Some(IMMUNITY_TYPE_DEATH),
            SAVING_THROW_TYPE_TRAP => Some(IMMUNITY_TYPE_TRAP),
            SAVING_THROW_TYPE_PARALYSIS => Some(IMMUNITY_TYPE_PARALYSIS),
            _ => None,
        };
        let (result, outcome) = if roll == 20 || roll > 1 && roll + bonus >= dc {
            (SaveResult::Passed, "passed")
        } else if immunity.is_some_and(|immunity| self.stats(id).is_immune(immunity, versus)) {
            (SaveResult::Immune, "immune")
        } else {
            (SaveResult::Failed, "failed")
        };
        if self.log.wants(LogKind::Save) {
            let fields = vec![
                ("save", Field::Text(save.name().into())),
                ("roll", Field::Int((roll + bonus).into())),
                ("dc", Field::Int(dc.into())),
            ];
            self.log().write(LogKind::Save, id, outcome.as_bytes(), fields);
        }
        result
    }

    /// What a reflex save and evasion leave of some damage. Immunity counts as a save that passed (Lexicon).
    pub fn evade(&mut self, id: ObjectId, damage: i32, dc: i32, kind: i32, versus: ObjectId) -> i32 {
        let is_improved = self.stats(id).has_feat(FEAT_IMPROVED_EVASION)
            || self.stats(id).worn_properties().any(|(_, it)| it.kind == ITEM_PROPERTY_IMPROVED_EVASION);
        match self.saving_throw(id, Save::Reflex, dc, kind, versus) {
            SaveResult::Failed if !is_improved => damage,
            SaveResult::Failed => damage / 2,
            _ if !is_improved && !self.stats(id).has_feat(FEAT_EVASION) => damage / 2,
            _ => 0,
        }
    }

    pub(crate) fn saves(&mut self, id: ObjectId, save: Save, dc: i32, kind: i32, versus: ObjectId) -> bool {
        self.saving_throw(id, save, dc, kind, versus) != SaveResult::Failed
    }
}
