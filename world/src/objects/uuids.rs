//! UUIDs, which objects get when a script first asks.

use std::collections::BTreeMap;

use nwhost_types::{Bytes, ObjectId};

use crate::{ObjectKind, Objects, Random};

const FORM: &str = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";

/// The UUIDs that have been given out, by object and the other way round. Few objects ever get one, so they are kept
/// here and not on the objects.
#[derive(Clone, Default)]
pub struct UuidTable {
    by_object: BTreeMap<ObjectId, Bytes>,
    owners: BTreeMap<Bytes, ObjectId>,
    /// Each player's UUID by the character's name, so that it lasts from one visit to the next.
    of_players: BTreeMap<Bytes, Bytes>,
    drawn: u64,
}

impl UuidTable {
    /// Frees the UUID of an object that has gone.
    pub(crate) fn forget(&mut self, id: ObjectId) {
        if let Some(uuid) = self.by_object.remove(&id) {
            self.owners.remove(&uuid);
        }
    }

    /// The UUID that an object has been given, if any.
    pub fn peek(&self, id: ObjectId) -> Option<&Bytes> {
        self.by_object.get(&id)
    }

    pub fn owner_of(&self, uuid: &[u8]) -> Option<ObjectId> {
        self.owners.get(uuid).copied()
    }
}

impl Objects {
    /// The name that a player's character joined under.
    pub fn character_name(&self, id: ObjectId) -> Option<Bytes> {
        self.get(id).filter(|object| object.is_player()).map(|object| object.blueprint.name.clone())
    }
}

subsystem! {
    /// Gives objects their UUIDs.
    pub struct Uuids = uuids();
    changes uuids: UuidTable;
    reads objects: Objects;
    used by Lifecycle;
}

impl Uuids<'_> {
    /// Leaves out the UUIDs that this many earlier runs may have stored.
    pub fn skip_runs(&mut self, runs: u32) {
        self.uuids.drawn = u64::from(runs) << 32;
    }

    pub fn random(&mut self) -> Bytes {
        self.uuids.drawn += 1;
        format_uuid(self.objects.random_stream("uuid", self.uuids.drawn))
    }

    /// An object's UUID, which it gets now if it has none. The module and areas of effect cannot have one.
    pub fn of(&mut self, id: ObjectId) -> Option<Bytes> {
        if let Some(uuid) = self.uuids.peek(id) {
            return Some(uuid.clone());
        }
        // A character's is saved with it, so no seed or code page changes it.
        let saved = self.objects.character_name(id).map(|name| {
            let first =
                || format_uuid(Random::derive(0, self.objects.code_page().decode(&name).as_bytes(), 0));
            self.uuids.of_players.get(&name).cloned().unwrap_or_else(first)
        });
        if !saved.is_some_and(|uuid| self.set(id, uuid)) {
            self.refresh(id);
        }
        self.uuids.peek(id).cloned()
    }

    pub fn refresh(&mut self, id: ObjectId) {
        // One may be taken by an object that an earlier run stored.
        let uuid = loop {
            let uuid = self.random();
            if self.uuids.owner_of(&uuid).is_none() {
                break uuid;
            }
        };
        self.set(id, uuid);
    }

    /// Gives an object a UUID, which any other that has it loses. False if the text is not in a UUID's form.
    pub fn force(&mut self, id: ObjectId, uuid: Bytes) -> bool {
        let fits = |(byte, mark): (&u8, u8)| {
            if mark == b'-' { *byte == mark } else { matches!(byte, b'0'..=b'9' | b'a'..=b'f') }
        };
        if !self.objects.is_valid(id) || uuid.len() != FORM.len() || !uuid.iter().zip(FORM.bytes()).all(fits)
        {
            return false;
        }
        self.uuids.owner_of(&uuid).into_iter().for_each(|owner| self.uuids.forget(owner));
        self.set(id, uuid)
    }

    /// Gives an object a UUID. False if it cannot have one, or this one is too long or is another's.
    pub fn set(&mut self, id: ObjectId, uuid: Bytes) -> bool {
        let is_barred =
            matches!(self.objects.kind(id), None | Some(ObjectKind::Module | ObjectKind::AreaOfEffect));
        if is_barred || uuid.len() > FORM.len() || self.uuids.owner_of(&uuid).is_some() {
            return false;
        }
        let name = self.objects.character_name(id);
        let uuids = &mut self.uuids;
        uuids.of_players.extend(name.map(|name| (name, uuid.clone())));
        if let Some(old) = uuids.by_object.insert(id, uuid.clone()) {
            uuids.owners.remove(&old);
        }
        uuids.owners.insert(uuid, id);
        true
    }
}

/// A UUID of version 4.
fn format_uuid(mut random: Random) -> Bytes {
    let digit = |mark| match mark {
        'x' => char::from_digit(random.below(16), 16),
        'y' => char::from_digit(8 + random.below(4), 16),
        _ => Some(mark),
    };
    FORM.chars().filter_map(digit).collect::<String>().into()
}
