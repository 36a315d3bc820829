#!/bin/bash
# Grades one submission on Moodle VPL. The jail server needs pilas-grade installed: see setup.sh.
export PATH="${PREFIX:-/usr/local}/bin:$PATH"
[ ! -f vpl_environment.sh ] || . ./vpl_environment.sh
export VPL_GRADEMIN VPL_GRADEMAX

rm -f vpl_execution
submission=$PWD
course=$(mktemp -d "${TMPDIR:-/tmp}/pilas-grade.XXXXXX") || exit 2
trap 'rm -rf "$course"' EXIT

unpack() { mkdir -p "$(dirname "$course/$1")" && base64 -d > "$course/$1" || exit 2; }
{{files}}

# VPL kills a job that passes its memory limit, and says nothing of why. A new activity has 128 MiB.
mebibytes=$((${VPL_MAXMEMORY:-0} / 1048576))
needed=192

grader() {
  if [ "$mebibytes" = 0 ] || [ "$mebibytes" -ge 256 ]; then
    pilas-grade "$@"
  elif [ "$mebibytes" -ge "$needed" ]; then
    # No optimising compilers, a small heap and no type checker.
    MALLOC_ARENA_MAX=1 PILAS_GRADE_TYPES=off node --max-semi-space-size=1 --optimize-for-size --single-threaded \
      --no-opt --no-wasm-tier-up --no-wasm-dynamic-tiering "$(command -v pilas-grade)" "$@"
  fi
}

# The grading is done here and vpl_execution only prints it, so no student's program ever shares VPL's output.
evaluation=$(cd "$course" && grader check "$submission" --format vpl --allow-unsandboxed {{arguments}} 2> errors)
status=$?

# A fault of the grader gives no grade at all.
if [ "$mebibytes" != 0 ] && [ "$mebibytes" -lt "$needed" ]; then
  evaluation=$(printf '%s\n' '<|--' {{littleMemory}} '--|>')
elif [ "$status" -gt 2 ] || [ -z "$evaluation" ]; then
  evaluation=$(
    printf '%s\n' '<|--' {{noGrade}}
    head -n 5 "$course/errors" | tr -d '\r' | sed 's/:=>>/:= >>/g; s/<|--/< |--/g; s/--|>/--| >/g; s/^/>/'
    printf '\n%s\n' '--|>'
  )
fi

cat > vpl_execution << END
#!/bin/sh
base64 -d << 'EVALUATION'
$(printf '%s\n' "$evaluation" | base64)
EVALUATION
END
chmod +x vpl_execution
