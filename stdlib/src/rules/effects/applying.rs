//! Changing, applying and inspecting effects.

use std::sync::Arc;

use nwhost_host::{Host, Trap, routine};
use nwhost_types::{
    Dialect, Duration, Effect, EffectKind, EffectPart, EngineValue, Location, ObjectId, Subtype, Value,
    Vector,
};
use nwhost_world::constants::*;
use nwhost_world::{
    Cause, EffectScriptType, ObjectKind, effect_float, effect_integer, effect_object, effect_type,
    milliseconds, versus_index,
};

/// The most parts of an effect. Linking one to itself doubles it, so the budget alone would not bound its size.
const MOST_PARTS: usize = 256;

/// Declares routines that give back a changed effect.
macro_rules! changes {
    ($($(#[$doc:meta])* $name:ident($effect:ident $(, $parameter:ident: $type:ty)*) => $change:expr;)*) => {$(
        $(#[$doc])*
        #[routine]
        pub(crate) fn $name(mut value: EngineValue $(, $parameter: $type)*) -> EngineValue {
            if let EngineValue::Effect(effect) = &mut value {
                let $effect = Arc::make_mut(effect);
                $change;
            }
            value
        }
    )*};
}

/// Declares routines that read an effect, each with its answer for the invalid one.
macro_rules! readings {
    ($($(#[$doc:meta])* $name:ident($effect:ident $(, $index:ident)?) -> $type:ty = $read:expr, $otherwise:expr;)*) => {$(
        $(#[$doc])*
        #[routine]
        fn $name(value: EngineValue $(, $index: i32)?) -> $type {
            let read = |$effect: &Effect| -> Option<$type> {
                $(let $index = usize::try_from($index).ok()?;)?
                Some($read)
            };
            effect_in(&value).and_then(read).unwrap_or($otherwise)
        }
    )*};
}

changes! {
    /// The effect with the default subtype, which dispelling and resting end.
    magical_effect(effect) => effect.subtype = Subtype::Magical;
    /// The effect with the subtype that outlasts dispelling, and if it is permanent resting too.
    supernatural_effect(effect) => effect.subtype = Subtype::Supernatural;
    /// The effect with the subtype that outlasts dispelling.
    extraordinary_effect(effect) => effect.subtype = Subtype::Extraordinary;
    /// The effect with the subtype that outlasts dispelling, resting and death.
    unyielding_effect(effect) => effect.subtype = Subtype::Unyielding;
    /// The effect, which no immunity then keeps off.
    ignore_effect_immunity(effect) => effect.ignores_immunity = true;
    /// The effect with a tag.
    tag_effect(effect, tag: &[u8]) => effect.tag = (!tag.is_empty()).then(|| tag.into());
    /// The effect as part of a spell.
    set_effect_spell_id(effect, spell: i32) => effect.spell = spell.max(-1);
    /// The effect with the level that dispelling must overcome.
    set_effect_caster_level(effect, level: i32) => effect.caster_level = level.max(0);
    /// The effect, working only against a race. That narrows bonuses, penalties, immunities and ways of hiding.
    versus_racial_type_effect(effect, race: i32) => narrow(effect, 0, &[race]);
    /// The effect, working only against an alignment.
    versus_alignment_effect(effect, law: i32, good: i32) => narrow(effect, 1, &[law, good]);
    /// The effect, with its changes to saving throws working only against traps.
    versus_trap_effect(effect) => for part in &mut effect.parts {
        if matches!(part.kind, EffectKind::SaveIncrease | EffectKind::SaveDecrease) {
            part.ints[2] = SAVING_THROW_TYPE_TRAP;
        }
    };
}

readings! {
    /// Whether an effect was read from an object. One that has only been built is not valid, but for negative levels.
    get_is_effect_valid(effect) -> bool =
        effect.application.is_some() || !effect.is_link() && effect.part().kind == EffectKind::NegativeLevel, false;
    /// The `DURATION_TYPE_*` that an effect was applied with, or -1 for the invalid effect.
    get_effect_duration_type(effect) -> i32 = effect.application.map_or(0, |it| duration_type(it.duration)), -1;
    /// The whole seconds that a temporary effect was applied for.
    get_effect_duration(effect) -> i32 = match effect.application?.duration {
        Duration::Temporary { duration_ms } => seconds(duration_ms),
        _ => 0,
    }, 0;
    /// An effect's `SUBTYPE_*`.
    get_effect_sub_type(effect) -> i32 = effect.subtype as i32, 0;
    /// The spell whose script or area of effect built an effect, or -1.
    get_effect_spell_id(effect) -> i32 = effect.spell, -1;
    /// The caster level of the spell that built an effect, or 0.
    get_effect_caster_level(effect) -> i32 = effect.caster_level, 0;
    /// The tag that `TagEffect` gave an effect.
    get_effect_tag(effect) -> Vec<u8> = effect.tag.as_ref()?.to_vec(), Vec::new();
    /// A hexadecimal number that linked effects share, however often they are applied.
    get_effect_link_id(effect) -> String = format!("{:x}", effect.id), String::new();
    /// One of an effect's strings, in the order that it was given them. The data of `EffectRunScript` comes first.
    get_effect_string(effect, index) -> Vec<u8> = effect.part().string(index).to_vec(), Vec::new();
    /// An object that an effect was given or has made, such as a beam's source or a swarm's creature.
    get_effect_object(effect, index) -> ObjectId = effect_object(effect, index), ObjectId::INVALID;
    /// One of an effect's vectors, in the order that it was given them.
    get_effect_vector(effect, index) -> Vector = *effect.part().operands.as_ref()?.vectors.get(index)?, Vector::default();
}

/// One of an effect's integers. docs/engine/effects.md gives their order.
#[routine]
fn get_effect_integer(host: &Host, effect: EngineValue, index: i32) -> Option<i32> {
    effect_integer(effect_in(&effect)?, index.try_into().ok()?, host.world.objects.dialect())
}

/// One of an effect's floats, such as a visual's scale or the position of a summons.
#[routine]
fn get_effect_float(host: &Host, effect: EngineValue, index: i32) -> Option<f32> {
    Some(effect_float(effect_in(&effect)?, index.try_into().ok()?, host.world.objects.dialect()))
}

/// The effect with another creator. An area of effect stands for its own creator.
#[routine]
pub(crate) fn set_effect_creator(host: &Host, mut effect: EngineValue, creator: ObjectId) -> EngineValue {
    if let EngineValue::Effect(effect) = &mut effect {
        let objects = &host.world.objects;
        Arc::make_mut(effect).creator = match objects.kind(creator) {
            Some(ObjectKind::AreaOfEffect) => objects.zone_creator(creator).unwrap_or_default(),
            _ => creator,
        };
    }
    effect
}

/// Logs the call, and gives the effect as it was. Only players would see the change.
#[routine(name = "HideEffectIcon", recorded)]
fn hide_effect_icon(host: &mut Host, effect: EngineValue) -> EngineValue {
    host.record("HideEffectIcon", vec![Value::Engine(effect.clone())]);
    effect
}

/// Two effects that are applied and removed as one. In EE the link is a new effect, without their subtypes, tags and
/// creators. More than 256 parts abort the script.
#[routine]
pub(crate) fn effect_link_effects(
    host: &mut Host,
    child: EngineValue,
    parent: EngineValue,
) -> Result<EngineValue, Trap> {
    let Some((first, second)) = effect_in(&child).zip(effect_in(&parent)) else {
        return Ok(if effect_in(&parent).is_some() { parent } else { child });
    };
    if first.parts.len() + second.parts.len() > MOST_PARTS {
        return Err(Trap::Routine(format!("cannot link more than {MOST_PARTS} effects")));
    }
    let parts = first.parts.iter().chain(&second.parts).cloned().collect();
    let link = match host.world.objects.dialect() {
        Dialect::Ee => {
            host.world.objects.new_effect(EffectPart::new(EffectKind::Icon, &[]), host.this(), host.cause())
        }
        Dialect::Nwn2 => second.clone(),
    };
    Ok(EngineValue::Effect(Arc::new(Effect { id: host.world.effects.new_number(), parts, ..link })))
}

/// Applies an effect to a creature, door or placeable at once. The scripts that this sets off run inside the caller.
#[routine]
fn apply_effect_to_object(
    host: &mut Host,
    duration_type: i32,
    effect: EngineValue,
    target: ObjectId,
    seconds: f32,
) {
    if let Some((effect, duration)) = effect_in(&effect).zip(duration(duration_type, seconds)) {
        let scripts = host.world.apply_effect(effect, target, duration);
        host.run_all(scripts);
    }
}

/// Plays a visual effect at a location, or creates an area of effect or summons a creature there.
#[routine]
fn apply_effect_at_location(
    host: &mut Host,
    duration_type: i32,
    effect: EngineValue,
    location: Location,
    seconds: f32,
) {
    if let Some((effect, duration)) = effect_in(&effect).zip(duration(duration_type, seconds)) {
        host.world.apply_effect_at(effect, location, duration);
    }
}

/// Removes an effect, and all linked to it, once the script has ended. Another that is merely like it stays.
#[routine]
fn remove_effect(host: &mut Host, object: ObjectId, effect: EngineValue) {
    if let Some(effect) = effect_in(&effect) {
        host.world.events().remove_effect(object, effect);
    }
}

/// Has the temporary effects of a spell on an object last for a time from now.
#[routine]
fn refresh_spell_effect_durations(host: &mut Host, object: ObjectId, spell: i32, seconds: f32) {
    host.world.events().renew_spell_effects(object, spell, milliseconds(seconds));
}

/// The oldest effect on an object. Linked effects come one by one.
#[routine]
fn get_first_effect(host: &mut Host, object: ObjectId) -> Option<EngineValue> {
    let effect = host.world.objects.first_effect(object);
    unless_arriving(host, object, effect)
}

/// The next effect on an object.
#[routine]
fn get_next_effect(host: &mut Host, object: ObjectId) -> Option<EngineValue> {
    let effect = host.world.objects.next_effect(object);
    unless_arriving(host, object, effect)
}

/// An effect's `EFFECT_TYPE_*`, or `EFFECT_TYPE_INVALIDEFFECT` if the game has none for it, as EE has none for a link.
#[routine]
fn get_effect_type(host: &Host, effect: EngineValue, all_types: Option<bool>) -> Option<i32> {
    let dialect = host.world.objects.dialect();
    let effect = effect_in(&effect).filter(|effect| !effect.is_link() || dialect == Dialect::Nwn2)?;
    effect_type(effect.part(), dialect, all_types == Some(true))
}

/// The object that built an effect, if it still exists. What an area of effect builds is its creator's.
#[routine]
fn get_effect_creator(host: &Host, effect: EngineValue) -> Option<ObjectId> {
    Some(effect_in(&effect)?.creator).filter(|&creator| host.world.objects.is_valid(creator))
}

/// The whole seconds that are left of a temporary effect.
#[routine]
fn get_effect_duration_remaining(host: &Host, effect: EngineValue) -> Option<i32> {
    host.world.objects.time_left_ms(effect_in(&effect)?.application?).map(seconds)
}

/// Whether an object has an effect of a spell.
#[routine]
fn get_has_spell_effect(host: &Host, spell: i32, object: ObjectId) -> bool {
    host.world.objects.has_spell_effect(object, spell)
}

/// Whether an object has an effect of any spell.
#[routine]
fn get_has_any_spell_effect(host: &Host, object: ObjectId) -> bool {
    host.world.objects.listed_effects(object).any(|effect| effect.spell >= 0)
}

/// Whether an object has an effect of the spell that `feat.2da` gives a feat.
#[routine]
fn get_has_feat_effect(host: &Host, feat: i32, object: ObjectId) -> bool {
    let is_on = |spell| host.world.objects.has_spell_effect(object, spell);
    get_has_any_spell_effect(host, object) && host.world.tables.spell_of_feat(feat).is_some_and(is_on)
}

/// Whether a creature is in a shape that it cannot leave at will.
#[routine(stored)]
fn get_polymorph_locked(host: &Host, creature: ObjectId) -> bool {
    host.world.objects.effect_parts(creature, EffectKind::Polymorph).any(|part| part.ints[1] != 0)
}

/// In a script of `EffectRunScript`, that effect.
#[routine]
fn get_last_run_script_effect(host: &Host) -> Option<EngineValue> {
    let Cause::Effect(effect, _) = host.cause() else { return None };
    Some(EngineValue::Effect(Arc::clone(effect)))
}

/// In a script of `EffectRunScript`, the `RUNSCRIPT_EFFECT_SCRIPT_TYPE_*` of why it runs.
#[routine]
fn get_last_run_script_effect_script_type(host: &Host) -> i32 {
    if let Cause::Effect(_, occasion) = host.cause() { *occasion as i32 } else { 0 }
}

/// The object that built an area of effect's effect, if it still exists.
#[routine]
fn get_area_of_effect_creator(host: &Host, area_of_effect: ObjectId) -> Option<ObjectId> {
    host.world.objects.zone_creator(area_of_effect)
}

/// The `DURATION_TYPE_*` that an area of effect was created with, or -1.
#[routine]
fn get_area_of_effect_duration(host: &Host, area_of_effect: ObjectId) -> i32 {
    host.world.objects.zone_duration(area_of_effect).map_or(-1, duration_type)
}

/// An effect of the running script's making.
pub(crate) fn build(host: &mut Host, part: EffectPart) -> EngineValue {
    let is_ee = host.world.objects.dialect() == Dialect::Ee;
    let subtype = match part.kind {
        EffectKind::Turned | EffectKind::Disease if is_ee => Subtype::Supernatural,
        EffectKind::CutsceneGhost if is_ee => Subtype::Unset,
        _ => Subtype::Magical,
    };
    let effect = host.world.objects.new_effect(part, host.this(), host.cause());
    EngineValue::Effect(Arc::new(Effect { id: host.world.effects.new_number(), subtype, ..effect }))
}

/// An effect of an object, or the one after it if its script for being applied is running. The game lists it only
/// after that (Lexicon, EffectRunScript).
fn unless_arriving(host: &mut Host, object: ObjectId, effect: Option<Arc<Effect>>) -> Option<EngineValue> {
    let effect = effect?;
    match host.cause() {
        Cause::Effect(arriving, EffectScriptType::Applied) if Arc::ptr_eq(arriving, &effect) => {
            host.world.objects.next_effect(object).map(EngineValue::Effect)
        }
        _ => Some(EngineValue::Effect(effect)),
    }
}

pub(crate) fn effect_in(value: &EngineValue) -> Option<&Effect> {
    if let EngineValue::Effect(effect) = value { Some(effect) } else { None }
}

fn narrow(effect: &mut Effect, offset: usize, values: &[i32]) {
    for part in &mut effect.parts {
        if let Some(index) = versus_index(part.kind) {
            part.ints[index + offset..][..values.len()].copy_from_slice(values);
        }
    }
}

fn seconds(duration_ms: u64) -> i32 {
    (duration_ms / 1000) as i32
}

pub(crate) fn duration(duration_type: i32, seconds: f32) -> Option<Duration> {
    let durations =
        [Duration::Instant, Duration::Temporary { duration_ms: milliseconds(seconds) }, Duration::Permanent];
    durations.get(usize::try_from(duration_type).ok()?).copied()
}

pub(crate) fn duration_type(duration: Duration) -> i32 {
    match duration {
        Duration::Instant => DURATION_TYPE_INSTANT,
        Duration::Temporary { .. } => DURATION_TYPE_TEMPORARY,
        Duration::Permanent => DURATION_TYPE_PERMANENT,
    }
}
