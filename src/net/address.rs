//! Addresses as people write them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use super::NetError;

/// The port of an address that names none.
pub const DEFAULT_PORT: u16 = 7460;

/// Reads `PORT`, `HOST` or `HOST:PORT`. Without a host it is this machine's loopback address, which
/// no other machine can reach. Looking up a name may block.
///
/// ```
/// assert_eq!(repaint::net::resolve("4000")?.to_string(), "127.0.0.1:4000");
/// assert_eq!(repaint::net::resolve("::1")?.to_string(), "[::1]:7460");
/// # Ok::<(), repaint::net::NetError>(())
/// ```
///
/// # Errors
/// If the port is not a number up to 65,535, or the name is not known.
pub fn resolve(address: &str) -> Result<SocketAddr, NetError> {
    let fail = |cause: String| NetError::Address {
        address: address.into(),
        cause,
    };
    let text = address.trim();
    if let Ok(whole) = text.parse() {
        return Ok(whole);
    }
    if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((ip, DEFAULT_PORT).into());
    }
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) => (host, Some(port)),
        None if text.bytes().all(|byte| byte.is_ascii_digit()) => ("", Some(text)),
        None => (text, None),
    };
    let port = port.map_or(Ok(DEFAULT_PORT), str::parse);
    let port = port.map_err(|_| fail("its port must be a number up to 65535".into()))?;
    if host.is_empty() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let found = (host, port)
        .to_socket_addrs()
        .map_err(|error| fail(error.to_string()))?;
    // So that `localhost` means the same as no host at all.
    found
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or_else(|| fail("the name has no address".into()))
}
