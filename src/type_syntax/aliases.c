/* aliases.c - choosing the aliases of a printed module, with MLIR's names and in MLIR's order.
 *
 * Definitions are sorted by how deeply other aliases nest inside them, so each follows those that
 * it uses; then types before attributes, by stem, and by first appearance.
 */
#include "type_syntax/builtin_printer.h"
#include "type_syntax/scanner.h"

#include <stdlib.h>

/* A type or attribute that has an alias or contains one. */
struct noted {
    const inf_type *type; /* one of these two is NULL */
    const inf_attr *attr;
    const char *stem; /* NULL without an alias of its own */
    uint32_t appearance, depth;
    uint64_t suffix;
    bool deferred;
};

/* The type or attribute whose parts are being noted. */
struct parent {
    uint32_t deepest_part;
    bool deferred;
};

struct aliases {
    struct arena arena;
    struct map noted;
    VECTOR(struct noted *) definitions;
    struct parent *parent; /* NULL except while noting */
    bool named;
    bool may_defer;              /* a deferred alias may be used in what is being printed */
    struct map next_suffixes;    /* by the names that are taken */
    struct map distinct_numbers; /* plus one */
    struct map quoted_numbers;   /* by the number, plus one */
    uint64_t next_number;
};

static struct aliases *aliases_of(struct printer *printer)
{
    struct heap *heap = &printer->context->heap;
    if (!printer->aliases && (printer->aliases = heap_zeroed(heap, 1, sizeof *printer->aliases)))
        printer->aliases->arena.heap = heap;
    printer->out->failed |= !printer->aliases;
    return printer->aliases;
}

void printer_release(struct printer *printer)
{
    struct heap *heap = &printer->context->heap;
    struct aliases *aliases = printer->aliases;
    if (!aliases)
        return;
    arena_release(&aliases->arena);
    map_release(heap, &aliases->noted);
    VECTOR_RELEASE(heap, &aliases->definitions);
    map_release(heap, &aliases->next_suffixes);
    map_release(heap, &aliases->distinct_numbers);
    map_release(heap, &aliases->quoted_numbers);
    heap_free(heap, aliases);
    printer->aliases = NULL;
}

uint64_t distinct_number(struct printer *printer, const inf_attr *distinct)
{
    struct aliases *aliases = aliases_of(printer);
    union map_value *number = aliases ? map_entry(&printer->context->heap,
                                                  &aliases->distinct_numbers, pointer_key(distinct))
                                      : NULL;
    if (!number) {
        printer->out->failed = true;
        return 0;
    }
    while (!number->number)
        if (!map_get(&aliases->quoted_numbers, ++aliases->next_number).number)
            number->number = aliases->next_number;
    return number->number - 1;
}

void reserve_distinct_number(struct printer *printer, struct quoted_distinct distinct)
{
    struct heap *heap = &printer->context->heap;
    struct aliases *aliases = aliases_of(printer);
    uint64_t key = (uint64_t)distinct.mention->integer + 1;
    if (!aliases || !map_put_number(heap, &aliases->quoted_numbers, key, 1) ||
        (distinct.attr &&
         !map_put_number(heap, &aliases->distinct_numbers, pointer_key(distinct.attr), key)))
        printer->out->failed = true;
}

static const char *stem_of(const inf_type *type, const inf_attr *attr)
{
    const struct type_definition *definition = type ? type->definition : attr->definition;
    if (definition)
        return definition->alias ? definition->alias->text : NULL;
    if (type)
        return type_has_alias(type) ? "tuple" : NULL;
    switch (attr->kind) {
    case ATTR_AFFINE_MAP:
        return "map";
    case ATTR_INTEGER_SET:
        return "set";
    case ATTR_LOCATION:
        return "loc";
    case ATTR_DISTINCT:
        return attr->items[0]->kind == ATTR_UNIT ? NULL : "distinct";
    default:
        return NULL;
    }
}

static void note(struct printer *printer, const inf_type *type, const inf_attr *attr);

/* Only a dialect knows which of its parameters it prints, and in what order. So it is asked to
 * print them, and each type or attribute that it prints is noted instead. */
static void note_parameters(struct printer *printer, const inf_type *type, const inf_attr *attr)
{
    struct capture discarded;
    capture_begin(printer, &discarded);
    print_loaded(printer, type, attr);
    capture_end(printer, &discarded);
    writer_release(&discarded.text);
}

static void note_parts(struct printer *printer, const inf_type *type, const inf_attr *attr)
{
    if (type ? type->definition : attr->definition) {
        note_parameters(printer, type, attr);
    } else if (type) {
        note(printer, type->element, NULL);
        for (uint32_t i = 0; i < type->count; i++)
            note(printer, type->members[i], NULL);
        note(printer, NULL, type->encoding);
        note(printer, NULL, type->memory_space);
    } else {
        bool has_noted_items = attr->kind != ATTR_SPARSE && attr->kind != ATTR_OPAQUE;
        for (uint32_t i = 0; has_noted_items && i < attr->count; i++)
            note(printer, NULL, attr->items[i]);
        note(printer, attr->type, NULL);
    }
}

static uint64_t key_of(const inf_type *type, const inf_attr *attr)
{
    return type ? pointer_key(type) : pointer_key(attr);
}

static struct noted *add_noted(struct printer *printer, const inf_type *type, const inf_attr *attr)
{
    struct aliases *aliases = printer->aliases;
    struct heap *heap = &printer->context->heap;
    struct noted *noted = ARENA_NEW(&aliases->arena, struct noted);
    if (!noted)
        return NULL;
    *noted = (struct noted){.type = type,
                            .attr = attr,
                            .stem = stem_of(type, attr),
                            .appearance = aliases->noted.count};
    bool added = map_put(heap, &aliases->noted, key_of(type, attr), noted) &&
                 (!noted->stem || VECTOR_PUSH(heap, &aliases->definitions, noted));
    return added ? noted : NULL;
}

/* Notes a part of the current parent. Both may be NULL. A part that was deferred and no longer is
 * gets a second visit, to pass that on. */
static void note(struct printer *printer, const inf_type *type, const inf_attr *attr)
{
    if (!((type ? type->contents : attr ? attr->contents : 0) & CONTAINS_ALIASED))
        return;
    struct aliases *aliases = printer->aliases;
    struct parent *parent = aliases->parent;
    struct noted *noted = map_get(&aliases->noted, key_of(type, attr)).pointer;
    if (!noted || (noted->deferred && !parent->deferred)) {
        if (!noted && !(noted = add_noted(printer, type, attr))) {
            printer->out->failed = true;
            return;
        }
        struct parent self = {.deferred = parent->deferred};
        aliases->parent = &self;
        note_parts(printer, type, attr);
        aliases->parent = parent;
        noted->deferred = self.deferred;
        noted->depth = self.deepest_part + (self.deepest_part || noted->stem);
    }
    if (noted->depth > parent->deepest_part)
        parent->deepest_part = noted->depth;
}

static void note_outermost(struct printer *printer, const inf_type *type, const inf_attr *attr,
                           bool deferred)
{
    struct aliases *aliases = aliases_of(printer);
    if (!aliases)
        return;
    struct parent root = {.deferred = deferred};
    aliases->parent = &root;
    note(printer, type, attr);
    aliases->parent = NULL;
}

void aliases_note_type(struct printer *printer, const inf_type *type)
{
    if (type && type->contents & CONTAINS_ALIASED)
        note_outermost(printer, type, NULL, false);
}

void aliases_note_attribute(struct printer *printer, const inf_attr *attr, bool deferred)
{
    if (attr && attr->contents & CONTAINS_ALIASED)
        note_outermost(printer, NULL, attr, deferred);
}

static int compare_definitions(const void *left, const void *right)
{
    const struct noted *a = *(struct noted *const *)left, *b = *(struct noted *const *)right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    if (!a->type != !b->type)
        return a->type ? -1 : 1;
    int order = a->stem == b->stem ? 0 : strcmp(a->stem, b->stem);
    return order ? order : (a->appearance > b->appearance) - (a->appearance < b->appearance);
}

/* `map`, `map1`, `map2`; but `f8`, `f8_1`. */
static void write_alias_name(struct writer *out, const struct noted *noted)
{
    struct span stem = span_of(noted->stem);
    write_span(out, stem);
    if (!noted->suffix)
        return;
    if (stem.length && char_is_digit(stem.start[stem.length - 1]))
        write_char(out, '_');
    write_unsigned(out, noted->suffix);
}

/* Gives the next suffix of its stem that does not make it the name of another. `next_suffixes` is
 * keyed by the names that are taken. */
static bool choose_suffix(inf_context *ctx, struct map *next_suffixes, struct writer *text,
                          struct noted *noted)
{
    const struct name *stem = name_get(ctx, span_of(noted->stem)), *name;
    if (!stem)
        return false;
    noted->suffix = map_get(next_suffixes, pointer_key(stem)).number;
    for (;; noted->suffix++) {
        text->length = 0;
        write_alias_name(text, noted);
        if (text->failed || !(name = name_get(ctx, (struct span){text->bytes, text->length})))
            return false;
        if (!map_get(next_suffixes, pointer_key(name)).number)
            break;
    }
    return map_put_number(&ctx->heap, next_suffixes, pointer_key(name), 1) &&
           map_put_number(&ctx->heap, next_suffixes, pointer_key(stem), noted->suffix + 1);
}

static bool name_definitions(inf_context *ctx, struct aliases *aliases)
{
    if (aliases->definitions.count)
        qsort(aliases->definitions.items, aliases->definitions.count,
              sizeof *aliases->definitions.items, compare_definitions);
    struct writer text = {.heap = &ctx->heap};
    aliases->named = true;
    for (uint32_t i = 0; aliases->named && i < aliases->definitions.count; i++)
        aliases->named =
            choose_suffix(ctx, &aliases->next_suffixes, &text, aliases->definitions.items[i]);
    writer_release(&text);
    return aliases->named;
}

static void write_alias(struct writer *out, const struct noted *noted)
{
    write_char(out, noted->type ? '!' : '#');
    write_alias_name(out, noted);
}

void print_quoted_alias(struct printer *printer, const struct quoted_alias *alias)
{
    struct aliases *aliases = aliases_of(printer);
    printer->out->failed |=
        aliases && !map_put_number(&printer->context->heap, &aliases->next_suffixes,
                                   pointer_key(alias->name), 1);
    write_format(printer->out, "%c%s = ", alias->type ? '!' : '#', alias->name->text);
    if (alias->type)
        print_type(printer, alias->type);
    else
        print_attribute(printer, alias->attr);
    write_char(printer->out, '\n');
}

void print_alias_definitions(struct printer *printer, bool deferred)
{
    struct aliases *aliases = printer->aliases;
    if (!aliases)
        return;
    if (!aliases->named && !name_definitions(printer->context, aliases)) {
        printer->out->failed = true;
        return;
    }
    aliases->may_defer = deferred;
    for (uint32_t i = 0; i < aliases->definitions.count; i++) {
        const struct noted *noted = aliases->definitions.items[i];
        if (noted->deferred != deferred)
            continue;
        write_alias(printer->out, noted);
        write_string(printer->out, " = ");
        if (noted->type)
            print_type_definition(printer, noted->type);
        else
            print_attribute_definition(printer, noted->attr);
        write_char(printer->out, '\n');
    }
}

void allow_deferred_aliases(struct printer *printer, bool allowed)
{
    if (printer->aliases)
        printer->aliases->may_defer = allowed;
}

static bool print_alias(struct printer *printer, const inf_type *type, const inf_attr *attr)
{
    const struct aliases *aliases = printer->aliases;
    if (aliases && aliases->parent) {
        note(printer, type, attr);
        return true;
    }
    const struct noted *noted =
        aliases && aliases->named ? map_get(&aliases->noted, key_of(type, attr)).constant : NULL;
    if (!noted || !noted->stem || (noted->deferred && !aliases->may_defer))
        return false;
    write_alias(printer->out, noted);
    return true;
}

bool print_type_alias(struct printer *printer, const inf_type *type)
{
    return type->contents & CONTAINS_ALIASED && print_alias(printer, type, NULL);
}

bool print_attribute_alias(struct printer *printer, const inf_attr *attr)
{
    return attr->contents & CONTAINS_ALIASED && print_alias(printer, NULL, attr);
}
