//! The shipped sounds, as the engine decodes them, and how they are played.

use super::{
    library::{Clip, tune_file},
    *,
};
use crate::rules::{RuleEvent, Setback};
use fyrox::{
    asset::io::FsResourceIo,
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::graph::Graph,
    scene::sound::{SAMPLE_RATE, Sound, Status},
};
use planetwalk_kit::CharacterEvent;
use planetwalk_level::storage;
use std::{path::Path, sync::Arc, thread, time::Duration};
use strum::{VariantArray, VariantNames};

const FOLDER: &str = "../data/sounds";
const RATE: usize = SAMPLE_RATE as usize;
const DT: f32 = 1.0 / 60.0;

fn read(file: &str) -> Vec<u8> {
    storage::read(&Path::new(FOLDER).join(file), u64::MAX).unwrap()
}

/// Left and right.
fn decoded(file: &str) -> [Vec<f32>; 2] {
    let clip = Clip::decode(file.as_ref(), read(file)).unwrap();
    let buffer = clip.buffer.data_ref();
    assert_eq!(buffer.sample_rate(), RATE, "the engine's resampling skips a sample at a loop");
    let count = buffer.channel_count();
    [0, count - 1].map(|side| buffer.samples()[side..].iter().step_by(count).copied().collect())
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn mean(samples: &[f32]) -> f32 {
    (samples.iter().map(|&it| f64::from(it)).sum::<f64>() / samples.len() as f64) as f32
}

/// The sharpest bend in a wave, which is where it clicks if it does.
fn kink(samples: &[f32]) -> f32 {
    samples.windows(3).map(|it| (it[0] - 2.0 * it[1] + it[2]).abs()).fold(0.0, f32::max)
}

fn library() -> Library {
    Library::new(Arc::new(FsResourceIo), FOLDER.into())
}

fn wait_until(library: &mut Library, is_loaded: impl Fn(&mut Library) -> bool) {
    let has_loaded = (0..24_000).any(|_| {
        thread::sleep(Duration::from_millis(5));
        library.update();
        is_loaded(library)
    });
    assert!(has_loaded);
}

#[test]
fn every_cue_is_heard_and_starts_and_ends_in_silence_with_no_offset() {
    for name in Cue::VARIANTS.iter().flat_map(|cue| cue.files()) {
        for side in decoded(&name) {
            assert!((0.05..0.4).contains(&peak(&side)), "{name}");
            assert!(peak(&side[..3]) < 1e-3 && peak(&side[side.len() - 50..]) < 1e-4, "{name}");
            assert!(mean(&side).abs() < 1e-5, "{name}");
        }
    }
}

#[test]
fn every_tune_is_quiet_and_loops_without_a_click_or_a_gap() {
    let tunes = Tune::VARIANTS.iter().map(|name| name.parse::<Tune>().unwrap());
    for tune in tunes.filter(|&tune| tune != Tune::Silence) {
        for side in decoded(&tune_file(tune)) {
            assert!(side.len().is_multiple_of(RATE) && side.len() >= 30 * RATE, "{tune:?}");
            assert!((0.15..MUSIC_PEAK).contains(&peak(&side)), "{tune:?}");
            assert!(mean(&side).abs() < 1e-4, "{tune:?}");

            let (end, start) = (&side[side.len() - 400..], &side[..400]);
            let join = kink(&[&end[398..], &start[..2]].concat());
            assert!(join <= 1.5 * kink(end), "{tune:?}: {join} beside {}", kink(end));
            assert!(peak(end) > 1e-3 && peak(start) > 1e-3, "{tune:?}");
        }
    }
}

#[test]
fn a_file_that_is_no_sound_is_refused() {
    let step = read("step_1.wav");
    for bytes in [&[][..], b"not a sound", &step[..44], &step[..50]] {
        assert!(Clip::decode(Path::new("cue.wav"), bytes.to_vec()).is_err());
    }
    assert!(Clip::decode(Path::new("short.ogg"), step).is_err());
}

/// With no device the engine mixes nothing, so the test adds up the voices as it would.
#[test]
fn a_storm_of_cues_at_full_volume_leaves_room_for_the_music() {
    let (mut graph, mut library) = (Graph::new(), library());
    wait_until(&mut library, |it| it.get("land.wav").is_some());
    let (mut effects, mut random) = (Effects::new(&mut graph), fastrand::Rng::with_seed(1));
    let mut loudest = 0.0f32;
    for tick in 0..600 {
        let is_burst = tick % 200 == 0;
        let cues = if is_burst {
            vec![Cue::LandHard; 5]
        } else {
            vec![Cue::VARIANTS[usize::from(random.u8(..15))]]
        };
        for cue in cues.into_iter().filter(|_| tick % 200 < 30) {
            effects.start(&mut graph, &library, cue, 1.0);
        }
        let mut mix = [0.0; 2 * RATE / 60];
        let voices = graph.linear_iter_mut().filter_map(|node| node.cast_mut::<Sound>());
        for voice in voices.filter(|voice| voice.status() == Status::Playing) {
            let buffer = voice.buffer().unwrap();
            let (buffer, ticks) = (buffer.data_ref(), (voice.playback_time() / DT).round());
            let each_ear = 2 / buffer.channel_count();
            let samples = buffer.samples().get(ticks as usize * mix.len() / each_ear..);
            let samples = samples
                .unwrap_or_default()
                .iter()
                .flat_map(|it| [it; 2].into_iter().take(each_ear));
            let played =
                mix.iter_mut().zip(samples).map(|(sum, it)| *sum += it * voice.gain()).count();
            voice.set_playback_time(if played > 0 { (ticks + 1.0) * DT } else { 0.0 });
            voice.set_status(if played > 0 { Status::Playing } else { Status::Stopped });
        }
        loudest = loudest.max(peak(&mix));
    }
    assert!(loudest > 0.6 && loudest + MUSIC_PEAK < 1.0, "{loudest}");
}

#[test]
fn music_changes_only_in_silence_and_fades_gently() {
    let (mut graph, mut library) = (Graph::new(), library());
    let mut music = Music::new(&mut graph);
    let mut heard = vec![(None, 0.0)];
    for tune in [Some(Tune::Puzzle), Some(Tune::Puzzle), Some(Tune::Clockwork), None] {
        wait_until(&mut library, |it| tune.is_none_or(|tune| it.tune(tune).is_some()));
        for _ in 0..180 {
            music.update(&mut graph, &mut library, tune, 1.0, DT);
            let voice = graph.linear_iter().find_map(|node| node.cast::<Sound>()).unwrap();
            heard.push((voice.buffer(), voice.gain()));
        }
        assert_eq!(heard.last().unwrap().1.round(), f32::from(tune.is_some()));
    }
    assert!(heard.windows(2).all(|pair| (pair[0].1 - pair[1].1).abs() < 0.05));
    let changes: Vec<_> = heard.windows(2).filter(|pair| pair[0].0 != pair[1].0).collect();
    assert!(changes.len() == 3 && changes.concat().iter().all(|(_, gain)| *gain == 0.0));
}

#[test]
fn each_kind_of_rule_event_is_heard_once_in_its_tick() {
    use RuleEvent::*;
    let mut cues = GameplayCues::default();
    let mut heard = |rules: &[_], events: &[_]| -> Vec<_> {
        cues.tick(rules, events, -Vector3::y()).into_iter().map(|(cue, _)| cue).collect()
    };
    assert_eq!(heard(&[], &[CharacterEvent::Jumped]), [Cue::Jump]);
    let all = [StardustCollected, StardustCollected, BeaconLit, Finished];
    assert_eq!(heard(&all, &[]), [Cue::Goal, Cue::Beacon, Cue::Stardust]);
    assert_eq!(heard(&[Respawned(Setback::Lost)], &[]), [Cue::Setback]);
    assert_eq!(heard(&[], &[]), []);
}

#[test]
fn a_faster_landing_is_louder() {
    let loudness = [2.0, 6.0, 10.0, 12.0, 20.0].map(|speed| {
        let landed = [CharacterEvent::Landed { speed }];
        let (cue, gain) = GameplayCues::default().tick(&[], &landed, -Vector3::y())[0];
        gain * peak(&decoded(&cue.files()[0])[0])
    });
    assert!(loudness.is_sorted_by(|softer, louder| softer < louder), "{loudness:?}");
}

#[test]
fn a_new_field_is_heard_only_if_down_changes_and_not_at_every_crossing() {
    let (mut cues, crossed) =
        (GameplayCues::default(), [CharacterEvent::FieldChanged { field: None }]);
    let downs = [-Vector3::y(), -Vector3::y(), Vector3::x(), -Vector3::y()];
    let heard = downs.map(|down| cues.tick(&[], &crossed, down).len());
    assert_eq!(heard, [0, 0, 1, 0]);
}
