//! An imitation of the standard library for Windows. `judge submit` type-checks a solution against
//! this crate, to find code that would not compile on an online judge that uses Windows.
//!
//! The crate re-exports the local `std`, but replaces the `os` module. `os::unix` and `os::fd` are
//! absent. `os::windows` has the signatures of the functions for handles, files and strings. This
//! code is never run, so the functions have no real bodies.

pub use std::*;

pub mod os {
    pub use std::os::raw;

    pub mod windows {
        pub mod prelude {
            pub use super::ffi::*;
            pub use super::fs::*;
            pub use super::io::*;
        }

        pub mod raw {
            pub type HANDLE = *mut std::ffi::c_void;
        }

        pub mod io {
            use std::fs::File;
            use std::io::{Stderr, StderrLock, Stdin, StdinLock, Stdout, StdoutLock};
            use std::marker::PhantomData;

            pub type RawHandle = super::raw::HANDLE;

            #[derive(Debug)]
            pub struct OwnedHandle(());

            #[derive(Debug, Clone, Copy)]
            pub struct BorrowedHandle<'a>(PhantomData<&'a OwnedHandle>);

            impl OwnedHandle {
                pub fn try_clone(&self) -> std::io::Result<OwnedHandle> {
                    unimplemented!()
                }
            }

            impl BorrowedHandle<'_> {
                /// # Safety
                /// The handle must stay open.
                pub const unsafe fn borrow_raw(_: RawHandle) -> Self {
                    BorrowedHandle(PhantomData)
                }

                pub fn try_clone_to_owned(&self) -> std::io::Result<OwnedHandle> {
                    unimplemented!()
                }
            }

            impl From<OwnedHandle> for File {
                fn from(_: OwnedHandle) -> File {
                    unimplemented!()
                }
            }

            impl From<File> for OwnedHandle {
                fn from(_: File) -> OwnedHandle {
                    unimplemented!()
                }
            }

            pub trait AsRawHandle {
                fn as_raw_handle(&self) -> RawHandle {
                    unimplemented!()
                }
            }

            pub trait AsHandle {
                fn as_handle(&self) -> BorrowedHandle<'_> {
                    unimplemented!()
                }
            }

            pub trait FromRawHandle: Sized {
                /// # Safety
                /// The handle must be open.
                unsafe fn from_raw_handle(_: RawHandle) -> Self {
                    unimplemented!()
                }
            }

            pub trait IntoRawHandle: Sized {
                fn into_raw_handle(self) -> RawHandle {
                    unimplemented!()
                }
            }

            macro_rules! have_handles {
                ($($type:ty),*) => {$(
                    impl AsRawHandle for $type {}
                    impl AsHandle for $type {}
                )*};
            }
            have_handles!(File, OwnedHandle, BorrowedHandle<'_>);
            have_handles!(Stdin, Stdout, Stderr);
            have_handles!(StdinLock<'_>, StdoutLock<'_>, StderrLock<'_>);

            impl<T: AsHandle + ?Sized> AsHandle for &T {}
            impl<T: AsHandle + ?Sized> AsHandle for &mut T {}
            impl FromRawHandle for File {}
            impl FromRawHandle for OwnedHandle {}
            impl IntoRawHandle for File {}
            impl IntoRawHandle for OwnedHandle {}
        }

        pub mod fs {
            use std::io::Result;

            pub trait FileExt {
                fn seek_read(&self, _buffer: &mut [u8], _offset: u64) -> Result<usize> {
                    unimplemented!()
                }

                fn seek_write(&self, _buffer: &[u8], _offset: u64) -> Result<usize> {
                    unimplemented!()
                }
            }

            pub trait MetadataExt {
                fn file_size(&self) -> u64 {
                    unimplemented!()
                }

                fn file_attributes(&self) -> u32 {
                    unimplemented!()
                }
            }

            impl FileExt for std::fs::File {}
            impl MetadataExt for std::fs::Metadata {}
        }

        pub mod ffi {
            use std::marker::PhantomData;

            #[derive(Clone)]
            pub struct EncodeWide<'a>(PhantomData<&'a [u16]>);

            impl Iterator for EncodeWide<'_> {
                type Item = u16;

                fn next(&mut self) -> Option<u16> {
                    unimplemented!()
                }
            }

            pub trait OsStrExt {
                fn encode_wide(&self) -> EncodeWide<'_> {
                    unimplemented!()
                }
            }

            pub trait OsStringExt: Sized {
                fn from_wide(_: &[u16]) -> Self {
                    unimplemented!()
                }
            }

            impl OsStrExt for std::ffi::OsStr {}
            impl OsStringExt for std::ffi::OsString {}
        }
    }
}
