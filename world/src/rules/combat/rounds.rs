//! Combat rounds, and being in combat. The times are from OpenWinter's STOCK_AI.md and its `combat_hostile` suites.
//!
//! A round belongs to the creature and not to its action. So a script that clears the queue and attacks again,
//! as the stock ones do at every event, gains no attack by it and loses none.

use nwhost_types::{EffectKind, ObjectId};

use crate::{Action, EventSlot, HookEvent, Objects, Offense, Signal, Task, World};

pub(crate) const ROUND_MS: u64 = 6000;
/// Combat lasts this long after the last hostile act by a creature or against it.
const COMBAT_MS: u64 = 8000;
/// A creature in combat that has no order to attack or cast first ends a round after this long.
const IDLE_ROUND_MS: u64 = 5950;

/// What only a creature that has fought or cast needs.
#[derive(Clone, Default)]
pub struct CombatState {
    /// The target of its order to attack, once that is within reach.
    pub attempted_attack: ObjectId,
    /// Whom it last swung at under that order.
    pub(super) attack_target: ObjectId,
    /// Whom it last swung at in melee, until it walks away.
    pub(super) opponent: ObjectId,
    /// Whom it last began a spell at in this combat.
    pub attempted_spell: ObjectId,
    /// The target of its last order to attack, as NWNX's scripts were told. An order to walk clears it.
    pub(crate) announced_target: ObjectId,
    /// Who has set out to attack it in this round.
    pub threat: ObjectId,
    /// The `SPECIAL_ATTACK_*` and `COMBAT_MODE_*` of its last attack.
    pub last_attack: (i32, i32),
    pub last_weapon: ObjectId,
    /// The attacks a round that a script has given it.
    pub attacks: Option<i32>,
    pub overrides: Option<AttackOverrides>,
    pub(crate) speed_factor: Option<f32>,
    pub(crate) summoner: ObjectId,
    /// How often its body has begun to decay. Only the last time counts.
    pub(super) decays: u32,
    /// Whether its body has outlasted its time.
    pub(super) is_decay_overdue: bool,
    /// Who last stood ready to counter its spells.
    pub(crate) counterer: ObjectId,
    /// The damage that it has taken since it last began a spell.
    pub(crate) damage_while_casting: i32,
    /// Whether its combat mode only reads as on.
    pub(super) is_mode_inert: bool,
    pub(super) spent: Reactions,
    /// The round of its attacks or of its spell.
    pub(crate) round: Option<Round>,
    /// When its combat ends, while it is in combat.
    combat_end_ms: Option<u64>,
    /// When it next ends a round in which it had no order.
    idle_end_ms: Option<u64>,
    /// When its [`Task::EndRound`] is due. Any other such task is stale.
    alarm_ms: Option<u64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub(super) start_ms: u64,
    pub(crate) end_ms: u64,
    pub(crate) is_for_spell: bool,
    /// How many attacks have been made in it, or spells released.
    pub(crate) acts: u8,
}

/// How often a creature has done each thing in this round that it can do only so often.
#[derive(Clone, Copy, Default)]
pub(super) struct Reactions {
    pub(super) parries: i32,
    pub(super) opportunities: i32,
    pub(super) cleaves: i32,
}

/// What NWN2's cutscenes lay down for a creature's attacks. A negative number leaves that to the rules.
#[derive(Clone, Copy)]
pub struct AttackOverrides {
    pub target: ObjectId,
    /// How many attacks it makes with each hand.
    pub attacks: [i32; 2],
    /// An `OVERRIDE_ATTACK_RESULT_*`.
    pub result: i32,
    /// The least and the most damage of a hit.
    pub damage: [i32; 2],
    pub is_unprovoking: bool,
}

impl Objects {
    pub fn combat_state(&self, id: ObjectId) -> Option<&CombatState> {
        self.creature(id)?.combat.as_deref()
    }

    pub fn combat_state_mut(&mut self, id: ObjectId) -> Option<&mut CombatState> {
        Some(self.creature_mut(id)?.combat.get_or_insert_default())
    }

    pub fn is_in_combat(&self, id: ObjectId) -> bool {
        self.combat_state(id).is_some_and(|combat| combat.combat_end_ms.is_some())
    }

    pub(crate) fn round(&self, id: ObjectId) -> Option<Round> {
        self.combat_state(id)?.round
    }

    pub(super) fn attack_overrides(&self, id: ObjectId) -> Option<AttackOverrides> {
        self.combat_state(id)?.overrides
    }
}

subsystem! {
    /// Keeps a creature's combat rounds and modes.
    pub struct Combat = combat();
    changes objects: Objects, scheduler: Scheduler, log: Log;
    reads tables: Tables, effects: EffectState;
    used by Actions;
}

impl Combat<'_> {
    /// Takes a creature out of combat. A round that has begun still ends in its event.
    pub fn leave_combat(&mut self, id: ObjectId) {
        if self.objects.is_in_combat(id) {
            self.announce_combat(HookEvent::CombatExit, id);
        }
        if let Some(combat) = self.objects.creature_mut(id).and_then(|creature| creature.combat.as_mut()) {
            (combat.combat_end_ms, combat.idle_end_ms, combat.last_attack) = (None, None, (0, 0));
            [combat.opponent, combat.attempted_spell, combat.threat] = [ObjectId::INVALID; 3];
            combat.spent = Reactions::default();
        }
    }

    /// NWNX tells that a player's combat begins or ends by the battle music, so an NPC's has no event.
    fn announce_combat(&mut self, event: HookEvent, id: ObjectId) {
        if self.objects.is_player(id)
            && let Some(hook) = self.scheduler.hook(event, id)
        {
            self.scheduler.raise(hook);
        }
    }

    /// Starts a creature's round of attacks or of a spell, in place of any in which it has done nothing.
    pub(crate) fn start_round(&mut self, id: ObjectId, duration_ms: u64, is_for_spell: bool) -> Round {
        let start_ms = self.objects.now_ms();
        let round = Round { start_ms, end_ms: start_ms + duration_ms, is_for_spell, acts: 0 };
        self.objects.combat_state_mut(id).expect("only creatures have rounds").round = Some(round);
        self.set_alarm(id);
        if let Some(hook) = self.scheduler.hook(HookEvent::StartCombatRound, id) {
            let target = self.objects.current_action(id).map(|action| action.summary().1);
            self.scheduler.raise_late(hook.with("TARGET_OBJECT_ID", target.unwrap_or_default()));
        }
        round
    }

    /// Counts an attack or a spell in the creature's round.
    pub(crate) fn count_act(&mut self, id: ObjectId) {
        if let Some(round) = self.objects.combat_state_mut(id).and_then(|combat| combat.round.as_mut()) {
            round.acts = round.acts.saturating_add(1);
        }
    }

    /// Notes that an order to attack or cast has gone. Rounds without an order are counted from then.
    pub(crate) fn end_order(&mut self, id: ObjectId) {
        let now_ms = self.objects.now_ms();
        if let Some(combat) = self.objects.creature_mut(id).and_then(|creature| creature.combat.as_mut()) {
            [combat.attempted_attack, combat.attack_target] = [ObjectId::INVALID; 2];
            combat.idle_end_ms = combat.combat_end_ms.map(|_| now_ms + IDLE_ROUND_MS);
            self.set_alarm(id);
        }
    }

    /// Ends whatever is due: a round, or the combat. We assume that a creature which can take no commands stays in it.
    pub(crate) fn end_due_round(&mut self, id: ObjectId) {
        let now_ms = self.objects.now_ms();
        let (has_order, is_waiting) = match self.objects.current_action(id) {
            Some(&Action::Attack { passive, .. }) => (true, passive && self.objects.round(id).is_none()),
            action => (matches!(action, Some(Action::Cast(_))), false),
        };
        let is_busy = has_order || self.stats(id).is_incapacitated();
        let is_due = |time_ms: &mut u64| *time_ms <= now_ms;
        let Some(combat) = self.objects.combat_state_mut(id) else { return };
        if combat.alarm_ms.take_if(is_due).is_none() {
            return;
        }
        let mut has_round_ended = combat.round.take_if(|round| round.end_ms <= now_ms).is_some();
        if combat.idle_end_ms.take_if(is_due).is_some() {
            has_round_ended |= !has_order || is_waiting;
            combat.idle_end_ms = Some(now_ms + ROUND_MS);
        }
        match combat.combat_end_ms.filter(|&end_ms| end_ms <= now_ms) {
            Some(_) if is_busy => combat.combat_end_ms = Some(now_ms + COMBAT_MS),
            Some(_) => self.leave_combat(id),
            None => {}
        }
        if has_round_ended {
            self.end_round(id);
        }
        self.set_alarm(id);
    }

    fn end_round(&mut self, id: ObjectId) {
        let combat = self.objects.combat_state_mut(id).expect("only creatures have rounds");
        (combat.threat, combat.spent) = (ObjectId::INVALID, Reactions::default());
        if combat.combat_end_ms.is_none() {
            combat.attempted_spell = ObjectId::INVALID;
        }
        self.end_combat_modes(id);
        if !self.objects.is_dead(id) {
            let modifiers = self.stats(id).modifiers();
            let worn = modifiers.filter(|it| it.kind == EffectKind::Regenerate && it.serial.is_none());
            let amount = worn.map(|it| it.ints[0]).sum();
            self.sheets().heal(id, amount);
            if !self.objects.is_in_pursuit(id) {
                self.scheduler.signal(id, Signal::Plain(EventSlot::CombatRoundEnd));
            }
        }
    }

    /// Makes sure that a task is due by the first of a creature's times.
    fn set_alarm(&mut self, id: ObjectId) {
        let now_ms = self.objects.now_ms();
        let combat = self.objects.combat_state_mut(id).expect("only creatures have rounds");
        let times = [combat.round.map(|round| round.end_ms), combat.idle_end_ms, combat.combat_end_ms];
        let Some(first_ms) = times.into_iter().flatten().min().map(|time_ms| time_ms.max(now_ms)) else {
            return;
        };
        if combat.alarm_ms.is_none_or(|alarm_ms| !(now_ms..=first_ms).contains(&alarm_ms)) {
            combat.alarm_ms = Some(first_ms);
            self.scheduler.post(first_ms - now_ms, id, Task::EndRound);
        }
    }
}

impl World {
    /// Puts both sides of a hostile act in combat, and makes the victim an enemy.
    pub(crate) fn start_hostility(&mut self, id: ObjectId, victim: ObjectId) {
        self.enter_combat(id);
        if self.objects.attack_overrides(id).is_none_or(|overrides| !overrides.is_unprovoking)
            && self.factions().top_master(id) != self.factions().top_master(victim)
        {
            self.break_charms(victim, id);
            self.offend(victim, id, Offense::Attack);
        }
        self.enter_combat(victim);
    }

    pub(crate) fn enter_combat(&mut self, id: ObjectId) {
        let (now_ms, is_dead) = (self.objects.now_ms(), self.objects.is_dead(id));
        let Some(combat) = self.objects.combat_state_mut(id).filter(|_| !is_dead) else { return };
        combat.idle_end_ms.get_or_insert(now_ms + IDLE_ROUND_MS);
        if combat.combat_end_ms.replace(now_ms + COMBAT_MS).is_none() {
            self.combat().announce_combat(HookEvent::CombatEnter, id);
        }
        self.combat().set_alarm(id);
        self.interrupt_rest(id);
        self.perception().rouse(id);
    }
}
