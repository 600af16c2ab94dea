//! What a test's players do in the game's panels, of which only NWNX tells a script.

use nwhost_host::{Host, routine};
use nwhost_types::{ObjectId, Vector};
use nwhost_world::constants::*;
use nwhost_world::{Hook, HookEvent};

use super::items::require_holding;
use super::preconditions::{require_able, require_player};
use super::requests::request;
use super::{Checked, fail, require};

/// The variable of a player's that counts their map pins (Lexicon, Map Pins).
const PIN_COUNT: &[u8] = b"NW_TOTAL_MAP_PINS";

#[routine(include = "nwtest")]
fn test_open_panel(host: &mut Host, player: ObjectId, panel: i32, opens: bool) -> Checked<bool> {
    require_player(host, player)?;
    let hook = |event| Hook::new(event, player);
    let hook = match (panel, opens) {
        (GUI_PANEL_JOURNAL, true) => hook(HookEvent::JournalOpen),
        (GUI_PANEL_JOURNAL, false) => hook(HookEvent::JournalClose),
        (GUI_PANEL_CHARACTERSHEET, true) => hook(HookEvent::CharacterSheetOpen).with("TARGET", player),
        (GUI_PANEL_CHARACTERSHEET, false) => hook(HookEvent::CharacterSheetClose).with("TARGET", player),
        (GUI_PANEL_INVENTORY, true) => hook(HookEvent::InventoryOpen).with("TARGET_INVENTORY", player),
        _ => return fail(host, "NWNX has no event for that change of that panel".into(), Vec::new()),
    };
    request(host, hook, |_| Ok(()))
}

#[routine(include = "nwtest")]
fn test_quick_chat(host: &mut Host, player: ObjectId, command: i32) -> Checked<bool> {
    require_player(host, player)?;
    request(host, Hook::new(HookEvent::Quickchat, player).with("QUICKCHAT_COMMAND", command), |_| Ok(()))
}

#[routine(include = "nwtest")]
fn test_emote(host: &mut Host, player: ObjectId, animation: i32) -> Checked<bool> {
    require_able(host, player, "use an emote")?;
    require_player(host, player)?;
    request(host, Hook::new(HookEvent::InputEmote, player).with("ANIMATION", animation), |_| Ok(()))
}

#[routine(include = "nwtest")]
fn test_press_key(host: &mut Host, player: ObjectId, key: &[u8]) -> Checked<bool> {
    require_player(host, player)?;
    let hook = match key {
        b"W" | b"A" | b"S" | b"D" | b"Q" | b"E" => {
            Hook::new(HookEvent::InputKeyboard, player).with("KEY", key)
        }
        b" " => Hook::new(HookEvent::InputTogglePause, player)
            .with("PAUSE_STATE", !host.world.scheduler.is_paused()),
        _ => return fail(host, "the key must be W, A, S, D, Q, E or a space".into(), Vec::new()),
    };
    request(host, hook, |_| Ok(()))
}

#[routine(include = "nwtest")]
fn test_open_bag(host: &mut Host, player: ObjectId, bag: ObjectId, opens: bool) -> Checked<bool> {
    require_holding(host, player, bag)?;
    require(host, host.world.objects.has_room(bag), "the item is no bag")?;
    let event = if opens { HookEvent::ItemInventoryOpen } else { HookEvent::ItemInventoryClose };
    request(host, Hook::new(event, bag).with("OWNER", player), |_| Ok(()))
}

#[routine(include = "nwtest")]
fn test_save_character(host: &mut Host, player: ObjectId) -> Checked<bool> {
    require_player(host, player)?;
    request(host, Hook::new(HookEvent::ClientExportCharacter, player), |_| Ok(()))
}

#[routine(include = "nwtest")]
fn test_set_map_pin(
    host: &mut Host,
    player: ObjectId,
    position: Vector,
    note: &[u8],
    pin: i32,
) -> Checked<i32> {
    require_player(host, player)?;
    let hook = if pin == 0 {
        Hook::new(HookEvent::MapPinAddPin, player)
    } else {
        of_pin(host, HookEvent::MapPinChangePin, player, pin)?
    };
    let mut set = 0;
    request(host, hook.with("PIN_X", position.x).with("PIN_Y", position.y).with("PIN_NOTE", note), |host| {
        let (area, locals) = (host.world.objects.area_of(player), &mut host.world.objects.locals);
        set = if pin == 0 { locals.get::<i32>(player, PIN_COUNT).saturating_add(1) } else { pin };
        if pin == 0 {
            locals.set(player, PIN_COUNT, set);
            locals.set(player, &pin_variable("AREA", set), area);
        }
        locals.set(player, &pin_variable("XPOS", set), position.x);
        locals.set(player, &pin_variable("YPOS", set), position.y);
        locals.set_string(player, &pin_variable("NTRY", set), note);
        Ok(())
    })?;
    Ok(set)
}

#[routine(include = "nwtest")]
fn test_remove_map_pin(host: &mut Host, player: ObjectId, pin: i32) -> Checked<bool> {
    require_player(host, player)?;
    let hook = of_pin(host, HookEvent::MapPinDestroyPin, player, pin)?;
    request(host, hook, |host| {
        host.world.objects.locals.set_string(player, &pin_variable("NTRY", pin), b"DELETED");
        Ok(())
    })
}

fn of_pin(host: &mut Host, event: HookEvent, player: ObjectId, pin: i32) -> Checked<Box<Hook>> {
    let count: i32 = host.world.objects.locals.get(player, PIN_COUNT);
    require(host, (1..=count).contains(&pin), "the player has no map pin of that number")?;
    Ok(Hook::new(event, player).with("PIN_ID", pin))
}

fn pin_variable(field: &str, pin: i32) -> Vec<u8> {
    format!("NW_MAP_PIN_{field}_{pin}").into()
}
