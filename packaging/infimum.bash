# Bash completion for infimum. Commands and flags come from its help, so they are never stale.
# shellcheck shell=bash

_infimum() {
    local program=$1 word=$2 previous=$3 commands command='' each choices
    COMPREPLY=()
    commands="$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' | xargs) help"
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && " $commands " == *" $each "* ]] && command=$each
    done
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $word == = ]]; then
        word=
    elif [[ $previous == --color || $previous == --verify-diagnostics ]]; then
        previous= # these take a value only after an equals sign
    fi

    if [[ $previous == --color ]]; then
        choices="auto always never"
    elif [[ $previous == --emit ]]; then
        choices="text bytecode vhlo onnx"
    elif [[ $previous == --fit ]]; then
        choices="8GiB 16GiB 24GiB 40GiB 80GiB"
    elif [[ $previous == --diagnostics ]]; then
        choices="text json"
    elif [[ $previous == --verify-diagnostics ]]; then
        choices="all only-expected"
    elif [[ $word == -* ]]; then
        choices=$("$program" help "${command:-check}" 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ -z $command && $previous != -* || $previous == help || $COMP_CWORD == 1 ]]; then
        choices=$commands
    elif [[ $previous == type ]]; then
        choices="meet join"
    else
        return 0
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _infimum infimum
