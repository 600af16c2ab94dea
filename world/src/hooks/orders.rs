//! The events that come as an action is ordered, and before it joins a queue.

use nwhost_types::{ObjectId, Vector};

use super::{Hook, HookEvent};
use crate::{Action, Actions, CastSource, Goal, Interaction, Objects};

impl Actions<'_> {
    /// Leaves an action until the scripts of its event have run, if it has any. Returns whether it has.
    #[cold]
    pub(crate) fn defers_order(&mut self, id: ObjectId, action: &Action) -> bool {
        let Some(hook) = self.order_hook(id, action) else { return self.defers_change_of_target(id, action) };
        let action = action.clone();
        self.scheduler.defer_with_answer(hook, move |world, hook| {
            let before = world.objects.action_count(id);
            if !hook.is_skipped {
                world.actions().add(id, action.clone());
            }
            if matches!(action, Action::Interact { .. }) {
                hook.report("ACTION_RESULT", world.objects.action_count(id) > before);
            }
        });
        true
    }

    /// Leaves an order that changes whom a creature attacks. The scripts' result is another target to attack.
    fn defers_change_of_target(&mut self, id: ObjectId, action: &Action) -> bool {
        let (new, is_attack) = match *action {
            Action::Attack { target, .. } => (target, true),
            Action::Move { .. } | Action::Steer(_) => (ObjectId::INVALID, false),
            _ => return false,
        };
        let old = self.objects.combat_state(id).map_or(ObjectId::INVALID, |combat| combat.announced_target);
        let changes = old != new && self.objects.creature(id).is_some();
        let Some(hook) = changes.then(|| self.scheduler.hook(HookEvent::AttackTargetChange, id)).flatten()
        else {
            return false;
        };
        let hook = hook.with("OLD_TARGET_OBJECT_ID", old).with("NEW_TARGET_OBJECT_ID", new);
        let action = action.clone();
        self.scheduler.defer_with_answer(
            hook.with("AUTOMATIC_CHANGE", false).with("RETARGETABLE", is_attack),
            move |world, hook| {
                let (mut action, new) =
                    (action.clone(), hook.named_object().filter(|_| is_attack).unwrap_or(new));
                if let Action::Attack { target, .. } = &mut action {
                    *target = new;
                }
                world.objects.combat_state_mut(id).expect("it is a creature").announced_target = new;
                world.actions().add(id, action);
                hook.report("NEW_TARGET_OBJECT_ID", new);
                hook.report("RETARGETABLE", false);
            },
        );
        true
    }

    fn order_hook(&mut self, id: ObjectId, action: &Action) -> Option<Box<Hook>> {
        let is_creature = self.objects.creature(id).is_some();
        let mut hook = |event| self.scheduler.hook(event, id);
        Some(match *action {
            Action::Interact { target, interaction: Interaction::Lock, .. } => {
                hook(HookEvent::ObjectLock)?.with("DOOR", target)
            }
            // No creature here picks a lock with tools.
            Action::Interact { target, interaction: Interaction::Unlock, .. } => {
                hook(HookEvent::ObjectUnlock)?
                    .with("DOOR", target)
                    .with("THIEVES_TOOL", ObjectId::INVALID)
                    .with("ACTIVE_PROPERTY_INDEX", 0)
            }
            Action::Interact { target, interaction: Interaction::Use, .. } => {
                hook(HookEvent::ObjectUse)?.with("OBJECT", target)
            }
            Action::Attack { target, passive, .. } if is_creature => hook(HookEvent::InputAttackObject)?
                .with("TARGET", target)
                .with("PASSIVE", passive)
                .with("CLEAR_ALL_ACTIONS", false)
                .with("ADD_TO_FRONT", false),
            Action::Cast(ref order) if is_creature && !matches!(order.source, CastSource::Item { .. }) => {
                hook(HookEvent::InputCastSpell)?.with_spell_order(self.stats(id), **order)
            }
            _ => return None,
        })
    }
}

impl Hook {
    /// Adds the object that something is aimed at, and the place if it is aimed at one.
    pub fn with_goal(self: Box<Self>, goal: Goal) -> Box<Self> {
        let position = if let Goal::Location(place) = goal { place.position } else { Vector::default() };
        self.with("TARGET_OBJECT_ID", goal.object()).with_position("TARGET_POSITION", position)
    }

    /// Adds which of an item's active properties is used, and which variant of that.
    pub fn with_item_use(
        self: Box<Self>,
        item: ObjectId,
        (index, variant): (usize, i32),
        goal: Goal,
        is_spent: bool,
    ) -> Box<Self> {
        self.with("ITEM_OBJECT_ID", item)
            .with("ITEM_PROPERTY_INDEX", index)
            .with("ITEM_SUB_PROPERTY_INDEX", variant)
            .with("USE_CHARGES", is_spent)
            .with_goal(goal)
    }
}

impl Objects {
    /// The area in which a goal lies.
    pub(crate) fn area_of_goal(&self, goal: Goal) -> ObjectId {
        self.locate(goal).map_or(ObjectId::INVALID, |place| place.area)
    }
}
