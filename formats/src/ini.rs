//! INI files: `nwn.ini`, whose `[Alias]` section says where the game keeps each kind of the user's files, and tilesets.

use crate::without_byte_order_mark;

/// The value of a key in a section, unless it is empty. Letter case counts in neither name.
pub fn value_in_ini(ini: &[u8], section: &str, key: &str) -> Option<String> {
    let (text, header) = (String::from_utf8_lossy(without_byte_order_mark(ini)), format!("[{section}]"));
    let lines =
        text.split(['\r', '\n']).map(str::trim).skip_while(|line| !line.eq_ignore_ascii_case(&header));
    let mut entries =
        lines.skip(1).take_while(|line| !line.starts_with('[')).filter_map(|it| it.split_once('='));
    let value = entries.find(|entry| entry.0.trim().eq_ignore_ascii_case(key))?.1.trim();
    (!value.is_empty()).then(|| value.into())
}
