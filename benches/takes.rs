//! Reading, retargeting and compressing a ten-minute take. These have no peer in Rust.

#[path = "support/clips.rs"]
#[expect(dead_code, reason = "only the made-up take is needed")]
mod clips;

use motorcade::compress::Compression;
use motorcade::motion::MotionError;
use motorcade::motion::mocap::{Pairing, TakeJob};
use motorcade::motion::stopwatch::{in_turns, nanoseconds};
use motorcade::prelude::*;
use std::hint::black_box;
use std::time::Duration;

const FRAMES: usize = 18_000;

fn best_seconds<Output>(mut job: impl FnMut() -> Output) -> f64 {
    1e-9 * in_turns(1, 5, Duration::from_secs(8), |_| nanoseconds(1, || _ = black_box(job())))[0].best
}

/// Times retargeting without the conversions from a clip and to one.
struct Alone<'a>(&'a Model, &'a Pairing);

impl TakeJob for Alone<'_> {
    type Output = f64;

    fn run<T: Representation>(&self) -> Result<f64, MotionError> {
        let take = Take::<T>::of_clip(self.0, &self.0.clips[0])?;
        Ok(best_seconds(|| take.retargeted(self.1, None).unwrap()))
    }
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let (mut model, folder) = (clips::skeleton(), tempfile::tempdir().unwrap());
    model.clips =
        vec![clips::captured(&model, [1, 0], |_| (0..FRAMES).map(|frame| frame as f32 / 30.0).collect())];
    // `MOTORCADE_TAKE` names a BVH file to time in its place.
    let path = std::env::var_os("MOTORCADE_TAKE").map_or_else(|| folder.path().join("take.bvh"), Into::into);
    if !path.exists() {
        model.save(&path).unwrap();
    }
    let take = Model::load(&path).unwrap();
    let (bytes, frames, keys) = (
        path.metadata().unwrap().len(),
        take.clips[0].frame_times().unwrap().len(),
        take.clips[0].key_count(),
    );
    println!("{} joints, {frames} frames, {keys} keys, {:.0} MB", take.nodes.len(), bytes as f64 / 1e6);
    println!("Read BVH: {:.0} MB/s", bytes as f64 / 1e6 / best_seconds(|| Model::load(&path).unwrap()));

    let figure = motorcade::builtin::figure();
    let pairing = Pairing::of_models(&take, &figure, &[]).unwrap();
    for algebra in Algebra::ALL {
        let (seconds, _) = Alone(&take, &pairing).run_in(algebra).unwrap();
        println!("Retarget in {algebra}, take to take: {:.0} frames a second", frames as f64 / seconds);
        let retarget = Retarget { algebra, ..Retarget::default() };
        let seconds = best_seconds(|| retarget.add(&take, &take.clips, &mut figure.clone()).unwrap());
        println!("Retarget in {algebra}, clip to clip: {:.0} frames a second", frames as f64 / seconds);
    }
    for bits in [&[8, 12, 16][..], &[]] {
        let seconds =
            best_seconds(|| Compression::new().bits(bits.iter().copied()).run(&take, &take.clips).unwrap());
        println!("Compress, and round to {bits:?} bits: {:.2} µs a key", 1e6 * seconds / keys as f64);
    }
}
