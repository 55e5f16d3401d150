# Bash completion for shoal. The program itself answers, from its command table and the running world.
# shellcheck shell=bash

_shoal() {
    local -a words=()
    local word joins=false
    # Bash splits words at : and =, which a URL or a --flag=value needs whole.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ ${#words[@]} -gt 0 && ($word == [:=] || $joins == true) ]]; then
            words[-1]+=$word
        else
            words+=("$word")
        fi
        if [[ $word == [:=] ]]; then joins=true; else joins=false; fi
    done
    if [[ $joins == true ]]; then words[-1]=${words[-1]%=}; fi

    local found
    found=$("${1/#\~/$HOME}" --complete "${words[@]//[\\\"]/}" "${2//\\/}" 2>/dev/null)
    if [[ $? -eq 3 ]]; then compopt -o default 2>/dev/null; fi

    COMPREPLY=()
    # A species may have any name, so each is quoted.
    while IFS= read -r word; do
        if [[ -n $word ]]; then COMPREPLY+=("$(printf '%q' "$word")"); fi
    done <<<"$found"
}

complete -F _shoal shoal
