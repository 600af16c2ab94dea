//! Putting items on and taking them off.

use nwhost_types::{EffectKind, ObjectId};

use super::ItemTask;
use crate::constants::*;
use crate::objects::object::EQUIPMENT_SLOTS;
use crate::{Attempt, EventSlot, Items, LogKind, Stats, Step};

/// What a creature takes off, and then what it puts into which `INVENTORY_SLOT_*`.
#[derive(Clone, Default)]
pub(crate) struct OutfitChange {
    pub(super) off: Vec<ObjectId>,
    pub(super) on: Vec<(ObjectId, i32)>,
}

/// A change of outfit, or why there can be none.
pub(crate) type Plan = Result<OutfitChange, &'static str>;

impl OutfitChange {
    pub(super) fn extend(&mut self, other: Self) {
        self.off.extend(other.off);
        self.on.extend(other.on);
    }
}

impl Stats<'_> {
    /// Puts an item on, and takes off what is in its way.
    pub(crate) fn plan_wearing(self, item: ObjectId, slot: i32) -> Plan {
        self.check_wearing(item, slot)?;
        self.plan_forced_wearing(item, slot)
    }

    /// Puts an item on, whether or not it is for the creature and the slot.
    pub(super) fn plan_forced_wearing(self, item: ObjectId, slot: i32) -> Plan {
        self.objects.check_possession(self.id, item)?;
        (0..EQUIPMENT_SLOTS as i32).contains(&slot).then_some(()).ok_or("there is no such slot")?;
        let needs_both = slot == INVENTORY_SLOT_LEFTHAND && self.takes_both_hands(item);
        let slot = if needs_both { INVENTORY_SLOT_RIGHTHAND } else { slot };
        let worn = |slot| self.objects.worn(self.id, slot);
        if worn(slot) == Some(item) {
            return Ok(OutfitChange::default());
        }
        let in_other_hand = match slot {
            INVENTORY_SLOT_RIGHTHAND => worn(INVENTORY_SLOT_LEFTHAND).filter(|_| self.takes_both_hands(item)),
            INVENTORY_SLOT_LEFTHAND => worn(INVENTORY_SLOT_RIGHTHAND).filter(|&it| self.takes_both_hands(it)),
            _ => None,
        };
        let itself = self.objects.slot_of(self.id, item).map(|_| item);
        let off = [in_other_hand.filter(|&other| other != item), worn(slot), itself];
        Ok(OutfitChange { off: off.into_iter().flatten().collect(), on: vec![(item, slot)] })
    }

    pub(crate) fn plan_taking_off(self, item: ObjectId) -> Plan {
        self.objects.slot_of(self.id, item).ok_or("the creature does not wear the item")?;
        Ok(OutfitChange { off: vec![item], on: Vec::new() })
    }
}

impl Items<'_> {
    /// Takes an item from whoever holds it. Returns its possessor.
    pub(crate) fn take_from_holder(&mut self, item: ObjectId) -> Option<ObjectId> {
        let possessor = self.objects.possessor(item)?;
        let _ = self.unequip(possessor, item);
        self.tell_of_removal(item);
        self.unstow(item);
        if self.objects.creature(possessor).is_some() {
            self.events().resume_decay(possessor);
            self.log().report_target(LogKind::Lose, possessor, item);
            self.events().signal_item(EventSlot::UnacquireItem, item, possessor, None);
        }
        Some(possessor)
    }

    /// Carries out an action that changes a creature's outfit. By the Lexicon, nothing goes onto a polymorphed
    /// creature, no armor goes on in a fight, and a player's unequip event runs while the item is still worn.
    pub(crate) fn run_equip_action(&mut self, actor: ObjectId, plan: impl FnOnce(Stats) -> Plan) -> Step {
        let change = match plan(self.stats(actor)) {
            Ok(change) => change,
            Err(reason) => return Step::Failed(reason),
        };
        if !change.on.is_empty() && self.objects.has_effect(actor, EffectKind::Polymorph) {
            return Step::Failed("the creature is polymorphed");
        }
        if change.on.iter().any(|on| on.1 == INVENTORY_SLOT_CHEST) && self.objects.is_in_combat(actor) {
            return Step::Failed("armor cannot be changed in a fight");
        }
        if self.defers_outfit(actor, &change) { Step::Yield } else { self.begin_change(actor, change) }
    }

    /// Makes a change of outfit, or yields to the events of what a player takes off and leaves it until after them.
    pub(super) fn begin_change(&mut self, actor: ObjectId, change: OutfitChange) -> Step {
        self.signal_taking_off(actor, &change);
        if self.objects.is_player(actor) && !change.off.is_empty() {
            ItemTask::ChangeOutfit(change).post(self.scheduler, 0, actor);
            return Step::Yield;
        }
        self.change_outfit(actor, change);
        Step::Done
    }

    /// Puts an item on at once.
    pub(crate) fn equip(&mut self, actor: ObjectId, item: ObjectId, slot: i32) -> Attempt {
        let change = self.stats(actor).plan_wearing(item, slot)?;
        self.signal_taking_off(actor, &change);
        self.change_outfit(actor, change);
        Ok(())
    }

    /// Takes an item off at once.
    pub(crate) fn unequip(&mut self, actor: ObjectId, item: ObjectId) -> Attempt {
        let change = self.stats(actor).plan_taking_off(item)?;
        self.signal_taking_off(actor, &change);
        self.change_outfit(actor, change);
        Ok(())
    }

    /// Makes as much of a change as is still possible, since scripts may have run after it was planned.
    pub(super) fn change_outfit(&mut self, actor: ObjectId, change: OutfitChange) {
        for item in change.off {
            if let Some(slot) = self.objects.slot_of(actor, item) {
                self.stow_in_slot(ObjectId::INVALID, actor, slot);
                self.stow(item, actor, None);
                self.sheets().update_hit_points(actor);
                self.log().report_target(LogKind::Unequip, actor, item);
            }
        }
        for (item, slot) in change.on {
            let is_carried =
                self.objects.possessor(item) == Some(actor) && self.objects.slot_of(actor, item).is_none();
            if is_carried && self.objects.worn(actor, slot).is_none() {
                self.unstow(item);
                self.stow(item, actor, Some(slot as usize));
                self.sheets().update_hit_points(actor);
                self.log().report_target(LogKind::Equip, actor, item);
                self.signal_equipment(EventSlot::EquipItem, actor, item);
            }
        }
    }

    /// A weapon for both hands that a blueprint has in the left goes to the right, and what was there into the pack
    /// (measured by OpenWinter).
    pub(super) fn mend_starting_weapons(&mut self, id: ObjectId) -> Option<()> {
        let weapon = self.objects.worn(id, INVENTORY_SLOT_LEFTHAND)?;
        self.stats(id).takes_both_hands(weapon).then_some(())?;
        if let Some(displaced) = self.objects.worn(id, INVENTORY_SLOT_RIGHTHAND) {
            self.stow(displaced, id, None);
        }
        self.stow_in_slot(ObjectId::INVALID, id, INVENTORY_SLOT_LEFTHAND as usize);
        self.stow_in_slot(weapon, id, INVENTORY_SLOT_RIGHTHAND as usize)
    }

    fn signal_taking_off(&mut self, actor: ObjectId, change: &OutfitChange) {
        for &item in &change.off {
            self.signal_equipment(EventSlot::UnequipItem, actor, item);
        }
    }

    /// The module's events fire only for what players put on and take off.
    fn signal_equipment(&mut self, event: EventSlot, wearer: ObjectId, item: ObjectId) {
        if self.objects.is_player(wearer) {
            let slot = self.objects.slot_of(wearer, item);
            self.events().signal_item(event, item, wearer, slot);
        }
    }
}
