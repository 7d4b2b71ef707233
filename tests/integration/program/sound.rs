//! What the game sends to the sound card. ALSA's file plugin stands in for one.

use super::*;
use fyrox::scene::sound::{DataSource, SoundBuffer};

/// A cue starts at the start of a block, which is 12 ms long.
const BLOCK: usize = 44_100 * 12 / 1000;

/// Gives the project's user a sound card, and returns each block that the game plays on it.
fn listen(project: &Project) -> mpsc::Receiver<Vec<[f32; 2]>> {
    // The file is named by the bits in a sample. The engine's own stream, which is silent, has 16.
    let file = project.path("speaker-%b");
    let device = format!(
        "pcm.!default {{ type plug slave {{ rate 44100 pcm {{ type file slave.pcm null file {file:?} }} }} }}"
    );
    project.write("home/.asoundrc", device);
    let (sender, blocks) = mpsc::channel();
    for bits in [16, 32] {
        let (pipe, sender) = (project.path(format!("speaker-{bits}")), sender.clone());
        printed(Command::new("mkfifo").arg(&pipe));
        thread::spawn(move || {
            let (mut pipe, mut bytes) = (File::open(pipe).unwrap(), vec![0; bits / 4 * BLOCK]);
            while pipe.read_exact(&mut bytes).is_ok() {
                let sample = |it: &[u8]| f32::from_le_bytes([it[0], it[1], it[2], it[3]]);
                if bits == 32 {
                    let frames = bytes.chunks(8).map(|it| [sample(it), sample(&it[4..])]);
                    let _ = sender.send(frames.collect());
                }
                // Nothing else holds the game to a card's pace.
                thread::sleep(Duration::from_secs(1) * BLOCK as u32 / 44_100);
            }
        });
    }
    blocks
}

#[test]
fn music_and_a_jump_reach_the_sound_card_at_the_players_volumes() {
    let (project, desktop) = (Project::with("plain", plain()), Desktop::managed());
    project.write(&format!("{CONFIG}/settings.toml"), "music_volume = 0.2\neffects_volume = 0.9");
    let [jump, _] = ["jump_1.wav", "meadow.ogg"].map(|name| {
        let bytes = fs::read(format!("../data/sounds/{name}")).unwrap();
        project.write(&format!("data/sounds/{name}"), &bytes);
        bytes
    });
    let jump = SoundBuffer::raw_generic(DataSource::from_memory(jump)).unwrap();
    let blocks = listen(&project);
    let mut game = project.command_on(&desktop, "--level plain --window 320x180 --quality low");
    let _game = Process::start(&mut game);

    // Only the music differs between the ears.
    let is_music =
        |block: Vec<[f32; 2]>| block.iter().any(|[left, right]| (left - right).abs() > 1e-3);
    eventually("music plays", || blocks.try_iter().any(is_music).then_some(()));

    let mut heard = Vec::new();
    eventually("a whole jump is heard", || {
        desktop.xdotool("key space");
        heard.extend(blocks.try_iter().flatten().map(|[left, _]| left));
        let is_jump = |part: &[f32]| {
            part.iter().zip(jump.samples()).all(|(heard, made)| (heard - 0.81 * made).abs() < 0.013)
        };
        heard.windows(jump.samples().len()).step_by(BLOCK).any(is_jump).then_some(())
    });
}
