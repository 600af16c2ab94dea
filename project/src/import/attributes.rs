//! The fields of the world's table of attributes, in both directions.

use nwhost_formats::{Field, Struct};
use nwhost_types::Dialect;
use nwhost_world::{Attribute, Attributes, Definition, ObjectKind, Shared, Storage};

use super::export::{byte, dword, word};

pub(super) fn read(gff: &Struct, kind: ObjectKind, attributes: &mut Shared<Attributes>) {
    for (axis, label) in [(Attribute::ScaleX, "x"), (Attribute::ScaleY, "y"), (Attribute::ScaleZ, "z")] {
        if let Some(scale) =
            gff.structure("ModelScale").and_then(|scale| scale.float(label)).filter(|&scale| scale != 1.0)
        {
            attributes.set_number(axis, scale.to_bits().cast_signed());
        }
    }
    if kind == ObjectKind::Area
        && let Some(metres) = gff.float("FogClipDist")
    {
        attributes.set_number(Attribute::FogClipDistance, metres.to_bits().cast_signed());
    }
    for (attribute, &Definition { storage, label, .. }) in stored_attributes(kind) {
        let number = match storage {
            Storage::Text | Storage::ResRef => {
                let text = gff.text(label).filter(|text| !text.is_empty());
                text.into_iter().for_each(|text| attributes.set_text(attribute, text.clone()));
                continue;
            }
            Storage::Model => gff.int(&format!("x{label}")).or_else(|| gff.int(label)),
            Storage::Color => gff.int(label).map(swap_red_and_blue),
            _ => gff.int(label),
        };
        if let Some(number) = number.filter(|&number| number != attributes.number(attribute)) {
            attributes.set_from_blueprint(attribute, number);
        }
    }
}

/// Writes an object's attributes, less the models and colours that an item does not have, and the other game's fields.
pub(super) fn write(gff: &mut Struct, kind: ObjectKind, attributes: &Attributes, dialect: Dialect) {
    let foreign = if dialect == Dialect::Ee { Attribute::SubraceRow } else { Attribute::Subrace };
    for (attribute, &Definition { storage, label, default, .. }) in stored_attributes(kind) {
        let number = attributes.number(attribute);
        let is_foreign = attribute == foreign
            || dialect == Dialect::Ee
                && (Attribute::ScriptHidden..=Attribute::PartyMotto).contains(&attribute);
        if is_foreign || kind == ObjectKind::Item && number == default && number == 0 {
            continue;
        }
        let field = match storage {
            Storage::Text => Field::String(attributes.text(attribute).into()),
            Storage::ResRef => Field::ResRef(attributes.text(attribute).into()),
            Storage::Flag | Storage::Byte | Storage::Rating | Storage::Model => byte(number),
            Storage::Word => word(number),
            Storage::Int => Field::Int(number),
            Storage::Dword => dword(number),
            Storage::Color => dword(swap_red_and_blue(number)),
        };
        gff.set(label, field);
        if storage == Storage::Model {
            gff.set(&format!("x{label}"), word(number));
        }
    }
}

fn stored_attributes(kind: ObjectKind) -> impl Iterator<Item = (Attribute, &'static Definition)> {
    let all = Attribute::of(kind).map(|attribute| (attribute, attribute.definition()));
    all.filter(|(_, definition)| !definition.label.is_empty())
}

fn swap_red_and_blue(color: i32) -> i32 {
    (color.cast_unsigned().swap_bytes() >> 8).cast_signed()
}
