//! Reads a creature's fields: its scores, classes, spells and equipment.

use std::collections::BTreeMap;

use nwhost_formats::Struct;
use nwhost_types::ResRef;
use nwhost_world::{
    Blueprint, ClassLevels, GameData, LevelStats, Memorized, ObjectKind, Sheet, SpecialAbility, Speed,
    SpellLevel,
};

use super::{Catalog, set, wounds};

/// The rows of `creaturespeed.2da` and `ranges.2da` that leave the choice to the creature's appearance.
const DEFAULT_SPEED: i32 = 7;
const DEFAULT_RANGE: i32 = 11;
pub(super) const SAVE_LABELS: [&str; 3] = ["fortbonus", "refbonus", "willbonus"];

impl Catalog {
    pub(super) fn creature(&self, gff: &Struct, object: &mut Blueprint) {
        set(&mut object.last_name, self.text(gff, "LastName"));
        set(
            &mut object.hit_points,
            gff.int("MaxHitPoints").or_else(|| gff.int("HitPoints")).map(|it| it.max(1)),
        );
        object.wounds = wounds(gff, "HitPoints", "CurrentHitPoints");
        set(&mut object.immortal, gff.flag("IsImmortal"));
        let creature: &mut Sheet = &mut object.creature;
        set(&mut creature.race, gff.int("Race"));
        set(&mut creature.gender, gff.int("Gender"));
        set(&mut creature.gold, gff.int("Gold").map(|gold| gold.max(0)));
        set(&mut creature.speed, self.speed(gff));
        (creature.sight, creature.hearing) = self.senses(gff);
        let adjustments = self.racial_adjustments(creature.race);
        for (ability, label) in Sheet::ABILITY_LABELS.into_iter().enumerate() {
            let score = gff.int(label).map(|score| score.saturating_add(adjustments[ability]).clamp(0, 255));
            set(&mut creature.abilities[ability], score);
        }
        for (bonus, label) in creature.save_bonuses.iter_mut().zip(SAVE_LABELS) {
            set(bonus, gff.int(label).map(|bonus| bonus.clamp(-255, 255)));
        }
        creature.appearance = gff.int("Appearance_Type");
        set(&mut creature.natural_armor, gff.int("NaturalAC").map(|bonus| bonus.clamp(-255, 255)));
        set(&mut creature.good_evil, gff.int("GoodEvil").map(|value| value.clamp(0, 100)));
        set(&mut creature.law_chaos, gff.int("LawfulChaotic").map(|value| value.clamp(0, 100)));
        set(&mut creature.experience, gff.int("Experience").map(|points| points.max(0)));
        set(&mut creature.challenge_rating, gff.float("ChallengeRating"));
        let classes = gff.list("ClassList").iter().filter_map(class).take(Sheet::MOST_CLASSES);
        set(&mut creature.classes, Some(classes.collect::<Vec<_>>()).filter(|classes| !classes.is_empty()));
        creature.feats = feats(gff).collect();
        creature.special_abilities = gff.list("SpecAbilityList").iter().filter_map(special_ability).collect();
        creature.skills = ranks(gff);
        let levels = gff.list("LvlStatList").iter().filter_map(level);
        creature.levels = levels.take(Sheet::MOST_LEVELS as usize).collect();
        // An entry's id has the bit of its slot.
        let worn = |entry: &Struct| {
            Some((
                entry.id.checked_ilog2()? as i32,
                self.inventory_entry(ObjectKind::Creature, entry, "EquippedRes")?,
            ))
        };
        creature.equipment = gff.list("Equip_ItemList").iter().filter_map(worn).collect();
    }

    /// What a race adds to the ability scores, which a file has without that.
    pub(super) fn racial_adjustments(&self, race: i32) -> [i32; 6] {
        match (self.table(ResRef::new(b"racialtypes", self.resources.dialect)), race) {
            (Ok(Some(table)), _) => {
                Sheet::ABILITY_LABELS.map(|it| table.int(race, &format!("{it}Adjust")).unwrap_or(0))
            }
            (_, 0) => [0, 0, 2, 0, 0, -2],
            (_, 1) => [0, 2, -2, 0, 0, 0],
            (_, 2) => [-2, 0, 2, 0, 0, 0],
            (_, 3) => [-2, 2, 0, 0, 0, 0],
            (_, 5) => [2, 0, 0, -2, 0, -2],
            _ => [0; 6],
        }
    }

    fn speed(&self, gff: &Struct) -> Option<Speed> {
        const RATES: [&str; 9] =
            ["PLAYER", "NOMOVE", "VSLOW", "SLOW", "NORM", "FAST", "VFAST", "DEFAULT", "DFAST"];
        let row = match gff.int("WalkRate")? {
            DEFAULT_SPEED => {
                let rate = self.appearance(gff, "MOVERATE")?;
                RATES.iter().position(|name| name.eq_ignore_ascii_case(&rate))? as i32
            }
            row => row,
        };
        Speed::NAMED.iter().map(|named| named.1).find(|&speed| speed as i32 == row)
    }

    /// How far a creature sees and hears, by its row of `ranges.2da`.
    fn senses(&self, gff: &Struct) -> (f32, f32) {
        let row = match gff.int("PerceptionRange") {
            Some(DEFAULT_RANGE) => self.appearance(gff, "PERCEPTIONDIST").and_then(|row| row.parse().ok()),
            row => row,
        };
        let listed = || {
            let table = self.table(ResRef::new(b"ranges", self.resources.dialect)).ok()??;
            let metres = |column| table.float(row?, column).filter(|metres| (0.0..=1000.0).contains(metres));
            metres("PrimaryRange").zip(metres("SecondaryRange"))
        };
        listed().unwrap_or(match row {
            Some(8) => (10.0, 10.0),
            Some(10 | 12) => (35.0, 20.0),
            _ => (20.0, 20.0),
        })
    }

    fn appearance(&self, gff: &Struct, column: &str) -> Option<String> {
        let table = self.table(ResRef::new(b"appearance", self.resources.dialect)).ok()??;
        Some(table.cell(gff.int("Appearance_Type")?, column.as_bytes())?.to_string())
    }
}

fn feats(gff: &Struct) -> impl Iterator<Item = i32> {
    gff.list("FeatList").iter().filter_map(|feat| feat.int("Feat"))
}

fn ranks(gff: &Struct) -> BTreeMap<i32, i32> {
    let ranks = gff.list("SkillList").iter().map(|skill| skill.int("Rank").unwrap_or(0).clamp(-255, 255));
    (0..).zip(ranks).filter(|&(_, rank)| rank != 0).collect()
}

fn level(entry: &Struct) -> Option<LevelStats> {
    let ability = entry.int("LvlStatAbility").and_then(|ability| usize::try_from(ability).ok());
    Some(LevelStats {
        class: entry.int("LvlStatClass")?,
        hit_die: entry.int("LvlStatHitDie").unwrap_or(0).clamp(0, 255),
        ability: ability.filter(|&ability| ability < Sheet::ABILITY_LABELS.len()),
        feats: feats(entry).collect(),
        skills: ranks(entry),
        skill_points: entry.int("SkillPoints").unwrap_or(0),
        is_assumed: false,
    })
}

fn class(entry: &Struct) -> Option<ClassLevels> {
    let mut class =
        ClassLevels::new(entry.int("Class")?, entry.int("ClassLevel")?.clamp(1, Sheet::MOST_LEVELS));
    class.domains = ["Domain1", "Domain2"].map(|label| entry.int(label));
    class.school = entry.int("School");
    for level in 0..=9 {
        let known = entry.list(&format!("KnownList{level}")).iter().filter_map(|known| known.int("Spell"));
        let memorized = entry.list(&format!("MemorizedList{level}")).iter().map(memorized);
        let spells =
            SpellLevel { known: known.collect(), memorized: memorized.collect(), ..SpellLevel::default() };
        if !spells.known.is_empty() || !spells.memorized.is_empty() {
            class.spells.insert(level, spells);
        }
    }
    Some(class)
}

fn memorized(entry: &Struct) -> Option<Memorized> {
    let metamagic = entry.int("SpellMetaMagic").unwrap_or(0);
    let from_domain = entry.flag("DomainSpell") == Some(true);
    Some(Memorized { spell: entry.int("Spell")?, ready: is_ready(entry), metamagic, from_domain })
}

fn special_ability(entry: &Struct) -> Option<SpecialAbility> {
    let caster_level = entry.int("SpellCasterLevel").unwrap_or(1);
    Some(SpecialAbility { spell: entry.int("Spell")?, caster_level, ready: is_ready(entry) })
}

/// Whether a spell is ready to cast. The toolset sets a flag, and a saved game has a field for it.
fn is_ready(entry: &Struct) -> bool {
    entry.int("Ready").or_else(|| entry.int("SpellFlags")).is_none_or(|flags| flags & 1 != 0)
}
