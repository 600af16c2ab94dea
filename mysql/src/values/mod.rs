//! MySQL's values, as SQLite keeps them.
//!
//! Every expression has a [`Type`] before it runs, so a value need not say what it is. That lets each type take the
//! form that SQLite compares and sorts as MySQL would:
//!
//! | Type | In SQLite |
//! | --- | --- |
//! | Integers and bits | An integer. One past `i64::MAX` is a text of 20 digits, which sorts after every integer |
//! | Decimals | Their digits as text, with a collation that compares them as numbers |
//! | Floats | A real |
//! | Texts, enums and sets | Text, with a collation of ours. A binary string is a blob |
//! | Dates and times | Text, as MySQL prints them |

mod collation;
pub(crate) mod dates;
mod datum;
pub(crate) mod numbers;
mod types;

pub(crate) use rusqlite::types::Value;

pub use self::collation::add_collations;
pub(crate) use self::collation::{Collation, DECIMAL_ORDER};
pub(crate) use self::dates::{DAY, Duration, Moment, SECOND};
pub(crate) use self::datum::{Datum, IntoValue, MAX_TEXT_BYTES};
pub(crate) use self::types::{Members, Strength, Type};
