//! A creature's classes, feats, skills, alignment and experience.

use nwhost_host::{Host, routine};
use nwhost_types::ObjectId;
use nwhost_world::constants::*;
use nwhost_world::{Attribute, ClassLevels, Hook, HookEvent};

/// The valid feats and skills. They are rows of tables, and the game's files keep them in words.
const ROWS: std::ops::RangeInclusive<i32> = 0..=65_535;

/// The class that a creature took up first, second or later, counted from 1.
#[routine]
fn get_class_by_position(host: &Host, position: i32, creature: ObjectId) -> i32 {
    class_at(host, creature, position.saturating_sub(1)).map_or(CLASS_TYPE_INVALID, |own| own.class)
}

/// A creature's level in the class at a position, counted from 1.
#[routine]
fn get_level_by_position(host: &Host, position: i32, creature: ObjectId) -> Option<i32> {
    Some(class_at(host, creature, position.saturating_sub(1))?.level)
}

/// A creature's level in a `CLASS_TYPE_*`.
#[routine]
fn get_level_by_class(host: &Host, class: i32, creature: ObjectId) -> Option<i32> {
    Some(host.world.objects.sheet(creature)?.level_in(class))
}

/// A creature's levels in all classes, if asked less those that effects have drained.
#[routine]
fn get_total_levels(host: &Host, creature: ObjectId, drained: bool) -> Option<i32> {
    let lost = if drained { host.world.stats(creature).negative_levels() } else { 0 };
    Some(host.world.objects.sheet(creature)?.level().saturating_sub(lost).max(0))
}

/// The attack bonus that a creature's levels give, with what its effects make of it.
#[routine]
fn get_base_attack_bonus(host: &Host, creature: ObjectId) -> Option<i32> {
    host.world.stats(creature).base_attack_now()
}

/// The attack bonus that a creature's levels alone give.
#[routine]
fn get_true_base_attack_bonus(host: &Host, creature: ObjectId) -> Option<i32> {
    host.world.stats(creature).base_attack()
}

/// The challenge rating of a creature's blueprint. It is not worked out again.
#[routine(stored)]
fn get_challenge_rating(host: &Host, creature: ObjectId) -> Option<f32> {
    Some(host.world.objects.sheet(creature)?.challenge_rating)
}

/// A creature's `CREATURE_SIZE_*`, which follows from its appearance.
#[routine]
fn get_creature_size(host: &Host, creature: ObjectId) -> Option<i32> {
    host.world.stats(creature).size()
}

/// A creature's `APPEARANCE_TYPE_*`, or -1.
#[routine]
fn get_appearance_type(host: &Host, creature: ObjectId) -> i32 {
    host.world.stats(creature).appearance().unwrap_or(-1)
}

/// Changes a creature's `APPEARANCE_TYPE_*`, and with it its size.
#[routine]
fn set_creature_appearance_type(host: &mut Host, creature: ObjectId, appearance: i32) {
    if let Some(sheet) = host.world.objects.sheet_mut(creature) {
        (sheet.appearance, sheet.size) = (Some(appearance), None);
    }
}

/// Changes a creature's `GENDER_*`.
#[routine]
pub(crate) fn set_gender(host: &mut Host, creature: ObjectId, gender: i32) {
    if let Some(sheet) =
        host.world.objects.sheet_mut(creature).filter(|_| (GENDER_MALE..=GENDER_NONE).contains(&gender))
    {
        sheet.gender = gender;
    }
}

/// Whether players can choose a creature's race.
#[routine]
fn get_is_playable_racial_type(host: &Host, creature: ObjectId) -> bool {
    host.world.stats(creature).has_playable_race()
}

/// Sets one of a creature's own scores, from 3 to 100.
#[routine]
fn set_base_ability_score(host: &mut Host, creature: ObjectId, ability: i32, score: i32) {
    host.world.sheets().set_base_ability(creature, ability, score.clamp(3, 100));
}

/// Sets a creature's ranks in a skill, from 0 to 127.
#[routine]
fn set_base_skill_rank(host: &mut Host, creature: ObjectId, skill: i32, ranks: i32, _with_level: bool) {
    if let Some(sheet) = host.world.objects.sheet_mut(creature).filter(|_| (0..255).contains(&skill)) {
        sheet.skills.insert(skill, ranks.clamp(0, 127));
    }
}

/// Whether a creature has ranks in a skill, or needs none to use it.
#[routine]
fn get_has_skill(host: &Host, skill: i32, creature: ObjectId) -> bool {
    host.world.stats(creature).can_use_skill(skill)
}

/// Whether a creature has a feat or a successor of it, of its own or from a worn item, and a use left.
#[routine]
fn get_has_feat(host: &Host, feat: i32, creature: ObjectId, ignore_uses: bool) -> bool {
    let stats = host.world.stats(creature);
    if ignore_uses { stats.has_feat(feat) } else { stats.feat_uses(feat) > 0 }
}

/// The uses of a feat that a creature has left until it rests. The largest integer if there is no limit.
#[routine]
fn get_feat_remaining_uses(host: &Host, feat: i32, creature: ObjectId) -> i32 {
    host.world.stats(creature).feat_uses(feat)
}

/// Spends one of a feat's daily uses.
#[routine]
fn decrement_remaining_feat_uses(host: &mut Host, creature: ObjectId, feat: i32) {
    host.world.spend_feat_use(creature, feat);
}

/// Gives back one spent use of a feat.
#[routine]
fn increment_remaining_feat_uses(host: &mut Host, creature: ObjectId, feat: i32) {
    host.world.sheets().regain_feat_uses(creature, feat, 1);
}

/// Gives back all daily uses of a feat. No feat has a time to cool down.
#[routine]
fn reset_feat_uses(host: &mut Host, creature: ObjectId, feat: i32, daily_uses: bool, _last_use: bool) {
    host.world.sheets().regain_feat_uses(creature, feat, if daily_uses { i32::MAX } else { 0 });
}

/// Gives a creature a feat, if it meets what `feat.2da` asks or that is not to be checked. Approximation: only some
/// feats change a rule here.
#[routine]
fn feat_add(
    host: &mut Host,
    creature: ObjectId,
    feat: i32,
    check: bool,
    _feedback: bool,
    _notice: bool,
) -> bool {
    let is_allowed = ROWS.contains(&feat) && (!check || host.world.stats(creature).qualifies_for(feat));
    let sheet = host.world.objects.sheet_mut(creature);
    sheet.filter(|_| is_allowed).map(|sheet| sheet.feats.insert(feat)).is_some()
}

/// Takes a feat from a creature.
#[routine]
fn feat_remove(host: &mut Host, creature: ObjectId, feat: i32) {
    if let Some(sheet) = host.world.objects.sheet_mut(creature) {
        sheet.feats.remove(&feat);
    }
}

/// A creature's place from chaos at 0 to law at 100, or -1.
#[routine]
fn get_law_chaos_value(host: &Host, creature: ObjectId) -> i32 {
    host.world.objects.sheet(creature).map_or(-1, |sheet| sheet.law_chaos)
}

/// A creature's place from evil at 0 to good at 100, or -1.
#[routine]
fn get_good_evil_value(host: &Host, creature: ObjectId) -> i32 {
    host.world.objects.sheet(creature).map_or(-1, |sheet| sheet.good_evil)
}

/// Chaotic up to 30, lawful from 70, and neutral between. -1 for what is no creature.
#[routine]
fn get_alignment_law_chaos(host: &Host, creature: ObjectId) -> i32 {
    host.world.stats(creature).alignment().map_or(-1, |alignment| alignment.0)
}

/// Evil up to 30, good from 70, and neutral between. -1 for what is no creature.
#[routine]
fn get_alignment_good_evil(host: &Host, creature: ObjectId) -> i32 {
    host.world.stats(creature).alignment().map_or(-1, |alignment| alignment.1)
}

/// Moves a creature toward an alignment. If asked, the other players of a player's party move a fifth as far.
#[routine]
fn adjust_alignment(host: &mut Host, creature: ObjectId, toward: i32, shift: i32, whole_party: Option<bool>) {
    let moves_party = whole_party == Some(true) && host.world.objects.is_player(creature);
    let party = if moves_party { host.world.factions().party(creature) } else { Vec::new() };
    host.world.sheets().shift_alignment_in_party(creature, &party, toward, shift);
}

/// A creature's experience.
#[routine]
fn get_xp(host: &Host, creature: ObjectId) -> Option<i32> {
    Some(host.world.objects.sheet(creature)?.experience)
}

/// Sets a creature's experience. A player who is left with too little for their level loses levels.
#[routine]
fn set_xp(host: &mut Host, creature: ObjectId, points: i32) {
    host.world.leveling().set_experience(creature, points);
}

/// Adds to a creature's experience, less the penalty for uneven classes. A player gains a level only when a test says
/// so.
#[routine]
fn give_xp_to_creature(host: &mut Host, creature: ObjectId, points: i32) {
    host.world.leveling().give_experience(creature, points);
}

/// Sets the module's scale of experience for kills, from 0 to 200. At 10 a kill pays what `xptable.2da` lists.
#[routine]
fn set_module_xp_scale(host: &mut Host, scale: i32) {
    host.world.objects.set_attribute(ObjectId::MODULE, Attribute::ExperienceScale, scale.clamp(0, 200));
}

/// Gives a creature a level, by default in its first class, with its package's choices. The new level, or 0.
/// Approximation: the hit die always shows its most, and no class has requirements.
#[routine]
fn level_up_henchman(
    host: &mut Host,
    creature: ObjectId,
    class: i32,
    ready_spells: bool,
    package: i32,
) -> Option<i32> {
    let class = Some(class).filter(|&class| class != CLASS_TYPE_INVALID);
    let package = Some(package).filter(|&it| it != PACKAGE_INVALID);
    host.world.objects.creature(creature)?;
    let hook = Hook::new(HookEvent::LevelUpAutomatic, creature);
    let level = host.hooked(hook, |host, _| host.world.leveling().level_up(creature, class, package))?;
    if ready_spells && level.is_some() {
        host.world.restore_uses(creature);
    }
    level
}

/// The package that a creature started with, or else that of its first class.
#[routine]
fn get_creature_starting_package(host: &Host, creature: ObjectId) -> i32 {
    host.world.stats(creature).starting_package().unwrap_or(PACKAGE_INVALID)
}

/// The player who last gained a level.
#[routine]
fn get_pc_levelling_up(host: &Host) -> Option<ObjectId> {
    Some(host.world.objects.last_module_event()?.levelled)
}

pub(crate) fn class_at(host: &Host, creature: ObjectId, index: i32) -> Option<&ClassLevels> {
    host.world.objects.sheet(creature)?.classes.get(usize::try_from(index).ok()?)
}
