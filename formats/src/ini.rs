//! INI files: `nwn.ini`, whose `[Alias]` section says where the game keeps each kind of the user's files, and tilesets.

use std::collections::BTreeMap;

use crate::without_byte_order_mark;

/// The sections of an INI file. Letter case counts in no name, and of two that are alike the first holds.
pub struct Ini(BTreeMap<String, Vec<(String, String)>>);

impl Ini {
    pub fn parse(bytes: &[u8]) -> Self {
        let mut sections = BTreeMap::new();
        let mut entries: Option<&mut Vec<_>> = None;
        for line in String::from_utf8_lossy(without_byte_order_mark(bytes)).split(['\r', '\n']).map(str::trim)
        {
            if let Some(header) = line.strip_prefix('[') {
                entries =
                    Some(sections.entry(header.trim_end_matches(']').to_ascii_lowercase()).or_default());
            } else if let (Some(entries), Some((key, value))) = (&mut entries, line.split_once('=')) {
                entries.push((key.trim().to_owned(), value.trim().to_owned()));
            }
        }
        Self(sections)
    }

    pub(crate) fn has_section(&self, section: &str) -> bool {
        self.0.contains_key(&section.to_ascii_lowercase())
    }

    /// The value of a key in a section, unless it is empty.
    pub fn value(&self, section: &str, key: &str) -> Option<&str> {
        let entries = self.0.get(&section.to_ascii_lowercase())?;
        let (_, value) = entries.iter().find(|entry| entry.0.eq_ignore_ascii_case(key))?;
        (!value.is_empty()).then_some(value)
    }
}
