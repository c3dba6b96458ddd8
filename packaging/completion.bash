# shellcheck shell=bash
# Bash completion for vida. The program says what to offer.

_vida() {
  local program=${1/#\~\//$HOME/} piece=$2 words offers offer
  # Bash cuts an argument at = and :, and replaces only the last piece. The program takes and gives whole arguments.
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
  [[ ${COMP_LINE:COMP_POINT-1:1} != ' ' ]] || words+=('')
  local kept=${words[${#words[@]} - 1]%"$piece"}
  offers=$("$program" __complete "${words[@]:1}" 2>/dev/null) || return

  COMPREPLY=()
  while IFS=$'\t' read -r offer _; do
    COMPREPLY+=("${offer#"$kept"}")
  done < <(tail -n +2 <<<"$offers")

  if [[ $offers != files* ]]; then
    compopt +o default 2>/dev/null
    [[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null
  elif ((${#COMPREPLY[@]} > 0)); then
    # Bash offers files by itself only when there is nothing else.
    compopt -o filenames 2>/dev/null
    while IFS= read -r offer; do COMPREPLY+=("$offer"); done < <(compgen -f -- "$piece")
  fi
  return 0
}

complete -o default -F _vida vida
