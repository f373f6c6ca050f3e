#!/bin/sh
# Has z3 look for a counterexample to each of the solver's claims.
# Usage: check_solver.sh SOLVER_CLAIMS [TRIALS]
set -eu

trials=${2:-300}
"$1" "$trials" | z3 -in | awk -v trials="$trials" '
    /^trial /   { trial = $0; next }
    /^unsat$/   { proved++; next }
    /^unknown$/ { undecided++; next }
                { print trial ": " $0; wrong++ }
    END {
        printf "%d proved, %d undecided by z3, %d wrong\n", proved, undecided, wrong
        exit wrong || !proved || proved + undecided != trials
    }'
