//! What the rules of items leave until the running script has ended.

use nwhost_types::ObjectId;

use super::equipment::OutfitChange;
use crate::{Hook, Scheduler, Task, World};

/// Something that is due for an item, or for the creature that has it.
#[derive(Clone)]
pub(crate) enum ItemTask {
    /// The item loses the property with this serial number.
    RemoveProperty(u32),
    /// The events of what a player takes off have run.
    ChangeOutfit(OutfitChange),
    /// The change of outfit before this is made, and NWNX's `AFTER` is due.
    Notify(Box<Hook>),
    ReviewLoad {
        is_plot: bool,
    },
    /// A customer may have walked away from where the store was opened.
    ReviewVisit,
}

impl ItemTask {
    pub(super) fn post(self, scheduler: &mut Scheduler, delay_ms: u64, target: ObjectId) {
        scheduler.post(delay_ms, target, Task::Item(Box::new(self)));
    }
}

impl World {
    pub(crate) fn run_item_task(&mut self, target: ObjectId, task: ItemTask) {
        match task {
            ItemTask::RemoveProperty(serial) => self.items().remove_property_now(target, serial),
            ItemTask::ChangeOutfit(change) => self.items().change_outfit(target, change),
            ItemTask::ReviewLoad { is_plot } => self.review_load(target, is_plot),
            ItemTask::Notify(hook) => self.scheduler.raise(hook),
            ItemTask::ReviewVisit => self.inventories().review_visit(target),
        }
    }
}
