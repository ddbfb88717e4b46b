# shellcheck shell=bash
# What the downloads share.

# shellcheck source=scripts/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"

# shellcheck disable=SC2034  # The scripts that source this file use them.
{
  version=$(sed -n 's/^project(pipefit VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
  packages=$root/build/packages
}

# add_fonts FOLDER SYSTEM: the papers' font, and where to find others.
add_fonts() {
  install -D -m 644 -t "$1" "$root/packaging/$2/fonts.conf" /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-{Regular,Bold}.ttf
}

# add_notices FOLDER PACKAGE...: those of installed packages.
add_notices() {
  install -D -m 644 "$root/packaging/notices.txt" "$1/README.txt"
  cp -rL /usr/share/common-licenses "$1"
  local package
  for package in fonts-roboto-unhinted python3-glad "${@:2}"; do
    { dpkg-query -W "$package" && cat "/usr/share/doc/${package%:*}/copyright"; } >"$1/${package%:*}.txt"
  done
}
