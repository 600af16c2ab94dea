#include "nwtest"
#include "inc_call"

int Run(string sSql) { return Int("SQL_PrepareQuery", "'" + sSql + "'") && Int("SQL_ExecutePreparedQuery"); }

void test_every_value_is_bound_as_text()
{
    TestEqualString(Text("SQL_GetDatabaseType"), "SQLITE");
    Int("SQL_PrepareQuery", "'SELECT typeof(?) || ? || ?'");
    Call("SQL_PreparedInt", "0, 7");
    Call("SQL_PreparedFloat", "1, 0.5");
    Call("SQL_PreparedObjectId", "2, null");
    Int("SQL_ExecutePreparedQuery");
    Call("SQL_ReadNextRow");
    TestEqualString(Text("SQL_ReadDataInActiveRow", "0"), "text0.5000002130706432");
}

void test_errors_are_sqlites()
{
    TestAssert(Run("CREATE TABLE t (a, b)"));
    TestExpectSqlError("no such table");
    TestAssert(!Run("SELECT * FROM missing"));
    TestEqualString(Text("SQL_GetLastError"), "no such table: missing");
}

void test_scripts_see_only_the_manifests_environment()
{
    TestEqualString(Text("Util_GetEnvironmentVariable", "'GREETING'"), "hello");
    TestEqualString(Text("Util_GetEnvironmentVariable", "'PORT'"), "5121");
    TestEqualString(Text("Util_GetEnvironmentVariable", "'PATH'"), "");
}
