//! Players and dungeon masters.

use nwhost_host::{Host, routine};
use nwhost_types::{Bytes, ObjectId, Value};
use nwhost_world::{Account, Collection};

/// Whether an object is a player's character, a DM's, or a creature that one of them has taken over. It is false of
/// a character whose player is in their familiar.
#[routine]
fn get_is_pc(host: &Host, object: ObjectId) -> bool {
    host.world.companions().controller(object).is_some()
        && host.world.objects.possessed_familiar(object).is_none()
        || host.world.factions().possessor_of_body(object).is_some()
}

/// Whether an object is a DM's character.
#[routine]
fn get_is_dm(host: &Host, object: ObjectId) -> bool {
    host.world.objects.is_dungeon_master(object)
}

/// The name of the account behind a character.
#[routine]
fn get_pc_player_name(host: &Host, player: ObjectId) -> Option<&[u8]> {
    Some(&account(host, player)?.name)
}

/// The public part of a player's CD key. Unless a test sets it, it is eight characters that follow from the account.
#[routine]
fn get_pc_public_cd_key(host: &Host, player: ObjectId, _single_player: Option<bool>) -> Option<&[u8]> {
    Some(&account(host, player)?.cd_key)
}

/// Where a player has connected from. Unless a test sets it, it is a private address that follows from the account.
#[routine]
fn get_pc_ip_address(host: &Host, player: ObjectId) -> Option<&[u8]> {
    Some(&account(host, player)?.address)
}

/// The person behind a character, or behind a creature that they have taken over.
fn account(host: &Host, body: ObjectId) -> Option<&Account> {
    host.world.objects.account(host.world.factions().possessor_of_body(body).unwrap_or(body))
}

/// Whether a creature is resting.
#[routine]
fn get_is_resting(host: &Host, creature: ObjectId) -> bool {
    host.world.objects.is_resting(creature)
}

/// The player who joined first. All scripts share one cursor.
#[routine]
fn get_first_pc(host: &mut Host, owned: Option<bool>) -> Option<ObjectId> {
    host.world.search().first_in(Collection::Players).map(|player| character(host, player, owned))
}

/// The player who joined next.
#[routine]
fn get_next_pc(host: &mut Host, owned: Option<bool>) -> Option<ObjectId> {
    host.world.search().next_in(Collection::Players).map(|player| character(host, player, owned))
}

/// The character that a script means by a player. NWN2 lets it ask for whom the player steers.
fn character(host: &Host, player: ObjectId, owned: Option<bool>) -> ObjectId {
    if owned == Some(false) { host.world.companions().controlled_by(player) } else { player }
}

/// Logs a message to a player. Nothing happens for any other object.
#[routine]
fn send_message_to_pc(host: &mut Host, player: ObjectId, text: &[u8]) {
    host.world.clients().send_message(player, text);
    host.flush_log();
}

/// Logs the call, so that a test needs no DM to see it, and a message to each DM who has joined.
#[routine]
fn send_message_to_all_dms(host: &mut Host, text: &[u8]) {
    host.record("SendMessageToAllDMs", vec![Value::String(text.into())]);
    for player in host.world.players.online().to_vec() {
        if get_is_dm(host, player) {
            send_message_to_pc(host, player, text);
        }
    }
}

/// Has a player leave, which fires the module's client-leave event.
#[routine]
fn boot_pc(host: &mut Host, player: ObjectId, _reason: Option<&[u8]>) {
    host.leave(player);
}

/// Logs the call, and saves a player's character to the vault once the script has ended.
#[routine]
fn export_single_character(host: &mut Host, player: ObjectId) {
    host.record("ExportSingleCharacter", vec![Value::Object(player)]);
    host.world.export_character(player);
}

/// Logs the call, and saves every player's character to the vault once the script has ended.
#[routine]
fn export_all_characters(host: &mut Host) {
    host.record("ExportAllCharacters", Vec::new());
    host.world.players.online().to_vec().into_iter().for_each(|player| host.world.export_character(player));
}

/// The name of a player's file in the vault, without its ending.
#[routine]
fn get_bic_file_name(host: &Host, player: ObjectId) -> Option<Bytes> {
    host.character_file_name(player)
}
