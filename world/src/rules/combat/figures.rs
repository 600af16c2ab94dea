//! The figures of a fight, for scripts that ask for them outside one.

use nwhost_types::ObjectId;

use super::Attack;
use super::armor_class::Defense;
use super::weapons::Weapon;
use crate::constants::*;
use crate::{Goal, Stats};

impl Stats<'_> {
    /// What a creature adds to its first attack of a round with one hand, against nobody in particular.
    pub fn best_attack_bonus(self, is_ranged: bool, is_off_hand: bool) -> i32 {
        let attack = Attack { is_off_hand, ..Attack::on(ObjectId::INVALID) };
        self.total_attack_bonus(attack, Weapon { is_ranged, ..self.weapon(is_off_hand, 0) })
    }

    /// What effects and the weapon's plus add to the attacks of one hand.
    pub fn attack_from_magic(self, target: ObjectId, is_off_hand: bool) -> i32 {
        let plus = self.stats(target).plus_against(self.weapon(is_off_hand, 0).item);
        self.attack_from_effects(target, is_off_hand, plus)
    }

    /// The armour class that an attacker would have to hit now. Against nobody, it is that of the flat-footed.
    pub fn armor_class_versus(self, attacker: ObjectId, is_touch: bool) -> Option<i32> {
        let other = self.stats(attacker);
        let defense = match other.sheet() {
            Some(_) => other.defense_of(
                self.id,
                if is_touch { 0 } else { other.weapon(false, 0).damage_type },
                is_touch,
            ),
            None => Defense { attacker, damage_type: 0, is_touch, is_flat_footed: true },
        };
        self.armor_class_against(defense)
    }

    /// Whether a creature has within its reach one who is busy attacking another.
    pub fn is_flanking(self, target: ObjectId) -> bool {
        let reach = self.reach() + super::attack_action::SLACK;
        self.flanks(target) && self.objects.is_within(self.id, Goal::Object(target), reach)
    }

    /// What a creature's suit, or else its shield, adds to the skills that armour hinders. That is 0 or less.
    pub fn check_penalty(self, of_shield: bool) -> Option<i32> {
        let slot = if of_shield { INVENTORY_SLOT_LEFTHAND } else { INVENTORY_SLOT_CHEST };
        Some(self.item_stats(self.objects.worn(self.id, slot)?).armor()?.check_penalty)
    }
}
