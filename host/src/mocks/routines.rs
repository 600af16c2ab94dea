//! The routines that rewritten code calls. No script can name them.

use nwhost_compiler::ir::Cell;
use nwhost_types::{Bytes, Closure, EngineValue, ObjectId, Type, Value, Vector};

use crate::{Host, Trap, routine};

/// The number of the replacement that is on for a target, or -1.
#[routine(include = "")]
fn active_mock(host: &Host, target: i32) -> i32 {
    host.mocks.active.calls.get(&(target as usize)).map_or(-1, |&number| number as i32)
}

/// Logs a call that goes to a mock, with the arguments in some shared slots.
#[routine(include = "")]
fn record_mock(host: &mut Host, number: i32, first: i32, count: i32) {
    let name = target_of(host, number).to_owned();
    let mut cells = (first..first + count).filter_map(|slot| host.mocks.active.shared.remove(&slot));
    let arguments: Vec<_> = match host.mocks.api.routine(&name) {
        Some(routine) => {
            let parameters = host.mocks.api.signature(routine).parameters.iter();
            parameters.filter_map(|parameter| assemble(parameter.ty, &mut cells)).collect()
        }
        None => cells.collect(),
    };
    host.record_mocked(number as usize, host.this(), &arguments);
}

/// Ends a script whose call a mock does not fit.
#[routine(include = "")]
fn refuse_mock(host: &Host, number: i32) -> Result<(), Trap> {
    let name = target_of(host, number);
    let api = host.mocks.api;
    let declared = api.routine(name).map_or(name.to_owned(), |routine| api.signature(routine).to_string());
    Err(Trap::Routine(match &host.mocks.replacements[number as usize].mock.function {
        Some(mock) => format!(
            "`{mock}` cannot mock `{declared}`: it must return the same type, and take the same parameters or the first few"
        ),
        None => format!("`{declared}` returns a value, so its mock needs a function"),
    }))
}

/// No function can take an `action`, so a mock never runs one.
#[routine(include = "")]
fn drop_action(host: &mut Host, action: Closure) {
    host.note_command_made(&action);
}

fn target_of(host: &Host, replacement: i32) -> &str {
    host.mocks.replacements[replacement as usize].mock.replaced.name()
}

/// Makes one argument's value out of its cells.
pub(crate) fn assemble(ty: Type, cells: &mut impl Iterator<Item = Value>) -> Option<Value> {
    match ty {
        Type::Action => Some(Value::Action(Box::default())),
        Type::Vector => match [cells.next()?, cells.next()?, cells.next()?] {
            [Value::Float(x), Value::Float(y), Value::Float(z)] => Some(Value::Vector(Vector::new(x, y, z))),
            _ => None,
        },
        _ => cells.next(),
    }
}

macro_rules! shared_slots {
    ($($cell:pat => $variant:ident($rust:ty), $load:ident, $store:ident;)*) => {
        /// The routines that read and write a shared slot of one type.
        pub(crate) fn accessors(cell: Cell) -> (&'static str, &'static str) {
            match cell { $($cell => (concat!("Load", stringify!($variant)), concat!("Store", stringify!($variant))),)* }
        }

        $(
            #[routine(include = "")]
            fn $load(host: &Host, slot: i32) -> Option<$rust> {
                if let Value::$variant(value) = host.mocks.active.shared.get(&slot)?.clone() { Some(value) } else { None }
            }

            #[routine(include = "")]
            fn $store(host: &mut Host, slot: i32, value: $rust) {
                host.mocks.active.shared.insert(slot, Value::$variant(value));
            }
        )*
    };
}

shared_slots! {
    Cell::Int => Int(i32), load_int, store_int;
    Cell::Float => Float(f32), load_float, store_float;
    Cell::String => String(Bytes), load_string, store_string;
    Cell::Object => Object(ObjectId), load_object, store_object;
    Cell::Engine(_) => Engine(EngineValue), load_engine, store_engine;
}
