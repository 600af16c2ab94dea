//! The parser's own MySQL dialect, with MySQL's operators and their precedence.

use std::any::TypeId;
use std::cell::Cell;

use sqlparser::ast::{
    BinaryOperator, CastKind, DataType, DateTimeField, Expr, ExtractSyntax, Ident, Interval, ObjectName,
    TypeModifier, UnaryOperator,
};
use sqlparser::dialect::{Dialect, MySqlDialect, Precedence};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Token;

use super::words::Words;

type Parsed<T> = Result<T, ParserError>;

const BASE: MySqlDialect = MySqlDialect {};
/// The most operators in a statement. A chain of them is as deep as it is long, and is dropped by recursion.
const MOST_OPERATORS: usize = 5000;

const XOR: u8 = 7;
const SHIFT: u8 = 26;
const BIT_XOR: u8 = 45;
const PREFIX: u8 = 48;

#[derive(Debug, Default)]
pub(super) struct Mysql {
    operators: Cell<usize>,
}

macro_rules! as_the_base {
    ($($method:ident)*) => {$(
        fn $method(&self) -> bool {
            BASE.$method()
        }
    )*};
}

impl Dialect for Mysql {
    fn dialect(&self) -> TypeId {
        BASE.dialect()
    }

    as_the_base! {
        ignores_wildcard_escapes requires_single_line_comment_whitespace supports_bitwise_shift_operators
        supports_cross_join_constraint supports_double_ampersand_operator supports_group_by_with_modifier
        supports_hash_comment supports_insert_set supports_left_associative_joins_without_parens
        supports_limit_comma supports_literal_prefix_in_qualified_name supports_match_against
        supports_numeric_prefix supports_select_modifiers
        supports_singular_value_keyword supports_string_literal_backslash_escape
        supports_string_literal_concatenation supports_table_hints
    }

    fn is_identifier_start(&self, letter: char) -> bool {
        BASE.is_identifier_start(letter)
    }

    fn is_identifier_part(&self, letter: char) -> bool {
        BASE.is_identifier_part(letter)
    }

    fn is_delimited_identifier_start(&self, letter: char) -> bool {
        BASE.is_delimited_identifier_start(letter)
    }

    fn is_table_factor_alias(&self, is_explicit: bool, keyword: &Keyword, parser: &mut Parser) -> bool {
        *keyword != Keyword::LOCK && BASE.is_table_factor_alias(is_explicit, keyword, parser)
    }

    fn prec_value(&self, precedence: Precedence) -> u8 {
        match precedence {
            Precedence::Is => BASE.prec_value(Precedence::Eq),
            Precedence::Like | Precedence::Between => BASE.prec_value(Precedence::Eq) + 1,
            Precedence::Pipe => BASE.prec_value(Precedence::Eq) + 2,
            other => BASE.prec_value(other),
        }
    }

    fn get_next_precedence(&self, parser: &Parser) -> Option<Parsed<u8>> {
        let is_null = |token: &Token| matches!(token, Token::Word(word) if word.keyword == Keyword::NULL);
        let own = match &parser.peek_token_ref().token {
            Token::DoubleEq | Token::DoubleColon => Some(self.prec_unknown()),
            Token::Word(_)
                if parser.peek_keyword(Keyword::NOT) && is_null(&parser.peek_nth_token_ref(1).token) =>
            {
                Some(self.prec_unknown())
            }
            Token::ShiftLeft | Token::ShiftRight => Some(SHIFT),
            token => self.operator(token).map(|(_, precedence)| precedence),
        };
        own.map(Ok)
    }

    fn parse_infix(&self, parser: &mut Parser, left: &Expr, precedence: u8) -> Option<Parsed<Expr>> {
        self.operators.update(|count| count + 1);
        if self.operators.get() > MOST_OPERATORS {
            return Some(Err(ParserError::RecursionLimitExceeded));
        }
        let (op, _) = self.operator(&parser.peek_token_ref().token)?;
        parser.advance_token();
        let right = parser.parse_subexpr(if op == BinaryOperator::Assignment { 0 } else { precedence });
        Some(right.map(|right| Expr::BinaryOp { left: left.clone().into(), op, right: right.into() }))
    }

    fn parse_prefix(&self, parser: &mut Parser) -> Option<Parsed<Expr>> {
        let after = &parser.peek_nth_token_ref(1).token;
        let parse = match (&parser.peek_token_ref().token, after) {
            (Token::ExclamationMark | Token::Minus | Token::Tilde, _) => unary,
            (Token::Word(_), _) => match (&*parser.peek_word(), after) {
                ("INTERVAL", _) => interval,
                ("EXTRACT", Token::LParen) => extract,
                ("BINARY", _) => binary,
                ("DATE" | "TIME" | "TIMESTAMP", Token::SingleQuotedString(_)) => typed_literal,
                _ => return None,
            },
            _ => return None,
        };
        Some(parse(parser))
    }

    /// Reads the type of a cast, as its name and its numbers.
    fn parse_data_type(&self, parser: &mut Parser) -> Option<Parsed<DataType>> {
        Some(cast_type(parser))
    }
}

impl Mysql {
    /// The operators that the base lacks, or gives another meaning or precedence.
    fn operator(&self, token: &Token) -> Option<(BinaryOperator, u8)> {
        let product = self.prec_value(Precedence::MulDivModOp);
        Some(match token {
            Token::StringConcat => (BinaryOperator::Or, self.prec_value(Precedence::Or)),
            Token::Overlap => (BinaryOperator::And, self.prec_value(Precedence::And)),
            Token::Assignment => (BinaryOperator::Assignment, PREFIX + 1),
            Token::Caret => (BinaryOperator::BitwiseXor, BIT_XOR),
            Token::Word(word) if word.keyword == Keyword::XOR => (BinaryOperator::Xor, XOR),
            Token::Word(word) if word.keyword == Keyword::DIV => (BinaryOperator::MyIntegerDivide, product),
            Token::Word(word) if word.keyword == Keyword::MOD => (BinaryOperator::Modulo, product),
            _ => return None,
        })
    }
}

fn unary(parser: &mut Parser) -> Parsed<Expr> {
    let op = match parser.next_token().token {
        Token::Minus => UnaryOperator::Minus,
        Token::Tilde => UnaryOperator::BitwiseNot,
        _ => UnaryOperator::Not,
    };
    Ok(Expr::UnaryOp { op, expr: parser.parse_subexpr(PREFIX)?.into() })
}

fn interval(parser: &mut Parser) -> Parsed<Expr> {
    parser.advance_token();
    Ok(Expr::Interval(Interval {
        value: parser.parse_expr()?.into(),
        leading_field: Some(DateTimeField::Custom(parser.parse_identifier()?)),
        leading_precision: None,
        last_field: None,
        fractional_seconds_precision: None,
    }))
}

fn extract(parser: &mut Parser) -> Parsed<Expr> {
    parser.advance_token();
    parser.expect_token(&Token::LParen)?;
    let field = DateTimeField::Custom(parser.parse_identifier()?);
    parser.expect_keyword(Keyword::FROM)?;
    let expr = parser.parse_expr()?.into();
    parser.expect_token(&Token::RParen)?;
    Ok(Expr::Extract { field, syntax: ExtractSyntax::From, expr })
}

fn typed_literal(parser: &mut Parser) -> Parsed<Expr> {
    let prefix = Ident::new(parser.peek_word());
    parser.advance_token();
    Ok(Expr::Prefixed { prefix, value: Expr::Value(parser.parse_value()?).into() })
}

/// Reads `BINARY name` as a cast.
fn binary(parser: &mut Parser) -> Parsed<Expr> {
    let data_type = custom(parser.peek_word(), Vec::new());
    parser.advance_token();
    Ok(Expr::Cast {
        kind: CastKind::Cast,
        expr: parser.parse_subexpr(PREFIX)?.into(),
        data_type,
        format: None,
    })
}

fn cast_type(parser: &mut Parser) -> Parsed<DataType> {
    let name = parser.peek_word();
    parser.advance_token();
    let mut sizes = Vec::new();
    if name.ends_with("SIGNED") {
        parser.eat_any(&["INTEGER", "INT"]);
    } else if parser.consume_token(&Token::LParen) {
        sizes = parser.parse_comma_separated(Parser::parse_literal_uint)?;
        parser.expect_token(&Token::RParen)?;
    }
    Ok(custom(name, sizes))
}

fn custom(name: String, sizes: Vec<u64>) -> DataType {
    let sizes = sizes.into_iter().map(|size| TypeModifier::Number(size.to_string(), false));
    DataType::Custom(ObjectName::from(vec![Ident::new(name)]), sizes.collect())
}
