//! Checks NWScript and lowers it to a control-flow IR.
//! Invariant: the compiler does no I/O. Its caller supplies every file.
//!
//! A [`Compiler`] parses each file once and checks a script into a tree of typed functions. A [`Linker`] lowers
//! that tree into an [`ir::Program`]. Both stages share their work on an include between the scripts that use it.
//! A [`Writer`] makes the game's bytecode from the same tree, and [`Compiler::lift`] turns bytecode into the same IR.

mod api;
mod bytecode;
mod check;
mod compiler;
mod constant;
mod diagnostic;
mod final_scope;
pub mod ir;
mod ir_builder;
pub mod lint;
mod lower;
mod names;
mod outline;
mod source;
mod suggestions;
mod symbols;
mod tree;

pub use api::{Api, ApiConstant, Extension, Parameter, Signature};
pub use bytecode::{BadBytecode, Built, Writer, disassemble};
pub use check::{Checked, EntryPoint};
pub use compiler::{Compiler, Options};
pub use diagnostic::{Code, Diagnostic, Severity};
pub use final_scope::{FinalScope, ValueType};
pub use ir_builder::IrBuilder;
pub use lower::{Linked, Linker};
pub use nwhost_syntax::{Skim, Span, int_literals, skim, string_literals};
pub use outline::{CallSite, Definition};
pub use source::{FileId, Place, Source, SourceEncoding, Sources};
pub use suggestions::suggest;
pub use symbols::{Symbol, SymbolKind};
