//! Fixtures, the lock on a data folder, and writes that fail.

use super::{ASK, run};
use crate::support::{Running, Scratch};

fn with_fixtures(first: &str, second: &str) -> Scratch {
    Scratch::new(&[
        ("module.toml", "events = { load = 'a' }\nsql.campaign.c = ['1.sql', '2.sql']"),
        ("a.nss", &format!(r#"{ASK} void main() {{ PrintString(Ask("SELECT count(*) FROM t")); }}"#)),
        ("1.sql", first),
        ("2.sql", second),
    ])
}

#[test]
fn a_databases_fixtures_apply_together_or_not_at_all() {
    let first = "BEGIN; CREATE TABLE t (x); INSERT INTO t VALUES (1); COMMIT;";
    for (second, cause) in [
        ("INSERT INTO t VALUES (2); INSERT INTO u VALUES (3);", "the fixture 2.sql failed: no such table: u"),
        ("BEGIN; INSERT INTO t VALUES (2);", "the fixture 2.sql begins a transaction, and has no COMMIT"),
    ] {
        let folder = with_fixtures(first, second);
        folder.nwhost("run").expect(1, &[cause]);
        folder.nwhost("run --data d").expect(1, &[cause]);
        assert_eq!(folder.names("d"), ["server", "servervault"]);
        folder.write("2.sql", "BEGIN; DELETE FROM t; ROLLBACK; INSERT INTO t VALUES (2); VACUUM;");
        folder.nwhost("run --data d").expect(0, &[]).prints(&["prints \"2\""]);
    }
}

/// Passing a limit on the size of files kills a process with no warning.
#[cfg(unix)]
#[test]
fn a_kill_leaves_no_part_of_a_fixture() {
    let rows = "INSERT INTO t VALUES (zeroblob(4000));\n".repeat(100);
    let folder = with_fixtures("BEGIN; CREATE TABLE t (x); COMMIT;", &rows);
    assert_eq!(cramped(&folder, "ulimit -f 200", "run --data d").code, None);
    assert!(!folder.names("d").contains(&"c.sqlite3".into()));
    folder.nwhost("run --data d").expect(0, &[]).prints(&["prints \"100\""]);
    assert_eq!(folder.names("d"), ["c.sqlite3", "server", "servervault"]);
}

#[test]
fn a_folder_takes_one_run_at_a_time() {
    let endless = r#"void main() { SetCampaignInt("c", "x", 7); while (TRUE) PrintString("ready"); }"#;
    let folder = Scratch::new(&[("endless.nss", endless)]);
    let mut first =
        Running::start(folder.path(), &["run", "endless.nss", "--data", "d", "--max-instructions", "0"]);
    first.read_until("ready");
    run(&folder, r#"SetCampaignInt("c", "x", 8);"#)
        .expect(2, &["cannot keep data in d", "another run is using it"]);
    drop(first);
    assert_eq!(run(&folder, r#"PrintInteger(GetCampaignInt("c", "x"));"#).expect(0, &[]).text(), "7\n");
}

#[cfg(unix)]
#[test]
fn a_full_disk_fails_the_run() {
    let full = |blocks| format!("trap '' XFSZ; ulimit -f {blocks}");
    let large = r#"string s = "x"; while (GetStringLength(s) < 200000) s += s;"#;
    for (write, file) in [
        (r#"SetCampaignString("c", "s", s);"#, "c.sqlite3"),
        (r#"Ask("CREATE TABLE t AS SELECT '" + s + "'");"#, "c.sqlite3"),
        (r#"Ask("BEGIN"); SetCampaignString("c", "s", s); Ask("COMMIT");"#, "c.sqlite3"),
        (
            r#"SqlStep(SqlPrepareQueryObject(GetFirstPC(), "CREATE TABLE t AS SELECT '" + s + "'"));"#,
            "player.sqlite3",
        ),
    ] {
        let folder = Scratch::new(&[("a.nss", &format!("{ASK} void main() {{ {large} {write} }}"))]);
        cramped(&folder, &full(100), "run a.nss --players 1 --data d").expect(1, &[file, "disk"]);
    }
    let folder = Scratch::new(&[]);
    run(&folder, r#"GetCampaignInt("c", "x");"#).expect(0, &[]);
    cramped(&folder, &full(0), "run a.nss --data d").expect(1, &["cannot write", "runs.txt"]);
    assert_eq!(folder.read("d/server/runs.txt"), "1\n");
}

#[test]
fn a_file_that_cannot_be_written_can_be_read() {
    let folder = Scratch::new(&[]);
    run(&folder, r#"SetCampaignInt("c", "x", 1); Ask("CREATE TABLE t (x)");"#).expect(0, &[]);
    run(&folder, r#"Ask("PRAGMA query_only = 1"); Ask("DELETE FROM t");"#).expect(0, &["1 failed query."]);
    // This byte of the header makes a file read-only for SQLite, even for a user who may write anything.
    let mut bytes = std::fs::read(folder.path().join("d/c.sqlite3")).unwrap();
    bytes[18] = 3;
    folder.write("d/c.sqlite3", bytes);
    for write in [r#"SetCampaignInt("c", "x", 2);"#, r#"Ask("INSERT INTO t VALUES (1)");"#] {
        let run = run(&folder, &format!(r#"{write} PrintInteger(GetCampaignInt("c", "x"));"#));
        assert_eq!(run.expect(1, &["cannot write", "c.sqlite3", "readonly", "1 error,"]).text(), "1\n");
    }
}

#[test]
fn a_damaged_count_of_runs_is_refused() {
    run(&Scratch::new(&[("d/server/runs.txt", "many")]), "")
        .expect(2, &["runs.txt", "number of earlier runs"]);
    run(&Scratch::new(&[("d/server/runs.txt", "\u{feff}3\r\n\r\n")]), "").expect(0, &[]);
}

/// Runs the binary after a command of the shell that limits it.
#[cfg(unix)]
fn cramped(folder: &Scratch, limit: &str, arguments: &str) -> crate::support::Run {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("{limit}; exec \"$0\" {arguments} --no-game"), env!("CARGO_BIN_EXE_nwhost")]);
    crate::support::Run::of(shell.current_dir(folder.path()))
}
