// error: unsupported
// error: `GetSurfaceMaterial`: the answer is in the tiles' walkmeshes
void main()
{
    PrintString("before"); // expect: before
    GetSurfaceMaterial(GetStartingLocation());
    PrintString("after");
}
