//! Routines that only change what players see or hear. A call is logged with its arguments, and does nothing else.
//! A routine belongs here only if no script can read its effect back: `SetFogColor` has `GetFogColor`, so it does not.

#[rustfmt::skip]
pub(crate) const NAMES: &[&str] = &[
    // Sound and music.
    "PlaySound", "PlaySoundByStrRef", "PlayVoiceChat",
    "SoundObjectPlay", "SoundObjectStop", "SoundObjectSetVolume",
    "MusicBackgroundPlay", "MusicBackgroundStop", "MusicBackgroundSetDelay", "MusicBattlePlay", "MusicBattleStop",
    "AmbientSoundPlay", "AmbientSoundStop",
    "StartAudioStream", "StopAudioStream", "SetAudioStreamPaused", "SetAudioStreamVolume", "SeekAudioStream",

    // The camera and the screen.
    "SetCameraFacing", "SetCameraMode", "SetCameraHeight", "SetCameraLimits", "SetCameraFlags", "AttachCamera",
    "StoreCameraFacing", "RestoreCameraFacing", "LockCameraPitch", "LockCameraDistance", "LockCameraDirection",
    "FadeFromBlack", "FadeToBlack", "StopFade", "BlackScreen", "DayToNight", "NightToDay", "SetAreaTransitionBMP",
    "Vibrate",

    // Text and panels.
    "FloatingTextStringOnCreature", "FloatingTextStrRefOnCreature", "SendMessageToPCByStrRef", "PostString",
    "DebugPostString", "SetNoticeText", "SetObjectTextBubbleOverride",
    "PopUpGUIPanel", "PopUpDeathGUIPanel", "SetPanelButtonFlash", "SetGuiPanelDisabled", "OpenInventory",
    "SetMapPinEnabled", "SetEffectIconFlashing", "SetObjectHiliteColor", "SetObjectMouseCursor", "UnlockAchievement",
    "SetSpellTargetingData", "SetEnterTargetingModeData", "SetCommandingPlayer",

    // NWN2's screens.
    "DisplayGuiScreen", "CloseGUIScreen", "DisplayMessageBox", "DisplayInputBox", "ShowWorldMap", "SetPlayerGUIHidden",
    "SetGUIObjectHidden", "SetGUIObjectDisabled", "SetGUIObjectText", "SetGUITexture", "SetGUIProgressBarPosition",
    "SetLocalGUIVariable", "SetGlobalGUIVariable", "SetScrollBarRanges", "SetScrollBarValue",
    "ClearListBox", "AddListBoxRow", "RemoveListBoxRow", "ModifyListBoxRow", "SetListBoxRowSelected",

    // Rendering.
    "RecomputeStaticLighting", "SetAreaWind", "SetTextureOverride", "ReplaceObjectTexture", "ReplaceObjectAnimation",
    "SetMaterialShaderUniformInt", "SetMaterialShaderUniformVec4", "ResetMaterialShaderUniforms",
    "SetShaderUniformFloat", "SetShaderUniformInt", "SetShaderUniformVec",
    "ReloadAreaGrass", "ReloadAreaBorder", "SetAreaGrassOverride", "RemoveAreaGrassOverride",
    "SetAreaDefaultGrassDisabled", "SetAreaTileBorderDisabled",
    "SetFog", "SetNWN2Fog", "ResetNWN2Fog", "SetLightActive", "SetRenderWaterInArea", "SetLookAtTarget",
    "SpawnBloodHit", "SpawnSpellProjectile", "SpawnItemProjectile",

    // NWN2's models and poses.
    "MountObject", "DismountObject", "RemoveSEFFromObject", "SetOrientOnDialog",

    // Outside the game world.
    "Clear2DACache",
    "DoSinglePlayerAutoSave", "SpawnScriptDebugger",
    "PackCampaignDatabase", "NWNXSetInt", "NWNXSetFloat", "NWNXSetString",
];
