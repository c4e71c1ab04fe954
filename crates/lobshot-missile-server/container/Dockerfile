# Build from the top of the checkout:
#   docker build -f crates/lobshot-missile-server/container/Dockerfile -t lobshot-missile .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --locked --release --package lobshot-cli

FROM debian:bookworm-slim
COPY --from=build /source/target/release/lobshot /usr/local/bin/lobshot
USER 65534:65534
ENV PORT=42069
EXPOSE 42069
# Every interface of the container: keep it on a private network, and publish no port.
# Pass `--server NN` to `docker run`. The log then shows the Minecraft server's variables, which are
# MC_MISSILE_GUIDANCE_CONNECTION_IDS, MC_MISSILE_GUIDANCE_PORT, MC_MISSILE_LOCALHOST_GUIDANCE_CONTROL
# and MC_MISSILE_GUIDANCE_CONTROL_ADDRESS_PREFIX.
ENTRYPOINT ["lobshot", "missile", "serve", "--bind", "0.0.0.0"]
