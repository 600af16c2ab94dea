//! What a creature is and knows, and whose side it is on.

mod alignment;
pub(crate) mod associates;
pub(crate) mod bonus_hit_points;
mod classes;
mod experience;
pub(crate) mod factions;
pub(crate) mod feat_benefits;
mod feat_bonuses;
mod feats;
mod level_stats;
pub(crate) mod leveling;
pub(crate) mod offenses;
pub(crate) mod parties;
pub(crate) mod sheet;
pub(crate) mod skill_feats;
mod spellbook;

pub(crate) use alignment::band;
pub use level_stats::LevelStats;
pub use parties::Associate;
pub(crate) use parties::{Relations, Side};
pub(crate) use sheet::ability_named;
pub use sheet::{ClassLevels, Sheet};
pub use spellbook::{Memorized, SpecialAbility, SpellLevel, SpellSource};
