# shellcheck shell=bash
# Shared by the scripts: installing what is missing, and building. Chatter goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { echo "bouton: $*" >&2; }

# need PACKAGE...: installs the Debian packages that are missing. `a|b` means the first available.
need() {
  if ! command -v apt-get >/dev/null; then
    say "this is not Debian or Ubuntu; see that the equivalents of these are installed: $*"
    return 0
  fi
  local installed wanted choice choices missing=() chosen=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
  for wanted; do
    grep -qxF "${wanted//|/$'\n'}" <<<"$installed" || missing+=("$wanted")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  for wanted in "${missing[@]}"; do
    IFS='|' read -ra choices <<<"$wanted"
    for choice in "${choices[@]}"; do
      if apt-cache show "$choice" 2>/dev/null | grep '^Version' >/dev/null; then break; fi
    done
    chosen+=("$choice")
  done
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${chosen[@]}" >&2 </dev/null
}

# What the command line needs. Boost is named by version because Debian 12's default is too old.
need_engine() {
  need g++ cmake ninja-build 'libboost1.81-dev|libboost1.83-dev|libboost1.88-dev' libfmt-dev \
    libhwy-dev libtbb-dev libcli11-dev nlohmann-json3-dev tao-pegtl-dev libpng-dev libxxhash-dev \
    libstb-dev fonts-dejavu-core
}

# build FOLDER TARGET [CMAKE OPTION...]
build() {
  local folder=$root/$1 target=$2
  shift 2
  if [ $# -gt 0 ] || [ ! -f "$folder/build.ninja" ]; then
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "$@" >&2
  fi
  # Silent when there is nothing to do.
  cmake --build "$folder" --target "$target" --parallel "$(nproc)" </dev/null |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed/d' >&2
}
