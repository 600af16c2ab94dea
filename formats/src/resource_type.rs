//! The kinds of resource, by number and by extension.

/// The number that archives and `RESTYPE_*` give a kind of resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResourceType(u16);

/// The extensions, in the order of their numbers.
#[rustfmt::skip]
const EXTENSIONS: &[(u16, &str)] = &[
    (0, "res"), (1, "bmp"), (2, "mve"), (3, "tga"), (4, "wav"), (5, "wfx"), (6, "plt"), (7, "ini"),
    (8, "mp3"), (9, "mpg"), (10, "txt"), (2000, "plh"), (2001, "tex"), (2002, "mdl"), (2003, "thg"),
    (2005, "fnt"), (2007, "lua"), (2008, "slt"), (2009, "nss"), (2010, "ncs"), (2011, "mod"),
    (2012, "are"), (2013, "set"), (2014, "ifo"), (2015, "bic"), (2016, "wok"), (2017, "2da"),
    (2018, "tlk"), (2022, "txi"), (2023, "git"), (2024, "bti"), (2025, "uti"), (2026, "btc"),
    (2027, "utc"), (2029, "dlg"), (2030, "itp"), (2031, "btt"), (2032, "utt"), (2033, "dds"),
    (2034, "bts"), (2035, "uts"), (2036, "ltr"), (2037, "gff"), (2038, "fac"), (2039, "bte"),
    (2040, "ute"), (2041, "btd"), (2042, "utd"), (2043, "btp"), (2044, "utp"), (2045, "dft"),
    (2046, "gic"), (2047, "gui"), (2048, "css"), (2049, "ccs"), (2050, "btm"), (2051, "utm"),
    (2052, "dwk"), (2053, "pwk"), (2054, "btg"), (2055, "utg"), (2056, "jrl"), (2057, "sav"),
    (2058, "utw"), (2059, "4pc"), (2060, "ssf"), (2061, "hak"), (2062, "nwm"), (2063, "bik"),
    (2064, "ndb"), (2065, "ptm"), (2066, "ptt"), (2067, "bak"), (2068, "dat"), (2069, "shd"),
    (2070, "xbc"), (2071, "wbm"), (2072, "mtr"), (2073, "ktx"), (2074, "ttf"), (2075, "sql"),
    (2076, "tml"), (2077, "sq3"), (2078, "lod"), (2079, "gif"), (2080, "png"), (2081, "jpg"),
    (2082, "caf"), (2083, "jui"), (2084, "cdb"), (9996, "ids"), (9997, "erf"), (9998, "bif"),
    (9999, "key"),
];

/// The kinds that are GFF files, which nasher keeps as JSON or NWNT.
const GFF_EXTENSIONS: [&str; 21] = [
    "are", "bic", "dlg", "fac", "gff", "gic", "git", "gui", "ifo", "itp", "jrl", "ptm", "utc", "utd", "ute",
    "uti", "utm", "utp", "uts", "utt", "utw",
];

impl ResourceType {
    pub const TXT: Self = Self(10);
    pub const NSS: Self = Self(2009);
    pub const NCS: Self = Self(2010);
    pub const NDB: Self = Self(2064);
    pub const TWO_DA: Self = Self(2017);
    pub const TLK: Self = Self(2018);
    pub const MOD: Self = Self(2011);
    pub const HAK: Self = Self(2061);
    pub const IFO: Self = Self(2014);
    pub const ARE: Self = Self(2012);
    pub const SET: Self = Self(2013);
    pub const GIT: Self = Self(2023);
    pub const FAC: Self = Self(2038);
    pub const JRL: Self = Self(2056);
    pub const DLG: Self = Self(2029);
    pub const JUI: Self = Self(2083);
    pub const SQ3: Self = Self(2077);
    pub const BIC: Self = Self(2015);
    pub const UTC: Self = Self(2027);
    pub const UTD: Self = Self(2042);
    pub const UTE: Self = Self(2040);
    pub const UTI: Self = Self(2025);
    pub const UTM: Self = Self(2051);
    pub const UTP: Self = Self(2044);
    pub const UTS: Self = Self(2035);
    pub const UTT: Self = Self(2032);
    pub const UTW: Self = Self(2058);

    pub fn from_number(number: i32) -> Option<Self> {
        let number = u16::try_from(number).ok()?;
        EXTENSIONS.binary_search_by_key(&number, |row| row.0).is_ok().then_some(Self(number))
    }

    pub fn number(self) -> u16 {
        self.0
    }

    pub fn extension(self) -> &'static str {
        EXTENSIONS[EXTENSIONS.binary_search_by_key(&self.0, |row| row.0).expect("every type has a row")].1
    }

    pub fn is_gff(self) -> bool {
        GFF_EXTENSIONS.contains(&self.extension())
    }

    /// Whether a file holds a dialogue in our plain text form.
    pub fn is_plain_dialog(file_name: &[u8]) -> bool {
        file_name.last_chunk::<8>().is_some_and(|end| end.eq_ignore_ascii_case(b".dlg.txt"))
    }

    /// The resource name and type of a file such as `guard.utc`, `GUARD.UTC` or nasher's `guard.utc.json`, `guard.utc.nwnt` and `keep.tlk.json`.
    pub fn of_file(file_name: &[u8]) -> Option<(&[u8], Self)> {
        let (stem, extension) = split_extension(file_name)?;
        if let Some((stem, _)) = split_extension(stem).filter(|_| Self::is_plain_dialog(file_name)) {
            return Some((stem, Self::DLG));
        }
        if let Some(kind) = Self::of_extension(extension) {
            return Some((stem, kind));
        }
        let (stem, inner) = split_extension(stem)?;
        let kind = Self::of_extension(inner)?;
        let forms: &[&[u8]] = match kind {
            Self::TLK => &[b"json", b"csv"],
            _ if kind.is_gff() => &[b"json", b"nwnt"],
            _ => &[],
        };
        forms.iter().any(|form| extension.eq_ignore_ascii_case(form)).then_some((stem, kind))
    }

    fn of_extension(extension: &[u8]) -> Option<Self> {
        EXTENSIONS.iter().find(|row| extension.eq_ignore_ascii_case(row.1.as_bytes())).map(|row| Self(row.0))
    }
}

fn split_extension(name: &[u8]) -> Option<(&[u8], &[u8])> {
    name.iter().rposition(|&byte| byte == b'.').map(|dot| (&name[..dot], &name[dot + 1..]))
}

nwhost_types::weigh!(ResourceType {});
