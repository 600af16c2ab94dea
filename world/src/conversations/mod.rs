//! Who is conversing with whom, and how far they have got.
//! The host walks the dialogue, since every step of that runs scripts.

pub(crate) mod beginnings;
mod endings;
pub(crate) mod listen_patterns;
pub(crate) mod speech;
pub(crate) mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use nwhost_formats::Localized;
use nwhost_formats::dialog::{Dialog, Link, Node, Once};
use nwhost_types::{Bytes, Census, Dialect, ObjectId, ResRef, Weigh, weigh};
use smallvec::SmallVec;

use crate::{Field, LogKind, Readers, TICK_MS, Task, Volume, Work, World};

/// NPCs answer each other "after a short delay" (Lexicon, GetPCSpeaker). We assume this one.
const NPC_LINE_MS: u64 = 3000;

/// The conversations that are under way, and what outlasts them: the nodes that may be said only once, and the custom
/// tokens. An object may own several conversations at a time, and answers in one.
#[derive(Clone, Default)]
pub struct Conversations {
    open: BTreeMap<ConversationId, Conversation>,
    /// Each object's conversations. The last is the one that took a step last.
    by_member: BTreeMap<ObjectId, ConversationIds>,
    begun: u64,
    /// The nodes that are said once, by owner. The module stands for the whole game.
    said: BTreeSet<(ObjectId, ResRef, usize)>,
    tokens: BTreeMap<i32, Bytes>,
    personal_tokens: BTreeMap<i32, BTreeMap<ObjectId, Bytes>>,
}

type ConversationIds = SmallVec<[ConversationId; 2]>;

/// Names a conversation. No two of one world ever share an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConversationId(u64);

/// One run of a dialog.
#[derive(Clone)]
pub struct Conversation {
    pub id: ConversationId,
    pub name: ResRef,
    pub dialog: Arc<Dialog>,
    /// Whom its scripts run on.
    pub owner: ObjectId,
    /// Who answers: a player, or an NPC that takes each first reply. It may be the owner.
    pub partner: ObjectId,
    /// The last line, with its tokens filled in.
    pub line: Bytes,
    /// What the player is offered. None can be chosen while it is paused.
    pub replies: Vec<Reply>,
    pub(crate) stage: Stage,
    last_said: Option<Said>,
    /// Whether nothing can follow but one reply that leads nowhere.
    is_at_last_line: bool,
    is_paused: bool,
    /// Whether it waits for an NPC to finish what it says to another.
    is_speaking: bool,
    is_broken_off: bool,
    /// How far apart the two may move, in metres. There is no limit if they began in different areas.
    leash: Option<f32>,
    said: BTreeSet<usize>,
    /// The texts that NWNX has given nodes, for the rest of this conversation.
    texts: BTreeMap<usize, Localized>,
}

/// What a node was said as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Said {
    Line,
    /// An opening line with no replies, for which the game opens no window.
    OneLiner,
    Reply,
}

impl Conversation {
    /// Whether the conversation can still go on. It cannot once it has been broken off, or while its last script runs.
    pub fn is_ongoing(&self) -> bool {
        !self.is_broken_off && !matches!(self.stage, Stage::End { is_aborted: true } | Stage::Ending { .. })
    }

    /// Who answers, as scripts see it. The action of a one-liner sees nobody (measured by OpenWinter).
    pub fn pc_speaker(&self) -> Option<ObjectId> {
        let is_hidden = self.last_said == Some(Said::OneLiner) && !matches!(self.stage, Stage::Ending { .. });
        (!is_hidden).then_some(self.partner)
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// A node's text, before its tokens are filled in.
    pub fn text(&self, node: usize) -> &Localized {
        self.texts.get(&node).unwrap_or(&self.dialog.nodes[node].text)
    }

    /// How the world remembers a link that stays closed beyond this conversation.
    fn key_of(&self, link: &Link) -> Option<(ObjectId, ResRef, usize)> {
        match link.once? {
            Once::PerConversation => None,
            Once::PerOwner => Some((self.owner, self.name, link.node)),
            Once::PerGame => Some((ObjectId::MODULE, self.name, link.node)),
        }
    }
}

/// A reply that a player is offered.
#[derive(Clone, Debug)]
pub struct Reply {
    pub text: Bytes,
    pub link: Link,
}

/// What a conversation does next.
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// The owner answers this reply, or else opens.
    Line(Option<usize>),
    /// The player is offered the replies to this line.
    Offer(usize),
    Wait,
    Reply(Box<Link>),
    End {
        is_aborted: bool,
    },
    /// Its last script is running.
    Ending {
        is_aborted: bool,
    },
}

impl Conversations {
    /// The conversation that an object takes part in. Of several, it is the one that took a step last.
    pub fn of(&self, id: ObjectId) -> Option<&Conversation> {
        self.get(*self.by_member.get(&id)?.last()?)
    }

    /// The conversation in which an object answers.
    pub fn answered_by(&self, id: ObjectId) -> Option<&Conversation> {
        self.by_member.get(&id)?.iter().filter_map(|&id| self.get(id)).find(|it| it.partner == id)
    }

    pub fn get(&self, id: ConversationId) -> Option<&Conversation> {
        self.open.get(&id)
    }

    /// Hands out a conversation's next step, unless it must wait.
    pub fn take_stage(&mut self, id: ConversationId) -> Option<Stage> {
        let conversation = self.open.get_mut(&id)?;
        let is_held = conversation.is_ongoing() && (conversation.is_paused || conversation.is_speaking);
        let next = match conversation.stage {
            Stage::Wait | Stage::Ending { .. } => return None,
            _ if is_held => return None,
            Stage::End { is_aborted } => Stage::Ending { is_aborted },
            _ => Stage::Wait,
        };
        let (stage, owner) = (std::mem::replace(&mut conversation.stage, next), conversation.owner);
        self.list_last(owner, id);
        Some(stage)
    }

    /// Moves a conversation on, unless a script has ended it meanwhile.
    pub fn set_stage(&mut self, id: ConversationId, stage: Stage) {
        if let Some(conversation) = self.ongoing(id) {
            conversation.stage = stage;
        }
    }

    /// Gives a node another text for the rest of a conversation.
    pub fn set_text(&mut self, id: ConversationId, node: usize, text: Localized) {
        self.open.get_mut(&id).map(|conversation| conversation.texts.insert(node, text));
    }

    /// Whether a link is closed because its node has been said.
    pub fn is_spent(&self, id: ConversationId, link: &Link) -> bool {
        self.get(id).is_some_and(|conversation| match conversation.key_of(link) {
            Some(key) => self.said.contains(&key),
            None => link.once.is_some() && conversation.said.contains(&link.node),
        })
    }

    /// Holds an object's conversation before its next step.
    pub fn pause(&mut self, member: ObjectId) {
        if let Some(conversation) = self.of(member).map(|it| it.id).and_then(|id| self.ongoing(id)) {
            conversation.is_paused = true;
        }
    }

    /// Lets a conversation between NPCs go on, once a line has had its time.
    pub(crate) fn finish_line(&mut self, id: ConversationId) -> Option<Work> {
        self.ongoing(id)?.is_speaking = false;
        Some(Work::Converse(id))
    }

    fn ongoing(&mut self, id: ConversationId) -> Option<&mut Conversation> {
        self.open.get_mut(&id).filter(|conversation| conversation.is_ongoing())
    }

    #[inline]
    fn ids_of(&self, member: ObjectId) -> ConversationIds {
        self.by_member.get(&member).cloned().unwrap_or_default()
    }

    fn list_last(&mut self, member: ObjectId, id: ConversationId) {
        let ids = self.by_member.entry(member).or_default();
        ids.retain(|other| *other != id);
        ids.push(id);
    }

    fn insert(&mut self, conversation: Conversation) {
        self.list_last(conversation.owner, conversation.id);
        self.list_last(conversation.partner, conversation.id);
        self.open.insert(conversation.id, conversation);
    }

    fn remove(&mut self, id: ConversationId) -> Option<Conversation> {
        let conversation = self.open.remove(&id)?;
        for member in [conversation.owner, conversation.partner] {
            let mut ids = self.by_member.remove(&member).unwrap_or_default();
            ids.retain(|other| *other != id);
            if !ids.is_empty() {
                self.by_member.insert(member, ids);
            }
        }
        Some(conversation)
    }
}

subsystem! {
    /// Says a dialog's lines, offers its replies, and ends it.
    pub struct Dialogs = dialogs();
    changes objects: Objects, scheduler: Scheduler, log: Log, conversations: Conversations,
        cutscenes: Cutscenes;
    reads tables: Tables, players: Players, effects: EffectState;
    used by Inventories, Lifecycle;
}

impl Dialogs<'_> {
    /// Lets a player choose among some links. An NPC takes the first. With none, the conversation ends.
    pub fn offer_replies(&mut self, id: ConversationId, links: Vec<Link>) -> Option<()> {
        let conversation = self.conversations.ongoing(id)?;
        let (dialog, player) = (Arc::clone(&conversation.dialog), conversation.partner);
        conversation.is_at_last_line = is_last_line(&dialog, &links);
        let Some(first) = links.first() else {
            conversation.stage = Stage::End { is_aborted: false };
            return None;
        };
        if !self.objects.is_player(player) {
            conversation.stage = Stage::Reply(Box::new(first.clone()));
            return None;
        }
        let conversation = self.conversations.get(id)?;
        let reply = |link: Link| {
            let node = &dialog.nodes[link.node];
            let text = match self.tokens().node_text(conversation.text(link.node), player) {
                text if !text.is_empty() => text,
                _ if node.links.is_empty() => "[End]".into(),
                _ => "[Continue]".into(),
            };
            Reply { text, link }
        };
        let replies: Vec<_> = links.into_iter().map(reply).collect();
        let code_page = self.objects.code_page();
        let texts = || replies.iter().map(|reply| Field::Text(code_page.text(reply.text.clone()))).collect();
        self.log().report(LogKind::Offer, player, |_| [("replies", Some(Field::List(texts())))]);
        self.conversations.ongoing(id)?.replies = replies;
        Some(())
    }

    /// Has a player pick one of the replies on offer, counting from 0. Gives nothing if there is no such reply.
    pub fn choose_reply(&mut self, player: ObjectId, index: usize) -> Option<()> {
        let id = self.conversations.answered_by(player)?.id;
        let conversation =
            self.conversations.ongoing(id).filter(|it| !it.is_paused && index < it.replies.len())?;
        conversation.stage =
            Stage::Reply(Box::new(std::mem::take(&mut conversation.replies).swap_remove(index).link));
        self.scheduler.post(0, ObjectId::MODULE, Task::Converse(id));
        Some(())
    }

    /// Lets the conversation go on that has been paused the longest of an object's.
    pub(crate) fn resume(&mut self, member: ObjectId) -> Option<()> {
        let mut own =
            self.conversations.ids_of(member).into_iter().filter_map(|id| self.conversations.get(id));
        let &Conversation { id, owner, partner, .. } = own.find(|it| it.is_paused && it.is_ongoing())?;
        self.cutscenes.forget_pause(id);
        let leash = self.allowed_distance(owner, partner);
        let conversation = self.conversations.ongoing(id)?;
        (conversation.is_paused, conversation.leash) = (false, leash);
        self.scheduler.post(0, ObjectId::MODULE, Task::Converse(id));
        self.foresee_parting(id);
        Some(())
    }

    /// The owner, or else the nearest to it that has a tag.
    fn speaker(&mut self, owner: ObjectId, tag: &[u8]) -> Option<ObjectId> {
        if tag.is_empty() || self.objects.tag(owner) == Some(tag) {
            return Some(owner);
        }
        let near = self.objects.with_tag(tag).filter_map(|id| Some((self.objects.distance(owner, id)?, id)));
        let nearest = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
        if nearest.is_none() {
            self.log().trace(owner, |objects| {
                format!("the speaker \"{}\" is not in the area", objects.code_page().readable(tag))
            });
        }
        nearest
    }
}

impl World {
    /// Says the line or reply that a link leads to. Gives nothing if the conversation is over, or the speaker absent.
    pub fn say_node(&mut self, id: ConversationId, link: &Link, is_reply: bool) -> Option<()> {
        let is_ee = self.objects.dialect() == Dialect::Ee;
        let conversation = self.conversations.ongoing(id)?;
        let (dialog, name) = (Arc::clone(&conversation.dialog), conversation.name);
        let (owner, partner, key) = (conversation.owner, conversation.partner, conversation.key_of(link));
        let node = &dialog.nodes[link.node];
        let said = match conversation.last_said {
            _ if is_reply => Said::Reply,
            None if is_ee && node.links.is_empty() => Said::OneLiner,
            _ => Said::Line,
        };
        conversation.last_said = Some(said);
        conversation.is_at_last_line =
            if is_reply { node.links.is_empty() } else { is_last_line(&dialog, &node.links) };
        conversation.said.insert(link.node);
        self.conversations.said.extend(key);
        let speaker = if is_reply { partner } else { self.dialogs().speaker(owner, &node.speaker)? };
        let text = self.tokens().node_text(self.conversations.get(id)?.text(link.node), partner);
        if said == Said::OneLiner {
            // It is ordinary speech and raises no quest (measured by OpenWinter), and only a creature says it
            // (Lexicon, ActionStartConversation).
            if !text.is_empty() && self.objects.creature(speaker).is_some() {
                self.speech().speak(speaker, &text, Volume::Talk);
            }
            return Some(());
        }
        self.raise_quest_of(node, partner);
        if !text.is_empty() {
            let field = ("dialogue", Field::Text(name.to_string().as_str().into()));
            self.log().write(LogKind::Speak, speaker, &text, vec![field]);
        }
        let conversation = self.conversations.ongoing(id)?;
        if !self.objects.is_player(partner) {
            conversation.is_speaking = true;
            let duration_ms = if text.is_empty() { TICK_MS } else { NPC_LINE_MS };
            self.scheduler.post(duration_ms, ObjectId::MODULE, Task::FinishLine(id));
        }
        if !is_reply {
            conversation.line = text;
        }
        Some(())
    }

    /// We assume that this is `AddJournalQuestEntry` with its defaults.
    fn raise_quest_of(&mut self, node: &Node, partner: ObjectId) {
        if let Some((quest, state)) = &node.journal {
            self.journals().add_entry(Readers::Party(partner), quest, *state, false);
        }
    }
}

/// Whether a line with these replies is a last line: it has none, or one that leads nowhere.
fn is_last_line(dialog: &Dialog, replies: &[Link]) -> bool {
    match replies {
        [] => true,
        [only] => dialog.nodes[only.node].links.is_empty(),
        _ => false,
    }
}

weigh! {
    Conversations { open, tokens, personal_tokens }
    ConversationId {}
}

impl Weigh for Conversation {
    fn weigh(&self, census: &mut Census) {
        self.texts.values().flat_map(|text| &text.texts).for_each(|(_, text)| text.weigh(census));
    }
}
