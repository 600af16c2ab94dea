//! The name that a world has for its one database. Dumps and scripts use it, and it stands for ours.

use crate::Result;
use crate::error::refuse;
use crate::syntax::is_among;
use crate::syntax::script::{Lexeme, lexemes, unquoted};

/// The name from `NWNX_SQL_DATABASE`, or else the first that a statement has chosen.
#[derive(Clone)]
pub(crate) struct WorldDatabase(pub(crate) Option<String>);

impl WorldDatabase {
    /// What `DATABASE()` gives.
    pub(crate) fn name(&self) -> &str {
        self.0.as_deref().unwrap_or("nwhost")
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        self.0.as_deref() == Some(name)
    }

    /// Whether a statement only makes or chooses the world's database, which leaves nothing to do. A dump may begin by
    /// dropping it, while it is still empty.
    pub(crate) fn is_chosen_by(&mut self, sql: &str, is_fixture: bool) -> Result<bool> {
        let mut words =
            lexemes(sql).filter(|(lexeme, _)| *lexeme != Lexeme::Sign).map(|(_, span)| &sql[span]);
        let verb = words.next().unwrap_or_default();
        let is_about_database = is_among(verb, "USE")
            || is_among(verb, "CREATE DROP")
                && words.next().is_some_and(|it| is_among(it, "DATABASE SCHEMA"));
        if !is_about_database {
            return Ok(false);
        } else if is_among(verb, "DROP") && !is_fixture {
            refuse!("a script cannot drop a database here");
        }
        let name = unquoted(words.find(|word| !is_among(word, "IF NOT EXISTS")).unwrap_or_default());
        self.0.get_or_insert_with(|| name.clone());
        self.check(&name).map(|()| true)
    }

    /// Fails for the name of any other database.
    pub(crate) fn check(&self, name: &str) -> Result<()> {
        if !self.is(name) {
            refuse!(
                "a world has one database here, and `{name}` is another. If it is the world's own, set \
                 NWNX_SQL_DATABASE to it under [env] in module.toml"
            );
        }
        Ok(())
    }
}
