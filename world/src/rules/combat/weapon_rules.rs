//! The feats that go with a kind of weapon, and what NWNX's plugins change about weapons.

use std::collections::{BTreeMap, BTreeSet};

use nwhost_types::weigh;

use super::weapons::Weapon;
use crate::constants::*;
use crate::{Adjustment, PluginValue, Stats, Tables, Wielding};

/// The column of `baseitems.2da` for the least size of creature that can use finesse with a weapon.
const FINESSE_COLUMN: &str = "WeaponFinesseMinimumCreatureSize";

/// What a feat can do for one kind of weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WeaponFeat {
    Focus,
    EpicFocus,
    Specialization,
    EpicSpecialization,
    ImprovedCritical,
    /// Only the Weapon plugin has the two greater feats.
    GreaterFocus,
    GreaterSpecialization,
}

/// What the Weapon plugin has laid down, mostly by `BASE_ITEM_*`.
#[derive(Clone, Default)]
pub struct WeaponRules {
    /// The feats that count besides the one that `baseitems.2da` names.
    pub feats: BTreeMap<(i32, WeaponFeat), BTreeSet<i32>>,
    /// What a greater feat adds, in place of the plugin's usual figure.
    pub greater_bonuses: BTreeMap<WeaponFeat, i32>,
    pub finesse_sizes: BTreeMap<i32, i32>,
    /// How near a shooter comes, in metres.
    pub shooting_ranges: BTreeMap<i32, f32>,
}

impl WeaponFeat {
    /// Its column of `baseitems.2da`.
    fn column(self) -> Option<&'static str> {
        Some(match self {
            Self::Focus => "WeaponFocusFeat",
            Self::EpicFocus => "EpicWeaponFocusFeat",
            Self::Specialization => "WeaponSpecializationFeat",
            Self::EpicSpecialization => "EpicWeaponSpecializationFeat",
            Self::ImprovedCritical => "WeaponImprovedCriticalFeat",
            Self::GreaterFocus | Self::GreaterSpecialization => return None,
        })
    }
}

impl Tables {
    /// The least `CREATURE_SIZE_*` that can use finesse with a kind of weapon, or 0 if none can. It is unknown unless
    /// a script has set it, or the project's `baseitems.2da` is new enough to have the column.
    pub fn finesse_size(&self, base_item: i32) -> Option<i32> {
        self.changes.weapons.finesse_sizes.get(&base_item).copied().or_else(|| {
            let table = self.rules("baseitems", true)?;
            let has_column =
                table.columns().iter().any(|it| it.eq_ignore_ascii_case(FINESSE_COLUMN.as_bytes()));
            has_column.then(|| table.int(base_item, FINESSE_COLUMN).unwrap_or(0))
        })
    }

    fn weapon_feat_amount(&self, kind: WeaponFeat) -> i32 {
        let greater = |usual| self.changes.weapons.greater_bonuses.get(&kind).copied().unwrap_or(usual);
        match kind {
            WeaponFeat::Focus => self.ruleset("WEAPON_FOCUS_BONUS", 1),
            WeaponFeat::EpicFocus => self.ruleset("EPIC_WEAPON_FOCUS_BONUS", 2),
            WeaponFeat::Specialization => self.ruleset("WEAPON_SPECIALIZATION_BONUS", 2),
            WeaponFeat::EpicSpecialization => self.ruleset("EPIC_WEAPON_SPECIALIZATION_BONUS", 4),
            WeaponFeat::ImprovedCritical => 1,
            WeaponFeat::GreaterFocus => greater(1),
            WeaponFeat::GreaterSpecialization => greater(2),
        }
    }
}

impl Weapon {
    /// Its `BASE_ITEM_*`, as which bare hands count as gloves.
    fn kind(self) -> i32 {
        self.base_item.unwrap_or(BASE_ITEM_GLOVES)
    }
}

impl Stats<'_> {
    /// The sum of what a creature's feats of some kinds add with a weapon.
    pub(super) fn weapon_feat_bonus(self, weapon: Weapon, kinds: &[WeaponFeat]) -> i32 {
        let has = |&&kind: &&WeaponFeat| {
            let listed =
                kind.column().and_then(|it| self.tables.optional_rule("baseitems", weapon.kind(), it, None));
            let added = self.tables.changes.weapons.feats.get(&(weapon.kind(), kind)).into_iter().flatten();
            listed
                .iter()
                .chain(added.inspect(|_| self.objects.meter.visit(1)))
                .any(|&feat| self.has_feat(feat))
        };
        kinds.iter().filter(has).map(|&kind| self.tables.weapon_feat_amount(kind)).sum()
    }

    /// Whether a weapon is smaller than its wielder.
    pub(super) fn is_light(self, weapon: Weapon) -> bool {
        weapon.size < 3 - self.size_modifier()
    }

    /// Whether a creature may attack with a weapon by its dexterity.
    pub(super) fn has_finesse_with(self, weapon: Weapon) -> bool {
        self.has_feat(FEAT_WEAPON_FINESSE)
            && match weapon.base_item.and_then(|base_item| self.tables.finesse_size(base_item)) {
                Some(least) => least > 0 && self.size() >= Some(least),
                None => self.is_light(weapon) || weapon.base_item == Some(BASE_ITEM_RAPIER),
            }
    }

    /// How many of the highest rolls threaten a critical hit.
    pub(super) fn critical_threat(self, weapon: Weapon, is_off_hand: bool) -> i32 {
        let is_keen = self.item_stats(weapon.item).properties().any(|it| it.kind == ITEM_PROPERTY_KEEN);
        let keenness = i32::from(is_keen) + self.weapon_feat_bonus(weapon, &[WeaponFeat::ImprovedCritical]);
        let least_roll = 21 - weapon.threat * (1 + keenness);
        let adjusted = self.adjusted(PluginValue::CriticalRange, weapon, is_off_hand, least_roll);
        21 - adjusted.map_or(least_roll, |roll| roll.clamp(0, 20))
    }

    /// How many times a critical hit deals its damage.
    pub(super) fn critical_multiplier(self, weapon: Weapon, is_off_hand: bool) -> i32 {
        let adjusted = self.adjusted(PluginValue::CriticalMultiplier, weapon, is_off_hand, weapon.multiplier);
        adjusted.unwrap_or(weapon.multiplier).clamp(1, 100)
    }

    /// A figure of critical hits with the creature's narrowest override and all its modifiers, if the rules obey those.
    fn adjusted(
        self,
        figure: fn(Adjustment, Wielding) -> PluginValue,
        weapon: Weapon,
        is_off_hand: bool,
        own: i32,
    ) -> Option<i32> {
        let (hand, kind) = (1 + i32::from(is_off_hand), Some(weapon.kind()));
        let cases = [(hand, kind), (0, kind), (hand, None), (0, None)]
            .map(|(hand, base_item)| Wielding { hand, base_item });
        let values =
            |how| cases.into_iter().filter_map(move |case| self.plugin_value::<i32>(figure(how, case)));
        self.obeys(figure(Adjustment::Modifier, cases[0])).then(|| {
            let base = values(Adjustment::Override).next().unwrap_or(own);
            values(Adjustment::Modifier).fold(base, i32::saturating_add)
        })
    }
}

weigh! {
    WeaponRules { feats, greater_bonuses, finesse_sizes, shooting_ranges }
    WeaponFeat {}
}
