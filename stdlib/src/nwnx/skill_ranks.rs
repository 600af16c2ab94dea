//! The SkillRanks plugin, which changes what feats, areas and blindness do to skills.

use nwhost_host::glue::Stack;
use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::constants::*;
use nwhost_world::{ObjectKind, PluginValue, SkillFeat};

/// How many classes the plugin has a digit for.
const CLASSES: i32 = 255;

/// All the feats of a skill, by their numbers.
fn feats_of(host: &mut Host, skill: i32) -> Result<Vec<(i32, SkillFeat)>, Trap> {
    let mut feats = host.world.tables.skill_feats(skill, |_| true);
    feats.sort_by_key(|entry| entry.0);
    host.spend(feats.len() as u64).map(|()| feats)
}

/// A feat's fields, of which the include pops the modifier first. Its classes are binary digits, with class 0 last.
fn fields(rule: &SkillFeat) -> Result<Stack, Trap> {
    let classes = (0..rule.classes.last().map_or(0, |last| last + 1)).rev();
    let digits: Vec<u8> = classes.map(|class| b'0' + u8::from(rule.classes.contains(&class))).collect();
    let conditions = (rule.day_or_night, (rule.forbidden_flags, rule.required_flags));
    let amounts = ((rule.per_level, Bytes::from(digits)), (rule.focus, rule.modifier));
    Stack::of(((rule.key_abilities, rule.ignores_armor), (conditions, amounts)))
}

#[nwnx(SkillRanks)]
fn get_skill_feat_count_for_skill(host: &mut Host, skill: i32) -> Result<i32, Trap> {
    Ok(feats_of(host, skill)?.len() as i32)
}

/// All fields are empty for a feat that does not change the skill.
#[nwnx(SkillRanks)]
fn get_skill_feat(host: &Host, skill: i32, feat: i32) -> Result<Stack, Trap> {
    fields(&host.world.tables.skill_feats(skill, |it| it == feat).pop().unwrap_or_default().1)
}

/// Feats are listed by their numbers, where a server has no fixed order.
#[nwnx(SkillRanks)]
fn get_skill_feat_for_skill_by_index(host: &mut Host, skill: i32, index: i32) -> Result<(Stack, i32), Trap> {
    let (feat, rule) = feats_of(host, skill)?.into_iter().nth(index as usize).unwrap_or_default();
    Ok((fields(&rule)?, feat))
}

/// Day and night go by the clock, whatever the area's own cycle.
#[nwnx(SkillRanks)]
#[allow(clippy::too_many_arguments)]
fn set_skill_feat(
    host: &mut Host,
    skill: i32,
    feat: i32,
    modifier: i32,
    focus: i32,
    digits: Bytes,
    per_level: f32,
    required_flags: i32,
    forbidden_flags: i32,
    day_or_night: i32,
    ignores_armor: bool,
    mut key_abilities: i32,
    may_create: bool,
) {
    if !may_create && host.world.tables.skill_feats(skill, |it| it == feat).is_empty() {
        return host
            .warn_of_loss(&format!("feat {feat} does not change skill {skill}, and was not to be added"));
    }
    let marked = (0..CLASSES).zip(digits.iter().rev()).filter(|(_, digit)| **digit == b'1');
    let mut classes: Vec<_> = marked.map(|(class, _)| class).collect();
    if classes.is_empty() && per_level != 0.0 {
        classes.extend(0..CLASSES);
    }
    if key_abilities != 0 && key_abilities & SkillFeat::METHODS == 0 {
        key_abilities |= SkillFeat::GREATEST;
    }
    let rule = SkillFeat {
        modifier,
        focus,
        classes,
        per_level,
        required_flags,
        forbidden_flags,
        day_or_night,
        ignores_armor,
        key_abilities,
    };
    host.world.tables.changes.skill_feats.insert((skill, feat), rule);
}

#[nwnx(SkillRanks)]
fn set_skill_feat_focus_modifier(host: &mut Host, modifier: i32, is_epic: bool) -> Result<(), Trap> {
    let tables = &mut host.world.tables;
    for skill in 0..=SKILL_RIDE {
        let focuses = tables.skill_feats(skill, |_| true).into_iter().filter(|(_, rule)| rule.focus != 0);
        tables.changes.skill_feats.extend(focuses.map(|(feat, rule)| ((skill, feat), rule)));
    }
    let rules = tables.changes.skill_feats.values_mut();
    let count = rules.len();
    rules.filter(|rule| rule.focus == 1 + i32::from(is_epic)).for_each(|rule| rule.modifier = modifier);
    host.spend(count as u64)
}

#[nwnx(SkillRanks)]
fn get_blindness_penalty(host: &Host) -> i32 {
    host.world.tables.blindness_penalty()
}

#[nwnx(SkillRanks)]
fn set_blindness_penalty(host: &mut Host, penalty: i32) {
    host.world.tables.changes.blindness_penalty = Some(penalty.clamp(-255, 255));
}

#[nwnx(SkillRanks)]
fn get_area_modifier(host: &Host, area: ObjectId, skill: i32) -> Option<i32> {
    host.world.objects.plugin_value(area, PluginValue::AreaSkill(skill))
}

#[nwnx(SkillRanks)]
fn set_area_modifier(host: &mut Host, area: ObjectId, skill: i32, modifier: i32) {
    if host.world.objects.kind(area) == Some(ObjectKind::Area) {
        host.world.set_plugin_value(area, PluginValue::AreaSkill(skill), Some(modifier), true);
    }
}
