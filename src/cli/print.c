/* print.c - `infimum print` and `infimum refine`, which both write a program. */
#include "cli/command.h"
#include "cli/session.h"

static unsigned print_flags(flag_set flags)
{
    return (flags & (FLAG(GENERIC) | FLAG(MLIR_GENERIC)) ? INF_PRINT_GENERIC : 0U) |
           (flags & FLAG(DEBUGINFO) ? INF_PRINT_LOCATIONS : 0U);
}

static unsigned refine_flags(flag_set flags)
{
    return (flags & FLAG(KEEP_SIGNATURES) ? INF_REFINE_KEEP_SIGNATURES : 0U) |
           (flags & FLAG(NO_CLONE) ? INF_REFINE_NO_CLONE : 0U);
}

static void emit(struct session *session, inf_module *module, unsigned kept)
{
    const struct call *call = session->call;
    if (call_format(call) == inf_format_find("text")) {
        write_dump_header(session, module);
    } else if (session->dump_part_count > 1) {
        complain(session->reporter, WRONG_CALL, "%s holds one program, and this dump has several",
                 inf_format_name(call_format(call)));
        return;
    }
    inf_module_write(module, call_format(call), print_flags(call->flags) | kept, output_sink,
                     session->out);
    inf_module_check_destination(module, call_format(call), session->out->path);
}

/* Text is as mlir-opt prints it. Its bytecode keeps locations, and so does every other format. */
static void write_module(struct session *session, inf_module *module)
{
    bool is_text = call_format(session->call) == inf_format_find("text");
    emit(session, module, is_text ? 0 : INF_PRINT_KEEP_LOCATIONS);
}

static void write_refined(struct session *session, inf_module *module)
{
    flag_set flags = session->call->flags;
    bool keeps_format = call_format(session->call) == inf_module_format(module);
    if (flags & FLAG(INSERT_CASTS) && !inf_module_insert_casts(module))
        return;
    unsigned kept = INF_PRINT_VERBATIM_WEIGHTS | INF_PRINT_KEEP_GENERIC;
    if (!(flags & FLAG(STRIP)))
        kept |= INF_PRINT_KEEP_LOCATIONS | INF_PRINT_KEEP_NAMES;
    if (inf_module_refine(module, session->options,
                          refine_flags(flags) | (keeps_format ? INF_REFINE_FOR_OWN_FORMAT : 0U)))
        emit(session, module, kept);
}

void run_print(const struct call *call, struct output *out, struct reporter *reporter)
{
    run_on_file(call, out, reporter, call->operands.items[0], write_module);
}

void run_refine(const struct call *call, struct output *out, struct reporter *reporter)
{
    run_on_file(call, out, reporter, call->operands.items[0], write_refined);
}
