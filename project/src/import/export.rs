//! Writes a description as the fields of the game's files, which the importer reads back.

use std::collections::BTreeMap;

use nwhost_formats::{Field, Localized, Struct};
use nwhost_types::{Bytes, ItemProperty, ResRef};
use nwhost_world::{
    Attribute, Blueprint, ClassLevels, EncounterList, LevelStats, Memorized, ObjectKind, Sheet,
};

use super::creatures::SAVE_LABELS;
use super::items::{NO_TABLE, part_color_label};
use super::objects::KindLayout;
use super::{Catalog, attributes, events, nwhost_values};

impl Catalog {
    /// An object's own fields, without its variables and the items that it holds.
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
        fill(&mut gff, KindLayout::of(kind).map(|files| (files.name, localized(&object.name))));
        let bound = |&(label, slot)| (label, resref(object.events.get(slot).unwrap_or_default()));
        fill(&mut gff, events::labels(kind).iter().map(bound));
        fill(&mut gff, (!object.dialog.is_empty()).then(|| ("Conversation", resref(object.dialog))));
        attributes::write(&mut gff, kind, &object.attributes, self.resources.dialect);
        nwhost_values::write(&mut gff, object);
        match kind {
            ObjectKind::Creature => self.export_creature(&mut gff, object),
            ObjectKind::Item => item(&mut gff, object),
            ObjectKind::Door | ObjectKind::Placeable | ObjectKind::Trigger | ObjectKind::Encounter => {
                fixture(&mut gff, object)
            }
            ObjectKind::Waypoint if let note @ [_, ..] = object.attributes.text(Attribute::MapNote) => {
                fill(&mut gff, [("HasMapNote", flag(true)), ("MapNote", localized(&note.into()))])
            }
            _ => {}
        }
        gff
    }

    fn export_creature(&self, gff: &mut Struct, object: &Blueprint) {
        let sheet = &*object.creature;
        let special_abilities = sheet.special_abilities.iter().filter(|it| it.spell >= 0).map(|it| {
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
                ("NaturalAC", byte(sheet.natural_armor)),
                ("GoodEvil", byte(sheet.good_evil)),
                ("LawfulChaotic", byte(sheet.law_chaos)),
                ("ChallengeRating", Field::Float(sheet.challenge_rating)),
                ("ClassList", list(sheet.classes.iter().map(class))),
                ("FeatList", feats(1, &sheet.feats)),
                ("SkillList", ranks(&sheet.skills)),
                ("SpecAbilityList", list(special_abilities)),
            ],
        );
        if !sheet.levels.is_empty() {
            gff.set("LvlStatList", list((1..).zip(&sheet.levels).map(level)));
        }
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

fn feats<'a>(id: u32, feats: impl IntoIterator<Item = &'a i32>) -> Field {
    list(feats.into_iter().map(|&feat| structure(id, [("Feat", word(feat))])))
}

/// An entry for each skill up to the last that has ranks, and at least for the stock ones.
fn ranks(ranks: &BTreeMap<i32, i32>) -> Field {
    let skills = 0..=ranks.keys().last().copied().unwrap_or(0).clamp(27, 255);
    list(skills.map(|skill| structure(0, [("Rank", byte(ranks.get(&skill).copied().unwrap_or(0)))])))
}

fn level((number, record): (i32, &LevelStats)) -> Struct {
    let fields = [
        ("LvlStatClass", byte(record.class)),
        ("LvlStatHitDie", byte(record.hit_die)),
        ("EpicLevel", flag(number > 20)),
        ("SkillPoints", word(record.skill_points)),
        ("SkillList", ranks(&record.skills)),
        ("FeatList", feats(0, &record.feats)),
    ];
    structure(0, fields.into_iter().chain(record.ability.map(|it| ("LvlStatAbility", byte(it as i32)))))
}

fn class(own: &ClassLevels) -> Struct {
    let mut entry = structure(2, [("Class", Field::Int(own.class)), ("ClassLevel", short(own.level))]);
    let choices =
        ["Domain1", "Domain2", "School"].into_iter().zip([own.domains[0], own.domains[1], own.school]);
    fill(&mut entry, choices.filter_map(|(label, choice)| Some((label, byte(choice?)))));
    let memorized = |it: &Memorized| {
        let flags = [
            ("Ready", flag(it.ready)),
            ("SpellFlags", flag(it.ready)),
            ("DomainSpell", flag(it.from_domain)),
        ];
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
        entry.set(&format!("MemorizedList{level}"), list(spells.memorized.iter().flatten().map(memorized)));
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
            ]
            .into_iter()
            .chain((it.spent_uses > 0).then(|| (nwhost_values::SPENT_USES, byte(it.spent_uses)))),
        )
    };
    fill(
        gff,
        [
            ("BaseItem", Field::Int(item.base_item.unwrap_or(-1))),
            ("StackSize", word(item.stack_size)),
            ("Charges", byte(item.charges)),
            ("Cost", dword(item.value.or(item.file_value).unwrap_or(0).saturating_mul(item.stack_size))),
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
    item.part_colors.iter().for_each(|(&index, &color)| gff.set(&part_color_label(index), byte(color)));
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

fn encounter(roster: &EncounterList) -> [(&'static str, Field); 2] {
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

pub(super) fn structure<'a>(id: u32, fields: impl IntoIterator<Item = (&'a str, Field)>) -> Struct {
    let mut gff = Struct::new(id);
    fill(&mut gff, fields);
    gff
}

fn fill<'a>(gff: &mut Struct, fields: impl IntoIterator<Item = (&'a str, Field)>) {
    fields.into_iter().for_each(|(label, field)| gff.set(label, field));
}

pub(super) fn list(entries: impl IntoIterator<Item = Struct>) -> Field {
    Field::List(entries.into_iter().collect())
}

fn localized(text: &Bytes) -> Field {
    let texts = (!text.is_empty()).then(|| (0, text.clone())).into_iter().collect();
    Field::Localized(Box::new(Localized { reference: None, texts }))
}

pub(super) fn resref(name: ResRef) -> Field {
    Field::ResRef(name.as_bytes().into())
}

fn flag(truth: bool) -> Field {
    Field::Byte(truth.into())
}

pub(super) fn byte(number: i32) -> Field {
    Field::Byte(number.clamp(0, 255) as u8)
}

/// A number as a word field. -1 becomes the largest word, as in the game.
pub(super) fn word(number: i32) -> Field {
    Field::Word(number as u16)
}

fn short(number: i32) -> Field {
    Field::Short(number.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
}

pub(super) fn dword(number: i32) -> Field {
    Field::Dword(number.cast_unsigned())
}
