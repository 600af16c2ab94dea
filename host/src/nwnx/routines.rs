//! The engine routines of the protocol.

use nwhost_types::{Bytes, Closure, EngineValue, ObjectId, Value, Vector};

use super::{PluginFunction, full_name};
use crate::{Host, Trap, nwnx, routine};

/// True, since this host answers NWNX's calls. Mock it to test a module without NWNX.
#[routine]
fn nwnx_get_is_available() -> bool {
    true
}

/// Calls a plugin's function with the arguments that have been pushed.
#[routine]
fn nwnx_call(host: &mut Host, plugin: &[u8], function: &[u8]) -> Result<(), Trap> {
    host.call_plugin(full_name(plugin, function))
}

/// Takes the place of `PlaySound("NWNXEE!ABIv2!plugin!function!CALL")`.
#[routine(include = "")]
fn old_nwnx_call(host: &mut Host, request: &[u8]) -> Result<(), Trap> {
    match request.split(|&byte| byte == b'!').collect::<Vec<_>>()[..] {
        [_, _, plugin, function, _] => nwnx_call(host, plugin, function),
        _ => Err(Trap::Routine(format!("`{}` is no call of NWNX's", request.escape_ascii()))),
    }
}

/// Pushes an action for the next NWNX call. No plugin here runs one.
#[routine]
fn nwnx_push_action(host: &mut Host, _action: Closure) -> Result<(), Trap> {
    host.push_argument(Value::Action(Box::default()))
}

macro_rules! stack_routines {
    ($($variant:ident($rust:ty): $($push:ident $pop:ident),+;)*) => {$($(
        /// Pushes an argument for the next NWNX call.
        #[routine]
        fn $push(host: &mut Host, value: $rust) -> Result<(), Trap> {
            host.push_argument(Value::$variant(value))
        }

        /// Pops a result of the last NWNX call. It is unsupported if that call was only recorded.
        #[routine]
        fn $pop(host: &mut Host) -> Result<$rust, Trap> {
            host.pop_result()
        }
    )+)*};
}

stack_routines! {
    Int(i32): nwnx_push_int nwnx_pop_int;
    Float(f32): nwnx_push_float nwnx_pop_float;
    String(Bytes): nwnx_push_string nwnx_pop_string;
    Object(ObjectId): nwnx_push_object nwnx_pop_object;
    Vector(Vector): nwnx_push_vector nwnx_pop_vector;
    Engine(EngineValue):
        nwnx_push_location nwnx_pop_location, nwnx_push_effect nwnx_pop_effect, nwnx_push_event nwnx_pop_event,
        nwnx_push_item_property nwnx_pop_item_property, nwnx_push_talent nwnx_pop_talent, nwnx_push_json nwnx_pop_json,
        nwnx_push_sqlquery nwnx_pop_sqlquery, nwnx_push_cassowary nwnx_pop_cassowary;
}

/// True for the plugins that have any model here.
#[nwnx(Core, Util)]
fn plugin_exists(plugin: Bytes) -> bool {
    PluginFunction::all().any(|function| plugin.strip_prefix(b"NWNX_") == Some(function.plugin.as_bytes()))
}
