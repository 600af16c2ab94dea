//! What an item's base type decides. Without a `baseitems.2da`, the figures are those of NWN:EE's.

use std::sync::Arc;

use nwhost_formats::Table;
use nwhost_types::ObjectId;

use crate::constants::*;
use crate::{ItemTraits, Items, Shared, Tables};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BaseItem {
    largest_stack: i32,
    is_container: bool,
    slots: u32,
    is_ranged: bool,
    cells: Option<Cells>,
}

/// The room that an item takes in an inventory's grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cells {
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Tables {
    pub(super) fn cells_of(&self, base_item: i32) -> Option<Cells> {
        let listed = || {
            let table = self.rules("baseitems", true)?;
            let figure = |column| Some(table.int(base_item, column)?.max(1).cast_unsigned());
            Some(Cells { width: figure("InvSlotWidth")?, height: figure("InvSlotHeight")? })
        };
        listed().or_else(|| stock_cells(base_item))
    }
}

impl Items<'_> {
    /// Makes an item one of another `BASE_ITEM_*`. It stays where it is, even if it no longer fits there.
    pub fn set_base_item(&mut self, id: ObjectId, base_item: i32) -> Option<()> {
        self.edit(id, |item| (item.base_item, item.custom_base) = (Some(base_item), None));
        self.apply_base_item(id)
    }

    /// Gives a new item the figures of its row in the project's table, and a stack that fits them.
    pub(crate) fn apply_base_item(&mut self, id: ObjectId) -> Option<()> {
        let item = self.objects.item(id)?;
        let size = item.stack_size;
        if let Some(row) = item.base_item.filter(|&row| !is_stock(row)) {
            let has_row = |table: Arc<Table>| table.columns().iter().any(|it| table.cell(row, it).is_some());
            let is_listed = self.tables.table("baseitems").is_some_and(has_row);
            self.tables.miss(|missing| &mut missing.base_items, (!is_listed).then_some(row));
        }
        let listed = item.base_item.zip(self.tables.rules("baseitems", true)).and_then(|(row, table)| {
            Some(BaseItem {
                largest_stack: table.int(row, "Stacking")?.max(1),
                is_container: table.int(row, "Container") > Some(0),
                slots: table.int(row, "EquipableSlots").unwrap_or(0).cast_unsigned(),
                is_ranged: table.int(row, "RangedWeapon") > Some(0),
                cells: self.tables.cells_of(row),
            })
        });
        let (largest_stack, slots) = (item.largest_stack(), item.slots());
        let (is_container, is_ranged) = (item.is_container(), item.is_ranged_weapon());
        let stock = BaseItem { largest_stack, is_container, slots, is_ranged, cells: item.cells() };
        if listed.is_some_and(|listed| listed != stock) {
            self.edit(id, |item| item.custom_base = listed);
        }
        self.set_stack_size(id, size);
        Some(())
    }
}

/// Whether we know the figures of a base type. The stock table has two runs of rows that are not in use.
fn is_stock(base_item: i32) -> bool {
    stock_weight(base_item).is_some() && !matches!(base_item, 83..=91 | 96..=100)
}

/// What an item of a stock base type weighs, in tenths of a pound.
pub(super) fn stock_weight(base_item: i32) -> Option<i32> {
    #[rustfmt::skip]
    const WEIGHTS: [i16; 113] = [
        30, 40, 70, 100, 50, 80, 90, 60, 30, 60, 150, 20, 150, 150, 60, 1, 100, 20, 200, 5, 0, 10, 10, 100, 3, 0,
        5, 0, 30, 5, 100, 1, 200, 250, 5, 200, 10, 20, 50, 5, 10, 100, 30, 0, 20, 40, 10, 80, 20, 1, 40, 30, 1,
        40, 1, 120, 150, 450, 30, 0, 30, 1, 5, 10, 5, 1, 10, 100, 0, 1, 1, 1, 1, 1, 10, 1, 0, 0, 10, 5, 30, 3,
        500, 0, 0, 0, 0, 0, 0, 0, 0, 0, 30, 5, 1, 50, 0, 0, 0, 0, 0, 1, 1, 10, 1, 1, 10, 0, 150, 5, 3, 20, 5,
    ];
    WEIGHTS.get(usize::try_from(base_item).ok()?).map(|&weight| weight.into())
}

/// The rows of the stock table go by their numbers, since the game has no constant for some of them.
fn stock_cells(base_item: i32) -> Option<Cells> {
    let (width, height) = match base_item {
        22 | 24 | 27 | 31 | 52 | 54 | 59 | 67 | 75 | 77 | 81 | 102 | 105 | 110 => (1, 1),
        0 | 9 | 19 | 20 | 25 | 37 | 38 | 42 | 46 | 49 | 61..=63 | 65 | 79 | 94 | 101 | 103 | 104 | 106 => {
            (1, 2)
        }
        4 | 15 | 28 | 44 | 47 | 51 | 53 | 93 => (1, 3),
        1 | 50 | 58 | 92 | 95 => (1, 4),
        45 => (1, 5),
        21 | 23 | 36 | 39 | 78 => (2, 1),
        14 | 17 | 26 | 29 | 40 | 48 | 60 | 64 | 66 | 69..=74 | 76 | 109 | 111 | 112 => (2, 2),
        2 | 5 | 7 | 11 | 16 | 30 | 34 | 41 | 56 | 80 | 108 => (2, 3),
        3 | 6 | 8 | 18 | 32 | 33 | 35 | 55 | 57 => (2, 4),
        10 | 12 | 13 => (2, 5),
        82 => (10, 6),
        _ => return None,
    };
    Some(Cells { width, height })
}

/// The stock table's `BaseCost`, less its one fraction.
pub(super) fn stock_cost(base_item: i32) -> Option<f32> {
    #[rustfmt::skip]
    const COSTS: [u8; 113] = [
        10, 15, 10, 35, 8, 12, 50, 35, 75, 5, 10, 30, 100, 50, 9, 1, 0, 3, 20, 1, 1, 1, 2, 5, 0, 1, 1, 1, 1, 0, 250, 0,
        40, 30, 0, 15, 1, 1, 6, 50, 2, 40, 8, 0, 1, 1, 1, 8, 2, 1, 1, 20, 1, 15, 1, 18, 50, 100, 1, 1, 6, 1, 1, 1, 1, 0,
        15, 5, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1,
        1, 1, 1, 1, 0, 30, 0, 0, 1, 0,
    ];
    COSTS.get(usize::try_from(base_item).ok()?).map(|&cost| cost.into())
}

/// The stock table's `ItemMultiplier`.
pub(super) fn stock_cost_multiplier(base_item: i32) -> Option<f32> {
    Some(match base_item {
        0..=13 | 18 | 22 | 28 | 30 | 32 | 33 | 35 | 37 | 38 | 40..=42 | 47 | 48 | 50 | 51 | 53 | 55 => 2.0,
        58 | 60 | 61 | 69..=72 | 92 | 95 | 108 | 111 => 2.0,
        BASE_ITEM_RING => 1.25,
        75 | 102 | 105 => 0.36,
        54 | 62 => 0.25,
        49 | 101 | 104 => 0.2,
        15 | 94 => 0.02,
        20 | 25 | 27 | 31 | 59 | 63 => 0.01,
        BASE_ITEM_GOLD => return None,
        _ => 1.0,
    })
}

/// The feats of the stock table's `ReqFeat` columns.
pub(super) fn stock_proficiencies(base_item: i32) -> &'static [i32] {
    use {
        FEAT_WEAPON_PROFICIENCY_DRUID as DRUID, FEAT_WEAPON_PROFICIENCY_ELF as ELF,
        FEAT_WEAPON_PROFICIENCY_EXOTIC as EXOTIC, FEAT_WEAPON_PROFICIENCY_MARTIAL as MARTIAL,
        FEAT_WEAPON_PROFICIENCY_MONK as MONK, FEAT_WEAPON_PROFICIENCY_ROGUE as ROGUE,
        FEAT_WEAPON_PROFICIENCY_SIMPLE as SIMPLE, FEAT_WEAPON_PROFICIENCY_WIZARD as WIZARD,
    };
    match base_item {
        0 => &[MARTIAL, ROGUE],
        1 | 8 => &[MARTIAL, ELF],
        2 | 4 | 5 | 10 | 13 | 18 | 35 | 37 | 63 | 95 => &[MARTIAL],
        3 | 12 | 30 | 32 | 33 | 41 | 42 | 55 | 108 | 111 => &[EXOTIC],
        6 | 7 => &[SIMPLE, MONK, ROGUE, WIZARD],
        9 | 47 => &[SIMPLE, ROGUE],
        11 | 51 => &[MARTIAL, ROGUE, ELF],
        14 | 56 | 57 => &[FEAT_SHIELD_PROFICIENCY],
        22 | 28 | 50 => &[SIMPLE, DRUID, MONK, ROGUE, WIZARD],
        31 => &[SIMPLE, DRUID, ROGUE],
        38 => &[MARTIAL, MONK, ROGUE],
        40 | 48 | 59 => &[EXOTIC, MONK],
        53 => &[MARTIAL, DRUID],
        58 | 60 => &[SIMPLE, DRUID],
        61 => &[SIMPLE, DRUID, MONK, ROGUE],
        69..=72 => &[FEAT_WEAPON_PROFICIENCY_CREATURE],
        _ => &[],
    }
}

/// The base type that a stock bow, crossbow or sling shoots.
pub(super) fn stock_ammunition(base_item: i32) -> Option<i32> {
    match base_item {
        BASE_ITEM_LONGBOW | BASE_ITEM_SHORTBOW => Some(BASE_ITEM_ARROW),
        BASE_ITEM_HEAVYCROSSBOW | BASE_ITEM_LIGHTCROSSBOW => Some(BASE_ITEM_BOLT),
        BASE_ITEM_SLING => Some(BASE_ITEM_BULLET),
        _ => None,
    }
}

impl ItemTraits {
    /// The item with as large a stack as its type allows, up to a size.
    pub(crate) fn stacked(item: &Shared<Self>, size: i32) -> Shared<Self> {
        let (mut item, size) = (item.clone(), size.clamp(1, item.largest_stack()));
        if item.stack_size != size {
            item.stack_size = size;
        }
        item
    }

    /// The room that it takes in an inventory, if it has a base type that we know.
    pub(super) fn cells(&self) -> Option<Cells> {
        self.custom_base.map_or_else(|| stock_cells(self.base_item?), |custom| custom.cells)
    }

    pub(crate) fn largest_stack(&self) -> i32 {
        match self.base_item {
            _ if let Some(custom) = self.custom_base => custom.largest_stack,
            Some(BASE_ITEM_ARROW | BASE_ITEM_BOLT | BASE_ITEM_BULLET) => 99,
            Some(BASE_ITEM_DART | BASE_ITEM_SHURIKEN | BASE_ITEM_THROWINGAXE) => 50,
            Some(39 | 49 | 54 | 62 | 75 | 77 | 81 | 104 | 105) => 10,
            Some(BASE_ITEM_GOLD) => 50_000,
            _ => 1,
        }
    }

    pub(crate) fn is_container(&self) -> bool {
        self.custom_base
            .map_or(matches!(self.base_item, None | Some(23 | 66 | 67)), |custom| custom.is_container)
    }

    /// A bit for each `INVENTORY_SLOT_*` that takes the item. One with no base type fits anywhere.
    pub(crate) fn slots(&self) -> u32 {
        let Some(base_item) = self.base_item else { return u32::MAX };
        // The weapons go by their rows, since the game has no constant for some of them.
        match base_item {
            _ if let Some(custom) = self.custom_base => custom.slots,
            0..=5 | 9 | 22 | 28 | 37 | 38 | 40..=42 | 47 | 48 | 51 | 53 | 58 | 60 | 92..=95 | 108 => 0x1C030,
            10 | 12 | 13 | 18 | 32 | 33 | 35 | 45 | 50 | 55 | 111 => 0x1C010,
            6..=8 | 11 | 30 | 61 => 0x30,
            BASE_ITEM_DART | BASE_ITEM_SHURIKEN | BASE_ITEM_THROWINGAXE => 0x10,
            BASE_ITEM_SMALLSHIELD | BASE_ITEM_TORCH | BASE_ITEM_LARGESHIELD | BASE_ITEM_TOWERSHIELD => 0x20,
            BASE_ITEM_ARMOR => 0x2,
            BASE_ITEM_HELMET => 0x1,
            BASE_ITEM_AMULET => 0x200,
            BASE_ITEM_ARROW => 0x800,
            BASE_ITEM_BELT => 0x400,
            BASE_ITEM_BOLT => 0x2000,
            BASE_ITEM_BOOTS => 0x4,
            BASE_ITEM_BULLET => 0x1000,
            BASE_ITEM_GLOVES | BASE_ITEM_BRACER => 0x8,
            BASE_ITEM_RING => 0x180,
            69..=72 => 0x1C000,
            BASE_ITEM_CREATUREITEM => 0x20000,
            BASE_ITEM_CLOAK => 0x40,
            _ => 0,
        }
    }

    pub fn is_ranged_weapon(&self) -> bool {
        let stock = matches!(self.base_item, Some(6..=8 | 11 | 31 | 59 | 61 | 63));
        self.custom_base.map_or(stock, |custom| custom.is_ranged)
    }
}
