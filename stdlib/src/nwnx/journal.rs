//! The Player plugin's view of a player's journal.

use std::collections::BTreeMap;

use nwhost_formats::{ResourceType, Struct};
use nwhost_host::glue::Stack;
use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, ObjectId, weigh};

/// One quest as a player's journal shows it.
#[derive(Clone)]
struct Entry {
    name: Bytes,
    text: Bytes,
    day_and_time: (i32, i32),
    state: i32,
    priority: i32,
    is_completed: bool,
    is_displayed: bool,
    is_updated: bool,
    /// The state and the date that the game's routines had given the quest when this was written.
    written_over: (i32, Option<i64>),
}

/// The entries that scripts have written themselves, by their players and their quests' tags.
#[derive(Clone, Default)]
struct CustomEntries(BTreeMap<ObjectId, BTreeMap<Bytes, Entry>>);

/// Whether the player's entry is one that ends its quest. With no entry, -1.
#[nwnx(Player)]
fn get_quest_completed(host: &mut Host, player: ObjectId, quest: Bytes) -> i32 {
    entry(host, player, &quest).map_or(-1, |entry| entry.is_completed.into())
}

/// With no entry, only -1. We assume that an entry of the module's journal is new to the player, who has not read it.
#[nwnx(Player)]
fn get_journal_entry(host: &mut Host, player: ObjectId, quest: Bytes) -> Result<Stack, Trap> {
    let Some(it) = entry(host, player, &quest) else { return Stack::of(-1) };
    let progress = ([it.state, it.priority], [it.is_completed, it.is_displayed, it.is_updated]);
    Stack::of((([it.text, it.name], it.day_and_time), progress))
}

/// The entry can be read back until the game's routines change its quest. The result counts only such entries, and none
/// is saved with the character.
#[nwnx(Player, stored)]
fn add_custom_journal_entry(host: &mut Host, player: ObjectId, texts: [Bytes; 3], numbers: [i32; 7]) -> i32 {
    let ([quest, text, name], [time, day, updated, displayed, completed, priority, state]) = (texts, numbers);
    if !host.world.objects.is_player(player) || quest.is_empty() || numbers[2..].iter().any(|&it| it < 0) {
        return -1;
    }
    let (today, now) = host.world.objects.clock.day_and_time(host.world.objects.clock.calendar_ms());
    let day_and_time = (if day > 0 { day } else { today }, if time > 0 { time } else { now });
    let [is_completed, is_displayed, is_updated] = [completed, displayed, updated].map(|flag| flag != 0);
    let written_over = progress(host, player, &quest);
    let own = host.state::<CustomEntries>().0.entry(player).or_default();
    own.insert(
        quest,
        Entry {
            name,
            text,
            day_and_time,
            state,
            priority,
            is_completed,
            is_displayed,
            is_updated,
            written_over,
        },
    );
    own.len() as i32
}

fn progress(host: &Host, player: ObjectId, quest: &[u8]) -> (i32, Option<i64>) {
    (host.world.objects.quest_state(player, quest), host.world.quest_date_ms(player, quest))
}

fn entry(host: &mut Host, player: ObjectId, quest: &Bytes) -> Option<Entry> {
    let written_over @ (state, date_ms) = progress(host, player, quest);
    let custom = host.state::<CustomEntries>().0.get(&player).and_then(|own| own.get(quest));
    if let Some(custom) = custom.filter(|custom| custom.written_over == written_over) {
        return Some(custom.clone());
    }
    let (category, page) = (state != 0).then(|| journal_pages(host, quest, state))?;
    let text = |page: &Struct, label| {
        let text = page.localized(label)?;
        text.text().cloned().or_else(|| host.world.tables.talk(i32::try_from(text.reference?).ok()?, 0))
    };
    let clock = &host.world.objects.clock;
    Some(Entry {
        name: text(&category, "Name").unwrap_or_default(),
        text: text(&page, "Text").unwrap_or_default(),
        day_and_time: clock.day_and_time(date_ms.unwrap_or(clock.calendar_ms())),
        state,
        priority: category.int("Priority").unwrap_or(0),
        is_completed: page.flag("End").unwrap_or(false),
        is_displayed: false,
        is_updated: true,
        written_over,
    })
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

weigh! {
    CustomEntries { 0 }
    Entry { name, text }
}
