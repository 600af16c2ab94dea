//! Changes that the game gives scripts no way to make, and that NWNX does.

use std::sync::Arc;

use nwhost_types::{Bytes, Census, Location, ObjectId, ResRef, Subtype};

use crate::{Blueprint, Faction, Items, LastEvent, ObjectKind, Objects, Sheets, Text, World};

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

    /// Changes one of the texts that an object started with. A player is known by the name that they joined under, so
    /// theirs is changed as `SetName` changes an NPC's.
    pub fn set_original_text(&mut self, id: ObjectId, which: Text, text: Bytes) -> Option<()> {
        if self.is_player(id) {
            self.set_text(id, which, &text);
            return Some(());
        }
        self.edit_blueprint(id, |blueprint| match which {
            Text::LastName => blueprint.last_name = text,
            Text::Description => blueprint.description = text,
            _ => blueprint.name = text,
        })
    }

    /// What the getters of an object's events answer, for NWNX to change.
    pub fn last_event_mut(&mut self, id: ObjectId) -> Option<&mut LastEvent> {
        Some(self.get_mut(id)?.last.get_or_insert_default())
    }

    /// The encounter that a creature counts as spawned by.
    pub fn encounter_of(&self, id: ObjectId) -> Option<ObjectId> {
        self.relations(id)?.encounter
    }

    /// Has a creature count as spawned by an encounter, or by none. No encounter's wave changes.
    pub fn set_encounter_of(&mut self, id: ObjectId, encounter: Option<ObjectId>) -> Option<()> {
        self.relations_mut(id).map(|relations| relations.encounter = encounter)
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
    /// Changes a creature's race. Its scores lose the old race's adjustments, and gain the new one's.
    pub fn set_race(&mut self, id: ObjectId, race: i32) -> Option<()> {
        let adjustments =
            |sheets: &Self| [0, 1, 2, 3, 4, 5].map(|it| sheets.stats(id).racial_adjustment(it, true));
        let before = adjustments(self);
        self.objects.sheet_mut(id)?.race = race;
        for ((ability, old), new) in (0..).zip(before).zip(adjustments(self)) {
            let score = self.objects.sheet(id)?.abilities[ability as usize] - old? + new?;
            self.set_base_ability(id, ability, score);
        }
        Some(())
    }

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

    /// Makes a trap a creature's and of its faction, or else nobody's and hostile.
    pub fn set_trap_creator(&mut self, id: ObjectId, creator: ObjectId) -> Option<()> {
        let creature = self.objects.get(creator).filter(|it| it.kind == ObjectKind::Creature);
        let (setter, faction) =
            creature.map_or((ObjectId::INVALID, Faction::HOSTILE), |it| (it.id, it.faction));
        let is_trigger = self.objects.kind(id)? == ObjectKind::Trigger;
        let trap = &mut self.objects.fixture_mut(id)?.trap;
        (trap.setter, trap.faction) = (setter, (!is_trigger).then_some(faction));
        is_trigger.then(|| self.factions_mut().set_faction(id, faction))
    }

    /// Ends the effects that an object's spells have laid on others. We assume that only magical ones count.
    pub fn end_spells_on_others(&mut self, caster: ObjectId) {
        let is_its = |it: &nwhost_types::Effect| {
            it.creator == caster && it.spell >= 0 && it.subtype == Subtype::Magical
        };
        self.objects.meter.visit(self.objects.count());
        let bearers = self.objects.ids().filter(|&id| id != caster && self.objects.effects(id).any(is_its));
        for id in bearers.collect::<Vec<_>>() {
            self.end_effects_where(id, is_its);
        }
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
