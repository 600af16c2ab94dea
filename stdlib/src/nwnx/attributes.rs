//! The functions of the Area, Store and Encounter plugins that only read or write one of an object's attributes.

use nwhost_host::{Host, nwnx};
use nwhost_types::ObjectId;
use nwhost_world::Attribute;

/// Declares a plugin's getters, with their answer for other objects, and its setters. A setter ignores a number that is
/// outside its row's range, as the plugin does.
macro_rules! attributes {
    ($plugin:ident or $otherwise:literal: $(
        $(#[$doc:meta])*
        $attribute:ident: $get:ident $(, $set:ident($type:ty $(: $range:expr)?))? => $flags:tt;
    )*) => {$(
        attributes!(@get $plugin $otherwise $(#[$doc])* $attribute $get $flags);
        $(attributes!(@set $plugin $attribute $set $type, $flags $($range)?);)?
    )*};
    (@get $plugin:ident $otherwise:literal $(#[$doc:meta])* $attribute:ident $get:ident [$($support:ident)? $(; logged)?]) => {
        $(#[$doc])*
        #[nwnx($plugin $(, $support)?)]
        fn $get(host: &Host, object: ObjectId) -> i32 {
            host.world.objects.attribute(object, Attribute::$attribute).unwrap_or($otherwise)
        }
    };
    (@set $plugin:ident $attribute:ident $set:ident $type:ty, [$($support:ident)? $(; $logged:ident)?] $($range:expr)?) => {
        #[nwnx($plugin $(, $support)? $(, $logged)?)]
        fn $set(host: &mut Host, object: ObjectId, value: $type) -> Option<()> {
            $(($range).contains(&value).then_some(())?;)?
            host.world.objects.set_attribute(object, Attribute::$attribute, value.into());
            Some(())
        }
    };
}

attributes! {
    Area or 0:
    PlayerVersusPlayer: get_pvp_setting, set_pvp_setting(i32: 0..=3) => [];
    NoRest: get_no_resting_allowed, set_no_resting_allowed(bool) => [];
    SpotModifier: get_area_spot_modifier, set_area_spot_modifier(i32) => [; logged];
    ListenModifier: get_area_listen_modifier, set_area_listen_modifier(i32) => [; logged];
    WindPower: get_wind_power, set_wind_power(i32: 0..=2) => [stored; logged];
    ShadowOpacity: get_shadow_opacity, set_shadow_opacity(i32: 0..=100) => [stored; logged];
    DaySound: get_ambient_sound_day => [stored];
    NightSound: get_ambient_sound_night => [stored];
    DayVolume: get_ambient_sound_day_volume => [stored];
    NightVolume: get_ambient_sound_night_volume => [stored];
}

attributes! {
    Store or -1:
    MarkUp: get_mark_up, set_mark_up(i32: 1..=1000) => [];
    MarkDown: get_mark_down, set_mark_down(i32: 0..=100) => [];
    BlackMarket: get_black_market, set_black_market(bool) => [; logged];
    StolenMarkDown: get_black_market_mark_down, set_black_market_mark_down(i32: 0..=100) => [; logged];
}

attributes! {
    Encounter or 0:
    PlayerOnly: get_player_triggered_only, set_player_triggered_only(bool) => [];
    Resets: get_can_reset, set_can_reset(bool) => [];
    /// A new time does not change a reset that is already due.
    ResetSeconds: get_reset_time, set_reset_time(i32: 0..) => [];
    FewestCreatures: get_min_num_spawned => [];
    MostCreatures: get_max_num_spawned => [];
}
