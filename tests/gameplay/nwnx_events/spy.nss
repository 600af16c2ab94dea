#include "inc_spy"

string Data(string sTag)
{
    int bObject = GetStringLeft(sTag, 1) == "@";
    NWNXPushString(GetSubString(sTag, bObject, 99));
    NWNXCall("NWNX_Events", "GetEventData");
    string sData = NWNXPopString();
    return sData == "" ? "-" : bObject ? Named(StringToObject(sData)) : sData;
}

void main()
{
    object oModule = GetModule();
    NWNXCall("NWNX_Events", "GetCurrentEvent");
    string sName = NWNXPopString();
    string sEvent = RegExpReplace("^NWNX_ON_|_BEFORE$|_AFTER$", sName, "");
    int bAfter = GetStringRight(sName, 6) == "_AFTER";

    string sNote = (bAfter ? "A " : "B ") + Named(OBJECT_SELF);
    json jTags = RegExpIterate("\\S+", GetLocalString(oModule, "tags" + sEvent));
    int i;
    for (i = 0; i < JsonGetLength(jTags); i++) sNote += " " + Data(JsonGetString(JsonArrayGet(JsonArrayGet(jTags, i), 0)));
    string sProbe = GetLocalString(oModule, "probe" + sEvent);
    if (sProbe != "")
    {
        ExecuteScriptChunk("SetLocalInt(GetModule(), \"probed\", " + sProbe + ");", OBJECT_SELF);
        sNote += " =" + IntToString(GetLocalInt(oModule, "probed"));
    }
    Note(sNote);

    if (!bAfter && GetLocalString(oModule, "skip") == sEvent)
    {
        NWNXCall("NWNX_Events", "SkipEvent");
        NWNXPushString(GetLocalString(oModule, "result"));
        NWNXCall("NWNX_Events", "SetEventResult");
    }
}
