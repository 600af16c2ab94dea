//! What an event's scripts can read, written as NWNX writes it.

use std::collections::BTreeMap;

use nwhost_types::{Bytes, ObjectId, Vector};

use super::Hook;
use crate::{AttackReport, DamageReport, Line};

/// An event's data, by tag.
pub type HookData = BTreeMap<Bytes, Bytes>;

/// What the script of the Chat or the Damage plugin is given, and may change.
#[derive(Clone, Default)]
pub enum Payload {
    #[default]
    None,
    Line(Line),
    Damage(DamageReport),
    Attack(AttackReport),
}

/// A value that an event's data can hold.
pub trait EventValue {
    fn text(self) -> Bytes;
}

macro_rules! event_values {
    ($($rust:ty: |$value:ident| $text:expr;)*) => {$(
        impl EventValue for $rust {
            fn text(self) -> Bytes {
                let $value = self;
                $text.into()
            }
        }
    )*};
}

event_values! {
    i32: |number| number.to_string();
    u64: |number| number.to_string();
    usize: |number| number.to_string();
    bool: |truth| if truth { "1" } else { "0" };
    f32: |number| format!("{number:.6}");
    ObjectId: |id| format!("{:x}", id.0);
    &[u8]: |text| text;
}

impl Hook {
    pub fn with(mut self: Box<Self>, tag: &str, value: impl EventValue) -> Box<Self> {
        self.data.insert(tag.into(), value.text());
        self
    }

    /// Adds a position, whose tags end in `_X`, `_Y` and `_Z`.
    pub fn with_position(self: Box<Self>, stem: &str, Vector { x, y, z }: Vector) -> Box<Self> {
        self.with(&format!("{stem}_X"), x).with(&format!("{stem}_Y"), y).with(&format!("{stem}_Z"), z)
    }

    /// Adds a list, whose tags end in numbers from the first.
    pub fn with_list<T: EventValue>(
        self: Box<Self>,
        stem: &str,
        first: usize,
        list: impl IntoIterator<Item = T>,
    ) -> Box<Self> {
        (first..).zip(list).fold(self, |hook, (number, value)| hook.with(&format!("{stem}_{number}"), value))
    }

    /// Sets the number that the event's whitelist goes by.
    pub fn with_id(mut self: Box<Self>, id: i32) -> Box<Self> {
        self.id = Some(id);
        self
    }

    pub(crate) fn with_payload(mut self: Box<Self>, payload: Payload) -> Box<Self> {
        self.payload = payload;
        self
    }

    /// Adds what only the `AFTER` scripts get.
    pub fn report(&mut self, tag: &str, value: impl EventValue) {
        self.outcome.insert(tag.into(), value.text());
    }

    /// The scripts' result, if that is an object's id.
    pub(crate) fn named_object(&self) -> Option<ObjectId> {
        u32::from_str_radix(str::from_utf8(&self.result).ok()?, 16).ok().map(ObjectId)
    }

    /// The scripts' result, if that is a number.
    pub fn number(&self) -> Option<i32> {
        str::from_utf8(&self.result).ok()?.trim().parse().ok()
    }
}
