//! Splits bytes into tokens. Literals and names are read later, from their spans.

use std::ops::Range;

use logos::{Lexer, Logos, Skip};
use nwhost_types::{Dialect, EngineType, Type};

use crate::Span;
use crate::ast::{BinaryOp, Macro};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme {
    pub(crate) token: Token,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

#[rustfmt::skip]
#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(source = [u8])]
#[logos(skip r"[ \t\r\n]+")]
pub(crate) enum Token {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex("[0-9]+|0[xX][0-9a-fA-F]*|0[bB][01]*|0[oO][0-7]*")]
    Int,
    #[regex(r"[0-9]+\.[0-9]*f?|\.[0-9]+f?|[0-9]+f")]
    Float,
    #[token("\"", |lexer| quoted(lexer, Token::String))]
    #[regex("[hH]\"", |lexer| quoted(lexer, Token::HashedString))]
    #[regex("[rR]\"", raw_string)]
    String,
    HashedString,
    /// A string that its line or file ends in.
    OpenString,

    #[token("int", |_| Type::Int)]
    #[token("float", |_| Type::Float)]
    #[token("string", |_| Type::String)]
    #[token("object", |_| Type::Object)]
    #[token("vector", |_| Type::Vector)]
    #[token("effect", |_| Type::Engine(EngineType::Effect))]
    #[token("event", |_| Type::Engine(EngineType::Event))]
    #[token("location", |_| Type::Engine(EngineType::Location))]
    #[token("talent", |_| Type::Engine(EngineType::Talent))]
    #[token("itemproperty", |_| Type::Engine(EngineType::ItemProperty))]
    #[token("sqlquery", |_| Type::Engine(EngineType::SqlQuery))]
    #[token("cassowary", |_| Type::Engine(EngineType::Cassowary))]
    #[token("json", |_| Type::Engine(EngineType::Json))]
    Type(Type),

    #[token("__FILE__", |_| Macro::File)]
    #[token("__LINE__", |_| Macro::Line)]
    #[token("__FUNCTION__", |_| Macro::Function)]
    #[token("__DATE__", |_| Macro::Date)]
    #[token("__TIME__", |_| Macro::Time)]
    Macro(Macro),

    #[token("break")] Break,
    #[token("case")] Case,
    #[token("const")] Const,
    #[token("continue")] Continue,
    #[token("default")] Default,
    #[token("do")] Do,
    #[token("else")] Else,
    #[token("for")] For,
    #[token("if")] If,
    #[token("#include")] Include,
    #[token("return")] Return,
    #[token("struct")] Struct,
    #[token("switch")] Switch,
    #[token("void")] Void,
    #[token("while")] While,
    /// A word that only `nwscript.nss` may use, or a directive that does not exist.
    #[regex("action|ENGINE_NUM_STRUCTURES|ENGINE_STRUCTURE_[0-9]|#[A-Za-z0-9_]*", priority = 3)]
    Reserved,

    #[token("(")] OpenParenthesis,
    #[token(")")] CloseParenthesis,
    #[token("{")] OpenBrace,
    #[token("}")] CloseBrace,
    #[token("[")] OpenBracket,
    #[token("]")] CloseBracket,
    #[token(";")] Semicolon,
    #[token(",")] Comma,
    #[token(".")] Dot,
    #[token("?")] Question,
    #[token(":")] Colon,
    #[token("=")] Assign,
    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("~")] Tilde,
    #[token("!")] Not,

    #[token("++", |_| 1)]
    #[token("--", |_| -1)]
    Increment(i8),

    /// The operators that are only ever binary.
    #[token("||", |_| BinaryOp::LogicalOr)]
    #[token("&&", |_| BinaryOp::LogicalAnd)]
    #[token("|", |_| BinaryOp::Or)]
    #[token("^", |_| BinaryOp::Xor)]
    #[token("&", |_| BinaryOp::And)]
    #[token("==", |_| BinaryOp::Equal)]
    #[token("!=", |_| BinaryOp::NotEqual)]
    #[token("<", |_| BinaryOp::Less)]
    #[token("<=", |_| BinaryOp::LessOrEqual)]
    #[token(">", |_| BinaryOp::Greater)]
    #[token(">=", |_| BinaryOp::GreaterOrEqual)]
    #[token("<<", |_| BinaryOp::ShiftLeft)]
    #[token(">>", |_| BinaryOp::ShiftRight)]
    #[token(">>>", |_| BinaryOp::ShiftRightUnsigned)]
    #[token("*", |_| BinaryOp::Multiply)]
    #[token("/", |_| BinaryOp::Divide)]
    #[token("%", |_| BinaryOp::Remainder)]
    Operator(BinaryOp),

    #[token("|=", |_| BinaryOp::Or)]
    #[token("^=", |_| BinaryOp::Xor)]
    #[token("&=", |_| BinaryOp::And)]
    #[token("<<=", |_| BinaryOp::ShiftLeft)]
    #[token(">>=", |_| BinaryOp::ShiftRight)]
    #[token(">>>=", |_| BinaryOp::ShiftRightUnsigned)]
    #[token("+=", |_| BinaryOp::Add)]
    #[token("-=", |_| BinaryOp::Subtract)]
    #[token("*=", |_| BinaryOp::Multiply)]
    #[token("/=", |_| BinaryOp::Divide)]
    #[token("%=", |_| BinaryOp::Remainder)]
    CompoundAssign(BinaryOp),

    #[token("//", |lexer| skip_past(lexer, memchr::memchr(b'\n', lexer.remainder())))]
    #[token("/*", |lexer| skip_past(lexer, memchr::memmem::find(lexer.remainder(), b"*/").map(|at| at + 1)))]
    Comment,

    /// Recovery puts this token, or `BrokenItem`, in the place of text that it cannot parse.
    BrokenExpression,
    BrokenItem,
}

/// Gives the tokens, and the runs of bytes that are part of none. The official lexer takes those for white space.
pub(crate) fn tokenize(bytes: &[u8], dialect: Dialect) -> (Vec<Lexeme>, Vec<Range<u32>>) {
    /// The most runs of stray bytes that are reported. A file with so many is no script.
    const MOST_STRAYS: usize = 100;
    let bytes = &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())];
    let (mut tokens, mut strays) = (Vec::with_capacity(bytes.len() / 8), Vec::<Range<u32>>::new());
    for (token, at) in Token::lexer(bytes).spanned() {
        let (start, end) = (at.start as u32, at.end as u32);
        if let Ok(token) = token {
            tokens.push(Lexeme { token, start, end });
        } else if let Some(run) = strays.last_mut().filter(|run| run.end == start) {
            run.end = end;
        } else if strays.len() < MOST_STRAYS {
            strays.push(start..end);
        }
    }

    // The official lexer ends a word only at the byte after it, so one that touches the end is lost.
    tokens.pop_if(|last| {
        last.end as usize == bytes.len()
            && match (last.token, bytes[bytes.len() - 1]) {
                (Token::Float, byte) => byte != b'f',
                (Token::OpenString | Token::Reserved, _) => true,
                (_, byte) => byte.is_ascii_alphanumeric() || byte == b'_',
            }
    });

    // Older scripts use the newer types' names for variables, so they are types only in front of a name.
    for at in 0..tokens.len() {
        if let Token::Type(Type::Engine(kind)) = tokens[at].token
            && matches!(kind, EngineType::SqlQuery | EngineType::Cassowary | EngineType::Json)
        {
            let declares =
                matches!(tokens.get(at + 1).map(|next| next.token), Some(Token::Name | Token::Type(_)));
            if dialect != Dialect::Ee || !declares || (at > 0 && tokens[at - 1].token == Token::Struct) {
                tokens[at].token = Token::Name;
            }
        }
    }
    (tokens, strays)
}

/// The span of the first token after `span`, or an empty one at the end of the file.
pub fn token_after(bytes: &[u8], span: Span) -> Span {
    let rest = &bytes[span.end as usize..];
    let at = lex(rest).next().map_or(rest.len()..rest.len(), |(_, at)| at);
    Span { file: span.file, start: span.end + at.start as u32, end: span.end + at.end as u32 }
}

/// The string literals of a file, each with its quotes.
pub fn string_literals(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    lex(bytes).filter(|(token, _)| matches!(token, Token::String | Token::HashedString)).map(|(_, at)| at)
}

/// The int literals of a file.
pub fn int_literals(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    lex(bytes).filter(|(token, _)| *token == Token::Int).map(|(_, at)| at)
}

/// The tokens of a text. A byte that starts none counts as white space.
pub(crate) fn lex(bytes: &[u8]) -> impl Iterator<Item = (Token, Range<usize>)> {
    Token::lexer(bytes).spanned().filter_map(|(token, at)| Some((token.ok()?, at)))
}

impl Lexeme {
    pub(crate) fn text(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.start as usize..self.end as usize]
    }
}

fn skip_past(lexer: &mut Lexer<Token>, last: Option<usize>) -> Skip {
    lexer.bump(last.map_or(lexer.remainder().len(), |last| last + 1));
    Skip
}

fn quoted(lexer: &mut Lexer<Token>, closed: Token) -> Token {
    loop {
        match lexer.remainder() {
            [] | [b'\n', ..] => return Token::OpenString,
            [b'"', ..] => {
                lexer.bump(1);
                return closed;
            }
            [b'\\', b'x', _, _, ..] => lexer.bump(4),
            [b'\\', b'\\' | b'"', ..] => lexer.bump(2),
            _ => lexer.bump(1),
        }
    }
}

fn raw_string(lexer: &mut Lexer<Token>) -> Token {
    while let Some(quote) = memchr::memchr(b'"', lexer.remainder()) {
        lexer.bump(quote + 1);
        if !lexer.remainder().starts_with(b"\"") {
            return Token::String;
        }
        lexer.bump(1);
    }
    lexer.bump(lexer.remainder().len());
    Token::OpenString
}
