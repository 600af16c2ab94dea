//! Functions on texts. Positions count letters from 1.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha1::Digest;

use super::arithmetic::as_bits;
use super::{Function, types};
use crate::Result;
use crate::error::unsupported;
use crate::translate::Operand;
use crate::values::numbers::{self, MAX_SCALE};
use crate::values::{Collation, Datum, IntoValue, MAX_TEXT_BYTES, Type};

/// The arguments of a call, whose texts are all read in one collation.
struct Texts<'a> {
    all: &'a [Datum<'a>],
    collation: Collation,
}

impl<'a> Texts<'a> {
    fn text(&self, at: usize) -> Cow<'a, str> {
        self.all[at].letters(self.collation)
    }

    fn letters(&self, at: usize) -> Vec<char> {
        self.text(at).chars().collect()
    }

    /// An argument as a length, which is never less than 0. One that is left out has no limit.
    fn count(&self, at: usize) -> Result<usize> {
        self.all.get(at).map_or(Ok(usize::MAX), |count| Ok(count.int()?.max(0) as usize))
    }
}

/// A function that reads some of its operands as texts. With no type of its own, it gives a text like them.
fn of_texts<T: IntoValue>(
    operands: &[Operand],
    ty: Option<Type>,
    body: impl Fn(Texts<'_>) -> Result<T> + Send + 'static,
) -> Result<Function> {
    let text_type = Type::of_texts(types(operands))?;
    let collation = text_type.collation();
    Ok(Function::new(ty.unwrap_or(text_type), move |all| body(Texts { all, collation })))
}

pub(super) fn named(name: &str, operands: &[Operand]) -> Result<Option<Function>> {
    let text = |body: fn(Texts<'_>) -> Result<String>| of_texts(operands, None, body);
    let maybe_text = |body: fn(Texts<'_>) -> Result<Option<String>>| of_texts(operands, None, body);
    let count = |body: fn(Texts<'_>) -> Result<usize>| of_texts(operands, Some(Type::INT), body);
    let digest = |hash: fn(&[u8]) -> String| Function::new(Type::TEXT, move |it| Ok(hash(&it[0].bytes())));
    Ok(Some(match (name, operands.len()) {
        ("CONCAT", 1..) => text(|it| Ok((0..it.all.len()).map(|at| it.text(at)).collect()))?,
        ("CONCAT_WS", 2..) => maybe_text(|it| {
            let parts: Vec<_> =
                (1..it.all.len()).filter(|&at| !it.all[at].is_null()).map(|at| it.text(at)).collect();
            let separator = Some(it.text(0))
                .filter(|own| !it.all[0].is_null() && own.len() * parts.len() <= MAX_TEXT_BYTES);
            Ok(separator.map(|separator| parts.join(&separator)))
        })?
        .taking_nulls(),
        ("LENGTH" | "OCTET_LENGTH", 1) => count(|it| Ok(it.all[0].bytes().len()))?,
        ("BIT_LENGTH", 1) => count(|it| Ok(8 * it.all[0].bytes().len()))?,
        ("CHAR_LENGTH" | "CHARACTER_LENGTH", 1) => count(|it| Ok(it.text(0).chars().count()))?,
        ("UPPER" | "UCASE", 1) => text(|it| Ok(recase(&it, char::to_uppercase)))?,
        ("LOWER" | "LCASE", 1) => text(|it| Ok(recase(&it, char::to_lowercase)))?,
        ("REVERSE", 1) => text(|it| Ok(it.text(0).chars().rev().collect()))?,
        ("LEFT", 2) => text(|it| Ok(it.text(0).chars().take(it.count(1)?).collect()))?,
        ("RIGHT", 2) => text(|it| {
            let letters = it.letters(0);
            Ok(letters[letters.len().saturating_sub(it.count(1)?)..].iter().collect())
        })?,
        ("SUBSTRING" | "MID", 2 | 3) => text(|it| {
            let (letters, from) = (it.letters(0), it.all[1].int()?);
            let start = usize::try_from(if from < 0 { letters.len() as i64 + from } else { from - 1 });
            Ok(letters.iter().skip(start.unwrap_or(usize::MAX)).take(it.count(2)?).collect())
        })?,
        ("SUBSTRING_INDEX", 3) => {
            text(|it| Ok(substring_index(&it.text(0), &it.text(1), it.all[2].int()?).into()))?
        }
        ("INSERT", 4) => text(|it| {
            let (mut letters, start) = (it.letters(0), it.count(1)?.wrapping_sub(1));
            if start < letters.len() {
                let end = usize::try_from(it.all[2].int()?)
                    .map_or(usize::MAX, |length| start + length)
                    .min(letters.len());
                letters.splice(start..end, it.letters(3));
            }
            Ok(letters.into_iter().collect())
        })?,
        ("REPLACE", 3) => maybe_text(|it| {
            let (text, old, new) = (it.text(0), it.text(1), it.text(2));
            let fits = text.matches(&*old).count() * new.len() <= MAX_TEXT_BYTES;
            Ok(match [0, 1, 2].map(|at| it.all[at].is_null()) {
                [false, false, _] if old.is_empty() => Some(text.into()),
                are_null => (fits && !are_null.contains(&true)).then(|| text.replace(&*old, &new)),
            })
        })?
        .taking_nulls(),
        ("REPEAT", 2) => maybe_text(|it| Ok(repeat(&it.text(0), it.count(1)?)))?,
        ("SPACE", 1) => maybe_text(|it| Ok(repeat(" ", it.count(0)?)))?,
        ("LPAD", 2 | 3) => maybe_text(|it| Ok(padding(&it)?.map(|(text, padding)| padding + &text)))?,
        ("RPAD", 2 | 3) => maybe_text(|it| Ok(padding(&it)?.map(|(text, padding)| text + &padding)))?,
        ("TRIM BOTH", 1 | 2) => text(|it| Ok(trim(&it, true, true)))?,
        ("TRIM LEADING", 1 | 2) | ("LTRIM", 1) => text(|it| Ok(trim(&it, true, false)))?,
        ("TRIM TRAILING", 1 | 2) | ("RTRIM", 1) => text(|it| Ok(trim(&it, false, true)))?,
        ("LOCATE", 2) => count(|it| locate(&it, 1, 0, 1))?,
        ("LOCATE", 3) => count(|it| locate(&it, 1, 0, it.count(2)?))?,
        ("INSTR", 2) => count(|it| locate(&it, 0, 1, 1))?,
        ("STRCMP", 2) => of_texts(operands, Some(Type::INT), |it| {
            Ok(it.collation.compare(&it.text(0), &it.text(1)) as i64)
        })?,
        ("FIND_IN_SET", 2)
            if let (Some(wanted), Type::Enum(members)) = (operands[0].known(), &operands[1].ty)
                && members.is_set =>
        {
            // With a set's column, it is the place in the column's definition.
            let at = members.position(&wanted.text());
            Function::new(Type::INT, move |it| {
                let bits = as_bits(it[1])?;
                Ok(at.filter(|at| bits >> at & 1 == 1).map_or(0, |at| at + 1))
            })
        }
        ("FIND_IN_SET", 2) => count(|it| {
            let (wanted, list) = (it.text(0), it.text(1));
            let is_wanted = |item: &str| {
                item.chars().count() == wanted.chars().count() && it.collation.compare(item, &wanted).is_eq()
            };
            Ok(list.split(',').position(is_wanted).filter(|_| !list.is_empty()).map_or(0, |at| at + 1))
        })?,
        ("FIELD", 2..) => {
            let ty = types(operands).try_fold(Type::Null, |common, own| common.of_comparison(own))?;
            let place = move |all: &[Datum<'_>]| {
                let is_same = |other: &Datum<'_>| {
                    !other.is_null() && other.compare(all[0], &ty).is_ok_and(|it| it.is_eq())
                };
                Ok(all[1..].iter().position(is_same).map_or(0, |at| at + 1))
            };
            Function::new(Type::INT, place).taking_nulls()
        }
        ("ELT", 2..) => of_texts(&operands[1..], None, |it| {
            let at =
                Some(it.count(0)?).filter(|&at| at > 0 && it.all.get(at).is_some_and(|own| !own.is_null()));
            Ok(at.map(|at| it.text(at).into_owned()))
        })?
        .taking_nulls(),
        ("ASCII", 1) => count(|it| Ok(it.all[0].bytes().first().map_or(0, |&byte| byte.into())))?,
        ("ORD", 1) => count(|it| {
            let first = String::from_iter(it.text(0).chars().take(1));
            let length = if it.collation.letter_bytes == 1 { 1 } else { first.len() };
            Ok(it.all[0].bytes().iter().take(length).fold(0, |code, &byte| code << 8 | usize::from(byte)))
        })?,
        ("CHAR", 1..) => Function::new(Type::BINARY, |all| {
            let mut bytes = Vec::new();
            for &code in all.iter().filter(|code| !code.is_null()) {
                let code = as_bits(code)? as u32;
                bytes.extend(&code.to_be_bytes()[(code.leading_zeros() as usize / 8).min(3)..]);
            }
            Ok(bytes)
        })
        .taking_nulls(),
        ("QUOTE", 1) => text(|it| {
            let escaped = it
                .text(0)
                .replace('\\', "\\\\")
                .replace('\'', "\\'")
                .replace('\0', "\\0")
                .replace('\x1a', "\\Z");
            Ok(if it.all[0].is_null() { "NULL".into() } else { format!("'{escaped}'") })
        })?
        .taking_nulls(),

        ("FORMAT", 2) => {
            Function::new(Type::TEXT, |it| with_commas(it[0], it[1].int()?.clamp(0, MAX_SCALE.into()) as u8))
        }
        ("HEX", 1)
            if matches!(operands[0].ty, Type::Int { .. } | Type::Decimal { .. } | Type::Double { .. }) =>
        {
            Function::new(Type::TEXT, |it| Ok(format!("{:X}", as_bits(it[0])?)))
        }
        ("HEX", 1) => digest(|bytes| hex::encode_upper(bytes)),
        ("UNHEX", 1) => Function::new(Type::BINARY, |it| {
            let digits = it[0].text();
            Ok(hex::decode("0".repeat(digits.len() % 2) + &digits).ok())
        }),
        ("BIN", 1) => Function::new(Type::TEXT, |it| Ok(format!("{:b}", as_bits(it[0])?))),
        ("OCT", 1) => Function::new(Type::TEXT, |it| Ok(format!("{:o}", as_bits(it[0])?))),
        ("CONV", 3) => Function::new(Type::TEXT, |it| rebase(&it[0].text(), it[1].int()?, it[2].int()?)),
        ("MD5", 1) => digest(|bytes| hex::encode(md5::Md5::digest(bytes))),
        ("SHA" | "SHA1", 1) => digest(|bytes| hex::encode(sha1::Sha1::digest(bytes))),
        ("SHA2", 2) => Function::new(Type::TEXT, |it| {
            Ok(match it[1].int()? {
                224 => Some(hex::encode(sha2::Sha224::digest(it[0].bytes()))),
                0 | 256 => Some(hex::encode(sha2::Sha256::digest(it[0].bytes()))),
                384 => Some(hex::encode(sha2::Sha384::digest(it[0].bytes()))),
                512 => Some(hex::encode(sha2::Sha512::digest(it[0].bytes()))),
                _ => None,
            })
        }),
        ("CRC32", 1) => Function::new(Type::UNSIGNED, |it| Ok(i64::from(crc32fast::hash(&it[0].bytes())))),
        ("TO_BASE64", 1) => digest(|bytes| {
            Vec::from_iter(bytes.chunks(57).map(|line| BASE64_STANDARD.encode(line))).join("\n")
        }),
        ("FROM_BASE64", 1) => Function::new(Type::BINARY, |it| {
            Ok(BASE64_STANDARD.decode(it[0].text().replace(char::is_whitespace, "")).ok())
        }),
        ("INET_ATON", 1) => {
            Function::new(Type::UNSIGNED, |it| match it[0].text().parse::<std::net::Ipv4Addr>() {
                Ok(address) => Ok(i64::from(address.to_bits())),
                Err(_) => unsupported!("INET_ATON of anything but four numbers"),
            })
        }
        ("INET_NTOA", 1) => Function::new(Type::TEXT, |it| {
            Ok(u32::try_from(it[0].wide_int()?)
                .ok()
                .map(|bits| std::net::Ipv4Addr::from_bits(bits).to_string()))
        }),
        _ => return Ok(None),
    }))
}

/// Changes the case of each letter that has one letter for its other case. A binary string has no case.
fn recase<I: ExactSizeIterator<Item = char>>(texts: &Texts<'_>, other_case: fn(char) -> I) -> String {
    let one = |letter| {
        Some(other_case(letter)).filter(|other| other.len() == 1 && !texts.collation.is_binary())?.next()
    };
    texts.text(0).chars().map(|letter| one(letter).unwrap_or(letter)).collect()
}

fn substring_index<'t>(text: &'t str, delimiter: &str, count: i64) -> &'t str {
    let nth = count.unsigned_abs().saturating_sub(1) as usize;
    match count {
        _ if count == 0 || delimiter.is_empty() => "",
        1.. => text.match_indices(delimiter).nth(nth).map_or(text, |(at, _)| &text[..at]),
        _ => text.rmatch_indices(delimiter).nth(nth).map_or(text, |(at, _)| &text[at + delimiter.len()..]),
    }
}

fn repeat(text: &str, count: usize) -> Option<String> {
    (text.chars().count() * count <= MAX_TEXT_BYTES).then(|| text.repeat(count))
}

/// The text of `LPAD` or `RPAD` cut to its length, and what fills the rest.
fn padding(texts: &Texts<'_>) -> Result<Option<(String, String)>> {
    let Some(length) = usize::try_from(texts.all[1].int()?).ok().filter(|&it| it <= MAX_TEXT_BYTES) else {
        return Ok(None);
    };
    let text = String::from_iter(texts.text(0).chars().take(length));
    let (filler, missing) =
        (if texts.all.len() > 2 { texts.text(2) } else { " ".into() }, length - text.chars().count());
    Ok((missing == 0 || !filler.is_empty()).then(|| (text, filler.chars().cycle().take(missing).collect())))
}

fn trim(texts: &Texts<'_>, trims_start: bool, trims_end: bool) -> String {
    let (text, unwanted) = (texts.text(0), if texts.all.len() > 1 { texts.text(1) } else { " ".into() });
    let text = if trims_start { text.trim_start_matches(&*unwanted) } else { &text };
    if trims_end { text.trim_end_matches(&*unwanted) } else { text }.into()
}

/// Where one argument first has another, from some position on. Letters match as the collation says.
fn locate(texts: &Texts<'_>, text: usize, wanted: usize, from: usize) -> Result<usize> {
    // MariaDB compares runs of as many bytes, so `e` does not find `é`. A letter of private use keeps the two apart.
    let fold = |letter: char| match texts.collation.fold(letter) {
        plain if plain.is_ascii() && !letter.is_ascii() && texts.collation.letter_bytes > 1 => {
            char::from_u32(0xe000 + u32::from(plain)).unwrap_or(plain)
        }
        other => other,
    };
    let fold = |at| String::from_iter(texts.text(at).chars().map(fold));
    let text = fold(text);
    let start = text.char_indices().map(|(at, _)| at).chain([text.len()]).nth(from.wrapping_sub(1));
    let found = start.and_then(|start| Some(start + text[start..].find(&fold(wanted))?));
    Ok(found.map_or(0, |at| text[..at].chars().count() + 1))
}

fn with_commas(number: Datum<'_>, scale: u8) -> Result<String> {
    let mut text = match number.ty.numeric() {
        Type::Double { .. } => {
            let rounded = numbers::round_double(number.double()?, scale.into(), f64::round_ties_even);
            numbers::format_double(rounded, Some(scale), false)
        }
        _ => numbers::round(&number.decimal()?, scale).to_plain_string(),
    };
    let (first, point) = (usize::from(text.starts_with('-')), text.find('.').unwrap_or(text.len()));
    (first + 1..point).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    Ok(text)
}

fn rebase(digits: &str, from: i64, to: i64) -> Result<Option<String>> {
    if from < 0 || to < 0 || digits.starts_with(['-', '+', ' ']) {
        unsupported!("CONV with signs");
    } else if digits.is_empty() || ![from, to].iter().all(|base| (2..=36).contains(base)) {
        return Ok(None);
    }
    let digits = digits.chars().map_while(|digit| digit.to_digit(from as u32));
    let number =
        digits.fold(0_u64, |number, digit| number.saturating_mul(from as u64).saturating_add(digit.into()));
    Ok(Some(bigdecimal::num_bigint::BigUint::from(number).to_str_radix(to as u32).to_ascii_uppercase()))
}
