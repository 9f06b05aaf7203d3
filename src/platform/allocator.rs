//! The program's memory allocator.
//!
//! On Linux, mimalloc and its huge pages make a large import a third faster, but they would double
//! the memory of an ordinary one. So the system's allocator serves until the first large request.

#[cfg(not(target_os = "linux"))]
pub use std::alloc::System as Allocator;

#[cfg(target_os = "linux")]
pub use growing::Allocator;

#[cfg(target_os = "linux")]
mod growing {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::sync::atomic::{AtomicBool, Ordering};

    use mimalloc::MiMalloc;

    /// A settings file with about a thousand hooks.
    const LARGE_BYTES: usize = 256 * 1024;

    static HAS_GROWN: AtomicBool = AtomicBool::new(false);

    /// The system's allocator, and mimalloc from the first large request on.
    pub struct Allocator;

    fn is_mimallocs(block: *mut u8) -> bool {
        // Whoever holds a block of mimalloc's has seen the flag: it was set before the block was made.
        // SAFETY: the call only looks the address up, and takes any pointer.
        HAS_GROWN.load(Ordering::Relaxed) && unsafe { libmimalloc_sys::mi_any_heap_contains(block.cast()) }
    }

    // SAFETY: every block goes back to the allocator that made it.
    unsafe impl GlobalAlloc for Allocator {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            if layout.size() >= LARGE_BYTES {
                HAS_GROWN.store(true, Ordering::Relaxed);
            }
            // SAFETY: the caller's promises about `layout` are passed on.
            unsafe { if HAS_GROWN.load(Ordering::Relaxed) { MiMalloc.alloc(layout) } else { System.alloc(layout) } }
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: the block is live, and goes to its own allocator.
            unsafe { if is_mimallocs(block) { MiMalloc.dealloc(block, layout) } else { System.dealloc(block, layout) } }
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            // SAFETY: the block is live, and stays with its own allocator.
            unsafe {
                if is_mimallocs(block) {
                    MiMalloc.realloc(block, layout, size)
                } else {
                    System.realloc(block, layout, size)
                }
            }
        }
    }
}
