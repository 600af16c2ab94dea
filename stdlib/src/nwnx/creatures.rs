//! The Creature plugin, which reads and writes a creature's sheet directly.

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, Location, ObjectId, Value};
use nwhost_world::{Attribute, CastSource, Faction, Goal, Sheet, Speed, SpellOrder};

/// The largest value of a figure that the game keeps in a byte.
const MOST: i32 = 255;

/// Declares functions that only read a sheet, each with its result for any other object.
macro_rules! getters {
    ($($name:ident($($parameter:ident),*) or $otherwise:literal = |$sheet:ident| $value:expr;)*) => {$(
        #[nwnx(Creature)]
        fn $name(host: &Host, creature: ObjectId $(, $parameter: i32)*) -> i32 {
            host.world.objects.sheet(creature).and_then(|$sheet| $value).unwrap_or($otherwise)
        }
    )*};
}

/// Declares functions that only change a sheet.
macro_rules! setters {
    ($($name:ident($($parameter:ident: $ty:ty),*) = |$sheet:ident| $change:expr;)*) => {$(
        #[nwnx(Creature)]
        fn $name(host: &mut Host, creature: ObjectId $(, $parameter: $ty)*) -> Option<()> {
            let $sheet = host.world.objects.sheet_mut(creature)?;
            $change;
            Some(())
        }
    )*};
}

macro_rules! attributes {
    ($($set:ident $(, $get:ident)? = $attribute:ident;)*) => {$(
        #[nwnx(Creature)]
        fn $set(host: &mut Host, creature: ObjectId, value: i32) {
            host.world.objects.set_attribute(creature, Attribute::$attribute, value);
        }

        $(#[nwnx(Creature)]
        fn $get(host: &Host, creature: ObjectId) -> i32 {
            host.world.objects.attribute(creature, Attribute::$attribute).unwrap_or(-1)
        })?
    )*};
}

// A sheet does not say which level brought what. We assume that the classes were taken one after another.
getters! {
    get_knows_feat(feat) or 0 = |sheet| Some(sheet.feats.contains(&feat).into());
    get_feat_count() or -1 = |sheet| Some(sheet.feats.len() as i32);
    get_feat_by_index(index) or -1 = |sheet| sheet.feats.iter().nth(index as usize).copied();
    get_raw_ability_score(ability) or -1 = |sheet| sheet.abilities.get(ability as usize).copied();
    get_base_ac() or -1 = |sheet| Some(sheet.natural_armor);
    get_class_by_level(level) or -1 = |sheet| {
        let mut levels = sheet.classes.iter().flat_map(|own| (0..own.level).map(|_| own.class));
        levels.nth((level as usize).checked_sub(1)?)
    };
}

setters! {
    add_feat(feat: i32) = |sheet| sheet.feats.insert(u16::try_from(feat).ok()?.into());
    add_feat_by_level(feat: i32) = |sheet| sheet.feats.insert(u16::try_from(feat).ok()?.into());
    remove_feat(feat: i32) = |sheet| sheet.feats.remove(&feat);
    set_skill_rank(skill: i32, ranks: i32) = |sheet| sheet.skills.insert(u8::try_from(skill).ok()?.into(), ranks.clamp(0, MOST / 2));
    set_base_ac(bonus: i32) = |sheet| sheet.natural_armor = bonus.clamp(-MOST / 2, MOST / 2);
    set_gold(gold: i32) = |sheet| sheet.gold = gold.max(0);
    set_racial_type(race: i32) = |sheet| sheet.race = race;
    set_size(size: i32) = |sheet| sheet.size = Some(size.clamp(0, MOST));
    set_challenge_rating(rating: f32) = |sheet| sheet.challenge_rating = rating;
    set_alignment_good_evil(value: i32) = |sheet| sheet.good_evil = value.clamp(0, 100);
    set_alignment_law_chaos(value: i32) = |sheet| sheet.law_chaos = value.clamp(0, 100);
    set_movement_rate(rate: i32) = |sheet| sheet.speed = Speed::NAMED.into_iter().find(|named| named.1 as i32 == rate)?.1;
    set_class_by_position(position: i32, class: i32) = |sheet| sheet.classes.get_mut(position as usize)?.class = class;
    set_level_by_position(position: i32, level: i32) =
        |sheet| sheet.classes.get_mut(position as usize)?.level = level.clamp(1, Sheet::MOST_LEVELS);
    set_domain(class: i32, index: i32, domain: i32) =
        |sheet| *sheet.class_mut(class)?.domains.get_mut((index as usize).checked_sub(1)?)? = Some(domain);
    add_known_spell(class: i32, level: i32, spell: i32) = |sheet| {
        let known = &mut sheet.class_mut(class).filter(|_| (0..=9).contains(&level))?.spells.entry(level).or_default().known;
        known.extend((u16::try_from(spell).is_ok() && !known.contains(&spell)).then_some(spell));
    };
    remove_known_spell(class: i32, level: i32, spell: i32) =
        |sheet| sheet.class_mut(class)?.spells.get_mut(&level)?.known.retain(|&known| known != spell);
}

attributes! {
    set_disarmable, get_disarmable = Disarmable;
    set_corpse_decay_time = DecayTime;
    set_familiar_creature_type = FamiliarType;
    set_animal_companion_creature_type = CompanionType;
}

#[nwnx(Creature)]
fn set_raw_ability_score(host: &mut Host, creature: ObjectId, ability: i32, score: i32) -> Option<()> {
    host.world.sheets().set_base_ability(creature, ability, score.clamp(0, MOST))
}

#[nwnx(Creature)]
fn modify_raw_ability_score(host: &mut Host, creature: ObjectId, ability: i32, change: i32) -> Option<()> {
    let score = host.world.objects.sheet(creature)?.abilities.get(ability as usize)?.saturating_add(change);
    set_raw_ability_score(host, creature, ability, score)
}

#[nwnx(Creature)]
fn get_meets_feat_requirements(host: &Host, creature: ObjectId, feat: i32) -> bool {
    host.world.stats(creature).qualifies_for(feat)
}

#[nwnx(Creature)]
fn level_up(
    host: &mut Host,
    creature: ObjectId,
    class: i32,
    levels: i32,
    package: Option<i32>,
) -> Option<()> {
    (0..levels).try_for_each(|_| host.world.leveling().level_up(creature, Some(class), package).map(drop))
}

#[nwnx(Creature)]
fn get_faction(host: &Host, creature: ObjectId) -> i32 {
    host.world.factions().faction(creature).map_or(-1, |faction| faction.0.into())
}

#[nwnx(Creature)]
pub(super) fn set_faction(host: &mut Host, creature: ObjectId, faction: i32) -> Option<()> {
    let factions = Faction::STANDARD_NAMES.len() + host.world.module().factions.len();
    let faction = u16::try_from(faction).ok().filter(|&faction| usize::from(faction) < factions)?;
    host.world.factions_mut().set_faction(creature, Faction(faction));
    Some(())
}

#[nwnx(Creature)]
fn get_movement_rate_factor(host: &Host, creature: ObjectId) -> Option<f32> {
    host.world.objects.sheet(creature).map(|_| host.world.stats(creature).speed_factor())
}

#[nwnx(Creature)]
fn set_movement_rate_factor(host: &mut Host, creature: ObjectId, factor: f32) {
    host.world.set_speed_factor(creature, factor);
}

#[nwnx(Creature)]
fn run_equip(host: &mut Host, creature: ObjectId, item: ObjectId, slot: i32) -> bool {
    host.world.items().change_equipment(creature, item, Some(slot))
}

#[nwnx(Creature)]
fn run_unequip(host: &mut Host, creature: ObjectId, item: ObjectId) -> bool {
    host.world.items().change_equipment(creature, item, None)
}

#[nwnx(Creature)]
fn set_movement_rate_factor_cap(host: &mut Host, creature: ObjectId, cap: f32) {
    host.world.set_speed_cap(creature, cap);
}

/// We assume that only a player's hit points follow from what each level brought. For an NPC, the call is recorded.
#[nwnx(Creature)]
fn set_max_hit_points_by_level(
    host: &mut Host,
    creature: ObjectId,
    level: i32,
    hit_points: i32,
) -> Result<(), Trap> {
    if host.world.players.online().contains(&creature) {
        return Err(Trap::Routine("unsupported for a player; mock it to go on".into()));
    }
    let arguments = vec![Value::Object(creature), Value::Int(level), Value::Int(hit_points)];
    host.record("NWNX_Creature_SetMaxHitPointsByLevel", arguments);
    Ok(())
}

/// The spell lands in this instant. Older includes stop at the caster level or the projectile.
#[nwnx(Creature)]
#[allow(clippy::too_many_arguments)]
fn do_item_cast_spell(
    host: &mut Host,
    caster: ObjectId,
    target: ObjectId,
    place: Location,
    spell: i32,
    level: i32,
    _seconds: Option<f32>,
    _path: Option<i32>,
    _projectile: Option<i32>,
    item: Option<ObjectId>,
    script: Option<Bytes>,
) -> Result<(), Trap> {
    if item.is_some_and(|item| host.world.objects.is_valid(item))
        || script.is_some_and(|script| !script.is_empty())
    {
        return Err(Trap::Routine(
            "unsupported with an item or a script of its own; mock it to go on".into(),
        ));
    }
    let goal = if host.world.objects.is_valid(target) { Goal::Object(target) } else { Goal::Location(place) };
    if host.world.objects.creature(caster).is_some() {
        host.world.cast_now(caster, SpellOrder::new(spell, goal, CastSource::Free(Some(level))));
    }
    Ok(())
}
