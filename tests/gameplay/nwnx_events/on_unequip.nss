#include "inc_spy"

void main() { Note("off " + Named(GetPCItemLastUnequipped())); }
