//! Reads the files of Neverwinter Nights 1 and 2, and of nasher.
//! Invariant: no input causes a panic, and every count is held against the input's length before it is trusted.
//!
//! Each format has a type that reads it: [`Gff`] for blueprints and areas, [`Erf`], [`Bif`] and [`Zip`] for archives,
//! [`Table`] for 2DAs, [`TalkTable`], [`SetFile`] for tilesets, [`dialog::Dialog`], and [`Package`] for `nasher.cfg`.

mod archive;
mod binary;
mod compressed_buffer;
pub mod dialog;
mod erf;
mod gff;
mod ini;
mod key;
mod nasher;
mod nim_json;
mod resource_type;
mod table;
mod talk;
mod tileset;
mod zip;

pub use archive::{LARGEST_FILE, Member, Packed};
pub use compressed_buffer::{compress, decompress};
pub use erf::Erf;
pub use gff::{Field, Gff, Localized, Struct};
pub use ini::Ini;
pub use key::Bif;
pub use nasher::{CompilerFlags, Package, Pattern, Target, UserConfig};
pub use resource_type::ResourceType;
pub use table::Table;
pub use talk::TalkTable;
pub use tileset::{SetFile, SetTile};

pub use self::zip::Zip;

/// What is wrong with a file. The caller knows its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(String);

type Result<T> = std::result::Result<T, Malformed>;

fn malformed<T>(message: impl Into<String>) -> Result<T> {
    Err(Malformed(message.into()))
}

impl From<std::io::Error> for Malformed {
    fn from(error: std::io::Error) -> Self {
        Self(error.to_string())
    }
}

/// The text of a file in a format that is UTF-8, less any byte order mark.
pub fn utf8(bytes: &[u8]) -> Result<&str> {
    let bytes = without_byte_order_mark(bytes);
    str::from_utf8(bytes).map_err(|error| Malformed(format!("line {} {NOT_UTF8}", line_of(bytes, error))))
}

const NOT_UTF8: &str = "is not UTF-8; save the file as UTF-8";

fn line_of(bytes: &[u8], error: std::str::Utf8Error) -> u32 {
    bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count() as u32
}

fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)
}
