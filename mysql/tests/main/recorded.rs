//! The files in `tests/cases`. Each line is a statement, with what MariaDB 10.11 answers after `-->`.
//! A line `\. FILE` loads a dump.

use std::fs;
use std::path::PathBuf;

use crate::{Backend, answer};

const ARROW: &str = " --> ";

fn files() -> Vec<PathBuf> {
    let all = fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = all.filter(|path| path.extension().is_some_and(|it| it == "txt")).collect();
    assert!(files.len() > 5);
    files
}

fn check(connect: fn() -> Backend, records: bool) {
    let mut faults = Vec::new();
    for file in files() {
        let (mut backend, mut recorded) = (connect(), String::new());
        for line in fs::read_to_string(&file).unwrap().lines() {
            let (sql, expected) = line.split_once(ARROW).unwrap_or((line, ""));
            if let Some(dump) = line.strip_prefix("\\. ") {
                backend.load(&fs::read_to_string(file.with_file_name(dump)).unwrap()).unwrap();
            } else if !line.is_empty() && !line.starts_with('#') {
                let outcome = backend.run(sql);
                let got = answer(sql, &outcome);
                if got != expected && !records {
                    let cause = outcome.err().map(|error| error.to_string()).unwrap_or_default();
                    faults.push(format!("{sql}\n  expected {expected}\n  got      {got} {cause}"));
                }
                recorded += &format!("{sql}{ARROW}{got}\n");
                continue;
            }
            recorded += &format!("{line}\n");
        }
        if records {
            fs::write(file, recorded).unwrap();
        }
    }
    assert!(faults.is_empty(), "{}\n{} wrong", faults.join("\n"), faults.len());
}

#[test]
fn the_embedded_back_end_gives_the_recorded_answers() {
    check(Backend::embedded, false);
}

#[test]
#[ignore = "needs NWHOST_TEST_MYSQL"]
fn a_real_server_gives_the_recorded_answers() {
    check(Backend::server, std::env::var_os("NWHOST_ACCEPT").is_some());
}
