//! Lints of the module's files other than scripts.

use memchr::memmem;

use super::{Field, Kind, Lint, Pass};
use crate::{Diagnostic, Source, Span};

impl Pass<'_> {
    pub(super) fn field(&mut self, kind: Kind, name: &str, field: &Field, others: usize) {
        let Some((is_sure, mut finding)) = self.fault_of(kind, name, Span::default()) else { return };
        if self.wants_name(name, is_sure, &finding) {
            finding.fault_of_field = Some(finding.message.as_str().into());
            finding.message += &match others {
                0 => format!(", which `{}` names", field.label),
                _ => format!(", which `{}` names here, and {others} more elsewhere", field.label),
            };
            self.report(is_sure, Diagnostic { span: self.place(field, name), ..finding });
        }
    }

    pub(super) fn data_file_names(&mut self) {
        let inventory = self.inventory;
        for [used, hidden] in &inventory.duplicates {
            let message = format!("this file has the same resource name as {}, which hides it", used.path());
            let finding = Lint::DuplicateName.at(self.start_of(hidden.source()), message);
            self.report(
                true,
                finding.hint("rename or remove one; a module has no folders, and ignores letter case"),
            );
        }
        for file in &inventory.long_names {
            let source = file.source();
            let name = source.stem().split('.').next().unwrap_or_default().to_owned();
            self.too_long(&name, self.start_of(source))
                .into_iter()
                .for_each(|it| self.report_name(&name, true, it));
        }
    }

    /// Finds a name in a file that is text. Any other file is shown as one line that has the field.
    fn place(&self, field: &Field, name: &str) -> Span {
        const LABEL_REACH: usize = 120;
        let (compiler, quoted) = (self.compiler, format!("\"{name}\""));
        let file = compiler.file_at(&field.file.path()).unwrap_or_else(|| match field.file.source() {
            source if is_binary(&source) => {
                let line = format!("{} = {quoted}", field.label);
                compiler.add(Source {
                    path: format!("{} ({line})", source.path),
                    bytes: line.into_bytes().into(),
                    ..source
                })
            }
            source => compiler.add(source),
        });
        // The same text may be another field's value too, and a manifest's names have lost their letter case.
        let find = |text: &[u8]| {
            let follows_label = |&at: &usize| {
                memmem::find(&text[at.saturating_sub(LABEL_REACH)..at], field.label.as_bytes()).is_some()
            };
            memmem::find_iter(text, &quoted)
                .find(follows_label)
                .or_else(|| memmem::find(text, quoted.as_bytes()))
        };
        let text = &compiler.source(file).bytes;
        let in_quotes =
            find(text).or_else(|| find(&text.to_ascii_lowercase())).map(|at| (at, at + quoted.len()));
        // A dialogue in plain text has no quotes.
        let is_letter = |at: usize| text.get(at).is_some_and(|&it| it.is_ascii_alphanumeric() || it == b'_');
        let words = memmem::find_iter(text, name).map(|at| (at, at + name.len()));
        let is_whole = |&(start, end): &(usize, usize)| !is_letter(start.wrapping_sub(1)) && !is_letter(end);
        let (start, end) = in_quotes.into_iter().chain(words.filter(is_whole)).next().unwrap_or_default();
        Span { file: file.0, start: start as u32, end: end as u32 }
    }

    fn start_of(&self, source: Source) -> Span {
        let source = if is_binary(&source) { Source { bytes: Default::default(), ..source } } else { source };
        Span { file: self.compiler.add(source).0, start: 0, end: 0 }
    }
}

fn is_binary(source: &Source) -> bool {
    source.bytes.iter().take(64).any(|&byte| byte == 0)
}
