//! Building item properties, putting them on items, and reading them.

use std::sync::Arc;

use nwhost_host::{Host, routine};
use nwhost_types::{Bytes, EngineValue, ItemProperty, ObjectId};
use nwhost_world::constants::*;
use nwhost_world::milliseconds;

/// A part that a kind of property lacks.
const NONE: i32 = -1;

/// Declares each constructor from its `ITEM_PROPERTY_*`, and what becomes its subtype, cost value and parameter.
/// A property that no rule obeys is marked `stored`, and a comment says where the rules obey only a part of one.
macro_rules! constructors {
    ($(
        $(#[$doc:meta])*
        $name:ident($($argument:ident),*) $(in $dialect:ident)?
            => $kind:literal: $subtype:expr, $cost:expr, $parameter:expr $(, $support:ident)?;
    )*) => {$(
        #[doc = concat!("An item property of type ", $kind, ".")]
        $(#[$doc])*
        #[routine($(dialect = $dialect,)? $($support)?)]
        fn $name(host: &Host $(, $argument: i32)*) -> EngineValue {
            value(host.world.tables.construct_property($kind, $subtype, $cost, $parameter))
        }
    )*};
}

constructors! {
    item_property_ability_bonus(ability, bonus) => 0: ability, bonus, NONE;
    item_property_ac_bonus(bonus) => 1: NONE, bonus, NONE;
    item_property_ac_bonus_vs_align(group, bonus) => 2: group, bonus, NONE;
    item_property_ac_bonus_vs_dmg_type(damage_type, bonus) => 3: damage_type, bonus, NONE;
    item_property_ac_bonus_vs_race(race, bonus) => 4: race, bonus, NONE;
    item_property_ac_bonus_vs_s_align(alignment, bonus) => 5: alignment, bonus, NONE;
    item_property_enhancement_bonus(bonus) => 6: NONE, bonus, NONE;
    item_property_enhancement_bonus_vs_align(group, bonus) => 7: group, bonus, NONE;
    item_property_enhancement_bonus_vs_race(race, bonus) => 8: race, bonus, NONE;
    item_property_enhancement_bonus_vs_s_align(alignment, bonus) => 9: alignment, bonus, NONE;
    item_property_enhancement_penalty(penalty) => 10: NONE, penalty, NONE;
    item_property_weight_reduction(reduction) => 11: NONE, reduction, NONE;
    item_property_bonus_feat(feat) => 12: feat, NONE, NONE;
    item_property_bonus_level_spell(class, level) => 13: class, level, NONE;
    item_property_cast_spell(spell, uses) => 15: spell, uses, NONE;
    /// Only those of the weapon which hits count, and of one type of damage only the best.
    item_property_damage_bonus(damage_type, damage) => 16: damage_type, damage, NONE;
    item_property_damage_bonus_vs_align(group, damage_type, damage) => 17: group, damage, damage_type;
    item_property_damage_bonus_vs_race(race, damage_type, damage) => 18: race, damage, damage_type;
    item_property_damage_bonus_vs_s_align(alignment, damage_type, damage) => 19: alignment, damage, damage_type;
    item_property_damage_immunity(damage_type, immunity) => 20: damage_type, immunity, NONE;
    item_property_damage_penalty(penalty) => 21: NONE, penalty, NONE;
    item_property_damage_reduction(enhancement, soak) in Ee => 22: enhancement, soak, NONE;
    item_property_damage_resistance(damage_type, resistance) => 23: damage_type, resistance, NONE;
    item_property_damage_vulnerability(damage_type, vulnerability) => 24: damage_type, vulnerability, NONE;
    item_property_darkvision() => 26: NONE, NONE, NONE, stored;
    item_property_decrease_ability(ability, penalty) => 27: ability, penalty, NONE;
    item_property_decrease_ac(modifier, penalty) => 28: modifier, penalty, NONE;
    item_property_decrease_skill(skill, penalty) => 29: skill, penalty, NONE;
    item_property_container_reduced_weight(reduction) => 32: NONE, reduction, NONE;
    item_property_extra_melee_damage_type(damage_type) => 33: damage_type, NONE, NONE, stored;
    item_property_extra_range_damage_type(damage_type) => 34: damage_type, NONE, NONE, stored;
    item_property_haste() => 35: NONE, NONE, NONE;
    item_property_holy_avenger() => 36: NONE, NONE, NONE, stored;
    item_property_immunity_misc(immunity) => 37: immunity, NONE, NONE;
    item_property_improved_evasion() => 38: NONE, NONE, NONE;
    item_property_bonus_spell_resistance(bonus) => 39: NONE, bonus, NONE;
    item_property_bonus_saving_throw_vs_x(against, bonus) => 40: against, bonus, NONE;
    item_property_bonus_saving_throw(save, bonus) => 41: save, bonus, NONE;
    item_property_keen() => 43: NONE, NONE, NONE;
    item_property_light(brightness, color) => 44: NONE, brightness, color, stored;
    item_property_max_range_strength_mod(modifier) => 45: NONE, modifier, NONE;
    item_property_no_damage() => 47: NONE, NONE, NONE, stored;
    item_property_on_hit_props(effect, difficulty, special) => 48: effect, difficulty, special, stored;
    item_property_reduced_saving_throw_vs_x(against, penalty) => 49: against, penalty, NONE;
    item_property_reduced_saving_throw(save, penalty) => 50: save, penalty, NONE;
    /// Approximation: it heals only in the rounds of a fight.
    item_property_regeneration(amount) => 51: NONE, amount, NONE;
    item_property_skill_bonus(skill, bonus) => 52: skill, bonus, NONE;
    item_property_spell_immunity_specific(spell) => 53: NONE, spell, NONE;
    item_property_spell_immunity_school(school) => 54: school, NONE, NONE;
    item_property_thieves_tools(modifier) => 55: NONE, modifier, NONE, stored;
    item_property_attack_bonus(bonus) => 56: NONE, bonus, NONE;
    item_property_attack_bonus_vs_align(group, bonus) => 57: group, bonus, NONE;
    item_property_attack_bonus_vs_race(race, bonus) => 58: race, bonus, NONE;
    item_property_attack_bonus_vs_s_align(alignment, bonus) => 59: alignment, bonus, NONE;
    item_property_attack_penalty(penalty) => 60: NONE, penalty, NONE;
    item_property_unlimited_ammo(ammunition) => 61: NONE, ammunition, NONE, stored;
    /// It limits who can put the item on, and not who can cast its spells.
    item_property_limit_use_by_align(group) => 62: group, NONE, NONE;
    /// It limits who can put the item on, and not who can cast its spells.
    item_property_limit_use_by_class(class) => 63: class, NONE, NONE;
    /// It limits who can put the item on, and not who can cast its spells.
    item_property_limit_use_by_race(race) => 64: race, NONE, NONE;
    /// It limits who can put the item on, and not who can cast its spells.
    item_property_limit_use_by_s_align(alignment) => 65: alignment, NONE, NONE;
    item_property_bonus_hitpoints(bonus) => 66: NONE, bonus, NONE, stored;
    item_property_vampiric_regeneration(amount) => 67: NONE, amount, NONE, stored;
    item_property_trap(strength, trap) => 70: strength, trap, NONE;
    item_property_true_seeing() => 71: NONE, NONE, NONE;
    item_property_on_monster_hit_properties(effect, special) => 72: effect, NONE, special, stored;
    item_property_turn_resistance(modifier) => 73: NONE, modifier, NONE;
    item_property_massive_critical(damage) => 74: NONE, damage, NONE, stored;
    item_property_free_action() => 75: NONE, NONE, NONE;
    item_property_monster_damage(damage) => 77: NONE, damage, NONE;
    item_property_immunity_to_spell_level(level) => 78: NONE, level, NONE;
    item_property_special_walk(walk) => 79: walk, NONE, NONE, stored;
    item_property_healers_kit(modifier) => 80: NONE, modifier, NONE;
    item_property_weight_increase(weight) => 81: NONE, NONE, weight;
    // The table of caster levels starts at 1.
    /// Approximation: only a weapon casts it, and armour does not.
    item_property_on_hit_cast_spell(spell, level) => 82: spell, level.saturating_sub(1), NONE;
    item_property_visual_effect(visual) => 83: visual, NONE, NONE, stored;
    item_property_arcane_spell_failure(change) => 84: NONE, change, NONE;
    item_property_material(material) => 85: NONE, material, NONE, stored;
    item_property_quality(quality) => 86: NONE, quality, NONE, stored;
    item_property_additional(additional) => 87: NONE, additional, NONE, stored;
}

/// An item property from its parts. It is invalid if the project's tables lack the type, or the row of its cost. It
/// changes no rule if its type's own routine is *stored*.
#[routine]
fn item_property_custom(host: &Host, kind: i32, subtype: i32, cost: i32, parameter: i32) -> EngineValue {
    value(host.world.tables.build_property(kind, subtype, cost, parameter))
}

/// Declares the getter of each part of a property.
macro_rules! parts {
    ($($name:ident: $field:ident, $what:literal;)*) => {$(
        #[doc = concat!("An item property's ", $what, ", or -1 if it has none.")]
        #[routine]
        fn $name(property: EngineValue) -> i32 {
            open(&property).map_or(NONE, |property| property.$field)
        }
    )*};
}

parts! {
    get_item_property_type: kind, "`ITEM_PROPERTY_*`";
    get_item_property_sub_type: subtype, "subtype";
    get_item_property_cost_table: cost_table, "row of `iprp_costtable.2da`";
    get_item_property_cost_table_value: cost_value, "row of its cost table";
    get_item_property_param1: parameter_table, "row of `iprp_paramtable.2da`";
    get_item_property_param1_value: parameter_value, "row of its parameter's table";
}

/// Whether a value is an item property.
#[routine]
fn get_is_item_property_valid(property: EngineValue) -> bool {
    open(&property).is_some()
}

/// Puts a property on an item, for a time or for good. Any item takes any property, up to 254 of them.
#[routine]
fn add_item_property(host: &mut Host, duration: i32, property: EngineValue, item: ObjectId, seconds: f32) {
    if let Some(property) =
        open(&property).filter(|_| matches!(duration, DURATION_TYPE_TEMPORARY | DURATION_TYPE_PERMANENT))
    {
        let duration_ms = (duration == DURATION_TYPE_TEMPORARY).then(|| milliseconds(seconds));
        host.world.items().add_property(item, property, duration_ms);
    }
}

/// Takes a property off an item, once the script has ended.
#[routine]
fn remove_item_property(host: &mut Host, item: ObjectId, property: EngineValue) {
    open(&property).into_iter().for_each(|property| host.world.items().remove_property(item, property));
}

/// An item's oldest property.
#[routine]
fn get_first_item_property(host: &mut Host, item: ObjectId) -> EngineValue {
    value(host.world.items().next_property(item, true))
}

/// An item's next property.
#[routine]
fn get_next_item_property(host: &mut Host, item: ObjectId) -> EngineValue {
    value(host.world.items().next_property(item, false))
}

/// Whether an item has a property of an `ITEM_PROPERTY_*`.
#[routine]
fn get_item_has_item_property(host: &Host, item: ObjectId, kind: i32) -> bool {
    host.world.item_stats(item).properties().any(|property| property.kind == kind)
}

/// Whether a property is temporary or permanent, or -1 if it is invalid.
#[routine]
fn get_item_property_duration_type(property: EngineValue) -> i32 {
    open(&property).map_or(NONE, |property| {
        if property.term_ms.is_some() { DURATION_TYPE_TEMPORARY } else { DURATION_TYPE_PERMANENT }
    })
}

/// The whole seconds that a temporary property was added for.
#[routine]
fn get_item_property_duration(property: EngineValue) -> Option<i32> {
    Some((open(&property)?.term_ms?.1 / 1000) as i32)
}

/// The whole seconds that a temporary property has left.
#[routine]
fn get_item_property_duration_remaining(host: &Host, property: EngineValue) -> Option<i32> {
    Some((host.world.objects.property_time_left_ms(open(&property)?)? / 1000) as i32)
}

/// A property's tag.
#[routine]
fn get_item_property_tag(property: EngineValue) -> Option<Bytes> {
    Some(open(&property)?.tag.clone())
}

/// A copy of a property with a tag.
#[routine]
fn tag_item_property(property: EngineValue, tag: Bytes) -> EngineValue {
    value(open(&property).map(|property| ItemProperty { tag, ..property.clone() }))
}

/// The uses that are left of a spell that an item casts so many times a day.
#[routine]
fn get_item_property_uses_per_day_remaining(
    host: &Host,
    item: ObjectId,
    property: EngineValue,
) -> Option<i32> {
    host.world.item_stats(item).daily_uses_left(open(&property)?)
}

/// Sets the uses that are left of such a spell, up to those of a whole day.
#[routine]
fn set_item_property_uses_per_day_remaining(
    host: &mut Host,
    item: ObjectId,
    property: EngineValue,
    uses: i32,
) {
    open(&property).and_then(|property| host.world.items().set_daily_uses_left(item, property, uses));
}

pub(crate) fn value(property: Option<ItemProperty>) -> EngineValue {
    property.map_or(EngineValue::Empty, |property| EngineValue::ItemProperty(Arc::new(property)))
}

pub(crate) fn open(value: &EngineValue) -> Option<&ItemProperty> {
    if let EngineValue::ItemProperty(property) = value { Some(property) } else { None }
}
