void Retired(object oPC)
{
    SendMessageToPC(oPC, "closed");
    return;
    int n; // doubtful: unreachable-code
    if (n = 1) n;
    return;
    n++;
}

int AlwaysFalse(int n)
{
    n; // sure: unused-value
    return FALSE;
    n == 1; // doubtful: unreachable-code
    return n;
}

int Slips(int n)
{
    if (n)
    {
        return TRUE;
        n++; // sure: unreachable-code
    }
    return n + 1;
    PrintInteger(n); // sure: unreachable-code
    return 0;
}

void main()
{
    int n = AlwaysFalse(1) + Slips(2);
    Retired(OBJECT_SELF);
    switch (n)
    {
        case 1: n = 10; // sure: missing-break has 2 more like it
        case 2: n = 20;
        case 3: n = 30;
        case 4: n = 40;
    }
    switch (GetRacialType(OBJECT_SELF))
    {
        case CLASS_TYPE_FIGHTER: n++; break; // sure: wrong-constant has 1 more like it
        case CLASS_TYPE_WIZARD: n--; break;
    }
    PrintInteger(n);
}
