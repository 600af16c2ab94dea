// Texts that do not compile count too, and are quick to try. Trying one again costs nothing.
void Try(int nFirst, int nLast)
{
    int i;
    for (i = nFirst; i <= nLast; i++) ExecuteScriptChunk(IntToString(i), OBJECT_SELF, FALSE);
    PrintInteger(nLast);
}

void main()
{
    Try(1, 25000); // expect: 25000
    DelayCommand(1.0, Try(25001, 50000)); // expect: 50000
    DelayCommand(2.0, Try(1, 10)); // expect: 10
    DelayCommand(3.0, Try(50001, 50001)); // error: scripts have compiled more than 50000 different texts
}
