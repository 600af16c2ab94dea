// flags: --dialect nwn2 --players 1
void main()
{
    PrintString(GetBicFileName(GetFirstPC())); // expect: player
    PrintString("<" + GetBicFileName(GetModule()) + ">"); // expect: <>
}
