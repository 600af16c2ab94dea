//! Records the changes of local variables.

use nwhost_compiler::Api;
use nwhost_types::locals::Kind;
use nwhost_types::{ObjectId, Value};
use nwhost_vm::Native;

use super::Recorder;
use super::tracks::{Sample, Variable};
use crate::Host;

/// Keeps optimised code from writing variables by itself, where the store would not see it.
pub(super) fn expose_writes(api: &Api, natives: &mut [Option<Native<Host>>]) {
    for (signature, native) in api.routines.iter().zip(natives) {
        if let Some(native) = native.as_mut().filter(|_| signature.name.starts_with("SetLocal")) {
            native.inline = false;
        }
    }
}

impl Recorder {
    /// Adds what a variable holds now, unless it held that before.
    pub(super) fn sample(&mut self, host: &Host, object: ObjectId, name: &[u8], kind: Kind) {
        let Some(&track) = self.tracks.get(&object).filter(|_| !self.is_full()) else { return };
        let sample = host.world.objects.locals.value(object, name, kind).map(|value| match value {
            Value::Int(number) => Sample::Int(number),
            Value::Float(number) if number.is_finite() => Sample::Float(number),
            Value::Float(_) => Sample::NotFinite(),
            Value::Object(id) => Sample::Object(self.number(id)),
            Value::String(text) => Sample::Text(self.text(&host.readable(&text))),
            other => Sample::Text(self.text(&host.format_value(&other))),
        });
        let key = (object, name.into(), kind);
        let index = match self.variables.get(&key) {
            Some(&index) => index,
            None if sample.is_none() => return,
            None => {
                let variable = Variable {
                    name: self.text(&host.readable(name)),
                    kind: kind.name(),
                    times: vec![],
                    values: vec![],
                };
                self.bytes += size_of_val(&variable) + name.len();
                let variables = &mut self.recording.objects[track].variables;
                variables.push(variable);
                *self.variables.entry(key).or_insert(variables.len() - 1)
            }
        };
        let variable = &mut self.recording.objects[track].variables[index];
        if variable.values.last() != Some(&sample) {
            self.bytes += size_of::<(u64, Option<Sample>)>();
            variable.times.push(host.world.objects.clock.now_ms());
            variable.values.push(sample);
        }
    }
}
