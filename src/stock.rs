//! `nwhost stock`: what a project needs from an install, in one archive for a machine that has none.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use nwhost_formats::ResourceType;
use nwhost_project::{NamePattern, Stock, blueprint_kind, has_extension, is_stock_archive};

use crate::output::write_file;
use crate::project::{self, ProjectFlags};
use crate::terminal::{self, counted, escape};

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// The modules that the archive is for [default: the module that you are in, or this folder]
    #[arg(value_name = "PATH", value_parser = project::module_path())]
    paths: Vec<PathBuf>,
    /// The archive to write. It holds the game's files, so do not publish it
    #[arg(short, long, value_name = "FILE.hak")]
    output: PathBuf,
    /// Also copy these resources and what they name: `rat`, `rat.utc`, `nw_it_*`, or `dialog.tlk` for all texts. Repeatable
    #[arg(long, value_name = "NAME")]
    add: Vec<NamePattern>,
    /// List each file that was copied
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    project: ProjectFlags,
}

pub(crate) fn copy(Flags { paths, output, add, list, project: flags }: Flags) -> anyhow::Result<()> {
    // An install that is only found would differ from the one that tests are given.
    let flags = flags.with_named_game().context("name the install to copy from with --game")?;
    let shown = output.display();
    ensure!(has_extension(&output, "hak"), "{shown} does not end in .hak");
    ensure!(
        !output.exists() || is_stock_archive(&output),
        "{shown} is no archive of `nwhost stock`, and would be overwritten"
    );

    let projects = project::open_all(&project::paths_or_module(&paths), &flags, flags.options())?;
    let projects: Vec<_> = projects.iter().map(|(_, project, _)| project).collect();
    let stock = Stock::of(&projects, &add)?;
    stock.warnings.iter().for_each(|warning| terminal::warning(warning));
    let archive = stock.archive()?;
    write_file(&output, &archive)?;

    if list {
        let line = |(name, kind): (_, ResourceType)| format!("{name}.{}\n", kind.extension());
        let lines: String = stock.files().map(line).collect();
        io::stdout().write_all(lines.as_bytes())?;
    }
    let megabytes = archive.len() as f64 / 1e6;
    terminal::tell(&escape(&format!("Wrote {shown} ({megabytes:.1} MB): {}.", contents(&stock))));
    terminal::tell("Its files belong to the game's owners. Keep it within your team, and do not publish it.");
    Ok(())
}

fn contents(stock: &Stock) -> String {
    let count =
        |is_meant: fn(ResourceType) -> bool| stock.files().filter(|&(_, kind)| is_meant(kind)).count() as u64;
    let scripts = stock.files().filter(|(_, kind)| [ResourceType::NSS, ResourceType::NCS].contains(kind));
    let scripts: BTreeSet<_> = scripts.map(|(name, _)| name).collect();
    let counts = [
        counted(scripts.len() as u64, "script"),
        counted(count(|kind| kind == ResourceType::TWO_DA), "table"),
        counted(count(|kind| blueprint_kind(kind).is_some()), "blueprint"),
        counted(count(|kind| kind == ResourceType::DLG), "dialogue"),
        counted(stock.text_count() as u64, "text"),
        counted(count(|kind| kind == ResourceType::SET), "tileset"),
    ];
    counts.join(", ")
}
