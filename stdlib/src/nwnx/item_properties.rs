//! The ItemProperty plugin.

use nwhost_host::{Host, nwnx};
use nwhost_types::{Bytes, EngineValue, ItemProperty, ObjectId};
use nwhost_world::constants::*;
use nwhost_world::daily_uses;

use crate::rules::items::properties::{open, value};

/// The kinds of property that we assume to be active: those that an item is used for.
const ACTIVE: [i32; 5] = [
    ITEM_PROPERTY_CAST_SPELL,
    ITEM_PROPERTY_THIEVES_TOOLS,
    ITEM_PROPERTY_TRAP,
    ITEM_PROPERTY_POISON,
    ITEM_PROPERTY_HEALERS_KIT,
];

/// A property's numbers in the order that the plugin pushes them, which is from the last of the include's struct.
type Numbers = [i32; 9];

fn numbers(property: &ItemProperty) -> Numbers {
    let &ItemProperty { kind, subtype, cost_table, cost_value, parameter_table, parameter_value, .. } =
        property;
    let uses = daily_uses(property).map_or(-1, |uses| uses - property.spent_uses);
    [(uses != 0).into(), 100, uses, parameter_value, parameter_table, cost_value, cost_table, subtype, kind]
}

/// We assume that a property always has a chance of 100, no spell and no creator, and is usable until its uses are spent.
/// Its id tells it from the others of its item, and is 0 if it is on none.
#[nwnx(ItemProperty)]
fn unpack_ip(property: EngineValue) -> (((Bytes, ObjectId), i32), (Numbers, Bytes)) {
    let invalid = ItemProperty::new(-1);
    let property = open(&property).unwrap_or(&invalid);
    (((property.tag.clone(), ObjectId::INVALID), -1), (numbers(property), property.serial.to_string().into()))
}

/// The uses, the chance, being usable, the spell and the creator are not kept.
#[nwnx(ItemProperty)]
fn pack_ip(numbers: Numbers, _spell: i32, _creator: ObjectId, tag: Bytes) -> EngineValue {
    let [.., parameter_value, parameter_table, cost_value, cost_table, subtype, kind] = numbers;
    let blank = ItemProperty::new(kind);
    let property =
        ItemProperty { subtype, cost_table, cost_value, parameter_table, parameter_value, tag, ..blank };
    value((kind >= 0).then_some(property))
}

/// We assume that spells, tools, traps, poisons and healing kits are the active properties. A part that one lacks is 255
/// or 65535, as in an item's file.
#[nwnx(ItemProperty)]
fn get_active_property(host: &Host, item: ObjectId, index: i32) -> Option<(Bytes, Numbers)> {
    const MASKS: Numbers = [1, 0xFF, 0xFF, 0xFF, 0xFF, 0xFFFF, 0xFF, 0xFFFF, 0xFFFF];
    let mut active = host.world.item_stats(item).properties().filter(|it| ACTIVE.contains(&it.kind));
    let property = active.nth(index as usize)?;
    let numbers = numbers(property);
    Some((property.tag.clone(), std::array::from_fn(|at| numbers[at] & MASKS[at])))
}
