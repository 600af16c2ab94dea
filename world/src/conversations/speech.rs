//! Speaking, and listening for patterns.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use nwhost_types::{Bytes, Census, Dialect, ObjectId};

use super::listen_patterns::Pattern;
use crate::{EventSlot, Field, HookEvent, LogKind, ObjectKind, Objects, Payload, Signal, Speech, TooLong};

named_enum! {
    /// How loudly a line is said, in the order of `TALKVOLUME_*`.
    #[derive(Default)]
    pub enum Volume {
        #[default]
        Talk = "talk",
        Whisper = "whisper",
        Shout = "shout",
        SilentTalk = "silent_talk",
        SilentShout = "silent_shout",
        Party = "party",
        Tell = "tell",
    }
}

impl Volume {
    /// A number that is no `TALKVOLUME_*` counts as talk.
    pub fn from_constant(constant: i32) -> Self {
        usize::try_from(constant).ok().and_then(|index| Self::ALL.get(index)).copied().unwrap_or_default()
    }

    /// NWN2's `CHAT_MODE_*`.
    pub fn chat_mode(self) -> i32 {
        match self {
            Self::Talk | Self::SilentTalk => 1,
            Self::Shout => 2,
            Self::Whisper => 3,
            Self::Tell => 4,
            Self::Party => 6,
            Self::SilentShout => 14,
        }
    }

    /// How far it carries from a player, unless it covers the module.
    pub fn range(self) -> Option<f32> {
        match self {
            Self::Shout | Self::SilentShout => None,
            Self::Whisper => Some(3.0),
            _ => Some(20.0),
        }
    }
}

/// A line on its way to the clients, as the script of NWNX's Chat plugin sees it.
#[derive(Clone)]
pub struct Line {
    pub sender: ObjectId,
    /// The one player whom it is for, if it is not for all in earshot.
    pub target: ObjectId,
    pub text: Bytes,
    pub volume: Volume,
}

/// The objects that listen for patterns, so that a spoken line need not try all others. Each object keeps its own
/// patterns.
#[derive(Clone, Default)]
pub struct Listeners {
    all: BTreeSet<ObjectId>,
}

impl Listeners {
    pub(crate) fn remove(&mut self, id: ObjectId) {
        self.all.remove(&id);
    }

    pub fn contains(&self, id: ObjectId) -> bool {
        self.all.contains(&id)
    }
}

impl Objects {
    /// Whether a listening pattern covers a whole text.
    pub fn test_pattern(&self, source: &[u8], text: &[u8]) -> Result<bool, TooLong> {
        Ok(self.compile_pattern(source)?.matches(text, &self.meter)?.is_some())
    }

    fn compile_pattern(&self, source: &[u8]) -> Result<Pattern, TooLong> {
        Pattern::new(source).inspect(|_| self.meter.scan(source.len()))
    }
}

subsystem! {
    /// Says a line aloud, and tells those who listen for it.
    pub struct Speaking = speech();
    changes objects: Objects, scheduler: Scheduler, log: Log, listeners: Listeners;
    used by Clients, Parties;
}

impl Speaking<'_> {
    /// Says something over a chat channel, unless the script of NWNX's Chat plugin skips it. We assume that silent talk
    /// has no channel.
    pub fn say(&mut self, speaker: ObjectId, text: &[u8], volume: Volume) {
        if volume != Volume::SilentTalk
            && let Some(hook) = self.scheduler.hook(HookEvent::Chat, speaker)
        {
            let line = Line { sender: speaker, target: ObjectId::INVALID, text: text.into(), volume };
            let hook = hook.with_payload(Payload::Line(line.clone()));
            return self
                .scheduler
                .defer_unless_skipped(hook, move |world| world.speech().speak(speaker, &line.text, volume));
        }
        self.speak(speaker, text, volume);
    }

    /// Says something now. Each listener in earshot gets OnConversation for its first pattern that matches.
    pub fn speak(&mut self, speaker: ObjectId, text: &[u8], volume: Volume) {
        if matches!(self.objects.kind(speaker), None | Some(ObjectKind::Trigger)) {
            return;
        }
        if self.log.wants(LogKind::Speak) {
            let field = (volume != Volume::Talk).then(|| ("volume", Field::Text(volume.name().into())));
            self.log().write(LogKind::Speak, speaker, text, field.into_iter().collect());
        }
        for listener in self.in_earshot(speaker, volume) {
            if self.objects.may_grow()
                && let Some(speech) = self.hear(listener, speaker, text)
            {
                // Each listener gets its own copy of the words.
                self.objects.meter.allocate(Census::bytes_of(&speech));
                self.scheduler.signal(listener, Signal::Spoken(speech));
            }
        }
    }

    pub fn set_listening(&mut self, id: ObjectId, listening: bool) {
        if listening && self.objects.is_valid(id) {
            self.listeners.all.insert(id);
        } else {
            self.listeners.all.remove(&id);
        }
    }

    /// Sets the pattern with a number, in place of any that had it.
    pub fn set_listen_pattern(&mut self, id: ObjectId, source: &[u8], number: i32) -> Result<(), TooLong> {
        let pattern = self.objects.compile_pattern(source)?;
        self.objects.meter.allocate(Census::bytes_of(&pattern));
        if let Some(object) = self.objects.get_mut(id) {
            let patterns = &mut object.texts.get_or_insert_default().patterns;
            match patterns.iter_mut().find(|entry| entry.0 == number) {
                Some(entry) => entry.1 = pattern,
                None => patterns.push((number, pattern)),
            }
        }
        Ok(())
    }

    /// The listeners that a line reaches, from west to east (measured by OpenWinter).
    fn in_earshot(&self, speaker: ObjectId, volume: Volume) -> Vec<ObjectId> {
        let objects = &*self.objects;
        let is_nwn2 = objects.dialect() == Dialect::Nwn2;
        if is_nwn2 || objects.is_player(speaker) || objects.location(speaker).is_none() {
            let listeners = self.listeners_within(speaker, volume.range());
            return if is_nwn2 { listeners } else { self.west_to_east(listeners) };
        }
        // To a creature, the volume of an NPC or a placeable makes no difference (measured by OpenWinter).
        let range = volume.range().map(|range| range.max(objects.longest_hearing(speaker)));
        let mut listeners = self.listeners_within(speaker, range);
        listeners.retain(|&id| match (objects.creature(id), objects.creature(speaker)) {
            (Some(_), Some(_)) => objects.hears_speaker(id, speaker),
            (Some(_), None) => objects.is_within_hearing(id, speaker),
            (None, _) => volume.range().is_none_or(|range| self.is_within(id, speaker, range)),
        });
        self.west_to_east(listeners)
    }

    /// The listeners within a range of the speaker, or with none all of them.
    fn listeners_within(&self, speaker: ObjectId, range: Option<f32>) -> Vec<ObjectId> {
        const FEW: usize = 32;
        let listeners = self.listeners.all.iter().copied();
        match range {
            None => listeners.inspect(|_| self.objects.meter.visit(1)).collect(),
            Some(range) if listeners.len() <= FEW => {
                listeners.filter(|&id| self.is_within(id, speaker, range)).collect()
            }
            Some(range) => {
                let mut near = self.objects.within(speaker, -1, range);
                near.retain(|&id| self.listeners.contains(id));
                near
            }
        }
    }

    fn is_within(&self, id: ObjectId, speaker: ObjectId, range: f32) -> bool {
        self.objects.distance(id, speaker).is_some_and(|distance| distance <= range)
    }

    /// We assume that of two that stand equally far east the newer comes first, as it does in perception.
    fn west_to_east(&self, mut listeners: Vec<ObjectId>) -> Vec<ObjectId> {
        listeners.sort_by_cached_key(|&id| (self.objects.position(id).x.abs().to_bits(), Reverse(id)));
        listeners
    }

    fn hear(&self, listener: ObjectId, speaker: ObjectId, text: &[u8]) -> Option<Speech> {
        let listener =
            self.objects.get(listener).filter(|object| object.id != speaker && !object.is_dead())?;
        listener.scripts.get(EventSlot::Conversation)?;
        let meter = &self.objects.meter;
        listener.patterns().iter().take_while(|_| !meter.is_spent()).find_map(|(number, pattern)| {
            let substrings = pattern.matches(text, meter).ok()??.into_iter().map(Bytes::from).collect();
            Some(Speech { speaker, pattern: *number, substrings })
        })
    }
}
