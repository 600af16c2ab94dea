//! The modes that a creature can be in, such as stealth and power attack.

use nwhost_types::{Dialect, ObjectId};

use super::rounds::Combat;
use crate::constants::*;
use crate::{Hook, HookEvent, Objects, Stats};

/// A mode that a creature can be in, with the numbers of `ACTION_MODE_*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Detect = 0,
    Stealth,
    Parry,
    PowerAttack,
    ImprovedPowerAttack,
    Counterspell,
    FlurryOfBlows,
    RapidShot,
    Expertise,
    ImprovedExpertise,
    DefensiveCasting,
    DirtyFighting,
    /// `nwscript.nss` has no constant for this one.
    DefensiveStance,
}

/// The modes of which one at most is on, in the order of `COMBAT_MODE_*` from 1.
const COMBAT_MODES: [Mode; 10] = [
    Mode::Parry,
    Mode::PowerAttack,
    Mode::ImprovedPowerAttack,
    Mode::FlurryOfBlows,
    Mode::RapidShot,
    Mode::Expertise,
    Mode::ImprovedExpertise,
    Mode::DefensiveCasting,
    Mode::DirtyFighting,
    Mode::DefensiveStance,
];

impl Objects {
    /// Whether an `ACTION_MODE_*` is on.
    #[inline]
    pub fn has_mode(&self, id: ObjectId, mode: i32) -> bool {
        self.creature(id).is_some_and(|creature| creature.action_modes & mode_bit(mode) != 0)
    }

    #[inline]
    pub(crate) fn is_in_mode(&self, id: ObjectId, mode: Mode) -> bool {
        self.has_mode(id, mode as i32)
    }

    /// Gives or takes a feat, and returns whether the creature had it.
    fn set_own_feat(&mut self, id: ObjectId, feat: i32, has: bool) -> bool {
        self.sheet_mut(id)
            .is_some_and(|sheet| if has { !sheet.feats.insert(feat) } else { sheet.feats.remove(&feat) })
    }

    /// The `COMBAT_MODE_*` that a creature is in, or 0.
    pub(super) fn combat_mode(&self, id: ObjectId) -> i32 {
        (1..).zip(COMBAT_MODES).find(|mode| self.is_in_mode(id, mode.1)).map_or(0, |mode| mode.0)
    }
}

impl Stats<'_> {
    /// Whether a combat mode is on, and changes the creature's attacks and armour class.
    pub(super) fn fights_in(self, mode: Mode) -> bool {
        self.is_in_mode(mode) && self.objects.combat_state(self.id).is_none_or(|it| !it.is_mode_inert)
    }
}

impl Combat<'_> {
    pub fn set_mode(&mut self, id: ObjectId, mode: i32, on: bool) {
        if on && self.objects.refuses_mode(id, mode)
            || self.scheduler.has_hooked_events() && self.defers_mode(id, mode, on)
        {
            return;
        }
        let Some(creature) = self.objects.creature_mut(id) else { return };
        let (before, bit) = (creature.action_modes, mode_bit(mode));
        let rivals = combat_mode_bits();
        let cleared = if on && bit & rivals != 0 { rivals } else { bit };
        creature.action_modes = before & !cleared | if on { bit } else { 0 };
        if let Some(combat) = creature.combat.as_mut().filter(|_| on && bit & rivals != 0) {
            combat.is_mode_inert = false;
        }
        if creature.action_modes == before {
            return;
        }
        if mode == Mode::Stealth as i32 {
            self.perception().notice_stealth(id);
        }
        self.events().announce_mode(id, mode);
    }

    /// Leaves a change of mode until the scripts of its event have run. Returns whether it has any.
    #[cold]
    fn defers_mode(&mut self, id: ObjectId, mode: i32, on: bool) -> bool {
        let Some(hook) = self.mode_hook(id, mode, on) else { return false };
        self.scheduler.defer_with_answer(hook, move |world, hook| match hook.number() {
            _ if !hook.is_skipped => world.combat().set_mode(id, mode, on),
            // The result has the creature hide as if it had Hide in Plain Sight, or as if it had not.
            Some(result @ (0 | 1)) if hook.event == HookEvent::StealthEnter => {
                let had_feat = world.objects.set_own_feat(id, FEAT_HIDE_IN_PLAIN_SIGHT, result == 1);
                world.combat().set_mode(id, mode, on);
                world.objects.set_own_feat(id, FEAT_HIDE_IN_PLAIN_SIGHT, had_feat);
            }
            _ => {}
        });
        true
    }

    /// Only a player's combat modes have events, and a change from one to another has just that of the first's end.
    fn mode_hook(&mut self, id: ObjectId, mode: i32, on: bool) -> Option<Box<Hook>> {
        self.objects.creature(id).filter(|_| self.objects.has_mode(id, mode) != on)?;
        let events = match mode {
            ACTION_MODE_DETECT => [HookEvent::DetectExit, HookEvent::DetectEnter],
            ACTION_MODE_STEALTH => [HookEvent::StealthExit, HookEvent::StealthEnter],
            _ if self.objects.is_player(id) && mode_bit(mode) & combat_mode_bits() != 0 => {
                let current = COMBAT_MODES.into_iter().find(|&own| self.objects.is_in_mode(id, own));
                let (event, mode) = current
                    .map_or((HookEvent::CombatModeOn, mode), |own| (HookEvent::CombatModeOff, own as i32));
                // The engine counts its combat modes from parrying.
                return Some(
                    self.scheduler.hook(event, id)?.with("COMBAT_MODE_ID", mode - ACTION_MODE_PARRY + 1),
                );
            }
            _ => return None,
        };
        self.scheduler.hook(events[usize::from(on)], id)
    }

    pub(crate) fn end_stealth_and_detect(&mut self, id: ObjectId) {
        [Mode::Stealth, Mode::Detect].into_iter().for_each(|mode| self.set_mode(id, mode as i32, false));
    }

    /// What `SetActionMode` does. A combat mode that it sets on an NPC reads as on, and changes no figure (measured by
    /// OpenWinter).
    pub fn set_mode_by_script(&mut self, id: ObjectId, mode: i32, on: bool) {
        self.set_mode(id, mode, on);
        if on && mode_bit(mode) & combat_mode_bits() != 0 && self.is_ee_npc(id) {
            self.objects.combat_state_mut(id).into_iter().for_each(|combat| combat.is_mode_inert = true);
        }
    }

    /// An NPC's combat modes end with each round (measured by OpenWinter).
    pub(super) fn end_combat_modes(&mut self, id: ObjectId) {
        if self.is_ee_npc(id) {
            self.objects.creature_mut(id).into_iter().for_each(|it| it.action_modes &= !combat_mode_bits());
        }
    }

    fn is_ee_npc(&self, id: ObjectId) -> bool {
        self.objects.dialect() == Dialect::Ee && !self.objects.is_player(id)
    }
}

fn combat_mode_bits() -> u32 {
    COMBAT_MODES.iter().fold(mode_bit(Mode::Counterspell as i32), |bits, &mode| bits | mode_bit(mode as i32))
}

fn mode_bit(mode: i32) -> u32 {
    1u32.checked_shl(mode.cast_unsigned()).unwrap_or(0)
}
