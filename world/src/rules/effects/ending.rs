//! Ending effects: by a script, in time, at death, or once they are used up.

use std::sync::Arc;

use nwhost_types::{Application, Dialect, Duration, Effect, EffectKind, ObjectId};

use super::{AppliedEffect, EffectScriptType, Listing, admission, effect_types};
use crate::{Events, LogKind, Task, World};

impl Events<'_> {
    /// Removes each application of an effect, with all that was linked to it, once the current script has ended.
    pub fn remove_effect(&mut self, id: ObjectId, effect: &Effect) {
        self.dismiss_effects(id, |applied| applied.effect.id == effect.id, Listing::Leaving);
    }

    /// Has effects end once the current script has. In EE scripts no longer find them meanwhile, as the Lexicon says of
    /// dispelling and OpenWinter measured of a polymorph, but for a polymorph that is dispelled.
    pub(super) fn dismiss_effects(
        &mut self,
        id: ObjectId,
        ends: impl Fn(&AppliedEffect) -> bool,
        meanwhile: Listing,
    ) {
        let is_ee = self.objects.dialect() == Dialect::Ee;
        let Some(object) = self.objects.get_mut(id) else { return };
        let (count, mut last_link) = (object.effects.len(), None);
        for applied in object
            .effects
            .iter_mut()
            .filter(|it| it.listing == Listing::Listed && !it.effect.is_stuck() && ends(it))
        {
            if is_ee && (meanwhile == Listing::Leaving || applied.kind() != EffectKind::Polymorph) {
                applied.listing = meanwhile;
            }
            if last_link.replace(applied.link()) != Some(applied.link()) {
                self.scheduler.post(0, id, Task::EndEffect(applied.link()));
            }
        }
        self.objects.meter.scan(count);
    }

    /// Has the temporary effects of a spell last for a time from now.
    pub fn renew_spell_effects(&mut self, id: ObjectId, spell: i32, duration_ms: u64) {
        let (start_ms, duration) = (self.objects.clock.calendar_ms(), Duration::Temporary { duration_ms });
        if !self.objects.effects(id).any(|effect| effect.spell == spell) {
            return;
        }
        let (object, mut links) = (self.objects.existing(id), Vec::new());
        for applied in object.effects.iter_mut().filter(|applied| applied.effect.spell == spell) {
            if let Some(Application { link, duration: Duration::Temporary { .. }, .. }) =
                applied.effect.application
            {
                Arc::make_mut(&mut applied.effect).application =
                    Some(Application { link, duration, start_ms });
                links.push(link);
            }
        }
        links.dedup();
        links.into_iter().for_each(|link| self.scheduler.post(duration_ms, id, Task::Expire(link)));
    }
}

impl World {
    /// Ends an effect whose time is up, unless it has been renewed.
    pub(crate) fn expire(&mut self, id: ObjectId, link: u64) {
        let applied = self.objects.applied_effects(id).iter().find(|applied| applied.link() == link);
        if applied.and_then(|applied| self.objects.time_left_ms(applied.effect.application?)) == Some(0) {
            self.end_due_effect(id, link);
        }
    }

    /// Ends all that is linked. A polymorph takes half a second more.
    pub(crate) fn end_effect(&mut self, id: ObjectId, link: u64) {
        let is_ee = self.objects.dialect() == Dialect::Ee;
        let fades = |applied: &AppliedEffect| is_ee && applied.kind() == EffectKind::Polymorph;
        self.end_parts_where(id, |applied| applied.link() == link && !fades(applied));
        if self.objects.is_polymorphed(id)
            && let Some(shape) = self.objects.applied_effects(id).iter().find(|it| it.link() == link)
        {
            let serial = shape.serial;
            self.events().fade_shape(id, serial);
        }
    }

    /// Ends what does not outlast death. The effect whose application has killed stays (measured by OpenWinter, in
    /// CONDITIONS.md).
    pub(crate) fn end_effects_at_death(&mut self, id: ObjectId) {
        let killing = self.effects.applying;
        self.end_effects_where(id, |effect| {
            admission::ends_at_death(effect) && effect.application.is_some_and(|it| it.link != killing)
        });
    }

    pub(crate) fn end_all_effects(&mut self, id: ObjectId) {
        self.end_parts_where(id, |_| true);
        self.events().leave_summoner(id);
    }

    /// Ends each effect that passes a test, and all that is linked to it.
    pub(crate) fn end_effects_where(&mut self, id: ObjectId, ends: impl Fn(&Effect) -> bool) {
        let ending = self.objects.applied_effects(id).iter().filter(|applied| ends(&applied.effect));
        let mut links: Vec<_> = ending.map(AppliedEffect::link).collect();
        links.sort_unstable();
        self.end_parts_where(id, |applied| links.binary_search(&applied.link()).is_ok());
    }

    /// Takes from one of an effect's integers. The effect ends when that is used up.
    pub(crate) fn use_up(&mut self, id: ObjectId, serial: u64, index: usize, amount: i32) {
        let Some(applied) = self.objects.applied_effect_mut(id, serial) else { return };
        let link = applied.link();
        let left = &mut Arc::make_mut(&mut applied.effect).parts[0].ints[index];
        *left = left.saturating_sub(amount);
        if *left <= 0 {
            self.end_effect(id, link);
        }
    }

    pub(super) fn end_parts_where(&mut self, id: ObjectId, ends: impl Fn(&AppliedEffect) -> bool) {
        let effects = self.objects.applied_effects(id);
        let control =
            effects.iter().any(|it| it.takes_control() && ends(it)).then(|| self.objects.control(id));
        let Some(object) = self.objects.get_mut(id) else { return };
        let ended: smallvec::SmallVec<[_; 4]> =
            object.effects.extract_if(.., |applied| ends(applied)).collect();
        for AppliedEffect { effect, companion, own_scripts, .. } in ended {
            if let Some(scripts) = own_scripts {
                self.objects.existing(id).scripts = scripts;
                self.events().schedule_heartbeat(id);
            }
            if let Some(companion) = companion.filter(|&companion| self.objects.is_valid(companion)) {
                // An aura no longer follows anyone, so it must not finish a stride.
                if self.objects.existing(companion).zone.is_some() {
                    self.stop_walking(companion);
                }
                self.events().destroy(companion, 0);
            }
            self.scheduler.tell_of_ending(id, &effect);
            self.events().run_effect_script(id, &effect, EffectScriptType::Removed);
            if !effect_types::is_cosmetic(effect.part().kind) {
                self.log().report_effect(LogKind::EffectEnd, id, &effect);
                self.end_condition(id, &effect);
            }
            if effect.part().kind == EffectKind::HitPointChangeWhenDying
                && self.objects.dialect() == Dialect::Ee
            {
                self.bleed(id, &effect);
            }
        }
        if let Some(before) = control {
            self.update_control(id, before);
        }
    }
}
