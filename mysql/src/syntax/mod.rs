//! Parsing a statement.
//!
//! `sqlparser` reads queries and expressions. It reads the other statements as loosely as any database would, so their
//! outlines are read here, where what MySQL refuses is refused.

mod definitions;
mod dialect;
pub(crate) mod script;
mod words;

use std::borrow::Cow;

use sqlparser::ast::{self, Assignment, Expr, ObjectName, OrderByExpr, Query, TableWithJoins};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Token, TokenWithSpan, Tokenizer};

pub(crate) use self::definitions::{Change, ColumnDefinition, Place, TableBody};
use self::dialect::Mysql;
use self::words::Words;
pub(crate) use self::words::{is_among, is_reserved, name_of, parts_of};
use crate::Result;
use crate::error::unsupported;

/// The most parts of a `UNION`, which is SQLite's own limit.
const MOST_UNIONS: usize = 500;

pub(crate) enum Statement {
    /// A query, with the variables that its one row goes into if it has any.
    Select(Box<Query>, Vec<Expr>),
    Insert(Box<ast::Insert>),
    Update {
        rows: Box<Rows>,
        assignments: Vec<Assignment>,
    },
    /// With no targets, the one table that the rows come from loses them.
    Delete {
        rows: Box<Rows>,
        targets: Vec<ObjectName>,
    },
    Define(Definition),
    Set(Vec<(String, Expr)>),
    /// `BEGIN`, `COMMIT` or a savepoint's statement.
    Transaction(Transaction),
}

/// A statement that changes what tables there are.
pub(crate) enum Definition {
    Create { name: ObjectName, body: TableBody, is_temporary: bool, if_absent: bool, replaces: bool },
    CreateView { name: ObjectName, query: String, if_absent: bool, replaces: bool },
    Alter(Vec<(ObjectName, Vec<Change>)>),
    Drop { names: Vec<ObjectName>, kind: Dropped, if_present: bool },
    Truncate(ObjectName),
}

/// What a `DROP` may take.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dropped {
    Table,
    TemporaryTable,
    View,
}

pub(crate) enum Transaction {
    Begin,
    Commit,
    Rollback,
    Savepoint(String),
    RollbackTo(String),
    Release(String),
    /// `LOCK TABLES`, which commits. With one connection it keeps nobody out.
    Lock,
    Unlock,
}

/// The rows that an `UPDATE` or a `DELETE` works on.
pub(crate) struct Rows {
    pub(crate) ignores_errors: bool,
    pub(crate) from: Vec<TableWithJoins>,
    pub(crate) filter: Option<Expr>,
    pub(crate) order: Vec<OrderByExpr>,
    pub(crate) limit: Option<Expr>,
}

/// Parses one statement, and counts its parameters.
pub(crate) fn parse(sql: &str) -> Result<(Statement, usize)> {
    parse_whole(
        &if sql.contains("/*") { Cow::from(script::without_comments(sql)) } else { sql.into() },
        statement,
    )
}

pub(crate) fn parse_expression(sql: &str) -> Result<Expr> {
    Ok(parse_whole(sql, |parser| Ok(parser.parse_expr()?))?.0)
}

pub(crate) fn parse_query(sql: &str) -> Result<Box<Query>> {
    Ok(parse_whole(sql, |parser| Ok(parser.parse_query()?))?.0)
}

fn parse_whole<T>(sql: &str, read: impl FnOnce(&mut Parser<'_>) -> Result<T>) -> Result<(T, usize)> {
    let dialect = Mysql::default();
    let mut tokens = Tokenizer::new(&dialect, sql).tokenize_with_location().map_err(ParserError::from)?;
    words::check_calls(&tokens)?;
    tokens.retain(|it| !matches!(it.token, Token::Whitespace(_)));
    let parameters = mark(&mut tokens)?;
    let mut parser = Parser::new(&dialect).with_tokens_with_locations(tokens);
    let parsed = read(&mut parser)?;
    parser.eat("LOCK IN SHARE MODE");
    while parser.consume_token(&Token::SemiColon) {}
    if parser.next_is(&Token::EOF) {
        Ok((parsed, parameters))
    } else {
        parser.unexpected("the statement's end")
    }
}

/// Numbers the parameters from 0 and counts them, and leaves only MySQL's keywords.
fn mark(tokens: &mut [TokenWithSpan]) -> Result<usize> {
    let (mut parameters, mut unions) = (0, 0);
    for at in 0..tokens.len() {
        let is_called = tokens.get(at + 1).is_some_and(|next| next.token == Token::LParen);
        match &mut tokens[at].token {
            Token::Placeholder(name) if name == "?" => {
                *name = parameters.to_string();
                parameters += 1;
            }
            Token::Word(word) => {
                words::forget_foreign_keyword(word, is_called);
                unions += usize::from(
                    [Keyword::UNION, Keyword::EXCEPT, Keyword::INTERSECT].contains(&word.keyword),
                );
            }
            _ => {}
        }
    }
    if unions >= MOST_UNIONS {
        unsupported!("unions of more than {MOST_UNIONS} queries")
    } else {
        Ok(parameters)
    }
}

fn statement(parser: &mut Parser<'_>) -> Result<Statement> {
    let word = parser.peek_word();
    Ok(match &*word {
        "SELECT" | "WITH" | "" => {
            let mut query = parser.parse_query()?;
            let into =
                if let ast::SetExpr::Select(select) = &mut *query.body { select.into.take() } else { None };
            let after =
                parser.eat("INTO").then(|| parser.parse_comma_separated(Parser::parse_expr)).transpose()?;
            Statement::Select(query, into.map(|into| into.targets).or(after).unwrap_or_default())
        }
        "INSERT" | "REPLACE" => match parser.parse_statement()? {
            ast::Statement::Insert(insert) => Statement::Insert(insert.into()),
            _ => unsupported!("this form of {word}"),
        },
        _ if parser.eat("UPDATE") => {
            let ignores_errors = modifiers(parser);
            let from = tables(parser)?;
            parser.expect("SET")?;
            let assignments = parser.parse_comma_separated(Parser::parse_assignment)?;
            Statement::Update { rows: rows(parser, from, ignores_errors)?, assignments }
        }
        _ if parser.eat("DELETE") => delete(parser)?,
        // With one connection, every level of isolation gives the same.
        _ if parser.eat_any(&["SET TRANSACTION ISOLATION", "SET SESSION TRANSACTION ISOLATION"]) => {
            parser.skip_rest();
            Statement::Set(Vec::new())
        }
        _ if parser.eat("SET") => Statement::Set(parser.list(setting)?),
        "SHOW" | "DESCRIBE" | "DESC" => Statement::Select(parse_query(&show(parser)?)?, Vec::new()),
        "CREATE" | "ALTER" | "DROP" | "RENAME" | "TRUNCATE" => {
            Statement::Define(definitions::definition(parser)?)
        }
        "ANALYZE" | "CALL" | "CHECK" | "DO" | "EXECUTE" | "EXPLAIN" | "LOAD" | "OPTIMIZE" | "PREPARE"
        | "REPAIR" => unsupported!("{word}"),
        _ => Statement::Transaction(transaction(parser)?),
    })
}

/// Reads the words after `UPDATE` or `DELETE`, and says whether `IGNORE` is among them.
fn modifiers(parser: &mut Parser<'_>) -> bool {
    while parser.eat_any(&["LOW_PRIORITY", "QUICK"]) {}
    parser.eat("IGNORE")
}

fn tables(parser: &mut Parser<'_>) -> Result<Vec<TableWithJoins>> {
    Ok(parser.parse_comma_separated(Parser::parse_table_and_joins)?)
}

fn table_name(parser: &mut Parser<'_>) -> Result<ObjectName> {
    match parser.peek_token_ref().token {
        Token::Word(_) => Ok(parser.parse_object_name(false)?),
        _ => parser.unexpected("a table's name"),
    }
}

fn rows(parser: &mut Parser<'_>, from: Vec<TableWithJoins>, ignores_errors: bool) -> Result<Box<Rows>> {
    let filter = parser.eat("WHERE").then(|| parser.parse_expr()).transpose()?;
    let order = parser.eat("ORDER BY").then(|| parser.parse_comma_separated(Parser::parse_order_by_expr));
    let order = order.transpose()?.unwrap_or_default();
    let limit = parser.eat("LIMIT").then(|| parser.parse_expr()).transpose()?;
    Ok(Rows { ignores_errors, from, filter, order, limit }.into())
}

fn delete(parser: &mut Parser<'_>) -> Result<Statement> {
    let ignores_errors = modifiers(parser);
    let target = |parser: &mut Parser<'_>| {
        let name = ObjectName::from(vec![parser.parse_identifier()?]);
        _ = parser.consume_tokens(&[Token::Period, Token::Mul]);
        Ok(name)
    };
    let targets = if parser.eat("FROM") {
        let before_using = |parser: &mut Parser<'_>| {
            let targets = parser.parse_comma_separated(target)?;
            parser.expect_keyword(Keyword::USING).map(|_| targets)
        };
        parser.maybe_parse(before_using)?.unwrap_or_default()
    } else {
        let targets = parser.parse_comma_separated(target)?;
        parser.expect("FROM")?;
        targets
    };
    let from = tables(parser)?;
    Ok(Statement::Delete { rows: rows(parser, from, ignores_errors)?, targets })
}

/// Reads one assignment of a `SET`. A variable of the server's gets its `@@`, however it is written.
fn setting(parser: &mut Parser<'_>) -> Result<(String, Expr)> {
    if parser.eat_any(&["NAMES", "CHARACTER SET", "CHARSET"]) {
        let set = parser.parse_identifier()?;
        parser.eat("COLLATE").then(|| parser.parse_identifier()).transpose()?;
        return Ok(("@@character_set_client".into(), Expr::Identifier(set)));
    }
    parser.eat_any(&["SESSION", "LOCAL"]);
    if ["GLOBAL", "TRANSACTION", "PASSWORD", "STATEMENT"].contains(&&*parser.peek_word()) {
        unsupported!("SET {}", parser.peek_word());
    }
    let name = parser.parse_object_name(false)?.to_string().to_lowercase().replace("@@session.", "");
    if !parser.consume_token(&Token::Assignment) {
        parser.expect_token(&Token::Eq)?;
    }
    Ok((if name.starts_with('@') { name } else { format!("@@{name}") }, parser.parse_expr()?))
}

/// The query on `information_schema` that a `SHOW` stands for.
fn show(parser: &mut Parser<'_>) -> Result<String> {
    let like = |parser: &mut Parser<'_>, column: &str| -> Result<String> {
        let pattern = if parser.eat("LIKE") { parser.parse_literal_string()? } else { "%".into() };
        Ok(format!("{column} LIKE {}", quote(&pattern)))
    };
    let is_full = parser.eat("SHOW FULL TABLES");
    if is_full || parser.eat("SHOW TABLES") {
        let database =
            if parser.eat_any(&["FROM", "IN"]) { quote(&parser.name()?) } else { "DATABASE()".into() };
        let (like, kind) = (like(parser, "BINARY table_name")?, if is_full { ", table_type" } else { "" });
        return Ok(format!(
            "SELECT table_name{kind} FROM information_schema.tables WHERE table_schema = {database} AND {like}
            ORDER BY BINARY table_name"
        ));
    } else if !parser.eat_any(&[
        "SHOW COLUMNS FROM",
        "SHOW COLUMNS IN",
        "SHOW FIELDS FROM",
        "DESCRIBE",
        "DESC",
    ]) {
        parser.advance_token();
        unsupported!("SHOW {}", parser.peek_word());
    }
    let table = parser.name()?;
    // The query on the table itself makes it an error if there is none.
    Ok(format!(
        "SELECT column_name, column_type, is_nullable, column_key, nwhost_default, extra
        FROM information_schema.columns WHERE BINARY table_name = {} AND {} AND NOT EXISTS (SELECT 1 FROM `{}` WHERE 0)
        ORDER BY ordinal_position",
        quote(&table),
        like(parser, "column_name")?,
        table.replace('`', "``"),
    ))
}

/// A text as a literal of MySQL's.
pub(crate) fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "''"))
}

fn transaction(parser: &mut Parser<'_>) -> Result<Transaction> {
    Ok(match () {
        () if parser.eat_any(&["BEGIN WORK", "BEGIN", "START TRANSACTION"]) => Transaction::Begin,
        () if parser.eat_any(&["COMMIT WORK", "COMMIT"]) => Transaction::Commit,
        () if parser.eat_any(&["ROLLBACK TO SAVEPOINT", "ROLLBACK TO"]) => {
            Transaction::RollbackTo(parser.name()?)
        }
        () if parser.eat_any(&["ROLLBACK WORK", "ROLLBACK"]) => Transaction::Rollback,
        () if parser.eat("SAVEPOINT") => Transaction::Savepoint(parser.name()?),
        () if parser.eat("RELEASE SAVEPOINT") => Transaction::Release(parser.name()?),
        () if parser.eat_any(&["UNLOCK TABLES", "UNLOCK TABLE"]) => Transaction::Unlock,
        () if parser.eat_any(&["LOCK TABLES", "LOCK TABLE"]) => {
            parser.skip_rest();
            Transaction::Lock
        }
        () => return parser.unexpected("a statement"),
    })
}
