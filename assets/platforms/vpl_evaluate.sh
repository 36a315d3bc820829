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

# The grading is done here and vpl_execution only prints it, so no student's program ever shares VPL's output.
evaluation=$(cd "$course" && pilas-grade check "$submission" --format vpl {{arguments}} 2> errors)
status=$?

# A fault of the grader gives no grade at all.
if [ "$status" -gt 2 ] || [ -z "$evaluation" ]; then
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
