//! The list of lints, and the ways to turn each on or off.

use std::collections::BTreeMap;

use memchr::memmem;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::suggestions::{did_you_mean, nearest};
use crate::{Code, Compiler, Diagnostic, FileId, Severity, Span};

macro_rules! lints {
    ($($lint:ident $name:literal $default:ident;)*) => {
        /// One kind of likely mistake that the linter looks for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Lint {
            $($lint,)*
        }

        impl Lint {
            pub const ALL: &[Self] = &[$(Self::$lint,)*];

            /// The lint's name, which users' settings rely on.
            pub fn name(self) -> &'static str {
                match self { $(Self::$lint => $name,)* }
            }

            pub fn is_on_by_default(self) -> bool {
                match self { $(Self::$lint => $default,)* }
            }
        }
    };
}

const ON: bool = true;
const OFF: bool = false;

lints! {
    MissingScript "missing-script" ON;
    MissingBlueprint "missing-blueprint" ON;
    MissingConversation "missing-conversation" ON;
    MissingTag "missing-tag" ON;
    LongName "long-name" ON;
    DuplicateName "duplicate-name" ON;
    TagAsBlueprint "tag-as-blueprint" ON;
    SharedTag "shared-tag" OFF;
    UnsetVariable "unset-variable" ON;
    VariableType "variable-type" ON;
    StuckLoop "stuck-loop" ON;
    RestartedLoop "restarted-loop" ON;
    GrowingLoop "growing-loop" ON;
    DelayAfterDestroy "delay-after-destroy" ON;
    DelayInDeath "delay-in-death" ON;
    DelayOnEncounter "delay-on-encounter" ON;
    ZeroDelayLoop "zero-delay-loop" ON;
    DelayedEffect "delayed-effect" ON;
    AssignedSelf "assigned-self" ON;
    LateGetter "late-getter" ON;
    WrongEvent "wrong-event" ON;
    ConditionHasMain "condition-has-main" ON;
    WrongConstant "wrong-constant" ON;
    AssignmentInCondition "assignment-in-condition" ON;
    MissingBreak "missing-break" ON;
    UnreachableCode "unreachable-code" ON;
    UnusedValue "unused-value" ON;
    UnusedVariable "unused-variable" OFF;
    UnusedFunction "unused-function" OFF;
    StrayCharacter "stray-character" ON;
    SavedAsUtf8 "saved-as-utf8" ON;
    UnknownLint "unknown-lint" ON;
}

/// What a project's settings make of a lint's findings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

/// Which findings are shown, and how severe they are.
#[derive(Clone, Debug, Default)]
pub struct Levels {
    /// The levels that the project's settings choose.
    pub chosen: BTreeMap<Lint, Level>,
    /// The names that the project's settings allow, for each lint. One that ends in `*` stands for all that start so.
    pub allowed_names: BTreeMap<Lint, Vec<String>>,
    /// Whether to show every lint that the project does not turn off.
    pub all: bool,
    /// Whether to report each wrong case of a `switch`, and not just one. A baseline must know them all.
    pub each_case: bool,
}

/// What the `nwhost:` comments of some files allow, by each file's number.
pub(super) struct Comments(FxHashMap<u32, Allowances>);

/// The lints that a file's comments allow, each on a line or else everywhere.
type Allowances = FxHashSet<(Lint, Option<u32>)>;

impl Level {
    pub const NAMED: [(&str, Self); 3] = [("allow", Self::Allow), ("warn", Self::Warn), ("deny", Self::Deny)];
}

impl Lint {
    /// Whether each of the lint's findings is about a name, which a project can allow.
    pub fn is_about_names(self) -> bool {
        use Lint::*;
        let resources = [MissingScript, MissingBlueprint, MissingConversation, LongName];
        resources.contains(&self) || self.minds_case()
    }

    /// Whether its names are tags or variables, whose letter case counts.
    fn minds_case(self) -> bool {
        use Lint::*;
        matches!(self, MissingTag | TagAsBlueprint | SharedTag | UnsetVariable | VariableType)
    }
}

impl Levels {
    pub(super) fn allows(&self, lint: Lint, name: &str) -> bool {
        let is_same = |a: &str, b: &str| if lint.minds_case() { a == b } else { a.eq_ignore_ascii_case(b) };
        self.allowed_names.get(&lint).into_iter().flatten().any(|allowed| match allowed.strip_suffix('*') {
            Some(start) => name.get(..start.len()).is_some_and(|own| is_same(own, start)),
            None => is_same(name, allowed),
        })
    }

    pub(super) fn severity(&self, lint: Lint, is_sure: bool) -> Option<Severity> {
        match self.chosen.get(&lint) {
            Some(Level::Allow) => None,
            Some(Level::Deny) if is_sure => Some(Severity::Error),
            Some(Level::Warn) => Some(Severity::Warning),
            _ => (self.all || is_sure && lint.is_on_by_default()).then_some(Severity::Warning),
        }
    }
}

impl Comments {
    /// Reads some files' comments, and gives a finding for each name there that is no lint's.
    pub(super) fn read(compiler: &Compiler, files: &[FileId]) -> (Self, Vec<Diagnostic>) {
        let (allowances, unknown): (Vec<_>, Vec<_>) =
            files.par_iter().map(|&file| read_comments(compiler, file)).unzip();
        (Self(files.iter().map(|file| file.0).zip(allowances).collect()), unknown.concat())
    }

    pub(super) fn allows(&self, compiler: &Compiler, lint: Lint, at: Span) -> bool {
        self.0.get(&at.file).filter(|allowances| !allowances.is_empty()).is_some_and(|allowances| {
            let line = compiler.text(FileId(at.file)).line(at.start);
            [None, Some(line)].iter().any(|&line| allowances.contains(&(lint, line)))
        })
    }

    /// Drops the findings that a comment allows.
    pub(super) fn obey(&self, compiler: &Compiler, found: &mut Vec<Diagnostic>) {
        found.retain(|it| !matches!(it.code, Code::Lint(lint) if self.allows(compiler, lint, it.span)));
    }
}

fn read_comments(compiler: &Compiler, file: FileId) -> (Allowances, Vec<Diagnostic>) {
    const MARK: &[u8] = b"nwhost:";
    const LONGEST_COMMENT: usize = 1000;
    let (text, bytes) = (compiler.text(file), &*compiler.source(file).bytes);
    let (mut allowances, mut unknown) = (Allowances::default(), Vec::new());
    for at in memmem::find_iter(bytes, MARK) {
        let before = bytes[..at].trim_ascii_end();
        let Some(before) = before.strip_suffix(b"//").or(before.strip_suffix(b"#")) else { continue };
        let rest = bytes[at + MARK.len()..].trim_ascii_start();
        let line = text.line(at as u32);
        let is_alone =
            before.iter().rfind(|byte| !matches!(byte, b' ' | b'\t')).is_none_or(|&it| it == b'\n');
        let (list, lines) = match (rest.strip_prefix(b"allow("), rest.strip_prefix(b"allow-file(")) {
            (Some(list), _) => (list, [line, line + u32::from(is_alone)].map(Some)),
            (_, Some(list)) => (list, [None; 2]),
            _ => continue,
        };
        let Some(end) = list.iter().take(LONGEST_COMMENT).position(|byte| b")\n".contains(byte)) else {
            continue;
        };
        let span = Span { file: file.0, start: at as u32, end: (bytes.len() - list.len() + end + 1) as u32 };
        for name in
            String::from_utf8_lossy(&list[..end]).split(',').map(str::trim).filter(|name| !name.is_empty())
        {
            match Lint::ALL.iter().find(|lint| lint.name() == name) {
                Some(&lint) => allowances.extend(lines.map(|line| (lint, line))),
                None => {
                    let hint = nearest(name, Lint::ALL.iter().map(|lint| lint.name()))
                        .map_or("only lints can be allowed".into(), did_you_mean);
                    unknown.push(Lint::UnknownLint.at(span, format!("no lint `{name}`")).hint(hint));
                }
            }
        }
    }
    (allowances, unknown)
}
