//! Objects as the game's files have them, for scripts that keep one as JSON or in a database.

use std::collections::BTreeSet;
use std::sync::Arc;

use nwhost_formats::{Gff, Struct};
use nwhost_types::{Census, ItemProperty, Location, ObjectId};

use crate::{Attribute, Blueprint, Faction, InventoryEntry, ObjectKind, Variables, World};

/// The fields that an object other than an item has only if a script asks for its state. OpenWinter measured this.
pub(crate) const STATE: [&str; 4] = ["VarTable", "EffectList", "ActionList", "Transition"];
/// NWNX's variables start with this, and it saves them whatever a script asks for.
const NWNX: &[u8] = b"NWNX";
/// A blueprint's file keeps this field of NWNX's variables only if it cannot be read.
const NWNX_FIELD: &str = "NWNX_POS";

subsystem! {
    /// Writes an object as the game's files have it.
    pub struct Saving = saving();
    reads objects: Objects, tables: Tables, effects: EffectState, uuids: UuidTable;
}

impl Saving<'_> {
    /// An object as it is now, with all that it holds. An item always keeps its state.
    pub fn save(self, id: ObjectId, with_state: bool) -> Option<Gff> {
        let mut file = self.tables.files()?.write_object(&self.to_blueprint(id, with_state)?)?;
        if !self.saves_state(id, with_state) {
            STATE.iter().for_each(|label| drop(file.root.remove(label)));
        }
        Some(file)
    }

    /// About how many bytes [`Self::save`] would build.
    pub fn saved_size(self, id: ObjectId, with_state: bool) -> usize {
        /// An item's fields as JSON.
        const FILE_BYTES: usize = 4096;
        let size = |own: ObjectId| {
            let Some(object) = self.objects.get(own) else { return 0 };
            FILE_BYTES + Census::bytes_of(&(object, self.saved_variables(own, with_state)))
        };
        self.objects.all_contents(id).into_iter().chain([id]).map(size).sum()
    }

    /// What the game would save of an object and its contents, and [`Self::save`] does not.
    pub fn unsaved_parts(self, id: ObjectId, with_state: bool) -> BTreeSet<&'static str> {
        let parts = |own: ObjectId| {
            let (object, with_state) = (self.objects.get(own)?, self.saves_state(own, with_state));
            let file = object.blueprint.file.as_ref();
            let is_temporary = |property: &ItemProperty| property.term_ms.is_some();
            let fixture = object.fixture.as_ref();
            let is_linked = self.objects.given_target(own).is_some_and(|it| self.objects.is_valid(it));
            Some([
                (with_state && !object.effects.is_empty()).then_some("effects"),
                (with_state && self.objects.current_action(own).is_some()).then_some("actions"),
                (with_state && is_linked).then_some("transition target"),
                fixture.and_then(|it| it.trap.faction).map(|_| "trap's faction"),
                fixture.and_then(|it| it.breakage).map(|_| "broken state"),
                self.item_stats(own).properties().any(is_temporary).then_some("temporary item properties"),
                (!object.attributes.details.is_empty()).then_some("visual settings"),
                file.and_then(|file| file.field(NWNX_FIELD)).map(|_| "new NWNX variables"),
            ])
        };
        self.objects.all_contents(id).into_iter().chain([id]).filter_map(parts).flatten().flatten().collect()
    }

    /// What the game would have restored of an object and its contents, and [`World::restore`] has not.
    pub fn unrestored_parts(self, id: ObjectId) -> BTreeSet<&'static str> {
        let contents = self.objects.all_contents(id).into_iter().chain([id]);
        let files = contents.filter_map(|own| self.objects.get(own)?.blueprint.file.as_deref());
        let lists =
            [("EffectList", "effects"), ("ActionList", "actions"), ("VarTable", "unreadable variables")];
        let parts = |file: &Struct| {
            let listed = lists.map(|(label, part)| (!file.list(label).is_empty()).then_some(part));
            listed.into_iter().chain([file.field(NWNX_FIELD).map(|_| "unreadable NWNX variables")]).flatten()
        };
        files.flat_map(parts).collect()
    }

    fn saves_state(self, id: ObjectId, is_asked_for: bool) -> bool {
        is_asked_for || self.objects.kind(id) == Some(ObjectKind::Item)
    }

    fn saved_variables(self, id: ObjectId, with_state: bool) -> Variables {
        let (mut variables, with_state) = (self.objects.locals.list(id), self.saves_state(id, with_state));
        variables.retain(|(name, _)| with_state || name.starts_with(NWNX));
        variables
    }

    /// A blueprint that would give the object as it is now. A player becomes a commoner.
    pub(crate) fn to_blueprint(self, id: ObjectId, with_state: bool) -> Option<Blueprint> {
        let own = self.objects.get(id)?.unpolymorphed();
        let object = own.as_ref().or(self.objects.get(id))?;
        let mut saved = Blueprint {
            tag: object.tag.clone(),
            name: object.first_name().into(),
            last_name: object.last_name().into(),
            description: object.description().into(),
            events: object.own_scripts().clone(),
            variables: self.saved_variables(id, with_state),
            uuid: self.uuids.peek(id).cloned().unwrap_or_default(),
            plot: object.plot,
            faction: if object.is_player() { Faction::COMMONER } else { object.faction },
            attributes: object.attributes.clone(),
            inventory: Vec::new(),
            ..(*object.blueprint).clone()
        };
        if let Some((now, most)) = object.hit_points() {
            let lasting = most.saturating_sub(self.stats(id).hit_points_from_effects().unwrap_or(0)).max(1);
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
            // A base value that NWNX has set does not outlast saving, as its include says.
            let value = self.item_stats(id).fresh_base_value()?.saturating_add(item.added_value).max(0);
            (saved.item.value, saved.item.file_value) = (item.value.and(Some(value)), Some(value));
        }
        if let Some(creature) = &object.creature {
            (saved.creature, saved.immortal) = (creature.sheet.clone(), creature.immortal);
            saved.attributes.set_number(Attribute::HasSpawned, (!object.awaits_spawn).into());
            saved.creature.equipment.clear();
            saved.creature.appearance = self.tables.appearance(&creature.sheet);
        }
        for (slot, item) in object.held() {
            let item = InventoryEntry::Whole(Arc::new(self.to_blueprint(item, true)?));
            match slot {
                Some(slot) => _ = saved.creature.equipment.insert(slot as i32, item),
                None => saved.inventory.push(item),
            }
        }
        Some(saved)
    }
}

impl World {
    /// Makes the object that a file describes: an item in a holder that has room for it, or else at a location.
    pub fn restore(
        &mut self,
        file: &Gff,
        location: Location,
        holder: ObjectId,
        with_state: bool,
    ) -> Option<ObjectId> {
        let blueprint = Arc::new(if with_state || *file.kind == *b"UTI " {
            self.tables.read_object(file)?
        } else {
            self.tables.read_object(&Gff { kind: file.kind.clone(), root: file.root.without(&STATE) })?
        });
        if blueprint.kind == ObjectKind::Item && self.objects.has_room(holder) {
            self.inventories().create_item_from(&blueprint, holder, blueprint.item.stack_size, b"")
        } else {
            self.create_from(&blueprint, location, b"")
        }
    }
}
