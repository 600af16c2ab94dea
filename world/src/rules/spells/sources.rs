//! What a casting draws on, and the level and difficulty that it gets from there.

use nwhost_types::{ItemProperty, Location, ObjectId};

use super::{Casting, SpellOrder};
use crate::constants::*;
use crate::rules::items::daily_uses;
use crate::{Adjustment, ItemStats, PluginValue, SpellSource, Stats, World};

/// What a cheat's spell adds to its difficulty, in place of an ability (Lexicon, ActionCastSpellAtObject).
const CHEAT_DC_BONUS: i32 = 3;

/// What a casting draws on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CastSource {
    /// A spell or special ability that is ready.
    Any,
    /// A spell of one `CLASS_TYPE_*`, or with none a special ability.
    Class(Option<i32>),
    /// Any of a class's spells of the same level is given up for it.
    Spontaneous(i32),
    /// The casting needs and spends nothing. The caster level may be given.
    Free(Option<i32>),
    /// The caster only goes through the motions.
    Fake,
    Feat(i32),
    /// The property of an item with this serial number.
    Item {
        item: ObjectId,
        serial: u32,
        is_spent: bool,
    },
}

impl ItemStats<'_> {
    /// The spell of an item's property, if it has one and a use of that is left.
    pub(super) fn spell_of(self, property: &ItemProperty) -> Option<i32> {
        // By the rows of `iprp_chargecost.2da`: single use, 5 to 0 charges a use, 1 to 5 uses a day, unlimited.
        let has_use = match property.cost_value {
            row @ 2..=7 => self.objects.item(self.id)?.charges >= 7 - row,
            _ => daily_uses(property).is_none_or(|uses| property.spent_uses < uses),
        };
        (property.kind == ItemProperty::CAST_SPELL && has_use)
            .then(|| self.tables.int("iprp_spells", property.subtype, "SpellIndex"))?
    }
}

impl Stats<'_> {
    /// The casting that an order would be now, unless the caster lacks the means.
    pub fn plan_casting(self, order: SpellOrder) -> Option<Casting> {
        let SpellOrder { spell, goal, .. } = order;
        let innate = self.tables.innate_level(spell).unwrap_or(0);
        let place = self.objects.locate(goal).or_else(|| self.objects.place_of(self.id)).unwrap_or_default();
        let mut casting = Casting {
            spell,
            target: goal.object(),
            location: Location { area: place.area, position: place.position, facing: place.facing },
            metamagic: order.metamagic.unwrap_or(0),
            class: None,
            caster_level: (2 * innate - 1).max(10),
            spell_level: innate,
            dc: 10 + innate,
            item: ObjectId::INVALID,
            feat: None,
            is_spontaneous: matches!(order.source, CastSource::Spontaneous(_)),
            is_instant: order.instant,
            script: None,
        };
        match order.source {
            CastSource::Fake => {}
            CastSource::Free(level) => {
                casting.caster_level = level.unwrap_or(casting.caster_level);
                casting.dc += if self.is_ee() { CHEAT_DC_BONUS } else { 0 };
            }
            CastSource::Feat(feat) if self.feat_uses(feat) > 0 => {
                (casting.feat, casting.caster_level) = (Some(feat), self.level())
            }
            CastSource::Feat(_) => return None,
            CastSource::Item { item, serial, .. } => {
                let property = self.item_stats(item).properties().find(|it| it.serial == serial)?;
                (self.objects.possessor(item) == Some(self.id)).then_some(())?;
                self.item_stats(item).spell_of(property)?;
                casting.caster_level =
                    self.tables.int("iprp_spells", property.subtype, "CasterLvl").unwrap_or(1);
                casting.item = item;
            }
            CastSource::Any | CastSource::Class(_) | CastSource::Spontaneous(_) => {
                let source = self.find_spell_source(order)?;
                casting.class = source.class;
                casting.metamagic = if casting.is_spontaneous { 0 } else { source.metamagic };
                casting.spell_level =
                    source.class.and_then(|class| self.tables.spell_level(class, spell)).unwrap_or(innate);
                let modifier = self.ability_modifier(self.casting_ability(source.class));
                casting.dc = 10 + casting.spell_level + modifier + self.spell_focus(spell);
                // Each negative level takes 1 off both (Lexicon, GetCasterLevel and GetSpellSaveDC).
                casting.caster_level = self.caster_level(source.class, source.caster_level);
                casting.dc -= self.negative_levels();
            }
        }
        casting.dc += self.spell_dc_from_feats(spell, || self.tables.spell_school(spell));
        Some(casting)
    }

    /// The level at which a creature casts a class's spells or a special ability, given its own level in that.
    fn caster_level(self, class: Option<i32>, own: i32) -> i32 {
        let of_nwnx = |how| self.plugin_value::<i32>(PluginValue::CasterLevel(how, class?));
        let drained = (own - self.negative_levels()).max(0);
        let modified = || of_nwnx(Adjustment::Modifier).map(|it| drained.saturating_add(it));
        of_nwnx(Adjustment::Override).or_else(modified).map_or(drained, |level| level.clamp(0, 255))
    }

    fn find_spell_source(self, order: SpellOrder) -> Option<SpellSource> {
        if let CastSource::Spontaneous(class) = order.source {
            let level = self.tables.spell_level(class, order.spell)?;
            (self.tables.int("spells", order.spell, "SpontaneouslyCast") == Some(1)).then_some(())?;
            let mut ready = self.ready_spells(0).into_iter();
            return ready.find(|it| it.class == Some(class) && it.spell_level == level);
        }
        let mut sources = self.spell_sources(order.spell, order.metamagic).into_iter();
        sources
            .find(|source| order.source == CastSource::Any || order.source == CastSource::Class(source.class))
    }

    /// What `DecrementRemainingSpellUses` takes. By the Lexicon that is no memorised spell of a level that the
    /// caster's ability does not allow.
    pub fn source_to_decrement(self, spell: i32) -> Option<SpellSource> {
        let is_too_hard = |source: &SpellSource| {
            self.is_ee()
                && source.class.is_some_and(|class| self.tables.memorizes(class))
                && self.ability(self.casting_ability(source.class))
                    < Some(source.spell_level.saturating_add(10))
        };
        self.spell_sources(spell, None).into_iter().find(|source| !is_too_hard(source))
    }

    /// Special abilities go by charisma (Lexicon, GetSpellSaveDC).
    fn casting_ability(self, class: Option<i32>) -> i32 {
        let listed = class.and_then(|class| self.tables.class_ability(class, "SpellcastingAbil"));
        let stock = match class {
            Some(CLASS_TYPE_WIZARD) => ABILITY_INTELLIGENCE,
            Some(CLASS_TYPE_CLERIC | CLASS_TYPE_DRUID | CLASS_TYPE_PALADIN | CLASS_TYPE_RANGER) => {
                ABILITY_WISDOM
            }
            _ => ABILITY_CHARISMA,
        };
        listed.unwrap_or(stock)
    }

    fn spell_focus(self, spell: i32) -> i32 {
        let school = Some(self.tables.spell_school(spell)).filter(|&school| school > 0);
        school.map_or(0, |school| {
            self.feat_tier([if school == 1 { 35 } else { 164 + school }, 392 + school, 609 + school])
        })
    }

    /// What the best of a plain, a greater and an epic feat adds: 2, 4 or 6.
    pub(super) fn feat_tier(self, feats: [i32; 3]) -> i32 {
        feats.iter().rposition(|&feat| self.has_feat(feat)).map_or(0, |tier| 2 * (tier as i32 + 1))
    }
}

impl World {
    /// Works out again the level of a creature's last spell from a class, which a spell's own script may have changed.
    pub fn update_caster_level(&mut self, id: ObjectId) -> Option<()> {
        let casting = *self.objects.casting(id)?;
        let own = self.objects.sheet(id)?.level_in(casting.class?);
        let caster_level = self.stats(id).caster_level(casting.class, own);
        self.objects.remember_casting(id, Casting { caster_level, ..casting });
        Some(())
    }

    /// Uses up the spell, feat or item that [`Stats::plan_casting`] has just found for an order.
    pub(super) fn spend_source(&mut self, id: ObjectId, order: SpellOrder) {
        match order.source {
            CastSource::Any | CastSource::Class(_) | CastSource::Spontaneous(_) => {
                // A polymorphed NPC spends no spells (measured by OpenWinter, in POLYMORPH.md).
                let is_kept =
                    |source: &SpellSource| source.class.is_some() && self.objects.is_polymorphed(id);
                if let Some(source) = self.stats(id).find_spell_source(order).filter(|it| !is_kept(it)) {
                    self.spend_spell(id, source);
                }
            }
            CastSource::Feat(feat) => _ = self.spend_feat_use(id, feat),
            CastSource::Item { item, serial, is_spent: true } => _ = self.items().spend_use(item, serial),
            CastSource::Free(_) | CastSource::Fake | CastSource::Item { .. } => {}
        }
    }
}
