//! MySQL's words: which are reserved, and reading them from a parser.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use sqlparser::ast::{Ident, ObjectName};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Token, TokenWithSpan, Word};

use crate::error::{refuse, unsupported};
use crate::{Error, Result};

/// The words that MariaDB 10.11 refuses as the name of a column, but for those of replication and storage.
const RESERVED: &str = "\
    ACCESSIBLE ADD ALL ALTER ANALYZE AND AS ASC ASENSITIVE BEFORE BETWEEN BIGINT BINARY BLOB BOTH BY CALL \
    CASCADE CASE CHANGE CHAR CHARACTER CHECK COLLATE COLUMN CONDITION CONSTRAINT CONTINUE CONVERT CREATE \
    CROSS CURRENT_DATE CURRENT_ROLE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER CURSOR DATABASES DAY_HOUR \
    DAY_MICROSECOND DAY_MINUTE DAY_SECOND DEC DECIMAL DECLARE DEFAULT DELAYED DELETE DESC DESCRIBE \
    DETERMINISTIC DISTINCT DISTINCTROW DIV DOUBLE DROP DUAL EACH ELSE ELSEIF ENCLOSED ESCAPED EXCEPT EXISTS \
    EXIT EXPLAIN FALSE FETCH FLOAT FLOAT4 FLOAT8 FOR FORCE FOREIGN FROM FULLTEXT GRANT GROUP HAVING \
    HIGH_PRIORITY HOUR_MICROSECOND HOUR_MINUTE HOUR_SECOND IF IGNORE IN INDEX INFILE INNER INOUT \
    INSENSITIVE INSERT INT INT1 INT2 INT3 INT4 INT8 INTEGER INTERSECT INTERVAL INTO IS ITERATE JOIN KEY \
    KEYS KILL LEADING LEAVE LEFT LIKE LIMIT LINEAR LINES LOAD LOCALTIME LOCALTIMESTAMP LOCK LONG LONGBLOB \
    LONGTEXT LOOP LOW_PRIORITY MATCH MAXVALUE MEDIUMBLOB MEDIUMINT MEDIUMTEXT MIDDLEINT MINUTE_MICROSECOND \
    MINUTE_SECOND MOD MODIFIES NATURAL NOT NO_WRITE_TO_BINLOG NULL NUMERIC OFFSET ON OPTIMIZE OPTIONALLY OR \
    ORDER OUT OUTER OUTFILE OVER PARTITION PORTION PRECISION PRIMARY PROCEDURE PURGE RANGE READ READS \
    READ_WRITE REAL RECURSIVE REFERENCES REGEXP RELEASE RENAME REPEAT REPLACE REQUIRE RESIGNAL RESTRICT \
    RETURN RETURNING REVOKE RIGHT RLIKE ROWS ROW_NUMBER SCHEMAS SECOND_MICROSECOND SELECT SENSITIVE \
    SEPARATOR SET SHOW SIGNAL SMALLINT SPATIAL SPECIFIC SQL SQLEXCEPTION SQLSTATE SQLWARNING SQL_BIG_RESULT \
    SQL_CALC_FOUND_ROWS SQL_SMALL_RESULT SSL STARTING STRAIGHT_JOIN TABLE TERMINATED THEN TINYBLOB TINYINT \
    TINYTEXT TO TRAILING TRIGGER TRUE UNDO UNION UNIQUE UNLOCK UNSIGNED UPDATE USAGE USE USING UTC_DATE \
    UTC_TIME UTC_TIMESTAMP VALUES VARBINARY VARCHAR VARCHARACTER VARYING WHEN WHERE WHILE WITH WRITE XOR \
    YEAR_MONTH ZEROFILL \
";
/// The words that are part of a query's grammar, and may be names too.
const CONTEXTUAL: &str = "ANY CURRENT DUPLICATE END ESCAPE FOLLOWING LOCKED NOWAIT PRECEDING ROLLUP ROW SHARE SKIP \
    SOME SQL_NO_CACHE UNBOUNDED UNKNOWN VALUE";
/// The functions that have a grammar of their own between their brackets.
const SPECIAL_FUNCTIONS: &str = "CAST POSITION SUBSTR SUBSTRING TRIM";

/// Fails for a call such as `COUNT (*)`. MySQL knows some functions only if their bracket follows at once.
pub(super) fn check_calls(tokens: &[TokenWithSpan]) -> Result<()> {
    const TIGHT: &str = "ADDDATE BIT_AND BIT_OR BIT_XOR CAST COUNT CURDATE CURTIME DATE_ADD DATE_SUB EXTRACT \
        GROUP_CONCAT MAX MID MIN NOW POSITION SUBDATE SUBSTR SUBSTRING SUM TRIM";
    let mut before = "";
    for run in tokens.windows(3).map(|run| [0, 1, 2].map(|at| &run[at].token)) {
        let word = plain_word(run[0]).unwrap_or_default();
        if matches!(run, [_, Token::Whitespace(_), Token::LParen])
            && is_among(word, TIGHT)
            && !is_among(before, "TABLE EXISTS INTO KEY INDEX UNIQUE ON REFERENCES")
        {
            refuse!("You have an error in your SQL syntax: no space may come between {word} and its bracket");
        } else if !word.is_empty() {
            before = word;
        }
    }
    Ok(())
}

/// Whether a word, in any letter case, is one of some that have spaces between them.
pub(crate) fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|own| own.eq_ignore_ascii_case(word))
}

pub(crate) fn is_reserved(word: &str) -> bool {
    static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| RESERVED.split_whitespace().collect());
    WORDS.contains(&*word.to_ascii_uppercase())
}

/// Makes a plain name of a word that only other databases know. The parser then neither accepts `ILIKE` nor stumbles
/// over a column that is called `top`.
pub(super) fn forget_foreign_keyword(word: &mut Word, is_called: bool) {
    if word.keyword != Keyword::NoKeyword
        && !(is_reserved(&word.value)
            || is_among(&word.value, CONTEXTUAL)
            || is_called && is_among(&word.value, SPECIAL_FUNCTIONS))
    {
        word.keyword = Keyword::NoKeyword;
    }
}

/// The name that an identifier gives. A reserved word must be in backticks.
pub(crate) fn name_of(ident: &Ident) -> Result<&str> {
    if ident.quote_style.is_none() && is_reserved(&ident.value) {
        refuse!(
            "You have an error in your SQL syntax: `{}` is a reserved word, and needs backticks",
            ident.value
        );
    }
    Ok(&ident.value)
}

/// The parts of a name such as `world.heroes`. After a dot, any word is a name.
pub(crate) fn parts_of(name: &ObjectName) -> Result<Vec<&str>> {
    let idents: Vec<_> = name.0.iter().filter_map(|part| part.as_ident()).collect();
    match idents[..] {
        [only] => Ok(vec![name_of(only)?]),
        _ if idents.len() < name.0.len() => unsupported!("the name `{name}`"),
        _ => Ok(idents.iter().map(|ident| &*ident.value).collect()),
    }
}

impl From<ParserError> for Error {
    fn from(error: ParserError) -> Self {
        let cause = match error {
            ParserError::TokenizerError(cause) | ParserError::ParserError(cause) => cause,
            ParserError::RecursionLimitExceeded => {
                return Self::Unsupported("statements that nest so deeply".into());
            }
        };
        Self::Refused(format!(
            "You have an error in your SQL syntax: {cause}. If MySQL takes this statement, run it with --mysql"
        ))
    }
}

/// Reading MySQL's words, of which the parser knows only some as keywords.
pub(super) trait Words {
    /// The next word in upper case, or nothing if a word does not come next.
    fn peek_word(&self) -> String;
    /// Takes a phrase such as `IF NOT EXISTS`, if all of it comes next.
    fn eat(&mut self, phrase: &str) -> bool;
    fn expect(&mut self, phrase: &str) -> Result<()>;
    /// An error for the next token.
    fn unexpected<T>(&self, wanted: &str) -> Result<T>;
    fn name(&mut self) -> Result<String>;
    /// Reads one or more items with commas between them.
    fn list<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>>;
    fn in_brackets<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T>;
    fn next_is(&self, token: &Token) -> bool;
    fn skip_rest(&mut self);

    fn eat_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.eat(phrase))
    }
}

impl Words for Parser<'_> {
    fn peek_word(&self) -> String {
        plain_word(&self.peek_token_ref().token).unwrap_or_default().to_ascii_uppercase()
    }

    fn eat(&mut self, phrase: &str) -> bool {
        let is_next = phrase.split(' ').enumerate().all(|(at, word)| {
            plain_word(&self.peek_nth_token_ref(at).token).is_some_and(|own| own.eq_ignore_ascii_case(word))
        });
        phrase.split(' ').filter(|_| is_next).for_each(|_| self.advance_token());
        is_next
    }

    fn expect(&mut self, phrase: &str) -> Result<()> {
        if self.eat(phrase) { Ok(()) } else { self.unexpected(phrase) }
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        Ok(self.expected_ref(wanted, self.peek_token_ref())?)
    }

    fn name(&mut self) -> Result<String> {
        match &self.peek_token_ref().token {
            Token::Word(_) => name_of(&self.parse_identifier()?).map(Into::into),
            _ => self.unexpected("a name"),
        }
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.consume_token(&Token::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn in_brackets<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect_token(&Token::LParen)?;
        let value = inside(self)?;
        self.expect_token(&Token::RParen)?;
        Ok(value)
    }

    fn next_is(&self, token: &Token) -> bool {
        self.peek_token_ref().token == *token
    }

    fn skip_rest(&mut self) {
        while !self.next_is(&Token::EOF) && !self.next_is(&Token::SemiColon) {
            self.advance_token();
        }
    }
}

fn plain_word(token: &Token) -> Option<&str> {
    match token {
        Token::Word(Word { value, quote_style: None, .. }) => Some(value),
        _ => None,
    }
}
