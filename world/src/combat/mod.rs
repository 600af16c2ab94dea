//! Fighting, and the figures that it goes by. docs/combat.md says where this is simpler than the game.

mod attacks;
mod damage;
mod dice;
mod figures;
mod rounds;
mod saves;
mod skills;
mod thievery;
mod weapons;

pub use attacks::Outcome;
pub(crate) use damage::{ANY_PHYSICAL, Damage, damage_type_of_row, power_of_enhancement};
pub(crate) use dice::Dice;
pub use figures::BonusLimits;
pub use rounds::{Fight, Mode, Overrides};
pub use saves::{Save, SaveResult};
pub(crate) use skills::OPEN_LOCK;
pub use thievery::TrapWork;
pub(crate) use weapons::Blow;
