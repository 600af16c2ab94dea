//! The Item plugin.

use nwhost_host::{Host, nwnx};
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::constants::*;
use nwhost_world::{Attribute, PluginValue};

const LEVEL_MODIFIER: &str = "NWNX_Item!MINIMUM_EQUIP_LEVEL_MODIFIER";
const LEVEL_OVERRIDE: &str = "NWNX_Item!MINIMUM_EQUIP_LEVEL_OVERRIDE";

/// The first level whose row of `itemvalue.2da` allows the item's worth, unless a script has changed that. We assume that
/// one of a stack counts.
#[nwnx(Item)]
fn get_min_equip_level(host: &Host, item: ObjectId) -> i32 {
    let by_value = || {
        let (value, table) =
            (host.world.item_stats(item).unit_value()?, host.world.tables.table("itemvalue")?);
        let is_beyond = |&row: &i32| table.int(row, "MAXSINGLEITEMVALUE").is_some_and(|most| value > most);
        Some((0..).take_while(is_beyond).count() as i32 + 1)
    };
    let level = Some(get_min_equip_level_override(host, item)).filter(|&level| level != 0).or_else(by_value);
    // The plugin cuts the sum to a byte before it bounds it.
    level.map_or(-1, |level| {
        (level.wrapping_add(get_min_equip_level_modifier(host, item)) as u8).max(1).into()
    })
}

/// Declares the getter and the setter of a number that the plugin keeps with an item, and saves with it if asked.
macro_rules! kept_numbers {
    ($($key:ident: $get:ident, $set:ident;)*) => {$(
        #[nwnx(Item, stored)]
        fn $get(host: &Host, item: ObjectId) -> i32 {
            host.world.objects.plugin_value(item, PluginValue::Stored($key)).unwrap_or(0)
        }

        /// `GetMinEquipLevel` counts it. No item is refused for its wearer's level here.
        #[nwnx(Item, stored)]
        fn $set(host: &mut Host, item: ObjectId, number: i32, persists: bool) -> Option<()> {
            host.world.objects.item(item)?;
            host.world.set_plugin_value(item, PluginValue::Stored($key), (number != 0).then_some(number), persists);
            Some(())
        }
    )*};
}

kept_numbers! {
    LEVEL_MODIFIER: get_min_equip_level_modifier, set_min_equip_level_modifier;
    LEVEL_OVERRIDE: get_min_equip_level_override, set_min_equip_level_override;
}

/// A stack that is too large for the new type shrinks.
#[nwnx(Item)]
fn set_base_item_type(host: &mut Host, item: ObjectId, base_item: i32) -> Option<()> {
    host.world.items().set_base_item(item, Some(base_item).filter(|&row| row >= 0)?)
}

/// The armour class of a suit or a shield, without its properties.
#[nwnx(Item)]
fn get_base_armor_class(host: &Host, item: ObjectId) -> i32 {
    host.world.objects.item(item).map_or(-1, |_| host.world.item_stats(item).armor().map_or(0, |it| it.bonus))
}

/// A creature whose pack is full uses its bags.
#[nwnx(Item)]
fn move_to(host: &mut Host, item: ObjectId, target: ObjectId) -> bool {
    host.world.acquire(target, item)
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

/// The figures of an item's appearance in the plugin's order, each with its count of hexadecimal digits. A weapon's part
/// is read as its model and colour together.
fn appearance_layout(model_digits: usize) -> impl Iterator<Item = ((i32, i32), usize)> {
    let run = |kind, count, digits| (0..count).map(move |index| ((kind, index), digits));
    let part_colors = (0..ITEM_APPR_ARMOR_NUM_COLORS).flat_map(|channel| {
        (1..=ITEM_APPR_ARMOR_NUM_MODELS)
            .map(move |part| ((ITEM_APPR_TYPE_ARMOR_COLOR, part * ITEM_APPR_ARMOR_NUM_COLORS + channel), 2))
    });
    run(ITEM_APPR_TYPE_ARMOR_COLOR, ITEM_APPR_ARMOR_NUM_COLORS, 2)
        .chain(run(ITEM_APPR_TYPE_WEAPON_MODEL, 3, model_digits))
        .chain(run(ITEM_APPR_TYPE_ARMOR_MODEL, ITEM_APPR_ARMOR_NUM_MODELS, model_digits))
        .chain(part_colors)
}

#[nwnx(Item)]
fn get_entire_item_appearance(host: &Host, item: ObjectId) -> Option<Bytes> {
    let read = |kind, index| host.world.item_stats(item).appearance(kind, index);
    let figure = |((kind, index), digits): (_, usize)| {
        let number = match kind {
            ITEM_APPR_TYPE_WEAPON_MODEL => {
                10 * read(kind, index)? + read(ITEM_APPR_TYPE_WEAPON_COLOR, index)?
            }
            _ => read(kind, index)?,
        };
        Some(format!("{number:0digits$X}"))
    };
    Some(appearance_layout(4).map(figure).collect::<Option<String>>()?.into())
}

/// It also takes the shorter texts of older versions.
#[nwnx(Item)]
fn restore_item_appearance(host: &mut Host, item: ObjectId, text: Bytes) -> Option<()> {
    let model_digits = match text.len() {
        56 | 284 => 2,
        328 => 4,
        _ => return None,
    };
    let mut rest = str::from_utf8(&text).ok()?;
    for ((kind, index), digits) in appearance_layout(model_digits) {
        let (figure, later) = rest.split_at_checked(digits)?;
        let mut number = i32::from_str_radix(figure, 16).ok()?;
        if kind == ITEM_APPR_TYPE_WEAPON_MODEL {
            set_item_appearance(host, item, ITEM_APPR_TYPE_WEAPON_COLOR, index, number % 10);
            number /= 10;
        }
        set_item_appearance(host, item, kind, index, number);
        rest = later;
    }
    Some(())
}
