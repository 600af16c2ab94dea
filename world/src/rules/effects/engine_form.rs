//! An effect as the game keeps it, which NWNX shows to scripts: a type of the engine's own, and numbered operands.
//!
//! The types' numbers are those of NWNX's `EffectTrueType`. Reading goes through `operands.rs`, and packing undoes that.

use std::array::from_fn;

use nwhost_types::EffectKind::{self, *};
use nwhost_types::{Bytes, Dialect, Effect, EffectPart, Location, ObjectId, Operands, Vector};

use super::operands::{effect_float, effect_integer, effect_object};
use super::states::State;
use crate::constants::*;

/// The type of two linked effects.
pub const LINK_TYPE: i32 = 40;
/// The type of most states, whose first integer tells them apart.
const STATE: i32 = 8;

#[rustfmt::skip]
const TYPES: &[(i32, EffectKind)] = &[
    (1, Haste), (2, DamageResistance), (3, Slow), (4, Resurrection), (5, Disease), (6, Summon), (7, Regenerate),
    (STATE, Charmed), (STATE, Confused), (STATE, Frightened), (STATE, Turned), (STATE, Dazed), (STATE, Stunned),
    (STATE, Dominated), (STATE, Paralyze), (STATE, Sleep), (STATE, CutsceneParalyze), (STATE, CutsceneDominated),
    (10, AttackIncrease), (11, AttackDecrease), (12, DamageReduction), (13, DamageIncrease), (14, DamageDecrease),
    (15, TemporaryHitPoints), (16, DamageImmunityIncrease), (17, DamageImmunityDecrease), (18, Entangle), (19, Death),
    (20, Knockdown), (21, Deaf), (22, Immunity), (24, EnemyAttackBonus), (25, ArcaneSpellFailure), (26, SaveIncrease),
    (27, SaveDecrease), (28, SpeedIncrease), (29, SpeedDecrease), (30, Visual), (31, AreaOfEffect), (32, Beam),
    (33, SpellResistanceIncrease), (34, SpellResistanceDecrease), (35, Poison), (36, AbilityIncrease),
    (37, AbilityDecrease), (38, Damage), (39, Heal), (44, ModifyAttacks), (45, Curse), (46, Silence), (47, Invisibility),
    (48, AcIncrease), (49, AcDecrease), (50, SpellImmunity), (51, DispelAll), (52, DispelBest), (55, SkillIncrease),
    (56, SkillDecrease), (57, HitPointChangeWhenDying), (59, ForceWalk), (61, DamageShield), (62, Polymorph),
    (63, Sanctuary), (63, Ethereal), (64, TimeStop), (65, SpellLevelAbsorption), (67, Icon), (70, SeeInvisible),
    (71, Ultravision), (72, TrueSeeing), (73, Blindness), (74, Darkness), (75, MissChance), (76, Concealment),
    (77, TurnResistanceIncrease), (79, DisappearAppear), (80, Disappear), (81, Appear), (82, NegativeLevel),
    (83, BonusFeat), (85, Swarm), (88, TurnResistanceDecrease), (90, Petrify), (92, SpellFailure), (93, CutsceneGhost),
    (94, CutsceneImmobilize), (96, RunScript), (97, Pacified), (98, TimeStopImmunity),
];

/// One effect's type and operands. The default is the invalid effect's.
#[derive(Clone, Default, PartialEq)]
pub struct EngineForm {
    pub engine_type: i32,
    pub ints: [i32; 8],
    pub floats: [f32; 4],
    pub strings: [Bytes; 6],
    pub objects: [ObjectId; 4],
    pub vectors: [Vector; 2],
}

impl EngineForm {
    pub fn of(effect: &Effect) -> Self {
        if effect.is_link() {
            return Self { engine_type: LINK_TYPE, ..Self::default() };
        }
        let part = effect.part();
        let vector = |index| part.operands.as_ref()?.vectors.get(index).copied();
        Self {
            engine_type: engine_type(part),
            ints: from_fn(|index| effect_integer(effect, index, Dialect::Ee).unwrap_or(0)),
            floats: from_fn(|index| effect_float(effect, index, Dialect::Ee)),
            strings: from_fn(|index| part.string(index).into()),
            objects: from_fn(|index| effect_object(effect, index)),
            vectors: from_fn(|index| vector(index).unwrap_or_default()),
        }
    }

    /// The part that this describes, unless the world has no such kind.
    pub fn part(&self) -> Option<EffectPart> {
        let [first, second, third, fourth, fifth, sixth, seventh, eighth] = self.ints;
        let is_meant = |kind| match kind {
            Sanctuary => sixth != 0,
            _ => self.engine_type != STATE || State::of(kind).is_some_and(|state| state as i32 == first),
        };
        let &(_, kind) = TYPES.iter().find(|&&(own, kind)| own == self.engine_type && is_meant(kind))?;
        let part = match kind {
            Damage => {
                let index = self.ints.iter().position(|&amount| amount >= 0)?;
                EffectPart::new(kind, &[self.ints[index], 1 << index])
            }
            Blindness | RunScript => EffectPart::new(kind, &[]),
            Sanctuary | Ethereal => EffectPart::new(kind, &[fifth, second, third, fourth]),
            Concealment => EffectPart::new(kind, &[first, second, third, fourth, miss_type(fifth)]),
            MissChance => EffectPart::new(kind, &[first, miss_type(second)]),
            ArcaneSpellFailure => EffectPart::new(SpellFailure, &[first, second, SPELL_FAILURE_TYPE_ARCANE]),
            SpeedIncrease if first < 200 => EffectPart::new(kind, &[first.saturating_sub(100)]),
            Death => EffectPart::new(kind, &[first, second, 0, 1]),
            Summon => EffectPart::new(kind, &[first, third]),
            Swarm => EffectPart::new(kind, &[first, 0, 4]),
            Polymorph => {
                EffectPart::new(kind, &[first, third, fifth, if sixth == 0 { -1 } else { seventh }, eighth])
            }
            _ if State::of(kind).is_some() => EffectPart::new(kind, &[0, second]),
            _ => EffectPart::new(kind, &self.ints),
        };
        Some(part.with(self.operands(kind)))
    }

    fn operands(&self, kind: EffectKind) -> Operands {
        let ([x, y, z, delay], [first, second, ..]) = (self.floats, self.objects);
        let location = Location { area: first, position: Vector::new(x, y, z), facing: 0.0 };
        let common =
            Operands { strings: self.strings.to_vec(), vectors: self.vectors.into(), ..Operands::default() };
        match kind {
            Summon | DisappearAppear => Operands { location, floats: vec![delay], object: second, ..common },
            RunScript => Operands { floats: vec![self.ints[0] as f32 / 1000.0], ..common },
            _ => Operands { floats: self.floats.into(), object: first, ..common },
        }
    }
}

/// A part's type, or 0 for one that only NWN2 has.
pub(super) fn engine_type(part: &EffectPart) -> i32 {
    let is_arcane = part.kind == SpellFailure && part.ints[2] == SPELL_FAILURE_TYPE_ARCANE;
    let kind = if is_arcane { ArcaneSpellFailure } else { part.kind };
    TYPES.iter().find(|own| own.1 == kind).map_or(0, |own| own.0)
}

/// The `MISS_CHANCE_TYPE_*` for the game's own number, which is one more but for the normal type.
fn miss_type(number: i32) -> i32 {
    number.max(1) - 1
}
