//! What keeps a world's statements inside its scratch database.
//!
//! A statement is passed on only if it is of a kind that works on tables, has no word that reaches files or the server
//! itself, and names no other database. The world's own name for its database becomes the scratch one's.

use crate::Result;
use crate::error::refuse;
use crate::syntax::is_among;
use crate::syntax::script::{Lexeme, lexemes, unquoted, without_comments};
use crate::world_database::WorldDatabase;

/// What the name of every scratch database starts with.
pub(super) const SCRATCH_PREFIX: &str = "nwhost_scratch_";

const VERBS: &str = "ANALYZE BEGIN CALL CHECK COMMIT DELETE DESC DESCRIBE DO EXPLAIN INSERT LOCK OPTIMIZE RELEASE REPLACE \
    ROLLBACK SAVEPOINT SELECT SET SHOW TRUNCATE UNLOCK UPDATE VALUES WITH";
/// The verbs that take some kind of object, and are safe only with [`OWN_OBJECTS`].
const DEFINING_VERBS: &str = "ALTER CREATE DROP RENAME START";
const OWN_OBJECTS: &str = "TABLE TABLES INDEX VIEW TRIGGER PROCEDURE FUNCTION SEQUENCE TRANSACTION";
/// The keywords after which columns are named.
const COLUMN_CLAUSES: &str = "SELECT WHERE HAVING BY SET ON";
/// The keywords after which tables or sequences are named, apart from `FROM`, `JOIN` and `INTO`.
const TABLE_CLAUSES: &str = "UPDATE DELETE TABLE USING FOR NEXTVAL SETVAL LASTVAL";
/// Phrases that leave the database, wherever they stand: a procedure's body may have any statement.
#[rustfmt::skip]
const FORBIDDEN: &[&str] = &[
    "INTO OUTFILE", "INTO DUMPFILE", "LOAD_FILE (", "LOAD DATA", "LOAD XML", "DATA DIRECTORY", "INDEX DIRECTORY",
    "EXECUTE IMMEDIATE", "@ GLOBAL", "@ PERSIST",
    "@ PERSIST_ONLY", "SET STATEMENT", "SET ROLE", "DEFAULT ROLE", "PASSWORD FOR", "GRANT", "REVOKE", "KILL",
    "CREATE DATABASE", "CREATE SCHEMA", "REPLACE DATABASE", "REPLACE SCHEMA", "ALTER DATABASE", "ALTER SCHEMA",
    "DROP DATABASE", "DROP SCHEMA", "CREATE USER", "ALTER USER", "RENAME USER", "DROP USER",
];

pub(super) struct Guard {
    pub(super) world: WorldDatabase,
    pub(super) scratch: String,
    /// The server's other databases, in lower case.
    pub(super) others: Vec<String>,
}

impl Guard {
    /// A result with the world's name for its database, since the scratch one's differs in each run.
    pub(super) fn as_the_world_knows(&self, value: Vec<u8>) -> Vec<u8> {
        if value == self.scratch.as_bytes() { self.world.name().into() } else { value }
    }

    /// The statement that the server is sent in the place of one of the world's.
    pub(super) fn confine(&self, sql: &str) -> Result<String> {
        let sql = &*without_comments(sql);
        let lexemes: Vec<_> = lexemes(sql).collect();
        let word = |at: usize| match lexemes.get(at) {
            Some((Lexeme::Word | Lexeme::Sign, span)) => &sql[span.clone()],
            _ => "",
        };
        let words = Vec::from_iter((0..lexemes.len()).map(word));
        check_words(&words)?;

        let (mut confined, mut copied) = (String::new(), 0);
        let (shows, are_columns) = (word(0).eq_ignore_ascii_case("SHOW"), places_of_columns(&words));
        let asks_about_tables = sql.to_ascii_lowercase().contains("information_schema");
        for (at, (lexeme, span)) in lexemes.iter().enumerate() {
            let name = unquoted(&sql[span.clone()]);
            let names_column = are_columns[at] && ![".", "("].contains(&word(at + 3));
            let is_qualifier = word(at + 1) == "." && !names_column
                || shows && is_among(word(at.wrapping_sub(1)), "FROM IN");
            if asks_about_tables && *lexeme == Lexeme::Text && self.world.is(name.trim_matches(['\'', '"'])) {
                confined.extend([&sql[copied..span.start], "'", &self.scratch, "'"]);
                copied = span.end;
            } else if !is_qualifier || !matches!(lexeme, Lexeme::Word | Lexeme::QuotedName) {
                continue;
            } else if self.world.is(&name) {
                confined.extend([&sql[copied..span.start], &self.scratch]);
                copied = span.end;
            } else if self.others.contains(&name.to_lowercase())
                || name.to_lowercase().starts_with(SCRATCH_PREFIX)
            {
                self.world.check(&name)?;
            }
        }
        Ok(confined + &sql[copied..])
    }
}

/// For each word, whether `a.b` there is surely a table's column, and not a database's table.
fn places_of_columns<'w>(words: &[&'w str]) -> Vec<bool> {
    let is_query =
        words.first().is_some_and(|verb| is_among(verb, "SELECT INSERT REPLACE UPDATE DELETE WITH"));
    // The keyword that began the clause, within each open bracket.
    let mut clauses = vec![""];
    let mut place = |at: usize, word: &'w str| {
        let (before, clause) =
            (|back: usize| words.get(at.wrapping_sub(back)).unwrap_or(&""), clauses.pop().unwrap_or(""));
        match word {
            "(" => clauses.extend([clause, if is_among(clause, "ON") { "WHERE" } else { clause }]),
            ")" => {}
            // A server finds the keyword in `1e0from` too.
            _ if ["FROM", "JOIN", "INTO"].iter().any(|end| word.to_ascii_uppercase().ends_with(end)) => {
                clauses.push("FROM")
            }
            "," if is_among(clause, "ON") => clauses.push("FROM"),
            _ if is_among(before(1), ". @") || is_among(word, "BY") && is_among(before(2), "FOR") => {
                clauses.push(clause)
            }
            _ if is_among(word, "UPDATE") && is_among(before(1), "KEY") => clauses.push("SET"),
            _ if is_among(word, COLUMN_CLAUSES) || is_among(word, TABLE_CLAUSES) => clauses.push(word),
            _ => clauses.push(clause),
        }
        is_query && is_among(clause, COLUMN_CLAUSES)
    };
    words.iter().enumerate().map(|(at, word)| place(at, word)).collect()
}

fn check_words(words: &[&str]) -> Result<()> {
    let has = |phrase: &str| {
        let phrase: Vec<_> = phrase.split(' ').collect();
        words
            .windows(phrase.len())
            .any(|run| run.iter().zip(&phrase).all(|(word, own)| word.eq_ignore_ascii_case(own)))
    };
    let verb = words.iter().find(|word| **word != "(").copied().unwrap_or_default();
    let defines = is_among(verb, DEFINING_VERBS);
    // Before the kind of object there is room only for `OR REPLACE`, and for how and as whom a view runs.
    let object = words
        .iter()
        .find(|word| is_among(word, OWN_OBJECTS) || is_among(word, "USER ROLE SERVER EVENT SLAVE REPLICA"));
    // Only a procedure or a trigger has statements after its first.
    let has_more =
        words.iter().rposition(|word| *word != ";").is_some_and(|last| words[..last].contains(&";"));
    let has_body = defines && object.is_some_and(|object| is_among(object, "TRIGGER PROCEDURE FUNCTION"));
    let prepares = words.windows(3).any(|run| is_among(run[0], "PREPARE") && is_among(run[2], "FROM"));
    let sets_global = words.windows(4).any(|run| {
        is_among(run[0], "SET ,")
            && is_among(run[1], "GLOBAL PERSIST PERSIST_ONLY")
            && is_among(run[3], "= : . ISOLATION READ")
    });
    let reason = match FORBIDDEN.iter().find(|phrase| has(phrase)) {
        Some(phrase) => phrase.trim_matches([',', '@', '(', ' ']),
        None if sets_global => "SET GLOBAL",
        None if prepares => "PREPARE",
        None if is_among(verb, "SET") && has("SET PASSWORD") => "SET PASSWORD",
        None if defines && has("SONAME") => "SONAME",
        None if has_more && !has_body => {
            refuse!("You have an error in your SQL syntax: a query is one statement")
        }
        None if defines && object.is_some_and(|object| is_among(object, OWN_OBJECTS))
            || is_among(verb, VERBS) =>
        {
            return Ok(());
        }
        None => verb,
    };
    refuse!("nwhost sends a server only statements on the scratch database's tables, and `{reason}` is none")
}
