//! What only the embedded back end has to get right: saying what it lacks, its limits, and its files.

use nwhost_mysql::Error;
use rusqlite::Connection;

use crate::Backend;

#[test]
fn what_is_lacking_fails_and_names_the_flag() {
    let mut backend = Backend::embedded();
    backend
        .load(
            "CREATE TABLE t (id INT PRIMARY KEY, n INT) ENGINE = MyISAM; INSERT INTO t VALUES (1, 1), (2, 2)",
        )
        .unwrap();
    for sql in [
        "SELECT JSON_EXTRACT('[1]', '$[0]')",
        "SELECT n, COUNT(*) FROM t GROUP BY n WITH ROLLUP",
        "SELECT LAG(n) OVER (ORDER BY id) FROM t",
        "WITH RECURSIVE r AS (SELECT 1) SELECT * FROM r",
        "SELECT @rank := @rank + 1 FROM t",
        "SELECT @a := 1, @a",
        "SELECT CASE FLOOR(RAND() * 2) WHEN 0 THEN 'a' WHEN 1 THEN 'b' END",
        "SELECT 'aa' REGEXP '(a)\\\\1'",
        "SELECT CONVERT_TZ(NOW(), 'UTC', 'Europe/Oslo')",
        "SELECT table_rows FROM information_schema.tables",
        "SELECT CHAR(65 USING utf8)",
        "SET time_zone = '+01:00'",
        "SET sql_mode = 'ONLY_FULL_GROUP_BY'",
        "CREATE TRIGGER x BEFORE INSERT ON t FOR EACH ROW SET NEW.n = 1",
        "CREATE TABLE T (a INT)",
        "CREATE TABLE u (a INT, b INT AS (a + 1))",
        "CREATE TEMPORARY TABLE IF NOT EXISTS t (a INT)",
        "CREATE OR REPLACE TEMPORARY TABLE t (a INT)",
        "CREATE TABLE u (a INT, b INT DEFAULT (a + 1))",
        "UPDATE t a JOIN t b ON a.id = b.id SET a.n = 7, b.n = 8",
        "SELECT 'ab\\n' REGEXP '^ab$'",
        "CALL anything()",
        "INSERT INTO t SELECT id, n FROM t u ON DUPLICATE KEY UPDATE n = u.n",
        "INSERT INTO t VALUES (3, 3), (1, 1)",
    ] {
        let message = backend.run(sql).unwrap_err().to_string();
        assert!(message.contains("--mysql"), "{sql}: {message}");
    }
    assert_eq!(backend.ask("SELECT * FROM t"), "[1] [1] / [2] [2]");
}

#[test]
fn a_statement_of_any_depth_gets_an_answer_or_a_refusal() {
    let mut backend = Backend::embedded();
    assert_eq!(backend.ask(&format!("SELECT 1{}", " + 1".repeat(300))), "[301]");
    assert_eq!(
        backend.ask(&format!(
            "SELECT 9999 IN (0{})",
            String::from_iter((1..10_000).map(|it| format!(", {it}")))
        )),
        "[1]"
    );
    for (before, after) in
        [("", " + 1"), ("(", ")"), ("", " UNION SELECT 1"), ("NOT ", ""), ("(SELECT ", ")"), ("-", "")]
    {
        let sql = format!("SELECT {}1{}", before.repeat(20_000), after.repeat(20_000));
        assert_eq!(backend.ask(&sql), "fails", "{before}{after}");
    }
    let doubled = (1..40).map(|at| format!(", q{at} AS (SELECT 1 FROM q{0} a, q{0} b)", at - 1));
    for sql in [
        format!("SELECT LENGTH(CONCAT(''{}))", ", SPACE(16000000)".repeat(4000)),
        format!(
            "SELECT {}1{}",
            "NULLIF(1 = 1 AND ".repeat(20),
            format!(", '{}')", "x".repeat(99)).repeat(20)
        ),
        format!(
            "WITH q0 AS (SELECT 1{}){} SELECT 1 FROM q39",
            " AND 1".repeat(300),
            String::from_iter(doubled)
        ),
    ] {
        assert_eq!(backend.ask(&sql), "fails", "{sql:.40}");
    }
    assert_eq!(
        backend.ask("SELECT CAST('1e999999999' AS DECIMAL), REPEAT('ab', 1e9), LPAD('', 1e9, 'x')"),
        "[9999999999] NULL NULL"
    );
}

#[test]
fn a_file_keeps_its_definitions_and_its_next_ids() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Backend::on(Connection::open(folder.path().join("db")).unwrap());
    let schema = "CREATE TABLE t (id INT AUTO_INCREMENT KEY, name VARCHAR(3) UNIQUE DEFAULT 'a\\\\b', n DECIMAL(3,1));
        CREATE VIEW v AS SELECT id, name FROM t; INSERT INTO t (name) VALUES ('Ada'), ('Bo'); DELETE FROM t WHERE id = 2";
    open().load(schema).unwrap();
    let mut backend = open();
    assert_eq!(backend.ask("INSERT INTO t (n) VALUES (1)"), "1 changed");
    assert_eq!(backend.ask("INSERT INTO t (name) VALUES ('ADA')"), "fails");
    assert_eq!(backend.ask("SELECT * FROM v ORDER BY id"), "[1] [Ada] / [3] [a\\b]");
    // Any SQLite tool can read the rows, with none of our collations.
    let plain = Connection::open(folder.path().join("db")).unwrap();
    assert_eq!(plain.query_row("SELECT id FROM t WHERE name = 'Ada'", [], |row| row.get(0)), Ok(1));
}

#[test]
fn tables_that_sqlite_made_are_read_and_written() {
    let connection = Connection::open_in_memory().unwrap();
    let made =
        "CREATE TABLE Old (id INTEGER PRIMARY KEY, name VARCHAR(2) UNIQUE, gold INT DEFAULT (2 + 3), any);
        INSERT INTO old VALUES (4, 'Adalind', 'lots', 7), (5, CAST(x'ff41' AS TEXT), 1, '7');
        CREATE TABLE pairs (a TEXT, b TEXT, PRIMARY KEY (a, b)); INSERT INTO pairs VALUES ('x', 'y');
        CREATE VIEW names AS SELECT name FROM old; CREATE VIEW broken AS SELECT * FROM gone";
    connection.execute_batch(made).unwrap();
    let mut backend = Backend::on(connection);
    for (sql, expected) in [
        ("SELECT * FROM old", "[4] [Adalind] [lots] [7] / [5] [\\xffA] [1] [7]"),
        ("SELECT id FROM old WHERE `any` = 7 AND `any` = '7'", "[4] / [5]"),
        ("INSERT INTO old (name) VALUES ('Bo')", "1 changed"),
        ("INSERT INTO old (name) VALUES ('BO') ON DUPLICATE KEY UPDATE gold = gold + 1", "2 changed"),
        ("UPDATE old SET `any` = 8 WHERE name = 'adalind'", "1 changed"),
        ("SELECT * FROM old WHERE id <> 5", "[4] [Adalind] [lots] [8] / [6] [Bo] [6] NULL"),
        ("REPLACE INTO pairs VALUES ('X', 'y')", "2 changed"),
        ("SELECT COUNT(*) FROM names", "[3]"),
        ("CREATE TABLE IF NOT EXISTS old (id INT)", "ok"),
    ] {
        assert_eq!(backend.ask(sql), expected, "{sql}");
    }
}

#[test]
fn a_files_error_names_its_line() {
    let file = "-- A comment; with 'a quote\r\nCREATE TABLE t (a INT);\r\nDELIMITER $$\r\nINSERT INTO t VALUES (1)$$\r\nINSERT INTO u VALUES (1)$$";
    let Err(Error::Refused(message)) = Backend::embedded().load(file) else { panic!("it must fail") };
    assert_eq!(message, "line 5: Table 'u' doesn't exist");
}
