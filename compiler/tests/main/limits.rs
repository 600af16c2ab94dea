//! Both sides of each limit. Test threads have 2 MB of stack, as the threads that check scripts do.

use crate::support::Session;

const NONE: [&str; 0] = [];

fn body(statements: &str) -> Vec<&'static str> {
    let prelude = "struct S { int n; }; int F(int n) { return n; }";
    Session::new(&[]).codes(format!("{prelude} void main() {{ int a; string s; {statements} }}"))
}

#[test]
fn nesting_is_capped_before_the_stack_runs_out() {
    // A thread has 2 MB, and an optimised build needs under half of that. Debug frames are larger on Windows.
    let megabytes = if cfg!(windows) { 4 } else { 2 };
    std::thread::Builder::new().stack_size(megabytes << 20).spawn(nest_each_shape).unwrap().join().unwrap();
}

fn nest_each_shape() {
    // Each shape, and the levels that one repetition takes.
    let shapes = [
        ("{", "a++;", "}", "", 1),
        ("if (a) ", "a++;", "", "", 1),
        ("while (a) {", "a++;", "}", "", 2),
        ("do ", "a++;", "while (a);", "", 1),
        ("for (;a;) ", "a++;", "", "", 1),
        ("switch (a) { case 1: ", "a++;", "}", "", 2),
        ("F(", "a", ")", ";", 1),
        ("(a + ", "a", ")", ";", 1),
        ("(a || ", "a", ")", ";", 1),
        ("(", "a", " * a && a || a)", ";", 1),
        ("!", "a", "", ";", 1),
        ("(a = ", "a", ")", ";", 1),
        ("a ? ", "a", " : a", ";", 1),
        ("DelayCommand(1.0, ", "PrintString(s)", ")", ";", 1),
    ];
    for (open, inside, close, end, levels) in shapes {
        let nest =
            |depth: usize| body(&format!("{}{inside}{}{end}", open.repeat(depth), close.repeat(depth)));
        assert_eq!(nest(508 / levels), NONE, "{open}");
        assert_eq!(nest(512 / levels + 1), ["limit"], "{open}");
        assert_eq!(nest(10_000), ["limit"], "{open}");
    }
}

#[test]
fn chains_may_be_any_length() {
    let many = |text: &str| text.repeat(10_000);
    for chain in [
        format!("s = s{};", many(" + s")),
        format!("a = a{};", many(" && a || a")),
        format!("a = {}a;", many("a ? a : ")),
        format!("a = {}a{};", many("("), many(")")),
        format!("if (a) a++;{}", many(" else if (a) a++;")),
    ] {
        assert_eq!(body(&chain), NONE, "{}", &chain[..30]);
    }
    let calls: String = (0..10_000).map(|n| format!("void F{}() {{ F{n}(); }}", n + 1)).collect();
    assert_eq!(Session::new(&[]).codes(format!("void F0() {{}} {calls} void main() {{ F10000(); }}")), NONE);
}

#[test]
fn a_literal_holds_65535_bytes() {
    let literal = |length| body(&format!("s = \"{}\";", "x".repeat(length)));
    assert_eq!(literal(65_535), NONE);
    assert_eq!(literal(65_536), ["limit"]);
}

#[test]
fn a_function_has_32_parameters() {
    let function = |count| {
        let parameters: Vec<_> = (0..count).map(|n| format!("int p{n}")).collect();
        let (parameters, arguments) = (parameters.join(", "), vec!["0"; count].join(", "));
        Session::new(&[]).codes(format!("void F({parameters}) {{}} void main() {{ F({arguments}); }}"))
    };
    assert_eq!(function(32), NONE);
    assert_eq!(function(33), ["limit"]);
}

#[test]
fn structs_cannot_multiply_the_size_of_the_code() {
    let fields: Vec<_> = (0..4096).map(|n| format!("f{n}")).collect();
    let script = |statement: &str| {
        let statements = statement.repeat(1000);
        format!(
            "struct Big {{ int {}; }}; void main() {{ struct Big a, b; {statements} }}",
            fields.join(", ")
        )
    };
    assert_eq!(Session::new(&[]).codes(script("a.f1 = b.f2;")), NONE);
    assert_eq!(Session::new(&[]).codes(script("a = b;")), ["limit"]);
    assert_eq!(Session::new(&[]).codes(script("DelayCommand(1.0, PrintInteger(a.f1));")), ["limit"]);

    let between_includes = |count| {
        let function = |n| format!("#include \"empty\" void F{n}() {{ struct Big a; }}");
        let functions: String = (0..count).map(function).collect();
        let script = format!("struct Big {{ int {}; }}; {functions} void main() {{}}", fields.join(", "));
        Session::new(&[("empty", "")]).codes(script)
    };
    assert_eq!(between_includes(256), NONE);
    assert_eq!(between_includes(257), ["limit"]);
}

#[test]
fn constants_are_joined_up_to_64_mb() {
    let script = |statement: &str, count| {
        let (long, statements) = ("x".repeat((1 << 14) - 1), statement.repeat(count));
        Session::new(&[])
            .codes(format!("const string A = \"{long}\"; void main() {{ string s; {statements} }}"))
    };
    assert_eq!(script(r#"s = A + "x";"#, 4096), NONE);
    assert_eq!(script(r#"s = A + "x";"#, 4097), ["limit"]);
    assert_eq!(script(r#"s = A + "x" + s;"#, 4097), ["limit"]);
    assert_eq!(script("s = A + s;", 5000), NONE);
}

fn with_includes(count: usize, text: impl Fn(usize) -> String, script: &str) -> Vec<&'static str> {
    let files: Vec<_> = (1..=count).map(|n| (format!("i{n}"), text(n))).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    Session::new(&files).codes(format!("{script} void main() {{}}"))
}

#[test]
fn includes_nest_15_deep_officially_and_200_at_most() {
    let nest = |depth| {
        let next = |n| if n < depth { format!("#include \"i{}\"", n + 1) } else { String::new() };
        with_includes(depth, next, "#include \"i1\"")
    };
    assert_eq!(nest(15), NONE);
    assert_eq!(nest(16), ["include-limit"]);
    assert_eq!(nest(200), ["include-limit"]);
    assert_eq!(nest(201), ["include-limit", "limit"]);
}

#[test]
fn a_cycle_is_a_fault_only_before_the_first_declaration() {
    let cycle = |text: &str| with_includes(1, |_| text.to_owned(), "#include \"i1\"");
    assert_eq!(cycle("#include \"i1\" int g;"), ["include-cycle"]);
    assert_eq!(cycle("int g; #include \"i1\""), NONE);
}

#[test]
fn a_script_includes_510_files_officially() {
    let include = |count| {
        let lines: String = (1..=count).map(|n| format!("#include \"i{n}\"\n")).collect();
        with_includes(count, |_| String::new(), &lines)
    };
    assert_eq!(include(510), NONE);
    assert_eq!(include(511), ["include-limit"]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    assert_eq!(body(&"a = ;".repeat(5000)).len(), 100);
    let codes = body(&"a = s;".repeat(5000));
    assert_eq!((codes.len(), codes[1000]), (1001, "limit"));
}

#[test]
fn a_struct_holds_4096_values() {
    let script = |count| {
        let fields: Vec<_> = (0..count).map(|n| format!("f{n}")).collect();
        Session::new(&[]).codes(format!("struct Big {{ int {}; }}; void main() {{}}", fields.join(", ")))
    };
    assert_eq!(script(4096), NONE);
    assert_eq!(script(4097), ["limit"]);
}

#[test]
fn a_source_file_has_64_mb() {
    let script =
        |length: usize| Session::new(&[]).codes(format!("void main() {{}}//{}", "x".repeat(length - 16)));
    assert_eq!(script(64 << 20), NONE);
    assert_eq!(script((64 << 20) + 1), ["limit"]);
}
