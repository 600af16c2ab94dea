//! The log as a story, one line an entry. It holds no ids and no folders, so it is the same on every machine.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::Path;

use nwhost_types::Encoded;
use nwhost_world::{Entry, Field, LogKind};

/// Game time as hours, minutes and seconds.
pub struct Time(pub u64);

/// An entry as one line of the readable log, after its game time.
pub fn line(entry: &Entry) -> String {
    escape(&format!("{}  {}", Time(entry.at_ms), Sentence(entry))).into()
}

/// An entry's line under the time of day. What a script prints stands alone, as narration, and all else is set in.
pub fn story_line(entry: &Entry) -> String {
    let told = match (entry.kind, &entry.text) {
        (LogKind::Print, Some(text)) => text.readable(),
        _ => format!("  {}", Sentence(entry)),
    };
    escape(&format!("{:02}:{:02}  {told}", entry.minute_of_day / 60, entry.minute_of_day % 60)).into()
}

/// Escapes control characters, so that text stays on its line and cannot drive a terminal.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let escaped = |character: char| match character {
        '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ if character.is_control() => format!("\\x{:02x}", u32::from(character)),
        _ => character.to_string(),
    };
    text.chars().map(escaped).collect()
}

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, milliseconds) = (self.0 / 1000, self.0 % 1000);
        write!(f, "{}:{:02}:{:02}.{milliseconds:03}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}

/// An entry without its time, and with its control characters as they are.
pub struct Sentence<'a>(pub &'a Entry);

impl Display for Sentence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Entry { kind, object, text, fields, .. } = self.0;
        let who = object.as_ref().map_or_else(|| "nobody".into(), ToString::to_string);
        let text = text.as_ref().map(Encoded::readable).unwrap_or_default();
        let field =
            |name| fields.iter().find(|field| field.0 == name).map(|field| Shown(&field.1).to_string());
        match kind {
            LogKind::Speak => match field("volume") {
                Some(volume) => write!(f, "{who} ({volume}): \"{text}\""),
                None => write!(f, "{who}: \"{text}\""),
            },
            LogKind::Message | LogKind::Print => write!(f, "{who} {} \"{text}\"", verb(*kind)),
            LogKind::Offer => {
                write!(f, "{who} {}:", verb(*kind))?;
                let Some((_, Field::List(replies))) = fields.first() else { return Ok(()) };
                replies
                    .iter()
                    .zip(1..)
                    .try_for_each(|(reply, number)| write!(f, " {number}. \"{}\"", Shown(reply)))
            }
            LogKind::Call | LogKind::Stub => write!(f, "{who} {} {text}", verb(*kind)),
            LogKind::Error | LogKind::SqlError | LogKind::Trace => {
                match field("script") {
                    Some(script) => write!(f, "{who} {} {script}: {text}", verb(*kind))?,
                    None => write!(f, "{} {who}: {text}", verb(*kind))?,
                }
                let (Some(file), Some(line)) = (field("file"), field("line")) else { return Ok(()) };
                write!(f, " ({}:{line})", Path::new(&file).file_name().unwrap_or_default().display())
            }
            _ => {
                write!(f, "{who} {}", verb(*kind))?;
                for (name, value) in fields {
                    let unit = if *name == "ms" { " ms" } else { "" };
                    write!(f, "{}{}{unit}", lead_in(*kind, name), Shown(value))?;
                }
                if text.is_empty() { Ok(()) } else { write!(f, ": {text}") }
            }
        }
    }
}

fn verb(kind: LogKind) -> &'static str {
    match kind {
        LogKind::Speak => "says",
        LogKind::Message => "is told",
        LogKind::Print => "prints",
        LogKind::Error => "fails in",
        LogKind::SqlError => "has a query fail in",
        LogKind::Call | LogKind::Stub => "calls",
        LogKind::Create => "is created",
        LogKind::Destroy => "is destroyed",
        LogKind::Join => "joins",
        LogKind::Leave => "quits",
        LogKind::Enter => "enters",
        LogKind::Exit => "leaves",
        LogKind::Walk => "walks",
        LogKind::Halt => "stops",
        LogKind::Arrive => "arrives",
        LogKind::Jump => "jumps",
        LogKind::Blocked => "is blocked by",
        LogKind::Open => "opens",
        LogKind::Close => "closes",
        LogKind::Lock => "locks",
        LogKind::Unlock => "unlocks",
        LogKind::Use => "uses",
        LogKind::Sit => "sits on",
        LogKind::Animate => "plays",
        LogKind::Acquire => "gets",
        LogKind::Lose => "loses",
        LogKind::Equip => "equips",
        LogKind::Unequip => "unequips",
        LogKind::Activate => "activates",
        LogKind::Converse => "talks to",
        LogKind::Offer => "may reply",
        LogKind::Part => "stops talking to",
        LogKind::Attack => "attacks",
        LogKind::Cast => "casts",
        LogKind::Damage => "takes damage",
        LogKind::Die => "dies",
        LogKind::Save => "saves",
        LogKind::Effect => "gains",
        LogKind::EffectEnd => "is rid of",
        LogKind::Visual => "shows",
        LogKind::Experience => "gets experience",
        LogKind::Level => "reaches",
        LogKind::Journal => "gets journal",
        LogKind::End => "ends the game",
        LogKind::Load => "is loaded anew",
        LogKind::Clock => "sets the clock",
        LogKind::ActionFailed => "gives up",
        LogKind::Trace => "[trace]",
    }
}

/// The words that join a field to its sentence.
fn lead_in(kind: LogKind, field: &str) -> String {
    let words = match (kind, field) {
        (LogKind::Walk, "at") => " from ",
        (LogKind::Arrive, "target") => " by ",
        (LogKind::Jump, "target") => " to ",
        (LogKind::Activate | LogKind::Cast, "target") | (_, "holder") => " on ",
        (_, "target" | "item") => " ",
        (_, "effect") => " ",
        (_, "save") => " by ",
        (_, "roll") => " with ",
        (_, "dc") => " against ",
        (_, "type") => " as ",
        (_, "area" | "ms") => " in ",
        (_, "source") => " from ",
        (_, "amount") => " of ",
        _ => return format!(" {field} "),
    };
    words.into()
}

struct Shown<'a>(&'a Field);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Field::Int(number) => number.fmt(f),
            Field::Text(text) => text.readable().fmt(f),
            Field::Object(label) => label.fmt(f),
            Field::Position(position) => write!(f, "({:.1}, {:.1})", position.x, position.y),
            Field::List(items) => {
                let items: Vec<_> = items.iter().map(|item| Shown(item).to_string()).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}
