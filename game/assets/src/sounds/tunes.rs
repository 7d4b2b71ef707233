//! The music's loops. All but `rush`, `swing` and `frost` are in keys that hold C, D, G and A, the
//! notes that most cues are made of.

use super::{
    instruments::*,
    score::{Part, Score},
    track::Track,
};
use crate::asset_list::{Assets, assets};

pub const TUNES: Assets<Track> = assets! {
    meadow, tide, drift, puzzle, clockwork, cavern, void, summit, rush, swing, frost,
};

/// G major, at a walking pace. A flute has the first half and a piano the second.
fn meadow() -> Track {
    let chords = "G2 G3 B3 D4 G4 | F#2 A3 D4 F#4 A4 | E2 G3 B3 D4 G4 | C3 G3 B3 E4 G4 |
        B2 G3 B3 D4 G4 | A2 G3 C4 E4 A4 | C3 G3 C4 E4 G4 | D3 A3 D4 F#4 A4 |
        E2 G3 B3 E4 G4 | B2 F#3 B3 D4 A4 | C3 G3 B3 E4 G4 | B2 G3 B3 D4 G4 |
        A2 G3 C4 E4 A4 | E2 G3 B3 D4 G4 | C3 G3 C4 E4 G4 | D3 A3 C4 D4 F#4";
    let question = "B4 D5 G5:1.5 F#5:.5 | E5:.5 D5:2.5 A4 | B4 D5 E5:1.5 G5:.5 | E5:3 - |
        D5 G5 B5:1.5 A5:.5 | G5 E5 C5:1.5 D5:.5 | E5:1.5 G5:.5 E5 C5 | D5:3 -";
    let answer = "G5:1.5 F#5:.5 E5 B4 | D5:2 - B4:.5 D5:.5 | E5:1.5 G5:.5 B5 A5 | G5:2 D5:2 |
        C5 E5 A5:1.5 G5:.5 | G5 E5 D5 B4 | C5 D5 E5 G5 | A4:3 -";
    Score::new(44, 4, chords)
        .line(Part(flute, 0.0, 0.1), 1, question)
        .line(Part(piano, -0.5, 0.1), 9, answer)
        .figure(Part(harp, -4.0, -0.35), "1:.5 2:.5 3:.5 4 3:.5 2 | 1:.5 3:.5 2:.5 4 2:.5 3")
        .figure(Part(strings, -11.0, 0.2), "1+2+3:4")
        .figure(Part(bass, -8.0, 0.0), "0:2.5 0:1.5")
        .with_reverb(2.2, -9.0)
}

/// D Dorian, in six: a boat song over waves.
fn tide() -> Track {
    let chords = "D2 A3 D4 F4 A4 | G2 B3 D4 G4 A4 | D2 A3 C4 F4 A4 | A2 G3 C4 E4 A4 |
        F2 A3 C4 E4 A4 | C3 G3 C4 E4 G4 | G2 G3 B3 D4 G4 | A2 A3 D4 E4 A4 |
        F2 A3 C4 F4 A4 | G2 B3 D4 G4 B4 | E2 G3 B3 D4 G4 | A2 A3 C4 E4 A4 |
        F2 A3 C4 E4 A4 | G2 G3 B3 D4 G4 | D2 A3 D4 F4 A4 | A2 G3 C4 E4 G4";
    let song = "A4:2 D5 F5:2 E5 | D5:3 B4:3 | A4:2 C5 D5:2 F5 | E5:5 - |
        C5:2 E5 A5:2 G5 | E5:3 G5:2 E5 | D5:2 B4 G4:2 B4 | A4:5 -";
    let low_song = "C5:3 A4:2 C5 | D5:3 B4:2 D5 | E5:2 D5 B4:2 G4 | A4:5 - |
        A4:2 C5 E5:2 C5 | D5:2 B4 G4:3 | F4:2 E4 D4:3 | E4:4 -:2";
    Score::new(48, 6, chords)
        .line(Part(piano, 0.0, 0.15), 1, song)
        .line(Part(reed, -1.5, 0.15), 9, low_song)
        .figure(Part(harp, -4.5, -0.3), "0' 1 2 3 2 1")
        .figure(Part(strings, -11.0, 0.0), "1+2+3:6")
        .figure(Part(bass, -8.0, 0.0), "0:6")
        .figure(Part(wash, -19.0, -0.5), "4:6 | -:6")
        .figure(Part(wash, -21.0, 0.5), "-:6 | 4':6")
        .with_reverb(3.0, -7.0)
}

/// F Lydian. The bass climbs a whole scale while the figure runs up, so it seems never to come
/// down.
fn drift() -> Track {
    let chords = "F2 A3 C4 E4 G4 | F2 B3 D4 G4 A4 | G2 B3 D4 E4 A4 | A2 C4 E4 G4 B4 |
        B2 D4 G4 A4 B4 | C3 E4 G4 B4 D5 | D3 F4 A4 C5 E5 | E3 G4 B4 D5 E5 |
        F3 A4 C5 E5 G5 | D3 F4 A4 C5 E5 | A2 C4 E4 G4 B4 | G2 B3 D4 G4 A4";
    let air = "-:2 A4 C5 | B4:3 D5 | E5:4 | -:2 C5 E5 | D5:3 G5 | G5:4 |
        -:2 F5 A5 | G5:3 B5 | C6:4 | A5:2 E5:2 | G5:2 E5:2 | D5:3 -";
    Score::new(45, 4, chords)
        .line(Part(flute, -1.0, 0.0), 1, air)
        .figure(Part(harp, -3.0, -0.2), "1:.25 2:.25 3:.25 4:.25 1':.5 2':.5 -:.5 2:.5 3:.5 4:.5")
        .figure(Part(bell, -11.0, 0.5), "-:4 | -:2 3' 4'")
        .figure(Part(strings, -5.0, 0.1), "1+2+3:4")
        .figure(Part(bass, -11.0, 0.0), "0:4")
        .figure(Part(wash, -22.0, 0.4), "-:4 | 4':4 | -:4")
        .with_reverb(4.0, -4.0)
}

/// C major, staccato, with chromatic notes that resolve.
fn puzzle() -> Track {
    let chords = "C3 G2 G3 C4 E4 | A2 E2 G3 C4 E4 | D3 A2 A3 C4 F4 | G2 D3 G3 B3 F4 |
        E3 B2 G3 B3 D4 | A2 E3 G3 C#4 E4 | D3 A2 A3 C4 F4 | G2 D3 G3 B3 F4 |
        F2 C3 A3 C4 E4 | F2 C3 Ab3 C4 D4 | E3 B2 G3 B3 D4 | A2 E3 G3 C4 E4 |
        D3 A2 F#3 A3 C4 | G2 D3 G3 B3 F4 | C3 G2 G3 C4 E4 | G2 D3 G3 B3 D4";
    let riddle = "E5:.5 G5:.5 -:.5 E5:.5 C5 -:.5 D5:.5 | D#5:.5 E5:.5 -:.5 C5:.5 A4 - |
        F5:.5 A5:.5 -:.5 F5:.5 D5 -:.5 E5:.5 | F5:.5 D5:.5 -:.5 B4:.5 G4 - |
        G5:.5 B5:.5 -:.5 G5:.5 E5 -:.5 G5:.5 | G#5:.5 A5:.5 -:.5 E5:.5 C#5 - |
        D5:.5 E5:.5 F5:.5 A5:.5 -:.5 F5:.5 D5 | B4:.5 D5:.5 -:.5 F#5:.5 G5 -";
    let thought = "A4:1.5 C5:.5 E5:1.5 -:.5 | D5 C5 Ab4:1.5 -:.5 | G4:1.5 B4:.5 D5:1.5 -:.5 |
        C5 B4 A4:1.5 -:.5";
    let solution = "F#5:.5 A5:.5 -:.5 F#5:.5 D5 -:.5 E5:.5 | F5:.5 D5:.5 B4:.5 G4:.5 A4 B4 |
        C5:.5 E5:.5 G5:.5 C6:.5 -:2 | -:2 G4:.5 -:.5 D5:.5 -:.5";
    Score::new(38, 4, chords)
        .line(Part(marimba, 0.0, 0.2), 1, riddle)
        .line(Part(reed, -1.0, -0.2), 9, thought)
        .line(Part(marimba, 0.0, 0.2), 13, solution)
        .figure(Part(pizzicato, -5.0, -0.35), "- 2+3+4 - 2+3+4 | - 2+3+4:1.5 2+3+4:.5 2+3+4")
        .figure(Part(strings, -13.0, 0.2), "2+3+4:4")
        .figure(Part(bass, -7.0, 0.0), "0 - 1 -")
        .figure(Part(block, -20.0, 0.5), "-:3.5 4':.5 | -:2.5 3':.5 4'")
        .with_reverb(1.5, -10.0)
}

/// A minor: a waltz round the circle of fifths, for a music box and a ticking wood block.
fn clockwork() -> Track {
    let first = "A2 A3 C4 E4 | D3 A3 D4 F4 | G2 G3 B3 D4 | C3 G3 C4 E4 |
        F2 A3 C4 F4 | B2 A3 D4 F4 | E2 G#3 B3 E4 | A2 A3 C4 E4";
    let middle = "F2 A3 C4 F4 | G2 G3 B3 D4 | E2 G3 B3 E4 | A2 A3 C4 E4 |
        D3 A3 D4 F4 | C3 A3 C4 E4 | B2 A3 D4 F4 | E2 G#3 B3 D4";
    let waltz = "E5 A5:.5 B5:.5 C6 | A5:2 F5 | D5 G5:.5 A5:.5 B5 | G5:2 E5 |
        C5 F5:.5 G5:.5 A5 | F5 E5 D5 | B4:.5 D5:.5 E5 G#5 | A5:2 -";
    let trio = "A4:2 C5 | B4:2 D5 | G5:1.5 E5:.5 B4 | C5:3 | F5:2 D5 | E5:2 C5 | D5 C5 A4 | B4:3";
    let turned =
        "E5:.5 A5:.5 C6:.5 B5:.5 C6:.5 E6:.5 | D6 A5 F5 | D5:.5 G5:.5 B5:.5 A5:.5 B5:.5 D6:.5 |
        C6 G5 E5 | C5:.5 F5:.5 A5:.5 G5:.5 A5:.5 C6:.5 | B5 F5 D5 | E5 B5 G#5 | A5:3";
    Score::new(45, 3, &[first, middle, first].join("|"))
        .line(Part(music_box, 0.0, 0.1), 1, waltz)
        .line(Part(piano, -0.5, 0.1), 9, trio)
        .line(Part(music_box, 0.0, 0.1), 17, turned)
        .figure(Part(music_box, -5.0, -0.3), "1 2+3 2+3 | 1:.5 2:.5 3 2")
        .figure(Part(strings, -12.0, 0.0), "1+2+3:3")
        .figure(Part(bass, -8.0, 0.0), "0:2 -")
        .figure(Part(block, -20.0, 0.4), "3' 1' 1'")
        .with_reverb(2.0, -9.0)
}

/// D minor, slow and low, with drips.
fn cavern() -> Track {
    let chords = "D2 D3 A3 E4 F4 | D2 D3 A3 C4 F4 | Bb1 D3 F3 A3 D4 | Bb1 D3 F3 C4 D4 |
        G2 D3 G3 Bb3 F4 | A2 E3 G3 C4 E4 | D2 D3 A3 D4 F4 | F2 C3 A3 C4 G4 |
        C2 E3 G3 D4 G4 | G2 D3 G3 Bb3 D4 | Bb1 D3 F3 A3 D4 | A1 E3 A3 D4 E4";
    let lament = "-:2 D4 E4 | F4:3 A4 | A4:2 F4:2 | D4:3 - | - G4 A4 Bb4 | A4:2 E4:2 | F4:3 - |
        - A4 C5 A4 | G4:3 E4 | G4:2 Bb4 A4 | F4:2 D4:2 | E4:3 -";
    let drips = "-:.5 4'':1.25 2'':2.25 | -:2.25 3'':.5 2'':1.25 | - 3'':3 |
        -:1.5 4'':.25 3'':1.5 1'':.75 | -:2.75 2'':1.25";
    Score::new(54, 4, chords)
        .line(Part(reed, -1.5, -0.1), 1, lament)
        .figure(Part(strings, -3.0, 0.0), "1+2+3:4")
        .figure(Part(piano, -6.0, -0.3), "1 2:1.5 3:1.5 | 1:2 4:2")
        .figure(Part(drip, -11.0, 0.3), drips)
        .figure(Part(bass, -8.0, 0.0), "0:4")
        .with_reverb(5.0, -3.0)
}

/// E minor, in open fifths, with a bell that leaps as far as the player does, and its echo.
fn void() -> Track {
    let chords = "E2 E3 B3 F#4 G4 | C2 G3 D4 E4 B4 | G2 G3 D4 A4 B4 | D2 A3 D4 E4 A4 |
        A2 E3 B3 C4 G4 | E2 G3 B3 E4 B4 | C2 G3 E4 F#4 B4 | B1 F#3 B3 E4 A4";
    let leaps = "B4:2 F#5 G5:3 | E5:2 B5:4 | D5:2 A5 B5:3 | A5:2 E5:4 |
        C5:2 G5 B5:3 | E6:2 B5:2 G5:2 | F#5:3 E5:3 | B4:6";
    let echo = "-:.75 B4:2 F#5 G5:2.25 | -:.75 E5:2 B5:3.25 | -:.75 D5:2 A5 B5:2.25 |
        -:.75 A5:2 E5:3.25 | -:.75 C5:2 G5 B5:2.25 | -:.75 E6:2 B5:2 G5:1.25 |
        -:.75 F#5:3 E5:2.25 | -:.75 B4:5.25";
    Score::new(52, 6, chords)
        .line(Part(bell, -1.0, -0.25), 1, leaps)
        .line(Part(bell, -10.0, 0.6), 1, echo)
        .figure(Part(strings, -2.0, -0.15), "1+2+3:6")
        .figure(Part(strings, -10.0, 0.5), "-:2 4':4")
        .figure(Part(piano, -9.0, 0.2), "0'+1:4 2:2")
        .figure(Part(bass, -9.0, 0.0), "0:6")
        .with_reverb(6.0, -2.0)
}

/// C major. The meadow's tune comes back on a horn, and this time goes on to its end.
fn summit() -> Track {
    let chords = "C3 G3 C4 E4 G4 | B2 G3 B3 D4 G4 | A2 G3 C4 E4 A4 | F2 A3 C4 E4 A4 |
        E2 G3 C4 E4 G4 | D2 A3 C4 F4 A4 | F2 A3 C4 F4 A4 | G2 G3 B3 D4 G4 |
        F2 A3 C4 F4 A4 | G2 B3 D4 G4 B4 | E2 B3 D4 G4 B4 | A2 C4 E4 A4 C5 |
        D2 A3 D4 F4 A4 | G2 G3 D4 F4 B4 | C2 G3 C4 E4 G4 | C2 A3 C4 F4 A4";
    let theme = "E4 G4 C5:1.5 B4:.5 | A4:.5 G4:2.5 D4 | E4 G4 A4:1.5 C5:.5 | A4:3 - |
        G4 C5 E5:1.5 D5:.5 | C5 A4 F4:1.5 G4:.5 | A4:1.5 C5:.5 A4 F4 | G4:3 - |
        A4 C5 F5:1.5 E5:.5 | D5:3 B4 | B4 E5 G5:1.5 E5:.5 | E5:2 C5:2 |
        F5:1.5 E5:.5 D5 A4 | B4 C5 D5:2 | C5:4 | -:4";
    let peal = "A5:2 C6:2 | B5:2 D6:2 | B5:2 E6:2 | C6:4 | A5:4 | G5:2 B5:2 |
        C6 G5 E5 G5 | A5 F5 C5:2";
    Score::new(46, 4, chords)
        .line(Part(horn, 0.0, -0.1), 1, theme)
        .line(Part(bell, -7.0, 0.4), 9, peal)
        .figure(Part(piano, -4.0, 0.25), "1:.5 2:.5 3:.5 4:.5 2':.5 4:.5 3:.5 2:.5")
        .figure(Part(strings, -5.0, -0.2), "1+2+3+4:4")
        .figure(Part(bass, -6.5, 0.0), "0:1.5 0:1.5 0'")
        .with_reverb(3.0, -6.0)
}

fn rush() -> Track {
    let chords = "D2 A3 D4 F#4 A4 | C#2 A3 C#4 E4 A4 | B1 B3 D4 F#4 B4 | G2 B3 D4 G4 B4 |
        D2 A3 D4 F#4 A4 | A2 A3 C#4 E4 A4 | G2 G3 B3 D4 G4 | A2 A3 D4 E4 A4 |
        G2 B3 D4 G4 B4 | A2 C#4 E4 A4 C#5 | F#2 A3 C#4 F#4 A4 | B1 B3 D4 F#4 B4 |
        E2 G3 B3 E4 G4 | G2 G3 B3 D4 G4 | A2 A3 D4 E4 A4 | A2 A3 C#4 E4 G4";
    let run = "A5:.5 F#5:.5 D5:.5 F#5:.5 A5:1.5 B5:.5 | A5 E5 C#5:1.5 -:.5 |
        F#5:.5 D5:.5 B4:.5 D5:.5 F#5:1.5 A5:.5 | G5 D5 B4:1.5 -:.5 |
        A4:.5 D5:.5 F#5:.5 A5:.5 D6:1.5 C#6:.5 | B5:.5 A5:1.5 E5:2 | G5:1.5 F#5:.5 E5 D5 | E5:3 -";
    let flight = "B4:1.5 D5:.5 G5:2 | A5:3 E5 | F#5:1.5 A5:.5 C#6:2 | B5:4 |
        G5:1.5 F#5:.5 E5 B4 | D5 G5 B5:2 | A5:2 D5:2 | E5:3 -";
    Score::new(30, 4, chords)
        .line(Part(marimba, 0.0, 0.15), 1, run)
        .line(Part(flute, 0.0, 0.0), 9, flight)
        .figure(Part(pizzicato, -4.0, -0.35), "1:.5 3:.5 2:.5 4:.5 1:.5 3:.5 4:.5 2:.5")
        .figure(Part(strings, -10.0, 0.2), "1+2+3:4")
        .figure(Part(bass, -6.0, 0.0), "0:1.5 0:1.5 0'")
        .figure(Part(block, -19.0, 0.4), "- 4' - 4':.5 4':.5")
        .with_reverb(1.8, -10.0)
}

fn swing() -> Track {
    let chords = "Eb2 G3 Bb3 Eb4 | Bb2 F3 Bb3 D4 | C2 G3 C4 Eb4 | Ab2 Ab3 C4 Eb4 |
        G2 G3 Bb3 Eb4 | F2 Ab3 C4 F4 | Bb2 F3 Bb3 Eb4 | Bb2 F3 Ab3 D4 |
        Ab2 Ab3 C4 Eb4 | Bb2 Bb3 D4 F4 | G2 G3 Bb3 D4 | C2 G3 C4 Eb4 |
        F2 Ab3 C4 Eb4 | Bb2 Ab3 D4 F4 | Eb2 G3 Bb3 Eb4 | Eb2 G3 Bb3 Db4";
    let leaps = "Bb4 G5:2 | F5:2 Bb4 | C5 G5:1.5 Bb5:.5 | Ab5:2 Eb5 |
        Eb5 Bb5:2 | Ab5 F5 C5 | Eb5:2 F5 | D5:2 -";
    let reply = "C5 Ab5:2 | F5 Bb5:2 | D6:1.5 Bb5:.5 G5 | Eb5:3 |
        Ab4 C5 F5 | D5 F5 Ab5 | G5:3 | Bb4:2 -";
    Score::new(30, 3, chords)
        .line(Part(reed, 0.0, -0.1), 1, leaps)
        .line(Part(piano, 0.0, 0.15), 9, reply)
        .figure(Part(harp, -4.0, 0.3), "1:.5 2:.5 3:.5 1':.5 3:.5 2:.5")
        .figure(Part(pizzicato, -9.0, -0.4), "- 1+2+3 1+2+3")
        .figure(Part(strings, -10.0, 0.0), "1+2+3:3")
        .figure(Part(bass, -7.0, 0.0), "0:2 -")
        .with_reverb(2.8, -7.0)
}

fn frost() -> Track {
    let chords = "A2 A3 C#4 E4 B4 | A2 B3 D#4 F#4 B4 | F#2 A3 C#4 E4 A4 | E2 G#3 B3 E4 F#4 |
        D2 A3 C#4 F#4 A4 | C#2 G#3 B3 E4 G#4 | B1 A3 D4 F#4 B4 | E2 A3 B3 E4 G#4 |
        F#2 A3 C#4 F#4 A4 | D2 A3 D4 F#4 B4 | B1 B3 D4 F#4 A4 | E2 G#3 B3 D4 F#4";
    let glints =
        "E6:.5 C#6:.5 B5 E5 -:.5 A5:.5 | B5:1.5 D#6:.5 F#5:2 | C#6:.5 A5:.5 E5 A5 C#6 | B5:3 - |
        A5:.5 F#5:.5 C#6 A5 F#5 | G#5:1.5 B5:.5 E5:2 | D6 B5 F#5 A5 | G#5:3 - |
        A5 C#6 E6:2 | D6:1.5 B5:.5 F#5:2 | A5 F#5 D5 F#5 | E5:3 -";
    Score::new(30, 4, chords)
        .line(Part(music_box, 0.0, 0.2), 1, glints)
        .figure(Part(marimba, -5.0, -0.3), "1:.5 3:.5 4:.5 3:.5 2:.5 3:.5 4:.5 3:.5")
        .figure(Part(bell, -12.0, 0.5), "4':4 | -:2 3':2")
        .figure(Part(strings, -8.0, 0.0), "1+2+3:4")
        .figure(Part(bass, -8.0, 0.0), "0:2 0:2")
        .with_reverb(3.2, -6.0)
}
