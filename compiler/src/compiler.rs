//! The files, names and declarations that all scripts share.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use nwhost_syntax::Conversion;
use nwhost_syntax::ast::{Ast, Item, TypeKind};
use nwhost_types::{Bytes, CodePage, Dialect};
use rustc_hash::FxHashMap;

use crate::check::{self, Binding, Part, Scope};
use crate::ir::Cell;
use crate::names::{self, Names};
use crate::source::Text;
use crate::suggestions::SuggestionCache;
use crate::tree::{Struct, StructId, Ty};
use crate::{
    Api, Checked, Code, Diagnostic, Extension, FileId, Place, Source, SourceEncoding, Sources, Span,
};

/// The largest source file, which keeps offsets within 32 bits and a refusal quick. The largest scripts in use have
/// about 1 MB.
const MAX_FILE_BYTES: usize = 64 << 20;

/// The dialect, and the other settings that apply to every script of a [`Compiler`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub dialect: Dialect,
    /// What the game's strings are in.
    pub code_page: CodePage,
    /// Reject the old forms that are otherwise accepted with a warning, as the official compiler does.
    pub strict: bool,
    /// The time that `__DATE__` and `__TIME__` give, in seconds since 1970.
    pub epoch_seconds: i64,
    /// How deep includes may nest in strict mode, if not as deep as the official compiler allows by default.
    pub include_depth: Option<usize>,
    /// The host's own routines, which are numbered on from the last of the game's.
    pub extensions: &'static [Extension],
}

/// Checks scripts, on any number of threads at once. It reads each file once, and never again.
pub struct Compiler {
    sources: Arc<dyn Sources>,
    options: Options,
    files: Arc<boxcar::Vec<File>>,
    by_path: Mutex<FxHashMap<String, FileId>>,
    by_name: Mutex<FxHashMap<Bytes, Lookup>>,
    pub(crate) names: Arc<Names>,
    pub(crate) suggestions: SuggestionCache,
    pub(crate) bindings: Arc<Interner<Binding>>,
    pub(crate) structs: Arc<Interner<Struct>>,
    /// Empty scopes, kept because each is an array with a place for every name.
    spare_scopes: Mutex<Vec<Scope>>,
}

/// What [`Sources::find`] gave.
pub(crate) type Lookup = Result<Option<FileId>, String>;

struct File {
    text: Text,
    parsed: OnceLock<Parsed>,
}

pub(crate) struct Parsed {
    pub(crate) ast: Ast,
    pub(crate) parts: Vec<Part>,
    /// What the lints of characters find, once somebody asks.
    pub(crate) character_findings: OnceLock<Vec<Diagnostic>>,
}

/// Gives equal values the same number.
pub(crate) struct Interner<T> {
    values: boxcar::Vec<Arc<T>>,
    numbers: Mutex<FxHashMap<Arc<T>, u32>>,
}

impl Compiler {
    pub fn new(sources: Arc<dyn Sources>, options: Options) -> Self {
        Self {
            sources,
            options,
            files: Arc::default(),
            by_path: Mutex::default(),
            by_name: Mutex::default(),
            names: Names::new(Api::of(options.dialect)).into(),
            suggestions: SuggestionCache::default(),
            bindings: Interner::new().into(),
            structs: Interner::new().into(),
            spare_scopes: Mutex::default(),
        }
    }

    /// A compiler that finds its includes elsewhere, and numbers its files on from this one's. So each can locate the
    /// other's spans, and one program can hold code from both.
    pub fn sibling(&self, sources: Arc<dyn Sources>) -> Self {
        Self {
            files: self.files.clone(),
            names: self.names.clone(),
            bindings: self.bindings.clone(),
            structs: self.structs.clone(),
            ..Self::new(sources, self.options)
        }
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn api(&self) -> &'static Api {
        Api::of(self.options.dialect)
    }

    /// Takes in a file, unless one with its path is here already.
    pub fn add(&self, source: Source) -> FileId {
        self.add_text(Text::new(source))
    }

    pub(crate) fn add_text(&self, text: Text) -> FileId {
        *lock(&self.by_path)
            .entry(text.source.path.clone())
            .or_insert_with(|| FileId(self.files.push(File { text, parsed: OnceLock::new() }) as u32))
    }

    /// Takes in a file, in the place of any with its path. Work on other files is kept where it still holds, and
    /// so is some that no longer does: whoever goes on replacing files should make a new compiler now and then.
    pub fn replace(&mut self, source: Source) -> FileId {
        let Some(file) = self.file_at(&source.path) else { return self.add(source) };
        let files = Arc::get_mut(&mut self.files).expect("a compiler that replaces files has no sibling");
        *files.get_mut(file.0 as usize).expect("a known path has a file") =
            File { text: Text::new(source), parsed: OnceLock::new() };
        file
    }

    /// The file with a path, if it has been taken in.
    pub fn file_at(&self, path: &str) -> Option<FileId> {
        lock(&self.by_path).get(path).copied()
    }

    /// The file that an `#include` of this name would read.
    pub fn file_named(&self, name: &[u8]) -> Option<FileId> {
        self.find(&name.into()).ok()?
    }

    /// Checks a file and all that it includes. It need not have an entry point.
    pub fn check(&self, file: FileId) -> Checked {
        self.with_scope(|scope| check::script(self, scope, file, false))
    }

    /// Checks a file that is to be run. If that finds no error, the result can be linked.
    pub fn check_script(&self, file: FileId) -> Checked {
        self.with_scope(|scope| check::script(self, scope, file, true))
    }

    /// Whether the file itself has a `main` or a `StartingConditional`.
    pub fn is_script(&self, file: FileId) -> bool {
        let entry_points = [names::MAIN, names::STARTING_CONDITIONAL];
        let is_entry =
            |item: &Item| matches!(item, Item::Function(it) if entry_points.contains(&it.name.name));
        self.parsed(file).ast.items.iter().any(is_entry)
    }

    /// The files that a file includes, directly or not.
    pub fn includes(&self, file: FileId) -> Vec<FileId> {
        check::Layout::of(self, file).includes
    }

    /// Has an `#include` of this name read a file, wherever that is.
    pub fn alias(&self, name: &[u8], file: FileId) {
        lock(&self.by_name).insert(name.into(), Ok(Some(file)));
    }

    /// Reads each file anew from now on. Those read so far keep their numbers, for the code that was made of them.
    pub fn renew(&mut self, sources: Arc<dyn Sources>) {
        (self.sources, self.by_path, self.by_name) = (sources, Mutex::default(), Mutex::default());
    }

    /// The file that spans refer to, which has lost any byte order mark.
    pub fn source(&self, file: FileId) -> &Source {
        &self.text(file).source
    }

    /// The code page that a file's bytes are read in.
    pub fn encoding(&self, file: FileId) -> CodePage {
        match self.source(file).encoding {
            SourceEncoding::CodePage => self.options.code_page,
            SourceEncoding::Utf8 | SourceEncoding::Editor => CodePage::UTF_8,
        }
    }

    pub fn locate(&self, span: Span) -> Place {
        self.text(FileId(span.file)).place(span.start, self.encoding(FileId(span.file)))
    }

    pub(crate) fn text(&self, file: FileId) -> &Text {
        &self.files[file.0 as usize].text
    }

    pub(crate) fn parsed(&self, file: FileId) -> &Parsed {
        self.files[file.0 as usize].parsed.get_or_init(|| {
            let Source { bytes, encoding, .. } = self.source(file);
            if bytes.len() > MAX_FILE_BYTES {
                let message = format!("this file is larger than {} MB", MAX_FILE_BYTES >> 20);
                let error = Diagnostic::new(Code::Limit, Span { file: file.0, start: 0, end: 0 }, message);
                return Parsed {
                    ast: Ast::default(),
                    parts: vec![Part::Fault(error)],
                    character_findings: Vec::new().into(),
                };
            }
            let intern = |word: &[u8]| self.names.intern(word);
            let conversion = match encoding {
                SourceEncoding::Utf8 => Conversion::To(self.options.code_page),
                SourceEncoding::CodePage | SourceEncoding::Editor => Conversion::None,
            };
            let (ast, errors) =
                nwhost_syntax::parse(file.0, bytes, self.options.dialect, conversion, &intern);
            Parsed { parts: Part::split(file, &ast, errors), ast, character_findings: OnceLock::new() }
        })
    }

    pub(crate) fn find(&self, name: &Bytes) -> Lookup {
        if let Some(found) = lock(&self.by_name).get(name) {
            return found.clone();
        }
        let found = self.sources.find(name).map(|source| source.map(|source| self.add(source)));
        lock(&self.by_name).entry(name.clone()).or_insert(found).clone()
    }

    pub(crate) fn structure(&self, id: StructId) -> &Struct {
        self.structs.get(id.0)
    }

    /// The scalars that make up a value of a type.
    pub(crate) fn cells(&self, ty: Ty) -> &[Cell] {
        match ty {
            Ty::Struct(id) => &self.structure(id).cells,
            _ => ty.built_in().map_or(&[], Cell::all_of),
        }
    }

    /// A type as a declaration has it.
    pub(crate) fn type_name(&self, ty: Ty) -> String {
        match ty {
            Ty::Struct(id) => self.written_type(TypeKind::Struct(self.structure(id).name.name)),
            _ => ty.built_in().map_or("?".into(), |ty| ty.to_string()),
        }
    }

    pub(crate) fn written_type(&self, ty: TypeKind) -> String {
        match ty {
            TypeKind::BuiltIn(ty) => ty.to_string(),
            TypeKind::Struct(name) => format!("struct {}", self.names.spelling(name)),
        }
    }

    fn with_scope(&self, check: impl FnOnce(&mut Scope) -> Checked) -> Checked {
        let mut scope = lock(&self.spare_scopes).pop().unwrap_or_default();
        let checked = check(&mut scope);
        lock(&self.spare_scopes).push(scope);
        checked
    }
}

impl<T: Eq + Hash> Interner<T> {
    fn new() -> Self {
        Self { values: boxcar::Vec::new(), numbers: Mutex::default() }
    }

    pub(crate) fn intern(&self, value: T) -> u32 {
        let value = Arc::new(value);
        *lock(&self.numbers).entry(value).or_insert_with_key(|value| self.values.push(value.clone()) as u32)
    }

    pub(crate) fn get(&self, number: u32) -> &T {
        &self.values[number as usize]
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics while it holds a lock")
}
