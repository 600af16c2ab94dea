//! Casting spells, what a spell's script can ask, and resisting.

use nwhost_host::{Host, routine};
use nwhost_types::{Dialect, Location, ObjectId};
use nwhost_world::constants::*;
use nwhost_world::{Action, CastSource, Casting, Goal, SpellCheck, SpellOrder};

use crate::helpers::{or_caller, queue};

/// How a script wants a spell cast.
struct Manner {
    metamagic: i32,
    cheat: bool,
    path: i32,
    instant: bool,
    class: Option<i32>,
    spontaneous: Option<bool>,
}

/// Comes within range, conjures unless the spell is instant, and runs its script from `spells.2da`. Unless it cheats,
/// a creature needs the spell ready, and spends it. Approximation: the domain's level is ignored.
#[routine]
#[allow(clippy::too_many_arguments)]
fn action_cast_spell_at_object(
    host: &mut Host,
    spell: i32,
    target: ObjectId,
    metamagic: i32,
    cheat: bool,
    _domain_level: i32,
    path: i32,
    instant: bool,
    class: Option<i32>,
    spontaneous: Option<bool>,
) {
    cast(host, spell, Goal::Object(target), Manner { metamagic, cheat, path, instant, class, spontaneous });
}

/// Like `ActionCastSpellAtObject`, at a place.
#[routine]
#[allow(clippy::too_many_arguments)]
fn action_cast_spell_at_location(
    host: &mut Host,
    spell: i32,
    target: Location,
    metamagic: i32,
    cheat: bool,
    path: i32,
    instant: bool,
    class_or_domain: i32,
    spontaneous: Option<bool>,
    _domain_level: Option<i32>,
) {
    // NWN2 has the domain's level where EE has the class, and nothing after it.
    let class = spontaneous.map(|_| class_or_domain);
    cast(host, spell, Goal::Location(target), Manner { metamagic, cheat, path, instant, class, spontaneous });
}

/// Goes through the motions of a spell, which runs no script.
#[routine]
fn action_cast_fake_spell_at_object(host: &mut Host, spell: i32, target: ObjectId, _path: i32) {
    queue(host, Action::Cast(Box::new(SpellOrder::new(spell, Goal::Object(target), CastSource::Fake))));
}

/// Goes through the motions of a spell at a place.
#[routine]
fn action_cast_fake_spell_at_location(host: &mut Host, spell: i32, target: Location, _path: i32) {
    queue(host, Action::Cast(Box::new(SpellOrder::new(spell, Goal::Location(target), CastSource::Fake))));
}

/// Until the queue is cleared, cancels each spell of a creature's by spending the same one or a listed counter.
#[routine]
fn action_counter_spell(host: &mut Host, caster: ObjectId) {
    queue(host, Action::Counter(caster));
}

/// Declares routines that read the last spell of an object, or the spell that made an area of effect. They read
/// the caller's if they take no object. Each has its answer for when there is none.
macro_rules! details_of_casting {
    ($($(#[$doc:meta])* $name:ident -> $type:ty = $read:expr, $otherwise:expr;)*) => {$(
        $(#[$doc])*
        #[routine]
        fn $name(host: &Host, object: Option<ObjectId>) -> $type {
            let read: fn(&Casting) -> $type = $read;
            host.world.objects.casting(or_caller(host, object)).map_or($otherwise, read)
        }
    )*};
}

details_of_casting! {
    /// The spell that the caller last cast or was made by, or -1.
    get_spell_id -> i32 = |it| it.spell, -1;
    /// The spell that made an area of effect, or -1.
    get_area_of_effect_spell_id -> i32 = |it| it.spell, -1;
    /// The object that the caller's last spell was cast at.
    get_spell_target_object -> ObjectId = |it| it.target, ObjectId::INVALID;
    /// The place that the caller's last spell was cast at, or where its target stood.
    get_spell_target_location -> Location = |it| it.location, Location::default();
    /// The level at which an object last cast a spell, or at which an area of effect was made.
    get_caster_level -> i32 = |it| it.caster_level, 0;
    /// The `METAMAGIC_*` of the caller's last spell.
    get_meta_magic_feat -> i32 = |it| it.metamagic, 0;
    /// The difficulty of saving against the caller's last spell: 10, its level, and the caster's ability and focus.
    get_spell_save_dc -> i32 = |it| it.dc, 10;
    /// The item that the caller's last spell came from.
    get_spell_cast_item -> ObjectId = |it| it.item, ObjectId::INVALID;
    /// The class that the caller's last spell came from, or `CLASS_TYPE_INVALID`.
    get_last_spell_cast_class -> i32 = |it| it.class.unwrap_or(CLASS_TYPE_INVALID), CLASS_TYPE_INVALID;
    /// The level of the caller's last spell.
    get_last_spell_level -> i32 = |it| it.spell_level, 0;
    /// The feat that the caller's last spell came from, or -1.
    get_spell_feat_id -> i32 = |it| it.feat.unwrap_or(-1), -1;
    /// Whether another spell was given up for the caller's last.
    get_spell_cast_spontaneously -> bool = |it| it.is_spontaneous, false;
}

/// Tries a target's defences against the spell being cast: 3 if it is absorbed, 2 if the target is immune, 1 if
/// it resists, 0 if none holds, and -1 for what `spells.2da` does not call a spell.
#[routine]
fn resist_spell(host: &mut Host, caster: ObjectId, target: ObjectId) -> Option<i32> {
    let check = spell_check(host, target, caster, [-1; 3])?;
    Some(host.world.resist_spell(check))
}

/// Whether d20 plus a caster's level falls short of a target's spell resistance. -1 stands for the usual figure.
#[routine]
fn spell_resistance_check(
    host: &mut Host,
    target: ObjectId,
    caster: ObjectId,
    spell: i32,
    level: i32,
    resistance: i32,
    _feedback: bool,
) -> Option<bool> {
    let check = spell_check(host, target, caster, [spell, -1, -1])?;
    let resistance = given(resistance).unwrap_or_else(|| host.world.stats(target).spell_resistance());
    let caster_level = given(level).unwrap_or(check.caster_level);
    Some(host.world.rolls().resists(SpellCheck { caster_level, ..check }, resistance))
}

/// Whether a target is immune to a spell.
#[routine]
fn spell_immunity_check(
    host: &Host,
    target: ObjectId,
    caster: ObjectId,
    spell: i32,
    _feedback: bool,
) -> Option<bool> {
    Some(host.world.is_immune_to_spell(spell_check(host, target, caster, [spell, -1, -1])?))
}

/// Whether an absorption with a limit stops a spell, which may then come off that limit.
#[routine]
#[allow(clippy::too_many_arguments)]
fn spell_absorption_limited_check(
    host: &mut Host,
    target: ObjectId,
    caster: ObjectId,
    spell: i32,
    school: i32,
    level: i32,
    is_spent: bool,
    _feedback: bool,
) -> bool {
    let check = spell_check(host, target, caster, [spell, school, level]);
    check.is_some_and(|check| host.world.absorbs_up_to_limit(check, is_spent))
}

/// Whether an absorption with no limit stops a spell.
#[routine]
fn spell_absorption_unlimited_check(
    host: &Host,
    target: ObjectId,
    caster: ObjectId,
    spell: i32,
    school: i32,
    level: i32,
    _feedback: bool,
) -> Option<bool> {
    Some(host.world.absorbs_without_limit(spell_check(host, target, caster, [spell, school, level])?))
}

pub(crate) fn spell_check(
    host: &Host,
    target: ObjectId,
    caster: ObjectId,
    figures: [i32; 3],
) -> Option<SpellCheck> {
    let [spell, school, level] = figures.map(given);
    let check = host.world.spell_check(host.this(), caster, target, spell)?;
    Some(SpellCheck {
        school: school.unwrap_or(check.school),
        spell_level: level.unwrap_or(check.spell_level),
        ..check
    })
}

fn given(figure: i32) -> Option<i32> {
    (figure >= 0).then_some(figure)
}

fn cast(host: &mut Host, spell: i32, goal: Goal, manner: Manner) {
    let dialect = host.world.objects.dialect();
    // EE casts nothing along a path that it does not know (measured by OpenWinter).
    if dialect == Dialect::Ee && manner.path > PROJECTILE_PATH_TYPE_ACCELERATING {
        return;
    }
    let source = match manner.class.and_then(given) {
        Some(CLASS_TYPE_INVALID) => CastSource::Class(None),
        Some(class) if manner.spontaneous == Some(true) => CastSource::Spontaneous(class),
        Some(class) => CastSource::Class(Some(class)),
        None => CastSource::Any,
    };
    // `METAMAGIC_ANY` is 255 in EE, and all bits in NWN2.
    // NWN2's `METAMAGIC_ANY` is -1, which counts as not given.
    let metamagic = given(manner.metamagic).filter(|&metamagic| metamagic != METAMAGIC_ANY);
    let Manner { instant, path, .. } = manner;
    let order = SpellOrder { metamagic, instant, path, ..SpellOrder::new(spell, goal, source) };
    let order = if manner.cheat && source == CastSource::Any { order.cheated(dialect) } else { order };
    queue(host, Action::Cast(Box::new(order)));
}
