//! Conversions between types, and between units.

use nwhost_host::routine;
use nwhost_types::ObjectId;

/// The nearest float to an int.
#[routine(inline)]
fn int_to_float(value: i32) -> f32 {
    value as f32
}

/// A float rounded toward zero. One that no int can hold gives the lowest int, as on x86.
#[routine(inline)]
fn float_to_int(value: f32) -> i32 {
    if value.abs() < 2_147_483_648.0 { value as i32 } else { i32::MIN }
}

/// An int in decimal.
#[routine(inline)]
fn int_to_string(value: i32) -> String {
    itoa::Buffer::new().format(value).into()
}

/// An int as `0x` and eight hexadecimal digits.
#[routine]
fn int_to_hex_string(value: i32) -> String {
    format!("{value:#010x}")
}

/// A float in decimal, padded with spaces to a width of up to 18, with up to 9 decimals.
#[routine]
pub(crate) fn float_to_string(value: f32, width: i32, decimals: i32) -> String {
    let (width, decimals) = (width.clamp(0, 18) as usize, decimals.clamp(0, 9) as usize);
    if value.is_nan() { format!("{:>width$}", "nan") } else { format!("{value:width$.decimals$}") }
}

/// The whole number that a string starts with, or 0. One too large for an int wraps.
#[routine]
fn string_to_int(text: &[u8]) -> i32 {
    let (negative, rest) = split_sign(skip_space(text));
    let append = |value: i32, digit: &u8| value.wrapping_mul(10).wrapping_add((digit - b'0').into());
    let magnitude = digits(rest).iter().fold(0, append);
    if negative { magnitude.wrapping_neg() } else { magnitude }
}

/// The decimal number that a string starts with, or 0.0. It may have an exponent.
#[routine]
fn string_to_float(text: &[u8]) -> f32 {
    let text = skip_space(text);
    let mut rest = split_sign(text).1;
    rest = &rest[digits(rest).len()..];
    if let [b'.', fraction @ ..] = rest {
        rest = &fraction[digits(fraction).len()..];
    }
    if let [b'e' | b'E', exponent @ ..] = rest
        && let (_, exponent @ [b'0'..=b'9', ..]) = split_sign(exponent)
    {
        rest = &exponent[digits(exponent).len()..];
    }
    let number = str::from_utf8(&text[..text.len() - rest.len()]).ok();
    number.and_then(|number| number.parse::<f64>().ok()).unwrap_or(0.0) as f32
}

/// An object's id in hexadecimal.
#[routine]
pub(crate) fn object_to_string(object: ObjectId) -> String {
    format!("{:x}", object.0)
}

/// The object whose id a string gives in hexadecimal. We take any other text for `OBJECT_INVALID`.
#[routine]
pub(crate) fn string_to_object(text: &[u8]) -> Option<ObjectId> {
    let hex = str::from_utf8(text.strip_prefix(b"0x").unwrap_or(text)).ok()?;
    u32::from_str_radix(hex, 16).ok().map(ObjectId)
}

/// An object's id as an int.
#[routine]
fn object_to_int(object: ObjectId) -> i32 {
    object.0.cast_signed()
}

/// The object with this id, which may not exist.
#[routine]
fn int_to_object(id: i32) -> ObjectId {
    ObjectId(id.cast_unsigned())
}

/// Feet as metres.
#[routine]
fn feet_to_meters(feet: f32) -> f32 {
    feet * 0.3048
}

/// Yards as metres.
#[routine]
fn yards_to_meters(yards: f32) -> f32 {
    yards * 0.9144
}

/// Rounds as seconds. A round is 6 seconds in every module.
#[routine]
fn rounds_to_seconds(rounds: i32) -> f32 {
    rounds as f32 * 6.0
}

/// Turns as seconds. A turn is 60 seconds in every module.
#[routine]
fn turns_to_seconds(turns: i32) -> f32 {
    turns as f32 * 60.0
}

/// Skips what C's `isspace` accepts.
fn skip_space(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).count()..]
}

/// Whether a number is negative, and the text after its sign.
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn digits(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()]
}
