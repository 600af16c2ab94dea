//! Possession, cutscenes, and the buttons that players press.

use nwhost_host::{Host, routine};
use nwhost_types::ObjectId;
use nwhost_world::Attribute;

/// Whether a DM has taken over a creature, as a test can have one do.
#[routine]
fn get_is_dm_possessed(host: &Host, creature: ObjectId) -> Option<bool> {
    Some(host.world.objects.is_dungeon_master(host.world.factions().possessor_of_body(creature)?))
}

/// Whether a player has taken over their familiar, as a test can have one do.
#[routine]
fn get_is_possessed_familiar(host: &Host, creature: ObjectId) -> bool {
    get_is_dm_possessed(host, creature) == Some(false)
}

/// Whether a player has a DM's powers while playing their own character, as `player_dm` in a manifest says.
#[routine]
fn get_is_player_dm(host: &Host, player: ObjectId) -> bool {
    host.world.objects.is_dungeon_master(player) && host.world.objects.flag(player, Attribute::PlayerDm)
}

/// Sends a player back from their familiar. In NWN:EE the familiar must be named, and in NWN2 either of the two.
#[routine]
fn unpossess_familiar(host: &mut Host, creature: ObjectId) {
    let player = host.world.factions().possessor_of_body(creature).unwrap_or(creature);
    // Naming the master does nothing, whatever nwscript.nss says (measured by OpenWinter).
    if !host.world.objects.is_dungeon_master(player)
        && host.world.objects.possessed_familiar(creature).is_none()
    {
        host.world.parties().return_to_body(player);
    }
}

/// Begins or ends a creature's cutscene, during which it is plot. Approximation: a player keeps the controls.
#[routine]
fn set_cutscene_mode(host: &mut Host, creature: ObjectId, is_on: bool, _may_click: Option<bool>) {
    host.world.objects.set_cutscene(creature, is_on);
}

/// The player who last cancelled a cutscene.
#[routine]
fn get_last_pc_to_cancel_cutscene(host: &Host) -> Option<ObjectId> {
    Some(host.world.objects.last_module_event()?.cancelled_cutscene)
}

/// The player who last asked to respawn.
#[routine]
fn get_last_respawn_button_presser(host: &Host) -> Option<ObjectId> {
    Some(host.world.objects.last_module_event()?.respawned)
}

/// The `INVENTORY_SLOT_*` that a player last filled, or -1.
#[routine]
fn get_pc_item_last_equipped_slot(host: &Host) -> i32 {
    host.world.objects.last_module_event().and_then(|last| last.equipped.slot).map_or(-1, i32::from)
}

/// The `INVENTORY_SLOT_*` that a player last emptied, or -1.
#[routine]
fn get_pc_item_last_unequipped_slot(host: &Host) -> i32 {
    host.world.objects.last_module_event().and_then(|last| last.unequipped.slot).map_or(-1, i32::from)
}
