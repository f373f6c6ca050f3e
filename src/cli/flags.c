/* flags.c - the spelling and the help of each flag. */
#include "cli/flags.h"

#include <string.h>

const struct flag_description flag_descriptions[FLAG_COUNT] = {
    [FLAG_LOCAL] = {"local", NULL, "stop after verifying each op on its own", 0},
    [FLAG_TARGET] = {"target", "NAME", "also check a backend's constraints (repeatable)", 0},
    [FLAG_JOBS] = {"jobs", "N", "check N files at once (default: one per core)", 'j'},
    [FLAG_VALUES] = {"values", NULL, "list every value too", 0},
    [FLAG_JSON] = {"json", NULL, "write the answer as JSON", 0},
    [FLAG_HTML] = {"html", NULL, "write one page, with a field for each size", 0},
    [FLAG_DEPTH] = {"depth", "N", "show N levels of layers (default: what fits)", 0},
    [FLAG_FIT] = {"fit", "BYTES", "find the largest open size that fits, as in 16GiB", 0},
    [FLAG_DOT] = {"dot", NULL, "draw the dataflow for Graphviz", 0},
    [FLAG_KEEP_SIGNATURES] = {"keep-signatures", NULL, "keep public functions' result types", 0},
    [FLAG_NO_CLONE] = {"no-clone", NULL, "keep one copy of each function; cast at calls", 0},
    [FLAG_INSERT_CASTS] = {"insert-casts", NULL, "repair edges whose types must be equal", 0},
    [FLAG_STRIP] = {"strip-debuginfo", NULL, "drop locations, and number values afresh", 0},
    [FLAG_ARG] = {"arg", "[NAME=]TYPE", "the next argument's type, or one by name or number", 0},
    [FLAG_ARGS_FILE] = {"args-file", "FILE", "the arguments' types, as a JSON list", 0},
    [FLAG_SIZE] = {"size", "NAME=N,...", "fix named sizes (repeatable)", 0},
    [FLAG_ENTRY] = {"entry", "NAME", "the function to solve from (default: @main)", 0},
    [FLAG_ASSUME] = {"assume", "FACT", "a fact such as 't <= 2048' (repeatable)", 0},
    [FLAG_STRICT] = {"strict", NULL, "an op that cannot be checked is an error", 0},
    [FLAG_EMIT] = {"emit", "FORMAT", "text, bytecode, vhlo or onnx (default: by -o's ending)", 0},
    [FLAG_GENERIC] = {"generic", NULL, "write ops in generic form", 0},
    [FLAG_MLIR_GENERIC] = {"mlir-print-op-generic", NULL, "the same as --generic", 0},
    [FLAG_DEBUGINFO] = {"mlir-print-debuginfo", NULL, "write locations", 0},
    [FLAG_OUTPUT] = {"output", "FILE", "write to FILE, if the run succeeds", 'o'},
    [FLAG_DIALECT] = {"dialect", "FILE", "load definitions (repeatable)", 0},
    [FLAG_SPLIT] = {"split-input-file", NULL, "take each part between '// -----' alone", 0},
    [FLAG_VERIFY] = {"verify-diagnostics", "[WHICH]", "match diagnostics to 'expected-' comments",
                     0},
    [FLAG_UNREGISTERED] = {"allow-unregistered-dialect", NULL,
                           "do not warn of ops that cannot be checked", 0},
    [FLAG_NO_CACHE] = {"no-cache", NULL, "interpret every rule anew: slow, with the same answers",
                       0},
    [FLAG_STDIO] = {"stdio", NULL, "no effect: some editors pass it", 0},
    [FLAG_DIAGNOSTICS] = {"diagnostics", "FORM", "text (default) or json", 0},
    [FLAG_COLOR] = {"color", "[WHEN]", "auto (default), always or never", 0},
    [FLAG_HELP] = {"help", NULL, "show this help", 'h'},
    [FLAG_VERSION] = {"version", NULL, "show the version", 0},
};

bool flag_value_is_optional(const struct flag_description *flag)
{
    return flag->value && flag->value[strlen(flag->value) - 1] == ']';
}
