//! `SELECT`, with its grouping, order, limit and unions.

use sqlparser::ast::{
    self, Distinct, Expr, GroupByExpr, LimitClause, OrderByExpr, OrderByKind, OrderBySort, Query, Select,
    SelectItem, SelectItemQualifiedWildcardKind, SetExpr, SetOperator, SetQuantifier,
};

use super::{Constant, Field, Operand, Scope, Translator};
use crate::Result;
use crate::error::{refuse, unsupported};
use crate::functions::Function;
use crate::syntax::{Rows, name_of, parts_of};
use crate::values::{Type, numbers};

/// SQLite's own limit.
const MAX_COLUMNS: usize = 2000;

/// A translated query. The operand of each field is the name that its column has in SQLite.
pub(crate) struct Selected {
    pub(crate) sql: String,
    pub(crate) fields: Vec<Field>,
}

impl Translator<'_> {
    pub(crate) fn query(&mut self, query: &Query) -> Result<Selected> {
        let named_before = self.named_queries.len();
        for (with, named) in
            query.with.iter().flat_map(|with| with.cte_tables.iter().map(move |it| (with, it)))
        {
            if with.recursive || !named.alias.columns.is_empty() {
                unsupported!("WITH RECURSIVE, or a list of columns after WITH");
            }
            self.named_queries.push((name_of(&named.alias.name)?.into(), (*named.query).clone()));
        }
        let order = match query.order_by.as_ref().map(|order| &order.kind) {
            None => &[][..],
            Some(OrderByKind::Expressions(order)) => order,
            Some(OrderByKind::All(_)) => unsupported!("ORDER BY ALL"),
        };
        let (limit, offset) = match &query.limit_clause {
            _ if query.fetch.is_some() || query.for_clause.is_some() => unsupported!("FETCH"),
            None => (None, None),
            Some(LimitClause::OffsetCommaLimit { offset, limit }) => (Some(limit), Some(offset)),
            Some(LimitClause::LimitOffset { limit: Some(limit), offset, .. }) => {
                (Some(limit), offset.as_ref().map(|offset| &offset.value))
            }
            Some(clause) => refuse!("You have an error in your SQL syntax near '{clause}'"),
        };
        let mut selected = self.body(&query.body, order)?;
        selected.sql += &self.limit(limit, offset)?;
        self.named_queries.truncate(named_before);
        Ok(selected)
    }

    /// The clauses with which SQLite finds the rows of an `UPDATE` or a `DELETE`. Their tables are then in scope.
    pub(crate) fn chosen_rows(&mut self, rows: &Rows) -> Result<String> {
        let (from, filter) = (self.sources(&rows.from)?, self.filter(rows.filter.as_ref())?);
        let mut order = self.order(&rows.order)?;
        order.extend(self.scope().natural_order.clone());
        Ok(format!(
            "{from} WHERE {filter}{}{}",
            clause(" ORDER BY", &order),
            self.limit(rows.limit.as_ref(), None)?
        ))
    }

    fn body(&mut self, body: &SetExpr, order: &[OrderByExpr]) -> Result<Selected> {
        self.scopes.push(Scope::default());
        let selected = self.nested(|this| match body {
            SetExpr::Select(select) => this.select(select, order),
            SetExpr::Query(query) => this.query(query).and_then(|inner| this.ordered(inner, false, order)),
            SetExpr::SetOperation { left, op, set_quantifier, right } => {
                let is_all = *set_quantifier == SetQuantifier::All;
                let verb = match op {
                    // SQLite would sort a union to find what repeats, and MySQL keeps the first of each in its place.
                    SetOperator::Union => "UNION ALL",
                    SetOperator::Except if !is_all => "EXCEPT",
                    SetOperator::Intersect if !is_all => "INTERSECT",
                    _ => unsupported!("{op} {set_quantifier}"),
                };
                let sides = [this.body(left, &[])?, this.body(right, &[])?];
                let combined = this.combine(sides, verb)?;
                this.ordered(combined, !is_all, order)
            }
            _ => unsupported!("`{body:.40}` as a query"),
        });
        self.scopes.pop();
        let selected = selected?;
        self.count_made(selected.sql.len()).map(|()| selected)
    }

    fn combine(&mut self, sides: [Selected; 2], verb: &str) -> Result<Selected> {
        let [left, right] = sides.each_ref().map(|side| &side.fields);
        if left.len() != right.len() {
            refuse!("The used SELECT statements have a different number of columns");
        }
        let types =
            left.iter().zip(right).map(|(left, right)| Type::of_any([&left.operand.ty, &right.operand.ty]));
        let types = types.collect::<Result<Vec<_>>>()?;
        let [left, right] = sides.map(|Selected { sql, mut fields }| {
            for (field, ty) in fields.iter_mut().zip(&types) {
                *field = Field::new(&field.name, self.convert(field.operand.clone(), ty));
            }
            let (list, fields) = self.project(fields, true);
            Selected { sql: format!("SELECT {list} FROM ({sql})"), fields }
        });
        Ok(Selected { sql: format!("{} {verb} {}", left.sql, right.sql), fields: left.fields })
    }

    /// Sorts the results of a query that has no `FROM` of its own.
    fn ordered(&mut self, inner: Selected, is_distinct: bool, order: &[OrderByExpr]) -> Result<Selected> {
        self.scope().results.clone_from(&inner.fields);
        let (order, distinct) =
            (clause(" ORDER BY", &self.order(order)?), if is_distinct { "DISTINCT" } else { "" });
        Ok(Selected { sql: format!("SELECT {distinct} * FROM ({}){order}", inner.sql), ..inner })
    }

    fn select(&mut self, select: &Select, order: &[OrderByExpr]) -> Result<Selected> {
        let group_by = match &select.group_by {
            _ if select.into.is_some() => unsupported!("this form of SELECT INTO"),
            _ if select.projection.is_empty() || matches!(select.distinct, Some(Distinct::On(_))) => {
                refuse!("You have an error in your SQL syntax after SELECT")
            }
            GroupByExpr::Expressions(terms, modifiers) if modifiers.is_empty() => terms,
            other => unsupported!("{other}"),
        };
        let (from, mut filter) = (self.sources(&select.from)?, self.filter(select.selection.as_ref())?);
        self.scope().allows_aggregates = true;
        let mut fields = Vec::new();
        for item in &select.projection {
            fields.extend(self.item(item)?);
            if fields.len() > MAX_COLUMNS {
                unsupported!("queries of more than {MAX_COLUMNS} columns");
            }
        }
        let mut grouped: Vec<_> =
            fields.iter().filter_map(|it| it.operand.as_sql().map(String::from)).collect();
        let is_distinct = select.distinct == Some(Distinct::Distinct);
        let (list, fields) = self.project(fields, is_distinct);
        self.scope().results.clone_from(&fields);

        let mut groups = Vec::new();
        for term in group_by {
            let operand = self.numbered_result(term)?.map_or_else(|| self.expression(term), Ok)?;
            grouped.extend(operand.as_sql().map(String::from));
            groups.push(self.sort_key(operand));
        }
        self.scope().grouped = Some(grouped);
        let mut having =
            Vec::from_iter(select.having.as_ref().map(|having| self.condition(having)).transpose()?);
        self.scope().grouped = None;
        if groups.is_empty() && !self.scope().has_aggregate {
            filter = having.drain(..).fold(filter, |filter, having| format!("{filter} AND {having}"));
        }

        // MariaDB sorts groups, and finds other rows in the order of their primary key.
        let mut order = self.order(order)?;
        let scope = self.scope();
        order.extend(if groups.is_empty() && !scope.has_aggregate {
            scope.natural_order.clone()
        } else {
            groups.clone()
        });
        let clauses = [(" GROUP BY", &groups), (" HAVING", &having), (" ORDER BY", &order)];
        let (clauses, distinct) =
            (clauses.map(|(name, terms)| clause(name, terms)), if is_distinct { "DISTINCT" } else { "" });
        Ok(Selected {
            sql: format!("SELECT {distinct} {list}{from} WHERE {filter}{}", clauses.concat()),
            fields,
        })
    }

    fn item(&mut self, item: &SelectItem) -> Result<Vec<Field>> {
        let (expr, alias) = match item {
            SelectItem::UnnamedExpr(expr) => (expr, None),
            SelectItem::ExprWithAlias { expr, alias } => (expr, Some(name_of(alias)?)),
            _ => return self.wildcard(item),
        };
        let field = match self.column(expr)? {
            Some(field) => field.clone(),
            None => Field::new("", self.expression(expr)?),
        };
        let own_name = || match expr {
            _ if !field.name.is_empty() => field.name.clone(),
            Expr::Value(literal) if let Some(text) = literal.value.clone().into_string() => text,
            _ => expr.to_string(),
        };
        Ok(vec![Field { name: alias.map_or_else(own_name, String::from), ..field }])
    }

    fn wildcard(&mut self, item: &SelectItem) -> Result<Vec<Field>> {
        let scope = self.scope();
        match item {
            _ if scope.sources.iter().any(|it| it.is_partial) => {
                unsupported!("all columns of information_schema")
            }
            _ if scope.sources.is_empty() => refuse!("No tables used"),
            SelectItem::Wildcard(_) => {
                Ok(scope.visible.iter().map(|&place| scope.field(place).clone()).collect())
            }
            SelectItem::QualifiedWildcard(SelectItemQualifiedWildcardKind::ObjectName(name), _) => {
                let parts = parts_of(name)?;
                match scope.sources.iter().find(|source| parts.last() == Some(&&*source.name)) {
                    Some(source) => Ok(source.fields.clone()),
                    None => refuse!("Unknown table '{name}'"),
                }
            }
            _ => unsupported!("`{item}` as a column"),
        }
    }

    /// Writes the list of a `SELECT`, and gives the fields by which its results are read.
    fn project(&mut self, mut fields: Vec<Field>, are_compared: bool) -> (String, Vec<Field>) {
        let mut list = Vec::new();
        for field in &mut fields {
            let operand =
                if are_compared { self.settle(field.operand.clone()) } else { field.operand.clone() };
            let (alias, ty) = (self.alias(), operand.ty.clone());
            list.push(format!("{} COLLATE {} AS {alias}", self.write(operand), ty.sqlite_collation()));
            field.operand = Operand::sql(alias, ty);
        }
        (list.join(", "), fields)
    }

    fn filter(&mut self, filter: Option<&Expr>) -> Result<String> {
        filter.map_or(Ok("1".into()), |filter| self.condition(filter))
    }

    /// The result that a term such as the 2 of `ORDER BY 2` stands for.
    fn numbered_result(&mut self, term: &Expr) -> Result<Option<Operand>> {
        if matches!(term, Expr::UnaryOp { op: ast::UnaryOperator::Minus, expr } if whole_number(expr).is_some())
        {
            refuse!("Unknown column '{term}'");
        }
        let Some(number) = whole_number(term) else { return Ok(None) };
        match self.scope().results.get((number as usize).wrapping_sub(1)) {
            Some(field) => Ok(Some(field.operand.clone())),
            None => refuse!("Unknown column '{number}'"),
        }
    }

    pub(super) fn order(&mut self, order: &[OrderByExpr]) -> Result<Vec<String>> {
        let term = |OrderByExpr { expr, options, .. }: &OrderByExpr| {
            let operand = match expr {
                Expr::Identifier(name) if let Some(field) = self.scope().result(name_of(name)?) => {
                    field.operand.clone()
                }
                _ => self.numbered_result(expr)?.map_or_else(|| self.expression(expr), Ok)?,
            };
            Ok(self.sort_key(operand) + if options.sort == Some(OrderBySort::Desc) { " DESC" } else { "" })
        };
        order.iter().map(term).collect()
    }

    /// The SQL that sorts and groups as an operand does. An enum sorts by its number, and a time by its length.
    pub(super) fn sort_key(&mut self, operand: Operand) -> String {
        let operand = match operand.ty {
            Type::Enum(_) => self.convert(operand, &Type::UNSIGNED),
            Type::Time(_) => self.microseconds(operand),
            _ => self.settle(operand),
        };
        let collation = operand.ty.sqlite_collation();
        format!("{} COLLATE {collation}", self.write(operand))
    }

    pub(super) fn microseconds(&mut self, time: Operand) -> Operand {
        self.call(Function::new(Type::INT, |it| Ok(it[0].duration()?.map(|own| own.0))), vec![time])
    }

    /// Rounds away the digits that a quotient carries beyond its scale.
    pub(super) fn settle(&mut self, operand: Operand) -> Operand {
        let Type::Decimal { scale, is_rounded: false } = operand.ty else { return operand };
        let round =
            Function::new(Type::decimal(scale), move |it| Ok(numbers::round(&it[0].decimal()?, scale)));
        self.call(round, vec![operand])
    }

    fn limit(&mut self, limit: Option<&Expr>, offset: Option<&Expr>) -> Result<String> {
        let mut sql = String::new();
        for (name, expr) in [("LIMIT", limit), ("OFFSET", offset)] {
            let count = match expr {
                None => continue,
                Some(expr) if let Some(count) = whole_number(expr) => count.min(i64::MAX as u64) as i64,
                Some(expr @ Expr::Value(literal)) if matches!(literal.value, ast::Value::Placeholder(_)) => {
                    self.evaluate(expr)?.datum().int()?
                }
                Some(other) => refuse!("You have an error in your SQL syntax near '{name} {other}'"),
            };
            if count < 0 {
                refuse!("Incorrect arguments to {name}");
            }
            sql += &format!(" {name} {}", self.write(Constant::int(count).into()));
        }
        Ok(sql)
    }
}

fn whole_number(expr: &Expr) -> Option<u64> {
    let Expr::Value(literal) = expr else { return None };
    if let ast::Value::Number(digits, _) = &literal.value { digits.parse().ok() } else { None }
}

/// A clause such as `ORDER BY`, or nothing if it has no terms.
pub(super) fn clause(name: &str, terms: &[String]) -> String {
    if terms.is_empty() { String::new() } else { format!("{name} {}", terms.join(", ")) }
}
