//! NWNX's plugins. The protocol, Events, Chat and Dialog are the host's.

mod administration;
mod areas;
mod attributes;
mod creatures;
mod effects;
mod encounters;
mod feedback;
mod item_properties;
mod items;
mod journal;
mod objects;
mod players;
mod rename;
mod resources;
mod saving;
mod sql;
mod stores;
mod tiles;
mod time;
mod util;
mod variables;
mod visibility;
