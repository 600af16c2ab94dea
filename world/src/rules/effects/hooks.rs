//! NWNX's events of effects that begin and end, and of healing.

use std::sync::Arc;

use nwhost_types::{Duration, Effect, EffectKind, ObjectId};

use super::engine_form::EngineForm;
use super::{AppliedEffect, effect_types};
use crate::{Hook, HookEvent, Scheduler, World};

impl Scheduler {
    /// A hook for one part of an effect. As in NWNX, what is only seen or has no duration has none.
    #[inline]
    fn effect_hook(&mut self, event: HookEvent, id: ObjectId, effect: &Effect) -> Option<Box<Hook>> {
        self.is_hooked(event).then_some(())?;
        let (duration_type, seconds) = match effect.application?.duration {
            _ if effect_types::is_cosmetic(effect.part().kind) => return None,
            Duration::Instant => return None,
            Duration::Temporary { duration_ms } => (1, duration_ms as f32 / 1000.0),
            Duration::Permanent => (2, 0.0),
        };
        let (hook, form) = (self.hook(event, id)?, EngineForm::of(effect));
        let hook = (hook.with("UNIQUE_ID", effect.id).with("CREATOR", effect.creator))
            .with("TYPE", form.engine_type)
            .with("SUB_TYPE", effect.subtype as i32)
            .with("DURATION_TYPE", duration_type)
            .with("DURATION", seconds)
            .with("SPELL_ID", u64::from(effect.spell.cast_unsigned()))
            .with("CASTER_LEVEL", if effect.caster_level > 0 { effect.caster_level } else { -1 })
            .with("CUSTOM_TAG", effect.tag.as_deref().unwrap_or_default())
            .with_list("INT_PARAM", 1, form.ints)
            .with_list("FLOAT_PARAM", 1, form.floats)
            .with_list("STRING_PARAM", 1, form.strings.iter().map(|text| &**text))
            .with_list("OBJECT_PARAM", 1, form.objects);
        Some(hook)
    }

    /// Leaves a part that is about to land until the scripts of its events have run. Returns whether it has any.
    #[inline]
    pub(super) fn defers_landing(&mut self, target: ObjectId, effect: &Effect) -> bool {
        let hook = self.effect_hook(HookEvent::EffectApplied, target, effect).or_else(|| {
            (effect.part().kind == EffectKind::Polymorph).then_some(())?;
            Some(self.hook(HookEvent::Polymorph, target)?.with("POLYMORPH_TYPE", effect.part().ints[0]))
        });
        let Some(hook) = hook else { return false };
        let effect = effect.clone();
        self.defer_unless_skipped(hook, move |world| {
            let link = effect.application.map_or(0, |application| application.link);
            world.as_part_of_effect(link, |world| _ = world.land(target, effect.clone()));
        });
        true
    }

    /// Raises the events of a part that has ended in the course of another rule, such as death's.
    pub(super) fn tell_of_ending(&mut self, id: ObjectId, effect: &Effect) {
        if let Some(hook) = self.effect_hook(HookEvent::EffectRemoved, id, effect) {
            self.raise_late(hook);
        }
        if effect.part().kind == EffectKind::Polymorph
            && let Some(hook) = self.hook(HookEvent::Unpolymorph, id)
        {
            self.raise_late(hook);
        }
    }
}

impl World {
    /// Ends an effect that a script has removed, or whose time is up. The events of each part find it still there.
    pub(crate) fn end_due_effect(&mut self, id: ObjectId, link: u64) {
        if self.scheduler.is_hooked(HookEvent::EffectRemoved) {
            let ends = |it: &&AppliedEffect| it.link() == link && it.kind() != EffectKind::Polymorph;
            let parts = self.objects.applied_effects(id).iter().filter(ends);
            for (serial, effect) in parts.map(|it| (it.serial, Arc::clone(&it.effect))).collect::<Vec<_>>() {
                self.end_part(id, serial, &effect);
            }
        }
        self.after_hooks(id, move |world| world.end_effect(id, link));
    }

    /// Ends a shape that has faded. If a script skips that, the creature keeps the shape for good.
    pub(super) fn end_shape(&mut self, id: ObjectId, serial: u64, effect: Arc<Effect>) {
        let Some(hook) = self.scheduler.hook(HookEvent::Unpolymorph, id) else {
            return self.end_part(id, serial, &effect);
        };
        self.scheduler.defer_with_answer(hook, move |world, hook| match hook.is_skipped {
            true => _ = world.objects.keep_shape(id, serial),
            false => world.end_shape(id, serial, Arc::clone(&effect)),
        });
    }

    fn end_part(&mut self, id: ObjectId, serial: u64, effect: &Effect) {
        let end = move |world: &mut Self| world.end_parts_where(id, |applied| applied.serial == serial);
        match self.scheduler.effect_hook(HookEvent::EffectRemoved, id, effect) {
            Some(hook) => self.scheduler.defer_unless_skipped(hook, end),
            None => end(self),
        }
    }

    /// What `EffectHeal` does. A script that skips it gives the amount to heal in its place.
    pub(super) fn heal_by_effect(&mut self, target: ObjectId, healer: ObjectId, amount: i32) {
        let healer = if self.objects.is_valid(healer) { healer } else { ObjectId::INVALID };
        let Some(hook) = self.scheduler.hook(HookEvent::Heal, healer) else {
            return self.heal(target, amount);
        };
        self.scheduler.defer_with_answer(
            hook.with("TARGET_OBJECT_ID", target).with("HEAL_AMOUNT", amount),
            move |world, hook| {
                let amount = if hook.is_skipped { hook.number().unwrap_or(0) } else { amount };
                world.heal(target, amount);
                hook.report("HEAL_AMOUNT", amount);
                hook.report("ACTION_RESULT", true);
            },
        );
    }
}
