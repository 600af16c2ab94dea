//! The last words of a run.

use std::cmp::Reverse;
use std::fmt::Display;
use std::time::Duration;

use nwhost_host::Summary;
use nwhost_world::{Lack, OpenFloor};

use crate::terminal::{self, counted, escape};

const MOST_LISTED: usize = 12;

pub(crate) fn print(summary: &Summary, count_instructions: bool) {
    let mut lines = Vec::new();
    for (failure, times) in summary.repeated_failures.iter().take(MOST_LISTED) {
        lines.push(format!("Script {} failed {times} times: {}.", failure.script, failure.cause));
    }
    for (failure, times) in summary.failed_queries.iter().take(MOST_LISTED) {
        lines.push(format!("A query failed {} at {failure}.", counted(*times, "time")));
    }
    let listed: u64 = summary.failed_queries.iter().take(MOST_LISTED).map(|(_, times)| times).sum();
    let unlisted = summary.failed_query_count - listed;
    lines.extend((unlisted > 0).then(|| format!("And {unlisted} more, which `--show sql_error` shows.")));
    lines.extend(gaps(summary));
    lines.extend(summary.was_ended.then(|| "A script ended the game, or shut the server down.".into()));

    let time = humantime::format_duration(Duration::from_millis(summary.game_time_ms));
    let scripts = counted(summary.scripts_run, "script");
    let queries = match summary.failed_query_count {
        0 => String::new(),
        1 => ", 1 failed query".into(),
        count => format!(", {count} failed queries"),
    };
    lines.push(format!("{time} of game time, {scripts} run, {}{queries}.", counted(summary.errors, "error")));
    if count_instructions {
        lines.push(format!("instructions: {}", summary.instructions));
    }
    terminal::tell(&lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\n"));
}

/// Where the project left the host to choose, to do without, or to stand in.
pub(crate) fn gaps(summary: &Summary) -> impl Iterator<Item = String> {
    let duplicates = summary.duplicates.iter().take(MOST_LISTED);
    (duplicates
        .filter_map(|files| listed("These files share one resource name, and the first was used", files)))
    .chain(missing(summary))
    .chain(summary.character_faults.iter().take(MOST_LISTED).map(|fault| format!("Warning: {fault}.")))
    .chain(summary.gaps.faults.iter().map(|fault| format!("Error: {fault}.")))
    .chain(data_warnings(&summary.data_warnings))
    .chain(listed("Run from bytecode, since their sources lack includes", &summary.from_bytecode))
    .chain(listed("Unsupported routines", &summary.unsupported))
    .chain(listed("NWNX events that the engine never raises, or that are misspelt", &summary.silent_events))
    .chain(listed("Stand-ins for the game's scripts", &summary.stand_ins))
    .chain(listed("Stand-ins for the game's blueprints", &summary.gaps.stand_ins))
}

fn data_warnings(warnings: &[String]) -> impl Iterator<Item = String> {
    let unlisted = warnings.len().saturating_sub(MOST_LISTED) as u64;
    let rest =
        (unlisted > 0).then(|| format!("And {} about stored data.", counted(unlisted, "more warning")));
    warnings.iter().take(MOST_LISTED).map(|warning| format!("Warning: {warning}.")).chain(rest)
}

pub(crate) fn missing(summary: &Summary) -> impl Iterator<Item = String> {
    let gaps = &summary.gaps;
    let mut includes: Vec<_> = summary.absent_includes.iter().collect();
    includes.sort_by_key(|(_, scripts)| Reverse(scripts.len()));
    let includes = includes
        .iter()
        .map(|(name, scripts)| format!("{name} (blocks {})", counted(scripts.len() as u64, "script")));
    let lists = [
        listed("Includes not found", includes),
        listed("Scripts not found", &summary.missing_scripts),
        listed("Scripts that have no `main`, and so did nothing", &summary.scripts_without_main),
        listed("Blueprints not found", &gaps.blueprints),
        listed("Dialogues not found", &gaps.dialogs),
        listed("2DA tables not found", &gaps.tables),
        listed("Base items not found in baseitems.2da", &gaps.base_items),
        listed("Talk table texts not found", &gaps.texts),
        listed("Tilesets not found", &gaps.tilesets),
        listed(
            "Areas that are open floor, with no walls from their tiles",
            gaps.open_floors.iter().map(open_floor),
        ),
    ];
    lists.into_iter().flatten()
}

fn open_floor(OpenFloor { area, tileset, lack }: &OpenFloor) -> String {
    match lack {
        Lack::Tileset => format!("{area} ({tileset}.set not found)"),
        Lack::Tile(id) => format!("{area} ({tileset}.set has no tile {id})"),
        Lack::TileList => format!("{area} (its file lists too few tiles)"),
    }
}

pub(crate) fn listed(title: &str, names: impl IntoIterator<Item: Display>) -> Option<String> {
    nwhost_project::listed(title, names).map(|line| line + ".")
}
