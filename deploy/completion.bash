# shellcheck shell=bash
_tabiya() {
  mapfile -t COMPREPLY < <(tabiya completion -- "${COMP_WORDS[@]:1:COMP_CWORD}")
}
complete -o default -F _tabiya tabiya
