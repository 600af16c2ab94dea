//! Follows pages of the manual from top to bottom, as a reader would.
//!
//! A block whose first line is a comment with a file's name is saved as that file, or changes it if it is a `diff`. In
//! a `console` block each command is run, and must print what follows it; there, a line of `...` stands for any lines,
//! and one that starts with `> ` is also typed. A page that says to copy a module starts in such a copy.

use std::fs;
use std::path::{Path, PathBuf};

use crate::commands::replay::Replay;
use crate::support::{
    Scratch, as_on_unix, code_blocks, for_each_case, repository, same_output, typing, without_time,
    workflow_steps,
};

fn follow(page: &str) -> Scratch {
    let page = fs::read_to_string(repository().join("docs").join(page)).unwrap();
    let copied = page.split_once("` to a folder of your own").and_then(|(start, _)| start.rsplit('`').next());
    let folder = copied.map_or_else(|| Scratch::new(&[]), Scratch::copy_of);
    let mut here = folder.path().to_owned();
    for (language, block) in code_blocks(&page) {
        if language == "console" {
            format!("\n{block}").split("\n$ ").skip(1).for_each(|step| run(&mut here, step));
        } else if let Some((name, rest)) = named_file(block) {
            let path = here.join(name);
            let text = if language == "diff" { patched(&path, rest) } else { block.into() };
            folder.write(path.to_str().unwrap(), text);
        }
    }
    folder
}

/// The name in a block's opening comment, and the rest of the block.
fn named_file(block: &str) -> Option<(&str, &str)> {
    let (title, rest) = block.split_once('\n')?;
    let name = ["// ", "# ", "-- "].iter().find_map(|mark| title.strip_prefix(mark))?;
    Some((name, rest))
}

fn patched(path: &Path, diff: &str) -> String {
    let side = |other: char| -> String {
        let lines = diff.lines().filter(|line| !line.starts_with(other));
        lines.map(|line| format!("{}\n", line.get(1..).unwrap_or_default())).collect()
    };
    let (text, old) = (fs::read_to_string(path).unwrap().replace('\r', ""), side('+'));
    assert_eq!(text.matches(&old).count(), 1, "{old} in {}", path.display());
    text.replace(&old, &side('-'))
}

fn run(here: &mut PathBuf, step: &str) {
    let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
    let printed = match command.split_once(' ').unwrap() {
        ("cd", folder) => return here.push(folder),
        ("cat", file) => fs::read_to_string(here.join(file)).unwrap(),
        ("nwhost", arguments) => {
            let typed: Vec<_> = shown.lines().filter_map(|line| line.strip_prefix("> ")).collect();
            // What stands in single quotes is one argument.
            let words = arguments.split('\'').enumerate().flat_map(|(at, part)| match at % 2 {
                0 => part.split_whitespace().collect(),
                _ => vec![part],
            });
            let run = typing(here, words, typed.join("\n"));
            assert_eq!(run.code, Some(run.text().contains("FAILED").into()), "{run:?}");
            run.text() + &run.stderr
        }
        _ => panic!("cannot run {command}"),
    };
    let [shown, printed] =
        [shown, &printed].map(|text| format!("\n{}\n", without_time(&as_on_unix(text)).trim_end()));
    let mut parts = shown.split("\n...");
    let start = parts.next().and_then(|first| printed.strip_prefix(first));
    let rest = start.and_then(|start| parts.try_fold(start, |rest, part| Some(rest.split_once(part)?.1)));
    if rest.is_none_or(|rest| !rest.is_empty() && !shown.ends_with("...\n")) {
        panic!("$ {command}\n{}", same_output(shown.as_bytes(), printed.as_bytes()).unwrap_err());
    }
}

#[test]
fn every_guide_prints_what_it_shows() {
    // The tutorial has a test of its own, which also reads what it leaves behind.
    let is_case =
        |path: &Path| path.extension().is_some_and(|it| it == "md") && !path.ends_with("tutorial.md");
    for_each_case(&["docs/guide"], is_case, |page| {
        follow(page.to_str().unwrap());
        Ok(())
    });
}

#[test]
fn the_order_of_events_is_as_shown() {
    follow("engine/events.md");
}

#[test]
fn the_workflow_runs_a_share_of_the_tests_on_each_machine() {
    let workflow = follow("guide/ci.md").read(".github/workflows/test.yml");
    let steps = workflow_steps(&workflow);
    assert_eq!(steps.len(), 2);
    let folder = follow("guide/players.md");
    for shard in ["1", "2"] {
        for step in &steps {
            folder.nwhost(&step.replace("${{ matrix.shard }}", shard)).expect(0, &[]);
        }
        assert!(folder.read("results/junit.xml").contains(r#"tests="1" failures="0""#));
    }
}

#[test]
fn tutorial() {
    let folder = follow("guide/tutorial.md");
    let replay = Replay::read(&folder, "millbrook/replay.html");
    assert!(
        replay.variable("Bram", "ST_LEVELS:thirst").is_some() && replay.variable("Well", "Buckets").is_some()
    );
    assert!(folder.path().join("millbrook/.build/well_drink.ncs").exists());
}
