//! Tables that were made in SQLite's own language, as MySQL sees them.
//!
//! SQLite lets any column hold anything, so each gets the widest type of its kind. Their rows are left as they are.

use rusqlite::{Connection, Result};

use super::{Column, ColumnType, DefaultValue, Key, KeyKind, KeyPart, Origin, Table};

/// The tables and views whose names are wanted.
pub(super) fn tables(connection: &Connection, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Table>> {
    let mut all = connection.prepare(
        "SELECT name, type = 'view' FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'",
    )?;
    let mut tables = Vec::new();
    for row in all.query_map([], |row| Ok((row.get::<_, String>(0)?, row.get(1)?)))? {
        match row? {
            (name, _) if !is_wanted(&name) => {}
            // A view whose table is gone cannot be read, and must not keep the others from being read.
            (name, true) => tables.extend(table(connection, &name, Origin::SqliteView).ok()),
            (name, false) => tables.push(table(connection, &name, Origin::Sqlite)?),
        }
    }
    Ok(tables)
}

fn table(connection: &Connection, name: &str, origin: Origin) -> Result<Table> {
    let mut table = Table::new(name, origin);
    let mut columns = connection.prepare(
        "SELECT name, upper(type), `notnull`, dflt_value, pk AND upper(type) = 'INTEGER' AND sum(pk) OVER () = 1
        FROM pragma_table_info(?) ORDER BY cid",
    )?;
    let column = |row: &rusqlite::Row<'_>| {
        let is_row_id = row.get(4)?;
        Ok(Column {
            name: row.get(0)?,
            kind: kind(&row.get::<_, String>(1)?),
            is_required: row.get(2)? || is_row_id,
            default: row.get::<_, Option<String>>(3)?.map(DefaultValue::Sqlite),
            is_auto_increment: is_row_id,
            updates_to_now: false,
        })
    };
    table.columns = columns.query_map([name], column)?.collect::<Result<_>>()?;

    let part = |column| KeyPart { column, prefix: None };
    if let Some(at) = table.auto_increment() {
        let parts = vec![part(table.columns[at].name.clone())];
        table.keys.push(Key { name: "PRIMARY".into(), kind: KeyKind::Primary, parts });
    }
    let mut parts = connection.prepare(
        "SELECT list.name, info.name FROM pragma_index_list(?) list, pragma_index_info(list.name) info
        WHERE `unique` AND NOT partial AND NOT EXISTS (SELECT 1 FROM pragma_index_info(list.name) WHERE name IS NULL)
        ORDER BY list.seq DESC, seqno",
    )?;
    for row in parts.query_map([name], |row| Ok((row.get::<_, String>(0)?, part(row.get(1)?))))? {
        match (row?, table.keys.last_mut()) {
            ((name, part), Some(key)) if key.name == name => key.parts.push(part),
            ((name, part), _) => table.keys.push(Key { name, kind: KeyKind::Unique, parts: vec![part] }),
        }
    }
    Ok(table)
}

/// Goes by the words that give a column its affinity in SQLite.
fn kind(declared: &str) -> ColumnType {
    let has = |words: &[&str]| words.iter().any(|word| declared.contains(word));
    match () {
        () if has(&["INT", "BOOL"]) => ColumnType::BIGINT,
        () if has(&["CHAR", "CLOB", "TEXT"]) => ColumnType::LONGTEXT,
        () if has(&["REAL", "FLOA", "DOUB", "DEC", "NUM"]) => ColumnType::DOUBLE,
        () => ColumnType::Untyped,
    }
}
