#!/usr/bin/env bash
# Makes a Wine prefix with Windows builds of Node.js, Python and Free Pascal, once, and then runs its arguments.
# It needs micromamba, and from Debian: wine wine64 fp-compiler fpc-source-3.2.2.
set -euo pipefail

home="${XDG_CACHE_HOME:-$HOME/.cache}/pilas-grade-wine"
export WINEPREFIX="$home/prefix" WINEDEBUG=-all WINDOWS_NODE="$home/node/node.exe" WINDOWS_PYTHON="$home/python"
sources=/usr/share/fpcsrc/3.2.2
# Where Lazarus puts it, and not on the PATH, so that the grader has to find it.
pascal="$WINEPREFIX/drive_c/lazarus/fpc/3.2.2"

for program in wine micromamba ppcx64; do
  command -v $program > /dev/null || { echo "$program is missing: see the top of $0." >&2; exit 2; }
done
[ -d $sources ] || { echo "fpc-source-3.2.2 is missing." >&2; exit 2; }
mkdir -p "$home"

build_pascal() {
  local rtl=$sources/rtl compiler=$sources/compiler bin="$pascal/bin/x86_64-win64" work="$home/work" folder unit
  local cross=(ppcx64 -n -Twin64 -v0 -Sgic -O1)
  for folder in inc x86_64 win win64 win/wininc objpas objpas/sysutils objpas/classes charmaps; do
    cross+=("-Fi$rtl/$folder" "-Fu$rtl/$folder")
  done
  mkdir -p "$pascal/units" "$bin" "$work"
  "${cross[@]}" -FU"$pascal/units" -Us $rtl/win64/system.pp
  for unit in objpas/objpas inc/fpintres win64/sysinit win/dos win/sysutils win64/classes objpas/math inc/strings; do
    "${cross[@]}" -FU"$pascal/units" $rtl/$unit.pp
  done
  ppcx64 -v0 -FE"$work" $compiler/utils/msg2inc.pp
  (cd "$work" && ./msg2inc "$(dirname "$(realpath "$(command -v ppcx64)")")/msg/errore.msg" msg msg)
  cross+=(-dx86_64 -Fi"$work" -Fu"$pascal/units" -FU"$work" -FE"$bin")
  for folder in . x86_64 x86 systems; do cross+=("-Fi$compiler/$folder" "-Fu$compiler/$folder"); done
  "${cross[@]}" -oppcx64.exe $compiler/pp.pas
  printf '%s\r\n' '-FuC:\lazarus\fpc\3.2.2\units' > "$bin/fpc.cfg"
  "${cross[@]}" $compiler/utils/fpc.pp
}

[ -f "$WINDOWS_NODE" ] ||
  micromamba create -q -y -p "$home/node" --override-channels -c conda-forge --platform win-64 --no-deps nodejs=22
[ -d "$WINDOWS_PYTHON" ] ||
  micromamba create -q -y -p "$WINDOWS_PYTHON" --override-channels -c conda-forge --platform win-64 python=3.11
[ -d "$WINEPREFIX" ] || wine reg add 'HKCU\Software\Wine' /v Version /d win10 /f > "$home/wine.log" 2>&1
if [ ! -f "$pascal/bin/x86_64-win64/fpc.exe" ]; then
  echo "Building Free Pascal for Windows; the log is $home/pascal.log." >&2
  build_pascal > "$home/pascal.log" 2>&1
fi

trap 'wineserver --kill || true' EXIT
"$@"
