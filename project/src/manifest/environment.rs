//! `[env]`: what NWNX sees as the server's environment.

use std::collections::BTreeMap;

use nwhost_types::Bytes;
use toml::de::DeValue;

use super::reader::{Node, Table};

const SQL_TYPE: &str = "NWNX_SQL_TYPE";

/// The variables that a manifest gives the server. Those of this process never reach a script.
#[derive(Clone, Default)]
pub struct Environment(BTreeMap<String, Bytes>);

impl Environment {
    pub fn get(&self, name: &str) -> Option<&Bytes> {
        self.0.get(name)
    }

    /// Whether NWNX's SQL plugin talks to MySQL, as it does unless it is told otherwise.
    pub fn uses_mysql(&self) -> bool {
        self.get(SQL_TYPE).is_none_or(|name| name.eq_ignore_ascii_case(b"MYSQL"))
    }

    pub(super) fn read(table: &mut Table) -> Self {
        let variable = |name: &str, node: Node| {
            let value = match node.value() {
                DeValue::Integer(_) => node.int()?.to_string().as_str().into(),
                DeValue::Boolean(truth) => truth.to_string().as_str().into(),
                _ => node.bytes()?,
            };
            let is_known = || [&b"MYSQL"[..], b"SQLITE"].iter().any(|own| own.eq_ignore_ascii_case(&value));
            if name == SQL_TYPE && !is_known() {
                node.fault(format_args!("{SQL_TYPE} must be MYSQL or SQLITE"))
            } else {
                Some((name.into(), value))
            }
        };
        Self(table.entries("env").into_iter().filter_map(|(name, node)| variable(name.text, node)).collect())
    }
}
