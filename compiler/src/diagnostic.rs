//! Errors and warnings, as data.

use crate::Span;
use crate::lint::Lint;
use crate::source::Text;

/// An error or a warning, with its place and any hint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    /// Where the fault is. In strict mode the span starts on the line that the official compiler names, if it names
    /// one.
    pub span: Span,
    pub message: String,
    /// Other places that explain the fault, perhaps in other files.
    pub labels: Vec<(Span, String)>,
    pub hint: Option<String>,
    /// What is wrong with a name in the module's fields, without the field that the finding happens to be shown at.
    pub fault_of_field: Option<Box<str>>,
    /// The token at which the official compiler notices the fault, if that may be on another line.
    pub(crate) noticed: Option<Span>,
}

/// Whether a diagnostic is an error or a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

/// When the official compiler finds a fault. It reports only its first, so this decides which that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pass {
    Parse,
    Entry,
    Types,
    Link,
}

macro_rules! codes {
    ($($code:ident $name:literal $pass:ident $severity:ident;)*) => {
        /// A kind of fault. docs/reference/diagnostics.md explains each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $($code,)*
            Lint(Lint),
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$code,)*];

            /// The code's name in reports, which users' tools rely on.
            pub fn name(self) -> &'static str {
                match self { $(Self::$code => $name,)* Self::Lint(lint) => lint.name() }
            }

            /// The code's severity outside strict mode. A warning is for old code that has one plain meaning, which the
            /// checker always goes on with. Strict mode checks in just the same way, and then makes these warnings
            /// errors.
            pub fn default_severity(self) -> Severity {
                match self { $(Self::$code => Severity::$severity,)* Self::Lint(_) => Severity::Warning }
            }

            pub(crate) fn pass(self) -> Pass {
                match self { $(Self::$code => Pass::$pass,)* Self::Lint(_) => Pass::Link }
            }
        }
    };
}

codes! {
    Syntax "syntax" Parse Error;
    Encoding "encoding" Parse Error;
    Limit "limit" Parse Error;
    MissingInclude "missing-include" Parse Error;
    UnknownFunction "unknown-function" Parse Error;
    UnknownVariable "unknown-variable" Types Error;
    UnknownStruct "unknown-struct" Types Error;
    UnknownField "unknown-field" Types Error;
    NotAValue "not-a-value" Parse Error;
    NameConflict "name-conflict" Parse Error;
    Redeclared "redeclared" Types Error;
    SignatureMismatch "signature-mismatch" Parse Error;
    InvalidDefault "invalid-default" Parse Error;
    NotConstant "not-constant" Parse Error;
    TypeMismatch "type-mismatch" Types Error;
    OperandTypes "operand-types" Types Error;
    ArgumentCount "argument-count" Types Error;
    ArgumentType "argument-type" Types Error;
    NotAssignable "not-assignable" Types Error;
    MissingReturn "missing-return" Types Error;
    MisplacedJump "misplaced-jump" Types Error;
    InvalidLabel "invalid-label" Types Error;
    UnbracedDeclaration "unbraced-declaration" Types Error;
    MissingBody "missing-body" Link Error;
    EntryPoint "entry-point" Entry Error;
    Test "test" Link Error;
    BadBytecode "bad-bytecode" Link Error;
    BadDialog "bad-dialogue" Link Error;
    DamagedFile "damaged-file" Link Error;

    NameTaken "name-taken" Parse Warning;
    RoutineRedefined "routine-redefined" Parse Warning;
    ReturnTypeDiffers "return-type-differs" Parse Warning;
    ChainedAssignment "chained-assignment" Parse Warning;
    StackedOperators "stacked-operators" Parse Warning;
    EmptyBody "empty-body" Parse Warning;
    ConstType "const-type" Parse Warning;
    LaterGlobal "later-global" Types Warning;
    EntryParameters "entry-parameters" Entry Warning;
    IncludedEntryPoint "included-entry-point" Entry Warning;
    IncludeCycle "include-cycle" Parse Warning;
    IncludeForm "include-form" Parse Warning;
    IncludeLimit "include-limit" Parse Warning;
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let severity = code.default_severity();
        Self {
            severity,
            code,
            span,
            message: message.into(),
            labels: Vec::new(),
            hint: None,
            fault_of_field: None,
            noticed: None,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn noticed_at(self, token: Span) -> Self {
        Self { noticed: Some(token), ..self }
    }

    pub(crate) fn noticed_after(self, span: Span, text: &Text) -> Self {
        self.noticed_at(text.token_after(span))
    }

    /// Makes a diagnostic an error on the official compiler's line. If it has to move, the fault stays as a label.
    pub(crate) fn make_strict(&mut self, text: &Text) {
        self.severity = Severity::Error;
        if let Some(token) = self.noticed.filter(|token| text.line(token.start) != text.line(self.span.start))
        {
            self.labels.push((self.span, "the cause".to_owned()));
            self.span = token;
        }
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}
