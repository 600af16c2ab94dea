//! Measures memory by walking over it.
//!
//! JSON, effects and blueprints are shared among variables, commands and objects, so no owner could keep a count.
//! A census visits all that a running module holds, and counts what is shared once. The count is rough.
//!
//! The same walk finds the values that scripts change in place, which a snapshot must be able to put back. So a
//! field that can hold an [`EngineValue`], an effect or a command must be weighed, however small it is.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::{
    Bytes, Closure, Effect, EngineValue, ItemProperty, Location, ObjectId, Operands, ResRef, Value, Vector,
};

/// Something whose memory a [`Census`] can count.
pub trait Weigh {
    /// False for plain data, so that a list of it needs no walk.
    const HOLDS_MEMORY: bool = true;

    /// Counts what the value holds outside itself.
    fn weigh(&self, census: &mut Census);
}

/// Puts one value back as it was when a [`Census`] met it.
pub type Undo = Box<dyn Fn()>;

/// A count of memory in progress.
#[derive(Default)]
pub struct Census {
    bytes: usize,
    shared: FxHashSet<usize>,
    /// An effect may hold a command that holds an effect, without end, so these wait their turn.
    operands: Vec<Arc<Operands>>,
    undos: Option<Vec<Undo>>,
}

impl Census {
    /// About how many bytes a value holds.
    pub fn bytes_of(value: &impl Weigh) -> usize {
        Self::default().take(value).bytes
    }

    /// About how many bytes a value holds, and what puts back each JSON value and query in it as it is now.
    pub fn bytes_and_undos_of(value: &impl Weigh) -> (usize, Vec<Undo>) {
        let census = Self { undos: Some(Vec::new()), ..Self::default() }.take(value);
        (census.bytes, census.undos.unwrap_or_default())
    }

    pub fn add(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    /// Whether a shared value is met for the first time.
    pub fn is_new<T: ?Sized>(&mut self, value: &Arc<T>) -> bool {
        Arc::strong_count(value) == 1 || self.shared.insert(Arc::as_ptr(value).addr())
    }

    pub(crate) fn note_mutable(&mut self, undo: impl FnOnce() -> Undo) {
        if let Some(undos) = &mut self.undos {
            undos.push(undo());
        }
    }

    fn take(mut self, value: &impl Weigh) -> Self {
        value.weigh(&mut self);
        while let Some(operands) = self.operands.pop() {
            (&operands.strings, &operands.command).weigh(&mut self);
        }
        self
    }
}

/// Implements [`Weigh`] for structs by the fields that hold memory, or for types that hold none.
#[macro_export]
macro_rules! weigh {
    ($($type:ty { $($field:tt),* })+) => {$(
        impl $crate::Weigh for $type {
            const HOLDS_MEMORY: bool = !<[&str]>::is_empty(&[$(stringify!($field)),*]);

            fn weigh(&self, _census: &mut $crate::Census) {
                $($crate::Weigh::weigh(&self.$field, _census);)*
            }
        }
    )+};
}

weigh! {
    bool {} u8 {} i32 {} u32 {} i64 {} u64 {} usize {} f32 {} str {}
    [f32; 2] {} [i32; 4] {} ObjectId {} ResRef {} Vector {} Location {}
    ItemProperty { tag }
}

macro_rules! weigh_collections {
    ($(<$($item:ident),+> $type:ty: $room:expr;)+) => {$(
        impl<$($item: Weigh),+> Weigh for $type {
            fn weigh(&self, census: &mut Census) {
                let room: fn(&Self) -> usize = $room;
                census.add(room(self) * size_of::<($($item,)+)>());
                if $($item::HOLDS_MEMORY)||+ {
                    self.iter().for_each(|item| item.weigh(census));
                }
            }
        }
    )+};
}

// The nodes of a tree may be half empty.
weigh_collections! {
    <T> [T]: Self::len;
    <T> Vec<T>: Self::capacity;
    <T> VecDeque<T>: Self::capacity;
    <T> BTreeSet<T>: |set| 2 * set.len();
    <K, V> BTreeMap<K, V>: |map| 2 * map.len();
}

impl<T: Weigh + ?Sized> Weigh for &T {
    fn weigh(&self, census: &mut Census) {
        T::weigh(self, census);
    }
}

impl<A: Weigh, B: Weigh> Weigh for (A, B) {
    const HOLDS_MEMORY: bool = A::HOLDS_MEMORY || B::HOLDS_MEMORY;

    fn weigh(&self, census: &mut Census) {
        self.0.weigh(census);
        self.1.weigh(census);
    }
}

impl<T: Weigh> Weigh for Option<T> {
    const HOLDS_MEMORY: bool = T::HOLDS_MEMORY;

    fn weigh(&self, census: &mut Census) {
        self.iter().for_each(|value| value.weigh(census));
    }
}

impl<T: Weigh> Weigh for Box<T> {
    fn weigh(&self, census: &mut Census) {
        census.add(size_of::<T>());
        T::weigh(self, census);
    }
}

impl<T: Weigh> Weigh for Arc<T> {
    fn weigh(&self, census: &mut Census) {
        if census.is_new(self) {
            census.add(size_of::<T>());
            T::weigh(self, census);
        }
    }
}

impl Weigh for Bytes {
    fn weigh(&self, census: &mut Census) {
        census.add(self.len());
    }
}

impl Weigh for String {
    fn weigh(&self, census: &mut Census) {
        census.add(self.len());
    }
}

impl Weigh for Value {
    fn weigh(&self, census: &mut Census) {
        match self {
            Self::String(text) => text.weigh(census),
            Self::Action(closure) => closure.weigh(census),
            Self::Engine(value) => value.weigh(census),
            Self::Int(_) | Self::Float(_) | Self::Object(_) | Self::Vector(_) => {}
        }
    }
}

impl Weigh for EngineValue {
    fn weigh(&self, census: &mut Census) {
        match self {
            Self::Effect(effect) => effect.weigh(census),
            Self::ItemProperty(property) => property.weigh(census),
            Self::Json(json) => json.weigh(census),
            Self::Handle(handle) => handle.weigh(census),
            Self::Empty | Self::Event(_) | Self::Talent(_) | Self::Location(_) => {}
        }
    }
}

impl Weigh for Closure {
    fn weigh(&self, census: &mut Census) {
        census.add(size_of_val(&*self.words));
        self.values[..].weigh(census);
    }
}

impl Weigh for Effect {
    fn weigh(&self, census: &mut Census) {
        census.add(size_of_val(&*self.parts));
        self.tag.weigh(census);
        for operands in self.parts.iter().filter_map(|part| part.operands.as_ref()) {
            if census.is_new(operands) {
                census.add(size_of::<Operands>());
                census.operands.push(Arc::clone(operands));
            }
        }
    }
}
