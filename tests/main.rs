//! Tests of the `nwhost` binary as users run it. README.md describes the data files.

mod authoring;
mod bad_input;
mod blueprints;
mod bytecode;
mod chat;
mod check;
mod cli;
mod client;
mod combat;
mod conversations;
mod data;
mod drop_in;
mod editor;
mod embedding;
#[path = "../formats/tests/main/fixtures.rs"]
mod fixtures;
mod generated;
mod language;
mod limits;
mod lints;
mod logs;
mod manual;
mod meme_ai;
mod memetic;
mod no_loss;
mod nwnx;
mod play;
mod projects;
mod reach;
mod replay;
mod routines;
mod runner;
mod saved_files;
mod support;
mod thesis;
mod village;
