//! The shapes of `polymorph.2da`. OpenWinter measured these rules, in POLYMORPH.md.
//!
//! A shape's looks replace the creature's own, which wait in its [`Shape`]. What it wore lies unseen in its inventory,
//! so it can be found, given away and dropped as any other item.

use std::sync::Arc;

use nwhost_types::EffectKind::*;
use nwhost_types::{Application, Bytes, Duration, Effect, EffectPart, ObjectId, Subtype, weigh};

use super::{AppliedEffect, Listing};
use crate::constants::*;
use crate::{
    Attribute, Attributes, Events, Lifecycle, Object, ObjectKind, Objects, Sheet, Stats, Tables, World,
};

/// How long a creature takes to change back.
pub(super) const FADING_MS: u64 = 500;
/// Where the effect keeps the visual of changing back, and whether the creature is changing back.
pub(super) const VISUAL: usize = 2;
pub(super) const IS_FADING: usize = 5;
/// A shape with this many of its hit points left outlives a death effect.
const SAVING_HIT_POINTS: i32 = 12;

/// What a polymorphed creature needs in order to change back.
#[derive(Clone)]
pub(crate) struct Shape {
    row: i32,
    own: Appearance,
    /// What it wore, by slot.
    put_away: Vec<(usize, ObjectId)>,
    /// The items that came with the shape.
    items: Vec<ObjectId>,
    /// The links of the unlisted effects that came with it.
    links: Vec<u64>,
}

#[derive(Clone)]
struct Appearance {
    race: i32,
    appearance: Option<i32>,
    size: Option<i32>,
    natural_armor: i32,
    portrait_id: i32,
    portrait: Bytes,
    soundset: i32,
}

impl Appearance {
    fn of(sheet: &Sheet, attributes: &Attributes) -> Self {
        let &Sheet { race, appearance, size, natural_armor, .. } = sheet;
        let [portrait_id, soundset] =
            [Attribute::PortraitId, Attribute::Soundset].map(|it| attributes.number(it));
        let portrait = attributes.text(Attribute::Portrait).into();
        Self { race, appearance, size, natural_armor, portrait_id, portrait, soundset }
    }

    fn give(&self, sheet: &mut Sheet, attributes: &mut Attributes) {
        (sheet.race, sheet.appearance, sheet.size) = (self.race, self.appearance, self.size);
        sheet.natural_armor = self.natural_armor;
        attributes.set_number(Attribute::PortraitId, self.portrait_id);
        attributes.set_text(Attribute::Portrait, self.portrait.clone());
        attributes.set_number(Attribute::Soundset, self.soundset);
    }
}

impl Object {
    fn shape(&self) -> Option<&Shape> {
        self.creature.as_ref()?.shape.as_deref()
    }

    /// The creature as it would be in its own shape, if it is in another. That is what the game copies and saves.
    pub(crate) fn unpolymorphed(&self) -> Option<Self> {
        self.shape()?;
        let mut own = self.clone();
        own.leave_shape();
        Some(own)
    }

    /// Whether this creature's shape keeps one of the items in its inventory out of sight.
    pub(crate) fn has_put_away(&self, item: ObjectId) -> bool {
        self.shape().is_some_and(|shape| shape.put_away.iter().any(|it| it.1 == item))
    }

    /// Takes back the creature's own looks and outfit, and lets go of the shape's items.
    fn leave_shape(&mut self) -> Option<Box<Shape>> {
        let creature = self.creature.as_mut()?;
        let shape = creature.shape.take()?;
        shape.own.give(&mut creature.sheet, &mut self.attributes);
        let slots = creature.equipment.get_or_insert_default();
        let worn = slots.iter_mut().map(std::mem::take);
        self.inventory.extend(worn.filter(|&item| item != ObjectId::INVALID));
        self.inventory.retain(|item| !shape.items.contains(item));
        for &(slot, item) in &shape.put_away {
            if let Some(index) = self.inventory.iter().position(|&carried| carried == item) {
                slots[slot] = self.inventory.remove(index);
            }
        }
        Some(shape)
    }
}

impl Objects {
    pub fn is_polymorphed(&self, id: ObjectId) -> bool {
        self.get(id).and_then(Object::shape).is_some()
    }

    /// Calls off a creature's change back.
    pub(super) fn keep_shape(&mut self, id: ObjectId, serial: u64) -> Option<()> {
        let applied = self.applied_effect_mut(id, serial)?;
        applied.listing = Listing::Listed;
        Arc::make_mut(&mut applied.effect).parts[0].ints[IS_FADING] = 0;
        Some(())
    }

    /// Whether a creature's shape has enough of its hit points left to take a death effect in the creature's place.
    pub(super) fn is_saved_by_shape(&self, id: ObjectId) -> bool {
        let Some(shape) = self.get(id).and_then(Object::shape) else { return false };
        self.applied_effects(id).iter().any(|applied| {
            applied.kind() == TemporaryHitPoints
                && shape.links.contains(&applied.link())
                && applied.effect.part().ints[0] >= SAVING_HIT_POINTS
        })
    }
}

impl Tables {
    /// Whether the table has a row. Without the table any will do, and changes no figure.
    pub(super) fn allows_shape(&self, row: i32) -> bool {
        self.table("polymorph").is_none_or(|table| (0..table.row_count() as i32).contains(&row))
    }

    /// What a race adds to an ability, such as `Dex`.
    fn racial_adjustment(&self, race: i32, ability: &str) -> i32 {
        let stock = match (race, ability) {
            (RACIAL_TYPE_DWARF | RACIAL_TYPE_GNOME, "Con")
            | (RACIAL_TYPE_ELF | RACIAL_TYPE_HALFLING, "Dex")
            | (RACIAL_TYPE_HALFORC, "Str") => 2,
            (RACIAL_TYPE_DWARF | RACIAL_TYPE_HALFORC, "Cha")
            | (RACIAL_TYPE_GNOME | RACIAL_TYPE_HALFLING, "Str")
            | (RACIAL_TYPE_ELF, "Con")
            | (RACIAL_TYPE_HALFORC, "Int") => -2,
            _ => 0,
        };
        let listed = self.optional_rule("racialtypes", race, &format!("{ability}Adjust"), Some(stock));
        listed.unwrap_or(0).clamp(-100, 100)
    }
}

impl Stats<'_> {
    /// What a creature's race adds to an `ABILITY_*`: the race that it has now, or the one of its own shape.
    pub fn racial_adjustment(self, ability: i32, of_own_shape: bool) -> Option<i32> {
        let own = self.objects.get(self.id)?.shape().filter(|_| of_own_shape).map(|shape| shape.own.race);
        let label = Sheet::ABILITY_LABELS.get(usize::try_from(ability).ok()?)?;
        Some(self.tables.racial_adjustment(own.unwrap_or(self.sheet()?.race), label))
    }

    /// What a creature's shape makes of one of its own scores. The shape's race adjusts it in place of its own.
    pub(crate) fn ability_in_shape(self, index: usize, own: i32) -> i32 {
        let Some((shape, sheet)) = self.objects.get(self.id).and_then(Object::shape).zip(self.sheet()) else {
            return own;
        };
        let label = Sheet::ABILITY_LABELS[index];
        let adjustment = |race| self.tables.racial_adjustment(race, label);
        let listed = self.tables.int("polymorph", shape.row, label).map(|score| score.clamp(0, 1000));
        listed.unwrap_or(own - adjustment(shape.own.race)) + adjustment(sheet.race)
    }
}

impl Lifecycle<'_> {
    /// Gives a creature the looks and the items of a row. That fires no events.
    fn put_on_shape(&mut self, id: ObjectId, row: i32, links: Vec<u64>) -> Option<()> {
        let table = self.tables.table("polymorph").unwrap_or_default();
        let object = self.objects.existing(id);
        let put_away: Vec<_> = object.worn_items().collect();
        let creature = object.creature.as_mut()?;
        let own = Appearance::of(&creature.sheet, &object.attributes);
        let mut looks = own.clone();
        if let Some(appearance) = table.int(row, "AppearanceType") {
            (looks.appearance, looks.size) = (Some(appearance), None);
        }
        if let Some(portrait_id) = table.int(row, "PortraitId") {
            (looks.portrait_id, looks.portrait) = (portrait_id, Bytes::default());
        }
        looks.race = table.int(row, "RacialType").unwrap_or(own.race);
        looks.soundset = table.int(row, "SoundSet").unwrap_or(own.soundset);
        // This takes the place of the creature's own natural armour (Lexicon, EffectPolymorph).
        looks.natural_armor =
            table.int(row, "NATURALACBONUS").map_or(own.natural_armor, |it| it.clamp(0, 1000));
        looks.give(&mut creature.sheet, &mut object.attributes);
        creature.equipment = None;
        object.inventory.extend(put_away.iter().map(|worn| worn.1));

        let weapons: &[_] = match table.cell(row, b"EQUIPPED") {
            Some(_) => &[("EQUIPPED", INVENTORY_SLOT_RIGHTHAND)],
            None => &[
                ("CreatureWeapon1", INVENTORY_SLOT_CWEAPON_L),
                ("CreatureWeapon2", INVENTORY_SLOT_CWEAPON_R),
                ("CreatureWeapon3", INVENTORY_SLOT_CWEAPON_B),
            ],
        };
        let mut items = Vec::new();
        for &(column, slot) in weapons.iter().chain(&[("HideItem", INVENTORY_SLOT_CARMOUR)]) {
            let name = table.cell(row, column.as_bytes()).map(|name| self.objects.resref(name));
            let blueprint = name.and_then(|name| self.blueprints().find(ObjectKind::Item, name));
            let Some(item) = blueprint.and_then(|blueprint| self.instantiate(&blueprint, b"")) else {
                continue;
            };
            self.items().edit(item, |item| (item.identified, item.droppable) = (true, false));
            self.items().stow(item, id, Some(slot as usize));
            items.push(item);
        }
        self.objects.creature_mut(id)?.shape = Some(Box::new(Shape { row, own, put_away, items, links }));
        Some(())
    }

    /// Changes a creature back, with all that came with its shape.
    pub(super) fn take_off_shape(&mut self, id: ObjectId, effect: &Effect) -> Option<()> {
        let object = self.objects.existing(id);
        let shape = object.leave_shape()?;
        object.effects.retain(|applied| !shape.links.contains(&applied.link()));
        for item in shape.items {
            match self.objects.get(item).map(Object::holder) {
                Some(holder) if holder == id => self.erase_with_contents(item),
                _ => self.events().destroy(item, 0),
            }
        }
        if effect.part().ints[IS_FADING] == 0 {
            self.events().show_change_back(id, effect);
        }
        Some(())
    }
}

impl Events<'_> {
    /// Has a creature change back in half a second, unless it is doing so already.
    pub(super) fn fade_shape(&mut self, id: ObjectId, serial: u64) -> Option<()> {
        let AppliedEffect { effect, listing, .. } = self.objects.applied_effect_mut(id, serial)?;
        if *listing == Listing::Leaving {
            *listing = Listing::Hidden;
        }
        (effect.part().ints[IS_FADING] == 0).then_some(())?;
        Arc::make_mut(effect).parts[0].ints[IS_FADING] = 1;
        let effect = Arc::clone(effect);
        self.show_change_back(id, &effect);
        self.schedule_pulse(id, serial, Some(FADING_MS));
        Some(())
    }

    fn show_change_back(&mut self, id: ObjectId, effect: &Effect) {
        if let visual @ 0.. = effect.part().ints[VISUAL] {
            self.log().report_visual(id, &EffectPart::new(Visual, &[visual]), None);
        }
    }
}

impl World {
    /// Puts a creature, which is in its own shape, into that of an effect.
    pub(super) fn polymorph(&mut self, id: ObjectId, effect: &Effect) {
        let row = effect.part().ints[0];
        let hit_points = self.tables.int("polymorph", row, "HPBONUS").filter(|&bonus| bonus > 0);
        let hit_points = hit_points.map(|bonus| EffectPart::new(TemporaryHitPoints, &[bonus]));
        let proficiency = EffectPart::new(BonusFeat, &[FEAT_WEAPON_PROFICIENCY_CREATURE]);
        let mut links = Vec::new();
        // Each has a link of its own, since the shape outlasts its hit points.
        for part in hit_points.into_iter().chain([proficiency]) {
            let link = self.effects.new_number();
            let application = Application { link, duration: Duration::Permanent, start_ms: 0 };
            let inner = Effect { id: link, application: Some(application), ..Effect::new(part, id) };
            self.objects.attach_unlisted(id, link, Effect { subtype: Subtype::Unyielding, ..inner });
            links.push(link);
        }
        self.lifecycle().put_on_shape(id, row, links);
    }
}

weigh!(Shape { put_away, items, links });
