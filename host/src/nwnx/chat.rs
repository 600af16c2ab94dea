//! The Chat plugin. Its script sees each line on its way to the clients.

use std::collections::BTreeMap;

use nwhost_types::{Bytes, Dialect, ObjectId, weigh};
use nwhost_world::{HookEvent, Line, Volume};

use crate::{Host, nwnx};

/// The number of each volume's channel.
const CHANNELS: [(i32, Volume); 6] = [
    (1, Volume::Talk),
    (2, Volume::Shout),
    (3, Volume::Whisper),
    (4, Volume::Tell),
    (6, Volume::Party),
    (14, Volume::SilentShout),
];
/// What a dungeon master's channels add to a player's.
const DM: i32 = 16;

#[derive(Clone, Default)]
struct Chat {
    script: Option<Bytes>,
    line: Option<Message>,
    /// The hearing distances, by listener and channel. The invalid object stands for everyone.
    distances: BTreeMap<(ObjectId, i32), f32>,
}

#[derive(Clone)]
struct Message {
    channel: i32,
    text: Bytes,
    sender: ObjectId,
    target: ObjectId,
    is_skipped: bool,
}

impl Host {
    /// Has a player type a line.
    pub fn chat(&mut self, player: ObjectId, text: &[u8], volume: Volume) {
        if self.world.objects.dialect() == Dialect::Ee {
            self.world.clients().chat(player, text, volume);
        } else if self.unnested(|host| host.permits_chat(player, ObjectId::INVALID, volume.chat_mode(), text))
        {
            self.world.speech().speak(player, text, volume);
        }
    }

    /// Shows the chat script what a creature says, on the channel of its volume. Returns whether the script skips it.
    pub(super) fn skips_speech(&mut self, line: &Line) -> bool {
        let speaker = self.world.factions().possessor_of_body(line.sender).unwrap_or(line.sender);
        let is_dm = self.world.objects.is_dungeon_master(speaker);
        let channel =
            CHANNELS.iter().find(|own| own.1 == line.volume).map_or(1, |own| own.0) + DM * i32::from(is_dm);
        self.skips(Message {
            channel,
            text: line.text.clone(),
            sender: line.sender,
            target: line.target,
            is_skipped: false,
        })
    }

    /// The chat script does not see what is sent while it runs.
    fn skips(&mut self, message: Message) -> bool {
        let (chat, sender) = (self.state::<Chat>(), message.sender);
        let Some(script) = chat.script.clone().filter(|_| chat.line.is_none()) else { return false };
        chat.line = Some(message);
        self.execute_script(&script, sender);
        self.state::<Chat>().line.take().is_some_and(|message| message.is_skipped)
    }
}

fn line(host: &mut Host) -> Option<&mut Message> {
    host.state::<Chat>().line.as_mut()
}

/// The script sees what players type, as the module's chat script has left it, and what scripts say or send with this
/// plugin. We assume that it sees no line of a conversation, no silent talk and no `SendMessageToPC`.
#[nwnx(Chat)]
fn register_chat_script(host: &mut Host, script: Bytes) {
    host.world.set_hooked(HookEvent::Chat, !script.is_empty());
    host.state::<Chat>().script = Some(script).filter(|script| !script.is_empty());
}

#[nwnx(Chat)]
fn skip_message(host: &mut Host) -> Option<()> {
    line(host).map(|line| line.is_skipped = true)
}

#[nwnx(Chat)]
fn get_channel(host: &mut Host) -> Option<i32> {
    Some(line(host)?.channel)
}

#[nwnx(Chat)]
fn get_message(host: &mut Host) -> Option<Bytes> {
    Some(line(host)?.text.clone())
}

#[nwnx(Chat)]
fn get_sender(host: &mut Host) -> Option<ObjectId> {
    Some(line(host)?.sender)
}

#[nwnx(Chat)]
fn get_target(host: &mut Host) -> Option<ObjectId> {
    Some(line(host)?.target)
}

/// A line for one player is a message to them. Any other is said by its sender, or else told to every player.
/// A line for one who is no player is not sent, and no listening pattern of theirs hears it.
#[nwnx(Chat)]
fn send_message(host: &mut Host, channel: i32, text: Bytes, sender: ObjectId, target: ObjectId) -> bool {
    let (is_for_one, is_tell) =
        (host.world.players.online().contains(&target), volume(channel) == Some(Volume::Tell));
    if !is_for_one && (is_tell || target != ObjectId::INVALID) {
        return false;
    }
    // The plugin itself delivers a line for one player on a channel that others would hear.
    let is_direct = is_for_one && volume(channel).is_some() && !is_tell;
    match volume(channel) {
        _ if !is_direct
            && host.skips(Message { channel, text: text.clone(), sender, target, is_skipped: false }) => {}
        _ if is_for_one => host.world.clients().send_message(target, &text),
        Some(volume) => host.world.speech().speak(sender, &text, volume),
        None => host
            .world
            .players
            .online()
            .to_vec()
            .into_iter()
            .for_each(|player| host.world.clients().send_message(player, &text)),
    }
    true
}

/// Stores how far a listener hears a channel. The distance can be read back, but it changes nothing in the log.
#[nwnx(Chat, stored)]
fn set_chat_hearing_distance(host: &mut Host, metres: f32, listener: ObjectId, channel: i32) {
    host.warn_of_loss("the hearing distance is stored, and changes nothing in the log");
    host.state::<Chat>().distances.insert((listener, channel), metres);
}

#[nwnx(Chat, stored)]
fn get_chat_hearing_distance(host: &mut Host, listener: ObjectId, channel: i32) -> Option<f32> {
    let distances = &host.state::<Chat>().distances;
    let own =
        [listener, ObjectId::INVALID].into_iter().find_map(|who| distances.get(&(who, channel)).copied());
    own.or_else(|| volume(channel).filter(|it| matches!(it, Volume::Talk | Volume::Whisper))?.range())
}

fn volume(channel: i32) -> Option<Volume> {
    CHANNELS.iter().find(|own| own.0 == channel % DM).map(|own| own.1)
}

weigh!(Chat { distances });
