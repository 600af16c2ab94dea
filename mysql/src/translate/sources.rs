//! `FROM`: tables, subqueries and joins.

use std::rc::Rc;

use sqlparser::ast::{
    BinaryOperator, Join, JoinConstraint, JoinOperator, ObjectName, Query, TableFactor, TableWithJoins,
};

use super::{Constant, Field, Operand, Source, Translator};
use crate::Result;
use crate::error::{refuse, unsupported};
use crate::schema::{Origin, Table, is_same_name, quoted};
use crate::syntax::{name_of, parse_query, parts_of};
use crate::values::Value;

impl Translator<'_> {
    /// Adds tables to the scope, and gives the clause that joins them.
    pub(crate) fn sources(&mut self, from: &[TableWithJoins]) -> Result<String> {
        let is_dual = |only: &TableWithJoins| {
            only.joins.is_empty() && only.relation.to_string().eq_ignore_ascii_case("DUAL")
        };
        if from.is_empty() || matches!(from, [only] if is_dual(only)) {
            return Ok(String::new());
        }
        let mut parts = Vec::new();
        for tables in from {
            let is_right = |join: &Join| {
                matches!(join.join_operator, JoinOperator::Right(_) | JoinOperator::RightOuter(_))
            };
            let joined = self.joined(tables)?;
            // In SQLite a comma binds as tightly as a join, which only a right join would show.
            parts.push(if from.len() > 1 && tables.joins.iter().any(is_right) {
                format!("({joined})")
            } else {
                joined
            });
        }
        Ok(format!(" FROM {}", parts.join(", ")))
    }

    fn joined(&mut self, tables: &TableWithJoins) -> Result<String> {
        use JoinOperator::{CrossJoin, Inner, Join, Left, LeftOuter, Right, RightOuter, StraightJoin};
        // A join's condition sees only the tables that it joins.
        let others = std::mem::take(&mut self.scope().visible);
        let mut sql = self.factor(&tables.relation)?;
        for join in &tables.joins {
            let (kind, constraint) = match &join.join_operator {
                Join(on) | Inner(on) | CrossJoin(on) | StraightJoin(on) => ("", on),
                Left(on) | LeftOuter(on) if *on != JoinConstraint::None => ("LEFT", on),
                Right(on) | RightOuter(on) if *on != JoinConstraint::None => ("RIGHT", on),
                _ => refuse!("You have an error in your SQL syntax near '{join}'"),
            };
            let left_count = self.scope().visible.len();
            let right = self.factor(&join.relation)?;
            let condition = match constraint {
                JoinConstraint::On(condition) => self.condition(condition)?,
                JoinConstraint::Using(names) => {
                    let names =
                        names.iter().map(|name| Ok(parts_of(name)?.concat())).collect::<Result<_>>()?;
                    self.using(names, left_count, kind == "RIGHT")?
                }
                JoinConstraint::None => "1".into(),
                _ => unsupported!("natural joins"),
            };
            sql = format!("{sql} {kind} JOIN {right} ON {condition}");
        }
        self.scope().visible.splice(..0, others);
        Ok(sql)
    }

    /// The condition of a join with `USING`. Each pair of columns is then one, and comes first.
    fn using(&mut self, names: Vec<String>, left_count: usize, is_right_join: bool) -> Result<String> {
        let mut first = std::mem::take(&mut self.scope().visible);
        let mut second = first.split_off(left_count);
        if is_right_join {
            std::mem::swap(&mut first, &mut second);
        }
        let (mut shared, mut conditions) = (Vec::new(), Vec::new());
        for name in names {
            let scope = self.scope();
            let take = |side: &mut Vec<_>| {
                side.extract_if(.., |at| is_same_name(&scope.field(*at).name, &name)).collect::<Vec<_>>()
            };
            let (&[kept], &[other]) = (&take(&mut first)[..], &take(&mut second)[..]) else {
                refuse!("Column '{name}' in USING is unknown or ambiguous");
            };
            let [left, right] = [kept, other].map(|place| scope.field(place).operand.clone());
            let equal = self.compare(vec![left], &BinaryOperator::Eq, vec![right])?;
            conditions.push(self.write(equal));
            shared.push(kept);
        }
        shared.sort_unstable();
        self.scope().visible = [shared, first, second].concat();
        Ok(conditions.join(" AND "))
    }

    fn factor(&mut self, factor: &TableFactor) -> Result<String> {
        let (source, sql, alias) = match factor {
            TableFactor::Table { name, alias, args: None, .. } => {
                let (source, sql) = self.named(name)?;
                (source, sql, alias.as_ref())
            }
            TableFactor::Derived { lateral: false, subquery, alias: Some(alias), .. } => {
                let (source, sql) = self.derived("", subquery)?;
                (source, sql, Some(alias))
            }
            TableFactor::Derived { alias: None, .. } => {
                refuse!("Every derived table must have its own alias")
            }
            TableFactor::NestedJoin { table_with_joins, alias: None } => {
                return Ok(format!("({})", self.nested(|it| it.joined(table_with_joins))?));
            }
            _ => unsupported!("`{factor}` as a table"),
        };
        let name = match alias {
            Some(alias) if !alias.columns.is_empty() => unsupported!("a list of columns after an alias"),
            Some(alias) => name_of(&alias.name)?.into(),
            None => source.name,
        };
        if self.scope().sources.iter().any(|other| other.name == name) {
            refuse!("Not unique table/alias: '{name}'");
        }
        self.scope().add(Source { name, ..source });
        Ok(sql)
    }

    fn named(&mut self, name: &ObjectName) -> Result<(Source, String)> {
        if let [database, table] = parts_of(name)?[..]
            && database.eq_ignore_ascii_case("information_schema")
        {
            return self.information(table);
        }
        let name = self.engine.table_name(name)?;
        if let Some(at) = self.named_queries.iter().rposition(|own| is_same_name(&own.0, name)) {
            // A named query sees only those that were named before it.
            let later = self.named_queries.split_off(at);
            let derived = self.derived(name, &later[0].1);
            self.named_queries.extend(later);
            derived
        } else if let Some(view) = self.engine.catalog.view(name) {
            let (source, sql) = self.ordered_source(name, &*parse_query(&view.query)?)?;
            let field =
                |name: &String| source.fields.iter().find(|field| is_same_name(&field.name, name)).cloned();
            match view.columns.iter().map(field).collect() {
                Some(fields) => Ok((Source::new(name, fields), sql)),
                None => refuse!("View '{name}' references invalid table(s) or column(s)"),
            }
        } else {
            let (source, sql) = self.table(self.engine.catalog.table(name)?)?;
            Ok((Source { name: name.into(), ..source }, sql))
        }
    }

    pub(crate) fn table(&mut self, table: Rc<Table>) -> Result<(Source, String)> {
        let alias = self.alias();
        let prefix = format!("{alias}.");
        let field = |at: usize| Field {
            origin: Some((table.clone(), at)),
            ..Field::new(&table.columns[at].name, Operand::sql(table.read(at, &prefix), table.type_of(at)))
        };
        let fields: Vec<_> = (0..table.columns.len()).map(field).collect();
        let row_id = format!("{prefix}{}", table.row_id());
        match table.clustered_key().filter(|_| table.is_transactional) {
            Some(key) => {
                for part in &key.parts {
                    let term = self.sort_key(fields[table.position(&part.column)?].operand.clone());
                    self.scope().natural_order.push(term);
                }
            }
            None if table.origin == Origin::SqliteView => {}
            None => self.scope().natural_order.push(row_id.clone()),
        }
        let sql = format!("{} AS {alias}", quoted(&table.name));
        Ok((Source { table: Some((table.clone(), row_id)), ..Source::new(&table.name, fields) }, sql))
    }

    fn derived(&mut self, name: &str, query: &Query) -> Result<(Source, String)> {
        // Without a limit, MariaDB ignores such a query's order.
        match query.limit_clause {
            None if query.order_by.is_some() => {
                self.ordered_source(name, &Query { order_by: None, ..query.clone() })
            }
            _ => self.ordered_source(name, query),
        }
    }

    /// A query that rows come from. It sees no name of the queries around it.
    fn ordered_source(&mut self, name: &str, query: &Query) -> Result<(Source, String)> {
        let outer = std::mem::take(&mut self.scopes);
        let selected = self.query(query);
        self.scopes = outer;
        let (selected, alias) = (selected?, self.alias());
        let mut fields = selected.fields;
        for at in 0..fields.len() {
            if fields[..at].iter().any(|other| is_same_name(&other.name, &fields[at].name)) {
                refuse!("Duplicate column name '{}'", fields[at].name);
            }
            let operand = &mut fields[at].operand;
            *operand = Operand::sql(format!("{alias}.{}", self.write(operand.clone())), operand.ty.clone());
        }
        Ok((Source::new(name, fields), format!("({}) AS {alias}", selected.sql)))
    }

    fn information(&mut self, name: &str) -> Result<(Source, String)> {
        let (listing, alias) = (self.engine.information(name)?, self.alias());
        // The rows go in as one text of JSON, since they could pass the limit on parameters.
        let json = |value: &Value| match value {
            Value::Integer(int) => serde_json::Value::from(*int),
            Value::Text(text) => text.as_str().into(),
            _ => serde_json::Value::Null,
        };
        let rows: serde_json::Value =
            listing.rows.iter().map(|row| row.iter().map(json).collect::<Vec<_>>()).collect();
        let rows = self.write(Constant::text(&rows.to_string()).into());
        let field =
            |(at, (name, ty))| Field::new(name, Operand::sql(format!("({alias}.value ->> {at})"), ty));
        let fields = listing.columns.into_iter().enumerate().map(field).collect();
        Ok((
            Source { is_partial: true, ..Source::new(name, fields) },
            format!("json_each({rows}) AS {alias}"),
        ))
    }
}
