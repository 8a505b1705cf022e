//! The rows after the word `MOTION`. A few are parsed at a time, and turned into keys with one frame to a lane.

use super::channel::Column;
use super::hierarchy::{Cursor, Joint, is_space};
use crate::clip::{Channel, Keys, Track};
use crate::formats::error::{Result, require};
use crate::formats::limits::Budget;
use glam::{Quat, Vec3};
use motorcade_ga::simd::{Lanes, MAX_LANES, Simd, SimdLevel, dispatch};
use motorcade_ga::{Quaternion, Real, Transform};
use std::sync::Arc;

/// One column of the rows in hand.
type Numbers = [f64; MAX_LANES / 2];

/// One joint's keys so far. A list stays empty if the joint has no column for it.
#[derive(Clone, Default)]
struct JointKeys {
    translations: Vec<Vec3>,
    rotations: Vec<Quat>,
    scales: Vec<Vec3>,
}

pub fn read(mut cursor: Cursor, joints: &[Joint], warnings: &mut Vec<String>) -> Result<Vec<Channel>> {
    let stated = cursor.skip("Frames").then(|| cursor.number()).transpose()?;
    if !(cursor.skip("Frame") && cursor.skip("Time") || cursor.skip("FrameTime")) {
        let word = cursor.word();
        return if word.is_empty() { Ok(vec![]) } else { Err(cursor.unexpected(word, "`Frame Time:`")) };
    }
    let step = cursor.number()?;

    let (level, budget) = (SimdLevel::best(), Budget::new("decoded data"));
    let mut columns = vec![Numbers::default(); joints.iter().map(|joint| joint.channels.len()).sum()];
    // A joint with no channels must cost nothing a frame.
    let moving = Vec::from_iter(joints.iter().enumerate().filter(|(_, joint)| !joint.channels.is_empty()));
    let (mut keys, mut frames) = (vec![JointKeys::default(); moving.len()], 0);
    loop {
        let mut rows = 0;
        while rows < level.lanes::<f64>() && read_row(&mut cursor, &mut columns, rows)? {
            rows += 1;
        }
        if rows == 0 {
            break;
        }
        budget.spend::<[Quat; 2]>(rows * moving.len())?;
        dispatch!(level.into(), simd => {
            let mut columns = &columns[..];
            for ((_, joint), keys) in moving.iter().zip(&mut keys) {
                let own = columns.split_off(..joint.channels.len()).expect("there is one for each channel");
                add_keys(simd, joint, own, rows, keys);
            }
        });
        frames += rows;
    }
    if let Some(stated) = stated.filter(|&stated| stated != frames as f64 && !columns.is_empty()) {
        warnings.push(format!("`Frames:` says {stated}, but there are {frames} rows, and those count"));
    }
    let times: Arc<[f32]> = (0..frames).map(|frame| (frame as f64 * step) as f32).collect();
    let rises = times.is_sorted_by(|a, b| a < b) && times.iter().all(|time| time.is_finite());
    require!(rises, "a Frame Time of {step} gives no increasing times for {frames} frames");

    let channels =
        moving.iter().zip(keys).flat_map(|(&(node, _), JointKeys { translations, rotations, scales })| {
            let tracks = [
                (!translations.is_empty()).then(|| Track::Translation(Keys::linear(&times, translations))),
                (!rotations.is_empty()).then(|| Track::Rotation(Keys::linear(&times, rotations))),
                (!scales.is_empty()).then(|| Track::Scale(Keys::linear(&times, scales))),
            ];
            tracks.into_iter().flatten().map(move |track| Channel { node, track })
        });
    Ok(channels.collect())
}

/// Reads the next line that is not blank into this lane of each column, unless the file has ended.
fn read_row(cursor: &mut Cursor, columns: &mut [Numbers], lane: usize) -> Result<bool> {
    cursor.at += cursor.rest().iter().take_while(|&&byte| is_space(byte)).count();
    let (line, mut at, mut count) = (cursor.rest(), 0, 0);
    while let Some(&byte) = line.get(at).filter(|byte| !matches!(byte, b'\n' | b'\r')) {
        if is_space(byte) {
            at += 1;
            continue;
        }
        match fast_float2::parse_partial::<f64, _>(&line[at..]) {
            Ok((number, length))
                if (number as f32).is_finite()
                    && line.get(at + length).is_none_or(|&next| is_space(next)) =>
            {
                columns.get_mut(count).into_iter().for_each(|column| column[lane] = number);
                (at, count) = (at + length, count + 1);
            }
            _ => {
                cursor.at += at;
                let word = cursor.word();
                return Err(cursor.unexpected(word, "a finite number"));
            }
        }
    }
    if count != columns.len() && count > 0 {
        return Err(cursor.fault(format_args!(
            "the row has {count} numbers, but the joints have {} channels",
            columns.len()
        )));
    }
    cursor.at += at;
    Ok(count > 0)
}

#[inline(always)]
fn add_keys<S: Simd>(simd: S, joint: &Joint, columns: &[Numbers], rows: usize, keys: &mut JointKeys) {
    let (zero, first) = (Lanes::<f64, S>::splat(simd, 0.0), keys.translations.len().max(keys.scales.len()));
    let mut product = None;
    for (&channel, numbers) in joint.channels.iter().zip(columns) {
        let (list, default, axis) = match channel {
            Column::Position(axis) => (&mut keys.translations, joint.offset.as_vec3(), axis),
            Column::Scale(axis) => (&mut keys.scales, Vec3::ONE, axis),
            Column::Rotation(axis) => {
                let degrees = Lanes::from_lanes(
                    simd,
                    #[inline(always)]
                    |lane| numbers[lane],
                );
                let (sin, w) = (degrees * zero.constant(0.5_f64.to_radians())).sin_cos();
                let (x, y, z) = match axis {
                    0 => (sin, zero, zero),
                    1 => (zero, sin, zero),
                    _ => (zero, zero, sin),
                };
                let next = Quaternion { w, x, y, z };
                product = Some(match product {
                    Some(earlier) => Transform::compose(earlier, next),
                    None => next,
                });
                continue;
            }
        };
        list.resize(first + rows, default);
        list[first..].iter_mut().zip(numbers).for_each(|(key, &number)| key[axis] = number as f32);
    }
    if let Some(Quaternion { w, x, y, z }) = product {
        let key = |lane| Quat::from_array([x, y, z, w].map(|lanes| lanes.as_slice()[lane] as f32));
        keys.rotations.extend((0..rows).map(key));
    }
}
