//! Turns a game's cues into effects and sounds.

use crate::draw::{Effects, PieceSize, announces_level, best_cheer, is_in_danger};
use crate::game::{Cheer, Cue, Outcome, Sound, State, Tier};

#[derive(Default)]
pub(crate) struct Feedback {
    pub effects: Effects,
    /// The sounds that are yet to be played, each at most once.
    pub sounds: Vec<Sound>,
    /// The kick that the latest turn took.
    pub last_kick: Option<usize>,
    pub dealt: PieceSize,
    in_danger: bool,
}

impl Feedback {
    /// Call this after each step.
    pub fn follow(&mut self, state: &State) {
        self.effects.follow(state);
        for cue in &state.cues {
            match *cue {
                Cue::Turned { kick } => self.last_kick = Some(kick),
                Cue::Spawned => {
                    let in_danger = is_in_danger(state);
                    if in_danger && !self.in_danger {
                        self.queue_sound(Sound::Warning);
                    }
                    self.in_danger = in_danger;
                    self.dealt = self.dealt.including(state);
                }
                _ => {}
            }
            if let Some(sound) = sound_of(cue, state) {
                self.queue_sound(sound);
            }
        }
        if let Some(cheer) = best_cheer(state) {
            self.queue_cheer_sounds(&cheer, state);
        }
    }

    fn queue_cheer_sounds(&mut self, cheer: &Cheer, state: &State) {
        let has_cleared = state.cues.iter().any(|cue| matches!(cue, Cue::Clearing { .. }));
        let uses_host_sounds = state.rules.sounds.notes_of(Sound::Clear).is_none();
        let streak = Sound::of_streak(cheer.streak).filter(|_| uses_host_sounds);
        let sound = match cheer.tier {
            Tier::Grand => Some(Sound::GrandClear),
            Tier::Great => Some(Sound::BigClear),
            _ if streak.is_some() => None,
            Tier::Good => Some(if has_cleared { Sound::GoodClear } else { Sound::Bonus }),
            Tier::Quiet => has_cleared.then_some(Sound::Clear),
        };
        sound.into_iter().chain(streak).for_each(|sound| self.queue_sound(sound));
    }

    fn queue_sound(&mut self, sound: Sound) {
        if !self.sounds.contains(&sound) {
            self.sounds.push(sound);
        }
    }
}

fn sound_of(cue: &Cue, state: &State) -> Option<Sound> {
    Some(match *cue {
        Cue::Shifted => Sound::Move,
        Cue::Turned { .. } => Sound::Turn,
        Cue::TurnFailed { piece, pose, spin } => {
            state.geometry(piece).turn(pose.facing, spin).map(|_| Sound::Blocked)?
        }
        Cue::Held | Cue::Answered(_) => Sound::Hold,
        Cue::Locked { dropped: 0, .. } => Sound::Lock,
        Cue::Locked { .. } => Sound::Drop,
        Cue::LevelUp if announces_level(state) => Sound::Level,
        Cue::Sound(sound) => sound,
        Cue::Over => match state.outcome {
            Some(Outcome::Won) => Sound::Win,
            Some(Outcome::Other(_)) => Sound::Warning,
            Some(Outcome::Lost) | None => Sound::Lose,
        },
        _ => return None,
    })
}
