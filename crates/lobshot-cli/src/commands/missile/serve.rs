//! `lobshot missile serve`.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use clap::{Args, value_parser};
use lobshot_api::text::quoted;
use lobshot_api::{Error, Result};
use lobshot_missile_server::{DEFAULT_PORT, Server};

use crate::files;
use crate::outcome::{Outcome, Status};

#[derive(Args)]
pub struct Arguments {
    /// The port to listen on; 0 takes any free one [default: $PORT, or else 42069]
    #[arg(long)]
    port: Option<u16>,
    /// The IP address to listen on. The protocol has no authentication, so think before 0.0.0.0
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = ip_address)]
    bind: IpAddr,
    /// The number NN in rockets' names m/NN/, for the variables that are printed; several take commas
    #[arg(long, value_name = "NN", default_value = "0", value_delimiter = ',', value_parser = value_parser!(u8).range(0..=99))]
    server: Vec<u8>,
    /// Keep each flight in this folder, as JSON Lines
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let port = arguments.port.map_or_else(port_from_environment, Ok)?;
    let address = SocketAddr::new(arguments.bind, port);
    let failed = |cause| Error::new(cause).within(format_args!("cannot serve on {address}"));
    let mut server = Server::bind(address)
        .map_err(failed)?
        .numbers(&arguments.server);
    if let Some(folder) = &arguments.record {
        server = server
            .record(folder)
            .map_err(|cause| files::error(folder, cause).within("--record"))?;
    }
    server.run().map_err(failed)?;
    Ok(Status::Done)
}

fn port_from_environment() -> Result<u16> {
    let value = std::env::var_os("PORT").unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(DEFAULT_PORT),
        text => text.parse().map_err(|_| {
            Error::new(format_args!(
                "the variable PORT is {}, not a port from 0 to 65535",
                quoted(text)
            ))
        }),
    }
}

fn ip_address(text: &str) -> Result<IpAddr> {
    text.trim_matches(['[', ']']).parse().map_err(|_| {
        Error::new(format_args!(
            "{} is not an IP address such as 0.0.0.0; the port goes in --port",
            quoted(text)
        ))
    })
}
