# shellcheck shell=bash
# What the other scripts share: the packages, and the build. All chatter goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034  # The scripts that source this file use the lists.
{
  build_packages=(g++ cmake ninja-build pkg-config python3-glad libglfw3-dev libglm-dev libimgui-dev libstb-dev
    ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd libhwy-dev liblemon-dev libcli11-dev libfmt-dev
    nlohmann-json3-dev libcsv-dev libsqlite3-dev libsqlitecpp-dev libglib2.0-dev
    libexpat1-dev libtomlplusplus-dev libminizip-dev libxlsxwriter-dev libwebp-dev nettle-dev
    libcairo2-dev libpango1.0-dev libfontconfig-dev libx11-dev fonts-roboto-unhinted libgl1 libgl1-mesa-dri)
  display_packages=(xvfb xauth)
  mingw_package=g++-mingw-w64-x86-64-posix
  test_packages=(libgtest-dev libgmock-dev xdotool xclip poppler-utils locales fonts-dejavu-core openbox "${display_packages[@]}")
}

say() { echo "pipefit: $*" >&2; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# need PACKAGE...: installs those that are missing. Without apt, it lists them all and hopes for the best.
need() {
  if ! command -v apt-get >/dev/null; then
    say "this system has no apt-get; if the build fails, install its equivalents of: $*"
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "installing ${missing[*]}"
  if ! { as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"; } >&2 </dev/null; then
    say "could not install them; as root, run: apt-get install ${missing[*]}"
    exit 3
  fi
}

# configure FOLDER OPTION...
configure() {
  local folder=$root/$1 generator=()
  shift
  if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# build FOLDER TARGET...
build() {
  local folder=$root/$1
  shift
  cmake --build "$folder" --parallel "${JOBS:-$(nproc)}" --target "$@" >&2
}
