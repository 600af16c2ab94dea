//! Walking a dialogue: running its conditions and actions, and waiting for the player between them.

use std::mem;
use std::sync::Arc;

use nwhost_formats::Localized;
use nwhost_formats::dialog::{Call, Dialog, Link};
use nwhost_types::{Bytes, ObjectId, ResRef};
use nwhost_world::{Conversation, ConversationId, Stage, Volume};

use crate::Host;
use crate::nwnx::dialog::{CurrentNode, DialogScript, NodeKind};

/// What a player can do. Each call returns once the scripts that it sets off have run, and takes no game time.
impl Host {
    /// Has a player address an object from where they stand. Its script may begin a conversation, or not.
    pub fn talk(&mut self, player: ObjectId, target: ObjectId, dialog: ResRef) {
        self.world.dialogs().request(player, target, dialog);
        self.run_until(self.world.objects.clock.now_ms());
    }

    /// A player's conversation, with its last line and the replies on offer.
    pub fn conversation(&self, player: ObjectId) -> Option<&Conversation> {
        self.world.conversations.answered_by(player)
    }

    /// Picks a reply, counting from 0. Says whether it was on offer.
    pub fn choose(&mut self, player: ObjectId, reply: usize) -> bool {
        let is_offered = self.world.dialogs().choose_reply(player, reply).is_some();
        self.run_until(self.world.objects.clock.now_ms());
        is_offered
    }

    /// Has a player press Escape in a conversation.
    pub fn abort_conversation(&mut self, player: ObjectId) {
        self.world.dialogs().press_escape(player);
        self.run_until(self.world.objects.clock.now_ms());
    }
}

impl Host {
    /// Begins a conversation at once, with its first scripts nested in the running one. Says whether it began.
    pub fn begin_conversation(&mut self, caller: ObjectId, other: ObjectId, name: ResRef) -> Option<()> {
        let sides = self.world.dialogs().find_participants(caller, other, name)?;
        // The earlier one ends even if there is no dialogue for a new one (Lexicon, ActionStartConversation).
        if let Some(earlier) = self.world.conversations.answered_by(sides.partner).map(|it| it.id) {
            self.world.dialogs().break_off(earlier);
            self.converse(earlier);
            // If its last script is the one that is running, it is still open.
            self.world.dialogs().close(earlier);
        }
        if sides.dialog.is_empty() || self.world.conversations.answered_by(sides.partner).is_some() {
            return None;
        }
        let dialog = self.world.tables.dialog(sides.dialog)?;
        let id = self.world.open_conversation(sides, dialog);
        self.converse(id);
        Some(())
    }

    /// Has an object say the first opening line that passes, outside any conversation.
    pub fn speak_one_liner(
        &mut self,
        speaker: ObjectId,
        name: ResRef,
        subject: ObjectId,
        volume: Volume,
    ) -> Option<()> {
        let name = if name.is_empty() { self.world.objects.get(speaker)?.blueprint().dialog } else { name };
        let dialog = self.world.tables.dialog(name)?;
        let (node, new_text) = dialog.starts.iter().enumerate().find_map(|(index, link)| {
            let current = CurrentNode::new(&dialog, None, NodeKind::Start, link.node);
            let (passes, new_text) = self.check_link(link, speaker, CurrentNode { index, ..current });
            passes.then_some((&dialog.nodes[link.node], new_text))
        })?;
        let text = self.world.tokens().node_text(new_text.as_ref().unwrap_or(&node.text), subject);
        if !text.is_empty() {
            self.world.speech().speak(speaker, &text, volume);
        }
        self.run_actions(&node.actions, speaker, None);
        Some(())
    }

    /// Takes a conversation's steps until it waits or is over. Any script may pause it, end it or begin another.
    pub(crate) fn converse(&mut self, id: ConversationId) {
        let Some(conversation) = self.world.conversations.get(id) else { return };
        let (dialog, owner) = (Arc::clone(&conversation.dialog), conversation.owner);
        let is_open = |host: &mut Self, links: &[Link], index: usize, kind| {
            // NWNX notes the first line after a reply, and does not follow the game on to the others.
            let (link, told) = (&links[index], &links[if kind == NodeKind::Line { 0 } else { index }]);
            let current = || CurrentNode { index, ..CurrentNode::new(&dialog, Some(id), kind, told.node) };
            host.world.conversations.get(id).is_some_and(Conversation::is_ongoing)
                && !host.world.conversations.is_spent(id, link)
                && host.check_link(link, owner, current()).0
        };
        let say = |host: &mut Self, link: &Link, is_reply| {
            if host.world.say_node(id, link, is_reply).is_none() {
                return Stage::End { is_aborted: true };
            }
            let kind = if is_reply { NodeKind::Reply } else { NodeKind::Line };
            let current = CurrentNode::new(&dialog, Some(id), kind, link.node);
            host.run_actions(&dialog.nodes[link.node].actions, owner, Some(current));
            if is_reply { Stage::Line(Some(link.node)) } else { Stage::Offer(link.node) }
        };
        while let Some(stage) = self.world.conversations.take_stage(id) {
            let next = match stage {
                Stage::Line(reply) => {
                    let links = reply.map_or(&dialog.starts, |reply| &dialog.nodes[reply].links);
                    let kind = if reply.is_some() { NodeKind::Line } else { NodeKind::Start };
                    let index = (0..links.len()).find(|&index| is_open(self, links, index, kind));
                    index.map_or(Stage::End { is_aborted: false }, |index| say(self, &links[index], false))
                }
                Stage::Offer(line) => {
                    let links = &dialog.nodes[line].links;
                    let open = (0..links.len()).filter(|&index| is_open(self, links, index, NodeKind::Reply));
                    let links = open.map(|index| links[index].clone()).collect();
                    self.world.dialogs().offer_replies(id, links);
                    continue;
                }
                Stage::Reply(link) => say(self, &link, true),
                Stage::End { is_aborted } => {
                    let last = if is_aborted { &dialog.on_abort } else { &dialog.on_end };
                    if self.world.objects.is_valid(owner) {
                        self.run_actions(last.as_slice(), owner, None);
                    }
                    return self.world.dialogs().close(id);
                }
                Stage::Wait | Stage::Ending { .. } => unreachable!("these are no steps"),
            };
            self.world.conversations.set_stage(id, next);
        }
    }

    /// Whether a link's conditions hold, and any text that they have given a one-liner.
    fn check_link(&mut self, link: &Link, owner: ObjectId, node: CurrentNode) -> (bool, Option<Localized>) {
        if link.conditions.is_empty() {
            return (true, None);
        }
        let as_line_of = (node.kind != NodeKind::Reply).then(|| Arc::clone(&node.dialog));
        let script = DialogScript { is_condition: true, node: Some(node) };
        self.in_dialog(script, |host| host.passes(link, owner, as_line_of.as_deref()))
    }

    fn run_actions(&mut self, calls: &[Call], owner: ObjectId, node: Option<CurrentNode>) {
        let script = DialogScript { is_condition: false, node };
        self.in_dialog(script, |host| calls.iter().for_each(|call| _ = host.run_call(call, owner)));
    }

    /// Whether a link's conditions hold. We assume that a condition does not run if it cannot change the result, and
    /// that one with no result is false.
    fn passes(&mut self, link: &Link, owner: ObjectId, as_line_of: Option<&Dialog>) -> bool {
        let speaker = as_line_of.and_then(|dialog| match &dialog.nodes[link.node].speaker {
            tag if tag.is_empty() => self.world.objects.tag(owner).map(Bytes::from),
            tag => Some(tag.clone()),
        });
        let outer = mem::replace(&mut self.running.node_speaker, speaker);
        let passes = link.conditions.iter().enumerate().fold(true, |so_far, (index, condition)| {
            let is_settled = index > 0 && so_far == condition.is_alternative;
            if is_settled { so_far } else { self.run_call(&condition.call, owner) != condition.is_negated }
        });
        self.running.node_speaker = outer;
        passes
    }

    /// While a line's conditions run, the tag of whoever would say it.
    pub fn node_speaker(&self) -> Option<&Bytes> {
        self.running.node_speaker.as_ref()
    }

    /// Runs a dialogue's script, and says whether it gave a result other than 0.
    fn run_call(&mut self, call: &Call, owner: ObjectId) -> bool {
        call.parameters.iter().for_each(|(name, value)| self.set_script_parameter(name, value));
        self.call_script(&call.script, owner, &call.arguments).flatten().is_some_and(|result| result != 0)
    }
}
