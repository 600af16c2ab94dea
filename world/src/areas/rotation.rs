//! Turning a whole area, as NWNX's Area plugin does.

use std::sync::Arc;

use nwhost_types::{ObjectId, Vector};

use super::geometry::on_floor;
use crate::{Place, Point, World};

/// Some quarter turns clockwise of a floor, after which its south-west corner is at the origin again.
#[derive(Clone, Copy)]
struct Rotation {
    quarters: u8,
    size: [f32; 2],
}

impl Rotation {
    fn offset(self, [x, y]: Point) -> Point {
        (0..self.quarters).fold([x, y], |[x, y], _| [y, -x])
    }

    fn position(self, Vector { x, y, z }: Vector) -> Vector {
        let ([x, y], [east, north]) = (self.offset([x, y]), self.offset(self.size));
        Vector::new(x - east.min(0.0), y - north.min(0.0), z)
    }

    /// The plugin loses a direction's signs in one quarter turn and in three, so most things then face wrongly.
    fn facing(self, degrees: f32) -> f32 {
        let Vector { x, y, .. } = Vector::from_angle(degrees);
        let direction = match self.quarters {
            1 => [y.abs(), x.abs()],
            2 => [-x, -y],
            _ => [-y.abs(), -x.abs()],
        };
        on_floor(direction).angle()
    }
}

impl World {
    /// Turns an area clockwise by one to three quarters, with all in it but players and those who serve them.
    pub fn rotate_area(&mut self, area: ObjectId, quarters: u8) -> Option<()> {
        let rotation = Rotation { quarters, size: self.objects.area(area)?.floor.size };
        let occupants = self.objects.occupants(area);
        for &id in &occupants {
            // A walker finds a new way, as after a change of speed.
            self.update_speed(id);
            self.stop_walking(id);
        }
        (0..quarters).try_for_each(|_| self.turn_floor(area))?;
        // All must stand in their new places before any is told of its move, or they would leave their triggers.
        for &id in &occupants {
            if self.factions().party_leader(id).is_none() {
                self.rotate_object(id, rotation);
            }
            let &crate::Object { kind, place, .. } = self.objects.get(id)?;
            let state = self.objects.area_mut(area)?;
            let position = state.floor.clamp(place.position);
            state.grid_mut(kind).insert(id, position, 0.0);
            self.objects.existing(id).place.position = position;
        }
        for id in occupants {
            let place = self.objects.existing(id).place;
            self.set_place(id, place);
        }
        Some(())
    }

    /// Gives an area's tiles, walls and sides one quarter turn.
    fn turn_floor(&mut self, area: ObjectId) -> Option<()> {
        let tiles = self.tiles().turn_tiles(area)?;
        let size @ [width, height] = self.objects.area(area)?.floor.size;
        self.objects.edit_area_plan(area, |plan| {
            plan.size = [height, width];
            for corner in plan.walls.iter_mut().flatten() {
                let Vector { x, y, .. } = Rotation { quarters: 1, size }.position(on_floor(*corner));
                *corner = [x, y];
            }
        })?;
        let state = self.objects.area_mut(area)?;
        state.resize(state.floor.relaid(state.own_plan.as_deref()?, tiles));
        Some(())
    }

    fn rotate_object(&mut self, id: ObjectId, rotation: Rotation) {
        let object = self.objects.existing(id);
        let Place { position, facing, .. } = object.place;
        (object.place.position, object.place.facing) = (rotation.position(position), rotation.facing(facing));
        let blueprint = Arc::clone(&object.blueprint);
        if !blueprint.polygon.is_empty() {
            self.objects.set_corners(id, blueprint.polygon.iter().map(|&it| rotation.offset(it)).collect());
        }
        self.objects.edit_encounter_list(id, |list| {
            for (position, facing) in &mut list.spawn_points {
                // The plugin turns these facings the other way.
                (*position, *facing) =
                    (rotation.position(*position), *facing + 90.0 * f32::from(rotation.quarters));
            }
        });
    }
}
