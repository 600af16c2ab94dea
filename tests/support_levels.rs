//! What `nwhost api` claims of a routine is so: a test runs it, and its level follows from what the rules read.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

use nwhost_host::Support;
use nwhost_types::Dialect;
use walkdir::WalkDir;

use crate::routines::{read, run};
use crate::support::{for_each_case, is_script_case, nwhost, repository};

/// The modules whose tests, with the cases under `tests/routines`, must call every routine.
const MODULES: [&str; 8] = [
    "tests/combat",
    "tests/facts",
    "tests/conversations/ee",
    "tests/nwn2",
    "tests/runner/inn",
    "tests/stored_data/kept",
    "tests/stored_data/restarts/keep",
    "tests/gameplay",
];

/// A routine that both games share needs a call in either. A mocked call does not count.
#[test]
fn every_modelled_or_stored_routine_runs_in_a_test() {
    if std::env::var_os("NWHOST_CASE").is_some() {
        return eprintln!("NWHOST_CASE leaves cases out, so calls are not counted.");
    }
    let called = Mutex::new(BTreeSet::new());
    let note = |stderr: String| {
        let calls = stderr.lines().filter_map(|line| line.strip_prefix("called: ")?.split_once(' '));
        called.lock().unwrap().extend(calls.map(|(dialect, name)| (dialect.to_owned(), name.to_owned())));
    };
    let is_manifest = |path: &Path| path.ends_with("module.toml");
    for_each_case(
        &["tests/routines"],
        |path| is_script_case(path) || is_manifest(path),
        |case| {
            let script = case.file_name().unwrap().to_str().filter(|_| !is_manifest(case));
            let arguments: Vec<_> = script.into_iter().chain(["--list-calls"]).collect();
            run(case, &read(case), &arguments).map(|run| note(run.stderr))
        },
    );
    for_each_case(&MODULES, is_manifest, |manifest| {
        let run = nwhost(manifest.parent().unwrap(), ["test", "--quiet", "--list-calls"]);
        run.verify(0, &[]).map(|()| note(run.stderr))
    });

    let called = called.into_inner().unwrap();
    let dialect = |name: &str| Dialect::ALL.into_iter().find(|dialect| dialect.name() == name).unwrap();
    let unrun: BTreeSet<_> = nwhost_stdlib::routines()
        .filter(|routine| matches!(routine.support(), Support::Modelled | Support::Stored))
        .filter(|routine| !called.iter().any(|(game, name)| routine.implements(dialect(game), name)))
        .map(|routine| routine.name())
        .collect();
    assert!(unrun.is_empty(), "no case under tests/routines, and no test of {MODULES:?}, runs {unrun:?}");
}

#[test]
fn an_attributes_routines_are_stored_unless_a_rule_names_it() {
    let table = read(&repository().join("stdlib/src/objects/attributes.rs"));
    let rows = table.lines().filter_map(|line| {
        let (level, rest) =
            line.trim().split_once(' ').filter(|it| ["modelled", "stored"].contains(&it.0))?;
        Some((format!("Attribute::{}", rest.split([':', ',']).next()?), level == "stored"))
    });
    // The world names this only to set it.
    levels_follow_the_rules(rows, &["Attribute::DiscoveryMask"]);
}

#[test]
fn an_effects_constructor_is_stored_unless_a_rule_names_its_kind() {
    let table = read(&repository().join("stdlib/src/rules/effects/constructors.rs"));
    let rows = table.split(";\n").filter_map(|row| {
        let (kind, _) = row.rsplit_once("=> ")?.1.split_once(" [")?;
        kind.chars().all(char::is_alphanumeric).then(|| (kind.to_owned(), row.ends_with(", stored")))
    });
    // The world names these only to log them, number them or pass over them.
    levels_follow_the_rules(rows, &["Appear", "Beam", "CutsceneGhost", "Icon", "SpecialEffect"]);
}

/// Each row is a name in `world`, and whether its routines are declared as stored.
#[track_caller]
fn levels_follow_the_rules(rows: impl Iterator<Item = (String, bool)>, never_obeyed: &[&str]) {
    let files =
        WalkDir::new(repository().join("world/src")).into_iter().map(|entry| entry.unwrap().into_path());
    // The table of attributes names them all.
    let sources =
        files.filter(|path| path.is_file() && !path.ends_with("attributes.rs")).map(|path| read(&path));
    let rules: String = sources.collect();
    let code: Vec<_> = rules.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let is_named = |name: &str| {
        let is_whole = |line: &str, at: usize| {
            !line[..at].ends_with(char::is_alphanumeric)
                && !line[at + name.len()..].starts_with(char::is_alphanumeric)
        };
        code.iter().any(|line| line.match_indices(name).any(|(at, _)| is_whole(line, at)))
    };
    let rows: Vec<_> = rows.collect();
    assert!(rows.len() > 50, "the table's rows are no longer recognised");
    let is_obeyed = |name: &str| is_named(name) && !never_obeyed.contains(&name);
    let wrong: Vec<_> = rows.iter().filter(|(name, is_stored)| *is_stored == is_obeyed(name)).collect();
    assert!(
        wrong.is_empty(),
        "`true` is stored though a rule names it, `false` modelled though none does: {wrong:?}"
    );
}
