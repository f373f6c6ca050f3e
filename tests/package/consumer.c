/* consumer.c - a C program that embeds the library: it prints a function's inferred result. */
#include <infimum/infimum.h>

#include <stdio.h>

static const char program[] = "func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {\n"
                              "  return %x : tensor<?xf32>\n"
                              "}\n";

int main(void)
{
    inf_context *ctx = inf_context_create();
    if (!ctx)
        return 1;
    inf_module *module = inf_module_parse(ctx, "program", 1, program, sizeof program - 1, 0);
    inf_options *options = inf_options_create(ctx);
    bool ready = module && options &&
                 inf_options_set_argument(options, 0, inf_type_parse(ctx, "tensor<3xf32>"));
    inf_analysis *analysis = ready ? inf_analysis_create(module, options) : NULL;
    inf_signature *signature = analysis ? inf_analysis_signature(analysis, 0) : NULL;
    const char *text =
        signature ? inf_type_text(ctx, inf_type_result(inf_signature_type(signature), 0)) : NULL;
    int status = !text || puts(text) < 0;
    inf_signature_destroy(signature);
    inf_analysis_destroy(analysis);
    inf_options_destroy(options);
    inf_module_destroy(module);
    inf_context_destroy(ctx);
    return status;
}
