//! The tree of joints, up to the word `MOTION`.

use super::channel::Column;
use crate::formats::error::{Fault, Result, require};
use crate::formats::limits::check_node_count;
use glam::DVec3;
use std::fmt::Display;

/// An End Site has no name in the file, and gets its parent's with this after it.
pub const END: &str = "_end";

pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub offset: DVec3,
    pub channels: Vec<Column>,
}

/// A place in the text.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

/// Control characters count, since old programs end a file with one.
#[inline]
pub fn is_space(byte: u8) -> bool {
    byte <= b' '
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Moves past the bytes that `belong`, all of which must be ASCII unless all other bytes are.
    fn take(&mut self, belongs: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.at += self.rest().iter().take_while(|&&byte| belongs(byte)).count();
        &self.text[start..self.at]
    }

    /// The next word or brace, which is empty at the end. A colon separates words.
    pub fn word(&mut self) -> &'a str {
        self.take(|byte| is_space(byte) || byte == b':');
        if let Some(b'{' | b'}') = self.rest().first() {
            self.at += 1;
            return &self.text[self.at - 1..self.at];
        }
        self.take(|byte| !is_space(byte) && !b"{}:".contains(&byte))
    }

    /// Moves past the next word if it is this one, in any case.
    pub fn skip(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.word().eq_ignore_ascii_case(keyword);
        *self = if is_next { ahead } else { *self };
        is_next
    }

    pub fn number(&mut self) -> Result<f64> {
        let word = self.word();
        let number = word.parse().ok().filter(|&number: &f64| (number as f32).is_finite());
        number.ok_or_else(|| self.unexpected(word, "a finite number"))
    }

    pub fn unexpected(&self, word: &str, wanted: impl Display) -> Fault {
        let found = if word.is_empty() {
            "the end of the file".into()
        } else {
            format!("{:?}", format!("{word:.40}"))
        };
        self.fault(format_args!("expected {wanted}, but found {found}"))
    }

    pub fn fault(&self, cause: impl Display) -> Fault {
        let before = &self.text[..self.at];
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Fault::invalid(format_args!("line {line}: {cause}"))
    }
}

pub fn read(cursor: &mut Cursor) -> Result<Vec<Joint>> {
    // Some programs write a comment or a header of their own first.
    while !cursor.skip("HIERARCHY") {
        require!(!cursor.word().is_empty(), "it has no HIERARCHY, so it is not a BVH file");
    }
    let (mut joints, mut open) = (Vec::<Joint>::new(), Vec::<usize>::new());
    loop {
        let word = cursor.word();
        match (&*word.to_ascii_uppercase(), open.last().copied()) {
            (kind @ ("ROOT" | "JOINT" | "END"), parent) => {
                let name = cursor.take(|byte| !b"{\r\n".contains(&byte)).trim();
                let name = match parent.filter(|_| kind == "END") {
                    // Only so much of the parent's, or nested sites would take quadratic memory.
                    Some(parent) => format!("{:.200}{END}", joints[parent].name),
                    None => name.to_owned(),
                };
                match cursor.word() {
                    "{" => open.push(joints.len()),
                    other => {
                        return Err(cursor.unexpected(other, format_args!("an opening brace after {name:?}")));
                    }
                }
                check_node_count(joints.len() + 1)?;
                joints.push(Joint { name, parent, offset: DVec3::ZERO, channels: vec![] });
            }
            ("OFFSET", Some(joint)) => {
                joints[joint].offset = DVec3::new(cursor.number()?, cursor.number()?, cursor.number()?)
            }
            // Columns come in the order of these lists, which is that of the joints only if each is before the next joint.
            ("CHANNELS", Some(joint)) if joint + 1 == joints.len() => {
                joints[joint].channels = channels(cursor)?
            }
            ("}", Some(_)) => _ = open.pop(),
            ("MOTION" | "", None) => {
                require!(!joints.is_empty(), "the HIERARCHY has no ROOT");
                return Ok(joints);
            }
            (_, Some(joint)) => {
                let wanted = format_args!("a joint, or the closing brace of {:?}", joints[joint].name);
                return Err(cursor.unexpected(word, wanted));
            }
            (_, None) => return Err(cursor.unexpected(word, "ROOT or MOTION")),
        }
    }
}

fn channels(cursor: &mut Cursor) -> Result<Vec<Column>> {
    let word = cursor.word();
    let count: u8 = word.parse().map_err(|_| cursor.unexpected(word, "a count of channels"))?;
    let column = |_| {
        let word = cursor.word();
        Column::named(word).ok_or_else(|| cursor.unexpected(word, "a channel such as Xposition or Zrotation"))
    };
    (0..count).map(column).collect()
}
