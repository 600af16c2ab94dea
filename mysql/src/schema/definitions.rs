//! Making, altering and dropping tables and views.

use std::rc::Rc;

use sqlparser::ast::{ObjectName, Query};

use super::catalog::Entry;
use super::changes::Draft;
use super::{Column, ColumnType, Key, KeyKind, KeyPart, Origin, Table, View, quoted};
use crate::Result;
use crate::embedded::Engine;
use crate::error::{Strictness, refuse, unsupported};
use crate::syntax::{Change, Definition, Dropped, TableBody, parse_query};
use crate::translate::{Field, Translator};
use crate::values::{Datum, Value};
use crate::writes::Writer;

/// What a table is called while its rows move to its new form. No table of MySQL's ends in a space.
const OLD: &str = "old ";

impl Engine<'_> {
    /// Runs a statement that defines tables, and counts the rows that it adds.
    pub(crate) fn define(&mut self, definition: &Definition) -> Result<u64> {
        let is_temporary = matches!(
            definition,
            Definition::Create { is_temporary: true, .. }
                | Definition::Drop { kind: Dropped::TemporaryTable, .. }
        );
        if is_temporary && !self.connection.is_autocommit() {
            unsupported!("making or dropping a temporary table within a transaction");
        }
        self.commit()?;
        let before = self.catalog.clone();
        self.atomically(|engine| engine.change_catalog(definition)).inspect_err(|_| *self.catalog = before)
    }

    pub(crate) fn drop_temporary_tables(&mut self) -> Result<()> {
        let all: Vec<_> =
            self.catalog.tables().filter(|it| it.origin == Origin::Temporary).cloned().collect();
        all.iter().try_for_each(|table| self.remove(&table.name))
    }

    fn change_catalog(&mut self, definition: &Definition) -> Result<u64> {
        match definition {
            Definition::Create { name, is_temporary, .. }
                if self
                    .kind_of(self.table_name(name)?)
                    .is_some_and(|own| (own == Dropped::TemporaryTable) != *is_temporary) =>
            {
                unsupported!("a temporary table beside a lasting one of the same name");
            }
            Definition::Create { name, if_absent: true, .. }
            | Definition::CreateView { name, if_absent: true, .. }
                if self.exists(name)? => {}
            Definition::Create { name, body, is_temporary, replaces, .. } => {
                if *replaces {
                    self.drop_all(std::slice::from_ref(name), Dropped::Table, true)?;
                }
                let origin = if *is_temporary { Origin::Temporary } else { Origin::Created };
                return self.create(Table::new(self.table_name(name)?, origin), body);
            }
            Definition::CreateView { name, query, replaces, .. } => {
                let check =
                    |engine: &Self| Translator::new(engine, Strictness::Lenient).query(&*parse_query(query)?);
                let columns = check(self)?.fields.into_iter().map(|field| field.name).collect();
                let name = self.table_name(name)?;
                if !(*replaces && self.catalog.view(name).is_some()) {
                    self.catalog.check_free(name)?;
                }
                self.save(name, Entry::View(View { query: query.clone(), columns }))?;
                // A view that has replaced one which it reads has no end.
                check(self)?;
            }
            Definition::Alter(tables) => {
                tables.iter().try_for_each(|(name, changes)| self.alter(name, changes))?
            }
            Definition::Drop { names, kind, if_present } => self.drop_all(names, *kind, *if_present)?,
            Definition::Truncate(name) => {
                let table = self.table(name)?;
                self.check_unreferenced(&table.name)?;
                self.sqlite(&format!("DELETE FROM {}", quoted(&table.name)), [])?;
                self.catalog.set_next_id(&table, 1);
            }
        }
        Ok(0)
    }

    fn kind_of(&self, name: &str) -> Option<Dropped> {
        Some(match self.catalog.entry(name)? {
            Entry::Table(table) if table.origin == Origin::Temporary => Dropped::TemporaryTable,
            Entry::Table(table) if table.origin != Origin::SqliteView => Dropped::Table,
            _ => Dropped::View,
        })
    }

    fn exists(&self, name: &ObjectName) -> Result<bool> {
        Ok(self.catalog.entry(self.table_name(name)?).is_some())
    }

    fn create(&mut self, table: Table, body: &TableBody) -> Result<u64> {
        self.catalog.check_free(&table.name)?;
        let (changes, query) = match body {
            TableBody::Like(other) => {
                let like = Table {
                    name: table.name,
                    origin: table.origin,
                    foreign_keys: Vec::new(),
                    ..(*self.own_table(other)?).clone()
                };
                return self.make(like, 1).map(|_| 0);
            }
            TableBody::Own(changes, query) => (changes, query.as_deref()),
        };
        let (added, filled) = query.map(|query| self.columns_of(query)).transpose()?.unwrap_or_default();
        let mut draft = Draft::new(self, table);
        changes.iter().try_for_each(|change| draft.apply(change))?;
        let added: Vec<_> =
            added.into_iter().filter(|column| draft.table.find(&column.name).is_none()).collect();
        draft.table.columns.extend(added);
        draft.finish()?;
        let Draft { table, next_id, .. } = draft;
        let table = self.make(table, next_id.unwrap_or(1).max(1).into())?;
        self.check_foreign_keys(&table)?;
        let filled = filled.iter().map(|name| table.position(name)).collect::<Result<Vec<_>>>()?;
        query.map_or(Ok(0), |query| self.fill(&table, &filled, query))
    }

    /// The columns that would hold a query's rows, and their names.
    fn columns_of(&self, query: &Query) -> Result<(Vec<Column>, Vec<String>)> {
        let column = |field: Field| {
            let (name, column) = (field.name.clone(), field.column());
            let kind =
                column.map_or_else(|| ColumnType::holding(&field.operand.ty), |own| Ok(own.kind.clone()))?;
            let (is_required, default) =
                column.map(|own| (own.is_required, own.default.clone())).unwrap_or_default();
            let column = Column {
                name: name.clone(),
                kind,
                is_required,
                default,
                is_auto_increment: false,
                updates_to_now: false,
            };
            Ok((column, name))
        };
        Translator::new(self, Strictness::Lenient).query(query)?.fields.into_iter().map(column).collect()
    }

    /// Has SQLite make a table. Columns have no types there, so that SQLite keeps each value as it is given.
    fn make(&mut self, table: Table, next_id: i128) -> Result<Rc<Table>> {
        let (name, temporary) =
            (quoted(&table.name), if table.origin == Origin::Temporary { "TEMP" } else { "" });
        // A primary key of one integer becomes the row's number, so that SQLite meets rows in InnoDB's order.
        let is_number = |key: &&Key| match &key.parts[..] {
            [only] if key.kind == KeyKind::Primary && table.is_transactional => {
                let kind = table.find(&only.column).map(|at| &table.columns[at].kind);
                matches!(
                    kind,
                    Some(ColumnType::Int { bytes: ..8, .. } | ColumnType::Int { is_unsigned: false, .. })
                )
            }
            _ => false,
        };
        let number = table.keys.iter().find(is_number).and_then(|key| table.find(&key.parts[0].column));
        let define = |(at, column): (usize, &Column)| {
            quoted(&column.name) + if number == Some(at) { " INTEGER PRIMARY KEY" } else { "" }
        };
        let columns: Vec<_> = table.columns.iter().enumerate().map(define).collect();
        self.sqlite(&format!("CREATE {temporary} TABLE {name} ({})", columns.join(", ")), [])?;
        for Key { name: key, kind, parts } in table.keys.iter().filter(|key| !is_number(key)) {
            let (is_plain, index) = (*kind == KeyKind::Plain, index_name(&table, key));
            // A key on the start of a text helps no search here, and is needed only if it is unique.
            let part = |own: &KeyPart| {
                let part = KeyPart { prefix: own.prefix.filter(|_| !is_plain), ..own.clone() };
                Ok(part.apply(&quoted(&own.column), &table.type_of(table.position(&own.column)?)))
            };
            let (parts, unique) =
                (parts.iter().map(part).collect::<Result<Vec<_>>>()?, if is_plain { "" } else { "UNIQUE" });
            self.sqlite(&format!("CREATE {unique} INDEX {index} ON {name} ({})", parts.join(", ")), [])?;
        }
        let table = Rc::new(table);
        self.catalog.set_next_id(&table, next_id);
        self.save(&table.name, Entry::Table(table.clone())).map(|()| table)
    }

    fn own_table(&self, name: &ObjectName) -> Result<Rc<Table>> {
        let table = self.table(name)?;
        match table.origin {
            Origin::Created | Origin::Temporary => Ok(table),
            _ => unsupported!(
                "the definition of `{}`, which was made with NWNX_SQL_TYPE = \"SQLITE\"",
                table.name
            ),
        }
    }

    /// Makes the table anew in its changed form, and moves its rows there.
    fn alter(&mut self, name: &ObjectName, changes: &[Change]) -> Result<()> {
        let old = self.own_table(name)?;
        let mut draft = Draft::new(self, (*old).clone());
        changes.iter().try_for_each(|change| draft.apply(change))?;
        draft.finish()?;
        let Draft { mut table, sources, next_id, .. } = draft;
        if changes.is_empty() {
            return Ok(());
        } else if table.name != old.name {
            self.catalog.check_free(&table.name)?;
        }
        let next_id = match next_id {
            Some(id) => i128::from(id).max(self.highest_id(&old)? + 1),
            None => self.next_id(&old)?,
        };

        // The keys that refer to the table follow its new name, and those of its columns.
        let new_names: Vec<_> = table.columns.iter().map(|column| column.name.clone()).collect();
        let new_name = table.name.clone();
        let follow = |child: &mut Table| {
            for key in child.foreign_keys.iter_mut().filter(|key| key.parent == old.name) {
                key.parent.clone_from(&new_name);
                for column in &mut key.parent_columns {
                    let at =
                        sources.iter().position(|source| source.is_some() && *source == old.find(column));
                    at.inspect(|&at| column.clone_from(&new_names[at]));
                }
            }
        };
        follow(&mut table);
        let children = self.catalog.references(&old.name).filter(|(child, _)| child.name != old.name);
        for mut child in children.map(|(child, _)| (**child).clone()).collect::<Vec<_>>() {
            follow(&mut child);
            self.save(&child.name.clone(), Entry::Table(child.into()))?;
        }

        for key in &old.keys {
            self.sqlite(&format!("DROP INDEX IF EXISTS {}", index_name(&old, &key.name)), [])?;
        }
        self.sqlite(&format!("ALTER TABLE {} RENAME TO `{OLD}`", quoted(&old.name)), [])?;
        self.forget(&old.name)?;
        let table = self.make(table, next_id)?;
        self.check_foreign_keys(&table)?;
        self.move_rows(&Table { name: OLD.into(), ..(*old).clone() }, &table, &sources)?;
        self.sqlite(&format!("DROP TABLE `{OLD}`"), []).map(drop)
    }

    fn move_rows(&self, old: &Table, new: &Table, sources: &[Option<usize>]) -> Result<()> {
        let types: Vec<_> = old.columns.iter().map(|column| column.kind.ty()).collect();
        let writer = Writer::new(self, false);
        let ids = self.row_ids(old)?;
        for id in &ids {
            let row = self.row(old, id)?.unwrap_or_default();
            let value = |(column, source): (&Column, &Option<usize>)| match *source {
                // A column that begins to count gives each zero an id.
                Some(at)
                    if column.is_auto_increment
                        && !old.columns[at].is_auto_increment
                        && row[at] == Value::Integer(0) =>
                {
                    Ok(Value::Null)
                }
                Some(at) => writer.store(column, Datum::lenient(&row[at], &types[at])),
                None => writer.default_or_zero(column),
            };
            let values = new.columns.iter().zip(sources).map(value).collect::<Result<_>>()?;
            writer.move_in(new, values)?;
        }
        writer.check_parents_of_all(new)
    }

    /// Checks a table's foreign keys, and those that refer to it. While checks are off, a parent may come later.
    fn check_foreign_keys(&self, table: &Table) -> Result<()> {
        let is_on = self.session().is_on("@@foreign_key_checks");
        for key in &table.foreign_keys {
            let parent = self.catalog.table(&key.parent).ok();
            if is_on || parent.is_some() {
                key.check(table, parent.as_deref())?;
            }
        }
        self.catalog.references(&table.name).try_for_each(|(child, key)| key.check(child, Some(table)))
    }

    fn check_unreferenced(&self, name: &str) -> Result<()> {
        match self.catalog.references(name).find(|(child, _)| child.name != name) {
            Some((child, key)) if self.session().is_on("@@foreign_key_checks") => {
                refuse!(
                    "Cannot empty or drop '{name}': the foreign key `{}` of '{}' refers to it",
                    key.name,
                    child.name
                )
            }
            _ => Ok(()),
        }
    }

    fn drop_all(&mut self, names: &[ObjectName], kind: Dropped, if_present: bool) -> Result<()> {
        for name in names {
            let name = self.table_name(name)?;
            let is_meant = |own| own == kind || (own, kind) == (Dropped::TemporaryTable, Dropped::Table);
            let own_name = match self.kind_of(name) {
                Some(own) if is_meant(own) => {
                    self.catalog.table(name).map_or(name.into(), |table| table.name.clone())
                }
                _ if if_present => continue,
                _ if names.len() > 1 => {
                    unsupported!("a way to drop only some tables, and '{name}' is unknown")
                }
                _ => refuse!("Unknown table '{name}'"),
            };
            self.check_unreferenced(name)?;
            self.remove(&own_name)?;
        }
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        if let Ok(table) = self.catalog.table(name) {
            let kind = if table.origin == Origin::SqliteView { "VIEW" } else { "TABLE" };
            self.sqlite(&format!("DROP {kind} {}", quoted(name)), [])?;
        }
        self.forget(name)
    }
}

/// SQLite has one namespace for all indexes and tables.
fn index_name(table: &Table, key: &str) -> String {
    quoted(&format!("{key} of {} ", table.name))
}
