//! The Chat plugin. Its script sees what players type.

use std::collections::BTreeMap;

use nwhost_types::{Bytes, Dialect, ObjectId, weigh};
use nwhost_world::Volume;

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
    line: Option<Line>,
    /// The hearing distances, by listener and channel. The invalid object stands for everyone.
    distances: BTreeMap<(ObjectId, i32), f32>,
}

#[derive(Clone)]
struct Line {
    channel: i32,
    text: Bytes,
    sender: ObjectId,
    target: ObjectId,
    is_skipped: bool,
}

impl Host {
    /// Has a player type a line. If NWNX's chat script skips it, only the module's chat event gets it.
    pub fn chat(&mut self, player: ObjectId, text: &[u8], volume: Volume) {
        if self.world.objects.dialect() == Dialect::Nwn2 {
            if self.unnested(|host| host.permits_chat(player, ObjectId::INVALID, volume.chat_mode(), text)) {
                self.world.speech().speak(player, text, volume);
            }
            return;
        }
        let is_dm =
            self.world.objects.get(player).and_then(|it| it.account()).is_some_and(|it| it.dungeon_master);
        let channel =
            CHANNELS.iter().find(|own| own.1 == volume).map_or(1, |own| own.0) + DM * i32::from(is_dm);
        let chat = self.state::<Chat>();
        if let Some(script) = chat.script.clone() {
            let line = Line {
                channel,
                text: text.into(),
                sender: player,
                target: ObjectId::INVALID,
                is_skipped: false,
            };
            chat.line = Some(line);
            self.unnested(|host| host.execute_script(&script, player));
        }
        match self.state::<Chat>().line.take() {
            Some(Line { is_skipped: true, .. }) => self.world.scheduler.signal_chat(player, text, volume),
            _ => self.world.clients().chat(player, text, volume),
        }
    }
}

fn line(host: &mut Host) -> Option<&mut Line> {
    host.state::<Chat>().line.as_mut()
}

#[nwnx(Chat)]
fn register_chat_script(host: &mut Host, script: Bytes) {
    host.state::<Chat>().script = Some(script);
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
#[nwnx(Chat)]
fn send_message(host: &mut Host, channel: i32, text: Bytes, sender: ObjectId, target: ObjectId) -> bool {
    match volume(channel) {
        _ if host.world.players.online().contains(&target) => {
            host.world.clients().send_message(target, &text)
        }
        Some(Volume::Tell) => return false,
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
