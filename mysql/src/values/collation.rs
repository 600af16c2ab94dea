//! Character sets, and the orders in which texts compare. The orders were measured on MariaDB 10.11.

use std::cmp::Ordering;

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use unicode_normalization::char::decompose_canonical;

use super::numbers::leading_decimal;
use crate::Result;
use crate::error::unsupported;

/// The name in SQLite of the collation that compares decimals.
pub(crate) const DECIMAL_ORDER: &str = "mysql_decimal";

/// ASCII's signs, in Unicode's order.
const UNICODE_SIGNS: &str = " `^_-,;:!?.'\"()[]{}@*/\\&#%+<=>|~$";
/// What each letter from `À` to `ÿ` counts as in `latin1_swedish_ci`.
const SWEDISH: &str = "AAAA\\[\\CEEEEIIIIDNOOOO]×ØUUUYYÞßAAAA\\[\\CEEEEIIIIDNOOOO]÷ØUUUYYÞÿ";

/// A character set, with the order of its texts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Collation {
    /// The most bytes that a letter takes.
    pub(crate) letter_bytes: u8,
    order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Order {
    Bytes,
    Exact,
    General,
    Swedish,
    Unicode,
    /// MySQL 8's default, in which spaces at the end count.
    UnicodeNoPad,
    /// A language's order, which we know only as far as it ignores the case of ASCII.
    Ascii,
}

impl Collation {
    pub(crate) const BINARY: Self = Self { letter_bytes: 1, order: Order::Bytes };
    /// The collation of literals, and of tables that name none. It is that of Debian's MariaDB.
    pub(crate) const DEFAULT: Self = Self { letter_bytes: 4, order: Order::General };
    pub(crate) const DEFAULT_EXACT: Self = Self::DEFAULT.exact();

    /// The collation of a name such as `latin1_bin`, or the default one of a character set.
    pub(crate) fn named(name: &str) -> Result<Self> {
        let name = name.to_ascii_lowercase();
        let (set, order) = name.split_once('_').unwrap_or((&name, ""));
        let letter_bytes = match set {
            "binary" => return Ok(Self::BINARY),
            "ascii" | "latin1" | "latin2" | "cp1250" | "cp1251" => 1,
            "utf8" | "utf8mb3" => 3,
            "utf8mb4" => 4,
            _ => unsupported!("the character set `{set}`"),
        };
        let order = match (order, letter_bytes) {
            ("bin", _) => Order::Exact,
            ("" | "swedish_ci", _) if set == "latin1" => Order::Swedish,
            ("" | "general_ci", 3..) => Order::General,
            ("unicode_ci" | "unicode_520_ci" | "uca1400_ai_ci", 3..) => Order::Unicode,
            ("0900_ai_ci", 4) => Order::UnicodeNoPad,
            ("" | "general_ci" | "german1_ci" | "german2_ci" | "spanish_ci" | "polish_ci", 1) => Order::Ascii,
            _ => unsupported!("the collation `{name}`"),
        };
        Ok(Self { letter_bytes, order })
    }

    /// The collation of the same character set that tells all letters apart.
    pub(crate) const fn exact(self) -> Self {
        Self { order: Order::Exact, ..self }
    }

    pub(crate) fn is_binary(self) -> bool {
        self.order == Order::Bytes
    }

    pub(crate) fn is_exact(self) -> bool {
        matches!(self.order, Order::Bytes | Order::Exact)
    }

    /// Fails for a text whose place in this order we do not know.
    pub(crate) fn check(self, text: &str) -> Result<()> {
        if self.order == Order::Ascii && !text.is_ascii() {
            unsupported!("letters beyond ASCII in the collation of a single language");
        }
        Ok(())
    }

    /// The collation's name in SQLite, where stored indexes refer to it.
    pub(crate) fn sqlite_name(self) -> &'static str {
        match self.order {
            Order::Bytes => "binary",
            Order::Exact => "mysql_exact",
            Order::General | Order::Ascii => "mysql_general",
            Order::Swedish => "mysql_swedish",
            Order::Unicode => "mysql_unicode",
            Order::UnicodeNoPad => "mysql_unicode_no_pad",
        }
    }

    pub(crate) fn compare(self, left: &str, right: &str) -> Ordering {
        if matches!(self.order, Order::Unicode | Order::UnicodeNoPad)
            && !(left.is_ascii() && right.is_ascii())
        {
            let expand = |text: &str| text.replace('ß', "ss").replace(['œ', 'Œ'], "oe");
            return self.compare_letters(&expand(left), &expand(right));
        }
        self.compare_letters(left, right)
    }

    fn compare_letters(self, left: &str, right: &str) -> Ordering {
        let padding = (!matches!(self.order, Order::Bytes | Order::UnicodeNoPad)).then_some(' ');
        let (mut left, mut right) = (left.chars(), right.chars());
        loop {
            let order = match [left.next(), right.next()] {
                [None, None] => return Ordering::Equal,
                [left, right] if left == right => continue,
                letters => {
                    let [left, right] = letters.map(|letter| letter.or(padding).map(|it| self.weight(it)));
                    left.cmp(&right)
                }
            };
            if order.is_ne() {
                return order;
            }
        }
    }

    /// The letter that stands for all those that count as the same as this one.
    pub(crate) fn fold(self, letter: char) -> char {
        match self.order {
            Order::Bytes | Order::Exact => letter,
            Order::Swedish => {
                let own = u32::from(letter).checked_sub(0xc0).and_then(|at| SWEDISH.chars().nth(at as usize));
                own.unwrap_or(letter.to_ascii_uppercase())
            }
            _ => plain_capital(letter),
        }
    }

    /// A letter's place in the order.
    fn weight(self, letter: char) -> u32 {
        let letter = self.fold(letter);
        match self.order {
            Order::Unicode | Order::UnicodeNoPad if letter >= ' ' => {
                UNICODE_SIGNS.find(letter).map_or(0x80 + u32::from(letter), |at| u32::from(' ') + at as u32)
            }
            _ => letter.into(),
        }
    }
}

/// A letter in upper case, without its accents.
fn plain_capital(letter: char) -> char {
    let mut base = None;
    match letter {
        _ if letter.is_ascii() => return letter.to_ascii_uppercase(),
        'ß' => return 'S',
        'й' | 'Й' => return 'Й',
        _ => decompose_canonical(letter, |part| _ = base.get_or_insert(part)),
    }
    base.and_then(|base| base.to_uppercase().next()).unwrap_or(letter)
}

/// Gives a connection the collations that the indexes of MySQL's tables refer to.
pub fn add_collations(connection: &Connection) -> rusqlite::Result<()> {
    for order in [Order::Exact, Order::General, Order::Swedish, Order::Unicode, Order::UnicodeNoPad] {
        let collation = Collation { order, ..Collation::DEFAULT };
        connection
            .create_collation(collation.sqlite_name(), move |left, right| collation.compare(left, right))?;
    }
    connection
        .create_collation(DECIMAL_ORDER, |left, right| leading_decimal(left).0.cmp(&leading_decimal(right).0))
}
