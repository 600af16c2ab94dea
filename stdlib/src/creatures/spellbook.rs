//! The spells that a creature knows and has memorised, and its special abilities.

use nwhost_host::{Host, routine};
use nwhost_types::ObjectId;
use nwhost_world::constants::*;
use nwhost_world::{Memorized, SpecialAbility, SpellLevel};

use super::sheet::class_at;

/// How often a creature can still cast a spell from its classes, and 1 more if it is a special ability. As in the game,
/// some metamagic counts three times.
#[routine]
fn get_has_spell(host: &Host, spell: i32, creature: ObjectId) -> i32 {
    host.world.stats(creature).spell_count(spell)
}

/// How often a creature can still cast a spell from one class, with a metamagic. The domain's level is ignored.
#[routine]
pub(crate) fn get_spell_uses_left(
    host: &Host,
    creature: ObjectId,
    class: i32,
    spell: i32,
    metamagic: i32,
    _domain: i32,
) -> i32 {
    let sources = host.world.stats(creature).spell_sources(spell, Some(metamagic));
    sources.iter().filter(|source| source.class == Some(class)).map(|source| source.uses).sum()
}

/// Spends one casting of a spell. A memorised one is kept if the caster's ability is below 10 plus its level.
#[routine]
fn decrement_remaining_spell_uses(host: &mut Host, creature: ObjectId, spell: i32) {
    if let Some(source) = host.world.stats(creature).source_to_decrement(spell) {
        host.world.spend_spell(creature, source);
    }
}

/// Readies so many more slots of a level, or fewer if that is negative. 0 leaves none ready.
#[routine]
pub(crate) fn ready_spell_level(host: &mut Host, creature: ObjectId, level: i32, class: i32, slots: i32) {
    let own =
        host.world.objects.sheet(creature).into_iter().flat_map(|sheet| &sheet.classes).map(|own| own.class);
    for own in own.filter(|&own| [own, CLASS_TYPE_INVALID].contains(&class)).collect::<Vec<_>>() {
        host.world.sheets().ready_slots(creature, own, level, slots);
    }
}

/// The level at which a class gets a spell, by `spells.2da`, or -1.
#[routine]
fn get_spell_level_by_class(host: &Host, class: i32, spell: i32) -> i32 {
    host.world.tables.spell_level(class, spell).unwrap_or(-1)
}

/// A spell's innate level in `spells.2da`, or -1.
#[routine]
fn get_spell_level(host: &Host, spell: i32) -> i32 {
    host.world.tables.int("spells", spell, "Innate").unwrap_or(-1)
}

/// The slots of a level that a memorising class gives a creature. Without the class's table, those it has filled.
#[routine]
pub(crate) fn get_memorized_spell_count_by_level(
    host: &Host,
    creature: ObjectId,
    class: i32,
    level: i32,
) -> Option<i32> {
    host.world.stats(creature).spell_slots(class, level).filter(|_| host.world.tables.memorizes(class))
}

/// Declares the getter of each field of a memorised spell, and of a special ability.
macro_rules! fields {
    ($($support:ident $name:ident: $field:ident, $what:literal;)* | $($ability:ident: $own:ident, $its:literal;)*) => {
        $(
            #[doc = concat!("Gives ", $what, ", or -1 for an empty slot.")]
            #[routine($support)]
            fn $name(host: &Host, creature: ObjectId, class: i32, level: i32, index: i32) -> i32 {
                let slot = spells(host, creature, class, level).and_then(|it| *it.memorized.get(index as usize)?);
                slot.map_or(-1, |slot| slot.$field.into())
            }
        )*
        $(
            #[doc = concat!("Gives ", $its, ", or -1 if there is none at the index.")]
            #[routine]
            fn $ability(host: &Host, creature: ObjectId, index: i32) -> i32 {
                special_abilities(host, creature).get(index as usize).map_or(-1, |it| it.$own.into())
            }
        )*
    };
}

fields! {
    modelled get_memorized_spell_id: spell, "the spell in a slot";
    modelled get_memorized_spell_ready: ready, "whether the spell in a slot is ready";
    modelled get_memorized_spell_meta_magic: metamagic, "the metamagic of the spell in a slot";
    stored get_memorized_spell_is_domain_spell: from_domain, "whether the spell in a slot is from a domain";
    |
    get_spell_ability_spell: spell, "the spell of a special ability";
    get_spell_ability_caster_level: caster_level, "the caster level of a special ability";
    get_spell_ability_ready: ready, "whether a special ability is ready";
}

/// Puts a spell into a slot. It need not be one that the class could memorise. Whether it is from a domain is only
/// stored.
#[routine]
#[allow(clippy::too_many_arguments)]
pub(crate) fn set_memorized_spell(
    host: &mut Host,
    creature: ObjectId,
    class: i32,
    level: i32,
    index: i32,
    spell: i32,
    ready: bool,
    metamagic: i32,
    from_domain: bool,
) {
    if let Some(slot) =
        host.world.sheets().spell_slot_mut(creature, class, level, index).filter(|_| spell >= 0)
    {
        *slot = Some(Memorized { spell, ready, metamagic, from_domain });
    }
}

/// Sets whether the spell in a slot is ready.
#[routine]
fn set_memorized_spell_ready(
    host: &mut Host,
    creature: ObjectId,
    class: i32,
    level: i32,
    index: i32,
    ready: bool,
) {
    if let Some(Some(slot)) = host.world.sheets().spell_slot_mut(creature, class, level, index) {
        slot.ready = ready;
    }
}

/// Empties a slot.
#[routine]
pub(crate) fn clear_memorized_spell(host: &mut Host, creature: ObjectId, class: i32, level: i32, index: i32) {
    host.world.sheets().spell_slot_mut(creature, class, level, index).map(Option::take);
}

/// Empties every slot of a class that holds a spell.
#[routine]
pub(crate) fn clear_memorized_spell_by_spell_id(host: &mut Host, creature: ObjectId, class: i32, spell: i32) {
    let own = host.world.objects.sheet_mut(creature).and_then(|sheet| sheet.class_mut(class));
    for slot in own.into_iter().flat_map(|own| own.spells.values_mut()).flat_map(|it| &mut it.memorized) {
        slot.take_if(|slot| slot.spell == spell);
    }
}

/// How many spells of a level a creature knows in a class.
#[routine]
pub(crate) fn get_known_spell_count(host: &Host, creature: ObjectId, class: i32, level: i32) -> Option<i32> {
    Some(spells(host, creature, class, level)?.known.len() as i32)
}

/// One of the spells of a level that a creature knows in a class, or -1.
#[routine]
pub(crate) fn get_known_spell_id(host: &Host, creature: ObjectId, class: i32, level: i32, index: i32) -> i32 {
    spells(host, creature, class, level).and_then(|it| it.known.get(index as usize).copied()).unwrap_or(-1)
}

/// Whether a creature knows a spell in a class.
#[routine]
fn get_is_in_known_spell_list(host: &Host, creature: ObjectId, class: i32, spell: i32) -> Option<bool> {
    let own = host.world.objects.sheet(creature)?.class(class)?;
    Some(own.spells.values().any(|spells| spells.known.contains(&spell)))
}

/// Whether a creature knows a spell in any class.
#[routine]
fn get_spell_known(host: &Host, creature: ObjectId, spell: i32) -> Option<bool> {
    let knows = |class| get_is_in_known_spell_list(host, creature, class, spell) == Some(true);
    Some(host.world.objects.sheet(creature)?.classes.iter().any(|own| knows(own.class)))
}

/// Has the class at a position, counted from 0, learn or forget a spell at its level in `spells.2da`.
#[routine]
fn set_spell_known(
    host: &mut Host,
    creature: ObjectId,
    position: i32,
    spell: i32,
    knows: bool,
    _with_level: bool,
) {
    let Some(class) = class_at(host, creature, position).map(|own| own.class) else { return };
    host.world.sheets().set_spell_known(creature, class, spell, knows);
}

/// How many uses of special abilities a creature has, spent or not.
#[routine]
fn get_spell_ability_count(host: &Host, creature: ObjectId) -> i32 {
    special_abilities(host, creature).len() as i32
}

/// Sets whether a special ability is ready.
#[routine]
fn set_spell_ability_ready(host: &mut Host, creature: ObjectId, index: i32, ready: bool) {
    if let Some(ability) =
        host.world.objects.sheet_mut(creature).and_then(|it| it.special_abilities.get_mut(index as usize))
    {
        ability.ready = ready;
    }
}

/// The `SPELL_SCHOOL_*` that a creature has chosen in a class, or -1 if it lacks the class. A school gives one more
/// slot a level, and forbids no spell.
#[routine]
pub(crate) fn get_specialization(host: &Host, creature: ObjectId, class: i32) -> i32 {
    let own = host.world.objects.sheet(creature).and_then(|sheet| sheet.class(class));
    own.map_or(-1, |own| own.school.unwrap_or(0))
}

/// The `SPELL_SCHOOL_*` that a creature specialises in for its class at a position, counted from 0. It is -1 if there
/// is no class there.
#[routine]
fn get_caster_class_spell_school(host: &Host, creature: ObjectId, position: i32) -> i32 {
    class_at(host, creature, position).map_or(-1, |own| own.school.unwrap_or(0))
}

/// A creature's first or second `DOMAIN_*` in a class, or -1. A class that has no domains gives 0, as NWNX's tests show.
#[routine(stored)]
pub(crate) fn get_domain(host: &Host, creature: ObjectId, which: i32, class: i32) -> i32 {
    let own = host.world.objects.sheet(creature).and_then(|sheet| sheet.class(class));
    own.and_then(|own| own.domains.get(which.wrapping_sub(1) as usize))
        .map_or(-1, |domain| domain.unwrap_or(0))
}

pub(crate) fn spells(host: &Host, creature: ObjectId, class: i32, level: i32) -> Option<&SpellLevel> {
    host.world.objects.sheet(creature)?.class(class)?.spells.get(&level)
}

fn special_abilities(host: &Host, creature: ObjectId) -> &[SpecialAbility] {
    host.world.objects.sheet(creature).map_or(&[], |sheet| &sheet.special_abilities)
}
