//! Which of the game's own messages are hidden. This host sends none of those, so the setting can only be read back.

use nwhost_host::{Host, nwnx};
use nwhost_types::ObjectId;

use super::variables::hidden_name;

/// Where a message's setting is kept, which for everyone is on the module. It is stored as one more, so that zero means
/// unset.
fn setting(player: ObjectId, kind: i32, message: i32) -> (ObjectId, Vec<u8>) {
    let owner = if player == ObjectId::INVALID { ObjectId::MODULE } else { player };
    (owner, hidden_name(format!("!feedback {kind} {message}").as_bytes()))
}

/// For a player with no setting of their own, -1.
#[nwnx(Feedback, stored)]
fn get_message_hidden(host: &Host, player: ObjectId, kind: i32, message: i32) -> i32 {
    let (owner, name) = setting(player, kind, message);
    (host.world.objects.locals.get::<i32>(owner, &name) - 1).max(if owner == player { -1 } else { 0 })
}

/// The host sends none of the game's own messages.
#[nwnx(Feedback, stored)]
fn set_message_hidden(host: &mut Host, player: ObjectId, kind: i32, message: i32, state: i32) {
    let (owner, name) = setting(player, kind, message);
    let stored = if state == -1 && owner == player { 0 } else { 1 + i32::from(state != 0) };
    host.world.objects.locals.set(owner, &name, stored);
}
