void OnOneLine(int n)
{
    if (n) PrintString("no"); return;
    PrintInteger(n); // sure: unreachable-code
    n == 1; // sure: unused-value
}

void Indented(int n)
{
    if (n)
        PrintString("yes");
    else
        PrintString("no");
        return;
    PrintInteger(n); // sure: unreachable-code
}

void Retired(int n)
{
    if (n) PrintString("no");
    return;
    n == 1; // doubtful: unreachable-code
}

void RetiredAfterBraces(int n)
{
    if (n)
    {
        PrintString("no");
    }
    return;
    n == 1; // doubtful: unreachable-code
}

void main()
{
    OnOneLine(1);
    Indented(1);
    Retired(1);
    RetiredAfterBraces(1);
}
