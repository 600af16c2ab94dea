//! Calls: those that choose among their arguments, aggregates, and handing the others to `functions`.

use sqlparser::ast::{
    self, BinaryOperator, DuplicateTreatment, Expr, FunctionArg, FunctionArgExpr, FunctionArgumentClause,
    FunctionArguments, WindowFrameUnits, WindowType,
};

use super::expressions::truth;
use super::queries::clause;
use super::{Constant, Field, Operand, Translator};
use crate::Result;
use crate::error::{Strictness, refuse, unsupported};
use crate::functions::{self, Aggregate, Function};
use crate::schema::is_same_name;
use crate::values::Type;

/// What stands between a call's brackets.
#[derive(Default)]
struct Arguments<'e> {
    values: Vec<&'e Expr>,
    is_star: bool,
    is_distinct: bool,
    clauses: &'e [FunctionArgumentClause],
}

impl Translator<'_> {
    pub(super) fn function(&mut self, call: &ast::Function) -> Result<Operand> {
        let (name, arguments) = (call.name.to_string().to_ascii_uppercase(), Arguments::of(call)?);
        if call.over.is_some() || functions::is_aggregate(&name) {
            return self.aggregate(&name, &arguments, call.over.as_ref());
        } else if arguments.is_star || arguments.is_distinct || !arguments.clauses.is_empty() {
            refuse!("You have an error in your SQL syntax near '{call}'");
        }
        let subtracts = name.contains("SUB");
        match (&*name, &arguments.values[..]) {
            ("IF", [condition, then, otherwise]) => {
                let (condition, results) = (self.condition(condition)?, self.operands(&[then, otherwise])?);
                self.choose(vec![condition], results)
            }
            ("IFNULL" | "NVL", values @ [_, _]) | ("COALESCE", values @ [_, ..]) => {
                let (values, ty) = self.operands(values).and_then(|operands| self.unify(operands))?;
                Ok(Operand::sql(format!("coalesce({}, NULL)", values.join(", ")), ty))
            }
            ("NULLIF", [value, other]) => {
                let (value, other) = (self.expression(value)?, self.row(other)?);
                let copy = self.repeatable(&value)?;
                let equal = self.compare(vec![copy], &BinaryOperator::Eq, other)?;
                let equal = self.write(equal);
                self.choose(vec![equal], vec![Constant::NULL.into(), value])
            }
            ("ISNULL", [value]) => {
                self.expression(value).map(|value| truth(format!("{} IS NULL", self.write(value))))
            }
            ("VALUES" | "VALUE", [Expr::Identifier(column)]) => {
                let mut inserted = self.scopes.iter().flat_map(|scope| &scope.inserted);
                match inserted.find(|field| is_same_name(&field.name, &column.value)) {
                    Some(field) => Ok(field.operand.clone()),
                    None => refuse!("Unknown column '{}' in VALUES()", column.value),
                }
            }
            ("DATE_ADD" | "DATE_SUB" | "ADDDATE" | "SUBDATE", [date, Expr::Interval(interval)]) => {
                let unit = interval.leading_field.as_ref().map(ToString::to_string).unwrap_or_default();
                self.date_add(date, &interval.value, &unit, subtracts)
            }
            ("ADDDATE" | "SUBDATE", [date, days]) => self.date_add(date, days, "DAY", subtracts),
            ("TIMESTAMPADD", [Expr::Identifier(unit), count, date]) => {
                self.date_add(date, count, &unit.value, false)
            }
            ("TIMESTAMPDIFF", [Expr::Identifier(unit), from, to]) => {
                let operands = self.operands(&[from, to])?;
                Ok(self.call(functions::date_difference(&unit.value)?, operands))
            }
            (_, values) => self.named_call(&name, values),
        }
    }

    fn operands(&mut self, values: &[&Expr]) -> Result<Vec<Operand>> {
        values.iter().map(|value| self.expression(value)).collect()
    }

    /// Calls a function, or an operator by its sign.
    pub(super) fn named_call(&mut self, name: &str, values: &[&Expr]) -> Result<Operand> {
        let operands = self.operands(values)?;
        let (function, usual) = (functions::named(self.engine, name, &operands)?, self.strictness);
        if ["/", "%", "DIV", "MOD"].contains(&name)
            && !self.engine.session().has_mode("ERROR_FOR_DIVISION_BY_ZERO")
        {
            self.strictness = Strictness::Lenient;
        }
        let result = self.call(function, operands);
        self.strictness = usual;
        Ok(result)
    }

    pub(super) fn date_add(
        &mut self,
        date: &Expr,
        count: &Expr,
        unit: &str,
        subtracts: bool,
    ) -> Result<Operand> {
        let operands = self.operands(&[date, count])?;
        Ok(self.call(functions::date_add(&operands, unit, subtracts)?, operands))
    }

    /// The SQL that gives a function the values of all the rows of a group.
    pub(super) fn fold(&mut self, function: Function, arguments: Vec<Operand>, order: &str) -> String {
        let callback = self.callback(function, &arguments);
        format!("mysql_fold({}{order})", self.register(callback, arguments))
    }

    fn aggregate(
        &mut self,
        name: &str,
        arguments: &Arguments<'_>,
        over: Option<&WindowType>,
    ) -> Result<Operand> {
        let scope = self.scope();
        if !scope.allows_aggregates {
            refuse!("Invalid use of group function");
        }
        // Within an aggregate every column may be used, and no other aggregate, unless this one is a window's.
        let grouped = scope.grouped.take();
        (scope.has_aggregate, scope.allows_aggregates) =
            (scope.has_aggregate || over.is_none(), over.is_some());
        let (operands, window) = (self.operands(&arguments.values)?, self.window(over)?);
        let operand = match (name, &operands[..]) {
            ("COUNT", []) if arguments.is_star => Operand::sql(format!("count(*){window}"), Type::INT),
            ("COUNT", [only]) if !arguments.is_distinct => {
                Operand::sql(format!("count({}){window}", self.write(only.clone())), Type::INT)
            }
            ("ROW_NUMBER" | "RANK" | "DENSE_RANK", []) => {
                Operand::sql(format!("{name}(){window}"), Type::INT)
            }
            _ => self.own_aggregate(name, arguments, operands, &window)?,
        };
        (self.scope().grouped, self.scope().allows_aggregates) = (grouped, true);
        Ok(operand)
    }

    fn own_aggregate(
        &mut self,
        name: &str,
        arguments: &Arguments<'_>,
        operands: Vec<Operand>,
        window: &str,
    ) -> Result<Operand> {
        let most_bytes =
            self.engine.session().setting("@@group_concat_max_len").parse().unwrap_or(usize::MAX);
        let mut aggregate =
            Aggregate { name, is_distinct: arguments.is_distinct, separator: ",".into(), most_bytes };
        let mut order = Vec::new();
        for own in arguments.clauses {
            match own {
                _ if name != "GROUP_CONCAT" => refuse!("You have an error in your SQL syntax near '{own}'"),
                FunctionArgumentClause::Separator(text)
                    if let Some(text) = text.value.clone().into_string() =>
                {
                    aggregate.separator = text;
                }
                FunctionArgumentClause::OrderBy(terms) => {
                    // A number there counts the aggregate's own arguments.
                    let own = operands.iter().map(|operand| Field::new("", operand.clone())).collect();
                    let results = std::mem::replace(&mut self.scope().results, own);
                    order = self.order(terms)?;
                    self.scope().results = results;
                }
                _ => unsupported!("`{own}` in GROUP_CONCAT"),
            }
        }
        if name == "GROUP_CONCAT" {
            let distinct = operands.iter().filter(|_| arguments.is_distinct);
            order.extend(distinct.map(|operand| self.sort_key(operand.clone())).collect::<Vec<_>>());
            order.extend(self.scope().natural_order.clone());
        }
        let (function, when_empty) = aggregate.function(&operands)?;
        let ty = function.ty.clone();
        let folded = self.fold(function, operands, &clause(" ORDER BY", &order));
        Ok(Operand::sql(format!("coalesce({folded}{window}, {when_empty})"), ty))
    }

    fn window(&mut self, over: Option<&WindowType>) -> Result<String> {
        let window = match over {
            None => return Ok(String::new()),
            Some(WindowType::WindowSpec(window)) if window.window_name.is_none() => window,
            Some(_) => unsupported!("named windows"),
        };
        let parts = self.operands(&Vec::from_iter(&window.partition_by))?;
        let parts: Vec<_> = parts.into_iter().map(|part| self.sort_key(part)).collect();
        let frame = match &window.window_frame {
            None => String::new(),
            Some(frame) if frame.units == WindowFrameUnits::Rows => {
                let end = frame.end_bound.as_ref().map_or("CURRENT ROW".into(), ToString::to_string);
                format!(" ROWS BETWEEN {} AND {end}", frame.start_bound)
            }
            Some(_) => unsupported!("a window's RANGE"),
        };
        if !frame.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == ' ') {
            refuse!("You have an error in your SQL syntax near '{frame}'");
        }
        Ok(format!(
            " OVER ({}{}{frame})",
            clause("PARTITION BY", &parts),
            clause(" ORDER BY", &self.order(&window.order_by)?)
        ))
    }
}

impl<'e> Arguments<'e> {
    fn of(call: &'e ast::Function) -> Result<Self> {
        let list = match &call.args {
            FunctionArguments::None => return Ok(Self::default()),
            FunctionArguments::List(list) if call.parameters == FunctionArguments::None => list,
            _ => refuse!("You have an error in your SQL syntax near '{call}'"),
        };
        let is_distinct = list.duplicate_treatment == Some(DuplicateTreatment::Distinct);
        let mut arguments = Self { is_distinct, clauses: &list.clauses, ..Self::default() };
        for argument in &list.args {
            match argument {
                FunctionArg::Unnamed(FunctionArgExpr::Expr(value)) => arguments.values.push(value),
                FunctionArg::Unnamed(FunctionArgExpr::Wildcard) if list.args.len() == 1 && !is_distinct => {
                    arguments.is_star = true
                }
                _ => refuse!("You have an error in your SQL syntax near '{argument}'"),
            }
        }
        Ok(arguments)
    }
}
