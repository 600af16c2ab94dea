//! How a user names some resources: `rat`, `rat.utc`, `nw_it_*` or `*.2da`.

use std::fmt;
use std::str::FromStr;

use nwhost_formats::ResourceType;

/// A resource's name or the start of one, with or without a type. Case is ignored.
#[derive(Clone, Debug)]
pub struct NamePattern {
    name: String,
    is_prefix: bool,
    pub(crate) kind: Option<ResourceType>,
}

impl NamePattern {
    pub fn matches(&self, name: &[u8], kind: ResourceType) -> bool {
        let compared = if self.is_prefix { name.get(..self.name.len()) } else { Some(name) };
        self.kind.is_none_or(|own| own == kind)
            && compared.is_some_and(|name| name.eq_ignore_ascii_case(self.name.as_bytes()))
    }
}

impl FromStr for NamePattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let typed = ResourceType::of_file(text.as_bytes());
        let stem = typed.map_or(text, |(stem, _)| &text[..stem.len()]);
        let name = stem.strip_suffix('*').unwrap_or(stem);
        if stem.is_empty() || name.contains(['*', '.', '/', '\\']) {
            return Err(
                "expected a name such as `rat` or `rat.utc`, or its start, as in `nw_it_*` or `*.2da`".into(),
            );
        }
        Ok(Self { name: name.into(), is_prefix: name != stem, kind: typed.map(|(_, kind)| kind) })
    }
}

impl fmt::Display for NamePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, if self.is_prefix { "*" } else { "" })?;
        self.kind.map_or(Ok(()), |kind| write!(f, ".{}", kind.extension()))
    }
}
