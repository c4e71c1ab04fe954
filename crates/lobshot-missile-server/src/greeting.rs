//! The first lines of the log: the variables without which the mod does not start.

use std::net::{Ipv4Addr, SocketAddr};

const IDS: &str = "MC_MISSILE_GUIDANCE_CONNECTION_IDS";
const PORT: &str = "MC_MISSILE_GUIDANCE_PORT";
const LOCALHOST: &str = "MC_MISSILE_LOCALHOST_GUIDANCE_CONTROL";
const PREFIX: &str = "MC_MISSILE_GUIDANCE_CONTROL_ADDRESS_PREFIX";
/// The mod appends a server's number to this to make its host name.
const HOST_PREFIX: &str = "guidance";

/// The greeting of a server at `address` that guides the rockets with these `numbers`.
pub fn greeting(address: SocketAddr, numbers: &[u8]) -> Vec<String> {
    let list = |form: fn(&u8) -> String, separator| {
        numbers.iter().map(form).collect::<Vec<_>>().join(separator)
    };
    // The mod's localhost is this one address.
    let is_localhost = address.ip() == Ipv4Addr::LOCALHOST;
    let mut variables = vec![
        (IDS, list(u8::to_string, ",")),
        (PORT, address.port().to_string()),
        (LOCALHOST, is_localhost.to_string()),
    ];
    variables.extend((!is_localhost).then(|| (PREFIX, HOST_PREFIX.into())));

    let names = list(|number| format!("m/{number:02}/..."), " or ");
    let mut lines = vec![
        format!("listening on {address}"),
        format!("For rockets named {names}, start the Minecraft server with these variables."),
    ];
    let mut shell = |title: &str, set: fn(&str, &str) -> String| {
        lines.push(title.into());
        lines.extend(variables.iter().map(|(name, value)| set(name, value)));
    };
    shell("On Linux or macOS:", |name, value| {
        format!("  export {name}={value}")
    });
    shell("In PowerShell:", |name, value| {
        format!("  $env:{name} = \"{value}\"")
    });
    shell(
        "In the Windows command prompt, or a .bat file:",
        |name, value| format!("  set \"{name}={value}\""),
    );
    if !is_localhost {
        let hosts = list(|number| format!("{HOST_PREFIX}{number}"), " and ");
        lines.push(format!(
            "The Minecraft server must find this machine under the host name {hosts}."
        ));
        if address.ip().is_unspecified() {
            lines.push(format!(
                "If it runs on this same machine, set {LOCALHOST} to true instead."
            ));
        }
        lines.push("warning: the protocol has no authentication; let only the Minecraft server reach this port".into());
    }
    lines
}
