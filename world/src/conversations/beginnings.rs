//! Asking to converse, and who takes which side when a conversation begins.

use std::collections::BTreeSet;
use std::sync::Arc;

use nwhost_formats::dialog::Dialog;
use nwhost_types::{Dialect, ObjectId, ResRef};

use super::endings::LEASH_METRES;
use super::{Conversation, ConversationId, Dialogs, Stage};
use crate::{LogKind, ObjectKind, Signal, World};

/// The sides of a conversation that is about to begin.
#[derive(Clone, Copy, Debug)]
pub struct Participants {
    /// Who has called `BeginConversation`.
    caller: ObjectId,
    pub owner: ObjectId,
    pub partner: ObjectId,
    /// Empty if nobody has a dialogue.
    pub dialog: ResRef,
}

impl Dialogs<'_> {
    /// Asks an object to converse, as a click on it does. Its conversation script decides, unless it is a creature
    /// that is dead or in combat (measured by OpenWinter).
    pub fn request(&mut self, asker: ObjectId, target: ObjectId, dialog: ResRef) {
        let is_creature = self.objects.creature(target).is_some();
        let is_nwn2 = self.objects.dialect() == Dialect::Nwn2;
        if is_creature && self.objects.is_dead(target) {
            return self.log().trace(asker, |_| "no conversation begins: the one asked is dead".into());
        } else if self.objects.is_in_combat(target) && !is_nwn2 {
            return self.refuse_in_combat(asker, target);
        }
        let Some(object) = self.objects.get_mut(target) else { return };
        let requests = &mut object.last.get_or_insert_default().requests;
        // The script of a door or a placeable is not told who has asked (measured by OpenWinter).
        let is_told = is_creature || is_nwn2;
        if !is_told {
            requests.clear();
        }
        if is_told && dialog.is_empty() {
            requests.remove(&asker);
        } else {
            requests.insert(asker, dialog);
        }
        self.scheduler.signal(target, Signal::conversation(if is_told { asker } else { ObjectId::INVALID }));
    }

    fn refuse_in_combat(&mut self, asker: ObjectId, target: ObjectId) {
        self.log().trace(asker, |_| "no conversation begins: the one asked is in combat".into());
        if self.objects.is_player(asker) {
            let text = b"The object is busy and can not talk to you right now.";
            self.log().write(LogKind::Message, asker, text, Vec::new());
        } else if self.objects.is_player(target) {
            self.log().write(LogKind::Message, target, b"You are too excited to talk right now.", Vec::new());
        }
    }

    /// The sides and the dialogue of the conversation that `BeginConversation` asks for.
    pub fn find_participants(
        &mut self,
        caller: ObjectId,
        other: ObjectId,
        named: ResRef,
    ) -> Option<Participants> {
        let last = self.objects.last_event(caller);
        let asker = last.requests.keys().next().copied().unwrap_or_default();
        let other = [other, last.speech.speaker, asker].into_iter().find(|&id| self.objects.is_valid(id))?;
        let last = self.objects.get_mut(caller)?.last.as_mut();
        let requested = last.and_then(|last| last.requests.remove(&other)).unwrap_or_default();
        // Of two NPCs, the scripts run on the one that is named as the other party (measured by OpenWinter).
        let is_owner = self.objects.is_player(other) || self.objects.creature(caller).is_none();
        let (owner, partner) = if is_owner { (caller, other) } else { (other, caller) };
        if let Some(refusal) = self.refusal(owner, partner) {
            self.log().trace(caller, |_| format!("no conversation begins: {refusal}"));
            return None;
        }
        let own = |id| self.objects.get(id).map(|object| object.blueprint.dialog).unwrap_or_default();
        let names = [named, requested, own(caller), own(owner)];
        let dialog = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        if dialog.is_empty() {
            self.log().trace(caller, |_| "no conversation begins: there is no dialogue".into());
        }
        Some(Participants { caller, owner, partner, dialog })
    }

    fn refusal(&self, owner: ObjectId, partner: ObjectId) -> Option<&'static str> {
        let is_with_player = self.players.online().contains(&partner);
        let is_nwn2 = self.objects.dialect() == Dialect::Nwn2;
        let is_npc = self.objects.creature(partner).is_some() && !self.objects.is_player(partner);
        let is_placed = self.objects.kind(owner).is_some_and(|kind| ObjectKind::PLACEABLE.contains(&kind));
        let plays_by_itself =
            !is_nwn2 && is_placed && (is_npc || owner == partner && !self.objects.is_player(owner));
        Some(match self.conversations.of(owner) {
            _ if !is_with_player && !plays_by_itself => "there is nobody to answer",
            _ if self.objects.is_dead(owner) || self.objects.is_dead(partner) => "one side is dead",
            _ if self.objects.is_player(owner) && owner != partner => "both sides are players",
            Some(busy) if is_nwn2 && busy.partner != partner => "the owner is busy with another player",
            _ => return None,
        })
    }

    /// Whether a door or a placeable addresses a player from out of range, which ends the conversation after its
    /// first line (Lexicon, ActionStartConversation). A test may use one from anywhere, so its last user is in range.
    fn calls_from_afar(&self, Participants { caller, owner, partner, .. }: Participants) -> bool {
        let last = self.objects.last_event(owner);
        self.objects.dialect() == Dialect::Ee
            && caller == partner
            && matches!(self.objects.kind(owner), Some(ObjectKind::Door | ObjectKind::Placeable))
            && ![last.user, last.opener, last.entering].contains(&partner)
            && self.objects.distance(owner, partner).is_some_and(|distance| distance > LEASH_METRES)
    }
}

impl World {
    /// Opens a conversation whose partner answers in no other. The caller stops, and faces the other side (Lexicon,
    /// BeginConversation). We assume that the owner stops too.
    pub fn open_conversation(&mut self, sides: Participants, dialog: Arc<Dialog>) -> ConversationId {
        let Participants { caller, owner, partner, dialog: name } = sides;
        self.clear_actions(owner);
        if self.objects.dialect() == Dialect::Ee && self.objects.creature(caller).is_some() {
            self.clear_actions(caller);
            let other = if caller == owner { partner } else { owner };
            self.objects.face(caller, self.objects.position(other));
        }
        // `GetLastSpeaker` gives a conversation's scripts the other side (nwscript.nss).
        if let Some(object) = self.objects.get_mut(owner) {
            object.last.get_or_insert_default().speech.speaker = partner;
        }
        let fields = self.objects.field(partner).map(|partner| ("target", partner)).into_iter().collect();
        self.log().message(LogKind::Converse, owner, &name.to_string(), fields);
        self.conversations.begun += 1;
        let id = ConversationId(self.conversations.begun);
        let conversation = Conversation {
            id,
            name,
            dialog,
            owner,
            partner,
            line: Default::default(),
            replies: Vec::new(),
            stage: Stage::Line(None),
            last_said: None,
            is_at_last_line: false,
            is_paused: false,
            is_speaking: false,
            is_broken_off: false,
            leash: self.dialogs().allowed_distance(owner, partner),
            said: BTreeSet::new(),
            texts: Default::default(),
        };
        self.conversations.insert(conversation);
        if self.dialogs().calls_from_afar(sides) {
            self.dialogs().tighten_leash(id);
        }
        self.dialogs().foresee_parting(id);
        id
    }
}
