use nwhost_formats::{Malformed, Package, Target};

use crate::fault;

pub(crate) const CONFIG: &str = r#"
[Package]
description = """Two lines,
[target] among them"""
default = "slim"   # not the first
  [Sources]
  include = "${code}/**/*.{nss,json}"
  skipCompile = "lib_*.nss"
  [package.variables]
  code = "src"
  [package.rules]
  "*" = "src/$ext"

[target]
name = "full"
file = "$target.mod"
  [target.sources]
  include = "./${code}/*"
  include = "$SHARED\\*.nss"

[Target]
name = slim
parent = "full"
  [target.variables]
  code = "lean"
  [target.sources]
  exclude = "**/debug_*"

[target]
name = "plain"
"#;

pub(crate) fn target(config: &[u8], name: Option<&str>) -> Result<Target, Malformed> {
    Package::parse(config)?.target(name, |variable| (variable == "SHARED").then(|| "../shared".into()))
}

#[test]
fn a_target_inherits_what_it_omits() {
    for config in [
        CONFIG.into(),
        format!("\u{FEFF}{}", CONFIG.trim().replace('\n', "\r\n")),
        CONFIG.replace('\n', "\r"),
    ] {
        let slim = target(config.as_bytes(), None).unwrap();
        assert_eq!((&*slim.name, &*slim.file), ("slim", "slim.mod"));
        assert_eq!(slim.includes, ["lean/*", "../shared/*.nss"]);
        assert_eq!(
            ["lean/A.NSS", "lean/debug_a.nss", "lean/b/a.nss"].map(|path| slim.takes("lean/*", path)),
            [true, false, false]
        );
        assert!(slim.skips_compiling("lean/lib_a.nss") && !slim.skips_compiling("lean/a.nss"));

        let plain = target(config.as_bytes(), Some("plain")).unwrap();
        let paths = ["src/a.NSS", "src/x/y/a.utc.json", "src/a.txt"];
        assert_eq!(paths.map(|path| plain.takes(&plain.includes[0], path)), [true, true, false]);
    }
}

#[test]
fn faults_are_named() {
    let fault = |config: &str, name| fault(target(config.as_bytes(), name));
    assert_eq!(fault(CONFIG, Some("x")), "it has no target `x`; its targets are: full, slim, plain");
    assert_eq!(fault("[package]\nname = \"a", None), "line 2: expected a closing quote");
    assert!(fault("[target]\nname = a\nparent = a", None).contains("form a cycle"));
    assert!(fault("[target]\ninclude = \"${lib}/*\"", None).contains("the variable `lib`"));
    assert!(fault("[target]\ninclude = \"*.{nss,json\"", None).contains("unclosed brace"));
}

#[test]
fn a_pattern_cannot_multiply_without_end() {
    let including = |pattern: String| {
        let config = format!("[target]\ninclude = {pattern}\n[target.variables]\nv = {}", "a".repeat(64));
        target(config.as_bytes(), None)
    };
    let digits = |count| including("{0,1,2,3,4,5,6,7,8,9}".repeat(count));
    let four = digits(4).unwrap();
    assert!(four.takes(&four.includes[0], "9999"));
    assert!(fault(digits(5)).contains("more than 10000 combinations"));
    assert_eq!(including("$v".repeat(64)).unwrap().includes[0].len(), 4096);
    assert!(fault(including("$v".repeat(65))).contains("longer than 4096 bytes"));
    assert!(fault(including("a".repeat(4097))).contains("longer than 4096 bytes"));
    assert!(including("{a}".repeat(10)).is_ok());
    assert!(fault(including("{a}".repeat(11))).contains("10 groups"));
}

#[test]
fn a_target_has_100_parents() {
    let with_parents = |count: usize| {
        let children: String =
            (0..count).map(|n| format!("[target]\nname = t{n}\nparent = t{}\n", n + 1)).collect();
        target(format!("{children}[target]\nname = t{count}").as_bytes(), None)
    };
    assert!(with_parents(100).is_ok());
    assert!(fault(with_parents(101)).contains("more than 100"));
}
