//! Making the allocator give large blocks back to the system.

/// glibc raises the size above which it does so each time that it frees such a block. After a few
/// levels their meshes and textures would all be in its heaps, which fill with holes and only grow.
/// Setting the size, even to what it was, holds it there.
pub fn keep_from_growing() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        const M_MMAP_THRESHOLD: c_int = -3;
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        mallopt(M_MMAP_THRESHOLD, 128 * 1024);
    }
}
