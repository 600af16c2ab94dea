//! What a test's players do with the items that they hold.

use nwhost_host::{Host, routine};
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::{Action, Attribute, Goal, Hook, HookEvent, ObjectKind};

use super::players::await_action;
use super::preconditions::{require_able, require_other_player, require_player};
use super::requests::{conclude, request, request_with_result};
use super::{Checked, require};

#[routine(include = "nwtest")]
fn test_examine(host: &mut Host, player: ObjectId, target: ObjectId) -> Checked<Bytes> {
    use ObjectKind::{Creature, Door, Item, Placeable};
    require_player(host, player)?;
    let is_shown = matches!(host.world.objects.kind(target), Some(Creature | Door | Item | Placeable));
    require(host, is_shown, "the target is not a creature, a door, an item or a placeable")?;
    let is_unknown = |host: &Host| host.world.objects.item(target).is_some_and(|item| !item.identified);
    let tries_lore = is_unknown(host) && host.world.objects.possessor(target) == Some(player);
    if tries_lore {
        let hook = Hook::new(HookEvent::ItemUseLore, player).with("ITEM", target);
        request(host, hook, |host| host.world.inventories().use_lore(player, target))?;
    }
    let mut description = Bytes::default();
    request(host, Hook::new(HookEvent::ExamineObject, player).with("EXAMINEE_OBJECT_ID", target), |host| {
        let objects = &host.world.objects;
        let shown = match is_unknown(host) {
            true => objects.text_attribute(target, Attribute::UnidentifiedDescription),
            false => objects.get(target).map(|it| it.description()),
        };
        description = shown.unwrap_or_default().into();
        Ok(())
    })?;
    Ok(description)
}

#[routine(include = "nwtest")]
fn test_drop(host: &mut Host, player: ObjectId, item: ObjectId) -> Checked<bool> {
    require_holding(host, player, item)?;
    require_able(host, player, "drop an item")?;
    require(host, host.world.objects.item(item).is_some_and(|it| !it.cursed), "the item is cursed")?;
    let spot = host.world.objects.location(player).unwrap_or_default();
    let hook =
        Hook::new(HookEvent::InputDropItem, player).with("ITEM", item).with_position("POS", spot.position);
    request(host, hook, |host| {
        host.world.clear_actions(player);
        host.world.actions().add(player, Action::PutDown(item, spot));
        Ok(())
    })
}

#[routine(include = "nwtest")]
fn test_use_item(host: &mut Host, player: ObjectId, item: ObjectId, target: ObjectId, index: i32) -> Checked {
    require_holding(host, player, item)?;
    require_able(host, player, "use an item")?;
    let stats = host.world.item_stats(item);
    let Some(property) =
        usize::try_from(index).ok().and_then(|it| stats.active_properties().nth(it)).cloned()
    else {
        return require(host, false, "the item has no such property to use");
    };
    let goal = Goal::Object(if target == ObjectId::INVALID { player } else { target });
    require(host, host.world.objects.is_valid(goal.object()), "the target no longer exists")?;
    host.world.clear_actions(player);
    host.world.actions().order_item(player, item, &property, 0, goal, true);
    await_action(host, player, "use the item")
}

#[routine(include = "nwtest")]
fn test_split_stack(host: &mut Host, player: ObjectId, item: ObjectId, count: i32) -> Checked<ObjectId> {
    require_holding(host, player, item)?;
    let mut part = ObjectId::INVALID;
    let hook = Hook::new(HookEvent::ItemSplit, player).with("ITEM", item).with("NUMBER_SPLIT_OFF", count);
    request(host, hook, |host| host.world.inventories().split_stack(item, count).map(|new| part = new))?;
    Ok(part)
}

#[routine(include = "nwtest")]
fn test_merge_stack(host: &mut Host, player: ObjectId, item: ObjectId, into: ObjectId) -> Checked<bool> {
    require_holding(host, player, item)?;
    require_holding(host, player, into)?;
    let hook =
        Hook::new(HookEvent::ItemMerge, player).with("ITEM_TO_MERGE_INTO", into).with("ITEM_TO_MERGE", item);
    let outcome = host.on_request(hook, |host, hook| {
        host.world.inventories().merge_stack(item, into)?;
        if !host.world.objects.is_valid(item) {
            hook.report("ITEM_TO_MERGE", ObjectId::INVALID);
        }
        Ok(())
    });
    conclude(host, outcome)
}

#[routine(include = "nwtest")]
fn test_learn_scroll(host: &mut Host, player: ObjectId, scroll: ObjectId) -> Checked<bool> {
    require_holding(host, player, scroll)?;
    let hook = Hook::new(HookEvent::ItemScrollLearn, player).with("SCROLL", scroll).with("RESULT", false);
    request_with_result(host, hook, |host| host.world.inventories().learn_scroll(player, scroll))
}

#[routine(include = "nwtest")]
fn test_barter(
    host: &mut Host,
    player: ObjectId,
    other: ObjectId,
    offered: ObjectId,
    asked: ObjectId,
    is_accepted: bool,
) -> Checked<bool> {
    require_other_player(host, player, other)?;
    let mut sides = [("INITIATOR", player, other, Some(offered)), ("TARGET", other, player, Some(asked))];
    for (_, giver, _, item) in &mut sides {
        item.take_if(|item| *item == ObjectId::INVALID);
        item.map_or(Ok(()), |item| require_holding(host, *giver, item))?;
    }
    if !request(host, Hook::new(HookEvent::BarterStart, player).with("BARTER_TARGET", other), |_| Ok(()))? {
        return Ok(false);
    }
    let mut end = Hook::new(HookEvent::BarterEnd, player)
        .with("BARTER_TARGET", other)
        .with("BARTER_COMPLETE", is_accepted);
    for (role, giver, taker, item) in &mut sides {
        if let Some(own) = *item {
            let hook =
                Hook::new(HookEvent::BarterAddItem, *giver).with("ITEM", own).with("BARTER_TARGET", *taker);
            *item = request(host, hook, |_| Ok(()))?.then_some(own);
        }
        if is_accepted {
            let stem = format!("BARTER_{role}_ITEM");
            end = end.with(&format!("{stem}_COUNT"), item.iter().count()).with_list(&stem, 0, *item);
        }
    }
    request(host, end, |host| {
        let mut moves = sides.into_iter().filter_map(|(_, giver, taker, item)| Some((giver, taker, item?)));
        moves.try_for_each(
            |(giver, taker, item)| {
                if is_accepted { host.world.hand_over(giver, item, giver, taker) } else { Ok(()) }
            },
        )
    })
}

pub(super) fn require_holding(host: &mut Host, player: ObjectId, item: ObjectId) -> Checked {
    require_player(host, player)?;
    require(host, host.world.objects.possessor(item) == Some(player), "the player does not hold that item")
}

pub(super) fn require_unidentified(host: &mut Host, player: ObjectId, item: ObjectId) -> Checked {
    require_holding(host, player, item)?;
    require(
        host,
        host.world.objects.item(item).is_some_and(|it| !it.identified),
        "the item is identified already",
    )
}
