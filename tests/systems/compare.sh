# shellcheck shell=bash
# Does the same jobs with this machine's pipefit and with another system's, and compares all that they write.

# shellcheck source=packaging/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../packaging/common.sh"
need "${build_packages[@]}" "${display_packages[@]}" poppler-utils unzip
export SOURCE_DATE_EPOCH=1800000000

# plan_with NAME OPTION...
plan_with() { pipefit plan "${@:2}" -o "$1.pipefit" -o "$1.json" -o "$1.pdf"; }

# do_jobs FOLDER COMMAND...: the tutorial, a lot under each kind of search, and the projects of earlier releases.
do_jobs() (
  program=("${@:2}")
  pipefit() { "${program[@]}" "$@"; }
  cd "$1" || exit
  exec 3>&2 </dev/null >/dev/null 2>messages.log
  trap '(($? == 0)) || tail messages.log >&3' EXIT
  cp "$root"/assets/sample/* "$root"/tests/cli/format-1/*.pipefit .
  for project in "$root"/tests/cli/format-2/*.pipefit; do cp "$project" "2-${project##*/}"; done
  for project in *.pipefit; do pipefit plan "$project" -o "${project%.*}.json"; done

  eval "$(sed -n 's/^\$ //p' "$root/docs/tutorial.md")"
  pipefit plan job.pipefit -o "Złącze żółte.xlsx" -o "Złącze żółte.pipefit" -o job.json
  mkdir Dostawa-ż
  cp first.csv Dostawa-ż/ślad.csv
  printf 'pipe;heat\nP0001;\xA3-7\n' >wytopy-ł.csv
  pipefit plan Dostawa-ż --tally wytopy-ł.csv --encoding windows-1250 -o heats.pipefit
  pipefit log heats.pipefit -o heats.csv
  echo 'save "przez wejście.json"' | pipefit job "Złącze żółte.pipefit" --script -

  for model in seamless welded ellipse random; do
    pipefit generate --model $model --pipes 60 --outside -o $model.csv
    plan_with $model $model.csv --limit 0.6
  done
  pipefit match welded.csv -o matrix.npy
  plan_with zones welded.csv --seams-on-datum --seam-apart 20 --mark-error 2 --zone 1-10:0.45 --limit 0.7 --keep 50
  plan_with reach seamless.csv --reach 5 --limit 0.8 --filter-upr 15 --points 120
  plan_with cuts seamless.csv --counterbore --min-wall 18 --limit 0.5
  pipefit generate --pipes 2100 --points 64 -o large.csv
  plan_with large large.csv
)

# Papers are compared by their text, and workbooks and projects by what is read from them.
compare_with_this_machine() {
  local theirs=$1 ours file
  ours=$(mktemp -d)
  do_jobs "$ours" "$root/build/pipefit"
  for file in "$ours"/*.pdf "$theirs"/*.pdf; do pdftotext -layout "$file"; done
  for file in "$ours"/*.xlsx "$theirs"/*.xlsx; do unzip -p "$file" 'xl/*' >"$file.xml"; done
  for file in "$ours"/*.pipefit "$theirs"/*.pipefit; do "$root/build/pipefit" plan "$file" -o "$file.csv" &>/dev/null; done
  diff -r -x .cache -x '*.pdf' -x '*.xlsx' -x '*.pipefit' "$ours" "$theirs" | head -40
  say "$(find "$ours" -type f | wc -l) files agree"
  rm -r "$ours"
}

# check_window COMMAND...: in the folder of the jobs, the window opens the tutorial's, prints it and saves a picture.
check_window() {
  printf 'select worst\nsave "z okna.pdf"\nscreenshot window.png\nstate\nquit\n' |
    "$@" view job.pipefit --size 1400x800 --script - >state.json
  grep -q '"gl_errors":0' state.json
  grep -q '"failures":0' state.json
  [[ -s window.png && $(pdftotext 'z okna.pdf' -) == *P0024* ]]
}
