//! What each of a creature's levels brought, so that scripts can read it and losing the level can take it back.

use std::collections::BTreeMap;

use nwhost_types::{ObjectId, weigh};

use super::Sheet;
use crate::{Sheets, Tables};

/// What making up one level's record costs on the meter, since it reads the class's table of feats.
const RECORD_WORK: usize = 512;

/// The record of one level, as in the `LvlStatList` of a character's file.
#[derive(Clone, Debug, Default)]
pub struct LevelStats {
    /// A `CLASS_TYPE_*`.
    pub class: i32,
    /// What the hit die showed.
    pub hit_die: i32,
    /// The `ABILITY_*` that rose by one.
    pub ability: Option<usize>,
    pub feats: Vec<i32>,
    /// The ranks that were bought, by `SKILL_*`.
    pub skills: BTreeMap<i32, i32>,
    /// The skill points that were left unspent.
    pub skill_points: i32,
    /// Whether the creature started with the level and no record of it, so that we have made this one up.
    pub is_assumed: bool,
}

impl Sheet {
    fn recorded_levels(&self, class: i32) -> i32 {
        self.levels.iter().filter(|level| level.class == class).count() as i32
    }

    fn has_all_records(&self) -> bool {
        self.levels.len() as i32 == self.level()
            && self.classes.iter().all(|own| self.recorded_levels(own.class) == own.level)
    }
}

impl Tables {
    /// Leaves one record for each level. We assume that the levels with none were taken last, one class after another,
    /// and that each brought the best roll of the hit die, the class's own feats, and nothing else.
    fn complete_records(&self, sheet: &mut Sheet) {
        for record in std::mem::take(&mut sheet.levels) {
            if sheet.recorded_levels(record.class) < sheet.level_in(record.class) {
                sheet.levels.push(record);
            }
        }
        for place in 0..sheet.classes.len() {
            let (class, last) = (sheet.classes[place].class, sheet.classes[place].level);
            for level in sheet.recorded_levels(class) + 1..=last {
                let mut feats = self.granted_feats(class, level..=level);
                feats.retain(|feat| sheet.feats.contains(feat));
                let hit_die = self.hit_die(class).unwrap_or(0).clamp(0, 255);
                sheet.levels.push(LevelStats {
                    class,
                    hit_die,
                    feats,
                    is_assumed: true,
                    ..LevelStats::default()
                });
            }
        }
    }
}

impl<'w> Sheets<'w> {
    /// The records of all of a creature's levels, first level first.
    pub fn level_records(self, id: ObjectId) -> Option<&'w mut Vec<LevelStats>> {
        let sheet = self.objects.sheet(id)?;
        let is_complete = sheet.has_all_records();
        if !is_complete {
            self.objects.meter.visit(RECORD_WORK * sheet.level() as usize);
            self.objects.meter.allocate(size_of::<LevelStats>() * sheet.level() as usize);
        }
        let sheet = self.objects.sheet_mut(id)?;
        if !is_complete {
            self.tables.complete_records(sheet);
        }
        Some(&mut sheet.levels)
    }

    /// The record of one level, counted from 1.
    pub fn level_record(self, id: ObjectId, level: i32) -> Option<&'w mut LevelStats> {
        self.level_records(id)?.get_mut(usize::try_from(level).ok()?.checked_sub(1)?)
    }

    /// Changes what a level's hit die showed. We assume that only a player's hit points follow from the records.
    pub fn set_hit_die(&mut self, id: ObjectId, level: i32, roll: i32) -> Option<()> {
        let record = self.reborrow().level_record(id, level)?;
        let change = roll - std::mem::replace(&mut record.hit_die, roll);
        if self.objects.is_player(id) {
            let sheet = self.objects.sheet_mut(id)?;
            sheet.gained_hit_points = sheet.gained_hit_points.saturating_add(change);
            self.update_hit_points(id);
        }
        Some(())
    }

    /// Moves the point that a level added to an ability to another, or adds one if the level had none.
    pub fn set_ability_increase(&mut self, id: ObjectId, level: i32, ability: usize) -> Option<()> {
        let old = self.reborrow().level_record(id, level)?.ability.replace(ability);
        for (ability, change) in old.map(|old| (old, -1)).into_iter().chain([(ability, 1)]) {
            let score = self.objects.sheet(id)?.abilities[ability] + change;
            self.set_base_ability(id, ability as i32, score);
        }
        Some(())
    }

    fn reborrow(&mut self) -> Sheets<'_> {
        Sheets { objects: self.objects, tables: self.tables, effects: self.effects }
    }
}

weigh!(LevelStats { feats, skills });
