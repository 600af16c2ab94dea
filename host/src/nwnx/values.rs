//! Typed arguments and results for the Rust functions that model NWNX's.

use nwhost_types::json::Json;
use nwhost_types::{Bytes, EngineValue, Location, ObjectId, Value, Vector};

use crate::Trap;

/// NWNX's arguments or results. The value to be popped next is the last.
#[derive(Clone, Default)]
pub struct Stack(pub(crate) Vec<Value>);

/// A type that a plugin's function can take.
pub trait FromStack: Sized {
    const NAME: &str;
    fn pop(stack: &mut Stack) -> Option<Self>;
}

/// A type that a plugin's function can return.
pub trait ToStack {
    fn push(self, stack: &mut Stack) -> Result<(), Trap>;
}

impl Stack {
    /// The next argument.
    pub fn take<T: FromStack>(&mut self) -> Result<T, Trap> {
        T::pop(self).ok_or_else(|| Trap::Routine(format!("the next argument must be of type {}", T::NAME)))
    }

    /// The next argument, left in its place.
    pub fn peek(&self) -> Option<&Value> {
        self.0.last()
    }

    pub fn of(results: impl ToStack) -> Result<Self, Trap> {
        let mut stack = Self::default();
        results.push(&mut stack).map(|()| stack)
    }
}

macro_rules! convert {
    ($($rust:ty, $name:literal, |$stack:pat_param, $own:ident| ($($value:pat => $take:expr),+; $give:expr);)*) => {$(
        impl FromStack for $rust {
            const NAME: &str = $name;

            fn pop(stack: &mut Stack) -> Option<Self> {
                let (value, $stack) = (stack.0.pop()?, stack);
                match value {
                    $($value => Some($take),)+
                    _ => None,
                }
            }
        }

        impl ToStack for $rust {
            fn push(self, stack: &mut Stack) -> Result<(), Trap> {
                let $own = self;
                stack.0.push($give);
                Ok(())
            }
        }
    )*};
}

// The old protocol pushes a vector as three floats, and a mock's adapter pops one as three.
convert! {
    i32, "int", |_, int| (Value::Int(int) => int; Value::Int(int));
    bool, "int", |_, truth| (Value::Int(int) => int != 0; Value::Int(truth.into()));
    f32, "float", |stack, float| (
        Value::Float(float) => float,
        Value::Vector(Vector { x, y, z }) => {
            stack.0.extend([z, y].map(Value::Float));
            x
        };
        Value::Float(float)
    );
    Vector, "vector", |stack, vector| (
        Value::Vector(vector) => vector,
        Value::Float(z) => Vector { z, y: f32::pop(stack)?, x: f32::pop(stack)? };
        Value::Vector(vector)
    );
    Bytes, "string", |_, text| (Value::String(text) => text; Value::String(text));
    ObjectId, "object", |_, id| (Value::Object(id) => id; Value::Object(id));
    EngineValue, "engine value", |_, value| (Value::Engine(value) => value; Value::Engine(value));
    Location, "location", |stack, location| (
        Value::Engine(EngineValue::Location(location)) => location,
        Value::Engine(EngineValue::Empty) => Location::default(),
        // The old protocol has no locations, so its includes push an area and a position, and some a facing.
        Value::Object(area) => {
            let [x, y, z] = [f32::pop(stack)?, f32::pop(stack)?, f32::pop(stack)?];
            let facing = if let Some(Value::Float(_)) = stack.peek() { f32::pop(stack)? } else { 0.0 };
            Location { area, position: Vector::new(x, y, z), facing }
        };
        Value::Engine(location.into())
    );
    Json, "json", |_, json| (
        Value::Engine(EngineValue::Json(json)) => json,
        Value::Engine(EngineValue::Empty) => Json::default();
        Value::Engine(EngineValue::Json(json))
    );
}

/// An optional last argument, which older includes lack.
impl<T: FromStack> FromStack for Option<T> {
    const NAME: &str = T::NAME;

    fn pop(stack: &mut Stack) -> Option<Self> {
        if stack.0.is_empty() { Some(None) } else { T::pop(stack).map(Some) }
    }
}

/// All the arguments that are left, for a function that has many.
impl FromStack for Stack {
    const NAME: &str = "any";

    fn pop(stack: &mut Stack) -> Option<Self> {
        Some(std::mem::take(stack))
    }
}

/// Several arguments of one type, in the order that they were pushed.
impl<T: FromStack, const N: usize> FromStack for [T; N] {
    const NAME: &str = T::NAME;

    fn pop(stack: &mut Stack) -> Option<Self> {
        let mut values: Vec<_> = (0..N).map(|_| T::pop(stack)).collect::<Option<_>>()?;
        values.reverse();
        values.try_into().ok()
    }
}

/// Several results of one type, of which the last is popped first.
impl<T: ToStack, const N: usize> ToStack for [T; N] {
    fn push(self, stack: &mut Stack) -> Result<(), Trap> {
        self.into_iter().try_for_each(|value| value.push(stack))
    }
}

impl ToStack for () {
    fn push(self, _: &mut Stack) -> Result<(), Trap> {
        Ok(())
    }
}

/// A whole stack as the result, for a function whose results differ in number.
impl ToStack for Stack {
    fn push(self, stack: &mut Stack) -> Result<(), Trap> {
        stack.0.extend(self.0);
        Ok(())
    }
}

/// A pair of results, of which the second is popped first.
impl<A: ToStack, B: ToStack> ToStack for (A, B) {
    fn push(self, stack: &mut Stack) -> Result<(), Trap> {
        self.0.push(stack).and_then(|()| self.1.push(stack))
    }
}

/// `None` is zero, empty or `OBJECT_INVALID`.
impl<T: ToStack + Default> ToStack for Option<T> {
    fn push(self, stack: &mut Stack) -> Result<(), Trap> {
        self.unwrap_or_default().push(stack)
    }
}

impl<T: ToStack> ToStack for Result<T, Trap> {
    fn push(self, stack: &mut Stack) -> Result<(), Trap> {
        self?.push(stack)
    }
}
