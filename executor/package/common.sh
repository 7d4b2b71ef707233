# shellcheck shell=bash
# What `pack` and `pack-web` share. They run in the checkout.

die() { echo "run: $*" >&2; exit 2; }

# For a package and a target: each library's name and licence, and then each licence text, once.
third_party() {
  local name version file hash seen=" " libraries
  libraries=$(cargo tree --locked --package "$1" --target "$2" --edges normal,no-proc-macro --prefix none \
    --format '{p} | {l} | {r}' | grep -v '(\*)$\|^planetwalk\|^executor' | sort -u)
  printf 'Planetwalk is built with these libraries. The source of each is at the address given.\n\n%s\n' "$libraries"
  while read -r name version _; do
    for file in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"/{LICEN[CS]E,COPYING,NOTICE}*; do
      [[ -f $file ]] && hash=$(cksum <"$file") && [[ $seen != *" $hash "* ]] || continue
      seen+="$hash "
      printf '\n======== %s: %s ========\n\n' "$name" "${file##*/}"
      cat "$file"
    done
  done <<<"$libraries"
}

# Makes the folder $1, with the licences of all that is in the package $2 for the target $3.
write_licences() {
  mkdir -p "$1"
  cp LICENSE "$1/Planetwalk.txt"
  cp data/fonts/OFL.txt "$1/Fonts.txt"
  third_party "$2" "$3" >"$1/Libraries.txt"
}

target=$(cargo metadata --format-version 1 --no-deps | sed 's/.*"target_directory":"\([^"]*\)".*/\1/; s/\\\\/\//g')
version=$(cargo pkgid --package executor | sed 's/.*[#@]//')
