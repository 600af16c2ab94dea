//! What a run and a test say of failed queries and of open transactions.

use super::ASK;
use crate::support::Scratch;

const WRAPPERS: &str = r#"void Run(string s) { SqlStep(SqlPrepareQueryCampaign("c", s)); }
void Call(string s) { NWNXCall("NWNX_SQL", s); }
void Execute() { Call("ExecutePreparedQuery"); }
void RunNwnx(string s) { NWNXPushString(s); Call("PrepareQuery"); if (NWNXPopInt()) Execute(); }
"#;

fn with_wrappers(files: &[(&str, &str)]) -> Scratch {
    let bank = "#include \"inc_db\"\nvoid Deposit() { Run(\"UPDATE bank SET gold = 1\"); }";
    Scratch::new(&[files, &[("inc_db.nss", WRAPPERS), ("inc_bank.nss", bank)]].concat())
}

#[test]
fn a_failed_query_is_placed_outside_its_wrappers() {
    let script = r#"#include "inc_bank"
void main() {
Run("SELEKT 1");
RunNwnx("SELECT x FROM absent");
RunNwnx("SELECT abs(-9223372036854775808)");
Deposit();
DelayCommand(1.0, Run("SELECT later"));
}"#;
    let folder = with_wrappers(&[("a.nss", script)]);
    for flags in ["", "--optimise always"] {
        let places = [
            "at a.nss:3:1: near \"SELEKT\"",
            "at a.nss:4:1: Table 'absent' doesn't exist",
            "at a.nss:5:1: BIGINT value is out of range",
            "at inc_bank.nss:2:18 (called from a.nss:6:1): no such table: bank",
            "at a.nss:7:19: no such column: later",
            "0 errors, 5 failed queries.\n",
        ];
        assert!(!folder.nwhost(&format!("run a.nss {flags}")).expect(0, &places).stderr.contains("inc_db"));
    }
}

#[test]
fn scripts_and_tests_that_share_a_wrapper_each_get_their_own_place() {
    let test = |name: &str| {
        format!("#include \"nwtest\"\n#include \"inc_db\"\nvoid test_{name}() {{ Run(\"{name}\"); }}")
    };
    let folder = with_wrappers(&[("test_a.nss", &test("a")), ("test_b.nss", &test("b"))]);
    let text = folder.nwhost("test --jobs 1").expect(1, &[]).text();
    assert!(
        text.contains("test_a.nss:3:17") && text.contains("test_b.nss:3:17") && !text.contains("inc_db"),
        "{text}"
    );
}

#[test]
fn the_last_line_counts_more_failed_queries_than_are_listed() {
    let body = r#"int i; for (i = 0; i < 1100; i++) Ask("SELECT x" + IntToString(i));"#;
    let folder = Scratch::new(&[("a.nss", &format!("{ASK} void main() {{ {body} }}"))]);
    let run = folder.nwhost("run a.nss").expect(0, &["And 1088 more"]);
    assert!(run.stderr.ends_with("0 errors, 1100 failed queries.\n"), "{}", run.stderr);
}

#[test]
fn a_rollback_is_reported_in_a_run_and_in_a_test() {
    let body = "#include \"inc_db\"\nvoid NAME() {\nRun(\"BEGIN\"); Run(\"COMMIT\");\nRun(\"SAVEPOINT s\");
        SetCampaignInt(\"c\", \"a\", 1); SetCampaignInt(\"c\", \"b\", 1); }";
    let folder = with_wrappers(&[
        ("a.nss", &body.replace("NAME", "main")),
        ("test_a.nss", &body.replace("NAME", "test_a")),
    ]);
    let warning = "a.nss:4:1: a transaction on the campaign database `c` was rolled back, since its script ended with \
        no COMMIT. That undid 2 writes of campaign variables.";
    assert_eq!(folder.nwhost("run a.nss").expect(0, &[warning]).stderr.matches("Warning").count(), 1);
    folder.nwhost("test").expect(0, &[]).prints(&[warning]);
}

#[test]
fn a_transaction_of_nwnx_lasts_until_the_run_ends() {
    let script = r#"#include "inc_db"
void main() { RunNwnx("CREATE TABLE kept (x INT)"); RunNwnx("BEGIN"); RunNwnx("INSERT INTO kept VALUES (1)"); DelayCommand(1.0, RunNwnx("COMMIT"));
DelayCommand(2.0, RunNwnx("BEGIN")); DelayCommand(3.0, RunNwnx("INSERT INTO kept VALUES (2)")); }"#;
    let folder = with_wrappers(&[("a.nss", script)]);
    let warning = "a.nss:3:19: a transaction on the NWNX database was rolled back, since the run ended";
    folder.nwhost("run a.nss --data d").expect(0, &[warning, "0 errors."]);
    assert_eq!(super::ask(&super::open(&folder, "d/server/nwnx.sqlite3"), "SELECT x || '' FROM kept"), ["1"]);
}

#[test]
fn a_statement_that_never_runs_is_reported() {
    let body = r#"Ask("CREATE TABLE t (x DEFAULT ';', [;]); -- no; more"); Ask("SELECT 1 /* ; */ + 1; ;");
        Ask("CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT 1; SELECT 2; END"); Ask("DELETE FROM t; DROP TABLE t");"#;
    let folder = Scratch::new(&[("a.nss", &format!("{ASK} void main() {{ {body} }}"))]);
    let run = folder
        .nwhost("run a.nss")
        .expect(0, &["only the first statement runs, of `DELETE FROM t; DROP", "0 errors."]);
    assert_eq!(run.stderr.matches("Warning").count(), 1, "{}", run.stderr);
}

#[test]
fn what_is_not_kept_or_obeyed_is_in_the_summary() {
    let json = r#"{\"__data_type\": \"UTI \", \"Tag\": {\"type\": \"cexostring\", \"value\": \"\\u0416\"}}"#;
    for (body, warning) in [
        (&*format!("JsonToObject(JsonParse(\"{json}\"), GetStartingLocation());"), "`encoding`"),
        ("NuiCreateFromResRef(GetFirstPC(), \"absent\");", "there is no absent.jui"),
    ] {
        super::run(&Scratch::new(&[]), body).expect(0, &[warning]);
    }
}
