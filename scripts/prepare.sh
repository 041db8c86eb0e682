# shellcheck shell=bash
# Sourced by the other scripts: finds what is missing, says so, and installs it on Debian and its kin.

WINDOW_PACKAGES=(libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0)
# The `rust-version` of Cargo.toml.
OLDEST_RUST=1.91

# Fails if any is still missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed. Under Debian's names, this needs: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -eq 0 ] && return
    echo "Installing missing packages: ${missing[*]}" >&2
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    # The update fails if any one repository is broken, and the others may well have the packages.
    "${as_root[@]}" apt-get update -qq >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2; then
        echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}

need_packages() {
    install_packages "$@" || exit 1
}

need_window_libraries() {
    need_packages "${WINDOW_PACKAGES[@]}"
    install_packages libopenal1 || echo "Going on without sound" >&2
}

rust_is_new_enough() {
    local version
    version=$(cargo --version 2>/dev/null | cut -d' ' -f2)
    [ -n "$version" ] && printf '%s\n' "$OLDEST_RUST" "$version" | sort -CV
}

need_rust() {
    command -v cc >/dev/null || need_packages gcc libc6-dev
    rust_is_new_enough && return
    PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
    rust_is_new_enough && return
    echo "Installing Rust with rustup: this needs $OLDEST_RUST or later" >&2
    if command -v rustup >/dev/null; then
        rustup toolchain install stable --profile minimal >&2
        export RUSTUP_TOOLCHAIN=stable
    else
        need_packages curl ca-certificates
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path >&2
    fi
}

# Makes target/python, with these packages and with what the Python package needs.
need_python_packages() {
    python3 -m venv target/python
    target/python/bin/pip install --quiet --disable-pip-version-check gymnasium pettingzoo "$@"
}

# Where rustup cannot add a target, a whole toolchain of this version comes from conda-forge.
CONDA_RUST=1.96.0

# Makes `cargo` able to build for a target, with `${cargo_for_target[@]}` among its flags.
need_target() {
    local target=$1 prefix=$PWD/target/cross/rust package=rust-std-$1
    cargo_for_target=(--target "$target")
    [ -d "$(rustc --print target-libdir --target "$target")" ] && return
    [ ! -d "$prefix" ] && RUSTUP_MAX_RETRIES=0 rustup target add "$target" 2>/dev/null && return
    if ! command -v micromamba >/dev/null; then
        echo "Rust's library for $target cannot be installed: this needs rustup or micromamba" >&2
        exit 1
    fi
    if [ "$target" = x86_64-pc-windows-gnu ]; then
        # conda-forge has this one only as source.
        package=rust-src
        cargo_for_target+=("-Zbuild-std=std,panic_unwind")
        export RUSTC_BOOTSTRAP=1
    fi
    if ! compgen -G "$prefix/conda-meta/$package-$CONDA_RUST-*" >/dev/null; then
        echo "Installing Rust $CONDA_RUST for $target from conda-forge" >&2
        micromamba "$([ -d "$prefix" ] && echo install || echo create)" --quiet --yes --prefix "$prefix" \
            --channel conda-forge "rust=$CONDA_RUST" "$package=$CONDA_RUST" >&2
    fi
    # Only Rust's own programs are taken, as the C compiler that comes with them is for conda's libraries.
    mkdir -p "$prefix/only-rust"
    ln -sf "$prefix"/bin/{cargo,rustc,cargo-clippy,clippy-driver} "$prefix/only-rust"
    export PATH=$prefix/only-rust:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}
