//! The graphics device, with its failures as values instead of panics.

use crate::RenderError;
use bytemuck::Pod;
use pollster::block_on;

pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the best adapter, with the limits that `choose_limits` makes of its own.
    pub fn open(choose_limits: fn(wgpu::Limits) -> wgpu::Limits) -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = block_on(instance.request_adapter(&options)).map_err(RenderError::NoAdapter)?;
        let descriptor =
            wgpu::DeviceDescriptor { required_limits: choose_limits(adapter.limits()), ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&descriptor)).map_err(RenderError::device)?;
        Ok(Self { adapter, device, queue })
    }

    /// Runs `work`, and returns the first fault that the device reports during it.
    pub fn checked<T>(&self, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [OutOfMemory, Internal, Validation].map(|f| self.device.push_error_scope(f));
        let result = work();
        // Scopes close innermost first. The outermost fault is the cause of the others.
        let faults: Vec<_> = scopes.into_iter().rev().filter_map(|s| block_on(s.pop())).collect();
        faults.last().map_or(result, |fault| Err(RenderError::device(fault)))
    }

    /// A buffer that holds `items`. `what` names them in errors and in GPU debuggers.
    pub fn upload<T: Pod>(
        &self,
        what: &'static str,
        usage: wgpu::BufferUsages,
        items: &[T],
    ) -> Result<wgpu::Buffer, RenderError> {
        let (bytes, limit) = (size_of_val(items) as u64, self.device.limits().max_buffer_size);
        if bytes > limit {
            return Err(RenderError::TooLarge { what, bytes, limit });
        }
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(what),
            size: bytes,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        Ok(buffer)
    }

    /// A bind group whose one binding is a uniform that holds `value`.
    pub fn uniform<T: Pod>(
        &self,
        what: &'static str,
        layout: &wgpu::BindGroupLayout,
        value: T,
    ) -> Result<wgpu::BindGroup, RenderError> {
        let buffer = self.upload(what, wgpu::BufferUsages::UNIFORM, &[value])?;
        Ok(self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(what),
            layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }],
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_and_device_faults_are_errors() {
        let gpu = Gpu::open(|limits| wgpu::Limits { max_buffer_size: 1 << 20, ..limits });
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
