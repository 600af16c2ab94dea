//! Creating, copying, renaming and destroying objects.

use std::sync::Arc;

use nwhost_types::{Bytes, Census, Dialect, Location, ObjectId, ResRef, weigh};

use super::object::{Object, Texts};
use crate::{
    Attributes, Blueprint, EventScripts, Events, Faction, Field, Fixture, HookEvent, ItemTraits, LogKind,
    ObjectKind, Objects, Place, Shared, Sheet, Task, Variables, World,
};

/// The strings of an object that a script can replace.
#[derive(Clone, Copy, Debug)]
pub enum Text {
    /// The whole name. Empty text brings back the original.
    Name,
    FirstName,
    LastName,
    /// The description. Empty text brings back the original.
    Description,
    KeyTag,
}

/// What the game saves of an object. It copies by saving and loading.
#[derive(Clone)]
pub(crate) struct SavedState {
    pub(crate) blueprint: Arc<Blueprint>,
    pub(crate) tag: Bytes,
    scripts: EventScripts,
    attributes: Shared<Attributes>,
    texts: Option<Box<Texts>>,
    fixture: Option<Box<Fixture>>,
    item: Option<Shared<ItemTraits>>,
    plot: bool,
    destroyable: bool,
    hit_points: i32,
    faction: Faction,
    awaits_spawn: bool,
    sheet: Option<Shared<Sheet>>,
    immortal: bool,
    extra_hit_points: i32,
}

impl SavedState {
    pub(crate) fn of(object: &Object) -> Self {
        let own = object.unpolymorphed();
        let object = own.as_ref().unwrap_or(object);
        Self {
            blueprint: Arc::clone(&object.blueprint),
            tag: object.tag.clone(),
            scripts: object.own_scripts().clone(),
            attributes: object.attributes.clone(),
            texts: object.texts.clone(),
            fixture: object.fixture.clone(),
            item: object.item.clone(),
            plot: object.plot,
            destroyable: object.destroyable,
            hit_points: object.hit_points,
            faction: object.faction,
            awaits_spawn: object.awaits_spawn,
            sheet: object.creature.as_ref().map(|it| it.sheet.clone()),
            immortal: object.creature.as_ref().is_some_and(|it| it.immortal),
            extra_hit_points: object.creature.as_ref().map_or(0, |it| it.extra_hit_points),
        }
    }
}

impl Objects {
    pub fn set_text(&mut self, id: ObjectId, which: Text, text: &[u8]) {
        let (text, unless_empty) = (Bytes::from(text), !text.is_empty());
        if let Some(object) = self.get_mut(id) {
            let texts: &mut Texts = object.texts.get_or_insert_default();
            match (which, &mut object.fixture) {
                (Text::Name, _) => {
                    texts.first_name = unless_empty.then_some(text);
                    texts.last_name = unless_empty.then(Bytes::default);
                }
                (Text::FirstName, _) => texts.first_name = Some(text),
                (Text::LastName, _) => texts.last_name = Some(text),
                (Text::Description, _) => texts.description = unless_empty.then_some(text),
                (Text::KeyTag, Some(fixture)) => fixture.lock.key_tag = text,
                (Text::KeyTag, None) => {}
            }
        }
    }

    pub(crate) fn set_variables(&mut self, id: ObjectId, variables: &Variables) {
        self.meter.allocate(Census::bytes_of(variables));
        for (name, value) in variables {
            self.locals.set_value(id, name, value);
        }
    }

    /// Whether an object is a sound in EE, where OpenWinter's AUDIO.md has measured what scripts make of one.
    pub fn is_ee_sound(&self, id: ObjectId) -> bool {
        self.kind(id) == Some(ObjectKind::Sound) && self.dialect() == Dialect::Ee
    }
}

impl Events<'_> {
    /// Queues an object's destruction. Until then it works as before.
    pub fn destroy(&mut self, id: ObjectId, delay_ms: u64) {
        let is_ordinary =
            self.objects.get(id).is_some_and(|it| it.kind < ObjectKind::Encounter && !it.is_player());
        if is_ordinary || self.objects.is_ee_sound(id) {
            self.scheduler.post(delay_ms, id, Task::Destroy);
        }
    }
}

subsystem! {
    /// Makes and frees objects that stand nowhere. The world places them, since that sets off triggers.
    pub struct Lifecycle = lifecycle();
    changes objects: Objects, scheduler: Scheduler, log: Log, conversations: Conversations,
        cutscenes: Cutscenes, listeners: Listeners, uuids: UuidTable, factions: FactionTable;
    reads tables: Tables, players: Players, effects: EffectState;
    used by Inventories;
}

impl Lifecycle<'_> {
    /// Makes an object that is nowhere yet, and holds nothing.
    pub(crate) fn instantiate(&mut self, blueprint: &Arc<Blueprint>, tag: &[u8]) -> Option<ObjectId> {
        let id = self.allocate(blueprint, if tag.is_empty() { blueprint.tag.clone() } else { tag.into() })?;
        self.objects.set_variables(id, &blueprint.variables);
        if !blueprint.uuid.is_empty() {
            self.uuids().set(id, blueprint.uuid.clone());
        }
        Some(id)
    }

    pub(crate) fn allocate(&mut self, blueprint: &Arc<Blueprint>, tag: Bytes) -> Option<ObjectId> {
        self.objects.may_grow().then_some(())?;
        let id = self.objects.locals.add_object(false);
        self.admit(id, Arc::clone(blueprint), tag);
        Some(id)
    }

    /// Gives a new id its object.
    pub(crate) fn admit(&mut self, id: ObjectId, blueprint: Arc<Blueprint>, tag: Bytes) {
        if blueprint.kind == ObjectKind::Creature {
            self.factions.add_member(blueprint.faction, id);
        }
        self.objects.insert(id, blueprint, tag);
        self.items().apply_base_item(id);
        self.events().schedule_heartbeat(id);
    }

    /// A copy that is nowhere yet, and holds nothing.
    pub(crate) fn duplicate(&mut self, source: ObjectId, tag: &[u8], local_state: bool) -> Option<ObjectId> {
        let original = self.objects.get(source)?;
        let mut saved = SavedState::of(original);
        if original.is_player() {
            saved.faction = Faction::COMMONER;
        }
        if let Some(fixture) = &mut saved.fixture {
            fixture.link = if local_state { fixture.link } else { Some(ObjectId::INVALID) };
            (fixture.lock_set_ms, fixture.trap.is_spent) = (None, false);
        }
        let id =
            self.allocate(&saved.blueprint, if tag.is_empty() { saved.tag.clone() } else { tag.into() })?;
        self.apply_saved_state(id, saved);
        self.items().forget_value(id);
        if local_state {
            let before = self.objects.locals.heap_size();
            self.objects.locals.copy(source, id);
            self.objects.meter.allocate(self.objects.locals.heap_size() - before);
        }
        Some(id)
    }

    pub(crate) fn apply_saved_state(&mut self, id: ObjectId, saved: SavedState) {
        self.objects.meter.allocate(Census::bytes_of(&saved));
        let SavedState { scripts, texts, fixture, item, plot, destroyable, hit_points, faction, .. } = saved;
        if let Some(copy) = self.objects.get_mut(id) {
            (copy.scripts, copy.texts, copy.fixture, copy.item) = (scripts, texts, fixture, item);
            (copy.plot, copy.destroyable, copy.hit_points) = (plot, destroyable, hit_points);
            (copy.awaits_spawn, copy.attributes) = (saved.awaits_spawn, saved.attributes);
            if let Some((creature, sheet)) = copy.creature.as_mut().zip(saved.sheet) {
                (creature.sheet, creature.immortal, creature.extra_hit_points) =
                    (sheet, saved.immortal, saved.extra_hit_points);
            }
        }
        self.factions_mut().set_own_faction(id, faction);
        self.events().schedule_heartbeat(id);
    }

    /// Frees an object that nothing refers to any more.
    pub(crate) fn erase_with_contents(&mut self, id: ObjectId) {
        for item in self.objects.all_contents(id) {
            self.erase(item);
        }
        self.erase(id);
    }

    fn erase(&mut self, id: ObjectId) {
        if self.log.wants(LogKind::Trace) {
            self.log().trace_commands_of(id);
        }
        self.listeners.remove(id);
        self.uuids.forget(id);
        let faction = self.objects.existing(id).faction;
        self.factions.remove_member(faction, id);
        self.dialogs().abort(id);
        self.objects.remove(id);
    }
}

impl World {
    /// Creates an object of an `OBJECT_TYPE_*` from a blueprint. An empty tag means the blueprint's.
    pub fn create(
        &mut self,
        object_type: i32,
        resref: ResRef,
        location: Location,
        tag: &[u8],
    ) -> Option<ObjectId> {
        let kind = ObjectKind::PLACEABLE
            .into_iter()
            .find(|kind| kind.type_bit() == object_type && object_type != 0)?;
        self.create_of_kind(kind, resref, location, tag)
    }

    /// Creates an object from a blueprint. An empty tag means the blueprint's.
    pub fn create_of_kind(
        &mut self,
        kind: ObjectKind,
        resref: ResRef,
        location: Location,
        tag: &[u8],
    ) -> Option<ObjectId> {
        let blueprint = self.blueprints().find(kind, resref)?;
        let position = self.place_for_new(kind, location)?.position;
        let id = self.create_from(&blueprint, Location { position, ..location }, tag)?;
        self.items().set_loot_flags(id, false, false);
        Some(id)
    }

    /// Where a new object stands. A creature that is made where another is moves off (measured by OpenWinter), and onto
    /// walkable ground (plenarius/nwn-tileset-spec, SET-ROUTE-050). We assume the latter for an item too, and that all
    /// else stays where it is put.
    fn place_for_new(&self, kind: ObjectKind, location: Location) -> Option<Place> {
        let place = self.objects.place_at(location)?;
        Some(match (kind, self.objects.dialect()) {
            (ObjectKind::Creature, Dialect::Ee) => self.navigation().free_spot(ObjectId::INVALID, place, 0.0),
            (ObjectKind::Item, Dialect::Ee) => self.navigation().nearest_walkable(place),
            _ => place,
        })
    }

    pub(crate) fn create_from(
        &mut self,
        blueprint: &Arc<Blueprint>,
        location: Location,
        tag: &[u8],
    ) -> Option<ObjectId> {
        let place = self.objects.place_at(location)?;
        let id = self.lifecycle().instantiate(blueprint, tag)?;
        self.lifecycle().add_starting_items(id, 0);
        self.events().signal_blueprint_items(id);
        self.place_new(id, place);
        Some(id)
    }

    /// Copies an object to a location, or an item into a holder. With `local_state`, the copy also gets
    /// the variables, effects, actions and transition link.
    pub fn copy(
        &mut self,
        source: ObjectId,
        location: Location,
        holder: ObjectId,
        tag: &[u8],
        local_state: bool,
    ) -> Option<ObjectId> {
        let kind = self.objects.kind(source).filter(|kind| ObjectKind::PLACEABLE.contains(kind))?;
        if kind == ObjectKind::Item && self.objects.is_valid(holder) {
            self.objects.has_room(holder).then_some(())?;
            let copy = self.lifecycle().duplicate(source, tag, local_state)?;
            let depth = self.objects.depth(holder) + 1;
            self.lifecycle().copy_contents(source, copy, depth);
            return self.inventories().give_new(copy, holder);
        }
        let place = self.place_for_new(kind, location)?;
        let copy = self.lifecycle().duplicate(source, tag, local_state)?;
        self.lifecycle().copy_contents(source, copy, 0);
        self.place_new(copy, place);
        if local_state {
            self.copy_effects(source, copy);
            self.actions().copy(source, copy);
        }
        self.sheets().update_hit_points(copy);
        Some(copy)
    }

    /// Copies an item that holds nothing into a holder, or else to the inventory or the place where it is.
    pub fn copy_item(&mut self, item: ObjectId, holder: ObjectId, with_variables: bool) -> Option<ObjectId> {
        let original = self.objects.get(item).filter(|it| it.item.is_some() && it.inventory.is_empty())?;
        let holder = if self.objects.is_valid(holder) { holder } else { original.holder };
        let location = self.objects.location(item).unwrap_or_default();
        let copy = self.copy(item, location, holder, b"", with_variables)?;
        self.items().set_loot_flags(copy, true, true);
        Some(copy)
    }

    /// Puts a new object into an area.
    pub(crate) fn place_new(&mut self, id: ObjectId, place: Place) {
        let kind = self.objects.existing(id).kind;
        self.log().report(LogKind::Create, id, |objects| {
            let at = Some(Field::Position(place.position));
            [("type", Some(Field::Text(kind.name().into()))), ("area", objects.field(place.area)), ("at", at)]
        });
        self.set_place(id, place);
        if self.objects.existing(id).awaits_spawn {
            self.actions().wake(id);
        }
    }

    pub(crate) fn destroy_now(&mut self, id: ObjectId) {
        if self.objects.item(id).is_some()
            && let Some(hook) = self.scheduler.hook(HookEvent::ItemDestroyObject, id)
        {
            return self.scheduler.defer_unless_skipped(hook, move |world| world.destroy_now(id));
        }
        if self.doors().survive_destruction(id) {
            return;
        }
        let object = self.objects.existing(id);
        if !object.destroyable {
            return;
        }
        if object.kind == ObjectKind::Placeable && object.has_inventory() && !object.inventory.is_empty() {
            self.leave_remains(id);
        }
        // An area of effect must still exist while its exit script runs for those inside.
        if self.close_zone(id) { self.scheduler.post(0, id, Task::Remove) } else { self.remove(id) }
    }

    /// Takes an object out of the world at once, with all that it holds.
    pub(crate) fn remove(&mut self, id: ObjectId) {
        if !self.objects.is_player(id) {
            self.log().report(LogKind::Destroy, id, |_| []);
        }
        self.clear_area(id);
        self.items().take_from_holder(id);
        self.parties().detach(id);
        self.end_all_effects(id);
        self.discard_actions(id);
        self.set_place(id, Place::default());
        self.forget_zone(id);
        self.lifecycle().erase_with_contents(id);
    }
}

weigh!(SavedState { blueprint, tag, attributes, texts, item, sheet });
