//! Talents, and using feats, skills and items.

use nwhost_host::{Host, Trap, routine};
use nwhost_types::{EngineValue, Location, ObjectId, Talent};
use nwhost_world::constants::*;
use nwhost_world::{Exclusions, Goal, HookEvent};

/// A spell as a talent.
#[routine]
fn talent_spell(spell: i32) -> EngineValue {
    EngineValue::Talent(Talent::Spell { spell, item: ObjectId::INVALID })
}

/// A feat as a talent.
#[routine]
fn talent_feat(feat: i32) -> EngineValue {
    EngineValue::Talent(Talent::Feat(feat))
}

/// A skill as a talent.
#[routine]
fn talent_skill(skill: i32) -> EngineValue {
    EngineValue::Talent(Talent::Skill(skill))
}

/// Whether a talent is a spell, a feat or a skill.
#[routine]
fn get_is_talent_valid(talent: EngineValue) -> bool {
    get_id_from_talent(talent) >= 0
}

/// A talent's `TALENT_TYPE_*`, or -1.
#[routine]
fn get_type_from_talent(talent: EngineValue) -> i32 {
    type_and_id(&talent).0
}

/// A talent's `SPELL_*`, `FEAT_*` or `SKILL_*`, or -1.
#[routine]
fn get_id_from_talent(talent: EngineValue) -> i32 {
    type_and_id(&talent).1
}

/// Whether a creature could use a talent now. In EE a spell must be ready without metamagic, and no item counts.
#[routine]
fn get_creature_has_talent(host: &Host, talent: EngineValue, creature: ObjectId) -> bool {
    matches!(talent, EngineValue::Talent(talent) if host.world.stats(creature).has_talent(talent))
}

/// Any of a creature's ready spells, feats and potions in a `TALENT_CATEGORY_*`, which the 2DAs give them.
#[routine]
fn get_creature_talent_random(
    host: &mut Host,
    category: i32,
    creature: ObjectId,
    excluded: Option<i32>,
) -> Option<EngineValue> {
    let excluded = Exclusions(excluded.unwrap_or(0));
    host.world.rolls().random_talent(creature, category, excluded).map(EngineValue::Talent)
}

/// A creature's strongest talent in a `TALENT_CATEGORY_*` that is not above a challenge rating. A spell's is twice its
/// level, less 1. Potions ignore the limit, and feats are chosen at random.
#[routine]
fn get_creature_talent_best(
    host: &mut Host,
    category: i32,
    most: i32,
    creature: ObjectId,
    excluded: Option<i32>,
) -> Option<EngineValue> {
    let excluded = Exclusions(excluded.unwrap_or(0));
    host.world.rolls().best_talent(creature, category, most, excluded).map(EngineValue::Talent)
}

/// Casts a talent's spell at an object, or uses its feat or skill.
#[routine]
fn action_use_talent_on_object(host: &mut Host, talent: EngineValue, target: ObjectId) -> Result<(), Trap> {
    use_talent(host, &talent, Goal::Object(target))
}

/// Casts a talent's spell at a place, or uses its feat there.
#[routine]
fn action_use_talent_at_location(host: &mut Host, talent: EngineValue, target: Location) -> Result<(), Trap> {
    use_talent(host, &talent, Goal::Location(target))
}

/// Makes a feat's special attack, attacks in its mode, or casts the spell that `feat.2da` gives it. Any other feat
/// does nothing.
#[routine]
fn action_use_feat(
    host: &mut Host,
    feat: i32,
    target: ObjectId,
    variant: Option<i32>,
    place: Option<Location>,
) {
    let goal = place.filter(|_| target == ObjectId::INVALID).map_or(Goal::Object(target), Goal::Location);
    let caller = host.this();
    host.world.actions().order_feat(caller, feat, variant.unwrap_or(0), goal);
}

/// Hides, parries, taunts, heals, tames, picks a pocket or a lock, or works on a trap. Any other skill aborts the script.
#[routine(dialect = Ee)]
fn action_use_skill(
    host: &mut Host,
    skill: i32,
    target: ObjectId,
    variant: i32,
    item: ObjectId,
) -> Result<(), Trap> {
    let caller = host.this();
    let order = |host: &mut Host| host.world.actions().order_skill(caller, skill, variant, target, item);
    let is_known = match host.world.scheduler.hook(HookEvent::UseSkill, caller) {
        None => order(host),
        Some(hook) => {
            let mut hook =
                hook.with("SKILL_ID", skill).with("SUB_SKILL_ID", variant).with("USED_ITEM_OBJECT_ID", item);
            hook.report("ACTION_RESULT", false);
            let outcome = host.hooked(hook.with_goal(Goal::Object(target)), |host, hook| {
                hook.report("ACTION_RESULT", host.world.stats(caller).can_use_skill(skill));
                order(host)
            });
            outcome != Some(false)
        }
    };
    is_known.then_some(()).ok_or_else(|| unsupported(skill))
}

/// As in EE, and tells whether the caller has the skill.
#[routine(name = "ActionUseSkill", dialect = Nwn2)]
fn action_use_skill_in_nwn2(
    host: &mut Host,
    skill: i32,
    target: ObjectId,
    variant: i32,
    item: ObjectId,
) -> Result<bool, Trap> {
    action_use_skill(host, skill, target, variant, item)
        .map(|()| host.world.stats(host.this()).can_use_skill(skill))
}

/// Casts the spell of one of an item's properties at an object, and spends a use of it.
#[routine]
fn action_use_item_on_object(
    host: &mut Host,
    item: ObjectId,
    property: EngineValue,
    target: ObjectId,
    variant: i32,
    is_spent: bool,
) {
    use_item(host, item, &property, Goal::Object(target), variant, is_spent);
}

/// Casts the spell of one of an item's properties at a place, and spends a use of it.
#[routine]
fn action_use_item_at_location(
    host: &mut Host,
    item: ObjectId,
    property: EngineValue,
    target: Location,
    variant: i32,
    is_spent: bool,
) {
    use_item(host, item, &property, Goal::Location(target), variant, is_spent);
}

fn use_item(
    host: &mut Host,
    item: ObjectId,
    property: &EngineValue,
    goal: Goal,
    variant: i32,
    is_spent: bool,
) {
    if let EngineValue::ItemProperty(property) = property {
        let caller = host.this();
        host.world.actions().order_item(caller, item, property, variant, goal, is_spent);
    }
}

fn use_talent(host: &mut Host, value: &EngineValue, goal: Goal) -> Result<(), Trap> {
    let EngineValue::Talent(talent) = *value else { return Ok(()) };
    let caller = host.this();
    match talent {
        Talent::Spell { spell, item } => host.world.actions().order_spell_talent(caller, spell, item, goal),
        Talent::Feat(feat) => host.world.actions().order_feat(caller, feat, 0, goal),
        Talent::Skill(skill) => action_use_skill(host, skill, goal.object(), 0, ObjectId::INVALID)?,
    }
    Ok(())
}

fn unsupported(skill: i32) -> Trap {
    Trap::Routine(format!("using skill {skill} as an action is unsupported; mock the routine to go on"))
}

fn type_and_id(talent: &EngineValue) -> (i32, i32) {
    match *talent {
        EngineValue::Talent(Talent::Spell { spell, .. }) => (TALENT_TYPE_SPELL, spell),
        EngineValue::Talent(Talent::Feat(feat)) => (TALENT_TYPE_FEAT, feat),
        EngineValue::Talent(Talent::Skill(skill)) => (TALENT_TYPE_SKILL, skill),
        _ => (-1, -1),
    }
}
