//! The state of one object. Public fields are those that no rule depends on being told about.

use std::sync::Arc;

use nwhost_types::{Bytes, ItemProperty, ObjectId, weigh};

use crate::actions::ActionQueue;
use crate::areas::area::Area;
use crate::areas::geometry::Segment;
use crate::areas::search::Cursor;
use crate::areas::triggers::Zone;
use crate::conversations::listen_patterns::Pattern;
use crate::creatures::Relations;
use crate::events::heartbeats::Heartbeat;
use crate::rules::effects::{AppliedEffect, Shape};
use crate::senses::Mind;
use crate::{
    Attribute, Attributes, Blueprint, EventScripts, Faction, ItemTraits, LastEvent, Lock, ObjectKind,
    Objects, Place, Random, Shared, Sheet,
};

pub(crate) const EQUIPMENT_SLOTS: usize = 18;

/// Anything that a script can hold an id of. What only some kinds need is boxed, and absent in the others.
#[derive(Clone)]
pub struct Object {
    pub(crate) id: ObjectId,
    pub(crate) kind: ObjectKind,
    pub(crate) tag: Bytes,
    pub(crate) ordinal: u32,
    pub(crate) blueprint: Arc<Blueprint>,
    pub(crate) scripts: EventScripts,
    pub(crate) random: Random,
    pub(crate) born_ms: u64,
    pub(crate) heartbeat: Option<Heartbeat>,
    pub(crate) awaits_spawn: bool,
    pub(crate) place: Place,
    pub(crate) hit_points: i32,
    pub(crate) faction: Faction,
    pub(crate) attributes: Shared<Attributes>,
    /// The serial of the item property that a script was last given.
    pub(crate) last_property: u32,
    pub plot: bool,
    pub destroyable: bool,
    pub commandable: bool,
    /// Who or what holds this item.
    pub(crate) holder: ObjectId,
    /// What this holds, apart from what it wears.
    pub(crate) inventory: Vec<ObjectId>,
    pub(crate) effects: Vec<AppliedEffect>,
    pub(crate) next_effect: usize,
    /// Walks an area's objects, a zone's residents or a holder's items. No object has two of those.
    pub(crate) cursor: Option<Box<Cursor>>,
    pub(crate) item: Option<Shared<ItemTraits>>,
    pub creature: Option<Box<Creature>>,
    pub fixture: Option<Box<Fixture>>,
    pub(crate) zone: Option<Box<Zone>>,
    pub(crate) area: Option<Box<Area>>,
    pub(crate) queue: Option<Box<ActionQueue>>,
    pub(crate) last: Option<Box<LastEvent>>,
    pub(crate) texts: Option<Box<Texts>>,
}

/// The part of an [`Object`] that only a creature has.
#[derive(Clone)]
pub struct Creature {
    pub(crate) sheet: Shared<Sheet>,
    pub immortal: bool,
    /// A bit for each `ACTION_MODE_*` that is on.
    pub(crate) action_modes: u32,
    pub(crate) mind: Box<Mind>,
    pub(crate) account: Option<Box<Account>>,
    pub(crate) equipment: Option<Box<[ObjectId; EQUIPMENT_SLOTS]>>,
    /// The triggers and areas of effect that it stands in.
    pub(crate) zones: Vec<ObjectId>,
    pub(crate) relations: Option<Box<Relations>>,
    pub(crate) combat: Option<Box<crate::CombatState>>,
    /// What effects and changes of outfit add to its greatest hit points.
    pub(crate) extra_hit_points: i32,
    pub(crate) shape: Option<Box<Shape>>,
    /// When an NPC's rest ends. A player's is an action.
    pub(crate) rests_until_ms: Option<u64>,
}

/// The person behind a player character.
#[derive(Clone)]
pub struct Account {
    pub name: Bytes,
    pub cd_key: Bytes,
    pub address: Bytes,
    pub dungeon_master: bool,
    /// Where NWNX has the character appear, until it has.
    pub(crate) spawn: Option<nwhost_types::Location>,
    /// The events that a script has bound or cleared since the player joined.
    pub(crate) rebound: Vec<crate::EventSlot>,
    pub(crate) client: crate::Client,
    /// The `OBJECT_TYPE_*` bits that the player's cursor waits for.
    pub(crate) target_types: i32,
    pub(crate) windows: crate::players::nui::Windows,
}

/// What doors, placeables and triggers have in common.
#[derive(Clone, Default)]
pub struct Fixture {
    pub useable: bool,
    pub lock: Lock,
    /// Where a script has made it lead, in place of the blueprint's link.
    pub link: Option<ObjectId>,
    /// What the blueprint's link named when it was first used.
    pub(crate) found_link: Option<ObjectId>,
    /// When a script last locked or unlocked it.
    pub(crate) lock_set_ms: Option<u64>,
    pub(crate) breakage: Option<crate::areas::broken_doors::Breakage>,
    pub(crate) open: bool,
    /// The gap that a door fills, once that has been asked for.
    pub(crate) doorway: std::cell::OnceCell<Option<Segment>>,
    pub(crate) last_sitter: ObjectId,
    pub trap: crate::TrapState,
}

/// The strings that scripts have given an object.
#[derive(Clone, Default)]
pub(crate) struct Texts {
    pub(crate) first_name: Option<Bytes>,
    pub(crate) last_name: Option<Bytes>,
    pub(crate) description: Option<Bytes>,
    /// Its listening patterns with their numbers, in the order that they were first set.
    pub(crate) patterns: Vec<(i32, Pattern)>,
}

impl Object {
    pub(crate) fn new(id: ObjectId, blueprint: Arc<Blueprint>, tag: Bytes, born_ms: u64) -> Self {
        let kind = blueprint.kind;
        let is_fixture = matches!(kind, ObjectKind::Door | ObjectKind::Placeable | ObjectKind::Trigger);
        Self {
            id,
            kind,
            tag,
            ordinal: 0,
            scripts: blueprint.events.clone(),
            random: Random::default(),
            born_ms,
            heartbeat: None,
            awaits_spawn: kind == ObjectKind::Creature
                && blueprint.attributes.number(Attribute::HasSpawned) == 0,
            place: Place::default(),
            hit_points: blueprint.starting_hit_points(),
            faction: blueprint.faction,
            attributes: blueprint.attributes.clone(),
            last_property: 0,
            plot: blueprint.plot,
            destroyable: blueprint.attributes.number(Attribute::Destroyable) != 0,
            commandable: true,
            holder: ObjectId::INVALID,
            inventory: Vec::new(),
            effects: Vec::new(),
            next_effect: 0,
            cursor: None,
            item: (kind == ObjectKind::Item).then(|| blueprint.item.clone()),
            creature: (kind == ObjectKind::Creature).then(|| Box::new(Creature::new(&blueprint))),
            fixture: is_fixture.then(|| Box::new(Fixture::new(&blueprint))),
            zone: matches!(kind, ObjectKind::Trigger | ObjectKind::Encounter)
                .then(|| Box::new(Zone::trigger(&blueprint.polygon))),
            area: None,
            queue: None,
            last: None,
            texts: None,
            blueprint,
        }
    }

    pub fn kind(&self) -> ObjectKind {
        self.kind
    }

    #[inline]
    pub fn tag(&self) -> &[u8] {
        &self.tag
    }

    /// What the object started as.
    pub fn blueprint(&self) -> &Blueprint {
        &self.blueprint
    }

    pub fn scripts(&self) -> &EventScripts {
        &self.scripts
    }

    pub fn first_name(&self) -> &[u8] {
        self.text(|texts| &texts.first_name).unwrap_or(&self.blueprint.name)
    }

    pub fn last_name(&self) -> &[u8] {
        self.text(|texts| &texts.last_name).unwrap_or(&self.blueprint.last_name)
    }

    pub fn name(&self) -> Vec<u8> {
        join_names(self.first_name(), self.last_name())
    }

    /// The blueprint's name, whatever scripts have set since.
    pub fn original_name(&self) -> Vec<u8> {
        self.blueprint.full_name()
    }

    pub fn description(&self) -> &[u8] {
        self.text(|texts| &texts.description).unwrap_or(&self.blueprint.description)
    }

    pub fn account(&self) -> Option<&Account> {
        self.creature.as_ref()?.account.as_deref()
    }

    pub fn is_player(&self) -> bool {
        self.id > ObjectId::INVALID
    }

    /// The hit points that it has now and at most, if it is of a kind that can be hurt.
    pub fn hit_points(&self) -> Option<(i32, i32)> {
        let creature = self.creature.as_ref();
        let gained = creature.map_or(0, |it| it.sheet.gained_hit_points.saturating_add(it.extra_hit_points));
        self.can_be_hurt().then(|| (self.hit_points, self.blueprint.hit_points.saturating_add(gained).max(1)))
    }

    pub(crate) fn can_be_hurt(&self) -> bool {
        matches!(self.kind, ObjectKind::Creature | ObjectKind::Door | ObjectKind::Placeable)
    }

    /// Whether it has no hit points left, which is true of a dying player too.
    pub fn is_dead(&self) -> bool {
        self.hit_points <= 0
    }

    pub fn is_open(&self) -> bool {
        self.fixture.as_ref().is_some_and(|fixture| fixture.open)
    }

    /// The name that logs use, and that the ordinal counts.
    pub(crate) fn log_name(&self) -> Bytes {
        match (self.is_player(), self.tag.is_empty()) {
            (true, _) => self.original_name().into(),
            (false, true) => self.kind.name().into(),
            (false, false) => self.tag.clone(),
        }
    }

    pub(crate) fn patterns(&self) -> &[(i32, Pattern)] {
        self.texts.as_ref().map_or(&[], |texts| &texts.patterns)
    }

    /// An item's properties, including temporary ones whose time is up.
    pub(crate) fn properties(&self) -> &[ItemProperty] {
        self.item.as_ref().map_or(&[], |item| &item.properties)
    }

    fn text(&self, field: impl Fn(&Texts) -> &Option<Bytes>) -> Option<&[u8]> {
        field(self.texts.as_ref()?).as_deref()
    }
}

pub(super) fn join_names(first: &[u8], last: &[u8]) -> Vec<u8> {
    let space: &[u8] = if first.is_empty() || last.is_empty() { b"" } else { b" " };
    [first, space, last].concat()
}

impl Objects {
    /// Whether an object is a player's character that still exists.
    pub fn is_player(&self, id: ObjectId) -> bool {
        self.get(id).is_some_and(Object::is_player)
    }

    pub fn is_plot(&self, id: ObjectId) -> bool {
        self.get(id).is_some_and(|object| object.plot)
    }

    /// The item that a creature wears in an `INVENTORY_SLOT_*`.
    pub fn worn(&self, id: ObjectId, slot: i32) -> Option<ObjectId> {
        let slots = self.creature(id)?.equipment.as_ref()?;
        slots.get(usize::try_from(slot).ok()?).copied().filter(|&item| item != ObjectId::INVALID)
    }
}

impl Creature {
    fn new(blueprint: &Blueprint) -> Self {
        Self {
            sheet: blueprint.creature.clone(),
            immortal: blueprint.immortal,
            action_modes: 0,
            mind: Box::default(),
            account: None,
            equipment: None,
            zones: Vec::new(),
            relations: None,
            combat: None,
            extra_hit_points: 0,
            shape: None,
            rests_until_ms: None,
        }
    }
}

impl Fixture {
    fn new(blueprint: &Blueprint) -> Self {
        Self {
            useable: blueprint.useable,
            lock: blueprint.lock.clone(),
            open: blueprint.open,
            ..Self::default()
        }
    }
}

weigh! {
    Object { tag, blueprint, attributes, inventory, effects, cursor, item, creature, fixture, zone, area, queue, last, texts }
    Creature { sheet, account, zones, mind, relations, combat, shape }
    Account { windows }
    Fixture { lock, trap }
    Texts { first_name, last_name, description, patterns }
    crate::CombatState {}
}
