//! A joint's name, whatever the rig's way of writing it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

/// CMU's own names put one letter before these, as in `lfemur`.
const AFTER_A_LETTER: [&str; 12] = [
    "hipjoint", "femur", "tibia", "foot", "toes", "clavicle", "humerus", "radius", "wrist", "hand",
    "fingers", "thumb",
];

/// The words of bones that steer others, or that a modeller keeps beside them.
const HELPERS: [&str; 9] = ["ik", "ctrl", "control", "pole", "target", "roll", "twist", "socket", "helper"];

/// `mixamorig:LeftHandIndex1` has the side left, the key `handindex1` and the stem `handindex`.
#[derive(Clone, Debug, Default)]
pub struct Name {
    pub side: Option<Side>,
    pub key: String,
    pub stem: String,
    pub is_helper: bool,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let (mut words, mut side) = (words(name.rsplit([':', '|']).next().unwrap_or(name)), None);
        for word in &mut words {
            let sides =
                [("left", Side::Left), ("right", Side::Right)].into_iter().find_map(|(whole, side)| {
                    let after_letter = || {
                        word.strip_prefix(&whole[..1])
                            .filter(|rest| rest.is_empty() || AFTER_A_LETTER.contains(rest))
                    };
                    Some((side, word.strip_prefix(whole).or_else(after_letter)?.to_owned()))
                });
            if let Some((found, rest)) = sides {
                (side, *word) = (Some(found), rest);
                break;
            }
        }
        let key = words.concat();
        Self {
            side,
            stem: key.replace(char::is_numeric, ""),
            key,
            is_helper: words.iter().any(|word| HELPERS.contains(&&**word)),
        }
    }

    pub fn has(&self, parts: &[&str]) -> bool {
        !self.is_helper && parts.iter().any(|part| self.stem.contains(part))
    }
}

/// In lower case. Words end at signs and digits, and where the case changes as in `upLeg` or `LHip`.
fn words(name: &str) -> Vec<String> {
    let (letters, mut words) = (Vec::from_iter(name.chars()), vec![String::new()]);
    for (at, &letter) in letters.iter().enumerate() {
        let (before, after) = (
            at.checked_sub(1).map_or(' ', |before| letters[before]),
            letters.get(at + 1).copied().unwrap_or(' '),
        );
        let starts = !before.is_alphanumeric()
            || before.is_numeric() != letter.is_numeric()
            || letter.is_uppercase() && (before.is_lowercase() || after.is_lowercase());
        if letter.is_alphanumeric() {
            words.extend(starts.then(String::new));
            words.last_mut().expect("there is one").extend(letter.to_lowercase());
        }
    }
    words
}
