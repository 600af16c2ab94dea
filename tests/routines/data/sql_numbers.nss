// Real numbers read as SQLite writes them, and its maths gives null where there is no answer.
#include "inc_show"

void main()
{
    PrintString(Ask("SELECT 1e14") + " " + Ask("SELECT 1e15")); // expect: 100000000000000.0 1.0e+15
    PrintString(Ask("SELECT 0.0001") + " " + Ask("SELECT -0.000025")); // expect: 0.0001 -2.5e-05
    PrintString(Ask("SELECT 2.0 / 3") + " " + Ask("SELECT 0.0") + " " + Ask("SELECT -9e999")); // expect: 0.666666666666667 0.0 -Inf
    PrintString(Ask("SELECT coalesce(ln(0), log10(0), log2(-1), log(1, 5), sqrt(-1), log(2, 8))")); // expect: 3.0
    PrintString(Ask("SELECT round(asinh(sinh(1)) + acosh(cosh(2)) + atanh(tanh(3)), 6)")); // expect: 6.0
}
