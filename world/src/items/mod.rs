//! Items: what they are, who holds and wears them, and their trade.

mod appearance;
mod base_items;
mod equipment;
mod inventory;
mod load;
mod properties;
pub(crate) mod property_kind;
mod stores;

pub(crate) use base_items::{BaseItem, GOLD};
pub use load::Armour;
pub(crate) use properties::daily_uses;
pub use properties::stock_property;
pub(crate) use stores::Visit;
