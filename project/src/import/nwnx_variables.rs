//! The Object plugin's variables. They are locals under hidden names, so they come and go with their object.
//! A saved object has the persistent ones in one text, as NWNX's `POS.cpp` writes it.

use nwhost_types::{Bytes, Type, Value};
use nwhost_world::{PERSISTENT_VALUE, Variables};

pub(crate) const LABEL: &str = "NWNX_POS";
/// The prefix of the Object plugin's variables.
pub const PREFIX: &[u8] = b"NWNX!";
/// The prefix of an int which says that one of the Object plugin's variables is not to be saved.
const NOT_PERSISTENT: &[u8] = b"NWNX~";

/// Each type with the heading of its part of the text, and the start of the Object plugin's keys there.
const MAPS: [(Type, &str, &str); 3] = [
    (Type::Int, "[INTMAP:", "NWNX_Object!PERINT!"),
    (Type::Float, "[FLTMAP:", "NWNX_Object!PERFLT!"),
    (Type::String, "[STRMAP:", "NWNX_Object!PERSTR!"),
];

/// Whether a local variable is none of a script's.
pub fn is_hidden(name: &[u8]) -> bool {
    [PREFIX, NOT_PERSISTENT, PERSISTENT_VALUE].iter().any(|prefix| name.starts_with(prefix))
}

/// The name of the local int that marks a variable as not persistent.
pub fn not_persistent_mark(of_type: Type, name: &[u8]) -> Vec<u8> {
    let number = MAPS.iter().position(|map| map.0 == of_type).unwrap_or(0) as u8;
    [NOT_PERSISTENT, &[b'0' + number], name].concat()
}

/// The name of a local variable that holds some state of a plugin's which is never saved.
pub fn unsaved_name(name: &str) -> Vec<u8> {
    [NOT_PERSISTENT, b"!", name.as_bytes()].concat()
}

/// The text that saves an object's NWNX variables, or `None` if there is nothing to save.
pub(crate) fn write(variables: &Variables) -> Option<Bytes> {
    let names = variables.iter().map(|(name, _)| &**name);
    let marks: std::collections::BTreeSet<_> =
        names.filter(|name| name.starts_with(NOT_PERSISTENT)).collect();
    let counted = |bytes: &[u8]| [format!("<{}>", bytes.len()).as_bytes(), bytes].concat();
    let mut text = Vec::new();
    for (of_type, heading, start) in MAPS {
        let entry = |(name, value): &(Bytes, Value)| {
            let key = match name.strip_prefix(PREFIX) {
                Some(own) if marks.contains(&*not_persistent_mark(of_type, own)) => return None,
                Some(own) => [start.as_bytes(), own].concat(),
                None => name.strip_prefix(PERSISTENT_VALUE)?.into(),
            };
            let value = match (of_type, value) {
                (Type::Int, Value::Int(number)) => number.to_string().into(),
                (Type::Float, Value::Float(number)) => number.to_string().into(),
                (Type::String, Value::String(text)) => counted(text),
                _ => return None,
            };
            Some([&*counted(&key), b" = ", &value, b";"].concat())
        };
        let entries: Vec<_> = variables.iter().filter_map(entry).collect();
        if !entries.is_empty() {
            text.extend(format!("{heading}{}]", entries.len()).bytes().chain(entries.concat()));
        }
    }
    (!text.is_empty()).then(|| text.into())
}

/// The NWNX variables in a saved object's text, or `None` if that is damaged.
pub(crate) fn read(mut text: &[u8]) -> Option<Variables> {
    let mut variables = Variables::new();
    for (of_type, heading, start) in MAPS {
        let Some(rest) = text.strip_prefix(heading.as_bytes()) else { continue };
        text = rest;
        for _ in 0..take_number::<usize>(&mut text, b']')? {
            let key = take_counted(&mut text)?;
            text = text.strip_prefix(b" = ")?;
            let value = match of_type {
                Type::Int => Value::Int(take_number(&mut text, b';')?),
                Type::Float => Value::Float(take_number(&mut text, b';')?),
                _ => {
                    let value = take_counted(&mut text)?;
                    text = text.strip_prefix(b";")?;
                    Value::String(value.into())
                }
            };
            let name =
                key.strip_prefix(start.as_bytes()).map_or([PERSISTENT_VALUE, key], |own| [PREFIX, own]);
            variables.push((name.concat().into(), value));
        }
    }
    text.is_empty().then_some(variables)
}

fn take_number<T: std::str::FromStr>(text: &mut &[u8], end: u8) -> Option<T> {
    let digits = text.split_off(..text.iter().position(|&byte| byte == end)?)?;
    text.split_off_first();
    str::from_utf8(digits).ok()?.parse().ok()
}

fn take_counted<'a>(text: &mut &'a [u8]) -> Option<&'a [u8]> {
    *text = text.strip_prefix(b"<")?;
    let length: usize = take_number(text, b'>')?;
    text.split_off(..length)
}
