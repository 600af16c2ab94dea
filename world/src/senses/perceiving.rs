//! Whether one creature sees and hears another: by distance, walls and effects.

use std::cell::OnceCell;

use nwhost_types::EffectKind::*;
use nwhost_types::{Dialect, EffectKind, Location, ObjectId, Vector};
use smallvec::SmallVec;

use crate::areas::floor::{Floor, TILE_METRES};
use crate::areas::geometry::Segment;
use crate::constants::*;
use crate::{Associate, Mode};

/// The rows of `ranges.2da` for a creature in combat, with their stock figures.
const LONG_RANGES: (i32, Ranges) = (10, Ranges { sight: 35.0, hearing: 20.0 });
const MONSTER_RANGES: (i32, Ranges) = (13, Ranges { sight: 28.0, hearing: 15.0 });
/// How much farther than it could strike a creature hears one that it cannot see (measured).
const CLOSE_MARGIN: f32 = 1.5;

/// Whether one creature sees another, and whether it hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Senses {
    pub seen: bool,
    pub heard: bool,
}

impl Senses {
    pub(super) fn is_any(self) -> bool {
        self.seen || self.heard
    }
}

/// How far a creature sees and hears, in metres.
#[derive(Clone, Copy)]
pub(super) struct Ranges {
    sight: f32,
    hearing: f32,
}

impl Ranges {
    pub(super) fn longest(self) -> f32 {
        self.sight.max(self.hearing)
    }
}

/// What a look makes of one creature.
pub(super) struct Finding {
    pub(super) senses: Senses,
    /// Whether the next look will find the same, if nothing else changes.
    pub(super) is_settled: bool,
}

subsystem! {
    /// What one creature sees and hears.
    pub struct Perceiver = perceiver(id);
    reads objects: Objects, tables: Tables, effects: EffectState;
    used by Perception, Search;
    read by Perceiver, Stats;
}

impl<'w> Perceiver<'w> {
    /// What one creature made of another at its last look.
    pub fn senses(self, other: ObjectId) -> Senses {
        if self.objects.mind(self.id).is_some_and(|mind| mind.is_watcher) {
            return self.objects.list_entry(self.id, other).unwrap_or_default();
        }
        self.senses_now(other)
    }

    /// What one creature would make of another if it looked now.
    pub(crate) fn senses_now(self, other: ObjectId) -> Senses {
        let there =
            self.objects.location(other).filter(|_| other != self.id && self.objects.mind(other).is_some());
        match self.observer().zip(there) {
            Some((observer, there)) if observer.here.area == there.area => {
                observer.sense(other, there.position, Some(Senses::default())).senses
            }
            _ => Senses::default(),
        }
    }

    /// The creatures that an observer sees or hears, along with some that it does not.
    pub(crate) fn noticed(self) -> Vec<ObjectId> {
        match self.objects.mind(self.id) {
            Some(mind) if mind.is_watcher => {
                self.objects.meter.visit(mind.noticed.len());
                mind.noticed.iter().map(|entry| entry.id).collect()
            }
            _ => self.creatures_in_range().into_iter().map(|(other, _)| other).collect(),
        }
    }

    /// Whether blindness, darkness or invisibility hides a creature from another. True seeing undoes them all (measured).
    pub(crate) fn cannot_see(self, other: ObjectId) -> bool {
        let (own, others) = (self.stats(self.id), self.stats(other));
        let is_dark = own.has_effect(Darkness) || others.has_effect(Darkness);
        let sense_for = |kind| if kind == INVISIBILITY_TYPE_DARKNESS { Ultravision } else { SeeInvisible };
        let mut invisibilities = others.modifiers_against(self.id).filter(|it| it.kind == Invisibility);
        let is_hidden = own.has_effect(Blindness)
            || is_dark && !own.has_modifier(Ultravision)
            || invisibilities.any(|it| !own.has_modifier(sense_for(it.ints[0])));
        is_hidden && !own.has_modifier(TrueSeeing)
    }

    /// A creature's own ranges. In combat an NPC has those of a monster, or the long ones if it sees that far (measured).
    pub(super) fn ranges(self) -> Ranges {
        let (sight, hearing) = self.objects.sheet(self.id).map_or((0.0, 0.0), |it| (it.sight, it.hearing));
        let is_ee_npc = self.objects.dialect() == Dialect::Ee && !self.objects.is_player(self.id);
        if !is_ee_npc || !self.objects.is_in_combat(self.id) {
            return Ranges { sight, hearing };
        }
        let table = self.tables.rules("ranges", true);
        let [long, monster] = [LONG_RANGES, MONSTER_RANGES].map(|(row, stock)| {
            let cell = |column| table.as_ref()?.float(row, column).filter(|metres| metres.is_finite());
            Ranges {
                sight: cell("PrimaryRange").unwrap_or(stock.sight),
                hearing: cell("SecondaryRange").unwrap_or(stock.hearing),
            }
        });
        if sight >= long.sight { long } else { monster }
    }

    /// The other creatures within its ranges, by id, and where they stand.
    pub(super) fn creatures_in_range(self) -> Vec<(ObjectId, Vector)> {
        let Some(here) = self.objects.mind(self.id).and(self.objects.location(self.id)) else {
            return Vec::new();
        };
        let ranges = self.ranges();
        let area = self.objects.area(here.area).expect("places lie in areas");
        let mut near = Vec::with_capacity(16);
        area.candidates(OBJECT_TYPE_CREATURE, here.position, ranges.longest(), &self.objects.meter).for_each(
            |other| {
                let position = self.objects.position(other);
                if other != self.id && position.distance(here.position) <= ranges.longest() {
                    near.push((other, position));
                }
            },
        );
        near.sort_unstable_by_key(|entry| entry.0);
        near
    }

    /// The creature as it stands now, if it is in an area.
    pub(super) fn observer(self) -> Option<Observer<'w>> {
        let here = self.objects.mind(self.id).and(self.objects.location(self.id))?;
        let floor = &self.objects.area(here.area)?.floor;
        // No source says what walls do in NWN2.
        let has_walls = self.objects.dialect() == Dialect::Ee && !floor.is_bare();
        let has_effects = !self.objects.applied_effects(self.id).is_empty();
        Some(Observer {
            perceiver: self,
            here,
            ranges: self.ranges(),
            has_walls,
            obstacles: OnceCell::new(),
            has_effects,
        })
    }

    /// Within what distance it hears a creature that it cannot see.
    ///
    /// The sums for humans, halflings and brown bears are measured. How we split them without the table is assumed.
    fn close_range(self, other: ObjectId) -> f32 {
        let table = self.tables.rules("appearance", true);
        let [own, others] = [self.id, other].map(|id| self.stats(id).appearance());
        let cell = |appearance: Option<i32>, column| table.as_ref()?.float(appearance?, column);
        let reach = cell(own, "PREFATCKDIST").unwrap_or(if own == Some(APPEARANCE_TYPE_HALFLING) {
            1.1
        } else {
            1.7
        });
        let girth = cell(others, "HITDIST").unwrap_or(match others {
            Some(APPEARANCE_TYPE_HALFLING) => 0.25,
            Some(APPEARANCE_TYPE_BEAR_BROWN) => 1.2,
            _ => 0.3,
        });
        reach + girth + CLOSE_MARGIN
    }
}

/// A creature that is looking around, with what holds for all whom it looks at.
pub(super) struct Observer<'w> {
    perceiver: Perceiver<'w>,
    here: Location,
    ranges: Ranges,
    /// Whether its floor may have walls that block the senses.
    has_walls: bool,
    /// Its floor, and the doorways of the closed doors within its ranges. One who is alone never asks, which spares
    /// building that floor.
    obstacles: OnceCell<(&'w Floor, SmallVec<[Segment; 4]>)>,
    has_effects: bool,
}

impl<'w> Observer<'w> {
    pub(super) fn reaches(&self, position: Vector) -> bool {
        position.distance(self.here.position) <= self.ranges.longest()
    }

    /// What it makes of a creature in its area, given what its list holds about that one.
    #[inline]
    pub(super) fn sense(&self, other: ObjectId, position: Vector, before: Option<Senses>) -> Finding {
        let Perceiver { id, objects, .. } = self.perceiver;
        if objects.is_script_hidden(other) || objects.is_dormant(id) || self.overlooks_corpse(other, before) {
            return Finding { senses: Senses::default(), is_settled: true };
        }
        let distance = position.distance(self.here.position);
        let in_view = !self.has_walls
            || distance <= self.ranges.longest()
                && self.obstacles().0.is_in_sight(self.here.position, position, &objects.meter)
                && !self.is_behind_door(position);
        let senses = Senses {
            seen: distance <= self.ranges.sight && in_view,
            heard: distance <= self.ranges.hearing && (in_view || self.hears_through_wall(position)),
        };
        let is_plain = !self.has_effects
            && objects.applied_effects(other).is_empty()
            && !objects.is_in_mode(other, Mode::Stealth);
        if is_plain {
            return Finding { senses, is_settled: true };
        }
        // What it had of a creature that has gone out of view counts for nothing.
        let before = before.map(|before| if in_view { before } else { Senses::default() });
        let finding = self.limit_by_effects(other, distance, senses, before);
        self.limit_by_stealth(other, distance, finding, before.unwrap_or_default())
    }

    /// An NPC does not see the corpse of another (OpenWinter, DEATH_AND_DYING.md), but keeps one that it knew alive
    /// until that fades (Lexicon, OnPerception). We assume that it does not hear what it does not see.
    fn overlooks_corpse(&self, other: ObjectId, before: Option<Senses>) -> bool {
        let Perceiver { id, objects, .. } = self.perceiver;
        objects.is_dead(other)
            && objects.dialect() == Dialect::Ee
            && !before.is_some_and(Senses::is_any)
            && !objects.is_player(id)
            && !objects.is_player(other)
    }

    /// Outdoors a wall stops no sound, and indoors sound passes one only into the next tile (measured).
    /// There a closed door in a wall stops it (OpenWinter, DOORS.md).
    fn hears_through_wall(&self, position: Vector) -> bool {
        let plan = self.perceiver.objects.area_plan(self.here.area);
        let is_near = |a: f32, b: f32| ((a / TILE_METRES).floor() - (b / TILE_METRES).floor()).abs() <= 1.0;
        plan.is_none_or(|plan| !plan.interior && !plan.underground)
            || is_near(position.x, self.here.position.x)
                && is_near(position.y, self.here.position.y)
                && !self.is_behind_door(position)
    }

    fn is_behind_door(&self, position: Vector) -> bool {
        let doorways = &self.obstacles().1;
        self.perceiver.objects.meter.scan(doorways.len());
        let way = Segment::new(self.here.position, position);
        doorways.iter().any(|&doorway| way.passes(doorway).is_some())
    }

    fn obstacles(&self) -> &(&'w Floor, SmallVec<[Segment; 4]>) {
        self.obstacles.get_or_init(|| {
            let (navigation, Location { area, position, .. }) = (self.perceiver.navigation(), self.here);
            let doors = navigation.closed_doorways(area, position, self.ranges.longest());
            (
                navigation.floor(area).expect("places lie in areas"),
                doors.map(|(_, doorway)| doorway).collect(),
            )
        })
    }

    fn limit_by_effects(
        &self,
        other: ObjectId,
        distance: f32,
        mut senses: Senses,
        before: Option<Senses>,
    ) -> Finding {
        let Perceiver { id, objects, .. } = self.perceiver;
        let is_under = |id, kind: EffectKind| objects.has_effect(id, kind);
        if is_under(other, DisappearAppear) {
            return Finding { senses: Senses::default(), is_settled: true };
        }
        senses.heard &= !(is_under(id, Deaf) || is_under(id, Silence) || is_under(other, Silence));
        // One that goes out of sight where it stands is heard for one look more (measured).
        let lingers = before.is_some_and(|before| before.seen);
        let mut is_settled = true;
        if self.perceiver.cannot_see(other) {
            // A player's character does not hear the invisible at all (measured).
            let is_deaf_to_it = objects.is_player(id) && is_under(other, Invisibility);
            let is_close = !is_deaf_to_it && distance <= self.perceiver.close_range(other);
            senses = Senses { seen: false, heard: senses.heard && (lingers || is_close) };
            is_settled = !lingers;
        }
        match self.perceiver.sanctuary_save(other) {
            Some(true) => senses.seen = false,
            // One who has failed still perceives a newcomer once (measured).
            Some(false) if before.is_none() => is_settled = false,
            Some(false) => {
                senses = Senses { seen: false, heard: senses.heard && lingers };
                is_settled = !lingers;
            }
            None => {}
        }
        Finding { senses, is_settled }
    }

    /// A creature in stealth must be spotted and heard, but then stays so while it is in view (measured).
    fn limit_by_stealth(&self, other: ObjectId, distance: f32, finding: Finding, before: Senses) -> Finding {
        let (perceiver, Perceiver { id, objects, .. }) = (self.perceiver, self.perceiver);
        // A summoned creature sees and hears its master (measured).
        let is_summoner =
            objects.role_of(id) == Some(Associate::Summoned) && objects.master_of(id) == Some(other);
        if !objects.is_in_mode(other, Mode::Stealth) || is_summoner {
            return finding;
        }
        let (reached, is_invisible) = (finding.senses, perceiver.cannot_see(other));
        // A master hears its associates with no check, and one who is invisible too is checked each time (measured).
        let is_known = objects.master_of(other) == Some(id) || before.heard && !is_invisible;
        let senses = Senses {
            seen: reached.seen && (before.seen || perceiver.spots(other)),
            heard: reached.heard && (is_known || perceiver.overhears(other, distance)),
        };
        Finding {
            senses,
            is_settled: finding.is_settled && senses == reached && !(is_invisible && senses.heard),
        }
    }
}
