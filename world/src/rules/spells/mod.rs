//! Spells: choosing, casting and resisting them.

mod casting;
mod hooks;
mod projectiles;
mod resistance;
mod sources;
mod talents;

use nwhost_types::{Dialect, Effect, EffectPart, Location, ObjectId, ResRef};
pub use resistance::SpellCheck;
pub use sources::CastSource;
pub use talents::Exclusions;

use crate::{Cause, Goal, ObjectKind, Objects, Tables};

/// A spell that an object has been told to cast.
#[derive(Clone, Copy, Debug)]
pub struct SpellOrder {
    pub spell: i32,
    pub goal: Goal,
    pub source: CastSource,
    /// A `METAMAGIC_*`, unless any will do.
    pub metamagic: Option<i32>,
    pub instant: bool,
    /// A `PROJECTILE_PATH_TYPE_*`.
    pub path: i32,
    /// Whether the spell is on its way, and its caster is recovering.
    pub is_released: bool,
}

/// A spell as it was cast. The caster keeps its last, and an area of effect the one that made it.
#[derive(Clone, Copy, Debug)]
pub struct Casting {
    pub spell: i32,
    pub target: ObjectId,
    pub location: Location,
    pub metamagic: i32,
    /// A `CLASS_TYPE_*`, if the spell was one of a class's.
    pub class: Option<i32>,
    pub caster_level: i32,
    pub spell_level: i32,
    pub dc: i32,
    pub item: ObjectId,
    pub feat: Option<i32>,
    pub is_spontaneous: bool,
    pub is_instant: bool,
    /// The script that NWNX has it run, in place of the spell's own.
    pub script: Option<ResRef>,
}

impl SpellOrder {
    pub fn new(spell: i32, goal: Goal, source: CastSource) -> Self {
        Self { spell, goal, source, metamagic: None, instant: false, path: 0, is_released: false }
    }

    /// The order as one that needs no spell. EE then ignores its metamagic (measured by OpenWinter).
    pub fn cheated(self, dialect: Dialect) -> Self {
        let metamagic = self.metamagic.filter(|_| dialect == Dialect::Nwn2);
        Self { source: CastSource::Free(None), metamagic, ..self }
    }
}

impl Objects {
    pub fn casting(&self, id: ObjectId) -> Option<&Casting> {
        self.last_event(id).casting.as_deref()
    }

    /// An effect that a script on an object builds. In a spell's script or an area of effect's, it is that spell's.
    #[inline]
    pub fn new_effect(&self, part: EffectPart, maker: ObjectId, cause: &Cause) -> Effect {
        let is_aura = self.kind(maker) == Some(ObjectKind::AreaOfEffect);
        let mut effect =
            Effect::new(part, self.zone(maker).filter(|_| is_aura).map_or(maker, |zone| zone.creator));
        let is_spell = is_aura || matches!(cause, Cause::Spell(caster) if *caster == maker);
        if let Some(casting) = is_spell.then(|| self.casting(maker)).flatten() {
            (effect.spell, effect.caster_level) = (casting.spell, casting.caster_level);
        }
        effect
    }

    pub fn remember_casting(&mut self, id: ObjectId, casting: Casting) {
        self.existing(id).last.get_or_insert_default().casting = Some(Box::new(casting));
    }
}

impl Tables {
    pub fn spell_of_feat(&self, feat: i32) -> Option<i32> {
        self.int("feat", feat, "SPELLID")
    }

    /// A spell's level for those who have it from no class.
    fn innate_level(&self, spell: i32) -> Option<i32> {
        self.int("spells", spell, "Innate").map(|level| level.clamp(0, 100))
    }

    /// A `SPELL_SCHOOL_*`.
    fn spell_school(&self, spell: i32) -> i32 {
        let letter =
            self.text("spells", spell, "School").and_then(|text| text.first().map(u8::to_ascii_uppercase));
        (1..).zip(b"ACDEVINT").find(|school| Some(*school.1) == letter).map_or(0, |school| school.0)
    }
}
