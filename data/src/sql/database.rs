//! Which databases there can be, and the file that each is kept in.

use std::fmt::{self, Write};
use std::path::PathBuf;

use super::Result;

const MAX_NAME_BYTES: usize = 64;

/// Names one of a world's databases.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Database {
    /// A campaign's database, by a name that [`Database::campaign`] has normalised.
    Campaign(String),
    Module,
    /// A player's database, by the character's name.
    Player(String),
    /// The database of NWNX's SQL plugin.
    Nwnx,
}

/// SQL that a database runs when it is new.
#[derive(Clone, Debug)]
pub struct Fixture {
    /// The database to run the SQL in. A player's stands for every player's, whatever the name.
    pub database: Database,
    pub path: String,
    pub sql: String,
}

impl Fixture {
    pub(super) fn failure(&self, cause: &str) -> String {
        format!("the fixture {} failed: {cause}", self.path)
    }
}

impl Database {
    /// The database of a campaign. The game ignores letter case and spaces in its name.
    pub fn campaign(name: &str) -> Self {
        Self::Campaign(name.to_ascii_lowercase().replace(' ', ""))
    }

    /// The database's file within the data folder. No name leads out of the folder, or to another database's file.
    pub(super) fn path(&self) -> Result<PathBuf> {
        let (folder, name) = match self {
            Self::Campaign(name) => ("", &**name),
            Self::Module => ("server", "module"),
            Self::Nwnx => ("server", "nwnx"),
            Self::Player(name) => ("players", &**name),
        };
        if name.is_empty() || name.len() > MAX_NAME_BYTES {
            return Err(format!("a database's name must have from 1 to {MAX_NAME_BYTES} bytes"));
        }
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
        let mut file = String::new();
        for (at, byte) in name.bytes().enumerate() {
            // Windows keeps some names for devices, and it and macOS fold letter case.
            match byte {
                b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' if !(is_device && at == 0) => file.push(byte.into()),
                b'A'..=b'Z' => file.extend(['^', byte.to_ascii_lowercase().into()]),
                _ => _ = write!(file, "%{byte:02x}"),
            }
        }
        Ok([folder, &(file + ".sqlite3")].iter().collect())
    }

    pub(super) fn takes(&self, fixture: &Fixture) -> bool {
        matches!((self, &fixture.database), (Self::Player(_), Self::Player(_))) || *self == fixture.database
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Campaign(name) => write!(f, "the campaign database `{name}`"),
            Self::Module => f.write_str("the module's database"),
            Self::Player(name) => write!(f, "the database of {name}"),
            Self::Nwnx => f.write_str("the NWNX database"),
        }
    }
}
