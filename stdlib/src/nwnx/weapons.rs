//! The Weapon plugin, which ties feats to kinds of weapon.

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::ObjectId;
use nwhost_world::{PluginValue, WeaponFeat};

macro_rules! feats {
    ($($name:ident = $kind:ident;)*) => {$(
        #[nwnx(Weapon, logged)]
        fn $name(host: &mut Host, base_item: i32, feat: i32) {
            host.world.tables.changes.weapons.feats.entry((base_item, WeaponFeat::$kind)).or_default().insert(feat);
        }
    )*};
}

feats! {
    set_weapon_focus_feat = Focus;
    set_greater_weapon_focus_feat = GreaterFocus;
    set_epic_weapon_focus_feat = EpicFocus;
    set_weapon_specialization_feat = Specialization;
    set_greater_weapon_specialization_feat = GreaterSpecialization;
    set_epic_weapon_specialization_feat = EpicSpecialization;
    set_weapon_improved_critical_feat = ImprovedCritical;
}

#[nwnx(Weapon, logged)]
fn set_option(host: &mut Host, option: i32, bonus: i32) -> Option<()> {
    let feat = *[WeaponFeat::GreaterFocus, WeaponFeat::GreaterSpecialization].get(option as usize)?;
    host.world.tables.changes.weapons.greater_bonuses.insert(feat, bonus.clamp(-1000, 1000)).map(drop)
}

#[nwnx(Weapon, logged)]
fn set_weapon_finesse_size(host: &mut Host, base_item: i32, size: i32) {
    if size > 0 {
        host.world.tables.changes.weapons.finesse_sizes.insert(base_item, size);
    }
}

/// Until it has been set, it is unsupported if `baseitems.2da` has no column for it.
#[nwnx(Weapon)]
fn get_weapon_finesse_size(host: &Host, base_item: i32) -> Result<i32, Trap> {
    let cause =
        "unsupported, since baseitems.2da has no `WeaponFinesseMinimumCreatureSize`; mock it to go on";
    let size = host.world.tables.finesse_size(base_item).ok_or_else(|| Trap::Routine(cause.into()))?;
    Ok(if size > 0 { size } else { -1 })
}

/// Only the preferred distance counts: a shooter comes that near, and shoots from no farther.
#[nwnx(Weapon, logged)]
fn set_max_ranged_attack_distance_override(
    host: &mut Host,
    base_item: i32,
    _most: f32,
    _passive: f32,
    preferred: f32,
) {
    if preferred >= 0.0 {
        host.world.tables.changes.weapons.shooting_ranges.insert(base_item, preferred.min(1000.0));
    }
}

#[nwnx(Weapon, logged)]
fn set_one_half_strength(host: &mut Host, weapon: ObjectId, is_on: bool, persists: Option<bool>) {
    host.world.set_plugin_value(
        weapon,
        PluginValue::OneHalfStrength,
        is_on.then_some(1),
        persists == Some(true),
    );
}

#[nwnx(Weapon)]
fn get_one_half_strength(host: &Host, weapon: ObjectId) -> Option<i32> {
    host.world.objects.plugin_value(weapon, PluginValue::OneHalfStrength)
}
