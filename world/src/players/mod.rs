//! Players: joining and leaving, their clients and their journals.

mod character_files;
pub(crate) mod client;
mod default_scripts;
pub(crate) mod joining;
pub(crate) mod journal;
pub(crate) mod nui;
pub(crate) mod offline_players;
pub(crate) mod possession;
