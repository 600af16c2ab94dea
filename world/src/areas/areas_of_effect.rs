//! The objects that an area-of-effect effect creates.

use std::sync::Arc;

use nwhost_types::{Bytes, Dialect, Duration, Effect, EffectPart, ObjectId, ResRef, Vector};

use self::Extent::{Circle, Wall};
use super::geometry::Outline;
use super::placement::Place;
use super::triggers::Zone;
use crate::{Blueprint, EventSlot, ObjectKind, Objects, Tables, World};

#[derive(Clone, Copy)]
enum Extent {
    /// Its radius.
    Circle(f32),
    /// Its width, which lies across the way it faces, and its depth.
    Wall(f32, f32),
}

/// By `AOE_*`, the tag, the extent, and the enter, heartbeat and exit scripts, as in NWN:EE's `vfx_persistent.2da`.
const ROWS: &[(&str, Extent, [&str; 3])] = &[
    ("VFX_PER_FOGACID", Circle(5.0), ["nw_s0_acidfoga", "nw_s0_acidfogc", "nw_s0_acidfogb"]),
    ("VFX_PER_FOGFIRE", Circle(5.0), ["nw_s0_incclouda", "nw_s0_inccloudc", "nw_s0_inccloudb"]),
    ("VFX_PER_FOGSTINK", Circle(6.7), ["nw_s0_stinkclda", "nw_s0_stinkcldc", ""]),
    ("VFX_PER_FOGKILL", Circle(5.0), ["nw_s0_cloudkilla", "nw_s0_cloudkillc", "nw_s0_cloudkillb"]),
    ("VFX_PER_FOGMIND", Circle(5.0), ["nw_s0_mindfoga", "", "nw_s0_mindfogb"]),
    ("VFX_PER_WALLFIRE", Wall(10.0, 2.0), ["nw_s0_wallfirea", "nw_s0_wallfirec", ""]),
    ("VFX_PER_WALLWIND", Wall(10.0, 1.0), ["", "", ""]),
    ("VFX_PER_WALLBLADE", Wall(10.0, 1.0), ["nw_s0_bladebara", "nw_s0_bladebarc", "nw_s0_bladebarb"]),
    ("VFX_PER_WEB", Circle(6.7), ["nw_s0_weba", "nw_s0_webc", "nw_s0_webb"]),
    ("VFX_PER_ENTANGLE", Circle(5.0), ["nw_s0_entanglea", "nw_s0_entanglec", "nw_s0_entangleb"]),
    ("VFX_PER_CHAOS", Circle(5.0), ["nw_s0_sphchaosa", "nw_s0_sphchaosc", "nw_s0_sphchaosb"]),
    ("VFX_PER_DARKNESS", Circle(6.7), ["nw_s0_darknessa", "", "nw_s0_darknessb"]),
    ("VFX_MOB_CIRCEVIL", Circle(3.3), ["nw_s0_circgooda", "", "nw_s0_circgoodb"]),
    ("VFX_MOB_CIRCGOOD", Circle(3.3), ["nw_s0_circevila", "", "nw_s0_circevilb"]),
    ("VFX_MOB_CIRCLAW", Circle(0.0), ["", "", ""]),
    ("VFX_MOB_CIRCCHAOS", Circle(0.0), ["", "", ""]),
    ("VFX_MOB_FEAR", Circle(4.0), ["nw_s1_aurafeara", "", ""]),
    ("VFX_MOB_BLINDING", Circle(4.0), ["nw_s1_aurablnda", "", ""]),
    ("VFX_MOB_UNEARTHLY", Circle(4.0), ["nw_s1_aurauneaa", "", ""]),
    ("VFX_MOB_MENACE", Circle(4.0), ["nw_s1_auramenca", "", ""]),
    ("VFX_MOB_UNNATURAL", Circle(4.0), ["nw_s1_auraunata", "", ""]),
    ("VFX_MOB_STUN", Circle(4.0), ["nw_s1_aurastuna", "", ""]),
    ("VFX_MOB_PROTECTION", Circle(4.0), ["nw_s1_auraprota", "", "nw_s1_auraprotb"]),
    ("VFX_MOB_FIRE", Circle(4.0), ["", "nw_s1_aurafirec", ""]),
    ("VFX_MOB_FROST", Circle(4.0), ["", "nw_s1_auracoldc", ""]),
    ("VFX_MOB_ELECTRICAL", Circle(4.0), ["", "nw_s1_auraelecc", ""]),
    ("VFX_PER_FOGGHOUL", Circle(1.65), ["nw_s0_ghoultcha", "", ""]),
    ("VFX_MOB_TYRANT_FOG", Circle(3.0), ["nw_s1_tyrantfga", "", ""]),
    ("VFX_PER_STORM", Circle(10.0), ["", "nw_s0_stormvenc", ""]),
    ("VFX_PER_INVIS_SPHERE", Circle(5.0), ["nw_s0_invspha", "", "nw_s0_invsphb"]),
    ("VFX_MOB_SILENCE", Circle(4.0), ["nw_s0_silencea", "nw_s0_silencec", "nw_s0_silenceb"]),
    ("VFX_PER_DELAY_BLAST_FIREBALL", Circle(2.0), ["nw_s0_delfirea", "", ""]),
    ("VFX_PER_GREASE", Circle(6.0), ["nw_s0_greasea", "nw_s0_greasec", "nw_s0_greaseb"]),
    ("VFX_PER_CREEPING_DOOM", Circle(6.7), ["nw_s0_crpdooma", "nw_s0_crpdoomc", "nw_s0_crpdoomb"]),
    ("VFX_PER_EVARDS_BLACK_TENTACLES", Circle(5.0), ["nw_s0_evardsa", "nw_s0_evardsc", ""]),
    ("VFX_MOB_INVISIBILITY_PURGE", Circle(10.0), ["nw_s0_invpurgea", "", ""]),
    ("VFX_MOB_DRAGON_FEAR", Circle(10.0), ["nw_s1_dragfeara", "", ""]),
    ("VFX_CUSTOM", Circle(5.0), ["", "", ""]),
    ("VFX_PER_GLYPH", Circle(2.5), ["x2_s2_glphwarda", "", ""]),
    ("VFX_PER_FOGBEWILDERMENT", Circle(5.0), ["x2_s0_cldbewlda", "x2_s0_cldbewldc", ""]),
    ("VFX_PER_CAMOUFLAGE", Circle(6.0), ["x2_s0_vinemcama", "", "x2_s0_vinemcamb"]),
    ("VFX_MOB_BATTLETIDE", Circle(3.3), ["x2_s0_batttidea", "", "x2_s0_batttideb"]),
    ("VFX_PER_STONEHOLD", Circle(10.0), ["x2_s0_stneholda", "x2_s0_stneholdc", ""]),
    ("VFX_PER_VFX_OVERMIND", Circle(5.0), ["", "", ""]),
    ("VFX_MOB_HORRIFICAPPEARANCE", Circle(10.0), ["nw_s1_horrappra", "", ""]),
    ("VFX_MOB_TROGLODYTE_STENCH", Circle(10.0), ["nw_s1_trogstinka", "", ""]),
    ("VFX_MOB_NIGHTMARE_SMOKE", Circle(6.0), ["", "dla_s1_nmsmokec", ""]),
];

impl Objects {
    pub fn zone_duration(&self, id: ObjectId) -> Option<Duration> {
        self.get(id)?.zone.as_ref()?.duration
    }

    /// What is left of a temporary area of effect.
    pub fn zone_time_left_ms(&self, id: ObjectId) -> Option<u64> {
        let Duration::Temporary { duration_ms } = self.zone_duration(id)? else { return None };
        Some(duration_ms.saturating_sub(self.now_ms() - self.get(id)?.born_ms))
    }
}

impl Tables {
    /// The tag, the extent and the scripts of a row of the project's table, or without one of the stock table.
    fn area_of_effect_row(&self, row: i32) -> Option<(Bytes, Extent, [ResRef; 3])> {
        const LARGEST_METRES: f32 = 1000.0;
        let stock = usize::try_from(row).ok().and_then(|row| ROWS.get(row));
        let Some(table) = self.rules("vfx_persistent", stock.is_some()) else {
            return stock.map(|&(tag, extent, scripts)| {
                (tag.into(), extent, scripts.map(|it| self.resref(it.as_bytes())))
            });
        };
        let text = |column: &str| table.cell(row, column.as_bytes()).cloned();
        let metres =
            |column| table.float(row, column).filter(|&it| it > 0.0).map_or(0.0, |it| it.min(LARGEST_METRES));
        let is_wall = text("SHAPE").is_some_and(|shape| shape.eq_ignore_ascii_case(b"R"));
        let extent = if is_wall { Wall(metres("WIDTH"), metres("LENGTH")) } else { Circle(metres("RADIUS")) };
        let scripts = ["ONENTER", "HEARTBEAT", "ONEXIT"].map(|it| self.resref(&text(it).unwrap_or_default()));
        Some((text("LABEL")?, extent, scripts))
    }
}

impl World {
    /// Creates an area of effect. An empty script name stands for the row's own, and `****` for none.
    pub(crate) fn create_aura(
        &mut self,
        effect: &Effect,
        part: &EffectPart,
        place: Place,
        duration: Duration,
    ) -> Option<ObjectId> {
        let (label, extent, defaults) = self.tables.area_of_effect_row(part.ints[0])?;
        let scripts = [0, 1, 2].map(|index| self.objects.resref(part.string(index)));
        // An area does not count as a creator (Lexicon, EffectAreaOfEffect).
        let is_by_area = self.objects.kind(effect.creator) == Some(ObjectKind::Area);
        let creator = if is_by_area { ObjectId::INVALID } else { effect.creator };
        // Only NWN2 passes an effect's tag on to its object.
        let tag =
            effect.tag.as_deref().filter(|_| self.objects.dialect() == Dialect::Nwn2).unwrap_or_default();
        let mut blueprint = Blueprint { tag: label, ..Blueprint::new(ObjectKind::AreaOfEffect) };
        let slots = [EventSlot::Enter, EventSlot::Heartbeat, EventSlot::Exit];
        for ((slot, script), default) in slots.into_iter().zip(scripts).zip(defaults) {
            match script.as_bytes() {
                b"****" => {}
                b"" => blueprint.events.set(slot, default),
                _ => blueprint.events.set(slot, script),
            }
        }
        blueprint.faction = self.objects.get(creator).map_or(blueprint.faction, |creator| creator.faction);
        let outline = match extent {
            Circle(radius) => Outline::Circle(radius),
            Wall(width, depth) => {
                let ahead = Vector::from_angle(place.facing) * (depth / 2.0);
                let aside = Vector::from_angle(place.facing + 90.0) * (width / 2.0);
                Outline::Polygon(vec![ahead + aside, ahead - aside, (ahead + aside) * -1.0, aside - ahead])
            }
        };
        let id = self.lifecycle().instantiate(&Arc::new(blueprint), tag)?;
        self.objects.existing(id).zone.insert(Box::new(Zone::new(outline, creator))).duration =
            Some(duration);
        if let Some(&casting) = self.objects.casting(creator).filter(|casting| casting.spell == effect.spell)
        {
            self.objects
                .remember_casting(id, crate::Casting { caster_level: effect.caster_level, ..casting });
        }
        self.place_new(id, place);
        Some(id)
    }
}
