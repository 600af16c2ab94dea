//! Parties that change area together, and creatures that wait in limbo.

use nwhost_types::{Location, ObjectId};

use super::Nwn2Task;
use crate::{Associate, EventSlot, Place, Scheduler, Signal, Work, World};

/// The players whom an area's client-enter event is about.
#[derive(Clone, Debug, Default)]
pub struct Arrival {
    pub players: Vec<ObjectId>,
    pub is_party: bool,
}

impl Scheduler {
    /// Moves the living of a creature's party to an object, once the running script has ended.
    pub fn jump_party(&mut self, member: ObjectId, destination: ObjectId) {
        self.post_nwn2(0, member, Nwn2Task::JumpParty(destination));
    }
}

/// Who is in limbo, and who has just arrived in an area. A creature in limbo exists but stands nowhere. The last
/// arrival is kept for the getters of an area's client-enter event.
#[derive(Clone, Default)]
pub struct Travel {
    limbo: Vec<ObjectId>,
    arrival: Arrival,
    /// While a party jumps, its players' arrivals wait to be announced together.
    is_party_jumping: bool,
}

impl Travel {
    pub fn last_arrival(&self) -> &Arrival {
        &self.arrival
    }

    /// The creatures in limbo, in the order that they came.
    pub fn limbo(&self) -> &[ObjectId] {
        &self.limbo
    }
}

impl World {
    /// Takes an NPC out of its area, once the running script has ended.
    pub fn send_to_limbo(&mut self, id: ObjectId) {
        if self.objects.creature(id).is_some_and(|it| it.account.is_none())
            && self.factions().role(id) != Some(Associate::Familiar)
        {
            self.scheduler.post_nwn2(0, id, Nwn2Task::Limbo);
        }
    }

    pub fn recall_from_limbo(&mut self, id: ObjectId, location: Location) {
        self.objects.meter.scan(self.travel.limbo.len());
        if let Some(place) = self.objects.place_at(location).filter(|_| self.travel.limbo.contains(&id)) {
            self.teleport(id, place, ObjectId::INVALID);
        }
    }

    /// Takes a creature off limbo's list. It follows any move of one that was in no area.
    pub(crate) fn leave_limbo(&mut self, id: ObjectId) {
        self.objects.meter.scan(self.travel.limbo.len());
        self.travel.limbo.retain(|&other| other != id);
    }

    pub(crate) fn announce_arrival(&mut self, area: ObjectId, player: ObjectId) {
        if !self.travel.is_party_jumping {
            let arrival = Arrival { players: vec![player], is_party: false };
            self.scheduler.post_nwn2(0, area, Nwn2Task::Announce(arrival));
        }
    }

    pub(super) fn receive_arrival(&mut self, area: ObjectId, arrival: Arrival) -> Option<Work> {
        let first = *arrival.players.first()?;
        self.travel.arrival = arrival;
        self.receive(area, Signal::By(EventSlot::ClientEnter, first))
    }

    /// Takes a creature out of its area at once.
    pub fn enter_limbo(&mut self, id: ObjectId) {
        self.discard_actions(id);
        self.set_place(id, Place::default());
        self.travel.limbo.push(id);
    }

    pub(super) fn move_party(&mut self, member: ObjectId, destination: ObjectId) -> Option<()> {
        let place = self.factions().party_leader(member).and(self.objects.place_of(destination))?;
        let mut members = self.factions().faction_members(member);
        members.retain(|&id| !self.objects.is_dead(id));
        let mut players = self.factions().party(member);
        players.retain(|&id| members.contains(&id) && self.objects.area_of(id) != place.area);
        self.travel.is_party_jumping = true;
        members.into_iter().for_each(|id| self.teleport(id, place, destination));
        self.travel.is_party_jumping = false;
        self.scheduler.post_nwn2(0, place.area, Nwn2Task::Announce(Arrival { players, is_party: true }));
        Some(())
    }

    /// Moves a creature at once, whatever it is doing.
    pub(super) fn teleport(&mut self, id: ObjectId, place: Place, target: ObjectId) {
        self.discard_actions(id);
        self.jump(id, place, target);
    }
}
