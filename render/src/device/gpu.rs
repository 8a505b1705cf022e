//! The graphics device, with its failures as values instead of panics.

use crate::error::RenderError;
use bytemuck::Pod;
use pollster::block_on;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// A graphics device. Clones share it, and are equal.
///
/// ```
/// use motorcade_render::{Gpu, Renderer};
///
/// let gpu = Gpu::open()?;
/// assert_eq!(Renderer::on(gpu.clone())?.gpu(), &gpu);
/// # Ok::<(), motorcade_render::RenderError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gpu {
    /// What the device was opened on.
    pub adapter: wgpu::Adapter,
    /// It makes buffers, textures and pipelines.
    pub device: wgpu::Device,
    /// It runs commands.
    pub queue: wgpu::Queue,
    /// wgpu tells devices apart only within one of its instances.
    identity: Arc<()>,
}

impl PartialEq for Gpu {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.identity, &other.identity)
    }
}

impl Gpu {
    /// Opens the machine's best graphics adapter. `WGPU_BACKEND` narrows the choice.
    pub fn open() -> Result<Self, RenderError> {
        Self::open_with(|limits| limits)
    }

    /// The same, with the limits that `lower` makes of the usual ones.
    pub fn open_with(lower: impl FnOnce(wgpu::Limits) -> wgpu::Limits) -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = block_on(instance.request_adapter(&options)).map_err(RenderError::NoAdapter)?;
        let descriptor =
            wgpu::DeviceDescriptor { required_limits: lower(Self::limits(&adapter)), ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&descriptor)).map_err(RenderError::device)?;
        Ok(Self::from_parts(adapter, device, queue))
    }

    /// Shares a device that is already open, such as a window's. It needs no optional feature.
    pub fn from_parts(adapter: wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { adapter, device, queue, identity: Arc::new(()) }
    }

    /// The limits to open a device with: all that the adapter allows, so that the largest scenes fit.
    pub fn limits(adapter: &wgpu::Adapter) -> wgpu::Limits {
        adapter.limits()
    }

    /// Waits until the device has done all that was submitted.
    pub fn wait(&self) -> Result<(), RenderError> {
        // wgpu panics if the driver loses the device meanwhile.
        let poll = AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        let outcome = catch_unwind(poll).map_err(|_| RenderError::device("it was lost"))?;
        outcome.map(drop).map_err(RenderError::device)
    }

    /// Waits for the bytes of a `MAP_READ` buffer, which stays mapped.
    pub(crate) fn read(&self, buffer: &wgpu::Buffer) -> Result<wgpu::BufferView, RenderError> {
        // A failure to map shows below, when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.wait()?;
        buffer.get_mapped_range(..).map_err(RenderError::device)
    }

    /// The most bytes that one storage binding holds.
    pub(crate) fn binding_limit(&self) -> u64 {
        let limits = self.device.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
    }

    /// Runs `work`, and returns the first fault that the device reports during it.
    pub(crate) fn checked<T>(&self, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [OutOfMemory, Internal, Validation].map(|f| self.device.push_error_scope(f));
        let result = work();
        // Scopes close innermost first. The outermost fault is the cause of the others.
        let faults: Vec<_> = scopes.into_iter().rev().filter_map(|s| block_on(s.pop())).collect();
        faults.last().map_or(result, |fault| Err(RenderError::device(fault)))
    }

    /// A buffer that holds `items`. `what` names them in errors and in GPU debuggers.
    pub(crate) fn upload<T: Pod>(
        &self,
        what: &'static str,
        usage: wgpu::BufferUsages,
        items: &[T],
    ) -> Result<wgpu::Buffer, RenderError> {
        let buffer = self.buffer(what, usage, size_of_val(items) as u64)?;
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        Ok(buffer)
    }

    /// A buffer of zeros that can be written to.
    pub(crate) fn buffer(
        &self,
        what: &'static str,
        usage: wgpu::BufferUsages,
        bytes: u64,
    ) -> Result<wgpu::Buffer, RenderError> {
        let is_storage = usage.contains(wgpu::BufferUsages::STORAGE);
        let limit = if is_storage { self.binding_limit() } else { self.device.limits().max_buffer_size };
        if bytes > limit {
            return Err(RenderError::TooLarge { what, bytes, limit });
        }
        Ok(self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(what),
            size: bytes,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }))
    }

    /// A view of a new flat texture, with this many mipmap levels and samples.
    pub(crate) fn texture(
        &self,
        what: &str,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
        [width, height]: [u32; 2],
        [mip_level_count, sample_count]: [u32; 2],
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(what),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// A bind group of `resources`, numbered in turn from zero.
    pub(crate) fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let entries = &entries.collect::<Vec<_>>();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_and_device_faults_are_errors() {
        let gpu = Gpu::open_with(|limits| wgpu::Limits { max_buffer_size: 1 << 20, ..limits });
        let gpu = gpu.unwrap_or_else(|error| panic!("{error}"));
        let upload = |usage, count| gpu.checked(|| gpu.upload("vertices", usage, &vec![0; count]));

        let too_large = upload(wgpu::BufferUsages::VERTEX, (1 << 18) + 1).unwrap_err();
        assert_eq!(
            too_large.to_string(),
            "the scene's vertices need 1048580 bytes, but this device's buffers hold 1048576"
        );
        let contradictory = wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::MAP_READ;
        assert!(matches!(upload(contradictory, 1), Err(RenderError::Device(_))));
        assert_eq!(upload(wgpu::BufferUsages::VERTEX, 1 << 18).unwrap().size(), 1 << 20);
    }
}
