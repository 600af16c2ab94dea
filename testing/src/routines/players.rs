//! Players, and what a test has them do.

use nwhost_host::{Host, routine};
use nwhost_types::{Bytes, Duration, Effect, EffectKind, EffectPart, Encoded, Location, ObjectId, Value};
use nwhost_world::{
    Action, EventSlot, Goal, Hook, HookEvent, InventoryEntry, LogKind, ObjectKind, Player, Volume,
};

use super::characters::edit_character;
use super::preconditions::{
    require_able, require_alive, require_creature, require_existing, require_player, require_running,
};
use super::time::{POLL_MS, wait};
use super::{Checked, fail, require, session};

/// How long an action may take.
const PATIENCE_MS: u64 = 10 * 60 * 1000;

#[routine(include = "nwtest")]
fn test_join(host: &mut Host, name: Bytes) -> Checked<ObjectId> {
    require_running(host)?;
    let player = prepare(host, name, |player| player.clone())?;
    let id = host.join(player).unwrap_or_default();
    wait(host, 0).map(|()| id)
}

#[routine(include = "nwtest")]
fn test_leave(host: &mut Host, player: ObjectId) -> Checked {
    require_player(host, player)?;
    host.leave(player);
    wait(host, 0)
}

#[routine(include = "nwtest")]
fn test_set_account(host: &mut Host, name: Bytes, account: Bytes) -> Checked {
    prepare(host, name, |player| player.account = account)
}

#[routine(include = "nwtest")]
fn test_set_cd_key(host: &mut Host, name: Bytes, key: Bytes) -> Checked {
    prepare(host, name, |player| player.cd_key = Some(key))
}

#[routine(include = "nwtest")]
fn test_set_address(host: &mut Host, name: Bytes, address: Bytes) -> Checked {
    prepare(host, name, |player| player.address = Some(address))
}

#[routine(include = "nwtest")]
fn test_set_dm(host: &mut Host, name: Bytes, is_dm: bool) -> Checked {
    prepare(host, name, |player| player.dungeon_master = is_dm)
}

#[routine(include = "nwtest")]
fn test_give_item(host: &mut Host, name: Bytes, resref: &[u8]) -> Checked {
    let resref = host.world.objects.resref(resref);
    let is_item = host.world.blueprints().find(ObjectKind::Item, resref).is_some();
    require(host, is_item, &format!("the module has no item blueprint `{resref}`"))?;
    edit_character(host, name, |character| character.inventory.push(InventoryEntry::Named(resref)))
}

#[routine(include = "nwtest")]
fn test_walk_to(host: &mut Host, creature: ObjectId, target: ObjectId) -> Checked {
    walk(host, creature, Goal::Object(target))
}

#[routine(include = "nwtest")]
fn test_walk_to_location(host: &mut Host, creature: ObjectId, target: Location) -> Checked {
    require_able(host, creature, "walk there")?;
    let hook = Hook::new(HookEvent::InputWalkToWaypoint, creature)
        .with("AREA", target.area)
        .with("RUN_TO_POINT", false);
    let is_click = host.world.objects.is_player(creature);
    if is_click && host.on_request(hook.with_position("POS", target.position), |_, _| ()).is_none() {
        return wait(host, 0);
    }
    walk(host, creature, Goal::Location(target))
}

#[routine(include = "nwtest")]
fn test_chat(host: &mut Host, player: ObjectId, text: &[u8], volume: i32) -> Checked {
    require_player(host, player)?;
    require(host, !text.is_empty(), "a player cannot send an empty line")?;
    let is_volume = usize::try_from(volume).is_ok_and(|volume| volume < Volume::ALL.len());
    require(host, is_volume, "the third argument is not a TALKVOLUME_*")?;
    host.chat(player, text, Volume::from_constant(volume));
    wait(host, 0)
}

#[routine(include = "nwtest")]
fn test_use(host: &mut Host, creature: ObjectId, target: ObjectId) -> Checked {
    require_able(host, creature, "use anything")?;
    let world = &host.world;
    let (object, leads_on) =
        (world.objects.get(target), world.navigation().transition_target(target).is_some());
    let refusal = match world.objects.kind(target) {
        Some(ObjectKind::Placeable) if world.objects.fixture(target).is_some_and(|it| !it.useable) => {
            Some("is not useable")
        }
        Some(ObjectKind::Door) if !leads_on && object.is_some_and(|it| it.is_open()) => {
            Some("is open already, and leads nowhere")
        }
        Some(ObjectKind::Trigger)
            if !leads_on && object.is_some_and(|it| it.scripts().get(EventSlot::Click).is_none()) =>
        {
            Some("leads nowhere, and has no script for a click")
        }
        Some(ObjectKind::Placeable | ObjectKind::Door | ObjectKind::Trigger) => None,
        _ => return fail(host, "the target is not a placeable, a door or a trigger".into(), Vec::new()),
    };
    if let Some(refusal) = refusal {
        return fail(host, format!("{} {refusal}", host.format_value(&Value::Object(target))), Vec::new());
    }
    if host.world.objects.kind(target) != Some(ObjectKind::Placeable) {
        host.world.use_from_afar(creature, target);
        return wait(host, 0);
    }
    let mut hook = Hook::new(HookEvent::ObjectUse, creature).with("OBJECT", target);
    hook.report("ACTION_RESULT", false);
    // The event is that of the order, so both its phases come before the use.
    if host.on_request(hook, |_, hook| hook.report("ACTION_RESULT", true)).is_some() {
        host.world.use_from_afar(creature, target);
    }
    wait(host, 0)
}

#[routine(include = "nwtest")]
fn test_enter(host: &mut Host, creature: ObjectId, trigger: ObjectId) -> Checked {
    cross(host, creature, trigger, true)
}

#[routine(include = "nwtest")]
fn test_exit(host: &mut Host, creature: ObjectId, trigger: ObjectId) -> Checked {
    cross(host, creature, trigger, false)
}

#[routine(include = "nwtest")]
fn test_activate(host: &mut Host, creature: ObjectId, item: ObjectId, target: ObjectId) -> Checked {
    require_able(host, creature, "use an item")?;
    require_existing(host, target, "target")?;
    require(
        host,
        host.world.objects.possessor(item) == Some(creature),
        "the creature does not hold that item",
    )?;
    let location =
        host.world.objects.location(target).or(host.world.objects.location(creature)).unwrap_or_default();
    let hook =
        Hook::new(HookEvent::UseItem, creature).with_item_use(item, (0, 0), Goal::Object(target), true);
    host.on_request(hook, |host, _| host.world.events().activate_item(creature, item, target, location));
    wait(host, 0)
}

#[routine(include = "nwtest")]
fn test_rest(host: &mut Host, creature: ObjectId) -> Checked {
    perform(host, creature, Action::Rest { minds_unseen: true }, "rest")
}

#[routine(include = "nwtest")]
fn test_kill(host: &mut Host, creature: ObjectId, killer: ObjectId) -> Checked {
    require_creature(host, creature)?;
    require(host, !host.world.stats(creature).is_fully_dead(), "the creature is dead already")?;
    require_existing(host, killer, "killer")?;
    let scripts = host.world.apply_effect(
        &Effect::new(EffectPart::new(EffectKind::Death, &[0, 0, 1, 1]), killer),
        creature,
        Duration::Instant,
    );
    require(host, host.world.objects.is_dead(creature), "the creature is plot or immortal, and cannot die")?;
    host.run_all(scripts);
    wait(host, 0)
}

/// Lends out the player of a name, who must not be in the game.
pub(super) fn prepare<T>(host: &mut Host, name: Bytes, change: impl FnOnce(&mut Player) -> T) -> Checked<T> {
    let is_here = host
        .world
        .players
        .online()
        .iter()
        .any(|&id| host.world.objects.get(id).is_some_and(|player| player.blueprint().name == name));
    require(host, !is_here, &format!("{} has joined already", host.readable(&name)))?;
    let mut session = session(host)?;
    Ok(change(session.players.entry(name.clone()).or_insert_with(|| host.home_project().player(name))))
}

fn walk(host: &mut Host, creature: ObjectId, goal: Goal) -> Checked {
    perform(host, creature, Action::Steer(goal), "walk there")
}

/// Has a creature drop what it is doing for an action, and waits until that is over.
fn perform(host: &mut Host, creature: ObjectId, action: Action, verb: &str) -> Checked {
    require_able(host, creature, verb)?;
    host.world.clear_actions(creature);
    host.world.actions().add(creature, action);
    await_action(host, creature, verb)
}

/// Waits until the action that a creature has just been given is over, and fails the test if it has failed.
pub(super) fn await_action(host: &mut Host, creature: ObjectId, verb: &str) -> Checked {
    host.unnested(Host::run_new_hooks);
    let current = |host: &Host| host.world.objects.current_action(creature).map(std::mem::discriminant);
    let (kind, deadline_ms) = (current(host), host.world.objects.clock.now_ms() + PATIENCE_MS);
    let is_busy = |host: &Host| kind.is_some() && current(host) == kind;

    host.flush_log();
    let logged = session(host)?.entries.len();
    wait(host, 0)?;
    while is_busy(host) && !host.world.scheduler.has_ended() {
        require(
            host,
            host.world.objects.clock.now_ms() < deadline_ms,
            &format!("the creature cannot {verb} within ten minutes"),
        )?;
        wait(host, POLL_MS)?;
    }
    let reason = (session(host)?.entries.iter().skip(logged))
        .find(|entry| {
            entry.kind == LogKind::ActionFailed
                && entry.object.as_ref().is_some_and(|label| label.id == creature)
        })
        .map(|entry| entry.text.as_ref().map(Encoded::readable).unwrap_or_default());
    reason.map_or(Ok(()), |reason| fail(host, format!("the creature cannot {verb}: {reason}"), Vec::new()))
}

fn cross(host: &mut Host, creature: ObjectId, trigger: ObjectId, inward: bool) -> Checked {
    require_alive(host, creature, "cross a trigger")?;
    let is_outline =
        matches!(host.world.objects.kind(trigger), Some(ObjectKind::Trigger | ObjectKind::Encounter));
    require(host, is_outline, "the second argument is not a trigger or an encounter")?;
    host.world.cross_edge(creature, trigger, inward);
    wait(host, 0)
}
