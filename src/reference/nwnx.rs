//! The reference of NWNX's functions: what a call of each does here, and the count by plugin.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use nwhost_host::{PluginFunction, Support};

const DECLARED: &str = include_str!("nwnx_functions.txt");

const INTRODUCTION: &str = "\
<!-- Generated from the doc comments of `#[nwnx]` functions. `NWHOST_ACCEPT=1 cargo test` rewrites it. -->

# NWNX's functions

This page says what a call of each function does here. [NWNX](../engine/nwnx.md) describes how calls are answered.

A *modelled* function reads or changes the simulated world, and the rules obey it. A *stored* one keeps a value that
scripts can read back, and that no rule here obeys. A *recorded* one is logged with its arguments, and does nothing else.
An *unsupported* one aborts the script, unless it is [mocked](../guide/mocks.md). A function that is *also logged* can be
found by `TestAssertCalled`, as a recorded one can.

The names are those that the includes of [NWNX:EE](https://github.com/nwnxee/unified) called in May 2026. A few of an
include's functions call one of another name: look in its body. The counts leave out the functions that only older
includes call, and the Redis plugin, which has no model.

| Plugin | Declared | Modelled | Stored | Recorded | Unsupported |
| --- | --- | --- | --- | --- | --- |
";

struct Function {
    name: &'static str,
    support: Support,
    model: Option<&'static PluginFunction>,
}

pub(super) fn markdown(page: &mut String) -> fmt::Result {
    let plugins: BTreeMap<_, _> =
        DECLARED.lines().filter(|line| !line.starts_with('#')).map(plugin).collect();
    page.push_str(INTRODUCTION);
    for (plugin, functions) in &plugins {
        counts(page, &format!("[{plugin}](#{})", plugin.to_lowercase()), functions.iter())?;
    }
    counts(page, "All", plugins.values().flatten())?;
    plugins.iter().try_for_each(|(plugin, functions)| section(page, plugin, functions))
}

/// Reads one line of the declared names.
fn plugin(line: &'static str) -> (&'static str, Vec<Function>) {
    let (plugin, names) = line.split_once(' ').expect("every plugin has a function");
    let function = |word: &'static str| {
        let name = word.trim_end_matches('?');
        let full_name = format!("NWNX_{plugin}_{name}");
        let support = PluginFunction::support_of(&full_name, word.ends_with('?'));
        Function { name, support, model: PluginFunction::named(&full_name) }
    };
    (plugin, names.split(' ').map(function).collect())
}

fn counts<'a>(
    page: &mut String,
    title: &str,
    all: impl Iterator<Item = &'a Function> + Clone,
) -> fmt::Result {
    let counts = Support::ALL.map(|level| all.clone().filter(|it| it.support == level).count().to_string());
    writeln!(page, "| {title} | {} | {} |", all.count(), counts.join(" | "))
}

fn section(page: &mut String, plugin: &str, functions: &[Function]) -> fmt::Result {
    writeln!(page, "\n## {plugin}")?;
    let is_declared = |name: &str| functions.iter().any(|it| it.name.eq_ignore_ascii_case(name));
    let older = PluginFunction::all().filter(|it| it.plugin == plugin && !is_declared(it.name));
    let mut models: Vec<_> = (functions.iter().filter_map(|it| Some((it.name, it.model?, ""))))
        .chain(older.map(|it| (it.name, it, ", for older includes")))
        .collect();
    models.sort_by_key(|it| it.0);
    if !models.is_empty() {
        page.push_str("\n| Function | Support | Notes |\n| --- | --- | --- |\n");
    }
    for (name, model, age) in models {
        let logged = if model.is_logged { ", also logged" } else { "" };
        let notes = model.docs.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
        writeln!(page, "| `{name}` | {}{logged}{age} | {notes} |", model.support.name())?;
    }
    for (title, level) in [("Recorded", Support::Recorded), ("Unsupported", Support::Unsupported)] {
        let names = functions.iter().filter(|it| it.support == level).map(|it| format!("`{}`", it.name));
        let names: Vec<_> = names.collect();
        if !names.is_empty() {
            writeln!(page, "\n**{title}:** {}.", names.join(", "))?;
        }
    }
    Ok(())
}
