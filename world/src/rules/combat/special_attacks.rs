//! The feats that make one attack special, such as knockdown and smiting. Their figures are those of `ruleset.2da`.

use nwhost_types::EffectKind::*;
use nwhost_types::{Duration, EffectPart, ObjectId};

use super::{Attack, Death, Save};
use crate::constants::*;
use crate::creatures::band;
use crate::rules::effects::{BY_CALLED_SHOT, BY_STUNNING_FIST};
use crate::{Attribute, HookEvent, Stats, World, milliseconds};

/// Each feat that is a special attack, with its `SPECIAL_ATTACK_*`, and the label and stock figure of what it adds to the
/// roll. A called shot at the arms goes by its subfeat.
const SPECIAL_ATTACKS: [(i32, i32, &str, i32); 11] = [
    (FEAT_CALLED_SHOT, SPECIAL_ATTACK_CALLED_SHOT_LEG, "CALLED_SHOT_TO_HIT_MODIFIER", -4),
    (SUBFEAT_CALLED_SHOT_ARMS, SPECIAL_ATTACK_CALLED_SHOT_ARM, "CALLED_SHOT_TO_HIT_MODIFIER", -4),
    (FEAT_SAP, SPECIAL_ATTACK_SAP, "SAP_TO_HIT_MODIFIER", -4),
    (FEAT_DISARM, SPECIAL_ATTACK_DISARM, "DISARM_TO_HIT_MODIFIER", -6),
    (FEAT_IMPROVED_DISARM, SPECIAL_ATTACK_IMPROVED_DISARM, "IMPROVED_DISARM_TO_HIT_MODIFIER", -4),
    (FEAT_KNOCKDOWN, SPECIAL_ATTACK_KNOCKDOWN, "KNOCKDOWN_TO_HIT_MODIFIER", -4),
    (FEAT_IMPROVED_KNOCKDOWN, SPECIAL_ATTACK_IMPROVED_KNOCKDOWN, "KNOCKDOWN_TO_HIT_MODIFIER", -4),
    (FEAT_STUNNING_FIST, SPECIAL_ATTACK_STUNNING_FIST, "STUNNING_FIST_TO_HIT_MODIFIER", -4),
    (FEAT_QUIVERING_PALM, SPECIAL_ATTACK_INVALID, "", 0),
    (FEAT_SMITE_EVIL, SPECIAL_ATTACK_INVALID, "", 0),
    (FEAT_SMITE_GOOD, SPECIAL_ATTACK_INVALID, "", 0),
];
/// We assume that a stunning fist lasts so many times its duration in `ruleset.2da`, which is one round.
const STUNNED_ROUNDS: f32 = 3.0;

impl Attack {
    pub(crate) fn is_special(feat: i32) -> bool {
        SPECIAL_ATTACKS.iter().any(|row| row.0 == feat)
    }

    pub(super) fn special_attack(self) -> i32 {
        self.special().map_or(SPECIAL_ATTACK_INVALID, |row| row.1)
    }

    fn special(self) -> Option<(i32, i32, &'static str, i32)> {
        SPECIAL_ATTACKS.into_iter().find(|row| Some(row.0) == self.feat)
    }
}

impl Stats<'_> {
    /// What a special attack adds to the roll.
    pub(super) fn special_attack_bonus(self, attack: Attack) -> i32 {
        let Some((feat, _, label, stock)) = attack.special() else { return 0 };
        let size = |it: Stats| it.size().unwrap_or(CREATURE_SIZE_MEDIUM).clamp(0, 100);
        let own = self.tables.ruleset(label, stock);
        match feat {
            FEAT_KNOCKDOWN | FEAT_IMPROVED_KNOCKDOWN => {
                let larger_by =
                    size(self) + i32::from(feat != FEAT_KNOCKDOWN) - size(self.stats(attack.target));
                own + larger_by * self.tables.ruleset("KNOCKDOWN_CREATURE_SIZE_MODIFIER", 4)
            }
            FEAT_STUNNING_FIST if self.is_monk() => 0,
            _ if self.smites(attack) => self.ability_modifier(ABILITY_CHARISMA).max(0),
            _ => own,
        }
    }

    /// What a special attack adds to the damage.
    pub(super) fn special_attack_damage(self, attack: Attack) -> i32 {
        match attack.feat {
            Some(FEAT_STUNNING_FIST) if !self.is_monk() => {
                self.tables.ruleset("STUNNING_FIST_DAMAGE_MODIFIER", -4)
            }
            _ if self.smites(attack) => self.level(),
            _ => 0,
        }
    }

    /// We assume that a monk's stunning fist takes no penalty.
    fn is_monk(self) -> bool {
        self.sheet().is_some_and(|sheet| sheet.level_in(CLASS_TYPE_MONK) > 0)
    }

    fn smites(self, attack: Attack) -> bool {
        let goodness = self.objects.sheet(attack.target).map(|sheet| band(sheet.good_evil));
        matches!((attack.feat, goodness), (Some(FEAT_SMITE_EVIL), Some(0)) | (Some(FEAT_SMITE_GOOD), Some(2)))
    }
}

impl World {
    /// Spends the use of a feat, and returns whether the attack is special. A fist's feats need bare hands (Lexicon,
    /// ActionUseFeat).
    pub(super) fn start_special_attack(&mut self, id: ObjectId, feat: i32) -> bool {
        let is_armed = self.objects.worn(id, INVENTORY_SLOT_RIGHTHAND).is_some();
        let feat = if feat == SUBFEAT_CALLED_SHOT_ARMS { FEAT_CALLED_SHOT } else { feat };
        !(is_armed && matches!(feat, FEAT_STUNNING_FIST | FEAT_QUIVERING_PALM))
            && self.spend_feat_use(id, feat)
    }

    /// What a special attack does once it has hit.
    pub(super) fn apply_special_attack(&mut self, id: ObjectId, attack: Attack, roll: i32) {
        let target = attack.target;
        let Some(feat) = attack.feat.filter(|_| self.objects.creature(target).is_some()) else { return };
        if self.resists_special_attack(target, id, feat, roll) {
            return;
        }
        let seconds = |label, stock: f32| self.tables.ruleset(label, stock);
        let (part, seconds) = match feat {
            FEAT_KNOCKDOWN | FEAT_IMPROVED_KNOCKDOWN => {
                (EffectPart::new(Knockdown, &[]), seconds("KNOCKDOWN_EFFECT_DURATION", 4.5))
            }
            FEAT_STUNNING_FIST => (
                EffectPart::new(Stunned, &[0, BY_STUNNING_FIST]),
                STUNNED_ROUNDS * seconds("STUNNING_FIST_EFFECT_DURATION", 6.0),
            ),
            FEAT_SAP => (EffectPart::new(Dazed, &[]), seconds("SAP_EFFECT_DURATION", 12.0)),
            FEAT_CALLED_SHOT => {
                let ints = [
                    ABILITY_DEXTERITY,
                    self.tables.ruleset("CALLED_SHOT_LEG_ABILITY_PENALTY", 2),
                    BY_CALLED_SHOT,
                ];
                (EffectPart::new(AbilityDecrease, &ints), seconds("CALLED_SHOT_EFFECT_DURATION", 24.0))
            }
            SUBFEAT_CALLED_SHOT_ARMS => {
                let ints = [self.tables.ruleset("CALLED_SHOT_ARM_ATTACK_PENALTY", 2), 0, RACIAL_TYPE_INVALID];
                (EffectPart::new(AttackDecrease, &ints), seconds("CALLED_SHOT_EFFECT_DURATION", 24.0))
            }
            FEAT_QUIVERING_PALM => return self.kill(target, Death::by(id)),
            FEAT_DISARM | FEAT_IMPROVED_DISARM => {
                self.disarm(target, id, feat);
                return;
            }
            _ => return,
        };
        self.apply_own_effect(target, id, part, Duration::Temporary { duration_ms: milliseconds(seconds) });
    }

    /// A fortitude save stops the feats of the fist, and discipline that reaches the attack's roll stops the others.
    fn resists_special_attack(&mut self, id: ObjectId, attacker: ObjectId, feat: i32, roll: i32) -> bool {
        let (label, kind) = match feat {
            FEAT_SMITE_EVIL | FEAT_SMITE_GOOD => return true,
            FEAT_STUNNING_FIST => ("STUNNING_FIST_BASE_SAVE_DC", SAVING_THROW_TYPE_NONE),
            FEAT_QUIVERING_PALM => ("QUIVERING_PALM_BASE_DC", SAVING_THROW_TYPE_DEATH),
            _ => return self.rolls().skill_check(id, SKILL_DISCIPLINE, attacker) >= Some(roll),
        };
        let stats = self.stats(attacker);
        let dc = self.tables.ruleset(label, 10) + stats.level() / 2 + stats.ability_modifier(ABILITY_WISDOM);
        self.rolls().saves(id, Save::Fortitude, dc, kind, attacker)
    }

    /// Knocks a creature's weapon from its hand, and returns whether it had one to lose.
    fn disarm(&mut self, id: ObjectId, attacker: ObjectId, feat: i32) -> bool {
        if let Some(hook) = self.scheduler.hook(HookEvent::Disarm, id) {
            self.scheduler.defer_with_answer(
                hook.with("DISARMER_OBJECT_ID", attacker).with("FEAT_ID", feat),
                move |world, hook| {
                    hook.report("ACTION_RESULT", !hook.is_skipped && world.disarm(id, attacker, feat));
                },
            );
            return false;
        }
        let can_lose = self.objects.is_player(id) || self.objects.flag(id, Attribute::Disarmable);
        let weapon = self.objects.worn(id, INVENTORY_SLOT_RIGHTHAND).filter(|_| can_lose);
        weapon.is_some_and(|weapon| self.items().unequip(id, weapon).is_ok())
    }
}
