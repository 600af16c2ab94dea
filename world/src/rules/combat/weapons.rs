//! What a creature strikes with, and how often.

use nwhost_types::{EffectKind, ObjectId};

use super::{Dice, Mode, power_of_enhancement};
use crate::areas::walking::ARMS_REACH;
use crate::constants::*;
use crate::{Attribute, ItemStats, PluginValue, Stats, Tables};

/// The slots of claws and teeth.
const NATURAL_WEAPONS: [i32; 3] =
    [INVENTORY_SLOT_CWEAPON_L, INVENTORY_SLOT_CWEAPON_R, INVENTORY_SLOT_CWEAPON_B];
/// The game's `ranges.2da` has this as a weapon's medium range.
pub(super) const SHOOTING_RANGE: f32 = 30.0;
/// The most attacks that effects add to a round, unless NWNX has set another limit.
pub const USUAL_BONUS_ATTACKS: i32 = 5;

/// One of the attacks of a round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub(crate) target: ObjectId,
    pub(super) is_off_hand: bool,
    /// What its place in the round takes off the roll.
    pub(super) penalty: i8,
    /// Which of the round's attacks it is.
    pub(super) number: u8,
    /// The feat of a special attack.
    pub(super) feat: Option<i32>,
    pub(super) is_opportunity: bool,
}

impl Attack {
    /// An attack with the main hand at the best bonus.
    pub(super) fn on(target: ObjectId) -> Self {
        Self { target, is_off_hand: false, penalty: 0, number: 0, feat: None, is_opportunity: false }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Weapon {
    /// The weapon itself, or for bare hands the gloves if there are any.
    pub(super) item: ObjectId,
    pub(super) base_item: Option<i32>,
    pub(crate) dice: Dice,
    /// Its `DAMAGE_TYPE_*` bits.
    pub(super) damage_type: i32,
    /// How many of the highest rolls threaten a critical hit.
    pub(super) threat: i32,
    pub(super) multiplier: i32,
    /// Its size, from 1, which is tiny.
    pub(crate) size: i32,
    pub(crate) is_ranged: bool,
}

impl Weapon {
    pub(super) fn is_double(self) -> bool {
        matches!(self.base_item, Some(BASE_ITEM_TWOBLADEDSWORD | BASE_ITEM_DIREMACE | BASE_ITEM_DOUBLEAXE))
    }
}

/// The columns of `baseitems.2da` that [`stock_weapon`] gives.
const COLUMNS: [&str; 6] = ["NumDice", "DieToRoll", "WeaponType", "CritThreat", "CritHitMult", "WeaponSize"];

/// The weapons' rows of the stock `baseitems.2da`, by their numbers there.
#[rustfmt::skip]
fn stock_weapon(base_item: i32) -> Option<[i32; 6]> {
    Some(match base_item {
        0 => [1, 6, 1, 2, 2, 2],        1 => [1, 8, 3, 2, 2, 3],        2 => [1, 8, 3, 1, 3, 3],
        3 | 41 => [1, 10, 3, 2, 2, 3],  4 => [1, 8, 2, 1, 2, 3],        5 => [1, 8, 2, 1, 3, 3],
        6 => [1, 10, 1, 2, 2, 3],       7 => [1, 8, 1, 2, 2, 2],        8 | 58 => [1, 8, 1, 1, 3, 4],
        9 => [1, 6, 2, 1, 2, 2],        10 => [1, 10, 4, 1, 3, 4],      11 => [1, 6, 1, 1, 3, 3],
        12 => [1, 8, 3, 2, 2, 4],       13 => [2, 6, 3, 2, 2, 4],       18 => [1, 12, 3, 1, 3, 4],
        22 => [1, 4, 1, 2, 2, 1],       28 | 45 => [1, 6, 2, 1, 2, 3],  31 => [1, 4, 1, 1, 2, 2],
        32 => [1, 8, 2, 1, 2, 4],       33 => [1, 8, 3, 1, 3, 4],       35 => [1, 10, 2, 2, 2, 4],
        37 | 61 => [1, 4, 2, 1, 2, 2],  38 => [1, 6, 3, 1, 3, 2],       40 | 60 | 63 => [1, 6, 3, 1, 2, 2],
        42 => [1, 4, 3, 3, 2, 1],       47 => [1, 8, 5, 1, 2, 3],       50 => [1, 6, 2, 1, 2, 4],
        51 => [1, 6, 1, 3, 2, 3],       53 => [1, 6, 3, 3, 2, 3],       55 => [2, 4, 4, 1, 4, 4],
        59 => [1, 3, 1, 1, 2, 1],       69 => [0, 0, 3, 1, 2, 3],       70 => [0, 0, 1, 1, 2, 3],
        71 => [0, 0, 2, 1, 2, 3],       72 => [0, 0, 4, 1, 2, 3],       95 => [1, 8, 1, 1, 2, 4],
        108 => [1, 10, 3, 1, 3, 3],     111 => [1, 2, 3, 1, 2, 2],
        _ => return None,
    })
}

impl Tables {
    /// A row of `iprp_monstcost.2da`. We know the stock table's first rows.
    fn monster_dice(&self, row: i32) -> Dice {
        let known = match row {
            1 | 2 => Some((1, row + 1)),
            3..=7 => Some((row - 2, 4)),
            8..=15 => Some((row - 7, 6)),
            _ => None,
        };
        let figure = |column, known| self.rule("iprp_monstcost", row, column, known).unwrap_or(0);
        Dice { count: figure("NumDice", known.map(|it| it.0)), sides: figure("Die", known.map(|it| it.1)) }
    }
}

impl Stats<'_> {
    /// The attacks that a creature's levels give it each round, or that a script has.
    pub fn attacks_per_round(self, as_set: bool) -> Option<i32> {
        let own = ((self.base_attack_now()? + 4) / 5).clamp(1, 4);
        let set = self.objects.combat_state(self.id).and_then(|combat| combat.attacks);
        Some(set.filter(|_| as_set).unwrap_or(own))
    }

    /// The base attack bonus, which an effect may have raised.
    pub fn base_attack_now(self) -> Option<i32> {
        Some(self.base_attack()?.max(self.best_modifier(EffectKind::BaseAttackMinimum)))
    }

    /// Whether a creature's weapon could do another any physical damage past its damage reduction.
    pub fn is_weapon_effective(self, versus: ObjectId, is_off_hand: bool) -> bool {
        let weapon = self.weapon(is_off_hand, 0);
        let most = weapon.dice.most() + self.weapon_bonus(weapon, is_off_hand, versus);
        let power = power_of_enhancement(self.stats(versus).plus_against(weapon.item));
        let reduction = self.stats(versus).damage_reduction(weapon.damage_type, power, weapon.is_ranged);
        self.objects.creature(self.id).is_some() && reduction.is_none_or(|reduction| reduction.ints[0] < most)
    }

    /// The most attacks that effects add to a round. We assume that a round has room for no more than 40.
    fn most_bonus_attacks(self) -> i32 {
        self.plugin_value(PluginValue::MostBonusAttacks)
            .map_or(USUAL_BONUS_ATTACKS, |most: i32| most.clamp(0, 40))
    }

    /// The attacks of a whole round, in order.
    pub(super) fn attacks_of_round(self, target: ObjectId) -> Vec<Attack> {
        let tempo = self.haste_level();
        let changes = self.objects.effect_parts(self.id, EffectKind::ModifyAttacks).map(|part| part.ints[0]);
        let change = changes.fold(0, i32::saturating_add).min(self.most_bonus_attacks());
        let mut main = self.attacks_per_round(true).unwrap_or(1).saturating_add(change.min(0)).max(1);
        if tempo < 0 {
            main = main.min(if self.is_ee() {
                self.tables.ruleset("SLOWED_ATTACKS", 1)
            } else {
                (main - 1).max(1)
            });
        }
        let is_crossbow = matches!(
            self.weapon(false, 0).base_item,
            Some(BASE_ITEM_LIGHTCROSSBOW | BASE_ITEM_HEAVYCROSSBOW)
        );
        if is_crossbow && !self.has_feat(FEAT_RAPID_RELOAD) {
            main = main.min(self.tables.ruleset("CROSSBOW_ATTACKS", 1));
        }
        let mut off = i32::from(self.has_second_weapon())
            * (1 + i32::from(self.has_feat(FEAT_IMPROVED_TWO_WEAPON_FIGHTING)));
        let is_rapid = self.fights_in(Mode::FlurryOfBlows) || self.fights_in(Mode::RapidShot);
        let mut extra = tempo.max(0) + i32::from(is_rapid) + change.max(0);
        if let Some(overrides) =
            self.objects.attack_overrides(self.id).filter(|it| it.attacks[0] >= 0 && it.attacks[1] >= 0)
        {
            (main, off, extra) = (overrides.attacks[0].min(6), overrides.attacks[1].min(6), 0);
        }
        let places =
            [(main, false), (extra, false), (off, true)].into_iter().flat_map(|(count, is_off_hand)| {
                (0..count as i8).map(move |place| (place.saturating_mul(5), is_off_hand))
            });
        let attack =
            |(number, (penalty, is_off_hand))| Attack { is_off_hand, penalty, number, ..Attack::on(target) };
        (0..).zip(places).map(attack).collect()
    }

    /// Whether a creature is marked as disarmable, and has a droppable weapon in its right hand (nwscript.nss).
    pub fn is_disarmable(self) -> bool {
        let weapon = self.wielded(INVENTORY_SLOT_RIGHTHAND).and_then(|weapon| self.objects.item(weapon.item));
        self.objects.flag(self.id, Attribute::Disarmable) && weapon.is_some_and(|weapon| weapon.droppable)
    }

    pub(super) fn has_second_weapon(self) -> bool {
        self.wielded(INVENTORY_SLOT_RIGHTHAND).is_some_and(|main| {
            main.is_double() || !main.is_ranged && self.wielded(INVENTORY_SLOT_LEFTHAND).is_some()
        })
    }

    /// What is in the hand; or else claws and teeth by turns; or else a fist.
    pub(super) fn weapon(self, is_off_hand: bool, number: u8) -> Weapon {
        let natural = || {
            let all: Vec<_> = NATURAL_WEAPONS.into_iter().filter_map(|slot| self.wielded(slot)).collect();
            all.get(usize::from(number).checked_rem(all.len())?).copied()
        };
        let second = is_off_hand.then(|| self.wielded(INVENTORY_SLOT_LEFTHAND)).flatten();
        second.or_else(|| self.wielded(INVENTORY_SLOT_RIGHTHAND)).or_else(natural).unwrap_or_else(|| {
            let sides = match self.sheet().map_or(0, |sheet| sheet.level_in(CLASS_TYPE_MONK)) {
                ..=0 => 3,
                level @ ..16 => 6 + level / 4 * 2,
                _ => 20,
            };
            let item = self.objects.worn(self.id, INVENTORY_SLOT_ARMS).unwrap_or_default();
            let dice = Dice { count: 1, sides };
            Weapon {
                item,
                base_item: None,
                dice,
                damage_type: DAMAGE_TYPE_BLUDGEONING,
                threat: 1,
                multiplier: 2,
                size: 1,
                is_ranged: false,
            }
        })
    }

    pub(crate) fn reach(self) -> f32 {
        let weapon = self.weapon(false, 0);
        let changed = || self.tables.changes.weapons.shooting_ranges.get(&weapon.base_item?).copied();
        if weapon.is_ranged { changed().map_or(SHOOTING_RANGE, |it| it.max(ARMS_REACH)) } else { ARMS_REACH }
    }

    fn wielded(self, slot: i32) -> Option<Weapon> {
        self.item_stats(self.objects.worn(self.id, slot)?).as_weapon()
    }
}

impl ItemStats<'_> {
    /// The best value among an item's properties of some `ITEM_PROPERTY_*`s.
    pub(super) fn best_property(self, kinds: &[i32]) -> Option<i32> {
        self.properties().filter(|it| kinds.contains(&it.kind)).map(|it| it.cost_value.clamp(0, 1000)).max()
    }

    pub(crate) fn as_weapon(self) -> Option<Weapon> {
        let item = self.id;
        let traits = self.objects.item(item)?;
        let (base_item, stock) = (traits.base_item?, traits.base_item.and_then(stock_weapon));
        let figure = |index: usize| {
            self.tables.optional_rule("baseitems", base_item, COLUMNS[index], stock.map(|row| row[index]))
        };
        let damage_type =
            *[1 << 1, 1, 1 << 2, 6, 3].get(usize::try_from(figure(2)?).ok()?.checked_sub(1)?)?;
        let [count, sides, _, threat, multiplier, size] =
            [0, 1, 2, 3, 4, 5].map(|index| figure(index).unwrap_or(1).clamp(0, 100));
        let dice = self
            .best_property(&[ITEM_PROPERTY_MONSTER_DAMAGE])
            .map_or(Dice { count, sides }, |row| self.tables.monster_dice(row));
        Some(Weapon {
            item,
            base_item: Some(base_item),
            dice,
            damage_type,
            threat,
            multiplier,
            size,
            is_ranged: traits.is_ranged_weapon(),
        })
    }
}
