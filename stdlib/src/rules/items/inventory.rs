//! Items, inventories, equipment, gold and stores.

use nwhost_host::{Host, routine};
use nwhost_types::ObjectId;
use nwhost_world::constants::*;
use nwhost_world::{Action, Collection, Interaction};

use crate::actions::{queue, queue_interaction};

/// Creates an item in the inventory of a creature, container, store or bag, unless it does not fit.
/// An item that stacks joins its like, and the result is the last stack that grew. Gold gives `OBJECT_INVALID`.
#[routine]
fn create_item_on_object(
    host: &mut Host,
    resref: &[u8],
    holder: ObjectId,
    stack_size: i32,
    tag: &[u8],
    _feedback: Option<bool>,
) -> Option<ObjectId> {
    let resref = host.world.objects.resref(resref);
    host.world.inventories().create_item(resref, holder, stack_size, tag)
}

/// Copies an item into an inventory, or else to the inventory or the place where it is. A bag must be empty.
#[routine]
fn copy_item(host: &mut Host, item: ObjectId, holder: ObjectId, copy_variables: bool) -> Option<ObjectId> {
    host.world.copy_item(item, holder, copy_variables)
}

/// The newest item that an object carries, or in NWN2 the oldest. A bag's contents follow the bag, and worn items are left out.
#[routine]
fn get_first_item_in_inventory(host: &mut Host, holder: ObjectId) -> Option<ObjectId> {
    host.world.search().first_in(Collection::Inventory(holder))
}

/// The next item that an object carries.
#[routine]
fn get_next_item_in_inventory(host: &mut Host, holder: ObjectId) -> Option<ObjectId> {
    host.world.search().next_in(Collection::Inventory(holder))
}

/// The first item with a tag that an object carries, in a bag or not, or wears.
#[routine]
fn get_item_possessed_by(host: &Host, holder: ObjectId, tag: &[u8]) -> Option<ObjectId> {
    host.world.objects.item_with_tag(holder, tag)
}

/// Who has an item, looking through bags unless they are asked for. Nobody has what is in a bag on the ground.
#[routine]
fn get_item_possessor(host: &Host, item: ObjectId, return_bags: Option<bool>) -> Option<ObjectId> {
    let objects = &host.world.objects;
    if return_bags == Some(true) { Some(objects.get(item)?.holder()) } else { objects.owner(item) }
}

/// Whether an object can hold items.
#[routine]
fn get_has_inventory(host: &Host, object: ObjectId) -> bool {
    host.world.objects.get(object).is_some_and(|object| object.has_inventory())
}

/// The item that a creature wears in an `INVENTORY_SLOT_*`.
#[routine]
fn get_item_in_slot(host: &Host, slot: i32, creature: ObjectId) -> Option<ObjectId> {
    host.world.objects.worn(creature, slot)
}

/// An item's `BASE_ITEM_*`. `BASE_ITEM_INVALID` if its blueprint names none.
#[routine]
fn get_base_item_type(host: &Host, item: ObjectId) -> i32 {
    host.world.objects.item(item).and_then(|item| item.base_item).unwrap_or(BASE_ITEM_INVALID)
}

/// How many items a stack has.
#[routine]
fn get_item_stack_size(host: &Host, item: ObjectId) -> Option<i32> {
    Some(host.world.objects.item(item)?.stack_size)
}

/// How many items a stack has. `GetItemStackSize` gives this too.
#[routine]
fn get_num_stacked_items(host: &Host, item: ObjectId) -> Option<i32> {
    get_item_stack_size(host, item)
}

/// Sets how many items a stack has, from 1 to the most that its base type allows.
#[routine]
fn set_item_stack_size(host: &mut Host, item: ObjectId, size: i32, _feedback: Option<bool>) {
    host.world.items().set_stack_size(item, size);
}

/// How many charges an item has left.
#[routine]
fn get_item_charges(host: &Host, item: ObjectId) -> Option<i32> {
    Some(host.world.objects.item(item)?.charges)
}

/// Sets an item's charges, from 0 to 250. An item that loses its last charge is destroyed.
#[routine]
fn set_item_charges(host: &mut Host, item: ObjectId, charges: i32) {
    host.world.items().set_charges(item, charges);
}

/// What a whole stack is worth: nothing if it is plot, and what a plain one is if it is unidentified.
#[routine]
fn get_gold_piece_value(host: &mut Host, item: ObjectId) -> Option<i32> {
    host.world.items().appraise(item)
}

/// Whether an item is identified.
#[routine]
fn get_identified(host: &Host, item: ObjectId) -> Option<bool> {
    Some(host.world.objects.item(item)?.identified)
}

/// Sets whether an item is identified. An unidentified item with properties cannot be put on.
#[routine]
fn set_identified(host: &mut Host, item: ObjectId, identified: bool) {
    host.world.items().set_identified(item, identified);
}

/// Declares the getter and the setter of each flag of an item.
macro_rules! item_flags {
    ($($field:ident, $get:ident, $set:ident, $rule:literal;)*) => {$(
        #[doc = concat!("Whether an item is ", stringify!($field), ". ", $rule)]
        #[routine]
        fn $get(host: &Host, item: ObjectId) -> Option<bool> {
            Some(host.world.objects.item(item)?.$field)
        }

        #[doc = concat!("Sets whether an item is ", stringify!($field), ". ", $rule)]
        #[routine]
        fn $set(host: &mut Host, item: ObjectId, value: bool) {
            host.world.items().edit(item, |item| item.$field = value);
        }
    )*};
}

item_flags! {
    stolen, get_stolen_flag, set_stolen_flag, "Only a black market buys a stolen item.";
    droppable, get_droppable_flag, set_droppable_flag, "Only droppable items are left with a creature's remains.";
    cursed, get_item_cursed_flag, set_item_cursed_flag, "A cursed item cannot be sold or stolen. Scripts can still move it.";
}

/// Puts on a carried item that the caller may wear, and takes off what is in its way. No level is asked for.
#[routine]
fn action_equip_item(host: &mut Host, item: ObjectId, slot: i32) {
    queue(host, Action::Equip { item, slot });
}

/// Takes off an item, and keeps it.
#[routine]
fn action_unequip_item(host: &mut Host, item: ObjectId) {
    queue(host, Action::Unequip(item));
}

/// Takes up the melee weapon with the best dice and enhancement, or failing that a ranged one.
#[routine]
fn action_equip_most_damaging_melee(host: &mut Host, versus: ObjectId, off_hand: bool) {
    queue(host, Action::EquipMostDamaging { versus, ranged: false, off_hand });
}

/// Takes up the ranged weapon with the best dice and enhancement, and its ammunition, or failing that a melee one.
#[routine]
fn action_equip_most_damaging_ranged(host: &mut Host, versus: ObjectId) {
    queue(host, Action::EquipMostDamaging { versus, ranged: true, off_hand: false });
}

/// Runs to an item on the ground and picks it up.
#[routine]
fn action_pick_up_item(host: &mut Host, item: ObjectId) {
    queue(host, Action::Interact { target: item, interaction: Interaction::PickUp, run: true });
}

/// Drops an item where the caller stands now, even if earlier actions take it elsewhere.
#[routine]
fn action_put_down_item(host: &mut Host, item: ObjectId) {
    let spot = host.world.objects.location(host.this()).unwrap_or_default();
    queue(host, Action::PutDown(item, spot));
}

/// Hands an item to a creature, container, store or bag, from any distance.
#[routine]
fn action_give_item(host: &mut Host, item: ObjectId, receiver: ObjectId, _feedback: Option<bool>) {
    queue_interaction(host, receiver, Interaction::Give(item));
}

/// Takes an item from a creature, container, store or bag, from any distance.
#[routine]
fn action_take_item(host: &mut Host, item: ObjectId, owner: ObjectId, _feedback: Option<bool>) {
    queue_interaction(host, owner, Interaction::Take(item));
}

/// How much gold a creature has, or a placeable holds.
#[routine]
fn get_gold(host: &Host, holder: ObjectId) -> Option<i32> {
    host.world.objects.gold(holder)
}

/// Gives a creature gold.
#[routine]
fn give_gold_to_creature(host: &mut Host, creature: ObjectId, amount: i32, _feedback: Option<bool>) {
    host.world.inventories().add_gold(creature, amount.max(0));
}

/// Takes as much of an amount as a creature has. A calling creature or container gets it, unless it is to be destroyed.
#[routine]
fn take_gold_from_creature(
    host: &mut Host,
    amount: i32,
    creature: ObjectId,
    destroy: bool,
    _feedback: Option<bool>,
) {
    let taker = if destroy { ObjectId::INVALID } else { host.this() };
    host.world.inventories().take_gold(creature, amount, taker);
}

/// Fires a store's open event for a customer. A test can then have them buy and sell, at the store's percentages plus these.
#[routine]
fn open_store(host: &mut Host, store: ObjectId, customer: ObjectId, mark_up: i32, mark_down: i32) {
    host.world.inventories().open_store(store, customer, mark_up, mark_down);
}
