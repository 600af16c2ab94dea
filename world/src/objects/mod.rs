//! Objects: what they are made from, what they keep, and how they come and go.

pub(crate) mod attributes;
pub(crate) mod blueprints;
pub(crate) mod changes;
pub(crate) mod lifecycle;
pub(crate) mod module_plan;
pub(crate) mod nwnx_setters;
pub(crate) mod object;
pub(crate) mod plugin_values;
pub(crate) mod saving;
pub(crate) mod store;
pub(crate) mod tags;
pub(crate) mod uuids;
