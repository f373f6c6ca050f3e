# Bash completion for infimum. Commands and flags come from its help, so they are never stale.
# shellcheck shell=bash

_infimum() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices
    COMPREPLY=()
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $word == = ]]; then
        word=
    elif [[ $previous == --color || $previous == --verify-diagnostics ]]; then
        previous= # these take a value only after an equals sign
    fi

    if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then
        choices="$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p') help"
    elif [[ $previous == --color ]]; then
        choices="auto always never"
    elif [[ $previous == --diagnostics ]]; then
        choices="text json"
    elif [[ $previous == --verify-diagnostics ]]; then
        choices="all only-expected"
    elif [[ $word == -* ]]; then
        choices=$("$program" help "$command" 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ $command == type && $COMP_CWORD == 2 ]]; then
        choices="meet join"
    else
        return 0
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _infimum infimum
