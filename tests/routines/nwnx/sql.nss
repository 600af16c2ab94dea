#include "inc_call"

int Run(string sSql) { return Int("SQL_PrepareQuery", "'" + sSql + "'") && Int("SQL_ExecutePreparedQuery"); }

void main()
{
    ShowText("SQL_GetDatabaseType"); // expect: <MYSQL>
    Run("CREATE TABLE t (a INT, b FLOAT, c TEXT, d INT, e INT)");
    ShowInt("SQL_PrepareQuery", "'INSERT INTO t VALUES (?, ?, ?, ?, ?)'"); // expect: 1
    ShowInt("SQL_GetPreparedQueryParamCount"); // expect: 5
    Call("SQL_PreparedInt", "0, 7");
    Call("SQL_PreparedFloat", "1, 0.5");
    Call("SQL_PreparedString", "2, 'x'");
    Call("SQL_PreparedObjectId", "3, null");
    Call("SQL_PreparedInt", "4, 1");
    ShowInt("SQL_ExecutePreparedQuery"); // expect: 2
    Call("SQL_PreparedNULL", "4");
    ShowInt("SQL_ExecutePreparedQuery"); // expect: 3
    ShowInt("SQL_GetAffectedRows"); // expect: 1

    Run("SELECT * FROM t");
    Call("SQL_DestroyPreparedQuery");
    PrintInteger(Int("SQL_GetAffectedRows") + Int("SQL_GetPreparedQueryParamCount")); // expect: -2
    while (Int("SQL_ReadyToReadNextRow"))
    {
        Call("SQL_ReadNextRow");
        string sRow;
        int i;
        for (i = 0; i < 5; i++) sRow += Text("SQL_ReadDataInActiveRow", IntToString(i)) + "|";
        PrintString(sRow);
    }
    // expect: 7|0.5|x|2130706432|1|
    // expect: 7|0.5|x|2130706432||
    PrintInteger(Run("SELECT * FROM missing")); // expect: 0

    // An error stays until it is read, and a row until another is.
    Run("SELECT a FROM t WHERE 0");
    Call("SQL_ReadNextRow");
    ShowText("SQL_ReadDataInActiveRow", "2"); // expect: <x>
    ShowText("SQL_GetLastError"); // expect: <Table 'missing' doesn't exist>
    ShowText("SQL_GetLastError"); // expect: <>
    // stderr: A query failed 1 time
}
