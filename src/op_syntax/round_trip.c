/* round_trip.c - trying out a user's format on an op before it is printed that way.
 *
 * A format may be ambiguous for some ops only: `$regions attr-dict` is, for one that has attributes
 * and no regions. So the op is printed apart, with `{...}` for each region, and read back as a
 * draft.
 */
#include "definitions/steps.h"
#include "op_syntax/emitter.h"
#include "op_syntax/op_parser.h"
#include "op_syntax/verbatim.h"

enum { MOST_OPS_AHEAD = 4 };

static void print_apart(const struct emitter *emitter, const inf_op *op, struct writer *out)
{
    struct emitter apart = {.public = {.printer = {.context = emitter->module->context, .out = out},
                                       .module = emitter->module},
                            .module = emitter->module,
                            .heap = emitter->heap,
                            .out = out,
                            .names = emitter->names,
                            .kept = emitter->kept,
                            .is_round_trip = true};
    write_span(out, name_span(op->kind->name));
    print_by_format(&apart.public, op);
    VECTOR_RELEASE(apart.heap, &apart.entries);
    printer_release(&apart.printer);
}

/* Distinct attributes and resources are new ones each time that they are read. */
static bool is_comparable(uint8_t contents)
{
    return !(contents & (CONTAINS_ALIASED | CONTAINS_RESOURCE));
}

static bool has_attribute(const inf_op *op, const struct member *member, const inf_attr *read)
{
    const inf_attr *own = op_property(op, member);
    if (!(op_definition(op)->format->bound >> member->position & 1))
        return true;
    if (!read && member->arity == ARITY_ONE)
        read = member->fallback;
    return own == read || (own && read && !is_comparable(own->contents));
}

static bool has_types(const inf_module *module, const inf_op *op, const struct member *member,
                      const struct draft_part *part)
{
    struct slice slice = op_member_slice(op, member);
    if (part->types.count != slice.count)
        return !part->types.count && (member->role == ROLE_OPERAND || !part->has_types);
    for (uint32_t i = 0; i < slice.count; i++) {
        uint32_t index = slice.first + i;
        const inf_type *own = value_type(
            module, member->role == ROLE_OPERAND ? op->operands[index] : op->first_result + index);
        if (own != part->types.items[i] && is_comparable(own->contents))
            return false;
    }
    return true;
}

static bool has_part(const inf_module *module, const inf_op *op, const struct member *member,
                     const struct draft_part *part)
{
    if (member->role == ROLE_ATTRIBUTE)
        return has_attribute(op, member, part->attribute);
    struct slice slice = op_member_slice(op, member);
    switch (member->role) {
    case ROLE_OPERAND:
        return part->uses.count == slice.count && has_types(module, op, member, part);
    case ROLE_RESULT:
        return has_types(module, op, member, part);
    case ROLE_SUCCESSOR:
        return part->successors.count == slice.count;
    default:
        return part->regions.count == slice.count ||
               (member->arity == ARITY_ONE && !op_regions(op)[slice.first].first);
    }
}

/* The op's text is the first `length` bytes of the source. */
static bool parses_as(inf_module *module, const inf_op *op, struct source *source, size_t length)
{
    struct op_parser op_parser = {.module = module, .is_round_trip = true};
    struct parser *parser = &op_parser.parser;
    parser_start(parser, module->context, source, 0, source->length);
    const struct definition *definition = op_definition(op);
    struct op_draft draft = {
        .definition = definition,
        .parts = ARENA_ARRAY(&parser->scratch, struct draft_part, definition->member_count)};
    struct span name;
    bool is_same = draft.parts && accept_identifier(parser, &name) &&
                   span_equals(name, name_span(op->kind->name)) &&
                   parse_by_format(&op_parser, &draft) &&
                   parser->cursor == source->text + length + 1;
    for (uint32_t i = 0; is_same && i < definition->member_count; i++)
        is_same = has_part(module, op, &definition->members[i], &draft.parts[i]);
    parser_release(parser);
    return is_same;
}

/* `sequel` is how the text goes on, which an optional element at the end might take for its own. */
static bool reads_back_before(struct emitter *emitter, const inf_op *op, struct span sequel)
{
    inf_context *ctx = emitter->module->context;
    struct writer text = {.heap = emitter->heap};
    print_apart(emitter, op, &text);
    size_t length = text.length;
    write_char(&text, '\n');
    write_span(&text, sequel);
    struct source *source =
        text.failed ? NULL : source_copy(emitter->heap, "", (struct span){text.bytes, text.length});
    writer_release(&text);

    ctx->diagnostics.muted++;
    bool reads_back = source && parses_as(emitter->module, op, source, length);
    ctx->diagnostics.muted--;
    source_release(source);
    return reads_back;
}

/* The next op may come out in either form, unless a look at `ahead` more ops shows that it keeps
 * its own. A longer look never makes this false. */
static bool surely_reads_back(struct emitter *emitter, const inf_op *op, uint32_t ahead)
{
    const struct definition *definition = op_definition(op);
    const inf_op *next = op->next;
    if (definition->dialect->is_bundled || definition->format->is_whole)
        return true;
    if (!next)
        return reads_back_before(emitter, op,
                                 span_of(op->parent && op->parent->next ? "^next:" : "}"));
    if (next->result_count)
        return reads_back_before(emitter, op, span_of("%next ="));
    if (op_is_verbatim(next))
        return reads_back_before(emitter, op,
                                 piece_text(emitter->module, verbatim_pieces(next).begin));
    bool may_be_custom = op_has(next, OP_REGISTERED) && op_definition(next)->format;
    if (may_be_custom && !reads_back_before(emitter, op, custom_name(emitter, next)))
        return false;
    return reads_back_before(emitter, op, span_of("\"next\"()")) ||
           (may_be_custom && ahead && format_fits(&emitter->public, next) &&
            surely_reads_back(emitter, next, ahead - 1));
}

bool format_reads_back(struct emitter *emitter, const inf_op *op)
{
    return surely_reads_back(emitter, op, MOST_OPS_AHEAD);
}
