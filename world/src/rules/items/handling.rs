//! What only a player does with an item, in the inventory's panel: splitting, merging, identifying and learning it.

use nwhost_types::{ItemProperty, ObjectId};

use crate::constants::*;
use crate::{Attempt, Attribute, Inventories};

impl Inventories<'_> {
    /// Moves part of a stack into a new one beside it.
    pub fn split_stack(&mut self, item: ObjectId, count: i32) -> Result<ObjectId, &'static str> {
        let (size, holder) = (self.stack_size(item)?, self.objects.existing(item).holder());
        if !(1..size).contains(&count) {
            return Err("the part must be at least 1, and less than the stack");
        }
        let holder = Some(holder).filter(|&holder| self.item_stats(holder).fits_item(item));
        let holder = holder.ok_or("there is no room for another stack")?;
        let part = self.lifecycle().duplicate(item, b"", true).ok_or("the world is full")?;
        self.items().set_stack_size(item, size - count);
        self.items().set_stack_size(part, count);
        self.items().stow(part, holder, None);
        Ok(part)
    }

    /// Moves as much of a stack as fits into a like one that is in the same inventory or bag.
    pub fn merge_stack(&mut self, item: ObjectId, into: ObjectId) -> Attempt {
        let (size, other_size) = (self.stack_size(item)?, self.stack_size(into)?);
        let holder = self.objects.existing(into).holder();
        let stacks = self.objects.like_stacks(item, holder);
        let space = stacks.into_iter().find(|&(stack, space)| stack == into && space > 0);
        let moved = space.ok_or("the stacks are not alike, or the second is full")?.1.min(size);
        self.items().set_stack_size(into, other_size + moved);
        if moved < size {
            self.items().set_stack_size(item, size - moved);
        } else {
            let owner = self.objects.possessor(item).unwrap_or_default();
            let _ = self.items().unequip(owner, item);
            self.items().unstow(item);
            self.lifecycle().erase_with_contents(item);
        }
        Ok(())
    }

    /// Identifies an item that is worth no more than `skillvsitemcost.2da` lists for a creature's Lore (NWNWiki, Lore).
    pub fn use_lore(&mut self, id: ObjectId, item: ObjectId) -> Attempt {
        let table = self.tables.table("skillvsitemcost").ok_or("skillvsitemcost.2da is missing")?;
        let lore = self.stats(id).skill(SKILL_LORE, ObjectId::INVALID).unwrap_or(0);
        let most = table.int(lore.min(table.row_count() as i32 - 1), "DeviceCostMax");
        let was_known = self.objects.item(item).is_some_and(|it| it.identified);
        self.items().set_identified(item, true);
        if !was_known && self.item_stats(item).unit_value() > most {
            self.items().set_identified(item, false);
        }
        Ok(())
    }

    /// Has the store that a customer has open identify an item, for its price.
    pub fn pay_to_identify(&mut self, customer: ObjectId, item: ObjectId) -> Attempt {
        let store = self.objects.store_of(customer)?;
        let price = self.objects.attribute(store, Attribute::IdentifyPrice).filter(|&price| price >= 0);
        let price = price.ok_or("the store identifies nothing")?;
        if self.objects.gold(customer) < Some(price) {
            return Err("the customer has too little gold");
        }
        self.pay(customer, store, price);
        self.items().set_identified(item, true);
        Ok(())
    }

    /// Has a wizard copy a scroll's spell into the spellbook, which uses the scroll up. We assume no check of Spellcraft,
    /// and no forbidden school.
    pub fn learn_scroll(&mut self, id: ObjectId, scroll: ObjectId) -> Attempt {
        let is_scroll = self.objects.item(scroll).is_some_and(|it| {
            matches!(it.base_item, Some(BASE_ITEM_SPELLSCROLL | BASE_ITEM_ENCHANTED_SCROLL))
        });
        let property =
            self.item_stats(scroll).properties().find(|it| is_scroll && it.kind == ItemProperty::CAST_SPELL);
        let spell = property.and_then(|it| self.tables.int("iprp_spells", it.subtype, "SpellIndex"));
        let spell = spell.ok_or("the item is no scroll with a spell of iprp_spells.2da")?;
        let level = self.tables.spell_level(CLASS_TYPE_WIZARD, spell).ok_or("the spell is no wizard's")?;
        let wizard = self.objects.sheet(id).and_then(|sheet| sheet.class(CLASS_TYPE_WIZARD));
        let wizard = wizard
            .filter(|own| level <= (own.level + 1) / 2)
            .ok_or("only a wizard who could cast the spell learns it")?;
        if wizard.spells.get(&level).is_some_and(|spells| spells.known.contains(&spell)) {
            return Err("the wizard knows the spell already");
        }
        self.sheets().set_spell_known(id, CLASS_TYPE_WIZARD, spell, true);
        self.items().consume(scroll);
        Ok(())
    }

    fn stack_size(&self, item: ObjectId) -> Result<i32, &'static str> {
        self.objects.item(item).map(|it| it.stack_size).ok_or("that is no item")
    }
}
