//! The compiler, its lints and its bytecode.

mod baseline;
pub(crate) mod bytecode;
mod check;
mod drop_in;
mod language;
mod lints;
