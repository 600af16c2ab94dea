//! The skills of disabling and setting traps. The rules were measured by OpenWinter, where nothing else is said.

use nwhost_types::{Dialect, ObjectId, ResRef};

use super::walking::{ARMS_REACH, Approach, DOOR_REACH};
use crate::constants::*;
use crate::{
    Attribute, Faction, Goal, Hook, HookEvent, ItemStats, ObjectKind, Phases, Progress, Rolls, Stats, Step,
    TrapSpec, World, milliseconds,
};

/// From how far a creature works on a placeable's trap, and from how far outside a trigger.
const PLACEABLE_REACH: f32 = 1.78;
const TRIGGER_REACH: f32 = 1.05;
/// How long a creature takes to kneel down.
const KNEELING_MS: u64 = 200;
/// Half the side of the square that a kit covers.
const KIT_SIZE: f32 = 2.0;
/// By how much a rolled check must miss to set the trap off. That for setting one is from the skill's description.
const DISARMING_BLUNDER: i32 = 11;
const SETTING_BLUNDER: i32 = 10;

/// What the disable trap skill can do to a trap.
#[derive(Clone, Copy, Debug)]
pub enum TrapWork {
    Disarm,
    Flag,
    Recover,
    Examine,
}

impl TrapWork {
    pub(crate) fn from_subskill(subskill: i32) -> Self {
        match subskill {
            SUBSKILL_FLAGTRAP => Self::Flag,
            SUBSKILL_RECOVERTRAP => Self::Recover,
            SUBSKILL_EXAMINETRAP => Self::Examine,
            _ => Self::Disarm,
        }
    }

    /// Its `ACTION_*`, and what it adds to the trap's difficulty.
    pub(crate) fn figures(self) -> (i32, i32) {
        match self {
            Self::Disarm => (ACTION_DISABLETRAP, 0),
            Self::Recover => (ACTION_RECOVERTRAP, 10),
            Self::Flag => (ACTION_FLAGTRAP, -5),
            Self::Examine => (ACTION_EXAMINETRAP, -7),
        }
    }

    pub(crate) fn event(self) -> HookEvent {
        match self {
            Self::Disarm => HookEvent::TrapDisarm,
            Self::Recover => HookEvent::TrapRecover,
            Self::Flag => HookEvent::TrapFlag,
            Self::Examine => HookEvent::TrapExamine,
        }
    }

    /// The row of `ruleset.2da` that says how long it takes.
    fn duration_rule(self) -> &'static str {
        match self {
            Self::Disarm => "SKILL_DISABLE_TRAP_DURATION",
            Self::Recover => "SKILL_RECOVER_TRAP_DURATION",
            Self::Flag => "SKILL_FLAG_TRAP_DURATION",
            Self::Examine => "SKILL_EXAMINE_TRAP_DURATION",
        }
    }
}

impl ItemStats<'_> {
    /// The `TRAP_BASE_TYPE_*` of a kit, and how hard it is to set.
    fn trap_of_kit(self) -> Option<(i32, i32)> {
        let property = self.properties().find(|property| property.kind == ITEM_PROPERTY_TRAP)?;
        let strength = self.tables.text("iprp_traps", property.subtype, "Label")?;
        let kind = self.tables.int("iprp_trapcost", property.cost_value, &strength.to_string())?;
        Some((kind, self.tables.int("traps", kind, "SetDC")?))
    }
}

impl Stats<'_> {
    /// One of the two trap skills, with what the creature's own ranks in the other add.
    fn trap_skill(self, skill: i32) -> i32 {
        let (other, level_rule, bonus_rule) = match skill {
            SKILL_SET_TRAP => {
                (SKILL_DISABLE_TRAP, "SKILL_SETTRAP_SYNERGY_LEVEL", "SKILL_SETTRAP_SYNERGY_BONUS")
            }
            _ => (SKILL_SET_TRAP, "SKILL_DISABLETRAP_SYNERGY_LEVEL", "SKILL_DISABLE_TRAP_SYNERGY_BONUS"),
        };
        let has_synergy = self.skill_rank(other) >= Some(self.tables.ruleset(level_rule, 5));
        let synergy = if has_synergy { self.tables.ruleset(bonus_rule, 2) } else { 0 };
        self.skill(skill, ObjectId::INVALID).unwrap_or(0) + synergy
    }

    /// Whether a creature may try some work on a trap. An NPC recovers even a trap that is not recoverable.
    fn may_work_on(self, trap: ObjectId, work: TrapWork) -> bool {
        let flag = |attribute| self.objects.flag(trap, attribute);
        let is_allowed = match work {
            TrapWork::Disarm => flag(Attribute::TrapDisarmable),
            TrapWork::Recover => {
                flag(Attribute::TrapDisarmable)
                    && (flag(Attribute::TrapRecoverable) || !self.objects.is_player(self.id))
            }
            TrapWork::Flag | TrapWork::Examine => true,
        };
        is_allowed && self.objects.has_live_trap(trap) && self.can_use_skill(SKILL_DISABLE_TRAP)
    }
}

impl Rolls<'_> {
    /// By how much a check of a trap skill beats a difficulty, and whether it was rolled. Only combat makes it so.
    fn trap_check(&mut self, id: ObjectId, skill: i32, difficulty: i32) -> (i32, bool) {
        let is_rolled = self.objects.is_in_combat(id) && !self.stats(id).has_feat(FEAT_SKILL_MASTERY);
        let roll = if is_rolled { self.d20(id) } else { 20 };
        (roll + self.stats(id).trap_skill(skill) - difficulty, is_rolled)
    }
}

impl World {
    /// Works at an action on a trap, or on a kit that is to be set at a goal. NWNX's `BEFORE` comes as the action begins,
    /// and its `AFTER` once the creature has knelt and tried.
    pub(crate) fn hook_trap_action(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        event: HookEvent,
        (trap, goal): (ObjectId, Option<Goal>),
        work: impl FnOnce(&mut Self, &mut Progress) -> Step,
    ) -> Step {
        let Some(hook) = self.scheduler.hook(event, id) else { return work(self, progress) };
        let mut hook = goal.into_iter().fold(hook.with("TRAP_OBJECT_ID", trap), Hook::with_goal);
        if !std::mem::replace(&mut progress.is_announced, true) {
            let is_near = self.objects.is_within(id, goal.unwrap_or(Goal::Object(trap)), PLACEABLE_REACH);
            self.scheduler.defer_with_answer(hook.with("NEEDS_TO_MOVE", !is_near), move |world, hook| {
                match hook.is_skipped {
                    true => {
                        world.drop_announced_action(id);
                        hook.report("ACTION_RESULT", hook.number().is_some_and(|it| it != 0));
                    }
                    false => hook.phases = Phases::BeforeOnly,
                }
            });
            return Step::SleepUntil(self.objects.now_ms());
        }
        let step = work(self, progress);
        if matches!(step, Step::Done | Step::Failed(_)) {
            hook.report("ACTION_RESULT", matches!(step, Step::Done));
            self.scheduler.raise(hook.after_only());
        }
        step
    }

    /// Runs to a trap and works on it. That succeeds if a skill check reaches its difficulty, or the trap is one's own.
    pub(crate) fn work_on_trap(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        trap: ObjectId,
        work: TrapWork,
    ) -> Step {
        if !self.stats(id).may_work_on(trap, work) {
            return Step::Failed("there is no trap that the creature could do that to");
        }
        if let Some(step) = self.kneel_at(id, progress, Goal::Object(trap), work.duration_rule()) {
            return step;
        }
        let difficulty = self.objects.attribute(trap, Attribute::TrapDisarmDc).unwrap_or(0);
        if self.objects.fixture(trap).is_none_or(|fixture| fixture.trap.setter != id) {
            if matches!(work, TrapWork::Disarm)
                && !self.stats(id).may_tackle_trap(difficulty, "MAX_NON_ROGUE_DISARM_LEVEL")
            {
                return Step::Failed("only a rogue can disarm so hard a trap");
            }
            let difficulty = (difficulty + work.figures().1).max(1);
            let (margin, is_rolled) = self.rolls().trap_check(id, SKILL_DISABLE_TRAP, difficulty);
            if is_rolled
                && margin <= -DISARMING_BLUNDER
                && matches!(work, TrapWork::Disarm | TrapWork::Recover)
            {
                self.traps().spring_trap(trap, id);
            }
            if margin < 0 {
                return Step::Failed("the trap is too hard");
            }
        }
        match work {
            TrapWork::Disarm => self.traps().disarm(id, trap),
            TrapWork::Recover => {
                let kind = self.objects.attribute(trap, Attribute::TrapType);
                if let Some(kit) = kind.and_then(|kind| self.tables.text("traps", kind, "ResRef")) {
                    let resref = self.objects.resref(kit.as_ref());
                    self.inventories().create_item(resref, id, 1, b"");
                }
                self.traps().disarm(id, trap);
            }
            TrapWork::Flag => self.objects.set_attribute(trap, Attribute::TrapFlagged, 1),
            TrapWork::Examine => {}
        }
        Step::Done
    }

    /// Spends a kit on a door or placeable, or else on the ground at the goal. A plain failure keeps the kit.
    pub(crate) fn set_trap(
        &mut self,
        id: ObjectId,
        progress: &mut Progress,
        goal: Goal,
        kit: ObjectId,
    ) -> Step {
        let is_able = self.objects.possessor(kit) == Some(id) && self.stats(id).can_use_skill(SKILL_SET_TRAP);
        let Some((kind, difficulty)) = is_able.then(|| self.item_stats(kit).trap_of_kit()).flatten() else {
            return Step::Failed("the creature has no such trap kit that it could set");
        };
        let goal = if self.objects.locate(goal).is_some() { goal } else { Goal::Object(id) };
        let target = goal.object();
        let step = self.kneel_at(id, progress, goal, "SKILL_SET_TRAP_DURATION");
        if self.objects.is_trapped(target) && progress.until_ms.is_some() {
            return Step::Failed("there is a trap already");
        } else if let Some(step) = step {
            return step;
        }
        let (margin, is_rolled) = self.rolls().trap_check(id, SKILL_SET_TRAP, difficulty);
        let is_blunder = is_rolled && margin <= -SETTING_BLUNDER;
        if margin < 0 && !is_blunder {
            return Step::Failed("the trap is too hard");
        }

        let (faction, none) = (self.factions().faction(id).unwrap_or(Faction::PLAYERS), ResRef::default());
        let spec = TrapSpec { kind, faction, setter: id, on_disarm: none, on_triggered: none };
        let trap = match (goal, self.objects.kind(target)) {
            (_, Some(ObjectKind::Door | ObjectKind::Placeable)) => {
                self.traps().lay_trap(spec, target);
                Some(target)
            }
            (Goal::Location(spot), _) => self.create_trap(spec, spot, KIT_SIZE, b""),
            _ => self.objects.location(target).and_then(|spot| self.create_trap(spec, spot, KIT_SIZE, b"")),
        };
        let Some(trap) = trap else { return Step::Failed("no trap can be set there") };
        let bonus = self.stats(id).trap_skill(SKILL_SET_TRAP);
        for attribute in [Attribute::TrapDetectDc, Attribute::TrapDisarmDc] {
            let listed = self.objects.attribute(trap, attribute).unwrap_or(0);
            self.objects.set_attribute(trap, attribute, listed + bonus);
        }
        self.items().consume(kit);
        if is_blunder {
            self.traps().fire(trap, id);
            self.traps().use_up(trap);
        }
        Step::Done
    }

    /// Runs to a trap or the place for one, and works for the time that a row of `ruleset.2da` gives.
    fn kneel_at(&mut self, id: ObjectId, progress: &mut Progress, goal: Goal, rule: &str) -> Option<Step> {
        if progress.until_ms.is_none() {
            let target = goal.object();
            let (goal, range) = match (self.objects.kind(target), self.objects.location(id)) {
                (Some(ObjectKind::Trigger), Some(mut spot)) if spot.area == self.objects.area_of(target) => {
                    if !self.objects.is_inside(id, target) {
                        spot.position = self.objects.nearest_point_of(target, spot.position);
                    }
                    (Goal::Location(spot), TRIGGER_REACH)
                }
                (Some(ObjectKind::Door), _) => (goal, DOOR_REACH),
                (Some(ObjectKind::Placeable), _) => (goal, PLACEABLE_REACH),
                _ => (goal, ARMS_REACH),
            };
            match self.approach(id, &mut progress.route, Approach { goal, run: true, range }) {
                Step::Done => self.objects.face(id, self.objects.locate(goal)?.position),
                step => return Some(step),
            }
        }
        let duration_ms = match self.objects.dialect() {
            Dialect::Ee => milliseconds(self.tables.ruleset(rule, 4.5)) + KNEELING_MS,
            Dialect::Nwn2 => 0,
        };
        Some(self.wait_for(progress, duration_ms)).filter(|step| !matches!(step, Step::Done))
    }
}
