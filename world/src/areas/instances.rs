//! Making areas: at the start, and when a script creates, copies or destroys one.

use std::sync::Arc;

use nwhost_types::{Census, Location, ObjectId, ResRef};

use super::area::Area;
use super::floor::Floor;
use crate::{Blueprint, ObjectKind, Objects, Task, Text, World};

/// Why an area cannot be destroyed, numbered as `DestroyArea` reports it.
#[derive(Clone, Copy, Debug)]
pub enum DestroyAreaError {
    NoArea = 0,
    HoldsStart = -1,
    HoldsPlayers = -2,
}

impl Objects {
    /// All that stands in an area: kind by kind, creatures first, and oldest first.
    pub(super) fn occupants(&self, area: ObjectId) -> Vec<ObjectId> {
        let mut all: Vec<_> = self
            .area(area)
            .into_iter()
            .flat_map(|area| area.occupants(super::area::EVERYTHING, &self.meter))
            .collect();
        all.sort_by_cached_key(|&id| (self.kind(id), id));
        all
    }
}

impl World {
    /// Makes the areas that the module starts with. All exist before anything stands in one.
    pub(crate) fn create_first_areas(&mut self) {
        self.areas.first =
            (0..self.module().areas.len()).map_while(|plan| self.create_empty_area(plan, b"")).collect();
        for area in self.areas.first.clone() {
            self.populate_area(area);
        }
    }

    /// Builds one of the module's areas again as it began. An empty tag or name means the original's.
    pub fn create_area(&mut self, resref: ResRef, tag: &[u8], name: &[u8]) -> Option<ObjectId> {
        let plan = self.objects.module.areas.iter().position(|plan| plan.resref == resref)?;
        let area = self.create_empty_area(plan, tag)?;
        self.objects.set_text(area, Text::Name, name);
        self.populate_area(area);
        Some(area)
    }

    /// Copies an area as it is now, without its areas of effect, or its players and those who serve them.
    pub fn copy_area(&mut self, source: ObjectId, tag: &[u8], name: &[u8]) -> Option<ObjectId> {
        let original = self.objects.area(source)?;
        let mut state = Area::new(original.plan, Arc::clone(&original.floor));
        state.own_plan = original.own_plan.clone();
        let area = self.lifecycle().duplicate(source, tag, true)?;
        self.open_area(area, state);
        if !name.is_empty() {
            self.objects.set_text(area, Text::Name, name);
        }
        for id in self.objects.occupants(source) {
            if let Some(location) =
                self.objects.location(id).filter(|_| self.factions().party_leader(id).is_none())
            {
                self.copy(id, Location { area, ..location }, ObjectId::INVALID, b"", true);
            }
        }
        Some(area)
    }

    /// Takes an area off the module's list at once, and queues its removal with all that is in it.
    pub fn destroy_area(&mut self, id: ObjectId) -> Result<(), DestroyAreaError> {
        self.objects.meter.scan(self.areas.all.len());
        let index = self.areas.all.iter().position(|&area| area == id).ok_or(DestroyAreaError::NoArea)?;
        if self.starting_location().is_some_and(|start| start.area == id) {
            return Err(DestroyAreaError::HoldsStart);
        }
        if self.objects.area(id).is_some_and(|area| !area.players.is_empty()) {
            return Err(DestroyAreaError::HoldsPlayers);
        }
        self.areas.all.remove(index);
        self.scheduler.post(0, id, Task::Remove);
        Ok(())
    }

    /// Makes an empty area from one of the module's plans.
    fn create_empty_area(&mut self, index: usize, tag: &[u8]) -> Option<ObjectId> {
        let plan = &self.objects.module.areas[index];
        let blueprint = Blueprint {
            tag: plan.tag.clone(),
            name: plan.name.clone(),
            resref: plan.resref,
            events: plan.events.clone(),
            variables: plan.variables.clone(),
            attributes: plan.attributes.clone(),
            ..Blueprint::new(ObjectKind::Area)
        };
        let floor = plan.floor.0.get_or_init(|| Arc::new(Floor::new(plan, self.objects.module.data.clone())));
        let state = Area::new(index, Arc::clone(floor));
        let area = self.lifecycle().instantiate(&Arc::new(blueprint), tag)?;
        self.open_area(area, state);
        Some(area)
    }

    /// Creates the objects of an area's plan.
    fn populate_area(&mut self, area: ObjectId) {
        let module = Arc::clone(&self.objects.module);
        let plan = self.objects.area(area).map(|area| &module.areas[area.plan]);
        for placement in plan.iter().flat_map(|plan| &plan.objects) {
            let location = Location { area, position: placement.position, facing: placement.facing };
            if let Some(id) = self.create_from(&placement.blueprint, location, b"") {
                self.objects.put_at_ease(id);
            }
        }
    }

    /// Removes all that is in an area. A player who has just come in goes back to the start.
    pub(crate) fn clear_area(&mut self, area: ObjectId) {
        for id in self.objects.occupants(area) {
            match self.objects.get(id).map(|object| object.is_player()) {
                Some(true) => self.appear(id, None),
                Some(false) => self.remove(id),
                None => {}
            }
        }
    }

    fn open_area(&mut self, area: ObjectId, state: Area) {
        let state = Box::new(state);
        self.objects.meter.allocate(Census::bytes_of(&state));
        self.objects.existing(area).area = Some(state);
        self.areas.all.push(area);
    }
}
