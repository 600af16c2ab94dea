//! Narrowing the readable log by kind, by tag and by text.

use std::fmt::{self, Display};

use nwhost_world::{Entry, Field, Label, LogKind, LogKinds, World};

use super::Sentence;

/// Chooses entries of the log. An entry must pass each part, and a part that is empty passes all.
#[derive(Clone, Debug)]
pub struct Filter {
    pub kinds: LogKinds,
    /// Tags or labels, of the entry's object or of any other that it names.
    pub tags: Vec<Pattern>,
    /// A pattern for the line without its time.
    pub text: Option<Pattern>,
}

/// Text in which `*` stands for any run of characters.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    is_whole: bool,
}

impl Default for Filter {
    /// The filter for what players would notice.
    fn default() -> Self {
        use LogKind::{Call, End, Error, Load, Message, Offer, Print, Speak};
        Self {
            kinds: [Speak, Offer, Message, Print, Error, Call, End, Load].into_iter().collect(),
            tags: Vec::new(),
            text: None,
        }
    }
}

impl Filter {
    /// Reads names of kinds with commas between them. `all` is every kind but the trace, which no golden log holds.
    pub fn parse_kinds(list: &str) -> Result<LogKinds, String> {
        let kinds = || LogKind::ALL.iter().copied().filter(|&kind| kind != LogKind::Trace);
        list.split(',').map(str::trim).try_fold(LogKinds::NONE, |sum, name| {
            let named: LogKinds = kinds().filter(|kind| name == "all" || name == kind.name()).collect();
            if named == LogKinds::NONE {
                let names: Vec<_> = kinds().map(LogKind::name).collect();
                return Err(format!(
                    "no kind of event is called `{name}`; there are all, {}",
                    names.join(", ")
                ));
            }
            Ok(sum.union(named))
        })
    }

    /// A sentence for each of its tags that no object of a world has ever had, and that can therefore keep no line.
    pub fn unknown_tags(&self, world: &World) -> Vec<String> {
        let unknown = self.tags.iter().filter(|tag| !world.may_have_had_tag(|name| tag.matches(name)));
        let sentence = |tag: &Pattern| {
            let lower = Pattern::whole(&tag.text.to_lowercase());
            let differs_in_case = world.may_have_had_tag(|name| lower.matches(&name.to_lowercase()));
            let hint = if differs_in_case { "; letter case counts in tags" } else { "" };
            format!("the tag {tag} matches no object{hint}")
        };
        unknown.map(sentence).collect()
    }

    pub fn admits(&self, entry: &Entry) -> bool {
        let others = entry
            .fields
            .iter()
            .filter_map(|field| if let Field::Object(label) = &field.1 { Some(label) } else { None });
        let is_wanted = |label: &Label| {
            let names = [label.tag.to_string(), label.to_string()];
            self.tags.iter().any(|tag| names.iter().any(|name| tag.matches(name)))
        };
        self.kinds.contains(entry.kind)
            && (self.tags.is_empty() || entry.object.iter().chain(others).any(is_wanted))
            && self.text.as_ref().is_none_or(|pattern| pattern.matches(&Sentence(entry).to_string()))
    }
}

impl Pattern {
    /// A pattern that may be found anywhere in a text.
    pub fn anywhere(text: &str) -> Self {
        Self { text: text.into(), is_whole: false }
    }

    /// A pattern that must cover a text.
    pub fn whole(text: &str) -> Self {
        Self { text: text.into(), is_whole: true }
    }

    pub fn matches(&self, text: &str) -> bool {
        let mut parts = self.text.split('*');
        let middle = match self.is_whole.then(|| (parts.next().unwrap_or_default(), parts.next_back())) {
            None => Some(text),
            Some((only, None)) => return text == only,
            Some((first, Some(last))) => text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)),
        };
        middle
            .and_then(|middle| parts.try_fold(middle, |rest, part| Some(rest.split_once(part)?.1)))
            .is_some()
    }
}

impl Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_run() {
        for (pattern, text, anywhere, whole) in [
            ("", "bread", true, false),
            ("read", "bread", true, false),
            ("bread", "bread", true, true),
            ("Bread", "bread", false, false),
            ("*", "", true, true),
            ("b*d", "bread", true, true),
            ("r*a", "bread", true, false),
            ("a*r", "bread", false, false),
            ("ab*ba", "aba", false, false),
            ("*e*", "bread", true, true),
        ] {
            let found = [Pattern::anywhere(pattern), Pattern::whole(pattern)].map(|it| it.matches(text));
            assert_eq!(found, [anywhere, whole], "{pattern:?} in {text:?}");
        }
    }
}
