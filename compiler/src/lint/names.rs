//! Lints of the scripts, blueprints, conversations and tags that strings name.

use super::unit::{Call, name};
use super::usage::created_kind;
use super::{Extent, Handler, Kind, Lint, Pass, Role};
use crate::suggestions::{did_you_mean, edits, nearest};
use crate::{Diagnostic, FileId, Span};

/// How the names of the games' own scripts, blueprints, tags and variables start.
const STOCK_PREFIXES: [&str; 12] =
    ["nw_", "x0_", "x1_", "x2_", "x3_", "xp1", "xp2", "plc_", "nx_", "nx1_", "nx2_", "n2_"];

pub(super) fn looks_stock(name: &str) -> bool {
    let starts_with =
        |prefix: &&str| name.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix));
    STOCK_PREFIXES.iter().any(starts_with)
}

/// Whether two names differ by a slip of one key, and not as the members of a series do, or `Door` and `sDoor`.
pub(super) fn is_typo(a: &str, b: &str) -> bool {
    let letters = |name: &str| name.replace(|it: char| it.is_ascii_digit(), "").to_ascii_lowercase();
    a.eq_ignore_ascii_case(b)
        || a.len() >= 5
            && a.get(..1).map(str::to_ascii_lowercase) == b.get(..1).map(str::to_ascii_lowercase)
            && letters(a) != letters(b)
            && edits(a, b, 1).is_some()
}

impl Pass<'_> {
    pub(super) fn names(&mut self, call: &Call) {
        for (index, argument) in call.arguments.iter().enumerate() {
            let Some(name) = name(argument) else { continue };
            let kind = match Role::of(call.routine, index) {
                Some(Role::Names(kind)) => Some(kind),
                Some(Role::Blueprint) => created_kind(&call.arguments[0]),
                _ => None,
            };
            let Some(kind) = kind else { continue };
            if let Some((is_sure, finding)) = self.fault_of(kind, name, argument.span) {
                self.report_name(name, is_sure, finding);
            } else if call.routine == "GetObjectByTag" && call.written(1).is_none() {
                self.shared_tag(name, argument.span);
            }
        }
    }

    pub(super) fn file_name(&mut self, file: FileId) {
        // Tests are never built for the game.
        if !self.compiler.source(file).stem().starts_with("test_") {
            let name = self.compiler.source(file).stem();
            let finding = self.too_long(name, Span { file: file.0, start: 0, end: 0 });
            finding
                .into_iter()
                .for_each(|it| self.report_name(name, self.inventory.extent == Extent::Module, it));
        }
    }

    pub(super) fn too_long(&self, name: &str, span: Span) -> Option<Diagnostic> {
        let most = self.compiler.options().dialect.resref_length();
        let kept = name.get(..most).filter(|_| name.len() > most)?;
        let finding = Lint::LongName.at(span, format!("`{name}` is longer than {most} characters"));
        Some(finding.hint(format!("the game reads it as `{kept}`; choose a shorter name")))
    }

    /// What is wrong with a name, and whether that is sure.
    pub(super) fn fault_of(&self, kind: Kind, name: &str, span: Span) -> Option<(bool, Diagnostic)> {
        if kind == Kind::Tag {
            return self.missing_tag(name, span);
        }
        let length = name.len().min(self.compiler.options().dialect.resref_length());
        let resref = name.get(..length)?.to_ascii_lowercase();
        let is_absent = self.inventory.extent == Extent::Module && !self.inventory.has(kind, &resref);
        let tagged = self.inventory.tags.get(name).filter(|_| is_absent && !self.may_be_stock(kind, &resref));
        if let Some((_, blueprint)) = tagged.and_then(|it| it.blueprints.iter().find(|it| it.0 == kind)) {
            let finding =
                Lint::TagAsBlueprint.at(span, format!("`{name}` is a tag, not the name of a blueprint"));
            return Some((!self.inventory.is_partial, finding.hint(did_you_mean(blueprint))));
        }
        let missing = is_absent.then(|| self.missing_resource(kind, name, &resref, span)).flatten();
        let is_own_script = kind == Kind::Script && self.inventory.has(kind, &resref);
        let idle = || is_own_script.then(|| self.without_main(&resref, span)).flatten();
        self.too_long(name, span).or_else(idle).map(|finding| (true, finding)).or(missing)
    }

    /// A source file that is no script does nothing when it is run, just as if it were missing.
    fn without_main(&self, resref: &str, span: Span) -> Option<Diagnostic> {
        let compiler = self.compiler;
        let file = compiler.file_named(resref.as_bytes()).filter(|&file| !compiler.is_script(file))?;
        // An error, such as an include that is not found, may hide the entry point.
        if compiler.includes(file).into_iter().any(|it| compiler.is_script(it))
            || compiler.check(file).has_errors()
        {
            return None;
        }
        let is_condition =
            self.inventory.handlers.get(resref).is_some_and(|it| it.contains(&Handler::CONDITION));
        let (returns, entry) = if is_condition { ("int", "StartingConditional") } else { ("void", "main") };
        let finding = Lint::MissingScript.at(span, format!("there is no `{entry}` in the script `{resref}`"));
        Some(match compiler.definitions(file).find(|it| is_typo(it.name, entry)) {
            Some(similar) => finding.hint(format!("rename its `{}` to `{entry}`", similar.name)),
            None => {
                finding.hint(format!("it is an include, and nothing runs; add `{returns} {entry}()` to it"))
            }
        })
    }

    fn may_be_stock(&self, kind: Kind, resref: &str) -> bool {
        // A player's events name `default`, whether or not there is such a script. The game's own scripts write `****`,
        // a table's empty cell, for no script.
        kind == Kind::Script && ["default", "****"].contains(&resref)
            || !self.inventory.has_game && looks_stock(resref)
    }

    fn missing_resource(
        &self,
        kind: Kind,
        name: &str,
        resref: &str,
        span: Span,
    ) -> Option<(bool, Diagnostic)> {
        let inventory = self.inventory;
        if inventory.is_partial || self.may_be_stock(kind, resref) {
            return None;
        }
        let similar = nearest(resref, inventory.names(kind));
        let other = Kind::BLUEPRINTS
            .into_iter()
            .find(|&it| Kind::BLUEPRINTS.contains(&kind) && inventory.has(it, resref));
        let hint = match (other, similar) {
            (Some(other), _) => format!("there is only the {} `{resref}`", other.noun()),
            (_, Some(similar)) => did_you_mean(similar),
            _ => "add it to the module, or name its folder with `-I`".into(),
        };
        let lint = match kind {
            Kind::Script => Lint::MissingScript,
            Kind::Conversation => Lint::MissingConversation,
            _ => Lint::MissingBlueprint,
        };
        // Many of the game's blueprints have names of no pattern.
        let is_sure = inventory.has_game
            || lint != Lint::MissingBlueprint
            || other.is_some()
            || similar.is_some_and(|similar| is_typo(resref, similar));
        Some((is_sure, lint.at(span, format!("the module has no {} `{name}`", kind.noun())).hint(hint)))
    }

    fn missing_tag(&self, tag: &str, span: Span) -> Option<(bool, Diagnostic)> {
        let inventory = self.inventory;
        if inventory.extent != Extent::Module || inventory.tags.contains_key(tag) || looks_stock(tag) {
            return None;
        }
        let is_made = self.may_make(tag) || self.roles(tag).any(|role| role == Role::NewTag);
        // A blueprint from elsewhere most likely has its own name for a tag.
        let resref = tag.to_ascii_lowercase();
        let is_foreign = !Kind::BLUEPRINTS.iter().any(|&kind| inventory.has(kind, &resref))
            && self
                .roles(&resref)
                .any(|role| matches!(role, Role::Blueprint | Role::Names(Kind::Item | Kind::Creature)));
        if is_made || is_foreign {
            return None;
        }
        let is_named =
            |(_, tagged): &(&String, &super::Tagged)| tagged.blueprints.iter().any(|it| it.1 == resref);
        let of_blueprint = inventory.tags.iter().find(is_named).map(|(tag, _)| tag.as_str());
        let similar = of_blueprint.or_else(|| nearest(tag, inventory.names(Kind::Tag)));
        let hint = match similar {
            Some(similar) if similar.eq_ignore_ascii_case(tag) => {
                format!("did you mean `{similar}`? Letter case counts in tags")
            }
            Some(similar) => did_you_mean(similar),
            None => "give an object or a blueprint this tag".into(),
        };
        let is_partial = inventory.is_partial || inventory.lacks_areas;
        if is_partial && !similar.is_some_and(|similar| is_typo(tag, similar)) {
            return None;
        }
        let finding = Lint::MissingTag.at(span, format!("nothing in the module has the tag `{tag}`"));
        Some((!is_partial || similar.is_some_and(|it| it.eq_ignore_ascii_case(tag)), finding.hint(hint)))
    }

    fn shared_tag(&mut self, tag: &str, span: Span) {
        let placed = self.inventory.tags.get(tag).map_or(0, |tagged| tagged.placed);
        if placed > 1 {
            // The count is in the hint, since a baseline knows a warning by its message.
            let finding = Lint::SharedTag
                .at(span, format!("several objects have the tag `{tag}`, and this finds the newest"));
            self.report_name(
                tag,
                true,
                finding.hint(format!(
                    "give each of the {placed} objects its own tag, or use `GetNearestObjectByTag`"
                )),
            );
        }
    }

    pub(super) fn roles(&self, name: &str) -> impl Iterator<Item = Role> {
        self.usage.iter().flat_map(move |usage| usage.roles(name)).copied()
    }

    /// Whether a script may come by a name in a way that no lint follows.
    pub(super) fn may_make(&self, name: &str) -> bool {
        self.inventory.texts.contains(name) || self.usage.iter().any(|usage| usage.may_make(name))
    }
}
