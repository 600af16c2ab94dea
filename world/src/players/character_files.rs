//! Players' characters as `.bic` files.
//!
//! A file has the sheet, the items with their variables, and NWNX's persistent variables. The character's own local
//! variables, effects and actions do not come back from it (measured by OpenWinter, MODULE_TRANSITIONS.md).

use nwhost_formats::{Field, Gff};
use nwhost_types::ObjectId;

use crate::objects::saving::STATE;
use crate::{Blueprint, Faction, ObjectKind, Saving, Speed, Tables};

/// A field of our own for the name that a character joins under, which stays when a script renames it.
const JOINS_AS: &str = "NwhostJoinsAs";

impl Saving<'_> {
    /// A player's character as a file, but for its database.
    pub fn character_file(self, id: ObjectId) -> Option<Gff> {
        let mut character = self.to_blueprint(id, false)?;
        for &slot in ObjectKind::Creature.slots() {
            character.events.set(slot, self.objects.event_script(id, slot).unwrap_or_default());
        }
        let mut root = self.tables.files()?.write_object(&character)?.root.without(&STATE);
        root.set("IsPC", Field::Byte(1));
        root.set("IsDM", Field::Byte(self.objects.is_dungeon_master(id).into()));
        root.set(JOINS_AS, Field::String(self.objects.character_name(id)?));
        Some(Gff { kind: "BIC ".into(), root })
    }
}

impl Tables {
    /// The character in a file, if it is the one that joins under a name. A server's goes by its first or whole name.
    /// A file that holds nobody's character is an error.
    pub fn character_in(&self, file: &Gff, name: &[u8]) -> Result<Option<Blueprint>, String> {
        let given = file.root.text(JOINS_AS);
        if given.is_some_and(|given| **given != *name) {
            return Ok(None);
        }
        let is_named = given.is_some() || file.root.field("FirstName").is_some();
        let character = self.read_object(file).filter(|it| is_named && it.kind == ObjectKind::Creature);
        let mut character = character.ok_or("it holds no character")?;
        if file.root.field("WalkRate").is_none() {
            character.creature.speed = Speed::Player;
        }
        Ok((given.is_some() || *character.name == *name || character.full_name() == name)
            .then_some(character))
    }
}

impl Blueprint {
    /// A saved character, with what its file does not decide taken from the player's description.
    pub(super) fn played_as(mut self, described: Self) -> Self {
        (self.creature.sight, self.creature.hearing) = (described.creature.sight, described.creature.hearing);
        let variables = [described.variables, self.variables].concat();
        Self { name: described.name, faction: Faction::PLAYERS, events: described.events, variables, ..self }
    }
}
