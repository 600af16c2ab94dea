//! The NWScript lexer and parser.
//! Invariant: any bytes give a tree. Text that cannot be parsed is reported once, and leaves a marked gap.
//!
//! The grammar is a little wider than the language, so that the checker can explain, or tolerate, what is
//! not allowed.
//!
//! Start at [`parse`], which gives an [`ast::Ast`] and its [`SyntaxError`]s.

pub mod ast;
mod builder;
mod errors;
mod lexer;
mod literals;
mod recovery;
mod skim;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unreachable_pub)]
    grammar
);

use lalrpop_util::ParseError;
use nwhost_types::Dialect;

use crate::ast::{Ast, Item, Name};
use crate::builder::Builder;
pub use crate::errors::SyntaxError;
pub use crate::lexer::{int_literals, string_literals, token_after};
pub use crate::literals::{Conversion, TextError, float_value};
use crate::recovery::Recovery;
pub use crate::skim::{Skim, skim};

/// The most syntax errors in a file. Each costs a pass over it, and this many say that it is no script at all.
const MAX_ERRORS: usize = 100;

/// A range of bytes in a source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Whether the other span starts within this one.
    pub fn holds(self, other: Self) -> bool {
        self.file == other.file && (self.start..self.end).contains(&other.start)
    }

    /// The span from the start of this one to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}

/// Parses a file of less than 4 GB. `intern` gives each distinct word its number.
pub fn parse(
    file: u32,
    bytes: &[u8],
    dialect: Dialect,
    conversion: Conversion,
    intern: &dyn Fn(&[u8]) -> Name,
) -> (Ast, Vec<SyntaxError>) {
    let (mut tokens, strays) = lexer::tokenize(bytes, dialect);
    let strays = strays.into_iter().map(|run| Span { file, start: run.start, end: run.end }).collect();
    let mut builder = Builder::new(file, bytes, conversion, intern);
    let mut recovery = Recovery::new(file, bytes);
    for _ in 0..MAX_ERRORS {
        let resume = builder.resume(&tokens);
        // The parser's locations are the tokens' places in the list, so that an error names its token.
        let input = (resume..).zip(&tokens[resume..]).map(|(at, lexeme)| (at, lexeme.token, at + 1));
        let (at, expected) = match grammar::FileParser::new().parse(&mut builder, &tokens, input) {
            Ok(()) => return (Ast { strays, ..builder.finish() }, recovery.errors),
            Err(ParseError::UnrecognizedToken { token: (at, ..), expected }) => (at, expected),
            Err(ParseError::UnrecognizedEof { expected, .. }) => (tokens.len(), expected),
            Err(_) => unreachable!("neither the lexer nor an action can fail"),
        };
        let resume = builder.resume(&tokens);
        recovery.repair(&mut tokens, resume, at, &expected);
    }
    let mut ast = Ast { strays, ..builder.finish() };
    ast.items.push(Item::Unread);
    (ast, recovery.errors)
}
