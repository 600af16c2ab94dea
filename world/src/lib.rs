//! The simulated module: objects, areas, the clock, the queues and the event log.
//! Invariant: the world never runs a script. It returns the work that is due, and the host runs it.

/// Declares an enum whose variants have names that users read and write.
macro_rules! named_enum {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }
    };
}

mod actions;
mod agenda;
mod area;
mod attributes;
mod auras;
mod calendar;
mod changes;
mod client;
mod clock;
mod combat;
mod conversations;
mod creatures;
mod deeds;
mod description;
mod doors;
mod effects;
mod encounters;
mod factions;
mod finding;
mod floor;
mod game_data;
mod geometry;
mod grid;
mod health;
mod instances;
mod items;
mod journal;
mod lifecycle;
mod limits;
mod log;
mod magic;
mod memory;
mod nearest;
mod nwn2;
mod object;
mod overrides;
mod pattern;
mod perception;
mod place;
mod players;
mod random;
mod resting;
mod roaming;
mod rules;
mod saving;
mod scenery;
mod shared;
mod signals;
mod slots;
mod speech;
mod tags;
mod trace;
mod traps;
mod uuids;
mod visitors;
mod walking;
mod windows;
mod work;
mod world;
mod zones;

pub use actions::{Action, Goal};
pub use attributes::{Attribute, Attributes, Definition, Storage};
pub use calendar::{Calendar, Date, DayPart};
pub use changes::{Footprint, Motion};
pub use client::{Client, Input};
pub use combat::{BonusLimits, Fight, Mode, Outcome, Overrides, Save, SaveResult, TrapWork};
pub use conversations::{Conversation, ConversationId, Reply, Stage};
pub use creatures::{Associate, ClassLevels, Memorised, Sheet, SpecialAbility, SpellLevel, SpellSource};
pub use deeds::Deed;
pub use description::{
    AreaPlan, Belonging, Blueprint, Faction, ItemTraits, Lock, Module, Placement, Player, Point, Speed,
    Start, Variables,
};
pub use effects::{ANY_RACE, Occasion, effect_type, versus_index};
pub use encounters::{Recruit, Roster};
pub use factions::Stance;
pub use finding::{Collection, Form, Shape};
pub use game_data::{GameData, Gaps, Lookup};
pub use instances::Refusal;
pub use items::{Armour, stock_property};
pub use lifecycle::Text;
pub use limits::{LimitError, Limits, Usage};
pub use log::{Entry, Field, Label, LogKind, LogKinds};
pub use magic::{Casting, Exclusions, Means, Order, Ward};
pub use nearest::{Among, Criterion};
pub use nwn2::{Arrival, GlobalKind, RosterMember};
pub use object::{Account, Creature, Fixture, Object};
pub use pattern::TooLong;
pub use perception::{Perceived, Senses};
pub use random::Random;
pub use resting::RestStage;
pub use scenery::{Detail, Tile, TileField};
pub use shared::Shared;
pub use signals::{
    Activation, Chat, Disturbance, Disturbed, Handling, LastEvent, LastModuleEvent, Speech, SpellCast,
};
pub use slots::{EventScripts, ObjectKind, Slot};
pub use speech::Volume;
pub use traps::Snare;
pub use windows::{WHOLE_WINDOW, Wanted, Widget, Window, WindowEvent};
pub use work::{Cause, Work, milliseconds};
pub use world::{Settings, World};
