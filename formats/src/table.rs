//! 2DA files: tables of text, whose rows go by position.

use nwhost_types::Bytes;

use crate::{Result, malformed, without_byte_order_mark};

/// A column is looked for by its name at each reading. The game's widest table has under a hundred.
const MOST_COLUMNS: usize = 1000;
/// With the rows' labels. Two bytes of a file make a cell, which takes some twenty times that in memory.
const MOST_CELLS: usize = 10_000_000;

#[derive(Debug, Default)]
pub struct Table {
    columns: Vec<Bytes>,
    /// A row may be shorter than the list of columns.
    rows: Vec<Box<[Bytes]>>,
    /// What a row that does not exist reads as.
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
        let columns: Vec<_> = cells(columns).take(MOST_COLUMNS + 1).map(Bytes::from).collect();
        if columns.len() > MOST_COLUMNS {
            return malformed(format!("it has more than {MOST_COLUMNS} columns"));
        }
        let (mut rows, mut cell_count) = (Vec::new(), 0);
        for line in lines {
            // The first cell is a label for people.
            let row: Box<[_]> = cells(line).skip(1).take(columns.len()).map(Bytes::from).collect();
            cell_count += 1 + row.len();
            if cell_count > MOST_CELLS {
                return malformed(format!("it has more than {MOST_CELLS} cells"));
            }
            rows.push(row);
        }
        Ok(Self { rows, columns, default: default.unwrap_or_default().into() })
    }

    pub fn columns(&self) -> &[Bytes] {
        &self.columns
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// None if the cell is empty or there is no such column. We assume that the game ignores a column's case.
    pub fn cell(&self, row: i32, column: &[u8]) -> Option<&Bytes> {
        let column = self.columns.iter().position(|name| name.eq_ignore_ascii_case(column))?;
        let row = usize::try_from(row).ok().and_then(|row| self.rows.get(row));
        row.map_or(Some(&self.default), |row| row.get(column)).filter(|cell| !cell.is_empty())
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

fn cells(mut line: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        line = line.trim_ascii_start();
        let is_quoted = *line.first()? == b'"';
        let text = &line[usize::from(is_quoted)..];
        let end =
            text.iter().position(|&byte| if is_quoted { byte == b'"' } else { byte.is_ascii_whitespace() });
        let (cell, rest) = text.split_at(end.unwrap_or(text.len()));
        line = rest.get(1..).unwrap_or_default();
        Some(if cell == b"****" { &[][..] } else { cell })
    })
}
