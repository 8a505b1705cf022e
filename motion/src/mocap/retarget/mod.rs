//! Retargeting: `pairing` chooses the joints, `standing` the poses to compare, and `transfer` moves the frames.

pub mod pairing;
mod standing;
mod transfer;

use super::job::TakeJob;
use super::take::Take;
use crate::error::MotionError;
use glam::DVec3;
use motorcade_ga::{Algebra, Representation};
use motorcade_model::{Clip, Model, Track};
use pairing::Pairing;

/// Gives a character the clips of another model.
///
/// ```
/// # use motorcade_ga::{Dilated, pga::Motor};
/// # use motorcade_model::Model;
/// # use motorcade_motion::mocap::*;
/// # let model = Model::from_bytes("walk.bvh", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mocap/step.bvh")), [])?;
/// let mut giant = model.clone().scaled(2.0)?;
/// let (pairing, _warnings) = Retarget::default().add(&model, &model.clips, &mut giant)?;
/// assert_eq!((giant.clips.len(), pairing.unpaired().len()), (2, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Retarget {
    /// The algebra to work in.
    pub algebra: Algebra,
    /// Pairs that override those found: see [`Pairing::new`].
    pub map: Vec<(String, Option<String>)>,
    /// The motion's [`up`](Take::up), in place of the one that is found.
    pub up: Option<DVec3>,
}

impl Retarget {
    /// Adds `clips`, which move `motion`, after those of `character`. Each gets a name that no other has.
    /// It returns the pairing and any warnings. On an error the character is as it was.
    pub fn add(
        &self,
        motion: &Model,
        clips: &[Clip],
        character: &mut Model,
    ) -> Result<(Pairing, Vec<String>), MotionError> {
        let pairing = Pairing::of_models(motion, character, &self.map)?;
        let (new, _) =
            Job { up: self.up, motion, clips, character, pairing: &pairing }.run_in(self.algebra)?;
        let has_morphs = |clips: &[Clip]| {
            clips
                .iter()
                .flat_map(|clip| &clip.channels)
                .any(|channel| matches!(channel.track, Track::Weights(_)))
        };
        let warnings = [
            (
                pairing.bodies.is_none(),
                "no pair of legs is paired, so both rest poses are taken to face the same way, and no foot is planted",
            ),
            (has_morphs(clips) && !has_morphs(&new), "left out: the motion's morph weights"),
        ];
        for mut clip in new {
            // A number would be taken for an index.
            let stem = clip.name.take().filter(|name| !name.is_empty()).unwrap_or_else(|| "take".into());
            let stem = if stem.parse::<usize>().is_ok() { format!("take {stem}") } else { stem };
            let mut names =
                (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem} {count}") });
            clip.name =
                names.find(|name| character.clips.iter().all(|other| other.name.as_ref() != Some(name)));
            character.clips.push(clip);
        }
        // The new clips have y up, whatever its own have.
        character.up = character.up.filter(|&up| up == DVec3::Y);
        character.sources.include(&motion.sources);
        if let Some(credit) = motion
            .copyright
            .as_ref()
            .filter(|&credit| !character.copyright.iter().any(|own| own.contains(credit)))
        {
            character.copyright = Some(
                character.copyright.take().map_or_else(|| credit.clone(), |own| format!("{own}; {credit}")),
            );
        }
        Ok((pairing, warnings.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| text.into()).collect()))
    }
}

struct Job<'a> {
    up: Option<DVec3>,
    motion: &'a Model,
    clips: &'a [Clip],
    character: &'a Model,
    pairing: &'a Pairing,
}

impl TakeJob for Job<'_> {
    type Output = Vec<Clip>;

    fn run<T: Representation>(&self) -> Result<Vec<Clip>, MotionError> {
        let own = self.character.clips.first().and_then(|clip| Take::<T>::of_clip(self.character, clip).ok());
        let retarget = |clip| {
            let mut take = Take::<T>::of_clip(self.motion, clip)?;
            take.up = self.up.and_then(DVec3::try_normalize).unwrap_or(take.up);
            take.retargeted(self.pairing, own.as_ref())?.to_clip()
        };
        self.clips.iter().map(retarget).collect()
    }
}
