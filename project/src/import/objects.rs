//! What all objects have. A blueprint and an object placed in an area have the same fields.

use nwhost_formats::{ResourceType, Struct};
use nwhost_world::{Attribute, Blueprint, Faction, ObjectKind};

use super::{Catalog, attributes, nwhost_values, set, variables};

/// Where the files keep one kind of object.
pub(super) struct KindLayout {
    pub(super) kind: ObjectKind,
    blueprint: ResourceType,
    /// The label of the kind's list in an area's GIT file.
    pub(super) list: &'static str,
    pub(super) name: &'static str,
}

/// The kinds of object, in the order that an area's are created, which we assume to be the game's.
#[rustfmt::skip]
pub(super) const KINDS: &[KindLayout] = &[
    KindLayout { kind: ObjectKind::Creature, blueprint: ResourceType::UTC, list: "Creature List", name: "FirstName" },
    KindLayout { kind: ObjectKind::Item, blueprint: ResourceType::UTI, list: "List", name: "LocalizedName" },
    KindLayout { kind: ObjectKind::Door, blueprint: ResourceType::UTD, list: "Door List", name: "LocName" },
    KindLayout { kind: ObjectKind::Trigger, blueprint: ResourceType::UTT, list: "TriggerList", name: "LocalizedName" },
    KindLayout { kind: ObjectKind::Encounter, blueprint: ResourceType::UTE, list: "Encounter List", name: "LocalizedName" },
    KindLayout { kind: ObjectKind::Waypoint, blueprint: ResourceType::UTW, list: "WaypointList", name: "LocalizedName" },
    KindLayout { kind: ObjectKind::Placeable, blueprint: ResourceType::UTP, list: "Placeable List", name: "LocName" },
    KindLayout { kind: ObjectKind::Store, blueprint: ResourceType::UTM, list: "StoreList", name: "LocName" },
    KindLayout { kind: ObjectKind::Sound, blueprint: ResourceType::UTS, list: "SoundList", name: "LocName" },
];

impl KindLayout {
    pub(super) fn of(kind: ObjectKind) -> Option<&'static Self> {
        KINDS.iter().find(|files| files.kind == kind)
    }

    /// What a blueprint's file starts with.
    pub(super) fn signature(&self) -> String {
        format!("{:4}", self.blueprint.extension().to_ascii_uppercase())
    }
}

/// The type of file that holds the blueprints of a kind of object.
pub fn blueprint_type(kind: ObjectKind) -> Option<ResourceType> {
    KindLayout::of(kind).map(|files| files.blueprint)
}

/// The kind of object that a type of file is the blueprint of.
pub fn blueprint_kind(file_type: ResourceType) -> Option<ObjectKind> {
    KINDS.iter().find(|files| files.blueprint == file_type).map(|files| files.kind)
}

/// Each kind of object that has blueprints, with their type of file.
pub fn blueprint_types() -> impl Iterator<Item = (ObjectKind, ResourceType)> {
    KINDS.iter().map(|files| (files.kind, files.blueprint))
}

impl Catalog {
    pub(crate) fn object(&self, kind: ObjectKind, gff: &Struct) -> Blueprint {
        let mut object = Blueprint::new(kind);
        let files = KindLayout::of(kind);
        set(&mut object.resref, self.resref(gff, "TemplateResRef").or_else(|| self.resref(gff, "ResRef")));
        set(&mut object.tag, gff.text("Tag").cloned());
        set(&mut object.name, files.and_then(|files| self.name(gff, files.name)));
        set(&mut object.description, self.text(gff, "Description"));
        set(&mut object.plot, gff.flag("Plot"));
        let faction = gff.int("FactionID").or_else(|| gff.int("Faction"));
        set(&mut object.faction, faction.and_then(|number| number.try_into().ok()).map(Faction));
        set(&mut object.dialog, self.resref(gff, "Conversation"));
        object.events = self.events(kind, gff);
        object.variables = variables(gff);
        attributes::read(gff, kind, &mut object.attributes);
        object.inventory = self.inventory(kind, gff);
        match kind {
            ObjectKind::Creature => self.creature(gff, &mut object),
            ObjectKind::Item => self.item(gff, &mut object),
            ObjectKind::Store => self.store(gff, &mut object),
            ObjectKind::Door | ObjectKind::Placeable => self.fixture(gff, &mut object),
            ObjectKind::Trigger => self.trigger(gff, &mut object),
            ObjectKind::Encounter => self.encounter(gff, &mut object),
            ObjectKind::Waypoint
                if let Some(note) = self.text(gff, "MapNote").filter(|it| !it.is_empty()) =>
            {
                object.attributes.set_text(Attribute::MapNote, note)
            }
            _ => {}
        }
        self.arm_trap(&mut object);
        nwhost_values::read(gff, &mut object);
        object
    }
}
