//! What a test's players are: their classes and scores, their levelling, and their commands to associates.

use nwhost_formats::ResourceType;
use nwhost_host::{Host, routine};
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::{
    Attribute, Blueprint, ClassLevels, EventSlot, Faction, Hook, HookEvent, ObjectKind, Sheet, Speed,
};

use super::players::prepare;
use super::preconditions::{require_alive, require_player};
use super::requests::request;
use super::time::wait;
use super::{Checked, fail, require};

#[routine(include = "nwtest")]
fn test_set_class(host: &mut Host, name: Bytes, class: i32, level: i32) -> Checked {
    edit_character(host, name.clone(), |character| {
        character.creature.classes.clear();
        character.hit_points = 0;
    })?;
    test_add_class(host, name, class, level)
}

#[routine(include = "nwtest")]
fn test_add_class(host: &mut Host, name: Bytes, class: i32, level: i32) -> Checked {
    let sheet = edit_character(host, name.clone(), |character| character.creature.clone())?;
    let room = Sheet::MOST_LEVELS - sheet.level();
    require(host, (1..=room).contains(&level), &format!("the level must be from 1 to {room}"))?;
    let is_new = sheet.class(class).is_none() && sheet.classes.len() < Sheet::MOST_CLASSES;
    require(host, is_new, &format!("{} has that class already, or too many", host.readable(&name)))?;
    let Some(hit_points) = host.world.tables.hit_points_per_level(&sheet, class) else {
        return fail(
            host,
            format!("there is no class {class}: one that is not stock needs a classes.2da"),
            Vec::new(),
        );
    };
    let feats = host.world.tables.granted_feats(class, 1..=level);
    edit_character(host, name, |character| {
        character.hit_points += level * hit_points;
        character.creature.classes.push(ClassLevels::new(class, level));
        character.creature.feats.extend(feats);
    })
}

#[routine(include = "nwtest")]
fn test_set_race(host: &mut Host, name: Bytes, race: i32, gender: i32) -> Checked {
    edit_character(host, name, |character| {
        (character.creature.race, character.creature.gender) = (race, gender)
    })
}

#[routine(include = "nwtest")]
fn test_set_ability(host: &mut Host, name: Bytes, ability: i32, score: i32) -> Checked {
    require_score(host, ability, score)?;
    edit_character(host, name, |character| character.creature.abilities[ability as usize] = score)
}

#[routine(include = "nwtest")]
fn test_set_skill(host: &mut Host, name: Bytes, skill: i32, ranks: i32) -> Checked {
    require(host, skill >= 0, "the second argument is not a SKILL_*")?;
    require(host, (0..=127).contains(&ranks), "the ranks must be from 0 to 127")?;
    edit_character(host, name, |character| _ = character.creature.skills.insert(skill, ranks))
}

#[routine(include = "nwtest")]
fn test_give_feat(host: &mut Host, name: Bytes, feat: i32) -> Checked {
    require(host, feat >= 0, "the second argument is not a FEAT_*")?;
    edit_character(host, name, |character| _ = character.creature.feats.insert(feat))
}

#[routine(include = "nwtest")]
fn test_load_character(host: &mut Host, name: Bytes, file: Bytes) -> Checked {
    let stem = file.strip_suffix(b".bic").unwrap_or(&file);
    let read = |gff| host.world.module().data.as_ref()?.read_object(&gff);
    let mut loaded = match host.project().resources.gff(stem, ResourceType::BIC).map(|gff| gff.and_then(read))
    {
        Ok(Some(loaded)) if loaded.kind == ObjectKind::Creature => loaded,
        Ok(_) => return fail(host, format!("the project has no character file `{file}`"), Vec::new()),
        Err(fault) => return fail(host, fault, Vec::new()),
    };
    // The game's players run no scripts of their own, whatever their files say.
    (loaded.faction, loaded.events, loaded.creature.speed) =
        (Faction::PLAYERS, Default::default(), Speed::Player);
    (loaded.name, loaded.last_name) = (name.clone(), Bytes::default());
    edit_character(host, name, |character| *character = loaded)
}

#[routine(include = "nwtest")]
fn test_level_up(host: &mut Host, player: ObjectId, class: i32) -> Checked {
    const CLASS_TYPE_INVALID: i32 = 255;
    require_player(host, player)?;
    require_alive(host, player, "take a level")?;
    require(host, !host.world.objects.is_polymorphed(player), "a polymorphed player cannot take a level")?;
    let (level, has) =
        host.world.objects.sheet(player).map_or((0, 0), |sheet| (sheet.level() + 1, sheet.experience));
    let needs = host.world.tables.experience_for(level);
    require(
        host,
        has >= needs,
        &format!("level {level} takes {needs} experience, and the player has {has}"),
    )?;
    if !request(host, Hook::new(HookEvent::ClientLevelUpBegin, player), |_| Ok(()))? {
        return Ok(());
    }
    let reached = host.world.leveling().level_up(
        player,
        Some(class).filter(|&class| class != CLASS_TYPE_INVALID),
        None,
    );
    require(host, reached.is_some(), "the player cannot take a level in that class")?;
    wait(host, 0)
}

#[routine(include = "nwtest")]
fn test_command(host: &mut Host, player: ObjectId, command: i32) -> Checked {
    require_player(host, player)?;
    require(host, !host.world.factions().associates(player).is_empty(), "the player has no associate")?;
    host.world.parties().command_associates(player, command);
    wait(host, 0)
}

#[routine(include = "nwtest")]
fn test_possess(host: &mut Host, player: ObjectId, creature: ObjectId) -> Checked {
    require_player(host, player)?;
    if creature == ObjectId::INVALID {
        require(host, host.world.objects.is_possessing(player), "the player is in their own body already")?;
    } else {
        require_alive(host, player, "take over another")?;
        require(host, !host.world.objects.is_dead(creature), "the creature to take over is dead")?;
    }
    let switch = |host: &mut Host| {
        host.world.parties().return_to_body(player);
        host.unnested(Host::run_new_hooks);
        let is_done =
            creature == ObjectId::INVALID || host.world.parties().possess(player, creature).is_some();
        host.unnested(Host::run_new_hooks);
        is_done
    };
    let is_done = match host.world.objects.is_dungeon_master(player) {
        true => host
            .on_request(Hook::new(HookEvent::DmPossess, player).with("TARGET", creature), |host, _| {
                switch(host)
            }),
        false => Some(switch(host)),
    };
    require(host, is_done != Some(false), "a player takes over only their own familiar, and a DM only an NPC")
}

#[routine(include = "nwtest")]
fn test_respawn(host: &mut Host, player: ObjectId) -> Checked {
    press(
        host,
        player,
        host.world.objects.is_dead(player),
        "the player is not dead",
        EventSlot::PlayerRespawn,
    )
}

#[routine(include = "nwtest")]
fn test_cancel_cutscene(host: &mut Host, player: ObjectId) -> Checked {
    let is_watching = host.world.objects.flag(player, Attribute::InCutscene);
    press(host, player, is_watching, "the player is in no cutscene", EventSlot::CutsceneAbort)
}

fn press(host: &mut Host, player: ObjectId, is_offered: bool, reason: &str, slot: EventSlot) -> Checked {
    require_player(host, player)?;
    require(host, is_offered, reason)?;
    host.world.scheduler.signal_button(player, slot);
    wait(host, 0)
}

pub(super) fn require_score(host: &mut Host, ability: i32, score: i32) -> Checked {
    require(host, (0..6).contains(&ability), "the ability is not an ABILITY_*")?;
    require(host, (3..=255).contains(&score), "the score must be from 3 to 255")
}

/// Lends out the character of a player who has never joined.
pub(super) fn edit_character<T>(
    host: &mut Host,
    name: Bytes,
    change: impl FnOnce(&mut Blueprint) -> T,
) -> Checked<T> {
    let player = prepare(host, name.clone(), |player| player.clone())?;
    let is_new = !host.knows_character(&player);
    require(
        host,
        is_new,
        &format!("{} has joined before, and comes back as they left", host.readable(&name)),
    )?;
    prepare(host, name, |player| change(&mut player.character))
}
