//! A creature's feats and their uses.

use nwhost_host::{Host, nwnx};
use nwhost_types::ObjectId;
use nwhost_world::Sheet;

getters! {
    get_knows_feat(feat: i32) or 0 = |_, stats| Some(stats.knows_feat(feat).into());
    get_feat_count() or -1 = |sheet, _| Some(sheet.feats.len() as i32);
    /// Feats are listed by their numbers, where a server has them in the order that they were gained.
    get_feat_by_index(index: i32) or -1 = |sheet, _| sheet.feats.iter().nth(index as usize).copied();
    get_meets_feat_requirements(feat: i32) or -1 = |_, stats| Some(stats.qualifies_for(feat).into());
    /// We assume that it is 65535 for a creature that has no feat of the chain.
    get_highest_level_of_feat(feat: i32) or -1 = |_, stats| stats.best_feat(feat).or(Some(u16::MAX.into()));
    /// We assume that it is 100 for a feat with no limit.
    get_feat_remaining_uses(feat: i32) or -1 = |_, stats| Some(Sheet::reported_uses(stats.feat_uses(feat)));
    /// We assume that it is 100 for a feat with no limit.
    get_feat_total_uses(feat: i32) or -1 = |_, stats| Some(Sheet::reported_uses(stats.daily_feat_uses(feat)));
}

setters! {
    restore_feats() = |sheet| sheet.spent_uses.clear();
}

#[nwnx(Creature)]
fn add_feat(host: &mut Host, creature: ObjectId, feat: i32) -> Option<()> {
    host.world.set_feat(creature, u16::try_from(feat).ok()?.into(), true)
}

#[nwnx(Creature)]
fn remove_feat(host: &mut Host, creature: ObjectId, feat: i32) -> Option<()> {
    host.world.set_feat(creature, feat, false)
}

/// It gives no more than a rest would.
#[nwnx(Creature)]
fn set_feat_remaining_uses(host: &mut Host, creature: ObjectId, feat: i32, uses: i32) {
    let left = host.world.stats(creature).feat_uses(feat);
    if left != i32::MAX && uses >= 0 {
        host.world.sheets().regain_feat_uses(creature, feat, uses - left);
    }
}

/// It does nothing unless the creature has that level. Losing the level takes the feat away.
#[nwnx(Creature)]
fn add_feat_by_level(host: &mut Host, creature: ObjectId, feat: i32, level: i32) -> Option<()> {
    u16::try_from(feat).ok()?;
    let feats = &mut host.world.sheets().level_record(creature, level)?.feats;
    feats.extend((!feats.contains(&feat)).then_some(feat));
    add_feat(host, creature, feat)
}

/// It changes only the level's record. The creature keeps the feat.
#[nwnx(Creature, logged)]
fn remove_feat_by_level(host: &mut Host, creature: ObjectId, feat: i32, level: i32) -> Option<()> {
    host.world.sheets().level_record(creature, level).map(|record| record.feats.retain(|&own| own != feat))
}

#[nwnx(Creature)]
fn get_feat_grant_level(host: &mut Host, creature: ObjectId, feat: i32) -> Option<i32> {
    let records = host.world.sheets().level_records(creature)?;
    Some(records.iter().position(|record| record.feats.contains(&feat))? as i32 + 1)
}

#[nwnx(Creature)]
fn get_feat_by_level(host: &mut Host, creature: ObjectId, level: i32, index: i32) -> i32 {
    let record = host.world.sheets().level_record(creature, level);
    record.and_then(|record| record.feats.get(index as usize).copied()).unwrap_or(-1)
}

#[nwnx(Creature)]
fn get_feat_count_by_level(host: &mut Host, creature: ObjectId, level: i32) -> i32 {
    host.world.sheets().level_record(creature, level).map_or(-1, |record| record.feats.len() as i32)
}
