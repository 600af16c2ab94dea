//! The functions that read the clock, chance or the connection.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::{Function, known_count};
use crate::Result;
use crate::embedded::{Engine, lock};
use crate::error::{refuse, unsupported};
use crate::translate::Operand;
use crate::values::{Datum, Moment, SECOND, Type};

/// The generator behind MySQL's `RAND()`, whose numbers we match so that both back ends give one log.
#[derive(Clone)]
pub(crate) struct Rand([u64; 2]);

impl Rand {
    const MODULUS: u64 = (1 << 30) - 1;

    pub(crate) fn from_seeds(seeds: [u32; 2]) -> Self {
        Self(seeds.map(|seed| u64::from(seed) % Self::MODULUS))
    }

    /// The two seeds, as a server's variables take them.
    pub(crate) fn seeds(&self) -> [u64; 2] {
        self.0
    }

    fn next(&mut self) -> f64 {
        let first = (3 * self.0[0] + self.0[1]) % Self::MODULUS;
        self.0 = [first, (first + self.0[1] + 33) % Self::MODULUS];
        first as f64 / Self::MODULUS as f64
    }
}

/// `@name := value`. MySQL leaves open in which order it meets rows, so there may be only one.
pub(crate) fn assignment(engine: &Engine<'_>, name: String, ty: Type) -> Function {
    let (session, has_run) = (engine.session.clone(), AtomicBool::new(false));
    let assign = move |it: &[Datum<'_>]| {
        if has_run.swap(true, Relaxed) {
            unsupported!("`:=` on more than one row");
        }
        lock(&session).set_variable(&name, it[0]).map(|()| it[0].value.clone())
    };
    Function::new(ty, assign).taking_nulls().volatile()
}

pub(super) fn named(engine: &Engine<'_>, name: &str, operands: &[Operand]) -> Result<Option<Function>> {
    let (session, now, moment) = (engine.session.clone(), engine.now, Moment::from_unix(engine.now));
    let precision = || match operands.first().map_or(Ok(0), known_count)? {
        digits @ 0..=6 => Ok(digits as u8),
        _ => refuse!("Too big precision specified for '{name}'. Maximum is 6"),
    };
    Ok(Some(match (name, operands) {
        (
            "NOW" | "CURRENT_TIMESTAMP" | "LOCALTIME" | "LOCALTIMESTAMP" | "SYSDATE" | "UTC_TIMESTAMP",
            [] | [_],
        ) => Function::new(Type::DateTime(precision()?), move |_| Ok(moment)),
        ("CURDATE" | "CURRENT_DATE" | "UTC_DATE", []) => Function::new(Type::Date, move |_| Ok(moment)),
        ("CURTIME" | "CURRENT_TIME" | "UTC_TIME", [] | [_]) => {
            Function::new(Type::Time(precision()?), move |_| Ok(moment.map(|moment| moment.time)))
        }
        ("UNIX_TIMESTAMP", []) => Function::new(Type::INT, move |_| Ok(now / SECOND)),
        ("RAND", []) => Function::new(Type::DOUBLE, move |_| Ok(lock(&session).rand.next())).volatile(),
        ("RAND", [seed]) => {
            let Some(seed) = seed.known() else { unsupported!("RAND with a seed from a row") };
            let seed = seed.wide_int()? as u32;
            let seeds =
                [seed.wrapping_mul(0x1_0001).wrapping_add(55_555_555), seed.wrapping_mul(0x1000_0001)];
            let rand = Mutex::new(Rand::from_seeds(seeds));
            Function::new(Type::DOUBLE, move |_| Ok(lock(&rand).next())).taking_nulls().volatile()
        }
        ("UUID", []) => Function::new(Type::TEXT, move |_| {
            let [a, b, c, d, e, f, g, h] = [(); 8].map(|()| (lock(&session).rand.next() * 65536.0) as u16);
            Ok(format!(
                "{a:04x}{b:04x}-{c:04x}-1{:03x}-{:04x}-{f:04x}{g:04x}{h:04x}",
                d >> 4,
                e >> 2 | 0x8000
            ))
        })
        .volatile(),
        ("LAST_INSERT_ID", []) => {
            let id = engine.last_insert_id;
            Function::new(Type::UNSIGNED, move |_| Ok(id))
        }
        ("LAST_INSERT_ID", [_]) => Function::new(Type::UNSIGNED, move |it| {
            let id = super::arithmetic::as_bits(it[0])?.into();
            lock(&session).last_insert_id = id;
            Ok(id)
        })
        .volatile(),
        // The plugin checks its connection with `SELECT 1` before each statement, so these describe that query.
        ("ROW_COUNT", []) => Function::new(Type::INT, |_| Ok(-1_i64)),
        ("FOUND_ROWS", []) => Function::new(Type::INT, |_| Ok(1_i64)),
        ("DATABASE" | "SCHEMA", []) => {
            let name = engine.session().database.name().to_owned();
            Function::new(Type::TEXT, move |_| Ok(name.clone()))
        }
        _ => return Ok(None),
    }))
}
