//! The effects on an object, and applying them.

mod admission;
mod conditions;
mod dispelling;
mod domination;
mod drains;
mod effect_types;
mod ending;
mod engine_form;
mod hooks;
mod modifiers;
mod operands;
pub(crate) mod periodic;
pub(crate) mod poison_and_disease;
mod polymorph;
mod replacing;
mod speed;
mod states;
mod summons;

use std::collections::BTreeSet;
use std::sync::Arc;

use nwhost_types::{
    Application, Dialect, Duration, Effect, EffectKind, EffectPart, Location, ObjectId, Subtype, weigh,
};

pub use self::effect_types::{effect_type, versus_index};
pub use self::engine_form::{EngineForm, LINK_TYPE};
pub(crate) use self::modifiers::Modifier;
pub(crate) use self::operands::{BY_CALLED_SHOT, BY_STUNNING_FIST};
pub use self::operands::{effect_float, effect_integer, effect_object};
pub(crate) use self::polymorph::Shape;
use self::states::State;
use super::combat::{Damage, Death};
use crate::{Cause, EventScripts, Events, Field, LimitError, LogKind, Logger, Objects, Task, Work, World};

/// The string in which older versions of NWNX keep a script for an effect's end. The next is that script's data.
pub const EXPIRY_SCRIPT: usize = 4;

/// One part of an effect that lasts on an object.
#[derive(Clone)]
pub(crate) struct AppliedEffect {
    pub(crate) effect: Arc<Effect>,
    /// A number that no other applied part has, even one that is linked to it.
    pub(crate) serial: u64,
    /// The kind and the link are copied from the effect, so that a search of a long list follows no pointers.
    kind: EffectKind,
    link: u64,
    listing: Listing,
    /// How often it has acted of itself.
    pulses: u32,
    /// When it next acts of itself, by the calendar.
    due_ms: Option<i64>,
    /// Whether regeneration found no wound when it was last due.
    awaits_wound: bool,
    state: Option<State>,
    /// The scripts that a dominated creature gets back.
    own_scripts: Option<EventScripts>,
    /// The area of effect that follows the object, or the creature that it has summoned.
    pub(crate) companion: Option<ObjectId>,
}

/// Whether scripts find an effect.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Listing {
    Listed,
    /// It ends once the running script has. `GetFirstEffect` passes over it meanwhile.
    Leaving,
    /// It is the inner working of another effect, has just been dispelled, or is a removed shape that is changing back.
    Hidden,
}

/// When an effect runs a script, with the numbers of `RUNSCRIPT_EFFECT_SCRIPT_TYPE_*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectScriptType {
    Applied = 1,
    Removed = 2,
    Interval = 3,
}

impl AppliedEffect {
    fn new(effect: Effect, serial: u64) -> Self {
        Self {
            kind: effect.part().kind,
            link: effect.application.map_or(0, |application| application.link),
            effect: Arc::new(effect),
            serial,
            listing: Listing::Listed,
            pulses: 0,
            due_ms: None,
            awaits_wound: false,
            state: None,
            own_scripts: None,
            companion: None,
        }
    }

    /// Notes the area of effect or the creature that the effect has made, for scripts to read too.
    fn adopt(&mut self, companion: ObjectId) {
        self.companion = Some(companion);
        if self.kind() != EffectKind::SummonCopy {
            let part = &mut Arc::make_mut(&mut self.effect).parts[0];
            Arc::make_mut(part.operands.get_or_insert_default()).object = companion;
        }
    }

    pub(crate) fn kind(&self) -> EffectKind {
        self.kind
    }

    pub(crate) fn link(&self) -> u64 {
        self.link
    }

    fn takes_control(&self) -> bool {
        self.state.is_some() || self.kind() == EffectKind::Knockdown
    }

    pub(crate) fn aura(&self) -> Option<ObjectId> {
        self.companion.filter(|_| self.kind() == EffectKind::AreaOfEffect)
    }
}

/// What effects need beside the objects that they are on. Each object keeps its own effects, so this has only what
/// spans objects: the numbering of effects, who has stopped time, and the limits on bonuses.
#[derive(Clone, Default)]
pub struct EffectState {
    /// The last number that an effect, an application or a part was given.
    last_number: u64,
    /// The link of the application that is under way.
    pub(crate) applying: u64,
    /// The creatures that have stopped time.
    time_stoppers: BTreeSet<ObjectId>,
    pub bonus_limits: crate::BonusLimits,
}

impl EffectState {
    /// A number that no effect has had.
    pub fn new_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    pub fn is_time_stopped(&self) -> bool {
        !self.time_stoppers.is_empty()
    }
}

impl Objects {
    /// Starts the walk over an object's effects again.
    pub fn first_effect(&mut self, id: ObjectId) -> Option<Arc<Effect>> {
        self.get_mut(id)?.next_effect = 0;
        self.next_effect(id)
    }

    pub fn next_effect(&mut self, id: ObjectId) -> Option<Arc<Effect>> {
        let object = self.get_mut(id)?;
        loop {
            let applied = object.effects.get(object.next_effect)?;
            object.next_effect += 1;
            if applied.listing == Listing::Listed {
                return Some(Arc::clone(&applied.effect));
            }
        }
    }

    /// The effects that have been applied to an object, without their inner workings.
    pub fn listed_effects(&self, id: ObjectId) -> impl Iterator<Item = &Effect> {
        self.applied_effects(id)
            .iter()
            .filter(|applied| applied.listing != Listing::Hidden)
            .map(|applied| &*applied.effect)
    }

    /// What lasts on an object, oldest first, with one part each.
    pub fn effects(&self, id: ObjectId) -> impl Iterator<Item = &Effect> {
        self.applied_effects(id).iter().map(|applied| &*applied.effect)
    }

    /// The parts of one kind that last on an object, oldest first.
    pub fn effect_parts(&self, id: ObjectId, kind: EffectKind) -> impl Iterator<Item = &EffectPart> {
        self.effects(id).map(Effect::part).filter(move |part| part.kind == kind)
    }

    pub fn has_spell_effect(&self, id: ObjectId, spell: i32) -> bool {
        spell >= 0 && self.listed_effects(id).any(|effect| effect.spell == spell)
    }

    /// What is left of a temporary effect.
    pub fn time_left_ms(&self, application: Application) -> Option<u64> {
        let Duration::Temporary { duration_ms } = application.duration else { return None };
        Some(duration_ms.saturating_sub(self.clock.calendar_ms().abs_diff(application.start_ms)))
    }

    #[inline]
    pub(crate) fn applied_effects(&self, id: ObjectId) -> &[AppliedEffect] {
        let effects = self.get(id).map_or(&[][..], |object| &object.effects);
        self.meter.scan(effects.len());
        effects
    }

    pub(crate) fn has_effect(&self, id: ObjectId, kind: EffectKind) -> bool {
        self.applied_effects(id).iter().any(|applied| applied.kind() == kind)
    }

    fn applied_effect_mut(&mut self, id: ObjectId, serial: u64) -> Option<&mut AppliedEffect> {
        let effects = &mut self.get_mut(id)?.effects;
        effects.binary_search_by_key(&serial, |applied| applied.serial).ok().map(|index| &mut effects[index])
    }

    /// Gives a creature an effect that is the inner working of another.
    fn attach_unlisted(&mut self, id: ObjectId, serial: u64, effect: Effect) {
        self.meter.allocate(size_of::<(AppliedEffect, Effect)>());
        self.existing(id)
            .effects
            .push(AppliedEffect { listing: Listing::Hidden, ..AppliedEffect::new(effect, serial) });
    }
}

impl Events<'_> {
    fn run_effect_script(&mut self, object: ObjectId, effect: &Arc<Effect>, occasion: EffectScriptType) {
        let script = match (effect.part().kind, occasion) {
            (EffectKind::RunScript, _) => effect.part().string(occasion as usize),
            (_, EffectScriptType::Removed) => effect.part().string(EXPIRY_SCRIPT),
            _ => return,
        };
        self.run_next(object, script, Cause::Effect(Arc::clone(effect), occasion));
    }
}

impl Logger<'_> {
    /// Logs a part that is a visual effect, and passes over any other.
    fn report_visual(&mut self, id: ObjectId, part: &EffectPart, at: Option<Field>) {
        let visual = match part.kind {
            EffectKind::Visual | EffectKind::Beam => Field::Int(part.ints[0].into()),
            EffectKind::SpecialEffect => Field::Text(self.objects.code_page().text(part.string(0))),
            _ => return,
        };
        self.report(LogKind::Visual, id, |_| [("visual", Some(visual)), ("at", at)]);
    }

    fn report_effect(&mut self, kind: LogKind, id: ObjectId, effect: &Effect) {
        self.report(kind, id, |objects| {
            let name = Field::Text(format!("{:?}", effect.part().kind).as_str().into());
            [("effect", Some(name)), ("source", objects.field(effect.creator))]
        });
    }
}

impl World {
    /// Applies an effect to a creature, door or placeable. The game runs the scripts that this sets off inside the
    /// calling script, so they are returned for the caller to run at once.
    #[must_use]
    pub fn apply_effect(&mut self, effect: &Effect, target: ObjectId, duration: Duration) -> Vec<Work> {
        self.scripts_set_off(|world| world.apply_effect_now(effect, target, duration))
    }

    /// Applies the parts of an effect that need no target: visuals, areas of effect and summons.
    pub fn apply_effect_at(&mut self, effect: &Effect, location: Location, duration: Duration) {
        let Some(place) = self.objects.place_at(location) else { return };
        for part in &effect.parts {
            match part.kind {
                EffectKind::AreaOfEffect => {
                    let aura = self.create_aura(effect, part, place, duration);
                    if let (Some(aura), Duration::Temporary { duration_ms }) = (aura, duration) {
                        self.events().destroy(aura, duration_ms);
                    }
                }
                EffectKind::Summon | EffectKind::SummonCopy
                    if self.objects.creature(effect.creator).is_some() =>
                {
                    let summons = effect.with_part(summons::placed(part, location));
                    self.apply_effect_now(&summons, effect.creator, duration);
                }
                _ => self.log().report_visual(place.area, part, Some(Field::Position(place.position))),
            }
        }
    }

    /// Applies an effect, and leaves the scripts that it sets off to run next.
    pub(crate) fn apply_effect_now(&mut self, effect: &Effect, target: ObjectId, duration: Duration) {
        if self.objects.get(target).is_none_or(|object| !object.can_be_hurt())
            || self.stats(target).refuses_effect(effect, duration)
        {
            return;
        }
        let (was_dead, refuses_conditions) =
            (self.stats(target).is_fully_dead(), self.stats(target).refuses_conditions(effect));
        let link = self.effects.new_number();
        let id = if effect.id == 0 { link } else { effect.id };
        let outer = std::mem::replace(&mut self.effects.applying, link);
        for part in &effect.parts {
            let is_refused = refuses_conditions && effect_types::is_condition(part.kind)
                || self.stats(target).refuses_part(effect, part, duration);
            if self.objects.meter.is_spent()
                || is_refused
                || !self.take_effect(target, effect, part, duration)
            {
                continue;
            }
            let suits_corpse = effect_types::is_cosmetic(part.kind)
                || matches!(part.kind, EffectKind::AreaOfEffect | EffectKind::RunScript)
                || effect.subtype == Subtype::Unyielding && !self.stats(target).is_ee();
            if !was_dead || suits_corpse {
                let application = Application { link, duration, start_ms: self.objects.clock.calendar_ms() };
                self.land(
                    target,
                    Effect { id, application: Some(application), ..effect.with_part(part.clone()) },
                );
            }
        }
        self.effects.applying = outer;
        if let Duration::Temporary { duration_ms } = duration {
            self.after_hooks(target, move |world| {
                if world.objects.applied_effects(target).iter().rev().any(|it| it.link() == link) {
                    world.scheduler.post(duration_ms, target, Task::Expire(link));
                }
            });
        }
    }

    /// Takes a step that the application with a link has left until NWNX's scripts had run.
    pub(crate) fn as_part_of_effect(&mut self, link: u64, step: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.effects.applying, link);
        step(self);
        self.effects.applying = outer;
    }

    /// Applies an effect of the engine's own making.
    pub(crate) fn apply_own_effect(
        &mut self,
        target: ObjectId,
        source: ObjectId,
        part: EffectPart,
        duration: Duration,
    ) {
        let effect = Effect { subtype: Subtype::Unset, ..Effect::new(part, source) };
        self.apply_effect_now(&effect, target, duration);
    }

    pub(crate) fn copy_effects(&mut self, source: ObjectId, copy: ObjectId) {
        self.attach_copies(copy, self.objects.portable_effects(source));
    }

    /// Gives an object effects that have been applied to another, for the time that they have left.
    pub(crate) fn attach_copies(&mut self, copy: ObjectId, effects: Vec<Effect>) {
        for effect in effects {
            let Some(application) = effect.application else { continue };
            self.attach(copy, effect);
            if let Some(left_ms) = self.objects.time_left_ms(application) {
                self.scheduler.post(left_ms, copy, Task::Expire(application.link));
            }
        }
    }

    /// Does what a part does as it is applied, and returns whether it then lasts.
    fn take_effect(
        &mut self,
        target: ObjectId,
        effect: &Effect,
        part: &EffectPart,
        duration: Duration,
    ) -> bool {
        let ([first, _, _, fourth, ..], source) = (part.ints, effect.creator);
        match part.kind {
            EffectKind::Damage => {
                let damage = Damage::of_effect(part, self.objects.dialect());
                self.damage(
                    target,
                    source,
                    Damage { ignores_immunity: effect.ignores_immunity, spell: Some(effect.spell), ..damage },
                );
            }
            EffectKind::Heal => self.heal_by_effect(target, source, first),
            EffectKind::Death if self.objects.is_saved_by_shape(target) && !self.objects.is_plot(target) => {
                self.end_effects_where(target, |effect| effect.part().kind == EffectKind::Polymorph);
                self.sheets().set_hit_points(target, 1);
            }
            EffectKind::Death => self.kill(
                target,
                Death { killer: source, is_spectacular: first != 0, ends_effects: fourth != 0 },
            ),
            EffectKind::Disintegrate => self.kill(target, Death::by(source)),
            EffectKind::Resurrection => self.resurrect(target),
            EffectKind::HitPointChangeWhenDying if self.objects.dialect() == Dialect::Ee => {
                return self.start_bleeding(target, &effect.with_part(part.clone()), duration);
            }
            EffectKind::Disappear => self.events().destroy(target, 0),
            EffectKind::Appear => {}
            EffectKind::DispelAll | EffectKind::DispelBest | EffectKind::BreakEnchantment => {
                self.dispel(target, source, part);
            }
            EffectKind::Visual | EffectKind::Beam | EffectKind::SpecialEffect => {
                self.log().report_visual(target, part, None);
                return duration != Duration::Instant && !self.tables.is_passing_visual(part);
            }
            EffectKind::RunScript if duration == Duration::Instant => {
                let effect = Arc::new(effect.with_part(part.clone()));
                self.events().run_effect_script(target, &effect, EffectScriptType::Applied);
            }
            // The creature serves whoever made the effect (Lexicon, EffectSummonCreature). We assume that it serves the
            // target if that was no creature.
            EffectKind::Summon
                if source != target
                    && self.stats(target).is_ee()
                    && self.objects.creature(source).is_some() =>
            {
                let summons = summons::placed(part, self.objects.location(target).unwrap_or_default());
                self.apply_effect_now(&effect.with_part(summons), source, duration);
            }
            _ => return true,
        }
        false
    }

    /// Has a part last on its target, if it takes hold, with all that it does as it begins.
    fn land(&mut self, target: ObjectId, mut effect: Effect) -> Option<()> {
        if self.scheduler.defers_landing(target, &effect) {
            return None;
        }
        let kind = effect.part().kind;
        effect.parts[0] = match kind {
            EffectKind::Poison | EffectKind::Disease => {
                self.rolls().roll_first_save(target, effect.creator, effect.part())?
            }
            _ => self.stats(target).fit_drain(effect.part().clone())?,
        };
        // We assume that what runs a course of its own is never stuck, and nothing of NWN2's is known to be.
        let is_ee = self.stats(target).is_ee();
        if effect.is_stuck() && (effect_types::runs_its_course(kind) || !is_ee) {
            effect.application.as_mut()?.duration = Duration::Permanent;
        }
        if kind == EffectKind::Polymorph {
            self.end_effects_where(target, |earlier| earlier.part().kind == EffectKind::Polymorph);
        }
        let effect = self.attach(target, effect);
        match kind {
            EffectKind::Poison => self.suffer_poison(target, &effect, true),
            EffectKind::NegativeLevel if is_ee => self.drain_levels(target, &effect),
            _ => {}
        }
        Some(())
    }

    fn attach(&mut self, target: ObjectId, effect: Effect) -> Arc<Effect> {
        self.objects.meter.allocate(size_of::<(AppliedEffect, Effect)>());
        let serial = self.effects.new_number();
        let mut applied = AppliedEffect::new(effect, serial);
        let (effect, kind) = (Arc::clone(&applied.effect), applied.kind());
        if let Some(application) = effect.application.filter(|_| kind == EffectKind::AreaOfEffect) {
            let place = self.objects.existing(target).place;
            if let Some(aura) = self.create_aura(&effect, effect.part(), place, application.duration) {
                applied.adopt(aura);
                let zone = self.objects.existing(aura).zone.as_mut().expect("an area of effect is a zone");
                zone.carrier = Some((target, application.link));
            }
        }
        applied.state = State::of(kind).filter(|_| !self.objects.enthralls(&effect, target));
        let control = applied.takes_control().then(|| self.objects.control(target));
        self.objects.existing(target).effects.push(applied);
        let most = self.objects.meter.limits().effects;
        if self.objects.existing(target).effects.len() > most {
            self.objects.meter.pass(LimitError::Effects(most));
        }
        self.events().run_effect_script(target, &effect, EffectScriptType::Applied);
        if !effect_types::is_cosmetic(kind) {
            self.log().report_effect(LogKind::Effect, target, &effect);
            self.begin_condition(target, serial, &effect);
            self.events().schedule_periodic(target, serial, effect.part());
        }
        if let Some(before) = control {
            self.update_control(target, before);
        }
        effect
    }
}

weigh!(AppliedEffect { effect });
