//! Every resting place that a piece can reach from its entry, by shifts, one-row falls and turns.
//!
//! One board is searched by a [`Flood`], written for any [`Plane`]. The general plane holds any well.
//! The tuned ones hold the bottom of a well up to 16 wide in a few words or one vector register,
//! and hand over to a taller one when the stack outgrows them.
//!
//! Perft's last piece, of which only a total is wanted, goes to a [`Crowd`](crowd::Crowd) instead.

mod crowd;
mod flood;
mod general;
mod moves;
mod packed;
mod perft;
mod plane;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use self::flood::{AnyFlood, Flood};
use self::general::{General, Wide};
use self::packed::Packed;
pub(crate) use self::perft::perft;
use self::plane::Plane;
use super::{Geometry, Pose, Well};

/// One piece's search in wells of one size.
pub(crate) struct Search {
    /// The quickest first. The last holds any stack.
    floods: Vec<Box<dyn AnyFlood>>,
}

impl Search {
    pub fn new(geometry: &Geometry, empty: &Well, path: PlaneKind) -> Self {
        let general = Flood::general(geometry, empty);
        let mut floods = path.run(Tune { general: &general, geometry, empty });
        floods.push(Box::new(general));
        Self { floods }
    }

    /// Replaces `found` with the placements in `well`, no two of which cover the same cells. Of
    /// facings that have one shape the first stands for all, whichever of them gets there.
    pub fn placements(&mut self, well: &Well, found: &mut Vec<Pose>) {
        found.clear();
        for flood in &mut self.floods {
            let was_able = flood.placements(well, found);
            if was_able {
                break;
            }
        }
    }

    /// Roughly how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.floods.iter().map(|flood| flood.bytes()).sum()
    }
}

/// A kind of plane that this processor can use, which `perft --path` names. All give the same answers in the same order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaneKind(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Vectors(x86::Vectors),
    Packed,
    General,
}

impl PlaneKind {
    /// The quickest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let kinds = [Kind::Packed, Kind::General].into_iter();
        #[cfg(target_arch = "x86_64")]
        let kinds = x86::Vectors::detect().map(Kind::Vectors).chain(kinds);
        kinds.map(Self)
    }

    pub fn quickest() -> Self {
        Self::all().next().unwrap_or(Self(Kind::General))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Vectors(vectors) => vectors.name(),
            Kind::Packed => "packed",
            Kind::General => "general",
        }
    }

    /// Compiles what is inlined into `work` for this path's instructions, which count bits quickly.
    pub fn accelerated<T>(self, work: impl FnOnce() -> T) -> T {
        self.run(Accelerate(work))
    }

    fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Vectors(vectors) => vectors.run(job),
            Kind::Packed => job.run::<Packed<4>>(),
            Kind::General => job.run::<General>(),
        }
    }
}

/// Work for a plane that is chosen at run time.
trait Job {
    type Output;

    fn run<P: Plane>(self) -> Self::Output;
}

struct Accelerate<F>(F);

impl<T, F: FnOnce() -> T> Job for Accelerate<F> {
    type Output = T;

    fn run<P: Plane>(self) -> T {
        P::accelerated(self.0)
    }
}

struct Tune<'a> {
    general: &'a Flood<General>,
    geometry: &'a Geometry,
    empty: &'a Well,
}

impl Tune<'_> {
    fn on<P: Plane>(&self) -> Option<Box<dyn AnyFlood>> {
        Some(Box::new(self.general.tuned::<P>(self.geometry, self.empty)?))
    }
}

impl Job for Tune<'_> {
    type Output = Vec<Box<dyn AnyFlood>>;

    fn run<P: Plane>(self) -> Self::Output {
        const TALL: usize = 24;
        let mut floods = Vec::from_iter(self.on::<P>());
        if floods.is_empty() {
            floods.extend(self.on::<Wide<TALL>>());
        } else if P::ROWS < self.empty.height().min(TALL as i32) {
            floods.extend(self.on::<Packed<{ TALL / 4 }>>());
        }
        floods
    }
}
