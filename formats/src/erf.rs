//! ERF archives, of which modules and haks are two kinds.

use std::io::{Read, Seek, SeekFrom};

use nwhost_types::Dialect;

use crate::archive::{Address, Extent};
use crate::binary::{end_within, put_words, read, u16_at, u32_at, wrong_signature};
use crate::{LARGEST_FILE, Member, ResourceType, Result, malformed};

const HEADER_SIZE: usize = 160;
/// Members may be compressed, or share their bytes. Together they may take this many times the archive's size, and
/// the room of one file more.
const MOST_GROWTH: u64 = 32;

/// The table of contents of an ERF archive, such as a module or a hak.
#[derive(Debug)]
pub struct Erf {
    /// The game that writes this version of the format.
    pub dialect: Dialect,
    pub members: Vec<Member>,
}

impl Erf {
    /// Reads the table of contents.
    pub fn read(file: &mut (impl Read + Seek)) -> Result<Self> {
        let header = read(file, "the header", 0, 1, HEADER_SIZE)?;
        // The four letters before the version only repeat the extension that the file was packed under.
        let (dialect, key_size, entry_size) = match &header[4..8] {
            b"V1.0" => (Dialect::Ee, 24, 8),
            b"V1.1" => (Dialect::Nwn2, 40, 8),
            b"E1.0" => (Dialect::Ee, 44, 16),
            _ => return wrong_signature("an ERF archive of version V1.0, V1.1 or E1.0", &header),
        };
        let count = u32_at(&header, 16);
        let keys = read(file, "the list of names", u32_at(&header, 24).into(), count, key_size)?;
        let entries = read(file, "the list of resources", u32_at(&header, 28).into(), count, entry_size)?;
        let length = file.seek(SeekFrom::End(0))?;

        let (mut members, mut total) = (Vec::new(), 0);
        for (key, entry) in keys.chunks(key_size).zip(entries.chunks(entry_size)) {
            let (name, rest) = key.split_at(dialect.resref_length());
            let is_compressed = entry_size > 8 && u32_at(entry, 8) != 0;
            let extent = Extent { offset: u32_at(entry, 0), size: u32_at(entry, 4), is_compressed };
            if let Some(member) = Member::new(name, u16_at(rest, 4), Address::Extent(extent)) {
                let what = format!("{}.{}", member.name, member.kind.extension());
                end_within(length, &what, extent.offset.into(), extent.size, 1)?;
                total += u64::from(extent.unpacked_size(file));
                members.push(member);
            }
        }
        if total > LARGEST_FILE + MOST_GROWTH * length {
            return malformed(format!(
                "its members would take {total} bytes, over {MOST_GROWTH} times its size"
            ));
        }
        Ok(Self { dialect, members })
    }

    /// Packs a hak from names, types and contents. It has no date, so the same members give the same bytes.
    pub fn write_hak(dialect: Dialect, members: &[(&[u8], ResourceType, &[u8])]) -> Result<Vec<u8>> {
        let mut file = match dialect {
            Dialect::Ee => b"HAK V1.0".to_vec(),
            Dialect::Nwn2 => b"HAK V1.1".to_vec(),
        };
        let width = dialect.resref_length();
        let entries_at = HEADER_SIZE + members.len() * (width + 8);
        put_words(&mut file, &[0, 0, members.len(), HEADER_SIZE, HEADER_SIZE, entries_at])?;
        file.resize(HEADER_SIZE, 0);
        for (id, (name, kind, _)) in members.iter().enumerate() {
            file.extend(name.iter().copied().chain(std::iter::repeat(0)).take(width));
            put_words(&mut file, &[id, kind.number().into()])?;
        }
        let mut offset = entries_at + members.len() * 8;
        for (_, _, bytes) in members {
            put_words(&mut file, &[offset, bytes.len()])?;
            offset += bytes.len();
        }
        members.iter().for_each(|(_, _, bytes)| file.extend_from_slice(bytes));
        Ok(file)
    }
}
