//! How effects, modes and a load change a creature's speed.

use nwhost_types::EffectKind::*;
use nwhost_types::ObjectId;

use super::operands::speed_percent;
use crate::constants::*;
use crate::{Attribute, Mode, PluginValue, Stats, World};

/// A monk of this level has a higher bound on speed, and gains a tenth for each so many levels.
const MONK_SPEED_LEVELS: i32 = 3;

impl Stats<'_> {
    /// The multiple of its usual speed at which a creature moves. Effects multiply, within the bounds of `ruleset.2da`,
    /// and then barbarians and monks add theirs (Lexicon, EffectMovementSpeedIncrease).
    pub fn speed_factor(self) -> f32 {
        let combat = self.objects.combat_state(self.id);
        let before = combat.and_then(|combat| combat.speed_factor).unwrap_or(1.0);
        let mut factor = before;
        for modifier in self.modifiers() {
            let percent = match modifier.kind {
                Entangle | CutsceneImmobilize | Paralyze | CutsceneParalyze | Petrify | Stunned | Sleep => {
                    return 0.0;
                }
                SpeedIncrease => speed_percent(modifier.ints[0], self.objects.dialect()),
                SpeedDecrease => 100_i32.saturating_sub(modifier.ints[0]),
                _ => continue,
            };
            factor = (factor * percent.max(0) as f32 / 100.0).min(f32::MAX / 1e10);
        }
        factor *= match self.haste_level() {
            1.. => self.tables.ruleset("HASTE_MOVEMENT_SPEED_INCREASE_BONUS", 150.0) / 100.0,
            0 => 1.0,
            _ => 0.5,
        };
        let monk_steps = self.sheet().map_or(0, |sheet| sheet.level_in(CLASS_TYPE_MONK)) / MONK_SPEED_LEVELS;
        let cap: Option<f32> = self.plugin_value(PluginValue::SpeedFactorCap);
        if factor != before || cap.is_some() {
            let fastest = match monk_steps {
                0 => self.tables.ruleset("MOVEMENT_SPEED_BONUS_DEFAULT_CAP", 1.5_f32),
                _ => self.tables.ruleset("MOVEMENT_SPEED_BONUS_MONK_CAP", 3.0),
            };
            let slowest = self.tables.ruleset("MOVEMENT_SPEED_PENALTY_CAP", 0.125_f32);
            factor = factor.max(slowest.min(before)).min(cap.unwrap_or(fastest.max(before)));
        }
        let has_own = |feat| self.sheet().is_some_and(|sheet| sheet.feats.contains(&feat));
        let tenths = i32::from(has_own(FEAT_BARBARIAN_ENDURANCE))
            + i32::from(has_own(FEAT_MONK_ENDURANCE)) * monk_steps;
        factor + tenths as f32 / 10.0
    }

    /// How many metres a creature covers in a second, and whether that is at a run.
    pub(crate) fn pace(self, wants_to_run: bool) -> (f32, bool) {
        let Some(sheet) = self.sheet() else { return (0.0, false) };
        let stages = self.movement_stages().max(i32::from(!wants_to_run));
        let speed = sheet.speed.metres_per_second(true) / (1 << stages) as f32 * self.speed_factor();
        let cap = self.plugin_value(PluginValue::WalkRateCap).filter(|_| stages > 0);
        (cap.map_or(speed, |millimetres: f32| speed.min(millimetres / 1000.0)), stages == 0)
    }

    /// 1 for a creature with more hastes than slows, -1 for one with more slows, and else 0 (Lexicon, EffectSlow).
    pub(crate) fn haste_level(self) -> i32 {
        let balance = self.modifiers().map(|it| i32::from(it.kind == Haste) - i32::from(it.kind == Slow));
        balance.sum::<i32>().signum()
    }

    /// How many times a creature's running speed is halved. Modes and a load add up (measured by OpenWinter).
    pub(crate) fn movement_stages(self) -> i32 {
        let of_mode = |mode, label| if self.is_in_mode(mode) { self.tables.ruleset(label, 1) } else { 0 };
        let stages = [
            of_mode(Mode::Stealth, "MOVEMENT_STAGE_PENALTY_STEALTH_MODE"),
            of_mode(Mode::Detect, "MOVEMENT_STAGE_PENALTY_DETECT_MODE"),
            self.load_stages(),
        ];
        let is_slowed = self.has_effect(Slow) && self.haste_level() < 0;
        let must_walk = is_slowed
            || self.has_any(&[ForceWalk, Dazed])
            || self.objects.flag(self.id, Attribute::AlwaysWalks);
        stages.into_iter().fold(0, i32::saturating_add).clamp(must_walk.into(), 8)
    }
}

impl World {
    pub fn set_speed_factor(&mut self, id: ObjectId, factor: f32) {
        if let Some(combat) = self.objects.combat_state_mut(id).filter(|_| factor.is_finite()) {
            combat.speed_factor = Some(factor.clamp(0.0, 100.0));
            self.update_speed(id);
        }
    }

    pub fn set_always_walks(&mut self, id: ObjectId, walks: bool) {
        self.objects.set_attribute(id, Attribute::AlwaysWalks, walks.into());
        self.update_speed(id);
    }

    /// Sets one of NWNX's bounds on a creature's speed. A negative one takes that bound away.
    pub fn set_speed_cap(&mut self, id: ObjectId, which: PluginValue, cap: f32) {
        let creature = self.objects.creature(id).map(|_| id);
        self.set_plugin_value(creature.unwrap_or_default(), which, (cap >= 0.0).then_some(cap), true);
        creature.into_iter().for_each(|id| self.update_speed(id));
    }
}
