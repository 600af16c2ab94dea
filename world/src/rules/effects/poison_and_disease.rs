//! Poison and disease, by the rows of `poison.2da` and `disease.2da`. The Lexicon's EffectPoison and EffectDisease give
//! the rules, and what each keeps in its integers.

use std::sync::Arc;

use nwhost_types::{Duration, Effect, EffectKind, EffectPart, ObjectId, Operands};

use super::operands::{BY_DISEASE, BY_POISON};
use crate::constants::*;
use crate::creatures::ability_named;
use crate::rules::combat::{Dice, Save};
use crate::{Cause, Events, Rolls, Tables, World};

/// The time between a poison's two harms.
pub(super) const POISON_MS: u64 = 60_000;
/// A disease ends once it has been resisted this often since it took hold.
const SAVES_TO_RECOVER: i32 = 2;

impl Tables {
    pub(super) fn incubation_hours(&self, row: i32) -> u64 {
        self.int("disease", row, "Incu_Hours").unwrap_or(0).clamp(0, 10_000) as u64
    }

    /// The ability that a poison's first or second harm drains.
    fn poisoned_ability(&self, row: i32, number: u32) -> Option<i32> {
        ability_named(&self.text("poison", row, &format!("Default_{number}"))?)
    }
}

impl Rolls<'_> {
    /// The poison or disease that a creature is left with, if it fails its first saving throw. It has one of each at a
    /// time. A poison's second harm is rolled now.
    pub(super) fn roll_first_save(
        &mut self,
        id: ObjectId,
        source: ObjectId,
        part: &EffectPart,
    ) -> Option<EffectPart> {
        let (table, column, kind) = match part.kind {
            EffectKind::Poison => ("poison", "Save_DC", SAVING_THROW_TYPE_POISON),
            _ => ("disease", "First_Save", SAVING_THROW_TYPE_DISEASE),
        };
        let is_open = self.objects.creature(id).is_some()
            && !self.objects.is_dead(id)
            && !self.objects.has_effect(id, part.kind);
        let row = part.ints[0];
        let dc = self.tables.int(table, row, column).filter(|_| is_open)?;
        (!self.saves(id, Save::Fortitude, dc, kind, source)).then_some(())?;
        if part.kind == EffectKind::Disease {
            return Some(EffectPart::new(part.kind, &[row]));
        }
        // OpenWinter measured that a harm which is only a script reads as one to constitution.
        let ability = self.tables.poisoned_ability(row, 2).unwrap_or(ABILITY_CONSTITUTION);
        let amount = self.roll_harm(id, ("poison", row, 2));
        let strings = self.tables.text("poison", row, "Script_2").into_iter().collect();
        Some(
            EffectPart::new(part.kind, &[row, ability, amount, dc])
                .with(Operands { strings, ..Operands::default() }),
        )
    }

    fn roll_harm(&mut self, id: ObjectId, (table, row, number): (&str, i32, u32)) -> i32 {
        // The tables call a die's sides its dice.
        let [sides, count] =
            ["Dice", "Dam"].map(|column| self.tables.int(table, row, &format!("{column}_{number}")));
        sides.zip(count).map_or(0, |(sides, count)| self.roll_dice(id, Dice { count, sides }))
    }
}

impl Events<'_> {
    fn run_table_script(&mut self, id: ObjectId, (table, row, column): (&str, i32, &str)) {
        if let Some(script) = self.tables.text(table, row, column) {
            self.run_next(id, &script, Cause::None);
        }
    }
}

impl World {
    /// Does a poison's first harm as it takes hold, or its second if the creature fails another saving throw.
    pub(super) fn suffer_poison(&mut self, id: ObjectId, poison: &Effect, is_first: bool) {
        let [row, ability, amount, dc, ..] = poison.part().ints;
        if is_first {
            let amount = self.rolls().roll_harm(id, ("poison", row, 1));
            self.drain_ability(id, poison, self.tables.poisoned_ability(row, 1), amount);
            self.events().run_table_script(id, ("poison", row, "Script_1"));
        } else if !self.rolls().saves(id, Save::Fortitude, dc, SAVING_THROW_TYPE_POISON, poison.creator) {
            self.drain_ability(id, poison, Some(ability), amount);
            self.events().run_next(id, poison.part().string(0), Cause::None);
        }
    }

    /// Has a creature resist its disease or suffer from it, at the end of the incubation and then each day. Returns
    /// whether the disease goes on.
    pub(super) fn suffer_disease(&mut self, id: ObjectId, serial: u64, disease: &Effect) -> bool {
        let [row, saves, stage, ..] = disease.part().ints;
        let dc = self.tables.int("disease", row, "Subs_Save").unwrap_or(0);
        let resists = self.rolls().saves(id, Save::Fortitude, dc, SAVING_THROW_TYPE_DISEASE, disease.creator);
        let saves = saves + i32::from(resists);
        if let Some(applied) = self.objects.applied_effect_mut(id, serial) {
            Arc::make_mut(&mut applied.effect).parts[0].ints[1..=2].copy_from_slice(&[saves, 1]);
        }
        if !resists {
            for number in 1..=3 {
                let amount = self.rolls().roll_harm(id, ("disease", row, number));
                self.drain_ability(
                    id,
                    disease,
                    self.tables.int("disease", row, &format!("Type_{number}")),
                    amount,
                );
            }
            let column = if stage == 0 { "End_Incu_Script" } else { "24_Hour_Script" };
            self.events().run_table_script(id, ("disease", row, column));
        }
        saves < SAVES_TO_RECOVER
    }

    /// The decrease takes after its cause, and is not linked to it.
    fn drain_ability(&mut self, id: ObjectId, cause: &Effect, ability: Option<i32>, amount: i32) {
        let Some(ability) = ability.filter(|_| amount > 0) else { return };
        let is_poison = cause.part().kind == EffectKind::Poison;
        let part = EffectPart::new(
            EffectKind::AbilityDecrease,
            &[ability, amount, if is_poison { BY_POISON } else { BY_DISEASE }],
        );
        let decrease = Effect { id: 0, tag: None, ignores_immunity: false, ..cause.with_part(part) };
        let duration = cause.application.filter(|_| is_poison).map(|application| application.duration);
        self.apply_effect_now(&decrease, id, duration.unwrap_or(Duration::Permanent));
    }
}
