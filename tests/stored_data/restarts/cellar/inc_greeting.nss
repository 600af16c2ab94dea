string Greeting() { return "cellar"; }
