//! The types that a column can have.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::{refuse, unsupported};
use crate::syntax::{ColumnDefinition, quote};
use crate::values::numbers::{MAX_DIGITS, MAX_SCALE};
use crate::values::{Collation, Members, Strength, Type};

/// The most bytes of a row, and so of a `VARCHAR`.
pub(super) const MAX_ROW_BYTES: u64 = 65_535;
/// The integers' names and bytes, with the digits that each shows when it is signed and when it is not.
const INTEGERS: [(&str, u8, [u8; 2]); 5] = [
    ("tinyint", 1, [4, 3]),
    ("smallint", 2, [6, 5]),
    ("mediumint", 3, [9, 8]),
    ("int", 4, [11, 10]),
    ("bigint", 8, [20, 20]),
];
/// What comes before `TEXT` or `BLOB`, by how many bytes hold the length.
const LONG_TEXTS: [&str; 4] = ["tiny", "", "medium", "long"];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum ColumnType {
    Int {
        bytes: u8,
        digits: u8,
        is_unsigned: bool,
        is_zerofill: bool,
    },
    Decimal {
        digits: u8,
        scale: u8,
        is_unsigned: bool,
    },
    /// `digits` are those in all and those after the point, if the definition fixes them.
    Float {
        is_single: bool,
        digits: Option<(u8, u8)>,
        is_unsigned: bool,
    },
    Bit(u8),
    Char {
        letters: u64,
        is_varying: bool,
        collation: Collation,
    },
    Text {
        length_bytes: u8,
        collation: Collation,
    },
    Json,
    Enum(Arc<Members>),
    Year,
    Date,
    Time(u8),
    DateTime(u8),
    Timestamp(u8),
    /// A column of an SQLite table that may hold anything, and is read as text.
    Untyped,
}

impl ColumnType {
    pub(super) const BIGINT: Self =
        Self::Int { bytes: 8, digits: 20, is_unsigned: false, is_zerofill: false };
    pub(super) const DOUBLE: Self = Self::Float { is_single: false, digits: None, is_unsigned: false };
    pub(super) const LONGTEXT: Self = Self::Text { length_bytes: 4, collation: Collation::DEFAULT };

    pub(super) fn new(column: &ColumnDefinition, table_collation: Collation) -> Result<Self> {
        let &ColumnDefinition { is_unsigned, is_zerofill, .. } = column;
        let name = column.type_name.to_ascii_lowercase();
        let size = |default: u64, most: u64| match column.sizes.first().copied().unwrap_or(default) {
            size if size > most => {
                refuse!("Column length too big for column '{}' (max = {most})", column.name)
            }
            size => Ok(size),
        };
        let small = |default: u8, most: u8| size(default.into(), most.into()).map(|size| size as u8);
        let collation = match column.collation.unwrap_or(table_collation) {
            _ if name.ends_with("binary") || name.ends_with("blob") => Collation::BINARY,
            collation if column.is_exact => collation.exact(),
            collation => collation,
        };
        let with_scale = |digits: u8| match column.sizes.get(1).copied().unwrap_or(0) {
            scale if scale > digits.min(MAX_SCALE).into() => {
                refuse!("Too big scale specified for '{}'", column.name)
            }
            scale => Ok((digits, scale as u8)),
        };
        let plain_name = name.replace("integer", "int");
        let kind = match (&*name, column.sizes.len()) {
            (_, ..=1) if let Some(&(_, bytes, digits)) = INTEGERS.iter().find(|own| own.0 == plain_name) => {
                Self::Int {
                    bytes,
                    digits: small(digits[usize::from(is_unsigned)], 255)?,
                    is_unsigned,
                    is_zerofill,
                }
            }
            _ if is_zerofill => unsupported!("ZEROFILL on a column that is no integer"),
            ("decimal" | "numeric" | "dec" | "fixed", ..=2) => {
                let (digits, scale) = with_scale(small(10, MAX_DIGITS)?)?;
                Self::Decimal { digits, scale, is_unsigned }
            }
            ("float", ..=1) => Self::Float { is_single: small(0, 53)? <= 24, digits: None, is_unsigned },
            ("float" | "double" | "real", 0 | 2) => {
                let digits = (!column.sizes.is_empty()).then(|| with_scale(small(0, 255)?)).transpose()?;
                Self::Float { is_single: name == "float", digits, is_unsigned }
            }
            _ if is_unsigned => refuse!("You have an error in your SQL syntax: a {name} cannot be UNSIGNED"),
            ("bool" | "boolean", 0) => Self::Int { bytes: 1, digits: 1, is_unsigned, is_zerofill },
            ("bit", ..=1) => Self::Bit(small(1, 64)?.max(1)),
            ("char" | "character" | "nchar" | "binary", ..=1) => {
                Self::Char { letters: size(1, 255)?, is_varying: false, collation }
            }
            ("varchar" | "nvarchar" | "varbinary", 1) => {
                let letters = size(0, MAX_ROW_BYTES / u64::from(collation.letter_bytes))?;
                Self::Char { letters, is_varying: true, collation }
            }
            ("text" | "blob", 1) => {
                let bytes = size(0, u32::MAX.into())? * u64::from(collation.letter_bytes);
                Self::Text { length_bytes: (1..4).find(|own| bytes < 1 << (8 * own)).unwrap_or(4), collation }
            }
            (_, 0)
                if let Some(prefix) = name.strip_suffix("text").or(name.strip_suffix("blob"))
                    && let Some(at) = LONG_TEXTS.iter().position(|own| *own == prefix) =>
            {
                Self::Text { length_bytes: at as u8 + 1, collation }
            }
            ("json", 0) => Self::Json,
            ("enum" | "set", _) => Self::Enum(members(column, collation)?.into()),
            ("year", ..=1) => Self::Year,
            ("date", 0) => Self::Date,
            ("time", ..=1) => Self::Time(small(0, 6)?),
            ("datetime", ..=1) => Self::DateTime(small(0, 6)?),
            ("timestamp", ..=1) => Self::Timestamp(small(0, 6)?),
            _ => unsupported!("the type `{name}` in this form, which MySQL may lack too"),
        };
        Ok(kind)
    }

    /// The type of a column that is made for an expression.
    pub(super) fn holding(ty: &Type) -> Result<Self> {
        Ok(match *ty {
            Type::Int { is_unsigned, .. } => {
                Self::Int { bytes: 8, digits: 20, is_unsigned, is_zerofill: false }
            }
            Type::Decimal { scale, .. } => Self::Decimal { digits: MAX_DIGITS, scale, is_unsigned: false },
            Type::Double { scale: None, is_single } => {
                Self::Float { is_single, digits: None, is_unsigned: false }
            }
            Type::Text(collation, _) => Self::Text { length_bytes: 4, collation },
            Type::Date => Self::Date,
            Type::DateTime(precision) => Self::DateTime(precision),
            Type::Time(precision) => Self::Time(precision),
            _ => unsupported!("a column's type for such an expression"),
        })
    }

    pub(crate) fn ty(&self) -> Type {
        match *self {
            Self::Int { digits, is_unsigned, is_zerofill, .. } => {
                Type::Int { is_unsigned, digits: if is_zerofill { digits } else { 0 } }
            }
            Self::Decimal { scale, .. } => Type::decimal(scale),
            Self::Float { is_single, digits, .. } => Type::Double { scale: digits.map(|it| it.1), is_single },
            Self::Bit(bits) => Type::Bits { bytes: bits.div_ceil(8) },
            Self::Char { collation, .. } | Self::Text { collation, .. } => {
                Type::Text(collation, Strength::Column)
            }
            Self::Json => Type::Text(Collation::DEFAULT_EXACT, Strength::Column),
            Self::Untyped => Type::Text(Collation::DEFAULT, Strength::Column),
            Self::Enum(ref members) => Type::Enum(members.clone()),
            Self::Year => Type::Int { is_unsigned: true, digits: 4 },
            Self::Date => Type::Date,
            Self::Time(precision) => Type::Time(precision),
            Self::DateTime(precision) | Self::Timestamp(precision) => Type::DateTime(precision),
        }
    }

    /// About how many bytes the column takes in a row or a key.
    pub(super) fn bytes(&self) -> u64 {
        match *self {
            Self::Char { letters, collation, .. } => letters * u64::from(collation.letter_bytes),
            Self::Int { bytes, .. } => bytes.into(),
            _ => 4,
        }
    }
}

fn members(column: &ColumnDefinition, collation: Collation) -> Result<Members> {
    let names: Vec<String> = column.members.iter().map(|name| name.trim_end_matches(' ').into()).collect();
    let members = Members { names, is_set: column.type_name == "SET", collation };
    if members.names.len() > if members.is_set { 64 } else { 1000 } || collation.is_binary() {
        unsupported!("such a list of values as that of '{}'", column.name);
    }
    match members.names.iter().enumerate().find(|(at, name)| members.position(name) != Some(*at)) {
        Some((_, name)) => {
            refuse!("Column '{}' has duplicated value '{name}' in {}", column.name, column.type_name)
        }
        None => Ok(members),
    }
}

/// The type as `SHOW COLUMNS` gives it.
impl fmt::Display for ColumnType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |is_unsigned| if is_unsigned { " unsigned" } else { "" };
        let precise =
            |name: &str, precision| if precision == 0 { name.into() } else { format!("{name}({precision})") };
        f.write_str(&match *self {
            Self::Int { bytes, digits, is_unsigned, is_zerofill } => {
                let name = INTEGERS.iter().find(|own| own.1 == bytes).map_or("int", |own| own.0);
                format!("{name}({digits}){}{}", sign(is_unsigned), if is_zerofill { " zerofill" } else { "" })
            }
            Self::Decimal { digits, scale, is_unsigned } => {
                format!("decimal({digits},{scale}){}", sign(is_unsigned))
            }
            Self::Float { is_single, digits, is_unsigned } => {
                let digits = digits.map(|(digits, scale)| format!("({digits},{scale})")).unwrap_or_default();
                format!("{}{digits}{}", if is_single { "float" } else { "double" }, sign(is_unsigned))
            }
            Self::Bit(bits) => format!("bit({bits})"),
            Self::Char { letters, is_varying, collation } => {
                let name = if collation.is_binary() { "binary" } else { "char" };
                format!("{}{name}({letters})", if is_varying { "var" } else { "" })
            }
            Self::Text { length_bytes, collation } => {
                let prefix = LONG_TEXTS.get(usize::from(length_bytes).wrapping_sub(1)).unwrap_or(&"");
                format!("{prefix}{}", if collation.is_binary() { "blob" } else { "text" })
            }
            Self::Json | Self::Untyped => "longtext".into(),
            Self::Enum(ref members) => {
                let names: Vec<_> = members.names.iter().map(|name| quote(name)).collect();
                format!("{}({})", if members.is_set { "set" } else { "enum" }, names.join(","))
            }
            Self::Year => "year(4)".into(),
            Self::Date => "date".into(),
            Self::Time(precision) => precise("time", precision),
            Self::DateTime(precision) => precise("datetime", precision),
            Self::Timestamp(precision) => precise("timestamp", precision),
        })
    }
}
