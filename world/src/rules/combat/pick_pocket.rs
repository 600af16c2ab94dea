//! Picking pockets. The figures are those of the game's manual.

use nwhost_types::{Dialect, ObjectId};

use crate::areas::walking::ARMS_REACH;
use crate::constants::*;
use crate::{Attitude, Attribute, Disturbance, Disturbed, Goal, Progress, ROUND_MS, Signal, Step, World};

impl World {
    /// Takes an item or some gold at random. A victim who spots the attempt turns hostile first, which makes it harder.
    pub(crate) fn pick_pocket(&mut self, id: ObjectId, progress: &mut Progress, victim: ObjectId) -> Step {
        if progress.until_ms.is_none() {
            if victim == id
                || self.objects.creature(victim).is_none()
                || !self.stats(id).can_use_skill(SKILL_PICK_POCKET)
            {
                return Step::Failed("there is no pocket that the creature could pick");
            }
            if let Some(step) = self.approach_target(id, progress, Goal::Object(victim), ARMS_REACH) {
                return step;
            }
            let wariness = |world: &Self| {
                if world.factions().attitude(victim, id) == Some(Attitude::Enemy) { 10 } else { 0 }
            };
            let check = self.rolls().skill_check(id, SKILL_PICK_POCKET, victim).unwrap_or(0);
            let is_spotted = self
                .rolls()
                .skill_check(victim, SKILL_SPOT, id)
                .is_some_and(|it| it + wariness(self) >= check);
            if is_spotted && !self.objects.is_player(victim) {
                self.offend(victim, id, crate::Offense::Theft);
            }
            let item = (check >= 20 + wariness(self)).then(|| self.steal(id, victim, check)).flatten();
            // Only a victim who notices gets the event, and EE's says that something was added (Lexicon, OnDisturbed).
            if is_spotted {
                let is_ee = self.objects.dialect() == Dialect::Ee;
                let how = if is_ee { Disturbed::Added } else { Disturbed::Stolen };
                let theft = Disturbance { by: id, item: item.unwrap_or_default(), how };
                self.scheduler.signal(victim, Signal::Disturbed(theft));
            }
        }
        self.wait_for(progress, ROUND_MS)
    }

    /// We assume that the purse is as likely as any one item.
    fn steal(&mut self, id: ObjectId, victim: ObjectId, most_gold: i32) -> Option<ObjectId> {
        let is_loose = |&item: &ObjectId| {
            self.objects.flag(item, Attribute::Pickpocketable)
                && self.objects.get(item).is_some_and(|it| it.inventory.is_empty())
                && self.objects.item(item).is_some_and(|it| !it.cursed)
        };
        let mut loot: Vec<_> = self.objects.carried(victim).into_iter().filter(is_loose).map(Some).collect();
        loot.extend((self.objects.sheet(victim)?.gold > 0).then_some(None));
        let chosen = usize::try_from(self.rolls().roll(id, loot.len() as i32) - 1).ok()?;
        let Some(item) = *loot.get(chosen)? else {
            let gold = -self.inventories().add_gold(victim, -most_gold);
            self.inventories().add_gold(id, gold);
            return None;
        };
        self.items().edit(item, |item| item.stolen = true);
        self.inventories().pass_item(id, item, victim, id).ok().map(|()| item)
    }
}
