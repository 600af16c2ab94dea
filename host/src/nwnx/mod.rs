//! NWNX's calls: a script pushes the arguments, last first, names a plugin's function, and pops the results.
//!
//! A call goes to its mock, or else to its model. Any other is recorded and has no result, unless a script could
//! tell that it has done nothing.

mod budget;
mod chat;
mod connections;
mod damage;
pub(crate) mod dialog;
mod events;
mod hooks;
pub(crate) mod old_protocol;
mod routines;
mod scripts;
mod unsupported;
mod values;

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::LazyLock;

use nwhost_project::abridged;
use nwhost_types::{Value, weigh};

pub(crate) use self::unsupported::is_unsupported_setter;
use self::values::FromStack;
pub use self::values::Stack;
use crate::{Host, Support, Trap};

const PREFIX: &str = "NWNX_";
/// The most NWNX names that the summary lists, since a script may make up names without end.
const MOST_LISTED: usize = 1000;

/// A plugin's function that the host models. Each is declared with [`nwnx`](macro@crate::nwnx).
pub struct PluginFunction {
    /// The plugin's name, without `NWNX_`.
    pub plugin: &'static str,
    /// The function's name, whose letter case does not count.
    pub name: &'static str,
    pub docs: &'static str,
    /// Modelled or stored.
    pub support: Support,
    /// Whether its calls are logged, as those of a recorded function are.
    pub is_logged: bool,
    pub body: fn(&mut Host, &mut Stack) -> Result<Stack, Trap>,
}

inventory::collect!(PluginFunction);

#[derive(Clone, Default)]
struct Exchange {
    arguments: Stack,
    results: Stack,
    /// The name of the last call, and whether anything answered it.
    last: Option<(String, bool)>,
}

impl PluginFunction {
    /// The model of a function, by a name such as `NWNX_Util_Hash`. Underscores do not count, since the oldest includes
    /// have names such as `SET_PLAYER_PASSWORD`.
    pub fn named(name: &str) -> Option<&'static Self> {
        fn key(name: &str) -> Vec<u8> {
            name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase()).collect()
        }
        static BY_NAME: LazyLock<BTreeMap<Vec<u8>, &PluginFunction>> = LazyLock::new(|| {
            PluginFunction::all().map(|it| (key(&[PREFIX, it.plugin, it.name].concat()), it)).collect()
        });
        BY_NAME.get(&key(name)).copied()
    }

    /// What a call of any function does, by a name such as `NWNX_Util_Hash`.
    pub fn support_of(name: &str, has_result: bool) -> Support {
        match Self::named(name) {
            Some(function) => function.support,
            None if has_result || is_unsupported_setter(name) => Support::Unsupported,
            None => Support::Recorded,
        }
    }

    /// Every function that the host models, in no fixed order.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>.into_iter()
    }
}

/// Whether a name could be that of a plugin's function.
pub(crate) fn is_function(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(|rest| rest.contains('_'))
}

/// The name by which logs and mocks know a call.
pub(crate) fn full_name(plugin: &[u8], function: &[u8]) -> String {
    const LONGEST: usize = 200;
    abridged(&format!("{}_{}", String::from_utf8_lossy(plugin), String::from_utf8_lossy(function)), LONGEST)
        .into()
}

impl Host {
    fn call_plugin(&mut self, name: String) -> Result<(), Trap> {
        let mut arguments = take(&mut self.state::<Exchange>().arguments);
        let in_order = |arguments: &Stack| arguments.0.iter().rev().cloned().collect();
        let results = if let Some(adapter) = self.plugin_mock(&name, || in_order(&arguments)) {
            // The mock's script pops what was pushed, and pushes what will be popped.
            *self.state() =
                Exchange { results: arguments, last: Some((name.clone(), true)), ..Exchange::default() };
            adapter.map(|adapter| {
                self.run_nested(adapter, self.this());
                take(&mut self.state::<Exchange>().arguments)
            })
        } else if let Some(function) = PluginFunction::named(&name) {
            if function.is_logged {
                self.record(&name, in_order(&arguments));
            }
            let results = (function.body)(self, &mut arguments).map_err(|trap| match trap {
                Trap::Routine(cause) => Trap::Routine(format!("`{name}`: {cause}")),
                other => other,
            });
            // Their scripts make calls of their own, so they run before the results are left to be popped.
            self.run_new_hooks();
            Some(results?)
        } else if is_unsupported_setter(&name) {
            return Err(self.unsupported_call(name));
        } else {
            self.record(&name, in_order(&arguments));
            None
        };
        let last = Some((name, results.is_some()));
        *self.state() = Exchange { results: results.unwrap_or_default(), last, ..Exchange::default() };
        Ok(())
    }

    fn push_argument(&mut self, value: Value) -> Result<(), Trap> {
        const MOST_ARGUMENTS: usize = 10_000;
        let exchange = self.state::<Exchange>();
        exchange.arguments.0.push(value);
        if exchange.arguments.0.len() > MOST_ARGUMENTS {
            exchange.arguments = Stack::default();
            return Err(Trap::Routine(format!("more than {MOST_ARGUMENTS} NWNX arguments wait for a call")));
        }
        Ok(())
    }

    fn pop_result<T: FromStack>(&mut self) -> Result<T, Trap> {
        let exchange = self.state::<Exchange>();
        if let Some(result) = T::pop(&mut exchange.results) {
            return Ok(result);
        }
        Err(match exchange.last.clone() {
            None => Trap::Routine("the script asks for an NWNX result, but has made no call".into()),
            Some((name, true)) => Trap::Routine(format!("the call of `{name}` has no {} to pop", T::NAME)),
            Some((name, false)) => self.unsupported_call(name),
        })
    }

    fn unsupported_call(&mut self, name: String) -> Trap {
        let cause = format!(
            "unsupported NWNX call `{name}`; to mock it, write `mock_{name}` in a test file, or in a script under \
             `stubs` in module.toml"
        );
        if self.accounts.unsupported.len() < MOST_LISTED {
            self.accounts.unsupported.insert(name);
        }
        Trap::Routine(cause)
    }
}

weigh! {
    Exchange { arguments, results }
    Stack { 0 }
}
