#!/bin/bash
# Builds the static and the shared library, then runs the C example and checks.c against each, and
# under valgrind. It needs Linux, a C and a C++ compiler, and valgrind.
#
# Arguments go to cargo in place of `--features capi`.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[ $# -gt 0 ] || set -- --features capi

cd "$root"
"${CARGO:-cargo}" rustc --lib --crate-type staticlib,cdylib \
    --message-format json-render-diagnostics "$@" >"$scratch/build.json"
archive=$(grep -o '"[^"]*/librepaint\.a"' "$scratch/build.json" | tr -d '"')
folder=$(dirname "$archive")

cd "$scratch"
# A font that is not built in, from the crate that supplies those that are.
fonts=$(grep -o -m1 '"[^"]*/dejavu-[^"/]*/Cargo.toml"' build.json | tr -d '"')
cp "$(find "$(dirname "$fonts")" -name DejaVuSansMono.ttf)" monospace.ttf

strict=(-Wall -Wextra -Werror -pedantic -I "$root/assets/c")
"${CXX:-c++}" "${strict[@]}" -fsyntax-only -x c++ "$root/assets/c/repaint.h"
"${CC:-cc}" "${strict[@]}" -fsyntax-only "$root/examples/c/timing.c"

# check SOURCE GLOB_FOR_ITS_OUTPUT
check() {
    "${CC:-cc}" -std=c99 -g "${strict[@]}" -c "$root/$1" -o program.o
    "${CC:-cc}" program.o "$archive" -Wl,--gc-sections -lpthread -ldl -lm -o static
    "${CC:-cc}" program.o -L "$folder" -lrepaint -Wl,-rpath,"$folder" -o shared
    for command in ./static ./shared "valgrind -q --error-exitcode=1 --leak-check=full ./shared"; do
        echo "$1: $command"
        $command >output
        [[ $(<output) == $2 ]] || { echo "unexpected output:" && cat output && exit 1; }
    done
}

check examples/c/double_buffer.c "reached 75 % in 76 frames
sent [1-9] % of what whole frames would take
the panel equals the last buffer
the touch hit the button"
check tests/capi/checks.c "14 checks passed"
