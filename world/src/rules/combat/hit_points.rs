//! Hit points: damage and healing.

use nwhost_types::{Dialect, EffectKind, ObjectId};

use super::Damage;
use super::death::{Death, PLAYER_DEATH};
use crate::{Field, LogKind, Object, Objects, Sheets, Signal, Stats, World};

impl Objects {
    pub fn is_dead(&self, id: ObjectId) -> bool {
        self.get(id).is_some_and(Object::is_dead)
    }
}

impl Stats<'_> {
    /// The hit points that an object has now, temporary ones included.
    pub fn hit_points(self) -> Option<i32> {
        let temporary = self.objects.effect_parts(self.id, EffectKind::TemporaryHitPoints);
        let own = self.objects.get(self.id)?.hit_points()?.0;
        Some(temporary.fold(own, |sum, part| sum.saturating_add(part.ints[0])))
    }

    /// Whether an object is dead, and not merely dying.
    pub fn is_fully_dead(self) -> bool {
        self.objects
            .get(self.id)
            .is_some_and(|object| object.hit_points <= if object.is_player() { PLAYER_DEATH } else { 0 })
    }

    /// The serial number and first integer of the oldest effect of a kind.
    fn first_effect_of(self, kind: EffectKind) -> Option<(u64, i32)> {
        let applied = self.objects.applied_effects(self.id).iter().find(|applied| applied.kind() == kind)?;
        Some((applied.serial, applied.effect.part().ints[0]))
    }

    pub(crate) fn is_immortal(self) -> bool {
        self.objects.creature(self.id).is_some_and(|creature| creature.immortal)
    }
}

impl Sheets<'_> {
    /// Sets hit points with no event. That neither kills nor revives.
    pub fn set_hit_points(&mut self, id: ObjectId, hit_points: i32) {
        let Some((now, most)) = self.objects.get(id).and_then(Object::hit_points) else { return };
        if now > 0 {
            self.objects.existing(id).hit_points = hit_points.clamp(1, most);
        } else if !self.stats(id).is_fully_dead() {
            self.objects.existing(id).hit_points = hit_points.clamp(PLAYER_DEATH + 1, 0);
        }
    }

    pub(crate) fn heal(&mut self, id: ObjectId, amount: i32) {
        let Some((now, most)) = self.objects.get(id).and_then(Object::hit_points) else { return };
        if !self.stats(id).is_fully_dead() {
            self.objects.existing(id).hit_points = now.saturating_add(amount.max(0)).min(most);
        }
    }
}

impl World {
    /// Heals what is not dead. A dying player who rises above 0 hit points stops bleeding.
    pub(crate) fn heal(&mut self, id: ObjectId, amount: i32) {
        let was_down = self.objects.is_dead(id);
        self.sheets().heal(id, amount);
        if was_down && !self.objects.is_dead(id) {
            self.end_effects_where(id, |effect| effect.part().kind == EffectKind::HitPointChangeWhenDying);
        }
    }

    /// Hurts an object by what its defenses leave, and sets off its damaged or its death script.
    pub(crate) fn damage(&mut self, id: ObjectId, source: ObjectId, mut damage: Damage) {
        if self.objects.get(id).is_none_or(|object| !object.can_be_hurt()) || self.stats(id).is_fully_dead() {
            return;
        }
        if self.defers_damage(id, source, &damage) {
            return;
        }
        let is_plot = self.objects.is_plot(id);
        self.apply_defenses(id, source, &mut damage);
        // `EffectDamage` fires the event even if nothing gets through (Lexicon, OnDamaged). So does a blow on a plot
        // object, which BioWare's Prelude needs for its practice targets.
        let amount = damage.total();
        if amount == 0 && !(self.objects.dialect() == Dialect::Ee && (is_plot || damage.is_from_script)) {
            return;
        }
        self.log().report(LogKind::Damage, id, |objects| {
            [("amount", Some(Field::Int(amount.into()))), ("source", objects.field(source))]
        });
        let damaged = self.receive(id, Signal::Damaged(source, amount));
        self.objects.existing(id).last.get_or_insert_default().damage_by_type = damage.amounts.into_vec();
        // A plot creature that loses nothing is in combat too (OpenWinter, TRAPS.md).
        if (amount > 0 || is_plot)
            && source != id
            && self.objects.creature(source).is_some()
            && self.objects.creature(id).is_some()
        {
            self.enter_combat(source);
            self.enter_combat(id);
        }
        if amount > 0 {
            self.take_damage(id, source, amount);
        }
        // The dead get no damaged event (OpenWinter, STOCK_AI.md), not even for the blow that killed them.
        if self.objects.creature(id).is_none() || !self.stats(id).is_fully_dead() {
            self.scheduler.run_next(damaged);
        }
    }

    /// Takes off what an object's defenses stop. They are met only once.
    pub(super) fn apply_defenses(&mut self, id: ObjectId, source: ObjectId, damage: &mut Damage) {
        if self.objects.is_plot(id) {
            damage.amounts.iter_mut().for_each(|amount| amount.1 = 0);
        } else if std::mem::take(&mut damage.can_be_resisted) {
            self.apply_resistances(id, damage);
            self.share_damage(id, source, damage);
        }
    }

    /// Takes damage that has got through off temporary hit points, and then off the object's own.
    fn take_damage(&mut self, id: ObjectId, source: ObjectId, amount: i32) {
        self.disturb_by_damage(id);

        if let Some(combat) = self.objects.creature_mut(id).and_then(|creature| creature.combat.as_mut()) {
            combat.damage_while_casting = combat.damage_while_casting.saturating_add(amount);
        }

        let mut left = amount;
        while let Some((serial, spare)) =
            self.stats(id).first_effect_of(EffectKind::TemporaryHitPoints).filter(|_| left > 0)
        {
            self.use_up(id, serial, 0, left);
            left -= spare.min(left);
        }
        let mut hit_points = self.objects.existing(id).hit_points.saturating_sub(left);
        if let Some((serial, healing)) =
            self.stats(id).first_effect_of(EffectKind::HealOnZeroHitPoints).filter(|_| hit_points <= 0)
        {
            self.use_up(id, serial, 0, i32::MAX);
            hit_points = hit_points
                .saturating_add(healing)
                .min(self.objects.existing(id).hit_points().map_or(1, |it| it.1));
        }
        self.lower_hit_points(id, hit_points, Death::by_damage(source, hit_points));
    }

    fn share_damage(&mut self, id: ObjectId, source: ObjectId, damage: &mut Damage) {
        let sharing = self.objects.effect_parts(id, EffectKind::ShareDamage).next();
        let sharing = sharing.map(|part| (part.object(), part.ints.map(|percent| percent.clamp(0, 100))));
        let Some((helper, [kept, given, ..])) =
            sharing.filter(|it| it.0 != id && self.objects.is_valid(it.0) && !self.objects.is_dead(it.0))
        else {
            return;
        };
        self.damage(helper, source, Damage::of(0, damage.total().saturating_mul(given) / 100, false));
        damage.amounts.iter_mut().for_each(|amount| amount.1 = amount.1 * kept / 100);
    }
}
