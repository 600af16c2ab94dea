//! Changing and removing effects in place, as NWNX does.

use std::sync::Arc;

use nwhost_types::{Application, Duration, Effect, ObjectId};

use super::engine_form::engine_type;
use crate::{Objects, Task, Work, World};

impl Objects {
    /// What lasts on an object, inner workings too, each with its serial. The game keeps them in the order of their types.
    pub fn effects_by_type(&self, id: ObjectId) -> Vec<(u64, &Arc<Effect>)> {
        let mut all: Vec<_> = self.applied_effects(id).iter().map(|it| (it.serial, &it.effect)).collect();
        self.meter.visit(all.len());
        all.sort_by_cached_key(|(_, effect)| engine_type(effect.part()));
        all
    }
}

impl World {
    /// Puts an effect of the same kind in the place of an applied one. It keeps its id and its links, and nothing happens
    /// that does as an effect begins or ends.
    pub fn replace_effect(&mut self, id: ObjectId, serial: u64, new: Effect) -> Option<()> {
        let start_ms = self.objects.clock.calendar_ms();
        let applied =
            self.objects.applied_effect_mut(id, serial).filter(|it| it.kind() == new.part().kind)?;
        let (link, instant) =
            (applied.link(), Application { link: 0, duration: Duration::Instant, start_ms });
        let application = Application { link, ..new.application.unwrap_or(instant) };
        applied.effect = Arc::new(Effect { id: applied.effect.id, application: Some(application), ..new });
        let effect = Arc::clone(&applied.effect);
        if let Some(left_ms) = self.objects.time_left_ms(application) {
            self.scheduler.post(left_ms, id, Task::Expire(link));
        }
        if self.objects.creature(id).is_some() {
            self.change_condition(id, &effect);
        }
        Some(())
    }

    /// Ends each application of the effect with an id at once. The scripts that this sets off are returned, for the caller
    /// to run. Gives nothing if the object has no such effect.
    #[must_use]
    pub fn end_effect_by_id(&mut self, id: ObjectId, effect_id: u64) -> Option<Vec<Work>> {
        let has_it = self.objects.effects(id).any(|effect| effect.id == effect_id);
        has_it.then(|| {
            self.scripts_set_off(|world| world.end_effects_where(id, |effect| effect.id == effect_id))
        })
    }
}
