// Each die of a large roll counts as work. Most of that is used up first, in a way that takes no time.
void main()
{
    string s = "x";
    while (GetStringLength(s) < 1 << 20) s += s;
    json j = JsonString(s);
    int i;
    for (i = 0; i < 252; i++) JsonSetOp(j, JSON_SET_UNION, JsonNull());
    PrintInteger(d2(1000000) > 1000000); // expect: 1
    for (i = 0; i < 3; i++) d2(1000000); // error: steps of work
}
