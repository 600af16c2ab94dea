//! What NWNX's Feat plugin has a feat give to those who have it, and its Race plugin a race to its players.

use std::collections::{BTreeMap, BTreeSet};

use nwhost_types::{EffectKind, ObjectId, weigh};

use crate::rules::effects::Modifier;
use crate::{RuleChanges, Stats, World};

/// One thing that a feat gives.
#[derive(Clone, Copy)]
pub enum FeatBenefit {
    /// What an effect of this kind, with these integers, would do.
    Effect(EffectKind, [i32; 8]),
    /// Adds to the difficulty of all spells, or those of one school, or one spell.
    SpellDc {
        school: Option<i32>,
        spell: Option<i32>,
        amount: i32,
    },
    SpellSlots {
        class: i32,
        level: i32,
        count: i32,
    },
    /// Spell resistance, and the most that it may grow to if that is positive.
    Resistance {
        amount: i32,
        most: i32,
    },
    /// Adds an amount to the feat's spell resistance for each so many levels, counted from one level.
    ResistanceGrowth {
        amount: i32,
        levels: i32,
        from_level: i32,
    },
}

/// All that one feat or race gives.
#[derive(Clone, Default)]
pub(crate) struct FeatBenefits {
    /// A new benefit replaces the one that has the same key.
    by_key: BTreeMap<[i32; 4], FeatBenefit>,
    /// Those who had the feat before it gave anything. The plugin acts as a feat is gained, so they get nothing.
    unaffected: BTreeSet<ObjectId>,
}

impl FeatBenefits {
    fn spell_resistance(&self, level: i32) -> i32 {
        let (mut sum, mut limit) = (0_i32, i32::MAX);
        for benefit in self.by_key.values() {
            match *benefit {
                FeatBenefit::Resistance { amount, most } => {
                    sum = sum.saturating_add(amount);
                    limit = if most > 0 { most } else { limit };
                }
                FeatBenefit::ResistanceGrowth { amount, levels, from_level } => {
                    let steps = (level + 1).saturating_sub(from_level) / levels.max(1);
                    sum = sum.saturating_add(steps.saturating_mul(amount).max(0));
                }
                _ => {}
            }
        }
        sum.min(limit)
    }
}

impl<'w> Stats<'w> {
    /// What a creature's feats and race do to it in the manner of effects.
    #[inline]
    pub(crate) fn feat_modifiers(self) -> Vec<Modifier> {
        let RuleChanges { feats, races, .. } = &*self.tables.changes;
        if feats.is_empty() && races.is_empty() { Vec::new() } else { self.list_feat_modifiers() }
    }

    fn list_feat_modifiers(self) -> Vec<Modifier> {
        let mut modifiers = Vec::new();
        let mut add = |kind, ints| modifiers.push(Modifier { kind, ints, spell: -1, serial: None });
        let race = self.sheet().filter(|_| self.objects.is_player(self.id)).map(|sheet| sheet.race);
        let of_race = race.and_then(|race| self.tables.changes.races.get(&race));
        self.objects.meter.scan(of_race.map_or(0, |benefits| benefits.by_key.len()));
        for benefits in self.gained_benefits().chain(of_race) {
            for benefit in benefits.by_key.values() {
                if let FeatBenefit::Effect(kind, ints) = *benefit {
                    add(kind, ints);
                }
            }
            if let amount @ 1.. = benefits.spell_resistance(self.level()) {
                add(EffectKind::SpellResistanceIncrease, [amount, 0, 0, 0, 0, 0, 0, 0]);
            }
        }
        modifiers
    }

    /// What a creature's feats add to a spell's difficulty. The plugin works this out at each casting, for everyone.
    pub(crate) fn spell_dc_from_feats(self, cast: i32, its_school: impl Fn() -> i32) -> i32 {
        let amounts = self.benefits().flat_map(|it| it.by_key.values()).filter_map(|benefit| {
            let FeatBenefit::SpellDc { school, spell, amount } = *benefit else { return None };
            let applies = school.is_none_or(|it| it == its_school()) && spell.is_none_or(|it| it == cast);
            applies.then_some(amount)
        });
        amounts.fold(0, i32::saturating_add).clamp(-1000, 1000)
    }

    pub(super) fn spell_slots_from_feats(self, of_class: i32, of_level: i32) -> i32 {
        let counts = self.gained_benefits().flat_map(|it| it.by_key.values()).filter_map(|benefit| {
            let FeatBenefit::SpellSlots { class, level, count } = *benefit else { return None };
            ((class, level) == (of_class, of_level)).then_some(count)
        });
        counts.fold(0, i32::saturating_add).clamp(-255, 255)
    }

    fn gained_benefits(self) -> impl Iterator<Item = &'w FeatBenefits> {
        self.benefits().filter(move |benefits| !benefits.unaffected.contains(&self.id))
    }

    /// The benefits of each feat that a creature has, once however many items give that feat too.
    fn benefits(self) -> impl Iterator<Item = &'w FeatBenefits> {
        let all = &self.tables.changes.feats;
        let mut found = BTreeMap::new();
        if !all.is_empty() {
            let feats = self.feats().inspect(|_| self.objects.meter.scan(1));
            found.extend(feats.filter_map(|feat| Some((feat, all.get(&feat)?))));
        }
        found.into_values().inspect(move |benefits| self.objects.meter.scan(benefits.by_key.len()))
    }
}

impl World {
    /// Has a feat give something to those who gain it from now on, in place of what it gave under the same key.
    pub fn set_feat_benefit(&mut self, feat: i32, key: [i32; 4], benefit: FeatBenefit) {
        let mut unaffected = BTreeSet::new();
        if !self.tables.changes.feats.contains_key(&feat) {
            self.objects.meter.scan(self.objects.count());
            unaffected.extend(self.objects.ids().filter(|&id| self.stats(id).knows_feat(feat)));
            self.objects.meter.allocate(2 * unaffected.len() * size_of::<ObjectId>());
        }
        let new = FeatBenefits { by_key: BTreeMap::new(), unaffected };
        self.tables.changes.feats.entry(feat).or_insert(new).by_key.insert(key, benefit);
    }

    /// Has a race give something to its players, in place of what it gave under the same key.
    pub fn set_race_benefit(&mut self, race: i32, key: [i32; 4], benefit: FeatBenefit) {
        self.tables.changes.races.entry(race).or_default().by_key.insert(key, benefit);
    }

    /// Gives a creature a feat or takes it away, with the hit points, speed and senses that follow from it.
    pub fn set_feat(&mut self, id: ObjectId, feat: i32, has_it: bool) -> Option<()> {
        let feats = &mut self.objects.sheet_mut(id)?.feats;
        let has_changed = if has_it { feats.insert(feat) } else { feats.remove(&feat) };
        if let Some(benefits) = self.tables.changes.feats.get_mut(&feat).filter(|_| has_changed) {
            benefits.unaffected.remove(&id);
            self.sheets().update_hit_points(id);
            self.update_speed(id);
            let area = self.objects.area_of(id);
            self.perception().mark_changed(area, 0);
        }
        Some(())
    }
}

weigh! {
    FeatBenefits { by_key, unaffected }
    FeatBenefit {}
}
