//! What can be due for an object, the rule that each task sets off, and the work that it may give the host.

use std::sync::Arc;

use nwhost_types::{Bytes, Census, Closure, Effect, Location, ObjectId, ResRef, Weigh};

use crate::hooks::Continuation;
use crate::nwn2::Nwn2Task;
use crate::rules::combat::Attack;
use crate::rules::items::ItemTask;
use crate::{
    Casting, ConversationId, Date, DayPart, EffectScriptType, EventSlot, Hook, Signal, WindowEvent, World,
};

/// What the host must do next.
#[derive(Clone, Debug)]
pub enum Work {
    Script {
        object: ObjectId,
        script: ResRef,
        slot: EventSlot,
    },
    Command {
        object: ObjectId,
        closure: Closure,
    },
    /// A script that handles no event.
    Caused {
        object: ObjectId,
        script: ResRef,
        cause: Cause,
    },
    /// The module handles an event of a NUI window.
    Window {
        script: ResRef,
        event: Arc<WindowEvent>,
    },
    /// A step waits for NWNX's scripts.
    Hook(Box<Hook>),
    /// A rule goes on for an object, now that the hooks before this have run.
    Resume(ObjectId, Continuation),
    /// The conversation may be able to go on.
    Converse(ConversationId),
    /// A player's character is due to be written to the vault.
    SaveCharacter(ObjectId),
    /// The character of this name has been put away, since its player has left.
    Departed(Bytes),
    /// Memory may have reached its limit. The host measures it, with its own, and tells the meter.
    Measure,
    /// Many entries wait in the log.
    ReadLog,
    /// An instant is over, in which objects have changed. Only for a host that follows them.
    ReadChanges,
}

/// Why a script runs, where routines can tell.
#[derive(Clone, Debug, Default)]
pub enum Cause {
    #[default]
    None,
    /// This object has cast a spell.
    Spell(ObjectId),
    Effect(Arc<Effect>, EffectScriptType),
    Window(Arc<WindowEvent>),
}

/// Something that the world does to an object when its time comes.
#[derive(Clone)]
pub(crate) enum Task {
    Command(Closure),
    Signal(Signal),
    Heartbeat,
    /// An hour has begun since the calendar was read.
    Calendar(Box<(Date, DayPart)>),
    Window(Arc<WindowEvent>),
    /// A player says the line that the chat script has just seen.
    Say,
    Nwn2(Box<Nwn2Task>),
    Item(Box<ItemTask>),
    Converse(ConversationId),
    /// An NPC has said its line to another.
    FinishLine(ConversationId),
    /// The two sides of a conversation may be too far apart.
    CheckLeash(ConversationId),
    /// An associate that has died leaves its master.
    LeaveService,
    /// The end of a wait or a stride, unless the queue's count of alarms has moved on.
    Wake(u32),
    /// The creature may just have crossed this zone's edge.
    Crossing(ObjectId),
    /// A creature may be due to look around.
    Look,
    /// The creatures of an area check on its players.
    Glance,
    EndEffect(u64),
    /// The time of a temporary effect may be up.
    Expire(u64),
    /// An applied effect acts of itself.
    Pulse(u64),
    /// An NPC's rest may be over.
    EndRest {
        has_run_script: bool,
    },
    Strike(Attack),
    Impact(Box<Casting>),
    /// A creature's round or its combat may be over.
    EndRound,
    /// The target of a harmful spell has handled the event, and it and this caster are in combat.
    Provoke(ObjectId),
    Destroy,
    /// A body fades, unless its count of decays has moved on.
    Decay(u32),
    /// The party of this killer gets its experience.
    RewardKill(ObjectId),
    /// An item's temporary change of constitution has ended.
    UpdateHolderHitPoints,
    Remove,
    /// An encounter becomes active again.
    Reset,
    /// This creature has stepped into an encounter.
    Ambush(ObjectId),
    Trap(crate::areas::traps::TrapTask),
    /// A player who has joined appears in the starting area.
    Appear(Option<Box<Location>>),
    SaveCharacter,
    /// A player who is leaving disappears.
    Disappear,
    /// A player who has disappeared is put away, once the exit scripts have run.
    Depart(Option<Box<Location>>),
}

impl Task {
    /// Whether its delay runs on the calendar, so that setting the clock forward brings it nearer.
    pub(super) fn follows_calendar(&self) -> bool {
        use Task::*;
        matches!(
            self,
            Command(_) | Expire(_) | Pulse(_) | Destroy | Decay(_) | UpdateHolderHitPoints | Calendar(_)
        )
    }
}

impl World {
    /// Carries out a task that is due, and returns the script that it starts, if any.
    pub(super) fn run_task(&mut self, target: ObjectId, task: Task) -> Option<Work> {
        match task {
            Task::Command(closure) => return Some(Work::Command { object: target, closure }),
            Task::Signal(signal) => return self.receive(target, signal),
            Task::Converse(id) => return Some(Work::Converse(id)),
            Task::FinishLine(id) => return self.conversations.finish_line(id),
            Task::CheckLeash(id) => self.dialogs().check_leash(id),
            Task::LeaveService => self.parties().dismiss(target),
            Task::Nwn2(task) => return self.run_nwn2_task(target, *task),
            Task::Item(task) => self.run_item_task(target, *task),
            Task::Window(event) => return self.objects.window_work(event),
            Task::Say => self.clients().say_chat(target),
            Task::Calendar(earlier) => self.compare_calendar(*earlier),
            Task::Heartbeat => return self.events().beat(target),
            Task::Wake(alarm) if self.objects.awaits_alarm(target, alarm) => self.actions().wake(target),
            Task::Decay(number) if self.objects.is_dead(target) => self.decay(target, number),
            Task::RewardKill(killer) => _ = self.reward_kill(target, killer),
            Task::Wake(_) | Task::Decay(_) => {}
            Task::UpdateHolderHitPoints => _ = self.sheets().update_holders_hit_points(target),
            Task::Crossing(zone) => self.update_residence(zone, target),
            Task::Look => self.perception().queue_look(target),
            Task::Glance => self.glance_at_players(target),
            Task::EndEffect(application) => self.end_due_effect(target, application),
            Task::Expire(link) => self.expire(target, link),
            Task::Pulse(serial) => self.tick_effect(target, serial),
            Task::EndRest { has_run_script } => return self.end_npc_rest(target, has_run_script),
            Task::Strike(attack) => self.strike(target, attack),
            Task::Impact(casting) => self.run_impact_script(target, *casting),
            Task::EndRound => self.combat().end_due_round(target),
            Task::Provoke(caster) => [caster, target].into_iter().for_each(|id| self.enter_combat(id)),
            Task::Destroy => self.destroy_now(target),
            Task::Remove => self.remove(target),
            Task::Reset => _ = self.reset_encounter(target),
            Task::Ambush(intruder) if self.factions().sets_off_encounter(target, intruder) => {
                self.trigger_encounter(target, intruder);
            }
            Task::Ambush(_) => {}
            Task::Trap(task) => self.traps().run_task(target, task),
            Task::Appear(start) => self.appear(target, start.map(|start| *start)),
            Task::Depart(place) => {
                let name = self.store_player(target, place.map(|place| *place));
                self.remove(target);
                return Some(Work::Departed(name));
            }
            Task::SaveCharacter => return Some(Work::SaveCharacter(target)),
            Task::Disappear => self.disappear(target),
        }
        None
    }
}

impl Weigh for Work {
    fn weigh(&self, census: &mut Census) {
        match self {
            Self::Command { closure, .. } => closure.weigh(census),
            Self::Caused { cause: Cause::Effect(effect, _), .. } => effect.weigh(census),
            _ => {}
        }
    }
}
