//! Calls to script functions and routines, and closures.

use std::rc::Rc;

use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use nwhost_compiler::ir::{FunctionId, RoutineId, Var};

use super::{MAX_REGISTER_RESULTS, Translator, type_of};
use crate::Trap;
use crate::backend::Tier;
use crate::body::Step;
use crate::jit::Slot;
use crate::runtime::helpers::{self, RoutineCall};

impl Translator<'_> {
    pub(super) fn call(&mut self, function: FunctionId, step: &Step) -> Result<(), Trap> {
        let levels = self.request.levels as i64 + i64::from(step.site.depth);
        let mut arguments = vec![self.budget(), self.emit.ins().iadd_imm_s(self.flow.levels_left, -levels)];
        arguments.extend(self.values(&step.inputs));
        // Quick code calls even itself through the slot, so that a long recursion moves on to better code.
        let call = if function == self.request.function && self.request.counts_heat.is_none() {
            self.emit.ins().call(self.own, &arguments)
        } else {
            let slot = self.jit.slot(self.machine, function)?;
            let (code, signature) =
                (self.code_of(function, &slot), self.emit.import_signature(slot.signature.clone()));
            self.emit.ins().call_indirect(signature, code, &arguments)
        };
        let results = self.emit.inst_results(call).to_vec();
        self.resume_with(results[0]);
        self.check_budget();
        for (at, &output) in step.outputs.iter().enumerate() {
            let value = if step.outputs.len() <= MAX_REGISTER_RESULTS {
                results[at + 1]
            } else {
                let word = self.emit.load_cell(I64, &self.machine.large_result[at]);
                self.emit.narrow(word, type_of(self.body.cell(output)))
            };
            self.define(output, value);
        }
        Ok(())
    }

    fn code_of(&mut self, function: FunctionId, slot: &Slot) -> Value {
        if slot.tier.get() == Some(Tier::Optimised) && slot.code.get() != slot.stub {
            return self.emit.constant(I64, slot.code.get() as u64);
        }
        let number = self.emit.constant(I32, function.0.into());
        self.emit.store_cell(&self.machine.callee, number);
        self.emit.load_cell(I64, &slot.code)
    }

    pub(super) fn routine_step(&mut self, routine: RoutineId, step: &Step) {
        let arguments = self.values(&step.inputs);
        let types: Vec<_> = step.outputs.iter().map(|&output| type_of(self.body.cell(output))).collect();
        let results = self.routine(routine, &arguments, &types);
        step.outputs.iter().zip(results).for_each(|(&output, value)| self.define(output, value));
    }

    pub(super) fn routine(
        &mut self,
        routine: RoutineId,
        arguments: &[Value],
        results: &[Type],
    ) -> Vec<Value> {
        let call = Rc::new(RoutineCall {
            machine: self.machine,
            binding: self.jit.routines[routine.index()].binding,
            cells: arguments.len().max(results.len()),
            site: self.jit.number_site(self.site),
        });
        // Rust may not be lent cells that were never written.
        let mut cells = arguments.to_vec();
        cells.resize_with(call.cells, || self.emit.constant(I64, 0));
        let words = [self.emit.address(&*call), self.emit.store_list(&cells), self.budget()];
        let budget = self.emit.call_rust(self.jit.routine_caller, &words);
        self.jit.routine_calls.push(call);
        self.resume_with(budget);
        self.leave_if_unwinding(budget);
        results.iter().enumerate().map(|(at, &ty)| self.emit.list_item(at, ty)).collect()
    }

    pub(super) fn capture(&mut self, function: FunctionId, arguments: &[Var]) {
        let arguments = self.values(arguments);
        let [list, count] = self.emit.list(&arguments);
        let entry_point = self.emit.constant(I64, self.jit.entry_point(function).into());
        self.emit.helper(self.machine, helpers::capture as _, &[list, count, entry_point]);
    }
}
