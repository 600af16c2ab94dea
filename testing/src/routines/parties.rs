//! What a test's players do about one another: parties, likes and tells.

use nwhost_host::{Host, routine};
use nwhost_types::ObjectId;
use nwhost_world::{Hook, HookEvent};

use super::preconditions::{require_other_player, require_player};
use super::requests::request;
use super::time::wait;
use super::{Checked, require};

#[routine(include = "nwtest")]
fn test_tell(host: &mut Host, player: ObjectId, other: ObjectId, text: &[u8]) -> Checked {
    require_player(host, player)?;
    require(
        host,
        host.world.players.online().contains(&other),
        "the second argument is not a player in the game",
    )?;
    require(host, !text.is_empty(), "a player cannot send an empty line")?;
    host.world.clients().tell(player, other, text);
    wait(host, 0)
}

#[routine(include = "nwtest")]
fn test_invite(host: &mut Host, player: ObjectId, other: ObjectId, accepts: bool) -> Checked<bool> {
    require_other_player(host, player, other)?;
    require(host, host.world.factions().party(other).len() == 1, "the other player is in a party already")?;
    let answer = if accepts { HookEvent::PartyAcceptInvitation } else { HookEvent::PartyRejectInvitation };
    Ok(request(host, Hook::new(HookEvent::PartyInvite, player).with("INVITED", other), |_| Ok(()))?
        && request(host, Hook::new(answer, other).with("INVITED_BY", player), |host| {
            accepts.then(|| host.world.parties().join_party(other, player));
            Ok(())
        })?)
}

#[routine(include = "nwtest")]
fn test_leave_party(host: &mut Host, player: ObjectId) -> Checked<bool> {
    require_player(host, player)?;
    require(host, host.world.factions().party(player).len() > 1, "the player is in no party")?;
    part(host, Hook::new(HookEvent::PartyLeave, player).with("LEAVING", player), player)
}

#[routine(include = "nwtest")]
fn test_kick(host: &mut Host, leader: ObjectId, other: ObjectId) -> Checked<bool> {
    require_leading(host, leader, other)?;
    part(host, Hook::new(HookEvent::PartyKick, leader).with("KICKED", other), other)
}

#[routine(include = "nwtest")]
fn test_make_leader(host: &mut Host, leader: ObjectId, other: ObjectId) -> Checked<bool> {
    require_leading(host, leader, other)?;
    request(host, Hook::new(HookEvent::PartyTransferLeadership, leader).with("NEW_LEADER", other), |host| {
        host.world.parties().lead_party(other);
        Ok(())
    })
}

#[routine(include = "nwtest")]
fn test_set_attitude(host: &mut Host, player: ObjectId, other: ObjectId, likes: bool) -> Checked<bool> {
    require_other_player(host, player, other)?;
    let hook = Hook::new(HookEvent::PvpAttitudeChange, player)
        .with("TARGET_OBJECT_ID", other)
        .with("ATTITUDE", likes);
    request(host, hook, |host| {
        host.world.factions_mut().set_liking(player, other, likes);
        Ok(())
    })
}

fn part(host: &mut Host, hook: Box<Hook>, member: ObjectId) -> Checked<bool> {
    request(host, hook, |host| {
        host.world.parties().leave_party(member);
        Ok(())
    })
}

fn require_leading(host: &mut Host, leader: ObjectId, other: ObjectId) -> Checked {
    require_other_player(host, leader, other)?;
    let leads = host.world.factions().party_leader(other) == Some(leader);
    require(host, leads, "the first player does not lead the second one's party")
}
