//! Experience, and gaining and losing levels. The choices are those of a package in `packages.2da`.

use std::ops::RangeInclusive;

use nwhost_formats::Table;
use nwhost_types::{Dialect, ObjectId};

use super::{ClassLevels, LevelStats, Memorized, Sheet};
use crate::constants::*;
use crate::{Attribute, EventSlot, Field, HookEvent, LogKind, PluginValue, Signal, Stats, Tables};

/// What a level costs on the meter, since it reads several whole tables.
const LEVEL_WORK: usize = 4096;

impl Sheet {
    /// The hit points that a level brings whose hit die shows a number.
    fn hit_points_for(&self, roll: i32) -> i32 {
        (roll + self.modifier(ABILITY_CONSTITUTION)).max(1)
    }
}

impl Tables {
    /// The experience that a level takes.
    pub fn experience_for(&self, level: i32) -> i32 {
        let listed = self.rule("exptable", level - 1, "XP", Some(500 * level * (level - 1)));
        listed.filter(|&points| points >= 0).unwrap_or(i32::MAX)
    }

    /// The hit points that a level in a class brings. We assume the best roll of the hit die.
    pub fn hit_points_per_level(&self, sheet: &Sheet, class: i32) -> Option<i32> {
        Some(sheet.hit_points_for(self.hit_die(class)?.clamp(0, 255)))
    }

    /// The feats that a class gives of itself at some of its levels.
    pub fn granted_feats(&self, class: i32, levels: RangeInclusive<i32>) -> Vec<i32> {
        const GRANTED: i32 = 3;
        let Some(table) = self.linked_table("classes", class, "FeatsTable", false) else { return Vec::new() };
        let is_granted = |&row: &i32| {
            table.int(row, "List") == Some(GRANTED)
                && table.int(row, "GrantedOnLevel").is_some_and(|level| levels.contains(&level))
        };
        rows(&table).filter(is_granted).filter_map(|row| table.int(row, "FeatIndex")).collect()
    }

    fn class_package(&self, class: i32) -> Option<i32> {
        self.rule("classes", class, "Package", (0..=10).contains(&class).then_some(class))
    }

    /// What a package likes best first, by a column of one of its tables.
    fn preferences(&self, package: i32, link: &str, column: &str) -> Option<Vec<i32>> {
        let table = self.linked_table("packages", package, link, false)?;
        Some(rows(&table).filter_map(|row| table.int(row, column)).collect())
    }
}

impl Stats<'_> {
    /// The package that a creature started with, or else that of its first class.
    pub fn starting_package(self) -> Option<i32> {
        let own =
            self.objects.attribute(self.id, Attribute::Package).filter(|&package| package != PACKAGE_INVALID);
        own.or_else(|| self.tables.class_package(self.sheet()?.classes[0].class))
    }

    /// Whether a creature has the scores, attack, level, ranks and feats that `feat.2da` asks for a feat.
    pub fn qualifies_for(self, feat: i32) -> bool {
        let Some((sheet, table)) = self.sheet().zip(self.tables.table("feat")) else {
            return false;
        };
        let asked = |column: &str| table.int(feat, column);
        let reaches = |column: &str, own: i32| asked(column).is_none_or(|least| own >= least);
        let has = |feat| self.has_feat(feat);
        let choices: Vec<_> = (0..5).filter_map(|n| asked(&format!("OrReqFeat{n}"))).collect();
        Sheet::ABILITY_LABELS
            .iter()
            .zip(sheet.abilities)
            .all(|(name, own)| reaches(&format!("Min{name}"), own))
            && reaches("MinAttackBonus", self.base_attack().unwrap_or(0))
            && reaches("MinLevel", asked("MinLevelClass").map_or(sheet.level(), |it| sheet.level_in(it)))
            && reaches("PreReqEpic", i32::from(sheet.level() > 20))
            && asked("ReqSkill").is_none_or(|skill| reaches("ReqSkillMinRanks", sheet.ranks(skill)))
            && asked("ReqSkill2").is_none_or(|skill| reaches("ReqSkillMinRanks2", sheet.ranks(skill)))
            && asked("PreReqFeat1").into_iter().chain(asked("PreReqFeat2")).all(has)
            && (choices.is_empty() || choices.into_iter().any(has))
    }
}

subsystem! {
    /// Gives and takes experience and levels.
    pub struct Leveling = leveling();
    changes objects: Objects, scheduler: Scheduler, log: Log;
    reads tables: Tables, effects: EffectState;
}

impl Leveling<'_> {
    /// Sets a creature's experience. A player who is left with too little for their level loses levels.
    pub fn set_experience(&mut self, id: ObjectId, points: i32) {
        let points = points.max(0);
        if self.objects.sheet(id).is_some_and(|sheet| sheet.experience != points)
            && let Some(hook) = self.scheduler.hook(HookEvent::SetExperience, id)
        {
            // A script that skips it may give other experience to set.
            return self.scheduler.defer_with_answer(hook.with("XP", points), move |world, hook| {
                if let Some(points) = if hook.is_skipped { hook.number() } else { Some(points) } {
                    world.leveling().set_experience(id, points);
                }
            });
        }
        let Some(sheet) = self.objects.sheet_mut(id) else { return };
        let change = points.saturating_sub(std::mem::replace(&mut sheet.experience, points));
        if change != 0 {
            self.log().report(LogKind::Experience, id, |_| [("amount", Some(Field::Int(change.into())))]);
        }
        let level = self.objects.sheet(id).filter(|_| self.objects.is_player(id)).map_or(1, Sheet::level);
        let tables = self.tables;
        for _ in (2..=level).rev().take_while(|&level| points < tables.experience_for(level)) {
            self.lose_level(id);
        }
    }

    /// Takes a creature back to its first level, and then as far up as some experience allows.
    pub fn reset_level(&mut self, id: ObjectId, points: i32) -> Option<()> {
        while self.objects.sheet(id)?.level() > 1 {
            self.lose_level(id)?;
        }
        self.set_experience(id, points);
        while points >= self.tables.experience_for(self.objects.sheet(id)?.level() + 1) {
            self.level_up(id, None, None)?;
        }
        Some(())
    }

    /// Adds a level in a class, by default the first. Returns the new level.
    pub fn level_up(&mut self, id: ObjectId, class: Option<i32>, package: Option<i32>) -> Option<i32> {
        let most = if self.objects.dialect() == Dialect::Nwn2 { 30 } else { 40 };
        self.level_up_to(most, id, class, package)
    }

    /// Adds a level, as [`Self::level_up`] does, with another limit in the place of the game's.
    pub fn level_up_to(
        &mut self,
        most: i32,
        id: ObjectId,
        class: Option<i32>,
        package: Option<i32>,
    ) -> Option<i32> {
        let sheet = self.objects.sheet(id)?;
        let (class, level) = (class.unwrap_or(sheet.classes[0].class), sheet.level() + 1);
        let limit =
            self.stats(id).plugin_value(PluginValue::MulticlassLimit).filter(|_| self.objects.is_player(id));
        let has_room = sheet.classes.len() < Sheet::MOST_CLASSES
            && limit.is_none_or(|it: i32| it > sheet.classes.len() as i32);
        ((has_room || sheet.class(class).is_some()) && level <= most).then_some(())?;
        self.objects.meter.visit(LEVEL_WORK);
        let chosen = self.objects.attribute(id, Attribute::LevelUpPackage);
        let package = ([package, chosen, self.stats(id).starting_package()].into_iter().flatten())
            .find(|&package| self.tables.optional_rule("packages", package, "ClassID", None) == Some(class))
            .or_else(|| self.tables.class_package(class))
            .unwrap_or(PACKAGE_INVALID);
        let hit_die = self.tables.hit_die(class)?.clamp(0, 255);
        let hit_points = sheet.hit_points_for(hit_die);
        if let Some(hook) = self.scheduler.hook(HookEvent::LevelUp, id) {
            self.scheduler.defer_unless_skipped(hook, move |world| {
                world.leveling().level_up_to(most, id, Some(class), Some(package))
            });
            return Some(level);
        }
        let ability =
            self.tables.class_ability(class, "PrimaryAbil").filter(|_| level % 4 == 0).map(|it| it as usize);

        self.sheets().level_records(id);
        let sheet = self.objects.sheet_mut(id)?;
        match sheet.class_mut(class) {
            Some(own) => own.level += 1,
            None => sheet.classes.push(ClassLevels::new(class, 1)),
        }
        sheet.gained_hit_points = sheet.gained_hit_points.saturating_add(hit_points);
        ability.into_iter().for_each(|ability| sheet.abilities[ability] += 1);
        let (skills, feats) = (self.train_skills(id, class, package), self.learn_feats(id, class, package));
        self.learn_spells(id, class, package);
        let skills = skills.into_iter().flatten().map(|skill| (skill, 1)).collect();
        let feats = feats.unwrap_or_default();
        let record = LevelStats { class, hit_die, ability, feats, skills, ..LevelStats::default() };
        self.objects.sheet_mut(id)?.levels.push(record);
        self.after_change_of_level(id, hit_points);
        if self.objects.is_player(id) {
            self.scheduler.signal(ObjectId::MODULE, Signal::By(EventSlot::PlayerLevelUp, id));
        }
        Some(level)
    }

    /// Takes away the last level, unless it is the first. One with no record takes an even share of the hit points.
    pub fn lose_level(&mut self, id: ObjectId) -> Option<()> {
        let level = Some(self.objects.sheet(id)?.level()).filter(|&level| level > 1)?;
        if let Some(hook) = self.scheduler.hook(HookEvent::LevelDown, id) {
            self.scheduler.defer_unless_skipped(hook, move |world| world.leveling().lose_level(id));
            return Some(());
        }
        let share = self.objects.get(id)?.hit_points()?.1 / level;
        let record = self.sheets().level_records(id)?.pop()?;
        let sheet = self.objects.sheet_mut(id)?;
        sheet.class_mut(record.class)?.level -= 1;
        sheet.classes.retain(|own| own.level > 0);
        record.ability.into_iter().for_each(|ability| sheet.abilities[ability] -= 1);
        let hit_points = if record.is_assumed { share } else { sheet.hit_points_for(record.hit_die) };
        sheet.gained_hit_points = sheet.gained_hit_points.saturating_sub(hit_points);
        sheet.feats.retain(|feat| !record.feats.contains(feat));
        for (skill, bought) in record.skills {
            sheet.skills.entry(skill).and_modify(|ranks| *ranks = (*ranks - bought).max(0));
        }
        self.after_change_of_level(id, -hit_points);
        Some(())
    }

    fn after_change_of_level(&mut self, id: ObjectId, hit_points: i32) {
        let object = self.objects.existing(id);
        if !object.is_dead() {
            object.hit_points = object.hit_points.saturating_add(hit_points).max(1);
        }
        self.sheets().update_hit_points(id);
        self.log().report(LogKind::Level, id, |objects| {
            [("level", objects.sheet(id).map(|it| Field::Int(it.level().into())))]
        });
    }

    /// Spends a level's skill points, each on a rank in another of the package's skills, and returns those skills.
    fn train_skills(&mut self, id: ObjectId, class: i32, package: i32) -> Option<Vec<i32>> {
        let (mut skills, sheet) =
            (self.tables.preferences(package, "SkillPref2DA", "SkillIndex")?, self.objects.sheet(id)?);
        let base = self.tables.rule("classes", class, "SkillPointBase", None)?;
        let points = base.saturating_add(sheet.modifier(ABILITY_INTELLIGENCE));
        skills.retain(|&skill| sheet.ranks(skill) < sheet.level() + 3);
        skills.truncate(points.max(1) as usize + usize::from(sheet.race == RACIAL_TYPE_HUMAN));
        let sheet = self.objects.sheet_mut(id)?;
        skills.iter().for_each(|&skill| *sheet.skills.entry(skill).or_default() += 1);
        Some(skills)
    }

    /// The class's own feats, and a choice at every third level and at the class's bonus levels.
    fn learn_feats(&mut self, id: ObjectId, class: i32, package: i32) -> Option<Vec<i32>> {
        let (level, in_class) = self.objects.sheet(id).map(|sheet| (sheet.level(), sheet.level_in(class)))?;
        let mut learnt = self.tables.granted_feats(class, in_class..=in_class);
        let sheet = self.objects.sheet_mut(id)?;
        learnt.retain(|&feat| sheet.feats.insert(feat));
        let bonus =
            self.tables.class_rule(class, "BonusFeatsTable", in_class - 1, "Bonus", Some(0)) > Some(0);
        let liked = self.tables.preferences(package, "FeatPref2DA", "FeatIndex").unwrap_or_default();
        for _ in 0..i32::from(level % 3 == 0) + i32::from(bonus) {
            let choice = liked
                .iter()
                .find(|&&feat| !self.stats(id).has_feat(feat) && self.stats(id).qualifies_for(feat));
            learnt.extend(choice);
            self.objects.sheet_mut(id)?.feats.extend(choice);
        }
        Some(learnt)
    }

    /// Fills the empty places of the spellbook. Memorised spells are not ready until a rest.
    fn learn_spells(&mut self, id: ObjectId, class: i32, package: i32) -> Option<()> {
        let liked = self.tables.preferences(package, "SpellPref2DA", "SpellIndex")?;
        let in_class = self.objects.sheet(id)?.level_in(class);
        for level in 0..=9 {
            let mut liked = liked.clone();
            liked.retain(|&spell| self.tables.spell_level(class, spell) == Some(level));
            let slots = self.stats(id).spell_slots(class, level).filter(|_| self.tables.memorizes(class));
            for (index, &spell) in (0..slots.unwrap_or(0)).zip(liked.iter().cycle()) {
                let slot = self.sheets().spell_slot_mut(id, class, level, index)?;
                slot.get_or_insert(Memorized { ready: false, ..Memorized::ready(spell) });
            }
            let column = format!("SpellLevel{level}");
            let Some(most) = self.tables.class_rule(class, "SpellKnownTable", in_class - 1, &column, None)
            else {
                continue;
            };
            let known =
                &mut self.objects.sheet_mut(id)?.class_mut(class)?.spells.entry(level).or_default().known;
            liked.retain(|spell| !known.contains(spell));
            liked.truncate((most.max(0) as usize).saturating_sub(known.len()));
            known.extend(liked);
        }
        Some(())
    }
}

fn rows(table: &Table) -> std::ops::Range<i32> {
    0..table.row_count() as i32
}
