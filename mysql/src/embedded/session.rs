//! What a connection remembers: its variables, its settings and its chance.

use std::collections::BTreeMap;

use sqlparser::ast::{Expr, Query};

use super::Engine;
use crate::error::{Strictness, refuse, unsupported};
use crate::functions::Rand;
use crate::translate::{Constant, Scope, Translator, variable_name};
use crate::values::{Datum, IntoValue, Type, Value};
use crate::world_database::WorldDatabase;
use crate::{MAX_RESULT_BYTES, Result, Setup};

/// The server's variables that a statement may read and set, with their defaults. The last ones change no answer here,
/// and dumps set them.
const SETTINGS: &[(&str, &str)] = &[
    ("@@autocommit", "1"),
    ("@@foreign_key_checks", "1"),
    ("@@group_concat_max_len", "1048576"),
    (
        "@@sql_mode",
        "STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION",
    ),
    ("@@time_zone", "+00:00"),
    ("@@character_set_client", "utf8mb4"),
    ("@@character_set_connection", "utf8mb4"),
    ("@@character_set_results", "utf8mb4"),
    ("@@collation_connection", "utf8mb4_general_ci"),
    ("@@interactive_timeout", "28800"),
    ("@@note_verbosity", "basic,explain"),
    ("@@sql_log_bin", "1"),
    ("@@sql_notes", "1"),
    ("@@sql_safe_updates", "0"),
    ("@@unique_checks", "1"),
    ("@@wait_timeout", "28800"),
];
const MODES: [&str; 6] = [
    "STRICT_TRANS_TABLES",
    "STRICT_ALL_TABLES",
    "NO_AUTO_VALUE_ON_ZERO",
    "ERROR_FOR_DIVISION_BY_ZERO",
    "NO_AUTO_CREATE_USER",
    "NO_ENGINE_SUBSTITUTION",
];

/// The state of a connection that is not in the database.
#[derive(Clone)]
pub struct Session {
    pub(crate) database: WorldDatabase,
    pub(crate) rand: Rand,
    pub(crate) last_insert_id: i128,
    /// Whether the open transaction has changed a table that MySQL could not roll back.
    pub(crate) has_lasting_changes: bool,
    /// Whether `LOCK TABLES` is in force, so that `UNLOCK TABLES` commits.
    pub(super) has_locks: bool,
    variables: BTreeMap<String, Constant>,
    settings: BTreeMap<&'static str, String>,
}

impl Session {
    pub fn new(setup: &Setup) -> Self {
        Self::with(WorldDatabase(setup.database.clone()), Rand::from_seeds(setup.seeds))
    }

    fn with(database: WorldDatabase, rand: Rand) -> Self {
        let (variables, settings) = Default::default();
        Self {
            database,
            rand,
            last_insert_id: 0,
            has_lasting_changes: false,
            has_locks: false,
            variables,
            settings,
        }
    }

    pub(super) fn reset(&mut self) {
        *self = Self::with(self.database.clone(), self.rand.clone());
    }

    pub(crate) fn setting(&self, name: &str) -> &str {
        let default = || SETTINGS.iter().find(|own| own.0 == name).map_or("", |own| own.1);
        self.settings.get(name).map_or_else(default, String::as_str)
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.setting(name) != "0"
    }

    pub(crate) fn has_mode(&self, mode: &str) -> bool {
        self.setting("@@sql_mode").contains(mode)
    }

    /// How strict a statement is that changes data.
    pub(crate) fn strictness(&self, ignores_errors: bool) -> Strictness {
        if self.has_mode("STRICT_") && !ignores_errors { Strictness::Strict } else { Strictness::Lenient }
    }

    /// The value of `@name` or `@@name`.
    pub(crate) fn variable(&self, name: &str) -> Result<Constant> {
        let name = name.to_lowercase().replace("@@session.", "@@");
        if !name.starts_with("@@") {
            return Ok(self.variables.get(&name).cloned().unwrap_or(Constant::NULL));
        } else if ["@@identity", "@@last_insert_id"].contains(&&*name) {
            return Ok(Constant {
                value: self.last_insert_id.into_value(&Type::UNSIGNED)?,
                ty: Type::UNSIGNED,
            });
        }
        let text = self.setting(known_setting(&name)?.0);
        Ok(text.parse().map_or_else(|_| Constant::text(text), Constant::int))
    }

    pub(crate) fn set_variable(&mut self, name: &str, datum: Datum<'_>) -> Result<()> {
        // A variable holds a number or a text, and forgets how a column showed it.
        let ty = match *datum.ty {
            Type::Double { .. } => Type::DOUBLE,
            Type::Decimal { .. } if let Value::Text(digits) = datum.value => {
                Type::decimal(digits.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(38) as u8))
            }
            Type::Null => Type::Null,
            Type::Int { .. } | Type::Decimal { .. } => datum.ty.numeric(),
            ref other => Type::of_texts([other])?,
        };
        self.variables.insert(name.into(), Constant { value: datum.convert(&ty)?, ty });
        let size = |(name, own): (&String, &Constant)| name.len() + 1000 + own.datum().output().len();
        if self.variables.iter().map(size).sum::<usize>() > MAX_RESULT_BYTES {
            self.variables.remove(name);
            refuse!("the connection's variables take more than {} MB", MAX_RESULT_BYTES >> 20);
        }
        Ok(())
    }

    fn set_setting(&mut self, name: &str, text: &str) -> Result<()> {
        let (name, default) = known_setting(name)?;
        let upper = text.to_ascii_uppercase();
        let text = match (name, &*upper) {
            (_, "DEFAULT") => default,
            ("@@sql_mode", modes) => {
                match modes.split(',').find(|it| !it.is_empty() && !MODES.contains(it)) {
                    Some(mode) => unsupported!("the SQL mode {mode}"),
                    None => modes,
                }
            }
            ("@@time_zone", "+00:00" | "+0:00" | "SYSTEM" | "UTC") => text,
            ("@@time_zone", _) => unsupported!("time zones"),
            ("@@sql_safe_updates", "OFF" | "0") => "0",
            ("@@sql_safe_updates", _) => unsupported!("safe updates"),
            (_, "ON" | "1") if default == "1" => "1",
            (_, "OFF" | "0") if default == "1" => "0",
            _ if default == "1" => refuse!("Variable '{name}' can't be set to the value of '{text:.64}'"),
            _ => text,
        };
        self.settings.insert(name, text.into());
        Ok(())
    }
}

fn known_setting(name: &str) -> Result<(&'static str, &'static str)> {
    match SETTINGS.iter().find(|own| own.0 == name) {
        Some(&setting) => Ok(setting),
        None => unsupported!("the server's variable {name}"),
    }
}

impl Engine<'_> {
    pub(super) fn select_into(&self, query: &Query, variables: &[Expr]) -> Result<u64> {
        let Some(names) = variables.iter().map(variable_name).collect::<Option<Vec<_>>>() else {
            unsupported!("SELECT INTO anything but variables")
        };
        let mut translator = Translator::new(self, Strictness::Lenient);
        let selected = translator.query(query)?;
        let rows = translator.rows(&selected.sql)?;
        if selected.fields.len() != names.len() {
            refuse!("The used SELECT statements have a different number of columns");
        } else if rows.len() > 1 {
            refuse!("Result consisted of more than one row");
        }
        for ((name, field), value) in names.iter().zip(&selected.fields).zip(rows.iter().flatten()) {
            self.session().set_variable(name, Datum::lenient(value, &field.operand.ty))?;
        }
        Ok(rows.len() as u64)
    }

    /// Runs a `SET`. Every value is worked out before any is assigned.
    pub(super) fn set(&mut self, settings: &[(String, Expr)]) -> Result<()> {
        let value = |(name, expr): &(String, Expr)| match expr {
            Expr::Identifier(word) if name.starts_with("@@") && !word.value.starts_with('@') => {
                Ok(Constant::text(&word.value))
            }
            _ => self.evaluate(expr, Scope::default(), Strictness::Lenient),
        };
        let values = settings.iter().map(value).collect::<Result<Vec<_>>>()?;
        let commits_itself = self.session().is_on("@@autocommit");
        for ((name, _), constant) in settings.iter().zip(values) {
            match name.starts_with("@@") {
                true => self.session().set_setting(name, &constant.datum().text())?,
                false => self.session().set_variable(name, constant.datum())?,
            }
        }
        if !commits_itself && self.session().is_on("@@autocommit") { self.commit() } else { Ok(()) }
    }
}
