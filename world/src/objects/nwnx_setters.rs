//! Changes that the game gives scripts no way to make, and that NWNX does.

use std::sync::Arc;

use nwhost_types::{Census, Location, ObjectId, ResRef};

use crate::{Blueprint, Items, ObjectKind, Objects, Sheets, World};

impl Objects {
    pub fn set_max_hit_points(&mut self, id: ObjectId, hit_points: i32) -> Option<()> {
        let change = hit_points.clamp(1, i16::MAX.into()) - self.get(id)?.hit_points()?.1;
        self.edit_blueprint(id, |blueprint| {
            blueprint.hit_points = blueprint.hit_points.saturating_add(change)
        })
    }

    pub fn set_dialog(&mut self, id: ObjectId, dialog: ResRef) -> Option<()> {
        self.edit_blueprint(id, |blueprint| blueprint.dialog = dialog)
    }

    /// Lets a placeable hold items, or not. Any that it has stay in it.
    pub fn set_has_inventory(&mut self, id: ObjectId, has_inventory: bool) -> Option<()> {
        self.kind(id).filter(|&kind| kind == ObjectKind::Placeable)?;
        self.edit_blueprint(id, |blueprint| blueprint.has_inventory = has_inventory)
    }

    /// Makes a placeable what the game makes a static one as it loads.
    pub fn make_static(&mut self, id: ObjectId) -> Option<()> {
        self.get_mut(id).filter(|object| object.kind == ObjectKind::Placeable)?.plot = true;
        self.fixture_mut(id).map(|fixture| fixture.useable = false)
    }

    /// Sets whom `GetItemActivator` gives.
    pub fn set_item_activator(&mut self, user: ObjectId) {
        let user = if self.is_valid(user) { user } else { ObjectId::INVALID };
        let last = self.existing(ObjectId::MODULE).last.get_or_insert_default();
        last.module.get_or_insert_default().activated.user = user;
    }

    /// Of the objects that pass a test and are no players, the one that was made before `newer` others.
    pub fn nth_newest(&self, newer: usize, passes: impl Fn(ObjectKind) -> bool) -> Option<ObjectId> {
        let objects = self.iter().filter(|it| passes(it.kind) && !it.is_player());
        let mut ids: Vec<_> = objects.map(|it| std::cmp::Reverse(it.id)).collect();
        (newer < ids.len()).then(|| ids.select_nth_unstable(newer).1.0)
    }

    /// Gives an object a blueprint of its own, for what it has no field of its own for.
    pub(crate) fn edit_blueprint(&mut self, id: ObjectId, change: impl FnOnce(&mut Blueprint)) -> Option<()> {
        let blueprint = Arc::make_mut(&mut self.get_mut(id)?.blueprint);
        change(blueprint);
        let bytes = Census::bytes_of(blueprint);
        self.meter.scan(bytes / size_of::<u128>());
        self.meter.allocate(bytes);
        Some(())
    }
}

impl Sheets<'_> {
    /// Sets hit points, above the most too, with no event. We assume that this neither kills nor revives.
    pub fn force_hit_points(&mut self, id: ObjectId, hit_points: i32) {
        self.set_hit_points(id, hit_points);
        if let Some(object) =
            self.objects.get_mut(id).filter(|object| object.can_be_hurt() && !object.is_dead())
        {
            object.hit_points = hit_points.clamp(1, i16::MAX.into());
        }
    }
}

impl Items<'_> {
    /// Has a creature put on an item with no action, or with no slot take it off.
    pub fn change_equipment(&mut self, creature: ObjectId, item: ObjectId, slot: Option<i32>) -> bool {
        match slot {
            _ if self.objects.creature(creature).is_none() => false,
            Some(slot) => self.equip(creature, item, slot).is_ok(),
            None => self.unequip(creature, item).is_ok(),
        }
    }
}

impl World {
    /// Moves a creature, or a thing that has no outline, at once.
    pub fn move_at_once(&mut self, id: ObjectId, location: Location) -> Option<()> {
        use ObjectKind::{Creature, Item, Placeable, Sound, Store, Waypoint};
        let is_loose =
            matches!(self.objects.kind(id)?, Creature | Item | Placeable | Sound | Store | Waypoint)
                && self.objects.possessor(id).is_none();
        let place = self.objects.place_at(location).filter(|_| is_loose)?;
        self.jump(id, place, ObjectId::INVALID);
        Some(())
    }

    /// Gives an item to a holder, from wherever it is. False if it cannot go there.
    pub fn acquire(&mut self, holder: ObjectId, item: ObjectId) -> bool {
        let is_possible = self.objects.item(item).is_some() && self.objects.is_valid(holder);
        match self.objects.possessor(item) {
            _ if !is_possible => false,
            Some(owner) => {
                self.objects.existing(item).holder == holder
                    || self.inventories().pass_item(holder, item, owner, holder).is_ok()
            }
            None => self.pick_up(holder, item).is_ok(),
        }
    }
}
