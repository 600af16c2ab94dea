//! Using items up: stacks, charges and uses in a day.

use nwhost_types::{Dialect, ItemProperty, ObjectId};

use crate::constants::*;
use crate::{HookEvent, Items};

/// The rows of `iprp_chargecost.2da`, which say how a spell on an item is paid for.
const SINGLE_USE: i32 = IP_CONST_CASTSPELL_NUMUSES_SINGLE_USE;
const NO_CHARGES: i32 = IP_CONST_CASTSPELL_NUMUSES_0_CHARGES_PER_USE;
const UNLIMITED: i32 = IP_CONST_CASTSPELL_NUMUSES_UNLIMITED_USE;
const MOST_CHARGES: i32 = 250;

/// How many times a day a property casts its spell, if it goes by days.
pub fn daily_uses(property: &ItemProperty) -> Option<i32> {
    row_of_uses(property).filter(|row| (NO_CHARGES + 1..UNLIMITED).contains(row)).map(|row| row - NO_CHARGES)
}

/// How many charges a property's spell costs, if it costs any.
pub(super) fn charges_per_use(property: &ItemProperty) -> Option<i32> {
    row_of_uses(property).filter(|row| (SINGLE_USE + 1..NO_CHARGES).contains(row)).map(|row| NO_CHARGES - row)
}

fn row_of_uses(property: &ItemProperty) -> Option<i32> {
    (property.kind == ItemProperty::CAST_SPELL).then_some(property.cost_value)
}

impl Items<'_> {
    /// Takes one from a stack. The last goes once the scripts of this instant that are queued already have run.
    pub(crate) fn consume(&mut self, item: ObjectId) {
        if let Some(hook) = self.scheduler.hook(HookEvent::ItemDecrementStacksize, item) {
            return self.scheduler.defer_unless_skipped(hook, move |world| world.items().consume(item));
        }
        match self.objects.item(item).map(|item| item.stack_size) {
            Some(size @ 2..) => self.set_stack_size(item, size - 1),
            _ if self.objects.is_plot(item) => {}
            _ => self.events().destroy(item, 0),
        }
    }

    /// Pays for one use of the property with a serial number.
    pub(crate) fn spend_use(&mut self, item: ObjectId, serial: u32) -> Option<()> {
        let property = self.item_stats(item).properties().find(|it| it.serial == serial)?;
        if property.cost_value == SINGLE_USE {
            self.consume(item);
        } else if let Some(cost) = charges_per_use(property) {
            self.spend_charges(item, serial, cost);
        } else if daily_uses(property).is_some() {
            self.edit(item, |item| {
                item.properties.iter_mut().filter(|it| it.serial == serial).for_each(|it| it.spent_uses += 1);
            });
        }
        Some(())
    }

    /// An item goes once its charges pay for none of its spells, unless it is plot or a later spell of it needs no
    /// charges (NWNWiki, Charge). We assume that its value follows its charges.
    fn spend_charges(&mut self, item: ObjectId, serial: u32, cost: i32) -> Option<()> {
        let left = self.objects.item(item)?.charges - cost;
        if self.objects.dialect() == Dialect::Nwn2 {
            self.set_charges(item, left);
            return Some(());
        }
        let is_usable = |it: &ItemProperty| match (charges_per_use(it), daily_uses(it)) {
            (Some(cost), _) => cost <= left,
            (_, Some(uses)) => it.serial > serial && it.spent_uses < uses,
            _ => it.serial > serial && matches!(row_of_uses(it), Some(NO_CHARGES | UNLIMITED)),
        };
        if !self.objects.is_plot(item) && !self.item_stats(item).properties().any(is_usable) {
            self.events().destroy(item, 0);
        }
        self.edit(item, |item| (item.charges, item.base_value) = (left.max(0), None));
        Some(())
    }

    /// Sets an item's charges. One that loses its last is destroyed (`nwscript.nss`).
    pub fn set_charges(&mut self, item: ObjectId, charges: i32) {
        if charges <= 0 && self.objects.item(item).is_some_and(|item| item.charges > 0) {
            self.events().destroy(item, 0);
        }
        self.edit(item, |item| item.charges = charges.clamp(0, MOST_CHARGES));
    }

    pub fn set_daily_uses_left(&mut self, item: ObjectId, property: &ItemProperty, uses: i32) -> Option<()> {
        let (serial, most) = (self.item_stats(item).serial_of(property)?, daily_uses(property)?);
        self.edit(item, |item| {
            let own = item.properties.iter_mut().filter(|own| own.serial == serial);
            own.for_each(|own| own.spent_uses = most - uses.clamp(0, most));
        });
        Some(())
    }

    pub(crate) fn restore_item_uses(&mut self, item: ObjectId) {
        if self.item_stats(item).properties().any(|property| property.spent_uses > 0) {
            self.edit(item, |item| item.properties.iter_mut().for_each(|it| it.spent_uses = 0));
        }
    }
}
