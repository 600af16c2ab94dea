#include "inc_call"

void main() { Call("Events_SkipEvent"); }
