//! One take on other rigs.

use crate::support::*;
use motorcade::model::{ModelNode, Placement};
use motorcade::motion::mocap::{Humanoid, Pairing};
use motorcade::prelude::*;

const MIXAMO: &[(&str, &str)] = &[
    ("thigh", "UpLeg"),
    ("shin", "Leg"),
    ("forearm", "ForeArm"),
    ("arm", "Arm"),
    ("upper_chest", "Spine2"),
    ("chest", "Spine1"),
    ("left_", "mixamorig:Left"),
    ("right_", "mixamorig:Right"),
];
const UNREAL: &[(&str, &str)] = &[
    ("shin", "calf"),
    ("shoulder", "clavicle"),
    ("forearm", "lowerarm"),
    ("_arm", "_upperarm"),
    ("left", "l"),
    ("right", "r"),
];
const SMPL: &[(&str, &str)] = &[
    ("thigh", "hip"),
    ("shin", "knee"),
    ("foot", "ankle"),
    ("toe", "foot"),
    ("shoulder", "collar"),
    ("forearm", "elbow"),
    ("_arm", "_shoulder"),
    ("hand", "wrist"),
];

/// A character in centimetres and with z up, with long shins and short arms, and with its arms held out.
fn stranger(names: &[(&str, &str)]) -> Model {
    let mut model = Model { skins: vec![], ..renamed(&through(&walker(0.0), "bvh"), &[]) };
    for node in &mut model.nodes {
        let (Some(name), Placement::Trs { translation, rotation, .. }) =
            (node.name.as_deref(), &mut node.rest)
        else {
            continue;
        };
        match name.split_once('_') {
            Some((_, "foot")) => *translation *= 1.6,
            Some((_, "thigh")) => translation.x *= 2.0,
            Some((_, "hand")) => *translation *= 0.6,
            Some((side, "arm")) => {
                *rotation = DQuat::from_rotation_z(if side == "left" { 1.3 } else { -1.3 })
            }
            _ => {}
        }
    }
    renamed(&model, names)
        .scaled(100.0)
        .unwrap()
        .rotated(DQuat::from_rotation_arc(DVec3::Y, DVec3::Z))
        .unwrap()
}

/// Retargets, and checks the limbs' directions, the travel and the feet. It returns the new take.
#[track_caller]
fn check(motion: &Model, mut character: Model) -> Take<Exact> {
    let (_, warnings) = Retarget::default().add(motion, &motion.clips, &mut character).unwrap();
    let [source, target] = [motion, &character].map(take_of::<Exact>);
    assert_eq!((warnings, target.up, target.times()), (vec![], DVec3::Y, source.times()));
    let upright = DQuat::from_rotation_arc(source.up, DVec3::Y);
    for frame in (0..180).step_by(7) {
        let bones = |take: &Take<Exact>| {
            let (Humanoid { legs, arms, .. }, worlds) = (take.body().unwrap(), take.worlds_at(frame));
            let limbs = arms
                .unwrap()
                .into_iter()
                .chain(*legs)
                .flat_map(|limb| [[limb.upper, limb.lower], [limb.lower, limb.end]]);
            Vec::from_iter(limbs.map(|[from, to]| origin(worlds[to]) - origin(worlds[from])))
        };
        for (bone, (wanted, got)) in bones(&source).into_iter().zip(bones(&target)).enumerate() {
            // Legs give a little, to keep their feet planted.
            assert!(
                (upright * wanted).angle_between(got).to_degrees() < if bone < 4 { 0.01 } else { 9.0 },
                "bone {bone} in frame {frame}"
            );
        }
    }
    let [pace, wanted] = [&target, &source].map(|take| take.speed() / take.leg_length());
    let contacts = source.contacts().unwrap();
    assert!(
        (pace / wanted - 1.0).abs() < 1e-3
            && target.foot_sliding(&contacts) <= source.foot_sliding(&contacts) + 1e-6
    );
    target
}

#[test]
fn limbs_travel_and_planted_feet_carry_over_to_any_names_proportions_axes_and_units() {
    let walk = walker(0.1);
    let mut nameless = stranger(&[]);
    nameless.nodes.iter_mut().for_each(|node| node.name = None);
    for character in [
        stranger(MIXAMO),
        stranger(UNREAL),
        stranger(SMPL),
        nameless,
        renamed(&reoriented(&walk, false, any_axes), MIXAMO),
    ] {
        check(&walk, character);
    }
    let elsewhere = through(&walk, "bvh")
        .scaled(40.0)
        .unwrap()
        .rotated(DQuat::from_rotation_arc(DVec3::Y, DVec3::Z))
        .unwrap();
    // With no skin it stands in its rest pose, as the BVH file does.
    let back = check(&elsewhere, Model { skins: vec![], ..renamed(&walk, &[]) });
    // Twist too: the hands face as they did.
    let hand = back.skeleton().find("left_hand").unwrap();
    assert_same(
        &[back.worlds_at(50)[hand].to_matrix().into()],
        &[take_of::<Exact>(&walk).worlds_at(50)[hand].to_matrix().into()],
        0.02,
    );
}

#[test]
fn a_rest_pose_that_lays_every_bone_along_one_axis_does_not_twist_the_body() {
    let walk = walker(0.1);
    let along_x = |_, child: Option<DVec3>| {
        child.map_or(DQuat::IDENTITY, |child| DQuat::from_rotation_arc(DVec3::X, child.normalize()))
    };
    let knotted = through(&reoriented(&walk, true, along_x), "bvh");
    let (got, wanted) = (check(&knotted, renamed(&walk, &[])), take_of::<Exact>(&walk));
    for joint in ["hips", "head", "left_thigh", "right_foot", "left_hand"]
        .map(|name| got.skeleton().find(name).unwrap())
    {
        let [got, wanted] = [&got, &wanted].map(|take| DQuat::from(take.worlds_at(50)[joint].rotation));
        assert!(got.angle_between(wanted).to_degrees() < 20.0, "{joint}");
    }
    check(&walk, knotted);
}

#[test]
fn a_character_that_rests_in_mid_stride_is_compared_in_its_bind_pose() {
    let (motion, mut striding) = (through(&walker(0.0), "bvh"), renamed(&walker(0.0), &[]));
    let upright = check(&motion, striding.clone());
    for (name, radians) in [("spine", 0.7), ("left_thigh", -0.8), ("left_shin", 1.0), ("head", 0.5)] {
        let node = striding.skeleton().unwrap().find(name).unwrap();
        let rest = &mut striding.nodes[node].rest;
        *rest = Placement::of(rest.convert::<Exact>().unwrap() * Exact::from_axis_angle(DVec3::X, radians));
    }
    let head = upright.skeleton().find("head_tip").unwrap();
    assert!(
        origin(check(&motion, striding).worlds_at(30)[head])
            .abs_diff_eq(origin(upright.worlds_at(30)[head]), 1e-4)
    );
}

#[test]
fn a_map_pairs_any_creature_and_with_none_the_error_says_what_needs_one() {
    let (bar, walk) = (motorcade::builtin::twist(), walker(0.0));
    let error = Retarget::default().add(&walk, &walk.clips, &mut bar.clone()).unwrap_err().to_string();
    assert!(error.contains("must pair these joints of the motion: hips, left_thigh, left_shin"), "{error}");

    let mut worm = Model { clips: vec![], ..bar.clone() }.scaled(3.0).unwrap();
    worm.nodes.iter_mut().enumerate().for_each(|(at, node)| node.name = Some(format!("ring {at}")));
    assert!(Retarget::default().add(&bar, &bar.clips, &mut worm.clone()).is_err());
    let map = Vec::from_iter(
        bar.nodes
            .iter()
            .enumerate()
            .map(|(at, node)| (node.name.clone().unwrap(), Some(format!("ring {at}")))),
    );
    let (pairing, warnings) =
        Retarget { map, ..Retarget::default() }.add(&bar, &bar.clips, &mut worm).unwrap();
    assert!(pairing.unpaired().is_empty() && warnings[0].contains("no pair of legs"));
    assert_same(
        &worlds(&take_of::<Matrix<f64>>(&worm)),
        &worlds(&take_of::<Matrix<f64>>(&bar.scaled(3.0).unwrap())),
        1e-5,
    );

    let skeleton = walk.skeleton().unwrap();
    let with = |from: &str, to: &str| {
        Pairing::new(
            &skeleton,
            &skeleton,
            &[(from.into(), Some(to.into())), ("neck".into(), Some("head".into()))],
        )
    };
    assert!(with("head", "neck").unwrap().named().contains(&("neck".into(), "head".into())));
    assert!(with("hips", "head").unwrap_err().to_string().contains("two pairs"));
    assert!(with("Thigh", "hips").unwrap_err().to_string().contains("left_thigh"));
}

#[test]
fn on_the_same_rig_a_still_control_stays_at_rest_wherever_it_was_bound() {
    let mut walk = walker(0.0);
    let (pole, rest) = (walk.nodes.len(), Placement::of(Exact::from_translation(DVec3::Z)));
    walk.nodes.push(ModelNode { index: pole, name: Some("pole".into()), rest, ..ModelNode::default() });
    let skin = &mut walk.skins[0];
    skin.joints.push(pole);
    skin.inverse_binds = skin.inverse_binds.iter().copied().chain([DAffine3::IDENTITY]).collect();
    walk.clips[0].skeleton = None;
    let mut again = walk.clone();
    Retarget::default().add(&walk, &walk.clips, &mut again).unwrap();
    assert_same(&worlds(&take_of::<Exact>(&again)), &worlds(&take_of::<Exact>(&walk)), 1e-5);
}
