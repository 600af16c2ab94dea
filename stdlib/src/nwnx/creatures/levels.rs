//! A creature's classes, and the record of what each level brought.

use nwhost_host::{Host, nwnx};
use nwhost_types::ObjectId;
use nwhost_world::{Hook, HookEvent, PluginValue, Sheet};

use super::{MOST, set_value};

/// What the game's records have for a level that raised no ability.
const NO_ABILITY: i32 = 6;

/// Declares functions that read the record of one level. They give -1 if the creature has no such level.
macro_rules! records {
    ($($(#[$doc:meta])* $([$flag:ident])? $name:ident($($parameter:ident),*) = |$record:ident| $value:expr;)*) => {$(
        $(#[$doc])*
        #[nwnx(Creature $(, $flag)?)]
        fn $name(host: &mut Host, creature: ObjectId, $($parameter: i32,)* level: i32) -> i32 {
            host.world.sheets().level_record(creature, level).map_or(-1, |$record| $value)
        }
    )*};
}

records! {
    get_class_by_level() = |record| record.class;
    get_max_hit_points_by_level() = |record| record.hit_die;
    get_skill_rank_by_level(skill) = |record| record.skills.get(&skill).copied().unwrap_or(0);
    /// We assume that it is 6 for a level that raised no ability.
    get_ability_increase_by_level() = |record| record.ability.map_or(NO_ABILITY, |ability| ability as i32);
    [stored] get_skill_points_remaining_by_level() = |record| record.skill_points;
}

setters! {
    set_level_by_position(position: i32, level: i32) =
        |sheet| sheet.classes.get_mut(position as usize)?.level = level.clamp(1, Sheet::MOST_LEVELS);
}

/// We assume that only a player's hit points follow from it.
#[nwnx(Creature, logged)]
fn set_max_hit_points_by_level(host: &mut Host, creature: ObjectId, level: i32, roll: i32) -> Option<()> {
    host.world.sheets().set_hit_die(creature, level, u8::try_from(roll).ok()?.into())
}

/// It changes only the level's record, and so what losing the level takes away.
#[nwnx(Creature, logged)]
fn set_skill_rank_by_level(
    host: &mut Host,
    creature: ObjectId,
    skill: i32,
    ranks: i32,
    level: i32,
) -> Option<()> {
    let skills = &mut host.world.sheets().level_record(creature, level)?.skills;
    skills.insert(u8::try_from(skill).ok()?.into(), ranks.clamp(0, MOST / 2)).map(drop)
}

#[nwnx(Creature, stored, logged)]
fn set_skill_points_remaining_by_level(
    host: &mut Host,
    creature: ObjectId,
    level: i32,
    points: i32,
) -> Option<()> {
    host.world.sheets().level_record(creature, level)?.skill_points = u16::try_from(points).ok()?.into();
    Some(())
}

#[nwnx(Creature, logged)]
fn set_ability_increase_by_level(
    host: &mut Host,
    creature: ObjectId,
    level: i32,
    ability: i32,
) -> Option<()> {
    (0..NO_ABILITY).contains(&ability).then_some(())?;
    host.world.sheets().set_ability_increase(creature, level, ability as usize)
}

/// The records of the class's levels always change with it.
#[nwnx(Creature)]
fn set_class_by_position(host: &mut Host, creature: ObjectId, position: i32, class: i32) -> Option<()> {
    let sheet = host.world.objects.sheet_mut(creature)?;
    let old = std::mem::replace(&mut sheet.classes.get_mut(position as usize)?.class, class);
    sheet.levels.iter_mut().filter(|record| record.class == old).for_each(|record| record.class = class);
    Some(())
}

/// It goes up to level 60, makes the choices that `LevelUpHenchman` makes, and readies all spells. As on a server, it
/// does nothing to a player.
#[nwnx(Creature)]
fn level_up(
    host: &mut Host,
    creature: ObjectId,
    class: i32,
    levels: i32,
    package: Option<i32>,
) -> Option<()> {
    (!host.world.objects.is_player(creature)).then_some(())?;
    for _ in 0..levels.min(Sheet::MOST_LEVELS) {
        host.hooked(Hook::new(HookEvent::LevelUpAutomatic, creature), |host, _| {
            host.world.leveling().level_up_to(Sheet::MOST_LEVELS, creature, Some(class), package)
        })??;
        host.world.restore_uses(creature);
    }
    Some(())
}

/// It leaves the first level, and the spells that were learnt. As on a server, it does nothing to a player.
#[nwnx(Creature)]
fn level_down(host: &mut Host, creature: ObjectId, levels: i32) -> Option<()> {
    (!host.world.objects.is_player(creature)).then_some(())?;
    (0..levels.min(Sheet::MOST_LEVELS)).try_for_each(|_| host.world.leveling().lose_level(creature))
}

/// As on a server, it is only for a player, and only below the limit in `ruleset.2da`. `TestLevelUp` obeys it.
#[nwnx(Creature, logged)]
fn set_multiclass_limit(host: &mut Host, player: ObjectId, limit: i32, persists: bool) {
    let is_allowed = (0..host.world.tables.ruleset("MULTICLASS_LIMIT", 3)).contains(&limit);
    let player = if is_allowed && host.world.objects.is_player(player) { player } else { ObjectId::INVALID };
    set_value(host, player, PluginValue::MulticlassLimit, (limit > 0).then_some(limit), persists);
}

#[nwnx(Creature)]
fn get_multiclass_limit(host: &Host, player: ObjectId) -> Option<i32> {
    host.world.objects.plugin_value(player, PluginValue::MulticlassLimit)
}
