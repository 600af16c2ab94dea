//! NWNX's database through the commands: the built-in MySQL, SQLite, and a real server.

use std::path::Path;

use crate::support::{Run, Scratch, command, repository, tests_pass};

const QUERIES: &str = r#"int Ask(string s) { NWNXCall("NWNX_SQL", s); return NWNXPopInt(); }
string Sql(string s) {
    NWNXPushString(s);
    if (!Ask("PrepareQuery") || !Ask("ExecutePreparedQuery")) return "fails";
    if (!Ask("ReadyToReadNextRow")) return "";
    NWNXCall("NWNX_SQL", "ReadNextRow"); NWNXPushInt(0); NWNXCall("NWNX_SQL", "ReadDataInActiveRow");
    return NWNXPopString();
}"#;
const SCHEMA: &str = "\u{feff}CREATE TABLE t (id INT AUTO_INCREMENT KEY, name VARCHAR(9) UNIQUE);\r\nINSERT INTO t SET name = 'Zoë';\r\n";

fn world(body: &str) -> Scratch {
    let script = format!("#include \"inc_sql\"\nvoid main() {{ {body} }}");
    let manifest = "events = { load = 'load' }\nsource_encoding = 'utf-8'\nsql.nwnx = ['schema.sql']\n";
    Scratch::new(&[
        ("module.toml", manifest),
        ("inc_sql.nss", QUERIES),
        ("schema.sql", SCHEMA),
        ("load.nss", &script),
    ])
}

fn with_server(folder: &Path, url: &str, arguments: &str) -> Run {
    Run::of(command(folder).args(arguments.split(' ')).env("NWHOST_MYSQL", url))
}

fn server() -> String {
    std::env::var("NWHOST_TEST_MYSQL").expect("NWHOST_TEST_MYSQL names a server")
}

#[test]
fn the_sample_worlds_tests_pass() {
    tests_pass(repository(), &["modules/ferry", "--seeds", "3"]).unwrap_or_else(|report| panic!("{report}"));
}

#[test]
fn the_plugin_keeps_to_sqlite_when_it_is_told_to() {
    tests_pass(repository(), &["tests/stored_data/nwnx_sql", "-I", "tests/routines/nwnx"])
        .unwrap_or_else(|report| panic!("{report}"));
    let folder = Scratch::new(&[("module.toml", "env.NWNX_SQL_TYPE = 'POSTGRESQL'")]);
    folder.nwhost("run").expect(2, &["MYSQL or SQLITE"]);
}

#[test]
fn tables_outlast_a_run_and_open_under_either_setting() {
    let folder = world(
        r#"Sql("INSERT INTO t VALUES (NULL, NULL)"); PrintString(Sql("SELECT max(id) || 0 FROM t"));
        PrintString(Sql("SELECT count(*) FROM t WHERE name = 'Zoë'") + " of " + Sql("SELECT count(*) FROM t"));"#,
    );
    let run = || folder.nwhost("run --for 1s --players 0 --data d").expect(0, &["0 errors."]);
    run().prints(&["1", "1 of 2"]);
    let manifest = folder.read("module.toml");
    folder.write("module.toml", format!("{manifest}env.NWNX_SQL_TYPE = 'sqlite'"));
    run().prints(&["30", "1 of 3"]);
    folder.write("module.toml", manifest);
    run().prints(&["1", "1 of 4"]);
}

#[test]
fn a_schema_that_fails_names_its_line_and_leaves_no_file() {
    let folder = world(r#"Sql("SELECT 1");"#);
    folder.write("schema.sql", format!("{SCHEMA}CREATE TABLE old (a);"));
    folder.nwhost("run --for 1s --data d").expect(1, &["schema.sql failed: line 3", "NWNX_SQL_TYPE"]);
    assert!(!folder.path().join("d/server/nwnx.sqlite3").exists());
}

#[test]
fn a_folder_stands_for_its_files_in_order() {
    let folder = world(r#"PrintString(Sql("SELECT GROUP_CONCAT(name ORDER BY id) FROM t"));"#);
    folder.write("module.toml", folder.read("module.toml").replace("'schema.sql'", "'schema.sql', 'more/'"));
    folder.write("more/notes.txt", "No SQL.");
    folder.nwhost("run --for 1s").expect(2, &["more/ holds no .sql file"]);
    for name in ["b", "a"] {
        folder.write(&format!("more/{name}.SQL"), format!("INSERT INTO t SET name = '{name}'"));
    }
    folder.nwhost("run --for 1s --players 0").prints(&["Zoë,a,b"]);
}

/// Tests whose answers must not depend on the back end, or on whether they start from a snapshot.
fn connections() -> Scratch {
    let folder = world(
        r#"Sql("INSERT INTO t () VALUES ()"); Sql("SET @kept = 7"); SetLocalString(OBJECT_SELF, "r", Sql("SELECT RAND()"));"#,
    );
    let tests = r#"#include "nwtest"
        #include "inc_sql"
        void test_the_connection_goes_on() {
            TestEqualString(Sql("SELECT CONCAT(@kept, LAST_INSERT_ID(), name) FROM t WHERE name = 'ZOE'"), "72Zoë");
            TestAssert(Sql("SELECT RAND()") != GetLocalString(GetModule(), "r"));
            TestWait(90.5);
            TestEqualString(Sql("SELECT NOW(1)"), "2024-01-01 00:01:30.5");
        }
        void test_a_restart_ends_it() {
            string sBefore = GetLocalString(GetModule(), "r");
            Sql("CREATE TEMPORARY TABLE gone (a INT)"); Sql("SET @lost = 1"); Sql("BEGIN"); Sql("DELETE FROM t");
            TestRestart();
            TestEqualString(Sql("SELECT CONCAT(COUNT(*), @lost IS NULL) FROM t"), "31");
            TestEqualString(Sql("CREATE TEMPORARY TABLE gone (a INT)"), "");
            TestAssert(GetLocalString(GetModule(), "r") != sBefore);
        }"#;
    folder.write("tests/test_connection.nss", tests);
    folder
}

#[test]
fn a_connection_outlasts_a_snapshot_and_not_a_restart() {
    tests_pass(connections().path(), &["-j", "1"]).unwrap_or_else(|report| panic!("{report}"));
}

#[test]
fn no_message_shows_the_password() {
    let folder = world(r#"Sql("SELECT 1");"#);
    folder.write("tests/test_a.nss", "void test_a() {}");
    let absent = format!("mysql://ada:hunter2@localhost?socket={}", folder.path().join("absent").display());
    for (url, arguments, code) in [
        (&*absent, "run --for 1s --replay replay.html", 1),
        (&absent, "test", 1),
        (&absent, "run --data d", 2),
        (&absent, "run --help", 0),
        ("mysql://ada:hunter2@localhost:port", "run", 2),
    ] {
        let run = with_server(folder.path(), url, arguments).expect(code, &[]);
        let shown = run.text() + &run.stderr;
        assert!(shown.to_lowercase().contains("mysql") && !shown.contains("hunter2"), "{shown}");
    }
    with_server(folder.path(), "", "run --for 1s --data d").expect(0, &["0 errors."]);
    assert!(!folder.read("replay.html").contains("hunter2"));
}

#[test]
#[ignore = "needs NWHOST_TEST_MYSQL"]
fn a_real_server_passes_the_same_tests_and_gives_the_same_log() {
    for folder in [&repository().join("modules/ferry"), connections().path()] {
        assert_eq!(with_server(folder, &server(), "test").code, Some(0), "{}", folder.display());
    }
    let folder = world(r#"PrintString(Sql("SELECT CONCAT_WS(' ', NOW(), RAND(), name, 7 / 2) FROM t"));"#);
    let arguments = "run --for 1s --seed 4 --epoch 2031-05-06";
    let log = with_server(folder.path(), &server(), arguments).expect(0, &["0 errors."]).text();
    assert!(log.contains("2031-05-06") && log == folder.nwhost(arguments).text(), "{log}");
}
