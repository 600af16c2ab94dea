//! The types of expressions, and the type in which several meet.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Collation, DECIMAL_ORDER};
use crate::Result;
use crate::error::refuse;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Null,
    /// `digits` is the least that are written, which is more than 0 only with `ZEROFILL`.
    Int {
        is_unsigned: bool,
        digits: u8,
    },
    /// A bit field or a hexadecimal literal, which is a number among numbers and bytes among texts.
    Bits {
        bytes: u8,
    },
    /// A quotient is not rounded: it carries more digits than its scale until it is compared or written.
    Decimal {
        scale: u8,
        is_rounded: bool,
    },
    Double {
        scale: Option<u8>,
        is_single: bool,
    },
    Text(Collation, Strength),
    Enum(Arc<Members>),
    Date,
    /// The number is how many digits of a second it has.
    DateTime(u8),
    /// The number is how many digits of a second it has.
    Time(u8),
}

/// How firmly a text holds to its collation when it meets another.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Strength {
    Literal,
    Column,
    Explicit,
}

/// The values of an `ENUM` or a `SET`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Members {
    pub(crate) names: Vec<String>,
    pub(crate) is_set: bool,
    pub(crate) collation: Collation,
}

impl Members {
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| self.collation.compare(own, name).is_eq())
    }

    /// What a value counts as among numbers: an enum's place from 1, or a bit for each member of a set.
    pub(crate) fn number(&self, text: &str) -> u64 {
        match self.is_set {
            true => text.split(',').filter_map(|name| self.position(name)).fold(0, |bits, at| bits | 1 << at),
            false => self.position(text).map_or(0, |at| at as u64 + 1),
        }
    }
}

impl Type {
    pub(crate) const INT: Self = Self::Int { is_unsigned: false, digits: 0 };
    pub(crate) const UNSIGNED: Self = Self::Int { is_unsigned: true, digits: 0 };
    pub(crate) const DOUBLE: Self = Self::Double { scale: None, is_single: false };
    pub(crate) const TEXT: Self = Self::Text(Collation::DEFAULT, Strength::Literal);
    pub(crate) const BINARY: Self = Self::Text(Collation::BINARY, Strength::Literal);

    pub(crate) fn decimal(scale: u8) -> Self {
        Self::Decimal { scale, is_rounded: true }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text(..) | Self::Enum(_))
    }

    pub(crate) fn is_temporal(&self) -> bool {
        matches!(self, Self::Date | Self::DateTime(_) | Self::Time(_))
    }

    pub(crate) fn is_unsigned(&self) -> bool {
        matches!(self, Self::Int { is_unsigned: true, .. } | Self::Bits { .. })
    }

    /// The digits after the point, if the type fixes them.
    pub(crate) fn scale(&self) -> Option<u8> {
        match *self {
            Self::Null | Self::Int { .. } | Self::Bits { .. } | Self::Date => Some(0),
            Self::Decimal { scale, .. } | Self::DateTime(scale) | Self::Time(scale) => Some(scale),
            Self::Double { scale, .. } => scale,
            Self::Text(..) | Self::Enum(_) => None,
        }
    }

    /// The collation that a value has when it is taken as text.
    pub(crate) fn collation(&self) -> Collation {
        self.text_rank().map_or(Collation::DEFAULT, |(collation, _)| collation)
    }

    fn text_rank(&self) -> Option<(Collation, Strength)> {
        match self {
            Self::Text(collation, strength) => Some((*collation, *strength)),
            Self::Enum(members) => Some((members.collation, Strength::Column)),
            Self::Bits { .. } => Some((Collation::BINARY, Strength::Literal)),
            _ => None,
        }
    }

    /// The collation with which SQLite tells values of this type apart.
    pub(crate) fn sqlite_collation(&self) -> &'static str {
        match self {
            Self::Decimal { .. } => DECIMAL_ORDER,
            _ if self.is_text() => self.collation().sqlite_name(),
            _ => Collation::BINARY.sqlite_name(),
        }
    }

    /// The type that this one has in arithmetic.
    pub(crate) fn numeric(&self) -> Self {
        match *self {
            Self::Int { .. } | Self::Bits { .. } => Self::Int { is_unsigned: self.is_unsigned(), digits: 0 },
            Self::Enum(_) | Self::Date | Self::DateTime(0) | Self::Time(0) => Self::INT,
            Self::DateTime(scale) | Self::Time(scale) => Self::decimal(scale),
            Self::Decimal { .. } => self.clone(),
            _ => Self::Double { scale: self.scale(), is_single: false },
        }
    }

    /// The type in which two numbers are added.
    pub(crate) fn of_numbers(&self, other: &Self) -> Self {
        let scale = self.numeric().scale().zip(other.numeric().scale()).map(|(left, right)| left.max(right));
        let is_rounded =
            ![self, other].iter().any(|it| matches!(it, Self::Decimal { is_rounded: false, .. }));
        match (self.numeric(), other.numeric()) {
            (Self::Int { .. }, Self::Int { .. }) => {
                Self::Int { is_unsigned: self.is_unsigned() || other.is_unsigned(), digits: 0 }
            }
            (Self::Double { .. }, _) | (_, Self::Double { .. }) => Self::Double { scale, is_single: false },
            _ => Self::Decimal { scale: scale.unwrap_or(0), is_rounded },
        }
    }

    /// The type of a text that is made from values of these types.
    pub(crate) fn of_texts<'a>(types: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        let mut ranks = types.into_iter().filter_map(Self::text_rank);
        let Some(mut best) = ranks.next() else { return Ok(Self::TEXT) };
        let rank = |(collation, strength): (Collation, Strength)| {
            (strength, collation.is_binary(), collation.letter_bytes, collation.is_exact())
        };
        for other in ranks {
            if rank(other) > rank(best) {
                best = other;
            } else if rank(other) == rank(best) && other != best && best.1 != Strength::Literal {
                refuse!("Illegal mix of collations");
            }
        }
        Ok(Self::Text(best.0, best.1))
    }

    /// The type that holds values of any of these types, as the branches of a `CASE` need.
    pub(crate) fn of_any<'a>(types: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        types.into_iter().try_fold(Self::Null, |left, right| {
            let precision = left.scale().max(right.scale()).unwrap_or(0);
            Ok(match (&left, right) {
                (Self::Null, only) | (only, Self::Null) if !matches!(only, Self::Enum(_)) => only.clone(),
                _ if left.is_text() || right.is_text() => Self::of_texts([&left, right])?,
                _ if left == *right => left,
                (Self::Time(_), Self::Time(_)) => Self::Time(precision),
                _ if left.is_temporal() && right.is_temporal() => Self::DateTime(precision),
                _ if left.is_temporal() || right.is_temporal() => Self::TEXT,
                (Self::Int { .. }, Self::Int { .. }) if left.is_unsigned() != right.is_unsigned() => {
                    Self::INT
                }
                _ => match left.of_numbers(right) {
                    Self::Double { scale, .. } => {
                        let is_double = |ty: &Self| matches!(ty, Self::Double { is_single: false, .. });
                        let is_exact = |ty: &Self| matches!(ty, Self::Decimal { .. } | Self::Int { .. });
                        let is_single = ![&left, right].into_iter().any(|ty| is_double(ty) || is_exact(ty));
                        Self::Double { scale, is_single }
                    }
                    number => number,
                },
            })
        })
    }

    /// The type in which two values are compared.
    pub(crate) fn of_comparison(&self, other: &Self) -> Result<Self> {
        let either = |is: fn(&Self) -> bool| is(self) || is(other);
        let is_stringy = |ty: &Self| ty.is_text() || matches!(ty, Self::Bits { .. });
        Ok(match (self, other) {
            (Self::Null, only) | (only, Self::Null) => only.clone(),
            _ if either(Self::is_text) && is_stringy(self) && is_stringy(other) => {
                Self::of_texts([self, other])?
            }
            _ if self == other && matches!(self, Self::Date | Self::DateTime(_)) => self.clone(),
            _ if either(|ty| matches!(ty, Self::Date | Self::DateTime(_))) => Self::DateTime(6),
            _ if either(Self::is_temporal) => Self::Time(6),
            _ if either(Self::is_text) && !either(|ty| matches!(ty, Self::Double { .. })) => Self::decimal(0),
            _ => self.of_numbers(other),
        })
    }
}
