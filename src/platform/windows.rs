//! The packaged `fachoda.exe` opens no console, so that a double click shows only the game. Its text then needs a place.

use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Borrows the console of whoever started the program, if they have one and it has none.
pub fn attach_console() {
    // SAFETY: no pointers pass but the process's own handles.
    unsafe {
        let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|it| (it, GetStdHandle(it)));
        if AttachConsole(ATTACH_PARENT_PROCESS) != 0 {
            // Attaching would undo a redirection.
            for (stream, handle) in streams.into_iter().filter(|it| !it.1.is_null()) {
                SetStdHandle(stream, handle);
            }
        }
    }
}

/// Shows a failure in a box, if standard error leads nowhere.
pub fn show_if_unheard(reason: &str) {
    let [text, title] = [reason, "Fachoda"].map(|it| it.encode_utf16().chain([0]).collect::<Vec<u16>>());
    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe {
        if GetStdHandle(STD_ERROR_HANDLE).is_null() {
            MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR);
        }
    }
}
