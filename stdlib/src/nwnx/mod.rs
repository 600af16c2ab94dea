//! NWNX's plugins. The protocol, Events, Chat and Dialog are the host's.

mod administration;
mod areas;
mod attributes;
mod creatures;
mod effects;
mod encounters;
mod feats;
mod feedback;
mod item_properties;
mod items;
mod journal;
mod objects;
mod players;
mod rename;
mod resources;
mod saving;
mod skill_ranks;
mod sql;
mod stores;
mod tiles;
mod tilesets;
mod time;
mod util;
mod variables;
mod visibility;
mod weapons;
