//! `nwhost reference`: the pages of the manual that are written from the program itself.

mod commands;
mod nwnx;
pub(crate) mod nwtest;

use std::io::{self, Write};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Page {
    Commands,
    Nwnx,
    Nwtest,
}

pub(crate) fn print(page: Page, program: &clap::Command) -> anyhow::Result<()> {
    let mut text = String::new();
    match page {
        Page::Commands => commands::markdown(&mut text, program)?,
        Page::Nwnx => nwnx::markdown(&mut text)?,
        Page::Nwtest => nwtest::markdown(&mut text)?,
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}
