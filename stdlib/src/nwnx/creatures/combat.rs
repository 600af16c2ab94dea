//! The figures that a creature fights by.

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::ObjectId;
use nwhost_world::{Adjustment, PluginValue, USUAL_BONUS_ATTACKS, Wielding};

use super::{MOST, set_value};

const INITIATIVE: PluginValue = PluginValue::Stored("NWNX_Creature!INITIATIVE_MOD");

getters! {
    get_base_ac() or -1 = |sheet, _| Some(sheet.natural_armor);
    get_armor_class_versus(attacker: ObjectId, is_touch: bool) or -255 = |_, stats| stats.armor_class_versus(attacker, is_touch);
    get_armor_check_penalty() or 0 = |_, stats| stats.check_penalty(false);
    get_shield_check_penalty() or 0 = |_, stats| stats.check_penalty(true);
    get_attacks_per_round(is_base: bool) or -1 = |_, stats| stats.attacks_per_round(!is_base);
    /// It is what a first attack would have here, against nobody in particular.
    get_attack_bonus(is_melee: bool, is_touch: bool, is_off_hand: bool, with_base: bool) or -1 = |_, stats| {
        let whole = match is_touch {
            true => stats.touch_attack_bonus(ObjectId::INVALID, !is_melee),
            false => stats.best_attack_bonus(!is_melee, is_off_hand),
        };
        Some(whole - if with_base { 0 } else { stats.base_attack_now()? })
    };
    get_base_saving_throw(save: i32) or -1 = |_, stats| stats.base_saves()?.get((save as usize).checked_sub(1)?).copied();
    get_flat_footed() or -1 = |_, stats| Some(stats.is_flat_footed().into());
    /// We assume that it is so when the target is within the creature's reach, and is attacking another.
    get_is_flanking(target: ObjectId) or 0 = |_, stats| Some(stats.is_flanking(target).into());
}

setters! {
    set_base_ac(bonus: i32) = |sheet| sheet.natural_armor = bonus.clamp(-MOST / 2, MOST / 2);
    /// We assume that it is saved with the creature.
    set_base_attack_bonus(bonus: i32) = |sheet| sheet.base_attack = (bonus > 0).then(|| bonus.min(MOST - 1));
    /// The better of this and an effect's counts, where on a server an effect overwrites it. We assume that it is saved
    /// with the creature.
    set_spell_resistance(resistance: i32) = |sheet| sheet.spell_resistance = resistance.clamp(0, MOST / 2);
}

#[nwnx(Creature)]
fn set_base_saving_throw(host: &mut Host, creature: ObjectId, save: i32, value: i32) -> Option<()> {
    let index = (save as usize).checked_sub(1)?;
    let change =
        i32::from(i8::try_from(value).ok()?) - host.world.stats(creature).base_saves()?.get(index)?;
    host.world.objects.sheet_mut(creature).map(|sheet| sheet.save_bonuses[index] += change)
}

/// The bonus to damage is unsupported.
#[nwnx(Creature)]
#[allow(clippy::too_many_arguments)]
fn get_total_effect_bonus(
    host: &Host,
    creature: ObjectId,
    bonus_type: i32,
    versus: ObjectId,
    _is_elemental: bool,
    _is_most: bool,
    save: i32,
    save_type: i32,
    skill: i32,
    ability: i32,
    is_off_hand: bool,
) -> Result<i32, Trap> {
    let stats = host.world.stats(creature);
    // These are the `NWNX_CREATURE_BONUS_TYPE_*`s.
    Ok(match bonus_type {
        _ if host.world.objects.creature(creature).is_none() => -1,
        1 => stats.attack_from_magic(versus, is_off_hand),
        3 => stats.save_from_effects(save, save_type, versus),
        4 => stats.ability_from_effects(ability),
        5 => stats.skill_from_effects(skill, versus),
        6 => stats.attack_from_effects(versus, false, 0),
        _ => return Err(Trap::Routine(format!("unsupported for bonus type {bonus_type}; mock it to go on"))),
    })
}

/// Older includes have no base item.
fn wielding(hand: i32, base_item: Option<i32>) -> Wielding {
    Wielding {
        hand: if (1..=2).contains(&hand) { hand } else { 0 },
        base_item: base_item.filter(|&it| it >= 0),
    }
}

/// Declares the setter and the getter of each figure of critical hits, with the values that are kept and the answer
/// for none.
macro_rules! criticals {
    ($($set:ident, $get:ident = $figure:ident($how:ident) if $is_kept:expr, or $otherwise:literal;)*) => {$(
        #[nwnx(Creature, logged)]
        fn $set(host: &mut Host, creature: ObjectId, value: i32, hand: i32, persists: bool, base_item: Option<i32>) {
            let key = PluginValue::$figure(Adjustment::$how, wielding(hand, base_item));
            set_value(host, creature, key, Some(value).filter($is_kept), persists);
        }

        #[nwnx(Creature)]
        fn $get(host: &Host, creature: ObjectId, hand: i32, base_item: Option<i32>) -> i32 {
            let key = PluginValue::$figure(Adjustment::$how, wielding(hand, base_item));
            host.world.objects.plugin_value(creature, key).unwrap_or($otherwise)
        }
    )*};
}

criticals! {
    set_critical_multiplier_modifier, get_critical_multiplier_modifier = CriticalMultiplier(Modifier) if |&it| it != 0, or 0;
    set_critical_multiplier_override, get_critical_multiplier_override = CriticalMultiplier(Override) if |&it| it >= 0, or -1;
    set_critical_range_modifier, get_critical_range_modifier = CriticalRange(Modifier) if |&it| it != 0, or 0;
    set_critical_range_override, get_critical_range_override = CriticalRange(Override) if |&it| it >= 0, or -1;
}

#[nwnx(Creature, logged)]
fn set_attack_roll_override(host: &mut Host, creature: ObjectId, roll: i32, modifier: i32) {
    if (1..=20).contains(&roll) {
        host.world.tables.changes.attack_rolls.insert((creature, roll), modifier.clamp(-1000, 1000));
    }
}

/// A chance between -100 and 100, other than 0, is unsupported.
#[nwnx(Creature, logged)]
fn set_bypass_effect_immunity(
    host: &mut Host,
    creature: ObjectId,
    immunity: i32,
    chance: i32,
    persists: bool,
) -> Result<(), Trap> {
    if (1..100).contains(&chance.unsigned_abs()) {
        return Err(Trap::Routine("unsupported for a chance of less than 100; mock it to go on".into()));
    }
    set_value(
        host,
        creature,
        PluginValue::ImmunityBypass(immunity),
        (chance != 0).then_some(chance),
        persists,
    );
    Ok(())
}

#[nwnx(Creature)]
fn get_bypass_effect_immunity(host: &Host, creature: ObjectId, immunity: i32) -> Option<i32> {
    host.world.objects.plugin_value(creature, PluginValue::ImmunityBypass(immunity))
}

#[nwnx(Creature, logged)]
fn set_maximum_bonus_attacks(host: &mut Host, creature: ObjectId, most: i32, persists: bool) {
    set_value(host, creature, PluginValue::MostBonusAttacks, (most >= 0).then_some(most), persists);
}

#[nwnx(Creature)]
fn get_maximum_bonus_attacks(host: &Host, creature: ObjectId) -> Option<i32> {
    host.world.objects.creature(creature)?;
    host.world.objects.plugin_value(creature, PluginValue::MostBonusAttacks).or(Some(USUAL_BONUS_ATTACKS))
}

/// Nobody rolls for initiative here.
#[nwnx(Creature, stored, logged)]
fn set_initiative_modifier(host: &mut Host, creature: ObjectId, modifier: i32, persists: bool) {
    set_value(host, creature, INITIATIVE, (modifier != 0).then_some(modifier), persists);
}

#[nwnx(Creature, stored)]
fn get_initiative_modifier(host: &Host, creature: ObjectId) -> Option<i32> {
    host.world.objects.plugin_value(creature, INITIATIVE)
}

#[nwnx(Creature)]
fn set_last_killer(host: &mut Host, creature: ObjectId, killer: ObjectId) -> Option<()> {
    host.world.objects.creature(creature)?;
    host.world.objects.last_event_mut(creature).map(|last| last.killer = killer)
}

#[nwnx(Creature, logged)]
fn do_cleave_attack(host: &mut Host, creature: ObjectId) {
    host.world.cleave(creature);
}

/// It makes no difference whether a movement is the cause.
#[nwnx(Creature, logged)]
fn broadcast_attack_of_opportunity(host: &mut Host, creature: ObjectId, only: ObjectId) {
    if host.world.objects.creature(creature).is_some() {
        host.world.provoke(creature, host.world.objects.creature(only).map(|_| only));
    }
}
