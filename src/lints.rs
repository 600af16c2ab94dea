//! The lints' part in `nwhost check`.

use std::collections::{BTreeMap, HashSet};

use nwhost_compiler::lint::{Extent, Level, Levels, Linter};
use nwhost_compiler::{Checked, Code, Diagnostic, FileId, Source, Span};
use nwhost_project::Project;

use crate::check::Report;
use crate::terminal;

/// What the lints found, by the path of the file that it is in.
pub(crate) struct Linted<'a>(BTreeMap<&'a str, Report>);

impl<'a> Linted<'a> {
    /// Lints the files that were named, and the includes of theirs that are the project's own.
    pub(crate) fn new(
        project: &'a Project,
        scripts: &[Checked],
        named: &[FileId],
        mut levels: Levels,
    ) -> Self {
        let (compiler, inventory) = (&project.compiler, project.inventory());
        inventory.unread.iter().for_each(|fault| terminal::warning(fault));
        if compiler.options().strict {
            // Its verdict is the official compiler's, which has no lints.
            levels.chosen.retain(|_, level| *level != Level::Deny);
        }
        let mut files = named.to_vec();
        if inventory.extent == Extent::Files {
            let own = project.scripts().unwrap_or_default();
            let own: HashSet<_> = own.iter().filter_map(|file| file.path().to_str()).collect();
            let includes = scripts.iter().flat_map(|script| &script.includes);
            files.extend(includes.filter(|&&file| own.contains(&*compiler.source(file).path)));
            files.sort_unstable();
            files.dedup();
        }

        let linter = Linter::new(compiler, &inventory, &levels, scripts);
        let usage = [&linter.usage(|_| true)];
        let mut reports = BTreeMap::new();
        let damaged = inventory.damaged.iter().map(|(path, fault)| {
            let file = compiler.add(Source::utf8(path.clone(), ""));
            Diagnostic::new(Code::DamagedFile, Span { file: file.0, start: 0, end: 0 }, fault)
        });
        let findings = linter.lint(&files, &usage).into_iter().chain(linter.lint_fields(&usage));
        for finding in findings.chain(damaged) {
            let script = FileId(finding.span.file);
            let report = reports.entry(&*compiler.source(script).path);
            report.or_insert(Report { script, diagnostics: Vec::new() }).diagnostics.push(finding);
        }
        Self(reports)
    }

    /// One report for each file.
    pub(crate) fn by_file(self) -> Vec<Report> {
        self.0.into_values().collect()
    }

    /// One report for each script, with the findings in its includes too, and one for each data file.
    pub(crate) fn by_script(self, scripts: &[Checked]) -> Vec<Report> {
        let mut reports = self.by_file();
        let places: BTreeMap<_, _> = reports.iter().map(|it| (it.script, &it.diagnostics)).collect();
        let files = |script: &'_ Checked| [&script.includes[..], &[script.file]].concat();
        let found = |script| -> Vec<Diagnostic> {
            files(script)
                .iter()
                .filter_map(|file| places.get(file))
                .flat_map(|it| it.iter().cloned())
                .collect()
        };
        let mut all: Vec<_> =
            scripts.iter().map(|it| Report { script: it.file, diagnostics: found(it) }).collect();
        let covered: HashSet<_> = scripts.iter().flat_map(files).collect();
        reports.retain(|report| !covered.contains(&report.script));
        all.append(&mut reports);
        all
    }
}
