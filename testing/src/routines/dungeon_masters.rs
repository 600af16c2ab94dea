//! What a test's dungeon masters do with their client's powers.

use nwhost_host::{Host, routine};
use nwhost_types::{Duration, Effect, EffectKind, EffectPart, Location, ObjectId, Value};
use nwhost_world::constants::*;
use nwhost_world::{Attribute, Faction, Goal, Hook, HookEvent, ObjectKind, Sheet};

use super::characters::require_score;
use super::preconditions::require_player;
use super::requests::{Attempt, conclude, request};
use super::{Checked, fail, require};

const NO_CREATURE: &str = "the target is not a creature";

#[routine(include = "nwtest")]
fn test_dm_give(host: &mut Host, dm: ObjectId, target: ObjectId, what: &[u8], amount: i32) -> Checked<bool> {
    let toward = [
        ("good", ALIGNMENT_GOOD),
        ("evil", ALIGNMENT_EVIL),
        ("law", ALIGNMENT_LAWFUL),
        ("chaos", ALIGNMENT_CHAOTIC),
    ];
    let toward = toward.into_iter().find(|it| it.0.as_bytes() == what).map(|it| it.1);
    let event = match what {
        b"gold" => HookEvent::DmGiveGold,
        b"xp" => HookEvent::DmGiveXp,
        b"levels" => HookEvent::DmGiveLevel,
        _ if toward.is_some() => HookEvent::DmGiveAlignment,
        _ => return fail(host, "a DM gives gold, xp, levels, good, evil, law or chaos".into(), Vec::new()),
    };
    let hook = power(host, event, dm)?.with("OBJECT", target).with("AMOUNT", amount);
    request(host, toward.into_iter().fold(hook, |hook, toward| hook.with("ALIGNMENT_TYPE", toward)), |host| {
        let world = &mut host.world;
        let sheet = world.objects.sheet(target).ok_or(NO_CREATURE)?;
        let (experience, level) =
            (sheet.experience, sheet.level().saturating_add(amount).clamp(1, Sheet::MOST_LEVELS));
        match (event, toward) {
            (_, Some(toward)) => world.sheets().shift_alignment_in_party(target, &[], toward, amount),
            (HookEvent::DmGiveGold, _) => _ = world.inventories().add_gold(target, amount),
            (HookEvent::DmGiveXp, _) => {
                world.leveling().set_experience(target, experience.saturating_add(amount))
            }
            _ => {
                let points = world.tables.experience_for(level);
                // One who has yet to take the levels that they have earned loses nothing by a gift.
                world
                    .leveling()
                    .set_experience(target, if amount > 0 { points.max(experience) } else { points });
            }
        }
        Ok(())
    })
}

#[routine(include = "nwtest")]
fn test_dm_give_item(host: &mut Host, dm: ObjectId, target: ObjectId, resref: &[u8]) -> Checked<ObjectId> {
    let (resref, mut item) = (host.world.objects.resref(resref), ObjectId::INVALID);
    let hook = power(host, HookEvent::DmGiveItem, dm)?.with("TARGET", target).with("ITEM", item);
    let outcome = host.on_request(hook, |host, hook| {
        let size = host
            .world
            .blueprints()
            .find(ObjectKind::Item, resref)
            .ok_or("the module has no such item blueprint")?
            .item
            .stack_size;
        item = host
            .world
            .inventories()
            .create_item(resref, target, size, b"")
            .ok_or("the target has no room for the item")?;
        hook.report("ITEM", item);
        Ok(())
    });
    conclude(host, outcome).map(|_| item)
}

#[routine(include = "nwtest")]
fn test_dm_spawn(
    host: &mut Host,
    dm: ObjectId,
    kind: i32,
    resref: &[u8],
    place: Location,
) -> Checked<ObjectId> {
    // These are NWNX's `NWNX_EVENTS_OBJECT_TYPE_*`.
    let own_kind = match kind {
        OBJECT_TYPE_CREATURE => 5,
        OBJECT_TYPE_ITEM => 6,
        OBJECT_TYPE_PLACEABLE => 9,
        OBJECT_TYPE_WAYPOINT => 12,
        _ => {
            return fail(
                host,
                "a DM spawns a creature, an item, a placeable or a waypoint".into(),
                Vec::new(),
            );
        }
    };
    let (resref, mut object) = (host.world.objects.resref(resref), ObjectId::INVALID);
    let hook =
        (power(host, HookEvent::DmSpawnObject, dm)?.with("OBJECT", object).with("OBJECT_TYPE", own_kind))
            .with("RESREF", resref.as_bytes())
            .with("AREA", place.area)
            .with_position("POS", place.position);
    let outcome = host.on_request(hook, |host, hook| {
        object = host
            .world
            .create(kind, resref, place, b"")
            .ok_or("the module has no such blueprint, or no such place")?;
        hook.report("OBJECT", object);
        Ok(())
    });
    conclude(host, outcome).map(|_| object)
}

#[routine(include = "nwtest")]
fn test_dm_act(host: &mut Host, dm: ObjectId, action: &[u8], target: ObjectId) -> Checked<bool> {
    type Act = fn(&mut Host, ObjectId, ObjectId) -> Attempt;
    let (event, is_for_group, act): (_, _, Act) = match action {
        b"heal" => (HookEvent::DmHeal, true, |host, dm, target| {
            apply(host, dm, target, EffectKind::Resurrection, &[])?;
            apply(host, dm, target, EffectKind::Heal, &[i16::MAX.into()])
        }),
        b"kill" => (HookEvent::DmKill, true, |host, dm, target| {
            apply(host, dm, target, EffectKind::Death, &[0, 0, 1, 1])
        }),
        b"rest" => (HookEvent::DmForceRest, true, |host, _, target| {
            host.world.objects.creature(target).ok_or(NO_CREATURE)?;
            let scripts = host.world.force_rest(target);
            host.run_all(scripts);
            Ok(())
        }),
        b"invulnerable" => (HookEvent::DmToggleInvulnerable, true, |host, _, target| {
            host.world.objects.get_mut(target).map(|it| it.plot ^= true).ok_or("the target is not an object")
        }),
        b"immortal" => (HookEvent::DmToggleImmortal, true, |host, _, target| {
            host.world.objects.creature_mut(target).map(|it| it.immortal ^= true).ok_or(NO_CREATURE)
        }),
        b"lock" => (HookEvent::DmToggleLock, false, |host, dm, target| {
            let is_locked = host.world.navigation().lock(target).ok_or("the target has no lock")?.locked;
            host.world.doors().set_locked(dm, target, !is_locked);
            Ok(())
        }),
        b"disarm" => (HookEvent::DmDisableTrap, false, |host, dm, target| {
            host.world
                .objects
                .flag(target, Attribute::Trapped)
                .then(|| host.world.traps().disarm(dm, target))
                .ok_or("the target has no trap")
        }),
        b"goto" => (HookEvent::DmGoto, false, |host, dm, target| jump(host, dm, Goal::Object(target))),
        _ => {
            let cause = "a DM's action is heal, kill, rest, invulnerable, immortal, lock, disarm or goto";
            return fail(host, cause.into(), Vec::new());
        }
    };
    let hook = power(host, event, dm)?;
    let hook = if is_for_group { with_group(hook, target) } else { hook.with("TARGET", target) };
    request(host, hook, |host| act(host, dm, target))
}

#[routine(include = "nwtest")]
fn test_dm_jump(host: &mut Host, dm: ObjectId, target: ObjectId, place: Location) -> Checked<bool> {
    let (hook, jumpers) = match target {
        ObjectId::MODULE => {
            let mut players = host.world.players.online().to_vec();
            players.retain(|&player| !host.world.objects.is_dungeon_master(player));
            (power(host, HookEvent::DmJumpAllPlayersToPoint, dm)?, players)
        }
        _ if target == dm => (power(host, HookEvent::DmJumpToPoint, dm)?, vec![dm]),
        _ => (with_group(power(host, HookEvent::DmJumpTargetToPoint, dm)?, target), vec![target]),
    };
    request(host, hook.with("TARGET_AREA", place.area).with_position("POS", place.position), |host| {
        jumpers.into_iter().try_for_each(|jumper| jump(host, jumper, Goal::Location(place)))
    })
}

#[routine(include = "nwtest")]
fn test_dm_set_variable(
    host: &mut Host,
    dm: ObjectId,
    target: ObjectId,
    kind: &[u8],
    name: &[u8],
    text: &[u8],
) -> Checked<bool> {
    let hook = power(host, HookEvent::DmSetVariable, dm)?.with("TARGET", target).with("KEY", name);
    let typed = str::from_utf8(text).unwrap_or_default();
    let value = match kind {
        b"int" => typed.parse().ok().map(|it: i32| {
            (hook.with("TYPE", 0).with("VALUE", u64::from(it.cast_unsigned())), Value::Int(it))
        }),
        b"float" => {
            typed.parse().ok().map(|it: f32| (hook.with("TYPE", 1).with("VALUE", it), Value::Float(it)))
        }
        b"string" => Some((hook.with("TYPE", 2).with("VALUE", text), Value::String(text.into()))),
        b"object" => u32::from_str_radix(typed, 16)
            .ok()
            .map(ObjectId)
            .map(|it| (hook.with("TYPE", 3).with("VALUE", it), Value::Object(it))),
        _ => None,
    };
    let Some((hook, value)) = value else {
        return fail(
            host,
            "the type must be int, float, string or object, and the value one of that type".into(),
            Vec::new(),
        );
    };
    require(host, host.world.objects.is_valid(target), "the target is not an object")?;
    request(host, hook, |host| {
        host.world.objects.locals.set_value(target, name, &value);
        Ok(())
    })
}

#[routine(include = "nwtest")]
fn test_dm_set_ability(
    host: &mut Host,
    dm: ObjectId,
    target: ObjectId,
    ability: i32,
    score: i32,
) -> Checked<bool> {
    require_score(host, ability, score)?;
    let hook = power(host, HookEvent::DmSetStat, dm)?.with("TARGET", target).with("STAT", ability);
    request(host, hook.with("VALUE", score as f32).with("SET", true), |host| {
        host.world.sheets().set_base_ability(target, ability, score).ok_or(NO_CREATURE)
    })
}

#[routine(include = "nwtest")]
fn test_dm_set_faction(host: &mut Host, dm: ObjectId, target: ObjectId, name: &[u8]) -> Checked<bool> {
    let faction = faction_named(host, name)?;
    let hook = power(host, HookEvent::DmSetFaction, dm)?.with("TARGET", target).with("FACTION_NAME", name);
    request(host, hook.with("FACTION_ID", i32::from(faction.0)), |host| {
        host.world
            .objects
            .creature(target)
            .filter(|_| !host.world.objects.is_player(target))
            .ok_or("the target is not an NPC")?;
        host.world.factions_mut().change_faction(target, faction);
        Ok(())
    })
}

#[routine(include = "nwtest")]
fn test_dm_set_reputation(
    host: &mut Host,
    dm: ObjectId,
    name: &[u8],
    other: &[u8],
    reputation: i32,
) -> Checked<bool> {
    let (faction, other) = (faction_named(host, name)?, faction_named(host, other)?);
    let hook = power(host, HookEvent::DmSetFactionReputation, dm)?;
    request(host, hook, |host| {
        host.world.factions_mut().set_regard(faction, other, reputation);
        Ok(())
    })
}

#[routine(include = "nwtest")]
fn test_dm_set_time(host: &mut Host, dm: ObjectId, hour: i32) -> Checked<bool> {
    require(host, (0..24).contains(&hour), "an hour runs from 0 to 23")?;
    let hook = power(host, HookEvent::DmSetTime, dm)?;
    request(host, hook, |host| {
        host.world.set_time(hour, 0, 0, 0);
        Ok(())
    })
}

#[routine(include = "nwtest")]
fn test_dm_set_date(host: &mut Host, dm: ObjectId, year: i32, month: i32, day: i32) -> Checked<bool> {
    let hook = power(host, HookEvent::DmSetDate, dm)?;
    request(host, hook, |host| {
        let before = host.world.objects.clock.date();
        host.world.set_date(year, month, day);
        (host.world.objects.clock.date() != before)
            .then_some(())
            .ok_or("the calendar can only be set forward")
    })
}

#[routine(include = "nwtest")]
fn test_dm_set_difficulty(host: &mut Host, dm: ObjectId, difficulty: i32) -> Checked<bool> {
    let is_known = (GAME_DIFFICULTY_VERY_EASY..=GAME_DIFFICULTY_DIFFICULT).contains(&difficulty);
    require(host, is_known, "the second argument is not a GAME_DIFFICULTY_*")?;
    let hook = power(host, HookEvent::DmChangeDifficulty, dm)?.with("DIFFICULTY_SETTING", difficulty);
    request(host, hook, |host| {
        host.world.objects.set_attribute(ObjectId::MODULE, Attribute::GameDifficulty, difficulty);
        Ok(())
    })
}

/// The hook of a power that only a DM has.
fn power(host: &mut Host, event: HookEvent, dm: ObjectId) -> Checked<Box<Hook>> {
    require_player(host, dm)?;
    require(
        host,
        host.world.objects.is_dungeon_master(dm),
        "the player is no DM: call TestSetDM before the join",
    )?;
    Ok(Hook::new(event, dm))
}

/// The faction of NPCs that has a name, in any letter case.
fn faction_named(host: &mut Host, name: &[u8]) -> Checked<Faction> {
    let custom = host.world.module().factions.iter().map(|name| &**name);
    let names = Faction::STANDARD_NAMES.map(str::as_bytes).into_iter().chain(custom);
    let found =
        (0..).zip(names).skip(1).find(|own| own.1.eq_ignore_ascii_case(name)).map(|own| Faction(own.0));
    found.map_or_else(
        || fail(host, format!("no faction of NPCs is called `{}`", host.readable(name)), Vec::new()),
        Ok,
    )
}

fn with_group(hook: Box<Hook>, target: ObjectId) -> Box<Hook> {
    hook.with("NUM_TARGETS", 1).with("TARGET_1", target)
}

fn apply(host: &mut Host, dm: ObjectId, target: ObjectId, kind: EffectKind, ints: &[i32]) -> Attempt {
    host.world.stats(target).hit_points().ok_or("the target is not a creature, a door or a placeable")?;
    let scripts =
        host.world.apply_effect(&Effect::new(EffectPart::new(kind, ints), dm), target, Duration::Instant);
    host.run_all(scripts);
    Ok(())
}

fn jump(host: &mut Host, jumper: ObjectId, goal: Goal) -> Attempt {
    host.world.objects.creature(jumper).ok_or(NO_CREATURE)?;
    host.world.jump_now(jumper, goal)
}
