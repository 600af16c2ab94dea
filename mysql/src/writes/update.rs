//! `UPDATE` and `DELETE`. Each finds all its rows before it changes any.

use std::collections::BTreeSet;

use sqlparser::ast::{Assignment, AssignmentTarget, Expr, ObjectName};

use super::{Row, Writer};
use crate::Result;
use crate::embedded::Engine;
use crate::error::{Strictness, refuse, unsupported};
use crate::schema::Table;
use crate::syntax::{Rows, parts_of};
use crate::translate::{Scope, Source, Translator};
use crate::values::Value;

impl Engine<'_> {
    pub(crate) fn update(&self, rows: &Rows, assignments: &[Assignment]) -> Result<u64> {
        let mut writer = Writer::new(self, rows.ignores_errors);
        let mut translator = Translator::new(self, writer.strictness);
        let clauses = translator.chosen_rows(rows)?;
        let scope = translator.scope().copy();
        let tables: Vec<_> =
            scope.sources.iter().map(|source| source.table.as_ref().map(|it| &*it.0)).collect();
        let fields = scope.sources.iter().flat_map(|source| &source.fields);
        let list: Vec<_> =
            row_ids(&scope.sources).chain(fields.map(|it| translator.write(it.operand.clone()))).collect();
        let mut found = translator.rows(&format!("SELECT {}{clauses}", list.join(", ")))?;
        if self.is_dry {
            found.push(vec![Value::Null; list.len()]);
        }

        // A row that a join finds more than once is changed only the first time.
        let (mut seen, mut changes) = (BTreeSet::new(), Vec::new());
        for mut ids in found {
            let (mut values, mut scope) = (ids.split_off(tables.len()).into_iter(), scope.copy());
            let olds: Vec<Vec<_>> =
                scope.sources.iter().map(|it| values.by_ref().take(it.fields.len()).collect()).collect();
            for (source, old) in scope.sources.iter_mut().zip(&olds) {
                source.fields.iter_mut().zip(old).for_each(|(field, value)| field.set(value.clone()));
            }
            let news = writer.assign(scope, &tables, assignments)?;
            let assigned =
                Vec::from_iter(tables.iter().zip(&news).filter_map(|(table, new)| new.as_ref().and(*table)));
            if BTreeSet::from_iter(assigned.iter().map(|table| &table.name)).len() < assigned.len() {
                unsupported!("an UPDATE of one table under two names");
            }
            for (((table, id), values), new) in tables.iter().zip(ids).zip(olds).zip(news) {
                if let (Some(table), &Value::Integer(number), Some(new)) = (table, &id, new)
                    && seen.insert((&table.name, number))
                {
                    changes.push((table, Row { id, values }, new));
                }
            }
        }
        let change = |(table, old, new): (&&Table, Row, _)| {
            writer.each_row(table, |it| it.change_row(table, &old, new).map(u64::from))
        };
        changes.into_iter().map(change).sum()
    }

    pub(crate) fn delete(&self, rows: &Rows, targets: &[ObjectName]) -> Result<u64> {
        let mut writer = Writer::new(self, rows.ignores_errors);
        let mut translator = Translator::new(self, Strictness::Lenient);
        let clauses = translator.chosen_rows(rows)?;
        let all = &translator.scope().sources;
        let is_plain = rows.order.is_empty() && rows.limit.is_none();
        if if targets.is_empty() { all.len() != 1 } else { !is_plain } {
            refuse!("You have an error in your SQL syntax: such a DELETE takes one table");
        }
        let target = |name| match all
            .iter()
            .find(|source| parts_of(name).is_ok_and(|parts| parts == [&source.name]))
        {
            Some(source) => Ok(source.clone()),
            None => refuse!("Unknown table '{name}' in MULTI DELETE"),
        };
        let sources = if targets.is_empty() {
            all.clone()
        } else {
            targets.iter().map(target).collect::<Result<_>>()?
        };
        let found =
            translator.rows(&format!("SELECT {}{clauses}", Vec::from_iter(row_ids(&sources)).join(", ")))?;

        let mut changes = 0;
        for (at, source) in sources.iter().enumerate() {
            let Some((table, _)) = &source.table else {
                unsupported!("changes through a view or a subquery")
            };
            for id in found.iter().map(|ids| &ids[at]) {
                if let Some(values) = self.row(table, id)? {
                    changes += writer.each_row(table, |it| {
                        it.remove_row(table, &Row { id: id.clone(), values }).map(|()| 1)
                    })?;
                }
            }
        }
        Ok(changes)
    }
}

impl Writer<'_> {
    /// Applies assignments to the row that each source of a scope has. Each sees what those before it have done.
    /// Gives the new values of the sources that were assigned to.
    pub(super) fn assign(
        &self,
        scope: Scope,
        tables: &[Option<&Table>],
        assignments: &[Assignment],
    ) -> Result<Vec<Option<Vec<Value>>>> {
        let values = |source: &Source| {
            Vec::from_iter(source.fields.iter().filter_map(|it| Some(it.operand.known()?.value.clone())))
        };
        let olds: Vec<_> = scope.sources.iter().map(values).collect();
        let (mut translator, mut assigned) =
            (Translator::within(self.engine, scope, self.strictness), BTreeSet::new());
        for assignment in assignments {
            let target = target_of(assignment)?;
            let Some((source, at)) = translator.scope().find(&parts_of(target)?)? else {
                refuse!("Unknown column '{target}'")
            };
            let Some(table) = tables[source] else { unsupported!("changes through a view or a subquery") };
            let (column, expr) = (&table.columns[at], &assignment.value);
            let constant = (!is_default(expr)).then(|| translator.evaluate(expr)).transpose()?;
            let value = match constant {
                _ if self.engine.is_dry => Value::Null,
                Some(own) if own.datum().is_null() && column.is_auto_increment => {
                    refuse!("Column '{target}' cannot be null")
                }
                Some(constant) => self.store(column, constant.datum())?,
                None => self.default(column)?,
            };
            translator.scope().sources[source].fields[at].set(value);
            assigned.insert((source, at));
        }

        let mut news = Vec::new();
        for (source, (old, table)) in olds.iter().zip(tables).enumerate() {
            let mut new = values(&translator.scope().sources[source]);
            let columns = table.iter().flat_map(|table| &table.columns).enumerate().filter(|_| new != *old);
            let stamped: Vec<_> =
                columns.filter(|(at, it)| it.updates_to_now && !assigned.contains(&(source, *at))).collect();
            for (at, column) in stamped {
                new[at] = self.now(column)?;
            }
            news.push(assigned.iter().any(|own| own.0 == source).then_some(new));
        }
        Ok(news)
    }
}

/// The SQL for the number of each source's row.
fn row_ids(sources: &[Source]) -> impl Iterator<Item = String> {
    sources.iter().map(|source| source.table.as_ref().map_or("NULL".into(), |(_, id)| id.clone()))
}

pub(super) fn target_of(assignment: &Assignment) -> Result<&ObjectName> {
    match &assignment.target {
        AssignmentTarget::ColumnName(name) => Ok(name),
        AssignmentTarget::Tuple(_) => {
            refuse!("You have an error in your SQL syntax near '{}'", assignment.target)
        }
    }
}

/// Whether a value is the word `DEFAULT`.
pub(super) fn is_default(expr: &Expr) -> bool {
    matches!(expr, Expr::Identifier(word) if word.quote_style.is_none() && word.value.eq_ignore_ascii_case("DEFAULT"))
}
