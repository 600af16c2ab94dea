//! Running the scripts of the world's hooks, around the steps that wait for them.

use nwhost_types::ObjectId;
use nwhost_world::{Hook, HookKind, Payload, Phases, Work};

use crate::Host;

impl Host {
    /// Runs the hooks that the running routine has raised, nested in its script as on a server.
    #[inline]
    pub fn run_new_hooks(&mut self) {
        if self.world.scheduler.has_new_hooks() {
            self.run_raised_hooks();
        }
    }

    #[cold]
    fn run_raised_hooks(&mut self) {
        let hooks = self.world.scheduler.take_new_hooks();
        self.aside(|host| host.run_all(hooks));
    }

    /// Takes a step of the running routine's between an event's scripts. There is no result if they skip it.
    pub fn hooked<T>(&mut self, hook: Box<Hook>, step: impl FnOnce(&mut Self, &mut Hook) -> T) -> Option<T> {
        self.around(hook, |host, scripts| host.aside(scripts), step)
    }

    /// Takes a step that a client has asked for between an event's scripts, which are nested in no other. There is no
    /// result if they skip it.
    pub fn on_request<T>(
        &mut self,
        hook: Box<Hook>,
        step: impl FnOnce(&mut Self, &mut Hook) -> T,
    ) -> Option<T> {
        self.around(hook, |host, scripts| host.unnested(scripts), step)
    }

    fn around<T>(
        &mut self,
        mut hook: Box<Hook>,
        run: impl Fn(&mut Self, &mut dyn FnMut(&mut Self)),
        step: impl FnOnce(&mut Self, &mut Hook) -> T,
    ) -> Option<T> {
        run(self, &mut |host| host.run_phase(&mut hook, false));
        let result = (!hook.is_skipped).then(|| step(self, &mut hook));
        run(self, &mut |host| {
            host.run_new_hooks();
            host.run_last_phase(&mut hook);
        });
        result
    }

    /// Runs a hook's first scripts, its step with all that this sets off, and then its `AFTER` scripts.
    #[cold]
    pub(crate) fn run_hook(&mut self, mut hook: Box<Hook>) {
        if self.has_gone(hook.object) {
            return;
        }
        let is_after = hook.phases == Phases::AfterOnly;
        self.run_phase(&mut hook, is_after);
        if !self.has_gone(hook.object) {
            let scripts: Vec<Work> = self.world.take_step(&mut hook);
            self.run_all(scripts);
        }
        self.run_last_phase(&mut hook);
    }

    fn has_gone(&self, object: ObjectId) -> bool {
        object != ObjectId::INVALID && !self.world.objects.is_valid(object)
    }

    fn run_last_phase(&mut self, hook: &mut Hook) {
        if hook.phases == Phases::Both && matches!(hook.event.kind(), HookKind::Skippable | HookKind::Fixed) {
            self.run_phase(hook, true);
        }
    }

    fn run_phase(&mut self, hook: &mut Hook, is_after: bool) {
        match &mut hook.payload {
            // No script runs once a limit has ended the run, and its characters are saved all the same.
            _ if self.is_halted() => {}
            Payload::None => self.run_subscribers(hook, is_after),
            Payload::Line(line) => hook.is_skipped = self.skips_speech(line),
            Payload::Damage(report) => self.run_damage_script(hook.object, report),
            Payload::Attack(report) => self.run_attack_script(hook.object, report),
        }
    }
}
