//! A module before it starts: plain data that any number of worlds, on any threads, are built from.

use std::collections::BTreeMap;
use std::sync::Arc;

use nwhost_types::{Bytes, CodePage, Dialect, ResRef, Vector};

use crate::{
    Attributes, Blueprint, Calendar, EventScripts, Faction, GameData, Shared, SharedFloor, Variables,
};

/// A point on an area's floor, in metres from its south-west corner.
pub type Point = [f32; 2];

/// Everything that a world starts from. The default is the empty module that a lone script runs in.
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub name: Bytes,
    /// The name of the archive that it is or builds, less the extension. Empty if there is none.
    pub file_name: Bytes,
    pub description: Bytes,
    pub tag: Bytes,
    pub dialect: Dialect,
    /// What all its strings are in.
    pub code_page: CodePage,
    pub calendar: Calendar,
    pub events: EventScripts,
    pub variables: Variables,
    pub attributes: Shared<Attributes>,
    /// What each quest is worth in experience, by its tag in lower case.
    pub quests: BTreeMap<Bytes, i32>,
    /// What `CreateObject` and `CreateItemOnObject` can make, beside the blueprints in `data`.
    pub blueprints: BTreeMap<ResRef, Arc<Blueprint>>,
    pub data: Option<Arc<dyn GameData>>,
    pub areas: Vec<AreaPlan>,
    /// Where players join. Without one, it is the middle of the first area.
    pub start: Option<Start>,
    /// Factions beyond the standard ones. The first has the number [`Faction::FIRST_CUSTOM`].
    pub factions: Vec<Bytes>,
    /// How one faction regards another, from 0 to 100, where that is not the default.
    pub reputations: Vec<(Faction, Faction, i32)>,
    /// The factions that are not global, so that what is done to one member does not turn the others.
    pub local_factions: Vec<Faction>,
    /// The lowest `AI_LEVEL_*` that a creature has unless a script sets one. Above 0, the stock
    /// creature scripts keep working in an area with no player.
    pub minimum_ai_level: i32,
}

/// A place at which players appear.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// An index into [`Module::areas`].
    pub area: usize,
    pub position: Vector,
    pub facing: f32,
}

/// An area as it starts.
#[derive(Clone, Debug, Default)]
pub struct AreaPlan {
    pub tag: Bytes,
    pub name: Bytes,
    pub resref: ResRef,
    /// Metres from west to east, and from south to north.
    pub size: [f32; 2],
    pub interior: bool,
    pub natural: bool,
    pub underground: bool,
    /// Lines that nobody walks through, each of two or more points.
    pub walls: Vec<Vec<Point>>,
    /// The tileset by which the tiles in the area's file give it more walls. Empty for none.
    pub tileset: ResRef,
    pub floor: SharedFloor,
    pub events: EventScripts,
    pub variables: Variables,
    pub attributes: Shared<Attributes>,
    /// What stands in the area at the start, in the order that it is created.
    pub objects: Vec<Placement>,
}

impl AreaPlan {
    pub(crate) const INTERIOR: i32 = 1;
    pub(crate) const UNDERGROUND: i32 = 2;
    pub(crate) const NATURAL: i32 = 4;
    const FLAGS: [i32; 3] = [Self::INTERIOR, Self::UNDERGROUND, Self::NATURAL];

    /// The kind of area, as the bits of its file's `Flags`.
    pub fn flags(&self) -> i32 {
        let bits = Self::FLAGS.into_iter().zip([self.interior, self.underground, self.natural]);
        bits.map(|(bit, is_set)| if is_set { bit } else { 0 }).sum()
    }

    pub fn set_flags(&mut self, flags: i32) {
        [self.interior, self.underground, self.natural] = Self::FLAGS.map(|bit| flags & bit != 0);
    }
}

/// An object that an area starts with.
#[derive(Clone, Debug)]
pub struct Placement {
    pub blueprint: Arc<Blueprint>,
    pub position: Vector,
    pub facing: f32,
}
