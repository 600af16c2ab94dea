//! The other direction: a description as the fields of the game's files, which the importer reads back.

use nwhost_formats::{Field, Localized, Struct};
use nwhost_types::{Bytes, EngineValue, ItemProperty, Location, ResRef, Value};
use nwhost_world::{Attribute, Belonging, Blueprint, ClassLevels, Memorised, ObjectKind, Roster, Sheet};

use super::creatures::SAVE_LABELS;
use super::items::{NO_TABLE, part_colour_label};
use super::objects::Files;
use super::{Catalog, LOCATION_LABELS, attributes, events};

impl Catalog {
    pub(super) fn export(&self, object: &Blueprint) -> Struct {
        let kind = object.kind;
        let mut gff = structure(
            u32::MAX,
            [
                (if kind == ObjectKind::Store { "ResRef" } else { "TemplateResRef" }, resref(object.resref)),
                ("Tag", Field::String(object.tag.clone())),
                ("Description", localized(&object.description)),
                ("Plot", flag(object.plot)),
            ],
        );
        fill(&mut gff, Files::of(kind).map(|files| (files.name, localized(&object.name))));
        let bound = |&(label, slot)| (label, resref(object.events.get(slot).unwrap_or_default()));
        fill(&mut gff, events::labels(kind).iter().map(bound));
        if !object.variables.is_empty() {
            gff.set("VarTable", list(object.variables.iter().filter_map(variable)));
        }
        fill(&mut gff, (!object.dialogue.is_empty()).then(|| ("Conversation", resref(object.dialogue))));
        attributes::write(&mut gff, kind, &object.attributes, self.resources.dialect);
        let items = list(object.inventory.iter().map(|item| self.entry(item, 0)));
        match kind {
            ObjectKind::Store => gff.set("StoreList", list([structure(0, [("ItemList", items)])])),
            _ if !object.inventory.is_empty() => gff.set("ItemList", items),
            _ => {}
        }
        match kind {
            ObjectKind::Creature => self.export_creature(&mut gff, object),
            ObjectKind::Item => item(&mut gff, object),
            ObjectKind::Door | ObjectKind::Placeable | ObjectKind::Trigger | ObjectKind::Encounter => {
                fixture(&mut gff, object)
            }
            _ => {}
        }
        gff
    }

    fn entry(&self, item: &Belonging, id: u32) -> Struct {
        let mut entry = match item {
            Belonging::Whole(item) => self.export(item),
            Belonging::Named(name) | Belonging::Listed { resref: name, .. } => {
                structure(id, [(if id == 0 { "InventoryRes" } else { "EquippedRes" }, resref(*name))])
            }
        };
        entry.id = id;
        entry
    }

    fn export_creature(&self, gff: &mut Struct, object: &Blueprint) {
        let sheet = &*object.creature;
        let skills = 0..=sheet.skills.keys().last().copied().unwrap_or(0).clamp(27, 255);
        let special_abilities = sheet.special_abilities.iter().map(|it| {
            structure(
                4,
                [
                    ("Spell", word(it.spell)),
                    ("SpellCasterLevel", byte(it.caster_level)),
                    ("SpellFlags", flag(it.ready)),
                ],
            )
        });
        // The nearest row of `ranges.2da`: short, medium or long.
        let range = 8 + i32::from(sheet.sight > 15.0) + i32::from(sheet.sight > 27.5);
        fill(
            gff,
            [
                ("LastName", localized(&object.last_name)),
                ("FactionID", Field::Word(object.faction.0)),
                ("IsImmortal", flag(object.immortal)),
                ("HitPoints", short(object.hit_points)),
                ("MaxHitPoints", short(object.hit_points)),
                ("CurrentHitPoints", short(object.hit_points.saturating_sub(object.wounds))),
                ("Race", byte(sheet.race)),
                ("Gender", byte(sheet.gender)),
                ("Gold", dword(sheet.gold)),
                ("Experience", dword(sheet.experience)),
                ("WalkRate", Field::Int(sheet.speed as i32)),
                ("PerceptionRange", byte(range)),
                ("NaturalAC", byte(sheet.natural_armour)),
                ("GoodEvil", byte(sheet.good_evil)),
                ("LawfulChaotic", byte(sheet.law_chaos)),
                ("ChallengeRating", Field::Float(sheet.challenge_rating)),
                ("ClassList", list(sheet.classes.iter().map(class))),
                ("FeatList", list(sheet.feats.iter().map(|&feat| structure(1, [("Feat", word(feat))])))),
                ("SkillList", list(skills.map(|skill| structure(0, [("Rank", byte(sheet.ranks(skill)))])))),
                ("SpecAbilityList", list(special_abilities)),
                (
                    "Equip_ItemList",
                    list(sheet.equipment.iter().map(|(&slot, item)| self.entry(item, 1 << slot))),
                ),
            ],
        );
        fill(gff, sheet.appearance.map(|appearance| ("Appearance_Type", word(appearance))));
        fill(gff, SAVE_LABELS.into_iter().zip(sheet.save_bonuses.map(short)));
        let scores = sheet.abilities.into_iter().zip(self.racial_adjustments(sheet.race));
        fill(
            gff,
            Sheet::ABILITY_LABELS
                .into_iter()
                .zip(scores.map(|(own, racial)| byte(own.saturating_sub(racial)))),
        );
    }
}

fn class(own: &ClassLevels) -> Struct {
    let mut entry = structure(2, [("Class", Field::Int(own.class)), ("ClassLevel", short(own.level))]);
    let choices =
        ["Domain1", "Domain2", "School"].into_iter().zip([own.domains[0], own.domains[1], own.school]);
    fill(&mut entry, choices.filter_map(|(label, choice)| Some((label, byte(choice?)))));
    let memorised = |it: &Memorised| {
        let flags = [("SpellFlags", flag(it.ready)), ("DomainSpell", flag(it.from_domain))];
        structure(
            3,
            [("Spell", word(it.spell)), ("SpellMetaMagic", byte(it.metamagic))].into_iter().chain(flags),
        )
    };
    for (level, spells) in &own.spells {
        entry.set(
            &format!("KnownList{level}"),
            list(spells.known.iter().map(|&it| structure(3, [("Spell", word(it))]))),
        );
        entry.set(&format!("MemorizedList{level}"), list(spells.memorised.iter().flatten().map(memorised)));
    }
    entry
}

fn item(gff: &mut Struct, object: &Blueprint) {
    let item = &*object.item;
    let property = |it: &ItemProperty| {
        let table = |row| byte(if row < 0 { NO_TABLE } else { row });
        structure(
            0,
            [
                ("PropertyName", word(it.kind)),
                ("Subtype", word(it.subtype)),
                ("CostTable", table(it.cost_table)),
                ("CostValue", word(it.cost_value)),
                ("Param1", table(it.parameter_table)),
                ("Param1Value", byte(it.parameter_value)),
                ("CustomTag", Field::String(it.tag.clone())),
            ],
        )
    };
    fill(
        gff,
        [
            ("BaseItem", Field::Int(item.base_item.unwrap_or(-1))),
            ("StackSize", word(item.stack_size)),
            ("Charges", byte(item.charges)),
            ("Cost", dword(item.value.saturating_mul(item.stack_size))),
            ("AddCost", dword(item.added_value)),
            ("Identified", flag(item.identified)),
            ("Stolen", flag(item.stolen)),
            ("Dropable", flag(item.droppable)),
            ("Cursed", flag(item.cursed)),
            ("Description", localized(&object.attributes.text(Attribute::UnidentifiedDescription).into())),
            ("DescIdentified", localized(&object.description)),
            ("PropertiesList", list(item.properties().iter().map(property))),
        ],
    );
    item.part_colours.iter().for_each(|(&index, &colour)| gff.set(&part_colour_label(index), byte(colour)));
}

fn fixture(gff: &mut Struct, object: &Blueprint) {
    let geometry = |[x, y]: [&str; 2]| {
        list(
            object
                .polygon
                .iter()
                .map(|at| structure(3, [(x, Field::Float(at[0])), (y, Field::Float(at[1]))])),
        )
    };
    let lock = &object.lock;
    gff.set("Faction", Field::Dword(object.faction.0.into()));
    if matches!(object.kind, ObjectKind::Door | ObjectKind::Trigger) {
        gff.set("LinkedTo", Field::String(object.link.clone()));
    }
    match (object.kind, &object.roster) {
        (ObjectKind::Trigger, _) => gff.set("Geometry", geometry(["PointX", "PointY"])),
        (_, Some(roster)) => {
            fill(gff, encounter(roster).into_iter().chain([("Geometry", geometry(["X", "Y"]))]))
        }
        _ => fill(
            gff,
            [
                ("HP", short(object.hit_points)),
                ("CurrentHP", short(object.hit_points.saturating_sub(object.wounds))),
                ("HasInventory", flag(object.has_inventory)),
                ("Useable", flag(object.useable)),
                ("AnimationState", flag(object.open)),
                ("Locked", flag(lock.locked)),
                ("Lockable", flag(lock.lockable)),
                ("KeyRequired", flag(lock.key_required)),
                ("KeyName", Field::String(lock.key_tag.clone())),
                ("OpenLockDC", byte(lock.unlock_dc)),
                ("CloseLockDC", byte(lock.lock_dc)),
            ],
        ),
    }
}

fn encounter(roster: &Roster) -> [(&'static str, Field); 2] {
    let creatures = roster.creatures.iter().map(|it| {
        structure(
            0,
            [
                ("ResRef", resref(it.resref)),
                ("CR", Field::Float(it.challenge_rating)),
                ("SingleSpawn", flag(it.unique)),
            ],
        )
    });
    let points = roster.spawn_points.iter().map(|(at, facing)| {
        let numbers = [at.x, at.y, at.z, (facing - 90.0).to_radians()];
        structure(2, ["X", "Y", "Z", "Orientation"].into_iter().zip(numbers.map(Field::Float)))
    });
    [("CreatureList", list(creatures)), ("SpawnPointList", list(points))]
}

fn variable((name, value): &(Bytes, Value)) -> Option<Struct> {
    let (kind, value) = match value {
        Value::Int(number) => (1, Field::Int(*number)),
        Value::Float(number) => (2, Field::Float(*number)),
        Value::String(text) => (3, Field::String(text.clone())),
        Value::Object(id) => (4, Field::Dword(id.0)),
        Value::Engine(EngineValue::Location(Location { area, position: at, facing })) => {
            let floats = LOCATION_LABELS.into_iter().zip([at.x, at.y, at.z, *facing].map(Field::Float));
            (5, Field::Struct(structure(1, floats.chain([("Area", Field::Dword(area.0))])).into()))
        }
        Value::Engine(EngineValue::Json(json)) => (7, Field::String(json.node().to_string().into())),
        _ => return None,
    };
    Some(structure(
        0,
        [("Name", Field::String(name.clone())), ("Type", Field::Dword(kind)), ("Value", value)],
    ))
}

fn structure<'a>(id: u32, fields: impl IntoIterator<Item = (&'a str, Field)>) -> Struct {
    let mut gff = Struct::new(id);
    fill(&mut gff, fields);
    gff
}

fn fill<'a>(gff: &mut Struct, fields: impl IntoIterator<Item = (&'a str, Field)>) {
    fields.into_iter().for_each(|(label, field)| gff.set(label, field));
}

fn list(entries: impl IntoIterator<Item = Struct>) -> Field {
    Field::List(entries.into_iter().collect())
}

fn localized(text: &Bytes) -> Field {
    let texts = (!text.is_empty()).then(|| (0, text.clone())).into_iter().collect();
    Field::Localized(Box::new(Localized { reference: None, texts }))
}

fn resref(name: ResRef) -> Field {
    Field::ResRef(name.as_bytes().into())
}

fn flag(truth: bool) -> Field {
    Field::Byte(truth.into())
}

pub(super) fn byte(number: i32) -> Field {
    Field::Byte(number.clamp(0, 255) as u8)
}

/// -1 becomes the largest word, as in the game.
pub(super) fn word(number: i32) -> Field {
    Field::Word(number as u16)
}

fn short(number: i32) -> Field {
    Field::Short(number.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
}

pub(super) fn dword(number: i32) -> Field {
    Field::Dword(number.cast_unsigned())
}
