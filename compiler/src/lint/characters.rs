//! Characters that the game will not see as the author does.

use nwhost_syntax::string_literals;
use nwhost_types::{CodePage, looks_like_utf8};

use super::{Levels, Lint, levels};
use crate::{Code, Compiler, Diagnostic, FileId, SourceEncoding, Span};

const QUOTE_HINT: &str = "only plain quotes make a string: write `\"`";
const DASH_HINT: &str = "for a minus sign, write `-`";

/// What word processors and web pages put in place of a script's own signs, each with its name and the fix.
const PASTED: [(&str, &str, &str); 7] = [
    ("“”„«»″", "a curly quote", QUOTE_HINT),
    ("‘’‚", "a curly single quote", QUOTE_HINT),
    ("–", "an en dash", DASH_HINT),
    ("—", "an em dash", DASH_HINT),
    ("−‐‑‒", "a typographic dash", DASH_HINT),
    ("×", "a multiplication sign", "write `*`"),
    ("\u{A0}", "a no-break space", "write a plain space"),
];

impl Compiler {
    /// The findings of `stray-character` and `saved-as-utf8` in a file, for a run that lints nothing else.
    pub fn lint_characters(&self, file: FileId, levels: &Levels) -> Vec<Diagnostic> {
        let is_wanted =
            |it: &Diagnostic| matches!(it.code, Code::Lint(lint) if levels.severity(lint, true).is_some());
        let mut found: Vec<_> = findings(self, file).filter(is_wanted).collect();
        if !found.is_empty() {
            levels::Comments::read(self, &[file]).0.obey(self, &mut found);
        }
        found
    }

    /// A hint for an error on a line that has curly quotes, which are then its likely cause.
    pub(crate) fn quote_hint(&self, error: Span) -> Option<String> {
        let (file, text) = (FileId(error.file), self.text(FileId(error.file)));
        let strays = self.parsed(file).ast.strays.iter();
        let mut near = strays.filter(|run| text.line(run.start) == text.line(error.start));
        let (name, _) = near.find_map(|&run| pasted_character(self, run).filter(|it| it.1 == QUOTE_HINT))?;
        Some(format!("this line has {name}, and {QUOTE_HINT}"))
    }
}

pub(super) fn findings(compiler: &Compiler, file: FileId) -> impl Iterator<Item = Diagnostic> {
    let parsed = compiler.parsed(file);
    let strays = parsed.ast.strays.iter().map(|&run| stray(compiler, run));
    parsed
        .character_findings
        .get_or_init(|| strays.chain(saved_as_utf8(compiler, file)).collect())
        .iter()
        .cloned()
}

fn stray(compiler: &Compiler, run: Span) -> Diagnostic {
    const MOST_SHOWN: usize = 20;
    let (name, hint) =
        pasted_character(compiler, run).map(|(name, hint)| (name.into(), hint)).unwrap_or_else(|| {
            let file = FileId(run.file);
            let letters = compiler.encoding(file).decode(compiler.text(file).at(run));
            let hint = if letters.starts_with(['\'', '`']) { QUOTE_HINT } else { "remove it" };
            (format!("`{letters:.MOST_SHOWN$}`"), hint)
        });
    Lint::StrayCharacter.at(run, format!("the compiler takes {name} for white space")).hint(hint)
}

/// The name and the fix of a sign in a run. It may have been pasted as UTF-8 into a file of any encoding.
fn pasted_character(compiler: &Compiler, run: Span) -> Option<(&'static str, &'static str)> {
    let file = FileId(run.file);
    [CodePage::UTF_8, compiler.encoding(file)].into_iter().find_map(|encoding| {
        let letters = encoding.decode(compiler.text(file).at(run));
        let sign = PASTED.iter().find(|(signs, ..)| letters.chars().any(|letter| signs.contains(letter)));
        sign.map(|&(_, name, hint)| (name, hint))
    })
}

/// The first literal that the game would garble. One that is not UTF-8 shows that the others are so only by chance.
fn saved_as_utf8(compiler: &Compiler, file: FileId) -> Option<Diagnostic> {
    let (source, code_page) = (compiler.source(file), compiler.options().code_page);
    if source.encoding != SourceEncoding::CodePage || code_page == CodePage::UTF_8 || source.bytes.is_ascii()
    {
        return None;
    }
    let mut literals = string_literals(&source.bytes).map(|at| (&source.bytes[at.clone()], at));
    let all_utf8 = || string_literals(&source.bytes).all(|at| str::from_utf8(&source.bytes[at]).is_ok());
    let (text, at) = literals.find(|(text, _)| looks_like_utf8(text)).filter(|_| all_utf8())?;
    let letter = String::from_utf8_lossy(text).chars().find(|letter| !letter.is_ascii())?.to_string();
    let message = format!(
        "this script is saved as UTF-8, so the game would show its `{letter}` as `{}`",
        code_page.decode(letter.as_bytes())
    );
    let hint = format!(
        "save it as {code_page}; or set `source_encoding = \"utf-8\"` in module.toml, and build with nwhost"
    );
    let span = Span { file: file.0, start: at.start as u32, end: at.end as u32 };
    Some(Lint::SavedAsUtf8.at(span, message).hint(hint))
}
