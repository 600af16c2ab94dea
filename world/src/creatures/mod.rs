//! What a creature is and knows, and whose side it is on.

mod alignment;
mod classes;
mod constitution;
mod control;
mod feats;
mod levelling;
mod parties;
mod service;
mod sheet;
mod spellbook;

pub(crate) use alignment::band;
use levelling::Advance;
pub use parties::Associate;
pub(crate) use parties::{Side, Ties};
pub(crate) use sheet::{
    CHARISMA, CLASS_MONK, CONSTITUTION, DEXTERITY, INTELLIGENCE, RACE_HUMAN, STRENGTH, WISDOM, ability_named,
};
pub use sheet::{ClassLevels, Sheet};
pub use spellbook::{Memorised, SpecialAbility, SpellLevel, SpellSource};
