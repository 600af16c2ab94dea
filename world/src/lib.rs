//! The simulated module: objects, areas, the clock, the queues and the event log.
//! Invariant: the world never runs a script. It returns the work that is due, and the host runs it.
//!
//! # Where to start
//!
//! 1. A [`Module`] is the plan, with a [`Blueprint`] for each object. [`World::new`] builds a running world from it.
//! 2. [`World::next_work`] moves time on and returns the next [`Work`], such as a script to run.
//! 3. That script's routines read and change the world, and what happens goes into the [`Log`].
//!
//! # What is exported
//!
//! - **State**, which the [`World`] holds: [`Objects`], [`Tables`], [`Scheduler`], [`Players`] and the like.
//! - **Rules**, in groups that borrow only the state that they need. `world.doors()` lends [`Doors`], and
//!   `world.stats(id)` lends [`Stats`]. `subsystem.rs` explains how a group is declared.
//! - **Plain data** that passes in and out, such as an [`Action`], a [`Sheet`] or an [`Entry`].
//! - **The game's [`constants`]**, under their own names.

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

#[macro_use]
mod subsystem;

mod actions;
mod areas;
mod conversations;
mod creatures;
mod events;
mod hooks;
mod kernel;
mod nwn2;
mod objects;
mod players;
mod rules;
mod senses;
mod tables;
mod world;

pub use actions::interactions::Interaction;
pub use actions::queue::Actions;
pub use actions::resting::RestStage;
pub use actions::{Action, Goal};
pub use areas::area::Areas;
pub use areas::doors::Doors;
pub use areas::encounters::{EncounterCreature, EncounterList};
pub use areas::floor::tileset::Tileset;
pub use areas::floor::{Lack, OpenFloor, SharedFloor, TileMap};
pub use areas::instances::DestroyAreaError;
pub use areas::nearest::{Criterion, NearestAmong};
pub use areas::search::{Collection, Form, Search, Shape};
pub use areas::tiles::{Detail, Tile, TileField, Tiles, tile_under};
pub use areas::trap_skills::TrapWork;
pub use areas::traps::{TrapSpec, TrapState, Traps};
pub use areas::walking::Navigation;
pub use conversations::beginnings::Participants;
pub use conversations::listen_patterns::TooLong;
pub use conversations::speech::{Line, Listeners, Speaking, Volume};
pub use conversations::tokens::Tokens;
pub use conversations::{Conversation, ConversationId, Conversations, Dialogs, Reply, Stage};
pub use creatures::factions::{Attitude, Factions, FactionsMut};
pub use creatures::feat_benefits::FeatBenefit;
pub use creatures::leveling::Leveling;
pub use creatures::parties::Parties;
pub use creatures::sheet::Sheets;
pub use creatures::skill_feats::SkillFeat;
pub use creatures::{
    Associate, ClassLevels, LevelStats, Memorized, Sheet, SpecialAbility, SpellLevel, SpellSource,
};
pub use events::event_scripts::{EventScripts, EventSlot, ObjectKind};
pub use events::scheduler::Scheduler;
pub use events::signals::{
    Activation, Chat, Disturbance, Disturbed, Events, ItemEvent, LastEvent, LastModuleEvent, Speech,
    SpellCast,
};
pub use events::tasks::{Cause, Work};
pub use hooks::{EventValue, Hook, HookData, HookEvent, HookKind, Payload, Phases};
pub use kernel::calendar::{Calendar, Date, DayPart};
pub use kernel::clock::{Clock, milliseconds};
pub use kernel::log::{Entry, Field, Label, Log, LogKind, LogKinds, Logger};
pub use kernel::meter::{LimitError, Limits, Meter};
pub use kernel::shared::Shared;
#[doc(inline)]
pub use nwhost_api::constants;
pub use nwhost_types::Random;
pub use nwn2::cutscenes::Cutscenes;
pub use nwn2::roster::{Companions, Roster, RosterView};
pub use nwn2::travel::Travel;
pub use nwn2::{Arrival, GlobalKind, Globals, RosterMember};
pub use objects::attributes::{Attribute, Attributes, Definition, Storage};
pub use objects::blueprints::{Blueprint, Faction, InventoryEntry, ItemTraits, Lock, Speed, Variables};
pub use objects::changes::{Footprint, Motion};
pub use objects::lifecycle::{Lifecycle, Text};
pub use objects::module_plan::{AreaPlan, Module, Placement, Point, Start};
pub use objects::object::{Account, Creature, Fixture, Object};
pub use objects::plugin_values::{Adjustment, PERSISTENT_VALUE, PluginNumber, PluginValue, Wielding};
pub use objects::saving::Saving;
pub use objects::store::Objects;
pub use objects::uuids::{UuidTable, Uuids};
pub use players::client::{Client, Clients, Input};
pub use players::joining::{Player, Players};
pub use players::journal::{Journals, Readers};
pub use players::nui::{WHOLE_WINDOW, Wanted, Widget, Window, WindowEvent};
pub use rules::combat::dice::Rolls;
pub use rules::combat::rounds::Combat;
pub use rules::combat::weapon_rules::{WeaponFeat, WeaponRules};
pub use rules::combat::{
    AttackOverrides, AttackReport, CombatState, DamageAmounts, DamageReport, Mode, Outcome, Save, SaveResult,
    USUAL_BONUS_ATTACKS,
};
pub use rules::effects::{
    EXPIRY_SCRIPT, EffectScriptType, EffectState, EngineForm, LINK_TYPE, effect_float, effect_integer,
    effect_object, effect_type, versus_index,
};
pub use rules::items::inventory::Items;
pub use rules::items::{Armor, Inventories, ItemStats, daily_uses, stock_property};
pub use rules::spells::{CastSource, Casting, Exclusions, SpellCheck, SpellOrder};
pub use rules::stats::{BonusLimits, Stats};
pub use senses::{Perceived, Perceiver, Perception, Senses};
pub use tables::game_data::{Blueprints, GameData, Lookup, MissingData, Tables};
pub use tables::rule_changes::RuleChanges;
pub use tables::rule_resources::RULE_RESOURCES;
pub use world::{Chance, Settings, World, WorldSnapshot};

// What most rules need, and no other crate.
use actions::{Attempt, Progress, Step, TICK_MS};
use areas::placement::Place;
use areas::search::Searches;
use creatures::factions::FactionTable;
use creatures::feat_benefits::FeatBenefits;
use creatures::offenses::Offense;
use events::signals::Signal;
use events::tasks::Task;
use players::journal::QuestDates;
use rules::combat::FixedD20s;
use rules::combat::rounds::ROUND_MS;
