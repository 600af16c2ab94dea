//! From a pattern to its instructions, in one pass.

use super::{ByteSet, Instruction, MAX_PATTERN_BYTES, Regex, Syntax, is_word};

pub(super) const MAX_DEPTH: usize = 100;

type Result<T> = std::result::Result<T, String>;

struct Parser<'a> {
    rest: &'a [u8],
    syntax: Syntax,
    code: Vec<Instruction>,
    groups: usize,
    /// The next free register. Loops have theirs after all that groups could need.
    registers: usize,
}

/// What stands for one byte.
#[derive(Clone, Copy)]
enum Atom {
    Byte(u8),
    Class(ByteSet),
}

impl Regex {
    pub fn new(pattern: &[u8], syntax: Syntax) -> Result<Self> {
        if pattern.len() > MAX_PATTERN_BYTES {
            return Err(format!("the pattern is longer than {MAX_PATTERN_BYTES} bytes"));
        }
        let registers = 2 * (1 + pattern.iter().filter(|&&byte| byte == b'(').count());
        let mut parser = Parser { rest: pattern, syntax, code: Vec::new(), groups: 1, registers };
        parser.alternatives(0)?;
        let Parser { rest: [], mut code, groups, registers, .. } = parser else {
            return Err("the pattern has a `)` with no `(`".into());
        };
        if code.iter().any(|it| matches!(it, &Instruction::Backreference(group) if group >= groups)) {
            return Err("the pattern refers to a group that it lacks".into());
        }
        code.push(Instruction::Match);
        Ok(Self { code, groups, registers, ignores_case: syntax.ignores_case })
    }
}

impl Parser<'_> {
    fn alternatives(&mut self, depth: usize) -> Result<()> {
        let mut jumps = Vec::new();
        loop {
            let start = self.code.len();
            while !matches!(self.rest, [] | [b'|' | b')', ..]) {
                self.term(depth)?;
            }
            if !self.eat("|") {
                break;
            }
            self.code.insert(start, Instruction::Fork(self.since(start) + 2));
            jumps.push(self.code.len());
            self.code.push(Instruction::Jump(0));
        }
        jumps.into_iter().for_each(|at| self.code[at] = Instruction::Jump(self.since(at)));
        Ok(())
    }

    fn term(&mut self, depth: usize) -> Result<()> {
        use Instruction::{End, Start, WordBoundary};
        let assertions =
            [("^", Start), ("$", End), (r"\b", WordBoundary(true)), (r"\B", WordBoundary(false))];
        if let Some((_, assertion)) = assertions.into_iter().find(|(text, _)| self.eat(text)) {
            self.code.push(assertion);
            return Ok(());
        }
        let (start, first_group) = (self.code.len(), self.groups);
        self.atom(depth)?;
        // Quantifiers may follow each other, and moving the code once for each would take quadratic time.
        let mut heads = Vec::new();
        while let Some((least, most)) = self.quantifier()? {
            let (greedy, counter) = (!self.eat("?"), self.registers);
            let length = self.since(start) + 3 * heads.len().cast_signed();
            self.registers += 2;
            heads.push([
                Instruction::Enter(counter),
                Instruction::Loop { counter, least, most, greedy, exit: length + 3 },
                Instruction::Round { counter, groups: (2 * first_group, 2 * self.groups) },
            ]);
            self.code.push(Instruction::Again { counter, least, back: -length - 2 });
        }
        self.code.splice(start..start, heads.into_iter().rev().flatten());
        Ok(())
    }

    fn atom(&mut self, depth: usize) -> Result<()> {
        let instruction = match self.byte()? {
            b'(' => return self.group(depth + 1),
            b'.' => Instruction::Byte(ByteSet::default().with(b'\n').with(b'\r').complement()),
            b'[' => Instruction::Byte(self.class()?),
            byte @ (b'*' | b'+' | b'?' | b'{') => {
                return Err(format!("the pattern has a `{}` with nothing to repeat", char::from(byte)));
            }
            b'\\' if matches!(self.rest, [b'1'..=b'9', ..]) => {
                Instruction::Backreference(self.number().unwrap_or(0))
            }
            byte => {
                let atom = if byte == b'\\' { self.escape()? } else { Atom::Byte(byte) };
                Instruction::Byte(self.fold_case(atom.set()))
            }
        };
        self.code.push(instruction);
        Ok(())
    }

    fn group(&mut self, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(format!("the pattern's groups nest more than {MAX_DEPTH} deep"));
        }
        let start = self.code.len();
        if let Some((_, expected)) =
            [("?=", true), ("?!", false)].into_iter().find(|(text, _)| self.eat(text))
        {
            self.alternatives(depth)?;
            self.code.push(Instruction::Match);
            self.code.insert(start, Instruction::Lookahead { expected, after: self.since(start) + 1 });
        } else if self.eat("?:") {
            self.alternatives(depth)?;
        } else if self.eat("?") {
            return Err("after `(?` the game knows only `:`, `=` and `!`".into());
        } else if self.syntax.no_groups {
            self.alternatives(depth)?;
        } else {
            let register = 2 * self.groups;
            self.groups += 1;
            self.code.push(Instruction::Save(register));
            self.alternatives(depth)?;
            self.code.push(Instruction::Save(register + 1));
        }
        if self.eat(")") { Ok(()) } else { Err("the pattern has a `(` with no `)`".into()) }
    }

    fn quantifier(&mut self) -> Result<Option<(usize, usize)>> {
        let signs = [("*", (0, usize::MAX)), ("+", (1, usize::MAX)), ("?", (0, 1))];
        if !self.eat("{") {
            return Ok(signs.into_iter().find(|(text, _)| self.eat(text)).map(|(_, range)| range));
        }
        let least = self.number();
        let most = if self.eat(",") { self.number().or(Some(usize::MAX)) } else { least };
        let range = least.zip(most).filter(|(least, most)| least <= most && self.eat("}"));
        range.map(Some).ok_or("the pattern has a faulty count in `{}`".into())
    }

    fn class(&mut self) -> Result<ByteSet> {
        let (is_negated, mut set) = (self.eat("^"), ByteSet::default());
        while !self.eat("]") {
            let mut member = self.member()?;
            if let Atom::Byte(low) = member
                && !self.rest.starts_with(b"-]")
                && self.eat("-")
            {
                member = match self.member()? {
                    Atom::Byte(high) if low <= high => {
                        Atom::Class(ByteSet::of(|byte| (low..=high).contains(byte)))
                    }
                    _ => return Err("the pattern has a faulty range in `[]`".into()),
                };
            }
            set = set.union(member.set());
        }
        set = self.fold_case(set);
        Ok(if is_negated { set.complement() } else { set })
    }

    fn member(&mut self) -> Result<Atom> {
        if self.eat("[:") {
            let name = self.take_while(u8::is_ascii_alphabetic);
            let set = named_class(&name).filter(|_| self.eat(":]"));
            return set.map(Atom::Class).ok_or_else(|| format!("no class is called `[:{name}:]`"));
        }
        match self.byte().map_err(|_| "the pattern has a `[` with no `]`")? {
            b'\\' => self.escape(),
            byte => Ok(Atom::Byte(byte)),
        }
    }

    fn escape(&mut self) -> Result<Atom> {
        let letter = self.byte()?;
        if let Some(set) = named_class(&char::from(letter.to_ascii_lowercase()).to_string()) {
            return Ok(Atom::Class(if letter.is_ascii_uppercase() { set.complement() } else { set }));
        }
        Ok(Atom::Byte(match letter {
            b'0' => 0,
            b'b' => 8,
            b't' => b'\t',
            b'n' => b'\n',
            b'v' => 11,
            b'f' => 12,
            b'r' => b'\r',
            b'c' => self.byte()? % 32,
            b'x' | b'u' => {
                let digits = self.rest.split_off(..if letter == b'x' { 2 } else { 4 });
                let byte =
                    digits.and_then(|digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok());
                byte.ok_or("the pattern has a `\\x` or `\\u` that names no byte")?
            }
            _ => letter,
        }))
    }

    fn fold_case(&self, set: ByteSet) -> ByteSet {
        if !self.syntax.ignores_case {
            return set;
        }
        ByteSet::of(|byte| set.contains(byte.to_ascii_lowercase()) || set.contains(byte.to_ascii_uppercase()))
    }

    fn since(&self, start: usize) -> isize {
        (self.code.len() - start).cast_signed()
    }

    fn number(&mut self) -> Option<usize> {
        self.take_while(u8::is_ascii_digit).parse().ok()
    }

    fn take_while(&mut self, holds: fn(&u8) -> bool) -> String {
        let text: String = self.rest.iter().copied().take_while(holds).map(char::from).collect();
        self.rest = &self.rest[text.len()..];
        text
    }

    fn byte(&mut self) -> Result<u8> {
        self.rest
            .split_off_first()
            .copied()
            .ok_or_else(|| "the pattern ends in the middle of an escape".into())
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text.as_bytes()).map(|rest| self.rest = rest).is_some()
    }
}

impl Atom {
    fn set(self) -> ByteSet {
        match self {
            Self::Byte(byte) => ByteSet::default().with(byte),
            Self::Class(set) => set,
        }
    }
}

fn named_class(name: &str) -> Option<ByteSet> {
    let holds: fn(&u8) -> bool = match name {
        "d" | "digit" => u8::is_ascii_digit,
        "s" | "space" => |byte| matches!(byte, 9..=13 | b' '),
        "w" => is_word,
        "alnum" => u8::is_ascii_alphanumeric,
        "alpha" => u8::is_ascii_alphabetic,
        "blank" => |byte| matches!(byte, b'\t' | b' '),
        "cntrl" => u8::is_ascii_control,
        "graph" => u8::is_ascii_graphic,
        "lower" => u8::is_ascii_lowercase,
        "print" => |byte| matches!(byte, b' '..=b'~'),
        "punct" => u8::is_ascii_punctuation,
        "upper" => u8::is_ascii_uppercase,
        "xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    };
    Some(ByteSet::of(holds))
}
