//! The Dialog plugin, which tells a dialogue's script which node it runs for.

use std::mem;
use std::sync::Arc;

use nwhost_formats::Localized;
use nwhost_formats::dialog::Dialog;
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::ConversationId;

use crate::{Host, nwnx};

/// Why a dialogue's script runs.
pub(crate) struct DialogScript {
    pub(crate) is_condition: bool,
    /// The scripts that end a conversation, and the action of a one-liner, run for no node.
    pub(crate) node: Option<CurrentNode>,
}

pub(crate) struct CurrentNode {
    pub(crate) dialog: Arc<Dialog>,
    /// A one-liner has none.
    pub(crate) conversation: Option<ConversationId>,
    pub(crate) kind: NodeKind,
    pub(crate) node: usize,
    /// How many links were tried before this one.
    pub(crate) index: usize,
    pub(crate) new_text: Option<Localized>,
}

/// The numbers are those of `NWNX_DIALOG_NODE_TYPE_*`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NodeKind {
    Start = 0,
    Line = 1,
    Reply = 2,
}

impl CurrentNode {
    pub(crate) fn new(
        dialog: &Arc<Dialog>,
        conversation: Option<ConversationId>,
        kind: NodeKind,
        node: usize,
    ) -> Self {
        Self { dialog: Arc::clone(dialog), conversation, kind, node, index: 0, new_text: None }
    }

    fn text<'a>(&'a self, host: &'a Host) -> &'a Localized {
        let in_conversation = || Some(host.world.conversations.get(self.conversation?)?.text(self.node));
        self.new_text.as_ref().or_else(in_conversation).unwrap_or(&self.dialog.nodes[self.node].text)
    }
}

impl Host {
    /// Runs some of a dialogue's scripts. A text that they give their node goes to its conversation, and is returned if
    /// it has none.
    pub(crate) fn in_dialog<T>(
        &mut self,
        script: DialogScript,
        run: impl FnOnce(&mut Self) -> T,
    ) -> (T, Option<Localized>) {
        let outer = self.running.dialog.replace(Box::new(script));
        let result = run(self);
        match mem::replace(&mut self.running.dialog, outer).and_then(|script| script.node) {
            Some(CurrentNode { conversation: Some(id), node, new_text: Some(text), .. }) => {
                self.world.conversations.set_text(id, node, text);
                (result, None)
            }
            node => (result, node.and_then(|node| node.new_text)),
        }
    }
}

fn current(host: &Host) -> Option<&CurrentNode> {
    host.running.dialog.as_ref()?.node.as_ref()
}

/// Where a text in several languages keeps that of one language and gender.
fn text_key(language: i32, is_female: bool) -> u32 {
    language.cast_unsigned().wrapping_mul(2) | u32::from(is_female)
}

#[nwnx(Dialog)]
fn get_current_node_type(host: &Host) -> i32 {
    current(host).map_or(-1, |node| node.kind as i32)
}

/// We assume that the scripts which end a conversation count as actions.
#[nwnx(Dialog)]
fn get_current_script_type(host: &Host) -> i32 {
    host.running.dialog.as_ref().map_or(0, |script| if script.is_condition { 1 } else { 2 })
}

/// The node's place in its file's list of lines or of replies. A plain text dialogue has one list for both. As on a
/// server, the conditions of all the lines that may follow a reply are told of the first of those lines.
#[nwnx(Dialog)]
fn get_current_node_id(host: &Host) -> i32 {
    let first = |it: &CurrentNode| if it.kind == NodeKind::Reply { it.dialog.first_reply } else { 0 };
    current(host).map_or(-1, |it| (it.node - first(it)) as i32)
}

/// In a condition, the place of its link among its siblings. Elsewhere, 0.
#[nwnx(Dialog)]
fn get_current_node_index(host: &Host) -> Option<i32> {
    Some(current(host)?.index as i32)
}

/// The text with its tokens as they are written. We assume that one from a talk table is found for any language.
#[nwnx(Dialog)]
fn get_current_node_text(host: &Host, language: i32, is_female: bool) -> Option<Bytes> {
    let text = current(host)?.text(host);
    let find = |is_female| text.texts.iter().find(|own| own.0 == text_key(language, is_female));
    let own = find(is_female).or_else(|| find(false)).map(|own| own.1.clone());
    own.or_else(|| host.world.tables.talk(text.reference?.cast_signed(), is_female.into()))
}

/// The text lasts until the conversation ends. An action runs after its node is shown, so set it in a condition.
#[nwnx(Dialog, logged)]
fn set_current_node_text(host: &mut Host, new: Bytes, language: i32, is_female: bool) -> Option<()> {
    const LANGUAGES: std::ops::RangeInclusive<i32> = 0..=255;
    let mut text = current(host).filter(|_| LANGUAGES.contains(&language))?.text(host).clone();
    text.texts.retain(|own| own.0 != text_key(language, is_female));
    text.texts.push((text_key(language, is_female), new));
    host.running.dialog.as_mut()?.node.as_mut()?.new_text = Some(text);
    Some(())
}

/// We assume that the conversation is broken off, as when its player walks away.
#[nwnx(Dialog, logged)]
fn end(host: &mut Host, member: ObjectId) {
    host.world.dialogs().abort(member);
}
