//! The tables and views of a database, and how they are kept in it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{ForeignKey, Origin, Table, View, adoption, quoted};
use crate::embedded::Engine;
use crate::error::{refuse, unsupported};
use crate::values::{Datum, Type, Value};
use crate::{Error, Result};

/// The table that holds the definitions. `sqlite` is SQLite's own, by which we know that a table has been changed
/// behind our back.
const CATALOG: &str = "nwhost_mysql";

#[derive(Clone, Default)]
pub(crate) struct Catalog {
    pub(super) entries: BTreeMap<String, Entry>,
    next_ids: RefCell<BTreeMap<String, NextId>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Entry {
    Table(Rc<Table>),
    View(View),
}

/// The value that a table's `AUTO_INCREMENT` column gets next.
#[derive(Clone, Copy)]
struct NextId {
    id: i128,
    is_saved: bool,
}

impl Catalog {
    pub(crate) fn load(connection: &Connection) -> Result<Self> {
        let mut catalog = Self::default();
        if connection.table_exists(None, CATALOG)? {
            let mut statement = connection.prepare(&format!(
                "SELECT own.name, definition FROM {CATALOG} own LEFT JOIN sqlite_schema other USING (name)
                WHERE own.sqlite IS other.sql"
            ))?;
            for row in statement.query_map([], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))? {
                let (name, definition) = row?;
                let damaged =
                    |error| Error::Refused(format!("the definition of `{name}` is damaged: {error}"));
                let entry = serde_json::from_str(&definition).map_err(damaged)?;
                catalog.entries.insert(name, entry);
            }
        }
        for table in
            adoption::tables(connection, |name| name != CATALOG && !catalog.entries.contains_key(name))?
        {
            catalog.entries.insert(table.name.clone(), Entry::Table(table.into()));
        }
        Ok(catalog)
    }

    /// Finds a name. Its letter case counts, as on Linux, unless it is that of a table which SQLite's rules made.
    pub(super) fn entry(&self, name: &str) -> Option<&Entry> {
        let is_adopted = |entry: &&Entry| match entry {
            Entry::Table(table) => matches!(table.origin, Origin::Sqlite | Origin::SqliteView),
            Entry::View(_) => false,
        };
        self.entries.get(name).or_else(|| self.in_any_case(name).filter(is_adopted))
    }

    fn in_any_case(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, entry)| entry)
    }

    pub(crate) fn table(&self, name: &str) -> Result<Rc<Table>> {
        match self.entry(name) {
            Some(Entry::Table(table)) => Ok(table.clone()),
            Some(Entry::View(_)) => unsupported!("changes through a view"),
            None => refuse!("Table '{name}' doesn't exist"),
        }
    }

    pub(crate) fn view(&self, name: &str) -> Option<&View> {
        if let Some(Entry::View(view)) = self.entry(name) { Some(view) } else { None }
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = &Rc<Table>> {
        self.entries
            .values()
            .filter_map(|entry| if let Entry::Table(table) = entry { Some(table) } else { None })
    }

    /// The foreign keys that refer to a table, each with its own table.
    pub(crate) fn references(&self, parent: &str) -> impl Iterator<Item = (&Rc<Table>, &ForeignKey)> {
        let keys = self.tables().flat_map(|table| table.foreign_keys.iter().map(move |key| (table, key)));
        keys.filter(move |(_, key)| key.parent == parent)
    }

    /// Fails unless a new table or view can have a name.
    pub(super) fn check_free(&self, name: &str) -> Result<()> {
        let lower = name.to_ascii_lowercase();
        if self.entry(name).is_some() {
            refuse!("Table '{name}' already exists");
        } else if name.is_empty() || name.chars().count() > 64 || name.ends_with(' ') {
            refuse!("Incorrect table name '{name:.100}'");
        } else if self.in_any_case(name).is_some() || lower == CATALOG || lower.starts_with("sqlite_") {
            unsupported!("room for a table named '{name}' beside the others");
        }
        Ok(())
    }

    pub(crate) fn set_next_id(&self, table: &Table, id: i128) {
        self.next_ids.borrow_mut().insert(table.name.clone(), NextId { id, is_saved: false });
    }
}

impl Engine<'_> {
    /// Enters a table that SQLite has by now, or a view.
    pub(super) fn save(&mut self, name: &str, entry: Entry) -> Result<()> {
        if !matches!(&entry, Entry::Table(table) if table.origin != Origin::Created) {
            let definition = serde_json::to_string(&entry).expect("a definition has only strings as keys");
            self.sqlite(&format!("CREATE TABLE IF NOT EXISTS {CATALOG} (name TEXT PRIMARY KEY, definition, sqlite, next_id)"), [])?;
            self.sqlite(
                &format!(
                    "INSERT INTO {CATALOG} VALUES (?1, ?2, (SELECT sql FROM sqlite_schema WHERE name = ?1), 1)
                    ON CONFLICT DO UPDATE SET definition = excluded.definition, sqlite = excluded.sqlite"
                ),
                &[name.to_owned().into(), definition.into()],
            )?;
        }
        self.catalog.entries.insert(name.into(), entry);
        Ok(())
    }

    pub(super) fn forget(&mut self, name: &str) -> Result<()> {
        self.catalog.entries.remove(name);
        self.catalog.next_ids.get_mut().remove(name);
        if self.connection.table_exists(None, CATALOG)? {
            self.sqlite(&format!("DELETE FROM {CATALOG} WHERE name = ?"), &[name.to_owned().into()])?;
        }
        Ok(())
    }

    pub(crate) fn next_id(&self, table: &Table) -> Result<i128> {
        if let Some(next) = self.catalog.next_ids.borrow().get(&table.name) {
            return Ok(next.id);
        }
        let mut id = self.highest_id(table)? + 1;
        if table.origin == Origin::Created {
            let saved = self.sqlite(
                &format!("SELECT next_id FROM {CATALOG} WHERE name = ?"),
                &[table.name.clone().into()],
            )?;
            id = id.max(first_int(&saved)?);
        }
        self.catalog.next_ids.borrow_mut().insert(table.name.clone(), NextId { id, is_saved: true });
        Ok(id)
    }

    pub(super) fn highest_id(&self, table: &Table) -> Result<i128> {
        let Some(at) = table.auto_increment() else { return Ok(0) };
        let highest =
            self.sqlite(&format!("SELECT max({}) FROM {}", table.read(at, ""), quoted(&table.name)), [])?;
        Ok(first_int(&highest)?.max(0))
    }

    /// Stores the ids that have changed, or all of them after a rollback.
    pub(crate) fn save_next_ids(&self, saves_all: bool) -> Result<()> {
        for (name, next) in self.catalog.next_ids.borrow_mut().iter_mut() {
            if (saves_all || !next.is_saved)
                && self.catalog.table(name).is_ok_and(|it| it.origin == Origin::Created)
            {
                let values = [next.id.to_string().into(), name.clone().into()];
                self.sqlite(&format!("UPDATE {CATALOG} SET next_id = ? WHERE name = ?"), &values)?;
            }
            next.is_saved = true;
        }
        Ok(())
    }
}

fn first_int(rows: &[Vec<Value>]) -> Result<i128> {
    let first = rows.iter().flatten().next().unwrap_or(&Value::Null);
    Datum::lenient(first, &Type::UNSIGNED).wide_int()
}
