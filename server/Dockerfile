# From the top of the repository:
#   docker build -f server/Dockerfile -t ironwake-server .
#   docker build -f server/Dockerfile -t ironwake-gateway --target gateway .

FROM rust:1-slim-bookworm AS build-server
WORKDIR /src
COPY . .
RUN cargo build --release --locked -p ironwake-server

FROM build-server AS build-gateway
RUN cargo build --release --locked -p ironwake

FROM debian:bookworm-slim AS base
RUN install -d -o 10001 -g 10001 -m 700 /data
USER 10001:10001
VOLUME /data

FROM base AS gateway
COPY --from=build-gateway /src/target/release/ironwake /usr/local/bin/
# A copy in the gateway's own volume, so that it never mounts the server's.
ENV IRONWAKE_CREDENTIAL=/data/gateway.credential
EXPOSE 7722
ENTRYPOINT ["ironwake", "gateway", "--data", "/data"]

FROM base AS server
COPY --from=build-server /src/target/release/ironwake-server /usr/local/bin/
ENV IRONWAKE_DATA=/data
EXPOSE 7733
ENTRYPOINT ["ironwake-server"]
