//! Damage and attacks as the scripts of NWNX's Damage plugin see them.

use nwhost_types::ObjectId;

use super::attacks::RolledAttack;
use super::{Damage, Outcome};
use crate::constants::*;
use crate::{HookEvent, Payload, Work, World};

/// An amount for each bit of `DAMAGE_TYPE_*`, or -1 for a type that is not dealt.
pub type DamageAmounts = [i32; 32];

/// What the plugin calls an attack of opportunity.
const OPPORTUNITY: i32 = 65_002;
/// The plugin's numbers for outcomes. The first that fits is the one that we give.
const RESULTS: [(i32, Outcome); 9] = [
    (1, Outcome::Hit),
    (2, Outcome::Parried),
    (3, Outcome::Critical),
    (4, Outcome::Miss),
    (8, Outcome::Concealed),
    (5, Outcome::Miss),
    (7, Outcome::Hit),
    (9, Outcome::Concealed),
    (10, Outcome::Critical),
];

/// Damage that is about to be dealt. The script may change the amounts.
#[derive(Clone, Copy, Default)]
pub struct DamageReport {
    pub source: ObjectId,
    pub amounts: DamageAmounts,
    /// A `SPELL_*`, or -1.
    pub spell: i32,
}

/// An attack that has been rolled, in the plugin's numbers. The script may change the amounts and the result.
#[derive(Clone, Copy, Default)]
pub struct AttackReport {
    pub target: ObjectId,
    pub amounts: DamageAmounts,
    /// Its place in the round, from 1.
    pub number: i32,
    pub result: i32,
    pub weapon_kind: i32,
    pub is_sneak: bool,
    pub is_killing: bool,
    /// The feat of a special attack, or the number of an attack of opportunity.
    pub kind: i32,
    pub die: i32,
    pub bonus: i32,
    pub is_ranged: bool,
}

impl Damage {
    fn by_type(&self) -> DamageAmounts {
        let mut by_type = [-1; 32];
        for &(kind, amount) in &self.amounts {
            let own: &mut i32 = &mut by_type[kind.cast_unsigned().checked_ilog2().unwrap_or(0) as usize];
            *own = (*own).max(0).saturating_add(amount.max(0));
        }
        by_type
    }

    /// The same damage with other amounts. A weapon's own damage keeps the weapon's types.
    fn with_amounts(&self, by_type: DamageAmounts) -> Self {
        let kind = |bit: i32| {
            let own =
                self.amounts.iter().find(|own| own.0.cast_unsigned().checked_ilog2() == Some(bit as u32));
            own.map_or(1 << bit, |own| own.0)
        };
        let dealt = (0..).zip(by_type).filter(|it| it.1 >= 0);
        Self {
            amounts: dealt.map(|(bit, amount)| (kind(bit), amount.min(Self::MOST))).collect(),
            ..self.clone()
        }
    }
}

impl World {
    /// Leaves damage until the plugin's script has seen it, if there is one. Returns whether there is.
    #[inline]
    pub(super) fn defers_damage(&mut self, id: ObjectId, source: ObjectId, damage: &Damage) -> bool {
        let Some(hook) = self.scheduler.hook(HookEvent::Damage, id) else { return false };
        let report = DamageReport { source, amounts: damage.by_type(), spell: damage.spell.unwrap_or(-1) };
        let (damage, link) = (damage.clone(), self.effects.applying);
        self.scheduler.defer_with_answer(hook.with_payload(Payload::Damage(report)), move |world, hook| {
            let Payload::Damage(report) = hook.payload else {
                unreachable!("a hook keeps its kind of payload")
            };
            world.as_part_of_effect(link, |world| {
                world.damage(id, source, damage.with_amounts(report.amounts))
            });
        });
        true
    }

    /// Resolves an attack, once the plugin's scripts have seen what the target's defenses leave of it.
    #[cold]
    pub(super) fn resolve_hooked_attack(&mut self, id: ObjectId, mut rolled: RolledAttack) {
        let target = rolled.attack.target;
        self.apply_defenses(target, id, &mut rolled.damage);
        let Some(hook) = self.scheduler.hook(HookEvent::Attack, id) else {
            return self.resolve_attack(id, rolled);
        };
        let report = self.report_of(&rolled);
        self.scheduler.defer_with_answer(hook.with_payload(Payload::Attack(report)), move |world, hook| {
            let Payload::Attack(report) = hook.payload else {
                unreachable!("a hook keeps its kind of payload")
            };
            let outcome = RESULTS.iter().find(|it| it.0 == report.result).map_or(Outcome::Miss, |it| it.1);
            world.resolve_attack(
                id,
                RolledAttack { outcome, damage: rolled.damage.with_amounts(report.amounts), ..rolled },
            );
        });
    }

    fn report_of(&self, rolled: &RolledAttack) -> AttackReport {
        let RolledAttack { attack, weapon, .. } = *rolled;
        let slot = self.objects.possessor(weapon.item).and_then(|it| self.objects.slot_of(it, weapon.item));
        let left = self.stats(attack.target).hit_points().unwrap_or(0);
        AttackReport {
            target: attack.target,
            amounts: rolled.damage.by_type(),
            number: i32::from(attack.number) + 1,
            result: RESULTS.iter().find(|it| it.1 == rolled.outcome).map_or(0, |it| it.0),
            // The hands are 1 and 2, a creature's weapons 3 to 5, and bare hands 7.
            weapon_kind: match slot.map(|slot| slot as i32) {
                Some(slot @ INVENTORY_SLOT_CWEAPON_L..=INVENTORY_SLOT_CWEAPON_B) => {
                    3 + slot - INVENTORY_SLOT_CWEAPON_L
                }
                Some(INVENTORY_SLOT_RIGHTHAND | INVENTORY_SLOT_LEFTHAND) => 1 + i32::from(attack.is_off_hand),
                _ => 7,
            },
            is_sneak: rolled.is_sneak,
            is_killing: rolled.damage.total() >= left.max(1),
            kind: if attack.is_opportunity { OPPORTUNITY } else { attack.feat.unwrap_or(0) },
            die: rolled.roll - rolled.bonus,
            bonus: rolled.bonus,
            is_ranged: weapon.is_ranged,
        }
    }

    /// Deals several types of damage as one blow, in which the physical types become a weapon's own. Returns the
    /// scripts that this sets off.
    #[must_use]
    pub fn deal_damage(
        &mut self,
        id: ObjectId,
        report: DamageReport,
        power: i32,
        is_ranged: bool,
    ) -> Vec<Work> {
        let mut damage =
            Damage { power, is_ranged, can_be_resisted: true, is_from_script: true, ..Damage::default() };
        for (bit, amount) in (0..).zip(report.amounts).filter(|it| it.1 > 0) {
            let (kind, amount) = (1 << bit, amount.min(Damage::MOST));
            match kind {
                DAMAGE_TYPE_BASE_WEAPON => {}
                _ if kind & AC_VS_DAMAGE_TYPE_ALL != 0 => {
                    damage.add(kind | DAMAGE_TYPE_BASE_WEAPON, amount);
                    damage.amounts[0].0 |= kind;
                }
                _ => damage.add(kind, amount),
            }
        }
        self.scripts_set_off(|world| {
            if world.objects.get(id).is_some_and(|object| object.can_be_hurt()) {
                world.apply_defenses(id, report.source, &mut damage);
                world.damage(id, report.source, damage);
            }
        })
    }
}
