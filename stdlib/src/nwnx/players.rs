//! The Player plugin. Most of it changes what a client shows, and is recorded.

use std::collections::BTreeMap;

use nwhost_host::glue::Stack;
use nwhost_host::{Host, Trap, nwnx};
use nwhost_project::nwnx_variables::unsaved_name;
use nwhost_types::{Bytes, ObjectId, weigh};
use nwhost_world::{Attribute, ObjectKind};

/// The name of the player's file in the vault, without its ending.
#[nwnx(Player)]
fn get_bic_file_name(host: &Host, player: ObjectId) -> Option<Bytes> {
    host.character_file_name(player)
}

/// Walking uncovers no map here, so this is what was last set, or else empty.
#[nwnx(Player, stored)]
fn get_area_exploration_state(host: &Host, player: ObjectId, area: ObjectId) -> Bytes {
    host.world.objects.locals.string(player, &map_name(area)).into()
}

#[nwnx(Player, stored)]
fn set_area_exploration_state(host: &mut Host, player: ObjectId, area: ObjectId, state: Bytes) {
    host.world.objects.locals.set_string(player, &map_name(area), &state);
}

fn map_name(area: ObjectId) -> Vec<u8> {
    unsaved_name(&format!("map {}", area.0))
}

#[nwnx(Player, logged)]
fn set_always_walk(host: &mut Host, player: ObjectId, walks: bool) -> Option<()> {
    host.world.objects.is_player(player).then(|| host.world.set_always_walks(player, walks))
}

#[nwnx(Player, logged)]
fn set_rest_duration(host: &mut Host, player: ObjectId, duration_ms: i32) -> Option<()> {
    const SHORTEST_MS: i32 = 10;
    let duration_ms = if duration_ms < 0 { -1 } else { duration_ms.max(SHORTEST_MS) };
    let objects = &mut host.world.objects;
    objects.is_player(player).then(|| objects.set_attribute(player, Attribute::RestDuration, duration_ms))
}

/// The player's conversations show this text, until `SetCustomToken` sets the token for all.
#[nwnx(Player, logged)]
fn set_custom_token(host: &mut Host, player: ObjectId, number: i32, text: Bytes) -> Option<()> {
    host.world
        .objects
        .is_player(player)
        .then(|| host.world.conversations.set_personal_token(player, number, text))
}

/// The placeable gets an inventory and opens for the player, whatever its lock and trap.
#[nwnx(Player, logged)]
fn force_placeable_inventory_window(host: &mut Host, player: ObjectId, placeable: ObjectId) -> Option<()> {
    let objects = &mut host.world.objects;
    (objects.is_player(player) && objects.kind(placeable)? == ObjectKind::Placeable).then_some(())?;
    objects.set_has_inventory(placeable, true)?;
    host.world.doors().look_into(player, placeable);
    Some(())
}

/// Makes `GetIsDM` and `GetIsPlayerDM` true or false for a player who did not join as a DM.
#[nwnx(Player)]
fn toggle_dm(host: &mut Host, player: ObjectId, is_dm: bool) {
    if host.world.objects.account(player).is_some_and(|account| !account.dungeon_master) {
        if !is_dm && host.world.objects.is_dungeon_master(player) {
            host.world.parties().unpossess(player);
        }
        host.world.objects.set_attribute(player, Attribute::PlayerDm, is_dm.into());
    }
}

/// The creature is the player's familiar until `UnpossessFamiliar`. The player gets no immunity to mind spells.
#[nwnx(Player)]
fn possess_creature(host: &mut Host, player: ObjectId, creature: ObjectId) -> bool {
    host.world.parties().possess_as_familiar(player, creature).is_some()
}

/// The familiar that a player is in, or else the player. A DM who possesses a creature still gives the DM.
#[nwnx(Player)]
fn get_game_object(host: &Host, player: ObjectId) -> Option<ObjectId> {
    host.world
        .objects
        .is_player(player)
        .then(|| host.world.objects.possessed_familiar(player).unwrap_or(player))
}

#[nwnx(Player)]
fn get_platform_id(host: &Host, player: ObjectId) -> Option<i32> {
    Some(host.world.objects.client(player)?.platform)
}

#[nwnx(Player)]
fn get_language(host: &Host, player: ObjectId) -> Option<i32> {
    Some(host.world.objects.client(player)?.language)
}

#[nwnx(Player, logged)]
fn remove_effect_from_turd(host: &mut Host, player: ObjectId, tag: Bytes) {
    host.world.players.remove_offline_effects(player, &tag);
}

/// The fields of each button that a script has set, by its player and slot.
#[derive(Clone, Default)]
struct QuickBars(BTreeMap<(ObjectId, i32), Stack>);

/// Every button is empty until a script sets it, and none is saved with the character.
#[nwnx(Player, stored)]
fn get_quick_bar_slot(host: &mut Host, player: ObjectId, slot: i32) -> Result<Stack, Trap> {
    let button = host.state::<QuickBars>().0.get(&(player, slot)).cloned();
    button.map_or_else(|| Stack::of(Button::default()), Ok)
}

#[nwnx(Player, stored, logged)]
fn set_quick_bar_slot(host: &mut Host, player: ObjectId, slot: i32, mut fields: Stack) -> Result<(), Trap> {
    const SLOTS: i32 = 36;
    let (associate, numbers, texts) = (fields.take()?, fields.take()?, fields.take()?);
    let (kind, items) = (fields.take()?, fields.take()?);
    let button: Button = (((items, kind), texts), (numbers, associate));
    if host.world.objects.is_player(player) && (0..SLOTS).contains(&slot) {
        host.state::<QuickBars>().0.insert((player, slot), Stack::of(button)?);
    }
    Ok(())
}

/// A button's items, its type and class, its texts, its other numbers and its associate.
type Button = ((([ObjectId; 2], [i32; 2]), [Bytes; 4]), ([i32; 4], ObjectId));

weigh!(QuickBars { 0 });
