//! Writing for people: to standard error, and with scripts' text made harmless.

use std::io::{self, Write};
use std::path::is_separator;

use clap::builder::styling::AnsiColor;
pub(crate) use nwhost_host::log::escape;

/// Writes lines to standard error. If that is closed, there is nobody left to tell.
pub(crate) fn tell(text: &str) {
    let _ = anstream::stderr().write_all(format!("{}\n", text.trim_end_matches('\n')).as_bytes());
}

pub(crate) fn error(message: &str) {
    let style = AnsiColor::BrightRed.on_default().bold();
    tell(&format!("{style}error{style:#}: {}", escape(message)));
}

pub(crate) fn warning(message: &str) {
    let style = AnsiColor::Yellow.on_default().bold();
    tell(&format!("{style}warning{style:#}: {}", escape(message)));
}

/// Whether the reader of a pipe has gone, as `head` does once it has seen enough.
pub(crate) fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// A count and its noun, such as "1 error" or "3 errors".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A command with its arguments, quoted for this platform's shell.
pub(crate) fn command_line(command: &str, words: impl IntoIterator<Item = String>) -> String {
    let is_plain = |character: char| {
        character.is_alphanumeric() || is_separator(character) || "_-.:".contains(character)
    };
    let quote = |word: String| match word.chars().all(is_plain) {
        true => word,
        // These quotes suit both cmd and PowerShell, and no path there can hold one.
        false if cfg!(windows) => format!("\"{word}\""),
        false => shell_escape::unix::escape(word.into()).into(),
    };
    words.into_iter().fold(command.into(), |line, word| line + " " + &quote(word))
}

/// Columns of numbers, and a last one of text.
pub(crate) fn table<const N: usize>(heads: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = [heads.map(String::from)].into_iter().chain(rows).collect();
    let widths: [_; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let numbers: String =
            row[..N - 1].iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}  ")).collect();
        numbers + &escape(&row[N - 1])
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
