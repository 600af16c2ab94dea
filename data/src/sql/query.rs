//! A script's query, as plain data.
//!
//! Its first step runs it to the end and keeps the rows. So a query holds no lock and no cursor, whether a script
//! forgets it, hands it to a delayed command, or destroys its database.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

use nwhost_types::json::Node;
use nwhost_types::{Census, Weigh, weigh};
use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::{Batch, Connection, Statement};

use super::text::TextForm;
use super::{Database, Databases, Result, Value};

const MAX_RESULT_BYTES: usize = 64 << 20;
/// The longest statement that is cached, since one in the cache holds on to SQLite's memory.
const LONGEST_CACHED_SQL: usize = 16 << 10;

/// A script's query: its text, its bound values, and its rows once it has run.
#[derive(Clone, Debug)]
pub struct Query {
    database: Database,
    text: TextForm,
    sql: String,
    columns: Vec<String>,
    /// The bound values, each with its parameter's name if that has one.
    parameters: Vec<(Option<String>, Value)>,
    /// What running the query gave, or `None` until the first step.
    run: Option<Run>,
}

#[derive(Clone, Debug, Default)]
struct Run {
    row: Option<Vec<Value>>,
    rows: VecDeque<Vec<Value>>,
    /// The error that stopped the query after its rows.
    error: Option<String>,
    changes: Option<u64>,
}

weigh! {
    Query { sql, columns, parameters, run }
    Run { row, rows }
}

impl Weigh for Value {
    fn weigh(&self, census: &mut Census) {
        census.add(self.size());
    }
}

impl Databases {
    /// Checks a query and runs nothing. Like SQLite, this reads only the first statement.
    pub fn prepare(&mut self, database: Database, sql: &[u8]) -> Result<Query> {
        if self.is_mysql(&database) {
            let (text, sql, count) = self.prepare_mysql(sql)?;
            let parameters = vec![(None, Value::Null); count];
            return Ok(Query { database, text, sql, columns: Vec::new(), parameters, run: None });
        }
        let text = self.connect(&database)?.text;
        let sql = text.sql(sql)?.into_owned();
        if has_second_statement(&sql) {
            self.warnings.push(format!(
                "only the first statement runs, of `{:.100}`",
                sql.split_whitespace().collect::<Vec<_>>().join(" ")
            ));
        }
        let outline = |statement: &mut Statement<'_>| {
            let name = |at| (statement.parameter_name(at).map(Into::into), Value::Null);
            let columns = statement.column_names().map(Into::into).collect();
            Ok((columns, (1..=statement.parameter_count()).map(name).collect()))
        };
        let (columns, parameters) =
            self.with_connection(&database, |connection| with_statement(connection, &sql, outline))?;
        Ok(Query { database, text, sql, columns, parameters, run: None })
    }

    /// Runs a query, if it has not run since it was reset.
    pub fn execute(&mut self, query: &mut Query) -> Result<()> {
        if query.run.is_some() {
            return Ok(());
        }
        let run = query.run.insert(Run::default());
        if self.is_mysql(&query.database) {
            let outcome = self.execute_mysql(&query.sql, query.parameters.iter().map(|(_, value)| value))?;
            let row = |row: Vec<Option<_>>| {
                row.into_iter().map(|text| text.map_or(Value::Null, Value::Text)).collect()
            };
            (run.rows, run.changes) = (outcome.rows.into_iter().map(row).collect(), outcome.changes);
            self.context
                .steps
                .fetch_add(run.rows.iter().flatten().map(|value| value.size() as u64).sum(), Relaxed);
            return Ok(());
        }
        let mut bytes = 0;
        let outcome = self.with_connection(&query.database, |connection| {
            with_statement(connection, &query.sql, |statement| {
                for (at, (_, value)) in query.parameters.iter().enumerate() {
                    statement.raw_bind_parameter(at + 1, value)?;
                }
                let is_whole = keep_rows(statement, &mut run.rows, &mut bytes)?;
                run.changes = (!statement.readonly()).then(|| connection.changes());
                Ok(is_whole)
            })
        });
        run.error = match outcome {
            Ok(true) => None,
            Ok(false) => Some(format!("the query's rows take more than {} MB", MAX_RESULT_BYTES >> 20)),
            Err(message) => Some(message),
        };
        self.context.steps.fetch_add(bytes as u64, Relaxed);
        run.error.take_if(|_| run.rows.is_empty()).map_or(Ok(()), Err)
    }
}

impl Query {
    /// The query's text, for messages.
    pub fn sql(&self) -> String {
        let sql = Value::Text(self.sql.clone().into());
        self.text
            .string(&sql)
            .map_or_else(|_| self.sql.clone(), |bytes| self.text.script.decode(&bytes).into())
    }

    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    pub fn column_name(&self, column: i32) -> Result<Vec<u8>> {
        let name =
            self.columns.get(column as usize).ok_or_else(|| format!("the query has no column {column}"))?;
        self.text.string(&Value::Text(name.clone().into())).map(Vec::from)
    }

    pub fn parameter_count(&self) -> usize {
        self.parameters.len()
    }

    /// A script's string as this query's database keeps it.
    pub fn string_value(&self, string: &[u8]) -> Value {
        self.text.value(string)
    }

    pub fn json_value(&self, json: &Node) -> Result<Value> {
        self.text.json_value(json)
    }

    /// Binds a parameter by its name. SQLite refuses once the query has begun to run.
    pub fn bind(&mut self, name: &[u8], value: Value) -> Result<()> {
        if self.run.is_some() {
            return Err("the query has run; call SqlResetQuery before you bind it again".into());
        }
        let name = self.text.sql(name)?;
        let at = self.parameters.iter().position(|(own, _)| own.as_deref() == Some(&name));
        self.bind_at(at.ok_or_else(|| format!("the query has no parameter `{name}`"))?, value)
    }

    /// Binds a parameter by its place, counting from 0.
    pub fn bind_at(&mut self, at: usize, value: Value) -> Result<()> {
        let (_, own) =
            self.parameters.get_mut(at).ok_or_else(|| format!("the query has no parameter {at}"))?;
        *own = value;
        Ok(())
    }

    pub fn reset(&mut self, clears_parameters: bool) {
        self.run = None;
        self.parameters.iter_mut().filter(|_| clears_parameters).for_each(|(_, value)| *value = Value::Null);
    }

    /// Moves to the next row of a query that has run. False if there is none.
    pub fn advance(&mut self) -> Result<bool> {
        let Some(run) = &mut self.run else { return Ok(false) };
        run.row = run.rows.pop_front();
        run.error.take_if(|_| run.row.is_none()).map_or(Ok(run.row.is_some()), Err)
    }

    /// Whether [`Self::advance`] has anything more to give.
    pub fn has_more(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.rows.is_empty() || run.error.is_some())
    }

    /// Whether the query stands at a row.
    pub fn has_row(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.row.is_some())
    }

    /// How many rows the query changed, if it is one that writes.
    pub fn changes(&self) -> Option<u64> {
        self.run.as_ref()?.changes
    }

    /// A column of the current row. With no row, each is null.
    pub fn value(&self, column: i32) -> Result<&Value> {
        let Some(row) = self.run.as_ref().and_then(|run| run.row.as_ref()) else { return Ok(&Value::Null) };
        row.get(column as usize).ok_or_else(|| format!("the query has no column {column}"))
    }

    /// A column as a script's string. Text with a letter that no byte stands for is an error.
    pub fn string(&self, column: i32) -> Result<Cow<'_, [u8]>> {
        self.text.string(self.value(column)?)
    }

    /// A column as JSON, or why it is not that.
    pub fn json(&self, column: i32) -> Result<Result<Node>> {
        Ok(match self.value(column)? {
            Value::Null => Ok(Node::Null),
            value => self.text.json(value),
        })
    }
}

/// Runs a statement, and says whether all its rows fit.
fn keep_rows(
    statement: &mut Statement<'_>,
    kept: &mut VecDeque<Vec<Value>>,
    bytes: &mut usize,
) -> rusqlite::Result<bool> {
    let mut rows = statement.raw_query();
    while let Some(row) = rows.next()? {
        let mut values = Vec::with_capacity(row.as_ref().column_count());
        *bytes += size_of_val(&values);
        // In SQLite a thousand columns can share one large value, so the limit holds within a row too.
        for at in 0..row.as_ref().column_count() {
            let value = Value::from(row.get_ref(at)?);
            *bytes += value.size();
            if *bytes > MAX_RESULT_BYTES {
                return Ok(false);
            }
            values.push(value);
        }
        kept.push_back(values);
    }
    Ok(true)
}

/// Whether some SQL has a second statement. Asking SQLite would prepare that, which is enough to run a pragma.
fn has_second_statement(sql: &str) -> bool {
    const ENCLOSED: [(&str, &str); 6] =
        [("'", "'"), ("\"", "\""), ("`", "`"), ("[", "]"), ("--", "\n"), ("/*", "*/")];
    // The body of a trigger has statements of its own.
    let is_trigger = || sql.split_whitespace().take(3).any(|word| word.eq_ignore_ascii_case("trigger"));
    if !sql.trim_end().trim_end_matches(';').contains(';') || is_trigger() {
        return false;
    }
    let (mut rest, mut has_begun, mut has_ended) = (sql, false, false);
    while let Some(letter) = rest.chars().next() {
        let enclosed = ENCLOSED.iter().find(|(start, _)| rest.starts_with(start));
        if letter == ';' {
            has_ended = has_begun;
        } else if !letter.is_whitespace() && !matches!(enclosed, Some(("--" | "/*", _))) {
            if has_ended {
                return true;
            }
            has_begun = true;
        }
        rest = match enclosed {
            Some((start, end)) => rest[start.len()..].split_once(end).map_or("", |(_, after)| after),
            None => &rest[letter.len_utf8()..],
        };
    }
    false
}

/// Lends a prepared statement. The cache refuses text after the statement, so SQL that may have some goes around it.
fn with_statement<T>(
    connection: &Connection,
    sql: &str,
    work: impl FnOnce(&mut Statement<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    if sql.len() > LONGEST_CACHED_SQL || sql.trim_end().trim_end_matches(';').contains(';') {
        work(&mut Batch::new(connection, sql).next()?.ok_or(rusqlite::Error::Empty)?)
    } else {
        work(&mut *connection.prepare_cached(sql)?)
    }
}
