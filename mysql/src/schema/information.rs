//! The parts of `information_schema` with which scripts ask what tables and columns there are.

use std::iter::repeat;

use super::catalog::Entry;
use super::{Column, ColumnType, DefaultValue, Key, KeyKind, Origin, Table, is_same_name};
use crate::Result;
use crate::embedded::Engine;
use crate::error::unsupported;
use crate::values::{IntoValue, Type, Value};

const NUMBERS: [&str; 5] =
    ["auto_increment", "ordinal_position", "character_maximum_length", "non_unique", "seq_in_index"];

/// A table that is made up for one query.
pub(crate) struct Listing {
    pub(crate) columns: Vec<(&'static str, Type)>,
    pub(crate) rows: Vec<Vec<Value>>,
}

impl Engine<'_> {
    pub(crate) fn information(&self, name: &str) -> Result<Listing> {
        let (database, mut rows) = (self.session().database.name().to_owned(), Vec::new());
        let is_listed = |entry: &Entry| !matches!(entry, Entry::Table(it) if it.origin == Origin::Temporary);
        let entries = self.catalog.entries.iter().filter(|(_, entry)| is_listed(entry));
        let mut add = |table: &str, rest: Vec<Value>| {
            rows.push([database.clone().into(), table.to_owned().into()].into_iter().chain(rest).collect());
        };
        let names: &[_] = match &*name.to_ascii_lowercase() {
            "tables" => {
                for (name, entry) in entries {
                    let kind = if matches!(entry, Entry::View(_)) { "VIEW" } else { "BASE TABLE" };
                    let counting =
                        self.catalog.table(name).ok().filter(|table| table.auto_increment().is_some());
                    let next_id = counting.map(|table| self.next_id(&table)).transpose()?;
                    add(name, vec![kind.to_owned().into(), next_id.into_value(&Type::UNSIGNED)?]);
                }
                &["table_type", "auto_increment"]
            }
            "columns" => {
                for table in self.catalog.tables().filter(|table| table.origin != Origin::Temporary) {
                    (0..table.columns.len()).for_each(|at| add(&table.name, describe(table, at)));
                }
                &[
                    "ordinal_position",
                    "column_name",
                    "data_type",
                    "column_type",
                    "is_nullable",
                    "column_key",
                    "extra",
                    "nwhost_default",
                    "character_maximum_length",
                ]
            }
            "statistics" => {
                for table in self.catalog.tables().filter(|table| table.origin != Origin::Temporary) {
                    for (key, (at, part)) in
                        table.keys.iter().flat_map(|key| repeat(key).zip(key.parts.iter().enumerate()))
                    {
                        let (name, repeats) = (key.name.clone().into(), (key.kind == KeyKind::Plain).into());
                        add(
                            &table.name,
                            vec![name, repeats, (at as i64 + 1).into(), part.column.clone().into()],
                        );
                    }
                }
                &["index_name", "non_unique", "seq_in_index", "column_name"]
            }
            _ => unsupported!("information_schema.{name}"),
        };
        let typed = |&name| (name, if NUMBERS.contains(&name) { Type::UNSIGNED } else { Type::TEXT });
        Ok(Listing { columns: ["table_schema", "table_name"].iter().chain(names).map(typed).collect(), rows })
    }
}

fn describe(table: &Table, at: usize) -> Vec<Value> {
    let Column { name, kind, is_required, default, is_auto_increment, updates_to_now } = &table.columns[at];
    let has = |key: &Key| key.parts.iter().any(|part| is_same_name(&part.column, name));
    let begun: Vec<_> = table.keys.iter().filter(|key| is_same_name(&key.parts[0].column, name)).collect();
    let key = match () {
        () if table.clustered_key().is_some_and(has) => "PRI",
        () if begun.iter().any(|key| key.kind == KeyKind::Unique && key.parts.len() == 1) => "UNI",
        () if begun.is_empty() => "",
        () => "MUL",
    };
    let extra = match (is_auto_increment, updates_to_now) {
        (true, _) => "auto_increment",
        (_, true) => "on update current_timestamp()",
        _ => "",
    };
    let default = default.as_ref().map(|default| match default {
        DefaultValue::Expression(now) if ["CURRENT_TIMESTAMP", "NOW()"].contains(&&*now.to_uppercase()) => {
            "current_timestamp()".into()
        }
        DefaultValue::Constant(text) | DefaultValue::Expression(text) | DefaultValue::Sqlite(text) => {
            text.clone()
        }
    });
    let length = match *kind {
        ColumnType::Char { letters, .. } => Some(letters as i64),
        ColumnType::Text { length_bytes, .. } => Some((1 << (8 * length_bytes)) - 1),
        ColumnType::Enum(ref members) => {
            let lengths = members.names.iter().map(|name| name.chars().count() as i64);
            if members.is_set { lengths.reduce(|sum, own| sum + 1 + own) } else { lengths.max() }
        }
        ColumnType::Json | ColumnType::Untyped => Some(u32::MAX.into()),
        _ => None,
    };
    let full_type = kind.to_string();
    let data_type = full_type.split(['(', ' ']).next().unwrap_or_default();
    let texts = [&**name, data_type, &full_type, if *is_required { "NO" } else { "YES" }, key, extra];
    [Value::from(at as i64 + 1)]
        .into_iter()
        .chain(texts.map(|it| it.to_owned().into()))
        .chain([default.into(), length.into()])
        .collect()
}
