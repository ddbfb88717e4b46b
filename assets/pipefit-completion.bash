# shellcheck shell=bash
# Completes pipefit's commands, options and their choices from its own help, and otherwise file names.
_pipefit() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=() help words
  if ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} != -* ]]; then command=("${COMP_WORDS[1]}"); fi
  if ((COMP_CWORD > 2)) && [[ ${command[*]} == bench && ${COMP_WORDS[2]} != -* ]]; then command+=("${COMP_WORDS[2]}"); fi
  help=$("$1" "${command[@]}" --help 2>/dev/null)
  if [[ $current == -* ]]; then
    words=$(grep -oE '^  (-[a-z],)?--[a-z-]+' <<<"$help" | sed -E 's/.*--/--/')
  elif [[ $previous == --encoding ]]; then
    words=$(iconv -l | tr -d / | tr '[:upper:]' '[:lower:]')
    current=${current,,}
  elif [[ $previous == --* ]]; then
    words=$(awk -v option="$previous" '$1 == option && $2 ~ /^[a-z0-9-]+(\|[a-z0-9-]+)+$/ {gsub(/\|/, " ", $2); print $2}' <<<"$help")
  elif [[ ${command[*]} == job && $previous == *.pipefit ]]; then
    words=$(sed -nE '/^Commands:/,$s/^  ([a-z-]+) .*/\1/p' <<<"$help")
  elif [[ ${command[*]} == job && $previous == set ]]; then
    words=$("$1" plan --help | sed -nE '/^(Options|Planning|Marking sheet):/,/^$/s/^  --([a-z-]+) .*/\1/p' | grep -vxE 'spec|report|tally')
  else
    words=$(sed -nE '/^Subcommands:/,/^$/s/^  ([a-z]+) .*/\1/p' <<<"$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _pipefit pipefit
