string Greeting() { return "keep"; }
