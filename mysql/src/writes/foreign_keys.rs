//! Keeping the rows that refer to others true, as InnoDB does after each row.

use super::{Row, Writer, key_values};
use crate::Result;
use crate::error::refuse;
use crate::schema::{Action, KeyPart, Table};
use crate::values::Value;

/// How many tables a change may pass through in InnoDB.
const MAX_CASCADE: usize = 15;

impl Writer<'_> {
    /// Fails if a row is to refer to one that is not there.
    pub(super) fn check_parents(&self, table: &Table, values: &[Value], old: Option<&Row>) -> Result<()> {
        for key in table.foreign_keys.iter().filter(|_| self.checks_foreign_keys()) {
            let (own, theirs) = (parts(&key.columns), parts(&key.parent_columns));
            let wanted = key_values(table, &own, values)?;
            let is_unchanged =
                old.is_some_and(|old| key_values(table, &own, &old.values).is_ok_and(|it| it == wanted));
            let is_own_parent = key.parent == table.name && key_values(table, &theirs, values)? == wanted;
            if is_unchanged || is_own_parent || wanted.contains(&&Value::Null) {
                continue;
            } else if self
                .engine
                .rows_with(&*self.engine.catalog.table(&key.parent)?, &theirs, &wanted)?
                .is_empty()
            {
                refuse!(
                    "Cannot add or update a child row: a foreign key constraint fails (`{}`, `{}`)",
                    table.name,
                    key.name
                );
            }
        }
        Ok(())
    }

    pub(crate) fn check_parents_of_all(&self, table: &Table) -> Result<()> {
        for id in self.engine.row_ids(table)?.iter().filter(|_| !table.foreign_keys.is_empty()) {
            self.check_parents(table, &self.engine.row(table, id)?.unwrap_or_default(), None)?;
        }
        Ok(())
    }

    /// Changes the rows that refer to one which has got new values, or has gone.
    pub(super) fn follow_with_children(
        &mut self,
        table: &Table,
        old: &Row,
        new: Option<&[Value]>,
    ) -> Result<()> {
        let (engine, is_on) = (self.engine, self.checks_foreign_keys());
        for (child, key) in engine.catalog.references(&table.name).filter(|_| is_on) {
            let theirs = parts(&key.parent_columns);
            let before = key_values(table, &theirs, &old.values)?;
            let after = new.map(|new| key_values(table, &theirs, new)).transpose()?;
            let action = if new.is_some() { key.on_update } else { key.on_delete };
            if after.as_ref() == Some(&before) {
                continue;
            }
            for row in engine.rows_with(child, &parts(&key.columns), &before)? {
                if action == Action::Restrict || self.depth == MAX_CASCADE {
                    refuse!(
                        "Cannot delete or update a parent row: a foreign key constraint fails (`{}`, `{}`)",
                        child.name,
                        key.name
                    );
                }
                self.depth += 1;
                let outcome = if action == Action::Cascade && new.is_none() {
                    self.remove_row(child, &row)
                } else {
                    let mut values = row.values.clone();
                    for (at, column) in key.columns.iter().enumerate() {
                        let followed = after.as_ref().filter(|_| action == Action::Cascade);
                        values[child.position(column)?] =
                            followed.map_or(Value::Null, |after| after[at].clone());
                    }
                    self.change_row(child, &row, values).map(drop)
                };
                self.depth -= 1;
                outcome?;
            }
        }
        Ok(())
    }

    fn checks_foreign_keys(&self) -> bool {
        self.engine.session().is_on("@@foreign_key_checks")
    }
}

fn parts(columns: &[String]) -> Vec<KeyPart> {
    columns.iter().map(|column| KeyPart { column: column.clone(), prefix: None }).collect()
}
