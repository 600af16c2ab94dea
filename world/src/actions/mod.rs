//! Actions: what an object can be told to do.

pub(crate) mod interactions;
pub(crate) mod queue;
pub(crate) mod resting;
mod turns;
pub(crate) mod wandering;

use nwhost_types::{Bytes, Census, Closure, Dialect, Location, ObjectId, Weigh};

pub(crate) use self::queue::ActionQueue;
pub(crate) use self::turns::{Progress, Step, TICK_MS};
use crate::constants::*;
use crate::{CastSource, Interaction, Objects, SpellOrder, Volume};

/// Whether something that an object tried has worked, or else why not.
pub(crate) type Attempt = Result<(), &'static str>;

/// Something that waits in an object's queue, and may take time once its turn comes.
#[derive(Clone, Debug)]
pub enum Action {
    Command(Closure),
    Wait {
        duration_ms: u64,
    },
    Speak {
        text: Bytes,
        volume: Volume,
    },
    Animate {
        animation: i32,
        speed: f32,
        seconds: f32,
    },
    /// With a timeout, the creature jumps to the goal if it has not arrived by then.
    Move {
        goal: Goal,
        run: bool,
        range: f32,
        timeout_ms: Option<u64>,
    },
    /// Walks all the way to a goal, and opens the doors between areas, as a player who steers would.
    Steer(Goal),
    Flee {
        threat: Goal,
        run: bool,
        range: f32,
    },
    Wander,
    ResumeConversation,
    /// Follows the actions that the cutscene action with this number has queued.
    EndOfCutsceneAction(u64),
    Rest {
        /// Whether an enemy that the creature does not see keeps it awake too.
        minds_unseen: bool,
    },
    /// A passive attacker stays where it is. The first attack may be a feat's special attack.
    Attack {
        target: ObjectId,
        passive: bool,
        feat: Option<i32>,
    },
    Cast(Box<SpellOrder>),
    Counter(ObjectId),
    Taunt(ObjectId),
    WorkOnTrap(ObjectId, crate::TrapWork),
    SetTrap {
        goal: Goal,
        kit: ObjectId,
    },
    PickPocket(ObjectId),
    Tame(ObjectId),
    Treat {
        target: ObjectId,
        kit: ObjectId,
    },
    Follow {
        leader: ObjectId,
        distance: f32,
    },
    Jump(Goal),
    /// Goes up to the target first.
    Interact {
        target: ObjectId,
        interaction: Interaction,
        run: bool,
    },
    Equip {
        item: ObjectId,
        slot: i32,
    },
    EquipMostDamaging {
        versus: ObjectId,
        ranged: bool,
        off_hand: bool,
    },
    EquipBestArmor,
    Unequip(ObjectId),
    PutDown(ObjectId, Location),
}

/// What an action is aimed at.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    Object(ObjectId),
    Location(Location),
}

impl Goal {
    pub fn object(self) -> ObjectId {
        match self {
            Self::Object(id) => id,
            Self::Location(_) => ObjectId::INVALID,
        }
    }
}

impl Action {
    /// The `ACTION_*` constant, where there is one.
    fn constant(&self, dialect: Dialect) -> Option<i32> {
        match self {
            Self::Move { .. } | Self::Steer(_) | Self::Flee { .. } => Some(ACTION_MOVETOPOINT),
            Self::PutDown(..) => Some(ACTION_DROPITEM),
            Self::Attack { .. } => Some(ACTION_ATTACKOBJECT),
            Self::Cast(order) => Some(if matches!(order.source, CastSource::Item { .. }) {
                ACTION_ITEMCASTSPELL
            } else {
                ACTION_CASTSPELL
            }),
            Self::Rest { .. } => Some(ACTION_REST),
            Self::WorkOnTrap(_, work) => Some(work.figures().0),
            Self::SetTrap { .. } => Some(ACTION_SETTRAP),
            Self::Tame(_) => Some(ACTION_ANIMALEMPATHY),
            Self::PickPocket(_) => Some(ACTION_PICKPOCKET),
            Self::Taunt(_) => Some(ACTION_TAUNT),
            Self::Counter(_) => Some(ACTION_COUNTERSPELL),
            Self::Treat { .. } => Some(ACTION_HEAL),
            Self::Follow { .. } => Some(ACTION_FOLLOW),
            Self::Wait { .. } => Some(ACTION_WAIT),
            // NWN2's `ACTION_RANDOMWALK` is 42.
            Self::Wander => Some(if dialect == Dialect::Ee { ACTION_RANDOMWALK } else { 42 }),
            Self::Interact { interaction, .. } => interaction.constant(),
            _ => None,
        }
    }

    /// Whether it joins a queue that is not commandable, as `ActionMoveToLocation` does (Lexicon, SetCommandable).
    fn ignores_lock(&self, dialect: Dialect) -> bool {
        dialect == Dialect::Ee && matches!(self, Self::Move { goal: Goal::Location(_), timeout_ms: None, .. })
    }

    pub(crate) fn summary(&self) -> (&'static str, ObjectId) {
        let (name, goal) = match *self {
            Self::Command(_) => ("run a command", None),
            Self::Wait { .. } => ("wait", None),
            Self::Speak { .. } => ("speak", None),
            Self::Animate { .. } => ("play an animation", None),
            Self::ResumeConversation => ("resume a conversation", None),
            Self::EndOfCutsceneAction(_) => ("end a cutscene action", None),
            Self::Wander => ("walk at random", None),
            Self::Rest { .. } => ("rest", None),
            Self::Cast(ref order) => ("cast", Some(order.goal)),
            Self::Attack { target, .. } => return ("attack", target),
            Self::Counter(caster) => return ("counter spells", caster),
            Self::WorkOnTrap(trap, _) => return ("work on a trap", trap),
            Self::SetTrap { goal, .. } => ("set a trap", Some(goal)),
            Self::PickPocket(victim) => return ("pick a pocket", victim),
            Self::Tame(animal) => return ("tame", animal),
            Self::Taunt(target) => return ("taunt", target),
            Self::Treat { target, .. } => return ("heal", target),
            Self::EquipBestArmor => ("equip armour", None),
            Self::EquipMostDamaging { .. } => ("equip a weapon", None),
            Self::Move { goal, .. } | Self::Steer(goal) => ("move", Some(goal)),
            Self::Flee { threat, .. } => ("move away", Some(threat)),
            Self::Jump(goal) => ("jump", Some(goal)),
            Self::Follow { leader, .. } => return ("follow", leader),
            Self::Equip { item, .. } => return ("equip", item),
            Self::Unequip(item) => return ("unequip", item),
            Self::PutDown(item, _) => return ("put down", item),
            Self::Interact { target, interaction, .. } => return (interaction.verb(), target),
        };
        (name, goal.map_or(ObjectId::INVALID, Goal::object))
    }
}

impl Objects {
    /// An action in a few words, such as "move to Well".
    pub fn describe_action(&self, action: &Action) -> String {
        let (verb, target) = action.summary();
        let name = |id| self.label(id).map(|label| format!(" {label}")).unwrap_or_default();
        match action {
            Action::Wait { duration_ms } => format!("{verb} {} s", *duration_ms as f64 / 1000.0),
            Action::Speak { text, .. } => format!("{verb} \"{}\"", self.code_page().readable(text)),
            Action::Move { goal, .. } | Action::Steer(goal) | Action::Jump(goal) => match goal {
                Goal::Object(id) => format!("{verb} to{}", name(*id)),
                Goal::Location(place) => {
                    format!("{verb} to ({:.1}, {:.1})", place.position.x, place.position.y)
                }
            },
            Action::Flee { .. } if self.is_valid(target) => format!("{verb} from{}", name(target)),
            _ => format!("{verb}{}", name(target)),
        }
    }
}

impl Weigh for Action {
    fn weigh(&self, census: &mut Census) {
        match self {
            Self::Command(closure) => closure.weigh(census),
            Self::Speak { text, .. } => text.weigh(census),
            _ => {}
        }
    }
}
