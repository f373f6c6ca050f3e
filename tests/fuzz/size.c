/* size.c - fuzzes size expressions. The first line is a size, and each other line an assumption. */
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_INPUT = 1024 };

static const char program[] =
    "func.func @main(%x: tensor<?xi8>, %y: tensor<?x?x?xi8>) -> tensor<?xi8> {\n"
    "  %0 = tensor.concat dim(0) %x, %x : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>\n"
    "  return %0 : tensor<?xi8>\n"
    "}\n";

/* What the function requires is in the syntax of an assumption. */
static void solve(inf_context *ctx, inf_options *options)
{
    inf_module *module = inf_module_parse(ctx, "program", 1, program, sizeof program - 1, 0);
    inf_analysis *analysis = inf_analysis_create(module, options);
    inf_signature *signature = analysis ? inf_analysis_signature(analysis, 0) : NULL;
    for (size_t i = 0; signature && i < inf_signature_requirement_count(signature); i++)
        insist(ctx, inf_options_assume(options, inf_signature_requirement(signature, i)),
               "a requirement can be assumed");
    inf_signature_destroy(signature);
    inf_analysis_destroy(analysis);
    inf_module_refine(module, options, 0);
    inf_module_destroy(module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > LONGEST_INPUT)
        return 0;
    char *lines = strndup((const char *)data, size), *rest = lines;
    char text[LONGEST_INPUT + sizeof "tensor<{}xi8>"];
    snprintf(text, sizeof text, "tensor<{%s}xi8>", strsep(&rest, "\n"));

    inf_context *ctx = shared_context();
    const inf_type *type = inf_type_parse(ctx, text);
    if (type) {
        insist(ctx, inf_type_parse(ctx, inf_type_text(ctx, type)) == type,
               "what is printed is the same");
        inf_options *options = inf_options_create(ctx);
        inf_options_set_argument(options, 0, type);
        inf_options_set_argument(options, 1, inf_type_parse(ctx, "tensor<{a}x{b}x{c}xi8>"));
        while (rest)
            inf_options_assume(options, strsep(&rest, "\n"));
        solve(ctx, options);
        inf_options_destroy(options);
    }
    free(lines);
    return 0;
}
