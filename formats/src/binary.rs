//! Little-endian records, read only within their bounds.

use std::io::{Read, Seek, SeekFrom};

use crate::{Result, malformed};

/// The number at an offset in a record whose length has been checked.
pub(crate) fn u32_at(record: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(*record[offset..].first_chunk().expect("the record is whole"))
}

pub(crate) fn u16_at(record: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes(*record[offset..].first_chunk().expect("the record is whole"))
}

/// Appends counts and offsets, which the formats keep in 32 bits.
pub(crate) fn put_words(file: &mut Vec<u8>, words: &[usize]) -> Result<()> {
    for &word in words {
        let Ok(word) = u32::try_from(word) else { return malformed("it would be larger than 4 GB") };
        file.extend(word.to_le_bytes());
    }
    Ok(())
}

/// A name up to its padding.
pub(crate) fn unpadded(name: &[u8]) -> &[u8] {
    name.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// A number of records of one size, from an offset on.
pub(crate) fn slice<'a>(
    bytes: &'a [u8],
    what: &str,
    offset: u64,
    count: u32,
    size: usize,
) -> Result<&'a [u8]> {
    let end = end_within(bytes.len() as u64, what, offset, count, size)?;
    Ok(&bytes[offset as usize..end as usize])
}

/// Reads a number of records of one size from a file, which may be too large to read whole.
pub(crate) fn read(
    file: &mut (impl Read + Seek),
    what: &str,
    offset: u64,
    count: u32,
    size: usize,
) -> Result<Vec<u8>> {
    let end = end_within(file.seek(SeekFrom::End(0))?, what, offset, count, size)?;
    let mut bytes = vec![0; (end - offset) as usize];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn end_within(length: u64, what: &str, offset: u64, count: u32, size: usize) -> Result<u64> {
    match offset + u64::from(count) * size as u64 {
        end if end <= length => Ok(end),
        end => malformed(format!("{what} would end at byte {end}, but there are only {length}")),
    }
}

pub(crate) fn wrong_signature<T>(what: &str, header: &[u8]) -> Result<T> {
    malformed(format!("it is not {what}: it starts with \"{}\"", header[..8].escape_ascii()))
}
