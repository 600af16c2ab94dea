//! Databases on disk, and what keeps scripts away from other files.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};

use crate::support::{Running, Scratch, tests_pass};

const PAGE_BYTES: usize = 4096;
const ASK: &str = r#"
string Ask(string sDatabase, string sSql)
{
    sqlquery q = SqlPrepareQueryCampaign(sDatabase, sSql);
    return SqlStep(q) ? SqlGetString(q, 0) : SqlGetError(q);
}

// Stores so many megabytes in one transaction, and gives the error.
string Fill(int nMegabytes)
{
    string sError = Ask("c", "CREATE TABLE t (x)") + Ask("c", "BEGIN");
    while (nMegabytes-- > 0 && sError == "") sError = Ask("c", "INSERT INTO t VALUES (zeroblob(1 << 20))");
    return sError == "" ? Ask("c", "COMMIT") : sError;
}
"#;

fn script(body: &str) -> Scratch {
    Scratch::new(&[("a.nss", &format!("{ASK} void main() {{ {body} }}"))])
}

fn files(folder: &Scratch) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder.path()).sort_by_file_name().into_iter().map(Result::unwrap);
    let name =
        |entry: walkdir::DirEntry| entry.path().strip_prefix(folder.path()).unwrap().display().to_string();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| name(entry).replace('\\', "/")).collect()
}

#[test]
fn only_a_data_folder_keeps_anything_and_the_module_starts_afresh() {
    let folder = script(
        r#"SetCampaignInt("c", "runs", GetCampaignInt("c", "runs") + GetCampaignInt("unwritten", "x") + 1);
        PrintInteger(GetCampaignInt("c", "runs"));
        SqlStep(SqlPrepareQueryObject(GetModule(), "CREATE TABLE t (x)"));
        SqlStep(SqlPrepareQueryObject(GetFirstPC(), "CREATE TABLE t (x)"));"#,
    );
    assert_eq!(folder.nwhost("run a.nss --players 1").expect(0, &[]).text(), "1\n");
    assert_eq!(files(&folder), ["a.nss"]);
    assert_eq!(folder.nwhost("run a.nss --players 1 --data d").expect(0, &[]).text(), "1\n");
    let again = folder.nwhost("run a.nss --players 1 --data d").expect(0, &["table t already exists"]);
    assert_eq!((&*again.text(), again.stderr.matches("A query failed 1 time at").count()), ("2\n", 1));
    assert_eq!(
        files(&folder),
        [
            "a.nss",
            "d/c.sqlite3",
            "d/players/^player.sqlite3",
            "d/server/legacy.txt",
            "d/server/lock",
            "d/server/module.sqlite3",
            "d/server/runs.txt",
            "d/servervault/FA06A19E/player.bic"
        ]
    );
    folder.nwhost("run a.nss --data a.nss").expect(2, &["cannot keep data in a.nss"]);
}

#[test]
fn a_damaged_database_fails_the_run_and_is_left_as_it_is() {
    let folder = script(
        r#"Ask("c", "SELECT count(*) FROM t"); SetCampaignInt("c", "x", GetCampaignInt("c", "x") + 1);"#,
    );
    folder.write("make.nss", format!(r#"{ASK} void main() {{ Ask("c", "CREATE TABLE t (x)"); }}"#));
    folder.nwhost("run make.nss --data d").expect(0, &[]);
    let file = folder.path().join("d/c.sqlite3");
    let whole = fs::read(&file).unwrap();
    let (others, table) = whole.split_at(whole.len() - PAGE_BYTES);
    for (bytes, cause) in [
        (b"This is no database, but it is long enough to look like one.".into(), "file is not a database"),
        (others.into(), "database disk image is malformed"),
        ([others, &vec![0xFF; table.len()]].concat(), "database disk image is malformed"),
    ] {
        fs::write(&file, &bytes).unwrap();
        folder.nwhost("run a.nss --data d").expect(1, &[&format!("c.sqlite3: {cause}"), "1 error,"]);
        assert!(fs::read(&file).unwrap() == bytes, "the file has changed");
    }
}

#[test]
fn a_database_on_disk_has_1_gb() {
    const PAGES: u32 = (1 << 30) / PAGE_BYTES as u32;
    let folder = script(r#"PrintString(Ask("c", "CREATE TABLE t" + IntToString(Random(1000)) + " (x)"));"#);
    folder.nwhost("run a.nss --data d").expect(0, &[]);
    // The header counts the pages, and nothing reads those that no table has. A new table takes one.
    let mut file = File::options().write(true).open(folder.path().join("d/c.sqlite3")).unwrap();
    file.seek(SeekFrom::Start(28)).and_then(|_| file.write_all(&(PAGES - 1).to_be_bytes())).unwrap();
    file.set_len(u64::from(PAGES - 1) * PAGE_BYTES as u64).unwrap();
    assert_eq!(folder.nwhost("run a.nss --data d --seed 1").text(), "\n");
    assert!(folder.nwhost("run a.nss --data d --seed 2").text().starts_with("the database would pass 1 GB"));
}

#[test]
fn sqlite_has_400_mb_of_memory_and_a_database_on_disk_needs_little_of_it() {
    let fill = |megabytes: usize, flags: &str| {
        let folder =
            script(&format!(r#"Ask("c", "PRAGMA cache_size = 1000000"); PrintString(Fill({megabytes}));"#));
        folder.nwhost(&format!("run a.nss --max-instructions 0 {flags}")).expect(0, &[]).text()
    };
    assert_eq!(fill(360, ""), "\n");
    assert_eq!(fill(400, ""), "SQLite needs more than 400 MB of memory\n");
    assert_eq!(fill(420, "--data d"), "\n");
}

#[test]
fn tests_that_run_side_by_side_each_have_all_of_that_memory() {
    let tests = "void test_a() { Fill(300); } void test_b() { Fill(300); }";
    let folder = Scratch::new(&[("test_a.nss", &format!("{ASK}{tests}"))]);
    tests_pass(folder.path(), &["--jobs", "2", "--max-instructions", "0"]).unwrap();
}

#[test]
fn a_kill_loses_only_the_open_transaction() {
    let folder = script(
        r#"Ask("c", "CREATE TABLE t (x)"); Ask("c", "INSERT INTO t VALUES (1)");
        Ask("c", "BEGIN"); Ask("c", "INSERT INTO t VALUES (zeroblob(8000000))");
        while (TRUE) PrintString("ready");"#,
    );
    let arguments = ["run", "a.nss", "--data", "d", "--max-instructions", "0"];
    assert_eq!(Running::start(folder.path(), &arguments).line(0), "ready");
    folder.write(
        "b.nss",
        format!(r#"{ASK} void main() {{ PrintString(Ask("c", "SELECT count(*) FROM t")); }}"#),
    );
    assert_eq!(folder.nwhost("run b.nss --data d").text(), "1\n");
}

#[test]
fn no_name_and_no_statement_reaches_outside_the_data_folder() {
    let refused = [
        "ATTACH 'out.db' AS x",
        "ATTACH 'out' || '.db' AS x",
        "ATTACH 'file:out.db' AS x",
        "VACUUM INTO 'out.db'",
        "PRAGMA temp_store_directory = '.'",
        "PRAGMA max_page_count = 9999999",
        "SELECT file FROM pragma_database_list",
        "SELECT load_extension('out')",
    ];
    let asks = refused.map(|sql| format!(r#"PrintString(Ask("c", "{sql}"));"#)).concat();
    let folder = script(&format!(
        r#"{asks} PrintString(Ask("c", "VACUUM") + Ask("c", "PRAGMA journal_mode = WAL") + Ask("c", "PRAGMA user_version"));
        SetCampaignInt("../out", "x", 1); SetCampaignInt("nul", "x", 1); DestroyCampaignDatabase("../kept");
        SetCampaignInt("{}", "x", 1); DestroyCampaignDatabase("{0}"); SetCampaignInt("{0}x", "x", 1);"#,
        "n".repeat(64)
    ));
    folder.write("kept.sqlite3", "");
    let run = folder.nwhost("run a.nss --data d").expect(0, &[]);
    let text = run.text();
    assert_eq!(
        text.lines().filter(|line| line.starts_with("not authorized")).count(),
        refused.len(),
        "{text}"
    );
    assert!(text.ends_with("\n0\n"), "{text}");
    assert_eq!(run.stderr.matches("must have from 1 to 64 bytes.").count(), 1, "{}", run.stderr);
    assert_eq!(
        files(&folder),
        [
            "a.nss",
            "d/%2e%2e%2fout.sqlite3",
            "d/%6eul.sqlite3",
            "d/c.sqlite3",
            "d/server/legacy.txt",
            "d/server/lock",
            "d/server/runs.txt",
            "kept.sqlite3"
        ]
    );
}

#[test]
fn chance_follows_the_seed_and_time_the_epoch() {
    let folder = script(
        r#"PrintString(GetRandomUUID()); PrintString(Ask("c", "SELECT random()"));
        PrintString(Ask("c", "SELECT hex(randomblob(8))")); PrintString(Ask("c", "SELECT datetime()"));"#,
    );
    let [first, same, other] = ["", "", "--seed 1 --epoch 86400"]
        .map(|flags| folder.nwhost(format!("run a.nss {flags}").trim()).text());
    assert_eq!(first, same);
    assert!(first.lines().zip(other.lines()).all(|(a, b)| a != b));
    assert!(first.ends_with("2024-01-01 00:00:00\n") && other.ends_with("1970-01-02 00:00:00\n"));
    folder.nwhost("run a.nss --epoch tomorrow").expect(2, &["expected 2024-05-31"]);
}

#[test]
fn fixtures_load_once_and_their_faults_name_them() {
    let folder = script(r#"PrintString(Ask("c", "UPDATE t SET x = x + 1 RETURNING x"));"#);
    folder.write("module.toml", "events = { load = 'a' }\nsql.campaign.C = ['c.sql']");
    folder.nwhost("run").expect(2, &["cannot read c.sql"]);
    folder.write("c.sql", "CREATE TABLE t (x); INSERT INTO u VALUES (1);");
    folder.nwhost("run --data d").expect(1, &["the fixture c.sql failed: no such table: u"]);
    folder.write("c.sql", "\u{feff}CREATE TABLE t (x);\r\nINSERT INTO t VALUES (1);\r\n");
    for printed in ["prints \"2\"", "prints \"3\""] {
        folder.nwhost("run --data d").prints(&[printed]);
    }
}

#[test]
fn a_failed_query_fails_a_test_unless_it_is_expected() {
    let tests = r#"
        void test_surprised() { Ask("c", "SELECT x FROM t"); }
        void test_expects() { TestExpectSqlError("no such table"); Ask("c", "SELECT x FROM t"); }
        void test_disappointed() { TestExpectSqlError(); }
        void test_writes() { SetCampaignInt("c", "x", 1); CompileScript("made", "", TRUE); }
        void test_starts_afresh() { TestEqualInt(GetCampaignInt("c", "x"), 0); TestEqualString(ResManGetAliasFor("made", RESTYPE_NCS), ""); }"#;
    let folder = Scratch::new(&[("test_a.nss", &format!("#include \"nwtest\"\n{ASK}{tests}"))]);
    folder.nwhost("test --jobs 1").expect(1, &[]).prints(&[
        "test_expects ... ok",
        "test_starts_afresh ... ok",
        "SQL error: no such table: t",
        "3 passed, 2 failed",
    ]);
}

#[test]
fn bytecode_keeps_its_variables_across_a_jump_and_shows_its_gaps() {
    let folder = script(
        r#"int n; string s = "a";
        if (SetJmp("x")) s += IntToString(n);
        if (++n < 3) LongJmp("x");
        PrintString(s);
        if (n == 0) { NWNXCall("NWNX_Raw", "Ask"); NWNXPopInt(); }"#,
    );
    folder.nwhost("build a.nss -o out").expect(0, &[]);
    for flags in ["", " --optimise always"] {
        assert_eq!(folder.nwhost(&format!("run out/a.ncs{flags}")).expect(0, &[]).text(), "a12\n");
    }
    assert!(folder.nwhost("api out/a.ncs").text().starts_with("NWNX_Raw_Ask: 1 script"));
}

#[test]
fn a_later_run_on_one_folder_draws_new_keys() {
    let folder =
        script(r#"PrintString(GetRandomUUID()); PrintString(Ask("c", "SELECT hex(randomblob(8))"));"#);
    let [first, second, elsewhere] =
        ["a", "a", "b"].map(|data| folder.nwhost(&format!("run a.nss --data {data}")).expect(0, &[]).text());
    assert!(first.lines().zip(second.lines()).all(|(first, second)| first != second));
    assert_eq!(first, elsewhere);
}
