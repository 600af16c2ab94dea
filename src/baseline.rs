//! `check --baseline`: the warnings that a project has accepted for now, so that only new ones are shown.
//!
//! A warning is known by its file, code and message, and by the text of its line but not its number. So it stays known
//! when lines move or are formatted anew. Equal warnings are counted, and one more than are listed is new.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use nwhost_compiler::{Compiler, Diagnostic, FileId, Span};
use nwhost_host::log::escape;
use nwhost_project::{Root, abridged, read_file};

use crate::check::Report;
use crate::output::{ensure_no_source, write_file};
use crate::terminal::{self, counted};

const HEADING: &str =
    "# The warnings that `nwhost check --baseline` leaves out: file, code, message and source line.\n";
/// Stands for the file of a name that the module's fields lack, which is reported once at any of those fields.
const ANY_FILE: &str = "*";
const LONGEST_LINE: usize = 200;

/// One line of the file.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Warning {
    file: String,
    code: String,
    message: String,
    /// The source line, with no white space and no comment.
    line: String,
}

type Counts = BTreeMap<Warning, usize>;

/// A baseline's file, and what the projects that have been checked against it hold now.
pub(crate) struct Baseline {
    path: PathBuf,
    accepts: bool,
    listed: Counts,
    found: Counts,
    /// The files that were checked, or None once a whole project has been.
    checked: Option<BTreeSet<String>>,
}

impl Baseline {
    /// Reads the file. One that is no baseline is refused even with `accepts`, which would overwrite it.
    pub(crate) fn open(path: &Path, accepts: bool) -> anyhow::Result<Self> {
        if accepts {
            ensure_no_source(path)?;
        }
        let text = match read_file(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && accepts => Vec::new(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!("there is no baseline {}; add --accept to write it", path.display())
            }
            text => text.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let (text, mut listed) = (String::from_utf8_lossy(&text), Counts::new());
        for (number, line) in (1..).zip(text.trim_start_matches('\u{FEFF}').lines()) {
            if !line.trim().is_empty() && !line.starts_with("# ") {
                let fault = || {
                    format!(
                        "{}:{number}: this is no line of a baseline, which has tabs between its parts",
                        path.display()
                    )
                };
                *listed.entry(Warning::parse(line).with_context(fault)?).or_default() += 1;
            }
        }
        Ok(Self { path: path.into(), accepts, listed, found: Counts::new(), checked: Some(BTreeSet::new()) })
    }

    /// Takes the known warnings out of the reports on some files of a project. An error is never known.
    pub(crate) fn filter(
        &mut self,
        compiler: &Compiler,
        root: &Root,
        files: &[FileId],
        reports: &mut [Report],
    ) {
        let is_part = matches!(root, Root::BesideScript(_) | Root::Folder(_));
        let home = resolved(&if is_part { self.home_of_part(root) } else { root.home() });
        let name = |file: FileId| {
            let path = resolved(Path::new(&compiler.source(file).path));
            escape(&path.strip_prefix(&home).unwrap_or(&path).to_string_lossy().replace('\\', "/"))
                .into_owned()
        };
        self.checked.take_if(|_| !is_part);
        self.checked.iter_mut().for_each(|checked| checked.extend(files.iter().map(|&file| name(file))));

        // A warning in an include is in the report of each script that includes it.
        let mut seen = HashSet::new();
        let all = reports.iter().flat_map(|report| &report.diagnostics);
        let mut warnings: Vec<_> =
            all.filter(|it| !it.is_error() && seen.insert((it.span, &it.message))).collect();
        warnings.sort_by_key(|warning| warning.span.start);
        let (mut counts, mut known) = (Counts::new(), HashSet::new());
        let mut tokens = HashMap::<_, Vec<_>>::new();
        for diagnostic in warnings {
            let file = FileId(diagnostic.span.file);
            let warning = match &diagnostic.fault_of_field {
                Some(fault) => Warning::in_fields(diagnostic, fault),
                None => {
                    let tokens = tokens.entry(file).or_insert_with(|| compiler.tokens(file).collect());
                    Warning::in_file(diagnostic, name(file), &source_line(compiler, tokens, diagnostic.span))
                }
            };
            let listed = self.listed.get(&warning).copied().unwrap_or(0);
            let count = counts.entry(warning).or_default();
            *count += 1;
            if self.accepts || *count <= listed {
                known.insert((diagnostic.span, diagnostic.message.clone()));
            }
        }
        for report in reports {
            report.diagnostics.retain(|it| it.is_error() || !known.contains(&(it.span, it.message.clone())));
        }
        // Several targets of one project may share a file.
        for (warning, count) in counts {
            let most = self.found.entry(warning).or_default();
            *most = count.max(*most);
        }
    }

    /// The folder that loose scripts' paths start from: that of their module, or else the baseline's if they are in it.
    fn home_of_part(&self, root: &Root) -> PathBuf {
        let own = resolved(&self.path).with_file_name("");
        let own = resolved(&root.home()).starts_with(&own).then_some(own);
        Root::marked_around(&root.home()).or(own).unwrap_or_else(|| root.home())
    }

    /// Writes the file if that was asked for, and otherwise says how much of it still applies.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        let was_checked = |it: &Warning| self.checked.as_ref().is_none_or(|files| files.contains(&it.file));
        let found = |warning: &Warning| self.found.get(warning).copied().unwrap_or(0);
        let warnings = |count: usize| counted(count as u64, "warning");
        let path = self.path.display();
        let note = if self.accepts {
            let mut all: Counts = self.listed.clone().into_iter().filter(|it| !was_checked(&it.0)).collect();
            all.extend(self.found.clone());
            let lines = all.iter().map(|(warning, &count)| warning.to_line().repeat(count));
            write_file(&self.path, (HEADING.to_owned() + &lines.collect::<String>()).as_bytes())?;
            format!("Wrote {} to {path}.", warnings(all.values().sum()))
        } else {
            let hidden = self.listed.iter().map(|(warning, &count)| count.min(found(warning))).sum();
            let checked = self.listed.iter().filter(|(warning, _)| was_checked(warning));
            let mended = match checked.map(|(warning, count)| count.saturating_sub(found(warning))).sum() {
                0usize => String::new(),
                count => format!(" It lists {count} more that no longer occur; --accept drops those."),
            };
            format!("{path} hides {}.{mended}", warnings(hidden))
        };
        terminal::tell(&terminal::escape(&note));
        Ok(())
    }
}

impl Warning {
    fn in_file(diagnostic: &Diagnostic, file: String, line: &str) -> Self {
        let (message, line) =
            (escape(&diagnostic.message).into(), escape(&abridged(line, LONGEST_LINE)).into());
        Self { file, code: diagnostic.code.name().into(), message, line }
    }

    fn in_fields(diagnostic: &Diagnostic, fault: &str) -> Self {
        Self { message: escape(fault).into(), ..Self::in_file(diagnostic, ANY_FILE.into(), "") }
    }

    /// An editor may have trimmed the tab before a source line that is empty.
    fn parse(line: &str) -> Option<Self> {
        let mut parts = line.trim_end().splitn(4, '\t').map(String::from);
        Some(Self {
            file: parts.next()?,
            code: parts.next()?,
            message: parts.next()?,
            line: parts.next().unwrap_or_default(),
        })
    }

    fn to_line(&self) -> String {
        let Self { file, code, message, line } = self;
        format!("{}\n", format!("{file}\t{code}\t{message}\t{line}").trim_end())
    }
}

/// The line that a span starts on, made from its file's tokens so that it has no comment.
fn source_line(compiler: &Compiler, tokens: &[Span], span: Span) -> String {
    let file = FileId(span.file);
    let bytes = &compiler.source(file).bytes;
    let (before, rest) = bytes.split_at(bytes.len().min(span.start as usize));
    let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let end = before.len() + rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
    let later = &tokens[tokens.partition_point(|token| token.end as usize <= start)..];
    let on_line = later.iter().take_while(|token| (token.start as usize) < end);
    let code: Vec<_> = on_line
        .flat_map(|it| &bytes[start.max(it.start as usize)..end.min(it.end as usize)])
        .copied()
        .collect();
    compiler.encoding(file).readable(&code).split_whitespace().collect()
}

/// A path that is the same from any folder. Its end need not exist, as for a file in an archive.
fn resolved(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let whole = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(whole).map_or(path.clone(), |whole| whole.components().collect())
}
