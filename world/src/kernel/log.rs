//! The event log: a stream of entries that the host takes as they come.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use nwhost_types::{Encoded, ObjectId, Vector};

use crate::Objects;

named_enum! {
    /// What an entry reports. The comments give its text and its fields.
    pub enum LogKind {
        /// The words; `volume` unless it is plain talk, and `dialogue` in a conversation.
        Speak = "speak",
        /// The words, as sent to the object, which is a player.
        Message = "message",
        Print = "print",
        Error = "error",
        /// A query failed, and its script went on; why. `script`, `file`, `line`, `column`.
        SqlError = "sql_error",
        /// A call of a recorded routine, or one that goes to a test's mock.
        Call = "call",
        /// A call that goes to a stub.
        Stub = "stub",
        /// `type`; then `area` and `at`, or `holder`.
        Create = "create",
        Destroy = "destroy",
        Join = "join",
        Leave = "leave",
        /// `target`: an area, a trigger or an area of effect.
        Enter = "enter",
        Exit = "exit",
        /// One straight stretch begins: `at`, `to`, `ms`.
        Walk = "walk",
        /// A walk was cut short: `at`.
        Halt = "halt",
        /// A move ended as planned: `target` if it was to an object, and `at`.
        Arrive = "arrive",
        /// `target` if it was to an object; `area`, `at`.
        Jump = "jump",
        /// `target`: a closed door.
        Blocked = "blocked",
        /// `target`: what was opened. Closing, locking, unlocking and using have that field too.
        Open = "open",
        Close = "close",
        Lock = "lock",
        Unlock = "unlock",
        Use = "use",
        /// `target`: the seat.
        Sit = "sit",
        /// `animation`: its number.
        Animate = "animate",
        /// `target`: the item. Losing, equipping and unequipping have that field too.
        Acquire = "acquire",
        Lose = "lose",
        Equip = "equip",
        Unequip = "unequip",
        /// `item`, and `target` if there is one.
        Activate = "activate",
        /// The dialogue's name; `target`: the player.
        Converse = "converse",
        /// `replies`: what the player may say.
        Offer = "offer",
        /// A player's conversation is over; "aborted" if it was. `target`: its owner.
        Part = "part",
        /// How it came out; `target`, `roll`.
        Attack = "attack",
        /// `spell`: its number; `target`.
        Cast = "cast",
        /// `amount`, and `source` if there is one.
        Damage = "damage",
        Die = "die",
        /// How it came out; `save`, `roll`, `dc`.
        Save = "save",
        /// A lasting effect begins or ends: `effect`, and `source` if there is one.
        Effect = "effect",
        EffectEnd = "effect_end",
        /// `visual`: its number; `at` if it plays at a place in the object, which is then an area.
        Visual = "visual",
        /// `amount`: the change, which may be negative.
        Experience = "experience",
        /// `level`: the new one.
        Level = "level",
        /// The quest's tag; `entry`, which is 0 when the quest is removed.
        Journal = "journal",
        /// The clock was set; the new date and time.
        Clock = "clock",
        /// A script ended the game; the closing movie, if any.
        End = "end",
        /// The server has restarted, or has gone on to another module; the name that `StartNewModule` was given.
        Load = "load",
        /// An action was dropped; why.
        ActionFailed = "action_failed",
        /// Something that the game passes over in silence; `command`, if that is a closure's function.
        Trace = "trace",
    }
}

/// A set of kinds of entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LogKinds(u64);

impl LogKinds {
    pub const ALL: Self = Self(u64::MAX);
    pub const NONE: Self = Self(0);

    pub fn contains(self, kind: LogKind) -> bool {
        self.0 & 1 << kind as u64 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl From<LogKind> for LogKinds {
    fn from(kind: LogKind) -> Self {
        Self::from_iter([kind])
    }
}

impl FromIterator<LogKind> for LogKinds {
    fn from_iter<I: IntoIterator<Item = LogKind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |set, kind| set | 1 << kind as u64))
    }
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub at_ms: u64,
    /// What the game's clock showed, with 60 minutes to the hour.
    pub minute_of_day: u16,
    pub kind: LogKind,
    /// Who did it, or to whom it happened.
    pub object: Option<Label>,
    pub text: Option<Encoded>,
    pub fields: Fields,
}

/// The details of an [`Entry`], by name.
type Fields = Vec<(&'static str, Field)>;

/// A named detail of an [`Entry`].
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Int(i64),
    Text(Encoded),
    Object(Label),
    Position(Vector),
    List(Vec<Field>),
}

/// How logs name an object. It displays as `Guard` for the first object with that tag, `Guard#2` for
/// the second, and so on. That stays the same when unrelated objects are added, as an id would not.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub id: ObjectId,
    pub tag: Encoded,
    /// The tag; or a player's name; or for an object with no tag, its kind.
    pub name: Encoded,
    /// Which of the objects with that name it is, counted from 1.
    pub ordinal: u32,
}

impl Label {
    pub fn is_player(&self) -> bool {
        self.id > ObjectId::INVALID
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ordinal {
            1 => self.name.fmt(f),
            ordinal => f.pad(&format!("{}#{ordinal}", self.name)),
        }
    }
}

/// The entries that the host has yet to take. The world only adds to it, and never reads it back. An entry of a kind
/// that the host does not listen to is never built.
#[derive(Clone, Default)]
pub struct Log {
    /// The kinds of entry that the host wants. The others cost nothing.
    kinds: LogKinds,
    entries: Vec<Entry>,
    /// While tracing, the functions of the commands that wait, by owner and by due time on the calendar.
    pub(super) traced_commands: BTreeMap<ObjectId, BTreeMap<i64, VecDeque<u32>>>,
}

impl Log {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn listen(&mut self, kinds: LogKinds) {
        self.kinds = kinds;
    }

    #[inline]
    pub fn wants(&self, kind: LogKind) -> bool {
        self.kinds.contains(kind)
    }

    /// The entries that have not been drained yet.
    pub fn entries(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Entry> {
        self.entries.drain(..)
    }
}

subsystem! {
    /// Adds entries to the log, with the time and with objects by their labels.
    pub struct Logger = log();
    changes log: Log;
    reads objects: Objects;
    used by Actions, Blueprints, Clients, Dialogs, Events, Inventories, Items, Journals, Leveling, Lifecycle, Rolls, Speaking;
}

impl Logger<'_> {
    /// Adds an entry, if the host listens to its kind.
    pub fn write(&mut self, kind: LogKind, object: ObjectId, text: &[u8], fields: Fields) {
        if self.log.wants(kind) {
            self.add_entry(kind, object, self.objects.code_page().text(text), fields);
        }
    }

    /// Logs a message of ours, which may hold letters that the game's code page lacks.
    pub fn message(&mut self, kind: LogKind, object: ObjectId, text: &str, fields: Fields) {
        if self.log.wants(kind) {
            self.add_entry(kind, object, text.into(), fields);
        }
    }

    fn add_entry(&mut self, kind: LogKind, object: ObjectId, text: Encoded, fields: Fields) {
        let has_text =
            !text.bytes.is_empty() || matches!(kind, LogKind::Speak | LogKind::Message | LogKind::Print);
        let (at_ms, minute_of_day) = (self.objects.now_ms(), self.objects.clock.minute_of_day());
        let (object, text) = (self.objects.label(object), has_text.then_some(text));
        self.log.entries.push(Entry { at_ms, minute_of_day, kind, object, text, fields });
    }

    /// Logs what an object did, and works out the fields only if they are wanted.
    #[inline]
    pub(crate) fn report<const N: usize>(
        &mut self,
        kind: LogKind,
        object: ObjectId,
        fields: impl FnOnce(&Objects) -> [(&'static str, Option<Field>); N],
    ) {
        if self.log.wants(kind) {
            let fields =
                fields(self.objects).into_iter().filter_map(|(name, field)| Some((name, field?))).collect();
            self.write(kind, object, b"", fields);
        }
    }

    /// Logs what one object did to another.
    pub(crate) fn report_target(&mut self, kind: LogKind, object: ObjectId, target: ObjectId) {
        self.report(kind, object, |objects| [("target", objects.field(target))]);
    }
}
