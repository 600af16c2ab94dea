//! What an object has that we know no field of the game's for. It is saved in a list of ours, which the game ignores.

use nwhost_formats::{Field, Struct};
use nwhost_world::{Attribute, Blueprint, ObjectKind};

use super::export::structure;

const LABEL: &str = "NwhostValues";
/// The field of an item's property for its uses since the last rest.
pub(super) const SPENT_USES: &str = "NwhostSpentUses";

/// The attributes with no label, by the names that they are saved under. The game saves no others, such as a weight
/// that NWNX has set.
#[rustfmt::skip]
const ATTRIBUTES: &[(&str, Attribute)] = &[
    ("explores_map", Attribute::ExploresMap), ("level_up_package", Attribute::LevelUpPackage),
    ("discovery_mask", Attribute::DiscoveryMask), ("key_feedback", Attribute::KeyFeedback),
    ("trap_flagged", Attribute::TrapFlagged), ("trap_key_tag", Attribute::TrapKeyTag),
    ("hidden_when_equipped", Attribute::HiddenWhenEquipped), ("armor_class", Attribute::ArmorClass),
    ("collides", Attribute::Collides), ("heartbeat_ms", Attribute::Heartbeat),
    ("possession_blocked", Attribute::PossessionBlocked), ("property_activation", Attribute::PropertyActivation),
    ("scale_x", Attribute::ScaleX), ("scale_y", Attribute::ScaleY), ("scale_z", Attribute::ScaleZ),
];

pub(super) fn write(gff: &mut Struct, object: &Blueprint) {
    let mut entries = Vec::new();
    let mut add = |name: &str, index: i32, value| {
        let name = Field::String(name.into());
        entries.push(structure(0, [("Name", name), ("Index", Field::Int(index)), ("Value", value)]));
    };
    for &(name, attribute) in ATTRIBUTES {
        let (number, text) = (object.attributes.number(attribute), object.attributes.text(attribute));
        if !text.is_empty() {
            add(name, 0, Field::String(text.into()));
        } else if number != attribute.definition().default {
            add(name, 0, Field::Int(number));
        }
    }
    object.item.value.into_iter().for_each(|value| add("value", 0, Field::Int(value)));
    let sheet = &object.creature;
    sheet.size.into_iter().for_each(|size| add("size", 0, Field::Int(size)));
    sheet.base_attack.into_iter().for_each(|bonus| add("base_attack", 0, Field::Int(bonus)));
    if sheet.spell_resistance != 0 {
        add("spell_resistance", 0, Field::Int(sheet.spell_resistance));
    }
    for (&feat, &uses) in sheet.spent_uses.iter().filter(|it| *it.1 != 0) {
        add("spent_feat", feat, Field::Int(uses));
    }
    for (place, class) in (0..).zip(&sheet.classes) {
        for (level, spells) in class.spells.iter().filter(|it| it.1.spent != 0) {
            add("spent_spells", 10 * place + level, Field::Int(spells.spent));
        }
    }
    if !entries.is_empty() {
        gff.set(LABEL, Field::List(entries));
    }
}

pub(super) fn read(gff: &Struct, object: &mut Blueprint) {
    for entry in gff.list(LABEL) {
        let name = entry.text("Name").map_or(&[][..], |name| name);
        let [index, number] = ["Index", "Value"].map(|label| entry.int(label).unwrap_or(0));
        let count = number.clamp(0, 255);
        match (ATTRIBUTES.iter().find(|own| own.0.as_bytes() == name), entry.text("Value")) {
            (Some(&(_, attribute)), Some(text)) => object.attributes.set_text(attribute, text.clone()),
            (Some(&(_, attribute)), None) => object.attributes.set_number(attribute, number),
            _ if name == b"value" => object.item.value = Some(number.max(0)),
            _ if object.kind != ObjectKind::Creature => {}
            _ if name == b"size" => object.creature.size = Some(count),
            _ if name == b"base_attack" => object.creature.base_attack = Some(count),
            _ if name == b"spell_resistance" => object.creature.spell_resistance = count,
            _ if name == b"spent_feat" => _ = object.creature.spent_uses.insert(index, count),
            _ if name == b"spent_spells" && index >= 0 => {
                if let Some(class) = object.creature.classes.get_mut(index as usize / 10) {
                    class.spells.entry(index % 10).or_default().spent = count;
                }
            }
            _ => {}
        }
    }
}
