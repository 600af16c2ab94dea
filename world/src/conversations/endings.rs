//! What breaks a conversation off, and which of its two last scripts then runs.
//!
//! OpenWinter measured these rules. One that is broken off at its last line counts as finished, and any other as
//! aborted.

use nwhost_types::{Dialect, ObjectId};

use super::{Conversation, ConversationId, Dialogs, Said, Stage};
use crate::{Action, Attribute, CastSource, EventSlot, LogKind, Progress, TICK_MS, Task};

/// The two sides part when they are this far from each other.
pub(super) const LEASH_METRES: f32 = 10.0;

impl Dialogs<'_> {
    /// Breaks off all of an object's conversations. Their last scripts run once the running script has ended.
    #[inline]
    pub fn abort(&mut self, member: ObjectId) {
        for id in self.conversations.ids_of(member) {
            self.break_off(id);
        }
    }

    pub fn break_off(&mut self, id: ConversationId) {
        let is_ee = self.objects.dialect() == Dialect::Ee;
        if let Some(conversation) = self.conversations.ongoing(id) {
            conversation.stage = Stage::End { is_aborted: !(is_ee && conversation.is_at_last_line) };
            conversation.is_broken_off = true;
            conversation.replies.clear();
            self.scheduler.post(0, ObjectId::MODULE, Task::Converse(id));
        }
    }

    /// Has a player press Escape, which in a cutscene only fires the module's event.
    pub fn press_escape(&mut self, player: ObjectId) {
        if self.objects.flag(player, Attribute::InCutscene) {
            self.scheduler.signal_button(player, EventSlot::CutsceneAbort);
        } else {
            self.walk_out(player);
        }
    }

    /// Ends a customer's conversation for a store, unless a reply's action has opened that.
    pub(crate) fn make_way_for_store(&mut self, customer: ObjectId) {
        let last_said = self.conversations.answered_by(customer).and_then(|it| it.last_said);
        if self.objects.dialect() == Dialect::Ee && last_said == Some(Said::Line) {
            self.walk_out(customer);
        }
    }

    /// Ends the conversations of a creature that begins an attack or a spell. Being attacked ends none.
    #[inline]
    pub(crate) fn make_way_for_action(&mut self, id: ObjectId, action: &Action, progress: &Progress) {
        match action {
            Action::Attack { .. } if !progress.has_struck => self.abort(id),
            Action::Cast(order) if progress.until_ms.is_none() => self.make_way_for_spell(id, order.source),
            _ => {}
        }
    }

    /// A script may cast a fake spell in a conversation, or pause it for a real one (Lexicon, ActionPauseConversation).
    fn make_way_for_spell(&mut self, caster: ObjectId, source: CastSource) {
        if source == CastSource::Fake || self.objects.creature(caster).is_none() {
            return;
        }
        for id in self.conversations.ids_of(caster) {
            if self.conversations.get(id).is_some_and(|conversation| !conversation.is_paused) {
                self.break_off(id);
            }
        }
    }

    /// Has a player choose the one reply of a last line, or else break off.
    fn walk_out(&mut self, player: ObjectId) {
        let Some(&Conversation { id, is_at_last_line, .. }) = self.conversations.answered_by(player) else {
            return;
        };
        let is_last = is_at_last_line && self.objects.dialect() == Dialect::Ee;
        if !is_last || self.choose_reply(player, 0).is_none() {
            self.break_off(id);
        }
    }

    pub fn close(&mut self, id: ConversationId) {
        let Some(Conversation { owner, partner, stage, .. }) = self.conversations.remove(id) else { return };
        let text: &[u8] = if stage == (Stage::Ending { is_aborted: true }) { b"aborted" } else { b"" };
        let fields = self.objects.field(owner).map(|owner| ("target", owner)).into_iter().collect();
        self.log().write(LogKind::Part, partner, text, fields);
    }

    /// Breaks off a creature's conversations whose sides are too far apart. It follows its every change of place.
    #[inline]
    pub(crate) fn check_distance(&mut self, member: ObjectId) {
        for id in self.conversations.ids_of(member) {
            self.follow_move(id, member);
        }
    }

    fn follow_move(&mut self, id: ConversationId, member: ObjectId) {
        let is_nwn2 = self.objects.dialect() == Dialect::Nwn2;
        let Some(conversation) = self.conversations.ongoing(id) else { return };
        if !conversation.is_paused {
            self.check_leash(id);
        } else if member == conversation.owner || is_nwn2 {
            // We assume that a script may send the owner anywhere during a pause.
            conversation.leash = None;
        } else {
            // The owner may be about to jump after the partner.
            self.scheduler.post(TICK_MS, ObjectId::MODULE, Task::CheckLeash(id));
        }
        self.foresee_parting(id);
    }

    pub(crate) fn check_leash(&mut self, id: ConversationId) {
        if self.conversations.get(id).is_some_and(|it| self.are_apart(it, self.objects.now_ms())) {
            self.break_off(id);
        }
    }

    /// Holds two who have begun from afar to the usual distance, once the first line is said.
    pub(super) fn tighten_leash(&mut self, id: ConversationId) {
        if let Some(conversation) = self.conversations.ongoing(id) {
            conversation.leash = Some(LEASH_METRES);
            self.scheduler.post(0, ObjectId::MODULE, Task::CheckLeash(id));
        }
    }

    /// Sets a check for the moment at which the present strides part the two sides, if they do.
    pub(super) fn foresee_parting(&mut self, id: ConversationId) {
        let Some(conversation) = self.conversations.get(id) else { return };
        let stride_end_ms = |member| Some(self.objects.get(member)?.place.stride?.end_ms);
        let first_end_ms =
            [conversation.owner, conversation.partner].into_iter().filter_map(stride_end_ms).min();
        let now_ms = self.objects.now_ms();
        let Some(mut apart_ms) = first_end_ms.filter(|&ms| ms > now_ms && self.are_apart(conversation, ms))
        else {
            return;
        };
        let mut together_ms = now_ms;
        while apart_ms - together_ms > 1 {
            let middle_ms = together_ms.midpoint(apart_ms);
            if self.are_apart(conversation, middle_ms) {
                apart_ms = middle_ms;
            } else {
                together_ms = middle_ms;
            }
        }
        self.scheduler.post(apart_ms - now_ms, ObjectId::MODULE, Task::CheckLeash(id));
    }

    fn are_apart(&self, conversation: &Conversation, time_ms: u64) -> bool {
        let Some(leash) = conversation.leash else { return false };
        let sides = self.objects.get(conversation.owner).zip(self.objects.get(conversation.partner));
        sides.is_none_or(|(owner, partner)| {
            owner.place.area != partner.place.area
                || owner.place.position_at(time_ms).distance(partner.place.position_at(time_ms)) >= leash
        })
    }

    /// We assume that two who begin or resume from afar may stay so.
    pub(super) fn allowed_distance(&self, owner: ObjectId, partner: ObjectId) -> Option<f32> {
        let distance = self.objects.distance(owner, partner).filter(|_| owner != partner)?;
        Some(if distance >= LEASH_METRES { distance + LEASH_METRES } else { LEASH_METRES })
    }
}
