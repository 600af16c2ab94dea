//! A server's campaign files, and the database that a module is packed with.

use std::fs;

use nwhost_formats::{Field, Gff, Struct};

use super::{ask, blob, compressed, open, run, server};
use crate::support::{Scratch, tests_pass};

const ROWS: &str =
    "SELECT varname || '|' || playerid || '|' || vartype || '|' || CAST(payload AS TEXT) || '|' || compressed
    FROM db ORDER BY varname";

#[test]
fn each_type_is_read() {
    let [text, json] = [&b"Gr\xFC\xDFe"[..], b"{\"a\":[1]}"].map(|it| blob(&compressed(b"CPDB", it)));
    let folder = server(&format!(
        "INSERT INTO db (varname, playerid, vartype, payload, compressed) VALUES
        ('i', '', 73, '-5', 0), ('n', '', 73, 6, 0), ('f', '', 70, '1.500000', 0), ('s', '', 83, {text}, 1),
        ('v', '', 86, '1.0:-2.5;3', 0), ('l', '', 76, '0@1.0:2.0;3.0!90.0', 0), ('j', '', 74, {json}, 1),
        (CAST(x'e4' AS TEXT), 'PlayerPlayer', 73, '7', 0), ('ö', '', 83, 'ü', 'false')"
    ));
    let before = fs::read(folder.path().join("d/c.sqlite3")).unwrap();
    let body = r#"
        location l = GetCampaignLocation("c", "l");
        PrintInteger(GetCampaignInt("c", "i") * GetCampaignInt("c", "n") * GetCampaignInt("c", "\xe4", GetFirstPC()));
        PrintInteger(GetCampaignFloat("c", "f") == 1.5 && GetCampaignVector("c", "v") == Vector(1.0, -2.5, 3.0));
        PrintInteger(GetCampaignString("c", "s") == "Gr\xfc\xdfe" && GetCampaignInt("c", "s") == 0);
        PrintInteger(GetPositionFromLocation(l) == [1.0, 2.0, 3.0] && GetFacingFromLocation(l) == 90.0);
        PrintInteger(GetStringLength(GetCampaignString("c", "\xf6")) > 0);
        PrintString(JsonDump(GetCampaignJson("c", "j")));"#;
    assert_eq!(run(&folder, body).expect(0, &[]).text(), "-210\n1\n1\n1\n1\n{\"a\":[1]}\n");
    assert!(fs::read(folder.path().join("d/c.sqlite3")).unwrap() == before, "reading changed the file");
}

#[test]
fn each_type_is_written() {
    let folder = Scratch::new(&[]);
    let body = r#"
        SetCampaignInt("C", "i", -5, GetFirstPC()); SetCampaignFloat("c", "f", 0.1); SetCampaignString("c", "s\xe4", "\xfc");
        SetCampaignVector("c", "v", [1.0, 2.5, 3.0]); SetCampaignJson("c", "j", JsonParse("[1]"));
        SetCampaignLocation("c", "l", Location(GetModule(), [1.0, 2.0, 3.0], 90.0));
        SetCampaignString("c", "gone", "x"); SetCampaignString("c", "gone", "");"#;
    run(&folder, body).expect(0, &[]);
    assert_eq!(
        ask(&open(&folder, "d/c.sqlite3"), ROWS),
        [
            "f||70|0.1|0",
            "i|PlayerPlayer|73|-5|0",
            "j||74|[1]|0",
            "l||76|0@1:2;3!90|0",
            r"s\xe4||83|\xfc|0",
            "v||86|1:2.5;3|0"
        ]
    );
}

#[test]
fn a_write_keeps_other_columns_and_tables_and_the_write_ahead_log() {
    let old = blob(&compressed(b"CPDB", b"old"));
    let live = server("");
    let connection = open(&live, "d/c.sqlite3");
    let sql = format!("PRAGMA journal_mode = WAL; INSERT INTO db VALUES ('s', '', 83, {old}, 1, 'noted')");
    connection.execute_batch(&sql).unwrap();
    // The row is only in the log, as it is when a server has been killed.
    let folder = Scratch::new(&[]);
    for name in ["d/c.sqlite3", "d/c.sqlite3-wal"] {
        folder.write(name, fs::read(live.path().join(name)).unwrap());
    }
    run(&folder, r#"SetCampaignString("c", "s", GetCampaignString("c", "s") + "er");"#).expect(0, &[]);
    assert_eq!(folder.names("d"), ["c.sqlite3", "server", "servervault"]);
    let file = open(&folder, "d/c.sqlite3");
    assert_eq!(ask(&file, ROWS), ["s||83|older|0"]);
    assert_eq!(ask(&file, "SELECT note || value || label FROM db, meta, migrations"), ["notedyesschema"]);
    assert_eq!(ask(&file, "PRAGMA journal_mode"), ["wal"]);
}

#[test]
fn a_table_with_no_column_for_compression_stays_so() {
    let folder = server("ALTER TABLE db DROP compressed; INSERT INTO db VALUES ('i', '', 73, '1', NULL)");
    run(&folder, r#"SetCampaignInt("c", "i", GetCampaignInt("c", "i") + 1); SetCampaignInt("c", "j", 3);"#)
        .expect(0, &[]);
    assert_eq!(ask(&open(&folder, "d/c.sqlite3"), "SELECT payload FROM db"), ["2", "3"]);
}

#[test]
fn a_value_that_cannot_be_decoded_fails_the_run_and_is_never_replaced() {
    let cut_short = blob(&compressed(b"CPDB", b"some text")[..30]);
    for (row, cause) in [
        ("73, '12 gold', 0".into(), "its payload is no int"),
        ("73, '4294967296', 0".into(), "its payload is no int"),
        ("70, '1,5', 0".into(), "its payload is no float"),
        ("86, '1 2 3', 0".into(), "its payload is no vector"),
        ("76, '7f00@1:2;3!4', 0".into(), "its payload is no location"),
        ("74, '{', 0".into(), "its payload is no JSON"),
        ("79, 'UTI V9.9', 0".into(), "the header would end"),
        ("90, '1', 0".into(), "its vartype `90` is unknown"),
        ("'object', '{', 0".into(), "its vartype `object` is unknown"),
        ("83, 'plain, though it says not', 1".into(), "unknown header"),
        (format!("83, {cut_short}, 1"), "compressed data is damaged"),
    ] {
        let folder = server(&format!("INSERT INTO db VALUES ('x', '', {row}, NULL)"));
        let rows = || ask(&open(&folder, "d/c.sqlite3"), &format!("{ROWS} DESC LIMIT 1"));
        let before = rows();
        for body in [
            r#"SetCampaignInt("c", "x", GetCampaignInt("c", "x") + 1); SetCampaignInt("c", "other", 1);"#,
            r#"SetCampaignString("c", "x", "new");"#,
            r#"DeleteCampaignVariable("c", "x");"#,
        ] {
            run(&folder, body).expect(1, &["c.sqlite3: the variable `x` cannot be read", cause]);
        }
        assert_eq!(rows(), before);
        assert_eq!(
            run(&folder, r#"PrintInteger(GetCampaignInt("c", "other"));"#).expect(0, &[]).text(),
            "1\n"
        );
    }
}

#[test]
fn the_games_own_tables_hold_bytes() {
    let folder = server("CREATE TABLE kills (name); INSERT INTO kills VALUES (CAST(x'5a6feb' AS TEXT))");
    let body = r#"
        sqlquery q = SqlPrepareQueryCampaign("c", "UPDATE kills SET name = name || @more WHERE name = @name RETURNING name");
        SqlBindString(q, "@name", "Zo\xeb"); SqlBindString(q, "@more", "\xc5\xb8");
        PrintInteger(SqlStep(q) && SqlGetString(q, 0) == "Zo\xeb\xc5\xb8");
        Ask("SELECT 1 FROM kills WHERE name = 'Zo\xeb'");"#;
    assert_eq!(run(&folder, body).expect(0, &["must be bound as a parameter"]).text(), "1\n");
    assert_eq!(ask(&open(&folder, "d/c.sqlite3"), "SELECT name FROM kills"), [r"Zo\xeb\xc5\xb8"]);
}

#[test]
fn a_letter_that_the_code_page_lacks_is_an_error() {
    let folder = Scratch::new(&[]);
    open(&folder, "d/c.sqlite3").execute_batch("CREATE TABLE t AS SELECT 'Łódź' AS city").unwrap();
    let body = r#"PrintString(Ask("SELECT city FROM t"));
        NWNXPushString("SELECT _utf8mb4 0xd096"); NWNXCall("NWNX_SQL", "PrepareQuery");
        NWNXCall("NWNX_SQL", "ExecutePreparedQuery"); NWNXCall("NWNX_SQL", "ReadNextRow");
        NWNXPushInt(0); NWNXCall("NWNX_SQL", "ReadDataInActiveRow"); PrintString(NWNXPopString());
        JsonGetString(JsonParse("\"\\u0429\""));"#;
    let parts = ["has no `Ł`", "has no `Ж`", "has no `Щ`", "`encoding`", "2 failed queries."];
    assert_eq!(run(&folder, body).expect(0, &parts).text(), "\n\n");

    folder.write("module.toml", "events = { load = 'a' }\nsql.campaign.c = ['c.sql']");
    folder.write("c.sql", "CREATE TABLE t AS SELECT 'Łódź' AS city");
    folder.nwhost("run").expect(1, &["the fixture c.sql failed", "has no `Ł`", "`encoding`"]);
}

#[test]
fn a_modules_own_database_is_there_at_each_load() {
    let load = r#"
        int Ask(string s) { sqlquery q = SqlPrepareQueryObject(GetModule(), s); return SqlStep(q) ? SqlGetInt(q, 0) : -1; }
        void main()
        {
            PrintInteger(Ask("UPDATE loot SET n = n + 1 WHERE rowid = 5 RETURNING n"));
            SqlDestroyDatabase(GetModule());
            PrintInteger(Ask("SELECT count(*) FROM sqlite_master"));
        }"#;
    let manifest = "events = { load = 'load' }\nsql.module = ['more.sql']";
    let folder = Scratch::new(&[
        ("module.toml", manifest),
        ("load.nss", load),
        ("more.sql", "UPDATE loot SET n = 2 * n"),
    ]);
    open(&folder, "made.db")
        .execute_batch("CREATE TABLE loot (n); INSERT INTO loot (rowid, n) VALUES (5, 6)")
        .unwrap();
    folder.write("module.sq3", compressed(b"SQL3", &fs::read(folder.path().join("made.db")).unwrap()));
    for flags in ["", "--data d", "--data d"] {
        let text = folder.nwhost(&format!("run --players 0 {flags}")).expect(0, &[]).text();
        assert_eq!(text, "0:00:00.000  module prints \"13\"\n0:00:00.000  module prints \"0\"\n");
    }
    folder.write(
        "module.sq3",
        compressed(b"SQL3", b"This is no database, but it is long enough to look like one."),
    );
    folder.nwhost("run").expect(1, &["the module's database", "not a database"]);
    folder.write("module.sq3", fs::read(folder.path().join("made.db")).unwrap());
    folder.nwhost("run").expect(1, &["module.sq3", "where SQL3 was expected"]);
}

#[test]
fn a_character_brings_the_database_in_its_file() {
    let test = r#"#include "nwtest"
        void test_it()
        {
            TestLoadCharacter("Ada", "ada");
            sqlquery q = SqlPrepareQueryObject(TestJoin("Ada"), "SELECT n FROM quests");
            TestEqualInt(SqlStep(q) * SqlGetInt(q, 0), 6);
        }"#;
    let folder = Scratch::new(&[("module.toml", "[[area]]\ntag = 'A'"), ("tests/test_a.nss", test)]);
    open(&folder, "made.db").execute_batch("CREATE TABLE quests AS SELECT 6 AS n").unwrap();
    let (mut root, mut database) = (Struct::new(0), Struct::new(10));
    database.set(
        "Data",
        Field::Void(compressed(b"SQL3", &fs::read(folder.path().join("made.db")).unwrap()).into()),
    );
    root.set("SQLite", Field::Struct(database.into()));
    folder.write("ada.bic", Gff { kind: "BIC ".into(), root }.to_binary());
    tests_pass(folder.path(), &[]).unwrap();
}

#[test]
fn a_servers_file_is_found_however_it_is_spelled() {
    let folder = server("INSERT INTO db VALUES ('gold', '', 73, '5000', 0, NULL)");
    std::fs::rename(folder.path().join("d/c.sqlite3"), folder.path().join("d/My.Bank.sqlite3")).unwrap();
    let text = run(&folder, r#"PrintInteger(GetCampaignInt("my.bank", "gold"));"#).expect(0, &[]).text();
    assert!(text.contains("5000"), "{text}");
}

#[test]
fn a_dump_of_a_servers_campaign_is_a_fixture() {
    let dump = "BEGIN TRANSACTION;\nCREATE TABLE db (varname, playerid, vartype, payload, compressed);
        INSERT INTO db VALUES('gold','',73,X'3530',0);\nCOMMIT;";
    let folder = Scratch::new(&[
        ("module.toml", "events = { load = 'a' }\nsql.campaign.bank = ['bank.sql']"),
        ("bank.sql", dump),
        ("a.nss", r#"void main() { PrintInteger(GetCampaignInt("bank", "gold")); }"#),
    ]);
    folder.nwhost("run --for 1s --players 0").expect(0, &[]).prints(&["prints \"50\""]);
}
