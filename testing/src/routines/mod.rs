//! The bodies of the prototypes in `nwtest.nss`, which documents them.

mod characters;
mod clients;
mod conversations;
mod debug_console;
mod dungeon_masters;
mod fights;
mod items;
mod log;
mod mocks;
mod panels;
mod parties;
mod players;
mod preconditions;
mod requests;
mod restarts;
mod stores;
mod time;
mod values;
mod windows;

use std::cell::RefMut;

use nwhost_host::{Host, Trap};

use crate::session::Session;

/// What an `nwtest` routine gives. Its trap ends the test.
type Checked<T = ()> = Result<T, Trap>;

fn session(host: &Host) -> Checked<RefMut<'_, Session>> {
    host.observer().ok_or_else(|| Trap::Routine("`nwtest` works only under `nwhost test`".into()))
}

/// Fails the test, in a way that `TestExpectAbort` does not cover.
fn fail<T>(host: &mut Host, cause: String, details: Vec<String>) -> Checked<T> {
    host.flush_log();
    session(host)?.failing = Some(details);
    host.halt();
    Err(Trap::Routine(cause))
}

/// Fails the test for a call that makes no sense.
fn require(host: &mut Host, holds: bool, cause: &str) -> Checked {
    if holds { Ok(()) } else { fail(host, cause.into(), Vec::new()) }
}

/// The cause of a failed assertion: the test's own words if it has any.
fn cause(host: &Host, message: &[u8], otherwise: impl Into<String>) -> String {
    if message.is_empty() { otherwise.into() } else { host.readable(message) }
}

#[cfg(test)]
mod tests {
    use nwhost_compiler::Source;
    use nwhost_project::{Project, ProjectOptions, Root};
    use nwhost_types::Dialect;

    /// A prototype that differs from its routine would compile, and have no body.
    #[test]
    fn every_prototype_has_its_routine_in_both_dialects() {
        let include = include_str!("../../nss/nwtest.nss");
        let mut text = String::from(
            "#include \"nwtest\"\nvoid main() { int i; float f; string s; object o; vector v; location l;\n",
        );
        for prototype in include.lines().filter(|line| line.ends_with(");") && !line.starts_with("//")) {
            let (name, parameters) = prototype.split_once(' ').unwrap().1.split_once('(').unwrap();
            let arguments: Vec<_> =
                parameters.split(", ").map(|parameter| parameter[..1].trim_matches(')')).collect();
            text += &format!("{name}({});\n", arguments.join(", "));
        }
        text += "}";
        assert!(text.contains("TestEqualInt(i, i, s);"));
        for dialect in Dialect::ALL {
            let options = ProjectOptions {
                extensions: nwhost_host::extensions(),
                bundled: vec![crate::bundled_scripts()],
                dialect: Some(dialect),
                strict: true,
                ..ProjectOptions::default()
            };
            let project =
                Project::open(&Root::BesideScript(env!("CARGO_MANIFEST_DIR").into()), &options).unwrap();
            let file = project.compiler.add(Source::utf8("all.nss".into(), text.clone()));
            assert_eq!(project.compiler.check_script(file).diagnostics, []);
        }
    }
}
