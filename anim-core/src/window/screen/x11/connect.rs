//! Reaching the X server that `DISPLAY` names.

use x11rb::errors::ConnectError;
use x11rb::rust_connection::RustConnection;

/// The connection, and the number of its screen.
pub(super) fn connect() -> Result<(RustConnection, usize), ConnectError> {
    let outcome = RustConnection::connect(None);
    #[cfg(target_os = "linux")]
    let outcome = outcome.or_else(|cause| through_abstract_socket().ok_or(cause));
    outcome
}

/// libxcb tries it too, and x11rb does not. A sandbox with a `/tmp` of its own has no other way.
#[cfg(target_os = "linux")]
fn through_abstract_socket() -> Option<(RustConnection, usize)> {
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::{SocketAddr, UnixStream};

    use x11rb::reexports::x11rb_protocol::{parse_display, xauth};
    use x11rb::rust_connection::DefaultStream;

    let display = parse_display::parse_display(None).ok().filter(|own| own.host.is_empty())?;
    let address = SocketAddr::from_abstract_name(format!("/tmp/.X11-unix/X{}", display.display));
    let socket = UnixStream::connect_addr(&address.ok()?).ok()?;
    let (stream, (family, host)) = DefaultStream::from_unix_stream(socket).ok()?;
    let auth = xauth::get_auth(family, &host, display.display).ok().flatten();
    let ((name, data), screen) = (auth.unwrap_or_default(), display.screen.into());
    let connection = RustConnection::connect_to_stream_with_auth_info(stream, screen, name, data);
    Some((connection.ok()?, screen))
}
