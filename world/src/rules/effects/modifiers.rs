//! What effects and worn items do to an object, in one form. The game turns item properties into effects too.

use nwhost_types::EffectKind::*;
use nwhost_types::{Dialect, EffectKind, ItemProperty, ObjectId};
use smallvec::SmallVec;

use super::versus_index;
use crate::constants::*;
use crate::rules::combat::{damage_type_of_row, power_of_enhancement};
use crate::rules::items::split_versus;
use crate::{PluginValue, Sheet, Stats, Tables};

/// One thing that an effect or a worn item does to an object, as an effect's kind and integers.
#[derive(Clone, Copy)]
pub(crate) struct Modifier {
    pub(crate) kind: EffectKind,
    pub(crate) ints: [i32; 8],
    pub(crate) spell: i32,
    /// The serial number of the applied effect that it comes from. An item's property has none.
    pub(crate) serial: Option<u64>,
}

/// Fear and turning take 2 from all saving throws (Lexicon, EffectFrightened). As if of one spell, that counts once.
const FEAR: Modifier = Modifier {
    kind: SaveDecrease,
    ints: [2, 0, 0, RACIAL_TYPE_INVALID, 0, 0, 0, 0],
    spell: i32::MAX,
    serial: None,
};

/// The stock `iprp_immuncost.2da`, `iprp_immunity.2da`, `iprp_saveelement.2da` and `iprp_savingthrow.2da`.
const PERCENTS: [i32; 8] = [0, 5, 10, 25, 50, 75, 90, 100];
const IMMUNITIES: [&[i32]; 10] = [&[30], &[29, 19], &[1], &[2], &[3], &[4], &[28], &[6], &[31], &[32]];
const SAVE_TYPES: [i32; 22] = [0, 6, -1, 12, 11, 3, 13, 8, 4, 7, -1, 1, 10, 2, 9, 5, 14, 15, 18, 19, 16, 17];
const SAVES: [i32; 4] = [0, 1, 3, 2];

impl Tables {
    /// What an `ITEM_PROPERTY_*` does for its wearer. Those of weapons are the attack's business.
    fn modifier_of(&self, slot: usize, property: &ItemProperty) -> Option<Modifier> {
        let (subtype, value) = (property.subtype, property.cost_value.clamp(0, 10_000));
        let (plain_kind, [race, law, good]) = split_versus(property);
        let (kind, given): (_, &[i32]) = match plain_kind {
            ITEM_PROPERTY_ABILITY_BONUS => (AbilityIncrease, &[subtype, value]),
            ITEM_PROPERTY_DECREASED_ABILITY_SCORE => (AbilityDecrease, &[subtype, value]),
            ITEM_PROPERTY_AC_BONUS => {
                (AcIncrease, &[armor_type(slot), value, race, law, good, AC_VS_DAMAGE_TYPE_ALL])
            }
            ITEM_PROPERTY_AC_BONUS_VS_DAMAGE_TYPE => {
                (AcIncrease, &[armor_type(slot), value, race, law, good, damage_type_of_row(subtype)?])
            }
            ITEM_PROPERTY_DECREASED_AC => {
                (AcDecrease, &[subtype, value, RACIAL_TYPE_INVALID, 0, 0, AC_VS_DAMAGE_TYPE_ALL])
            }
            ITEM_PROPERTY_IMMUNITY_DAMAGE_TYPE => {
                (DamageImmunityIncrease, &[damage_type_of_row(subtype)?, row(&PERCENTS, value)?])
            }
            ITEM_PROPERTY_DAMAGE_VULNERABILITY => {
                (DamageImmunityDecrease, &[damage_type_of_row(subtype)?, row(&PERCENTS, value)?])
            }
            // NWN2 gives this property another number, which no rule here reads.
            ITEM_PROPERTY_DAMAGE_REDUCTION if self.dialect() == Dialect::Ee => {
                (DamageReduction, &[5 * value, power_of_enhancement(subtype.clamp(0, 99) + 1)])
            }
            ITEM_PROPERTY_DAMAGE_RESISTANCE => (DamageResistance, &[damage_type_of_row(subtype)?, 5 * value]),
            ITEM_PROPERTY_HASTE => (Haste, &[]),
            ITEM_PROPERTY_SPELL_RESISTANCE => (SpellResistanceIncrease, &[10 + 2 * value]),
            ITEM_PROPERTY_SAVING_THROW_BONUS => {
                (SaveIncrease, &[value, 0, row(&SAVE_TYPES, subtype)?, RACIAL_TYPE_INVALID])
            }
            ITEM_PROPERTY_SAVING_THROW_BONUS_SPECIFIC => {
                (SaveIncrease, &[value, row(&SAVES, subtype)?, 0, RACIAL_TYPE_INVALID])
            }
            ITEM_PROPERTY_DECREASED_SAVING_THROWS => {
                (SaveDecrease, &[value, 0, row(&SAVE_TYPES, subtype)?, RACIAL_TYPE_INVALID])
            }
            ITEM_PROPERTY_DECREASED_SAVING_THROWS_SPECIFIC => {
                (SaveDecrease, &[value, row(&SAVES, subtype)?, 0, RACIAL_TYPE_INVALID])
            }
            ITEM_PROPERTY_REGENERATION => (Regenerate, &[value]),
            ITEM_PROPERTY_SKILL_BONUS => (SkillIncrease, &[subtype, value, RACIAL_TYPE_INVALID]),
            ITEM_PROPERTY_DECREASED_SKILL_MODIFIER => (SkillDecrease, &[subtype, value, RACIAL_TYPE_INVALID]),
            ITEM_PROPERTY_IMMUNITY_SPECIFIC_SPELL => {
                (SpellImmunity, &[self.int("iprp_spellcost", value, "SpellIndex")?])
            }
            ITEM_PROPERTY_IMMUNITY_SPELL_SCHOOL => (SpellLevelAbsorption, &[9, 0, subtype.saturating_add(1)]),
            ITEM_PROPERTY_IMMUNITY_SPELLS_BY_LEVEL => (SpellLevelAbsorption, &[value]),
            ITEM_PROPERTY_TRUE_SEEING => (TrueSeeing, &[]),
            ITEM_PROPERTY_TURN_RESISTANCE => (TurnResistanceIncrease, &[value]),
            _ => return None,
        };
        let mut ints = [0; 8];
        ints[..given.len()].copy_from_slice(given);
        Some(Modifier { kind, ints, spell: -1, serial: None })
    }
}

impl Stats<'_> {
    pub(crate) fn modifiers(self) -> impl Iterator<Item = Modifier> {
        let effects = self.objects.applied_effects(self.id).iter().map(move |applied| {
            let (part, serial) = (applied.effect.part(), Some(applied.serial));
            match part.kind {
                Frightened | Turned => Modifier { serial, ..FEAR },
                kind => Modifier { kind, ints: part.ints, spell: applied.effect.spell, serial },
            }
        });
        let worn = self.worn_properties();
        let worn = worn.filter_map(move |(slot, property)| self.tables.modifier_of(slot, property));
        effects.chain(worn).chain(self.feat_modifiers())
    }

    /// An object's modifiers, without those that work only against a race or alignment that the other is not of.
    pub(crate) fn modifiers_against(self, other: ObjectId) -> impl Iterator<Item = Modifier> {
        self.modifiers().filter(move |modifier| self.stats(other).is_meant_by(modifier))
    }

    /// Whether a modifier of another's works against this object.
    fn is_meant_by(self, modifier: &Modifier) -> bool {
        let versus = versus_index(modifier.kind).map(|index| &modifier.ints[index..]);
        let Some(&[race, law, good, ..]) = versus else { return true };
        self.is_among([race, law, good])
    }

    /// One of the limits on bonuses, raised by what feats give of that bonus, since the Feat plugin exempts those.
    pub(crate) fn raised_limit(
        self,
        other: ObjectId,
        kind: EffectKind,
        limit: i32,
        amount: impl Fn([i32; 8]) -> Option<i32>,
    ) -> i32 {
        let of_feats = self
            .feat_modifiers()
            .into_iter()
            .filter(|it| it.kind == kind && self.stats(other).is_meant_by(it));
        of_feats.filter_map(|it| amount(it.ints)).fold(limit, i32::saturating_add)
    }

    /// What [`Self::total_modifier`] gives, up to one of the limits on bonuses.
    pub(crate) fn limited_modifier(
        self,
        other: ObjectId,
        kind: EffectKind,
        limit: i32,
        amount: impl Fn([i32; 8]) -> Option<i32>,
    ) -> i32 {
        self.total_modifier(other, kind, &amount).min(self.raised_limit(other, kind, limit, &amount))
    }

    /// Whether an object shows a lasting visual effect.
    pub fn has_visual(self, visual: i32) -> bool {
        self.modifiers().any(|it| matches!(it.kind, Visual | Beam) && it.ints[0] == visual)
    }

    /// Whether an object is of a race and two sides of alignment, any of which may be left open.
    pub(crate) fn is_among(self, [race, law, good]: [i32; 3]) -> bool {
        let fits = |(sheet, alignment): (&Sheet, (i32, i32))| {
            [RACIAL_TYPE_INVALID, sheet.race].contains(&race)
                && [0, alignment.0].contains(&law)
                && [0, alignment.1].contains(&good)
        };
        (race, law, good) == (RACIAL_TYPE_INVALID, 0, 0)
            || self.sheet().zip(self.alignment()).is_some_and(fits)
    }

    /// The greatest first integer among the modifiers of a kind.
    pub(crate) fn best_modifier(self, kind: EffectKind) -> i32 {
        self.modifiers().filter(|it| it.kind == kind).map(|it| it.ints[0].clamp(0, 1000)).max().unwrap_or(0)
    }

    pub(crate) fn has_modifier(self, kind: EffectKind) -> bool {
        self.modifiers().any(|modifier| modifier.kind == kind)
    }

    /// The sum of the amounts of one kind, where `amount` picks those that count. One spell counts once, at its best.
    pub(crate) fn total_modifier(
        self,
        other: ObjectId,
        kind: EffectKind,
        amount: impl Fn([i32; 8]) -> Option<i32>,
    ) -> i32 {
        /// Keeps every sum of a few totals far from overflow.
        const LARGEST: i32 = 100_000;
        let mut amounts = SmallVec::<[(i32, i32); 8]>::new();
        for modifier in self.modifiers_against(other).filter(|modifier| modifier.kind == kind) {
            amounts.extend(amount(modifier.ints).map(|amount| (modifier.spell, -amount.clamp(0, LARGEST))));
        }
        amounts.sort_unstable();
        amounts.dedup_by(|later, first| later.0 == first.0 && first.0 >= 0);
        amounts.iter().fold(0, |sum, amount| LARGEST.min(sum - amount.1))
    }

    /// Whether an object has an `IMMUNITY_TYPE_*` against another. The Lexicon's GetIsImmune lists the feats, and its
    /// EffectImmunity says that `IMMUNITY_TYPE_NONE` gives all.
    pub fn is_immune(self, immunity: i32, versus: ObjectId) -> bool {
        if let Some(is_immune) = self.forced_immunity(immunity, versus) {
            return is_immune;
        }
        let feats: &[i32] = match immunity {
            ..IMMUNITY_TYPE_MIND_SPELLS | 33.. if self.is_ee() => return false,
            IMMUNITY_TYPE_MIND_SPELLS => &[FEAT_PERFECT_SELF],
            IMMUNITY_TYPE_POISON => &[FEAT_VENOM_IMMUNITY, FEAT_DIAMOND_BODY, FEAT_EPIC_PERFECT_HEALTH],
            IMMUNITY_TYPE_DISEASE => &[FEAT_PURITY_OF_BODY, FEAT_DIVINE_HEALTH, FEAT_EPIC_PERFECT_HEALTH],
            IMMUNITY_TYPE_FEAR => &[FEAT_AURA_OF_COURAGE],
            IMMUNITY_TYPE_SLEEP => &[FEAT_IMMUNITY_TO_SLEEP],
            IMMUNITY_TYPE_CRITICAL_HIT => &[FEAT_DEATHLESS_MASTERY],
            IMMUNITY_TYPE_PARALYSIS => &[FEAT_DRAGON_IMMUNE_PARALYSIS],
            IMMUNITY_TYPE_STUN => &[FEAT_TOUGH_AS_BONE],
            _ => &[],
        };
        let covers = |kind| kind == immunity || kind == IMMUNITY_TYPE_NONE && self.is_ee();
        let is_worn = self.worn_properties().any(|(_, property)| match property.kind {
            ITEM_PROPERTY_IMMUNITY_MISCELLANEOUS => {
                row(&IMMUNITIES, property.subtype).is_some_and(|all| all.contains(&immunity))
            }
            ITEM_PROPERTY_FREEDOM_OF_MOVEMENT => matches!(
                immunity,
                IMMUNITY_TYPE_PARALYSIS
                    | IMMUNITY_TYPE_SLOW
                    | IMMUNITY_TYPE_ENTANGLE
                    | IMMUNITY_TYPE_MOVEMENT_SPEED_DECREASE
            ),
            _ => false,
        });
        is_worn
            || feats.iter().any(|&feat| self.has_feat(feat))
            || self.modifiers_against(versus).any(|it| it.kind == Immunity && covers(it.ints[0]))
    }

    /// What NWNX has laid down for an immunity, on either side. A positive value is against it, and a negative one for it.
    fn forced_immunity(self, immunity: i32, versus: ObjectId) -> Option<bool> {
        const ALL: i32 = 255;
        self.obeys(PluginValue::ImmunityBypass(immunity)).then_some(())?;
        let sides =
            [(self.id, immunity.saturating_neg()), (self.id, -ALL), (versus, immunity), (versus, ALL)];
        let vote =
            |(id, key)| self.objects.plugin_value(id, PluginValue::ImmunityBypass(key)).map(i32::signum);
        let against: i32 = sides.into_iter().filter_map(vote).sum();
        (against != 0).then_some(against < 0)
    }
}

fn row<T: Copy>(table: &[T], row: i32) -> Option<T> {
    table.get(usize::try_from(row).ok()?).copied()
}

/// The `AC_*_BONUS` of what is worn in an `INVENTORY_SLOT_*`.
fn armor_type(slot: usize) -> i32 {
    match slot as i32 {
        INVENTORY_SLOT_BOOTS => AC_DODGE_BONUS,
        INVENTORY_SLOT_NECK => AC_NATURAL_BONUS,
        INVENTORY_SLOT_CHEST | INVENTORY_SLOT_ARMS => AC_ARMOUR_ENCHANTMENT_BONUS,
        INVENTORY_SLOT_LEFTHAND => AC_SHIELD_ENCHANTMENT_BONUS,
        _ => AC_DEFLECTION_BONUS,
    }
}
