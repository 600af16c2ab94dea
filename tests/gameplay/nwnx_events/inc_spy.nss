// Watching NWNX's events. Each one that comes adds a note such as `B Ada Sword 4; `: B or A for its phase, its
// object, the data that the test has asked for, and what the test's probe gives.

object The(string sTag) { return GetObjectByTag(sTag); }

void Note(string sText) { SetLocalString(GetModule(), "notes", GetLocalString(GetModule(), "notes") + sText + "; "); }

string Named(object oObject)
{
    if (oObject == GetModule()) return "module";
    if (!GetIsObjectValid(oObject)) return "none";
    return GetTag(oObject) == "" ? GetName(oObject) : GetTag(oObject);
}

void Subscribe(string sEvent, string sScript = "spy", string sFunction = "SubscribeEvent")
{
    NWNXPushString(sScript);
    NWNXPushString("NWNX_ON_" + sEvent);
    NWNXCall("NWNX_Events", sFunction);
}

// A tag that begins with @ holds an object. The probe is an int expression.
void Watch(string sEvent, string sTags = "", string sProbe = "")
{
    SetLocalString(GetModule(), "tags" + sEvent, sTags);
    SetLocalString(GetModule(), "probe" + sEvent, sProbe);
    Subscribe(sEvent + "_BEFORE");
    Subscribe(sEvent + "_AFTER");
}

// Has the spy skip an event from now on, or with "" no event.
void Skip(string sEvent, string sResult = "")
{
    SetLocalString(GetModule(), "skip", sEvent);
    SetLocalString(GetModule(), "result", sResult);
}

void Whitelist(string sFunction, string sEvent, int nNumber)
{
    NWNXPushInt(nNumber);
    NWNXPushString("NWNX_ON_" + sEvent);
    NWNXCall("NWNX_Events", sFunction);
}

// The notes since the last call.
string Notes()
{
    string sNotes = GetLocalString(GetModule(), "notes");
    DeleteLocalString(GetModule(), "notes");
    return GetStringLeft(sNotes, GetStringLength(sNotes) - 2);
}
