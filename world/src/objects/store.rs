//! The store of all objects.
//!
//! [`Objects`] answers whatever can be read off objects alone, and each topic adds its own such questions to it. It
//! holds the clock, since where a walker stands depends on the time, and the meter, since walks over objects charge it.
//!
//! [`Objects::get_mut`] is the one way to change an object. It notes the change for a replay, and takes the object out
//! of any snapshot that shares it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use nwhost_types::locals::{Locals, Symbols};
use nwhost_types::{Bytes, Census, CodePage, Dialect, ObjectId, ResRef, Weigh};

use super::tags::TagIndex;
use crate::kernel::shared::SharedVec;
use crate::{
    Blueprint, Chance, Clock, Creature, Field, Fixture, Label, LastEvent, LimitError, Meter, Module, Object,
    ObjectKind, Random, Settings,
};

/// Every object of a world, with its variables.
#[derive(Clone)]
pub struct Objects {
    /// Every object's variables. They also say which ids are in use.
    pub locals: Locals,
    pub clock: Clock,
    pub meter: Meter,
    pub(crate) module: Arc<Module>,
    chance: Chance,
    /// The objects, by the index that `locals` gives.
    slots: SharedVec<Option<Object>>,
    count: usize,
    /// The tags again, packed tightly for the scripts that read every tag in an area.
    pub(super) tags: SharedVec<Option<Bytes>>,
    pub(super) tagged: TagIndex,
    pub(super) untagged: TagIndex,
    /// While a host records, the objects that may have changed in this instant.
    pub(super) changed: Option<BTreeSet<ObjectId>>,
    /// What the getters read on an object that has had no event.
    no_event: LastEvent,
}

impl Objects {
    pub(crate) fn new(module: Arc<Module>, settings: Settings, symbols: Symbols) -> Self {
        let mut locals = Locals::new();
        locals.set_symbols(symbols);
        let (slots, count, tags, tagged, untagged, changed, no_event) = Default::default();
        let (clock, meter, chance) =
            (Clock::new(module.calendar, settings.start_ms), Meter::new(settings.limits), settings.chance);
        Self { locals, clock, meter, module, chance, slots, count, tags, tagged, untagged, changed, no_event }
    }

    /// Gives a new id its object.
    pub(super) fn insert(&mut self, id: ObjectId, blueprint: Arc<Blueprint>, tag: Bytes) {
        let index = self.locals.index(id).expect("the id was just given out");
        self.slots.grow_to(index);
        self.tags.grow_to(index);
        let object = Object::new(id, blueprint, tag, self.clock.now_ms());
        self.meter.allocate(size_of::<Object>() + Census::bytes_of(&object));
        self.slots[index] = Some(object);
        self.count += 1;
        if self.count > self.meter.limits().objects {
            self.meter.pass(LimitError::Objects(self.meter.limits().objects));
        }
        let (name, number) = self.add_to_tag_index(id);
        self.existing(id).random = Random::derive(self.chance.seed, &name, number);
    }

    /// Frees an object and its variables.
    pub(super) fn remove(&mut self, id: ObjectId) {
        self.remove_from_tag_index(id);
        let index = self.locals.index(id).expect("an object is removed once");
        (self.slots[index], self.tags[index]) = (None, None);
        self.count -= 1;
        self.locals.remove_object(id);
    }

    /// The details of an object's last events.
    #[inline]
    pub fn last_event(&self, id: ObjectId) -> &LastEvent {
        self.get(id).and_then(|object| object.last.as_deref()).unwrap_or(&self.no_event)
    }

    pub fn chance(&self) -> Chance {
        self.chance
    }

    /// A stream of chance that follows the seed, and takes nothing from any object's.
    pub fn random_stream(&self, purpose: &str, number: u64) -> Random {
        Random::derive(!self.chance.seed, purpose.as_bytes(), number)
    }

    /// How long something takes for an object, if that varies in the game. It is the usual time unless timing varies.
    #[inline]
    pub fn vary_ms(&self, id: ObjectId, usual_ms: u64, range_ms: RangeInclusive<u64>) -> u64 {
        if !self.chance.varies_timing {
            return usual_ms;
        }
        let (least_ms, most_ms) = range_ms.into_inner();
        let mut stream = self.random_stream("timing", self.now_ms() << 32 ^ u64::from(id.0) ^ most_ms << 20);
        least_ms + u64::from(stream.below((most_ms - least_ms + 1) as u32))
    }

    /// Every object, in no fixed order.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Object> {
        self.meter.visit(self.count);
        self.slots.iter().flatten()
    }

    pub fn dialect(&self) -> Dialect {
        self.module.dialect
    }

    /// A resource name as this world's game reads it.
    pub fn resref(&self, name: &[u8]) -> ResRef {
        ResRef::new(name, self.dialect())
    }

    #[inline]
    pub fn is_valid(&self, id: ObjectId) -> bool {
        self.locals.index(id).is_some()
    }

    #[inline]
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.slots[self.locals.index(id)?].as_ref()
    }

    /// The one way to change an object. It tells a host that records a replay, and leaves snapshots as they were.
    #[inline]
    pub fn get_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        let index = self.locals.index(id)?;
        if self.changed.is_some() || self.slots.unshared_mut(index).is_none() {
            return self.note_and_unshare(id, index);
        }
        self.slots.unshared_mut(index)?.as_mut()
    }

    #[cold]
    #[inline(never)]
    fn note_and_unshare(&mut self, id: ObjectId, index: usize) -> Option<&mut Object> {
        self.changed.iter_mut().for_each(|changed| _ = changed.insert(id));
        self.slots[index].as_mut()
    }

    /// How many objects there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether the run is within its limits, for a rule that may go on adding to the world.
    pub(crate) fn may_grow(&self) -> bool {
        if self.meter.is_measuring_overdue() {
            self.meter.set_memory(Census::bytes_of(self));
        }
        self.meter.check().is_ok()
    }

    /// Every object. Unlike a script's walk, this disturbs no cursor.
    pub fn ids(&self) -> impl Iterator<Item = ObjectId> {
        self.iter().map(|object| object.id)
    }

    /// An object that the caller knows to exist.
    pub(crate) fn existing(&mut self, id: ObjectId) -> &mut Object {
        self.get_mut(id).expect("objects are removed only between steps")
    }

    #[inline]
    pub fn tag(&self, id: ObjectId) -> Option<&[u8]> {
        self.tags[self.locals.index(id)?].as_deref()
    }

    pub fn kind(&self, id: ObjectId) -> Option<ObjectKind> {
        self.get(id).map(Object::kind)
    }

    pub fn creature(&self, id: ObjectId) -> Option<&Creature> {
        self.get(id)?.creature.as_deref()
    }

    pub fn creature_mut(&mut self, id: ObjectId) -> Option<&mut Creature> {
        self.get_mut(id)?.creature.as_deref_mut()
    }

    pub fn fixture(&self, id: ObjectId) -> Option<&Fixture> {
        self.get(id)?.fixture.as_deref()
    }

    pub fn fixture_mut(&mut self, id: ObjectId) -> Option<&mut Fixture> {
        self.get_mut(id)?.fixture.as_deref_mut()
    }

    /// The object's own stream of chance, or the module's for an invalid object.
    #[inline]
    pub fn random(&mut self, id: ObjectId) -> &mut Random {
        let owner = if self.is_valid(id) { id } else { ObjectId::MODULE };
        &mut self.existing(owner).random
    }

    /// What the module's strings are in.
    #[inline]
    pub fn code_page(&self) -> CodePage {
        self.module.code_page
    }

    pub(crate) fn field(&self, id: ObjectId) -> Option<Field> {
        self.label(id).map(Field::Object)
    }

    pub fn label(&self, id: ObjectId) -> Option<Label> {
        let object = self.get(id)?;
        // A player goes by name alone, on every visit.
        let ordinal = if object.is_player() { 1 } else { object.ordinal };
        let [tag, name] = [object.tag.clone(), object.log_name()].map(|text| self.code_page().text(text));
        Some(Label { id, tag, name, ordinal })
    }
}

impl Weigh for Objects {
    fn weigh(&self, census: &mut Census) {
        (&self.slots, &self.locals).weigh(census);
    }
}
