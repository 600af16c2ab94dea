//! One run of one test: what it has seen, and what it has asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::rc::Rc;

use nwhost_compiler::{Compiler, Diagnostic, Place, Span};
use nwhost_host::log::{Golden, Pattern, line};
use nwhost_host::{Failure, Observer, Recording, Summary, UnrunAssertion};
use nwhost_project::listed;
use nwhost_types::Bytes;
use nwhost_world::{Chance, Entry, Field, LogKind, LogKinds, Player};

use crate::{Settings, Test};

/// The most entries in a test's log, which stays in memory since assertions need all of it.
const MOST_ENTRIES: usize = 1_000_000;
const MOST_BYTES: usize = 256 << 20;
const MOST_FAULTS: usize = 1000;
const RECENT_EVENTS: usize = 8;

/// All that came of one test under one seed.
#[derive(Debug)]
pub struct Outcome {
    pub chance: Chance,
    pub verdict: Verdict,
    /// The readable lines, if [`Settings::keep_logs`] is on.
    pub log: Vec<String>,
    /// How many golden logs the test reached.
    pub golden_logs: usize,
    /// The golden logs that were written anew.
    pub written: Vec<PathBuf>,
    /// What may keep the test from testing all that it was meant to.
    pub warnings: BTreeSet<String>,
    pub summary: Summary,
    /// The recording for a replay, if the host makes one.
    pub recording: Option<Recording>,
}

/// Whether a test passed, failed or was skipped.
#[derive(Debug)]
pub enum Verdict {
    Passed,
    Skipped(String),
    /// The test failed, with these faults in the order that they came.
    Failed(Vec<Fault>),
}

/// A failed assertion, an abort, or a test that does not compile.
#[derive(Clone, Debug, Default)]
pub struct Fault {
    /// What failed, with its time as the log has it.
    pub failure: Failure,
    /// Whether a script aborted, which a test can expect.
    pub is_abort: bool,
    /// Further lines, such as the actual and the expected value.
    pub details: Vec<String>,
    /// The compiler's errors, if they are the cause.
    pub errors: Vec<Diagnostic>,
    pub recent_events: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) test: Test,
    pub(crate) time_limit_ms: u64,
    pub(crate) accepts: bool,
    /// The entries since the log was last cleared, with times from then.
    pub(crate) entries: Vec<Rc<Entry>>,
    text_bytes: usize,
    origin_ms: u64,
    kept_log: Option<Vec<String>>,

    pub(crate) echo: Option<Echo>,

    pub(crate) faults: Vec<Fault>,
    /// The details of an assertion whose abort is on its way.
    pub(crate) failing: Option<Vec<String>>,
    /// Errors in a script whose failure is on its way.
    errors: Vec<Diagnostic>,
    pub(crate) expected_aborts: Vec<(Pattern, Option<Span>)>,
    pub(crate) warnings: BTreeSet<String>,
    pub(crate) skipped: Option<String>,
    /// The assertions that never ran, each with the place of its command.
    unrun: Vec<(Span, Place)>,

    /// The players by their names, as they will next join.
    pub(crate) players: BTreeMap<Bytes, Player>,
    /// The calls of `TestWaitUntil` in progress, innermost last.
    pub(crate) polls: Vec<Poll>,
    pub(crate) golden_logs: usize,
    /// Golden logs to write if the test passes.
    pub(crate) drafts: Vec<(PathBuf, Vec<String>)>,
}

pub(crate) type Echo = Rc<dyn Fn(&Entry)>;

#[derive(Clone)]
pub(crate) struct Poll {
    pub(crate) site: Option<Span>,
    pub(crate) deadline_ms: u64,
    /// The script's budget when it first asked.
    pub(crate) instructions: i64,
}

impl Session {
    pub(crate) fn new(test: Test, settings: &Settings) -> Self {
        Self {
            test,
            time_limit_ms: settings.time_limit_ms,
            accepts: settings.accept,
            entries: Vec::new(),
            text_bytes: 0,
            origin_ms: 0,
            kept_log: settings.keep_logs.then(Vec::new),
            echo: None,
            faults: Vec::new(),
            failing: None,
            errors: Vec::new(),
            expected_aborts: Vec::new(),
            warnings: BTreeSet::new(),
            skipped: None,
            unrun: Vec::new(),
            players: BTreeMap::new(),
            polls: Vec::new(),
            golden_logs: 0,
            drafts: Vec::new(),
        }
    }

    /// Whether another test would have seen the same so far. A golden log belongs to one test.
    pub(crate) fn suits_any_test(&self) -> bool {
        self.golden_logs == 0
    }

    pub(crate) fn copy_for(&self, test: &Test) -> Self {
        Self { test: test.clone(), ..self.clone() }
    }

    /// About how many bytes the log takes.
    pub(crate) fn size(&self) -> usize {
        self.text_bytes + self.entries.len() * size_of::<Entry>()
    }

    pub(crate) fn clear_log(&mut self, now_ms: u64) {
        self.keep_log();
        self.kept_log.iter_mut().for_each(|log| log.push("(the log is cleared)".into()));
        (self.entries, self.text_bytes, self.origin_ms) = (Vec::new(), 0, now_ms);
    }

    pub(crate) fn add_unrun(
        &mut self,
        compiler: &Compiler,
        UnrunAssertion { assertion, command }: UnrunAssertion,
    ) {
        self.unrun.push((assertion, compiler.locate(command)));
    }

    /// Judges the run, and writes its golden logs if it is good. It must not have done without what is `missing`.
    pub(crate) fn finish(&mut self, chance: Chance, summary: Summary, missing: &[String]) -> Outcome {
        let is_meant = |pattern: &Pattern, Fault { failure, is_abort, .. }: &Fault| {
            *is_abort && pattern.matches(&format!("{}: {}", failure.script, failure.cause))
        };
        let expected = take(&mut self.expected_aborts);
        let unmet =
            expected.iter().find(|(pattern, _)| !self.faults.iter().any(|fault| is_meant(pattern, fault)));
        self.faults.retain(|fault| !expected.iter().any(|(pattern, _)| is_meant(pattern, fault)));
        // A test that ended early may not have come to the abort.
        if let Some((pattern, span)) = unmet.filter(|_| self.skipped.is_none() && !self.has_stopped()) {
            self.add_fault(format!("expected an abort that matches {pattern}, and there was none"), *span);
        }
        // A test that failed or was skipped has not waited for its commands.
        if self.faults.is_empty() && self.skipped.is_none() {
            for (assertion, command) in take(&mut self.unrun) {
                self.add_fault("this assertion never ran".into(), Some(assertion)).details = vec![
                    format!(
                        "it is in the command at {command}, which was still waiting when the test ended,"
                    ),
                    "or whose object was invalid, was destroyed, took no commands or cleared its actions"
                        .into(),
                ];
            }
        }
        if let Some(cause) = listed("missing resources", missing).filter(|_| self.skipped.is_none()) {
            self.add_fault(cause, None).details = vec![
                "module.toml sets `fail_on_missing`; supply them, or list them under `may_be_missing`".into(),
            ];
        }
        // A damaged file counts as absent, so a test of what must not happen would pass for the wrong reason.
        for fault in &summary.gaps.faults {
            self.add_fault(fault.clone(), None);
        }

        let mut written = Vec::new();
        for (path, lines) in take(&mut self.drafts) {
            match self.faults.is_empty().then(|| crate::golden::judge(&path, Golden::accept, &lines)) {
                Some(Ok(_)) => written.push(path),
                Some(Err(error)) => {
                    _ = self.add_fault(format!("cannot write {}: {error}", path.display()), None)
                }
                None => {}
            }
        }
        let verdict = match (take(&mut self.faults), self.skipped.take()) {
            (faults, _) if !faults.is_empty() => Verdict::Failed(faults),
            (_, Some(reason)) => Verdict::Skipped(reason),
            (_, None) => Verdict::Passed,
        };
        self.keep_log();
        Outcome {
            chance,
            verdict,
            log: self.kept_log.take().unwrap_or_default(),
            golden_logs: self.golden_logs,
            written,
            warnings: take(&mut self.warnings),
            summary,
            recording: None,
        }
    }

    fn has_stopped(&self) -> bool {
        self.faults.last().is_some_and(|fault| !fault.is_abort)
    }

    fn add_fault(&mut self, cause: String, span: Option<Span>) -> &mut Fault {
        let failure = Failure { cause, span: span.or(Some(self.test.span)), ..Failure::default() };
        self.faults.push(Fault { failure, recent_events: self.recent_events(), ..Fault::default() });
        self.faults.last_mut().expect("it has just been added")
    }

    fn keep_log(&mut self) {
        let is_shown = |entry: &&Entry| !matches!(entry.kind, LogKind::Walk | LogKind::Halt);
        self.kept_log
            .iter_mut()
            .for_each(|log| log.extend(self.entries.iter().map(Rc::as_ref).filter(is_shown).map(line)));
    }

    fn recent_events(&self) -> Vec<String> {
        use LogKind::{Animate, Create, Destroy, Error, Halt, Walk};
        let telling = self
            .entries
            .iter()
            .rev()
            .filter(|entry| ![Animate, Create, Destroy, Error, Halt, Walk].contains(&entry.kind));
        let mut lines: Vec<_> = telling.take(RECENT_EVENTS).map(|entry| abridge(&line(entry))).collect();
        lines.reverse();
        lines
    }
}

impl Observer for Session {
    fn kinds(&self) -> LogKinds {
        LogKinds::ALL
    }

    fn entry(&mut self, entry: &Entry) -> ControlFlow<()> {
        self.echo.iter().for_each(|echo| echo(entry));
        if self.entries.len() < MOST_ENTRIES && self.text_bytes < MOST_BYTES {
            self.text_bytes += text_bytes(entry);
            self.entries.push(Rc::new(Entry { at_ms: entry.at_ms - self.origin_ms, ..entry.clone() }));
            return ControlFlow::Continue(());
        }
        if !self.has_stopped() {
            let limit = format!("{MOST_ENTRIES} events or {} MB of text", MOST_BYTES >> 20);
            self.add_fault(
                format!("the log has passed {limit}; wait in parts, and call TestClearLog between them"),
                None,
            );
        }
        ControlFlow::Break(())
    }

    fn failure(&mut self, failure: &Failure) {
        let (details, errors) = (self.failing.take(), take(&mut self.errors));
        let is_same = |Fault { failure: old, .. }: &Fault| {
            (&old.script, old.span, &old.cause) == (&failure.script, failure.span, &failure.cause)
        };
        if self.has_stopped() || details.is_none() && self.faults.iter().any(is_same) {
            return;
        }
        let failure = Failure { at_ms: failure.at_ms - self.origin_ms, ..failure.clone() };
        // Past the limit, an abort ends the test whatever it expects, so that none goes unjudged.
        let is_abort = details.is_none() && self.faults.len() < MOST_FAULTS;
        self.faults.push(Fault {
            failure,
            is_abort,
            details: details.unwrap_or_default(),
            errors,
            recent_events: self.recent_events(),
        });
    }

    fn repeated_failure(&mut self, failure: &Failure) {
        self.failure(failure);
    }

    fn failed_query(&mut self, failure: &Failure) {
        self.failure(failure);
    }

    fn diagnostics(&mut self, _: &Compiler, diagnostics: &[Diagnostic]) {
        self.errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
    }
}

/// The bytes of an entry's text, with its names and fields, which a script can make as long.
fn text_bytes(entry: &Entry) -> usize {
    fn of(field: &Field) -> usize {
        match field {
            Field::Text(text) => text.bytes.len(),
            Field::Object(label) => label.tag.bytes.len().max(label.name.bytes.len()),
            Field::List(fields) => fields.iter().map(of).sum(),
            Field::Int(_) | Field::Position(_) => 0,
        }
    }
    let own = [entry.text.clone().map(Field::Text), entry.object.clone().map(Field::Object)];
    own.iter().flatten().chain(entry.fields.iter().map(|(_, field)| field)).map(of).sum()
}

/// The start of a text that may be too long for a report.
pub(crate) fn abridge(text: &str) -> String {
    const LONGEST: usize = 300;
    text.char_indices().nth(LONGEST).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}
