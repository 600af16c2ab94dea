//! SQL as a run of lexemes, for statements that we need not understand: those of a file, and those for a real server.

use std::ops::Range;

use logos::Logos;

#[derive(Clone, Copy, Debug, Logos, PartialEq)]
// The extra state is whether a hint is open.
#[logos(extras = bool, skip r"[ \t\r\n\x0b\x0c]+|#[^\n]*|--([\x00-\x09\x0b- \x7f][^\n]*|\n)")]
pub(crate) enum Lexeme {
    #[regex(r"[0-9A-Za-z_$\u{80}-\u{10ffff}]+")]
    Word,
    #[token("`", |lexer| close_quote(lexer, b'`'))]
    QuotedName,
    #[token("'", |lexer| close_quote(lexer, b'\''))]
    #[token("\"", |lexer| close_quote(lexer, b'"'))]
    Text,
    /// The start or the end of a comment whose contents a server runs, as in `/*!40101 SET NAMES utf8 */`.
    #[regex(r"/\*M?![0-9]*", open_hint)]
    #[token("*", close_hint)]
    Hint,
    #[token("/*", close_comment)]
    Comment,
    #[regex(r"[!-)+-/:-@\[-^{-~]", priority = 0)]
    Sign,
}

/// A hint for a later server than MariaDB 10.11, or for MySQL from 5.7 on, is a comment.
fn open_hint(lexer: &mut logos::Lexer<'_, Lexeme>) -> Lexeme {
    let version = lexer.slice().trim_start_matches(['/', '*', 'M', '!']).parse().unwrap_or(0_u64);
    let is_for_mysql = (50_700..100_000).contains(&version) && !lexer.slice().contains('M');
    lexer.extras = version < 101_200 && !is_for_mysql;
    if lexer.extras {
        return Lexeme::Hint;
    }
    close_comment(lexer);
    Lexeme::Comment
}

fn close_hint(lexer: &mut logos::Lexer<'_, Lexeme>) -> Lexeme {
    if !lexer.extras || !lexer.remainder().starts_with('/') {
        return Lexeme::Sign;
    }
    lexer.extras = false;
    lexer.bump(1);
    Lexeme::Hint
}

fn close_quote(lexer: &mut logos::Lexer<'_, Lexeme>, quote: u8) {
    let (rest, mut at) = (lexer.remainder().as_bytes(), 0);
    while let Some(&byte) = rest.get(at) {
        let escapes = byte == b'\\' && quote != b'`' || byte == quote && rest.get(at + 1) == Some(&quote);
        at += 1 + usize::from(escapes);
        if byte == quote && !escapes {
            break;
        }
    }
    lexer.bump(at.min(rest.len()));
}

fn close_comment(lexer: &mut logos::Lexer<'_, Lexeme>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find("*/").map_or(rest.len(), |at| at + 2));
}

fn all_lexemes(sql: &str) -> impl Iterator<Item = (Lexeme, Range<usize>)> {
    let lexemes = Lexeme::lexer(sql).spanned().map(|(lexeme, span)| (lexeme.unwrap_or(Lexeme::Sign), span));
    lexemes.filter(|(lexeme, _)| *lexeme != Lexeme::Comment)
}

/// The lexemes that a server would read, each with its place.
pub(crate) fn lexemes(sql: &str) -> impl Iterator<Item = (Lexeme, Range<usize>)> {
    all_lexemes(sql).filter(|(lexeme, _)| *lexeme != Lexeme::Hint)
}

/// A statement with spaces for its comments and the marks of its hints. Whoever reads it then sees just our lexemes.
pub(crate) fn without_comments(sql: &str) -> String {
    let (mut plain, mut end) = (String::with_capacity(sql.len()), 0);
    for (_, span) in lexemes(sql) {
        // Two minus signs before a space would begin a comment.
        if span.start > end || plain.ends_with('-') && sql[span.clone()].starts_with('-') {
            plain.push(' ');
        }
        end = span.end;
        plain += &sql[span];
    }
    plain
}

/// The statements of a file such as a dump, each with the offset at which it starts.
///
/// As in MySQL's own client, a line `DELIMITER //` changes what ends a statement.
pub(crate) fn statements(file: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut at, mut delimiter) = (0, ";");
    std::iter::from_fn(move || {
        loop {
            let start = at + all_lexemes(&file[at..]).next()?.1.start;
            let rest = &file[start..];
            if rest.get(.."DELIMITER ".len()).is_some_and(|word| word.eq_ignore_ascii_case("DELIMITER ")) {
                let line = rest.lines().next().unwrap_or(rest);
                delimiter = line.split_whitespace().nth(1).unwrap_or(";");
                at = start + line.len();
                continue;
            }
            // A delimiter such as `$$` may stand at the end of a word.
            let ends = |(lexeme, span): (Lexeme, Range<usize>)| match lexeme {
                Lexeme::Word => rest[span.clone()].find(delimiter).map(|within| span.start + within),
                Lexeme::Sign => rest[span.start..].starts_with(delimiter).then_some(span.start),
                _ => None,
            };
            let length = all_lexemes(rest).find_map(ends).unwrap_or(rest.len());
            at = (start + length + delimiter.len()).min(file.len());
            if lexemes(&rest[..length]).next().is_some() {
                return Some((start, &rest[..length]));
            }
        }
    })
}

/// A name without its backticks.
pub(crate) fn unquoted(name: &str) -> String {
    name.strip_prefix('`')
        .and_then(|name| name.strip_suffix('`'))
        .map_or(name.into(), |name| name.replace("``", "`"))
}
