//! Statements drawn from a grammar. The embedded back end must answer each as the server does, or say that it cannot.

use nwhost_mysql::Error;
use nwhost_types::Random;

use crate::{Backend, answer};

const SCHEMA: &str = "
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, n INT, u TINYINT UNSIGNED NOT NULL DEFAULT 3, d DECIMAL(8,2), f DOUBLE,
    s VARCHAR(12), k VARCHAR(4), e ENUM('low','mid','high'), day DATE, at DATETIME, UNIQUE (k));
CREATE TABLE o (id INT PRIMARY KEY, t_id INT, w VARCHAR(12), FOREIGN KEY (t_id) REFERENCES t (id) ON DELETE SET NULL);
INSERT INTO t VALUES (1, 5, 0, 1.25, 0.5, 'Ada', 'a', 'mid', '2024-02-29', '2023-12-31 23:59:59'),
    (2, -7, 200, -30.5, 1e10, '12 gold', 'B', 'low', '1999-12-31', '2024-03-10 08:05:00'),
    (3, NULL, 9, NULL, NULL, NULL, NULL, NULL, NULL, NULL), (4, 5, 1, 0, -2.5, 'ada ', 'c', 'high', '2021-01-03', '2020-02-29');
INSERT INTO o VALUES (1, 1, 'ADA'), (2, 1, 'bo'), (3, 4, '5'), (4, NULL, NULL);";

/// Each rule has its letter, which stands in others as `{N}`, and its choices. The first ones end a derivation.
#[rustfmt::skip]
const RULES: &[(char, usize, &str)] = &[
    ('N', 16, "n; u; d; f; t.id; 0; 1; 2; -3; 7; 100; 2.5; -0.125; 1.5e0; NULL; '4'; ({N} + {N}); ({N} - {N}); ({N} * {N}); \
        ({N} / {N}); ({N} DIV {N}); ({N} % {N}); -({N}); ABS({N}); ROUND({N}); ROUND({N}, 1); ROUND({N}, -1); FLOOR({N}); \
        CEIL({N}); TRUNCATE({N}, 1); SIGN({N}); IF({B}, {N}, {N}); IFNULL({N}, {N}); NULLIF({N}, {N}); GREATEST({N}, {N}); \
        LEAST({N}, {N}); LENGTH({S}); LOCATE({S}, {S}); ({S} + 0); CAST({N} AS SIGNED); CAST({N} AS DECIMAL(7,3)); \
        DATEDIFF({D}, {D}); TIMESTAMPDIFF({U}, {D}, {D}); YEAR({D}); WEEK({D}, {I}); WEEKDAY({D}); HOUR({D}); \
        UNIX_TIMESTAMP(at); (e + 0); ({I} & {I}); (u | {I}); CASE WHEN {B} THEN {N} ELSE {N} END; ({B})"),
    ('I', 7, "0; 1; 2; 3; 5; 6; 7"),
    ('S', 12, "s; k; e; 'a'; 'ADA'; ''; ' x '; '10'; 'é'; 'a,b,c'; 'low'; NULL; CONCAT({S}, {A}); CONCAT_WS('-', {S}, {A}); \
        UPPER({S}); LOWER({S}); LEFT({S}, {I}); RIGHT({S}, {I}); SUBSTRING({S}, {I}); SUBSTRING({S}, -{I}, {I}); TRIM({S}); \
        REPLACE({S}, {S}, {S}); LPAD({S}, {I}, {S}); REVERSE({S}); SUBSTRING_INDEX({S}, ',', {I}); IF({B}, {S}, {S}); \
        COALESCE({S}, {A}); CAST({A} AS CHAR); DATE_FORMAT({D}, '%a %D %b %y %h:%i %p %j %v'); FORMAT({N}, {I}); HEX({S})"),
    ('D', 7, "day; at; NOW(); CURDATE(); '2024-01-31'; '2023-03-31 12:30:00'; NULL; DATE({D}); LAST_DAY({D}); \
        DATE_ADD({D}, INTERVAL {I} {U}); ({D} - INTERVAL {I} {U}); IFNULL(day, at)"),
    ('U', 7, "SECOND; MINUTE; HOUR; DAY; WEEK; MONTH; YEAR"),
    ('A', 3, "{N}; {S}; {D}"),
    ('C', 7, "=; <>; <; <=; >; >=; <=>"),
    ('B', 4, "{N} {C} {N}; {S} {C} {S}; {D} {C} {D}; {N} {C} {S}; {A} IS NULL; {N} BETWEEN {N} AND {N}; {N} IN ({N}, {N}); \
        {S} NOT IN ({S}, {S}); {S} LIKE 'a%'; {S} LIKE '%_d%'; NOT ({B}); ({B} AND {B}); ({B} OR {B}); ({B} XOR {B}); \
        t.id IN (SELECT t_id FROM o); EXISTS (SELECT 1 FROM o x WHERE x.w = s)"),
    ('G', 7, "COUNT({A}); SUM({N}); AVG({N}); MIN({N}); MAX({D}); COUNT(DISTINCT {S}); GROUP_CONCAT({A} ORDER BY t.id)"),
    ('Q', 7, "SELECT {A} FROM t ORDER BY id; SELECT {N} FROM t ORDER BY id; SELECT id FROM t WHERE {B} ORDER BY id; \
        SELECT id FROM t ORDER BY CONCAT({S}) DESC, 0 + {N}, id LIMIT 3; SELECT {G}, {G} FROM t; \
        SELECT n, {G} FROM t GROUP BY n; SELECT t.id, o.id, {A} FROM t LEFT JOIN o ON t_id = t.id AND {B} ORDER BY 1, 2"),
    ('V', 16, "NULL; 0; 3; 300; -1; 2.5; 1234567.891; '7'; '7x'; 'mid'; 'A'; 'b '; 'longer than twelve'; '2024-02-30'; \
        '2024-05-06 07:08:09'; DEFAULT"),
    ('K', 7, "'a'; 'b'; 'C'; 'd'; 'E'; 'f '; NULL"),
    ('F', 8, "n; u; d; f; s; e; day; at"),
    ('X', 2, "; IGNORE"),
    ('W', 11, "INSERT {X} INTO t (k, {F}) VALUES ({K}, {V}); INSERT {X} INTO t (k, n) VALUES ({K}, 1), ({K}, {I}), ({K}, 3); \
        INSERT {X} INTO t SET id = {I}, k = {K}; REPLACE INTO t (id, k, n) VALUES ({I}, {K}, {I}); \
        INSERT INTO t (k, n) VALUES ({K}, {I}) ON DUPLICATE KEY UPDATE n = n + VALUES(n), u = {I}; \
        UPDATE {X} t SET {F} = {V} WHERE id = {I}; UPDATE t SET n = {I} + u, d = n / 3 ORDER BY id DESC LIMIT {I}; \
        UPDATE {X} t SET k = {K} WHERE id > {I} ORDER BY id; DELETE FROM t WHERE id > {I} ORDER BY id LIMIT 1; \
        UPDATE t JOIN o ON t_id = t.id SET u = {I}, w = k; INSERT {X} INTO o VALUES ({I}, {I}, {K})"),
];

fn derive(rule: char, depth: u32, random: &mut Random) -> String {
    let (_, ending, choices) = RULES.iter().find(|own| own.0 == rule).unwrap();
    let choices: Vec<_> = choices.split("; ").collect();
    let choice = choices[random.below(if depth == 0 { *ending } else { choices.len() } as u32) as usize];
    let mut parts = choice.split('{');
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |text, part| {
        text + &derive(part.chars().next().unwrap(), depth.saturating_sub(1), random) + &part[2..]
    })
}

/// The statements of one seed: some queries, or some changes that are each followed by a look at the tables.
fn statements(rule: char, seed: u64) -> Vec<String> {
    let mut random = Random::derive(seed, b"mysql", 0);
    let looks =
        ["SELECT *, LAST_INSERT_ID() FROM t ORDER BY id", "SELECT * FROM o ORDER BY id"].map(String::from);
    let one = |_| {
        [derive(rule, 3, &mut random)].into_iter().chain(looks.clone().into_iter().filter(|_| rule == 'W'))
    };
    (0..25).flat_map(one).collect()
}

#[test]
#[ignore = "needs NWHOST_TEST_MYSQL"]
fn a_real_server_agrees_with_the_embedded_back_end() {
    let seeds = std::env::var("NWHOST_MYSQL_SEEDS").map_or(80, |count| count.parse().unwrap());
    let (mut faults, mut count, mut lacking) = (Vec::new(), 0, 0);
    for (rule, seed) in (0..seeds).flat_map(|seed| [('Q', seed), ('W', seed)]) {
        let mut both = [Backend::embedded(), Backend::server()];
        both.iter_mut().for_each(|backend| backend.load(SCHEMA).unwrap());
        let all = statements(rule, seed);
        for (at, sql) in all.iter().enumerate() {
            let [ours, theirs] = both.each_mut().map(|backend| backend.run(sql));
            let [got, expected] = [&ours, &theirs].map(|outcome| answer(sql, outcome));
            count += 1;
            if got != expected {
                let earlier = if rule == 'W' {
                    all[..at].iter().step_by(3).rev().take(4).cloned().collect()
                } else {
                    Vec::new()
                };
                match ours {
                    Err(Error::Unsupported(_)) => lacking += 1,
                    _ => faults.push(format!(
                        "seed {seed}, after {earlier:?}\n{sql}\n  expected {expected}\n  got      {got}"
                    )),
                }
                if rule == 'W' {
                    break;
                }
            }
        }
    }
    println!("{count} statements, {lacking} unsupported, {} wrong", faults.len());
    assert!(faults.is_empty() && lacking * 100 < count, "{}", faults.join("\n"));
}

/// Cutting a statement anywhere, or taking a word out of it, must give an answer or an error.
#[test]
fn no_damaged_statement_panics() {
    let (mut backend, mut answered) = (Backend::embedded(), 0);
    backend.load(SCHEMA).unwrap();
    let definitions = SCHEMA.split(';').map(String::from);
    for sql in
        (0..2).flat_map(|seed| [statements('Q', seed), statements('W', seed)]).flatten().chain(definitions)
    {
        let words: Vec<_> = sql.split_inclusive([' ', '(', ',']).collect();
        for at in 0..words.len() {
            for damaged in [words[..at].concat(), [&words[..at], &words[at + 1..]].concat().concat()] {
                answered += usize::from(backend.ask(&damaged) != "fails");
            }
        }
    }
    assert!(answered > 100);
}
