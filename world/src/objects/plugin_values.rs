//! What NWNX's plugins keep on an object for the rules to read, such as a modifier of its caster level.
//!
//! These values are local variables under hidden names, which end in the keys that a server uses. So they come and go
//! with their object, and the persistent ones are saved in its file as a server saves them.

use std::fmt;
use std::mem::discriminant;

use nwhost_types::locals::Kind;
use nwhost_types::{ObjectId, Value};

use crate::{Objects, Stats, World};

/// The start of the name of a plugin's value that is saved with its object.
pub const PERSISTENT_VALUE: &[u8] = b"NWNX=";
/// The start of the name of a plugin's value that is not saved.
const PASSING_VALUE: &[u8] = b"NWNX~=";

/// Names one value of an object. Each variant is one change to the rules, which a server makes at its first use.
#[derive(Clone, Copy)]
pub enum PluginValue {
    CasterLevel(Adjustment, i32),
    CriticalMultiplier(Adjustment, Wielding),
    CriticalRange(Adjustment, Wielding),
    /// An `IMMUNITY_TYPE_*` of those whom the creature affects, or if negative of its own. 255 is all.
    ImmunityBypass(i32),
    MostBonusAttacks,
    MulticlassLimit,
    SpeedFactorCap,
    WalkRateCap,
    /// The most that a store pays this seller for an item.
    SellingPriceLimit(ObjectId),
    OneHalfStrength,
    /// What an area adds to a skill.
    AreaSkill(i32),
    /// A value that no rule reads, by its whole key.
    Stored(&'static str),
}

/// Whether a value takes the place of the game's figure, or is added to whichever holds.
#[derive(Clone, Copy)]
pub enum Adjustment {
    Override,
    Modifier,
}

/// The attacks that a value is for.
#[derive(Clone, Copy)]
pub struct Wielding {
    /// 1 is the main hand, 2 the off hand, and 0 both.
    pub hand: i32,
    pub base_item: Option<i32>,
}

impl fmt::Display for PluginValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CREATURE: &str = "NWNX_Creature";
        match *self {
            Self::CasterLevel(how, class) => write!(f, "{CREATURE}!CASTERLEVEL_{how}{class}"),
            Self::CriticalMultiplier(how, with) => write!(f, "{CREATURE}!CRITICAL_MULTIPLIER_{how}!{with}"),
            Self::CriticalRange(how, with) => write!(f, "{CREATURE}!CRITICAL_RANGE_{how}!{with}"),
            Self::ImmunityBypass(immunity @ 1..) => write!(f, "{CREATURE}!BYPASS_EFF_IMM_OUT{immunity}"),
            Self::ImmunityBypass(own) => write!(f, "{CREATURE}!BYPASS_EFF_IMM_IN{}", own.unsigned_abs()),
            Self::MostBonusAttacks => write!(f, "{CREATURE}!MAXIMUM_BONUS_ATTACKS"),
            Self::MulticlassLimit => write!(f, "{CREATURE}!MULTICLASS_LIMIT"),
            Self::SpeedFactorCap => write!(f, "{CREATURE}!MOVEMENT_RATE_FACTOR_CAP"),
            Self::WalkRateCap => write!(f, "{CREATURE}!WALK_RATE_CAP"),
            Self::SellingPriceLimit(store) => {
                write!(f, "{CREATURE}!STORE_MAX_SELL_TO_PRICE_OVERRIDE!{:x}", store.0)
            }
            Self::OneHalfStrength => f.write_str("NWNX_Weapon!ONE_HALF_STRENGTH"),
            Self::AreaSkill(skill) => write!(f, "NWNX_SkillRanks!SKILLRANK_MOD_{skill}"),
            Self::Stored(key) => f.write_str(key),
        }
    }
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Override => "OVERRIDE",
            Self::Modifier => "MODIFIER",
        })
    }
}

impl fmt::Display for Wielding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.hand)?;
        self.base_item.map_or(Ok(()), |base_item| write!(f, "!BI{base_item}"))
    }
}

impl PluginValue {
    /// The names of its variable, as a persistent value and as a passing one.
    fn names(self) -> [Vec<u8>; 2] {
        let key = self.to_string();
        [PERSISTENT_VALUE, PASSING_VALUE].map(|start| [start, key.as_bytes()].concat())
    }
}

/// A type that a plugin's value can have.
pub trait PluginNumber: Sized {
    const KIND: Kind;
    fn of(value: Value) -> Option<Self>;
    fn into_value(self) -> Value;
}

macro_rules! plugin_numbers {
    ($($rust:ty = $variant:ident),*) => {$(
        impl PluginNumber for $rust {
            const KIND: Kind = Kind::$variant;

            fn of(value: Value) -> Option<Self> {
                if let Value::$variant(number) = value { Some(number) } else { None }
            }

            fn into_value(self) -> Value {
                Value::$variant(self)
            }
        }
    )*};
}

plugin_numbers!(i32 = Int, f32 = Float);

impl Objects {
    pub fn plugin_value<T: PluginNumber>(&self, id: ObjectId, key: PluginValue) -> Option<T> {
        (self.locals.count(id) > 0).then_some(())?;
        key.names().iter().find_map(|name| self.locals.value(id, name, T::KIND)).and_then(T::of)
    }
}

impl Stats<'_> {
    /// Whether a script has set any value of the same kind, on any object.
    #[inline]
    pub(crate) fn obeys(self, key: PluginValue) -> bool {
        self.tables.changes.obeyed.contains(&discriminant(&key))
    }

    /// One of the object's values, if the rules obey its kind by now.
    #[inline]
    pub(crate) fn plugin_value<T: PluginNumber>(self, key: PluginValue) -> Option<T> {
        self.obeys(key).then(|| self.objects.plugin_value(self.id, key))?
    }
}

impl World {
    /// Sets or removes a value. The rules obey its kind from now on, even if the object is invalid.
    pub fn set_plugin_value<T: PluginNumber>(
        &mut self,
        id: ObjectId,
        key: PluginValue,
        value: Option<T>,
        persists: bool,
    ) {
        if !self.stats(id).obeys(key) {
            self.tables.changes.obeyed.push(discriminant(&key));
        }
        let names = key.names();
        let of_type = if T::KIND == Kind::Int { nwhost_types::Type::Int } else { nwhost_types::Type::Float };
        names.iter().for_each(|name| self.objects.locals.delete(id, name, of_type));
        if let Some(value) = value {
            self.objects.locals.set_value(id, &names[usize::from(!persists)], &value.into_value());
        }
    }
}
