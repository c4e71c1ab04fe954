//! Compiles the protocol's messages in Rust alone, so that building needs no `protoc`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=proto/guidance.proto");
    let descriptors = protox::compile(["guidance.proto"], ["proto"])?;
    Ok(prost_build::compile_fds(descriptors)?)
}
