//! The Feat and Race plugins, which have feats and races give what effects give.

use nwhost_host::{Host, nwnx};
use nwhost_types::EffectKind::{self, *};
use nwhost_types::EffectPart;
use nwhost_world::FeatBenefit;
use nwhost_world::constants::*;

/// What the include passes for a parameter that a script leaves out.
const ABSENT: i32 = 0xDEAD_BEEF_u32.cast_signed();
/// Keeps the sum of what all feats give far from overflow.
const LARGEST: i32 = 10_000;
const ANY_RACE: i32 = RACIAL_TYPE_INVALID;
/// The `NWNX_FEAT_MODIFIER_*`s, which are numbered from 1.
#[rustfmt::skip]
const MODIFIERS: [&str; 30] = [
    "AB", "ABILITY", "ABVSRACE", "AC", "ACVSRACE", "ARCANESPELLFAILURE", "CONCEALMENT", "DMGIMMUNITY",
    "DMGREDUCTION", "DMGRESIST", "IMMUNITY", "MOVEMENTSPEED", "REGENERATION", "SAVE", "SAVEVSRACE",
    "SAVEVSTYPE", "SAVEVSTYPERACE", "SPELLIMMUNITY", "SRCHARGEN", "SRINCLEVEL", "SPELLSAVEDC", "BONUSSPELL",
    "TRUESEEING", "SEEINVISIBLE", "ULTRAVISION", "HASTE", "VISUALEFFECT", "SPELLSAVEDCFORSCHOOL",
    "SPELLSAVEDCFORSPELL", "DAMAGE",
];
/// The `NWNX_RACE_MODIFIER_*`s, which are numbered from 1.
#[rustfmt::skip]
const RACE_MODIFIERS: [&str; 22] = [
    "AB", "ABVSRACE", "AC", "ACVSRACE", "CONCEALMENT", "DMGIMMUNITY", "DMGREDUCTION", "DMGRESIST", "FEAT",
    "FEATUSAGE", "IMMUNITY", "INITIATIVE", "MOVEMENTSPEED", "RACE", "REGENERATION", "SAVE", "SAVEVSRACE",
    "SAVEVSTYPE", "SKILL", "SPELLIMMUNITY", "SRCHARGEN", "SRINCLEVEL",
];

/// Those who had the feat before its first modifier get nothing, as on a server. No effect is listed for a modifier,
/// and regeneration heals as an item's does, at the end of each round of combat. A call that the plugin would refuse
/// does nothing, and the summary says so.
#[nwnx(Feat)]
fn set_feat_modifier(
    host: &mut Host,
    feat: i32,
    modifier: i32,
    first: i32,
    second: i32,
    third: i32,
    fourth: i32,
) {
    let parameters = [first, second, third, fourth];
    let Some((key, benefit)) = u16::try_from(feat).ok().and(benefit(&MODIFIERS, modifier, parameters)) else {
        return host
            .warn_of_loss(&format!("modifier {modifier} of feat {feat} is unknown, or lacks a parameter"));
    };
    host.world.set_feat_benefit(feat, key, benefit);
}

/// Players of the race get it as they get a feat's modifier, and at once where a server waits for a login or a level. A
/// bonus to armour class is always of the dodge type. Feats, their uses and initiative are not modelled, and a parent race
/// is only stored: the summary says so.
#[nwnx(Race)]
fn set_racial_modifier(host: &mut Host, race: i32, modifier: i32, first: i32, second: i32, third: i32) {
    if let Some((key, benefit)) = benefit(&RACE_MODIFIERS, modifier, [first, second, third, ABSENT]) {
        return host.world.set_race_benefit(race, key, benefit);
    }
    let name = name_of(&RACE_MODIFIERS, modifier).unwrap_or("INVALID");
    if name == "RACE" {
        host.world.tables.changes.parent_races.insert(race, first);
    }
    host.warn_of_loss(&format!("no rule obeys NWNX_RACE_MODIFIER_{name}, or it lacks a parameter"));
}

#[nwnx(Race, stored)]
fn get_parent_race(host: &Host, race: i32) -> i32 {
    host.world.tables.changes.parent_races.get(&race).copied().unwrap_or(race)
}

fn name_of(names: &[&'static str], modifier: i32) -> Option<&'static str> {
    names.get(usize::try_from(modifier).ok()?.checked_sub(1)?).copied()
}

/// What a modifier gives, and its key: its number, and those of its first parameters that say what it is about. A feat or
/// a race has one benefit for each key.
fn benefit(names: &[&'static str], modifier: i32, parameters: [i32; 4]) -> Option<([i32; 4], FeatBenefit)> {
    let given = parameters.iter().take_while(|&&parameter| parameter != ABSENT).count();
    let effect = |kind, ints: &[i32]| FeatBenefit::Effect(kind, EffectPart::new(kind, ints).ints);
    let signed = |amount: i32, up: EffectKind, down| {
        (if amount < 0 { down } else { up }, amount.saturating_abs().min(LARGEST))
    };
    let attack = |amount, race| {
        let (kind, amount) = signed(amount, AttackIncrease, AttackDecrease);
        effect(kind, &[amount, ATTACK_BONUS_MISC, race])
    };
    let armor = |amount, race| {
        let (kind, amount) = signed(amount, AcIncrease, AcDecrease);
        effect(kind, &[AC_DODGE_BONUS, amount, race, 0, 0, AC_VS_DAMAGE_TYPE_ALL])
    };
    let save = |amount, save, save_type, race| {
        let (kind, amount) = signed(amount, SaveIncrease, SaveDecrease);
        effect(kind, &[amount, save, save_type, race])
    };
    let of = |subject, amount, up, down| {
        let (kind, amount) = signed(amount, up, down);
        effect(kind, &[subject, amount])
    };
    let (subjects, benefit) = match (name_of(names, modifier)?, &parameters[..given]) {
        ("AB", &[amount, ..]) => (0, attack(amount, ANY_RACE)),
        ("ABILITY", &[ability, amount, ..]) => (1, of(ability, amount, AbilityIncrease, AbilityDecrease)),
        ("ABVSRACE", &[race, amount, ..]) => (1, attack(amount, race)),
        ("AC", &[amount, ..]) => (0, armor(amount, ANY_RACE)),
        ("ACVSRACE", &[race, amount, ..]) => (1, armor(amount, race)),
        ("ARCANESPELLFAILURE", &[percent, ..]) => (0, effect(ArcaneSpellFailure, &[percent])),
        ("CONCEALMENT", &[percent @ 1..=100, ..]) => (0, effect(Concealment, &[percent, ANY_RACE])),
        ("DMGIMMUNITY", &[types, percent, ..]) => {
            (1, of(types, percent, DamageImmunityIncrease, DamageImmunityDecrease))
        }
        ("DMGREDUCTION", &[amount, power, ..]) => (1, effect(DamageReduction, &[amount, power])),
        ("DMGRESIST", &[types, amount, ..]) => (1, effect(DamageResistance, &[types, amount])),
        ("IMMUNITY", &[immunity, ..]) => (1, effect(Immunity, &[immunity, ANY_RACE])),
        ("MOVEMENTSPEED", &[percent, ..]) => (0, effect(SpeedIncrease, &[percent])),
        ("REGENERATION", &[amount, _, ..]) => (0, effect(Regenerate, &[amount.clamp(0, LARGEST)])),
        ("SAVE", &[which, amount, ..]) => (1, save(amount, which, SAVING_THROW_TYPE_ALL, ANY_RACE)),
        ("SAVEVSRACE", &[which, race, amount, ..]) => (2, save(amount, which, SAVING_THROW_TYPE_ALL, race)),
        ("SAVEVSTYPE", &[which, save_type, amount, ..]) => (2, save(amount, which, save_type, ANY_RACE)),
        ("SAVEVSTYPERACE", &[which, save_type, race, amount]) => (3, save(amount, which, save_type, race)),
        ("SKILL", &[skill, amount, ..]) => {
            let (kind, amount) = signed(amount, SkillIncrease, SkillDecrease);
            (1, effect(kind, &[skill, amount, ANY_RACE]))
        }
        ("SPELLIMMUNITY", &[spell, ..]) => (1, effect(SpellImmunity, &[spell])),
        ("SRCHARGEN", &[amount, ..]) => (0, FeatBenefit::Resistance { amount, most: parameters[1] }),
        ("SRINCLEVEL", &[amount, levels @ (1..), from_level @ (1..), ..]) => {
            (0, FeatBenefit::ResistanceGrowth { amount, levels, from_level })
        }
        ("SPELLSAVEDC", &[amount, ..]) => (0, FeatBenefit::SpellDc { school: None, spell: None, amount }),
        ("BONUSSPELL", &[class, level @ 0..=9, count, ..]) => {
            (2, FeatBenefit::SpellSlots { class, level, count })
        }
        ("TRUESEEING", _) => (0, effect(TrueSeeing, &[])),
        ("SEEINVISIBLE", _) => (0, effect(SeeInvisible, &[])),
        ("ULTRAVISION", _) => (0, effect(Ultravision, &[])),
        ("HASTE", _) => (0, effect(Haste, &[])),
        ("VISUALEFFECT", &[visual, ..]) => (1, effect(Visual, &[visual])),
        ("SPELLSAVEDCFORSCHOOL", &[school, amount, ..]) => {
            (0, FeatBenefit::SpellDc { school: Some(school), spell: None, amount })
        }
        ("SPELLSAVEDCFORSPELL", &[spell, amount, ..]) => {
            (0, FeatBenefit::SpellDc { school: None, spell: Some(spell), amount })
        }
        ("DAMAGE", &[damage_type, bonus, ..]) => {
            let (kind, bonus) = signed(bonus, DamageIncrease, DamageDecrease);
            (1, effect(kind, &[bonus, damage_type, ANY_RACE]))
        }
        _ => return None,
    };
    let mut key = [modifier, 0, 0, 0];
    key[1..=subjects].copy_from_slice(&parameters[..subjects]);
    Some((key, benefit))
}
