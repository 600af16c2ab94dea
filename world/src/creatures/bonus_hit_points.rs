//! The hit points that come and go with constitution. Losing them never kills.

use nwhost_types::{EffectKind, ObjectId};

use crate::constants::*;
use crate::{Sheets, Stats};

impl Stats<'_> {
    pub(crate) fn hit_points_from_effects(self) -> Option<i32> {
        let without = self.sheet()?.abilities[ABILITY_CONSTITUTION as usize] + self.worn_constitution();
        Some(
            self.hit_points_between(without, self.ability(ABILITY_CONSTITUTION)?)
                + self.total_modifier(self.id, EffectKind::BonusHitPoints, |ints| Some(ints[0])),
        )
    }

    fn worn_constitution(self) -> i32 {
        let of = |kind| -> i32 {
            let worn = self.modifiers().filter(|it| it.serial.is_none() && it.kind == kind);
            worn.filter(|it| it.ints[0] == ABILITY_CONSTITUTION).map(|it| it.ints[1]).sum()
        };
        of(EffectKind::AbilityIncrease).min(self.effects.bonus_limits.ability)
            - of(EffectKind::AbilityDecrease)
    }

    /// What going from one score to another brings over all of a creature's levels.
    fn hit_points_between(self, from: i32, to: i32) -> i32 {
        (to.clamp(0, 1000) / 2 - from.clamp(0, 1000) / 2) * self.level()
    }
}

impl Sheets<'_> {
    /// Sets one of a creature's own scores.
    pub fn set_base_ability(&mut self, id: ObjectId, ability: i32, score: i32) -> Option<()> {
        let old = std::mem::replace(self.objects.sheet_mut(id)?.abilities.get_mut(ability as usize)?, score);
        if ability == ABILITY_CONSTITUTION {
            let starting = self.objects.sheet(id)?.starting_outfit_constitution;
            let change = self.stats(id).hit_points_between(old + starting, score + starting);
            // As a loss of what was extra, which the update then turns into a change of the present hit points.
            let sheet = self.objects.sheet_mut(id)?;
            sheet.gained_hit_points = sheet.gained_hit_points.saturating_add(change);
            self.objects.creature_mut(id)?.extra_hit_points -= change;
            self.update_hit_points(id);
        }
        Some(())
    }

    /// Notes the constitution that a new creature's outfit gives. We assume that a blueprint's hit points allow for
    /// it.
    pub(crate) fn note_starting_equipment(&mut self, id: ObjectId) -> Option<()> {
        let worn = self.stats(id).worn_constitution();
        if worn != self.objects.sheet(id)?.starting_outfit_constitution {
            self.objects.sheet_mut(id)?.starting_outfit_constitution = worn;
        }
        Some(())
    }

    /// Gives or takes the hit points that follow from a change of effects, outfit or level.
    pub fn update_hit_points(&mut self, id: ObjectId) -> Option<()> {
        let sheet = self.objects.sheet(id)?;
        let own = sheet.abilities[ABILITY_CONSTITUTION as usize];
        let (starting, worn) = (sheet.starting_outfit_constitution, self.stats(id).worn_constitution());
        let extra = self.stats(id).hit_points_between(own + starting, own + worn)
            + self.stats(id).hit_points_from_effects()?;
        let change = extra - std::mem::replace(&mut self.objects.creature_mut(id)?.extra_hit_points, extra);
        let object = self.objects.existing(id);
        if let Some((now @ 1.., most)) = object.hit_points() {
            object.hit_points = now.saturating_add(change).clamp(1, most);
        }
        Some(())
    }

    /// Updates the hit points of whoever holds an item whose properties have changed.
    pub(crate) fn update_holders_hit_points(&mut self, item: ObjectId) -> Option<()> {
        self.update_hit_points(self.objects.get(item)?.holder())
    }
}
