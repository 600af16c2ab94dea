void main() { PrintString("the keep greets " + GetName(GetEnteringObject())); }
