void main() { PrintString("the cellar greets " + GetName(GetEnteringObject())); }
