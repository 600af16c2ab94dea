//! Finds code that compiles, and is likely wrong all the same. docs/reference/lints.md explains each lint.
//!
//! A function is linted once, however many scripts include it. Each finding is sure or doubtful, and a doubtful
//! one is shown only to those who ask for its lint.

mod characters;
mod constants;
mod deferred;
mod events;
mod fields;
mod flow;
mod inventory;
mod levels;
mod loops;
mod names;
mod statements;
mod unit;
mod usage;
mod variables;

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub use self::inventory::{DataFile, Extent, Field, Handler, Inventory, Kind, Tagged};
use self::levels::Comments;
pub use self::levels::{Level, Levels, Lint};
use self::unit::{Unit, Units};
pub use self::usage::{Role, Usage};
use crate::{Checked, Code, Compiler, Diagnostic, FileId, Span, check};

/// Lints some checked scripts.
pub struct Linter<'a> {
    compiler: &'a Compiler,
    inventory: &'a Inventory,
    levels: &'a Levels,
    scripts: &'a [Checked],
    units: Units<'a>,
}

/// What every lint is given, and where it puts what it finds.
struct Pass<'a> {
    compiler: &'a Compiler,
    inventory: &'a Inventory,
    levels: &'a Levels,
    units: &'a Units<'a>,
    usage: &'a [&'a Usage],
    found: Vec<Diagnostic>,
}

impl<'a> Linter<'a> {
    pub fn new(
        compiler: &'a Compiler,
        inventory: &'a Inventory,
        levels: &'a Levels,
        scripts: &'a [Checked],
    ) -> Self {
        Self { compiler, inventory, levels, scripts, units: Units::of(compiler, scripts) }
    }

    /// What the code of some files does with names in strings.
    pub fn usage(&self, is_wanted: impl Fn(FileId) -> bool) -> Usage {
        Usage::of(self.scripts, &self.units, is_wanted)
    }

    /// The findings in some files, in the order of each file's text. `usage` is that of the whole project.
    pub fn lint(&'a self, files: &[FileId], usage: &'a [&'a Usage]) -> Vec<Diagnostic> {
        let (comments, unknown) = Comments::read(self.compiler, files);
        let wanted: FxHashSet<_> = files.iter().map(|file| file.0).collect();
        let units = self.units.all().par_iter().filter(|unit| wanted.contains(&unit.function.name.span.file));
        let in_functions = units.flat_map_iter(|unit| self.run(usage, |pass| pass.function(unit, &comments)));
        let scripts = self.scripts.par_iter().filter(|script| wanted.contains(&script.file.0));
        let in_scripts = scripts.flat_map_iter(|script| self.run(usage, |pass| pass.script(script)));
        let mut found: Vec<_> = in_functions.chain(in_scripts).collect();
        found.extend(self.run(usage, |pass| files.iter().for_each(|&file| pass.file_name(file))));
        let in_text = files.par_iter().flat_map_iter(|&file| {
            self.run(usage, |pass| {
                characters::findings(pass.compiler, file).for_each(|it| pass.report(true, it))
            })
        });
        found.par_extend(in_text);
        comments.obey(self.compiler, &mut found);
        found.extend(self.run(usage, |pass| unknown.into_iter().for_each(|it| pass.report(true, it))));
        self.sorted(found)
    }

    /// The findings in the module's other files, which the compiler takes in so that they can be shown.
    pub fn lint_fields(&'a self, usage: &'a [&'a Usage]) -> Vec<Diagnostic> {
        let fields = self.inventory.fields.par_iter().flat_map_iter(|((kind, name), (field, others))| {
            self.run(usage, |pass| pass.field(*kind, name, field, *others))
        });
        let mut found: Vec<_> = fields.chain(self.run(usage, Pass::data_file_names)).collect();
        let files: BTreeSet<_> = found.iter().map(|finding| FileId(finding.span.file)).collect();
        Comments::read(self.compiler, &Vec::from_iter(files)).0.obey(self.compiler, &mut found);
        self.sorted(found)
    }

    fn run(&'a self, usage: &'a [&'a Usage], lint: impl FnOnce(&mut Pass<'a>)) -> Vec<Diagnostic> {
        let Self { compiler, inventory, levels, units, .. } = self;
        let mut pass = Pass { compiler, inventory, levels, units, usage, found: Vec::new() };
        lint(&mut pass);
        pass.found
    }

    fn sorted(&self, mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let path = |it: &Diagnostic| &self.compiler.source(FileId(it.span.file)).path;
        found.sort_by_key(|it| (path(it), it.span.start, it.code.name()));
        found.dedup();
        let shortened = |of_file: &[Diagnostic]| {
            let mut shown = of_file.to_vec();
            check::shorten(&mut shown);
            shown
        };
        found.chunk_by(|a, b| a.span.file == b.span.file).flat_map(shortened).collect()
    }
}

impl<'a> Pass<'a> {
    fn function(&mut self, unit: &'a Unit<'a>, comments: &Comments) {
        for call in self.units.calls(unit) {
            self.names(call);
            self.constant_arguments(call);
        }
        self.variables(unit);
        self.deferred_calls(unit);
        if self.units.is_sound(unit) {
            self.statements(unit, comments);
            self.delays(unit);
            self.loops(unit);
            self.leave_out_disabled_code(unit);
        }
    }

    fn script(&mut self, script: &'a Checked) {
        self.entry_points(script);
        self.handler(script);
        self.unused_functions(script);
    }

    fn wants(&self, lint: Lint, is_sure: bool) -> bool {
        self.levels.severity(lint, is_sure).is_some()
    }

    fn report(&mut self, is_sure: bool, finding: Diagnostic) {
        let Code::Lint(lint) = finding.code else { unreachable!("only lints report here") };
        let severity = self.levels.severity(lint, is_sure);
        self.found.extend(severity.map(|severity| Diagnostic { severity, ..finding }));
    }

    /// Reports one finding for all those of a lint in the cases of a `switch`: the first that is sure, if any is.
    fn report_first(&mut self, findings: impl IntoIterator<Item = (bool, Diagnostic)>) {
        if self.levels.each_case {
            return findings.into_iter().for_each(|(is_sure, finding)| self.report(is_sure, finding));
        }
        let is_wanted =
            |it: &(bool, Diagnostic)| matches!(it.1.code, Code::Lint(lint) if self.wants(lint, it.0));
        let findings: Vec<_> = findings.into_iter().filter(is_wanted).collect();
        let others = findings.len().saturating_sub(1);
        let Some((is_sure, mut first)) = findings.into_iter().min_by_key(|(is_sure, _)| !is_sure) else {
            return;
        };
        if let Some(hint) = first.hint.as_mut().filter(|_| others > 0) {
            *hint += &format!("; this `switch` has {others} more like it");
        }
        self.report(is_sure, first);
    }

    /// Reports a finding about a name, unless the project allows that name.
    fn report_name(&mut self, name: &str, is_sure: bool, finding: Diagnostic) {
        if self.wants_name(name, is_sure, &finding) {
            self.report(is_sure, finding);
        }
    }

    fn wants_name(&self, name: &str, is_sure: bool, finding: &Diagnostic) -> bool {
        matches!(finding.code, Code::Lint(lint) if self.wants(lint, is_sure) && !self.levels.allows(lint, name))
    }

    fn text(&self, span: Span) -> &'a [u8] {
        self.compiler.text(FileId(span.file)).at(span)
    }
}

impl Lint {
    fn at(self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::Lint(self), span, message)
    }
}
