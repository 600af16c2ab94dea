//! Making items in inventories, and moving them between inventories and the ground.

use std::sync::Arc;

use nwhost_types::{Location, ObjectId, ResRef};

use crate::areas::walking::Approach;
use crate::{
    Attempt, Attribute, Blueprint, Disturbance, Disturbed, EventSlot, Field, Goal, ItemEvent, LogKind,
    ObjectKind, Place, Progress, Signal, Step, World,
};

const NO_ROOM: &str = "the receiver has no room for the item";
/// The stock blueprint of a stack of coins.
const GOLD: &[u8] = b"nw_it_gold001";

subsystem! {
    /// Moves items into and between inventories, with the events that this fires.
    pub struct Inventories = inventories();
    changes objects: Objects, scheduler: Scheduler, log: Log, conversations: Conversations,
        cutscenes: Cutscenes, listeners: Listeners, uuids: UuidTable, factions: FactionTable;
    reads tables: Tables, players: Players, effects: EffectState;
}

impl Inventories<'_> {
    /// Creates an item in an inventory. The result is the stack that it joined, if it joined one whole.
    pub fn create_item(
        &mut self,
        resref: ResRef,
        holder: ObjectId,
        stack_size: i32,
        tag: &[u8],
    ) -> Option<ObjectId> {
        let blueprint = self.blueprints().find(ObjectKind::Item, resref)?;
        let item = self.make_item(&blueprint, holder, stack_size, tag)?;
        self.items().set_loot_flags(item, true, false);
        self.give_new(item, holder)
    }

    /// Creates an item that keeps its blueprint's flags.
    pub(crate) fn create_item_from(
        &mut self,
        blueprint: &Arc<Blueprint>,
        holder: ObjectId,
        stack_size: i32,
        tag: &[u8],
    ) -> Option<ObjectId> {
        let item = self.make_item(blueprint, holder, stack_size, tag)?;
        self.give_new(item, holder)
    }

    /// Takes as much of an amount as a creature has. A taker that is a creature or a container gets it.
    pub fn take_gold(&mut self, creature: ObjectId, amount: i32, taker: ObjectId) {
        let mut taken = -self.add_gold(creature, -amount.max(0));
        self.add_gold(taker, taken);
        let resref = self.objects.resref(GOLD);
        while taken > 0 && self.objects.kind(taker) == Some(ObjectKind::Placeable) {
            let Some(gold) = self.blueprints().find(ObjectKind::Item, resref) else { return };
            let Some(coins) = self.make_item(&gold, taker, taken, b"") else { return };
            taken -= self.objects.item(coins).map_or(taken, |coins| coins.stack_size);
            if self.give_new(coins, taker).is_none() {
                return;
            }
        }
    }

    /// Makes a loose item that is meant for a holder.
    fn make_item(
        &mut self,
        blueprint: &Arc<Blueprint>,
        holder: ObjectId,
        stack_size: i32,
        tag: &[u8],
    ) -> Option<ObjectId> {
        self.objects.has_room(holder).then_some(())?;
        let item = self.lifecycle().instantiate(blueprint, tag)?;
        self.items().set_stack_size(item, stack_size);
        let depth = self.objects.depth(holder) + 1;
        self.lifecycle().add_starting_items(item, depth);
        Some(item)
    }

    /// Puts an item that has just been made into an inventory. If it does not fit, it is unmade (the Lexicon).
    pub(crate) fn give_new(&mut self, item: ObjectId, holder: ObjectId) -> Option<ObjectId> {
        let Some(holder) = self.find_room(item, holder) else {
            self.log().trace(holder, |_| "a new item does not fit into the inventory".into());
            self.lifecycle().erase_with_contents(item);
            return None;
        };
        let go_on = move |world: &mut World, may_move| match may_move {
            true => _ = world.inventories().give_new(item, holder),
            false => world.lifecycle().erase_with_contents(item),
        };
        if self.defers_move(item, holder, go_on) {
            return self.objects.destined_stack(item, holder);
        }
        self.log().report(LogKind::Create, item, |objects| {
            [("type", Some(Field::Text(ObjectKind::Item.name().into()))), ("holder", objects.field(holder))]
        });
        self.give(item, holder, ObjectId::INVALID)
    }

    /// Moves an item between two inventories, and disturbs the one that is not the actor's.
    pub(crate) fn pass_item(
        &mut self,
        actor: ObjectId,
        item: ObjectId,
        from: ObjectId,
        to: ObjectId,
    ) -> Attempt {
        self.objects.check_possession(from, item)?;
        if self.objects.existing(item).holder == to {
            return Err("the receiver has the item already");
        }
        // A placeable with no inventory keeps what it takes, and can give it back (the Lexicon).
        let is_hoarded =
            actor == to && self.objects.kind(to) == Some(ObjectKind::Placeable) && !self.objects.has_room(to);
        let room = if is_hoarded { to } else { self.find_room(item, to).ok_or(NO_ROOM)? };
        if self.defers_move(item, room, move |world, may_move| {
            _ = may_move.then(|| world.inventories().pass_item(actor, item, from, to))
        }) {
            return Ok(());
        }
        let owner = self.objects.possessor(item).unwrap_or(from);
        if owner == self.objects.possessor(room).unwrap_or(room) {
            // Moving an item into or out of one's own bag fires no event (the Lexicon).
            let _ = self.items().unequip(owner, item);
            self.items().unstow(item);
            self.merge_stacks(item, room);
            return Ok(());
        }
        let is_gold = self.objects.is_gold(item);
        self.items().take_from_holder(item);
        let stack = self.give(item, room, owner).unwrap_or_default();
        let (other, how) = if actor == to { (from, Disturbed::Removed) } else { (to, Disturbed::Added) };
        // An item that vanishes into another stack disturbs nothing, unless it is gold (the Lexicon).
        if self.objects.kind(other) == Some(ObjectKind::Placeable) && (stack == item || is_gold) {
            self.scheduler.signal(other, Signal::Disturbed(Disturbance { by: actor, item: stack, how }));
        }
        Ok(())
    }

    /// Where a holder would keep an item. We assume that a creature whose pack is full uses its bags.
    pub(crate) fn find_room(&self, item: ObjectId, holder: ObjectId) -> Option<ObjectId> {
        let object = self.objects.get(holder)?;
        if object.creature.is_some() && self.objects.is_gold(item) {
            return Some(holder);
        }
        let bags = object.inventory.iter().copied().filter(|_| object.creature.is_some());
        let is_bag = |&id: &ObjectId| self.objects.item(id).is_some_and(|it| it.base_item.is_some());
        [holder].into_iter().chain(bags.filter(is_bag)).find(|&place| self.takes(place, item))
    }

    fn takes(&self, place: ObjectId, item: ObjectId) -> bool {
        // No bag goes into another, as in NWNX's Item plugin. An item with no base type counts as one while it is in use.
        let is_bag = self.objects.get(item).is_some_and(|it| {
            !it.inventory.is_empty()
                || it.item.as_ref().is_some_and(|it| it.base_item.is_some() && it.is_container())
        });
        let is_nested = place == item || is_bag && self.objects.item(place).is_some();
        self.objects.has_room(place)
            && !is_nested
            && (self.item_stats(place).fits_item(item) || self.objects.is_absorbed(item, place))
    }

    /// Puts a loose item into an inventory, where it joins any stacks of its like. A creature's gold becomes a number,
    /// whose event has no item (the Lexicon).
    fn give(&mut self, item: ObjectId, holder: ObjectId, from: ObjectId) -> Option<ObjectId> {
        let stack_size = self.objects.item(item)?.stack_size;
        let by = self.objects.possessor(holder).unwrap_or(holder);
        let is_creature = self.objects.creature(by).is_some();
        let stack = if is_creature && self.objects.is_gold(item) {
            self.add_gold(by, stack_size);
            self.lifecycle().erase_with_contents(item);
            None
        } else {
            Some(self.merge_stacks(item, holder))
        };
        if let Some(stack) = stack.filter(|_| is_creature) {
            self.log().report_target(LogKind::Acquire, by, stack);
            if self.objects.is_player(by) {
                self.items().set_loot_flags(stack, true, true);
            }
        }
        if is_creature {
            let event = ItemEvent { item: stack.unwrap_or_default(), by, from, stack_size, slot: None };
            self.scheduler.signal(ObjectId::MODULE, Signal::Item(EventSlot::AcquireItem, event));
        }
        stack
    }

    /// Tops up like stacks from an item, and stows what is left of it. Returns the last stack that grew.
    /// In a store only an endless ware swallows its like (measured by OpenWinter).
    fn merge_stacks(&mut self, item: ObjectId, holder: ObjectId) -> ObjectId {
        let is_store = self.objects.kind(holder) == Some(ObjectKind::Store);
        let mut left = self.objects.item(item).expect("only items are stowed").stack_size;
        for (stack, space) in self.objects.like_stacks(item, holder) {
            if is_store && self.objects.flag(stack, Attribute::Infinite) {
                left = 0;
            } else if !is_store && space > 0 {
                self.items().edit(stack, |stack| stack.stack_size += left.min(space));
                self.items().note_change_of_load(stack);
                left -= left.min(space);
            }
            if left == 0 {
                self.lifecycle().erase_with_contents(item);
                return stack;
            }
        }
        self.items().set_stack_size(item, left);
        self.items().stow(item, holder, None);
        item
    }
}

impl World {
    /// Moves an item between two inventories. What a creature has no room for falls at its feet (the Lexicon).
    pub fn hand_over(&mut self, actor: ObjectId, item: ObjectId, from: ObjectId, to: ObjectId) -> Attempt {
        let outcome = self.inventories().pass_item(actor, item, from, to);
        match self.objects.creature(to).and(self.objects.place_of(to)) {
            Some(place) if outcome == Err(NO_ROOM) => {
                self.lay_down(item, place);
                Ok(())
            }
            _ => outcome,
        }
    }

    pub(crate) fn pick_up(&mut self, actor: ObjectId, item: ObjectId) -> Attempt {
        if self.objects.possessor(item).is_some() {
            return Err("the item is not on the ground");
        }
        let room = self.inventories().find_room(item, actor).ok_or(NO_ROOM)?;
        if self
            .inventories()
            .defers_move(item, room, move |world, may_move| _ = may_move.then(|| world.pick_up(actor, item)))
        {
            return Ok(());
        }
        self.set_place(item, Place::default());
        self.inventories().give(item, room, ObjectId::INVALID);
        Ok(())
    }

    /// Drops an item where the creature stood when it was told to, even if it must run back there (the Lexicon).
    pub(crate) fn put_down(
        &mut self,
        actor: ObjectId,
        progress: &mut Progress,
        item: ObjectId,
        spot: Location,
    ) -> Step {
        if let Err(reason) = self.objects.check_possession(actor, item) {
            return Step::Failed(reason);
        }
        if spot.area == self.objects.area_of(actor) && spot.position != self.objects.position(actor) {
            let approach = Approach { goal: Goal::Location(spot), run: true, range: 0.0 };
            if let step @ Step::SleepUntil(_) = self.approach(actor, &mut progress.route, approach) {
                return step;
            }
        }
        let Some(place) = self.objects.place_of(actor) else {
            return Step::Failed("the creature is in no area");
        };
        self.lay_down(item, place);
        Step::Done
    }

    /// A dropped item faces east (measured by OpenWinter).
    fn lay_down(&mut self, item: ObjectId, place: Place) {
        self.items().take_from_holder(item);
        self.set_place(item, Place { facing: 0.0, ..place });
    }
}
