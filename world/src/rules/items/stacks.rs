//! Which items stack together.

use nwhost_types::{Dialect, ItemProperty, ObjectId};

use crate::constants::*;
use crate::{Attribute, ItemStats, ItemTraits, Object, ObjectKind, Objects};

/// The properties that a player uses, as opposed to those that work by themselves.
const ACTIVE_PROPERTIES: [i32; 5] = [
    ITEM_PROPERTY_CAST_SPELL,
    ITEM_PROPERTY_HEALERS_KIT,
    ITEM_PROPERTY_POISON,
    ITEM_PROPERTY_THIEVES_TOOLS,
    ITEM_PROPERTY_TRAP,
];

impl<'w> ItemStats<'w> {
    /// The properties that a player can choose from to use the item.
    pub fn active_properties(self) -> impl Iterator<Item = &'w ItemProperty> {
        self.properties().filter(|it| ACTIVE_PROPERTIES.contains(&it.kind))
    }
}

impl Objects {
    /// The items of an inventory that an item is like, each with how many more its stack would take.
    pub(super) fn like_stacks(&self, item: ObjectId, holder: ObjectId) -> Vec<(ObjectId, i32)> {
        let Some((item, holder)) = self.get(item).zip(self.get(holder)) else { return Vec::new() };
        let largest = item.item.as_deref().map_or(1, ItemTraits::largest_stack);
        if largest == 1 && holder.kind != ObjectKind::Store {
            return Vec::new();
        }
        self.meter.visit(holder.inventory.len());
        let space = |&id: &ObjectId| {
            let other = self.get(id).filter(|other| other.id != item.id && self.are_alike(item, other))?;
            Some((id, largest - other.item.as_ref()?.stack_size))
        };
        holder.inventory.iter().filter_map(space).collect()
    }

    /// Whether the stacks of an inventory have space for all of an item.
    pub(super) fn is_absorbed(&self, item: ObjectId, holder: ObjectId) -> bool {
        let space: i64 = self.like_stacks(item, holder).into_iter().map(|stack| i64::from(stack.1)).sum();
        self.item(item).is_some_and(|item| i64::from(item.stack_size) <= space)
    }

    /// What a loose item will be part of once it is in an inventory. A creature's gold is no item.
    pub(super) fn destined_stack(&self, item: ObjectId, holder: ObjectId) -> Option<ObjectId> {
        if self.is_gold(item) && self.creature(self.possessor(holder).unwrap_or(holder)).is_some() {
            return None;
        }
        let (mut left, is_store) =
            (self.item(item)?.stack_size, self.kind(holder) == Some(ObjectKind::Store));
        let last = self.like_stacks(item, holder).into_iter().find(|&(stack, space)| {
            left -= space.max(0);
            if is_store { self.flag(stack, Attribute::Infinite) } else { left <= 0 }
        });
        Some(last.map_or(item, |last| last.0))
    }

    /// The game compares just these things, so arrows of different enhancements can mix (the Lexicon).
    fn are_alike(&self, a: &Object, b: &Object) -> bool {
        let Some((first, second)) = a.item.as_deref().zip(b.item.as_deref()) else { return false };
        let flags = |it: &ItemTraits| (it.base_item, it.charges, it.identified, it.stolen);
        let mut looks = (0..).map_while(|index| Attribute::Model1.nth_until(Attribute::ArmorRobe, index));
        let counts =
            |it: &&ItemProperty| self.dialect() == Dialect::Nwn2 || ACTIVE_PROPERTIES.contains(&it.kind);
        let parts =
            |it: &ItemProperty| (it.kind, it.subtype, it.cost_value, it.parameter_value, it.spent_uses);
        let [own, others] = [first, second].map(|item| item.properties.iter().filter(counts).map(parts));
        (&a.tag, a.plot, flags(first)) == (&b.tag, b.plot, flags(second))
            && own.eq(others)
            && looks.all(|look| a.attributes.number(look) == b.attributes.number(look))
    }
}
