//! Dialogues: lines and replies that lead to each other, from the game's files or from plain text.

mod calls;
mod gff;
mod text;

use nwhost_types::{Bytes, Value};

use crate::Localized;

/// A conversation file. Every link leads to one of the nodes. From the start, lines and replies take turns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialog {
    pub starts: Vec<Link>,
    pub nodes: Vec<Node>,
    /// Where the replies begin among the nodes of a DLG file, which numbers them apart. In plain text it is 0.
    pub first_reply: usize,
    pub on_end: Option<Call>,
    pub on_abort: Option<Call>,
    /// Whether NWN2 shows the dialogue to the whole party.
    pub is_multiplayer: bool,
}

/// A line of the owner's, or a reply of the player's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub text: Localized,
    /// The tag of whoever says a line in the owner's place.
    pub speaker: Bytes,
    pub actions: Vec<Call>,
    /// A quest, and the state that it reaches.
    pub journal: Option<(Bytes, i32)>,
    pub links: Vec<Link>,
}

/// A way to a line or a reply, with the conditions under which it is open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// An index into [`Dialog::nodes`].
    pub node: usize,
    /// The link's conditions, which combine from left to right.
    pub conditions: Vec<Condition>,
    pub once: Option<Once>,
}

/// A call of a `StartingConditional` script that guards a [`Link`].
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub call: Call,
    pub is_negated: bool,
    /// Whether `or` joins the condition to those before, and not `and`.
    pub is_alternative: bool,
}

/// For how long a link stays closed once its node has been said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Once {
    PerConversation,
    PerOwner,
    PerGame,
}

/// A script, and what it is given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub script: Bytes,
    /// The values for the parameters of an NWN2 entry point.
    pub arguments: Vec<Value>,
    /// The named strings for EE's `GetScriptParam`.
    pub parameters: Vec<(Bytes, Bytes)>,
    /// The call's line in a plain text dialogue, counting from 1.
    pub line: Option<u32>,
}

/// What is wrong with a line of plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: u32,
    pub message: String,
}

impl Dialog {
    /// The calls of `StartingConditional` scripts.
    pub fn conditions(&self) -> impl Iterator<Item = &Call> {
        let links = self.starts.iter().chain(self.nodes.iter().flat_map(|node| &node.links));
        links.flat_map(|link| &link.conditions).map(|condition| &condition.call)
    }

    /// The calls of every script that is no condition.
    pub fn actions(&self) -> impl Iterator<Item = &Call> {
        self.nodes.iter().flat_map(|node| &node.actions).chain(&self.on_end).chain(&self.on_abort)
    }
}
