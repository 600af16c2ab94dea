//! The Item plugin.

use nwhost_host::{Host, nwnx};
use nwhost_types::ObjectId;
use nwhost_world::Attribute;

/// The first level whose row of `itemvalue.2da` allows the item's worth. We assume that one of a stack counts.
#[nwnx(Item)]
fn get_min_equip_level(host: &Host, item: ObjectId) -> i32 {
    let level = || {
        let (value, table) =
            (host.world.item_stats(item).unit_value()?, host.world.tables.table("itemvalue")?);
        let is_beyond = |&row: &i32| table.int(row, "MAXSINGLEITEMVALUE").is_some_and(|most| value > most);
        Some((0..).take_while(is_beyond).count() as i32 + 1)
    };
    level().unwrap_or(-1)
}

#[nwnx(Item)]
fn set_weight(host: &mut Host, item: ObjectId, tenths_of_a_pound: i32) {
    host.world.objects.set_attribute(item, Attribute::Weight, tenths_of_a_pound.max(0));
}

/// We assume that the cost in an item's file includes its added cost.
#[nwnx(Item)]
fn get_base_gold_piece_value(host: &Host, item: ObjectId) -> i32 {
    host.world.item_stats(item).base_value().unwrap_or(-1)
}

#[nwnx(Item)]
fn set_base_gold_piece_value(host: &mut Host, item: ObjectId, gold: i32) {
    host.world.items().set_base_value(item, gold);
}

#[nwnx(Item)]
fn get_add_gold_piece_value(host: &Host, item: ObjectId) -> i32 {
    host.world.objects.item(item).map_or(-1, |item| item.added_value)
}

#[nwnx(Item)]
fn set_add_gold_piece_value(host: &mut Host, item: ObjectId, gold: i32) {
    host.world.items().edit(item, |item| item.added_value = gold);
}

#[nwnx(Item)]
fn set_item_appearance(host: &mut Host, item: ObjectId, kind: i32, index: i32, value: i32) -> Option<()> {
    host.world.items().set_appearance(item, (kind, index), value)
}
