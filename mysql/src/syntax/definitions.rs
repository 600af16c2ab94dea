//! Parsing the statements that define tables.

use sqlparser::ast::{Expr, ObjectName, Query};
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token;

use super::words::Words;
use super::{Definition, Dropped, parse_expression, parse_query, table_name};
use crate::Result;
use crate::error::{refuse, unsupported};
use crate::schema::{Action, KeyKind, KeyPart};
use crate::values::Collation;

/// The options of a table that change nothing that a script can see.
#[rustfmt::skip]
const TUNING: &[&str] = &[
    "ALGORITHM", "AVG_ROW_LENGTH", "CHECKSUM", "COMMENT", "DELAY_KEY_WRITE", "KEY_BLOCK_SIZE", "LOCK", "MAX_ROWS",
    "MIN_ROWS", "PACK_KEYS", "PAGE_CHECKSUM", "ROW_FORMAT", "STATS_AUTO_RECALC", "STATS_PERSISTENT", "TRANSACTIONAL",
];
const DROPS: [(&str, Dropped); 4] = [
    ("DROP TABLE", Dropped::Table),
    ("DROP TABLES", Dropped::Table),
    ("DROP TEMPORARY TABLE", Dropped::TemporaryTable),
    ("DROP VIEW", Dropped::View),
];
/// The precedence above which a default is read, so that `DEFAULT 0 NOT NULL` ends after its zero.
const TIGHTEST: u8 = 50;

pub(crate) enum TableBody {
    Like(ObjectName),
    /// A table is what its definitions make of an empty one. A query may add columns, and gives the rows.
    Own(Vec<Change>, Option<Box<Query>>),
}

/// One part of a `CREATE TABLE` or an `ALTER TABLE`.
pub(crate) enum Change {
    AddColumn {
        column: Box<ColumnDefinition>,
        if_absent: bool,
    },
    ReplaceColumn {
        name: String,
        column: Box<ColumnDefinition>,
    },
    RenameColumn {
        name: String,
        new_name: String,
    },
    SetDefault {
        name: String,
        default: Option<Box<Expr>>,
    },
    DropColumn {
        name: String,
        if_present: bool,
    },
    AddKey {
        name: Option<String>,
        kind: KeyKind,
        parts: Vec<KeyPart>,
        if_absent: bool,
    },
    DropKey {
        name: String,
        if_present: bool,
    },
    RenameKey {
        name: String,
        new_name: String,
    },
    AddForeignKey {
        name: Option<String>,
        columns: Vec<String>,
        parent: ObjectName,
        parent_columns: Vec<String>,
        on_delete: Action,
        on_update: Action,
    },
    AddCheck {
        name: Option<String>,
        condition: String,
    },
    DropConstraint(String),
    Rename(ObjectName),
    Engine(String),
    NextId(u64),
    Collation {
        collation: Collation,
        converts_columns: bool,
    },
}

#[derive(Default)]
pub(crate) struct ColumnDefinition {
    pub(crate) name: String,
    /// The type's name in upper case, such as `VARCHAR`.
    pub(crate) type_name: String,
    pub(crate) sizes: Vec<u64>,
    pub(crate) members: Vec<String>,
    pub(crate) is_unsigned: bool,
    pub(crate) is_zerofill: bool,
    pub(crate) collation: Option<Collation>,
    /// Whether it says `BINARY`, for the exact collation of its character set.
    pub(crate) is_exact: bool,
    pub(crate) is_required: bool,
    pub(crate) default: Option<Expr>,
    pub(crate) is_auto_increment: bool,
    pub(crate) updates_to_now: bool,
    pub(crate) place: Option<Place>,
}

pub(crate) enum Place {
    First,
    After(String),
}

pub(super) fn definition(parser: &mut Parser<'_>) -> Result<Definition> {
    if parser.eat_any(&["TRUNCATE TABLE", "TRUNCATE"]) {
        Ok(Definition::Truncate(table_name(parser)?))
    } else if parser.eat("RENAME TABLE") {
        let rename = |parser: &mut Parser<'_>| {
            let name = table_name(parser)?;
            parser.expect("TO")?;
            Ok((name, vec![Change::Rename(table_name(parser)?)]))
        };
        parser.list(rename).map(Definition::Alter)
    } else if parser.eat("ALTER TABLE") {
        let (name, mut changes) = (table_name(parser)?, Vec::new());
        parser.list(|parser| alteration(parser, &mut changes))?;
        Ok(Definition::Alter(vec![(name, changes)]))
    } else if parser.eat("DROP INDEX") {
        let change = Change::DropKey { if_present: parser.eat("IF EXISTS"), name: parser.name()? };
        parser.expect("ON")?;
        Ok(Definition::Alter(vec![(table_name(parser)?, vec![change])]))
    } else if let Some(&(_, kind)) = DROPS.iter().find(|(phrase, _)| parser.eat(phrase)) {
        let (if_present, names) = (parser.eat("IF EXISTS"), parser.list(table_name)?);
        parser.eat_any(&["RESTRICT", "CASCADE"]);
        Ok(Definition::Drop { names, kind, if_present })
    } else if parser.eat("CREATE") {
        create(parser)
    } else {
        unsupported!("{} {}", parser.next_token(), parser.next_token())
    }
}

fn create(parser: &mut Parser<'_>) -> Result<Definition> {
    let (replaces, is_temporary) = (parser.eat("OR REPLACE"), parser.eat("TEMPORARY"));
    if parser.eat("TABLE") {
        let (if_absent, name) = (parser.eat("IF NOT EXISTS"), table_name(parser)?);
        return Ok(Definition::Create { name, body: table_body(parser)?, is_temporary, if_absent, replaces });
    } else if let Some(kind) = key_kind(parser) {
        let (if_absent, name) = (parser.eat("IF NOT EXISTS"), Some(parser.name()?));
        key_options(parser);
        parser.expect("ON")?;
        let table = table_name(parser)?;
        let change = Change::AddKey { name, kind, parts: key_parts(parser)?, if_absent };
        return Ok(Definition::Alter(vec![(table, vec![change])]));
    }
    // A dump says whose a view is and how it runs, which matters only where there are users.
    let kinds = ["VIEW", "TRIGGER", "PROCEDURE", "FUNCTION", "EVENT"];
    if ["ALGORITHM", "DEFINER", "SQL"].contains(&&*parser.peek_word()) {
        while !kinds.contains(&&*parser.peek_word()) && parser.next_token().token != Token::EOF {}
    }
    if !parser.eat("VIEW") {
        unsupported!("CREATE {}", parser.peek_word());
    }
    let (if_absent, name) = (parser.eat("IF NOT EXISTS"), table_name(parser)?);
    parser.expect("AS")?;
    Ok(Definition::CreateView {
        name,
        query: as_text(parser.parse_query()?, parse_query)?,
        if_absent,
        replaces,
    })
}

/// The text in which a query or an expression is stored.
fn as_text<T: PartialEq + ToString>(parsed: T, parse: fn(&str) -> Result<T>) -> Result<String> {
    let text = parsed.to_string();
    if parse(&text).is_ok_and(|again| again == parsed) {
        Ok(text)
    } else {
        unsupported!("a way to store `{text}`")
    }
}

fn table_body(parser: &mut Parser<'_>) -> Result<TableBody> {
    if parser.eat("LIKE") {
        return table_name(parser).map(TableBody::Like);
    }
    let (mut changes, mut options) = (Vec::new(), Vec::new());
    if parser.next_is(&Token::LParen) {
        parser.in_brackets(|parser| parser.list(|parser| addition(parser, &mut changes)))?;
    }
    while table_option(parser, &mut options)? || parser.consume_token(&Token::Comma) {}
    let has_query = parser.eat("AS") || parser.peek_word() == "SELECT";
    // The options come first, since columns take their collation from them. Keys may name columns that follow them.
    changes.sort_by_key(|change| !matches!(change, Change::AddColumn { .. }));
    options.extend(changes);
    Ok(TableBody::Own(options, has_query.then(|| parser.parse_query()).transpose()?))
}

/// Reads an option of a table, if one comes next.
fn table_option(parser: &mut Parser<'_>, changes: &mut Vec<Change>) -> Result<bool> {
    let value = |parser: &mut Parser<'_>| {
        _ = parser.consume_token(&Token::Eq);
        parser.next_token().to_string().trim_matches(['\'', '"', '`']).to_ascii_lowercase()
    };
    let converts_columns = parser.eat("CONVERT TO");
    parser.eat("DEFAULT");
    if parser.eat("ENGINE") {
        changes.push(Change::Engine(value(parser)));
    } else if parser.eat("AUTO_INCREMENT") {
        _ = parser.consume_token(&Token::Eq);
        changes.push(Change::NextId(parser.parse_literal_uint()?));
    } else if parser.eat_any(&["CHARACTER SET", "CHARSET", "COLLATE"]) {
        let mut collation = value(parser);
        if parser.eat("COLLATE") {
            collation = value(parser);
        }
        changes.push(Change::Collation { collation: Collation::named(&collation)?, converts_columns });
    } else if parser.eat_any(TUNING) {
        value(parser);
    } else {
        return Ok(parser.eat_any(&["DISABLE KEYS", "ENABLE KEYS"]));
    }
    Ok(true)
}

fn alteration(parser: &mut Parser<'_>, changes: &mut Vec<Change>) -> Result<()> {
    let change = if parser.eat_any(&["ADD COLUMN", "ADD"]) {
        return match parser.next_is(&Token::LParen) {
            true => parser.in_brackets(|parser| parser.list(|parser| addition(parser, changes))).map(drop),
            false => addition(parser, changes),
        };
    } else if parser.eat_any(&["MODIFY COLUMN", "MODIFY"]) {
        let column = column(parser, changes)?;
        Change::ReplaceColumn { name: column.name.clone(), column }
    } else if parser.eat_any(&["CHANGE COLUMN", "CHANGE"]) {
        Change::ReplaceColumn { name: parser.name()?, column: column(parser, changes)? }
    } else if parser.eat_any(&["ALTER COLUMN", "ALTER"]) {
        let name = parser.name()?;
        let sets = !parser.eat("DROP DEFAULT");
        let default = sets.then(|| parser.expect("SET DEFAULT").and_then(|()| default(parser)));
        Change::SetDefault { name, default: default.transpose()?.map(Into::into) }
    } else if parser.eat("RENAME COLUMN") {
        let name = parser.name()?;
        parser.expect("TO")?;
        Change::RenameColumn { name, new_name: parser.name()? }
    } else if parser.eat_any(&["RENAME INDEX", "RENAME KEY"]) {
        let name = parser.name()?;
        parser.expect("TO")?;
        Change::RenameKey { name, new_name: parser.name()? }
    } else if parser.eat_any(&["RENAME TO", "RENAME AS", "RENAME"]) {
        Change::Rename(table_name(parser)?)
    } else if parser.eat("DROP PRIMARY KEY") {
        Change::DropKey { name: "PRIMARY".into(), if_present: false }
    } else if parser.eat_any(&["DROP INDEX", "DROP KEY"]) {
        Change::DropKey { if_present: parser.eat("IF EXISTS"), name: parser.name()? }
    } else if parser.eat_any(&["DROP FOREIGN KEY", "DROP CONSTRAINT"]) {
        Change::DropConstraint(parser.name()?)
    } else if parser.eat_any(&["DROP COLUMN", "DROP"]) {
        Change::DropColumn { if_present: parser.eat("IF EXISTS"), name: parser.name()? }
    } else if table_option(parser, changes)? {
        while table_option(parser, changes)? {}
        return Ok(());
    } else {
        return parser.unexpected("a change to the table");
    };
    // A column's own keys have been read by now, and must come after it.
    changes.push(change);
    changes.sort_by_key(|change| matches!(change, Change::AddKey { .. } | Change::AddCheck { .. }));
    Ok(())
}

/// Reads a column, a key or a constraint.
fn addition(parser: &mut Parser<'_>, changes: &mut Vec<Change>) -> Result<()> {
    let is_constraint = parser.eat("CONSTRAINT");
    let is_named =
        is_constraint && !["PRIMARY", "UNIQUE", "FOREIGN", "CHECK"].contains(&&*parser.peek_word());
    let name = is_named.then(|| parser.name()).transpose()?;
    let key_name = |parser: &mut Parser<'_>| {
        let is_named = !parser.next_is(&Token::LParen) && parser.peek_word() != "USING";
        let own = is_named.then(|| parser.name()).transpose();
        key_options(parser);
        own
    };
    if parser.eat("CHECK") {
        changes.push(check(parser, name)?);
    } else if parser.eat("FOREIGN KEY") {
        let name = key_name(parser)?.filter(|_| name.is_none()).or(name);
        let columns = parser.in_brackets(|parser| parser.list(Words::name))?;
        parser.expect("REFERENCES")?;
        changes.push(reference(parser, name, columns)?);
    } else if let Some(kind) = key_kind(parser) {
        let (if_absent, name) = (parser.eat("IF NOT EXISTS"), key_name(parser)?.or(name));
        changes.push(Change::AddKey { name, kind, parts: key_parts(parser)?, if_absent });
    } else {
        let (if_absent, mut own) = (parser.eat("IF NOT EXISTS"), Vec::new());
        changes.push(Change::AddColumn { column: column(parser, &mut own)?, if_absent });
        changes.extend(own);
    }
    Ok(())
}

fn key_kind(parser: &mut Parser<'_>) -> Option<KeyKind> {
    if parser.eat("PRIMARY KEY") {
        return Some(KeyKind::Primary);
    }
    let (is_unique, is_full_text) = (parser.eat("UNIQUE"), parser.eat("FULLTEXT"));
    let is_key = parser.eat_any(&["KEY", "INDEX"]) || is_unique || is_full_text;
    is_key.then_some(if is_unique { KeyKind::Unique } else { KeyKind::Plain })
}

fn key_parts(parser: &mut Parser<'_>) -> Result<Vec<KeyPart>> {
    let part = |parser: &mut Parser<'_>| {
        let (column, prefix) = (parser.name()?, sizes(parser)?.first().copied());
        parser.eat_any(&["ASC", "DESC"]);
        Ok(KeyPart { column, prefix })
    };
    parser.in_brackets(|parser| parser.list(part)).inspect(|_| key_options(parser))
}

fn key_options(parser: &mut Parser<'_>) {
    while parser.eat_any(&["USING", "COMMENT"]) {
        parser.advance_token();
    }
}

fn sizes(parser: &mut Parser<'_>) -> Result<Vec<u64>> {
    match parser.next_is(&Token::LParen) {
        true => parser.in_brackets(|parser| Ok(parser.parse_comma_separated(Parser::parse_literal_uint)?)),
        false => Ok(Vec::new()),
    }
}

fn check(parser: &mut Parser<'_>, name: Option<String>) -> Result<Change> {
    let condition = parser.in_brackets(|parser| Ok(parser.parse_expr()?))?;
    Ok(Change::AddCheck { name, condition: as_text(condition, parse_expression)? })
}

fn reference(parser: &mut Parser<'_>, name: Option<String>, columns: Vec<String>) -> Result<Change> {
    let (parent, parent_columns) =
        (table_name(parser)?, parser.in_brackets(|parser| parser.list(Words::name))?);
    let [mut on_delete, mut on_update] = [Action::Restrict; 2];
    while let is_delete = parser.eat("ON DELETE")
        && (is_delete || parser.eat("ON UPDATE"))
    {
        *(if is_delete { &mut on_delete } else { &mut on_update }) = match () {
            () if parser.eat("CASCADE") => Action::Cascade,
            () if parser.eat("SET NULL") => Action::SetNull,
            () if parser.eat_any(&["RESTRICT", "NO ACTION", "SET DEFAULT"]) => Action::Restrict,
            () => return parser.unexpected("CASCADE, SET NULL or RESTRICT"),
        };
    }
    Ok(Change::AddForeignKey { name, columns, parent, parent_columns, on_delete, on_update })
}

fn default(parser: &mut Parser<'_>) -> Result<Expr> {
    Ok(parser.parse_subexpr(TIGHTEST)?)
}

/// Reads a column. The keys and constraints that it declares are added to the changes.
fn column(parser: &mut Parser<'_>, changes: &mut Vec<Change>) -> Result<Box<ColumnDefinition>> {
    let mut column =
        ColumnDefinition { name: parser.name()?, type_name: parser.peek_word(), ..Default::default() };
    if column.type_name.is_empty() {
        return parser.unexpected("the column's type");
    }
    parser.advance_token();
    if parser.eat("VARYING") {
        column.type_name = "VARCHAR".into();
    }
    parser.eat("PRECISION");
    match &*column.type_name {
        "ENUM" | "SET" => {
            column.members =
                parser.in_brackets(|it| Ok(it.parse_comma_separated(Parser::parse_literal_string)?))?;
        }
        _ => column.sizes = sizes(parser)?,
    }
    while parser.eat("SIGNED") || column.take_sign(parser) {}

    let parts = vec![KeyPart { column: column.name.clone(), prefix: None }];
    let key = |kind| Change::AddKey { name: None, kind, parts: parts.clone(), if_absent: false };
    if column.type_name == "SERIAL" {
        column = ColumnDefinition {
            type_name: "BIGINT".into(),
            is_unsigned: true,
            is_auto_increment: true,
            ..column
        };
        changes.push(key(KeyKind::Unique));
    }
    loop {
        match () {
            () if parser.eat("NOT NULL") => column.is_required = true,
            () if parser.eat("NULL") => column.is_required = false,
            () if parser.eat("BINARY") => column.is_exact = true,
            () if parser.eat("AUTO_INCREMENT") => column.is_auto_increment = true,
            () if parser.eat("FIRST") => column.place = Some(Place::First),
            () if parser.eat("AFTER") => column.place = Some(Place::After(parser.name()?)),
            () if parser.eat("COMMENT") => _ = parser.parse_literal_string()?,
            () if parser.eat_any(&["PRIMARY KEY", "KEY"]) => changes.push(key(KeyKind::Primary)),
            () if parser.eat_any(&["UNIQUE KEY", "UNIQUE"]) => changes.push(key(KeyKind::Unique)),
            () if parser.eat("CHECK") => changes.push(check(parser, Some(column.name.clone()))?),
            () if parser.eat("REFERENCES") => {
                changes.push(reference(parser, None, vec![column.name.clone()])?)
            }
            () if parser.eat_any(&["GENERATED", "AS"]) => unsupported!("generated columns"),
            () if parser.eat_any(&["CHARACTER SET", "CHARSET", "COLLATE"]) => {
                column.collation = Some(Collation::named(&parser.parse_identifier()?.value)?);
            }
            () if parser.eat("DEFAULT") => {
                // The parser takes a collation after the default for part of it.
                column.default = Some(match default(parser)? {
                    Expr::Collate { expr, collation } => {
                        column.collation =
                            Some(Collation::named(collation.to_string().trim_matches(['\'', '`']))?);
                        *expr
                    }
                    default => default,
                });
            }
            () if parser.eat("ON UPDATE") => {
                if !parser.eat_any(&["CURRENT_TIMESTAMP", "NOW", "LOCALTIME", "LOCALTIMESTAMP"]) {
                    refuse!("Invalid ON UPDATE clause for '{}' column", column.name);
                } else if !parser.consume_tokens(&[Token::LParen, Token::RParen]) {
                    sizes(parser)?;
                }
                column.updates_to_now = true;
            }
            () => return Ok(column.into()),
        }
    }
}

impl ColumnDefinition {
    fn take_sign(&mut self, parser: &mut Parser<'_>) -> bool {
        let is_zerofill = parser.eat("ZEROFILL");
        let is_unsigned = is_zerofill || parser.eat("UNSIGNED");
        self.is_zerofill |= is_zerofill;
        self.is_unsigned |= is_unsigned;
        is_unsigned
    }
}
