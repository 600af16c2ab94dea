//! The action of casting, which ends in the spell's script.

use nwhost_types::{Dialect, EffectKind, ObjectId};

use super::{CastSource, Casting, SpellOrder};
use crate::constants::*;
use crate::{
    Action, Attitude, Cause, Field, Goal, LogKind, Logger, ObjectKind, Progress, ROUND_MS, Signal, SpellCast,
    Step, Tables, Task, World,
};

/// What an entangled caster's concentration must reach (Lexicon, EffectEntangle).
const ENTANGLED_DC: i32 = 15;

/// The columns of `spells.2da` for the time before a spell's release and after it, each with the figure of most rows.
const CONJURING: (&str, i32) = ("ConjTime", 1500);
const RECOVERY: (&str, i32) = ("CastTime", 1000);
/// A spell is released this long after its conjuring (measured by OpenWinter).
const RELEASE_MS: u64 = 500;
/// How long it is until a potion takes effect, whatever its spell (OpenWinter, STEALTH.md).
const DRINKING_MS: u64 = 1000;

/// Why a spell comes to nothing. All but the last have the numbers of `NWNX_EVENTS_SPELLFAIL_REASON_*`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mishap {
    Countered = 1,
    Armor,
    Effect,
    Silenced = 5,
    Entangled = 7,
    Hurt = -1,
}

impl Mishap {
    fn remark(self) -> &'static str {
        match self {
            Self::Countered => "countered",
            Self::Armor | Self::Effect | Self::Silenced => "spoiled",
            Self::Entangled | Self::Hurt => "interrupted",
        }
    }
}

impl Tables {
    /// One of a spell's times. A blank one is 0, and a spell with no row takes the usual time.
    fn spell_time_ms(&self, spell: i32, (column, usual_ms): (&str, i32)) -> u64 {
        let blank_ms = || if self.text("spells", spell, "Label").is_some() { 0 } else { usual_ms };
        self.int("spells", spell, column).unwrap_or_else(blank_ms).clamp(0, 600_000) as u64
    }

    /// How near a caster must come, unless the spell is personal. A spell with no row has the short range.
    fn spell_range(&self, spell: i32) -> Option<f32> {
        let letter =
            self.text("spells", spell, "Range").and_then(|text| text.first().map(u8::to_ascii_uppercase));
        let (row, stock) = match letter {
            Some(b'P') => return None,
            Some(b'T') => (1, 2.25),
            Some(b'M') => (3, 20.0),
            Some(b'L') => (4, 40.0),
            _ => (2, 8.0),
        };
        let listed = self.rules("ranges", true).and_then(|table| table.float(row, "PrimaryRange"));
        Some((listed.filter(|metres| metres.is_finite()).unwrap_or(stock) - 1.0).max(0.0))
    }
}

impl Logger<'_> {
    fn report_cast(&mut self, id: ObjectId, casting: Casting, remark: &[u8]) {
        if self.log.wants(LogKind::Cast) {
            let place = ("at", Field::Position(casting.location.position));
            let aim = self.objects.field(casting.target).map_or(place, |it| ("target", it));
            self.write(LogKind::Cast, id, remark, vec![("spell", Field::Int(casting.spell.into())), aim]);
        }
    }
}

impl World {
    /// Comes within range, conjures, releases the spell and recovers. The times are from OpenWinter's
    /// SPELL_PRESENTATION.md and its `cast_cadence_prepared` suite.
    pub(crate) fn cast(&mut self, id: ObjectId, progress: &mut Progress, order: SpellOrder) -> Step {
        if order.is_released {
            return self.wait_for(progress, self.tables.spell_time_ms(order.spell, RECOVERY));
        }
        let (is_ee, is_creature) =
            (self.objects.dialect() == Dialect::Ee, self.objects.creature(id).is_some());
        if is_ee && self.objects.kind(id) == Some(ObjectKind::Trigger) {
            return Step::Failed("a trigger cannot cast spells");
        }
        // Doors and placeables have no spells of their own, and take no time.
        let is_free = !is_creature && matches!(order.source, CastSource::Any | CastSource::Class(_));
        let order = if is_free { order.cheated(self.objects.dialect()) } else { order };
        let is_carried = self.objects.possessor(order.goal.object()).is_some();
        if !is_carried && self.objects.locate(order.goal).is_none() {
            return Step::Failed("the spell's target is invalid");
        }
        let Some(casting) = self.stats(id).plan_casting(order) else {
            return Step::Failed("the creature has no use of that spell left");
        };
        if is_creature && let Some(step) = self.conjure(id, progress, order, casting) {
            return step;
        }
        self.release_spell(id, order, casting);
        if !is_ee || !is_creature || order.instant {
            // The spell's script runs before the next action starts.
            return Step::Yield;
        }
        if let Some(Action::Cast(order)) = self.objects.queue(id).actions.front_mut() {
            order.is_released = true;
        }
        progress.until_ms = None;
        Step::SleepUntil(self.objects.now_ms())
    }

    /// All that a creature does before it releases a spell. There is no step to take once it is ready to.
    fn conjure(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        order: SpellOrder,
        casting: Casting,
    ) -> Option<Step> {
        let is_ee = self.objects.dialect() == Dialect::Ee;
        if progress.until_ms.is_some() {
            return Some(self.wait_for(progress, 0)).filter(|step| !matches!(step, Step::Done));
        }
        let is_at_hand =
            order.instant || casting.target == id || self.objects.possessor(casting.target).is_some();
        if let Some(range) = self.tables.spell_range(order.spell).filter(|_| !is_at_hand)
            && let Some(step) = self.approach_target(id, progress, order.goal, range)
        {
            return Some(step);
        }
        // Even an instant spell waits for a round that is spent (Lexicon, ActionCastSpellAtObject).
        if let Some(round) =
            self.objects.round(id).filter(|round| round.acts > 0 && (is_ee || !order.instant))
        {
            return Some(Step::SleepUntil(round.end_ms));
        } else if is_ee && order.source != CastSource::Fake && self.is_unseen_target(id, casting.target) {
            return Some(Step::Failed("the creature does not see the spell's target"));
        }
        self.broadcast_casting(id, order, casting);
        let combat = self.objects.combat_state_mut(id).expect("it is a creature");
        combat.damage_while_casting = 0;
        if order.instant {
            return None;
        }
        // A spell at a place is attempted at the area (Lexicon, GetAttemptedSpellTarget).
        let is_at_place = is_ee && casting.target == ObjectId::INVALID;
        combat.attempted_spell = if is_at_place { casting.location.area } else { casting.target };
        let (round_ms, conjuring_ms) = self.casting_times_ms(id, casting);
        let is_potion =
            matches!(order.source, CastSource::Item { item, .. } if self.item_stats(item).is_potion());
        let conjuring_ms = if is_ee && is_potion { DRINKING_MS } else { conjuring_ms };
        self.combat().start_round(id, round_ms, true);
        self.perception().notice_casting(id);
        // A spell ends stealth as it begins, and an item only when it is used (measured by OpenWinter).
        if !matches!(order.source, CastSource::Item { .. }) {
            self.combat().end_stealth_and_detect(id);
        }
        if matches!(
            order.source,
            CastSource::Any | CastSource::Class(_) | CastSource::Spontaneous(_) | CastSource::Free(_)
        ) {
            self.provoke_by_casting(id);
        }
        Some(self.wait_for(progress, conjuring_ms)).filter(|step| !matches!(step, Step::Done))
    }

    /// An NPC casts nothing at a creature that it does not see, such as a corpse (measured by OpenWinter). We assume
    /// that it need not wait for its next look.
    fn is_unseen_target(&self, id: ObjectId, target: ObjectId) -> bool {
        let perceiver = self.perceiver(id);
        let is_corpse = self.objects.is_dead(target) && !self.objects.is_player(target);
        target != id
            && !self.objects.is_player(id)
            && self.objects.creature(target).is_some()
            && (is_corpse || !(perceiver.senses(target).seen || perceiver.senses_now(target).seen))
    }

    /// How long the round of a casting lasts, and how long it is until the release.
    fn casting_times_ms(&self, id: ObjectId, casting: Casting) -> (u64, u64) {
        let listed_ms = self.tables.spell_time_ms(casting.spell, CONJURING);
        let rule_ms = |label, stock: i32| self.tables.ruleset(label, stock).clamp(1, 600_000) as u64;
        let fast_ms = rule_ms("FAST_SPELLCAST_ROUND", 3000);
        let (round_ms, conjuring_ms) = if casting.metamagic == METAMAGIC_QUICKEN {
            (fast_ms, listed_ms.min(rule_ms("QUICKENED_SPELL_MINIMUM_CONJURE_TIME", 500)))
        } else if self.stats(id).haste_level() > 0 {
            let share = self.tables.ruleset("HASTED_SPELL_CONJURE_TIME_MODIFIER", 0.5_f32).clamp(0.0, 10.0);
            (fast_ms, (listed_ms as f32 * share) as u64)
        } else {
            (ROUND_MS, listed_ms)
        };
        let release_ms = conjuring_ms + if self.objects.dialect() == Dialect::Ee { RELEASE_MS } else { 0 };
        (round_ms.max(release_ms + 1), release_ms)
    }

    /// Spends a spell, and sends it on its way unless it fails.
    fn release_spell(&mut self, id: ObjectId, order: SpellOrder, casting: Casting) {
        if !order.instant {
            self.combat().count_act(id);
            self.combat().end_stealth_and_detect(id);
        }
        if order.source == CastSource::Fake {
            return self.log().report_cast(id, casting, b"fake");
        }
        let mishap = self.spell_failure_reason(id, casting).or_else(|| self.counter(id, order, casting));
        self.log().report_cast(id, casting, mishap.map_or("", Mishap::remark).as_bytes());
        if let Some(mishap) = mishap {
            self.announce_mishap(id, order, casting, mishap);
        }
        if mishap.is_none_or(|mishap| mishap == Mishap::Countered) {
            let is_carried = self.objects.possessor(casting.target).is_some();
            let metres =
                if is_carried { 0.0 } else { self.objects.position(id).distance(casting.location.position) };
            let flight_ms = self.tables.flight_ms(order.spell, order.path, metres);
            self.launch_spell(id, order, casting, mishap.is_none().then_some(flight_ms));
        }
        // An item that this uses up must outlast the spell's script, so the spell goes first.
        self.after_hooks(id, move |world| world.spend_source(id, order));
    }

    /// Has an object cast a spell in this instant, outside its queue and at no cost.
    pub fn cast_now(&mut self, id: ObjectId, order: SpellOrder) {
        if let Some(casting) = self.stats(id).plan_casting(order) {
            self.log().report_cast(id, casting, b"");
            self.launch_spell(id, order, casting, Some(0));
        }
    }

    /// Has a spell land after a delay, outside its caster's queue and at no cost. `adapt` may change its details.
    pub fn cast_after(
        &mut self,
        delay_ms: u64,
        id: ObjectId,
        order: SpellOrder,
        adapt: impl FnOnce(Casting) -> Casting,
    ) {
        if let Some(casting) = self.stats(id).plan_casting(order).map(adapt) {
            self.log().report_cast(id, casting, b"");
            self.scheduler.post(delay_ms, id, Task::Impact(Box::new(casting)));
        }
    }

    /// Runs a spell's script on its caster. With none to run, the target is told of the spell as the script would.
    pub(crate) fn run_impact_script(&mut self, id: ObjectId, casting: Casting) {
        let Casting { spell, target, .. } = casting;
        let hostility = self.tables.int("spells", spell, "HostileSetting");
        let harmful = hostility
            .map_or(self.factions().attitude(id, target) == Some(Attitude::Enemy), |setting| setting != 0);
        if harmful {
            self.end_concealment(id);
        }
        if self.objects.is_in_combat(id) {
            self.enter_combat(id);
        }
        self.objects.remember_casting(id, casting);
        let own = casting.script.map(|script| script.as_bytes().into());
        match own.or_else(|| self.tables.text("spells", spell, "ImpactScript")) {
            Some(script) => self.events().run_next(id, &script, Cause::Spell(id)),
            None => self.scheduler.signal(target, Signal::Spell(SpellCast { caster: id, spell, harmful })),
        }
    }

    /// Casts the spells of a weapon's on-hit properties.
    pub(crate) fn cast_on_hit(&mut self, id: ObjectId, item: ObjectId, target: ObjectId) {
        let castings = self
            .item_stats(item)
            .properties()
            .filter(|it| it.kind == ITEM_PROPERTY_ONHITCASTSPELL)
            .filter_map(|it| {
                let spell = self.tables.int("iprp_onhitspell", it.subtype, "SpellIndex")?;
                let source = CastSource::Free(Some(it.cost_value.saturating_add(1)));
                let order = SpellOrder::new(spell, Goal::Object(target), source);
                Some(Casting { item, ..self.stats(id).plan_casting(order)? })
            });
        for casting in castings.collect::<Vec<_>>() {
            self.scheduler.post(0, id, Task::Impact(Box::new(casting)));
        }
    }

    /// Stands ready to counter a creature's spells, until the queue is cleared.
    pub(crate) fn counterspell(&mut self, id: ObjectId, caster: ObjectId) -> Step {
        let Some(combat) = self.objects.combat_state_mut(caster) else {
            return Step::Failed("only a creature's spells can be countered");
        };
        combat.counterer = id;
        self.enter_combat(id);
        Step::Hold
    }

    /// Why a spell comes to nothing, if it does. Deafness spoils a cheat's spells too (measured by OpenWinter).
    fn spell_failure_reason(&mut self, id: ObjectId, casting: Casting) -> Option<Mishap> {
        if casting.feat.is_some() || self.objects.is_valid(casting.item) {
            return None;
        }
        let is_arcane =
            matches!(casting.class, Some(CLASS_TYPE_BARD | CLASS_TYPE_SORCERER | CLASS_TYPE_WIZARD));
        let components =
            self.tables.text("spells", casting.spell, "VS").unwrap_or_default().to_ascii_lowercase();
        let is_spoken = components.contains(&b'v') && casting.metamagic != METAMAGIC_SILENT;
        let is_hampered = is_arcane && components.contains(&b's') && casting.metamagic != METAMAGIC_STILL;
        let school = self.tables.spell_school(casting.spell);
        // Armour and effects are two checks, and deafness only raises the second to a fifth (Lexicon, EffectSpellFailure).
        let is_spell = self
            .tables
            .int("spells", casting.spell, "UserType")
            .map_or(casting.class.is_some(), |it| it == 1);
        let failures = self.objects.effect_parts(id, EffectKind::SpellFailure).map(|part| part.ints);
        let failures =
            failures.filter(|&[_, of, kind, ..]| is_spell && kind == 0 && [0, school].contains(&of));
        let least = match is_spoken {
            true if self.objects.has_effect(id, EffectKind::Silence) => 100,
            true if self.objects.has_effect(id, EffectKind::Deaf) => 20,
            _ => 0,
        };
        let of_effects = failures.map(|ints| ints[0]).fold(0, i32::saturating_add).max(least);
        let of_armor = self.stats(id).spell_failure().filter(|_| is_hampered).unwrap_or(0);
        if self.rolls().roll_percent(id, of_armor) {
            return Some(Mishap::Armor);
        } else if self.rolls().roll_percent(id, of_effects) {
            return Some(if least == 100 { Mishap::Silenced } else { Mishap::Effect });
        }
        let concentrates = self.tables.int("spells", casting.spell, "UseConcentration") == Some(1);
        if concentrates
            && self.objects.has_effect(id, EffectKind::Entangle)
            && self.rolls().skill_check(id, SKILL_CONCENTRATION, id) < Some(ENTANGLED_DC)
        {
            return Some(Mishap::Entangled);
        }
        // We assume one check for all the damage that a caster takes while it conjures.
        let damage = self.objects.combat_state(id)?.damage_while_casting;
        let dc =
            (self.tables.ruleset("CONCENTRATION_BASE_DC", 10) + casting.spell_level).saturating_add(damage);
        let needs_check = damage > 0 && casting.class.is_some() && concentrates;
        (needs_check && self.rolls().skill_check(id, SKILL_CONCENTRATION, id) < Some(dc))
            .then_some(Mishap::Hurt)
    }

    /// Has one who stands ready counter a class's spell. Nobody counters an instant one (Lexicon).
    fn counter(&mut self, id: ObjectId, order: SpellOrder, casting: Casting) -> Option<Mishap> {
        casting.class.filter(|_| !order.instant)?;
        let counterer = self.objects.combat_state(id)?.counterer;
        matches!(self.objects.current_action(counterer)?, Action::Counter(caster) if *caster == id)
            .then_some(())?;
        let answers = ["Counter1", "Counter2"].map(|column| self.tables.int("spells", casting.spell, column));
        let mut answers = [Some(casting.spell)].into_iter().chain(answers).flatten();
        let source =
            answers.find_map(|spell| self.stats(counterer).spell_sources(spell, None).first().copied())?;
        self.spend_spell(counterer, source);
        Some(Mishap::Countered)
    }
}
