//! Lints of the local variables that scripts keep on objects.

use std::cell::LazyCell;

use nwhost_types::Type;
use rustc_hash::FxHashSet;

use super::names::{is_typo, looks_stock};
use super::unit::{Call, Unit, name};
use super::usage::VARIABLE_TYPES;
use super::{Extent, Lint, Pass, Role};
use crate::Span;
use crate::suggestions::{did_you_mean, nearest};

impl<'a> Pass<'a> {
    pub(super) fn variables(&mut self, unit: &Unit<'a>) {
        let reads = self.units.calls(unit).iter().filter_map(read_by);
        let all = LazyCell::new(|| reads.clone().map(|(name, ty, _)| (name, ty)).collect::<FxHashSet<_>>());
        for (name, ty, span) in reads.clone() {
            self.variable(name, ty, span, |other| all.contains(&(name, other)));
        }
    }

    fn variable(&mut self, name: &str, read: Type, span: Span, is_also_read_as: impl Fn(Type) -> bool) {
        // NWNX's plugins answer by setting variables.
        let is_foreign = looks_stock(name) || name.starts_with("NWNX");
        if is_foreign || self.set_as(name).any(|ty| ty == read) || self.may_make(name) {
            return;
        }
        let set = VARIABLE_TYPES.iter().find(|named| self.set_as(name).any(|ty| ty == named.1));
        if let Some((suffix, ty)) = set {
            let message = format!("`{name}` is read as `{read}`, but only ever set as `{ty}`");
            let hint = format!("did you mean `GetLocal{suffix}`? Each type has its own variables");
            // A function that reads both types knows that they differ.
            return self.report_name(
                name,
                !is_also_read_as(*ty),
                Lint::VariableType.at(span, message).hint(hint),
            );
        }

        let of_objects =
            self.inventory.variables.iter().filter(|it| it.1.contains(&read)).map(|it| it.0.as_str());
        let of_scripts = self.usage.iter().flat_map(|usage| usage.names(|role| role == Role::Sets(read)));
        let similar = nearest(name, of_objects.chain(of_scripts));
        // Libraries read many a variable that a builder may set, and usually does not. Two of them may differ only in case.
        let is_own_name = |other: &str| {
            other.eq_ignore_ascii_case(name) && self.roles(other).any(|it| it == Role::Reads(read))
        };
        let is_sure = similar.is_some_and(|similar| is_typo(name, similar) && !is_own_name(similar));
        if is_sure || self.inventory.extent > Extent::Files {
            let hint = similar.map_or("set it in a script, or on the object".into(), did_you_mean);
            let finding = Lint::UnsetVariable.at(span, format!("nothing sets the variable `{name}`"));
            self.report_name(name, is_sure, finding.hint(hint));
        }
    }

    fn set_as(&self, name: &str) -> impl Iterator<Item = Type> {
        let by_scripts =
            self.roles(name).filter_map(|role| if let Role::Sets(ty) = role { Some(ty) } else { None });
        by_scripts.chain(self.inventory.variables.get(name).into_iter().flatten().copied())
    }
}

/// The name and type of the variable that a call reads, and where that name is.
fn read_by<'a>(call: &Call<'a>) -> Option<(&'a str, Type, Span)> {
    let argument = call.arguments.get(1)?;
    let name = name(argument)?;
    let Role::Reads(ty) = Role::of(call.routine, 1)? else { return None };
    Some((name, ty, argument.span))
}
