//! Taking in saved files while the world goes on.

use std::collections::BTreeSet;
use std::mem::take;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use nwhost_compiler::{Code, Diagnostic};
use nwhost_formats::ResourceType;
use nwhost_project::{Project, Resource, has_extension};
use nwhost_testing::{is_golden_log, is_test_file};

use super::game::Game;
use crate::project::Game as Install;
use crate::{diagnostics, terminal, watch};

impl Game {
    /// Reloads the files that have been saved. A script with an error would stop whatever depends on it for good, so
    /// the old code goes on until it is mended.
    pub(super) fn reload_saved(&mut self) -> Result<()> {
        let mut saved = self.watch.changes();
        let tests = self.root.tests();
        let is_test = |path: &Path| is_test_file(path) && path.starts_with(&tests);
        saved.retain(|path| !is_golden_log(path) && !is_test(path));
        if saved.is_empty() {
            return Ok(());
        }
        self.unloaded.extend(saved);
        let project = self.open(Install::NamedOrFound)?;
        let errors: Vec<_> = self.unloaded.iter().flat_map(|path| errors(&project, path)).collect();
        if !errors.is_empty() {
            terminal::tell(&diagnostics::render(&project.compiler, &errors));
            bail!("nothing is reloaded until that is mended, or you type `reload`");
        }
        self.apply_reload(project)
    }

    pub(super) fn reload(&mut self) -> Result<()> {
        self.apply_reload(self.open(Install::NamedOrFound)?)
    }

    fn apply_reload(&mut self, project: Project) -> Result<()> {
        ensure!(
            project.module.dialect == self.world().objects.dialect(),
            "the dialect has changed, which needs a `restart`"
        );
        ensure!(
            !self.live.host.is_in_other_module(),
            "another module is running, so a change needs a `restart`"
        );
        self.watch.follow(&project);
        self.live.host.reload(project);
        self.failures.clear();
        let (layout, code): (BTreeSet<_>, _) =
            take(&mut self.unloaded).into_iter().partition(|path| is_layout(path));
        if !code.is_empty() {
            terminal::tell(&watch::list("Reloaded", &code));
        }
        if !layout.is_empty() {
            terminal::tell(&watch::list("For these to take effect, type `replay` or `restart`", &layout));
        }
        Ok(())
    }
}

/// The errors in a saved script. An include may rely on its includers, so only its syntax counts.
fn errors(project: &Project, path: &Path) -> Vec<Diagnostic> {
    let Some(file) = has_extension(path, "nss").then(|| project.add(&Resource::on_disk(path)).ok()).flatten()
    else {
        return Vec::new();
    };
    let compiler = &project.compiler;
    let mut errors = compiler.check(file).diagnostics;
    errors.retain(|it| it.is_error() && (compiler.is_script(file) || it.code == Code::Syntax));
    errors
}

/// Whether a file says what the world starts with.
fn is_layout(path: &Path) -> bool {
    let kind = path.file_name().and_then(|name| ResourceType::of_file(name.as_encoded_bytes()));
    let extension = kind.map(|(_, kind)| kind.extension());
    extension.is_none_or(|extension| ["ifo", "are", "git", "fac", "jrl", "sql"].contains(&extension))
}
