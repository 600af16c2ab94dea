//! Trade. A store's terms are its attributes, and a script adds to them when it opens the store.

use nwhost_types::{Dialect, Location, ObjectId};

use super::ItemTask;
use crate::{Attempt, Attribute, Blueprint, EventSlot, Inventories, LogKind, ObjectKind, Objects, TICK_MS};

/// A store closes when its customer is further than this from where it was opened (measured by OpenWinter).
const BROWSING_RANGE: f32 = 2.0;

/// The store that a customer has open, with what the script added to its percentages.
#[derive(Clone, Copy)]
pub(crate) struct OpenStore {
    store: ObjectId,
    mark_up: i32,
    mark_down: i32,
    opened_at: Option<Location>,
}

impl Objects {
    /// Whether a store's lists keep it from buying a `BASE_ITEM_*`.
    pub fn store_refuses(&self, store: ObjectId, base_item: i32) -> Option<bool> {
        let Blueprint { will_not_buy, will_only_buy, .. } =
            self.get(store).filter(|it| it.kind == ObjectKind::Store)?.blueprint();
        Some(match (&will_not_buy[..], &will_only_buy[..]) {
            ([], only @ [_, ..]) => !only.contains(&base_item),
            (refused, _) => refused.contains(&base_item),
        })
    }

    /// The store that a customer has open.
    pub fn store_of(&self, customer: ObjectId) -> Result<ObjectId, &'static str> {
        Ok(self.open_store_of(customer)?.store)
    }

    fn open_store_of(&self, customer: ObjectId) -> Result<OpenStore, &'static str> {
        let open = self.relations(customer).and_then(|relations| relations.visit);
        open.filter(|it| self.kind(it.store) == Some(ObjectKind::Store))
            .ok_or("the customer has no store open")
    }
}

impl Inventories<'_> {
    /// Opens a store, and closes any other. Opening it again keeps the first terms and place (measured by OpenWinter).
    pub fn open_store(
        &mut self,
        store: ObjectId,
        customer: ObjectId,
        mark_up: i32,
        mark_down: i32,
    ) -> Option<()> {
        self.objects.creature(customer).filter(|_| self.objects.kind(store) == Some(ObjectKind::Store))?;
        if !self.objects.open_store_of(customer).is_ok_and(|visit| visit.store == store) {
            let _ = self.close_store(customer);
            let opened_at = self.objects.location(customer).filter(|_| self.objects.dialect() == Dialect::Ee);
            self.objects.relations_mut(customer)?.visit =
                Some(OpenStore { store, mark_up, mark_down, opened_at });
        }
        self.dialogs().make_way_for_store(customer);
        self.events().announce(LogKind::Open, EventSlot::Open, customer, store);
        self.review_visit(customer);
        Some(())
    }

    /// Closes the store of a customer who has gone away, and looks again soon at one who is going.
    pub(crate) fn review_visit(&mut self, customer: ObjectId) {
        let Ok(OpenStore { opened_at: Some(start), .. }) = self.objects.open_store_of(customer) else {
            return;
        };
        let place = self.objects.existing(customer).place;
        let is_far = |position| start.position.distance(position) > BROWSING_RANGE;
        if place.area != start.area || is_far(self.objects.position(customer)) {
            let _ = self.close_store(customer);
        } else if place.stride.is_some_and(|stride| is_far(stride.to)) {
            ItemTask::ReviewVisit.post(self.scheduler, TICK_MS, customer);
        }
    }

    pub fn close_store(&mut self, customer: ObjectId) -> Attempt {
        let store = self.objects.store_of(customer)?;
        self.objects.relations_mut(customer).and_then(|relations| relations.visit.take());
        self.events().announce(LogKind::Close, EventSlot::Close, customer, store);
        Ok(())
    }

    /// Buys a whole stack. A store keeps an infinite item, and hands over a copy.
    pub fn buy(&mut self, customer: ObjectId, item: ObjectId) -> Attempt {
        let store = self.objects.store_of(customer)?;
        self.objects.item(item).ok_or("what is asked for is not an item")?;
        if self.objects.possessor(item) != Some(store) {
            return Err("the store does not have the item");
        }
        let price = self.asking_price(customer, item)?;
        if self.objects.sheet(customer).is_none_or(|sheet| sheet.gold < price) {
            return Err("the customer has too little gold");
        }
        self.find_room(item, customer).ok_or("the customer has no room for the item")?;
        let mut bought = item;
        if self.objects.flag(item, Attribute::Infinite) {
            bought = self.lifecycle().duplicate(item, b"", true).ok_or("the world is full")?;
            self.objects.set_attribute(bought, Attribute::Infinite, 0);
            self.items().stow(bought, store, None);
        }
        self.pay(customer, store, price);
        self.pass_item(customer, bought, store, customer)
    }

    /// Sells a whole stack. A store takes nothing that is plot or cursed, or that its lists rule out, and only a black
    /// market takes what is stolen.
    pub fn sell(&mut self, customer: ObjectId, item: ObjectId) -> Attempt {
        let store = self.objects.store_of(customer)?;
        let is_stolen = self.objects.item(item).is_some_and(|item| item.stolen);
        if is_stolen && !self.objects.flag(store, Attribute::BlackMarket) {
            return Err("only a black market takes a stolen item");
        }
        let traits = self.objects.item(item).ok_or("what is offered is not an item")?;
        if self.objects.is_plot(item) || traits.cursed {
            return Err("no store takes an item that is plot or cursed");
        }
        if traits
            .base_item
            .is_some_and(|base_item| self.objects.store_refuses(store, base_item) == Some(true))
        {
            return Err("the store's lists rule out this kind of item");
        }
        let price = self.offer(customer, item)?;
        if price > self.limit(store, Attribute::StoreGold) {
            return Err("the store has too little gold");
        }
        self.pass_item(customer, item, customer, store)?;
        self.pay(customer, store, -price);
        Ok(())
    }

    /// What a customer would pay for an item, in the store that they have open.
    pub fn asking_price(&mut self, customer: ObjectId, item: ObjectId) -> Result<i32, &'static str> {
        let OpenStore { store, mark_up, .. } = self.objects.open_store_of(customer)?;
        Ok(self.price(item, store, Attribute::MarkUp, mark_up))
    }

    /// What a customer would get for an item, in the store that they have open.
    pub fn offer(&mut self, customer: ObjectId, item: ObjectId) -> Result<i32, &'static str> {
        let OpenStore { store, mark_down, .. } = self.objects.open_store_of(customer)?;
        let is_stolen = self.objects.item(item).is_some_and(|item| item.stolen);
        let term = if is_stolen { Attribute::StolenMarkDown } else { Attribute::MarkDown };
        let own_limit = self.objects.plugin_value(customer, crate::PluginValue::SellingPriceLimit(store));
        let own_limit = own_limit.map(|gold: i32| if gold < 0 { i32::MAX } else { gold.max(1) });
        let limit = own_limit.unwrap_or_else(|| self.limit(store, Attribute::MaxBuyPrice));
        Ok(self.price(item, store, term, mark_down).min(limit))
    }

    fn limit(&self, store: ObjectId, attribute: Attribute) -> i32 {
        self.objects.attribute(store, attribute).filter(|&gold| gold >= 0).unwrap_or(i32::MAX)
    }

    /// A percentage of an item's value, rounded down (measured by OpenWinter).
    fn price(&mut self, item: ObjectId, store: ObjectId, term: Attribute, bonus: i32) -> i32 {
        let own = self.objects.attribute(store, term).unwrap_or(0);
        let percentage = own.saturating_add(bonus.clamp(-100, 100)).max(0);
        let value = self.items().appraise(item).unwrap_or(0);
        (i64::from(value) * i64::from(percentage) / 100).try_into().unwrap_or(i32::MAX)
    }

    pub(super) fn pay(&mut self, customer: ObjectId, store: ObjectId, gold: i32) {
        self.add_gold(customer, -gold);
        if let Some(before) =
            self.objects.attribute(store, Attribute::StoreGold).filter(|&before| before >= 0)
        {
            self.objects.set_attribute(store, Attribute::StoreGold, before.saturating_add(gold));
        }
    }
}
