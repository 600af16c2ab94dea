//! One attack: the roll, its damage, and what follows from a hit.

use nwhost_types::EffectKind::*;
use nwhost_types::{Dialect, EffectKind, ObjectId};

use super::armor_class::Defense;
use super::difficulty::NO_CRITICALS_ON_PLAYERS;
use super::weapon_rules::WeaponFeat::*;
use super::weapons::Weapon;
use super::{Attack, Damage, Death, Dice, Mode, power_of_enhancement};
use crate::constants::*;
use crate::{Action, Field, Goal, HookEvent, LogKind, Logger, PluginValue, Rolls, Stats, World};

/// The rows of `ruleset.2da` for what each mode adds to attack rolls, with their stock figures.
const MODE_ROLLS: [(Mode, &str, i32); 6] = [
    (Mode::PowerAttack, "POWER_ATTACK_TO_HIT_MODIFIER", -5),
    (Mode::ImprovedPowerAttack, "IMPROVED_POWER_ATTACK_TO_HIT_MODIFIER", -10),
    (Mode::FlurryOfBlows, "FLURRY_OF_BLOWS_TO_HIT_MODIFIER", -2),
    (Mode::RapidShot, "RAPID_SHOT_TO_HIT_MODIFIER", -2),
    (Mode::Expertise, "EXPERTISE_TO_HIT_MODIFIER", -5),
    (Mode::ImprovedExpertise, "IMPROVED_EXPERTISE_TO_HIT_MODIFIER", -10),
];

/// The rows of `ruleset.2da` for what each mode adds to damage in melee, with their stock figures.
const MODE_DAMAGE: [(Mode, &str, i32); 2] = [
    (Mode::PowerAttack, "POWER_ATTACK_DAMAGE_MODIFIER", 5),
    (Mode::ImprovedPowerAttack, "IMPROVED_POWER_ATTACK_DAMAGE_MODIFIER", 10),
];

named_enum! {
    pub enum Outcome {
        Miss = "miss",
        Concealed = "concealed",
        Parried = "parried",
        Hit = "hit",
        Critical = "critical hit",
        CoupDeGrace = "coup de grace",
    }
}

/// An attack that has been rolled, and has not landed yet.
pub(super) struct RolledAttack {
    pub(super) attack: Attack,
    pub(super) weapon: Weapon,
    pub(super) outcome: Outcome,
    /// The roll with its bonus, and that bonus.
    pub(super) roll: i32,
    pub(super) bonus: i32,
    pub(super) is_sneak: bool,
    pub(super) damage: Damage,
}

impl Stats<'_> {
    /// What strength, the weapon's plus, feats and modes add to its dice.
    pub(super) fn weapon_bonus(self, weapon: Weapon, is_off_hand: bool, target: ObjectId) -> i32 {
        let strength = self.ability_modifier(ABILITY_STRENGTH);
        let property = |kinds| self.item_stats(weapon.item).best_property(kinds).unwrap_or(0);
        let has_extra_half = !weapon.is_ranged
            && self
                .objects
                .plugin_value(weapon.item, PluginValue::OneHalfStrength)
                .is_some_and(|it: i32| it != 0);
        let extra_half = if has_extra_half { strength / 2 } else { 0 };
        let strength = match weapon.is_ranged {
            true => strength.min(property(&[ITEM_PROPERTY_MIGHTY])),
            false if is_off_hand => strength.min(strength / 2),
            false if weapon.size > 3 - self.size_modifier() => strength.max(strength * 3 / 2),
            false => strength,
        };
        let modes = if weapon.is_ranged { 0 } else { self.mode_bonus(&MODE_DAMAGE) };
        let specialisation =
            self.weapon_feat_bonus(weapon, &[Specialization, GreaterSpecialization, EpicSpecialization]);
        strength + self.stats(target).best_against(weapon.item, &[ITEM_PROPERTY_ENHANCEMENT_BONUS])
            - property(&[ITEM_PROPERTY_DECREASED_ENHANCEMENT_MODIFIER, ITEM_PROPERTY_DECREASED_DAMAGE])
            + modes
            + specialisation
            + extra_half
    }

    /// What the creature's combat mode adds, by one of the two lists of modes.
    pub(super) fn mode_bonus(self, modes: &[(Mode, &str, i32)]) -> i32 {
        modes.iter().find(|row| self.fights_in(row.0)).map_or(0, |row| self.tables.ruleset(row.1, row.2))
    }

    /// A creature that attacks nobody is flat-footed, even in combat (measured by OpenWinter). We assume that one which
    /// is casting is not.
    pub fn is_flat_footed(self) -> bool {
        let is_active =
            matches!(self.objects.current_action(self.id), Some(Action::Attack { .. } | Action::Cast(_)));
        !is_active && self.is_ee() || self.is_held() || self.objects.is_dead(self.id)
    }

    pub(super) fn defense_of(self, target: ObjectId, damage_type: i32, is_touch: bool) -> Defense {
        let attacker = self.id;
        let is_flat_footed =
            self.stats(target).is_flat_footed() || self.perceiver(target).cannot_see(attacker);
        Defense { attacker, damage_type, is_touch, is_flat_footed }
    }

    /// Whether a target is busy attacking another.
    pub(super) fn flanks(self, target: ObjectId) -> bool {
        self.objects
            .combat_state(target)
            .is_some_and(|it| ![self.id, ObjectId::INVALID].contains(&it.attempted_attack))
    }

    /// Whether any attack kills a creature outright, since it is asleep or paralysed (measured by OpenWinter). The limit
    /// of level is that of `ruleset.2da`.
    fn is_open_to_coup_de_grace(self) -> bool {
        self.objects.dialect() == Dialect::Ee
            && (self.has_effect(Sleep) || self.has_effect(Paralyze))
            && (1..=self.tables.ruleset("COUP_DE_GRACE_LEVEL_LIMIT", 4)).contains(&self.level())
            && !self.objects.is_plot(self.id)
            && !self.is_immortal()
    }

    /// What effects add to the attack rolls of one hand. The weapon's plus counts against the same limit.
    pub fn attack_from_effects(self, target: ObjectId, is_off_hand: bool, plus: i32) -> i32 {
        let hand = 1 + i32::from(is_off_hand);
        let for_both = |ints: [i32; 8]| (ints[1] == ATTACK_BONUS_MISC).then_some(ints[0]);
        // Of what is for one hand only the best counts, the weapon's plus included (Lexicon, EffectAttackDecrease).
        let of = |kind, weapons: i32| {
            let for_hand = self.modifiers_against(target).filter(|it| it.kind == kind && it.ints[1] == hand);
            for_hand.map(|it| it.ints[0].min(1000)).fold(weapons, i32::max)
                + self.total_modifier(target, kind, for_both)
        };
        let limit = self.raised_limit(target, AttackIncrease, self.effects.bonus_limits.attack, for_both);
        of(AttackIncrease, plus).min(limit) - of(AttackDecrease, 0)
    }

    /// What a creature adds to a touch attack. Low strength takes nothing off (Lexicon, TouchAttackMelee).
    pub fn touch_attack_bonus(self, target: ObjectId, is_ranged: bool) -> i32 {
        let ability = match is_ranged {
            true => self.ability_modifier(ABILITY_DEXTERITY),
            false => self.ability_modifier(ABILITY_STRENGTH).max(0),
        };
        ability + self.attack_bonus(target, false, is_ranged, 0)
    }

    /// What every attack roll gets.
    fn attack_bonus(self, target: ObjectId, is_off_hand: bool, is_ranged: bool, plus: i32) -> i32 {
        let magic = self.attack_from_effects(target, is_off_hand, plus);
        let hindrance = 2 * (i32::from(self.has_effect(Entangle)) + i32::from(self.haste_level() < 0))
            + self.negative_levels();
        let rule = |applies: bool, label, stock| if applies { self.tables.ruleset(label, stock) } else { 0 };
        let (is_prone, is_stunned) =
            (self.objects.has_effect(target, Knockdown), self.objects.has_effect(target, Stunned));
        let opening = rule(is_prone && is_ranged, "PRONE_RANGED_TARGET_BONUS", -4)
            + rule(is_prone && !is_ranged, "PRONE_MELEE_TARGET_BONUS", 4)
            + rule(is_stunned, "STUNNED_TARGET_BONUS", 2)
            + rule(!is_stunned && self.perceiver(target).cannot_see(self.id), "BLIND_TARGET_BONUS", 2)
            + self.feat_bonus(FEAT_EPIC_PROWESS, "EPIC_PROWESS_ATTACK_BONUS", 1)
            + self.stats(target).best_modifier(EnemyAttackBonus);
        self.base_attack_now().unwrap_or(0) + self.size_modifier() + magic - hindrance + opening
    }

    pub(super) fn total_attack_bonus(self, attack: Attack, weapon: Weapon) -> i32 {
        let [strength, dexterity] =
            [ABILITY_STRENGTH, ABILITY_DEXTERITY].map(|ability| self.ability_modifier(ability));
        let ability = match weapon.is_ranged {
            true => dexterity,
            false if self.has_finesse_with(weapon) => strength.max(dexterity),
            false => strength,
        };
        let two_weapons = if self.has_second_weapon() {
            let second = self.weapon(true, 0);
            6 + 4 * i32::from(attack.is_off_hand && !self.has_feat(FEAT_AMBIDEXTERITY))
                - 2 * i32::from(self.has_feat(FEAT_TWO_WEAPON_FIGHTING))
                - 2 * i32::from(self.is_light(second) || second.is_double())
        } else {
            0
        };
        let property = |kinds| self.item_stats(weapon.item).best_property(kinds).unwrap_or(0);
        let is_flanking = !weapon.is_ranged && self.flanks(attack.target);
        let gains = ability
            + self.mode_bonus(&MODE_ROLLS)
            + self.special_attack_bonus(attack)
            + if is_flanking { self.tables.ruleset("FLANK_ATTACK_BONUS", 2) } else { 0 }
            + self.weapon_feat_bonus(weapon, &[Focus, GreaterFocus, EpicFocus]);
        let losses = i32::from(attack.penalty)
            + two_weapons
            + property(&[
                ITEM_PROPERTY_DECREASED_ENHANCEMENT_MODIFIER,
                ITEM_PROPERTY_DECREASED_ATTACK_MODIFIER,
            ]);
        let plus = self.stats(attack.target).plus_against(weapon.item);
        self.attack_bonus(attack.target, attack.is_off_hand, weapon.is_ranged, plus) + gains - losses
    }

    fn miss_chance(self, target: ObjectId, is_ranged: bool) -> i32 {
        let applies = |kind: i32| [0, if is_ranged { 1 } else { 2 }].contains(&kind);
        let is_concealed = !self.objects.has_effect(target, ConcealmentNegated);
        let against = self.stats(target).modifiers_against(self.id);
        let concealments = against.filter(|it| it.kind == Concealment && applies(it.ints[4]) && is_concealed);
        let own = self.modifiers().filter(|it| it.kind == MissChance && applies(it.ints[1]));
        let unseen = if self.perceiver(self.id).cannot_see(target) {
            self.tables.ruleset("BLIND_MISS_CHANCE", 50)
        } else {
            0
        };
        concealments.chain(own).map(|it| it.ints[0]).fold(unseen, i32::max)
    }

    /// A rogue's extra dice, against a creature that is off its guard or busy with another.
    fn sneak_dice(self, target: ObjectId, defense: Defense) -> i32 {
        const IMMUNITIES: [i32; 2] = [IMMUNITY_TYPE_SNEAK_ATTACK, IMMUNITY_TYPE_CRITICAL_HIT];
        let level = self.sheet().map_or(0, |sheet| sheet.level_in(CLASS_TYPE_ROGUE));
        let is_shot = self.weapon(false, 0).is_ranged;
        let range = self.tables.ruleset("MAX_RANGED_SNEAK_ATTACK_DISTANCE", 10.0);
        let is_open = (defense.is_flat_footed || self.flanks(target))
            && self.objects.creature(target).is_some()
            && (!is_shot || self.objects.is_within(self.id, Goal::Object(target), range));
        if level > 0 && is_open && !IMMUNITIES.iter().any(|&it| self.stats(target).is_immune(it, self.id)) {
            (level + 1) / 2
        } else {
            0
        }
    }
}

impl Rolls<'_> {
    /// A roll against armour class without armour, shield and hide: 0 for a miss, 1 for a hit and 2 for a critical.
    pub fn touch_attack(&mut self, id: ObjectId, target: ObjectId, is_ranged: bool, bonus: i32) -> i32 {
        if !self.objects.is_valid(id) || !self.objects.is_valid(target) {
            return 0;
        }
        let bonus = bonus.clamp(-1000, 1000) + self.stats(id).touch_attack_bonus(target, is_ranged);
        let defense = self.stats(id).defense_of(target, 0, true);
        let (outcome, roll) = self.roll_attack(target, defense, bonus, 1, is_ranged);
        self.log().report_attack(id, target, outcome, roll);
        i32::from(outcome >= Outcome::Hit) + i32::from(outcome == Outcome::Critical)
    }

    /// Rolls an attack, and returns its outcome and the roll with its bonus. A door or placeable has no armour class.
    fn roll_attack(
        &mut self,
        target: ObjectId,
        defense: Defense,
        bonus: i32,
        threat: i32,
        is_ranged: bool,
    ) -> (Outcome, i32) {
        let id = defense.attacker;
        let roll = self.d20(id);
        // A number of the die that NWNX has given a modifier neither hits nor misses of itself.
        let modifiers = &self.tables.changes.attack_rolls;
        let modifier = [id, ObjectId::INVALID]
            .iter()
            .find_map(|&it| modifiers.get(&(it, roll)))
            .filter(|_| !defense.is_touch);
        let (bonus, is_certain) =
            (bonus + modifier.unwrap_or(&0), matches!(roll, 1 | 20) && modifier.is_none());
        let Some(armor_class) = self.stats(target).armor_class_against(defense) else {
            return (Outcome::Hit, roll + bonus);
        };
        let misses = if is_certain { roll == 1 } else { roll + bonus < armor_class };
        let outcome = if misses {
            Outcome::Miss
        } else if self.roll_percent(id, self.stats(id).miss_chance(target, is_ranged)) {
            Outcome::Concealed
        } else if roll > 20 - threat && self.confirms_critical(target, defense, armor_class - bonus) {
            Outcome::Critical
        } else {
            Outcome::Hit
        };
        (outcome, roll + bonus)
    }

    /// Whether a threat becomes a critical hit. EE's touch attacks need no second roll, and ignore immunity (Lexicon).
    fn confirms_critical(&mut self, target: ObjectId, defense: Defense, needed: i32) -> bool {
        let (id, stats) = (defense.attacker, self.stats(target));
        let is_spared =
            self.objects.is_player(target) && stats.difficulty_setting(NO_CRITICALS_ON_PLAYERS) != 0;
        defense.is_touch && self.objects.dialect() == Dialect::Ee
            || !stats.is_immune(IMMUNITY_TYPE_CRITICAL_HIT, id) && self.d20(id) >= needed && !is_spared
    }

    /// One who parries gives up its attacks, and may turn as many attacks aside.
    fn parries(&mut self, id: ObjectId, attacker: ObjectId, roll: i32) -> bool {
        let stats = self.stats(id);
        let most =
            stats.attacks_per_round(true).filter(|_| stats.is_in_mode(Mode::Parry) && !stats.is_held());
        let Some((most, combat)) = most.zip(self.objects.combat_state_mut(id)) else { return false };
        combat.spent.parries += 1;
        combat.spent.parries <= most && self.skill_check(id, SKILL_PARRY, attacker) >= Some(roll)
    }

    fn roll_damage(
        &mut self,
        id: ObjectId,
        attack: Attack,
        weapon: Weapon,
        outcome: Outcome,
        defense: Defense,
    ) -> Damage {
        let target = attack.target;
        let mut damage = Damage {
            power: power_of_enhancement(self.stats(target).plus_against(weapon.item)),
            is_ranged: weapon.is_ranged,
            ..Damage::of(weapon.damage_type | DAMAGE_TYPE_BASE_WEAPON, 0, true)
        };
        let bonus = self.stats(id).weapon_bonus(weapon, attack.is_off_hand, target)
            + self.stats(id).special_attack_damage(attack);
        let of_weapon = self.stats(target).damage_bonuses_against(weapon.item);
        let of_weapon = of_weapon.into_iter().map(|(dice, kind)| (DamageIncrease, dice, kind));
        let against = self.stats(id).modifiers_against(target);
        // One spell counts once for each type, and a decrease leaves 1 of a bonus (Lexicon, EffectDamageIncrease).
        let mut of_effects: Vec<_> =
            against.filter(|it| matches!(it.kind, DamageIncrease | DamageDecrease)).collect();
        of_effects.sort_by_key(|it| (it.kind == DamageDecrease, it.ints[1], it.spell));
        of_effects.dedup_by(|it, first| {
            it.spell >= 0 && (it.kind, it.ints[1], it.spell) == (first.kind, first.ints[1], first.spell)
        });
        let extras: Vec<(EffectKind, i32, i32)> =
            of_weapon.chain(of_effects.iter().map(|it| (it.kind, it.ints[0], it.ints[1]))).collect();

        let multiplier = || self.stats(id).critical_multiplier(weapon, attack.is_off_hand);
        for _ in 0..if outcome == Outcome::Critical { multiplier() } else { 1 } {
            let dice = if self.objects.has_effect(id, MaxDamage) {
                weapon.dice.most()
            } else {
                self.roll_weapon_dice(id, target, weapon.dice)
            };
            damage.add(DAMAGE_TYPE_BASE_WEAPON, dice + bonus);
            let mut allowance = self.effects.bonus_limits.damage;
            for &(effect, dice, kind) in &extras {
                let amount = self.roll_dice(id, Dice::of_bonus(dice));
                let amount = if effect == DamageIncrease { amount.min(allowance) } else { -amount };
                allowance -= amount.max(0);
                damage.add(kind, amount);
            }
        }
        for (kind, amount) in &mut damage.amounts[1..] {
            *amount = (*amount).max(extras.iter().any(|it| it.0 == DamageIncrease && it.2 == *kind).into());
        }
        let sneak = self.roll_dice(id, Dice { count: self.stats(id).sneak_dice(target, defense), sides: 6 });
        damage.amounts[0].1 = (damage.amounts[0].1 + sneak).max(1);
        damage
    }
}

impl Logger<'_> {
    fn report_attack(&mut self, id: ObjectId, target: ObjectId, outcome: Outcome, roll: i32) {
        if self.log.wants(LogKind::Attack) {
            let target = self.objects.field(target).map(|target| ("target", target));
            let fields = target.into_iter().chain([("roll", Field::Int(roll.into()))]);
            self.write(LogKind::Attack, id, outcome.name().as_bytes(), fields.collect());
        }
    }
}

impl World {
    /// Lands an attack that was swung.
    pub(crate) fn strike(&mut self, id: ObjectId, attack: Attack) {
        let target = attack.target;
        if !self.objects.is_valid(target) || self.stats(target).is_fully_dead() || self.objects.is_dead(id) {
            return;
        }
        if let Some(combat) = self.objects.combat_state_mut(id) {
            combat.last_attack.0 = attack.special_attack();
        }
        if self.stats(target).is_open_to_coup_de_grace() {
            self.log().report_attack(id, target, Outcome::CoupDeGrace, 20);
            self.end_concealment(id);
            return self.kill(target, Death::by(id));
        }
        let weapon = self.stats(id).weapon(attack.is_off_hand, attack.number);
        let defense = self.stats(id).defense_of(target, weapon.damage_type, false);
        let bonus = self.stats(id).total_attack_bonus(attack, weapon);
        let threat = self.stats(id).critical_threat(weapon, attack.is_off_hand);
        let (mut outcome, roll) = self.rolls().roll_attack(target, defense, bonus, threat, weapon.is_ranged);
        if outcome >= Outcome::Hit && !weapon.is_ranged && self.rolls().parries(target, id, roll) {
            outcome = Outcome::Parried;
        }
        let overrides = self.objects.attack_overrides(id);
        outcome = match overrides.map(|overrides| overrides.result) {
            // These are NWN2's `OVERRIDE_ATTACK_RESULT_*`s.
            Some(1) => Outcome::Hit,
            Some(2) => Outcome::Parried,
            Some(3) => Outcome::Critical,
            Some(4) => Outcome::Miss,
            _ => outcome,
        };
        self.log().report_attack(id, target, outcome, roll);
        self.end_concealment(id);
        self.end_effects_where(target, |effect| {
            effect.part().kind == Mesmerize && effect.part().ints[0] & 1 != 0
        });

        let damage = match overrides.map(|it| it.damage).filter(|&[least, most]| (0..=most).contains(&least))
        {
            _ if outcome < Outcome::Hit => Damage::default(),
            Some([least, most]) => {
                let amount = least - 1 + self.rolls().roll(id, (most - least).saturating_add(1));
                Damage::of(weapon.damage_type | DAMAGE_TYPE_BASE_WEAPON, amount, false)
            }
            None => self.rolls().roll_damage(id, attack, weapon, outcome, defense),
        };
        let mut rolled = RolledAttack { attack, weapon, outcome, roll, bonus, is_sneak: false, damage };
        if self.scheduler.is_hooked(HookEvent::Attack) || self.scheduler.is_hooked(HookEvent::Damage) {
            rolled.is_sneak = self.stats(id).sneak_dice(target, defense) > 0;
            self.resolve_hooked_attack(id, rolled);
        } else {
            self.resolve_attack(id, rolled);
        }
    }

    pub(super) fn resolve_attack(
        &mut self,
        id: ObjectId,
        RolledAttack { attack, weapon, outcome, roll, damage, .. }: RolledAttack,
    ) {
        if outcome >= Outcome::Hit {
            self.damage(attack.target, id, damage);
            self.after_hooks(id, move |world| world.follow_up_hit(id, attack, weapon, roll));
        }
    }

    /// What a hit does besides its damage.
    fn follow_up_hit(&mut self, id: ObjectId, attack: Attack, weapon: Weapon, roll: i32) {
        let target = attack.target;
        if self.stats(target).is_fully_dead() {
            if !weapon.is_ranged && self.objects.creature(target).is_some() {
                self.cleave(id);
            }
            return;
        }
        self.apply_special_attack(id, attack, roll);
        self.cast_on_hit(id, weapon.item, target);
        let shields =
            self.stats(target).modifiers().filter(|it| it.kind == DamageShield && !weapon.is_ranged);
        for [amount, dice, kind, ..] in shields.map(|it| it.ints).collect::<Vec<_>>() {
            let amount = amount.saturating_add(self.rolls().roll_dice(target, Dice::of_bonus(dice)));
            self.damage(id, target, Damage::of(kind, amount, true));
        }
    }
}
