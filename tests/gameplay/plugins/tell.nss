// Prints what the Dialog plugin says of the node, and may add to its text.
#include "inc_call"

int StartingConditional()
{
    string sText = Text("Dialog_GetCurrentNodeText", "0, 0");
    PrintString(sText + " type " + IntToString(Int("Dialog_GetCurrentNodeType"))
        + " script " + IntToString(Int("Dialog_GetCurrentScriptType"))
        + " index " + IntToString(Int("Dialog_GetCurrentNodeIndex")));
    SetLocalInt(GetModule(), sText, Int("Dialog_GetCurrentNodeID"));
    string sSuffix = GetScriptParam("suffix");
    if (sSuffix != "") Call("Dialog_SetCurrentNodeText", "'" + sText + sSuffix + "', 0, 0");
    return StringToInt(GetScriptParam("pass"));
}
