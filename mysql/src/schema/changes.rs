//! Working out a table's new definition, and checking it as MySQL does. Nothing here touches a row.

use sqlparser::ast::Expr;

use super::column_types::MAX_ROW_BYTES;
use super::{
    Action, Check, Column, ColumnType, DefaultValue, ForeignKey, Key, KeyKind, KeyPart, Table, is_same_name,
};
use crate::Result;
use crate::embedded::Engine;
use crate::error::{Strictness, refuse, unsupported};
use crate::syntax::{Change, ColumnDefinition, Place, parse_expression};
use crate::translate::{Scope, Translator};
use crate::values::{Collation, Datum, Members, Type, Value};

/// A table that is being defined.
pub(super) struct Draft<'a> {
    engine: &'a Engine<'a>,
    pub(super) table: Table,
    /// For each column, the one of the old table whose values it takes.
    pub(super) sources: Vec<Option<usize>>,
    pub(super) next_id: Option<u64>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(engine: &'a Engine<'a>, table: Table) -> Self {
        Self { engine, sources: (0..table.columns.len()).map(Some).collect(), table, next_id: None }
    }

    pub(super) fn apply(&mut self, change: &Change) -> Result<()> {
        match change {
            Change::AddColumn { column, if_absent: true } if self.table.find(&column.name).is_some() => {}
            Change::AddColumn { column, .. } => self.insert(column, self.table.columns.len(), None)?,
            Change::ReplaceColumn { name, column } => {
                let at = self.rename_column(name, &column.name)?;
                self.table.columns.remove(at);
                let source = self.sources.remove(at);
                self.insert(column, at, source)?;
            }
            Change::RenameColumn { name, new_name } => _ = self.rename_column(name, new_name)?,
            Change::SetDefault { name, default } => {
                let at = self.table.position(name)?;
                self.table.columns[at].default = self.default(&self.table.columns[at], default.as_deref())?;
            }
            Change::DropColumn { name, if_present } => match self.table.find(name) {
                Some(at) => self.drop_column(at)?,
                None if *if_present => {}
                None => refuse!("Can't DROP COLUMN `{name}`; check that it exists"),
            },
            Change::AddKey { name: Some(name), if_absent: true, .. } if self.has_key(name) => {}
            Change::AddKey { name, kind, parts, .. } => {
                self.add_key(name.as_deref(), *kind, parts.clone())?
            }
            Change::DropKey { name, if_present } => {
                if !self.has_key(name) && !if_present {
                    refuse!("Can't DROP INDEX `{name}`; check that it exists");
                }
                self.table.keys.retain(|key| !is_same_name(&key.name, name));
            }
            Change::RenameKey { name, new_name } => {
                let is_meant = |key: &Key| key.kind != KeyKind::Primary && is_same_name(&key.name, name);
                let Some(at) = self.table.keys.iter().position(is_meant) else {
                    refuse!("Key '{name}' doesn't exist")
                };
                let Key { kind, parts, .. } = self.table.keys.remove(at);
                self.add_key(Some(new_name), kind, parts)?;
            }
            Change::AddForeignKey { name, columns, parent, parent_columns, on_delete, on_update } => {
                let unnamed = || format!("{}_ibfk_{}", self.table.name, self.table.foreign_keys.len() + 1);
                let key = ForeignKey {
                    name: name.clone().unwrap_or_else(unnamed),
                    columns: columns.clone(),
                    parent: self.engine.table_name(parent)?.into(),
                    parent_columns: parent_columns.clone(),
                    on_delete: *on_delete,
                    on_update: *on_update,
                };
                self.table.foreign_keys.extend(self.table.is_transactional.then_some(key));
            }
            Change::AddCheck { name, condition } => {
                let name =
                    name.clone().unwrap_or_else(|| format!("CONSTRAINT_{}", self.table.checks.len() + 1));
                self.table.checks.push(Check { name, condition: condition.clone() });
            }
            Change::DropConstraint(name) => {
                let Table { foreign_keys, checks, .. } = &mut self.table;
                let count = foreign_keys.extract_if(.., |key| is_same_name(&key.name, name)).count()
                    + checks.extract_if(.., |check| is_same_name(&check.name, name)).count();
                if count == 0 {
                    self.apply(&Change::DropKey { name: name.clone(), if_present: false })?;
                }
            }
            Change::Rename(name) => self.table.name = self.engine.table_name(name)?.into(),
            Change::Engine(engine) => match &**engine {
                "innodb" | "myisam" | "aria" | "memory" => self.table.is_transactional = engine == "innodb",
                _ => unsupported!("the storage engine '{engine}'"),
            },
            Change::NextId(id) => self.next_id = Some(*id),
            &Change::Collation { collation, converts_columns } => {
                self.table.collation = collation;
                self.table
                    .columns
                    .iter_mut()
                    .filter(|_| converts_columns)
                    .for_each(|it| convert(it, collation));
            }
        }
        Ok(())
    }

    fn insert(&mut self, definition: &ColumnDefinition, at: usize, source: Option<usize>) -> Result<()> {
        let mut column = Column {
            name: definition.name.clone(),
            kind: ColumnType::new(definition, self.table.collation)?,
            is_required: definition.is_required || definition.is_auto_increment,
            default: None,
            is_auto_increment: definition.is_auto_increment,
            updates_to_now: definition.updates_to_now,
        };
        column.default = self.default(&column, definition.default.as_ref())?;
        let at = match &definition.place {
            None => at,
            Some(Place::First) => 0,
            Some(Place::After(other)) => self.table.position(other)? + 1,
        };
        self.table.columns.insert(at, column);
        self.sources.insert(at, source);
        Ok(())
    }

    fn default(&self, column: &Column, default: Option<&Expr>) -> Result<Option<DefaultValue>> {
        let Some(default) = default else { return Ok(None) };
        if matches!(default, Expr::Function(_) | Expr::Nested(_) | Expr::Identifier(_)) {
            if let Err(cause) = Translator::new(self.engine, Strictness::Strict).expression(default) {
                unsupported!("the default of '{}', which MySQL may refuse too ({cause})", column.name);
            }
            return Ok(Some(DefaultValue::Expression(default.to_string())));
        }
        let constant = self.engine.evaluate(default, Scope::default(), Strictness::Strict)?;
        let datum = Datum { strictness: Strictness::Strict, ..constant.datum() };
        let ty = column.kind.ty();
        let text = |value: Value| match ty {
            Type::Bits { .. } => Datum::lenient(&value, &Type::UNSIGNED).text().into(),
            _ => Datum::lenient(&value, &ty).letters(ty.collation()).into(),
        };
        match (datum.is_null(), column.fit(datum)) {
            (true, _) if !column.is_required || column.is_auto_increment => Ok(None),
            (false, Ok(value)) if !column.is_auto_increment => Ok(Some(DefaultValue::Constant(text(value)))),
            _ => refuse!("Invalid default value for '{}'", column.name),
        }
    }

    fn rename_column(&mut self, name: &str, new_name: &str) -> Result<usize> {
        let at = self.table.position(name)?;
        let Table { columns, keys, foreign_keys, .. } = &mut self.table;
        let in_keys = keys.iter_mut().flat_map(|key| &mut key.parts).map(|part| &mut part.column);
        let names = in_keys.chain(foreign_keys.iter_mut().flat_map(|key| &mut key.columns));
        names
            .chain([&mut columns[at].name])
            .filter(|own| is_same_name(own, name))
            .for_each(|own| *own = new_name.into());
        Ok(at)
    }

    fn drop_column(&mut self, at: usize) -> Result<()> {
        let name = self.table.columns.remove(at).name;
        self.sources.remove(at);
        for key in &mut self.table.keys {
            let was_part = key.parts.extract_if(.., |part| is_same_name(&part.column, &name)).count() > 0;
            if was_part && key.kind != KeyKind::Plain && !key.parts.is_empty() {
                refuse!("Key column '{name}' doesn't exist in table");
            }
        }
        self.table.keys.retain(|key| !key.parts.is_empty());
        self.table.checks.retain(|check| !is_same_name(&check.name, &name));
        Ok(())
    }

    fn has_key(&self, name: &str) -> bool {
        self.table.keys.iter().any(|key| is_same_name(&key.name, name))
    }

    fn add_key(&mut self, name: Option<&str>, kind: KeyKind, parts: Vec<KeyPart>) -> Result<()> {
        let first = &parts[0].column;
        let mut unnamed = [first.clone()].into_iter().chain((2..).map(|number| format!("{first}_{number}")));
        let name = match (kind, name) {
            (KeyKind::Primary, _) if self.has_key("PRIMARY") => refuse!("Multiple primary key defined"),
            (KeyKind::Primary, _) => "PRIMARY".into(),
            (_, Some(name)) if self.has_key(name) => refuse!("Duplicate key name '{name}'"),
            (_, Some(name)) => name.into(),
            (_, None) => unnamed.find(|name| !self.has_key(name)).unwrap_or_default(),
        };
        self.table.keys.push(Key { name, kind, parts });
        self.table.keys.sort_by_key(|key| key.kind);
        Ok(())
    }

    /// Checks what no single change could, and adds what the changes imply.
    pub(super) fn finish(&mut self) -> Result<()> {
        for key in self.table.foreign_keys.clone() {
            if !has_index(&self.table, &key.columns) {
                let parts = key.columns.iter().map(|column| KeyPart { column: column.clone(), prefix: None });
                self.add_key(None, KeyKind::Plain, parts.collect())?;
            }
        }
        self.check_keys()?;
        self.check_columns()?;
        let nulls = vec![Value::Null; self.table.columns.len()];
        for check in &self.table.checks {
            let scope = Scope::of_row(&self.table, &nulls);
            self.engine.evaluate(&parse_expression(&check.condition)?, scope, Strictness::Lenient)?;
        }
        Ok(())
    }

    fn check_keys(&mut self) -> Result<()> {
        let most_bytes = if self.table.is_transactional { 3072 } else { 1000 };
        for Key { kind, parts, .. } in self.table.keys.clone() {
            let mut bytes = 0;
            for KeyPart { column: name, prefix } in parts {
                let Some(at) = self.table.find(&name) else {
                    refuse!("Key column '{name}' doesn't exist in table")
                };
                let column = &mut self.table.columns[at];
                column.is_required |= kind == KeyKind::Primary;
                bytes += match (&column.kind, prefix) {
                    (ColumnType::Text { .. }, None) if kind == KeyKind::Primary => {
                        refuse!("BLOB/TEXT column '{name}' used in key specification without a key length")
                    }
                    (own, None) => own.bytes(),
                    (ColumnType::Char { letters, .. }, Some(prefix)) if prefix > *letters => {
                        refuse!("Incorrect prefix key for '{name}'")
                    }
                    (own, Some(_)) if !own.ty().is_text() => refuse!("Incorrect prefix key for '{name}'"),
                    (own, Some(prefix)) => {
                        prefix.min(MAX_ROW_BYTES) * u64::from(own.ty().collation().letter_bytes)
                    }
                };
            }
            if bytes > most_bytes && kind == KeyKind::Primary {
                refuse!("Specified key was too long; max key length is {most_bytes} bytes");
            }
        }
        Ok(())
    }

    fn check_columns(&self) -> Result<()> {
        let table = &self.table;
        if table.columns.is_empty() {
            refuse!("A table must have at least 1 column");
        } else if table.columns.iter().map(|column| column.kind.bytes()).sum::<u64>() > MAX_ROW_BYTES {
            refuse!("Row size too large. The maximum row size, not counting BLOBs, is {MAX_ROW_BYTES}");
        }
        for (at, Column { name, kind, is_auto_increment, updates_to_now, .. }) in
            table.columns.iter().enumerate()
        {
            if table.find(name) != Some(at) {
                refuse!("Duplicate column name '{name}'");
            } else if name.is_empty() || name.chars().count() > 64 {
                refuse!("Incorrect column name '{name:.100}'");
            } else if *updates_to_now && !matches!(kind.ty(), Type::DateTime(_)) {
                refuse!("Invalid ON UPDATE clause for '{name}' column");
            } else if *is_auto_increment && !matches!(kind, ColumnType::Int { .. }) {
                refuse!("Incorrect column specifier for column '{name}'");
            } else if *is_auto_increment && !(table.auto_increment() == Some(at) && has_index(table, &[name]))
            {
                refuse!(
                    "Incorrect table definition; there can be only one auto column and it must be defined as a key"
                );
            }
        }
        Ok(())
    }
}

impl ForeignKey {
    /// Fails unless InnoDB could keep this key between two tables.
    pub(super) fn check(&self, child: &Table, parent: Option<&Table>) -> Result<()> {
        let sets_null = [self.on_delete, self.on_update].contains(&Action::SetNull);
        let matches = |parent: &Table, (own, other): (&String, &String)| {
            let (own, other) = (&child.columns[child.find(own)?], &parent.columns[parent.find(other)?]);
            let is_int = matches!(own.kind, ColumnType::Int { .. });
            let is_alike =
                own.kind.ty() == other.kind.ty() && (!is_int || own.kind.bytes() == other.kind.bytes());
            Some(is_alike && !(sets_null && own.is_required))
        };
        let is_sound = parent.is_some_and(|parent| {
            parent.is_transactional
                && self.columns.len() == self.parent_columns.len()
                && has_index(parent, &self.parent_columns)
                && self
                    .columns
                    .iter()
                    .zip(&self.parent_columns)
                    .all(|pair| matches(parent, pair) == Some(true))
        });
        if is_sound {
            Ok(())
        } else {
            refuse!("Foreign key constraint `{}` is incorrectly formed", self.name)
        }
    }
}

/// Whether a key begins with these columns.
fn has_index(table: &Table, columns: &[impl AsRef<str>]) -> bool {
    let begins = |key: &Key| {
        key.parts.iter().zip(columns).all(|(part, name)| is_same_name(&part.column, name.as_ref()))
    };
    table.keys.iter().any(|key| key.parts.len() >= columns.len() && begins(key))
}

/// Gives a column of text another collation.
fn convert(column: &mut Column, new: Collation) {
    match &mut column.kind {
        ColumnType::Char { collation, .. } | ColumnType::Text { collation, .. } if !collation.is_binary() => {
            *collation = new;
        }
        ColumnType::Enum(members) => {
            *members = Members { names: members.names.clone(), collation: new, ..**members }.into()
        }
        _ => {}
    }
}
