//! The DLG files of both games.

use std::ops::Range;

use nwhost_types::{CodePage, Value};

use super::{Call, Condition, Dialog, Link, Node, Once};
use crate::{Field, Gff, ResourceType, Result, Struct, malformed};

/// The fields that are not read. NWN2 gives every link a camera, which is most of its files.
const UNWANTED: &[&str] = &["CameraInfo", "AnimList", "Comment", "LinkComment"];

impl Dialog {
    /// Reads the game's binary form, or nasher's JSON.
    pub fn from_gff(bytes: &[u8], code_page: CodePage) -> Result<Self> {
        let root = Gff::parse(bytes, UNWANTED, code_page)?.of_type(ResourceType::DLG)?.root;
        let (lines, replies) = (root.list("EntryList"), root.list("ReplyList"));
        let (to_lines, to_replies) = (0..lines.len(), lines.len()..lines.len() + replies.len());
        let lines = lines.iter().map(|line| Ok(node(line, links(line, "RepliesList", &to_replies)?)));
        let replies = replies.iter().map(|reply| Ok(node(reply, links(reply, "EntriesList", &to_lines)?)));
        Ok(Self {
            starts: links(&root, "StartingList", &to_lines)?,
            nodes: lines.chain(replies).collect::<Result<_>>()?,
            first_reply: to_replies.start,
            is_multiplayer: root.flag("MPCutscene") == Some(true),
            on_end: call(&root, "EndConversation", &[]),
            on_abort: call(&root, "EndConverAbort", &[]),
        })
    }
}

fn node(gff: &Struct, links: Vec<Link>) -> Node {
    let listed = gff.list("ScriptList").iter().filter_map(|item| call(item, "Script", &[]));
    let quest = gff.text("Quest").filter(|quest| !quest.is_empty()).cloned();
    Node {
        text: gff.localized("Text").cloned().unwrap_or_default(),
        speaker: gff.text("Speaker").cloned().unwrap_or_default(),
        actions: call(gff, "Script", gff.list("ActionParams")).into_iter().chain(listed).collect(),
        journal: quest.zip(gff.int("QuestEntry")),
        links,
    }
}

fn links(gff: &Struct, label: &str, targets: &Range<usize>) -> Result<Vec<Link>> {
    let link = |link: &Struct| {
        let index = link.int("Index").unwrap_or_default().cast_unsigned();
        let Some(node) = targets.clone().nth(index as usize) else {
            return malformed(format!("a link in {label} leads to node {index}, of {}", targets.len()));
        };
        let plain = call(link, "Active", link.list("ConditionParams"));
        let plain = plain.map(|call| Condition { call, is_negated: false, is_alternative: false });
        let listed = link.list("ActiveConditiona").iter().filter_map(condition);
        // We assume that the numbers follow the toolset's menu.
        let once = match link.int("ShowOnce") {
            Some(1) => Some(Once::PerConversation),
            Some(2) => Some(Once::PerOwner),
            Some(3) => Some(Once::PerGame),
            _ => None,
        };
        Ok(Link { node, conditions: plain.into_iter().chain(listed).collect(), once })
    };
    gff.list(label).iter().map(link).collect()
}

fn condition(gff: &Struct) -> Option<Condition> {
    Some(Condition {
        call: call(gff, "Script", &[])?,
        is_negated: gff.flag("Not") == Some(true),
        is_alternative: gff.flag("And") == Some(false),
    })
}

fn call(gff: &Struct, label: &str, parameters: &[Struct]) -> Option<Call> {
    let script = Some(gff.text(label)?.trim_ascii()).filter(|name| !name.is_empty())?.into();
    let pair = |pair: &Struct| Some((pair.text("Key")?.clone(), pair.text("Value")?.clone()));
    Some(Call {
        script,
        arguments: gff.list("Parameters").iter().map(argument).collect(),
        parameters: parameters.iter().filter_map(pair).collect(),
        line: None,
    })
}

/// Reads an NWN2 script argument. The field's own type says as much as `ParameterType` does.
fn argument(gff: &Struct) -> Value {
    match gff.field("Parameter") {
        Some(Field::String(text) | Field::ResRef(text)) => Value::String(text.clone()),
        Some(&Field::Float(number)) => Value::Float(number),
        _ => Value::Int(gff.int("Parameter").unwrap_or_default()),
    }
}
