// The few NWNX calls that this world makes. A world of your own would use NWNX's includes.

// Has a script run at each of NWNX's events of a name.
void Subscribe(string sEvent, string sScript)
{
    NWNXPushString(sScript);
    NWNXPushString(sEvent);
    NWNXCall("NWNX_Events", "SubscribeEvent");
}

// One item of the running event's data.
string EventData(string sTag)
{
    NWNXPushString(sTag);
    NWNXCall("NWNX_Events", "GetEventData");
    return NWNXPopString();
}

// Keeps the running event's step from happening.
void SkipEvent()
{
    NWNXCall("NWNX_Events", "SkipEvent");
}

// A variable of the server's environment.
string Setting(string sName)
{
    NWNXPushString(sName);
    NWNXCall("NWNX_Util", "GetEnvironmentVariable");
    return NWNXPopString();
}

int AskSql(string sFunction)
{
    NWNXCall("NWNX_SQL", sFunction);
    return NWNXPopInt();
}

// Runs a statement with up to three strings for its `?` marks. Gives the first value of its first row, if it has one.
string Sql(string sQuery, string sFirst = "", string sSecond = "", string sThird = "")
{
    NWNXPushString(sQuery);
    if (!AskSql("PrepareQuery")) return "";

    int nAt, nCount = AskSql("GetPreparedQueryParamCount");
    for (nAt = 0; nAt < nCount; nAt++)
    {
        NWNXPushString(nAt == 0 ? sFirst : nAt == 1 ? sSecond : sThird);
        NWNXPushInt(nAt);
        NWNXCall("NWNX_SQL", "PreparedString");
    }
    if (!AskSql("ExecutePreparedQuery") || !AskSql("ReadyToReadNextRow")) return "";

    NWNXCall("NWNX_SQL", "ReadNextRow");
    NWNXPushInt(0);
    NWNXCall("NWNX_SQL", "ReadDataInActiveRow");
    return NWNXPopString();
}
