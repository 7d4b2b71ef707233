//! The cables that the game draws for links.

use super::{Yard, load};
use fyrox::{core::pool::Handle, scene::node::Node};
use planetwalk_game::{
    build::{Mechanism, Pose, Vec3, upright},
    planet::Planet,
};
use planetwalk_kit::{Command, set_switch, true_pose};
use planetwalk_level::Run;
use planetwalk_tests::Sim;

/// A level that is ticked and drawn as the game does it.
struct Drawn {
    run: Run,
    sim: Sim,
}

/// What a cable's shader is given.
struct Cable {
    points: Vec<Vec3>,
    /// The share of its length that shines.
    lit: f32,
}

impl Drawn {
    fn of(yard: &Yard) -> Self {
        let (level, _) = load(&yard.0);
        let (run, scene) = Run::start(level.scene(), level.player(), level.id().clone());
        Self { run, sim: Sim::new(scene) }
    }

    fn cables_after(&mut self, ticks: u32) -> Vec<Cable> {
        for _ in 0..ticks {
            self.sim.drive(self.run.player, Command::default(), 1);
            self.run.end_tick(self.sim.graph());
        }
        self.run.cables.draw(self.sim.graph(), 0.0);
        let cable = |node: &Node| {
            assert!(node.visibility());
            let material = node.as_mesh().surfaces()[0].material().data_ref();
            let group = material.property_group_ref("properties").unwrap();
            let property = |name| group.property_ref(name).unwrap();
            let points = property("points").as_vector4_array().unwrap().iter();
            let lit = property("lit").as_vector2().unwrap();
            Cable {
                points: points.map(|point| point.xyz()).collect(),
                lit: (lit.y - lit.x) * property("brightness").as_float().unwrap(),
            }
        };
        self.sim.graph().linear_iter().filter(|it| it.name() == "Cable").map(cable).collect()
    }

    fn place(&mut self, node: Handle<Node>) -> Vec3 {
        true_pose(self.sim.graph(), node).unwrap().translation.vector
    }
}

#[test]
fn prefabs_that_bring_their_own_switch_get_no_cable() {
    let mut yard = Yard::new();
    for (kind, x) in
        [(Mechanism::Lift, 8.0), (Mechanism::GravityLever, 20.0), (Mechanism::BlinkingTile, -8.0)]
    {
        yard.add(kind, [x, 0.1, 0.0]);
    }
    assert!(Drawn::of(&yard).cables_after(2).is_empty());
}

#[test]
fn a_cable_lights_with_its_timer_drains_with_it_and_follows_a_lift() {
    let mut yard = Yard::new();
    let timer = yard.add(Mechanism::Timer, [0.0, 0.0, 4.0]);
    let lift = yard.add(Mechanism::Lift, [8.0, 0.1, 0.0]);
    yard.link(timer, lift);
    let mut drawn = Drawn::of(&yard);
    let cables = drawn.cables_after(2);
    assert!(cables.len() == 1 && cables[0].lit == 0.0);
    assert!((cables[0].points[0] - Vec3::new(0.0, 3.15, 4.0)).norm() < 0.01, "at the socket");

    set_switch(drawn.sim.graph(), timer, true);
    for lit in [2.0 / 3.0, 1.0 / 3.0, 0.0] {
        let cable = drawn.cables_after(120).remove(0);
        assert!((cable.lit - lit).abs() < 0.02, "{} for {lit}", cable.lit);
        let deck = drawn.place(lift);
        assert!(deck.y > 2.0 && (cable.points.last().unwrap() - deck).norm() < 0.01);
    }
}

#[test]
fn a_beacon_and_stardust_light_their_cables() {
    let mut yard = Yard::new();
    let door = yard.add(Mechanism::Door, [0.0, 0.0, 9.0]);
    let sources = [
        yard.0.add().beacon(Pose::identity()),
        yard.0.add().stardust(Pose::translation(0.0, 1.0, 0.0)),
        yard.0.add().stardust(Pose::translation(9.0, 1.0, 0.0)),
    ];
    for source in sources {
        yard.link(source.unwrap(), door);
    }
    let lit: Vec<_> = Drawn::of(&yard).cables_after(60).iter().map(|cable| cable.lit).collect();
    assert_eq!(lit, [1.0, 1.0, 0.0]);
}

#[test]
fn a_cable_goes_round_a_planet_even_from_pole_to_pole() {
    for degrees in [40.0f32, 120.0, 180.0] {
        let (mut yard, centre) = (Yard::new(), Vec3::new(0.0, 300.0, 0.0));
        let planet = yard.0.add().planet(centre).unwrap();
        let script = yard.graph()[planet].try_get_script_mut::<Planet>().unwrap();
        script.detail.set_value_and_mark_modified(4);
        script.strip();
        let script = script.clone();
        let [button, door] =
            [(Mechanism::Button, 0.0), (Mechanism::Door, degrees)].map(|(kind, at)| {
                let up = Vec3::new(0.0, at.to_radians().cos(), at.to_radians().sin());
                let foot = centre + script.ground_under(up);
                yard.0.add().mechanism(kind, upright(foot, up, Vec3::x())).unwrap()
            });
        yard.link(button, door);
        let points = Drawn::of(&yard).cables_after(1).remove(0).points;
        for point in points.iter().map(|point| point - centre) {
            let height = point.norm() - script.ground_under(point).norm();
            assert!((0.0..8.0).contains(&height), "{height} m up, at {degrees}°");
        }
        assert!(points.windows(2).all(|pair| (pair[1] - pair[0]).norm() < 4.0), "{degrees}°");
    }
}
