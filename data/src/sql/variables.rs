//! Campaign variables, which are the rows of one table in a campaign's database.

use rusqlite::{OptionalExtension, Params, Row};

use super::{Database, Databases, Result, Value};

pub(super) const TABLE: &str = "db";
pub(super) const SCHEMA: &str = "CREATE TABLE IF NOT EXISTS db (
    varname TEXT NOT NULL, playerid TEXT NOT NULL DEFAULT '', vartype TEXT NOT NULL, payload,
    PRIMARY KEY (varname, playerid))";

/// One name holds one value, whatever its type.
pub struct Variable {
    pub database: Database,
    pub name: String,
    /// Empty for a variable of the whole campaign.
    pub player: String,
}

impl Databases {
    /// The value, if it is set and is of this type.
    pub fn variable(&mut self, variable: &Variable, of_type: &str) -> Result<Option<Value>> {
        if !self.exists(&variable.database) {
            return Ok(None);
        }
        let sql = "SELECT payload FROM db WHERE varname = ? AND playerid = ? AND vartype = ?";
        self.access(variable, sql, (&variable.name, &variable.player, of_type))
    }

    pub fn set_variable(&mut self, variable: &Variable, of_type: &str, value: &Value) -> Result<()> {
        let sql = "REPLACE INTO db (varname, playerid, vartype, payload) VALUES (?, ?, ?, ?)";
        self.access(variable, sql, (&variable.name, &variable.player, of_type, value)).map(drop)
    }

    pub fn delete_variable(&mut self, variable: &Variable) -> Result<()> {
        if !self.exists(&variable.database) {
            return Ok(());
        }
        let sql = "DELETE FROM db WHERE varname = ? AND playerid = ?";
        self.access(variable, sql, (&variable.name, &variable.player)).map(drop)
    }

    fn access(&mut self, variable: &Variable, sql: &str, parameters: impl Params) -> Result<Option<Value>> {
        let context = self.context.clone();
        self.with_connection(&variable.database, |connection| {
            let first = |row: &Row<'_>| row.get_ref(0).map(Value::from);
            context.trusting(|| connection.prepare_cached(sql)?.query_row(parameters, first)).optional()
        })
    }
}
