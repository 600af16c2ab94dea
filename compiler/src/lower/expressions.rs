//! Lowers expressions. A value is a list of variables, one for each cell.

use nwhost_syntax::ast::{BinaryOp, UnaryOp};

use super::builder::Builder;
use crate::constant::Constant;
use crate::ir::{self, Cell, Exit, GlobalId, Op, Var, Vars};
use crate::tree::{Callee, Expr, ExprKind, Link, Ty};

/// Where the cells of a variable or field are.
enum Place {
    Local(Vars),
    Global(GlobalId),
}

impl Builder<'_, '_> {
    /// Lowers an expression that is not inside another.
    pub(super) fn full_value(&mut self, expression: &Expr) -> Vars {
        self.start_expression(expression);
        self.value(expression)
    }

    /// Lowers an expression whose value is dropped.
    pub(super) fn discard(&mut self, expression: &Expr) {
        // Nothing is read after the outermost change.
        match &expression.kind {
            ExprKind::Assign { value, .. } => self.start_expression(value),
            ExprKind::Increment { target, .. } => self.start_expression(target),
            _ => self.start_expression(expression),
        }
        let value = self.value(expression);
        self.charge(usize::from(!value.is_empty())); // MOVSP
    }

    pub(super) fn start_expression(&mut self, expression: &Expr) {
        self.copies_locals = false;
        expression.walk(&mut |part| {
            self.copies_locals |= matches!(part.kind, ExprKind::Assign { .. } | ExprKind::Increment { .. });
        });
    }

    pub(super) fn value(&mut self, expression: &Expr) -> Vars {
        let outer = std::mem::replace(&mut self.span, expression.span);
        let value = match &expression.kind {
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Field(..) => self.read(expression),
            ExprKind::Call(callee, arguments) => self.call(*callee, arguments, expression.ty),
            ExprKind::Action(call) => self.capture(call),
            ExprKind::Unary(op, operand) => self.unary(*op, operand),
            ExprKind::Chain(first, links) => self.chain(first, links),
            ExprKind::Logical(..) => self.truth(expression),
            ExprKind::Conditional { arms, otherwise } => self.conditional(arms, otherwise),
            ExprKind::Assign { target, op, value } => self.assign(target, *op, value),
            ExprKind::Increment { target, by, prefix } => self.increment(target, *by, *prefix),
            ExprKind::Error => unreachable!("a script with errors is not lowered"),
        };
        self.span = outer;
        value
    }

    pub(super) fn constant(&mut self, constant: &Constant) -> Vars {
        self.charge(self.size(constant.ty())); // CONST for each
        self.load(constant)
    }

    fn place(&mut self, path: &Expr) -> Option<Place> {
        let (root, offset) = path.root();
        match root.kind {
            ExprKind::Local(local) => {
                Some(Place::Local(self.locals[&local][offset..][..self.size(path.ty)].into()))
            }
            ExprKind::Global(name) => {
                Some(Place::Global(GlobalId::new(self.unit.global(name, root.ty).index() + offset)))
            }
            _ => None,
        }
    }

    /// Reads a variable, or a field of any value.
    fn read(&mut self, path: &Expr) -> Vars {
        let mut part = path;
        let mut fields = 0;
        while let ExprKind::Field(whole, _) = &part.kind {
            (part, fields) = (whole, fields + 1);
        }
        let Some(place) = self.place(path) else {
            let whole = self.value(part);
            self.charge(fields); // DESTRUCT for each
            return whole[path.root().1..][..self.size(path.ty)].into();
        };
        self.charge(1 + fields); // CPTOPSP or CPTOPBP, and DESTRUCT for each
        match place {
            Place::Local(variables) if self.copies_locals => {
                let copy = self.fresh(path.ty);
                self.copy(&copy, &variables);
                copy
            }
            Place::Local(variables) => variables,
            Place::Global(first) => {
                let value = self.fresh(path.ty);
                value
                    .iter()
                    .zip(first.0..)
                    .for_each(|(&to, cell)| self.emit(Op::LoadGlobal(to, GlobalId(cell))));
                value
            }
        }
    }

    fn write(&mut self, target: &Expr, value: &[Var]) {
        self.charge(1); // CPDOWNSP or CPDOWNBP, or the instruction that adds or takes one
        match self.place(target).expect("the checker allows only variables and their fields as targets") {
            Place::Local(variables) => self.copy(&variables, value),
            Place::Global(first) => self.store_global(first, value),
        }
    }

    pub(super) fn store_global(&mut self, first: GlobalId, value: &[Var]) {
        value
            .iter()
            .zip(first.0..)
            .for_each(|(&from, cell)| self.emit(Op::StoreGlobal(GlobalId(cell), from)));
    }

    fn assign(&mut self, target: &Expr, op: Option<BinaryOp>, value: &Expr) -> Vars {
        let value = match op {
            Some(op) => {
                let old = self.read(target);
                self.apply(&old, op, value)
            }
            None => self.value(value),
        };
        self.write(target, &value);
        value
    }

    fn increment(&mut self, target: &Expr, by: i32, prefix: bool) -> Vars {
        let old = self.read(target);
        let by = self.int(by);
        let new = self.scalar(old[0], ir::BinaryOp::Add, by);
        self.write(target, &[new]);
        if prefix { Vars::from_slice(&[new]) } else { old }
    }

    fn unary(&mut self, op: UnaryOp, operand: &Expr) -> Vars {
        let operand = self.value(operand)[0];
        self.charge(1);
        let cell = self.cell(operand);
        Vars::from_slice(&[self.compute(cell, |to| Op::Unary(to, op.into(), operand))])
    }

    fn chain(&mut self, first: &Expr, links: &[Link]) -> Vars {
        let mut value = self.value(first);
        for link in links {
            // A division by zero points at the divisor, which may be lines below the start of the chain.
            self.span = link.operand.span;
            value = self.apply(&value, link.op, &link.operand);
        }
        value
    }

    fn apply(&mut self, left: &[Var], op: BinaryOp, right: &Expr) -> Vars {
        let right = self.value(right);
        self.charge(1);
        self.binary(left, op, &right)
    }

    fn call(&mut self, callee: Callee, arguments: &[Expr], ty: Ty) -> Vars {
        if let Callee::Function(_) = callee {
            self.charge(self.size(ty)); // RSADD for each
        }
        let again = matches!(callee, Callee::Repeated(_)).then(|| self.block());
        again.into_iter().for_each(|again| self.fall_into(again));
        let values: Vec<_> = arguments.iter().rev().map(|argument| self.value(argument)).collect();
        let arguments = values.into_iter().rev().flatten().collect();
        self.charge(1); // ACTION or JSR
        match callee {
            Callee::Routine(routine) => {
                let results = self.fresh(ty);
                self.emit(Op::Routine { results: results.clone(), routine, arguments });
                results
            }
            Callee::Repeated(routine) => {
                let condition = self.compute(Cell::Int, |to| Op::Routine {
                    results: [to][..].into(),
                    routine,
                    arguments,
                });
                let (nonzero, zero) = (again.expect("it was made above"), self.block());
                self.end(Exit::Branch { condition, nonzero, zero }, zero);
                Vars::new()
            }
            Callee::Function(name) => {
                let (function, returns) = self.unit.functions[&name];
                let results = self.fresh(returns);
                self.emit(Op::Call { results: results.clone(), function, arguments });
                // In old code the body may return another type than the prototype that this call was checked by.
                match (returns, ty) {
                    _ if returns == ty => results,
                    (Ty::Int, Ty::Float) => Vars::from_slice(&[self.widen(results[0])]),
                    _ => self.zero(ty),
                }
            }
        }
    }

    /// Moves a call into a function of its own, whose parameters are the locals that the call mentions.
    fn capture(&mut self, call: &Expr) -> Vars {
        let mentioned = call.locals();
        let mut closure = Builder::new(self.unit, self.source);
        let parameters = closure.take_parameters(mentioned.iter().copied());
        closure.span = call.span;
        closure.full_value(call);
        closure.charge(1); // RETN
        closure.leave(Exit::Return(Vars::new()));
        let closure = closure.finish(parameters, Ty::Void);
        let function = self.unit.add(closure);

        let arguments = mentioned.iter().flat_map(|local| self.locals[local].iter().copied()).collect();
        self.charge(2); // STORE_STATE, JMP
        self.emit(Op::Capture { function, arguments });
        Vars::new()
    }
}
