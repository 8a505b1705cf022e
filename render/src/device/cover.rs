//! Passes that run one fragment shader at every pixel.

use crate::device::gpu::Gpu;

/// The pipeline of a module that has one fragment shader, and a vertex shader that covers the picture.
pub(crate) fn covering(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layout: Option<&wgpu::PipelineLayout>,
    (color, depth_stencil, count): (Option<wgpu::ColorTargetState>, Option<wgpu::DepthStencilState>, u32),
) -> wgpu::RenderPipeline {
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil,
        multisample: wgpu::MultisampleState { count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[color],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Fills `target` by such a pipeline, which has one bind group and no depth.
pub(crate) fn cover(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    bindings: &wgpu::BindGroup,
) {
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        resolve_target: None,
        depth_slice: None,
        ops: Default::default(),
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, bindings, &[]);
    pass.draw(0..3, 0..1);
}
