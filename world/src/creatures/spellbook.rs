//! The spells that a creature knows and has memorised, and its special abilities.

use nwhost_types::{Dialect, ItemProperty, ObjectId};

use super::{ClassLevels, ability_named};
use crate::constants::*;
use crate::{Sheets, Stats, Tables, World};

/// Bounds the slots that a script can give a creature. No table gives as many.
const MOST_SLOTS: i32 = 255;

/// Each `METAMAGIC_*` with its feat, and the label and stock figure of the levels that it adds in `ruleset.2da`.
const METAMAGIC: [(i32, i32, &str, i32); 6] = [
    (METAMAGIC_EMPOWER, FEAT_EMPOWER_SPELL, "SPELL_METAMAGIC_EMPOWER_COST", 2),
    (METAMAGIC_EXTEND, FEAT_EXTEND_SPELL, "SPELL_METAMAGIC_EXTEND_COST", 1),
    (METAMAGIC_MAXIMIZE, FEAT_MAXIMIZE_SPELL, "SPELL_METAMAGIC_MAXIMIZE_COST", 3),
    (METAMAGIC_QUICKEN, FEAT_QUICKEN_SPELL, "SPELL_METAMAGIC_QUICKEN_COST", 4),
    (METAMAGIC_SILENT, FEAT_SILENCE_SPELL, "SPELL_METAMAGIC_SILENT_COST", 1),
    (METAMAGIC_STILL, FEAT_STILL_SPELL, "SPELL_METAMAGIC_STILL_COST", 1),
];

/// One class's spells of one level.
#[derive(Clone, Debug, Default)]
pub struct SpellLevel {
    pub known: Vec<i32>,
    /// The slots of a class that memorises.
    pub memorized: Vec<Option<Memorized>>,
    /// The castings since the last rest, for a class that casts without memorising.
    pub spent: i32,
    /// The slots that NWNX has added. We assume that they are not saved.
    pub extra_slots: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Memorized {
    pub spell: i32,
    pub ready: bool,
    /// A `METAMAGIC_*`.
    pub metamagic: i32,
    pub from_domain: bool,
}

/// One daily use of a spell that needs no class.
#[derive(Clone, Copy, Debug)]
pub struct SpecialAbility {
    /// A `SPELL_*`, or -1 for a gap that NWNX has left in the list.
    pub spell: i32,
    pub caster_level: i32,
    pub ready: bool,
}

/// Where a creature can cast a spell from.
#[derive(Clone, Copy, Debug)]
pub struct SpellSource {
    pub spell: i32,
    /// The `CLASS_TYPE_*` whose spell it is. A special ability has none.
    pub class: Option<i32>,
    pub caster_level: i32,
    /// The level of the slot, or 0 for a special ability.
    pub spell_level: i32,
    pub metamagic: i32,
    pub uses: i32,
    /// The memorised slot or special ability.
    index: Option<usize>,
}

impl Memorized {
    pub fn ready(spell: i32) -> Self {
        Self { spell, ready: true, metamagic: 0, from_domain: false }
    }
}

impl Tables {
    /// Whether a class prepares its spells in slots. Of the stock casters, only bards and sorcerers do not.
    pub fn memorizes(&self, class: i32) -> bool {
        let known = matches!(
            class,
            CLASS_TYPE_CLERIC | CLASS_TYPE_DRUID | CLASS_TYPE_PALADIN | CLASS_TYPE_RANGER | CLASS_TYPE_WIZARD
        );
        self.optional_rule("classes", class, "MemorizesSpells", None).map_or(known, |flag| flag != 0)
    }

    /// The level at which a class gets a spell.
    pub fn spell_level(&self, class: i32, spell: i32) -> Option<i32> {
        let stock = match class {
            CLASS_TYPE_BARD => Some("Bard"),
            CLASS_TYPE_CLERIC => Some("Cleric"),
            CLASS_TYPE_DRUID => Some("Druid"),
            CLASS_TYPE_PALADIN => Some("Paladin"),
            CLASS_TYPE_RANGER => Some("Ranger"),
            CLASS_TYPE_SORCERER | CLASS_TYPE_WIZARD => Some("Wiz_Sorc"),
            _ => None,
        };
        let column = self.rule_text("classes", class, "SpellTableColumn", true);
        self.rule("spells", spell, column.as_deref().or(stock)?, None).map(|level| level.clamp(0, 100))
    }

    /// The levels that a `METAMAGIC_*` adds to a spell.
    pub(crate) fn metamagic_levels(&self, metamagic: i32) -> i32 {
        METAMAGIC
            .iter()
            .find(|row| row.0 == metamagic)
            .map_or(0, |row| self.ruleset(row.2, row.3).clamp(0, 100))
    }

    /// The ability that a column of `classes.2da` names.
    pub(crate) fn class_ability(&self, class: i32, column: &str) -> Option<i32> {
        ability_named(self.rule_text("classes", class, column, true)?.as_bytes())
    }
}

impl Stats<'_> {
    /// All that a creature can cast now: its classes' spells in order, and then its special abilities.
    /// Spontaneous casters are listed as casting with one `METAMAGIC_*`.
    pub fn ready_spells(self, metamagic: i32) -> Vec<SpellSource> {
        let Some(sheet) = self.sheet() else { return Vec::new() };
        let mut sources = Vec::new();
        for own in sheet.classes.iter().filter(|own| !own.spells.is_empty()) {
            let (class, caster_level, memorizes) =
                (Some(own.class), own.level, self.tables.memorizes(own.class));
            let source = |spell, spell_level, metamagic, uses, index| SpellSource {
                spell,
                class,
                caster_level,
                spell_level,
                metamagic,
                uses,
                index,
            };
            for (&level, spells) in &own.spells {
                self.objects.meter.visit(spells.memorized.len() + spells.known.len());
                for (index, slot) in spells.memorized.iter().enumerate() {
                    let slot = slot.filter(|slot| slot.ready && self.knows_metamagic(slot.metamagic));
                    sources.extend(slot.map(|it| source(it.spell, level, it.metamagic, 1, Some(index))));
                }
                let level = level + self.tables.metamagic_levels(metamagic);
                let uses = if memorizes || !self.knows_metamagic(metamagic) {
                    0
                } else {
                    self.castings_left(own, level)
                };
                let known = spells.known.iter().filter(|_| uses > 0);
                sources.extend(known.map(|&spell| source(spell, level, metamagic, uses, None)));
            }
        }
        self.objects.meter.visit(sheet.special_abilities.len());
        let abilities =
            sheet.special_abilities.iter().enumerate().filter(|(_, it)| it.ready && it.spell >= 0);
        sources.extend(abilities.map(|(index, &SpecialAbility { spell, caster_level, .. })| SpellSource {
            spell,
            class: None,
            caster_level,
            spell_level: 0,
            metamagic: 0,
            uses: 1,
            index: Some(index),
        }));
        sources
    }

    /// Where a creature can cast a spell from, or the spell that it is a variant of. `None` is any metamagic.
    pub fn spell_sources(self, spell: i32, metamagic: Option<i32>) -> Vec<SpellSource> {
        let master = self.tables.optional_rule("spells", spell, "Master", None);
        let mut sources = self.ready_spells(metamagic.unwrap_or(0));
        sources.retain(|source| {
            (source.spell == spell || Some(source.spell) == master)
                && metamagic.is_none_or(|metamagic| metamagic == source.metamagic)
        });
        sources
    }

    /// What `GetHasSpell` answers. Special abilities count once in all (measured by OpenWinter). By the Lexicon, some
    /// metamagic counts three times and a domain's spell twice, and a cleric's cure counts each slot of its level.
    pub fn spell_count(self, spell: i32) -> i32 {
        let sources = self.spell_sources(spell, None);
        let Some(sheet) = self.sheet().filter(|_| self.objects.dialect() == Dialect::Ee) else {
            return sources.iter().map(|source| source.uses).sum();
        };
        let weight = |source: &SpellSource| {
            let slots = &sheet.class(source.class?)?.spells.get(&source.spell_level);
            Some(match source.index.and_then(|index| *slots.as_ref()?.memorized.get(index)?) {
                Some(Memorized {
                    metamagic: METAMAGIC_EXTEND | METAMAGIC_SILENT | METAMAGIC_STILL, ..
                }) => 3,
                Some(Memorized { metamagic: METAMAGIC_NONE, from_domain: true, .. }) => 2,
                _ => source.uses,
            })
        };
        let is_spontaneous = sheet.class(CLASS_TYPE_CLERIC).is_some()
            && self.tables.optional_rule("spells", spell, "SpontaneouslyCast", None) == Some(1);
        let level = is_spontaneous.then(|| self.tables.spell_level(CLASS_TYPE_CLERIC, spell)).flatten();
        let others = level.map_or(0, |level| {
            let is_other = |it: &&SpellSource| {
                (it.class, it.spell_level) == (Some(CLASS_TYPE_CLERIC), level) && it.spell != spell
            };
            self.ready_spells(0).iter().filter(is_other).count() as i32
        });
        sources.iter().filter_map(weight).sum::<i32>()
            + others
            + i32::from(sources.iter().any(|it| it.class.is_none()))
    }

    /// A spell is not prepared with a metamagic whose feat the creature lacks (measured by OpenWinter).
    fn knows_metamagic(self, metamagic: i32) -> bool {
        METAMAGIC.iter().find(|row| row.0 == metamagic).is_none_or(|row| self.has_feat(row.1))
    }

    /// How many spells of a level a class gives a creature each day. Without the class's table, we assume as
    /// many as the creature's sheet lists.
    pub fn spell_slots(self, class: i32, level: i32) -> Option<i32> {
        let sheet = self.sheet().filter(|_| (0..=9).contains(&level))?;
        let own = sheet.class(class)?;
        let (memorized, known) =
            own.spells.get(&level).map_or((0, 0), |it| (it.memorized.len() as i32, it.known.len() as i32));
        let Some(table) = self.tables.rule_text("classes", class, "SpellGainTable", false) else {
            return Some(if self.tables.memorizes(class) { memorized } else { known });
        };
        let base = self.tables.rule(&table, own.level - 1, &format!("SpellLevel{level}"), None);
        let slots = base.map_or(0, |base| base.saturating_add(self.bonus_slots(own, level)));
        Some(slots.clamp(0, MOST_SLOTS).max(memorized))
    }

    /// The castings of a level that are left to a class that does not memorise.
    pub fn castings_left(self, own: &ClassLevels, level: i32) -> i32 {
        let spent = own.spells.get(&level).map_or(0, |spells| spells.spent);
        self.spell_slots(own.class, level).map_or(0, |slots| slots - spent)
    }

    /// The slots from a high ability score, a wizard's school and all that grants more.
    fn bonus_slots(self, own: &ClassLevels, level: i32) -> i32 {
        let ability = self.tables.class_ability(own.class, "SpellcastingAbil");
        let modifier = ability.map_or(0, |it| self.ability_modifier(it));
        let of_ability = if level > 0 && modifier >= level { (modifier - level) / 4 + 1 } else { 0 };
        of_ability
            + i32::from(own.school.is_some_and(|school| school != 0))
            + self.granted_slots(own.class, level)
    }

    /// The slots that worn items, feats and NWNX add to a level of a class.
    pub fn granted_slots(self, class: i32, level: i32) -> i32 {
        let of_items = self.worn_properties().filter(|(_, it)| {
            (it.kind, it.subtype, it.cost_value) == (ItemProperty::BONUS_SPELL_SLOT, class, level)
        });
        let spells = self.sheet().and_then(|sheet| sheet.class(class)?.spells.get(&level));
        of_items.count() as i32
            + self.spell_slots_from_feats(class, level)
            + spells.map_or(0, |it| it.extra_slots)
    }
}

impl<'w> Sheets<'w> {
    /// Uses up one casting from a source that has just been listed.
    pub fn spend_spell(&mut self, id: ObjectId, source: SpellSource) -> Option<()> {
        let sheet = self.objects.sheet_mut(id)?;
        let Some(class) = source.class else {
            sheet.special_abilities.get_mut(source.index?)?.ready = false;
            return Some(());
        };
        let spells = sheet.class_mut(class)?.spells.entry(source.spell_level).or_default();
        match source.index {
            Some(index) => spells.memorized.get_mut(index)?.as_mut()?.ready = false,
            None => spells.spent += 1,
        }
        Some(())
    }

    /// Readies so many more slots of a level, or fewer if negative. 0 leaves none ready.
    pub fn ready_slots(&mut self, id: ObjectId, class: i32, level: i32, change: i32) -> Option<()> {
        let slots = self.stats(id).spell_slots(class, level)?;
        let change = if change == 0 { -MOST_SLOTS } else { change.clamp(-MOST_SLOTS, MOST_SLOTS) };
        let spells = self.objects.sheet_mut(id)?.class_mut(class)?.spells.entry(level).or_default();
        spells.spent = (spells.spent - change).clamp(0, slots);
        let others = spells.memorized.iter_mut().flatten().filter(|slot| slot.ready != (change > 0));
        others.take(change.unsigned_abs() as usize).for_each(|slot| slot.ready = change > 0);
        Some(())
    }

    /// Has a class learn a spell at the level at which it gets it, or forget it.
    pub fn set_spell_known(&mut self, id: ObjectId, class: i32, spell: i32, knows: bool) -> Option<()> {
        let level = if knows { Some(self.tables.spell_level(class, spell)?) } else { None };
        let own = self.objects.sheet_mut(id)?.class_mut(class)?;
        own.spells.values_mut().for_each(|spells| spells.known.retain(|&known| known != spell));
        level.map(|level| own.spells.entry(level).or_default().known.push(spell))
    }

    /// One of the slots of a class that memorises.
    pub fn spell_slot_mut(
        self,
        id: ObjectId,
        class: i32,
        level: i32,
        index: i32,
    ) -> Option<&'w mut Option<Memorized>> {
        let slots = self.stats(id).spell_slots(class, level).filter(|_| self.tables.memorizes(class))?;
        let index = (0..slots).contains(&index).then_some(index as usize)?;
        let memorized =
            &mut self.objects.sheet_mut(id)?.class_mut(class)?.spells.entry(level).or_default().memorized;
        memorized.resize(memorized.len().max(index + 1), None);
        memorized.get_mut(index)
    }
}

impl World {
    /// Gives back the daily uses of all that an object carries and wears.
    pub fn restore_carried_items(&mut self, id: ObjectId) {
        for item in self.objects.all_contents(id) {
            self.items().restore_item_uses(item);
        }
    }

    /// Gives back every use of feats, spells, special abilities and carried items, as a rest does.
    pub fn restore_uses(&mut self, id: ObjectId) {
        self.restore_carried_items(id);
        let Some(sheet) = self.objects.sheet_mut(id) else { return };
        sheet.spent_uses.clear();
        sheet.special_abilities.iter_mut().for_each(|ability| ability.ready = true);
        for spells in sheet.classes.iter_mut().flat_map(|own| own.spells.values_mut()) {
            spells.spent = 0;
            spells.memorized.iter_mut().flatten().for_each(|slot| slot.ready = true);
        }
    }
}
