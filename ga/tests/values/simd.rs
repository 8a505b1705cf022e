//! Columns and lanes move the right numbers, at every level and both precisions.

use motorcade_ga::simd::{Columns, Lanes, MAX_LANES, SimdLevel, dispatch};
use motorcade_ga::{Coefficients, Float, Matrix, Vector, fused};

/// A value whose numbers tell its index and their own.
fn numbered<F: Float, T: Coefficients<Real = F>>(index: usize) -> T {
    T::from_fn(|coefficient| F::from_f64((100 * index + coefficient) as f64))
}

fn three_blocks<F: Float, T: Coefficients<Real = F>>(level: SimdLevel) -> Columns<T> {
    let len = 3 * level.lanes::<F>();
    let mut columns = Columns::filled(numbered(999), len, level);
    (0..len).for_each(|index| columns.set(index, numbered(index)));
    columns
}

fn in_lane<F: Float, S: motorcade_ga::simd::Simd>(block: Vector<Lanes<F, S>>, lane: usize) -> Vector<F> {
    block.map_coefficients(|lanes| lanes.as_slice()[lane])
}

/// Makes a test that runs its body at each level, with `F` as `f32` and as `f64`.
macro_rules! at_every_level {
    ($(fn $test:ident($level:ident, $width:ident) $body:block)*) => {$(
        #[test]
        fn $test() {
            fn run<F: Float>($level: SimdLevel, $width: usize) $body
            for level in SimdLevel::available() {
                run::<f32>(level, level.lanes::<f32>());
                run::<f64>(level, level.lanes::<f64>());
            }
        }
    )*};
}

at_every_level! {
    fn filling_rounds_up_to_whole_blocks(level, width) {
        let blocks = |len| Columns::filled(numbered::<F, Vector<F>>(7), len, level).blocks();
        assert_eq!([0, 1, width, width + 1].map(blocks), [0, 1, 1, 2]);
        let columns = Columns::filled(numbered::<F, Vector<F>>(7), 1, level);
        assert_eq!(columns.get(width - 1), numbered(7));
    }

    fn get_returns_what_set_stored(level, width) {
        let columns = three_blocks::<F, Vector<F>>(level);
        (0..3 * width).for_each(|index| assert_eq!(columns.get(index), numbered(index)));
    }

    fn load_puts_one_value_in_each_lane(level, width) {
        let columns = three_blocks::<F, Vector<F>>(level);
        dispatch!(level.into(), simd => for lane in 0..width {
            assert_eq!(in_lane(columns.load(simd, 2), lane), numbered(2 * width + lane));
        });
    }

    fn store_replaces_one_block_only(level, width) {
        let mut columns = three_blocks::<F, Vector<F>>(level);
        dispatch!(level.into(), simd => columns.store(1, columns.load::<_, Vector<_>>(simd, 2)));
        for (index, source) in (0..width).chain(2 * width..3 * width).chain(2 * width..3 * width).enumerate() {
            assert_eq!(columns.get(index), numbered(source));
        }
    }

    fn pick_takes_any_value_of_two_blocks_to_any_lane(level, width) {
        let columns = three_blocks::<F, Vector<F>>(level);
        let sources: Vec<usize> = (2 * width..3 * width).chain(0..width).collect();
        for (stride, start) in (0..4).flat_map(|stride| (0..2 * width).map(move |start| (stride, start))) {
            let picks: [u8; MAX_LANES] = std::array::from_fn(|lane| ((start + stride * lane) % (2 * width)) as u8);
            dispatch!(level.into(), simd => for lane in 0..width {
                let picked = in_lane(columns.view(simd).pick([2, 0], &picks), lane);
                assert_eq!(picked, numbered(sources[usize::from(picks[lane])]));
            });
        }
    }

    fn gather_takes_any_value_to_any_lane(level, width) {
        let columns = three_blocks::<F, Vector<F>>(level);
        let indices: Vec<u32> = (0..width).map(|lane| ((5 * lane + 3) % (3 * width)) as u32).collect();
        dispatch!(level.into(), simd => for (lane, &index) in indices.iter().enumerate() {
            assert_eq!(in_lane(columns.view(simd).gather(&indices), lane), numbered(index as usize));
        });
    }

    fn store_each_writes_one_matrix_a_lane_and_no_more(level, width) {
        let columns = three_blocks::<F, Matrix<F>>(level);
        let mut out = vec![numbered::<F, Matrix<F>>(999); width + 1];
        dispatch!(level.into(), simd => columns.load::<_, Matrix<_>>(simd, 1).store_each(&mut out));
        let wanted: Vec<Matrix<F>> = (width..2 * width).chain([999]).map(numbered).collect();
        assert_eq!(out, wanted);
    }

    fn fused_sums_work_lane_by_lane(level, width) {
        let columns = three_blocks::<F, Vector<F>>(level);
        dispatch!(level.into(), simd => {
            let v: Vector<Lanes<F, _>> = columns.load(simd, 0);
            // With x, y and z one apart, this is x + 1.
            let sums = fused!(v.x + v.y * v.y - v.x * v.z);
            let wanted: Vec<F> = (0..width).map(|lane| numbered::<F, Vector<F>>(lane).y).collect();
            assert_eq!(sums.as_slice(), wanted);
        });
    }
}

#[test]
fn levels_are_listed_widest_first() {
    let levels = SimdLevel::available();
    assert_eq!(levels[0].name(), SimdLevel::best().name());
    assert!(levels.is_sorted_by(|a, b| a.lanes::<f32>() >= b.lanes::<f32>()));
    assert!(levels[0].lanes::<f32>() <= MAX_LANES);
}
