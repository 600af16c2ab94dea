//! Effects that act again and again, or after a delay.

use std::sync::Arc;

use nwhost_types::EffectKind::*;
use nwhost_types::{Dialect, EffectKind, EffectPart, ObjectId};

use super::EffectScriptType;
use super::poison_and_disease::POISON_MS;
use crate::rules::combat::{Damage, Save};
use crate::{Events, ROUND_MS, TICK_MS, Task, World, milliseconds};

impl Events<'_> {
    pub(super) fn schedule_periodic(&mut self, id: ObjectId, serial: u64, part: &EffectPart) {
        let delay_ms = match part.kind {
            // A creature that is there already is adopted with no delay (nwscript.nss).
            Summon if part.string(0).is_empty() => Some(0),
            Summon | SummonCopy | Swarm => Some(milliseconds(part.float(0))),
            Insane => Some(0),
            Poison => Some(POISON_MS),
            Disease => Some(
                self.tables.incubation_hours(part.ints[0]) * self.objects.clock.calendar().hour_ms() as u64,
            ),
            _ => period_ms(part),
        };
        self.schedule_pulse(id, serial, delay_ms);
    }

    /// Has an effect next act after a delay, or never, whenever it was due before.
    pub(super) fn schedule_pulse(&mut self, id: ObjectId, serial: u64, delay_ms: Option<u64>) {
        let now_ms = self.objects.clock.calendar_ms();
        let Some(applied) = self.objects.applied_effect_mut(id, serial) else { return };
        applied.due_ms = delay_ms.map(|delay_ms| now_ms.saturating_add_unsigned(delay_ms));
        if let Some(delay_ms) = delay_ms {
            self.scheduler.post(delay_ms, id, Task::Pulse(serial));
        }
    }

    /// Has regeneration that found nothing to heal start again from a new wound (Lexicon, EffectRegenerate).
    pub(super) fn resume_regeneration(&mut self, id: ObjectId) {
        let waiting = self.objects.applied_effects(id).iter().filter(|applied| applied.awaits_wound);
        for serial in waiting.map(|applied| applied.serial).collect::<Vec<_>>() {
            self.schedule_pulse(id, serial, Some(0));
        }
    }
}

impl World {
    /// Has the effects of a kind do now what they would do next.
    pub(crate) fn hasten_effects(&mut self, id: ObjectId, kind: EffectKind) {
        let effects = self.objects.applied_effects(id).iter().filter(|applied| applied.kind() == kind);
        for serial in effects.map(|applied| applied.serial).collect::<Vec<_>>() {
            self.events().schedule_pulse(id, serial, Some(0));
            self.tick_effect(id, serial);
        }
    }

    /// Has an effect act, if it is still due.
    pub(crate) fn tick_effect(&mut self, id: ObjectId, serial: u64) {
        let now_ms = self.objects.clock.calendar_ms();
        let is_unhurt = self.objects.existing(id).hit_points().is_some_and(|(now, most)| now >= most);
        let Some(applied) = self.objects.applied_effect_mut(id, serial) else { return };
        if applied.due_ms.take_if(|due_ms| *due_ms <= now_ms).is_none() {
            return;
        }
        applied.awaits_wound = is_unhurt && applied.kind() == Regenerate;
        let (effect, link, count) = (Arc::clone(&applied.effect), applied.link(), applied.pulses);
        applied.pulses = count.wrapping_add(1);
        let (part, source) = (effect.part(), effect.creator);
        let [first, second, third, fourth, ..] = part.ints;
        let mut next_ms = period_ms(part);
        match part.kind {
            Regenerate if !self.objects.is_dead(id) => self.heal(id, first),
            DamageOverTime => self.damage(id, source, Damage::of(third, first, fourth == 0)),
            HitPointChangeWhenDying
                if self.objects.dialect() == Dialect::Nwn2 && self.objects.is_dead(id) =>
            {
                // Fractions add up over the rounds.
                let total = |rounds: u32| (part.float(0) * rounds as f32) as i32;
                let change = total(count.wrapping_add(1)).saturating_sub(total(count));
                self.sheets().heal(id, change);
                self.damage(id, source, Damage::of(0, change.saturating_neg(), false));
            }
            // An interval that ends with the effect runs no script (Lexicon, EffectRunScript).
            RunScript if effect.application.and_then(|it| self.objects.time_left_ms(it)) != Some(0) => {
                self.events().run_effect_script(id, &effect, EffectScriptType::Interval);
            }
            Insane if self.objects.creature(id).is_some() => self.act_insane(id),
            // NWN2 may allow a saving throw each round.
            Paralyze
                if next_ms.is_some()
                    && Save::numbered(second)
                        .is_some_and(|save| self.rolls().saves(id, save, first, 0, source)) =>
            {
                self.end_effect(id, link);
            }
            Polymorph => self.end_shape(id, serial, Arc::clone(&effect)),
            Poison => {
                self.suffer_poison(id, &effect, false);
                self.end_effect(id, link);
            }
            Disease if self.suffer_disease(id, serial, &effect) => {
                next_ms = Some(self.objects.clock.calendar().day_ms() as u64);
            }
            Disease => self.end_effect(id, link),
            // What is no creature keeps the effect, and gets no summons (measured by OpenWinter).
            Summon | SummonCopy | Swarm if self.objects.creature(id).is_none() => {}
            Summon | SummonCopy | Swarm => match self.summon(id, serial, part, count) {
                Some(creature) => {
                    _ = self.objects.applied_effect_mut(id, serial).map(|it| it.adopt(creature))
                }
                None => self.end_effect(id, link),
            },
            _ => {}
        }
        if next_ms.is_some() {
            self.events().schedule_pulse(id, serial, next_ms);
        }
    }
}

fn period_ms(part: &EffectPart) -> Option<u64> {
    let period_ms = match part.kind {
        Regenerate | DamageOverTime => part.ints[1].try_into().ok()?,
        RunScript if !part.string(EffectScriptType::Interval as usize).is_empty() && part.float(0) > 0.0 => {
            milliseconds(part.float(0))
        }
        Paralyze if part.ints[0] > 0 && part.ints[2] != 0 => ROUND_MS,
        HitPointChangeWhenDying | Insane => ROUND_MS,
        _ => return None,
    };
    Some(period_ms.max(TICK_MS))
}
