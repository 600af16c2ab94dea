//! Whatever in a file could be the name of a resource, or the number of a text.
//!
//! A script can pass any string or number of a file to any routine, so no field or column is known to be harmless.

use std::collections::BTreeSet;

use nwhost_compiler::{int_literals, string_literals};
use nwhost_formats::{Field, ResourceType, Struct, Table};
use nwhost_types::{Dialect, ResRef};

use crate::{LoadError, Resource, Resources};

/// The fields that hold a builder's notes.
const NOTES: &[&str] = &["Comment", "Comments", "LinkComment"];

pub(super) struct Mentions {
    dialect: Dialect,
    pub(super) names: BTreeSet<ResRef>,
    pub(super) numbers: BTreeSet<u32>,
}

impl Mentions {
    pub(super) fn new(dialect: Dialect) -> Self {
        Self { dialect, names: BTreeSet::new(), numbers: BTreeSet::new() }
    }

    pub(super) fn of(file: &Resource, resources: &Resources) -> Result<Self, LoadError> {
        let mut mentions = Self::new(resources.dialect);
        match file.kind() {
            ResourceType::NSS => mentions.script(&file.bytes()?),
            ResourceType::NCS => mentions.bytecode(&file.bytes()?),
            ResourceType::TWO_DA => file.parse(Table::parse)?.texts().for_each(|cell| mentions.text(cell)),
            kind if file.is_plain_dialog() || ["txt", "ini", "sql", "jui"].contains(&kind.extension()) => {
                mentions.text(&file.bytes()?);
            }
            kind if kind.is_gff() => mentions.fields(&file.gff(NOTES, resources.code_page())?.root),
            _ => {}
        }
        Ok(mentions)
    }

    /// Takes a text whole, and each of its words, since a script may split a list.
    pub(super) fn text(&mut self, text: &[u8]) {
        let words = text.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
        for word in words.chain([text.trim_ascii()]).filter(|word| !word.is_empty()) {
            self.names.insert(ResRef::new(word, self.dialect));
            self.number(word);
        }
    }

    fn number(&mut self, word: &[u8]) {
        let parse = |text: &str| match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => text.parse().ok(),
        };
        self.numbers.extend(str::from_utf8(word).ok().and_then(parse));
    }

    /// Takes a script's literals, among which are the names of its includes.
    fn script(&mut self, source: &[u8]) {
        for literal in string_literals(source) {
            source[literal].split(|&byte| byte == b'"').skip(1).for_each(|text| self.text(text));
        }
        int_literals(source).for_each(|literal| self.number(&source[literal]));
    }

    /// Takes all that looks like an instruction that pushes an int or a string. A false match only copies too much.
    fn bytecode(&mut self, code: &[u8]) {
        for at in 0..code.len() {
            match code[at..] {
                [4, 3, a, b, c, d, ..] => _ = self.numbers.insert(u32::from_be_bytes([a, b, c, d])),
                [4, 5, high, low, ref rest @ ..] => {
                    let text = rest.get(..u16::from_be_bytes([high, low]).into()).unwrap_or_default();
                    // No name holds the byte that begins such an instruction, and stopping there reads each byte about once.
                    self.text(text.split(|&byte| byte == 4).next().unwrap_or_default());
                }
                _ => {}
            }
        }
    }

    fn fields(&mut self, gff: &Struct) {
        for field in gff.values() {
            match field {
                Field::String(text) | Field::ResRef(text) => self.text(text),
                Field::Localized(text) => self.numbers.extend(text.reference),
                Field::Dword(number) => _ = self.numbers.insert(*number),
                Field::Int(number) => _ = self.numbers.insert(number.cast_unsigned()),
                Field::Struct(inner) => self.fields(inner),
                Field::List(items) => items.iter().for_each(|item| self.fields(item)),
                _ => {}
            }
        }
    }
}
