#include "inc_greeting"

void main() { SetLocalString(OBJECT_SELF, "Greeting", Greeting()); }
