//! `nwhost check`: every error and warning in a set of files.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use nwhost_compiler::lint::Levels;
use nwhost_compiler::{Compiler, Diagnostic, FileId, Place};
use nwhost_project::{LoadError, Project, Resource, Root};
use rayon::prelude::*;

use crate::baseline::Baseline;
use crate::diagnostics::render_one;
use crate::lints::Linted;
use crate::terminal::{self, counted};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also run the lints that are off by default, and show doubtful findings
    #[arg(long)]
    all_lints: bool,
    /// Exit with code 1 if there is any warning
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the warnings that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write all of today's warnings to the baseline
    #[arg(long, requires = "baseline", conflicts_with = "watch")]
    accept: bool,
}

impl Flags {
    pub(crate) fn baseline(&self) -> anyhow::Result<Option<Baseline>> {
        self.baseline.as_deref().map(|path| Baseline::open(path, self.accept)).transpose()
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Each fault once, with its source line
    Text,
    /// One object a line, for each fault in each script
    Json,
}

/// What checking one file found, in it and in its includes.
pub(crate) struct Report {
    pub(crate) script: FileId,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

#[derive(serde::Serialize)]
struct Record<'a> {
    file: &'a str,
    line: u32,
    column: u32,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    script: &'a str,
}

/// Prints what is wrong with the files, and says whether they are free of errors.
pub(crate) fn check(
    root: &Root,
    project: &Project,
    sources: &[Resource],
    flags: &Flags,
    baseline: Option<&mut Baseline>,
) -> anyhow::Result<bool> {
    let compiler = &project.compiler;
    let (dialogs, sources): (Vec<_>, Vec<_>) = sources.iter().partition(|file| file.is_plain_dialog());
    let (bytecode, sources): (Vec<_>, Vec<_>) = sources.into_iter().partition(|file| file.is_bytecode());
    let read =
        sources.par_iter().filter(|file| !is_language_definition(file.path())).map(|file| project.add(file));
    let mut files = read.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut seen = HashSet::new();
    files.retain(|&file| seen.insert(file));

    let scripts: Vec<_> = outermost(compiler, &files).par_iter().map(|&file| compiler.check(file)).collect();
    let faulty = scripts.iter().filter(|script| !script.diagnostics.is_empty());
    let reports = faulty.map(|it| Report { script: it.file, diagnostics: it.diagnostics.clone() }).collect();
    let mut reports = in_context(project, reports, &seen)?;
    reports.extend(bytecode.par_iter().map(|file| verify(project, file)).collect::<Result<Vec<_>, _>>()?);
    for file in dialogs {
        reports
            .extend(project.check_dialog(file)?.map(|(script, diagnostics)| Report { script, diagnostics }));
    }

    let levels =
        Levels { all: flags.all_lints, each_case: baseline.is_some(), ..project.lint_levels.clone() };
    let linted = Linted::new(project, &scripts, &files, levels);
    match flags.format {
        // Errors come last, where a terminal still shows them.
        Format::Text => _ = reports.splice(..0, linted.by_file()),
        Format::Json => reports.extend(linted.by_script(&scripts)),
    }
    if let Some(baseline) = baseline {
        baseline.filter(compiler, root, &files, &mut reports);
    }
    let printed = match flags.format {
        Format::Text => print_text(compiler, &reports, files.len() + bytecode.len()),
        Format::Json => print_json(compiler, &reports),
    };
    // A reader that has seen enough does not change the verdict.
    printed.or_else(|error| if terminal::is_closed(&error) { Ok(()) } else { Err(error) })?;
    let fails = |diagnostic: &Diagnostic| flags.deny_warnings || diagnostic.is_error();
    Ok(!reports.iter().flat_map(|report| &report.diagnostics).any(fails))
}

/// `nwscript.nss` declares the engine's routines, in a syntax that no script may use.
pub(crate) fn is_language_definition(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("nwscript.nss"))
}

fn verify(project: &Project, file: &Resource) -> Result<Report, LoadError> {
    let (script, ncs) = project.read_bytecode(file)?;
    let fault = project.compiler.lift(script, &ncs, &mut Default::default()).err();
    Ok(Report { script, diagnostics: fault.iter().map(|fault| fault.diagnostic(script)).collect() })
}

/// The files to check: every script, and the fewest others whose includes cover the rest.
fn outermost(compiler: &Compiler, files: &[FileId]) -> Vec<FileId> {
    let includes: Vec<_> = files.par_iter().map(|&file| compiler.includes(file)).collect();
    let included: HashSet<_> = includes.iter().flatten().collect();
    let is_top = |file: &FileId| compiler.is_script(*file) || !included.contains(file);
    let pairs = || files.iter().zip(&includes);
    let mut covered: HashSet<_> =
        pairs().filter(|(file, _)| is_top(file)).flat_map(|(_, inner)| inner).collect();
    let chosen = pairs().filter(|(file, inner)| {
        // Files that include each other have no top.
        let starts_cycle = !is_top(file) && !covered.contains(file);
        if starts_cycle {
            covered.extend(*inner);
        }
        starts_cycle || is_top(file)
    });
    chosen.map(|(&file, _)| file).collect()
}

/// Checks an include that fails alone through its includers, if the project has some that were not named, since it may
/// rely on them. Keeps what concerns the include and its own includes.
fn in_context(
    project: &Project,
    reports: Vec<Report>,
    named: &HashSet<FileId>,
) -> Result<Vec<Report>, LoadError> {
    let compiler = &project.compiler;
    let fails_alone =
        |it: &Report| !compiler.is_script(it.script) && it.diagnostics.iter().any(Diagnostic::is_error);
    if !reports.iter().any(fails_alone) {
        return Ok(reports);
    }
    let shown: HashSet<_> = named.iter().map(|&file| Path::new(&compiler.source(file).path)).collect();
    // A neighbour that cannot be read is not this check's concern.
    let others: Vec<_> = (project.scripts()?.par_iter())
        .filter(|other| !shown.contains(other.path()))
        .filter_map(|other| project.add(other).ok())
        .filter(|&other| compiler.is_script(other))
        .map(|other| (other, compiler.includes(other)))
        .collect();

    let replace = |report: Report| {
        let includers = others.iter().filter(|(_, includes)| includes.contains(&report.script));
        if !fails_alone(&report) || includers.clone().next().is_none() {
            return vec![report];
        }
        let own = [compiler.includes(report.script), vec![report.script]].concat();
        let through = |&(script, _): &(FileId, _)| {
            let mut diagnostics = compiler.check(script).diagnostics;
            diagnostics.retain(|diagnostic| own.contains(&FileId(diagnostic.span.file)));
            Report { script, diagnostics }
        };
        includers.map(through).collect()
    };
    Ok(reports.into_iter().flat_map(replace).collect())
}

fn print_json(compiler: &Compiler, reports: &[Report]) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for report in reports {
        for diagnostic in &report.diagnostics {
            let file = FileId(diagnostic.span.file);
            let place = if compiler.is_bytecode(file) {
                Place { path: compiler.source(file).path.clone(), line: 0, column: 0 }
            } else {
                compiler.locate(diagnostic.span)
            };
            let record = Record {
                file: &place.path,
                line: place.line,
                column: place.column,
                severity: diagnostic.severity.name(),
                code: diagnostic.code.name(),
                message: &diagnostic.message,
                hint: diagnostic.hint.as_deref(),
                script: &compiler.source(report.script).path,
            };
            serde_json::to_writer(&mut output, &record)?;
            writeln!(output)?;
        }
    }
    output.flush()
}

fn print_text(compiler: &Compiler, reports: &[Report], files: usize) -> io::Result<()> {
    let Rendered { text, errors, warnings } = render(compiler, reports);
    let [files, errors, warnings] = [(files, "file"), (errors, "error"), (warnings, "warning")]
        .map(|(count, noun)| counted(count as u64, noun));
    writeln!(anstream::stdout().lock(), "{text}Checked {files}: {errors}, {warnings}.")
}

/// Each fault once, with ANSI styles.
pub(crate) struct Rendered {
    pub(crate) text: String,
    errors: usize,
    warnings: usize,
}

pub(crate) fn render(compiler: &Compiler, reports: &[Report]) -> Rendered {
    // Each fault, with the scripts that it was reached from.
    let mut faults: Vec<(&Diagnostic, Vec<FileId>)> = Vec::new();
    let mut places = HashMap::new();
    for report in reports {
        for diagnostic in &report.diagnostics {
            // An absent include is one fault, however many files name it.
            let key = diagnostic.absent_include().ok_or((diagnostic.span, &diagnostic.message));
            let place = *places.entry(key).or_insert_with(|| {
                faults.push((diagnostic, Vec::new()));
                faults.len() - 1
            });
            let scripts = &mut faults[place].1;
            scripts.extend(Some(report.script).filter(|script| scripts.last() != Some(script)));
        }
    }

    let render = |(diagnostic, scripts): &(&Diagnostic, Vec<FileId>)| {
        let note = (scripts[..] != [FileId(diagnostic.span.file)]).then(|| {
            let first = &compiler.source(scripts[0]).path;
            match scripts.len() as u64 - 1 {
                0 => format!("reached from {first}"),
                others => format!("reached from {first} and {}", counted(others, "other file")),
            }
        });
        let blocked = scripts.iter().filter(|&&script| compiler.is_script(script)).count() as u64;
        let blocks = (diagnostic.absent_include().is_some() && note.is_some() && blocked > 0)
            .then(|| format!("this blocks {}", counted(blocked, "script")));
        render_one(compiler, diagnostic, blocks.or(note)) + "\n\n"
    };
    let text: String = faults.par_iter().map(render).collect();
    let errors = faults.iter().filter(|(diagnostic, _)| diagnostic.is_error()).count();
    Rendered { text, errors, warnings: faults.len() - errors }
}
