//! `motorcade motion`.

use super::Output;
use super::options::{Floats, Source, above_zero, axis, finite_number, not_negative, one_of, path_ending};
use anyhow::{Context, Result};
use glam::DVec3;
use motorcade::ga::Algebra;
use motorcade::model::Clip;
use motorcade::takes::Edits;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Describe a skeleton and its clips, or edit and save them. The edits apply in the order listed
#[derive(clap::Args)]
pub(crate) struct Motion {
    #[command(flatten)]
    source: Source,

    /// The file to write: .glb with every clip, .bvh with one, or .npz with one as arrays of frames × joints
    #[arg(short, long, value_name = "FILE", value_parser = path_ending(&["glb", "bvh", "npz"]))]
    output: Option<PathBuf>,

    /// A clip, by index or name [default: all that the format holds]
    #[arg(long, value_name = "CLIP")]
    animation: Option<String>,

    /// The algebra to work in, and of a .npz file's coefficients
    #[arg(long, default_value_t, value_parser = one_of::<Algebra>(Algebra::ALL.map(Algebra::name)))]
    algebra: Algebra,

    #[command(flatten)]
    floats: Floats,

    /// The axis that is up in the file [default: the one that the body stands along, or else y]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, value_parser = axis)]
    from_up: Option<DVec3>,

    /// Multiply every length: 0.01 takes centimetres to metres
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true, value_parser = above_zero)]
    scale: Option<f64>,

    /// Rotate the scene so that this axis is up
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, value_parser = axis)]
    up: Option<DVec3>,

    /// Go on with this clip of the scene, or with the first of this file; may be given again
    #[arg(long, value_name = "CLIP")]
    join: Vec<String>,

    /// Keep only these seconds of the file's clock, and start them at zero; either end may be left out
    #[arg(long, value_name = "FROM:TO", allow_hyphen_values = true, value_parser = seconds)]
    trim: Option<RangeInclusive<f64>>,

    /// Resample to this many frames a second
    #[arg(long, value_name = "RATE", allow_hyphen_values = true, value_parser = above_zero)]
    fps: Option<f64>,

    /// Smooth away what changes within about this long
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = not_negative)]
    smooth: Option<f64>,

    /// Swap left and right
    #[arg(long)]
    mirror: bool,

    /// Hold each planted foot still
    #[arg(long)]
    lock_feet: bool,

    /// End in the first pose, so that it repeats with no seam
    #[arg(long = "loop")]
    looped: bool,

    /// Take out the travel and the turning, so that it plays at the origin
    #[arg(long)]
    in_place: bool,

    /// Add the root's path in this clip of the scene, or in the first of this file; --in-place first takes out its own
    #[arg(long, value_name = "CLIP")]
    root_motion: Option<String>,

    /// How long a join or a loop takes to settle
    #[arg(long, value_name = "SECONDS", default_value_t = Edits::default().transition, allow_hyphen_values = true, value_parser = not_negative)]
    transition: f64,
}

fn seconds(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let (from, to) = text.split_once(':').ok_or("expected two times in seconds, such as 1.5:4")?;
    let time = |text: &str, open| if text.trim().is_empty() { Ok(open) } else { finite_number(text) };
    Some(time(from, f64::NEG_INFINITY)?..=time(to, f64::INFINITY)?)
        .filter(|range| !range.is_empty())
        .ok_or("the first time must not be the later")
}

impl Motion {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let Self {
            source,
            algebra,
            from_up,
            scale,
            up,
            trim,
            fps,
            smooth,
            mirror,
            lock_feet,
            looped,
            in_place,
            transition,
            ..
        } = self;
        let model = source.load(output, &self.output)?;
        let mut find = |named: &String| -> Result<Clip> {
            let path = PathBuf::from(named);
            match model.find_clip(named) {
                Ok(clip) => Ok(model.clips[clip].clone()),
                Err(unknown) if path.extension().is_none() => Err(unknown).with_context(|| source.name()),
                Err(_) => {
                    let other = source.load_like(&path, output, &self.output)?;
                    let clip = other.clips.first().with_context(|| format!("{named} has no clips"))?;
                    Ok(model
                        .bind(clip)
                        .with_context(|| format!("{named} on {}", source.name()))?
                        .into_owned())
                }
            }
        };
        let (join, root_motion) = (
            self.join.iter().map(&mut find).collect::<Result<_>>()?,
            self.root_motion.as_ref().map(find).transpose()?,
        );
        let precision = self.floats.precision;
        let edits = Edits {
            algebra,
            precision,
            from_up,
            scale,
            up,
            join,
            trim,
            rate: fps,
            smooth,
            mirror,
            lock_feet,
            looped,
            in_place,
            root_motion,
            transition,
        };
        let clips = source.clips(&model, self.animation.as_deref())?;
        let report = match &self.output {
            Some(path) => edits.save(model, clips, path),
            None => edits.apply(model, clips).map(|(_, report)| report),
        };
        let report = report.with_context(|| source.name())?;
        output.warn(&report.warnings);
        output.print(&report)
    }
}
