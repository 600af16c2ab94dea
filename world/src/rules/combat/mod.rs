//! Fighting, and the figures that it goes by. docs/engine/combat.md says where this is simpler than the game.

pub(crate) mod armor_class;
pub(crate) mod attack_action;
mod attacks;
mod bleeding;
mod corpses;
mod damage;
mod damage_hooks;
mod death;
pub(crate) mod dice;
mod difficulty;
mod figures;
mod free_attacks;
pub(crate) mod hit_points;
mod modes;
pub(crate) mod pick_pocket;
pub(crate) mod rounds;
mod saves;
mod skills;
mod special_attacks;
pub(crate) mod weapon_rules;
mod weapons;

pub use attacks::Outcome;
pub(crate) use damage::{Damage, damage_type_of_row, power_of_enhancement};
pub use damage_hooks::{AttackReport, DamageAmounts, DamageReport};
pub(crate) use death::Death;
pub(crate) use dice::{Dice, FixedD20s};
pub use modes::Mode;
pub use rounds::{AttackOverrides, CombatState};
pub use saves::{Save, SaveResult};
pub(crate) use weapons::Attack;
pub use weapons::USUAL_BONUS_ATTACKS;
