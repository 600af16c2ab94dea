//! What a test's players do in a store that a script has opened.

use nwhost_host::{Host, routine};
use nwhost_types::ObjectId;
use nwhost_world::{Hook, HookEvent};

use super::items::require_unidentified;
use super::preconditions::{require_creature, require_not_incapacitated};
use super::requests::{conclude, request, request_with_result};
use super::{Checked, fail};

#[routine(include = "nwtest")]
fn test_buy(host: &mut Host, player: ObjectId, item: ObjectId) -> Checked {
    require_not_incapacitated(host, player, "buy")?;
    let price = host.world.inventories().asking_price(player, item).unwrap_or(0);
    let hook = in_store(host, HookEvent::StoreRequestBuy, player, item)?.with("PRICE", price);
    request_with_result(host, hook, |host| host.world.inventories().buy(player, item)).map(drop)
}

#[routine(include = "nwtest")]
fn test_sell(host: &mut Host, player: ObjectId, item: ObjectId) -> Checked {
    require_not_incapacitated(host, player, "sell")?;
    let price = host.world.inventories().offer(player, item).unwrap_or(0);
    let hook = in_store(host, HookEvent::StoreRequestSell, player, item)?.with("PRICE", price);
    request_with_result(host, hook, |host| host.world.inventories().sell(player, item)).map(drop)
}

#[routine(include = "nwtest")]
fn test_pay_to_identify(host: &mut Host, player: ObjectId, item: ObjectId) -> Checked<bool> {
    require_unidentified(host, player, item)?;
    let hook = in_store(host, HookEvent::ItemPayToIdentify, player, item)?;
    request(host, hook, |host| host.world.inventories().pay_to_identify(player, item))
}

#[routine(include = "nwtest")]
fn test_close_store(host: &mut Host, player: ObjectId) -> Checked {
    require_creature(host, player)?;
    let outcome = host.world.inventories().close_store(player);
    conclude(host, Some(outcome)).map(drop)
}

/// The hook of something that a customer does with an item, in the store that they must have open.
fn in_store(host: &mut Host, event: HookEvent, player: ObjectId, item: ObjectId) -> Checked<Box<Hook>> {
    let store = host.world.objects.store_of(player).or_else(|why| fail(host, why.into(), Vec::new()))?;
    Ok(Hook::new(event, player).with("ITEM", item).with("STORE", store))
}
