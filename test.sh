#!/usr/bin/env bash
# Runs every test. The renderer's need a GPU adapter, so on Debian or Ubuntu with none this first
# installs Mesa's software one. Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")"

# Outside a desktop session, Mesa's device selection complains on standard error.
export NODEVICE_SELECT=1

cargo test --locked --tests --no-run

probe=$(mktemp -d)
trap 'rm -r "$probe"' EXIT
if ! said=$("${CARGO_TARGET_DIR:-target}/debug/motorcade" render --size 1x1 -o "$probe/a.png" 2>&1) &&
  [[ $said == *mesa-vulkan-drivers* ]] && command -v apt-get >/dev/null; then
  echo "No GPU adapter: installing mesa-vulkan-drivers."
  as_root=()
  [[ $EUID == 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y mesa-vulkan-drivers libvulkan1
fi

# Naming the kinds of test leaves out the examples, which take as long to build as a crate does.
cargo test --locked --tests "$@"
cargo test --locked --doc "$@"
