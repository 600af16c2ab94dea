//! `LIKE` and regular expressions.

use std::sync::Mutex;

use regex_lite::{Regex, RegexBuilder};

use super::{Function, types};
use crate::Result;
use crate::embedded::lock;
use crate::error::{refuse, unsupported};
use crate::translate::Operand;
use crate::values::{Collation, Datum, IntoValue, Type};

/// The most work for one match, which takes up to the product of two lengths and cannot be interrupted.
const MAX_PRODUCT: usize = 1 << 26;

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Letter(char),
    AnyLetter,
    AnyText,
}

pub(super) fn named(name: &str, operands: &[Operand]) -> Result<Option<Function>> {
    if name != "LIKE" && !name.starts_with("REGEXP") {
        return Ok(None);
    }
    let text_type = Type::of_texts(types(operands).take(2))?;
    let collation = text_type.collation();
    Ok(Some(match (name, operands.len()) {
        ("LIKE", 2 | 3) => Function::new(Type::INT, move |it| {
            let escape = it.get(2).map_or("\\".into(), |escape| escape.text());
            if escape.chars().count() > 1 {
                refuse!("Incorrect arguments to ESCAPE");
            }
            let text: Vec<_> =
                it[0].letters(collation).chars().map(|letter| collation.fold(letter)).collect();
            is_like(
                &text,
                &pieces(&it[1].letters(collation), escape.chars().next().unwrap_or('\\'), collation),
            )
        }),
        ("REGEXP", 2) => with_regex(Type::INT, collation, |regex, text, _| Ok(regex.is_match(text))),
        ("REGEXP_SUBSTR", 2) => with_regex(text_type, collation, |regex, text, _| {
            Ok(regex.find(text).map_or("", |it| it.as_str()).to_owned())
        }),
        ("REGEXP_REPLACE", 3) => with_regex(text_type, collation, move |regex, text, all| {
            let new = all[2].letters(collation);
            if regex.is_match("") || new.contains('\\') || text.len() * new.len() > MAX_PRODUCT {
                unsupported!("REGEXP_REPLACE with groups, or with a pattern that matches nothing");
            }
            Ok(regex.replace_all(text, regex_lite::NoExpand(&new)).into_owned())
        }),
        _ => return Ok(None),
    }))
}

fn pieces(pattern: &str, escape: char, collation: Collation) -> Vec<Piece> {
    let (mut letters, mut pieces) = (pattern.chars(), Vec::new());
    while let Some(letter) = letters.next() {
        pieces.push(match letter {
            _ if letter == escape => Piece::Letter(collation.fold(letters.next().unwrap_or(escape))),
            '%' => Piece::AnyText,
            '_' => Piece::AnyLetter,
            _ => Piece::Letter(collation.fold(letter)),
        });
    }
    pieces
}

/// The runs between the `%` signs must come in order. Taking the first place for each never loses a match.
fn is_like(mut text: &[char], pattern: &[Piece]) -> Result<bool> {
    if text.len() * pattern.len() > 8 * MAX_PRODUCT {
        unsupported!("LIKE on texts so long");
    }
    let matches = |run: &[Piece], text: &[char]| {
        run.len() == text.len()
            && run.iter().zip(text).all(|(piece, &it)| [Piece::AnyLetter, Piece::Letter(it)].contains(piece))
    };
    let runs: Vec<_> = pattern.split(|piece| *piece == Piece::AnyText).collect();
    let [first, middle @ .., last] = &runs[..] else { return Ok(matches(pattern, text)) };
    let Some(end) = text.len().checked_sub(last.len()).filter(|&end| end >= first.len()) else {
        return Ok(false);
    };
    if !matches(first, &text[..first.len()]) || !matches(last, &text[end..]) {
        return Ok(false);
    }
    text = &text[first.len()..end];
    for run in middle.iter().filter(|run| !run.is_empty()) {
        let Some(at) = text.windows(run.len()).position(|window| matches(run, window)) else {
            return Ok(false);
        };
        text = &text[at + run.len()..];
    }
    Ok(true)
}

/// A function of a text and a pattern, which is compiled again only when it changes.
fn with_regex<T: IntoValue>(
    ty: Type,
    collation: Collation,
    body: impl Fn(&Regex, &str, &[Datum<'_>]) -> Result<T> + Send + 'static,
) -> Function {
    let last = Mutex::new(None::<Regex>);
    Function::new(ty, move |all| {
        let (text, pattern, mut last) = (all[0].letters(collation), all[1].letters(collation), lock(&last));
        // The matcher knows the case and the classes of ASCII alone.
        let is_sure =
            pattern.is_ascii() && (text.is_ascii() || !pattern.contains("[:") && !pattern.contains('\\'));
        // In MariaDB, `$` also matches before a last line feed.
        let is_sure = is_sure && !(text.ends_with('\n') && pattern.contains('$'));
        let compile = || {
            RegexBuilder::new(&pattern)
                .case_insensitive(!collation.is_exact())
                .size_limit(1 << 16)
                .build()
                .ok()
        };
        *last = last.take().filter(|regex| regex.as_str() == pattern).or_else(compile);
        match last.as_ref().filter(|_| is_sure && text.len() * pattern.len() <= MAX_PRODUCT) {
            Some(regex) => body(regex, &text, all),
            None => unsupported!("the regular expression '{pattern:.60}' on this text"),
        }
    })
}
