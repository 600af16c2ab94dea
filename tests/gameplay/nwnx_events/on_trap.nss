#include "inc_spy"

void main() { Note("trap"); }
