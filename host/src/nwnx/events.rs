//! The Events plugin, and the events of a player's coming and going.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};
use std::mem::take;
use std::slice::Iter;

use nwhost_types::{Bytes, Census, ObjectId, weigh};
use nwhost_world::Player;

use crate::{Host, Trap, nwnx};

const CONNECT: [&str; 2] = ["NWNX_ON_CLIENT_CONNECT_BEFORE", "NWNX_ON_CLIENT_CONNECT_AFTER"];
const DISCONNECT: [&str; 2] = ["NWNX_ON_CLIENT_DISCONNECT_BEFORE", "NWNX_ON_CLIENT_DISCONNECT_AFTER"];

#[derive(Clone, Default)]
struct Events {
    subscribers: BTreeMap<Bytes, Vec<Subscriber>>,
    /// The only objects that a subscriber hears an event on, by the event and the subscriber's text.
    dispatch_lists: BTreeMap<(Bytes, Bytes), BTreeSet<ObjectId>>,
    next_data: Data,
    /// The events that are being handled, innermost last.
    running: Vec<Event>,
}

type Data = BTreeMap<Bytes, Bytes>;

#[derive(Clone, PartialEq)]
struct Subscriber {
    /// A script's name, or a chunk.
    text: Bytes,
    /// For a chunk, whether it is the body of `main`.
    wraps: Option<bool>,
}

#[derive(Clone)]
struct Event {
    name: Bytes,
    data: Data,
    is_skipped: bool,
}

impl Host {
    /// Lets a player in, unless a subscriber skips the connection.
    pub fn join(&mut self, player: Player) -> Option<ObjectId> {
        let account = player.account(self.code_page());
        let is_dm = if account.dungeon_master { "1" } else { "0" }.into();
        let data = [
            ("PLAYER_NAME", account.name),
            ("CDKEY", account.cd_key),
            ("IP_ADDRESS", account.address),
            ("IS_DM", is_dm),
        ];
        let data = BTreeMap::from(data.map(|(key, value)| (key.into(), value)));
        let [is_welcome, _] = CONNECT.map(|name| self.raise(name, ObjectId::MODULE, data.clone()));
        is_welcome.then(|| self.admit(player))?
    }

    /// Sends a player off.
    pub fn leave(&mut self, player: ObjectId) {
        // A subscriber may itself send the player off.
        if self.state::<Events>().running.iter().any(|event| *event.name == *DISCONNECT[0].as_bytes()) {
            self.world.leave(player);
        } else if self.world.players.online().contains(&player) {
            self.raise(DISCONNECT[0], player, BTreeMap::new());
            self.world.leave(player);
            self.raise(DISCONNECT[1], player, BTreeMap::new());
        }
    }

    /// The game's events that have subscribers, and that this host never raises.
    pub(crate) fn silent_nwnx_events(&self) -> Vec<Bytes> {
        let is_silent = |name: &&Bytes| {
            name.starts_with(b"NWNX_ON_")
                && !name.starts_with(b"NWNX_ON_SERVER_CHARACTER_SAVE_")
                && !CONNECT.iter().chain(&DISCONNECT).any(|own| own.as_bytes() == &***name)
        };
        let subscribers = self.existing_state::<Events>().into_iter().flat_map(|events| &events.subscribers);
        subscribers.map(|(name, _)| name).filter(is_silent).cloned().collect()
    }

    /// Raises an event of the server's own, which is nested in no script. False if a subscriber skipped it.
    pub(crate) fn raise(&mut self, name: &str, target: ObjectId, data: Data) -> bool {
        self.unnested(|host| dispatch(host, name.into(), target, data)).unwrap_or(true)
    }
}

/// Runs an event's subscribers. False if one of them skipped the event.
fn dispatch(host: &mut Host, name: Bytes, target: ObjectId, data: Data) -> Result<bool, Trap> {
    let mut subscribers: Vec<_> = subscribers(host, &name)?.cloned().collect();
    let events = host.state::<Events>();
    subscribers.retain(|it| {
        let list = events.dispatch_lists.get(&(name.clone(), it.text.clone()));
        list.is_none_or(|objects| objects.contains(&target))
    });
    events.running.push(Event { name, data, is_skipped: false });
    let outcome = subscribers.iter().try_for_each(|Subscriber { text, wraps }| {
        match *wraps {
            None => host.execute_script(text, target),
            Some(wraps) => _ = host.execute_chunk(text, wraps, target)?,
        }
        Ok(())
    });
    let event = host.state::<Events>().running.pop().expect("it was pushed above");
    outcome.map(|()| !event.is_skipped)
}

/// An event's subscribers. The script pays for a look at each.
fn subscribers<'a>(host: &'a mut Host, event: &Bytes) -> Result<Iter<'a, Subscriber>, Trap> {
    let work = host.state::<Events>().subscribers.get(event).map_or(0, Census::bytes_of);
    host.spend(work as u64)?;
    Ok(host.state::<Events>().subscribers.get(event).map(|all| all.iter()).unwrap_or_default())
}

fn subscribe(host: &mut Host, event: Bytes, subscriber: Subscriber) -> Result<(), Trap> {
    if !subscribers(host, &event)?.any(|own| *own == subscriber) {
        host.state::<Events>().subscribers.entry(event).or_default().push(subscriber);
    }
    Ok(())
}

fn unsubscribe(host: &mut Host, event: Bytes, subscriber: Subscriber) -> Result<(), Trap> {
    let place = subscribers(host, &event)?.position(|own| *own == subscriber);
    if let (Some(place), Entry::Occupied(mut all)) = (place, host.state::<Events>().subscribers.entry(event))
    {
        all.get_mut().remove(place);
        if all.get().is_empty() {
            all.remove();
        }
    }
    Ok(())
}

#[nwnx(Events)]
fn subscribe_event(host: &mut Host, event: Bytes, text: Bytes) -> Result<(), Trap> {
    subscribe(host, event, Subscriber { text, wraps: None })
}

/// The plugin would only log a chunk that does not compile, each time that the event came.
#[nwnx(Events)]
fn subscribe_event_script_chunk(host: &mut Host, event: Bytes, text: Bytes, wraps: bool) -> Result<(), Trap> {
    host.check_chunk(&text, wraps)?.map_err(|error| Trap::Routine(host.readable(&error)))?;
    subscribe(host, event, Subscriber { text, wraps: Some(wraps) })
}

#[nwnx(Events)]
fn unsubscribe_event(host: &mut Host, event: Bytes, text: Bytes) -> Result<(), Trap> {
    unsubscribe(host, event, Subscriber { text, wraps: None })
}

#[nwnx(Events)]
fn unsubscribe_event_script_chunk(
    host: &mut Host,
    event: Bytes,
    text: Bytes,
    wraps: bool,
) -> Result<(), Trap> {
    unsubscribe(host, event, Subscriber { text, wraps: Some(wraps) })
}

#[nwnx(Events)]
fn unsubscribe_all_starting_with(host: &mut Host, prefix: Bytes) -> Result<(), Trap> {
    let mut work = 0;
    host.state::<Events>().subscribers.retain(|_, all| {
        work += Census::bytes_of(all) as u64;
        all.retain(|it| !it.text.starts_with(&prefix));
        !all.is_empty()
    });
    host.spend(work)
}

#[nwnx(Events)]
fn get_num_subscribers(host: &mut Host, event: Bytes) -> Result<i32, Trap> {
    Ok(subscribers(host, &event)?.len() as i32)
}

#[nwnx(Events)]
fn push_event_data(host: &mut Host, tag: Bytes, value: Bytes) {
    host.state::<Events>().next_data.insert(tag, value);
}

#[nwnx(Events)]
fn signal_event(host: &mut Host, event: Bytes, target: ObjectId) -> Result<bool, Trap> {
    let data = take(&mut host.state::<Events>().next_data);
    dispatch(host, event, target, data)
}

#[nwnx(Events)]
fn get_event_data(host: &mut Host, tag: Bytes) -> Option<Bytes> {
    Some(host.state::<Events>().running.last()?.data.get(&tag)?.clone())
}

#[nwnx(Events)]
fn get_current_event(host: &mut Host) -> Option<Bytes> {
    Some(host.state::<Events>().running.last()?.name.clone())
}

#[nwnx(Events)]
fn skip_event(host: &mut Host) -> Result<(), Trap> {
    let event = host.state::<Events>().running.last_mut();
    event.map(|event| event.is_skipped = true).ok_or_else(|| Trap::Routine("no event is running".into()))
}

#[nwnx(Events)]
fn toggle_dispatch_list_mode(host: &mut Host, event: Bytes, text: Bytes, is_on: bool) {
    let lists = &mut host.state::<Events>().dispatch_lists;
    match is_on {
        true => _ = lists.entry((event, text)).or_default(),
        false => _ = lists.remove(&(event, text)),
    }
}

#[nwnx(Events)]
fn add_object_to_dispatch_list(host: &mut Host, event: Bytes, text: Bytes, object: ObjectId) -> Option<()> {
    host.state::<Events>().dispatch_lists.get_mut(&(event, text)).map(|list| _ = list.insert(object))
}

#[nwnx(Events)]
fn remove_object_from_dispatch_list(
    host: &mut Host,
    event: Bytes,
    text: Bytes,
    object: ObjectId,
) -> Option<()> {
    host.state::<Events>().dispatch_lists.get_mut(&(event, text)).map(|list| _ = list.remove(&object))
}

weigh! {
    Events { subscribers, dispatch_lists, next_data }
    Subscriber { text }
}
