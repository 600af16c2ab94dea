//! Lints that need no knowledge of the game: slips in control flow, and code that does nothing.

use memchr::memmem;
use nwhost_syntax::ast::UnaryOp;
use rustc_hash::FxHashSet;

use super::flow::{has_label, holds, sequence};
use super::levels::Comments;
use super::unit::{self, Unit};
use super::{Lint, Pass};
use crate::tree::{Expr, ExprKind, Stmt, StmtKind};
use crate::{Checked, Diagnostic, FileId, Span};

impl<'a> Pass<'a> {
    pub(super) fn statements(&mut self, unit: &'a Unit<'a>, comments: &Comments) {
        let disabling = self.disabling_return(unit);
        unit.function.body.walk(&mut |statement| {
            match &statement.kind {
                StmtKind::Block(statements) => self.unreachable(statements, disabling),
                StmtKind::If { arms, .. } => arms.iter().for_each(|arm| self.condition(&arm.0, true)),
                StmtKind::Loop(it) => self.condition(&it.condition, true),
                StmtKind::Switch { value, body, .. } => self.switch(value, body, comments),
                StmtKind::Expression(value) => self.unused_value(value),
                _ => {}
            }
            statement.own_expressions(|value| value.walk(&mut |inner| self.compared_constant(inner)));
        });
        if self.wants(Lint::UnusedVariable, true) {
            self.unused_variables(unit);
        }
    }

    fn unreachable(&mut self, statements: &[Stmt], meant: Option<Span>) {
        // The compiler asks for a last `return`, and a `break` after one is a habit.
        let is_code = |it: &&Stmt| match &it.kind {
            StmtKind::Break | StmtKind::Return(_) => false,
            StmtKind::Block(inner) => !inner.is_empty(),
            _ => true,
        };
        for run in statements.split(has_label).filter(|run| run.len() > 1) {
            let Some(end) = run[..run.len() - 1].iter().position(|statement| !statement.exits().falls) else {
                continue;
            };
            if let Some(dead) = run[end + 1..].iter().find(is_code) {
                let finding = Lint::UnreachableCode.at(dead.span, "this never runs");
                self.report(
                    meant != Some(run[end].span),
                    finding.label(run[end].span, "nothing gets past this").hint("remove it, or move it up"),
                );
            }
        }
    }

    /// Drops what the other lints have found in code that a `return` disables on purpose.
    pub(super) fn leave_out_disabled_code(&mut self, unit: &Unit) {
        let Some(end) = self.disabling_return(unit) else { return };
        let is_disabled =
            |at: Span| at.file == end.file && (end.end..unit.function.body.span.end).contains(&at.start);
        let is_about_it = |it: &Diagnostic| it.labels.first().is_some_and(|label| label.0 == end);
        self.found.retain(|finding| !is_disabled(finding.span) || is_about_it(finding));
    }

    /// The `return` with which a builder has switched off the rest of a function. It stands in the function's own
    /// block, and computes nothing unless it comes first. Any other that has code after it is more likely a slip.
    fn disabling_return(&self, unit: &Unit) -> Option<Span> {
        let StmtKind::Block(statements) = &unit.function.body.kind else { return None };
        let place = statements.iter().position(|it| matches!(it.kind, StmtKind::Return(_)))?;
        let first = &statements[place];
        let computes = matches!(&first.kind, StmtKind::Return(Some(value)) if value.as_constant().is_none());
        let is_slip =
            statements[..place].last().is_some_and(|before| computes || self.lacks_braces(before, first));
        (!is_slip).then_some(first.span)
    }

    /// Whether the statement after an `if` is laid out as part of its body: on the same line, or indented alike.
    fn lacks_braces(&self, before: &Stmt, next: &Stmt) -> bool {
        fn last_body(statement: &Stmt) -> Option<&Stmt> {
            let StmtKind::If { arms, otherwise } = &statement.kind else { return None };
            let body = otherwise.as_deref().or(arms.last().map(|arm| &arm.1));
            body.filter(|body| !matches!(body.kind, StmtKind::Block(_)))
        }
        let (text, place) =
            (self.compiler.text(FileId(next.span.file)), |it: &Stmt| self.compiler.locate(it.span));
        std::iter::successors(last_body(before), |body| last_body(body)).any(|body| {
            text.line(body.span.end) == text.line(next.span.start) || place(body).column == place(next).column
        })
    }

    fn condition(&mut self, condition: &Expr, is_whole: bool) {
        match &condition.kind {
            ExprKind::Logical(_, operands) => operands.iter().for_each(|it| self.condition(it, false)),
            ExprKind::Unary(UnaryOp::Not, operand) => self.condition(operand, false),
            ExprKind::Assign { op: None, target, value } => {
                let before = self.text(Span { end: target.span.start, ..condition.span });
                // Parentheses that the grammar does not ask for say that it is meant.
                if before.iter().filter(|&&byte| byte == b'(').count() <= usize::from(!is_whole) {
                    let is_computed = holds(value, |inner| matches!(inner.kind, ExprKind::Call(..)));
                    let finding =
                        Lint::AssignmentInCondition.at(condition.span, "this condition assigns a value");
                    self.report(
                        !is_computed,
                        finding.hint("did you mean `==`? If not, put it in a second pair of parentheses"),
                    );
                }
            }
            _ => {}
        }
    }

    fn switch(&mut self, value: &'a Expr, body: &Stmt, comments: &Comments) {
        let StmtKind::Block(statements) = &body.kind else { return };
        let text = self.compiler.text(FileId(body.span.file));
        let labels: Vec<_> = (0..statements.len()).filter(|&at| statements[at].is_label()).collect();
        let constants = labels.iter().map(|&at| statements[at].span).filter_map(|label| {
            let keyword = text.token_after(Span { end: label.start, ..label });
            self.constant_beside(value, text.token_after(keyword))
        });
        let compiler = self.compiler;
        let is_allowed = |lint, at| comments.allows(compiler, lint, at);
        let constants: Vec<_> = constants.filter(|it| !is_allowed(Lint::WrongConstant, it.1.span)).collect();
        self.report_first(constants);

        let ends = labels.iter().skip(1).copied().chain([statements.len()]);
        let cases: Vec<_> = labels
            .iter()
            .zip(ends)
            .map(|(&start, end)| (&statements[start], &statements[start + 1..end]))
            .collect();
        let cases: Vec<_> = cases.into_iter().filter(|case| !case.1.iter().all(is_empty)).collect();
        let falls = |run: &[Stmt]| sequence(run, &|_| false).falls;
        let falling: Vec<_> = cases
            .windows(2)
            .filter(|pair| falls(pair[0].1) && !is_allowed(Lint::MissingBreak, pair[0].0.span))
            .collect();
        let mut findings = Vec::new();
        for pair in &falling {
            let [(label, run), (next, next_run)] = [pair[0], pair[1]];
            let written = self.text(label.span.to(next.span)).to_ascii_lowercase();
            let is_explained = ["fall", "no break", "drop through"]
                .iter()
                .any(|it| memmem::find(&written, it.as_bytes()).is_some());
            if is_explained || matches!(next_run[0].kind, StmtKind::Break) {
                continue;
            }
            // A ladder, in which every case adds to the next, is a common design.
            let is_odd_one =
                falling.len() == 1 && run.iter().all(|it| !it.exits().breaks && !it.exits().returns);
            let finding = Lint::MissingBreak.at(label.span, "this case runs on into the next");
            let hint = "end it with `break;`, or with the comment `// falls through`";
            let is_sure = is_wasted(run, next_run).unwrap_or(is_odd_one);
            findings.push((is_sure, finding.label(next.span, "into this one").hint(hint)));
        }
        self.report_first(findings);
    }

    fn unused_value(&mut self, value: &Expr) {
        let acts = |it: &Expr| {
            matches!(it.kind, ExprKind::Call(..) | ExprKind::Assign { .. } | ExprKind::Increment { .. })
        };
        if matches!(value.kind, ExprKind::Chain(..)) || !holds(value, acts) {
            let finding = Lint::UnusedValue.at(value.span, "this value is not used");
            self.report(true, finding.hint("to store it, use `=` or `+=`; if not, remove it"));
        }
    }

    fn unused_variables(&mut self, unit: &Unit<'a>) {
        let function = unit.function;
        // Each mention counts one up, and each that only sets the variable one down.
        let mut reads = vec![0; function.locals.len()];
        let mut count = |value: &Expr| match &value.kind {
            ExprKind::Local(local) => reads[*local] += 1,
            ExprKind::Assign { target, op: None, .. } => {
                if let ExprKind::Local(local) = target.kind {
                    reads[local] -= 1;
                }
            }
            _ => {}
        };
        function.body.expressions(&mut |value| value.walk(&mut count));
        for (local, _) in function.locals.iter().zip(reads).skip(function.parameters).filter(|it| it.1 == 0) {
            let message = format!("`{}` is never read", self.compiler.names.spelling(local.name.name));
            self.report(true, Lint::UnusedVariable.at(local.name.span, message).hint("remove it"));
        }
    }

    pub(super) fn unused_functions(&mut self, script: &'a Checked) {
        let Some(entry) = script.entry_point else { return };
        if !self.wants(Lint::UnusedFunction, true) || script.has_errors() {
            return;
        }
        let reached: FxHashSet<_> =
            script.reach(&[entry.name()]).functions.iter().map(|it| it.name.name).collect();
        for name in
            self.units.own(script).map(|unit| unit.function.name).filter(|it| !reached.contains(&it.name))
        {
            let message = format!("this script never calls `{}`", self.compiler.names.spelling(name.name));
            self.report(
                true,
                Lint::UnusedFunction.at(name.span, message).hint("remove it, or move it to an include"),
            );
        }
    }
}

fn is_empty(statement: &Stmt) -> bool {
    matches!(&statement.kind, StmtKind::Block(inner) if inner.is_empty())
}

/// If a case ends by setting a variable, whether the next starts by setting it anew or by using it.
fn is_wasted(case: &[Stmt], next: &[Stmt]) -> Option<bool> {
    fn assignment(statement: &Stmt) -> Option<(&Expr, &Expr)> {
        if let StmtKind::Expression(whole) = &statement.kind { unit::assignment(whole) } else { None }
    }
    let ((variable, _), (target, value)) = (assignment(case.last()?)?, assignment(next.first()?)?);
    match holds(value, |inner| inner.kind == variable.kind) {
        true => Some(false),
        false => (target.kind == variable.kind).then_some(true),
    }
}
