//! The manual: its examples run, its links lead somewhere, and its generated pages are fresh.

mod examples;
mod links;
mod manifest_keys;

use std::fs;

use serde_json::Value;

use crate::support::{accepting, nwhost, repository, same_output};

#[track_caller]
fn assert_fresh(name: &str, page: &str) {
    let path = repository().join("docs/reference").join(name);
    if accepting() {
        fs::write(&path, page).unwrap();
    }
    if let Err(diff) = same_output(&fs::read(path).unwrap(), page.as_bytes()) {
        panic!("docs/reference/{name} is stale; run this test with NWHOST_ACCEPT=1\n{diff}");
    }
}

fn printed(arguments: &str) -> String {
    nwhost(repository(), arguments.split(' ')).expect(0, &[]).text()
}

#[test]
fn the_reference_of_routines_is_fresh() {
    assert_fresh("routines.md", &printed("api --format markdown"));
}

#[test]
fn the_reference_of_commands_is_fresh() {
    assert_fresh("commands.md", &printed("reference commands"));
}

#[test]
fn the_reference_of_nwtest_is_fresh() {
    assert_fresh("nwtest.md", &printed("reference nwtest"));
}

#[test]
fn the_reference_of_nwnx_is_fresh() {
    assert_fresh("nwnx.md", &printed("reference nwnx"));
}

#[test]
fn the_reference_of_the_manifest_is_fresh() {
    assert_fresh("manifest.md", &manifest_keys::page());
}

#[test]
fn api_answers_for_a_call_of_nwtest() {
    let text = printed("api testjoin");
    assert!(text.starts_with("nwtest       object TestJoin(string sName = \"Player\")\n"), "{text}");
    assert!(text.contains("Lets a player in") && !text.contains("modelled"), "{text}");

    let calls: Value = serde_json::from_str(&printed("api TestJoin --format json")).unwrap();
    assert_eq!([&calls[0]["name"], &calls[0]["include"]], ["TestJoin", "nwtest"]);
    assert!(calls[0]["docs"].as_str().unwrap().starts_with("Lets a player in"));
}

#[test]
fn api_has_docs_for_every_call_of_nwtest() {
    let calls: Vec<Value> = serde_json::from_str(&printed("api Test --format json")).unwrap();
    let include = include_str!("../../testing/nss/nwtest.nss");
    let prototypes = include.lines().filter(|line| line.ends_with(");") && !line.starts_with("//"));
    let documented = calls.iter().filter(|call| call["include"] == "nwtest" && call["docs"] != "");
    assert_eq!(documented.count(), prototypes.count());
}
