//! An area: its ARE file, and the GIT file that lists what stands in it. Its tiles are read when they are needed.

use std::sync::Arc;

use nwhost_formats::{ResourceType, Struct};
use nwhost_types::{Dialect, ResRef, Vector};
use nwhost_world::{AreaPlan, ObjectKind, Placement, Shared};

use super::objects::KINDS;
use super::{Catalog, UNWANTED, variables};

/// The most tiles on a side. The toolsets allow 32.
const MOST_TILES: i32 = 256;
/// The largest coordinate, in metres. Far beyond it, a float can no longer tell steps apart.
const FARTHEST: f32 = 10_000.0;

impl Catalog {
    /// Reads an area, or gives `None` if it has no ARE file. Without a GIT file it is empty.
    pub(super) fn area(&self, resref: ResRef) -> Result<Option<AreaPlan>, String> {
        let read = |kind| {
            self.resources.read(resref.as_bytes(), kind, |file| {
                Ok(file.gff(UNWANTED, self.resources.code_page())?.root)
            })
        };
        let Some(area) = read(ResourceType::ARE)? else { return Ok(None) };
        let contents = read(ResourceType::GIT)?.unwrap_or_default();

        let placements = KINDS.iter().flat_map(|files| {
            contents.list(files.list).iter().map(|object| self.placement(files.kind, object))
        });
        let mut attributes = Shared::default();
        for gff in [&area].into_iter().chain(contents.structure("AreaProperties")) {
            super::attributes::read(gff, ObjectKind::Area, &mut attributes);
        }
        let mut plan = AreaPlan {
            attributes,
            tag: area.text("Tag").cloned().unwrap_or_default(),
            name: self.name(&area, "Name").unwrap_or_default(),
            resref,
            size: ["Width", "Height"].map(|side| self.metres(&area, side)),
            // NWN2's tiles and terrain are of another kind.
            tileset: self
                .resref(&area, "Tileset")
                .filter(|_| self.resources.dialect == Dialect::Ee)
                .unwrap_or_default(),
            events: self.events(ObjectKind::Area, &area),
            variables: variables(&contents),
            objects: placements.collect(),
            ..AreaPlan::default()
        };
        plan.set_flags(area.int("Flags").unwrap_or(0));
        Ok(Some(plan))
    }

    fn metres(&self, area: &Struct, side: &str) -> f32 {
        let tiles = area.int(side).unwrap_or(MOST_TILES).clamp(1, MOST_TILES);
        // We assume that NWN2's terrain has a border of 80 m on each side, which its size leaves out.
        let has_border = self.resources.dialect == Dialect::Nwn2 && area.flag("HasTerrain") == Some(true);
        10.0 * (tiles + if has_border { 16 } else { 0 }) as f32
    }

    fn placement(&self, kind: ObjectKind, gff: &Struct) -> Placement {
        let (position, facing) = match gff.field("X") {
            // We assume that a bearing of 0 faces north.
            Some(_) => (vector(gff, ["X", "Y", "Z"]), coordinate(gff, "Bearing").to_degrees() + 90.0),
            None => {
                let direction = vector(gff, ["XOrientation", "YOrientation", "ZOrientation"]);
                (vector(gff, ["XPosition", "YPosition", "ZPosition"]), direction.angle())
            }
        };
        Placement { blueprint: Arc::new(self.object(kind, gff)), position, facing: facing.rem_euclid(360.0) }
    }
}

pub(super) fn vector(gff: &Struct, labels: [&str; 3]) -> Vector {
    let [x, y, z] = labels.map(|label| coordinate(gff, label));
    Vector::new(x, y, z)
}

pub(super) fn coordinate(gff: &Struct, label: &str) -> f32 {
    gff.float(label).unwrap_or(0.0).clamp(-FARTHEST, FARTHEST)
}
