//! The functions that only older includes call. The game has since gained routines for them, whose rules they share.

use nwhost_host::{Host, nwnx};
use nwhost_types::ObjectId;
use nwhost_world::constants::*;

use crate::creatures::{sheet, spellbook};

/// Declares functions that pass their arguments on.
macro_rules! forwarded {
    ($($name:ident($host:ident, $creature:ident $(, $parameter:ident: $ty:ty)*) $(-> $result:ty)? = $call:expr;)*) => {$(
        #[nwnx(Creature)]
        #[allow(clippy::too_many_arguments)]
        fn $name($host: &mut Host, $creature: ObjectId $(, $parameter: $ty)*) $(-> $result)? {
            $call
        }
    )*};
}

forwarded! {
    set_ability_score(host, id, ability: i32, score: i32) -> Option<()> = super::sheet::set_raw_ability_score(host, id, ability, score);
    set_gender(host, id, gender: i32) = sheet::set_gender(host, id, gender);
    get_domain(host, id, class: i32, index: i32) -> i32 = spellbook::get_domain(host, id, index, class);
    get_cleric_domain(host, id, index: i32) -> i32 = spellbook::get_domain(host, id, index, CLASS_TYPE_CLERIC);
    set_cleric_domain(host, id, index: i32, domain: i32) -> Option<()> = super::spells::set_domain(host, id, CLASS_TYPE_CLERIC, index, domain);
    get_specialization(host, id, class: i32) -> i32 = spellbook::get_specialization(host, id, class);
    get_wizard_specialization(host, id) -> i32 = spellbook::get_specialization(host, id, CLASS_TYPE_WIZARD);
    set_wizard_specialization(host, id, school: i32) -> Option<()> = super::spells::set_specialization(host, id, CLASS_TYPE_WIZARD, school);
    get_known_spell(host, id, class: i32, level: i32, index: i32) -> i32 = spellbook::get_known_spell_id(host, id, class, level, index);
    get_known_spell_count(host, id, class: i32, level: i32) -> Option<i32> = spellbook::get_known_spell_count(host, id, class, level);
    get_memorised_spell_count_by_level(host, id, class: i32, level: i32) -> Option<i32> =
        spellbook::get_memorized_spell_count_by_level(host, id, class, level);
    set_memorised_spell(host, id, class: i32, level: i32, index: i32, from_domain: bool, metamagic: i32, ready: bool, spell: i32) =
        spellbook::set_memorized_spell(host, id, class, level, index, spell, ready, metamagic, from_domain);
    clear_memorised_spell(host, id, class: i32, level: i32, index: i32) = spellbook::clear_memorized_spell(host, id, class, level, index);
    clear_memorised_known_spells(host, id, class: i32, spell: i32) = spellbook::clear_memorized_spell_by_spell_id(host, id, class, spell);
    get_spell_uses_left(host, id, spell: i32, position: i32, domain: i32, metamagic: i32) -> Option<i32> =
        Some(spellbook::get_spell_uses_left(host, id, sheet::class_at(host, id, position)?.class, spell, metamagic, domain));
}

#[nwnx(Creature)]
fn get_memorised_spell(
    host: &Host,
    creature: ObjectId,
    class: i32,
    level: i32,
    index: i32,
) -> ((i32, i32), (i32, i32)) {
    let slot =
        spellbook::spells(host, creature, class, level).and_then(|it| *it.memorized.get(index as usize)?);
    slot.map_or(((-1, -1), (-1, -1)), |it| {
        ((it.spell, it.ready.into()), (it.metamagic, it.from_domain.into()))
    })
}

/// Level -1 is all levels.
#[nwnx(Creature)]
fn restore_spells(host: &mut Host, creature: ObjectId, only: i32) {
    for level in (0..=9).filter(|&level| [-1, level].contains(&only)) {
        spellbook::ready_spell_level(host, creature, level, CLASS_TYPE_INVALID, i32::MAX);
    }
}
