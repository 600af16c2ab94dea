//! The Damage plugin: scripts that see and change damage and attacks.

use std::collections::BTreeMap;
use std::mem::replace;

use nwhost_types::{Bytes, ObjectId, weigh};
use nwhost_world::{AttackReport, DamageAmounts, DamageReport, HookEvent};

use super::Stack;
use crate::{Host, Trap, nwnx};

#[derive(Clone, Default)]
struct Damage {
    /// The scripts by their event, `DAMAGE` or `ATTACK`, and their owner. The invalid object stands for all others.
    scripts: BTreeMap<(Bytes, ObjectId), Bytes>,
    damage: DamageReport,
    attack: AttackReport,
}

impl Host {
    pub(super) fn run_damage_script(&mut self, victim: ObjectId, report: &mut DamageReport) {
        self.run_reporting(HookEvent::Damage, victim, report, |state| &mut state.damage);
    }

    pub(super) fn run_attack_script(&mut self, attacker: ObjectId, report: &mut AttackReport) {
        self.run_reporting(HookEvent::Attack, attacker, report, |state| &mut state.attack);
    }

    /// Lends a report to an object's own script for an event, or else to the module's.
    fn run_reporting<T: Copy>(
        &mut self,
        event: HookEvent,
        owner: ObjectId,
        report: &mut T,
        place: fn(&mut Damage) -> &mut T,
    ) {
        let state = self.state::<Damage>();
        let script = [owner, ObjectId::INVALID]
            .into_iter()
            .find_map(|id| state.scripts.get(&(event.name().into(), id)));
        if let Some(script) = script.cloned() {
            let outer = replace(place(state), *report);
            self.execute_script(&script, owner);
            *report = replace(place(self.state()), outer);
        }
    }
}

/// Turns numbers from the order of pushing to that of popping, or back.
fn reversed<const N: usize>(mut numbers: [i32; N]) -> [i32; N] {
    numbers.reverse();
    numbers
}

/// Sets the script that runs for an object's damage or attacks, or with no object for all that have none of their own.
/// An object's script is not saved with it.
#[nwnx(Damage)]
fn set_event_script(host: &mut Host, event: Bytes, script: Bytes, owner: ObjectId) {
    let is_known = owner == ObjectId::INVALID || host.world.objects.is_valid(owner);
    let scripts = &mut host.state::<Damage>().scripts;
    if script.is_empty() {
        scripts.remove(&(event.clone(), owner));
    } else if is_known {
        scripts.insert((event.clone(), owner), script);
    }
    let is_hooked =
        scripts.range((event.clone(), ObjectId(0))..=(event.clone(), ObjectId(u32::MAX))).next().is_some();
    if let Some(hook) =
        [HookEvent::Damage, HookEvent::Attack].into_iter().find(|it| it.name().as_bytes() == &*event)
    {
        host.world.set_hooked(hook, is_hooked);
    }
}

/// A blow's damage is what resistances have left. We assume that an effect's has not met them yet.
#[nwnx(Damage)]
fn get_damage_event_data(host: &mut Host) -> Result<Stack, Trap> {
    let DamageReport { source, amounts, spell } = host.state::<Damage>().damage;
    Stack::of((spell, (reversed(amounts), source)))
}

/// Changes the damage that is about to be dealt.
#[nwnx(Damage)]
fn set_damage_event_data(host: &mut Host, amounts: DamageAmounts) {
    host.state::<Damage>().damage.amounts = reversed(amounts);
}

/// No attack here is a death attack or a riposte, and an extra attack counts as one of its hand's. A coup de grace runs
/// no script.
#[nwnx(Damage)]
fn get_attack_event_data(host: &mut Host) -> Result<Stack, Trap> {
    let AttackReport {
        target,
        amounts,
        number,
        result,
        weapon_kind,
        is_sneak,
        is_killing,
        kind,
        die,
        bonus,
        is_ranged,
    } = host.state::<Damage>().attack;
    let [is_sneak, is_killing, is_ranged] = [is_sneak, is_killing, is_ranged].map(i32::from);
    let figures = [number, result, weapon_kind, is_sneak, is_killing, kind, die, bonus, is_ranged];
    Stack::of((reversed(figures), (reversed(amounts), target)))
}

/// Changes an attack's damage and result. We assume that one which is made a miss deals nothing. The log keeps the
/// result as it was rolled.
#[nwnx(Damage)]
fn set_attack_event_data(host: &mut Host, amounts: DamageAmounts, result: i32, sneak: i32) {
    let attack = &mut host.state::<Damage>().attack;
    (attack.amounts, attack.result, attack.is_sneak) = (reversed(amounts), result, sneak & 1 != 0);
}

/// Deals several types of damage at once, through the target's defences. The physical types meet them as one blow.
#[nwnx(Damage)]
fn deal_damage(
    host: &mut Host,
    source: ObjectId,
    target: ObjectId,
    amounts: DamageAmounts,
    power: i32,
    is_ranged: bool,
) {
    let scripts = host.world.deal_damage(
        target,
        DamageReport { source, amounts: reversed(amounts), spell: -1 },
        power,
        is_ranged,
    );
    host.run_all(scripts);
}

weigh!(Damage { scripts });
