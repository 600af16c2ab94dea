//! The Rename plugin, which has clients show other names for players.

use std::collections::BTreeMap;

use nwhost_host::{Host, nwnx};
use nwhost_types::{Bytes, ObjectId, weigh};

/// Each name by its player and its observer. The invalid observer stands for everyone.
#[derive(Clone, Default)]
struct Names(BTreeMap<(ObjectId, ObjectId), Bytes>);

/// `GetName` and the log keep the character's own name.
#[nwnx(Rename, stored, logged)]
fn set_pc_name_override(
    host: &mut Host,
    player: ObjectId,
    parts: [Bytes; 3],
    _state: i32,
    observer: Option<ObjectId>,
) {
    let ([suffix, prefix, name], observer) = (parts, observer.unwrap_or_default());
    let objects = &host.world.objects;
    if objects.is_player(player) && (observer == ObjectId::INVALID || objects.is_player(observer)) {
        let whole = [&prefix[..], &name, &suffix].concat();
        let words: Vec<_> = whole.split(|&byte| byte == b' ').filter(|word| !word.is_empty()).collect();
        host.state::<Names>().0.insert((player, observer), words.join(&b' ').into());
    }
}

#[nwnx(Rename, stored)]
fn get_pc_name_override(host: &mut Host, player: ObjectId, observer: ObjectId) -> Option<Bytes> {
    let Names(names) = host.state();
    names.get(&(player, observer)).or_else(|| names.get(&(player, ObjectId::INVALID))).cloned()
}

#[nwnx(Rename, stored, logged)]
fn clear_pc_name_override(host: &mut Host, player: ObjectId, observer: ObjectId, for_all: bool) {
    host.state::<Names>().0.retain(|&(named, viewer), _| match (player, observer) {
        (_, ObjectId::INVALID) if for_all => named != player,
        (ObjectId::INVALID, _) => viewer != observer || observer == ObjectId::INVALID,
        _ => (named, viewer) != (player, observer),
    });
}

weigh!(Names { 0 });
