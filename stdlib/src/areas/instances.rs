//! Creating and destroying areas, and their sky, fog, light and weather.

use nwhost_host::{Host, routine};
use nwhost_types::{ObjectId, Value};
use nwhost_world::Attribute;
use nwhost_world::constants::*;

use crate::helpers::area_or_callers;

const FOG_COLORS: [Attribute; 2] = [Attribute::SunFogColor, Attribute::MoonFogColor];
const FOG_AMOUNTS: [Attribute; 2] = [Attribute::SunFogAmount, Attribute::MoonFogAmount];

/// Builds one of the module's areas again as it began. Its doors and triggers find their targets by tag, newest first.
#[routine]
fn create_area(host: &mut Host, resref: &[u8], tag: &[u8], name: &[u8]) -> Option<ObjectId> {
    host.world.create_area(host.world.objects.resref(resref), tag, name)
}

/// Copies an area as it is now, with its variables and all in it but parties of players and areas of effect.
#[routine]
fn copy_area(host: &mut Host, area: ObjectId, tag: &[u8], name: &[u8]) -> Option<ObjectId> {
    host.world.copy_area(area, tag, name)
}

/// Builds an area again as it began.
#[routine]
fn create_instanced_area_from_source(host: &mut Host, area: ObjectId) -> Option<ObjectId> {
    let resref = host.world.objects.area_plan(area)?.resref;
    create_area(host, resref.as_bytes(), b"", b"")
}

/// Removes an area with all in it, once the script has ended, and gives 1. Refuses with 0 for no area,
/// -1 for the starting area, and -2 for one with players.
#[routine]
fn destroy_area(host: &mut Host, area: ObjectId) -> i32 {
    host.world.destroy_area(area).map_or_else(|refusal| refusal as i32, |()| 1)
}

/// Whether players may not rest in an area.
#[routine]
fn get_area_no_rest_flag(host: &Host, area: ObjectId) -> Option<i32> {
    read(host, area, Some(Attribute::NoRest))
}

/// Forbids or allows players' rest in an area.
#[routine]
fn set_area_no_rest_flag(host: &mut Host, forbidden: bool, area: ObjectId) {
    write(host, area, Some(Attribute::NoRest), forbidden.into());
}

/// An area's `SKYBOX_*`.
#[routine(stored)]
fn get_sky_box(host: &Host, area: ObjectId) -> Option<i32> {
    read(host, area, Some(Attribute::SkyBox))
}

/// Sets an area's `SKYBOX_*`.
#[routine(stored)]
fn set_sky_box(host: &mut Host, sky: i32, area: ObjectId) {
    write(host, area, Some(Attribute::SkyBox), sky);
}

/// The colour of an area's fog under the sun or the moon.
#[routine(stored)]
fn get_fog_color(host: &Host, fog: i32, area: ObjectId) -> Option<i32> {
    read(host, area, fogs(fog, FOG_COLORS).next())
}

/// Sets the colour of an area's fog at once, under the sun, the moon or both.
#[routine(stored)]
fn set_fog_color(host: &mut Host, fog: i32, color: i32, area: ObjectId, _fade: f32) {
    write(host, area, fogs(fog, FOG_COLORS), color);
}

/// How thick an area's fog is under the sun or the moon.
#[routine(stored)]
fn get_fog_amount(host: &Host, fog: i32, area: ObjectId) -> Option<i32> {
    read(host, area, fogs(fog, FOG_AMOUNTS).next())
}

/// Sets how thick an area's fog is, under the sun, the moon or both.
#[routine(stored)]
fn set_fog_amount(host: &mut Host, fog: i32, amount: i32, area: ObjectId) {
    write(host, area, fogs(fog, FOG_AMOUNTS), amount);
}

/// One of an area's `AREA_LIGHT_COLOR_*`.
#[routine(stored)]
fn get_area_light_color(host: &Host, which: i32, area: ObjectId) -> Option<i32> {
    read(host, area, light(which))
}

/// Sets one of an area's `AREA_LIGHT_COLOR_*` at once.
#[routine(stored)]
fn set_area_light_color(host: &mut Host, which: i32, color: i32, area: ObjectId, _fade: f32) {
    write(host, area, light(which), color);
}

/// An area's `WEATHER_*`, or -1. Approximation: it is clear until a script or the manifest says otherwise.
#[routine(dialect = Ee, stored)]
fn get_weather(host: &Host, area: ObjectId) -> i32 {
    host.world.objects.attribute(area, Attribute::Weather).unwrap_or(-1)
}

/// Sets the weather of an outdoor area, or given the module of all. The area's own settings mean clear weather.
#[routine(dialect = Ee, stored)]
fn set_weather(host: &mut Host, target: ObjectId, weather: i32) {
    if weather <= WEATHER_SNOW {
        host.world.set_weather(target, Attribute::Weather, weather);
    }
}

fn read(host: &Host, area: ObjectId, attribute: Option<Attribute>) -> Option<i32> {
    host.world.objects.attribute(area_or_callers(host, area), attribute?)
}

fn write(host: &mut Host, area: ObjectId, attributes: impl IntoIterator<Item = Attribute>, value: i32) {
    let area = area_or_callers(host, area);
    attributes.into_iter().for_each(|attribute| host.world.objects.set_attribute(area, attribute, value));
}

/// Declares the setters of an area's ambient sound, which only NWNX can read back.
macro_rules! ambient_sounds {
    ($($text:literal $name:ident: $attribute:ident, $what:literal;)*) => {$(
        #[doc = concat!("Sets ", $what, ", which NWNX can read back. The call is also logged.")]
        #[routine(stored)]
        fn $name(host: &mut Host, area: ObjectId, number: i32) {
            host.record($text, vec![Value::Object(area), Value::Int(number)]);
            host.world.objects.set_attribute(area, Attribute::$attribute, number);
        }
    )*};
}

ambient_sounds! {
    "AmbientSoundChangeDay" ambient_sound_change_day: DaySound, "an area's ambient sound by day";
    "AmbientSoundChangeNight" ambient_sound_change_night: NightSound, "an area's ambient sound by night";
    "AmbientSoundSetDayVolume" ambient_sound_set_day_volume: DayVolume, "the volume of an area's ambient sound by day";
    "AmbientSoundSetNightVolume" ambient_sound_set_night_volume: NightVolume, "the volume of an area's ambient sound by night";
}

/// The attributes that a `FOG_TYPE_*` names: 0 is both, 1 the sun's and 2 the moon's.
fn fogs(fog: i32, sun_and_moon: [Attribute; 2]) -> impl Iterator<Item = Attribute> {
    (1..)
        .zip(sun_and_moon)
        .filter(move |&(own, _)| fog == FOG_TYPE_ALL || fog == own)
        .map(|(_, attribute)| attribute)
}

pub(crate) fn light(which: i32) -> Option<Attribute> {
    Attribute::MoonAmbient.nth_until(Attribute::SunDiffuse, which)
}
