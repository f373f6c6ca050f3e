/* kept_names.c - deciding which names stay, by going through the module as its parser would. */
#include "op_syntax/kept_names.h"

#include "op_syntax/verbatim.h"
#include "type_syntax/scanner.h"

#include <stdio.h>

/* A larger number counts as a word, so that the tables stay in proportion to the source. */
enum { SOURCE_BYTES_PER_NUMBER = 16, LEAST_NUMBERS = 1024, MOST_DIGITS = 9 };

enum { NUMBERED_FORMS = NAMED_BY_WORD, LONGEST_NUMBERED_NAME = sizeof "arg4294967295" };

struct kept_word {
    const inf_region *region; /* the latest in which a block has this name */
    uint32_t index, length;
    char text[];
};

/* For each form, a number above all that are in use. */
struct name_counters {
    uint32_t next[NUMBERED_FORMS];
};

struct name_group {
    inf_value first;
    uint32_t count;
};

struct kept_names {
    const inf_module *module;
    struct heap *heap;
    struct arena arena;
    struct value_name *values;
    bool *is_settled; /* by value: has its name, or is among the `unnamed` */
    struct table word_table;
    VECTOR(struct kept_word *) words;
    struct map blocks; /* their words */
    uint32_t farthest; /* of the offsets that have been read */
    uint32_t number_limit;
    VECTOR(bool) in_scope[UNNAMED];    /* by a name's number */
    VECTOR(struct value_name) defined; /* in the open regions */
    VECTOR(struct name_group) unnamed; /* in the open isolated ops */
    struct name_counters visible;      /* of the open isolated ops, but not those they hold */
    struct name_counters held;         /* of all that the innermost of them holds */
};

static bool is_word(const void *item, const void *text)
{
    const struct kept_word *word = item;
    return span_equals((struct span){word->text, word->length}, *(const struct span *)text);
}

static struct kept_word *find_word(const struct kept_names *names, struct span text)
{
    return table_find(&names->word_table, hash_bytes(text.start, text.length), is_word, &text);
}

static struct kept_word *word_for(struct kept_names *names, struct span text)
{
    uint64_t hash = hash_bytes(text.start, text.length);
    struct kept_word *word = table_find(&names->word_table, hash, is_word, &text);
    if (word || !(word = arena_allocate(&names->arena, sizeof *word + text.length)))
        return word;
    *word = (struct kept_word){.index = names->words.count, .length = (uint32_t)text.length};
    memcpy(word->text, text.start, text.length);
    bool added = VECTOR_PUSH(names->heap, &names->words, word) &&
                 table_insert(names->heap, &names->word_table, hash, word);
    return added ? word : NULL;
}

/* What follows the sigil at `offset`, or NULL if it is not there. */
static const char *name_at(const struct kept_names *names, uint32_t offset, char sigil)
{
    const char *text = names->module->source->text;
    return offset != NO_OFFSET && text[offset] == sigil ? text + offset + 1 : NULL;
}

static struct span whole_name(const char *start)
{
    const char *end = start;
    while (char_is_digit(*start) ? char_is_digit(*end) : char_continues_sigil_name(*end))
        end++;
    return span_between(start, end);
}

static bool read_name(struct kept_names *names, const char *start, struct value_name *name)
{
    bool is_parameter = memcmp(start, "arg", 3) == 0;
    const char *digits = start + (is_parameter ? 3 : 0), *end = digits;
    uint32_t number = 0;
    for (; char_is_digit(*end); end++)
        number = 10 * number + (uint32_t)(*end - '0');
    if (end > digits && end - digits <= MOST_DIGITS && (*digits != '0' || end == digits + 1) &&
        number < names->number_limit && !(is_parameter && char_continues_sigil_name(*end))) {
        *name = (struct value_name){number, is_parameter ? NAMED_AS_PARAMETER : NAMED_BY_NUMBER, 0};
        uint32_t *next = &names->visible.next[name->form];
        *next = number < *next ? *next : number + 1;
        return true;
    }
    const struct kept_word *word = word_for(names, whole_name(start));
    if (word)
        *name = (struct value_name){word->index, NAMED_BY_WORD, 0};
    return word;
}

static bool *scope_entry(struct kept_names *names, struct value_name name)
{
    uint32_t count = names->in_scope[name.form].count;
    if (name.number >= count) {
        if (!VECTOR_RESERVE(names->heap, &names->in_scope[name.form], name.number + 1 - count))
            return NULL;
        uint32_t capacity = names->in_scope[name.form].capacity;
        memset(names->in_scope[name.form].items + count, 0, (capacity - count) * sizeof(bool));
        names->in_scope[name.form].count = capacity;
    }
    return &names->in_scope[name.form].items[name.number];
}

static void give_name(struct kept_names *names, struct name_group group, struct value_name name)
{
    for (uint32_t i = 0; i < group.count; i++)
        names->values[group.first + i] = member_name(name, i, group.count);
}

/* Brings the group's name into scope, or else leaves it to wait for a fresh one. */
static inline bool settle(struct kept_names *names, struct name_group group)
{
    for (uint32_t i = 0; i < group.count; i++)
        names->is_settled[group.first + i] = true;
    uint32_t offset = names->module->values.items[group.first].offset;
    const char *text = name_at(names, offset, '%');
    if (text && offset > names->farthest)
        source_evict(names->module->source, names->farthest = offset);
    if (text) {
        struct value_name name;
        bool *is_in_scope = read_name(names, text, &name) ? scope_entry(names, name) : NULL;
        if (!is_in_scope)
            return false;
        if (!*is_in_scope) {
            give_name(names, group, name);
            return *is_in_scope = true;
        }
    }
    names->values[group.first].form = UNNAMED;
    return VECTOR_PUSH(names->heap, &names->unnamed, group);
}

/* The results from `first` on that share its name, or its lack of one. */
static struct name_group group_from(const struct kept_names *names, const inf_op *op,
                                    inf_value first)
{
    const struct value *values = names->module->values.items;
    inf_value end = first + 1;
    while (end < op->first_result + op->result_count && values[end].offset == values[first].offset)
        end++;
    return (struct name_group){first, end - first};
}

/* A use before the definition holds the name from there on, or another value would capture it. */
static bool settle_early(struct kept_names *names, inf_value value)
{
    const struct value *values = names->module->values.items;
    const inf_op *op = value_op(names->module, value);
    if (!op)
        return settle(names, (struct name_group){value, 1});
    while (value > op->first_result && values[value - 1].offset == values[value].offset)
        value--;
    return settle(names, group_from(names, op, value));
}

static inline bool define(struct kept_names *names, struct name_group group)
{
    if (!names->is_settled[group.first] && !settle(names, group))
        return false;
    struct value_name name = names->values[group.first];
    return name.form == UNNAMED || VECTOR_PUSH(names->heap, &names->defined, name);
}

static struct span numbered_name(char text[LONGEST_NUMBERED_NAME], const char *stem,
                                 uint32_t number)
{
    return (struct span){text, (size_t)snprintf(text, LONGEST_NUMBERED_NAME, "%s%u", stem, number)};
}

static struct value_name take_fresh_name(struct kept_names *names, enum name_form form)
{
    const char *stem = form == NAMED_AS_PARAMETER ? "arg" : "";
    char text[LONGEST_NUMBERED_NAME];
    uint32_t *next = &names->held.next[form];
    while (*next >= names->number_limit && find_word(names, numbered_name(text, stem, *next)))
        ++*next;
    return (struct value_name){(*next)++, form, 0};
}

static void raise_counters(struct name_counters *counters, struct name_counters least)
{
    for (size_t i = 0; i < NUMBERED_FORMS; i++)
        if (counters->next[i] < least.next[i])
            counters->next[i] = least.next[i];
}

static void name_the_rest(struct kept_names *names, uint32_t first)
{
    raise_counters(&names->held, names->visible);
    for (uint32_t i = first; i < names->unnamed.count; i++) {
        struct name_group group = names->unnamed.items[i];
        bool is_parameter = !value_op(names->module, group.first) &&
                            !value_block(names->module, group.first)->index;
        give_name(names, group,
                  take_fresh_name(names, is_parameter ? NAMED_AS_PARAMETER : NAMED_BY_NUMBER));
    }
    names->unnamed.count = first;
}

/* False when memory runs out. */
static bool offer_block_name(struct kept_names *names, const inf_block *block, struct span text)
{
    struct kept_word *word = word_for(names, text);
    if (!word || word->region == block->parent)
        return word;
    word->region = block->parent;
    return map_put(names->heap, &names->blocks, pointer_key(block), word);
}

static bool name_blocks(struct kept_names *names, const inf_region *region)
{
    if (region->first == region->last) {
        const char *text = region->first ? name_at(names, region->first->offset, '^') : NULL;
        return !text || span_equals(whole_name(text), span_of("bb0")) ||
               offer_block_name(names, region->first, whole_name(text));
    }
    FOR_EACH_BLOCK (block, region) {
        /* Its label is not printed, and a comment should not name it by one. */
        if (!block->index && !op_is_verbatim(region->parent) &&
            (!block->argument_count || op_has(region->parent, OP_FUNCTION)))
            continue;
        const char *text = name_at(names, block->offset, '^');
        if (text && !offer_block_name(names, block, whole_name(text)))
            return false;
    }
    char text[LONGEST_NUMBERED_NAME];
    uint32_t next = 0;
    FOR_EACH_BLOCK (block, region)
        while (!map_get(&names->blocks, pointer_key(block)).constant)
            if (!offer_block_name(names, block, numbered_name(text, "bb", next++)))
                return false;
    return true;
}

static bool name_regions(struct kept_names *names, const inf_op *op);

/* So that no fresh name is one that the op has in its text. */
static bool reserve_loose_names(struct kept_names *names, const inf_op *op)
{
    struct pieces pieces = verbatim_pieces(op);
    for (const struct verbatim_piece *piece = pieces.begin; piece < pieces.end; piece++)
        if (piece->kind == PIECE_LOOSE_NAME &&
            !read_name(names, piece_text(names->module, piece).start + 1, &(struct value_name){0}))
            return false;
    return true;
}

static bool name_op(struct kept_names *names, const inf_op *op)
{
    if (op_is_verbatim(op) && !reserve_loose_names(names, op))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (!names->is_settled[op->operands[i]] && !settle_early(names, op->operands[i]))
            return false;
    if (op->region_count && !name_regions(names, op))
        return false;
    for (inf_value first = op->first_result; first < op->first_result + op->result_count;) {
        struct name_group group = group_from(names, op, first);
        if (!define(names, group))
            return false;
        first += group.count;
    }
    return true;
}

static bool name_region(struct kept_names *names, const inf_region *region)
{
    struct source *source = names->module->source;
    uint32_t outer_count = names->defined.count;
    if (!name_blocks(names, region))
        return false;
    FOR_EACH_BLOCK (block, region) {
        for (uint32_t i = 0; i < block->argument_count; i++)
            if (!define(names, (struct name_group){block->arguments[i], 1}))
                return false;
        FOR_EACH_OP (op, block) {
            if (!name_op(names, op))
                return false;
            if (op->offset != NO_OFFSET)
                source_pass(source, op->offset);
        }
    }
    while (names->defined.count > outer_count) {
        struct value_name name = names->defined.items[--names->defined.count];
        names->in_scope[name.form].items[name.number] = false;
    }
    return true;
}

/* Each isolated op counts its fresh names on from its own, whatever its neighbours use. */
static bool name_regions(struct kept_names *names, const inf_op *op)
{
    bool is_isolated = op_has(op, OP_ISOLATED) || !op->parent;
    struct name_counters visible = names->visible, held = names->held;
    uint32_t first_unnamed = names->unnamed.count;
    if (is_isolated)
        names->held = (struct name_counters){0};
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!name_region(names, &op_regions(op)[i]))
            return false;
    if (is_isolated) {
        name_the_rest(names, first_unnamed);
        names->visible = visible;
        raise_counters(&names->held, held);
    }
    return true;
}

struct kept_names *keep_names(const inf_module *module)
{
    struct heap *heap = &module->context->heap;
    struct kept_names *names = heap_zeroed(heap, 1, sizeof *names);
    if (!names)
        return NULL;
    names->module = module;
    names->heap = names->arena.heap = heap;
    names->number_limit = LEAST_NUMBERS + module->source->length / SOURCE_BYTES_PER_NUMBER;
    names->values = heap_zeroed(heap, module->values.count, sizeof *names->values);
    names->is_settled = heap_zeroed(heap, module->values.count, sizeof *names->is_settled);
    if (names->values && names->is_settled && name_op(names, module->root))
        return names;
    kept_names_destroy(names);
    return NULL;
}

void kept_names_destroy(struct kept_names *names)
{
    if (!names)
        return;
    struct heap *heap = names->heap;
    heap_free(heap, names->values);
    heap_free(heap, names->is_settled);
    table_release(heap, &names->word_table);
    VECTOR_RELEASE(heap, &names->words);
    map_release(heap, &names->blocks);
    for (size_t i = 0; i < UNNAMED; i++)
        VECTOR_RELEASE(heap, &names->in_scope[i]);
    VECTOR_RELEASE(heap, &names->defined);
    VECTOR_RELEASE(heap, &names->unnamed);
    arena_release(&names->arena);
    heap_free(heap, names);
}

struct value_name *kept_value_names(struct kept_names *names)
{
    return names->values;
}

struct span kept_word(const struct kept_names *names, struct value_name name)
{
    const struct kept_word *word = names->words.items[name.number];
    return (struct span){word->text, word->length};
}

struct span kept_block_name(const struct kept_names *names, const inf_block *block)
{
    const struct kept_word *word = map_get(&names->blocks, pointer_key(block)).constant;
    return word ? (struct span){word->text, word->length} : (struct span){0};
}

struct value_name fresh_argument_name(struct kept_names *names)
{
    return take_fresh_name(names, NAMED_AS_PARAMETER);
}
