//! Damage of the game's types, and what immunity, resistance and reduction leave of it.

use nwhost_types::EffectKind::*;
use nwhost_types::{Dialect, EffectPart, ObjectId};
use smallvec::{SmallVec, smallvec};

use crate::constants::*;
use crate::rules::effects::Modifier;
use crate::{Attribute, HookEvent, Stats, World};

const PHYSICAL: i32 = DAMAGE_TYPE_BLUDGEONING | DAMAGE_TYPE_PIERCING | DAMAGE_TYPE_SLASHING;

#[derive(Clone, Default)]
pub(crate) struct Damage {
    /// Pairs of `DAMAGE_TYPE_*` bits and the amount of that type.
    pub(crate) amounts: SmallVec<[(i32, i32); 2]>,
    /// A `DAMAGE_POWER_*`.
    pub(crate) power: i32,
    pub(crate) is_ranged: bool,
    pub(crate) can_be_resisted: bool,
    /// Whether it passes over damage immunity and vulnerability (Lexicon, IgnoreEffectImmunity).
    pub(crate) ignores_immunity: bool,
    pub(crate) is_from_script: bool,
    /// The spell of the effect that deals it.
    pub(crate) spell: Option<i32>,
}

impl Damage {
    /// The most that one hit does of one type, as in the game.
    pub(super) const MOST: i32 = 10_000;

    pub(crate) fn of(kind: i32, amount: i32, can_be_resisted: bool) -> Self {
        Self { amounts: smallvec![(kind, amount.clamp(0, Self::MOST))], can_be_resisted, ..Self::default() }
    }

    /// What `EffectDamage` deals. By the Lexicon, EE makes 1 of an amount that is out of range, takes the highest of
    /// several types, and makes magical damage of a type that is none.
    pub(crate) fn of_effect(part: &EffectPart, dialect: Dialect) -> Self {
        let [mut amount, mut kind, power, unresisted, ..] = part.ints;
        if dialect == Dialect::Ee {
            amount = if (1..=Self::MOST).contains(&amount) { amount } else { 1 };
            let highest = kind.checked_ilog2().map(|bit| 1 << bit);
            kind = highest.filter(|&it| it != DAMAGE_TYPE_BASE_WEAPON).unwrap_or(DAMAGE_TYPE_MAGICAL);
        }
        Self { power, is_from_script: true, ..Self::of(kind, amount, unresisted == 0) }
    }

    /// Adds to a weapon's damage. What is physical joins the weapon's own, which comes first.
    pub(super) fn add(&mut self, kind: i32, amount: i32) {
        let is_physical = kind & AC_VS_DAMAGE_TYPE_ALL != 0;
        let joins = |own: i32| own == kind || own & DAMAGE_TYPE_BASE_WEAPON != 0 && is_physical;
        match self.amounts.iter_mut().find(|own| joins(own.0)) {
            Some(own) => own.1 = own.1.saturating_add(amount).min(Self::MOST),
            None => self.amounts.push((kind, amount)),
        }
    }

    pub(crate) fn total(&self) -> i32 {
        self.amounts.iter().map(|amount| amount.1.max(0)).fold(0, i32::saturating_add)
    }
}

/// The `DAMAGE_TYPE_*` of a row of `iprp_damagetype.2da`.
pub(crate) fn damage_type_of_row(row: i32) -> Option<i32> {
    match row {
        0..=2 => Some(1 << row),
        4 => Some(PHYSICAL),
        5..=32 => Some(1 << (row - 2)),
        _ => None,
    }
}

/// The `DAMAGE_POWER_*` of a weapon's plus. The numbers leave a gap for energy after +5.
pub(crate) fn power_of_enhancement(plus: i32) -> i32 {
    plus + i32::from(plus > 5)
}

impl Stats<'_> {
    /// How much of a `DAMAGE_TYPE_*` an object last took, if any was dealt.
    pub fn damage_taken(self, kind: i32) -> Option<i32> {
        // Only EE has a type for a weapon's own damage, and tells no more of it.
        let is_ee = self.objects.dialect() == Dialect::Ee;
        let told = |types: i32| {
            if is_ee && types & DAMAGE_TYPE_BASE_WEAPON != 0 { DAMAGE_TYPE_BASE_WEAPON } else { types }
        };
        let by_type = &self.objects.last_event(self.id).damage_by_type;
        let amounts = by_type.iter().filter(|amount| told(amount.0) & kind != 0);
        amounts.map(|amount| amount.1.max(0)).reduce(i32::saturating_add)
    }

    /// The percentage that an object takes off damage of some `DAMAGE_TYPE_*` bits. A vulnerability is negative.
    pub fn damage_immunity(self, kind: i32) -> i32 {
        // NWN2 has `DAMAGE_TYPE_ALL`, which is 0.
        let covers = |types: i32| types & kind != 0 || types == 0 && !self.is_ee();
        // The game keeps one running figure, which stops at either end (Lexicon, EffectDamageImmunityIncrease).
        self.modifiers().filter(|it| covers(it.ints[0])).fold(0, |percent: i32, it| match it.kind {
            DamageImmunityIncrease => percent.saturating_add(it.ints[1].max(0)).min(100),
            DamageImmunityDecrease => percent.saturating_sub(it.ints[1].max(0)).max(-100),
            _ => percent,
        })
    }

    /// The best damage reduction that an attack does not get through.
    pub(super) fn damage_reduction(self, kind: i32, power: i32, is_ranged: bool) -> Option<Modifier> {
        let holds = |[_, needed, _, condition, ..]: [i32; 8]| match (self.objects.dialect(), condition) {
            (Dialect::Ee, ranged_only) => power < needed && (ranged_only == 0 || is_ranged),
            // By `DR_TYPE_*`. No weapon here has a material or an alignment.
            (Dialect::Nwn2, 1) => kind & needed == 0,
            (Dialect::Nwn2, 2) => power < needed,
            (Dialect::Nwn2, 6) => is_ranged,
            (Dialect::Nwn2, _) => true,
        };
        let reductions = self.modifiers().filter(|it| it.kind == DamageReduction && holds(it.ints));
        reductions.max_by_key(|it| it.ints[0]).filter(|_| !self.has_effect(DamageReductionNegated))
    }
}

impl World {
    /// Takes off immunity's percentage, then the best resistance, and from what is physical the best reduction
    /// and hardness.
    pub(crate) fn apply_resistances(&mut self, id: ObjectId, damage: &mut Damage) {
        let is_nwn2 = self.objects.dialect() == Dialect::Nwn2;
        for index in 0..damage.amounts.len() {
            let (kind, amount) = damage.amounts[index];
            let immunity = if damage.ignores_immunity { 0 } else { self.stats(id).damage_immunity(kind) };
            let mut amount = amount.max(0) - amount.max(0) * immunity / 100;

            // A weapon of two types meets the weaker resistance (Lexicon, EffectDamageResistance).
            let best_against = |kind: i32| {
                let covers = |types: i32| types & kind != 0 || is_nwn2 && types == 0;
                let resistances = self.stats(id).modifiers().filter(|it| {
                    it.kind == DamageResistance && covers(it.ints[0]) && (it.ints[3] == 0 || damage.is_ranged)
                });
                resistances.max_by_key(|it| it.ints[1])
            };
            let edges = [DAMAGE_TYPE_BLUDGEONING, DAMAGE_TYPE_PIERCING, DAMAGE_TYPE_SLASHING];
            let by_edge = edges
                .into_iter()
                .filter(|edge| kind & edge != 0)
                .map(|edge| best_against(kind & !PHYSICAL | edge));
            let resistance =
                by_edge.min_by_key(|it| it.map(|it| it.ints[1])).unwrap_or_else(|| best_against(kind));
            amount -= self.absorb(id, resistance, 1, amount);
            if kind & AC_VS_DAMAGE_TYPE_ALL != 0 {
                let reduction = self.stats(id).damage_reduction(kind, damage.power, damage.is_ranged);
                amount -= self.absorb(id, reduction, 0, amount);
                amount -= self.objects.attribute(id, Attribute::Hardness).unwrap_or(0).clamp(0, amount);
            }
            damage.amounts[index].1 = amount;
        }
    }

    /// How much of an amount a defense stops, which comes off its limit if it has one.
    fn absorb(&mut self, id: ObjectId, defense: Option<Modifier>, strength: usize, amount: i32) -> i32 {
        const LIMIT: usize = 2;
        let Some(defense) = defense else { return 0 };
        let soaked = defense.ints[strength].clamp(0, amount);
        let Some(serial) = defense.serial.filter(|_| defense.ints[LIMIT] > 0) else { return soaked };
        if soaked >= defense.ints[LIMIT]
            && let Some(hook) = self.scheduler.hook(HookEvent::CombatDrBroken, id)
        {
            self.scheduler.raise(hook.with("TYPE", defense.kind == DamageResistance));
        }
        self.use_up(id, serial, LIMIT, soaked);
        soaked.min(defense.ints[LIMIT])
    }
}
