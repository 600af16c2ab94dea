//! Engine routines, and binding them by name to a dialect's table.

use std::sync::LazyLock;

use nwhost_compiler::ir::RoutineId;
use nwhost_compiler::{Api, Extension, Signature};
use nwhost_types::{Dialect, EngineType, Type};
use nwhost_vm::{Native, Parameter, Shape, Trap};
use rustc_hash::FxHashMap;

use crate::Host;

/// An engine routine that the host can call. Most are declared with [`routine`](crate::routine).
#[derive(Clone, Copy)]
pub struct Routine {
    name: &'static str,
    docs: &'static str,
    dialect: Option<Dialect>,
    support: Support,
    /// Only a routine with a function of its own has them. The others take whatever the table says.
    shapes: Option<Shapes>,
    native: Native<Host>,
    /// For a routine that the game lacks: its include, and whether it repeats.
    extension: Option<(&'static str, bool)>,
    is_assertion: bool,
}

/// The types of a routine's Rust function.
#[derive(Clone, Copy)]
pub struct Shapes {
    pub parameters: &'static [Parameter],
    pub result: Shape,
}

/// What a call to a routine does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// It reads or changes the simulated world, and the rules obey it.
    Modelled,
    /// It keeps or reads back a value that the game's rules or client would act on, and that no rule here obeys.
    Stored,
    /// It is logged with its arguments.
    Recorded,
    /// It aborts the script.
    Unsupported,
}

/// The routines of one dialect, by number.
pub struct RoutineTable {
    api: &'static Api,
    routines: Vec<Option<Routine>>,
}

inventory::collect!(Routine);

impl Routine {
    #[doc(hidden)]
    pub const fn with_function(
        name: &'static str,
        docs: &'static str,
        dialect: Option<Dialect>,
        support: Support,
        shapes: Shapes,
        native: Native<Host>,
    ) -> Self {
        Self {
            name,
            docs,
            dialect,
            support,
            shapes: Some(shapes),
            native,
            extension: None,
            is_assertion: false,
        }
    }

    #[doc(hidden)]
    pub const fn assertion(self) -> Self {
        Self { is_assertion: true, ..self }
    }

    #[doc(hidden)]
    pub const fn in_include(self, include: &'static str, repeats: bool) -> Self {
        Self { extension: Some((include, repeats)), ..self }
    }

    /// A routine that returns nothing, and whose effect no script can read back.
    pub const fn recorded(name: &'static str) -> Self {
        let body = |host: &mut Host, call: &mut nwhost_vm::Call<'_>| {
            host.record(call.signature().name, call.take_all());
            Ok(())
        };
        Self {
            name,
            docs: "",
            dialect: None,
            support: Support::Recorded,
            shapes: None,
            native: Native { body, inline: false },
            extension: None,
            is_assertion: false,
        }
    }

    /// A routine that aborts the script, for a reason that reads well after a colon.
    pub const fn unsupported(name: &'static str, dialect: Dialect, reason: &'static str) -> Self {
        let body =
            |_: &mut Host, call: &mut nwhost_vm::Call<'_>| Err(Trap::Unsupported(call.signature().name));
        Self {
            docs: reason,
            dialect: Some(dialect),
            support: Support::Unsupported,
            native: Native { body, inline: false },
            ..Self::recorded(name)
        }
    }

    /// Every routine of the game's that has the [`routine`](crate::routine) attribute, in no fixed order.
    pub fn declared() -> impl Iterator<Item = Self> {
        inventory::iter::<Self>.into_iter().copied().filter(|routine| routine.extension.is_none())
    }

    /// The routines in the program that the game lacks, in the order of their numbers.
    pub(crate) fn extensions() -> &'static (Vec<Extension>, Vec<Native<Host>>) {
        static EXTENSIONS: LazyLock<(Vec<Extension>, Vec<Native<Host>>)> = LazyLock::new(|| {
            let all = inventory::iter::<Routine>.into_iter();
            let mut all: Vec<_> =
                all.filter_map(|routine| Some((routine.as_extension()?, routine.native))).collect();
            all.sort_by_key(|(extension, _)| extension.signature.name);
            all.into_iter().unzip()
        });
        &EXTENSIONS
    }

    pub(crate) fn extension_id(api: &Api, name: &str) -> RoutineId {
        let index = Self::extensions().0.iter().position(|it| it.signature.name.eq_ignore_ascii_case(name));
        RoutineId::new(api.routines.len() + index.expect("the host declares the routines that it calls"))
    }

    /// Whether a name, in any letter case, is that of a routine which is declared as an assertion.
    pub(crate) fn is_assertion(name: &str) -> bool {
        static ASSERTIONS: LazyLock<Vec<&str>> = LazyLock::new(|| {
            inventory::iter::<Routine>.into_iter().filter(|it| it.is_assertion).map(Routine::name).collect()
        });
        ASSERTIONS.iter().any(|assertion| assertion.eq_ignore_ascii_case(name))
    }

    fn as_extension(&self) -> Option<Extension> {
        let ((include, repeats), Shapes { parameters, result }) = self.extension.zip(self.shapes)?;
        // Values of all engine types are passed alike.
        let ty = |shape| if let Shape::Exactly(ty) = shape { ty } else { Type::Engine(EngineType::Effect) };
        let parameter =
            |own: &Parameter| nwhost_compiler::Parameter { name: "", ty: ty(own.shape), default: None };
        let signature = Signature {
            name: self.name,
            returns: ty(result),
            parameters: parameters.iter().map(parameter).collect(),
        };
        Some(Extension { signature, include, repeats })
    }

    /// Whether this is the routine of that name in that dialect.
    pub fn implements(&self, dialect: Dialect, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name) && self.dialect.is_none_or(|own| own == dialect)
    }

    /// The name as it was declared, perhaps in another letter case than the game's.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How far a call does what it does in the game.
    pub fn support(&self) -> Support {
        self.support
    }

    fn fits(&self, signature: &Signature) -> bool {
        let Some(Shapes { parameters, result }) = self.shapes else {
            return self.support == Support::Unsupported || signature.returns == Type::Void;
        };
        let Some((given, extra)) = parameters.split_at_checked(signature.parameters.len()) else {
            return false;
        };
        given.iter().zip(&signature.parameters).all(|(own, theirs)| own.shape.fits(theirs.ty))
            && extra.iter().all(|parameter| parameter.optional)
            && result.fits(signature.returns)
    }
}

impl Support {
    /// From the most support to the least.
    pub const ALL: [Self; 4] = [Self::Modelled, Self::Stored, Self::Recorded, Self::Unsupported];

    pub fn name(self) -> &'static str {
        match self {
            Self::Modelled => "modelled",
            Self::Stored => "stored",
            Self::Recorded => "recorded",
            Self::Unsupported => "unsupported",
        }
    }
}

impl RoutineTable {
    /// Binds those of `routines` that the dialect has. Of two with one name, the later wins.
    ///
    /// # Panics
    /// If a routine's types are not those in the table.
    pub fn new(dialect: Dialect, routines: impl IntoIterator<Item = Routine>) -> Self {
        let api = Api::of(dialect);
        let ours = routines.into_iter().filter(|routine| routine.dialect.is_none_or(|own| own == dialect));
        let by_name: FxHashMap<_, _> =
            ours.map(|routine| (routine.name.to_ascii_lowercase(), routine)).collect();
        let bind = |signature: &Signature| by_name.get(&signature.name.to_ascii_lowercase()).copied();
        let routines: Vec<_> = api.routines.iter().map(bind).collect();
        let misfits: Vec<_> = (api.routines.iter().zip(&routines))
            .filter(|(signature, routine)| routine.is_some_and(|routine| !routine.fits(signature)))
            .map(|(signature, _)| signature.to_string())
            .collect();
        assert!(misfits.is_empty(), "these {dialect} routines are declared with other types: {misfits:#?}");
        Self { api, routines }
    }

    pub fn api(&self) -> &'static Api {
        self.api
    }

    /// Each routine of the dialect, with its support and what its doc comment says or why it is unsupported.
    pub fn describe(&self) -> impl Iterator<Item = (&'static Signature, Support, String)> {
        self.api.routines.iter().zip(&self.routines).map(|(signature, routine)| {
            let Some(routine) = routine else { return (signature, Support::Unsupported, String::new()) };
            (signature, routine.support, routine.docs.split_whitespace().collect::<Vec<_>>().join(" "))
        })
    }

    pub(crate) fn recorded(&self) -> impl Iterator<Item = &'static str> {
        self.routines
            .iter()
            .flatten()
            .filter(|routine| routine.support == Support::Recorded)
            .map(Routine::name)
    }

    /// The name of each unsupported routine, and the reason.
    pub(crate) fn reasons(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let unsupported =
            self.routines.iter().flatten().filter(|routine| routine.support == Support::Unsupported);
        unsupported.map(|routine| (routine.name, routine.docs))
    }

    pub(crate) fn natives(&self) -> Vec<Option<Native<Host>>> {
        self.routines.iter().map(|routine| routine.map(|routine| routine.native)).collect()
    }
}

/// What the code that [`routine`](crate::routine) writes refers to.
#[doc(hidden)]
pub mod glue {
    pub use inventory::submit;
    pub use nwhost_types::Dialect;
    pub use nwhost_vm::{Argument, Call, Native, Output};

    pub use super::Shapes;
    pub use crate::nwnx::Stack;

    /// Comes before each routine that is declared as an assertion.
    pub fn note_assertion(host: &mut crate::Host) {
        host.note_assertion();
    }

    /// Follows each routine that may have made something. The event loop reports a limit once the script has ended.
    #[inline]
    pub fn charge(host: &mut crate::Host, call: &Call<'_>, bytes: usize) -> Result<(), crate::Trap> {
        host.world.objects.meter.allocate(bytes + call.string_bytes());
        host.run_new_hooks();
        host.check_limits()
    }

    /// Follows each routine that only reads the world.
    #[inline]
    pub fn check_work(host: &crate::Host) -> Result<(), crate::Trap> {
        host.world.objects.meter.check().map_err(|_| crate::Trap::Exit)
    }

    /// Whether a routine takes or gives a value that holds memory, such as JSON or an effect.
    pub const fn has_large_values(Shapes { parameters, result }: Shapes) -> bool {
        use nwhost_types::{EngineType, Type};
        use nwhost_vm::Shape;
        const fn is_large(shape: Shape) -> bool {
            matches!(shape, Shape::AnyEngineType | Shape::Exactly(Type::Engine(_)))
                && !matches!(shape, Shape::Exactly(Type::Engine(EngineType::Location)))
        }
        let mut at = 0;
        while at < parameters.len() && !is_large(parameters[at].shape) {
            at += 1;
        }
        at < parameters.len() || is_large(result)
    }
}

/// The routines that this program adds to the game's, for a project's options.
pub fn extensions() -> &'static [Extension] {
    &Routine::extensions().0
}
