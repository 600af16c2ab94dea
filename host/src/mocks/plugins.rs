//! Mocks of NWNX's functions, for calls that do not go through an include's function of the same name.

use nwhost_compiler::Api;
use nwhost_compiler::ir::{Cell, Exit, FunctionId, Op, Program, Vars};
use nwhost_types::Value;

use super::Replacement;
use crate::Host;
use crate::exec::assembler::Assembler;
use crate::exec::scripts::ScriptId;

impl Host {
    /// Logs a mocked NWNX call, and gives the script that answers it, if there is one. The outer `None` means that the
    /// call has no mock.
    pub(crate) fn plugin_mock(
        &mut self,
        name: &str,
        arguments: impl FnOnce() -> Vec<Value>,
    ) -> Option<Option<ScriptId>> {
        let number = *self.mocks.active.calls.get(self.mocks.targets.get(name)?)?;
        let script = self.plugin_adapter(name, number)?;
        self.record_mocked(number, self.this(), &arguments());
        Some(script)
    }

    fn plugin_adapter(&mut self, name: &str, number: usize) -> Option<Option<ScriptId>> {
        let Replacement { library, function, script, .. } = self.mocks.replacements[number];
        let (Some(mock), None) = (function, script) else { return Some(script) };
        let api = self.mocks.api;
        let adapter = self.vm.extend(|program| {
            // A mock that passes its call on must reach the real thing.
            let passes_on = program.functions[mock.index()].ops().any(|op| match op {
                Op::Call { function, .. } => {
                    program.functions[function.index()].name.as_deref() == Some(name)
                }
                Op::Routine { routine, .. } => api.routine("NWNXCall") == Some(*routine),
                _ => false,
            });
            (!passes_on).then(|| adapt(api, program, mock))
        })?;
        let script = Some(self.remember_function(name.into(), library, adapter));
        self.mocks.replacements[number].script = script;
        Some(script)
    }
}

/// A function that pops a mock's arguments, calls it, and pushes its results.
fn adapt(api: &'static Api, program: &mut Program, mock: FunctionId) -> FunctionId {
    let routine = |verb, cell| {
        let of_type = match cell {
            Cell::Int => "Int",
            Cell::Float => "Float",
            Cell::String => "String",
            Cell::Object => "Object",
            // Values of all engine types are passed alike.
            Cell::Engine(_) => "Effect",
        };
        api.routine(&format!("NWNX{verb}{of_type}")).expect("a game with NWNX's calls has its stack")
    };
    let function = &program.functions[mock.index()];
    let mut code = Assembler::new(api, &[], &[]);
    let arguments = code.declare(&function.variables[..function.parameters]);
    for (&argument, &cell) in arguments.iter().zip(&function.variables) {
        code.emit(Op::Routine {
            results: [argument][..].into(),
            routine: routine("Pop", cell),
            arguments: Vars::new(),
        });
    }
    let results = code.declare(&function.results);
    code.emit(Op::Call { results: results.clone(), function: mock, arguments });
    for (&result, &cell) in results.iter().zip(&function.results) {
        code.emit(Op::Routine {
            results: Vars::new(),
            routine: routine("Push", cell),
            arguments: [result][..].into(),
        });
    }
    code.leave(Exit::Return(Vars::new()));
    code.finish(program)
}
