//! Users' own WGSL.

use crate::stage::*;
use glam::DAffine3;
use motorcade_ecss::{Primitive, Shader};
use motorcade_render::RenderError;

const STRIPES: &str = "\
const PI = 3.14159;
fn material(surface: Surface) -> Surface {
    var out = surface;
    if surface.position.y > 0.0 { discard; }
    out.color = select(surface.color, surface.parameters, sin(PI * surface.position.x) > 0.0);
    return out;
} // The last line is a comment.";

#[test]
fn a_material_sees_its_parameters_and_the_meshs_own_space() {
    for color in [GREEN, BLUE] {
        let shader = Shader { parameters: unlit(color).base_color.into(), ..Shader::new(STRIPES) };
        let primitive = Primitive { shader: Some(shader), ..square(unlit(RED)) };
        let picture = from_front(&mut scene_of([(at(2.0, 1.0, 0.0), primitive)]));
        assert_eq!([(65, 45), (75, 45), (75, 35)].map(|(x, y)| picture.pixel(x, y)), [RED, color, NOTHING]);
    }
}

#[test]
fn a_mistake_is_an_error_with_its_line_in_the_users_text() {
    for (old, new, want, words) in [
        ("var out = surface;", "var out = surface", 4, "`;`"),
        ("surface.parameters", "surface.glow", 5, "glow"),
        ("> 0.0 {", "{", 4, "bool"),
        ("return out;", "return out.color;", 6, ""),
        ("sin(PI", "sin(camera.eye.x", 5, "camera"),
        ("} // The", "// The", 7, "expected"),
        ("fn material", "fn paint", 1, "fn material(surface: Surface) -> Surface"),
        ("const PI", "\n\nfn place() {}\nconst PI", 3, "place"),
        ("const PI", "\nfn sqrt(x: f32) -> f32 { return 0.0; }\nconst PI", 2, "redefinition of `sqrt`"),
        ("} // The", "}\nconst length = 2.0; // The", 8, "redefinition of `length`"),
        ("const PI", "\n@group(0) @binding(9) var<uniform> time: f32;\nconst PI", 2, "parameters"),
    ] {
        let source = STRIPES.replacen(old, new, 1);
        let primitive = Primitive { shader: Some(Shader::new(&*source)), ..smooth_square() };
        let mut scene = scene_of([(DAffine3::IDENTITY, primitive)]);
        let view = front_view(&mut scene);
        let error = renderer().render(&scene, &view, 9, 9).unwrap_err();
        let RenderError::Shader { line, text, message } = &error else { panic!("{error}") };
        assert!(*line == want && message.contains(words), "{new}: {error}");
        assert_eq!(Some(&**text), source.lines().nth(want - 1));
    }
    assert_eq!(middle(DAffine3::IDENTITY, square(unlit(RED))), RED);
}
