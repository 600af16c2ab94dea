//! What the player reads.

use std::io::{self, Write};

use nwhost_host::log::{Filter, line};
use nwhost_types::ObjectId;
use nwhost_world::{Entry, Field, LogKind, LogKinds};

pub(super) struct Screen {
    /// The kinds of event that are shown whomever they concern.
    general: LogKinds,
    /// The kinds of event that are shown if they name a player, or the object in focus.
    personal: LogKinds,
    pub(super) focus: Option<ObjectId>,
    shows_silent: bool,
    /// The first write that failed.
    pub(super) fault: Option<io::Error>,
}

/// The kinds of event that are worth telling a player about themselves.
pub(super) fn player_events() -> LogKinds {
    use LogKind::{
        Animate, Converse, Create, Destroy, Error, Halt, Join, Offer, Part, Stub, Trace, Visual, Walk,
    };
    let dull =
        [Animate, Converse, Create, Destroy, Error, Halt, Join, Offer, Part, Stub, Trace, Visual, Walk];
    LogKinds::ALL.without(dull.into_iter().collect())
}

impl Default for Screen {
    fn default() -> Self {
        // Replies and failures are shown in full after each command.
        let apart = [LogKind::Offer, LogKind::Error, LogKind::Call].into_iter().collect();
        let general = Filter::default().kinds.without(apart).union(LogKind::Trace.into());
        Self { general, personal: player_events(), focus: None, shows_silent: false, fault: None }
    }
}

impl Screen {
    pub(super) fn show(&mut self, kinds: LogKinds) {
        self.general = self.general.union(kinds);
        self.shows_silent |= kinds.contains(LogKind::Speak);
    }

    pub(super) fn hide(&mut self, kinds: LogKinds) {
        (self.general, self.personal) = (self.general.without(kinds), self.personal.without(kinds));
    }

    pub(super) fn echo(&mut self, entry: &Entry) {
        let others = entry
            .fields
            .iter()
            .filter_map(|(_, it)| if let Field::Object(label) = it { Some(label) } else { None });
        let is_personal =
            entry.object.iter().chain(others).any(|it| it.is_player() || Some(it.id) == self.focus);
        // The stock creature scripts signal to each other by speech that no player hears.
        let is_silent = |(name, it): &(&str, Field)| matches!(it, Field::Text(text) if *name == "volume" && text.bytes.starts_with(b"silent"));
        let is_shown = match is_personal {
            true => self.general.union(self.personal).contains(entry.kind),
            false => self.general.contains(entry.kind) && self.focus.is_none(),
        };
        if is_shown && (self.shows_silent || !entry.fields.iter().any(is_silent)) {
            self.say(&line(entry));
        }
    }

    /// Prints a line, which must have been escaped.
    pub(super) fn say(&mut self, text: &str) {
        if self.fault.is_none() {
            self.fault = writeln!(io::stdout(), "{text}").err();
        }
    }
}
