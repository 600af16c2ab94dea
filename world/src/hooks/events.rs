//! The events that are raised. A subscription to any other is listed in a run's summary.

/// How the scripts of an event run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookKind {
    /// It has a `_BEFORE`, which may skip the step, and an `_AFTER`.
    Skippable,
    /// It has a `_BEFORE` and an `_AFTER`, and NWNX takes no notice of a skip.
    Fixed,
    /// It comes once, before its step, and its name has no ending.
    Single,
    /// It is no event of the Events plugin, and cannot be subscribed to.
    OtherPlugin,
}

macro_rules! hook_events {
    ($($kind:ident $variant:ident = $name:literal,)*) => {
        named_enum! {
            /// An event of NWNX's. Its name lacks `NWNX_ON_`, and `_BEFORE` or `_AFTER`.
            pub enum HookEvent { $($variant = $name,)* }
        }

        impl HookEvent {
            pub fn kind(self) -> HookKind {
                [$(HookKind::$kind),*][self as usize]
            }
        }
    };
}

hook_events! {
    // Players' connections.
    Skippable ClientConnect = "CLIENT_CONNECT",
    Fixed ElcValidateCharacter = "ELC_VALIDATE_CHARACTER",
    Skippable ServerCharacterSave = "SERVER_CHARACTER_SAVE",
    Skippable ClientExportCharacter = "CLIENT_EXPORT_CHARACTER",
    Fixed ClientDisconnect = "CLIENT_DISCONNECT",
    Fixed ServerSendArea = "SERVER_SEND_AREA",
    // What players do in their clients.
    Skippable InputWalkToWaypoint = "INPUT_WALK_TO_WAYPOINT",
    Skippable InputDropItem = "INPUT_DROP_ITEM",
    Skippable InputEmote = "INPUT_EMOTE",
    Skippable InputTogglePause = "INPUT_TOGGLE_PAUSE",
    Skippable ItemInventoryOpen = "ITEM_INVENTORY_OPEN",
    Skippable ItemInventoryClose = "ITEM_INVENTORY_CLOSE",
    Skippable Quickchat = "QUICKCHAT",
    Skippable InventoryOpen = "INVENTORY_OPEN",
    Skippable PvpAttitudeChange = "PVP_ATTITUDE_CHANGE",
    Skippable MapPinAddPin = "MAP_PIN_ADD_PIN",
    Skippable MapPinChangePin = "MAP_PIN_CHANGE_PIN",
    Skippable MapPinDestroyPin = "MAP_PIN_DESTROY_PIN",
    Skippable BarterStart = "BARTER_START",
    Skippable BarterAddItem = "BARTER_ADD_ITEM",
    Fixed InputKeyboard = "INPUT_KEYBOARD",
    Fixed BarterEnd = "BARTER_END",
    Fixed ExamineObject = "EXAMINE_OBJECT",
    Fixed JournalOpen = "JOURNAL_OPEN",
    Fixed JournalClose = "JOURNAL_CLOSE",
    Fixed CharacterSheetOpen = "CHARACTER_SHEET_OPEN",
    Fixed CharacterSheetClose = "CHARACTER_SHEET_CLOSE",
    // Parties and associates.
    Skippable PartyInvite = "PARTY_INVITE",
    Skippable PartyAcceptInvitation = "PARTY_ACCEPT_INVITATION",
    Skippable PartyRejectInvitation = "PARTY_REJECT_INVITATION",
    Skippable PartyLeave = "PARTY_LEAVE",
    Skippable PartyKick = "PARTY_KICK",
    Skippable PartyTransferLeadership = "PARTY_TRANSFER_LEADERSHIP",
    Skippable PossessFamiliar = "POSSESS_FAMILIAR",
    Skippable UnpossessFamiliar = "UNPOSSESS_FAMILIAR",
    Fixed AddAssociate = "ADD_ASSOCIATE",
    Fixed RemoveAssociate = "REMOVE_ASSOCIATE",
    // Items and gold.
    Skippable UseItem = "USE_ITEM",
    Skippable ValidateUseItem = "VALIDATE_USE_ITEM",
    Skippable ValidateItemEquip = "VALIDATE_ITEM_EQUIP",
    Skippable ItemEquip = "ITEM_EQUIP",
    Skippable ItemUnequip = "ITEM_UNEQUIP",
    Skippable ItemAcquire = "ITEM_ACQUIRE",
    Skippable ItemDestroyObject = "ITEM_DESTROY_OBJECT",
    Skippable ItemDecrementStacksize = "ITEM_DECREMENT_STACKSIZE",
    Skippable ItemSplit = "ITEM_SPLIT",
    Skippable ItemMerge = "ITEM_MERGE",
    Skippable ItemUseLore = "ITEM_USE_LORE",
    Skippable ItemPayToIdentify = "ITEM_PAY_TO_IDENTIFY",
    Skippable ItemScrollLearn = "ITEM_SCROLL_LEARN",
    Skippable InventoryAddItem = "INVENTORY_ADD_ITEM",
    Skippable InventoryAddGold = "INVENTORY_ADD_GOLD",
    Skippable InventoryRemoveGold = "INVENTORY_REMOVE_GOLD",
    Skippable StoreRequestBuy = "STORE_REQUEST_BUY",
    Skippable StoreRequestSell = "STORE_REQUEST_SELL",
    Fixed InventoryRemoveItem = "INVENTORY_REMOVE_ITEM",
    // Orders and actions.
    Skippable ObjectLock = "OBJECT_LOCK",
    Skippable ObjectUnlock = "OBJECT_UNLOCK",
    Skippable ObjectUse = "OBJECT_USE",
    Skippable PlaceableOpen = "PLACEABLE_OPEN",
    Skippable InputAttackObject = "INPUT_ATTACK_OBJECT",
    Skippable InputCastSpell = "INPUT_CAST_SPELL",
    Skippable UseFeat = "USE_FEAT",
    Skippable UseSkill = "USE_SKILL",
    Skippable DecrementRemainingFeatUses = "DECREMENT_REMAINING_FEAT_USES",
    Skippable CreatureJumpToPoint = "CREATURE_JUMP_TO_POINT",
    Skippable CreatureJumpToObject = "CREATURE_JUMP_TO_OBJECT",
    Skippable HealerKit = "HEALER_KIT",
    Fixed PlaceableClose = "PLACEABLE_CLOSE",
    // Traps.
    Skippable TrapDisarm = "TRAP_DISARM",
    Skippable TrapExamine = "TRAP_EXAMINE",
    Skippable TrapFlag = "TRAP_FLAG",
    Skippable TrapRecover = "TRAP_RECOVER",
    Skippable TrapSet = "TRAP_SET",
    Skippable TrapEnter = "TRAP_ENTER",
    // Modes and fights.
    Skippable StealthEnter = "STEALTH_ENTER",
    Skippable StealthExit = "STEALTH_EXIT",
    Skippable DetectEnter = "DETECT_ENTER",
    Skippable DetectExit = "DETECT_EXIT",
    Skippable BroadcastAttackOfOpportunity = "BROADCAST_ATTACK_OF_OPPORTUNITY",
    Skippable CombatAttackOfOpportunity = "COMBAT_ATTACK_OF_OPPORTUNITY",
    Skippable Disarm = "DISARM",
    Single CombatModeOn = "COMBAT_MODE_ON",
    Single CombatModeOff = "COMBAT_MODE_OFF",
    Fixed AttackTargetChange = "ATTACK_TARGET_CHANGE",
    Fixed CombatDrBroken = "COMBAT_DR_BROKEN",
    Fixed CombatEnter = "COMBAT_ENTER",
    Fixed CombatExit = "COMBAT_EXIT",
    Fixed StartCombatRound = "START_COMBAT_ROUND",
    // Spells and effects.
    Skippable BroadcastCastSpell = "BROADCAST_CAST_SPELL",
    Skippable CastSpell = "CAST_SPELL",
    Skippable DecrementSpellCount = "DECREMENT_SPELL_COUNT",
    Skippable Heal = "HEAL",
    Skippable Polymorph = "POLYMORPH",
    Skippable Unpolymorph = "UNPOLYMORPH",
    Fixed SpellInterrupted = "SPELL_INTERRUPTED",
    Fixed SpellFailed = "SPELL_FAILED",
    Fixed EffectApplied = "EFFECT_APPLIED",
    Fixed EffectRemoved = "EFFECT_REMOVED",
    // Experience and levels.
    Skippable SetExperience = "SET_EXPERIENCE",
    Skippable ClientLevelUpBegin = "CLIENT_LEVEL_UP_BEGIN",
    Fixed LevelUp = "LEVEL_UP",
    Fixed LevelUpAutomatic = "LEVEL_UP_AUTOMATIC",
    Fixed LevelDown = "LEVEL_DOWN",
    // The calendar.
    Single CalendarHour = "CALENDAR_HOUR",
    Single CalendarDay = "CALENDAR_DAY",
    Single CalendarMonth = "CALENDAR_MONTH",
    Single CalendarYear = "CALENDAR_YEAR",
    Single CalendarDawn = "CALENDAR_DAWN",
    Single CalendarDusk = "CALENDAR_DUSK",
    // Dungeon masters.
    Skippable DmGiveGold = "DM_GIVE_GOLD",
    Skippable DmGiveXp = "DM_GIVE_XP",
    Skippable DmGiveLevel = "DM_GIVE_LEVEL",
    Skippable DmGiveAlignment = "DM_GIVE_ALIGNMENT",
    Skippable DmGiveItem = "DM_GIVE_ITEM",
    Skippable DmSpawnObject = "DM_SPAWN_OBJECT",
    Skippable DmHeal = "DM_HEAL",
    Skippable DmKill = "DM_KILL",
    Skippable DmForceRest = "DM_FORCE_REST",
    Skippable DmToggleInvulnerable = "DM_TOGGLE_INVULNERABLE",
    Skippable DmToggleImmortal = "DM_TOGGLE_IMMORTAL",
    Skippable DmToggleLock = "DM_TOGGLE_LOCK",
    Skippable DmDisableTrap = "DM_DISABLE_TRAP",
    Skippable DmGoto = "DM_GOTO",
    Skippable DmPossess = "DM_POSSESS",
    Skippable DmJumpToPoint = "DM_JUMP_TO_POINT",
    Skippable DmJumpTargetToPoint = "DM_JUMP_TARGET_TO_POINT",
    Skippable DmJumpAllPlayersToPoint = "DM_JUMP_ALL_PLAYERS_TO_POINT",
    Skippable DmSetVariable = "DM_SET_VARIABLE",
    Skippable DmSetStat = "DM_SET_STAT",
    Skippable DmSetFaction = "DM_SET_FACTION",
    Skippable DmSetFactionReputation = "DM_SET_FACTION_REPUTATION",
    Skippable DmSetTime = "DM_SET_TIME",
    Skippable DmSetDate = "DM_SET_DATE",
    Skippable DmChangeDifficulty = "DM_CHANGE_DIFFICULTY",
    // Scripts.
    Skippable DebugRunScript = "DEBUG_RUN_SCRIPT",
    Skippable DebugRunScriptChunk = "DEBUG_RUN_SCRIPT_CHUNK",
    Skippable RunEventScript = "RUN_EVENT_SCRIPT",
    // The scripts of the Chat and Damage plugins.
    OtherPlugin Chat = "CHAT",
    OtherPlugin Damage = "DAMAGE",
    OtherPlugin Attack = "ATTACK",
}

impl HookEvent {
    /// The event that a script subscribes to.
    pub fn named(name: &[u8]) -> Option<Self> {
        let name = name.strip_prefix(b"NWNX_ON_")?;
        let stem = name.strip_suffix(b"_BEFORE").or(name.strip_suffix(b"_AFTER"));
        let is_named = |event: &Self| match event.kind() {
            HookKind::Skippable | HookKind::Fixed => stem == Some(event.name().as_bytes()),
            HookKind::Single => name == event.name().as_bytes(),
            HookKind::OtherPlugin => false,
        };
        Self::ALL.iter().copied().find(is_named)
    }

    /// The name that scripts subscribe to, for the first or the second of its phases.
    pub fn full_name(self, is_after: bool) -> String {
        let ending = match self.kind() {
            HookKind::Single | HookKind::OtherPlugin => "",
            _ if is_after => "_AFTER",
            _ => "_BEFORE",
        };
        format!("NWNX_ON_{}{ending}", self.name())
    }
}
