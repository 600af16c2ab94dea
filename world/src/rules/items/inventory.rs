//! Items and those who hold them.

use std::sync::Arc;

use nwhost_types::{Dialect, ObjectId};

use crate::constants::*;
use crate::{
    Attempt, Attribute, Blueprint, EventSlot, Events, InventoryEntry, ItemEvent, ItemTraits, Lifecycle,
    Object, ObjectKind, Objects, Signal, World,
};

/// A bag this deep inside others has no room, which also ends a blueprint that contains itself.
const DEEPEST_BAG: usize = 64;

impl Object {
    /// What it carries itself, and then what it wears, with the slot.
    pub fn held(&self) -> Vec<(Option<usize>, ObjectId)> {
        if let Some(own) = self.unpolymorphed() {
            return own.held();
        }
        let carried = self.inventory.iter().map(|&item| (None, item));
        carried.chain(self.worn_items().map(|(slot, item)| (Some(slot), item))).collect()
    }

    pub fn has_inventory(&self) -> bool {
        match self.kind {
            ObjectKind::Creature | ObjectKind::Store => true,
            ObjectKind::Placeable => self.blueprint.has_inventory,
            _ => self.item.as_ref().is_some_and(|item| item.is_container()),
        }
    }

    /// The creature, placeable, store or bag that directly holds this item.
    pub fn holder(&self) -> ObjectId {
        self.holder
    }

    pub(crate) fn worn_items(&self) -> impl Iterator<Item = (usize, ObjectId)> {
        let slots = self.creature.iter().filter_map(|creature| creature.equipment.as_deref());
        let slots = slots.flatten().copied().enumerate();
        slots.filter(|&(_, item)| item != ObjectId::INVALID)
    }
}

impl Objects {
    pub fn item(&self, id: ObjectId) -> Option<&ItemTraits> {
        self.get(id)?.item.as_deref()
    }

    /// Who has an item, looking through bags. A bag on the ground is its contents' possessor.
    pub fn possessor(&self, item: ObjectId) -> Option<ObjectId> {
        self.holders(item).last()
    }

    /// The creature, placeable or store that has an item. What lies in a bag on the ground has none (Anvil's tests).
    pub fn owner(&self, item: ObjectId) -> Option<ObjectId> {
        self.possessor(item).filter(|&owner| self.item(owner).is_none())
    }

    /// The first item with a tag that an object carries, or else wears. We assume the order of an inventory's walk.
    pub fn item_with_tag(&self, holder: ObjectId, tag: &[u8]) -> Option<ObjectId> {
        let worn = self.get(holder)?.worn_items().map(|worn| worn.1);
        let mut items = self.carried(holder).into_iter().chain(worn);
        items.find(|&item| self.get(item).is_some_and(|item| *item.tag == *tag))
    }

    /// A creature's gold, or the coins in a placeable.
    pub fn gold(&self, id: ObjectId) -> Option<i32> {
        if self.kind(id)? != ObjectKind::Placeable {
            return Some(self.sheet(id)?.gold);
        }
        let coins = self.carried(id).into_iter().filter(|&item| self.is_gold(item));
        Some(coins.filter_map(|item| self.item(item)).fold(0, |sum, it| sum.saturating_add(it.stack_size)))
    }

    pub(super) fn is_gold(&self, item: ObjectId) -> bool {
        self.item(item).is_some_and(|item| item.base_item == Some(BASE_ITEM_GOLD))
    }

    /// What an object carries, newest first (measured by OpenWinter), and each bag followed by its contents.
    pub fn carried(&self, holder: ObjectId) -> Vec<ObjectId> {
        let Some(holder) = self.get(holder) else { return Vec::new() };
        let mut waiting = holder.inventory.clone();
        waiting.retain(|&item| !holder.has_put_away(item));
        if self.dialect() == Dialect::Nwn2 {
            return self.with_contents(waiting);
        }
        let mut listed = Vec::with_capacity(waiting.len());
        while let Some(item) = waiting.pop() {
            listed.push(item);
            waiting.extend(self.get(item).into_iter().flat_map(|item| &item.inventory));
        }
        self.meter.visit(listed.len());
        listed
    }

    /// What an object carries, and then what it wears.
    pub(crate) fn all_contents(&self, holder: ObjectId) -> Vec<ObjectId> {
        let Some(holder) = self.get(holder) else { return Vec::new() };
        self.with_contents(
            holder.inventory.iter().copied().chain(holder.worn_items().map(|worn| worn.1)).collect(),
        )
    }

    pub(crate) fn depth(&self, holder: ObjectId) -> usize {
        self.holders(holder).count()
    }

    pub fn has_room(&self, holder: ObjectId) -> bool {
        self.get(holder).is_some_and(Object::has_inventory) && self.depth(holder) < DEEPEST_BAG
    }

    fn holders(&self, item: ObjectId) -> impl Iterator<Item = ObjectId> {
        let holder_of =
            |&id: &ObjectId| self.get(id).map(Object::holder).filter(|&holder| holder != ObjectId::INVALID);
        std::iter::successors(holder_of(&item), holder_of)
    }

    fn with_contents(&self, mut items: Vec<ObjectId>) -> Vec<ObjectId> {
        let mut listed = Vec::with_capacity(items.len());
        items.reverse();
        while let Some(item) = items.pop() {
            listed.push(item);
            items.extend(self.get(item).into_iter().flat_map(|item| item.inventory.iter().rev()));
        }
        self.meter.visit(listed.len());
        listed
    }

    pub(crate) fn slot_of(&self, wearer: ObjectId, item: ObjectId) -> Option<usize> {
        self.get(wearer)?.worn_items().find(|worn| worn.1 == item).map(|worn| worn.0)
    }

    pub(super) fn check_possession(&self, owner: ObjectId, item: ObjectId) -> Attempt {
        let is_held = self.holders(item).any(|holder| holder == owner);
        if is_held { Ok(()) } else { Err("the item is not where it should be") }
    }
}

subsystem! {
    /// Changes an item's stack, properties, charges and appearance, and puts it on and takes it off.
    pub struct Items = items();
    changes objects: Objects, scheduler: Scheduler, log: Log;
    reads tables: Tables, effects: EffectState;
    used by Inventories, Lifecycle;
}

impl Items<'_> {
    pub fn edit(&mut self, id: ObjectId, change: impl FnOnce(&mut ItemTraits)) {
        self.objects.get_mut(id).and_then(|object| object.item.as_deref_mut()).map(change);
    }

    /// Makes a stack as large as its type allows, up to a size.
    pub fn set_stack_size(&mut self, id: ObjectId, size: i32) {
        if let Some(item) = self.objects.get_mut(id).and_then(|object| object.item.as_mut()) {
            *item = ItemTraits::stacked(item, size);
            self.note_change_of_load(id);
        }
    }

    /// Sets whether an item drops from a corpse and can be stolen. OpenWinter measured that how an item was made or
    /// got decides this, and not its blueprint.
    pub(crate) fn set_loot_flags(&mut self, id: ObjectId, droppable: bool, pickpocketable: bool) {
        if self.objects.dialect() == Dialect::Nwn2 {
            return;
        }
        if self.objects.item(id).is_some_and(|item| item.droppable != droppable) {
            self.edit(id, |item| item.droppable = droppable);
        }
        self.objects.set_attribute(id, Attribute::Pickpocketable, pickpocketable.into());
    }

    /// Puts a loose item into an equipment slot, or else into the inventory.
    pub(crate) fn stow(&mut self, item: ObjectId, id: ObjectId, slot: Option<usize>) {
        self.objects.existing(item).holder = id;
        if slot.and_then(|slot| self.stow_in_slot(item, id, slot)).is_none() {
            self.objects.existing(id).inventory.push(item);
        }
        self.note_change_of_load(item);
    }

    pub(super) fn stow_in_slot(&mut self, item: ObjectId, id: ObjectId, slot: usize) -> Option<()> {
        *self.objects.creature_mut(id)?.equipment.get_or_insert_default().get_mut(slot)? = item;
        Some(())
    }

    /// Makes a carried item loose.
    pub(super) fn unstow(&mut self, item: ObjectId) {
        self.note_change_of_load(item);
        let holder = std::mem::take(&mut self.objects.existing(item).holder);
        let inventory = &mut self.objects.existing(holder).inventory;
        let index = inventory.iter().rposition(|&other| other == item).expect("a holder lists its items");
        inventory.remove(index);
        let later = inventory.len() - index;
        self.objects.meter.scan(later);
    }
}

impl Lifecycle<'_> {
    /// Gives a copy its own copies of what the original holds, with their variables.
    pub(crate) fn copy_contents(&mut self, source: ObjectId, copy: ObjectId, depth: usize) {
        for (slot, item) in self.objects.existing(source).held().into_iter().filter(|_| depth < DEEPEST_BAG) {
            let Some(item_copy) = self.duplicate(item, b"", true) else { return };
            self.items().stow(item_copy, copy, slot);
            self.copy_contents(item, item_copy, depth + 1);
        }
    }

    /// Gives a new object, which lies so deep inside bags, the items that its blueprint lists. That fires no events.
    pub(crate) fn add_starting_items(&mut self, id: ObjectId, depth: usize) {
        if depth >= DEEPEST_BAG || !self.objects.existing(id).has_inventory() {
            return;
        }
        let blueprint = Arc::clone(&self.objects.existing(id).blueprint);
        let worn =
            blueprint.creature.equipment.iter().map(|(&slot, item)| (usize::try_from(slot).ok(), item));
        for (slot, belonging) in blueprint.inventory.iter().map(|item| (None, item)).chain(worn) {
            let item = match belonging {
                InventoryEntry::Named(resref) | InventoryEntry::Listed { resref, .. } => {
                    self.blueprints().find(ObjectKind::Item, *resref)
                }
                InventoryEntry::Whole(item) => Some(Arc::clone(item)),
            };
            self.objects.meter.visit(1);
            let Some(item) = item.and_then(|item| self.instantiate(&item, b"")) else { continue };
            if let InventoryEntry::Listed { droppable, pickpocketable, infinite, .. } = *belonging {
                self.items().edit(item, |item| item.droppable = droppable);
                self.objects.set_attribute(item, Attribute::Pickpocketable, pickpocketable.into());
                self.objects.set_attribute(item, Attribute::Infinite, infinite.into());
            }
            self.items().stow(item, id, slot);
            self.add_starting_items(item, depth + 1);
        }
        self.items().mend_starting_weapons(id);
        self.sheets().note_starting_equipment(id);
    }
}

impl Events<'_> {
    /// Fires the acquire event for each item of a new creature, which is before it spawns (NWNWiki, OnAcquireItem).
    pub(crate) fn signal_blueprint_items(&mut self, id: ObjectId) {
        if self.objects.creature(id).is_some() && self.objects.dialect() == Dialect::Ee {
            for item in self.objects.all_contents(id) {
                self.signal_item(EventSlot::AcquireItem, item, id, None);
            }
        }
    }

    /// Fires the events of a joining player's belongings. For one who has been here before, they name nobody (a known
    /// bug in the Lexicon).
    pub(crate) fn signal_starting_items(&mut self, player: ObjectId, is_returning: bool) {
        let by =
            if is_returning && self.objects.dialect() == Dialect::Ee { ObjectId::INVALID } else { player };
        for item in self.objects.all_contents(player) {
            self.signal_item(EventSlot::AcquireItem, item, by, None);
            if let Some(place) = self.objects.slot_of(player, item) {
                self.signal_item(EventSlot::EquipItem, item, by, Some(place));
            }
        }
    }

    pub(super) fn signal_item(
        &mut self,
        slot: EventSlot,
        item: ObjectId,
        by: ObjectId,
        place: Option<usize>,
    ) {
        let stack_size = self.objects.item(item).map_or(0, |item| item.stack_size);
        let event =
            ItemEvent { item, by, from: ObjectId::INVALID, stack_size, slot: place.map(|it| it as u8) };
        self.scheduler.signal(ObjectId::MODULE, Signal::Item(slot, event));
    }
}

impl World {
    /// Moves a doomed placeable's items into a body bag, as the game does, or those that a corpse may drop.
    pub(crate) fn leave_remains(&mut self, id: ObjectId) {
        let Some(object) = self.objects.get(id).filter(|object| *object.tag != *b"BodyBag") else { return };
        // The last slots hold a creature's claws and hide.
        let worn = object.worn_items().filter(|it| it.0 < INVENTORY_SLOT_CWEAPON_L as usize).map(|it| it.1);
        let drops = |&item: &ObjectId| {
            object.creature.is_none() || self.objects.item(item).is_some_and(|item| item.droppable)
        };
        let in_order: Vec<_> = object.inventory.iter().copied().chain(worn).filter(drops).collect();
        let mut items = in_order.clone();
        items.sort_unstable();
        let bag =
            Blueprint { tag: "BodyBag".into(), has_inventory: true, ..Blueprint::new(ObjectKind::Placeable) };
        let location = self.objects.location(id).unwrap_or_default();
        if !items.is_empty()
            && let Some(bag) = self.create_from(&Arc::new(bag), location, b"")
        {
            let object = self.objects.existing(id);
            object.inventory.retain(|item| items.binary_search(item).is_err());
            let slots =
                object.creature.iter_mut().flat_map(|creature| creature.equipment.as_deref_mut()).flatten();
            slots.filter(|worn| items.binary_search(worn).is_ok()).for_each(|worn| *worn = ObjectId::INVALID);
            for item in in_order {
                self.items().stow(item, bag, None);
            }
        }
    }
}
