//! The data folders, manifests and logs of release e80f1c4.

use std::fs;

use super::{ask, open, run, server};
use crate::support::Scratch;

const READ: &str = "run --players 3 --for 2s --data data";

fn copy_of(fixture: &str) -> Scratch {
    Scratch::copy_of(&format!("tests/stored_data/{fixture}"))
}

/// A copy of the data folder that the release wrote, in a module that reads it back.
fn written(code_page: &str) -> Scratch {
    let folder = copy_of("e80f1c4");
    let manifest = folder.read("module.toml").replace("\"write\"", "\"read\"");
    folder.write("module.toml", format!("encoding = '{code_page}'\n{manifest}"));
    folder
}

#[track_caller]
fn assert_whole(folder: &Scratch) {
    let run = folder.nwhost(READ).expect(0, &["0 errors."]);
    let text = run.text();
    assert!(text.matches(" prints ").count() == 17 && !text.contains("FAILED"), "{text}");
    assert!(!run.stderr.contains("Warning"), "{}", run.stderr);
}

#[test]
fn nwnxs_database_opens_under_either_setting() {
    let folder = written("windows-1252");
    let manifest = folder.read("module.toml");
    for setting in ["SQLITE", "MYSQL", "SQLITE"] {
        folder.write("module.toml", format!("env.NWNX_SQL_TYPE = '{setting}'\n{manifest}"));
        assert_whole(&folder);
    }
}

#[test]
fn every_byte_comes_back_in_any_code_page() {
    for code_page in ["windows-1252", "windows-1250", "windows-1251"] {
        let folder = written(code_page);
        if code_page == "windows-1251" {
            // That code page cannot spell her name, so she becomes a player whose name it can.
            let sql = "UPDATE db SET playerid = 'zv/1/Зоя' WHERE playerid = 'zv/1/Zoë'";
            assert_eq!(open(&folder, "data/world.sqlite3").execute(sql, ()), Ok(1));
            let file = |name: &str| folder.path().join(format!("data/players/{name}.sqlite3"));
            fs::rename(file("^zo%c3%ab"), file("%d0%97%d0%be%d1%8f")).unwrap();
            folder.write("module.toml", folder.read("module.toml").replace("Zoë", "Зоя"));
        }
        assert_whole(&folder);
        assert_whole(&folder);
        assert_eq!(folder.read("data/server/runs.txt"), "3\n");
    }
}

#[test]
fn its_variables_take_the_games_layout() {
    let folder = written("windows-1252");
    assert_whole(&folder);
    let sql = "SELECT char(vartype) || playerid || compressed || iif(vartype = 79, substr(payload, 1, 8), '') FROM db ORDER BY 1";
    assert_eq!(
        ask(&open(&folder, "data/world.sqlite3"), sql),
        [
            "F0",
            "I0",
            "IAdaAda0",
            "IPlayer3Player30",
            r"Izv/1Zo\xeb Vale0",
            "J0",
            "L0",
            "O0UTC V3.2",
            "S0",
            "S0",
            "V0"
        ]
    );
}

/// A limit on the size of files stands in for the disk.
#[cfg(unix)]
#[test]
fn an_upgrade_that_is_cut_short_changes_nothing() {
    let before = fs::read(written("windows-1252").path().join("data/world.sqlite3")).unwrap();
    let rows = "SELECT quote(varname) || vartype || quote(payload) FROM db";
    // The first limit stops the journal, and the second the file. The signal kills, unless it is ignored.
    for script in ["ulimit -f 16", "ulimit -f 64", "trap '' XFSZ; ulimit -f 64"] {
        let folder = written("windows-1252");
        let old = ask(&open(&folder, "data/world.sqlite3"), rows);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("{script}; exec \"$0\" {READ} --no-game"), env!("CARGO_BIN_EXE_nwhost")]);
        assert_ne!(crate::support::Run::of(shell.current_dir(folder.path())).code, Some(0));
        assert_eq!(ask(&open(&folder, "data/world.sqlite3"), rows), old);
        assert!(fs::read(folder.path().join("data/world.sqlite3")).unwrap() == before);
        assert_whole(&folder);
    }
}

#[test]
fn its_rows_in_a_servers_file_are_converted_and_the_servers_are_kept() {
    let folder = server(
        "INSERT INTO db (varname, playerid, vartype, payload) VALUES ('theirs', '', 73, '1'), ('ours', '', 'int', 2),
            ('both', 'PlayerPlayer', 73, '5000'), ('both', 'Player/Player', 'int', 3), ('ä', '', 'string', 'ü')",
    );
    let body = r#"PrintInteger(100 * GetCampaignInt("c", "theirs") + 10 * GetCampaignInt("c", "ours")
        + GetCampaignInt("c", "both", GetFirstPC())); PrintInteger(GetCampaignString("c", "\xe4") == "\xfc");"#;
    assert_eq!(run(&folder, body).expect(0, &["`both` had two values"]).text(), "123\n1\n");
    assert_eq!(
        ask(
            &open(&folder, "d/c.sqlite3"),
            "SELECT playerid || ' ' || vartype || ' ' || payload FROM db WHERE varname = 'both'"
        ),
        ["PlayerPlayer 73 3", "PlayerPlayer (set aside by nwhost) 73 5000"]
    );
}

#[test]
fn a_players_variables_are_found_after_a_run_that_did_not_know_the_player() {
    let folder = written("windows-1252");
    folder.write("lone/look.nss", "void main() { GetCampaignInt(\"world\", \"any\"); }");
    folder.nwhost("run lone/look.nss --data data").expect(0, &[]);
    assert_whole(&folder);
}

#[test]
fn its_manifest_dialog_and_logs_still_hold() {
    let folder = copy_of("e80f1c4_module");
    folder.nwhost("test").expect(0, &[]);
    folder
        .nwhost("run --for 30s --players 1 --golden run.log --log new.jsonl")
        .expect(0, &["The log matches"]);
    assert_eq!(folder.read("new.jsonl"), folder.read("run.jsonl"));
}

#[test]
fn what_was_stored_as_utf8_is_found_again() {
    let folder = copy_of("e80f1c4_utf8");
    let run = |counts: &str| {
        folder.nwhost("run --for 1s --players 1 --data data").expect(0, &[]).prints(&[counts]);
    };
    run("name 2, town 2, kept 1");
    folder.write("module.toml", format!("source_encoding = 'utf-8'\n{}", folder.read("module.toml")));
    run("name 3, town 3, kept 1");
}
