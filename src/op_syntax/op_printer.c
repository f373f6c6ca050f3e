/* op_printer.c - writing ops, regions and blocks, in the generic form or by their formats. */
#include "op_syntax/emitter.h"

#include "ir/dominance.h"
#include "ir/verbatim.h"

enum { INDENTATION = 2 };

static struct emitter *emitter_of(struct op_printer *printer)
{
    return (struct emitter *)printer;
}

static void indent(struct emitter *emitter)
{
    static const char spaces[] = "                                ";
    struct writer *out = emitter->out;
    if (emitter->indentation < sizeof spaces && sizeof spaces <= out->capacity - out->length) {
        memcpy(out->bytes + out->length, spaces, sizeof spaces - 1);
        out->length += emitter->indentation;
        return;
    }
    for (size_t left = emitter->indentation, step; left; left -= step) {
        step = left < sizeof spaces - 1 ? left : sizeof spaces - 1;
        write_bytes(out, spaces, step);
    }
}

void print_newline(struct op_printer *printer)
{
    write_char(printer->printer.out, '\n');
    indent(emitter_of(printer));
}

static void separate(struct writer *out, size_t index)
{
    if (index)
        write_string(out, ", ");
}

void print_value(struct op_printer *printer, inf_value value)
{
    print_use(emitter_of(printer), value);
}

void print_values(struct op_printer *printer, const inf_value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        separate(printer->printer.out, i);
        print_value(printer, values[i]);
    }
}

void share_argument_names(struct op_printer *printer, const inf_block *block,
                          const inf_value *values)
{
    struct emitter *emitter = emitter_of(printer);
    for (uint32_t i = 0; i < block->argument_count; i++) {
        struct value_name *own = &emitter->names[block->arguments[i]];
        struct value_name *shared = &emitter->names[values[i]];
        /* A name that was kept in one region may be taken in the other. */
        if (emitter->kept && (own->form != shared->form || own->number != shared->number))
            *shared = fresh_argument_name(emitter->kept);
        *own = *shared;
    }
}

void print_value_types(struct op_printer *printer, const inf_value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        separate(printer->printer.out, i);
        print_type(&printer->printer, value_type(printer->module, values[i]));
    }
}

void print_result_slice_types(struct op_printer *printer, const inf_op *op, struct slice slice)
{
    for (uint32_t i = 0; i < slice.count; i++) {
        separate(printer->printer.out, i);
        print_type(&printer->printer,
                   value_type(printer->module, op->first_result + slice.first + i));
    }
}

void print_op_type(struct op_printer *printer, const inf_op *op)
{
    struct writer *out = printer->printer.out;
    bool is_bare = op->result_count == 1 &&
                   value_type(printer->module, op->first_result)->kind != TYPE_FUNCTION;
    write_char(out, '(');
    print_value_types(printer, op->operands, op->operand_count);
    write_string(out, ") -> ");
    if (!is_bare)
        write_char(out, '(');
    print_result_slice_types(printer, op, (struct slice){0, op->result_count});
    if (!is_bare)
        write_char(out, ')');
}

static bool precedes(const struct name *a, const struct name *b)
{
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order < 0 : a->length < b->length;
}

static bool is_selected(const inf_op *op, const struct member *member, struct selection selection)
{
    const struct definition *definition = op_definition(op);
    if (member->role != ROLE_ATTRIBUTE || !op_property(op, member) ||
        (member->position < 64 && selection.elided >> member->position & 1))
        return false;
    return selection.implicit ||
           (member != definition->operand_segments && member != definition->result_segments &&
            (member->arity == ARITY_OPTIONAL || op_property(op, member) != member->fallback));
}

void gather_entries(struct emitter *emitter, const inf_op *op, struct selection selection)
{
    uint32_t count = selection.discardable ? dictionary_count(op->attributes) : 0;
    emitter->entries.count = 0;
    if (!VECTOR_RESERVE(emitter->heap, &emitter->entries, count + op->kind->property_count)) {
        emitter->out->failed = true;
        return;
    }
    struct named_attr *entries = emitter->entries.items;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = dictionary_entry(op->attributes, i);
    for (uint32_t i = 0; op->kind->property_count && i < op_definition(op)->member_count; i++) {
        const struct member *member = &op_definition(op)->members[i];
        if (!is_selected(op, member, selection))
            continue;
        uint32_t slot = count++;
        for (; slot && precedes(member->name, entries[slot - 1].name); slot--)
            entries[slot] = entries[slot - 1];
        entries[slot] = (struct named_attr){member->name, op_property(op, member)};
    }
    emitter->entries.count = count;
}

static void print_entries(struct emitter *emitter, const char *opening, const char *closing)
{
    if (!emitter->entries.count)
        return;
    write_string(emitter->out, opening);
    for (uint32_t i = 0; i < emitter->entries.count; i++) {
        separate(emitter->out, i);
        print_named_attribute(&emitter->printer, emitter->entries.items[i]);
    }
    write_string(emitter->out, closing);
}

static bool has_other_properties(const inf_op *op, uint64_t elided)
{
    for (uint32_t i = 0; op->properties && i < op->kind->property_count; i++, elided >>= 1)
        if (!(elided & 1) && op->properties->items[i])
            return true;
    return false;
}

void print_attribute_dictionary(struct op_printer *printer, const inf_op *op, uint64_t elided,
                                bool with_keyword)
{
    if (!op->attributes && !has_other_properties(op, elided))
        return;
    gather_entries(emitter_of(printer), op,
                   (struct selection){.discardable = true, .elided = elided});
    print_entries(emitter_of(printer), with_keyword ? " attributes {" : " {", "}");
}

void print_attribute_entries(struct op_printer *printer, const inf_op *op,
                             entry_printer *print_entry)
{
    struct emitter *emitter = emitter_of(printer);
    gather_entries(emitter, op, (struct selection){.discardable = true});
    for (uint32_t i = 0; i < emitter->entries.count; i++) {
        write_string(emitter->out, i ? ", " : " {");
        print_entry(printer, op, emitter->entries.items[i]);
    }
    if (emitter->entries.count)
        write_char(emitter->out, '}');
}

/* Writes a space first, and nothing at all for a dictionary that is NULL or empty. */
static void print_optional_dictionary(struct emitter *emitter, const inf_attr *dictionary)
{
    uint32_t count = dictionary_count(dictionary);
    for (uint32_t i = 0; i < count; i++) {
        write_string(emitter->out, i ? ", " : " {");
        print_named_attribute(&emitter->printer, dictionary_entry(dictionary, i));
    }
    if (count)
        write_char(emitter->out, '}');
}

void print_argument(struct op_printer *printer, inf_value argument, bool typed,
                    const inf_attr *attributes)
{
    struct emitter *emitter = emitter_of(printer);
    print_value_name(emitter, argument);
    if (typed) {
        write_string(emitter->out, ": ");
        print_type(&emitter->printer, value_type(emitter->module, argument));
    }
    print_optional_dictionary(emitter, attributes);
    const inf_attr *location =
        emitter->options.locations ? printed_argument_location(emitter, argument) : NULL;
    if (location) {
        write_char(emitter->out, ' ');
        print_location_inline(&emitter->printer, location);
    }
}

void print_successor(struct op_printer *printer, const inf_block *block)
{
    const struct emitter *emitter = emitter_of(printer);
    struct span kept = emitter->kept ? kept_block_name(emitter->kept, block) : (struct span){0};
    write_string(emitter->out, kept.length ? "^" : "^bb");
    if (kept.length)
        write_span(emitter->out, kept);
    else
        write_unsigned(emitter->out, block->index);
}

/* A region's graph with its edges turned round; each node's sources are in order. */
struct predecessors {
    struct graph graph;
    const inf_block **blocks;
};

static bool find_predecessors(struct arena *arena, const inf_region *region,
                              struct predecessors *predecessors)
{
    struct graph graph;
    if (!region_graph(arena, region, &graph))
        return false;
    uint32_t count = graph.node_count, edge_count = graph.first_edge[count];
    uint32_t *first = ARENA_ARRAY(arena, uint32_t, (size_t)count + 2);
    uint32_t *sources = ARENA_ARRAY(arena, uint32_t, edge_count);
    const inf_block **blocks = ARENA_ARRAY(arena, const inf_block *, count);
    if (!first || !sources || !blocks)
        return false;
    FOR_EACH_BLOCK (block, region)
        blocks[block->index] = block;
    for (uint32_t edge = 0; edge < edge_count; edge++)
        first[graph.targets[edge] + 2]++;
    for (uint32_t node = 0; node < count; node++)
        first[node + 2] += first[node + 1];
    for (uint32_t node = 0; node < count; node++)
        for (uint32_t edge = graph.first_edge[node]; edge < graph.first_edge[node + 1]; edge++)
            sources[first[graph.targets[edge] + 1]++] = node;
    *predecessors = (struct predecessors){{count, first, sources}, blocks};
    return true;
}

static void print_predecessors(struct emitter *emitter, const struct predecessors *predecessors,
                               uint32_t index)
{
    struct writer *out = emitter->out;
    uint32_t first = predecessors->graph.first_edge[index];
    uint32_t count = predecessors->graph.first_edge[index + 1] - first;
    if (count > 1)
        write_format(out, "  // %u preds: ", count);
    else
        write_string(out, count ? "  // pred: " : "  // no predecessors");
    for (uint32_t i = 0; i < count; i++) {
        separate(out, i);
        print_successor(&emitter->public,
                        predecessors->blocks[predecessors->graph.targets[first + i]]);
    }
}

static void print_label(struct emitter *emitter, const inf_block *block,
                        const struct predecessors *predecessors)
{
    indent(emitter);
    print_successor(&emitter->public, block);
    for (uint32_t i = 0; i < block->argument_count; i++) {
        write_string(emitter->out, i ? ", " : "(");
        print_argument(&emitter->public, block->arguments[i], true, NULL);
    }
    write_string(emitter->out, block->argument_count ? "):" : ":");
    if (block->index)
        print_predecessors(emitter, predecessors, block->index);
    write_char(emitter->out, '\n');
}

void print_blocks(struct emitter *emitter, const inf_region *region, bool with_entry_label,
                  const inf_op *omitted)
{
    struct arena mark = emitter->arena;
    struct predecessors predecessors = {0};
    if (region->first != region->last &&
        !find_predecessors(&emitter->arena, region, &predecessors)) {
        emitter->out->failed = true;
        return;
    }
    write_string(emitter->out, "{\n");
    FOR_EACH_BLOCK (block, region) {
        if (block->index || with_entry_label)
            print_label(emitter, block, &predecessors);
        emitter->indentation += INDENTATION;
        for (const inf_op *op = block->first; op && op != omitted && !emitter->out->failed;
             op = op_next(op)) {
            indent(emitter);
            print_op(emitter, op);
        }
        emitter->indentation -= INDENTATION;
    }
    indent(emitter);
    write_char(emitter->out, '}');
    arena_rewind(&emitter->arena, &mark);
}

/* The terminator that parsing would add, or NULL. */
static const inf_op *implicit_terminator(const inf_region *region)
{
    const struct definition *definition = op_definition(region->parent);
    const inf_op *last = region->last ? region->last->last : NULL;
    bool is_implicit = last && definition->implicit_terminator &&
                       last->kind->name == definition->terminator && !last->operand_count &&
                       !last->attributes;
    for (uint32_t i = 0; is_implicit && i < last->kind->property_count; i++)
        is_implicit = !last->properties || !last->properties->items[i];
    for (uint32_t i = 0; is_implicit && i < last->region_count; i++) {
        const inf_block *block = op_regions(last)[i].last;
        is_implicit = block && !block->index && !block->first && !block->argument_count;
    }
    return is_implicit ? last : NULL;
}

static void print_region_without(struct op_printer *printer, const inf_region *region,
                                 bool with_arguments, const inf_op *hidden)
{
    struct emitter *emitter = emitter_of(printer);
    const inf_block *entry = region->first;
    bool needs_label = entry && (entry->argument_count
                                     ? with_arguments
                                     : !entry->first && !op_has(region->parent, OP_SINGLE_BLOCK));
    const struct name *outer = emitter->default_dialect;
    emitter->default_dialect = op_definition(region->parent)->default_dialect;
    print_blocks(emitter, region, needs_label, hidden);
    emitter->default_dialect = outer;
}

void print_region(struct op_printer *printer, const inf_region *region, bool with_arguments)
{
    if (emitter_of(printer)->is_round_trip) {
        write_string(printer->printer.out, "{...}");
        return;
    }
    print_region_without(printer, region, with_arguments, implicit_terminator(region));
}

void print_whole_region(struct op_printer *printer, const inf_region *region)
{
    print_region_without(printer, region, true, NULL);
}

static void print_generic_regions(struct emitter *emitter, const inf_op *op)
{
    const struct name *outer = emitter->default_dialect;
    emitter->default_dialect = NULL;
    for (uint32_t i = 0; i < op->region_count; i++) {
        const inf_region *region = &op_regions(op)[i];
        const inf_block *entry = region->first;
        write_string(emitter->out, i ? ", " : " (");
        print_blocks(emitter, region, entry && (entry->argument_count || !entry->first), NULL);
    }
    if (op->region_count)
        write_char(emitter->out, ')');
    emitter->default_dialect = outer;
}

static void print_generic_op(struct emitter *emitter, const inf_op *op)
{
    struct writer *out = emitter->out;
    print_string(out, name_span(op->kind->name));
    write_char(out, '(');
    print_values(&emitter->public, op->operands, op->operand_count);
    write_char(out, ')');
    for (uint32_t i = 0; i < op->successor_count; i++) {
        write_string(out, i ? ", " : "[");
        print_successor(&emitter->public, op_successors(op)[i]);
    }
    if (op->successor_count)
        write_char(out, ']');
    if (op->properties && op_has(op, OP_REGISTERED)) {
        gather_entries(emitter, op, (struct selection){.implicit = true});
        print_entries(emitter, " <{", "}>");
    } else if (op->properties) {
        write_string(out, " <");
        print_attribute(&emitter->printer, op->properties);
        write_char(out, '>');
    }
    print_generic_regions(emitter, op);
    print_optional_dictionary(emitter, op->attributes);
    write_string(out, " : ");
    print_op_type(&emitter->public, op);
}

struct span custom_name(const struct emitter *emitter, const inf_op *op)
{
    struct span name = name_span(op->kind->name);
    const struct name *dialect = op_definition(op)->dialect->name;
    if (dialect == emitter->default_dialect && !strchr(name.start + dialect->length + 1, '.'))
        name = span_between(name.start + dialect->length + 1, name.start + name.length);
    return name;
}

static void print_custom_op(struct emitter *emitter, const inf_op *op)
{
    write_span(emitter->out, custom_name(emitter, op));
    print_by_format(&emitter->public, op);
}

static void print_form(struct emitter *emitter, const inf_op *op, bool is_custom)
{
    if (is_custom)
        print_custom_op(emitter, op);
    else
        print_generic_op(emitter, op);
}

static bool stays_generic(const struct emitter *emitter, const inf_op *op)
{
    return emitter->options.keeps_generic && op_definition(op)->dialect->is_downstream;
}

void print_op_without_results(struct op_printer *printer, const inf_op *op)
{
    struct emitter *emitter = emitter_of(printer);
    bool is_custom = !emitter->options.generic && op_has(op, OP_REGISTERED) &&
                     op_definition(op)->format && !stays_generic(emitter, op) &&
                     format_fits(printer, op) && format_reads_back(emitter, op);
    if (op_is_verbatim(op))
        print_verbatim_op(emitter, op);
    else
        print_form(emitter, op, is_custom);
    const inf_attr *location = emitter->options.locations ? printed_op_location(emitter, op) : NULL;
    if (location) {
        write_char(emitter->out, ' ');
        print_location(&emitter->printer, location);
    }
}

static void print_result_names(struct emitter *emitter, const inf_op *op)
{
    const struct value_name *names = emitter->names + op->first_result;
    for (uint32_t i = 0; i < op->result_count; i++) {
        separate(emitter->out, i);
        print_value_name(emitter, op->first_result + i);
        if (!names[i].member)
            continue;
        while (i + 1 < op->result_count && names[i + 1].member > 1)
            i++;
        write_char(emitter->out, ':');
        write_unsigned(emitter->out, names[i].member);
    }
    write_string(emitter->out, " = ");
}

void print_op(struct emitter *emitter, const inf_op *op)
{
    if (op->result_count)
        print_result_names(emitter, op);
    print_op_without_results(&emitter->public, op);
    write_char(emitter->out, '\n');
}
