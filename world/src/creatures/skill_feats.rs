//! The feats that change a skill: the game's own, and those that NWNX's SkillRanks plugin has changed or added.

use nwhost_types::weigh;

use super::feat_bonuses::{EPIC_FOCUS, FOCUS, focus_feats, skill_feats};
use crate::constants::*;
use crate::{AreaPlan, DayPart, Stats, Tables};

/// What one feat does to one skill, in the plugin's terms.
#[derive(Clone, Debug, Default)]
pub struct SkillFeat {
    pub modifier: i32,
    /// 1 for a skill focus, and 2 for an epic one.
    pub focus: i32,
    /// The classes whose levels add to the skill, each times `per_level`.
    pub classes: Vec<i32>,
    pub per_level: f32,
    /// The flags that the creature's area must all have, and those of which it must have none.
    pub required_flags: i32,
    pub forbidden_flags: i32,
    /// 1 if it holds only by day, and 2 if only by night.
    pub day_or_night: i32,
    pub ignores_armor: bool,
    /// A bit for each `ABILITY_*` that stands in for the skill's own. The next four bits choose the least of their
    /// modifiers, the greatest, the average or the sum.
    pub key_abilities: i32,
}

/// What all of a creature's feats do to one skill.
#[derive(Default)]
pub(crate) struct SkillFromFeats {
    pub(crate) bonus: i32,
    /// What stands in for the modifier of the skill's key ability.
    pub(crate) ability: Option<i32>,
    pub(crate) ignores_armor: bool,
}

impl SkillFeat {
    /// The bit of `key_abilities` that chooses the greatest modifier.
    pub const GREATEST: i32 = 1 << 7;
    /// The bits of `key_abilities` that choose how modifiers are combined.
    pub const METHODS: i32 = 0b1111 << 6;
}

impl Tables {
    /// The feats that change a skill and pass a test, each with what it does.
    pub fn skill_feats(&self, skill: i32, is_wanted: impl Fn(i32) -> bool) -> Vec<(i32, SkillFeat)> {
        let changed = &self.changes.skill_feats;
        let focuses = focus_feats(skill).into_iter().flatten().zip([FOCUS, EPIC_FOCUS]).zip(1..);
        let others = skill_feats(skill).iter().map(|&row| (row, 0));
        let stock = focuses
            .chain(others)
            .filter(|&((feat, _), _)| is_wanted(feat) && !changed.contains_key(&(skill, feat)));
        let stock = stock.map(|((feat, (label, stock)), focus)| {
            (feat, SkillFeat { modifier: self.ruleset(label, stock), focus, ..conditions_of(feat) })
        });
        let changed =
            changed.range((skill, i32::MIN)..=(skill, i32::MAX)).filter(|(key, _)| is_wanted(key.1));
        stock.chain(changed.map(|(key, rule)| (key.1, rule.clone()))).collect()
    }

    /// What blindness takes from the skills of dexterity.
    pub fn blindness_penalty(&self) -> i32 {
        self.changes.blindness_penalty.unwrap_or_else(|| self.ruleset("BLIND_PENALTY_TO_SKILL_CHECK", 4))
    }
}

/// What a stock feat has besides its modifier, by the SkillRanks plugin's copy of the game's rules.
fn conditions_of(feat: i32) -> SkillFeat {
    let plain = SkillFeat::default();
    match feat {
        FEAT_BARDIC_KNOWLEDGE => {
            SkillFeat { classes: vec![CLASS_TYPE_BARD, CLASS_TYPE_HARPER], per_level: 1.0, ..plain }
        }
        FEAT_STONECUNNING => SkillFeat { required_flags: AreaPlan::UNDERGROUND, ..plain },
        FEAT_TRACKLESS_STEP => SkillFeat {
            required_flags: AreaPlan::NATURAL,
            forbidden_flags: AreaPlan::INTERIOR | AreaPlan::UNDERGROUND,
            ..plain
        },
        _ => plain,
    }
}

impl Stats<'_> {
    pub(crate) fn skill_from_feats(self, skill: i32) -> SkillFromFeats {
        let mut sum = SkillFromFeats::default();
        self.objects.meter.scan(self.tables.changes.skill_feats.len());
        for (_, rule) in self.tables.skill_feats(skill, |feat| self.knows_feat(feat)) {
            sum.ignores_armor |= rule.ignores_armor;
            if let Some(modifier) = self.combined_modifier(rule.key_abilities) {
                *sum.ability.get_or_insert(0) += modifier;
            }
            if self.is_where_it_holds(&rule) {
                let classes = self.sheet().into_iter().flat_map(|sheet| &sheet.classes);
                let counted = classes.filter(|own| rule.classes.contains(&own.class));
                let of_levels = counted.map(|own| (own.level as f32 * rule.per_level) as i32);
                sum.bonus += of_levels.fold(rule.modifier, i32::saturating_add).clamp(-1000, 1000);
            }
        }
        sum
    }

    /// What an `ABILITY_*` adds to a skill. Blindness hampers dexterity (the SkillRanks plugin's source).
    pub(crate) fn skill_from_ability(self, ability: i32) -> i32 {
        let is_hampered = ability == ABILITY_DEXTERITY
            && self.is_ee()
            && self.has_effect(nwhost_types::EffectKind::Blindness);
        self.ability_modifier(ability) - if is_hampered { self.tables.blindness_penalty() } else { 0 }
    }

    fn combined_modifier(self, bits: i32) -> Option<i32> {
        let abilities = (ABILITY_STRENGTH..=ABILITY_CHARISMA).filter(move |ability| bits >> ability & 1 != 0);
        let modifiers = abilities.map(|ability| self.skill_from_ability(ability));
        match (bits >> 6).trailing_zeros() {
            0 => modifiers.min(),
            1 => modifiers.max(),
            2 => modifiers.clone().sum::<i32>().checked_div_euclid(modifiers.count() as i32),
            3 => Some(modifiers.sum()),
            _ => None,
        }
    }

    /// Whether a creature's area and the time of day are those that a feat asks for. Dawn and dusk count as day.
    fn is_where_it_holds(self, rule: &SkillFeat) -> bool {
        let flags = self.objects.area_plan(self.objects.area_of(self.id)).map_or(0, AreaPlan::flags);
        let time = || if self.objects.clock.part_of_day() == DayPart::Night { 2 } else { 1 };
        flags & rule.required_flags == rule.required_flags
            && flags & rule.forbidden_flags == 0
            && (rule.day_or_night <= 0 || rule.day_or_night == time())
    }
}

weigh!(SkillFeat { classes });
