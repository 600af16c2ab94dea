//! The game's 2DA tables, blueprints and texts, as rules read them.

pub(crate) mod game_data;
pub(crate) mod lookups;
pub(crate) mod rule_changes;
pub(crate) mod rule_resources;
