//! The slide key and the tether key during a leg, and where to look for an anchor.

use crate::index::JumpRange;
use planetwalk_motion::{math::Vec3, state::State, timeline::Timeline};

/// A slide begins once a walk has this share of its top speed.
const RUN_UP: f32 = 0.9;

/// When the slide key is down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stance {
    #[default]
    Upright,
    /// On the ground.
    Slide,
    /// On the ground and in a fall.
    Dive,
}

/// Taking an anchor, or keeping it. The leg ends with the key still down, wherever that is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hold {
    /// Its place among the level's.
    pub anchor: usize,
    pub ticks: u32,
}

/// What a leg does with the two keys.
#[derive(Clone, Copy)]
pub(crate) struct KeyPlan {
    pub stance: Stance,
    pub hold: Option<Hold>,
    /// For how many ticks they first stay as they were.
    pub delay: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Keys {
    pub slide: bool,
    pub tether: bool,
    /// From the eye to the anchor that is to be taken.
    pub sight: Option<Vec3>,
}

impl Stance {
    /// The one that goes on with what a character is doing.
    pub fn of(state: &State) -> Self {
        let motor = &state.player().motor;
        match motor.ground() {
            _ if !motor.is_sliding() => Self::Upright,
            Some(_) => Self::Slide,
            None => Self::Dive,
        }
    }

    fn is_key_down(self, state: &State, ticks: u32) -> bool {
        let motor = &state.player().motor;
        let velocity = motor.own_velocity();
        match (self, motor.ground()) {
            (Self::Upright, _) | (Self::Slide, None) => false,
            (Self::Dive, None) => velocity.dot(motor.up()) < 0.0,
            (_, Some(_)) => {
                motor.is_sliding()
                    || ticks > 2
                    || velocity.length() > RUN_UP * JumpRange::of(state).speed
            }
        }
    }
}

impl KeyPlan {
    /// Whether it begins by letting go of a rope, or by starting a slide.
    pub fn changes_a_key(&self, timeline: &Timeline, from: &State) -> bool {
        let motor = &from.player().motor;
        let starts_slide =
            self.stance != Stance::Upright && !motor.is_sliding() && motor.ground().is_some();
        starts_slide || (motor.tether().rope.is_some() && !self.is_holding(timeline, from))
    }

    /// The keys after `ticks` of a leg, of which its anchor has been held for `held`.
    pub fn keys(&self, timeline: &Timeline, state: &State, (ticks, held): (u32, u32)) -> Keys {
        let (player, is_holding) = (state.player(), self.is_holding(timeline, state));
        let (motor, tether) = (&player.motor, player.motor.tether());
        let wanted = self.hold.filter(|_| !is_holding && held == 0);
        let wanted = wanted.map(|hold| timeline.level().anchors[hold.anchor]);
        let (eye, _) = motor.line_of_sight(&player.settings, Default::default());
        let sight = wanted.map(|it| timeline.place(it.mount, state.now()).translation - eye);
        if ticks < self.delay {
            return Keys { slide: motor.is_sliding(), tether: tether.rope.is_some(), sight };
        }
        let is_aimed = wanted.zip(tether.aimed).is_some_and(|(it, (aimed, _))| it.id == aimed);
        Keys { slide: self.stance.is_key_down(state, ticks), tether: is_holding || is_aimed, sight }
    }

    /// Whether the rope is tied to its anchor.
    pub fn is_holding(&self, timeline: &Timeline, state: &State) -> bool {
        let both = self.hold.zip(state.player().motor.tether().rope);
        both.is_some_and(|(hold, rope)| timeline.level().anchors[hold.anchor].id == rope.anchor)
    }
}
