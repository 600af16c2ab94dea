//! Both back ends against MariaDB's recorded answers, and against each other.
//!
//! The ignored tests need a server, which `NWHOST_TEST_MYSQL` names. With `NWHOST_ACCEPT` set too, they record its
//! answers.

mod embedded;
mod generated;
mod recorded;
mod server;

use nwhost_mysql::{
    Address, Embedded, Error, Outcome, Parameter, Result, Server, Session, Setup, add_collations,
};
use rusqlite::Connection;

/// The start of 2024, and a little.
const NOW_MS: i64 = 1_704_067_200_250;

enum Backend {
    Embedded(Connection, Embedded),
    Server(Server),
}

fn setup() -> Setup {
    Setup { database: Some("world".into()), seeds: [1234, 5678] }
}

fn address() -> Address {
    std::env::var("NWHOST_TEST_MYSQL").expect("NWHOST_TEST_MYSQL names a server").parse().unwrap()
}

impl Backend {
    fn embedded() -> Self {
        Self::on(Connection::open_in_memory().unwrap())
    }

    fn on(connection: Connection) -> Self {
        add_collations(&connection).unwrap();
        let embedded = Embedded::new(&connection, Session::new(&setup())).unwrap();
        Self::Embedded(connection, embedded)
    }

    fn server() -> Self {
        Self::Server(Server::connect(&address(), &setup()).unwrap())
    }

    /// Prepares and runs a statement, as the plugin does. Its parameters are, in turn, 2, `'Bo'`, 0.42 and null.
    fn run(&mut self, sql: &str) -> Result<Outcome> {
        let values = [Parameter::Integer(2), Parameter::Text("Bo".into()), 0.42_f32.into(), Parameter::Null];
        let bound = |count: usize| Vec::from_iter(values.iter().cycle().take(count).cloned());
        match self {
            Self::Embedded(connection, embedded) => {
                let count = embedded.prepare(connection, sql)?;
                embedded.execute(connection, sql, &bound(count), NOW_MS)
            }
            Self::Server(server) => {
                server.prepare(sql).and_then(|count| server.execute(sql, &bound(count), NOW_MS))
            }
        }
    }

    fn load(&mut self, file: &str) -> Result<()> {
        match self {
            Self::Embedded(connection, embedded) => embedded.load(connection, file, NOW_MS, || {}),
            Self::Server(server) => server.load(file, NOW_MS),
        }
    }

    fn ask(&mut self, sql: &str) -> String {
        answer(sql, &self.run(sql))
    }
}

/// An outcome on one line. What a statement that defines tables counts as changed depends on how the server does it.
fn answer(sql: &str, outcome: &Result<Outcome>) -> String {
    let value = |value: &Option<Vec<u8>>| match value {
        None => "NULL".into(),
        Some(bytes) => match str::from_utf8(bytes) {
            Ok(text) if !text.contains(char::is_control) => format!("[{text}]"),
            _ => format!("[{}]", bytes.escape_ascii()),
        },
    };
    match outcome {
        Err(Error::Refused(_) | Error::Unsupported(_)) => "fails".into(),
        Err(other) => panic!("{sql}: {other}"),
        Ok(_)
            if ["ALTER", "CREATE INDEX", "CREATE UNIQUE", "DROP"]
                .iter()
                .any(|it| sql.to_uppercase().starts_with(it)) =>
        {
            "ok".into()
        }
        Ok(Outcome { changes: Some(0), .. }) => "ok".into(),
        Ok(Outcome { changes: Some(count), .. }) => format!("{count} changed"),
        Ok(Outcome { rows, .. }) if rows.is_empty() => "no rows".into(),
        Ok(Outcome { rows, .. }) => {
            Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(value)).join(" "))).join(" / ")
        }
    }
}
