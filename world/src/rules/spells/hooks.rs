//! NWNX's events of casting, and their data.

use nwhost_types::ObjectId;

use super::casting::Mishap;
use super::{CastSource, Casting, SpellOrder};
use crate::{Goal, Hook, HookEvent, Mode, Sheet, SpellSource, Stats, Task, World};

/// What the engine keeps in a byte and in a word that hold nothing. We assume that a spell of no class has the first.
const NO_BYTE: i32 = 255;
const NO_FEAT: i32 = 65_535;
/// `NWNX_EVENTS_SPELLFAIL_REASON_CANCELED`.
const CANCELLED: i32 = 0;

impl Stats<'_> {
    /// Which of a creature's classes a `CLASS_TYPE_*` is, from 0.
    fn class_position(self, class: Option<i32>) -> i32 {
        let position =
            self.sheet().and_then(|sheet| sheet.classes.iter().position(|it| Some(it.class) == class));
        position.map_or(NO_BYTE, |position| position as i32)
    }
}

impl Hook {
    /// Adds what an order to cast says.
    pub(crate) fn with_spell_order(self: Box<Self>, caster: Stats, order: SpellOrder) -> Box<Self> {
        let casting = caster.plan_casting(order);
        let position = caster.objects.locate(order.goal).map(|place| place.position).unwrap_or_default();
        self.with("TARGET", order.goal.object())
            .with("SPELL_ID", order.spell)
            .with("DOMAIN_LEVEL", 0)
            .with("META_TYPE", casting.map_or(0, |it| it.metamagic))
            .with("INSTANT", order.instant)
            .with("PROJECTILE_PATH", order.path)
            .with("MULTICLASS", caster.class_position(casting.and_then(|it| it.class)))
            .with("SPONTANEOUS", matches!(order.source, CastSource::Spontaneous(_)))
            .with("FAKE", order.source == CastSource::Fake)
            .with("FEAT", if let CastSource::Feat(feat) = order.source { feat } else { -1 })
            .with(
                "CASTER_LEVEL",
                if let CastSource::Free(Some(level)) = order.source { level } else { NO_BYTE },
            )
            .with("IS_AREA_TARGET", matches!(order.goal, Goal::Location(_)))
            .with_position("POS", position)
    }

    /// Adds what all events of a spell that is under way have.
    fn with_casting(self: Box<Self>, caster: Stats, order: SpellOrder, casting: Casting) -> Box<Self> {
        self.with("SPELL_ID", casting.spell)
            .with("MULTI_CLASS", caster.class_position(casting.class))
            .with("TARGET_OBJECT_ID", casting.target)
            .with_position("TARGET_POSITION", casting.location.position)
            .with("PROJECTILE_PATH_TYPE", order.path)
    }

    /// Adds how a spell was prepared. A casting does not keep whether its slot was a domain's.
    fn with_preparation(self: Box<Self>, casting: Casting) -> Box<Self> {
        self.with("SPELL_DOMAIN", 0)
            .with("SPELL_SPONTANEOUS", casting.is_spontaneous)
            .with("SPELL_METAMAGIC", casting.metamagic)
    }
}

impl World {
    /// Raises the event of a creature that begins a spell. Its step only tells the clients.
    pub(super) fn broadcast_casting(&mut self, id: ObjectId, order: SpellOrder, casting: Casting) {
        if casting.item == ObjectId::INVALID
            && let Some(hook) = self.scheduler.hook(HookEvent::BroadcastCastSpell, id)
        {
            let target =
                if casting.target == ObjectId::INVALID { casting.location.area } else { casting.target };
            let hook = hook.with_casting(self.stats(id), order, Casting { target, ..casting });
            self.scheduler
                .raise(hook.with_preparation(casting).with("FEAT", casting.feat.unwrap_or(NO_FEAT)));
        }
    }

    /// Sends a spell on its way, unless it has been countered.
    pub(super) fn launch_spell(
        &mut self,
        id: ObjectId,
        order: SpellOrder,
        casting: Casting,
        flight_ms: Option<u64>,
    ) {
        if let Some(hook) = self.scheduler.hook(HookEvent::CastSpell, id) {
            // The event's scripts may ask what a spell's script may.
            self.objects.remember_casting(id, casting);
            let hook = (hook.with_casting(self.stats(id), order, casting))
                .with_id(casting.spell)
                .with("ITEM_OBJECT_ID", casting.item)
                .with("SPELL_COUNTERED", flight_ms.is_none())
                .with("COUNTERING_SPELL", false)
                .with("IS_INSTANT_SPELL", order.instant);
            self.scheduler
                .defer_unless_skipped(hook, move |world| world.launch_spell(id, order, casting, flight_ms));
        } else if let Some(flight_ms) = flight_ms {
            self.scheduler.post(flight_ms, id, Task::Impact(Box::new(casting)));
        }
    }

    /// Raises the events of a spell that has come to nothing. We assume that all but a countered one fizzle visibly,
    /// which is what NWNX takes for an interruption.
    pub(super) fn announce_mishap(
        &mut self,
        id: ObjectId,
        order: SpellOrder,
        casting: Casting,
        mishap: Mishap,
    ) {
        if mishap != Mishap::Hurt {
            self.announce_failure(id, order, casting, mishap as i32);
        }
        if mishap != Mishap::Countered
            && let Some(hook) = self.scheduler.hook(HookEvent::SpellInterrupted, id)
        {
            let hook = (hook.with_preparation(casting).with("SPELL_ID", casting.spell))
                .with("SPELL_CLASS", self.stats(id).class_position(casting.class))
                .with("SPELL_FEAT", casting.feat.unwrap_or(NO_FEAT));
            self.scheduler.raise(hook);
        }
    }

    /// Raises the event of a spell that is given up before its release.
    pub(crate) fn announce_cancelled_spell(&mut self, id: ObjectId, order: SpellOrder) {
        if self.scheduler.is_hooked(HookEvent::SpellFailed)
            && !order.is_released
            && let Some(casting) = self.stats(id).plan_casting(order)
        {
            self.announce_failure(id, order, casting, CANCELLED);
        }
    }

    fn announce_failure(&mut self, id: ObjectId, order: SpellOrder, casting: Casting, reason: i32) {
        if casting.item == ObjectId::INVALID
            && let Some(hook) = self.scheduler.hook(HookEvent::SpellFailed, id)
        {
            let hook = (hook.with_casting(self.stats(id), order, casting))
                .with_id(casting.spell)
                .with("DOMAIN", 0)
                .with("METAMAGIC", casting.metamagic)
                .with("SPELL_SPONTANEOUS", casting.is_spontaneous)
                .with("DEFENSIVELY_CAST", self.objects.is_in_mode(id, Mode::DefensiveCasting))
                .with("IS_INSTANT_SPELL", order.instant)
                .with("FEAT", casting.feat.unwrap_or(NO_FEAT))
                .with("CASTERLEVEL", casting.caster_level)
                .with("IS_FAKE", order.source == CastSource::Fake)
                .with("REASON", reason);
            self.scheduler.raise(hook);
        }
    }

    /// Spends one casting of a spell.
    pub fn spend_spell(&mut self, id: ObjectId, source: SpellSource) {
        let Some(hook) = self.scheduler.hook(HookEvent::DecrementSpellCount, id) else {
            self.sheets().spend_spell(id, source);
            return;
        };
        let hook =
            (hook.with("SPELL_ID", source.spell).with("CLASS", self.stats(id).class_position(source.class)))
                .with("DOMAIN", 0)
                .with("METAMAGIC", source.metamagic)
                .with("CASTERLEVEL", source.caster_level);
        // The scripts may have changed the spellbook, so the spell is looked for again.
        self.scheduler.defer_unless_skipped(hook, move |world| {
            let mut ready = world.stats(id).spell_sources(source.spell, Some(source.metamagic)).into_iter();
            ready.find(|it| it.class == source.class).and_then(|it| world.sheets().spend_spell(id, it))
        });
    }

    /// Spends one of a feat's daily uses, and returns whether there is one to spend.
    pub fn spend_feat_use(&mut self, id: ObjectId, feat: i32) -> bool {
        let Some(hook) = self.scheduler.hook(HookEvent::DecrementRemainingFeatUses, id) else {
            return self.sheets().spend_feat_use(id, feat);
        };
        let left = move |world: &Self| Sheet::reported_uses(world.stats(id).feat_uses(feat));
        let hook = hook.with("FEAT_ID", feat).with("REMAINING_USES", left(self));
        self.scheduler.defer_with_answer(hook, move |world, hook| {
            if !hook.is_skipped {
                world.sheets().spend_feat_use(id, feat);
            }
            hook.report("REMAINING_USES", left(world));
        });
        left(self) > 0
    }
}
