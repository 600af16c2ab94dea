//! Attacks outside a creature's round: attacks of opportunity, cleaving and the whirlwind.

use nwhost_types::{Dialect, ObjectId};

use super::attack_action::SLACK;
use super::difficulty::NO_OPENING_FOR_SHOTS;
use super::{Attack, Mode};
use crate::areas::walking::ARMS_REACH;
use crate::constants::*;
use crate::{Action, Attitude, Goal, HookEvent, Objects, World};

/// How near an enemy must stand to be struck without a step.
const MELEE_RANGE: f32 = ARMS_REACH + SLACK;

/// What draws an attack of opportunity.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    /// Walking away from this opponent.
    Leaving(ObjectId),
    Spell,
    /// A shot or a script, which may name the only one who gets the chance.
    Other(Option<ObjectId>),
}

impl Objects {
    /// Whether another object is in the half of the plane that a creature faces.
    fn faces(&self, id: ObjectId, other: ObjectId) -> bool {
        self.location(id).is_some_and(|here| {
            let turn = ((self.position(other) - here.position).angle() - here.facing).rem_euclid(360.0);
            !(90.0..270.0).contains(&turn)
        })
    }
}

impl World {
    /// One attack of a creature's at its best bonus, from where it stands and outside its round.
    pub fn attack_once(&mut self, id: ObjectId, target: ObjectId) {
        self.swing(id, Attack::on(target), 0);
    }

    /// One attack at the best bonus on each living enemy within a radius.
    pub fn whirlwind(&mut self, id: ObjectId, radius: f32) {
        if self.objects.creature(id).is_some() && !self.stats(id).weapon(false, 0).is_ranged {
            self.living_enemies_near(id, radius).into_iter().for_each(|target| self.attack_once(id, target));
        }
    }

    /// After a kill in melee, a creature that can cleave attacks another enemy within reach (`ruleset.2da`).
    pub fn cleave(&mut self, id: ObjectId) {
        let stats = self.stats(id);
        let most = match stats.has_feat(FEAT_GREAT_CLEAVE) {
            true => i32::MAX,
            false => stats.feat_bonus(FEAT_CLEAVE, "NUM_CLEAVE_ATTACKS", 1),
        };
        if self.objects.combat_state(id).is_some_and(|combat| combat.spent.cleaves < most)
            && let Some(&target) = self.living_enemies_near(id, MELEE_RANGE).first()
        {
            self.objects.combat_state_mut(id).expect("it has attacked").spent.cleaves += 1;
            self.attack_once(id, target);
        }
    }

    /// A creature that walks to a goal or flees draws an attack only from the one that it was attacking (measured by
    /// OpenWinter). We assume that spring attack avoids it.
    pub(crate) fn provoke_by_leaving(&mut self, id: ObjectId, goal: Option<Goal>) {
        let opponent = self.objects.combat_state(id).map(|combat| combat.opponent);
        let Some(opponent) = opponent.filter(|&it| self.objects.creature(it).is_some()) else { return };
        if goal.is_none_or(|goal| !self.objects.is_within(opponent, goal, MELEE_RANGE)) {
            self.objects.combat_state_mut(id).expect("it has attacked").opponent = ObjectId::INVALID;
            if !self.stats(id).has_feat(FEAT_SPRING_ATTACK) {
                self.leave_opening(id, Opening::Leaving(opponent));
            }
        }
    }

    /// Only a player's shots draw attacks, and only at the higher difficulties (measured by OpenWinter).
    pub(super) fn provoke_by_shooting(&mut self, id: ObjectId) {
        if self.objects.is_player(id) && self.stats(id).difficulty_setting(NO_OPENING_FOR_SHOTS) == 0 {
            self.provoke(id, None);
        }
    }

    /// Draws an attack of opportunity from each enemy that can make one, or from one of them only.
    pub fn provoke(&mut self, id: ObjectId, only: Option<ObjectId>) {
        self.leave_opening(id, Opening::Other(only));
    }

    /// A spell draws no attack from one who is attacking already. It draws one from any other enemy that is in combat
    /// and faces the caster, and an NPC then goes on attacking (measured by OpenWinter).
    pub(crate) fn provoke_by_casting(&mut self, id: ObjectId) {
        if !self.objects.is_in_mode(id, Mode::DefensiveCasting) {
            self.leave_opening(id, Opening::Spell);
        }
    }

    /// Gives those who may take it a chance to strike a creature.
    fn leave_opening(&mut self, id: ObjectId, opening: Opening) {
        let only = match opening {
            Opening::Leaving(opponent) => Some(opponent),
            Opening::Spell => None,
            Opening::Other(only) => only,
        };
        if let Some(hook) = self.scheduler.hook(HookEvent::BroadcastAttackOfOpportunity, id) {
            let hook = hook
                .with("TARGET_OBJECT_ID", only.unwrap_or_default())
                .with("MOVEMENT", matches!(opening, Opening::Leaving(_)));
            return self.scheduler.defer_unless_skipped(hook, move |world| world.leave_opening(id, opening));
        }
        for other in only.map_or_else(|| self.objects.creatures_near(id, MELEE_RANGE), |only| vec![only]) {
            let is_watching =
                || self.objects.ordered_target(other).is_none() && self.objects.faces(other, id);
            if opening != Opening::Spell || is_watching() {
                self.attack_of_opportunity(other, id, opening);
            }
        }
    }

    /// Makes an attack of opportunity if the creature can. A plot creature makes none
    /// (measured by OpenWinter).
    fn attack_of_opportunity(&mut self, id: ObjectId, target: ObjectId, opening: Opening) {
        let most = self.tables.ruleset("NUM_ATTACKS_OF_OPPORTUNITY", 1);
        let can_strike = self.objects.dialect() == Dialect::Ee
            && self.objects.is_in_combat(id)
            && self.objects.combat_state(id).is_some_and(|combat| combat.spent.opportunities < most)
            && !self.objects.is_plot(id)
            && self.objects.is_within(id, Goal::Object(target), MELEE_RANGE)
            && self.factions().attitude(id, target) == Some(Attitude::Enemy)
            && self.stats(id).can_attack(target)
            && !self.stats(id).weapon(false, 0).is_ranged
            && !self.perceiver(id).cannot_see(target);
        if !can_strike {
            return;
        } else if let Some(hook) = self.scheduler.hook(HookEvent::CombatAttackOfOpportunity, id) {
            let hook = hook.with("TARGET_OBJECT_ID", target);
            return self
                .scheduler
                .defer_unless_skipped(hook, move |world| world.attack_of_opportunity(id, target, opening));
        }
        self.objects.combat_state_mut(id).expect("it is in combat").spent.opportunities += 1;
        self.swing(id, Attack { is_opportunity: true, ..Attack::on(target) }, 0);
        if opening == Opening::Spell && !self.objects.is_player(id) {
            self.actions().add(id, Action::attack(target));
        }
    }

    pub(crate) fn living_enemies_near(&self, id: ObjectId, radius: f32) -> Vec<ObjectId> {
        let mut others = self.objects.creatures_near(id, radius);
        others.retain(|&it| {
            self.factions().attitude(id, it) == Some(Attitude::Enemy) && !self.objects.is_dead(it)
        });
        others
    }
}
