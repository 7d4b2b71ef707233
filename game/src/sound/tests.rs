//! The shipped sounds, as they are decoded, and how they are played.

use super::{
    library::{Clip, tune_file},
    mixer::Voice,
    *,
};
use crate::rules::Tune;
use crate::rules::{RuleEvent, Setback};
use fyrox::{asset::io::FsResourceIo, core::algebra::Vector3};
use planetwalk_kit::CharacterEvent;
use planetwalk_level::storage;
use std::{path::Path, sync::Arc, thread, time::Duration};
use strum::{VariantArray, VariantNames};

const FOLDER: &str = "../data/sounds";
const RATE: usize = 44_100;
const DT: f32 = 1.0 / 60.0;

fn read(file: &str) -> Vec<u8> {
    storage::read(&Path::new(FOLDER).join(file), u64::MAX).unwrap()
}

/// Left and right.
fn decoded(file: &str) -> [Vec<f32>; 2] {
    let clip = Clip::decode(file.as_ref(), read(file)).unwrap();
    assert_eq!(clip.rate as usize, RATE);
    [0, 1].map(|ear| (0..clip.frames()).map(|index| clip.frame(index)[ear]).collect())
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
    let mut library = Library::new(Arc::new(FsResourceIo), FOLDER.into());
    library.load_all_cues();
    library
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

#[test]
fn a_storm_of_cues_at_full_volume_leaves_room_for_the_music() {
    let (mut mixer, mut library) = (Mixer::default(), library());
    wait_until(&mut library, |it| it.get("land.wav").is_some());
    let (mut effects, mut random) = (Effects::default(), fastrand::Rng::with_seed(1));
    let mut loudest = 0.0f32;
    for tick in 0..600 {
        let any = Cue::VARIANTS[usize::from(random.u8(..15))];
        let cues = if tick % 200 == 0 { vec![Cue::LandHard; 5] } else { vec![any] };
        for cue in cues.into_iter().filter(|_| tick % 200 < 30) {
            effects.start(&mut mixer, &library, cue, 1.0);
        }
        let mut mix = [0.0; 2 * RATE / 60];
        mixer.render(&mut mix, 2, RATE as u32);
        loudest = loudest.max(peak(&mix));
    }
    assert!(loudest > 0.6 && loudest + MUSIC_PEAK < 1.0, "{loudest}");
}

#[test]
fn a_cue_keeps_its_length_and_loudness_on_a_device_of_any_rate_and_layout() {
    let clip = Clip::decode("land.wav".as_ref(), read("land.wav")).unwrap();
    for (channels, rate) in [(1, 44_100), (2, 48_000), (6, 96_000)] {
        let (mut mixer, mut loudest) = (Mixer::default(), 0.0f32);
        mixer.effects.push(Voice::new(clip.clone(), 1.0));
        let (mut block, mut hundredths) = (vec![0.0; channels * rate as usize / 100], 0);
        while !mixer.effects.is_empty() {
            mixer.render(&mut block, channels, rate);
            (loudest, hundredths) = (loudest.max(peak(&block)), hundredths + 1);
        }
        assert!(usize::abs_diff(hundredths, 100 * clip.frames() / RATE) <= 1, "{hundredths}");
        assert!((loudest / clip.peak_after(0.0) - 1.0).abs() < 0.05, "{loudest} at {rate}");
    }
}

#[test]
fn music_changes_only_in_silence_and_fades_gently() {
    let (mut mixer, mut library, mut music) = (Mixer::default(), library(), Music::default());
    let mut heard = vec![(None, 0.0)];
    for tune in [Some(Tune::Puzzle), Some(Tune::Puzzle), Some(Tune::Clockwork), None] {
        let tune = tune.map(Track::Tune);
        wait_until(&mut library, |it| tune.as_ref().is_none_or(|tune| it.track(tune).is_some()));
        for _ in 0..180 {
            music.update(&mut mixer, &mut library, tune.as_ref(), 1.0, DT);
            let voice = mixer.music.as_ref();
            heard.push((voice.map(|it| it.clip.frame(999)), voice.map_or(0.0, |it| it.gain)));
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

#[test]
fn a_levels_own_music_is_brought_to_the_loudness_of_the_tunes() {
    use fyrox::scene::sound::{DataSource, SoundBuffer, SoundBufferResource};
    let mut library = library();
    for loudest in [0.05, 1.0] {
        let samples = [loudest, -loudest / 2.0].repeat(RATE);
        let source = DataSource::Raw { sample_rate: RATE, channel_count: 1, samples };
        let file = SoundBufferResource::new_embedded(SoundBuffer::raw_generic(source).unwrap());
        let track = Track::File(file);
        wait_until(&mut library, |it| it.track(&track).is_some());
        let clip = library.track(&track).unwrap();
        assert_eq!(clip.frames(), 2 * RATE);
        assert!((0.9 * MUSIC_PEAK..MUSIC_PEAK).contains(&clip.peak_after(0.0)), "{loudest}");
    }
}
