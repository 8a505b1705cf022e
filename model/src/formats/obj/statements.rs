//! The lines, words and numbers of an OBJ or MTL file.

use crate::formats::error::{At, Fault, Result};
use crate::formats::text;

pub struct Statement<'a> {
    pub keyword: &'a str,
    pub rest: &'a str,
    /// The rest as a name, which is all of it because exporters write names such as `Material #25`. It stays as
    /// bytes, so that two names in an old code page stay different.
    pub name: &'a [u8],
    pub line: usize,
}

/// Calls `read` with each statement. A backslash at the end of a line continues it.
pub fn for_each_statement(file: &[u8], mut read: impl FnMut(Statement) -> Result<()>) -> Result<()> {
    let decoded = text::decode(file);
    let file = decoded.as_deref().map_or_else(|&bytes| bytes, str::as_bytes);
    let lines = file.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let lines = lines.flat_map(|line| line.split(|&byte| byte == b'\r')).map(<[u8]>::trim_ascii);
    let mut joined = Vec::new();
    // The empty line ends a statement that the last line leaves open.
    for (line, number) in lines.chain([&[][..]]).zip(1_usize..) {
        if let Some(start) = line.strip_suffix(b"\\").filter(|start| !start.starts_with(b"#")) {
            joined.extend(start.iter().chain(b" "));
            continue;
        }
        joined.extend_from_slice(line);
        let text = String::from_utf8_lossy(&joined);
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
        if !keyword.is_empty() && !keyword.starts_with('#') {
            let name = joined.get(keyword.len()..).unwrap_or_default().trim_ascii();
            read(Statement { keyword, rest: rest.trim(), name, line: number })
                .at(format_args!("line {number}"))?;
        }
        joined.clear();
    }
    Ok(())
}

impl<'a> Statement<'a> {
    /// The words before any comment.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.rest.split_once('#').map_or(self.rest, |(before, _)| before).split_whitespace()
    }
}

/// The first `N` words, which must be numbers that are finite in `f32`.
pub fn numbers<'a, const N: usize>(words: impl Iterator<Item = &'a str>) -> Result<[f32; N]> {
    Ok(precise_numbers(words)?.map(|number| number as f32))
}

/// The same, with all their digits.
pub fn precise_numbers<'a, const N: usize>(mut words: impl Iterator<Item = &'a str>) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for (given, number) in numbers.iter_mut().enumerate() {
        let word =
            words.next().ok_or_else(|| Fault::invalid(format_args!("{given} of {N} numbers are given")))?;
        let finite = word.parse().ok().filter(|&number: &f64| (number as f32).is_finite());
        *number = finite.ok_or_else(|| Fault::invalid(format_args!("{word:?} is not a finite number")))?;
    }
    Ok(numbers)
}

/// A file's name, without the quotes that some exporters put round it.
pub fn unquoted(name: &str) -> &str {
    name.trim().trim_matches('"')
}
