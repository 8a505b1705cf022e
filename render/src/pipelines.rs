//! The render pipelines: one for each way of drawing that a scene has needed so far.

use crate::target::{COLOUR, DEPTH};
use glam::Vec3;
use motorcade_ecss::{Primitive, Topology};
use motorcade_ga::Matrix;
use std::collections::HashMap;
use wgpu::{VertexStepMode, vertex_attr_array};

/// What a pipeline fixes about a draw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    topology: Topology,
    fragment_shader: &'static str,
    double_sided: bool,
    mirrored: bool,
}

impl Style {
    pub fn of(primitive: &Primitive, mirrored: bool) -> Self {
        let Primitive { topology, material, .. } = *primitive;
        let fragment_shader = match (material.unlit, primitive.normals.is_empty(), topology) {
            (false, false, _) => "shade_smooth",
            (false, true, Topology::Triangles) => "shade_flat",
            // Points and lines with no normals face no way, so glTF leaves them unlit.
            _ => "shade_unlit",
        };
        Self { topology, fragment_shader, double_sided: material.double_sided, mirrored }
    }
}

pub(crate) struct Pipelines {
    /// The layout of the bind groups of the camera, a material and the lighting.
    pub uniform_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    shader: wgpu::ShaderModule,
    samples: u32,
    made: HashMap<Style, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, samples: u32) -> Self {
        let uniform_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("one uniform"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("camera, material and lighting"),
            bind_group_layouts: &[Some(&uniform_layout); 3],
            immediate_size: 0,
        });
        let shader = device.create_shader_module(wgpu::include_wgsl!("mesh.wgsl"));
        Self { uniform_layout, layout, shader, samples, made: HashMap::new() }
    }

    pub fn get(&mut self, device: &wgpu::Device, style: Style) -> wgpu::RenderPipeline {
        if !self.made.contains_key(&style) {
            self.made.insert(style, self.make(device, style));
        }
        self.made[&style].clone()
    }

    /// Forgets the pipelines, which are made again when they are needed.
    pub fn clear(&mut self) {
        self.made.clear();
    }

    fn make(&self, device: &wgpu::Device, style: Style) -> wgpu::RenderPipeline {
        let (front_face, handedness) =
            if style.mirrored { (wgpu::FrontFace::Cw, -1.0) } else { (wgpu::FrontFace::Ccw, 1.0) };
        let buffer = |stride: usize, step_mode, attributes| {
            Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
        };
        let position = vertex_attr_array![0 => Float32x3];
        let normal = vertex_attr_array![1 => Float32x3];
        let rows = vertex_attr_array![2 => Float32x4, 3 => Float32x4, 4 => Float32x4];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(style.fragment_shader),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some("place_vertex"),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[("handedness", handedness)],
                    ..Default::default()
                },
                buffers: &[
                    buffer(size_of::<Vec3>(), VertexStepMode::Vertex, &position),
                    buffer(size_of::<Vec3>(), VertexStepMode::Vertex, &normal),
                    buffer(size_of::<Matrix>(), VertexStepMode::Instance, &rows),
                ],
            },
            primitive: wgpu::PrimitiveState {
                topology: match style.topology {
                    Topology::Points => wgpu::PrimitiveTopology::PointList,
                    Topology::Lines => wgpu::PrimitiveTopology::LineList,
                    Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
                },
                front_face,
                cull_mode: (!style.double_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                // Or equal, so that what is distant enough to round to zero still shows.
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some(style.fragment_shader),
                compilation_options: Default::default(),
                targets: &[Some(COLOUR.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
