//! NWNX's events of items and gold that change hands, and of equipping.

use nwhost_types::ObjectId;

use super::ItemTask;
use super::equipment::OutfitChange;
use crate::{Hook, HookEvent, Inventories, Items, LogKind, ObjectKind, Objects, Step, World};

impl Objects {
    /// Whether NWNX tells of what an inventory gains and loses, which it does for bags and placeables.
    fn is_container(&self, id: ObjectId) -> bool {
        matches!(self.kind(id), Some(ObjectKind::Item | ObjectKind::Placeable))
    }
}

impl Inventories<'_> {
    /// Gives a creature gold, or takes it if the amount is negative. Returns the change, which NWNX may yet skip.
    pub fn add_gold(&mut self, id: ObjectId, amount: i32) -> i32 {
        let event = if amount < 0 { HookEvent::InventoryRemoveGold } else { HookEvent::InventoryAddGold };
        let gold = self.objects.sheet(id).map(|sheet| sheet.gold).filter(|_| amount != 0);
        let Some((gold, hook)) = gold.and_then(|gold| Some((gold, self.scheduler.hook(event, id)?))) else {
            return self.sheets().add_gold(id, amount);
        };
        let amount = amount.max(-gold.max(0));
        self.scheduler.defer_unless_skipped(hook.with("GOLD", amount.abs()), move |world| {
            world.sheets().add_gold(id, amount)
        });
        amount
    }

    /// Leaves an item's move into a room, which is an inventory or a bag in one, until the scripts of its events have
    /// run. Returns whether it has any. The move is told whether they let it happen.
    #[inline]
    pub(super) fn defers_move(
        &mut self,
        item: ObjectId,
        room: ObjectId,
        go_on: impl Fn(&mut World, bool) + 'static,
    ) -> bool {
        let Some(hook) = self.scheduler.has_hooked_events().then(|| self.move_hook(item, room)).flatten()
        else {
            return false;
        };
        self.scheduler.defer_with_answer(hook.with("ITEM", item), move |world, hook| {
            let is_there = world.objects.is_valid(item);
            if is_there {
                go_on(world, !hook.is_skipped);
            }
            if hook.event == HookEvent::ItemAcquire {
                hook.report("RESULT", is_there && !hook.is_skipped);
            }
        });
        true
    }

    #[cold]
    fn move_hook(&mut self, item: ObjectId, room: ObjectId) -> Option<Box<Hook>> {
        let (taker, giver) = (self.objects.possessor(room).unwrap_or(room), self.objects.possessor(item));
        if self.objects.creature(taker).is_some()
            && giver != Some(taker)
            && let Some(hook) = self.scheduler.hook(HookEvent::ItemAcquire, taker)
        {
            return Some(hook.with("GIVER", giver.unwrap_or_default()).with("RESULT", false));
        }
        let holder = self.objects.get(item)?.holder();
        let sides = [(HookEvent::InventoryAddItem, room), (HookEvent::InventoryRemoveItem, holder)];
        let mut sides = sides.into_iter().filter(|side| self.objects.is_container(side.1));
        sides.find_map(|(event, container)| self.scheduler.hook(event, container))
    }
}

impl Items<'_> {
    /// Raises the event of an item that leaves a container in some other way than by a move, as when it is destroyed.
    pub(super) fn tell_of_removal(&mut self, item: ObjectId) {
        let holder = self.objects.existing(item).holder();
        if self.objects.is_container(holder)
            && !self.scheduler.is_passing(HookEvent::InventoryRemoveItem, holder)
            && let Some(hook) = self.scheduler.hook(HookEvent::InventoryRemoveItem, holder)
        {
            self.scheduler.raise_late(hook.with("ITEM", item));
        }
    }

    /// Carries out an order to put an item on. NWNX's scripts may overrule what the creature is allowed to wear.
    pub(crate) fn equip_by_order(&mut self, actor: ObjectId, item: ObjectId, slot: i32) -> Step {
        let Some(hook) = self.scheduler.hook(HookEvent::ValidateItemEquip, actor) else {
            return self.run_equip_action(actor, |stats| stats.plan_equipping(item, slot));
        };
        let check = move |world: &World| world.stats(actor).plan_equipping(item, slot).is_ok();
        self.scheduler.validate(
            hook.with("ITEM_OBJECT_ID", item).with("SLOT", slot),
            check,
            move |world, is_valid| {
                let step =
                    world.items().run_equip_action(actor, |stats| match stats.plan_equipping(item, slot) {
                        Ok(_) if !is_valid => Err("a script of NWNX's forbids the item"),
                        Err(_) if is_valid => stats.plan_forced_wearing(item, slot),
                        plan => plan,
                    });
                if let Step::Failed(reason) = step {
                    world.log().message(LogKind::ActionFailed, actor, reason, Vec::new());
                }
            },
        );
        Step::Yield
    }

    /// Leaves a change of outfit until the scripts of its event have run. Returns whether it has any. What comes off to
    /// make room has no event of its own (`nwnx_events.nss`).
    pub(super) fn defers_outfit(&mut self, actor: ObjectId, change: &OutfitChange) -> bool {
        let hook = match (change.on.first(), change.off.first()) {
            (Some(&(item, slot)), _) => self
                .scheduler
                .hook(HookEvent::ItemEquip, actor)
                .map(|it| it.with("ITEM", item).with("SLOT", slot)),
            (None, Some(&item)) => {
                self.scheduler.hook(HookEvent::ItemUnequip, actor).map(|it| it.with("ITEM", item))
            }
            (None, None) => None,
        };
        let Some(hook) = hook else { return false };
        let change = change.clone();
        self.scheduler.defer_with_answer(hook, move |world, hook| {
            if !hook.is_skipped && matches!(world.items().begin_change(actor, change.clone()), Step::Yield) {
                ItemTask::Notify(hook.postpone_after()).post(&mut world.scheduler, 0, actor);
            }
        });
        true
    }
}
