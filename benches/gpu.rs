//! Composing on the GPU, from local transforms to matrices, beside a copy that moves as many bytes.
//!
//! `MOTORCADE_NODES` sets the size of the scenes. Composing must read each local transform and write
//! each matrix, so the copy reads and writes half their sum. It gets no credit for reading links.

#[allow(dead_code, reason = "a chain has nothing to do in parallel")]
#[path = "hierarchy/forest.rs"]
#[expect(dead_code, reason = "nothing here is stretched")]
mod forest;

use forest::Node;
use motorcade::builtin::JOINTS;
use motorcade::prelude::*;
use motorcade::render::{Gpu, Kernels, wgpu};
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Grow = fn(usize) -> Vec<Node>;

/// Runs are queued this many at a time, so that the GPU does not idle while the CPU learns it is done.
const RUNS_PER_SAMPLE: u32 = 20;
const SAMPLES: usize = 15;

fn main() -> Result<()> {
    let gpu = Gpu::open()?;
    let adapter = gpu.adapter.get_info();
    println!("Adapter: {} ({}, {} {})", adapter.name, adapter.backend, adapter.driver, adapter.driver_info);
    let software = adapter.device_type == wgpu::DeviceType::Cpu;
    if software {
        println!("This adapter is software. It runs on the CPU, so these times say nothing about a GPU.");
    }
    let nodes = match std::env::var("MOTORCADE_NODES") {
        Ok(count) => {
            count.parse().map_err(|_| format!("MOTORCADE_NODES is {count:?}, which is not a count"))?
        }
        Err(_) if software => 4_000,
        Err(_) => 10_000_000,
    };
    let nodes = usize::max(nodes, JOINTS);

    println!(
        "\n| {nodes} nodes | Algebra | Update, ms | of it on the CPU | Copy, ms | Copy, GB/s | Speed against the copy |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    let crowd = |nodes| forest::crowd(nodes / JOINTS);
    let shapes: [(_, Grow); 3] =
        [("Crowd", crowd), ("Bushy tree", forest::bushy_tree), ("Random tree", forest::random_tree)];
    for (shape, make) in shapes {
        let (mut scene, answers) = build(&make(nodes))?;
        for algebra in Algebra::ALL {
            scene.set_system(Kernels::new(algebra).system(&gpu)?);
            let traffic = scene.len() * (scene.system().bytes_per_transform() + size_of::<Matrix>());
            let copier = Copier::new(&gpu, traffic as u64 / 2);
            let mut update = || {
                scene.mark_all_dirty();
                scene.update();
            };
            let [update, by_command, by_shader] =
                time(&gpu, [&mut update, &mut || copier.by_command(), &mut || copier.by_shader()])?;
            check(&scene, &answers)?;

            let copy = by_command.seconds.min(by_shader.seconds);
            println!(
                "| {shape} | {algebra} | {:.3} | {:.3} | {:.3} | {:.0} | {:.0}% |",
                1e3 * update.seconds,
                1e3 * update.on_cpu,
                1e3 * copy,
                traffic as f64 / copy / 1e9,
                100.0 * copy / update.seconds
            );
        }
    }
    println!("\nEvery world matrix agreed with a walk in f64.");
    Ok(())
}

/// The scene, and each entity's right world transform.
fn build(nodes: &[Node]) -> Result<(Scene, Vec<(Entity, DAffine3)>)> {
    let (mut scene, mut answers) = (Scene::new(), Vec::<(Entity, DAffine3)>::with_capacity(nodes.len()));
    for node in nodes {
        let (parent, above) = node.parent.map(|parent| answers[parent]).unzip();
        let local = node.similarity();
        let exact = DAffine3::from(local.cast::<f64>().normalize().to_matrix());
        answers.push((scene.spawn_child(parent, local)?, above.unwrap_or_default() * exact));
    }
    Ok((scene, answers))
}

fn check(scene: &Scene, answers: &[(Entity, DAffine3)]) -> Result<()> {
    for &(entity, want) in answers {
        let got = scene.world(entity)?;
        if !got.abs_diff_eq(want, 1e-4) {
            return Err(format!("{} gave {got} for {want}", scene.system().algebra()).into());
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Time {
    seconds: f64,
    /// How long it took to queue.
    on_cpu: f64,
}

/// Each contender's best time for one run, by the CPU's clock. They take turns.
fn time<const N: usize>(gpu: &Gpu, mut contenders: [&mut dyn FnMut(); N]) -> Result<[Time; N]> {
    let mut best = [Time { seconds: f64::INFINITY, on_cpu: 0.0 }; N];
    for _ in 0..SAMPLES {
        for (run, best) in contenders.iter_mut().zip(&mut best) {
            let start = Instant::now();
            let so_far = || start.elapsed().as_secs_f64() / f64::from(RUNS_PER_SAMPLE);
            (0..RUNS_PER_SAMPLE).for_each(|_| run());
            let on_cpu = so_far();
            gpu.wait()?;
            let seconds = so_far();
            if seconds < best.seconds {
                *best = Time { seconds, on_cpu };
            }
        }
    }
    Ok(best)
}

/// The peer. Which of its two ways is faster depends on the driver, and the faster one counts.
struct Copier<'a> {
    gpu: &'a Gpu,
    pipeline: wgpu::ComputePipeline,
    /// Sources and destinations, each as large as one dispatch can cover.
    pieces: Vec<([wgpu::Buffer; 2], wgpu::BindGroup)>,
}

impl<'a> Copier<'a> {
    const BYTES_PER_WORKGROUP: u64 = 256 * 16;
    const SHADER: &'static str = "
        @group(0) @binding(0) var<storage> source: array<vec4u>;
        @group(0) @binding(1) var<storage, read_write> destination: array<vec4u>;
        @compute @workgroup_size(256)
        fn copy(@builtin(global_invocation_id) id: vec3u) { destination[id.x] = source[id.x]; }";

    fn new(gpu: &'a Gpu, bytes: u64) -> Self {
        let (device, limits) = (&gpu.device, gpu.device.limits());
        let source = wgpu::ShaderSource::Wgsl(Self::SHADER.into());
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let workgroups = bytes / Self::BYTES_PER_WORKGROUP;
        let binding = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let most =
            (binding / Self::BYTES_PER_WORKGROUP).min(limits.max_compute_workgroups_per_dimension.into());
        let piece = |first: u64| {
            let size = most.min(workgroups - first) * Self::BYTES_PER_WORKGROUP;
            let buffers = [wgpu::BufferUsages::COPY_SRC, wgpu::BufferUsages::COPY_DST].map(|role| {
                let usage = role | wgpu::BufferUsages::STORAGE;
                device.create_buffer(&wgpu::BufferDescriptor {
                    label: None,
                    size,
                    usage,
                    mapped_at_creation: false,
                })
            });
            let entries = [0, 1].map(|binding| wgpu::BindGroupEntry {
                binding,
                resource: buffers[binding as usize].as_entire_binding(),
            });
            let layout = &pipeline.get_bind_group_layout(0);
            let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries: &entries,
            });
            (buffers, bindings)
        };
        let pieces = (0..workgroups).step_by(most as usize).map(piece).collect();
        Self { gpu, pipeline, pieces }
    }

    fn by_command(&self) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        for ([source, destination], _) in &self.pieces {
            encoder.copy_buffer_to_buffer(source, 0, destination, 0, source.size());
        }
        self.gpu.queue.submit([encoder.finish()]);
    }

    fn by_shader(&self) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        for ([source, _], bindings) in &self.pieces {
            pass.set_bind_group(0, bindings, &[]);
            pass.dispatch_workgroups((source.size() / Self::BYTES_PER_WORKGROUP) as u32, 1, 1);
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
    }
}
