//! What effects do to a creature's will and senses.

use nwhost_types::EffectKind::*;
use nwhost_types::{Duration, Effect, EffectKind, ObjectId};

use super::AppliedEffect;
use crate::constants::*;
use crate::{Action, Associate, Attitude, CastSource, Goal, ObjectKind, Place, Stats, World};

/// We assume that an insane creature's victims are this near.
const NEARBY: f32 = 30.0;

impl Stats<'_> {
    /// Whether a creature can do nothing at all.
    pub(crate) fn is_held(self) -> bool {
        const HOLDING: [EffectKind; 8] =
            [Paralyze, CutsceneParalyze, Petrify, Stunned, Knockdown, Sleep, Mesmerize, DisappearAppear];
        let holds = |applied: &AppliedEffect| HOLDING.contains(&applied.kind());
        (self.objects.applied_effects(self.id).iter().any(holds) || self.is_stopped_in_time())
            && self.objects.creature(self.id).is_some()
    }

    /// Whether an effect keeps a creature from acting of its own will.
    pub fn is_incapacitated(self) -> bool {
        self.has_any(&[Frightened, Turned, Confused, Insane]) && self.objects.creature(self.id).is_some()
            || self.is_held()
    }

    /// Whether an effect keeps a creature from taking commands, even if a script makes it commandable.
    pub(crate) fn is_beyond_command(self) -> bool {
        (self.has_any(&[Mesmerize, Insane, DisappearAppear]) || self.is_stopped_in_time())
            && self.objects.creature(self.id).is_some()
    }

    /// Why its effects keep a creature from an action, if they do. OpenWinter measured who attacks, and what a shape
    /// forbids. The Lexicon says that the stunned can still cast, and the dazed use items.
    pub(crate) fn obstacle_to(self, action: &Action) -> Option<&'static str> {
        if self.objects.applied_effects(self.id).is_empty() {
            return None;
        }
        let is_polymorphed = self.objects.is_polymorphed(self.id);
        match action {
            Action::Attack { .. }
                if self.is_held() || self.has_any(&[Frightened, Turned, Dazed, Pacified]) =>
            {
                Some("an effect keeps the creature from attacking")
            }
            Action::Cast(order) => match order.source {
                _ if self.has_any(&[Paralyze, CutsceneParalyze, Petrify, Sleep]) => {
                    Some("the creature is held")
                }
                CastSource::Item { .. } => None,
                _ if self.has_effect(Dazed) => Some("the creature is dazed"),
                CastSource::Any | CastSource::Class(_) | CastSource::Spontaneous(_) => {
                    (is_polymorphed && self.objects.is_player(self.id)).then_some("the player is polymorphed")
                }
                _ => None,
            },
            Action::Equip { .. }
            | Action::Unequip(_)
            | Action::EquipMostDamaging { .. }
            | Action::EquipBestArmor => is_polymorphed.then_some("the creature is polymorphed"),
            _ => None,
        }
    }

    /// Whether an `ABILITY_*` counts as 3, because the creature cannot move. The Lexicon says so of each of these.
    pub(crate) fn is_crippled_in(self, ability: i32) -> bool {
        let causes: &[_] = match ability {
            ABILITY_STRENGTH => &[Paralyze, CutsceneParalyze],
            ABILITY_DEXTERITY => &[Paralyze, CutsceneParalyze, Petrify, Entangle, CutsceneImmobilize],
            _ => return false,
        };
        self.has_any(causes) && self.is_ee()
    }

    pub(super) fn has_any(self, kinds: &[EffectKind]) -> bool {
        self.objects.applied_effects(self.id).iter().any(|applied| kinds.contains(&applied.kind()))
    }

    /// Whether a creature would obey an order to attack a target.
    pub fn can_attack(self, target: ObjectId) -> bool {
        let forbids = |effect: &Effect| match effect.part().kind {
            Dazed | Pacified => true,
            Charmed | Dominated | CutsceneDominated => effect.creator == target,
            _ => false,
        };
        self.takes_commands() && !self.is_held() && !self.objects.effects(self.id).any(forbids)
    }

    fn is_stopped_in_time(self) -> bool {
        let mut stoppers = self.effects.time_stoppers.iter().inspect(|_| self.objects.meter.visit(1));
        stoppers.any(|&other| self.objects.area_of(other) == self.objects.area_of(self.id))
            && !self.has_effect(TimeStop)
            && !self.has_effect(TimeStopImmunity)
    }
}

impl World {
    /// Ends the stealth, invisibility and sanctuary that a creature's hostile act breaks.
    pub(crate) fn end_concealment(&mut self, id: ObjectId) {
        self.combat().end_stealth_and_detect(id);
        self.end_invisibility(id);
    }

    /// Ends normal invisibility, a sanctuary and etherealness. A harmful spell's event does that too, even if an area of
    /// effect signals it (Lexicon, EffectInvisibility).
    pub(crate) fn end_invisibility(&mut self, id: ObjectId) {
        self.end_effects_where(id, |effect| {
            matches!(
                (effect.part().kind, effect.part().ints[0]),
                (Invisibility, INVISIBILITY_TYPE_NORMAL) | (Sanctuary | Ethereal, _)
            )
        });
    }

    /// Ends the temporary charms that an attacker's party has laid on its victim (Lexicon, EffectCharmed).
    pub(crate) fn break_charms(&mut self, victim: ObjectId, attacker: ObjectId) {
        let factions = self.factions();
        let breaks = |applied: &&AppliedEffect| {
            applied.kind() == Charmed
                && applied
                    .effect
                    .application
                    .is_some_and(|it| matches!(it.duration, Duration::Temporary { .. }))
                && factions.top_master(applied.effect.creator) == factions.top_master(attacker)
        };
        let links: Vec<_> =
            self.objects.applied_effects(victim).iter().filter(breaks).map(AppliedEffect::link).collect();
        links.into_iter().for_each(|link| self.end_effect(victim, link));
    }

    /// What damage does besides taking hit points: it wakes a sleeper, and ends a rest (both measured by OpenWinter).
    pub(crate) fn disturb_by_damage(&mut self, id: ObjectId) {
        self.end_effects_where(id, |effect| effect.part().kind == Sleep);
        self.events().resume_regeneration(id);
        self.interrupt_rest(id);
    }

    pub(super) fn begin_condition(&mut self, id: ObjectId, serial: u64, effect: &Effect) {
        if self.objects.creature(id).is_none() {
            return;
        }
        match effect.part().kind {
            TimeStop => {
                self.effects.time_stoppers.insert(id);
                for other in self.objects.creatures_near(id, f32::MAX) {
                    if self.stats(other).is_stopped_in_time() {
                        self.discard_actions(other);
                    }
                }
            }
            // A player's view of the charmer stays as it was (measured by OpenWinter, in CONDITIONS.md).
            Charmed if !self.objects.is_player(id) => {
                self.factions_mut().set_opinion(id, effect.creator, Attitude::Friend, None);
            }
            Dominated | CutsceneDominated if self.objects.enthralls(effect, id) => {
                self.discard_actions(id);
                self.parties().enthrall(id, serial, effect);
            }
            Curse => self.lay_curse(id, effect),
            Polymorph => self.polymorph(id, effect),
            Sanctuary | Ethereal => self.begin_sanctuary(id),
            Mesmerize | DisappearAppear => self.discard_actions(id),
            _ => {}
        }
        self.change_condition(id, effect);
    }

    pub(super) fn end_condition(&mut self, id: ObjectId, effect: &Effect) {
        let location = effect.part().operands.as_ref().map(|operands| operands.location).unwrap_or_default();
        if self.objects.creature(id).is_none() {
            // That is how a script moves a placeable (Lexicon, EffectDisappearAppear).
            if effect.part().kind == DisappearAppear
                && self.objects.kind(id) == Some(ObjectKind::Placeable)
                && let Some(place) = self.objects.place_at(location)
            {
                let facing = self.objects.existing(id).place.facing;
                self.set_place(id, Place { facing, ..place });
            }
            return;
        }
        let is_same_charm = |other: &Effect| other.part().kind == Charmed && other.creator == effect.creator;
        match effect.part().kind {
            kind if self.objects.has_effect(id, kind) && kind != Charmed => {}
            TimeStop => _ = self.effects.time_stoppers.remove(&id),
            Insane => self.discard_actions(id),
            Polymorph => _ = self.lifecycle().take_off_shape(id, effect),
            Charmed if !self.objects.is_player(id) && !self.objects.effects(id).any(is_same_charm) => {
                self.factions_mut().clear_opinion(id, effect.creator);
            }
            Dominated | CutsceneDominated if self.factions().role(id) == Some(Associate::Dominated) => {
                _ = self.parties().release_associate(id)
            }
            DisappearAppear if !self.objects.is_dead(id) => {
                self.insert_action(id, Action::Jump(Goal::Location(location)));
            }
            _ => {}
        }
        self.change_condition(id, effect);
    }

    /// Has an insane creature attack whoever is nearest, for the next round.
    pub(super) fn act_insane(&mut self, id: ObjectId) {
        let mut others = self.objects.creatures_near(id, NEARBY);
        others.retain(|&other| !self.objects.is_dead(other));
        let distance = |other| self.objects.position(other).distance(self.objects.position(id));
        let nearest = others.into_iter().min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        self.force_action(id, nearest.map(Action::attack));
    }

    pub(super) fn change_condition(&mut self, id: ObjectId, effect: &Effect) {
        if matches!(effect.part().kind, AbilityIncrease | AbilityDecrease) && self.objects.is_player(id) {
            self.items().note_load(id);
        }
        match effect.part().kind {
            SpeedIncrease | SpeedDecrease | Haste | Slow | Entangle | CutsceneImmobilize | ForceWalk
            | Dazed => {
                self.update_speed(id);
            }
            Invisibility | Sanctuary | Ethereal | DisappearAppear | SeeInvisible | TrueSeeing
            | Ultravision | Darkness | Blindness | Deaf | Silence => {
                let area = self.objects.area_of(id);
                self.perception().mark_changed(area, 0)
            }
            TimeStop | TimeStopImmunity => self.scheduler.release_delays(),
            AbilityIncrease | AbilityDecrease | Curse | Polymorph | BonusHitPoints => {
                self.sheets().update_hit_points(id);
            }
            _ => {}
        }
    }
}
