//! Speaking and listening.

use nwhost_host::{Host, Trap, routine};
use nwhost_types::ObjectId;
use nwhost_world::constants::*;
use nwhost_world::{Action, TooLong, Volume};

use crate::actions::queue;

/// Says something at once. At any volume, an NPC's words reach the listening creatures that hear that NPC.
#[routine]
fn speak_string(host: &mut Host, text: &[u8], volume: i32) {
    let caller = host.this();
    host.world.speech().say(caller, text, Volume::from_constant(volume));
}

/// Says something when the action reaches the head of the queue. That takes no time.
#[routine]
fn action_speak_string(host: &mut Host, text: &[u8], volume: i32) {
    queue(host, Action::Speak { text: text.into(), volume: Volume::from_constant(volume) });
}

/// Says a text of the talk table at once, if there is one.
#[routine]
fn speak_string_by_str_ref(host: &mut Host, reference: i32, volume: i32) {
    if let Some(text) = host.world.tables.talk(reference, GENDER_MALE) {
        speak_string(host, &text, volume);
    }
}

/// Queues the saying of a text of the talk table, if there is one.
#[routine]
fn action_speak_string_by_str_ref(host: &mut Host, reference: i32, volume: i32) {
    if let Some(text) = host.world.tables.talk(reference, GENDER_MALE) {
        action_speak_string(host, &text, volume);
    }
}

/// Sets whether speech that matches one of an object's patterns fires its conversation event.
#[routine]
fn set_listening(host: &mut Host, object: ObjectId, listening: bool) {
    host.world.speech().set_listening(object, listening);
}

/// Whether an object listens for its patterns.
#[routine]
fn get_is_listening(host: &Host, object: ObjectId) -> bool {
    host.world.listeners.contains(object)
}

/// Gives an object a pattern to listen for, in place of any with that number. Of several that match, the oldest wins.
#[routine]
fn set_listen_pattern(host: &mut Host, object: ObjectId, pattern: &[u8], number: i32) -> Result<(), Trap> {
    host.world.speech().set_listen_pattern(object, pattern, number).map_err(refuse)
}

/// The text that the n-th literal or wildcard of the caller's last matching pattern took, counting from 0.
#[routine]
fn get_matched_substring(host: &Host, index: i32) -> Option<&[u8]> {
    Some(host.world.objects.last_event(host.this()).speech.substrings.get(usize::try_from(index).ok()?)?)
}

/// Whether a listening pattern covers a whole text, ignoring case. `**` is any text; `*w`, `*n`, `*p` and `*a`
/// are whitespace, digits, punctuation and letters; `|` separates alternatives, and `( )` groups them.
#[routine]
fn test_string_against_pattern(host: &Host, pattern: &[u8], text: &[u8]) -> Result<bool, Trap> {
    host.world.objects.test_pattern(pattern, text).map_err(refuse)
}

fn refuse(error: TooLong) -> Trap {
    Trap::Routine(error.to_string())
}
