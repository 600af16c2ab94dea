//! A creature's spells, special abilities and caster levels.

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, Location, ObjectId, Vector};
use nwhost_world::constants::*;
use nwhost_world::{
    Action, Adjustment, CastSource, Casting, Goal, ObjectKind, PluginValue, Sheet, SpecialAbility,
    SpellLevel, SpellOrder, milliseconds,
};

use super::{MOST, set_value};
use crate::creatures::sheet::class_at;

/// What a removed special ability leaves, so that the others keep their indexes.
const GAP: SpecialAbility = SpecialAbility { spell: -1, caster_level: 0, ready: false };
const ITEM_CASTER_LEVEL: PluginValue = PluginValue::Stored("LastItemCasterLevel");

fn spells_mut(sheet: &mut Sheet, class: i32, level: i32) -> Option<&mut SpellLevel> {
    Some(sheet.class_mut(class).filter(|_| (0..=9).contains(&level))?.spells.entry(level).or_default())
}

fn special_ability(spell: i32, ready: bool, caster_level: i32) -> Option<SpecialAbility> {
    (spell >= 0 && (0..=Sheet::MOST_LEVELS).contains(&caster_level)).then_some(SpecialAbility {
        spell,
        caster_level,
        ready,
    })
}

getters! {
    get_special_ability_count() or -1 = |sheet, _| Some(sheet.special_abilities.iter().filter(|it| it.spell >= 0).count() as i32);
    get_max_spell_slots(class: i32, level: i32) or -1 = |_, stats| stats.spell_slots(class, level);
    /// It counts the slots from items, from feats and from `ModifyNumberBonusSpells`.
    get_number_of_bonus_spells(position: i32, level: i32) or 0 =
        |sheet, stats| Some(stats.granted_slots(sheet.classes.get(position as usize)?.class, level).max(0));
}

setters! {
    set_domain(class: i32, index: i32, domain: i32) =
        |sheet| *sheet.class_mut(class)?.domains.get_mut((index as usize).checked_sub(1)?)? = Some(domain);
    set_specialization(class: i32, school: i32) = |sheet| sheet.class_mut(class)?.school = Some(u8::try_from(school).ok()?.into());
    add_known_spell(class: i32, level: i32, spell: i32) = |sheet| {
        let known = &mut spells_mut(sheet, class, level)?.known;
        known.extend((u16::try_from(spell).is_ok() && !known.contains(&spell)).then_some(spell));
    };
    remove_known_spell(class: i32, level: i32, spell: i32) =
        |sheet| sheet.class_mut(class)?.spells.get_mut(&level)?.known.retain(|&known| known != spell);
    /// The slots count only where the class has its table of slots. We assume that they are not saved.
    modify_number_bonus_spells(position: i32, level: i32, change: i32) = |sheet| {
        let spells = spells_mut(sheet, sheet.classes.get(position as usize)?.class, level)?;
        spells.extra_slots = spells.extra_slots.saturating_add(change).clamp(0, MOST);
    };
    set_special_ability(index: i32, level: i32, ready: bool, spell: i32) =
        |sheet| *sheet.special_abilities.get_mut(index as usize)? = special_ability(spell, ready, level)?;
    /// As on a server, it leaves a gap, and the others keep their indexes.
    remove_special_ability(index: i32) = |sheet| *sheet.special_abilities.get_mut(index as usize)? = GAP;
    restore_special_abilities() = |sheet| sheet.special_abilities.iter_mut().for_each(|it| it.ready = true);
}

/// It fills the first gap, if there is one.
#[nwnx(Creature)]
fn add_special_ability(
    host: &mut Host,
    creature: ObjectId,
    level: i32,
    ready: bool,
    spell: i32,
) -> Result<(), Trap> {
    let Some((sheet, ability)) =
        host.world.objects.sheet_mut(creature).zip(special_ability(spell, ready, level))
    else {
        return Ok(());
    };
    let searched = sheet.special_abilities.len();
    match sheet.special_abilities.iter_mut().find(|it| it.spell < 0) {
        Some(gap) => *gap = ability,
        None => sheet.special_abilities.push(ability),
    }
    host.spend(searched as u64)
}

#[nwnx(Creature)]
fn get_special_ability(host: &Host, creature: ObjectId, index: i32) -> ((i32, i32), i32) {
    let ability = host.world.objects.sheet(creature).and_then(|it| it.special_abilities.get(index as usize));
    ability.map_or(((-1, -1), -1), |it| ((it.spell, it.ready.into()), it.caster_level))
}

#[nwnx(Creature)]
fn restore_items(host: &mut Host, creature: ObjectId) {
    if host.world.objects.creature(creature).is_some() {
        host.world.restore_carried_items(creature);
    }
}

/// We assume that it is 0 for a class that memorises its spells.
#[nwnx(Creature)]
fn get_remaining_spell_slots(host: &Host, creature: ObjectId, class: i32, level: i32) -> Option<i32> {
    let own =
        host.world.objects.sheet(creature)?.class(class).filter(|_| !host.world.tables.memorizes(class))?;
    Some(host.world.stats(creature).castings_left(own, level).max(0))
}

#[nwnx(Creature)]
fn set_remaining_spell_slots(
    host: &mut Host,
    creature: ObjectId,
    class: i32,
    level: i32,
    left: i32,
) -> Option<()> {
    let spent = host.world.stats(creature).spell_slots(class, level)? - i32::from(u8::try_from(left).ok()?);
    spells_mut(host.world.objects.sheet_mut(creature)?, class, level).map(|spells| spells.spent = spent)
}

#[nwnx(Creature)]
fn decrement_remaining_spell_slots(
    host: &mut Host,
    creature: ObjectId,
    class: i32,
    level: i32,
) -> Option<()> {
    (!host.world.tables.memorizes(class))
        .then(|| host.world.sheets().ready_slots(creature, class, level, -1))?
}

#[nwnx(Creature)]
fn increment_remaining_spell_slots(
    host: &mut Host,
    creature: ObjectId,
    class: i32,
    level: i32,
) -> Option<()> {
    (!host.world.tables.memorizes(class))
        .then(|| host.world.sheets().ready_slots(creature, class, level, 1))?
}

/// Declares the setter and the getter of each change to a caster level, with the values that are kept and the answer
/// for none.
macro_rules! caster_levels {
    ($($set:ident, $get:ident = $how:ident if $is_kept:expr, or $otherwise:literal;)*) => {$(
        /// It also changes the level of the class's spell that is being cast.
        #[nwnx(Creature)]
        fn $set(host: &mut Host, creature: ObjectId, class: i32, value: i32, persists: bool) {
            let key = PluginValue::CasterLevel(Adjustment::$how, class);
            set_value(host, creature, key, Some(value).filter($is_kept), persists);
            host.world.update_caster_level(creature);
        }

        #[nwnx(Creature)]
        fn $get(host: &mut Host, creature: ObjectId, class: i32) -> i32 {
            let key = PluginValue::CasterLevel(Adjustment::$how, class);
            // On a server, these getters too make the rules obey saved values.
            set_value(host, ObjectId::INVALID, key, None::<i32>, false);
            host.world.objects.plugin_value(creature, key).unwrap_or($otherwise)
        }
    )*};
}

caster_levels! {
    set_caster_level_modifier, get_caster_level_modifier = Modifier if |&it| it != 0, or 0;
    set_caster_level_override, get_caster_level_override = Override if |&it| it > 0, or -1;
}

/// The creature's last spell, if that came from an item.
fn item_casting(host: &Host, creature: ObjectId) -> Option<Casting> {
    host.world.objects.casting(creature).copied().filter(|casting| casting.item != ObjectId::INVALID)
}

/// If the creature's last spell came from an item, `GetCasterLevel` follows it.
#[nwnx(Creature)]
fn set_last_item_caster_level(host: &mut Host, creature: ObjectId, caster_level: i32) -> Option<()> {
    host.world.objects.creature(creature).filter(|_| caster_level >= 0)?;
    set_value(host, creature, ITEM_CASTER_LEVEL, Some(caster_level), false);
    let casting = item_casting(host, creature)?;
    host.world.objects.remember_casting(creature, Casting { caster_level, ..casting });
    Some(())
}

#[nwnx(Creature)]
fn get_last_item_caster_level(host: &Host, creature: ObjectId) -> Option<i32> {
    let of_casting = item_casting(host, creature).map(|casting| casting.caster_level);
    of_casting.or_else(|| host.world.objects.plugin_value(creature, ITEM_CASTER_LEVEL))
}

/// The spell's difficulty is that of a cheat's. Older includes stop at the caster level or the projectile.
#[nwnx(Creature)]
#[allow(clippy::too_many_arguments)]
fn do_item_cast_spell(
    host: &mut Host,
    caster: ObjectId,
    target: ObjectId,
    place: Location,
    spell: i32,
    level: i32,
    seconds: Option<f32>,
    _path: Option<i32>,
    _projectile: Option<i32>,
    item: Option<ObjectId>,
    script: Option<Bytes>,
) {
    let objects = &host.world.objects;
    let (goal, area) = match objects.is_valid(target) {
        true => (Goal::Object(target), objects.area_of(target)),
        false => (Goal::Location(place), place.area),
    };
    if objects.creature(caster).is_some() && objects.area_of(caster) == area {
        let item = item.filter(|&item| objects.is_valid(item)).unwrap_or_default();
        let script = script.filter(|name| !name.is_empty()).map(|name| objects.resref(&name));
        let order = SpellOrder::new(spell, goal, CastSource::Free(Some(level)));
        let delay_ms = milliseconds(seconds.unwrap_or(0.0));
        host.world.cast_after(delay_ms, caster, order, |casting| Casting { item, script, ..casting });
    }
}

/// The domain's level is ignored.
#[nwnx(Creature)]
#[allow(clippy::too_many_arguments)]
fn add_cast_spell_actions(
    host: &mut Host,
    caster: ObjectId,
    target: ObjectId,
    position: Vector,
    spell: i32,
    class_position: i32,
    metamagic: i32,
    _domain_level: i32,
    path: i32,
    instant: bool,
    clears_actions: bool,
    goes_first: bool,
) -> Option<bool> {
    const SPECIAL_ABILITY: i32 = 254;
    host.world.objects.creature(caster)?;
    let goal = match host.world.objects.kind(target)? {
        ObjectKind::Area => Goal::Location(Location { area: target, position, facing: 0.0 }),
        _ => Goal::Object(target),
    };
    if clears_actions {
        host.world.clear_actions(caster);
    }
    let source = match class_position {
        CLASS_TYPE_INVALID => CastSource::Free(None),
        SPECIAL_ABILITY => CastSource::Class(None),
        _ => CastSource::Class(Some(class_at(host, caster, class_position)?.class)),
    };
    let order =
        SpellOrder { metamagic: Some(metamagic), instant, path, ..SpellOrder::new(spell, goal, source) };
    host.world.stats(caster).plan_casting(order)?;
    match Action::Cast(Box::new(order)) {
        action if goes_first => host.world.insert_action(caster, action),
        action => host.world.actions().add(caster, action),
    }
    Some(true)
}
