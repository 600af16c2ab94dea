//! The Effect plugin, which takes effects apart and puts them together.

use std::sync::Arc;

use nwhost_host::glue::Stack;
use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{
    Application, Bytes, Duration, Effect, EffectPart, EngineValue, ObjectId, Subtype, Vector,
};
use nwhost_world::{Cause, EXPIRY_SCRIPT, EngineForm, LINK_TYPE};

use crate::rules::effects::applying::{self, duration, duration_type, effect_in, effect_link_effects};

/// The game keeps an effect's `DURATION_TYPE_*` in these bits of its subtype.
const DURATION_BITS: i32 = 7;
const SUBTYPES: [Subtype; 4] =
    [Subtype::Magical, Subtype::Supernatural, Subtype::Extraordinary, Subtype::Unyielding];

/// The integers are those of `GetEffectInteger`, and there are always eight. We assume that every effect is exposed,
/// shows its icon and comes from no item. A link's right side is its last effect, and its left all the others. It needs
/// an include of March 2021 or later.
#[nwnx(Effect)]
fn unpack_effect(host: &Host, effect: EngineValue) -> Result<Stack, Trap> {
    let effect = effect_in(&effect);
    let side = |parts: &[EffectPart]| {
        let whole = effect.filter(|effect| effect.is_link());
        let side = whole.map(|whole| Arc::new(Effect { parts: parts.into(), ..whole.clone() }));
        (side.map(EngineValue::Effect), whole.is_some())
    };
    let parts = effect.map_or(&[][..], |effect| &effect.parts);
    let (left, right) = parts.split_at(parts.len().saturating_sub(1));
    unpack(host, effect, Stack::of([side(left), side(right)])?)
}

fn unpack(host: &Host, effect: Option<&Effect>, links: Stack) -> Result<Stack, Trap> {
    let EngineForm { engine_type, ints, floats, strings, objects, vectors } =
        effect.map(EngineForm::of).unwrap_or_default();
    let application = effect.and_then(|effect| effect.application);
    let (seconds, expiry) = match application {
        Some(Application { duration: Duration::Temporary { duration_ms }, start_ms, .. }) => {
            let end_ms = start_ms.saturating_add_unsigned(duration_ms);
            (duration_ms as f32 / 1000.0, host.world.objects.clock.day_and_time(end_ms))
        }
        _ => (0.0, (0, 0)),
    };
    let subtype =
        effect.map_or(0, |it| it.subtype as i32) | application.map_or(0, |it| duration_type(it.duration));
    let id = Bytes::from(effect.map_or(0, |effect| effect.id).to_string());
    let level = effect.map(|effect| effect.caster_level).filter(|&level| level > 0).unwrap_or(-1);
    let origin =
        (effect.map(|effect| effect.creator), [effect.map_or(-1, |effect| effect.spell), 1, 1, level]);
    let header = ((id, [engine_type, subtype]), ((seconds, expiry), origin));
    // Both protocols can pop a vector that was pushed as three floats.
    let vectors = vectors.map(|Vector { x, y, z }| [x, y, z]);
    let operands = (((ints.len() as i32, ints), floats), (strings, (objects, vectors)));
    Stack::of(((header, links), (operands, [effect.and_then(|effect| effect.tag.clone()), Some("0".into())])))
}

/// A type that no constructor gives, such as that of a light or a wound, is unsupported. We assume that the equipped and
/// innate durations are permanent.
#[nwnx(Effect)]
fn pack_effect(host: &mut Host, mut fields: Stack) -> Result<EngineValue, Trap> {
    let (mut form, tag) = take_operands(&mut fields)?;
    let mut side = || {
        let (is_valid, side): (bool, EngineValue) = (fields.take()?, fields.take()?);
        Ok::<_, Trap>(if is_valid { side } else { EngineValue::Empty })
    };
    let (right, left) = (side()?, side()?);
    let header = Header::take(host, &mut fields, tag)?;
    form.engine_type = fields.take()?;
    let parts = match form.engine_type {
        0 => None,
        LINK_TYPE => effect_in(&effect_link_effects(host, left, right)?).map(|link| link.parts.to_vec()),
        _ => host.world.tables.check_part(part_of(&form)?).map(|part| vec![part]),
    };
    let id = host.world.effects.new_number();
    Ok(parts.map(|parts| EngineValue::Effect(Arc::new(header.effect(id, &parts)))).unwrap_or_default())
}

/// Pops the last fields of an unpacked effect: its operands and its tag.
fn take_operands(fields: &mut Stack) -> Result<(EngineForm, Bytes), Trap> {
    let [tag, _item_property]: [Bytes; 2] = fields.take()?;
    let (vectors, objects, strings) = (fields.take()?, fields.take()?, fields.take()?);
    let (floats, ints, _count) = (fields.take()?, fields.take()?, fields.take::<i32>()?);
    Ok((EngineForm { engine_type: 0, ints, floats, strings, objects, vectors }, tag))
}

fn part_of(form: &EngineForm) -> Result<EffectPart, Trap> {
    let cause = || {
        format!(
            "unsupported effect: type {} with the integers {:?}; mock it to go on",
            form.engine_type, form.ints
        )
    };
    form.part().ok_or_else(|| Trap::Routine(cause()))
}

/// What an unpacked effect has beside its type, its links and its operands.
struct Header {
    creator: ObjectId,
    subtype: Subtype,
    spell: i32,
    caster_level: i32,
    tag: Bytes,
    application: Option<Application>,
}

impl Header {
    fn take(host: &Host, fields: &mut Stack, tag: Bytes) -> Result<Self, Trap> {
        let [spell, _is_exposed, _shows_icon, caster_level]: [i32; 4] = fields.take()?;
        let (creator, [day, time]) = (fields.take()?, fields.take()?);
        let (seconds, bits): (f32, i32) = (fields.take()?, fields.take()?);
        let clock = &host.world.objects.clock;
        let (now_ms, end_ms) = (clock.calendar_ms(), clock.reading_at(day, time));
        let application = match duration(bits & DURATION_BITS, seconds).unwrap_or(Duration::Permanent) {
            Duration::Instant => None,
            // The game goes by the expiry, so that lengthens a duration which would end before it.
            Duration::Temporary { duration_ms } => {
                let duration_ms = duration_ms.max((end_ms - now_ms).clamp(0, u32::MAX.into()) as u64);
                let start_ms = (end_ms - duration_ms as i64).min(now_ms);
                Some(Application { link: 0, duration: Duration::Temporary { duration_ms }, start_ms })
            }
            duration => Some(Application { link: 0, duration, start_ms: now_ms }),
        };
        let subtype =
            SUBTYPES.into_iter().find(|&it| it as i32 == bits & !DURATION_BITS).unwrap_or(Subtype::Unset);
        Ok(Self {
            creator,
            subtype,
            spell: spell.max(-1),
            caster_level: caster_level.max(0),
            tag,
            application,
        })
    }

    fn effect(self, id: u64, parts: &[EffectPart]) -> Effect {
        let Self { creator, subtype, spell, caster_level, tag, application } = self;
        let (parts, tag) = (parts.into(), (!tag.is_empty()).then_some(tag));
        Effect { id, parts, creator, subtype, spell, caster_level, ignores_immunity: false, tag, application }
    }
}

/// As on a server, the old effect keeps its operands, and takes the new one's subtype, duration, origin and tag.
#[nwnx(Effect)]
fn replace_effect(host: &mut Host, object: ObjectId, old: EngineValue, new: EngineValue) -> Option<i32> {
    let (old, new) = effect_in(&old).zip(effect_in(&new))?;
    (EngineForm::of(old).engine_type == EngineForm::of(new).engine_type).then_some(())?;
    let applied = host.world.objects.effects_by_type(object).into_iter().filter(|(_, it)| it.id == old.id);
    let changed: Vec<_> = applied.map(|(serial, it)| (serial, new.with_part(it.part().clone()))).collect();
    Some(changed.into_iter().filter_map(|(serial, it)| host.world.replace_effect(object, serial, it)).count()
        as i32)
}

/// The game adds effects of its own to many, such as their icons, and has some for worn items. Few of those are here, so
/// a server counts more.
#[nwnx(Effect)]
fn get_true_effect_count(host: &Host, object: ObjectId) -> i32 {
    host.world.objects.effects(object).count() as i32
}

/// The count is that of `GetTrueEffectCount`.
#[nwnx(Effect)]
fn get_applied_effect_count(host: &Host, object: ObjectId) -> i32 {
    get_true_effect_count(host, object)
}

/// The effects come in the order of their types, as on a server.
#[nwnx(Effect)]
fn get_true_effect(host: &Host, object: ObjectId, index: i32) -> Result<Stack, Trap> {
    unpack(host, nth(host, object, index).as_ref().map(|(_, effect)| &**effect), Stack::default())
}

#[nwnx(Effect)]
fn get_applied_effect(host: &Host, object: ObjectId, index: i32) -> Option<EngineValue> {
    nth(host, object, index).map(|(_, effect)| EngineValue::Effect(effect))
}

fn nth(host: &Host, object: ObjectId, index: i32) -> Option<(u64, Arc<Effect>)> {
    host.world
        .objects
        .effects_by_type(object)
        .get(index as usize)
        .map(|&(serial, it)| (serial, Arc::clone(it)))
}

/// The rules obey the new operands at once. Making one state into another is unsupported.
#[nwnx(Effect)]
fn replace_effect_by_index(
    host: &mut Host,
    object: ObjectId,
    index: i32,
    mut fields: Stack,
) -> Result<(), Trap> {
    let Some((serial, old)) = nth(host, object, index) else { return Ok(()) };
    let ((form, tag), old_form) = (take_operands(&mut fields)?, EngineForm::of(&old));
    let form = EngineForm { engine_type: old_form.engine_type, ..form };
    // An effect may hold more than it shows, which is kept if it can be.
    let part = if form == old_form {
        Some(old.part().clone())
    } else {
        host.world.tables.check_part(part_of(&form)?)
    };
    let header = Header::take(host, &mut fields, tag)?;
    let replaced =
        part.and_then(|part| host.world.replace_effect(object, serial, header.effect(old.id, &[part])));
    replaced.ok_or_else(|| {
        Trap::Routine("unsupported change: the result is invalid, or another kind of effect".into())
    })
}

#[nwnx(Effect)]
fn remove_effect_by_id(host: &mut Host, object: ObjectId, id: Bytes) -> Option<bool> {
    let scripts = host.world.end_effect_by_id(object, str::from_utf8(&id).ok()?.trim().parse().ok()?)?;
    host.run_all(scripts);
    Some(true)
}

/// Applies an effect with the duration that it holds. One that has only been built is instant.
#[nwnx(Effect)]
fn apply(host: &mut Host, effect: EngineValue, target: ObjectId) -> Option<()> {
    let effect = effect_in(&effect)?;
    let scripts = host.world.apply_effect(
        effect,
        target,
        effect.application.map_or(Duration::Instant, |it| it.duration),
    );
    host.run_all(scripts);
    Some(())
}

#[nwnx(Effect)]
fn set_effect_creator(host: &Host, effect: EngineValue, creator: ObjectId) -> EngineValue {
    applying::set_effect_creator(host, effect, creator)
}

/// True for any effect that has a type, applied or not.
#[nwnx(Effect)]
fn get_is_effect_valid(effect: EngineValue) -> bool {
    effect_in(&effect).is_some()
}

/// The script runs on the effect's bearer once the effect has ended. We assume that a link does not keep it.
#[nwnx(Effect)]
fn set_effect_expired_script(mut value: EngineValue, script: Bytes, data: Bytes) -> EngineValue {
    if let EngineValue::Effect(effect) = &mut value
        && let [part] = &mut Arc::make_mut(effect).parts[..]
    {
        let strings = &mut Arc::make_mut(part.operands.get_or_insert_default()).strings;
        strings.resize(EXPIRY_SCRIPT, Bytes::default());
        strings.extend([script, data]);
    }
    value
}

#[nwnx(Effect)]
fn get_effect_expired_data(host: &Host) -> Option<Bytes> {
    Some(expired(host)?.part().string(EXPIRY_SCRIPT + 1).into())
}

#[nwnx(Effect)]
fn get_effect_expired_creator(host: &Host) -> Option<ObjectId> {
    Some(expired(host)?.creator)
}

fn expired(host: &Host) -> Option<&Effect> {
    if let Cause::Effect(effect, _) = host.cause() { Some(effect) } else { None }
}
