//! What the Player plugin can be asked. The rest of it changes what a client shows, and is recorded.

use nwhost_formats::{ResourceType, Struct};
use nwhost_host::glue::Stack;
use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, ObjectId};

use super::util::day_and_time;
use super::variables::hidden_name;

/// We assume the letters and digits of the character's name, in lower case and cut to a resource name.
#[nwnx(Player)]
fn get_bic_file_name(host: &Host, player: ObjectId) -> Option<Bytes> {
    let name = host.world.objects.character_name(player)?;
    let name: Vec<_> = name.iter().copied().filter(u8::is_ascii_alphanumeric).collect();
    Some(host.world.objects.resref(&name).as_bytes().into())
}

/// Whether the player's entry is one that ends its quest in the module's journal. With no entry, -1.
#[nwnx(Player)]
fn get_quest_completed(host: &Host, player: ObjectId, quest: Bytes) -> i32 {
    let state = host.world.objects.quest_state(player, &quest);
    if state == 0 { -1 } else { is_final(&journal_pages(host, &quest, state).1).into() }
}

/// With no entry, only -1. We assume that the entry is new to the player, who has not read it.
#[nwnx(Player)]
fn get_journal_entry(host: &Host, player: ObjectId, quest: Bytes) -> Result<Stack, Trap> {
    let state = host.world.objects.quest_state(player, &quest);
    let Some(instant) = host.world.quest_date_ms(player, &quest).filter(|_| state != 0) else {
        return Stack::of(-1);
    };
    let (category, entry) = journal_pages(host, &quest, state);
    let text = |page: &Struct, label| {
        let text = page.localized(label)?;
        text.text().cloned().or_else(|| host.world.tables.talk(i32::try_from(text.reference?).ok()?, 0))
    };
    let (texts, date) = ((text(&entry, "Text"), text(&category, "Name")), day_and_time(host, instant));
    let (is_displayed, is_updated) = (false, true);
    let progress = ((state, category.int("Priority")), is_final(&entry));
    Stack::of((((texts, date), progress), (is_displayed, is_updated)))
}

/// A quest and one of its entries in the module's journal. What that lacks is blank.
fn journal_pages(host: &Host, quest: &[u8], state: i32) -> (Struct, Struct) {
    let journal = host.world.tables.found(host.project().resources.gff(b"module", ResourceType::JRL));
    let mut quests = journal.iter().flat_map(|journal| journal.root.list("Categories"));
    let own = quests.find(|own| own.text("Tag").is_some_and(|tag| tag.eq_ignore_ascii_case(quest)));
    let entry = own.and_then(|own| own.list("EntryList").iter().find(|entry| entry.int("ID") == Some(state)));
    let [own, entry] = [own, entry].map(|page| page.cloned().unwrap_or_else(|| Struct::new(0)));
    (own, entry)
}

fn is_final(entry: &Struct) -> bool {
    entry.flag("End").unwrap_or(false)
}

/// Walking uncovers no map here, so this is what was last set, or else empty.
#[nwnx(Player, stored)]
fn get_area_exploration_state(host: &Host, player: ObjectId, area: ObjectId) -> Bytes {
    host.world.objects.locals.string(player, &map_name(area)).into()
}

#[nwnx(Player, stored)]
fn set_area_exploration_state(host: &mut Host, player: ObjectId, area: ObjectId, state: Bytes) {
    host.world.objects.locals.set_string(player, &map_name(area), &state);
}

fn map_name(area: ObjectId) -> Vec<u8> {
    hidden_name(format!("!map {}", area.0).as_bytes())
}
