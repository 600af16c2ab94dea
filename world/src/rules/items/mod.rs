//! Items: what they are, who holds and wears them, and their trade.

mod appearance;
mod base_items;
mod best_equipment;
mod charges;
mod encumbrance;
mod equipment;
mod handling;
mod hooks;
pub(crate) mod inventory;
mod properties;
mod requirements;
mod room;
mod stacks;
mod stores;
mod tasks;
mod transfers;
mod value;
mod versus;
pub(crate) mod weight_and_armor;

pub(crate) use base_items::BaseItem;
pub use charges::daily_uses;
pub(crate) use encumbrance::Load;
pub use properties::{ItemStats, stock_property};
pub(crate) use stores::OpenStore;
pub(crate) use tasks::ItemTask;
pub use transfers::Inventories;
pub(crate) use versus::split_versus;
pub use weight_and_armor::Armor;
