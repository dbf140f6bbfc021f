#!/bin/sh
# Puts Ironwake's programs in ~/.local/bin, or in IRONWAKE_INSTALL_DIR.
set -eu

# The release workflow fills this in.
release='@RELEASE@'

fail() {
    echo "$1" >&2
    exit 1
}

# Nothing runs before the last line, so a download that was cut short does nothing.
install_ironwake() {
    case $(uname -s)-$(uname -m) in
    Linux-x86_64) platform=linux-x86_64 ;;
    Linux-aarch64) platform=linux-aarch64 ;;
    Darwin-x86_64) platform=macos-x86_64 ;;
    Darwin-arm64) platform=macos-aarch64 ;;
    *) fail "There is no download for $(uname -sm). The README says how to build Ironwake." ;;
    esac
    archive=ironwake-$platform.tar.gz
    folder=${IRONWAKE_INSTALL_DIR:-$HOME/.local/bin}
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT

    for file in "$archive" SHA256SUMS; do
        curl --fail --silent --show-error --location --output "$scratch/$file" "$release/$file"
    done
    case $platform in
    linux-*) sum=$(cd "$scratch" && sha256sum "$archive") ;;
    *) sum=$(cd "$scratch" && shasum -a 256 "$archive") ;;
    esac
    grep -qxF "$sum" "$scratch/SHA256SUMS" || fail "The download is damaged, so nothing was installed."

    tar -xzf "$scratch/$archive" -C "$scratch"
    mkdir -p "$folder"
    install "$scratch/ironwake/ironwake" "$scratch/ironwake/ironwake-server" "$folder"
    case :$PATH: in
    *:"$folder":*) echo "Installed. Run ironwake to play." ;;
    *) echo "Installed. Run $folder/ironwake to play, or add that folder to your PATH." ;;
    esac
}

install_ironwake
