//! From a file's bytes to its text.

use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;

/// The text after any byte order mark, or else its bytes if they are not valid UTF-8 or UTF-16.
pub fn decode(file: &[u8]) -> Result<Cow<'_, str>, &[u8]> {
    let (encoding, mark) = Encoding::for_bom(file).unwrap_or((UTF_8, 0));
    encoding.decode_without_bom_handling_and_without_replacement(&file[mark..]).ok_or(&file[mark..])
}
