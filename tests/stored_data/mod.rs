//! What scripts store is kept: in a server's files, in those of an earlier release, and when a run goes wrong.

mod databases;
mod folders;
mod nwnx_sql;
mod objects;
mod reports;
mod restarts;
mod servers;
mod upgrade;

use rusqlite::Connection;

use crate::support::{Run, Scratch};

const ASK: &str = r#"
string Ask(string sSql)
{
    sqlquery q = SqlPrepareQueryCampaign("c", sSql);
    return SqlStep(q) ? SqlGetString(q, 0) : SqlGetError(q);
}
"#;

/// A campaign's file as public tools describe the game's, with a column more.
const SERVER_TABLES: &str = "
    CREATE TABLE db (varname varchar not null, playerid varchar not null, vartype tinyint not null,
        payload blob not null, compressed bool not null default false, note, unique (varname, playerid));
    CREATE TABLE meta (key varchar, value varchar); INSERT INTO meta VALUES ('import_done', 'yes');
    CREATE TABLE migrations (label); INSERT INTO migrations VALUES ('schema');";

/// Runs the body of a `main` with the data folder `d`.
fn run(folder: &Scratch, body: &str) -> Run {
    folder.write("a.nss", format!("{ASK}void main() {{ {body} }}"));
    folder.nwhost("run a.nss --data d --players 1")
}

fn open(folder: &Scratch, file: &str) -> Connection {
    let file = folder.path().join(file);
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    Connection::open(file).unwrap()
}

/// A folder with the server's file `d/c.sqlite3`, in which some SQL has run.
fn server(sql: &str) -> Scratch {
    let folder = Scratch::new(&[]);
    open(&folder, "d/c.sqlite3").execute_batch(&format!("{SERVER_TABLES}{sql}")).unwrap();
    folder
}

/// The first column of each row, with any byte beyond ASCII escaped.
fn ask(connection: &Connection, sql: &str) -> Vec<String> {
    let text = |row: &rusqlite::Row<'_>| Ok(row.get_ref(0)?.as_bytes().unwrap().escape_ascii().to_string());
    connection.prepare(sql).unwrap().query_map((), text).unwrap().map(Result::unwrap).collect()
}

/// The game's compressed buffer, with one raw block of Zstandard.
fn compressed(magic: &[u8; 4], bytes: &[u8]) -> Vec<u8> {
    let size = bytes.len() as u32;
    let header = [3, 2, size, 1, 0, 0xFD2F_B528].map(u32::to_le_bytes);
    [magic, header.as_flattened(), &[0xA0], &size.to_le_bytes(), &(size << 3 | 1).to_le_bytes()[..3], bytes]
        .concat()
}

fn blob(bytes: &[u8]) -> String {
    format!("x'{}'", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>())
}
