//! The two kinds of function that lead into a script's: stubs from generated code, and trampolines from Rust.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, Signature, Value};
use cranelift_frontend::FunctionBuilderContext;

use super::emitter::{Emitter, c_signature};
use crate::backend::{Backend, Tier};
use crate::runtime::helpers;
use crate::runtime::machine::Machine;
use crate::{MAX_CALL_DEPTH, Trap};

/// Makes the function that stands in for every uncompiled one with this signature: it compiles
/// `machine.callee`, and passes the call on.
pub(crate) fn stub(backend: &mut Backend, machine: &Machine, signature: &Signature) -> Result<usize, Trap> {
    define(backend, signature.clone(), |emit, parameters| {
        let code = emit.helper(machine, helpers::compile as _, &[]);
        let (compiled, failed) = (emit.create_block(), emit.create_block());
        let is_negative = emit.ins().icmp_imm_s(IntCC::SignedLessThan, code, 0);
        emit.ins().brif(is_negative, failed, &[], compiled, &[]);
        emit.enter(failed);
        emit.return_only(code);
        emit.enter(compiled);
        let signature = emit.import_signature(signature.clone());
        emit.ins().return_call_indirect(signature, code, parameters);
    })
}

/// Makes a [`Trampoline`](crate::runtime::entry_point::Trampoline) to functions with this signature.
pub(crate) fn trampoline(backend: &mut Backend, signature: &Signature) -> Result<usize, Trap> {
    define(backend, c_signature(backend.config(), 3), |emit, parameters| {
        let &[code, cells, budget] = parameters else { unreachable!("the signature has three") };
        let mut arguments = vec![budget, emit.constant(I32, MAX_CALL_DEPTH as u64)];
        for (at, parameter) in signature.params[2..].iter().enumerate() {
            arguments.push(emit.load_word(cells, at, parameter.value_type));
        }
        let signature = emit.import_signature(signature.clone());
        let call = emit.ins().call_indirect(signature, code, &arguments);
        let results = emit.inst_results(call).to_vec();
        emit.store_words(cells, &results[1..results.len().min(2)]);
        emit.ins().return_(&results[..1]);
    })
}

fn define(
    backend: &mut Backend,
    signature: Signature,
    build: impl FnOnce(&mut Emitter, &[Value]),
) -> Result<usize, Trap> {
    let (name, mut function, _) = backend.declare(signature);
    let mut context = FunctionBuilderContext::new();
    let (mut emit, parameters) = Emitter::start(&mut function, &mut context, backend.config());
    build(&mut emit, &parameters);
    emit.finish();
    Ok(backend.define(name, function, Tier::Quick)?.address)
}
