# shellcheck shell=bash
# What the scripts here share. They run from the repository's root.

step() { printf '\n== [%4d s] %s\n' "$SECONDS" "$*"; "$@"; }

# use_conda NAME PACKAGE...: installs conda-forge's packages once, and puts them first on the PATH.
use_conda() {
    local lock prefix=$PWD/target/tools/$1
    shift
    # Two scripts at once may want the same.
    mkdir -p target/tools
    exec {lock}>"$prefix.lock"
    flock "$lock"
    if [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "error: micromamba is needed to install $*" >&2
            exit 1
        fi
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
        echo "$*" >"$prefix/.packages"
    fi
    exec {lock}>&-
    PATH=$prefix/bin:$PATH
}

# use_targets TARGET...: adds them with rustup, or where it cannot, puts first on the PATH a Rust that has them.
use_targets() {
    mkdir -p target/tools
    flock target/tools/rustup.lock rustup target add "$@" && return
    local version=1.96.0
    use_conda cross rust=$version rust-std-{x86_64-pc-windows-msvc,aarch64-apple-darwin,wasm32-unknown-unknown}=$version
}
