//! The viewer's clock.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Playback {
    /// An index into the model's clips. `None` is the rest pose.
    pub clip: Option<usize>,
    /// The times of the clip's first and last keys.
    pub span: (f64, f64),
    /// Seconds on the clip's own clock, within its span.
    pub time: f64,
    /// Seconds played in all, which never loop or go back.
    pub elapsed: f64,
    pub speed: f64,
    pub playing: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { clip: None, span: (0.0, 0.0), time: 0.0, elapsed: 0.0, speed: 1.0, playing: false }
    }
}

impl Playback {
    /// Goes to the start of a clip with this index and span.
    pub fn start(&mut self, clip: Option<(usize, (f64, f64))>) {
        self.clip = clip.map(|(index, _)| index);
        self.span = clip.unwrap_or_default().1;
        self.time = self.span.0;
    }

    /// Moves along the clip, and round from its end to its start.
    pub fn advance(&mut self, seconds: f64) {
        let (start, end) = self.span;
        if start < end {
            self.time = start + (self.time - start + seconds).rem_euclid(end - start);
        }
        self.elapsed += seconds.max(0.0);
    }

    /// Pauses at `time`, or as near as the clip goes.
    pub fn scrub(&mut self, time: f64) {
        self.time = time.max(self.span.0).min(self.span.1);
        self.playing = false;
    }
}
