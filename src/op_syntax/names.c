/* names.c - the names of values and blocks, their scopes, and uses that precede definitions.
 *
 * As in MLIR, a region sees the value names of all the regions around it and may not define them
 * again, unless it lies in a verbatim op; isolation is left to the verifier. Block names belong to
 * one region.
 */
#include "op_syntax/reader.h"

#include "type_syntax/printer.h"
#include "type_syntax/scanner.h"

#define NO_KEY UINT32_MAX

/* Larger numbers are hashed, so that the tables stay in proportion to the source. */
enum { SOURCE_BYTES_PER_NUMBER = 16, LEAST_NUMBERS = 1024, MOST_DIGITS = 9 };

struct word {
    uint32_t index, length;
    char text[];
};

static bool is_word(const void *item, const void *name)
{
    const struct word *word = item;
    return span_equals((struct span){word->text, word->length}, *(const struct span *)name);
}

static bool add_bindings(struct op_reader *reader, enum name_class class, uint32_t index)
{
    struct names *names = &reader->names;
    uint32_t extra = index + 1 - names->bindings[class].count;
    if (!VECTOR_RESERVE(reader->heap, &names->bindings[class], extra))
        return false;
    while (names->bindings[class].count <= index)
        names->bindings[class].items[names->bindings[class].count++] = (struct value_definition){0};
    return true;
}

static uint32_t word_key(struct op_reader *reader, struct span name)
{
    struct names *names = &reader->names;
    uint64_t hash = hash_bytes(name.start, name.length);
    struct word *word = table_find(&names->words, hash, is_word, &name);
    if (!word) {
        word = arena_allocate(&names->arena, sizeof *word + name.length);
        if (!word)
            return NO_KEY;
        word->index = names->words.count;
        word->length = (uint32_t)name.length;
        memcpy(word->text, name.start, name.length);
        if (!add_bindings(reader, NAME_WORD, word->index) ||
            !table_insert(reader->heap, &names->words, hash, word))
            return NO_KEY;
    }
    return word->index * NAME_CLASS_COUNT + NAME_WORD;
}

/* NO_KEY when memory runs out. */
static inline uint32_t name_key(struct op_reader *reader, struct span name)
{
    bool is_argument = name.length > 3 && memcmp(name.start, "arg", 3) == 0;
    enum name_class class = is_argument ? NAME_ARGUMENT : NAME_NUMBER;
    const char *at = name.start + (is_argument ? 3 : 0), *end = name.start + name.length;
    if (end - at > MOST_DIGITS || (*at == '0' && end - at > 1))
        return word_key(reader, name);
    uint32_t number = 0;
    for (; at < end; at++) {
        if (!char_is_digit(*at))
            return word_key(reader, name);
        number = 10 * number + (uint32_t)(*at - '0');
    }
    if (number >= reader->names.bindings[class].count) {
        if (number > LEAST_NUMBERS + reader->parser.source->length / SOURCE_BYTES_PER_NUMBER)
            return word_key(reader, name);
        if (!add_bindings(reader, class, number))
            return NO_KEY;
    }
    return number * NAME_CLASS_COUNT + class;
}

static struct value_definition *binding_of(struct op_reader *reader, uint32_t key)
{
    return &reader->names.bindings[key % NAME_CLASS_COUNT].items[key / NAME_CLASS_COUNT];
}

static uint64_t pair_key(uint32_t key, uint32_t number)
{
    return ((uint64_t)key + 1) << 32 | number;
}

/* Counting from 1; zero if no use of that result waits for its definition. */
static uint32_t latest_forward_use(const struct op_reader *reader, uint32_t key, uint32_t number)
{
    return (uint32_t)map_get(&reader->names.latest_forward_use, pair_key(key, number)).number;
}

struct value_scope scope_open(struct op_reader *reader)
{
    struct names *names = &reader->names;
    struct value_scope outer = {names->region, names->defined.count,
                                names->referenced_blocks.count};
    names->region = ++names->region_count;
    return outer;
}

static void forget_definitions(struct op_reader *reader, uint32_t remaining)
{
    struct names *names = &reader->names;
    while (names->defined.count > remaining)
        *binding_of(reader, names->defined.items[--names->defined.count]) =
            (struct value_definition){0};
}

bool scope_close(struct op_reader *reader, struct value_scope outer, inf_region *region)
{
    struct names *names = &reader->names;
    while (names->hidden.count &&
           names->hidden.items[names->hidden.count - 1].position >= outer.defined_count) {
        struct hidden_name hidden = names->hidden.items[--names->hidden.count];
        forget_definitions(reader, hidden.position);
        *binding_of(reader, names->defined.items[hidden.position]) = hidden.binding;
    }
    forget_definitions(reader, outer.defined_count);
    names->region = outer.region;

    bool complete = true;
    for (uint32_t i = outer.referenced_count; i < names->referenced_blocks.count; i++) {
        inf_block *block = names->referenced_blocks.items[i];
        if (block->parent || !region)
            continue;
        const char *sigil = reader->parser.source->text + block->offset;
        complete =
            parse_error(&reader->parser, sigil, E_UNDEFINED, "this region has no block '%.*s'",
                        SPAN_ARGUMENTS(span_between(sigil, identifier_end(sigil + 1))));
        region_append(region, block);
    }
    names->referenced_blocks.count = outer.referenced_count;
    return complete;
}

inf_block *block_named(struct op_reader *reader, struct span name)
{
    struct names *names = &reader->names;
    uint32_t key = name_key(reader, name);
    union map_value *entry =
        key == NO_KEY ? NULL
                      : map_entry(reader->heap, &names->blocks, pair_key(key, names->region));
    if (!entry || entry->pointer)
        return entry ? entry->pointer : NULL;
    inf_block *block = block_create(reader->module);
    if (!block || !VECTOR_PUSH(reader->heap, &names->referenced_blocks, block))
        return NULL;
    block->offset = offset_of(reader, sigil_of(name));
    return entry->pointer = block;
}

/* A named size is written as a `?` that says more, so it makes no difference between types. */
static bool are_written_alike(struct op_reader *reader, const inf_type *a, const inf_type *b)
{
    if (a == b)
        return true;
    const inf_type *erased = type_erase_symbols(reader->context, a);
    return erased && erased == type_erase_symbols(reader->context, b);
}

/* Whether `value` has the type that a use asks for. One that has no type yet takes it. */
static bool agrees(struct op_reader *reader, inf_value value, const inf_type *type)
{
    const inf_type **own = &reader->module->values.items[value].type;
    if (!*own)
        *own = type;
    return !type || are_written_alike(reader, *own, type) || is_broken_value(reader, value);
}

/* `here` and `there` are two places that name one value. */
static bool report_two_types(struct op_reader *reader, struct span here, const inf_type *type_here,
                             const char *there, const inf_type *type_there, const char *verb)
{
    inf_context *ctx = reader->context;
    parse_error(&reader->parser, sigil_of(here), E_TYPE_CONFLICT,
                "'%%%.*s' has type %s here, but is %s as %s", SPAN_ARGUMENTS(here),
                type_text(ctx, type_here), verb, type_text(ctx, type_there));
    report_note(&ctx->diagnostics, parser_place(&reader->parser, there), "it is %s here", verb);
    return false;
}

static bool resolve_forward_uses(struct op_reader *reader, struct span name, uint32_t key,
                                 uint32_t number, inf_value value)
{
    struct names *names = &reader->names;
    uint32_t latest = latest_forward_use(reader, key, number);
    if (!latest)
        return true;
    const struct forward_use *last = &names->forward_uses.items[latest - 1];
    for (uint32_t index = latest; index; names->unresolved_count--) {
        struct forward_use *use = &names->forward_uses.items[index - 1];
        use->op->operands[use->operand] = value;
        use->op = NULL;
        index = use->earlier;
    }
    if (!names->unresolved_count)
        names->forward_uses.count = 0;
    return map_put_number(reader->heap, &names->latest_forward_use, pair_key(key, number), 0) &&
           (agrees(reader, value, last->type) ||
            report_two_types(reader, name, value_type(reader->module, value),
                             sigil_of(last->use.name), last->type, "used"));
}

/* Those that were mentioned while the present region was open. */
static bool resolve_loose_names(struct op_reader *reader, uint32_t key, uint32_t number,
                                inf_value value)
{
    struct names *names = &reader->names;
    uint64_t latest = map_get(&names->latest_loose, pair_key(key, number)).number, index = latest;
    while (index && names->loose.items[index - 1].region_count >= names->region) {
        struct loose_name *loose = &names->loose.items[index - 1];
        if (loose->op)
            loose->op->operands[loose->operand] = value;
        else if (!map_put_number(reader->heap, names->defined_later,
                                 offset_of(reader, loose->use.name.start), 1))
            return false;
        loose->needs_definition = false;
        index = loose->earlier;
    }
    return index == latest ||
           map_put_number(reader->heap, &names->latest_loose, pair_key(key, number), index);
}

bool define_values(struct op_reader *reader, struct span name, inf_value first, uint32_t count)
{
    uint32_t key = name_key(reader, name);
    if (key == NO_KEY)
        return false;
    for (uint32_t i = 0; i < count; i++)
        reader->module->values.items[first + i].offset = offset_of(reader, sigil_of(name));
    struct value_definition *binding = binding_of(reader, key);
    if (binding->count && binding->first < reader->names.first_unhidable) {
        struct hidden_name hidden = {*binding, reader->names.defined.count};
        if (!VECTOR_RESERVE(reader->heap, &reader->names.defined, 1) ||
            !VECTOR_PUSH(reader->heap, &reader->names.hidden, hidden))
            return false;
    } else if (binding->count) {
        parse_error(&reader->parser, sigil_of(name), E_REDEFINED, "'%%%.*s' is already defined",
                    SPAN_ARGUMENTS(name));
        report_note(&reader->context->diagnostics, value_place(reader->module, binding->first),
                    "the first definition is here");
        return may_recover(reader);
    }
    *binding = (struct value_definition){first, count};
    if (!VECTOR_PUSH(reader->heap, &reader->names.defined, key))
        return false;
    for (uint32_t i = 0; i < count && reader->names.loose.count; i++)
        if (!resolve_loose_names(reader, key, i, first + i))
            return false;
    for (uint32_t i = 0; i < count && reader->names.unresolved_count; i++)
        if (!resolve_forward_uses(reader, name, key, i, first + i) && !may_recover(reader))
            return false;
    return true;
}

bool is_name_in_use(struct op_reader *reader, struct span name)
{
    uint32_t key = name_key(reader, name);
    if (key == NO_KEY)
        return false;
    struct value_definition binding = *binding_of(reader, key);
    return (binding.count && binding.first >= reader->names.first_unhidable) ||
           latest_forward_use(reader, key, 0);
}

enum name_state name_state(struct op_reader *reader, struct span name)
{
    uint32_t key = name_key(reader, name);
    uint32_t count = key == NO_KEY ? 0 : binding_of(reader, key)->count;
    if (count)
        return count > 1 ? NAME_BOUND_TO_GROUP : NAME_BOUND;
    return key != NO_KEY && latest_forward_use(reader, key, 0) ? NAME_AWAITED : NAME_FREE;
}

bool add_loose_name(struct op_reader *reader, struct loose_name loose)
{
    struct names *names = &reader->names;
    uint32_t key = name_key(reader, loose.use.name);
    union map_value *latest = key == NO_KEY ? NULL
                                            : map_entry(reader->heap, &names->latest_loose,
                                                        pair_key(key, loose.use.number));
    if (!latest)
        return false;
    loose.region_count = names->region_count;
    loose.earlier = (uint32_t)latest->number;
    if (!VECTOR_PUSH(reader->heap, &names->loose, loose))
        return false;
    latest->number = names->loose.count;
    return true;
}

bool is_defined_later(const struct op_reader *reader, struct span name)
{
    return map_get(reader->names.defined_later, offset_of(reader, name.start)).number;
}

void warn_of_loose_names(struct op_reader *reader)
{
    for (uint32_t i = 0; i < reader->names.loose.count; i++) {
        struct span name = reader->names.loose.items[i].use.name;
        if (reader->names.loose.items[i].needs_definition)
            report_warning(&reader->context->diagnostics,
                           parser_place(&reader->parser, sigil_of(name)), E_UNDEFINED,
                           "'%%%.*s' is not defined here, so it is kept as text",
                           SPAN_ARGUMENTS(name));
    }
}

static bool add_forward_use(struct op_reader *reader, uint32_t key, struct forward_use use)
{
    struct names *names = &reader->names;
    use.earlier = latest_forward_use(reader, key, use.use.number);
    if (use.earlier) {
        const struct forward_use *earlier = &names->forward_uses.items[use.earlier - 1];
        if (use.type && earlier->type && !are_written_alike(reader, use.type, earlier->type))
            return report_two_types(reader, use.use.name, use.type, sigil_of(earlier->use.name),
                                    earlier->type, "used");
        use.type = use.type ? use.type : earlier->type;
    }
    names->unresolved_count++;
    return VECTOR_PUSH(reader->heap, &names->forward_uses, use) &&
           map_put_number(reader->heap, &names->latest_forward_use, pair_key(key, use.use.number),
                          names->forward_uses.count);
}

bool resolve_operand(struct op_reader *reader, inf_op *op, uint32_t operand, struct use use,
                     const inf_type *type)
{
    uint32_t key = name_key(reader, use.name);
    if (key == NO_KEY)
        return false;
    struct value_definition binding = *binding_of(reader, key);
    if (!binding.count)
        return add_forward_use(reader, key, (struct forward_use){use, type, op, operand, 0});
    if (use.number >= binding.count)
        return parse_error(&reader->parser, sigil_of(use.name), E_UNDEFINED,
                           "'%%%.*s' stands for %u value%s, so it has no #%u",
                           SPAN_ARGUMENTS(use.name), binding.count, binding.count == 1 ? "" : "s",
                           use.number);
    inf_value value = op->operands[operand] = binding.first + use.number;
    const struct value *record = &reader->module->values.items[value];
    return record->type == type || agrees(reader, value, type) ||
           report_two_types(reader, use.name, type, reader->parser.source->text + record->offset,
                            record->type, "defined");
}

inf_value peek_value(struct op_reader *reader, const char *sigil, const char **end)
{
    bool is_argument = sigil[1] == 'a' && sigil[2] == 'r' && sigil[3] == 'g';
    enum name_class class = is_argument ? NAME_ARGUMENT : NAME_NUMBER;
    const char *digits = sigil + (is_argument ? 4 : 1), *at = digits;
    uint32_t number = 0, key;
    for (; char_is_digit(*at); at++)
        number = 10 * number + (uint32_t)(*at - '0');
    if (at > digits && at - digits < MOST_DIGITS && (*digits != '0' || at == digits + 1) &&
        number < reader->names.bindings[class].count &&
        !(is_argument && char_continues_sigil_name(*at))) {
        key = number * NAME_CLASS_COUNT + class;
    } else {
        while (!char_is_digit(sigil[1]) && char_continues_sigil_name(*at))
            at++;
        if (at == sigil + 1 || (key = name_key(reader, span_between(sigil + 1, at))) == NO_KEY)
            return 0;
    }
    struct value_definition binding = *binding_of(reader, key);
    uint64_t result = 0;
    if (*at == '#' && char_is_digit(at[1]))
        for (at++; char_is_digit(*at) && result < binding.count; at++)
            result = 10 * result + (uint64_t)(*at - '0');
    *end = at;
    return result < binding.count ? binding.first + (uint32_t)result : 0;
}

void report_undefined_values(struct op_reader *reader, inf_value substitute)
{
    for (uint32_t i = 0; i < reader->names.forward_uses.count; i++) {
        const struct forward_use *use = &reader->names.forward_uses.items[i];
        if (!use->op)
            continue;
        use->op->operands[use->operand] = substitute;
        if (use->earlier)
            continue;
        struct span name = use->use.name;
        if (use->use.number)
            parse_error(&reader->parser, sigil_of(name), E_UNDEFINED,
                        "'%%%.*s#%u' is not defined here", SPAN_ARGUMENTS(name), use->use.number);
        else
            parse_error(&reader->parser, sigil_of(name), E_UNDEFINED,
                        "'%%%.*s' is not defined here", SPAN_ARGUMENTS(name));
    }
}

void names_release(struct op_reader *reader)
{
    struct names *names = &reader->names;
    for (size_t i = 0; i < NAME_CLASS_COUNT; i++)
        VECTOR_RELEASE(reader->heap, &names->bindings[i]);
    table_release(reader->heap, &names->words);
    arena_release(&names->arena);
    VECTOR_RELEASE(reader->heap, &names->defined);
    VECTOR_RELEASE(reader->heap, &names->forward_uses);
    map_release(reader->heap, &names->latest_forward_use);
    map_release(reader->heap, &names->blocks);
    VECTOR_RELEASE(reader->heap, &names->referenced_blocks);
    VECTOR_RELEASE(reader->heap, &names->hidden);
    VECTOR_RELEASE(reader->heap, &names->loose);
    map_release(reader->heap, &names->latest_loose);
}
