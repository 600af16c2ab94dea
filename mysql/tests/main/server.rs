//! A world's statements stay in its scratch database, which goes when the world does.

use mysql::prelude::Queryable;
use nwhost_mysql::Address;

use crate::Backend;

fn own_connection() -> mysql::Conn {
    mysql::Conn::new(&*std::env::var("NWHOST_TEST_MYSQL").unwrap()).unwrap()
}

#[test]
fn an_address_never_shows_its_password() {
    let address: Address = "mysql://ada:hunter2@localhost/world".parse().unwrap();
    assert!(!format!("{address:?}").contains("hunter2"));
    assert!(!"mysql://ada:hunter2@localhost:port".parse::<Address>().unwrap_err().contains("hunter2"));
}

#[test]
#[ignore = "needs NWHOST_TEST_MYSQL"]
fn a_real_servers_other_databases_are_out_of_reach() {
    let mut own = own_connection();
    let prepare = "DROP DATABASE IF EXISTS nwhost_other; CREATE DATABASE nwhost_other; CREATE TABLE nwhost_other.t (a INT);
        INSERT INTO nwhost_other.t VALUES (1)";
    own.query_drop(prepare).unwrap();
    let mut backend = Backend::server();
    for sql in [
        "SELECT * FROM nwhost_other.t",
        "SELECT 1 FROM DUAL WHERE EXISTS (SELECT 1 FROM (SELECT 1) x JOIN (SELECT 1) y ON 1, `nwhost_other` /* */ . t)",
        "DELETE FROM /*M!100000 nwhost_other. */ t",
        "DELETE /*!999999 ' */ FROM nwhost_other.t -- '",
        "DELETE /*!40000 FROM */ nwhost_other.t",
        "SELECT 1e0from nwhost_other.t",
        "UPDATE nwhost_other.t SET a = 2",
        "INSERT nwhost_other.t VALUES (2)",
        "DROP TABLE nwhost_other.t",
        "CREATE TABLE copy LIKE nwhost_other.t",
        "SHOW TABLES FROM nwhost_other",
        "USE nwhost_other",
        "DROP DATABASE nwhost_other",
        "EXECUTE IMMEDIATE 'DROP TABLE nwhost_other.t'",
        "CREATE PROCEDURE p() BEGIN DROP DATABASE nwhost_other; END",
        "SET GLOBAL wait_timeout = 28800",
        "SET sql_mode = 'ANSI_QUOTES'",
        "SELECT 1 INTO OUTFILE 'nwhost_other/x'",
    ] {
        assert_eq!(backend.ask(sql), "fails", "{sql}");
        assert!(backend.load(sql).is_err(), "{sql}");
    }
    assert_eq!(own.query("SELECT a FROM nwhost_other.t").ok(), Some(vec![1]));

    // A table may have the name of a database, and the world may name its own.
    backend.load("CREATE TABLE world.nwhost_other (t INT); INSERT INTO nwhost_other VALUES (5)").unwrap();
    assert_eq!(backend.ask("SELECT nwhost_other.t FROM world.nwhost_other WHERE nwhost_other.t = 5"), "[5]");
    own.query_drop("DROP DATABASE nwhost_other").unwrap();
}

#[test]
#[ignore = "needs NWHOST_TEST_MYSQL"]
fn a_real_servers_scratch_database_lasts_as_long_as_its_world() {
    let exists =
        |name: &str| own_connection().query::<String, _>("SHOW DATABASES").unwrap().contains(&name.into());
    let left_behind = "nwhost_scratch_0123456789abcdef";
    own_connection().query_drop(format!("CREATE DATABASE IF NOT EXISTS {left_behind}")).unwrap();
    let mut backend = Backend::server();
    let name = backend.ask("SELECT CONCAT(DATABASE(), '.')").replace(['[', '.', ']'], "");
    assert!(!exists(left_behind));

    let file = "CREATE TABLE t (a INT);\nDELIMITER ;;\nCREATE TRIGGER x BEFORE INSERT ON t FOR EACH ROW BEGIN SET NEW.a = 7; END ;;";
    backend.load(file).unwrap();
    drop(Backend::server());
    assert_eq!(backend.ask("INSERT INTO t VALUES (1)"), "1 changed");
    assert_eq!(backend.ask("SELECT a FROM t"), "[7]");
    assert_eq!(backend.run("SELECT * FROM u").unwrap_err().to_string(), "Table 'nwhost.u' doesn't exist");
    assert_eq!(backend.ask("BEGIN"), "ok");
    drop(backend);
    assert!(!exists(&name));
}
