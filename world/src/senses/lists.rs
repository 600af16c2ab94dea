//! A creature's list of those whom it has noticed, and the events that its changes fire.

use std::cmp::Reverse;

use nwhost_types::{ObjectId, Vector};

use super::{Perception, Senses};
use crate::{Objects, Signal};

/// The change that a perception event reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perceived {
    Heard,
    Seen,
    Vanished,
    Inaudible,
}

/// A creature on another's list. One that is neither seen nor heard any more stays while it is in range (measured).
#[derive(Clone, Copy)]
pub(super) struct Noticed {
    pub(super) id: ObjectId,
    pub(super) senses: Senses,
    /// How many had come onto the list before it.
    arrival: u32,
}

impl Objects {
    /// What a creature's list holds about another, if that is on it.
    pub(super) fn list_entry(&self, id: ObjectId, other: ObjectId) -> Option<Senses> {
        let list = &self.mind(id)?.noticed;
        Some(list[list.binary_search_by_key(&other, |entry| entry.id).ok()?].senses)
    }

    /// Whether a creature hears what another says: it must have heard the speaker at its last look (measured).
    pub(crate) fn hears_speaker(&self, id: ObjectId, speaker: ObjectId) -> bool {
        if self.mind(id).is_some_and(|mind| mind.is_watcher) {
            self.list_entry(id, speaker).is_some_and(|senses| senses.heard)
        } else {
            self.is_within_hearing(id, speaker)
        }
    }

    pub(crate) fn is_within_hearing(&self, id: ObjectId, other: ObjectId) -> bool {
        self.distance(id, other)
            .zip(self.sheet(id))
            .is_some_and(|(distance, sheet)| distance <= sheet.hearing)
    }
}

impl Perception<'_> {
    /// Brings a list up to date, given all who are in range by id. Returns whether another look would change nothing.
    ///
    /// Events are first about those on the list, newest first, and then about newcomers from west to east (measured).
    pub(super) fn update_list(&mut self, id: ObjectId, near: &[(ObjectId, Vector)]) -> bool {
        let Some(observer) = self.perceiver(id).observer() else { return true };
        let mind = self.objects.mind(id).expect("observers are creatures");
        let (mut list, mut changes, mut newcomers) = (Vec::with_capacity(near.len()), Vec::new(), Vec::new());
        let (mut earlier, mut is_settled) = (mind.noticed.iter().copied().peekable(), true);
        for &(other, position) in near {
            while let Some(gone) = earlier.next_if(|entry| entry.id < other) {
                changes.push((gone, Senses::default()));
            }
            let entry = earlier.next_if(|entry| entry.id == other);
            let finding = observer.sense(other, position, entry.map(|entry| entry.senses));
            is_settled &= finding.is_settled;
            if let Some(entry) = entry {
                list.push(Noticed { senses: finding.senses, ..entry });
                changes.extend((entry.senses != finding.senses).then_some((entry, finding.senses)));
            } else if finding.senses.is_any() {
                newcomers.push((position.x, other, finding.senses));
            }
        }
        changes.extend(earlier.map(|gone| (gone, Senses::default())));
        changes.sort_unstable_by_key(|(entry, _)| Reverse(entry.arrival));
        newcomers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));

        let mind = self.objects.mind_mut(id).expect("observers are creatures");
        for &(_, other, senses) in &newcomers {
            mind.arrivals = mind.arrivals.wrapping_add(1);
            list.push(Noticed { id: other, senses, arrival: mind.arrivals });
        }
        list.sort_unstable_by_key(|entry| entry.id);
        mind.noticed = list;
        if self.objects.has_perception_script(id) {
            changes
                .into_iter()
                .for_each(|(entry, now)| self.signal_changes(id, entry.id, Some(entry.senses), now));
            newcomers.into_iter().for_each(|(_, other, now)| self.signal_changes(id, other, None, now));
        }
        is_settled
    }

    /// Has a creature look at one other now, with the events of what it finds.
    pub fn look_at(&mut self, id: ObjectId, other: ObjectId) {
        if id != other && self.objects.creature(other).is_some() && self.objects.distance(id, other).is_some()
        {
            self.check_again(id, other, self.objects.list_entry(id, other));
        }
    }

    /// Brings a living creature's list up to date about one other, as if it had held `before`.
    pub(super) fn check_again(&mut self, id: ObjectId, other: ObjectId, before: Option<Senses>) {
        if let Some(observer) = self.perceiver(id).observer().filter(|_| !self.objects.is_dead(id)) {
            let position = self.objects.position(other);
            let (senses, stays) =
                (observer.sense(other, position, before).senses, observer.reaches(position));
            self.update_entry(id, other, senses, stays);
        }
    }

    /// Changes what a list holds about one creature. Unless that `stays` in range, it leaves the list.
    pub(super) fn update_entry(&mut self, id: ObjectId, other: ObjectId, senses: Senses, stays: bool) {
        let before = self.objects.list_entry(id, other);
        if before.map_or(!senses.is_any(), |before| before == senses && stays) {
            return;
        }
        let mind = self.objects.mind_mut(id).expect("watchers are creatures");
        match mind.noticed.binary_search_by_key(&other, |entry| entry.id) {
            Ok(index) if stays => mind.noticed[index].senses = senses,
            Ok(index) => _ = mind.noticed.remove(index),
            Err(index) => {
                mind.arrivals = mind.arrivals.wrapping_add(1);
                mind.noticed.insert(index, Noticed { id: other, senses, arrival: mind.arrivals });
            }
        }
        if self.objects.has_perception_script(id) {
            self.signal_changes(id, other, before, senses);
        }
    }

    /// Fires one event for each change. A newcomer is heard and then seen, one on the list is seen and then heard, and
    /// one that is lost is inaudible and then vanished (measured).
    fn signal_changes(&mut self, id: ObjectId, other: ObjectId, before: Option<Senses>, now: Senses) {
        let (is_new, before) = (before.is_none(), before.unwrap_or_default());
        let changes = [
            (Perceived::Inaudible, before.heard && !now.heard),
            (Perceived::Vanished, before.seen && !now.seen),
            (Perceived::Heard, is_new && now.heard),
            (Perceived::Seen, now.seen && !before.seen),
            (Perceived::Heard, !is_new && now.heard && !before.heard),
        ];
        for (change, _) in changes.into_iter().filter(|change| change.1) {
            self.scheduler.signal(id, Signal::Perceived(other, change));
        }
    }
}
