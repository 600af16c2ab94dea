#include "inc_call"

void Signal(string sEvent) { ShowInt("Events_SignalEvent", "'" + sEvent + "', null", GetModule()); }

void main()
{
    CompileScript("on_bell", "#include \"inc_call\"\nvoid main() { PrintString(Text(\"Events_GetCurrentEvent\") + Text(\"Events_GetEventData\", \"'N'\")); }");
    CompileScript("on_skip", "NWNXCall(\"NWNX_Events\", \"SkipEvent\");", TRUE);
    Call("Events_SubscribeEvent", "'BELL', 'on_bell'");
    Call("Events_SubscribeEvent", "'BELL', 'on_bell'");
    Call("Events_SubscribeEventScriptChunk", "'BELL', 'PrintInteger(9);', 1");
    ShowInt("Events_GetNumSubscribers", "'BELL'"); // expect: 2
    Call("Events_PushEventData", "'N', '3'");
    Signal("BELL");
    // expect: BELL3
    // expect: 9
    // expect: 1

    Call("Events_UnsubscribeEventScriptChunk", "'BELL', 'PrintInteger(9);', 1");
    Call("Events_SubscribeEvent", "'BELL', 'on_skip'");
    Call("Events_ToggleDispatchListMode", "'BELL', 'on_bell', 1");
    Signal("BELL"); // expect: 0
    Call("Events_UnsubscribeEvent", "'BELL', 'on_skip'");
    Call("Events_AddObjectToDispatchList", "'BELL', 'on_bell', null", GetModule());
    Signal("BELL");
    // expect: BELL
    // expect: 1
    Call("Events_RemoveObjectFromDispatchList", "'BELL', 'on_bell', null", GetModule());
    Signal("BELL"); // expect: 1
    Call("Events_UnsubscribeAllStartingWith", "'on_'");
    ShowInt("Events_GetNumSubscribers", "'BELL'"); // expect: 0

    Call("Events_SubscribeEvent", "'NWNX_ON_EXAMINE_OBJECT_BEFORE', 'on_bell'");
    Call("Events_SubscribeEvent", "'NWNX_ON_HAS_FEAT_BEFORE', 'on_bell'");
    Call("Events_SubscribeEvent", "'NWNX_ON_USE_ITEM', 'on_bell'");
    // stderr: NWNX events that the engine never raises, or that are misspelt: NWNX_ON_HAS_FEAT_BEFORE, NWNX_ON_USE_ITEM.
    Call("Events_SkipEvent"); // error: no event is running
}
