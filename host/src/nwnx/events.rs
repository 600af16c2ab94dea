//! The Events plugin: who subscribes to what, and the events that are being handled.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};
use std::mem::{replace, take};
use std::slice::Iter;

use nwhost_types::{Bytes, Census, ObjectId, weigh};
use nwhost_world::{Hook, HookData, HookEvent, HookKind};

use crate::{Host, Trap, nwnx};

#[derive(Clone, Default)]
struct Events {
    subscribers: BTreeMap<Bytes, Vec<Subscriber>>,
    /// The only objects that a subscriber hears an event on, by the event and the subscriber's text.
    dispatch_lists: BTreeMap<(Bytes, Bytes), BTreeSet<ObjectId>>,
    /// The only spells or the like that an event is raised for, by its name with no ending.
    whitelists: BTreeMap<Bytes, BTreeSet<i32>>,
    /// Whether the whitelist that starts on has been turned on.
    has_watched_handlers: bool,
    next_data: HookData,
    /// The events that are being handled, innermost last.
    running: Vec<Event>,
}

#[derive(Clone, PartialEq)]
struct Subscriber {
    /// A script's name, or a chunk.
    text: Bytes,
    /// For a chunk, whether it is the body of `main`.
    wraps: Option<bool>,
}

#[derive(Clone, Default)]
struct Event {
    name: Bytes,
    data: HookData,
    is_skipped: bool,
    result: Bytes,
    /// Whether a server would obey a skip, and our rule has not waited for one.
    is_late: bool,
}

impl Host {
    /// The game's events that have subscribers, and that this host never raises.
    pub(crate) fn silent_nwnx_events(&self) -> Vec<Bytes> {
        let is_silent = |name: &&Bytes| {
            name.starts_with(b"NWNX_") && HookEvent::named(name).is_none() && is_of_engine(name)
        };
        let subscribers = self.existing_state::<Events>().into_iter().flat_map(|events| &events.subscribers);
        subscribers.map(|(name, _)| name).filter(is_silent).cloned().collect()
    }

    /// Whether the scripts of an event are running, however far out.
    pub(crate) fn is_handling(&mut self, event: HookEvent) -> bool {
        self.state::<Events>().running.iter().any(|own| HookEvent::named(&own.name) == Some(event))
    }

    /// Runs the subscribers of one of a hook's phases, and leaves their answer in it.
    pub(super) fn run_subscribers(&mut self, hook: &mut Hook, is_after: bool) {
        let (name, events) = (Bytes::from(hook.event.full_name(is_after)), self.state::<Events>());
        let whitelist = hook.id.zip(events.whitelists.get(&whitelist_name(hook.event)));
        if !events.subscribers.contains_key(&name) || whitelist.is_some_and(|(id, ids)| !ids.contains(&id)) {
            return;
        }
        let outcome = hook.outcome.iter().filter(|_| is_after);
        let data = hook.data.iter().chain(outcome).map(|(tag, value)| (tag.clone(), value.clone())).collect();
        let can_skip = !is_after && hook.event.kind() != HookKind::Fixed;
        let event = Event { name, data, is_late: can_skip && hook.is_late, ..Event::default() };
        // A script that has passed a limit ends at its next routine, so the trap need not be passed on.
        if let Ok(answered) = dispatch(self, event, hook.object) {
            (hook.is_skipped, hook.result) = (can_skip && answered.is_skipped, answered.result);
        }
    }
}

/// Whether a name is like those that a server raises, and not one that a module has made up.
fn is_of_engine(name: &[u8]) -> bool {
    name.starts_with(b"NWNX_ON_") || name.ends_with(b"_BEFORE") || name.ends_with(b"_AFTER")
}

fn whitelist_name(event: HookEvent) -> Bytes {
    format!("NWNX_ON_{}", event.name()).into()
}

/// Runs an event's subscribers, and gives the event back with their answer.
fn dispatch(host: &mut Host, event: Event, target: ObjectId) -> Result<Event, Trap> {
    let mut subscribers: Vec<_> = subscribers(host, &event.name)?.cloned().collect();
    let events = host.state::<Events>();
    subscribers.retain(|it| {
        let list = events.dispatch_lists.get(&(event.name.clone(), it.text.clone()));
        list.is_none_or(|objects| objects.contains(&target))
    });
    events.running.push(event);
    let outcome = subscribers.iter().try_for_each(|Subscriber { text, wraps }| {
        match *wraps {
            None => host.execute_script(text, target),
            Some(wraps) => _ = host.execute_chunk(text, wraps, target)?,
        }
        Ok(())
    });
    let event = host.state::<Events>().running.pop().expect("it was pushed above");
    outcome.map(|()| event)
}

/// Tells the world whether the event of a name has any subscriber, in either phase.
fn update_hook(host: &mut Host, name: &[u8]) {
    if let Some(event) = HookEvent::named(name) {
        let subscribers = &host.state::<Events>().subscribers;
        let is_hooked = [false, true]
            .into_iter()
            .any(|is_after| subscribers.contains_key(&Bytes::from(event.full_name(is_after))));
        host.world.set_hooked(event, is_hooked);
    }
}

fn running_event(host: &mut Host) -> Result<&mut Event, Trap> {
    host.state::<Events>().running.last_mut().ok_or_else(|| Trap::Routine("no event is running".into()))
}

/// An event's subscribers. The script pays for a look at each.
fn subscribers<'a>(host: &'a mut Host, event: &Bytes) -> Result<Iter<'a, Subscriber>, Trap> {
    let work = host.state::<Events>().subscribers.get(event).map_or(0, Census::bytes_of);
    host.spend(work as u64)?;
    Ok(host.state::<Events>().subscribers.get(event).map(|all| all.iter()).unwrap_or_default())
}

fn subscribe(host: &mut Host, event: Bytes, subscriber: Subscriber) -> Result<(), Trap> {
    if !subscribers(host, &event)?.any(|own| *own == subscriber) {
        host.state::<Events>().subscribers.entry(event.clone()).or_default().push(subscriber);
    }
    let events = host.state::<Events>();
    if HookEvent::named(&event) == Some(HookEvent::RunEventScript)
        && !replace(&mut events.has_watched_handlers, true)
    {
        events.whitelists.entry(whitelist_name(HookEvent::RunEventScript)).or_default();
    }
    update_hook(host, &event);
    Ok(())
}

fn unsubscribe(host: &mut Host, event: Bytes, subscriber: Subscriber) -> Result<(), Trap> {
    let place = subscribers(host, &event)?.position(|own| *own == subscriber);
    if let (Some(place), Entry::Occupied(mut all)) =
        (place, host.state::<Events>().subscribers.entry(event.clone()))
    {
        all.get_mut().remove(place);
        if all.get().is_empty() {
            all.remove();
        }
    }
    update_hook(host, &event);
    Ok(())
}

/// The engine raises [most events](../engine/nwnx_events.md), and the summary lists a subscription to any other.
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
    let (mut work, mut emptied) = (0, Vec::new());
    host.state::<Events>().subscribers.retain(|event, all| {
        work += Census::bytes_of(all) as u64;
        all.retain(|it| !it.text.starts_with(&prefix));
        emptied.extend(all.is_empty().then(|| event.clone()));
        !all.is_empty()
    });
    emptied.iter().for_each(|event| update_hook(host, event));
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

/// Runs an event's subscribers at once, with the data that has been pushed. False if one of them skipped it.
#[nwnx(Events)]
fn signal_event(host: &mut Host, event: Bytes, target: ObjectId) -> Result<bool, Trap> {
    let data = take(&mut host.state::<Events>().next_data);
    Ok(!dispatch(host, Event { name: event, data, ..Event::default() }, target)?.is_skipped)
}

#[nwnx(Events)]
fn get_event_data(host: &mut Host, tag: Bytes) -> Option<Bytes> {
    Some(host.state::<Events>().running.last()?.data.get(&tag)?.clone())
}

#[nwnx(Events)]
fn get_current_event(host: &mut Host) -> Option<Bytes> {
    Some(host.state::<Events>().running.last()?.name.clone())
}

/// Where a step could not wait for its event, as when death ends a polymorph, the summary says that the skip was lost.
#[nwnx(Events)]
fn skip_event(host: &mut Host) -> Result<(), Trap> {
    let event = running_event(host)?;
    event.is_skipped = true;
    if event.is_late {
        let loss = format!("{} could not be skipped, since its step was part of another", event.name);
        host.warn_of_loss(&loss);
    }
    Ok(())
}

#[nwnx(Events)]
fn set_event_result(host: &mut Host, result: Bytes) -> Result<(), Trap> {
    running_event(host).map(|event| event.result = result)
}

/// Whitelists work for `NWNX_ON_CAST_SPELL`, `NWNX_ON_SPELL_FAILED` and `NWNX_ON_RUN_EVENT_SCRIPT`.
#[nwnx(Events)]
fn toggle_id_whitelist(host: &mut Host, event: Bytes, is_on: bool) {
    toggle(&mut host.state::<Events>().whitelists, event, is_on);
}

#[nwnx(Events)]
fn add_id_to_whitelist(host: &mut Host, event: Bytes, id: i32) -> Option<()> {
    host.state::<Events>().whitelists.get_mut(&event).map(|ids| _ = ids.insert(id))
}

#[nwnx(Events)]
fn remove_id_from_whitelist(host: &mut Host, event: Bytes, id: i32) -> Option<()> {
    host.state::<Events>().whitelists.get_mut(&event).map(|ids| _ = ids.remove(&id))
}

/// Turns a list on, and leaves what it holds if it is on already, or else forgets it.
fn toggle<K: Ord, T>(lists: &mut BTreeMap<K, BTreeSet<T>>, key: K, is_on: bool) {
    match is_on {
        true => _ = lists.entry(key).or_default(),
        false => _ = lists.remove(&key),
    }
}

#[nwnx(Events)]
fn toggle_dispatch_list_mode(host: &mut Host, event: Bytes, text: Bytes, is_on: bool) {
    toggle(&mut host.state::<Events>().dispatch_lists, (event, text), is_on);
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
    Events { subscribers, dispatch_lists, whitelists, next_data }
    Subscriber { text }
}
