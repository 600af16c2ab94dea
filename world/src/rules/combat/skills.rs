//! Skill checks, and the skills that are used on another creature.

use nwhost_types::EffectKind::*;
use nwhost_types::{Duration, EffectPart, ObjectId};

use super::Mode;
use crate::areas::walking::ARMS_REACH;
use crate::constants::*;
use crate::creatures::ability_named;
use crate::{
    Action, Actions, Attitude, Goal, HookEvent, Interaction, PluginValue, Progress, ROUND_MS, Rolls, Stats,
    Step, TrapWork, World,
};

const HINDERED_BY_ARMOR: [i32; 6] =
    [SKILL_HIDE, SKILL_MOVE_SILENTLY, SKILL_PARRY, SKILL_PICK_POCKET, SKILL_SET_TRAP, SKILL_TUMBLE];
/// By skill, the `ABILITY_*` in the stock `skills.2da`.
const KEY_ABILITIES: [i32; 28] =
    [5, 2, 3, 0, 4, 1, 4, 3, 1, 1, 1, 5, 5, 1, 3, 1, 3, 4, 5, 5, 3, 1, 3, 5, 5, 3, 3, 1];

impl Stats<'_> {
    /// A creature's own ranks in a skill, without anything that adds to them.
    pub fn skill_rank(self, skill: i32) -> Option<i32> {
        Some(self.sheet().filter(|_| skill >= 0)?.ranks(skill))
    }

    /// Ranks, with what abilities, feats, armour, items and effects add. A skill that needs training is 0 without it.
    pub fn skill(self, skill: i32, versus: ObjectId) -> Option<i32> {
        let sheet = self.sheet().filter(|_| skill >= 0)?;
        if !self.can_use_skill(skill) {
            return Some(0);
        }
        let name = self.tables.rule_text("skills", skill, "KeyAbility", true);
        let listed = name.and_then(|name| ability_named(name.as_ref()));
        let key_ability = listed.or(KEY_ABILITIES.get(skill as usize).copied());
        let feats = self.skill_from_feats(skill);
        let ability =
            feats.ability.or_else(|| key_ability.map(|it| self.skill_from_ability(it))).unwrap_or(0);
        let hindrance = if HINDERED_BY_ARMOR.contains(&skill) && !feats.ignores_armor {
            self.best_modifier(ArmorCheckPenalty)
                - self.armor_worn().map(|it| it.check_penalty.clamp(-1000, 0)).sum::<i32>()
        } else {
            0
        };
        // In EE a negative level costs two points (Lexicon, EffectNegativeLevel).
        let lost = self.negative_levels() * if self.is_ee() { 2 } else { 1 };
        let of_area = self.stats(self.objects.area_of(self.id)).plugin_value(PluginValue::AreaSkill(skill));
        let bonus = feats.bonus
            + self.skill_from_effects(skill, versus)
            + of_area.map_or(0, |it: i32| it.clamp(-127, 127));
        Some(sheet.ranks(skill) + ability + bonus - hindrance - lost)
    }

    /// What effects and items add to a `SKILL_*`, within the limit.
    pub fn skill_from_effects(self, skill: i32, versus: ObjectId) -> i32 {
        let amount = |ints: [i32; 8]| [skill, SKILL_ALL_SKILLS].contains(&ints[0]).then_some(ints[1]);
        self.total_modifier(versus, SkillIncrease, amount).min(self.effects.bonus_limits.skill)
            - self.total_modifier(versus, SkillDecrease, amount)
    }
}

impl Rolls<'_> {
    /// A d20 plus a skill, if the creature can use that.
    pub fn skill_check(&mut self, id: ObjectId, skill: i32, versus: ObjectId) -> Option<i32> {
        let bonus = self.stats(id).skill(skill, versus).filter(|_| self.stats(id).can_use_skill(skill))?;
        Some(self.d20(id) + bonus)
    }

    /// Out of combat, a creature takes its time and the die shows 20.
    pub(crate) fn take_20_check(&mut self, id: ObjectId, skill: i32, versus: ObjectId) -> i32 {
        let roll = if self.objects.is_in_combat(id) { self.d20(id) } else { 20 };
        roll + self.stats(id).skill(skill, versus).unwrap_or(0)
    }
}

impl Actions<'_> {
    /// Queues the use of a skill. Returns whether it is one that we can carry out.
    pub fn order_skill(
        &mut self,
        id: ObjectId,
        skill: i32,
        subskill: i32,
        target: ObjectId,
        item: ObjectId,
    ) -> bool {
        match skill {
            SKILL_HIDE | SKILL_MOVE_SILENTLY => self.combat().set_mode(id, Mode::Stealth as i32, true),
            SKILL_SEARCH | SKILL_SPOT | SKILL_LISTEN => self.combat().set_mode(id, Mode::Detect as i32, true),
            SKILL_PARRY => {
                self.combat().set_mode(id, Mode::Parry as i32, true);
                self.add(id, Action::attack(target));
            }
            SKILL_OPEN_LOCK => {
                self.add(id, Action::Interact { target, interaction: Interaction::Unlock, run: false })
            }
            SKILL_DISABLE_TRAP => self.add(id, Action::WorkOnTrap(target, TrapWork::from_subskill(subskill))),
            // In EE only the use of a kit sets a trap (measured by OpenWinter).
            SKILL_SET_TRAP if self.objects.dialect() == nwhost_types::Dialect::Ee => {}
            SKILL_SET_TRAP => self.add(id, Action::SetTrap { goal: Goal::Object(target), kit: item }),
            SKILL_PICK_POCKET => self.add(id, Action::PickPocket(target)),
            SKILL_ANIMAL_EMPATHY => self.add(id, Action::Tame(target)),
            SKILL_HEAL => self.add(id, Action::Treat { target, kit: item }),
            SKILL_TAUNT => self.add(id, Action::Taunt(target)),
            _ => return false,
        }
        true
    }
}

impl World {
    /// A healer's kit heals by a skill check plus its own bonus.
    pub(crate) fn use_healers_kit(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        target: ObjectId,
        kit: ObjectId,
    ) -> Step {
        if self.objects.possessor(kit) != Some(id)
            || self.objects.item(kit).is_none_or(|kit| kit.base_item != Some(BASE_ITEM_HEALERSKIT))
        {
            return Step::Failed("the creature has no such healer's kit");
        }
        if let Some(step) = self.approach_target(id, progress, Goal::Object(target), ARMS_REACH) {
            return step;
        }
        if let Some(hook) = self.scheduler.hook(HookEvent::HealerKit, id) {
            let hook = hook.with("TARGET_OBJECT_ID", target).with("ITEM_OBJECT_ID", kit);
            self.scheduler.defer_with_answer(
                hook.with("ITEM_PROPERTY_INDEX", 0).with("MOVE_TO_TARGET", false),
                move |world, hook| {
                    let is_done = !hook.is_skipped
                        && matches!(
                            world.use_healers_kit(id, &mut Progress::default(), target, kit),
                            Step::Done
                        );
                    // The engine's actions give 2 when they are complete, and 3 when they fail.
                    hook.report(
                        "ACTION_RESULT",
                        if is_done { 2 } else { hook.number().filter(|&it| it != 0).unwrap_or(3) },
                    );
                },
            );
            return Step::Done;
        }
        let check = self.rolls().take_20_check(id, SKILL_HEAL, target);
        let property = self.item_stats(kit).properties().find(|it| it.kind == ITEM_PROPERTY_HEALERS_KIT);
        let quality = property.map_or(0, |it| it.cost_value.clamp(0, 100));
        self.heal(target, check + quality);
        self.items().consume(kit);
        Step::Done
    }

    /// Dominates an animal or a beast for a turn a level. One that the check misses by 5 turns hostile.
    pub(crate) fn tame(&mut self, id: ObjectId, progress: &mut Progress, animal: ObjectId) -> Step {
        let difficulty =
            match self.objects.sheet(animal).filter(|_| self.stats(id).can_use_skill(SKILL_ANIMAL_EMPATHY)) {
                Some(sheet) if sheet.race == RACIAL_TYPE_ANIMAL => 15 + sheet.level(),
                Some(sheet) if matches!(sheet.race, RACIAL_TYPE_BEAST | RACIAL_TYPE_MAGICAL_BEAST) => {
                    19 + sheet.level()
                }
                _ => return Step::Failed("there is no animal that the creature could tame"),
            };
        if let Some(step) = self.approach_target(id, progress, Goal::Object(animal), ARMS_REACH) {
            return step;
        }
        let margin = self.rolls().take_20_check(id, SKILL_ANIMAL_EMPATHY, animal) - difficulty;
        if margin <= -5 {
            self.factions_mut().set_opinion(animal, id, Attitude::Enemy, None);
        }
        if margin < 0 {
            return Step::Failed("the animal is too wild");
        }
        let turns = self.objects.sheet(id).map_or(1, |sheet| sheet.level().max(1)) as u64;
        let duration = Duration::Temporary { duration_ms: turns * 10 * ROUND_MS };
        self.apply_own_effect(animal, id, EffectPart::new(Dominated, &[]), duration);
        Step::Done
    }

    /// Lowers armour class for five rounds by as much as the taunt beats concentration, up to 6.
    pub(crate) fn taunt(&mut self, id: ObjectId, progress: &mut Progress, target: ObjectId) -> Step {
        if progress.until_ms.is_none() {
            if let Some(step) = self.approach_target(id, progress, Goal::Object(target), ARMS_REACH) {
                return step;
            }
            self.start_hostility(id, target);
            let taunt = self.rolls().skill_check(id, SKILL_TAUNT, target);
            let calm = self.rolls().skill_check(target, SKILL_CONCENTRATION, id);
            if let Some(margin @ 1..) = taunt.zip(calm).map(|(taunt, calm)| taunt - calm) {
                let ints = [AC_DODGE_BONUS, margin.min(6), RACIAL_TYPE_INVALID, 0, 0, AC_VS_DAMAGE_TYPE_ALL];
                let penalty = EffectPart::new(AcDecrease, &ints);
                self.apply_own_effect(target, id, penalty, Duration::Temporary { duration_ms: 5 * ROUND_MS });
            }
        }
        self.wait_for(progress, ROUND_MS / 2)
    }
}
