//! Evaluating NWScript a line at a time, as if all the lines stood in one function.
//!
//! A line is compiled twice. The first time it is the body of a function whose parameters are the variables that it
//! mentions, which tells what it declares and the type of its value. The second time, the function returns all those
//! in a struct, and the host keeps them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use nwhost_compiler::ir::{self, Cell, Exit, Op};
use nwhost_compiler::{Checked, Code, Diagnostic, FileId, FinalScope, Source, Span, ValueType, skim};
use nwhost_project::{LoadError, Project, Resource};
use nwhost_types::{Bytes, EngineType, EngineValue, ObjectId, Type, Value};

use super::assembler::Assembler;
use super::scripts::State;
use crate::Host;
use crate::mocks::{accessors, assemble};

const FUNCTION: &str = "_prompt";
/// Arguments and results pass through the mocks' shared slots, far from any that those use.
const FIRST_ARGUMENT: i32 = i32::MIN;
const FIRST_RESULT: i32 = i32::MIN / 2;

/// Evaluates code a line at a time, and keeps what has been declared. Use it with one host.
pub struct Prompt {
    /// The name that the prompt's code has as a script.
    name: Bytes,
    definitions: Vec<Definition>,
    variables: BTreeMap<String, Variable>,
    lines: usize,
}

#[derive(Clone)]
struct Definition {
    text: String,
    functions: Vec<String>,
}

struct Variable {
    written_type: String,
    cells: Vec<Value>,
}

/// What came of a line that compiled.
pub enum Evaluated {
    /// The line held no code, or only what belongs outside functions.
    Defined,
    /// The line failed or was halted, and left the variables as they were.
    Aborted,
    Ran {
        /// The line with its last semicolon, and no comment after that.
        code: String,
        /// Whether the line declared a name that was in use.
        shadows: bool,
        answer: Option<Answer>,
    },
}

/// The value of a line's last statement.
pub struct Answer {
    /// Where the last statement starts in the line.
    pub start: usize,
    /// The value, unless it is a struct.
    pub value: Option<Value>,
    pub formatted: String,
}

type Compiled<T> = Result<T, Vec<Diagnostic>>;

impl Prompt {
    pub fn new(name: Bytes) -> Self {
        Self { name, definitions: Vec::new(), variables: BTreeMap::new(), lines: 0 }
    }

    /// Includes a file by its path, which its name alone might not lead to.
    pub fn include(&mut self, project: &Project, file: &Resource) -> Result<(), LoadError> {
        let file = project.add(file)?;
        let name = format!("<{}>", file.0);
        project.compiler.alias(name.as_bytes(), file);
        self.definitions.push(Definition { text: format!("#include \"{name}\""), functions: Vec::new() });
        Ok(())
    }

    /// The includes, constants, structs and functions, as the start of a file.
    pub fn definitions(&self) -> String {
        join(&self.definitions)
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.keys().map(String::as_str)
    }

    pub fn object(&self, variable: &str) -> Option<ObjectId> {
        if let [Value::Object(id)] = self.variables.get(variable)?.cells[..] { Some(id) } else { None }
    }

    /// Runs statements on the module, or takes in definitions. The last semicolon may be left out.
    pub fn evaluate(&mut self, host: &mut Host, text: &str) -> Compiled<Evaluated> {
        let skimmed = skim(text);
        let code = text[..skimmed.end].to_owned() + if skimmed.lacks_semicolon { ";" } else { "" };
        let project = Arc::clone(host.home_project());
        self.lines += 1;
        let path = format!("<input {}>", self.lines);
        let file = project.compiler.add(Source::utf8(path.clone(), &code));
        let line = Line { project: &project, path, file, code };
        if skimmed.overshoots {
            let whole = line.span(0..line.code.len());
            return Err(vec![Diagnostic::new(
                Code::Syntax,
                whole,
                "this closes a bracket that it has not opened",
            )]);
        }
        if skimmed.is_definition || line.code.is_empty() {
            return self.define(line).map(|()| Evaluated::Defined);
        }

        let names = skimmed.names.into_iter().filter_map(|at| self.variables.get_key_value(&text[at]));
        let mentioned: BTreeMap<_, _> = names.collect();
        let parameters: Vec<_> =
            mentioned.iter().map(|(name, it)| format!("{} {name}", it.written_type)).collect();
        let header = format!("{FUNCTION}({})", parameters.join(", "));
        let before = format!("{}void {header} {{ {{\n", self.definitions());
        let trial = line.check("types", &before, &line.code, "\n} }\n", &[FUNCTION])?;
        let FinalScope { parameters, locals, value } = trial
            .final_scope(&project.compiler, FUNCTION)
            .expect("code whose brackets match stays in its block");
        let value = value.map(|(span, ty)| (span.start as usize - before.len(), ty));

        let kept: BTreeMap<_, _> = parameters.iter().chain(&locals).copied().collect();
        let checked = line.keeping(&self.definitions(), &header, &kept, value)?;
        // A reload may have changed a struct, so each variable gets the room that its type now has.
        let arguments = parameters.iter().flat_map(|(name, ty)| {
            let cells = &self.variables[*name].cells;
            (0..ty.cells().len()).map(|at| cells.get(at).cloned())
        });
        let Some(results) = host.call_prompt(self.name.clone(), checked, arguments.collect()) else {
            return Ok(Evaluated::Aborted);
        };

        let shadows = locals.iter().any(|(name, _)| self.variables.contains_key(*name));
        let mut results = results.into_iter().skip(1);
        for (name, ty) in kept {
            let cells = results.by_ref().take(ty.cells().len()).collect();
            self.variables.insert(name.into(), Variable { written_type: ty.written(), cells });
        }
        let answer = value.map(|(start, ty)| Answer {
            start,
            value: ty.built_in().and_then(|ty| assemble(ty, &mut results.clone())),
            formatted: host.format_cells(ty, &mut results),
        });
        Ok(Evaluated::Ran { code: line.code, shadows, answer })
    }

    /// Takes in a line of definitions. A function that is defined again takes the place of the earlier text.
    fn define(&mut self, line: Line) -> Compiled<()> {
        if line.code.is_empty() || self.definitions.iter().any(|old| old.text == line.code) {
            return Ok(());
        }
        let functions: Vec<_> =
            line.project.compiler.definitions(line.file).map(|it| it.name.to_owned()).collect();
        let is_replaced = |old: &Definition| old.functions.iter().any(|name| functions.contains(name));
        let (before, after) = match self.definitions.iter().position(is_replaced) {
            Some(at) => (&self.definitions[..at], &self.definitions[at + 1..]),
            None => (&self.definitions[..], &[][..]),
        };
        line.check("definition", &join(before), &line.code, &format!("\n{}", join(after)), &[])?;
        self.definitions = [before, &[Definition { text: line.code, functions }], after].concat();
        Ok(())
    }
}

/// A typed text, which is also a file so that diagnostics can show it alone.
struct Line<'a> {
    project: &'a Project,
    path: String,
    file: FileId,
    code: String,
}

impl Line<'_> {
    /// Checks the line in a function that returns a mark, some variables and the line's value.
    fn keeping(
        &self,
        definitions: &str,
        header: &str,
        kept: &BTreeMap<&str, ValueType>,
        value: Option<(usize, ValueType)>,
    ) -> Compiled<Checked> {
        let (mut fields, mut stores, mut code) = (String::new(), String::new(), self.code.clone());
        for (number, (name, ty)) in kept.iter().enumerate() {
            fields += &format!("{} _{number}; ", ty.written());
            stores += &format!("_kept._{number} = {name}; ");
        }
        if let Some((start, ty)) = value {
            fields += &format!("{} _value; ", ty.written());
            code.insert_str(start, "_kept._value = ");
        }
        let before = format!(
            "{definitions}struct _Kept {{ int _mark; {fields}}}; struct _Kept {header} {{ struct _Kept _kept; {{\n"
        );
        // The line has compiled once, in a function that returns nothing.
        self.check("code", &before, &code, &format!("\n{stores}}} return _kept; }}\n"), &[FUNCTION]).map_err(
            |errors| {
                vec![Diagnostic::new(
                    Code::MisplacedJump,
                    errors[0].span,
                    "there is no function to return from",
                )]
            },
        )
    }

    /// Checks code in its surroundings. The errors in that file are moved to the line's own.
    fn check(
        &self,
        purpose: &str,
        before: &str,
        code: &str,
        after: &str,
        entries: &[&str],
    ) -> Compiled<Checked> {
        let compiler = &self.project.compiler;
        let file =
            compiler.add(Source::utf8(format!("{} {purpose}", self.path), [before, code, after].concat()));
        let checked = compiler.check(file);
        let mut errors = checked.errors_from(compiler, entries, &[]);
        let offset = |at: u32| (at as usize).saturating_sub(before.len());
        let moved = |span: Span| {
            if span.file == file.0 { self.span(offset(span.start)..offset(span.end)) } else { span }
        };
        let typed = before.len()..before.len() + code.len();
        for error in &mut errors {
            error.span = moved(error.span);
            error.labels.retain(|(span, _)| span.file != file.0 || typed.contains(&(span.start as usize)));
            error.labels.iter_mut().for_each(|(span, _)| *span = moved(*span));
        }
        if errors.is_empty() { Ok(checked) } else { Err(errors) }
    }

    fn span(&self, range: Range<usize>) -> Span {
        let length = self.project.compiler.source(self.file).bytes.len();
        let [start, end] = [range.start, range.end].map(|at| at.min(length) as u32);
        Span { file: self.file.0, start, end }
    }
}

impl Host {
    /// Runs a line's function with some cells, and gives those of its result if it comes to its end.
    fn call_prompt(
        &mut self,
        name: Bytes,
        checked: Checked,
        arguments: Vec<Option<Value>>,
    ) -> Option<Vec<Value>> {
        let (compiler, linker) = (&self.project.compiler, &mut self.scripts.linker);
        let mut result_count = 0;
        let script = self.vm.load(|program| {
            let linked = self.mocks.redirect(program, |program| {
                let linked = linker.link_functions(compiler, &checked, &[FUNCTION], program);
                program.functions[linked.functions[0].index()].name = None;
                linked
            });
            let function = &program.functions[linked.functions[0].index()];
            result_count = function.results.len();
            let mut start = Assembler::new(compiler.api(), &[], &[]);
            start.emit(Op::Call {
                results: ir::Vars::new(),
                function: linked.initialise,
                arguments: ir::Vars::new(),
            });
            call_through_slots(&mut start, linked.functions[0], function);
            start.leave(Exit::Return(ir::Vars::new()));
            start.finish(program)
        });
        let id = self.remember(name, State::Ready(script, Arc::new(checked)));

        self.mocks
            .slots()
            .extend((FIRST_ARGUMENT..).zip(arguments).filter_map(|(slot, cell)| Some((slot, cell?))));
        self.run_on_module(id);
        let slots = self.mocks.slots();
        let results = (FIRST_RESULT..).take(result_count).map(|slot| slots.remove(&slot)).collect();
        slots.retain(|&slot, _| slot >= FIRST_RESULT);
        results
    }

    fn format_cells(&self, ty: ValueType, cells: &mut impl Iterator<Item = Value>) -> String {
        let Some(built_in) = ty.built_in() else {
            let fields: Vec<_> =
                ty.fields().map(|(name, ty)| format!("{name}: {}", self.format_cells(ty, cells))).collect();
            return format!("{{ {} }}", fields.join(", "));
        };
        match (built_in, assemble(built_in, cells).expect("a value has all its cells")) {
            (Type::Engine(EngineType::Json), Value::Engine(EngineValue::Empty)) => "null".into(),
            (_, Value::Engine(EngineValue::Empty)) => format!("<invalid {built_in}>"),
            (_, Value::Engine(it)) if !matches!(it, EngineValue::Location(_) | EngineValue::Json(_)) => {
                format!("<{built_in}>")
            }
            (_, value) => self.format_value(&value),
        }
    }
}

fn call_through_slots(code: &mut Assembler, id: ir::FunctionId, function: &ir::Function) {
    let mut load = |(slot, &cell): (i32, &Cell)| {
        let slot = code.int(slot);
        code.routine(accessors(cell).0, &[slot], &[cell])[0]
    };
    let arguments =
        (FIRST_ARGUMENT..).zip(&function.variables[..function.parameters]).map(&mut load).collect();
    let results = code.declare(&function.results);
    code.emit(Op::Call { results: results.clone(), function: id, arguments });
    for ((slot, &cell), result) in (FIRST_RESULT..).zip(&function.results).zip(results) {
        let slot = code.int(slot);
        code.routine(accessors(cell).1, &[slot, result], &[]);
    }
}

fn join(definitions: &[Definition]) -> String {
    definitions.iter().map(|definition| definition.text.clone() + "\n").collect()
}
