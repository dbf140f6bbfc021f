# From the top of the repository:
#   docker build -f server/Dockerfile -t ironwake .

FROM rust:1-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked -p ironwake

FROM debian:bookworm-slim
RUN install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /src/target/release/ironwake /usr/local/bin/
USER 10001:10001
VOLUME /data
ENV IRONWAKE_DATA=/data
EXPOSE 7733
ENTRYPOINT ["ironwake", "serve"]
