//! What must hold for a test's call to do anything. A call that could do nothing fails, so that a test of what must
//! not happen cannot pass for the wrong reason.

use nwhost_host::Host;
use nwhost_types::ObjectId;

use super::{Checked, require};

/// Fails the test once a script has ended the game, after which no event is delivered.
pub(super) fn require_running(host: &mut Host) -> Checked {
    require(host, !host.world.scheduler.has_ended(), "the game has ended")
}

/// Fails the test unless a player is in the game, which is enough for a call that only looks at what they see.
pub(super) fn require_present(host: &mut Host, player: ObjectId) -> Checked {
    require(
        host,
        host.world.players.online().contains(&player),
        "the first argument is not a player in the game",
    )
}

pub(super) fn require_player(host: &mut Host, player: ObjectId) -> Checked {
    require_running(host)?;
    require_present(host, player)
}

/// Fails the test unless two different players are in the game.
pub(super) fn require_other_player(host: &mut Host, player: ObjectId, other: ObjectId) -> Checked {
    require_player(host, player)?;
    let is_other = other != player && host.world.players.online().contains(&other);
    require(host, is_other, "the second argument is not another player in the game")
}

pub(super) fn require_creature(host: &mut Host, creature: ObjectId) -> Checked {
    require_running(host)?;
    require(host, host.world.objects.creature(creature).is_some(), "the first argument is not a creature")
}

pub(super) fn require_alive(host: &mut Host, creature: ObjectId, verb: &str) -> Checked {
    require_creature(host, creature)?;
    require(
        host,
        !host.world.objects.is_dead(creature),
        &format!("the creature cannot {verb}: it is dead or dying"),
    )
}

/// Fails the test unless a creature is alive, and no stun, fear or the like keeps it from acting.
pub(super) fn require_not_incapacitated(host: &mut Host, creature: ObjectId, verb: &str) -> Checked {
    require_alive(host, creature, verb)?;
    let cause = format!("the creature cannot {verb}: an effect keeps it from acting");
    require(host, !host.world.stats(creature).is_incapacitated(), &cause)
}

/// Fails the test unless a creature would obey a player's click.
pub(super) fn require_able(host: &mut Host, creature: ObjectId, verb: &str) -> Checked {
    require_not_incapacitated(host, creature, verb)?;
    let cause = format!("the creature cannot {verb}: it is not commandable");
    require(host, host.world.stats(creature).takes_commands(), &cause)
}

/// Fails the test if an object no longer exists. An argument that is left out, as `OBJECT_INVALID`, passes.
pub(super) fn require_existing(host: &mut Host, object: ObjectId, role: &str) -> Checked {
    let is_sound = object == ObjectId::INVALID || host.world.objects.is_valid(object);
    require(host, is_sound, &format!("the {role} no longer exists"))
}
