//! Finding objects by tag, and the game's `GetFirst` and `GetNext` walks.
//!
//! As in the game, a cursor belongs to the collection and not to the script, so a nested walk over the
//! same collection derails the outer one. A walk lists its members when it starts.

use std::collections::BTreeMap;

use nwhost_types::{Dialect, Location, ObjectId, Vector, weigh};

use super::geometry::{Segment, dot, floor_distance};
use crate::creatures::Side;
use crate::{Object, Objects};

/// The members of a collection as a walk found them, and how many it has given out.
#[derive(Clone, Default)]
pub(crate) struct Cursor {
    pub(crate) members: Vec<ObjectId>,
    next: usize,
}

impl Cursor {
    #[inline]
    fn advance(&mut self) -> Option<ObjectId> {
        let id = *self.members.get(self.next)?;
        self.next += 1;
        Some(id)
    }
}

/// What a script can walk through.
#[derive(Clone, Copy, Debug)]
pub enum Collection {
    Areas,
    Players,
    /// An area's objects, from west to east. The mask holds `OBJECT_TYPE_*` bits.
    InArea {
        area: ObjectId,
        types: i32,
    },
    InZone {
        zone: ObjectId,
        types: i32,
    },
    Inventory(ObjectId),
    /// The creatures in the faction of a member: either its players or all.
    Faction {
        member: ObjectId,
        players: bool,
    },
    /// The objects in a shape: in EE from west to east (reported by OpenWinter), and in NWN2 nearest first.
    InShape {
        shape: Shape,
        types: i32,
        needs_sight: bool,
    },
}

/// The volume that `GetFirstObjectInShape` searches.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub form: Form,
    pub size: f32,
    pub target: Location,
    /// Where a cone or cylinder starts.
    pub origin: Vector,
}

/// A `SHAPE_*`.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// A cylinder that is 1.5 m in radius, and as long as the size.
    SpellCylinder,
    /// A cone that reaches the target, where its radius is the size.
    Cone,
    /// A cube whose side is twice the size.
    Cube,
    /// A cone that is 60 degrees wide, and as long as the size.
    SpellCone,
    Sphere,
}

impl Shape {
    /// A circle around the whole shape.
    fn bounds(&self) -> (Vector, f32) {
        match self.form {
            Form::Sphere | Form::Cube => (self.target.position, 1.5 * self.size),
            Form::Cone => (self.origin, floor_distance(self.origin, self.target.position) + self.size),
            Form::SpellCylinder | Form::SpellCone => (self.origin, self.size + 1.5),
        }
    }

    fn contains(&self, point: Vector) -> bool {
        let (axis, offset) = (Segment::new(self.origin, self.target.position), point - self.origin);
        let along = dot(offset, axis.to - axis.from) as f32 / axis.length();
        let distance = floor_distance(point, self.origin);
        let aside = (distance * distance - along * along).max(0.0).sqrt();
        let Vector { x, y, z } = point - self.target.position;
        match self.form {
            Form::Sphere => self.size > 0.0 && point.distance(self.target.position) <= self.size,
            Form::Cube => x.abs().max(y.abs()).max(z.abs()) <= self.size,
            Form::SpellCylinder => along > 0.0 && along <= self.size && aside <= 1.5,
            Form::SpellCone => along > 0.0 && distance <= self.size && aside <= distance / 2.0,
            Form::Cone => along > 0.0 && along <= axis.length() && aside <= self.size * along / axis.length(),
        }
    }
}

/// How far scripts' searches have got. A walk over an area, a zone or an inventory keeps its cursor on that object.
/// The other cursors are here, with the last ranking of nearest objects.
#[derive(Clone, Default)]
pub(crate) struct Searches {
    areas: Cursor,
    players: Cursor,
    shape: Cursor,
    factions: BTreeMap<Side, Cursor>,
    pub(super) ranking: super::nearest::Ranking,
}

impl Objects {
    /// The other creatures within a radius of an object, by id.
    pub(crate) fn creatures_near(&self, id: ObjectId, radius: f32) -> Vec<ObjectId> {
        let mut others = self.within(id, crate::constants::OBJECT_TYPE_CREATURE, radius);
        others.retain(|&other| other != id);
        others
    }

    /// The objects of some types within a radius of another, by id. That one is among them if its type is.
    pub(crate) fn within(&self, centre: ObjectId, types: i32, radius: f32) -> Vec<ObjectId> {
        let Some((here, area)) = self.location(centre).zip(self.area(self.area_of(centre))) else {
            return Vec::new();
        };
        let candidates = area.candidates(types, here.position, radius, &self.meter);
        let mut found: Vec<_> =
            candidates.filter(|&id| self.position(id).distance(here.position) <= radius).collect();
        found.sort_unstable();
        found
    }

    /// Whether an object is a DM, whom searches of an area leave out.
    #[inline]
    pub(super) fn is_skipped_as_dm(&self, id: ObjectId) -> bool {
        id > ObjectId::INVALID && self.account(id).is_some_and(|account| account.dungeon_master)
    }

    /// Sorts by a measure of position that is never negative, and then by age.
    fn sorted_by(
        &self,
        objects: impl Iterator<Item = ObjectId>,
        measure: impl Fn(Vector) -> f32,
    ) -> Vec<ObjectId> {
        let dialect = self.dialect();
        let mut keys: Vec<_> =
            objects.map(|id| SortKey::new(measure(self.position(id)), id, dialect)).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| key.object(dialect)).collect()
    }
}

subsystem! {
    /// The `GetFirst`, `GetNext` and `GetNearest` routines, which remember how far they have got.
    pub struct Search = search();
    changes objects: Objects, searches: Searches;
    reads tables: Tables, players: Players, areas: Areas, effects: EffectState, factions: FactionTable;
}

impl Search<'_> {
    /// Starts a walk, and gives its first member.
    pub fn first_in(&mut self, collection: Collection) -> Option<ObjectId> {
        let members = self.list(collection);
        let cursor = self.cursor(collection)?;
        cursor.next = 0;
        if let Some(members) = members {
            cursor.members = members;
        }
        self.next_in(collection)
    }

    /// The next member of a walk that still belongs to the collection.
    #[inline]
    pub fn next_in(&mut self, collection: Collection) -> Option<ObjectId> {
        const EVERY_TYPE: i32 = 0x1FF;
        // Scripts walk whole areas at each heartbeat. While an area is unchanged, all that were listed belong.
        if let Collection::InArea { area, types } = collection
            && types & EVERY_TYPE == EVERY_TYPE
            && let Some(Object { area: Some(area), cursor: Some(cursor), .. }) = self.objects.get_mut(area)
            && area.listed.is_some_and(|(_, version)| version == area.version)
        {
            return cursor.advance();
        }
        self.next_that_belongs(collection)
    }

    fn next_that_belongs(&mut self, collection: Collection) -> Option<ObjectId> {
        loop {
            let id = self.cursor(collection)?.advance()?;
            self.objects.meter.visit(1);
            let Some(object) = self.objects.get(id) else { continue };
            let belongs = match collection {
                Collection::InArea { area, types } => {
                    object.place.area == area && object.kind.type_bit() & types != 0
                }
                Collection::Inventory(_) => object.holder != ObjectId::INVALID,
                _ => true,
            };
            if belongs {
                return Some(id);
            }
        }
    }

    /// The creatures that DMs have taken over. A walk over an area skips them (Lexicon, GetNextObjectInArea).
    fn possessed_by_dms(&self) -> Vec<ObjectId> {
        let is_ee = self.objects.dialect() == Dialect::Ee;
        let dms = self.players.online().iter().filter(|&&id| is_ee && self.objects.is_skipped_as_dm(id));
        dms.filter_map(|&id| self.objects.relations(id)?.possessing).collect()
    }

    fn cursor(&mut self, collection: Collection) -> Option<&mut Cursor> {
        Some(match collection {
            Collection::InArea { area, .. } => {
                self.objects.get_mut(area).filter(|area| area.area.is_some())?.cursor.get_or_insert_default()
            }
            Collection::InZone { zone, .. } => {
                self.objects.get_mut(zone).filter(|zone| zone.zone.is_some())?.cursor.get_or_insert_default()
            }
            Collection::Inventory(id) => {
                self.objects.get_mut(id).filter(|it| it.has_inventory())?.cursor.get_or_insert_default()
            }
            Collection::Areas => &mut self.searches.areas,
            Collection::Players => &mut self.searches.players,
            Collection::InShape { .. } => &mut self.searches.shape,
            Collection::Faction { member, .. } => {
                let side = self.objects.creature(member).and(self.factions().side(member))?;
                self.searches.factions.entry(side).or_default()
            }
        })
    }

    /// A collection's members, unless it has no cursor or the cursor holds them already.
    fn list(&mut self, collection: Collection) -> Option<Vec<ObjectId>> {
        Some(match collection {
            Collection::Areas => {
                self.objects.meter.scan(self.areas.all().len());
                self.areas.all().to_vec()
            }
            Collection::Players => self.players.online().to_vec(),
            Collection::Inventory(holder) => self.objects.carried(holder),
            Collection::InArea { area: id, .. } => {
                let now_ms = self.objects.now_ms();
                let puppets = self.possessed_by_dms();
                let area = self.objects.area_mut(id)?;
                // Possession does not change the area's version, so a list that it shortens is not used again.
                let state = puppets.is_empty().then_some((now_ms, area.version));
                if std::mem::replace(&mut area.listed, state) == state && state.is_some() {
                    return None;
                }
                let all =
                    self.objects.area(id)?.occupants(crate::constants::OBJECT_TYPE_ALL, &self.objects.meter);
                let listed = all.filter(|&id| !self.objects.is_skipped_as_dm(id) && !puppets.contains(&id));
                self.objects.sorted_by(listed, |position| position.x)
            }
            Collection::InZone { zone, types } => {
                let mut members = self.objects.within(zone, types, self.objects.zone(zone)?.reach);
                members.retain(|&id| id != zone && self.objects.is_inside(id, zone));
                if self.objects.dialect() == Dialect::Nwn2 {
                    return Some(members);
                }
                // In EE it starts in the west, and leaves DMs out (Lexicon, GetFirstInPersistentObject).
                let listed = members.into_iter().filter(|&id| !self.objects.is_skipped_as_dm(id));
                self.objects.sorted_by(listed, |position| position.x)
            }
            Collection::Faction { member, players: true } => self.factions().party(member),
            Collection::Faction { member, players: false } => self.factions().faction_members(member),
            Collection::InShape { shape, types, needs_sight } => {
                let ((origin, radius), area) = (shape.bounds(), shape.target.area);
                let is_within = |&id: &ObjectId| {
                    let position = self.objects.position(id);
                    shape.contains(position)
                        && !self.objects.is_skipped_as_dm(id)
                        && (!needs_sight || self.navigation().is_in_sight(area, origin, position))
                };
                let (area, meter) = (self.objects.area(area), &self.objects.meter);
                let types = self.objects.searched_types(types);
                let candidates = area.into_iter().flat_map(|it| it.candidates(types, origin, radius, meter));
                let is_ee = self.objects.dialect() == Dialect::Ee;
                let measure = |position: Vector| if is_ee { position.x } else { position.distance(origin) };
                self.objects.sorted_by(candidates.filter(is_within), measure)
            }
        })
    }
}

/// Orders objects by a measure that is never negative, and then by age.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey(u64);

impl SortKey {
    pub(crate) fn new(measure: f32, object: ObjectId, dialect: Dialect) -> Self {
        Self(u64::from(measure.abs().to_bits()) << 32 | u64::from(object.0 ^ Self::age_mask(dialect)))
    }

    pub(crate) fn object(self, dialect: Dialect) -> ObjectId {
        ObjectId(self.0 as u32 ^ Self::age_mask(dialect))
    }

    /// In EE the newer of two comes first (reported by OpenWinter), and in NWN2 we assume the older.
    fn age_mask(dialect: Dialect) -> u32 {
        if dialect == Dialect::Ee { u32::MAX } else { 0 }
    }
}

weigh!(Cursor { members });
