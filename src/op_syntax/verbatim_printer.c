/* verbatim_printer.c - writing an op from the text that it has kept. */
#include "op_syntax/emitter.h"
#include "op_syntax/verbatim.h"
#include "type_syntax/scanner.h"

/* The body of a dialect's attribute may span lines. */
static void write_without_returns(struct writer *out, struct span text)
{
    const char *at = text.start, *end = at + text.length;
    for (const char *found; (found = memchr(at, '\r', (size_t)(end - at))); at = found + 1)
        write_span(out, span_between(at, found + (found[1] != '\n')));
    write_span(out, span_between(at, end));
}

static const inf_value *arguments_of(const inf_op *op, uint32_t region)
{
    return op_regions(op)[region].first->arguments;
}

static void print_verbatim_region(struct emitter *emitter, const inf_op *op,
                                  const struct verbatim_piece *piece)
{
    const inf_region *region = &op_regions(op)[piece->index];
    for (uint32_t i = 0; piece->argument && i < region->first->argument_count; i++)
        emitter->names[region->first->arguments[i]] =
            emitter->names[arguments_of(op, piece->argument - 1)[i]];
    const struct name *outer = emitter->default_dialect;
    emitter->default_dialect = NULL;
    print_blocks(emitter, region, piece->kind == PIECE_LABELLED_REGION, NULL);
    emitter->default_dialect = outer;
}

/* `region` is the next to come. */
static void print_piece(struct emitter *emitter, const inf_op *op,
                        const struct verbatim_piece *piece, uint32_t region)
{
    switch (piece->kind) {
    case PIECE_LINE_BREAK:
        print_newline(&emitter->public);
        write_format(emitter->out, "%*s", (int)piece->index, "");
        break;
    case PIECE_OPERAND:
        if (piece->argument)
            emitter->names[arguments_of(op, region)[piece->argument - 1]] =
                emitter->names[op->operands[piece->index]];
        print_use(emitter, op->operands[piece->index]);
        break;
    case PIECE_ARGUMENT:
        print_use(emitter, arguments_of(op, region)[piece->argument - 1]);
        break;
    case PIECE_SUCCESSOR:
        print_successor(&emitter->public, op_successors(op)[piece->index]);
        break;
    case PIECE_REGION:
    case PIECE_LABELLED_REGION:
        print_verbatim_region(emitter, op, piece);
        break;
    default:
        write_without_returns(emitter->out, piece_text(emitter->module, piece));
    }
}

void print_verbatim_op(struct emitter *emitter, const inf_op *op)
{
    struct pieces pieces = verbatim_pieces(op);
    uint32_t region = 0;
    for (const struct verbatim_piece *piece = pieces.begin; piece < pieces.end; piece++) {
        /* `%0-1` is three tokens, but `%n-1` would be one. */
        if (piece->kind == PIECE_TEXT && piece > pieces.begin && piece[-1].kind == PIECE_OPERAND &&
            char_continues_sigil_name(*piece_text(emitter->module, piece).start))
            write_char(emitter->out, ' ');
        print_piece(emitter, op, piece, region);
        region += piece->kind == PIECE_REGION || piece->kind == PIECE_LABELLED_REGION;
    }
}

static bool find_verbatim_op(void *found, inf_op *op)
{
    if (op_is_verbatim(op))
        *(const inf_op **)found = op;
    return !op_is_verbatim(op);
}

static bool report_untold_use(const inf_module *module, const inf_op *user)
{
    struct diagnostics *diagnostics = &module->context->diagnostics;
    const inf_value *operand = user->operands;
    while (!value_is_untold(module, *operand))
        operand++;
    struct writer name = {.heap = &module->context->heap};
    value_write_name(module, *operand, &name);
    report_error(diagnostics, op_place(module, user), E_UNINFERRED,
                 "cannot write '%s', because nothing tells the type of %s", user->kind->name->text,
                 writer_string(&name));
    report_note(diagnostics, value_place(module, *operand),
                "%s comes from an op whose syntax is unknown", writer_string(&name));
    writer_release(&name);
    return false;
}

bool verbatim_ops_allow_writing(const inf_module *module, const char *form)
{
    const inf_op *op = NULL;
    if (form && module->has_verbatim_ops && !op_walk(module->root, find_verbatim_op, (void *)&op))
        return report_error(&module->context->diagnostics, op_place(module, op), E_UNKNOWN_OP,
                            "cannot write '%s' as %s, because its syntax is unknown",
                            op->kind->name->text, form);
    return !module->untold_user || report_untold_use(module, module->untold_user);
}
