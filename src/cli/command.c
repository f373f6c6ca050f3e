/* command.c - the table of commands. */
#include "cli/command.h"

#define READING_FLAGS (FLAG(DIALECT) | FLAG(UNREGISTERED) | FLAG(NO_CACHE))
#define TESTING_FLAGS (FLAG(SPLIT) | FLAG(VERIFY))
#define PRINTING_FLAGS \
    (FLAG(EMIT) | FLAG(GENERIC) | FLAG(MLIR_GENERIC) | FLAG(DEBUGINFO) | FLAG(OUTPUT))

const struct command commands[] = {
    {
        .name = "check",
        .run = run_check,
        .operands = "FILE...",
        .least_operands = 1,
        .most_operands = SIZE_MAX,
        .flags =
            FLAG(LOCAL) | FLAG(TARGET) | FLAG(JOBS) | SOLVING_FLAGS | READING_FLAGS | TESTING_FLAGS,
        .summary = "find where a program cannot run, and why",
        .description = "Verifies every op, then solves the whole program and reports each\n"
                       "contradiction with its causes. Prints nothing if there is none.\n",
        .examples = "  infimum check model.mlir\n"
                    "  infimum check model.mlir --arg 'tensor<8x128xi32>' --target static\n"
                    "  infimum check --local --dialect toy.inf tests/*.mlir\n",
    },
    {
        .name = "shapes",
        .run = run_shapes,
        .operands = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .flags = FLAG(VALUES) | FLAG(JSON) | FLAG(DOT) | FLAG(OUTPUT) | SOLVING_FLAGS |
                 READING_FLAGS | TESTING_FLAGS,
        .summary = "print inferred signatures, and what they require",
        .description = "Prints each function's inferred signature, with symbolic sizes and what\n"
                       "it requires of them.\n",
        .examples = "  infimum shapes model.mlir --arg 'tensor<{b}x{t}xi32>'\n"
                    "  infimum shapes model.mlir --args-file args.json --values\n"
                    "  infimum shapes model.mlir --dot | dot -Tsvg > model.svg\n",
    },
    {
        .name = "summary",
        .run = run_summary,
        .operands = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .flags = FLAG(JSON) | FLAG(HTML) | FLAG(DEPTH) | FLAG(FIT) | FLAG(OUTPUT) | SOLVING_FLAGS |
                 READING_FLAGS | TESTING_FLAGS,
        .summary = "show a model's layers, and its cost as formulas",
        .description = "Shows what goes in and out of a model, the shape of each layer, and its\n"
                       "multiply-adds and peak memory as formulas in its sizes.\n",
        .examples = "  infimum summary model.onnx\n"
                    "  infimum summary model.mlir --size t=2048 --fit 16GiB\n"
                    "  infimum summary model.mlir --html -o model.html\n",
    },
    {
        .name = "refine",
        .run = run_refine,
        .operands = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .flags = FLAG(KEEP_SIGNATURES) | FLAG(NO_CLONE) | FLAG(INSERT_CASTS) | FLAG(STRIP) |
                 SOLVING_FLAGS | PRINTING_FLAGS | READING_FLAGS | TESTING_FLAGS,
        .summary = "write the program with the most precise types",
        .description = "Writes the program with the most precise types, as standard MLIR. Given\n"
                       "static arguments, it also drops shape computations and proved checks.\n",
        .examples = "  infimum refine model.mlir --size b=8,t=128 -o static.mlir\n"
                    "  infimum refine model.mlir --arg 'image=tensor<3x28x28xf32>'\n"
                    "  infimum refine library.mlir --keep-signatures --no-clone\n",
    },
    {
        .name = "explain",
        .run = run_explain,
        .operands = "FILE LINE|@FUNCTION:%VALUE|LAYER",
        .least_operands = 2,
        .most_operands = 2,
        .flags = FLAG(DOT) | FLAG(OUTPUT) | SOLVING_FLAGS | READING_FLAGS,
        .summary = "show why a value has its type",
        .description = "Shows why the results of the op on a line, or one value, have their\n"
                       "types; and for a '?', where the knowledge ran out. A LAYER is a name that\n"
                       "'summary' shows, or a line of the model's source.\n",
        .examples = "  infimum explain model.mlir 42\n"
                    "  infimum explain model.onnx layers.0/mlp\n"
                    "  infimum explain model.mlir model.py:81\n"
                    "  infimum explain model.mlir @main:%7 --arg 'tensor<{b}x4xf32>'\n"
                    "  infimum explain model.mlir 42 --dot | dot -Tsvg > why.svg\n",
    },
    {
        .name = "print",
        .run = run_print,
        .operands = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .flags = PRINTING_FLAGS | READING_FLAGS | TESTING_FLAGS,
        .summary = "parse, verify and print",
        .description = "Parses a program, verifies each op, and prints it.\n",
        .examples = "  infimum print model.mlir\n"
                    "  infimum print --generic --dialect toy.inf program.mlir -o generic.mlir\n",
    },
    {
        .name = "type",
        .run = run_type,
        .operands = "meet|join TYPE TYPE...",
        .least_operands = 3,
        .most_operands = SIZE_MAX,
        .flags = FLAG(OUTPUT) | READING_FLAGS,
        .summary = "print the meet or join of types",
        .description = "Prints the meet, which keeps the facts of all the types, or the join,\n"
                       "which keeps those they share. Where there is none it says why.\n",
        .examples = "  infimum type meet 'tensor<1x2x?xf32>' 'tensor<1x?x3xf32>'\n"
                    "  infimum type join 'tensor<4x5xf32>' 'tensor<6xf32>'\n",
    },
    {
        .name = "lsp",
        .run = run_lsp,
        .operands = "",
        .flags = FLAG(STRICT) | READING_FLAGS | FLAG(STDIO),
        .summary = "serve an editor",
        .description = "Speaks the Language Server Protocol on standard input and output, for\n"
                       "programs and definition files.\n",
        .examples = "  infimum lsp --dialect toy.inf\n",
    },
    {
        .name = "import",
        .run = run_import,
        .operands = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .flags = FLAG(OUTPUT),
        .summary = "write a definition file from ODS or IRDL",
        .description =
            "Writes a definition file from the JSON of 'llvm-tblgen --dump-json', or from\n"
            "IRDL. Comments list what needs C++.\n",
        .examples = "  llvm-tblgen --dump-json -I include ToyOps.td | infimum import - -o toy.inf\n"
                    "  infimum import toy.irdl.mlir -o toy.inf\n",
    },
    {0},
};
