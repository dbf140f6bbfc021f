# From the top of the repository:
#   docker build -f server/Dockerfile -t ironwake-server .

FROM rust:1-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked -p ironwake-server

FROM debian:bookworm-slim
COPY --from=build /src/target/release/ironwake-server /usr/local/bin/
RUN install -d -o 10001 -g 10001 -m 700 /data
USER 10001:10001
ENV IRONWAKE_DATA=/data
VOLUME /data
EXPOSE 7733
ENTRYPOINT ["ironwake-server"]
