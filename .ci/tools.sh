# shellcheck shell=bash
# What the scripts here share. They run from the repository's root.

step() { printf '\n== [%4d s] %s\n' "$SECONDS" "$*"; "$@"; }

# use_conda NAME PACKAGE...: installs conda-forge's packages once, and puts them first on the PATH.
use_conda() {
    local prefix=$PWD/target/tools/$1
    shift
    if [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "error: micromamba is needed to install $*" >&2
            exit 1
        fi
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
        echo "$*" >"$prefix/.packages"
    fi
    PATH=$prefix/bin:$PATH
}

# Puts first on the PATH a Rust that has the other targets, for where rustup cannot add them.
use_cross_rust() {
    local version=1.96.0
    use_conda cross rust=$version rust-std-{x86_64-pc-windows-msvc,aarch64-apple-darwin,wasm32-unknown-unknown}=$version
}
