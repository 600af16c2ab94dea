void main()
{
    int n = Random(4);
    switch (n)
    {
        case 1: n = 10; // nwhost: allow(missing-break)
        case 2: n = 20; break;
        case 3: n = 30; // sure: missing-break
        case 4: n = 40;
    }
    switch (n)
    {
        case 1: PrintInteger(1); // nwhost: allow(missing-break)
        case 2: PrintInteger(2); break;
        case 3: PrintInteger(3); // sure: missing-break
        case 4: PrintInteger(4);
    }
    switch (GetRacialType(OBJECT_SELF))
    {
        case CLASS_TYPE_FIGHTER: n++; break; // nwhost: allow(wrong-constant)
        case CLASS_TYPE_WIZARD: n--; break; // sure: wrong-constant
    }
    PrintInteger(n);
}
