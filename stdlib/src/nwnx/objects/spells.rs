//! An object's last spell, its defenses, and its effects.

use nwhost_host::{Host, nwnx};
use nwhost_types::{Duration, Effect, EffectKind, EffectPart, ObjectId, Subtype};
use nwhost_world::milliseconds;

use crate::rules::spells::casting::spell_check;

/// What the checks answer where `ResistSpell` would go on to the next defense.
const NO_DEFENSE: i32 = -1;
const IMMUNE: i32 = 2;
const ABSORBED: i32 = 3;
/// The tag of the effects that `AddIconEffect` applies.
const ICON_TAG: &str = "NWNX_Object_IconEffect";

#[nwnx(Object)]
fn do_spell_immunity(host: &Host, target: ObjectId, caster: ObjectId, spell: Option<i32>) -> i32 {
    let check = spell_check(host, target, caster, [spell.unwrap_or(-1), -1, -1]);
    if check.is_some_and(|check| host.world.is_immune_to_spell(check)) { IMMUNE } else { NO_DEFENSE }
}

#[nwnx(Object)]
fn do_spell_level_absorption(
    host: &mut Host,
    target: ObjectId,
    caster: ObjectId,
    spell: Option<i32>,
    level: Option<i32>,
    school: Option<i32>,
) -> i32 {
    match spell_check(host, target, caster, [spell, school, level].map(|it| it.unwrap_or(-1))) {
        Some(check) if host.world.absorbs_up_to_limit(check, true) => ABSORBED,
        Some(check) if host.world.absorbs_without_limit(check) => IMMUNE,
        _ => NO_DEFENSE,
    }
}

#[nwnx(Object)]
fn get_last_spell_cast_feat(host: &Host, caster: ObjectId) -> i32 {
    let feat = host.world.objects.casting(caster).and_then(|casting| casting.feat);
    feat.unwrap_or(if host.world.objects.is_valid(caster) { u16::MAX.into() } else { -1 })
}

#[nwnx(Object)]
fn get_last_spell_cast_spontaneous(host: &Host, caster: ObjectId) -> Option<bool> {
    Some(host.world.objects.casting(caster)?.is_spontaneous)
}

#[nwnx(Object)]
fn get_last_spell_instant(host: &Host) -> Option<bool> {
    Some(host.world.objects.casting(host.this())?.is_instant)
}

/// We assume that it ends only magical effects.
#[nwnx(Object)]
fn clear_spell_effects_on_others(host: &mut Host, caster: ObjectId) {
    if host.world.objects.is_valid(caster) {
        host.world.end_spells_on_others(caster);
    }
}

#[nwnx(Object)]
fn get_damage_immunity(host: &Host, object: ObjectId, damage_type: i32) -> i32 {
    host.world.objects.get(object).map_or(-1, |_| host.world.stats(object).damage_immunity(damage_type))
}

#[nwnx(Object)]
fn get_has_visual_effect(host: &Host, object: ObjectId, visual: i32) -> bool {
    host.world.stats(object).has_visual(visual)
}

/// It replaces the same icon.
#[nwnx(Object)]
fn add_icon_effect(host: &mut Host, object: ObjectId, icon: i32, seconds: f32) {
    remove_icon_effect(host, object, icon);
    let effect = Effect::new(EffectPart::new(EffectKind::Icon, &[icon]), ObjectId::MODULE);
    let effect = Effect { subtype: Subtype::Supernatural, tag: Some(ICON_TAG.into()), ..effect };
    let duration = if seconds > 0.0 {
        Duration::Temporary { duration_ms: milliseconds(seconds) }
    } else {
        Duration::Permanent
    };
    // An icon sets off no scripts.
    _ = host.world.apply_effect(&effect, object, duration);
}

#[nwnx(Object)]
fn remove_icon_effect(host: &mut Host, object: ObjectId, icon: i32) {
    let is_it = |it: &&Effect| it.tag.as_deref() == Some(ICON_TAG.as_bytes()) && it.part().ints[0] == icon;
    if let Some(effect) = host.world.objects.effects(object).filter(is_it).last().cloned() {
        host.world.events().remove_effect(object, &effect);
    }
}
