//! Surfaces that are cut away or seen through.

use crate::stage::*;
use glam::{DAffine3, Vec4};
use motorcade_ecss::{Alpha, Material, Primitive, Scene};

fn with_alpha(color: [u8; 3], opacity: f32, alpha: Alpha) -> Primitive {
    square(Material { base_color: unlit(color).base_color.with_w(opacity), alpha, ..unlit(color) })
}

#[test]
fn an_opaque_surface_ignores_its_alpha_and_a_mask_cuts_at_its_cutoff() {
    assert_eq!(middle(DAffine3::IDENTITY, with_alpha(RED, 0.0, Alpha::Opaque)), RED);
    let colors = [0.0, 1.0, 1.0, 0.0].map(|alpha| Vec4::ONE.with_w(alpha)).into();
    let fading = Primitive { colors, ..with_alpha(RED, 1.0, Alpha::Mask(0.25)) };
    let picture = from_front(&mut scene_of([(DAffine3::IDENTITY, fading)]));
    assert_eq!((outline(&picture), picture.pixel(46, 50)), (Some([45, 40, 60, 60]), RED));
}

#[test]
fn blended_surfaces_are_laid_from_far_to_near_in_linear_light() {
    let mut things = [
        (at(0.0, 0.0, 2.0), with_alpha(RED, 0.5, Alpha::Blend)),
        (at(0.0, 0.0, 1.0), with_alpha(GREEN, 0.5, Alpha::Blend)),
        (at(0.0, 0.0, 0.0), square(unlit(BLUE))),
        (at(0.0, 0.0, -1.0), with_alpha(WHITE, 0.5, Alpha::Blend)),
    ];
    for _ in 0..things.len() {
        things.rotate_left(1);
        assert_alike(from_front(&mut scene_of(things.clone())).pixel(50, 50), [188, 137, 137]);
    }
}

#[test]
fn blended_copies_that_follow_each_other_share_a_draw() {
    let (mut scene, pane) = (Scene::new(), mesh(with_alpha(RED, 0.5, Alpha::Blend)));
    [2.0, 0.0, 1.0].into_iter().for_each(|z| _ = place(&mut scene, at(0.0, 0.0, z), &pane));
    let (view, mut renderer) = (front_view(&mut scene), renderer());
    renderer.render(&scene, &view, 9, 9).unwrap();
    assert_eq!((renderer.stats().draws, renderer.stats().instances), (1, 3));
}
