// Together these are more work than one script may do.
// flags: --max-instructions 0
#include "inc_show"

string Count(string sLimit) { return "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n " + sLimit + ") "; }

void main()
{
    PrintString(Ask(Count("LIMIT 2900000") + "SELECT count(*) FROM n")); // expect: 2900000
    PrintString(Ask(Count("LIMIT 3200000") + "SELECT count(*) FROM n")); // expect: the query needs more than 50000000 steps, or too much time
    PrintString(Ask("SELECT length(zeroblob(16 << 20))")); // expect: 16777216
    PrintString(Ask("SELECT length(zeroblob((16 << 20) + 1))")); // expect: string or blob too big
    PrintString(Ask("SELECT 'a' LIKE hex(zeroblob(64))")); // expect: 0
    PrintString(Ask("SELECT 'a' LIKE hex(zeroblob(64)) || '%'")); // expect: LIKE or GLOB pattern too complex
    PrintString(Ask("SELECT replace(trim('-a-b-', '-'), '-', instr('abc', 'c'))")); // expect: a3b
    PrintString(Ask("SELECT instr(zeroblob(1 << 20), zeroblob(512))")); // expect: 1
    PrintString(Ask("SELECT instr(zeroblob(1 << 20), zeroblob(513))")); // expect: the texts are too long for instr()

    // SQLite itself keeps one copy of a value, however often a row or a call has it.
    string sLarge = " FROM (SELECT hex(zeroblob(7000000)) AS s LIMIT 1 OFFSET 0)";
    PrintString(Ask("SELECT 1" + Repeat(", s", 4) + sLarge)); // expect: 1
    PrintString(Ask("SELECT 1" + Repeat(", s", 5) + sLarge)); // expect: the query's rows take more than 64 MB
    PrintString(Ask("SELECT date(s, s, s) IS NULL" + sLarge)); // expect: 1
    PrintString(Ask("SELECT date(s, s, s, s)" + sLarge)); // expect: string or blob too big

    // Rows without end fail only a script that reads that far.
    sqlquery q = SqlPrepareQueryObject(GetModule(), Count("") + "SELECT zeroblob(1 << 20) FROM n");
    int nRows;
    while (SqlStep(q)) nRows++;
    PrintString(IntToString(nRows) + ": " + SqlGetError(q)); // expect: 63: the query's rows take more than 64 MB
}
