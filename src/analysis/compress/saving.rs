//! Saving compressed clips in the smallest file.
//!
//! glTF describes each list of times or values in JSON, and channels that have the same times share one
//! list. Dropping keys gives each node times of its own, which can cost more than the keys that it saves.

use super::gauge::Gauge;
use super::{CompressError, Compression, CompressionReport, SavedFile, Stage};
use crate::analysis::excerpt::Excerpts;
use crate::model::{Clip, Keys, Model, Track};
use crate::motion::Shells;
use glam::{Quat, Vec3};
use std::collections::HashMap;
use std::f64::consts::SQRT_2;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// About the size of an accessor and its buffer view, in JSON.
const BYTES_PER_LIST: usize = 140;

impl Compression {
    /// Compresses the model's clips with these indices, and saves it as a `.glb` with their fewer keys.
    /// Rotations take 16 bits a coefficient if that needs at most half of the error. The file is never larger than [`Model::save`] would make it: see [`SavedFile`].
    pub fn save(
        &self,
        model: &Model,
        clips: Range<usize>,
        path: impl AsRef<Path>,
    ) -> Result<CompressionReport, CompressError> {
        if !self.tween.is_file() {
            return Err(CompressError::Interpolation(self.tween.name()));
        }
        let original = model.clips.get(clips.clone()).ok_or(CompressError::NoClips)?;
        let (excerpts, shells) = (Excerpts::of(model), Shells::of(model)?);
        let (allowed_error, mut rounding) = (self.allowed_error(&shells), 0.0_f64);
        for clip in original {
            let gauge = Gauge::new(&excerpts, &shells, clip, &self.tween)?;
            // A slerp between two rounded keys strays by up to √2 times as much as they do.
            rounding = rounding
                .max(gauge.original.error_of_rotations(&gauge.shells, SQRT_2 * Keys::ERROR_OF_16_BITS)?);
        }
        let is_rounded = rounding <= allowed_error / 2.0;
        let report = self
            .clone()
            .within(if is_rounded { allowed_error - rounding } else { allowed_error })
            .run(model, original)?;
        let (report, mut lists) = (CompressionReport { allowed_error, ..report }, Lists::default());
        let [old, new] = [original, &report.clips].map(|clips| lists.shared(clips, is_rounded));

        // The cost of each node is an estimate, so real files decide. Of equals, the first wins.
        let scratch = tempfile::tempdir().map_err(CompressError::Scratch)?;
        let mut copy = model.clone();
        let mut weigh = |candidate: Vec<Clip>| {
            let draft = scratch.path().join("draft.glb");
            copy.clips[clips.clone()].clone_from_slice(&candidate);
            copy.save(&draft)?;
            Ok::<_, CompressError>((draft.metadata().map_err(CompressError::Scratch)?.len(), candidate))
        };
        let files = [weigh(original.to_vec())?, weigh(cheaper_nodes(&old, &new))?, weigh(new)?];
        let export_bytes = files[0].0;
        let (file_bytes, smallest) = files.into_iter().min_by_key(|file| file.0).expect("there are three");

        let mut stage = Stage::default();
        for (original, clip) in original.iter().zip(&smallest) {
            let gauge = Gauge::new(&excerpts, &shells, original, &self.tween)?;
            let clip = gauge.excerpt.narrowed(clip);
            let error =
                gauge.shells.error_in(&gauge.original, &gauge.play(&clip)?, &gauge.search(Some(&clip)));
            stage.add(&clip, clip.bytes(), error);
        }
        copy.clips[clips].clone_from_slice(&smallest);
        let saved = SavedFile { stage, file_bytes, export_bytes, warnings: copy.save(path)? };
        Ok(CompressionReport { saved: Some(saved), ..report })
    }
}

/// One copy of each list, by its bits. Saving writes a list once however many channels share it.
#[derive(Default)]
struct Lists {
    numbers: Pool<f32>,
    vectors: Pool<Vec3>,
    rotations: Pool<Quat>,
}

type Pool<T> = HashMap<Vec<u32>, Arc<[T]>>;

fn share<T: Copy, const N: usize>(pool: &mut Pool<T>, list: &mut Arc<[T]>, numbers: fn(T) -> [f32; N]) {
    let bits = list.iter().copied().flat_map(numbers).map(f32::to_bits).collect();
    *list = pool.entry(bits).or_insert_with(|| list.clone()).clone();
}

impl Lists {
    fn shared(&mut self, clips: &[Clip], is_rounded: bool) -> Vec<Clip> {
        let mut clips = clips.to_vec();
        for channel in clips.iter_mut().flat_map(|clip| &mut clip.channels) {
            let times = match &mut channel.track {
                Track::Translation(keys) | Track::Scale(keys) => {
                    share(&mut self.vectors, &mut keys.values, <[f32; 3]>::from);
                    &mut keys.times
                }
                Track::Rotation(keys) => {
                    // Rounding could change which way round is the shorter between keys a half turn apart.
                    if is_rounded && keys.values.array_windows().all(|[from, to]| from.dot(*to).abs() > 0.01)
                    {
                        *keys = keys.rounded_to_16_bits();
                    }
                    share(&mut self.rotations, &mut keys.values, <[f32; 4]>::from);
                    &mut keys.times
                }
                Track::Weights(keys) => {
                    share(&mut self.numbers, &mut keys.values, |weight| [weight]);
                    &mut keys.times
                }
            };
            share(&mut self.numbers, times, |time| [time]);
        }
        clips
    }
}

/// The address and the size of a track's times, and of its values.
fn lists_of(track: &Track) -> [(usize, usize); 2] {
    fn of<T>(Keys { times, values, .. }: &Keys<T>) -> [(usize, usize); 2] {
        [(times.as_ptr().addr(), size_of_val(&**times)), (values.as_ptr().addr(), size_of_val(&**values))]
    }
    match track {
        Track::Translation(keys) | Track::Scale(keys) => of(keys),
        Track::Rotation(keys) => {
            let [times, (address, bytes)] = of(keys);
            [times, (address, if keys.in_16_bits().is_some() { bytes / 2 } else { bytes })]
        }
        Track::Weights(keys) => of(keys),
    }
}

/// The bytes of a file that each node of each clip takes, where channels split the cost of a list that they share.
fn costs(clips: &[Clip]) -> HashMap<(usize, usize), f64> {
    let uses = || {
        let channels = clips
            .iter()
            .enumerate()
            .flat_map(|(index, clip)| clip.channels.iter().map(move |channel| (index, channel)));
        channels.flat_map(|(clip, channel)| lists_of(&channel.track).map(|list| ((clip, channel.node), list)))
    };
    let (mut users, mut costs) = (HashMap::new(), HashMap::new());
    uses().for_each(|(_, (address, _))| *users.entry(address).or_insert(0.0) += 1.0);
    for (node, (address, bytes)) in uses() {
        *costs.entry(node).or_insert(0.0) += (bytes + BYTES_PER_LIST) as f64 / users[&address];
    }
    costs
}

/// The `new` clips, with the `old` channels of each node that costs no less. That keeps to the same bound on
/// the error, which is a sum over the nodes.
fn cheaper_nodes(old: &[Clip], new: &[Clip]) -> Vec<Clip> {
    let (before, after) = (costs(old), costs(new));
    let mix = |(index, (old, new)): (usize, (&Clip, &Clip))| {
        let gains = |node: usize| after[&(index, node)] < before[&(index, node)];
        let mut clip = old.clone();
        clip.channels.retain(|channel| !gains(channel.node));
        clip.channels.extend(new.channels.iter().filter(|channel| gains(channel.node)).cloned());
        clip
    };
    old.iter().zip(new).enumerate().map(mix).collect()
}
