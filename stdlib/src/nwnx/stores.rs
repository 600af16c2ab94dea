//! The Store plugin, and what the Player plugin knows of stores. A store's terms are among the attributes.

use nwhost_host::{Host, nwnx};
use nwhost_types::ObjectId;
use nwhost_world::ObjectKind;

#[nwnx(Store)]
fn get_is_restricted_buy_item(host: &Host, store: ObjectId, base_item: i32) -> i32 {
    host.world.objects.store_refuses(store, base_item).map_or(-1, i32::from)
}

#[nwnx(Store)]
fn get_current_customers_count(host: &Host, store: ObjectId) -> i32 {
    let customers = host.world.players.online().iter().filter(|&&it| get_open_store(host, it) == Some(store));
    if host.world.objects.kind(store) == Some(ObjectKind::Store) { customers.count() as i32 } else { -1 }
}

#[nwnx(Player)]
fn get_open_store(host: &Host, player: ObjectId) -> Option<ObjectId> {
    host.world.objects.store_of(player).ok()
}

#[nwnx(Player, logged)]
fn close_store(host: &mut Host, player: ObjectId) -> Option<()> {
    host.world.inventories().close_store(player).ok()
}
