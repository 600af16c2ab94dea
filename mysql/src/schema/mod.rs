//! What MySQL knows of a table and SQLite does not: its columns' types, and its keys and constraints.
//!
//! These types are stored as JSON in users' databases, so a change to one needs a migration.

mod adoption;
mod catalog;
mod changes;
mod column_types;
mod definitions;
mod information;
mod storing;

use serde::{Deserialize, Serialize};

pub(crate) use self::catalog::Catalog;
pub(crate) use self::column_types::ColumnType;
use crate::Result;
use crate::error::refuse;
use crate::values::{Collation, Type};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(crate) name: String,
    pub(crate) columns: Vec<Column>,
    /// The primary key comes first and the other unique ones next, which is the order in which MySQL checks them.
    pub(crate) keys: Vec<Key>,
    pub(crate) foreign_keys: Vec<ForeignKey>,
    pub(crate) checks: Vec<Check>,
    pub(crate) collation: Collation,
    /// Whether its engine is InnoDB. The others undo nothing, and have no foreign keys.
    pub(crate) is_transactional: bool,
    #[serde(skip)]
    pub(crate) origin: Origin,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct View {
    pub(crate) query: String,
    /// The columns that the query had when the view was made. A `*` in it takes in no later ones.
    pub(crate) columns: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Origin {
    #[default]
    Created,
    Temporary,
    /// A table that was made in SQLite's own language.
    Sqlite,
    SqliteView,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Column {
    pub(crate) name: String,
    pub(crate) kind: ColumnType,
    pub(crate) is_required: bool,
    pub(crate) default: Option<DefaultValue>,
    pub(crate) is_auto_increment: bool,
    pub(crate) updates_to_now: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum DefaultValue {
    /// A value as text. A binary string has a letter for each byte, and a bit field is a number.
    Constant(String),
    /// An expression of MySQL's, such as `CURRENT_TIMESTAMP`.
    Expression(String),
    /// An expression of SQLite's.
    #[serde(skip)]
    Sqlite(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Key {
    pub(crate) name: String,
    pub(crate) kind: KeyKind,
    pub(crate) parts: Vec<KeyPart>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum KeyKind {
    Primary,
    Unique,
    Plain,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct KeyPart {
    pub(crate) column: String,
    /// How many of the column's letters the key has, if not all.
    pub(crate) prefix: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ForeignKey {
    pub(crate) name: String,
    pub(crate) columns: Vec<String>,
    pub(crate) parent: String,
    pub(crate) parent_columns: Vec<String>,
    pub(crate) on_delete: Action,
    pub(crate) on_update: Action,
}

/// What becomes of a row when the one that it refers to changes or goes.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Action {
    Restrict,
    Cascade,
    SetNull,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Check {
    pub(crate) name: String,
    pub(crate) condition: String,
}

/// Whether two names of columns or keys are the same. Unlike those of tables, they ignore letter case.
pub(crate) fn is_same_name(left: &str, right: &str) -> bool {
    left.eq_ignore_ascii_case(right) || !left.is_ascii() && left.to_lowercase() == right.to_lowercase()
}

/// A name as SQLite reads it.
pub(crate) fn quoted(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

impl Table {
    pub(crate) fn new(name: &str, origin: Origin) -> Self {
        Self {
            name: name.into(),
            columns: Vec::new(),
            keys: Vec::new(),
            foreign_keys: Vec::new(),
            checks: Vec::new(),
            collation: Collation::DEFAULT,
            is_transactional: true,
            origin,
        }
    }

    pub(crate) fn find(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|own| is_same_name(&own.name, column))
    }

    pub(crate) fn position(&self, column: &str) -> Result<usize> {
        match self.find(column) {
            Some(at) => Ok(at),
            None => refuse!("Unknown column '{column}' in '{}'", self.name),
        }
    }

    pub(crate) fn auto_increment(&self) -> Option<usize> {
        self.columns.iter().position(|column| column.is_auto_increment)
    }

    /// The key in whose order InnoDB keeps the rows: the first unique one that allows no null.
    pub(crate) fn clustered_key(&self) -> Option<&Key> {
        let is_required =
            |part: &KeyPart| self.find(&part.column).is_some_and(|at| self.columns[at].is_required);
        self.keys.iter().find(|key| key.kind != KeyKind::Plain && key.parts.iter().all(is_required))
    }

    /// SQLite's name for the number of a row, which a column may have taken for itself.
    pub(crate) fn row_id(&self) -> &'static str {
        ["_rowid_", "rowid"].into_iter().find(|name| self.find(name).is_none()).unwrap_or("oid")
    }

    /// How SQLite reads a column, after the prefix that names its table.
    pub(crate) fn read(&self, at: usize, prefix: &str) -> String {
        let Column { name, kind, .. } = &self.columns[at];
        match kind {
            ColumnType::Untyped => format!("CAST({prefix}{} AS TEXT)", quoted(name)),
            _ => format!("{prefix}{}", quoted(name)),
        }
    }

    pub(crate) fn type_of(&self, at: usize) -> Type {
        self.columns[at].kind.ty()
    }
}

impl KeyPart {
    /// What this part of a key makes of some SQL, in the collation that tells its values apart.
    pub(crate) fn apply(&self, sql: &str, ty: &Type) -> String {
        let sql = self.prefix.map_or(sql.into(), |length| format!("substr({sql}, 1, {length})"));
        format!("{sql} COLLATE {}", ty.sqlite_collation())
    }
}
