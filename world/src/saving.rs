//! Objects as the game's files have them, for scripts that keep one as JSON or in a database.

use std::sync::Arc;

use nwhost_formats::Gff;
use nwhost_types::{Location, ObjectId};

use crate::memory::variable_size;
use crate::{Attribute, Belonging, Blueprint, Faction, ObjectKind, World};

impl World {
    /// An object as it is now, with all that it holds. The variables of what it holds are always kept.
    pub fn save(&self, id: ObjectId, with_variables: bool) -> Option<Gff> {
        self.module.data.as_ref()?.write_object(&self.snapshot(id, with_variables)?)
    }

    /// About how many bytes [`Self::save`] would build.
    pub fn saved_size(&self, id: ObjectId, with_variables: bool) -> usize {
        /// An item's fields as JSON.
        const FILE_BYTES: usize = 4096;
        let size = |own: ObjectId| {
            let variables = if with_variables || own != id { self.locals.list(own) } else { Vec::new() };
            let variables = variables.iter().map(|(name, value)| variable_size(name, value)).sum::<usize>();
            self.object(own).map_or(0, |it| FILE_BYTES + it.counted_bytes + it.blueprint.size() + variables)
        };
        self.all_contents(id).into_iter().chain([id]).map(size).sum()
    }

    /// Makes the object that a file describes: an item in a holder if there is one, or else at a location.
    pub fn restore(
        &mut self,
        file: &Gff,
        location: Location,
        holder: ObjectId,
        with_variables: bool,
    ) -> Option<ObjectId> {
        let mut blueprint = self.read_object(file)?;
        blueprint.variables.retain(|_| with_variables);
        let blueprint = Arc::new(blueprint);
        if blueprint.kind == ObjectKind::Item && self.is_valid(holder) {
            self.create_item_from(&blueprint, holder, blueprint.item.stack_size, b"")
        } else {
            self.create_from(&blueprint, location, b"")
        }
    }

    /// A blueprint that would give the object as it is now. A player becomes a commoner.
    fn snapshot(&self, id: ObjectId, with_variables: bool) -> Option<Blueprint> {
        let object = self.object(id)?;
        let mut saved = Blueprint {
            tag: object.tag.clone(),
            name: object.first_name().into(),
            last_name: object.last_name().into(),
            description: object.description().into(),
            events: object.scripts.clone(),
            variables: if with_variables { self.locals.list(id) } else { Vec::new() },
            plot: object.plot,
            faction: if object.is_player() { Faction::COMMONER } else { object.faction },
            attributes: object.attributes.clone(),
            inventory: Vec::new(),
            ..(*object.blueprint).clone()
        };
        if let Some((now, most)) = object.hit_points() {
            let lasting = most.saturating_sub(self.hit_points_from_effects(id).unwrap_or(0)).max(1);
            let wounds = most.saturating_sub(now);
            (saved.hit_points, saved.wounds) =
                (lasting, if now > 0 { wounds.min(lasting - 1) } else { lasting - now });
        }
        if let Some(fixture) = &object.fixture {
            (saved.useable, saved.open, saved.lock) = (fixture.useable, fixture.open, fixture.lock.clone());
        }
        if let Some(item) = &object.item {
            saved.item = item.clone();
            saved.item.properties.retain(|property| property.term_ms.is_none());
        }
        if let Some(creature) = &object.creature {
            (saved.creature, saved.immortal) = (creature.sheet.clone(), creature.immortal);
            saved.attributes.set_number(Attribute::HasSpawned, (!object.awaits_spawn).into());
            saved.creature.equipment.clear();
            saved.creature.appearance = self.appearance(id);
        }
        for (slot, item) in object.held() {
            let item = Belonging::Whole(Arc::new(self.snapshot(item, true)?));
            match slot {
                Some(slot) => _ = saved.creature.equipment.insert(slot as i32, item),
                None => saved.inventory.push(item),
            }
        }
        Some(saved)
    }
}
