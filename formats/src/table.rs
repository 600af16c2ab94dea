//! 2DA files: tables of text, whose rows go by position.

use std::borrow::Cow;

use nwhost_types::Bytes;

use crate::{Result, malformed, without_byte_order_mark};

/// The most columns, since one is looked for by its name at each reading. The game's widest table has under a hundred.
const MOST_COLUMNS: usize = 1000;
/// The most cells, with the rows' labels. Two bytes of a file make one, which takes some twenty times that in memory.
const MOST_CELLS: usize = 10_000_000;

/// A 2DA table, whose cells are found by row number and column name.
#[derive(Debug, Default)]
pub struct Table {
    columns: Vec<Bytes>,
    /// The rows' cells. A row may be shorter than the list of columns.
    rows: Vec<Box<[Bytes]>>,
    /// What a cell that does not exist reads as. `****` exists, and is empty.
    default: Bytes,
}

impl Table {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let lines = without_byte_order_mark(bytes).split(|byte| matches!(byte, b'\n' | b'\r'));
        let mut lines = lines.map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()).peekable();
        let signature = cells(lines.next().unwrap_or_default()).take(2).collect::<Vec<_>>().concat();
        if !signature.eq_ignore_ascii_case(b"2DAV2.0") {
            return malformed("it is not a 2DA table: its first line is not `2DA V2.0`");
        }
        const DEFAULT: &[u8] = b"DEFAULT:";
        let default = lines
            .next_if(|line| {
                line.get(..DEFAULT.len()).is_some_and(|start| start.eq_ignore_ascii_case(DEFAULT))
            })
            .and_then(|line| cells(&line[DEFAULT.len()..]).next());
        let Some(columns) = lines.next() else { return malformed("it has no line of column names") };
        let columns: Vec<_> = cells(columns).take(MOST_COLUMNS + 1).map(|cell| Bytes::from(&*cell)).collect();
        if columns.len() > MOST_COLUMNS {
            return malformed(format!("it has more than {MOST_COLUMNS} columns"));
        }
        let (mut rows, mut cell_count) = (Vec::new(), 0);
        for line in lines {
            // The first cell is a label for people.
            let row: Box<[_]> =
                cells(line).skip(1).take(columns.len()).map(|cell| Bytes::from(&*cell)).collect();
            cell_count += 1 + row.len();
            if cell_count > MOST_CELLS {
                return malformed(format!("it has more than {MOST_CELLS} cells"));
            }
            rows.push(row);
        }
        Ok(Self { rows, columns, default: Bytes::from(&*default.unwrap_or_default()) })
    }

    pub fn columns(&self) -> &[Bytes] {
        &self.columns
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The text of every cell, and the default.
    pub fn texts(&self) -> impl Iterator<Item = &Bytes> {
        self.rows.iter().flatten().chain([&self.default])
    }

    /// A cell's text, or `None` if it is empty, or does not exist and the table has no default. A column's case is
    /// ignored.
    pub fn cell(&self, row: i32, column: &[u8]) -> Option<&Bytes> {
        let column = self.columns.iter().position(|name| name.eq_ignore_ascii_case(column));
        let row = usize::try_from(row).ok().and_then(|row| self.rows.get(row));
        let cell = row.zip(column).and_then(|(row, column)| row.get(column));
        Some(cell.unwrap_or(&self.default)).filter(|cell| !cell.is_empty())
    }

    /// A cell that holds a whole number, in decimal or after `0x`.
    pub fn int(&self, row: i32, column: &str) -> Option<i32> {
        let text = str::from_utf8(self.cell(row, column.as_bytes())?).ok()?;
        match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(u32::cast_signed),
            None => text.parse().ok(),
        }
    }

    /// A cell that holds a finite number, perhaps with an `f` after it.
    pub fn float(&self, row: i32, column: &str) -> Option<f32> {
        let text = str::from_utf8(self.cell(row, column.as_bytes())?).ok()?;
        text.trim_end_matches('f').parse().ok().filter(|number: &f32| number.is_finite())
    }
}

/// Splits a line into cells. As in neverwinter.nim, quotes may open and close anywhere in one.
fn cells(mut line: &[u8]) -> impl Iterator<Item = Cow<'_, [u8]>> {
    std::iter::from_fn(move || {
        line = Some(line.trim_ascii_start()).filter(|line| !line.is_empty())?;
        let mut quotes = 0;
        let end = line.iter().position(|&byte| {
            quotes += usize::from(byte == b'"');
            byte.is_ascii_whitespace() && quotes % 2 == 0
        });
        let written;
        (written, line) = line.split_at(end.unwrap_or(line.len()));
        let unquoted = || written.iter().copied().filter(|&byte| byte != b'"').collect();
        let cell = if quotes == 0 { Cow::Borrowed(written) } else { unquoted() };
        Some(if *cell == *b"****" { Cow::default() } else { cell })
    })
}
