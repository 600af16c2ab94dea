//! TLK files: the texts that other files refer to by number. nasher keeps them as JSON or CSV.

use std::collections::{BTreeMap, BTreeSet};

use nwhost_types::CodePage;

use crate::binary::{put_words, slice, u32_at, wrong_signature};
use crate::{LARGEST_FILE, Malformed, Result, malformed, nim_json, utf8};

const HEADER_SIZE: usize = 20;
const ENTRY_SIZE: usize = 40;
const HAS_TEXT: u32 = 1;

/// A talk table: the texts that other files refer to by number.
#[derive(Debug)]
pub struct TalkTable(Texts);

#[derive(Debug)]
enum Texts {
    /// A whole file, every entry of which has been checked.
    Packed(Vec<u8>),
    ByNumber(BTreeMap<u32, Box<[u8]>>),
}

#[derive(serde::Deserialize)]
struct Json {
    entries: Vec<Entry>,
}

#[derive(serde::Deserialize)]
struct Entry {
    id: u32,
    text: String,
}

impl TalkTable {
    /// Reads the game's binary form.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let header = slice(&bytes, "the header", 0, 1, HEADER_SIZE)?;
        if !header.starts_with(b"TLK V3.0") {
            return wrong_signature("a talk table", header);
        }
        let count = u32_at(header, 12);
        slice(&bytes, "the list of texts", HEADER_SIZE as u64, count, ENTRY_SIZE)?;
        (0..count).try_for_each(|number| packed_text(&bytes, number).map(drop))?;
        Ok(Self(Texts::Packed(bytes)))
    }

    /// Reads `{"entries": [{"id": 0, "text": "Sword"}]}`.
    pub fn from_json(bytes: &[u8], code_page: CodePage) -> Result<Self> {
        let json = nim_json::to_standard(utf8(bytes)?.as_bytes());
        let json: Json = serde_json::from_slice(&json).map_err(|error| Malformed(error.to_string()))?;
        Self::of_entries(json.entries.into_iter().map(Ok), code_page)
    }

    /// Reads rows of a number, a sound, its length and a text.
    pub fn from_csv(bytes: &[u8], code_page: CodePage) -> Result<Self> {
        let text = utf8(bytes)?.trim_start();
        // `nwn_tlk` can be told any separator, and every row has it after its number.
        let separator = text.bytes().find(|&byte| !byte.is_ascii_digit() && byte != b'"').unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new();
        let reader =
            reader.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
        let entry = |(row, number): (csv::Result<csv::StringRecord>, usize)| {
            let entry = row.ok().and_then(|row| {
                Some(Entry { id: row.get(0)?.trim().parse().ok()?, text: row.get(3)?.into() })
            });
            entry.ok_or_else(|| {
                Malformed(format!("row {number}: expected a number, a sound, its length and a text"))
            })
        };
        Self::of_entries(reader.into_records().zip(1..).map(entry), code_page)
    }

    pub fn text(&self, number: u32) -> Option<&[u8]> {
        match &self.0 {
            Texts::Packed(bytes) if number >= u32_at(bytes, 12) => None,
            Texts::Packed(bytes) => packed_text(bytes, number).expect("every entry has been checked"),
            Texts::ByNumber(texts) => texts.get(&number).map(|text| &**text),
        }
    }

    /// The numbers that have a text, in order.
    pub fn numbers(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        match &self.0 {
            Texts::Packed(bytes) => Box::new((0..u32_at(bytes, 12)).filter(|&it| self.text(it).is_some())),
            Texts::ByNumber(texts) => Box::new(texts.keys().copied()),
        }
    }

    /// A file in the game's binary form that has only some of the texts, each under its old number.
    pub fn excerpt(&self, numbers: &BTreeSet<u32>) -> Result<Vec<u8>> {
        let last = numbers.iter().rfind(|&&number| self.text(number).is_some());
        let count = last.map_or(0, |&last| last as usize + 1);
        if (count * ENTRY_SIZE) as u64 > LARGEST_FILE {
            return malformed(format!("the number of its text {} is too high", count - 1));
        }
        let (mut file, mut texts) = (b"TLK V3.0".to_vec(), Vec::new());
        put_words(&mut file, &[0, count, HEADER_SIZE + count * ENTRY_SIZE])?;
        for number in 0..count as u32 {
            match self.text(number).filter(|_| numbers.contains(&number)) {
                Some(text) => {
                    put_words(&mut file, &[HAS_TEXT as usize, 0, 0, 0, 0, 0, 0, texts.len(), text.len(), 0])?;
                    texts.extend_from_slice(text);
                }
                None => file.extend([0; ENTRY_SIZE]),
            }
        }
        Ok([file, texts].concat())
    }

    /// Makes a table as `nwn_tlk` packs it: with no carriage returns, and with the last text of each number.
    fn of_entries(entries: impl Iterator<Item = Result<Entry>>, code_page: CodePage) -> Result<Self> {
        let mut texts = BTreeMap::new();
        for entry in entries {
            let Entry { id, text } = entry?;
            let text = text.replace('\r', "");
            let bytes = code_page.encode(&text).map_err(|cause| Malformed(format!("text {id}: {cause}")))?;
            texts.extend((!bytes.is_empty()).then(|| (id, bytes.into())));
        }
        Ok(Self(Texts::ByNumber(texts)))
    }
}

fn packed_text(file: &[u8], number: u32) -> Result<Option<&[u8]>> {
    let entry = &file[HEADER_SIZE + number as usize * ENTRY_SIZE..];
    let (offset, length) = (u64::from(u32_at(file, 16)) + u64::from(u32_at(entry, 28)), u32_at(entry, 32));
    let has_text = u32_at(entry, 0) & HAS_TEXT != 0 && length > 0;
    has_text.then(|| slice(file, "a text", offset, length, 1)).transpose()
}
