//! An area: its floor, and an index of what stands on it.

use std::collections::BTreeSet;
use std::sync::Arc;

use nwhost_types::{Census, Dialect, Location, ObjectId, Vector, Weigh};

use super::floor::{Flaw, Floor};
use super::grid::Grid;
use super::placement::LONGEST_STRIDE;
use crate::constants::OBJECT_TYPE_ALL;
use crate::senses::Watch;
use crate::{AreaPlan, Attribute, Meter, Navigation, ObjectKind, Objects, Place, Start, TileMap, World};

/// The mask of types that takes in sounds in either game.
pub(super) const EVERYTHING: i32 = -1;

#[derive(Clone)]
pub(crate) struct Area {
    /// An index into the module's areas.
    pub(crate) plan: usize,
    /// That plan without its objects, once NWNX has changed it for this area.
    pub(super) own_plan: Option<Arc<AreaPlan>>,
    pub(crate) floor: Arc<Floor>,
    /// A grid for each kind of object, which holds it where it stands or where its stride began.
    grids: [Grid; ObjectKind::IN_AREAS.len()],
    /// Changes whenever something arrives, leaves, takes a stride or gets a new tag.
    pub(crate) version: u64,
    /// The time and version for which the area's cursor holds its objects in order.
    pub(crate) listed: Option<(u64, u64)>,
    /// No trigger or area of effect here has reached farther from its position.
    pub(crate) zone_reach: f32,
    pub(crate) players: Vec<ObjectId>,
    /// The doors, placeables and triggers that are trapped.
    pub(super) traps: BTreeSet<ObjectId>,
    pub(crate) watch: Watch,
}

impl Area {
    pub(crate) fn new(index: usize, floor: Arc<Floor>) -> Self {
        Self {
            plan: index,
            own_plan: None,
            grids: std::array::from_fn(|_| Grid::new(floor.size)),
            floor,
            version: 0,
            listed: None,
            zone_reach: 0.0,
            players: Vec::new(),
            traps: BTreeSet::new(),
            watch: Watch::default(),
        }
    }

    /// Takes a floor of another size. The grids are then empty, so all that stands in the area must be put in again.
    pub(super) fn resize(&mut self, floor: Floor) {
        Self { floor: self.floor, grids: self.grids, .. } = Self::new(self.plan, Arc::new(floor));
    }

    pub(crate) fn grid_mut(&mut self, kind: ObjectKind) -> &mut Grid {
        self.version += 1;
        &mut self.grids[kind as usize]
    }

    /// The grids of the kinds in a mask of `OBJECT_TYPE_*` bits, leaving out empty ones. Sounds have no bit, and
    /// only [`EVERYTHING`] includes them.
    pub(crate) fn grids(&self, types: i32) -> impl Iterator<Item = (ObjectKind, &Grid)> {
        let all = ObjectKind::IN_AREAS.into_iter().zip(&self.grids);
        all.filter(move |(kind, grid)| {
            (types == EVERYTHING || kind.type_bit() & types != 0) && grid.len() > 0
        })
    }

    /// Every object of some types, in no order.
    pub(crate) fn occupants(&self, types: i32, meter: &Meter) -> impl Iterator<Item = ObjectId> {
        self.grids(types).inspect(|(_, grid)| meter.visit(grid.len())).flat_map(|(_, grid)| grid.iter())
    }

    /// Every object of some types that is within a radius, along with some that are not.
    pub(crate) fn candidates(
        &self,
        types: i32,
        centre: Vector,
        radius: f32,
        meter: &Meter,
    ) -> impl Iterator<Item = ObjectId> {
        self.grids(types).flat_map(move |(kind, grid)| {
            let moves = matches!(kind, ObjectKind::Creature | ObjectKind::AreaOfEffect);
            grid.near(centre, radius + 0.01, if moves { LONGEST_STRIDE } else { 0.0 }, meter)
        })
    }
}

/// The module's list of areas, which scripts can add to and take from. Each area is an object, which keeps its own
/// floor and index.
#[derive(Clone, Default)]
pub struct Areas {
    pub(super) all: Vec<ObjectId>,
    /// The areas that the module started with, by their plans.
    pub(super) first: Vec<ObjectId>,
    /// Where players join, once NWNX has moved that.
    pub start: Option<Start>,
}

impl Areas {
    /// The area that the module started with for one of its plans.
    pub(crate) fn of_plan(&self, plan: usize) -> Option<ObjectId> {
        self.first.get(plan).copied()
    }

    pub fn all(&self) -> &[ObjectId] {
        &self.all
    }
}

impl Objects {
    /// The mask for a script's search by distance or shape. In EE it finds sounds under `OBJECT_TYPE_ALL`, and under
    /// no single type (OpenWinter, AUDIO.md).
    pub(super) fn searched_types(&self, types: i32) -> i32 {
        if types == OBJECT_TYPE_ALL && self.dialect() == Dialect::Ee { EVERYTHING } else { types }
    }

    /// An area's size, walls and flags.
    pub fn area_plan(&self, area: ObjectId) -> Option<&AreaPlan> {
        let area = self.area(area)?;
        Some(area.own_plan.as_deref().unwrap_or(&self.module.areas[area.plan]))
    }

    /// Changes one area's plan, and leaves the module's as it is.
    pub fn edit_area_plan(&mut self, area: ObjectId, change: impl FnOnce(&mut AreaPlan)) -> Option<()> {
        let &AreaPlan { resref, size, interior, natural, underground, tileset, ref walls, .. } =
            self.area_plan(area)?;
        let walls = walls.clone();
        self.meter.visit(walls.iter().map(Vec::len).sum());
        let mut plan =
            AreaPlan { resref, size, interior, natural, underground, walls, tileset, ..AreaPlan::default() };
        change(&mut plan);
        self.area_mut(area)?.own_plan = Some(Arc::new(plan));
        Some(())
    }

    /// The walls, rock and pits that an area's tiles give it.
    pub fn tile_map(&self, area: ObjectId) -> Option<TileMap> {
        Some(self.area(area)?.floor.tile_map())
    }

    pub(crate) fn area(&self, area: ObjectId) -> Option<&Area> {
        self.get(area)?.area.as_deref()
    }

    pub(crate) fn area_mut(&mut self, area: ObjectId) -> Option<&mut Area> {
        self.get_mut(area)?.area.as_deref_mut()
    }
}

impl<'w> Navigation<'w> {
    /// An area's floor, for a rule that goes by it. If that is open floor for lack of something, the summary says so.
    pub(crate) fn floor(self, area: ObjectId) -> Option<&'w Floor> {
        let floor = &*self.objects.area(area)?.floor;
        match floor.flaw() {
            Some(&Flaw::Missing(open)) => self.tables.miss(|missing| &mut missing.open_floors, Some(open)),
            Some(Flaw::Damaged(fault)) => {
                self.tables.miss(|missing| &mut missing.faults, Some(fault.clone()))
            }
            None => {}
        }
        Some(floor)
    }

    /// The height of the ground at a location in its area. Only tiles give it another than 0.
    pub fn ground_height(self, location: Location) -> Option<f32> {
        let (floor, position) = (self.floor(location.area)?, Vector { z: 0.0, ..location.position });
        (floor.clamp(position) == position).then(|| floor.height_at(position).unwrap_or(0.0))
    }

    /// Whether a way leads around an area's walls from one position to another. Doors are no obstacle.
    pub fn has_path(self, area: ObjectId, from: Vector, to: Vector) -> bool {
        self.floor(area).is_some_and(|floor| floor.path(from, to, &self.objects.meter).is_some())
    }

    /// Whether no wall, fence or pit lies between two positions.
    pub fn is_open_between(self, area: ObjectId, from: Vector, to: Vector) -> bool {
        self.floor(area).is_some_and(|floor| floor.is_clear(from, to, &self.objects.meter))
    }

    /// Whether one can walk straight from one position to another, through no closed door.
    pub fn is_clear_between(self, area: ObjectId, from: Vector, to: Vector) -> bool {
        self.is_open_between(area, from, to) && self.closed_door_across(area, from, to).is_none()
    }

    /// Whether no wall or closed door hides one position from another.
    pub fn is_in_sight(self, area: ObjectId, from: Vector, to: Vector) -> bool {
        self.floor(area).is_some_and(|floor| floor.is_in_sight(from, to, &self.objects.meter))
            && self.door_before(area, from, to).is_none()
    }

    /// The walkable place that is nearest to a place.
    pub(crate) fn nearest_walkable(self, place: Place) -> Place {
        let spot =
            self.floor(place.area).map(|floor| floor.nearest_walkable(place.position, &self.objects.meter));
        Place { position: spot.unwrap_or(place.position), ..place }
    }
}

impl World {
    /// Sets a figure of the weather in an outdoor area, or given the module in all.
    pub fn set_weather(&mut self, target: ObjectId, figure: Attribute, value: i32) {
        let areas = if target == ObjectId::MODULE { self.areas.all.clone() } else { vec![target] };
        self.objects.meter.visit(areas.len());
        for area in areas {
            if self.objects.area_plan(area).is_some_and(|plan| !plan.interior) {
                self.objects.set_attribute(area, figure, value);
            }
        }
    }
}

impl Weigh for Area {
    fn weigh(&self, census: &mut Census) {
        (&self.floor, &self.grids[..]).weigh(census);
    }
}
