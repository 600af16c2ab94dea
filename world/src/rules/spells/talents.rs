//! Talents: a creature's spells, feats and items, sorted by what they are good for. The rules are from OpenWinter's
//! STOCK_AI.md.

use nwhost_types::{Dialect, ItemProperty, ObjectId, Talent};

use super::{CastSource, SpellOrder};
use crate::constants::*;
use crate::rules::combat::Attack;
use crate::{Action, Actions, Goal, HookEvent, ItemStats, Mode, Rolls, Stats, Tables, World};

/// The feats that switch a mode on.
const MODE_FEATS: [(i32, Mode); 7] = [
    (FEAT_IMPROVED_POWER_ATTACK, Mode::ImprovedPowerAttack),
    (FEAT_POWER_ATTACK, Mode::PowerAttack),
    (FEAT_RAPID_SHOT, Mode::RapidShot),
    (FEAT_FLURRY_OF_BLOWS, Mode::FlurryOfBlows),
    (FEAT_EXPERTISE, Mode::Expertise),
    (FEAT_IMPROVED_EXPERTISE, Mode::ImprovedExpertise),
    (FEAT_DIRTY_FIGHTING, Mode::DirtyFighting),
];

/// NWN2's `TALENT_EXCLUDE_*` bits.
#[derive(Clone, Copy, Default)]
pub struct Exclusions(pub i32);

/// One usable instance of a talent, such as one memorised slot.
struct Candidate {
    talent: Talent,
    /// A spell's challenge rating, and whether it is cast at no less than its innate level.
    rating: Option<(i32, bool)>,
    /// Whether it is one of the choices that a spell offers.
    is_variant: bool,
}

impl Tables {
    /// The spells that a spell offers a choice of, or else itself.
    fn spell_variants(&self, spell: i32) -> Vec<i32> {
        const COLUMNS: [&str; 5] =
            ["SubRadSpell1", "SubRadSpell2", "SubRadSpell3", "SubRadSpell4", "SubRadSpell5"];
        let variants: Vec<_> = COLUMNS.iter().map_while(|column| self.int("spells", spell, column)).collect();
        if variants.is_empty() { vec![spell] } else { variants }
    }
}

impl Stats<'_> {
    /// In EE a spell counts only if the creature has it ready without metamagic.
    pub fn has_talent(self, talent: Talent) -> bool {
        match talent {
            Talent::Spell { spell, .. } if self.objects.dialect() == Dialect::Ee => {
                !self.spell_sources(spell, Some(METAMAGIC_NONE)).is_empty()
            }
            Talent::Spell { spell, item } => self.source_for(spell, item).is_some(),
            Talent::Feat(feat) => self.feat_uses(feat) > 0,
            Talent::Skill(skill) => self.can_use_skill(skill),
        }
    }

    /// A talent that names no item is cast from memory if it can be, and else from any item.
    fn source_for(self, spell: i32, item: ObjectId) -> Option<CastSource> {
        if !self.objects.is_valid(item) && !self.spell_sources(spell, None).is_empty() {
            return Some(CastSource::Any);
        }
        let mut spells = self.item_spells().into_iter();
        let (_, item, serial) =
            spells.find(|it| it.0 == spell && (it.1 == item || !self.objects.is_valid(item)))?;
        Some(CastSource::Item { item, serial, is_spent: true })
    }

    /// Each spell that a creature's items can cast now, with the item and the property's serial number.
    /// In EE only potions are talents.
    fn item_spells(self) -> Vec<(i32, ObjectId, u32)> {
        let items =
            self.objects.creature(self.id).map(|_| self.objects.all_contents(self.id)).unwrap_or_default();
        let spells = |item| {
            self.item_stats(item)
                .properties()
                .filter_map(move |it| Some((self.item_stats(item).spell_of(it)?, item, it.serial)))
        };
        let is_talent =
            |&item: &ObjectId| self.objects.dialect() == Dialect::Nwn2 || self.item_stats(item).is_potion();
        items.into_iter().filter(is_talent).flat_map(spells).collect()
    }

    /// A creature's talents in a category: its spells, those of its items, and its feats and skills.
    fn talents(self, category: i32, Exclusions(excluded): Exclusions) -> Vec<Candidate> {
        let mut talents = Vec::new();
        let mut add_spell = |spell, item, metamagic, class: Option<i32>, is_variant| {
            if self.item_stats(item).spell_category(spell) == category {
                let innate = self.tables.innate_level(spell).unwrap_or(0);
                let is_full = class
                    .and_then(|class| self.tables.spell_level(class, spell))
                    .is_none_or(|it| it >= innate);
                let rating = Some((2 * (innate + self.tables.metamagic_levels(metamagic)) - 1, is_full));
                talents.push(Candidate { talent: Talent::Spell { spell, item }, rating, is_variant });
            }
        };
        for source in
            self.ready_spells(0).iter().filter(|it| excluded & if it.class.is_some() { 4 } else { 2 } == 0)
        {
            for spell in self.tables.spell_variants(source.spell) {
                add_spell(spell, ObjectId::INVALID, source.metamagic, source.class, spell != source.spell);
            }
        }
        for (spell, item, _) in self.item_spells().into_iter().filter(|_| excluded & 1 == 0) {
            add_spell(spell, item, METAMAGIC_NONE, None, false);
        }
        if excluded & 2 == 0 {
            let feats = self.feats().filter(|&feat| {
                self.objects.meter.visit(4);
                self.tables.int("feat", feat, "CATEGORY").unwrap_or(0) == category && self.feat_uses(feat) > 0
            });
            let table = self.tables.rules("skills", true);
            let skills = (0..table.as_ref().map_or(0, |table| table.row_count() as i32)).filter(|&skill| {
                table.as_ref().and_then(|table| table.int(skill, "Category")).unwrap_or(0) == category
                    && self.can_use_skill(skill)
            });
            let others = feats.map(Talent::Feat).chain(skills.map(Talent::Skill));
            talents.extend(others.map(|talent| Candidate { talent, rating: None, is_variant: false }));
        }
        talents
    }
}

impl ItemStats<'_> {
    pub(super) fn is_potion(self) -> bool {
        let base_item = self.objects.item(self.id).and_then(|item| item.base_item);
        matches!(base_item, Some(BASE_ITEM_POTIONS | BASE_ITEM_ENCHANTED_POTION))
    }

    /// The `TALENT_CATEGORY_*` of a spell, cast from this item if that is valid. Potions have categories of their own.
    fn spell_category(self, spell: i32) -> i32 {
        let is_ee = self.objects.dialect() == Dialect::Ee;
        match (self.tables.int("spells", spell, "Category").unwrap_or(0), self.is_potion()) {
            // EE exchanges the two categories of harmful areas.
            (TALENT_CATEGORY_HARMFUL_AREAEFFECT_DISCRIMINANT, _) if is_ee => {
                TALENT_CATEGORY_HARMFUL_AREAEFFECT_INDISCRIMINANT
            }
            (TALENT_CATEGORY_HARMFUL_AREAEFFECT_INDISCRIMINANT, _) if is_ee => {
                TALENT_CATEGORY_HARMFUL_AREAEFFECT_DISCRIMINANT
            }
            // The categories that become a potion's run from healing, 4, to protection, 14.
            (4 | 5, true) => TALENT_CATEGORY_BENEFICIAL_HEALING_POTION,
            (6 | 7, true) => TALENT_CATEGORY_BENEFICIAL_CONDITIONAL_POTION,
            (8..=10, true) => TALENT_CATEGORY_BENEFICIAL_ENHANCEMENT_POTION,
            (12..=14, true) => TALENT_CATEGORY_BENEFICIAL_PROTECTION_POTION,
            (category, _) => category,
        }
    }
}

impl Rolls<'_> {
    /// Any of a creature's talents in a `TALENT_CATEGORY_*`. Each instance is as likely as another.
    pub fn random_talent(&mut self, id: ObjectId, category: i32, excluded: Exclusions) -> Option<Talent> {
        let talents = self.stats(id).talents(category, excluded);
        self.pick(id, &talents).map(|it| it.talent)
    }

    /// The spell with the highest rating up to a limit, which potions ignore, or else any feat or skill. We assume that
    /// spells come before feats. A tie goes to the last spell, or to chance if one of them is a variant.
    pub fn best_talent(
        &mut self,
        id: ObjectId,
        category: i32,
        most: i32,
        excluded: Exclusions,
    ) -> Option<Talent> {
        const ANY_RATING: i32 = -1;
        if most == ANY_RATING {
            return self.random_talent(id, category, excluded);
        }
        let stats = self.stats(id);
        let mut talents = stats.talents(category, excluded);
        let is_potion =
            |talent| matches!(talent, Talent::Spell { item, .. } if stats.item_stats(item).is_potion());
        talents.retain(|it| it.rating.is_none_or(|rating| rating.0 <= most) || is_potion(it.talent));
        let best = talents.iter().map(|it| it.rating).max()?;
        talents.retain(|it| it.rating == best);
        let is_open = best.is_none() || talents.iter().any(|it| it.is_variant);
        if is_open { self.pick(id, &talents) } else { talents.last() }.map(|it| it.talent)
    }

    fn pick<'a, T>(&mut self, id: ObjectId, choices: &'a [T]) -> Option<&'a T> {
        choices.get(usize::try_from(self.roll(id, choices.len() as i32) - 1).ok()?)
    }
}

impl Actions<'_> {
    /// Queues the casting of a talent's spell, from memory or from an item.
    pub fn order_spell_talent(&mut self, id: ObjectId, spell: i32, item: ObjectId, goal: Goal) {
        let source = self.stats(id).source_for(spell, item).unwrap_or(CastSource::Any);
        self.add(id, Action::Cast(Box::new(SpellOrder::new(spell, goal, source))));
    }

    /// Queues the use of a feat: a special attack, an attack in a mode, or the feat's spell or a variant of that.
    pub fn order_feat(&mut self, id: ObjectId, feat: i32, variant: i32, goal: Goal) {
        if let Some(hook) = self.scheduler.hook(HookEvent::UseFeat, id) {
            let hook = hook.with("FEAT_ID", feat).with("SUBFEAT_ID", variant).with_goal(goal);
            return self.scheduler.defer_with_answer(
                hook.with("AREA_OBJECT_ID", self.objects.area_of_goal(goal)),
                move |world, hook| {
                    hook.report("ACTION_RESULT", !hook.is_skipped && world.stats(id).feat_uses(feat) > 0);
                    if !hook.is_skipped {
                        world.actions().order_feat(id, feat, variant, goal);
                    }
                },
            );
        }
        // With no target, a combat feat goes to the one that the creature is attacking (Lexicon, ActionUseFeat).
        let target = match self.objects.current_action(id) {
            Some(&Action::Attack { target, .. }) if !self.objects.is_valid(goal.object()) => target,
            _ => goal.object(),
        };
        if self.stats(id).feat_uses(feat) == 0 {
            self.log().trace(id, |_| format!("it has no use of feat {feat} left"));
        } else if Attack::is_special(feat) {
            let feat =
                if (feat, variant) == (FEAT_CALLED_SHOT, SUBFEAT_CALLED_SHOT_ARMS) { variant } else { feat };
            self.add(id, Action::Attack { target, passive: false, feat: Some(feat) });
        } else if let Some(&(_, mode)) = MODE_FEATS.iter().find(|row| row.0 == feat) {
            self.combat().set_mode(id, mode as i32, true);
            self.add(id, Action::attack(target));
        } else if let Some(spell) = self.tables.spell_of_feat(feat) {
            // A variant that is not given is chosen at random (Lexicon, ActionUseFeat).
            let variants = self.tables.spell_variants(spell);
            let spell = match variants[..] {
                [only] => only,
                _ if variants.contains(&variant) => variant,
                _ => variants[self.objects.random(id).below(variants.len() as u32) as usize],
            };
            self.add(id, Action::Cast(Box::new(SpellOrder::new(spell, goal, CastSource::Feat(feat)))));
        }
    }

    /// Queues the use of an item's spell, or of the variant of it at a place from 1.
    pub fn order_item(
        &mut self,
        id: ObjectId,
        item: ObjectId,
        wanted: &ItemProperty,
        variant: i32,
        goal: Goal,
        is_spent: bool,
    ) {
        let is_wanted = |it: &&ItemProperty| (it.kind, it.subtype) == (wanted.kind, wanted.subtype);
        if let Some(hook) = self.scheduler.hook(HookEvent::UseItem, id) {
            let index = self.item_stats(item).active_properties().position(|it| is_wanted(&it)).unwrap_or(0);
            let (hook, wanted) = (hook.with_item_use(item, (index, variant), goal, is_spent), wanted.clone());
            return self.scheduler.defer_unless_skipped(hook, move |world| {
                world.actions().order_item(id, item, &wanted, variant, goal, is_spent)
            });
        } else if let Some(hook) = self.scheduler.hook(HookEvent::ValidateUseItem, id) {
            let (wanted, holds) =
                (wanted.clone(), move |world: &World| world.objects.possessor(item) == Some(id));
            return self.scheduler.validate(
                hook.with("ITEM_OBJECT_ID", item),
                holds,
                move |world, is_valid| {
                    if is_valid {
                        world.actions().order_item(id, item, &wanted, variant, goal, is_spent);
                    }
                },
            );
        }
        if wanted.kind == ITEM_PROPERTY_TRAP {
            return self.add(id, Action::SetTrap { goal, kit: item });
        }
        let stats = self.item_stats(item);
        let found =
            stats.properties().filter(is_wanted).find_map(|it| Some((stats.spell_of(it)?, it.serial)));
        let Some((spell, serial)) = found else { return };
        let chosen = (1..).zip(self.tables.spell_variants(spell)).find(|it| it.0 == variant);
        let source = CastSource::Item { item, serial, is_spent };
        self.add(id, Action::Cast(Box::new(SpellOrder::new(chosen.map_or(spell, |it| it.1), goal, source))));
    }
}
