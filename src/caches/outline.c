/* outline.c - the key of an op's outline, and the sizes that it leaves out. */
#include "caches/outline.h"

#include "caches/op_key.h"
#include "interpreter/contents.h"
#include "interpreter/members.h"
#include "types/elements.h"

/* Each value takes a few words, and two more for each dimension if it has strides. */
enum { HIGHEST_RANK = 16, WORDS_PER_VALUE = 24 + 2 * HIGHEST_RANK };

struct outliner {
    struct outline *outline;
    struct key_writer key;
    bool has_failed;
};

/* The slot of the first. */
static uint16_t add_inputs(struct outliner *outliner, const inf_size *sizes, uint32_t count)
{
    struct outline *outline = outliner->outline;
    uint32_t first = outline->input_count + 1;
    if (outline->input_count + count > MOST_INPUTS) {
        outliner->has_failed = true;
        return 0;
    }
    for (uint32_t i = 0; i < count; i++)
        outline->sizes[first + i] = sizes[i];
    outline->input_count += count;
    return (uint16_t)first;
}

static bool has_free_sizes(const inf_type *type)
{
    return type_is_ranked(type) && type->kind != TYPE_VECTOR && type->rank <= HIGHEST_RANK;
}

static bool has_symbols(const inf_attr *attr)
{
    return attr && attr->contents & CONTAINS_SYMBOLIC;
}

/* Constant strides stay in the key, since types are met and compared by them. */
static void put_encoding(struct outliner *outliner, const inf_type *type)
{
    const inf_attr *encoding = type->encoding;
    if (!encoding || encoding->kind != ATTR_STRIDED || type->kind != TYPE_MEMREF ||
        encoding->integer != type->rank) {
        put(&outliner->key, pointer_key(encoding));
        outliner->has_failed |= has_symbols(encoding);
        return;
    }
    const inf_size *entries = strided_sizes(encoding);
    put(&outliner->key, 1);
    for (int32_t i = 0; i <= type->rank; i++)
        put(&outliner->key, (uint64_t)observable(entries[i]));
    add_inputs(outliner, entries, (uint32_t)type->rank + 1);
}

static uint16_t put_whole_type(struct outliner *outliner, const inf_type *type)
{
    put(&outliner->key, pointer_key(type));
    outliner->has_failed |= (type->contents & (CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN)) != 0;
    return 0;
}

/* The slot of its first size, which its strides follow; zero if all of it is in the key. */
static uint16_t put_type(struct outliner *outliner, const inf_type *type)
{
    if (!has_free_sizes(type))
        return put_whole_type(outliner, type);
    uint64_t open = 0;
    for (int32_t i = 0; i < type->rank; i++)
        open = open << 1 | (type->sizes[i] == INF_DYNAMIC);
    bool is_plain = !type->encoding && !type->memory_space && !type->definition;

    /* Odd, as no pointer is. */
    put(&outliner->key, open << 32 | (uint64_t)type->rank << 16 | (uint64_t)type->kind << 8 |
                            (uint64_t)is_plain << 1 | 1);
    put_whole_type(outliner, type->element);
    uint16_t first = add_inputs(outliner, type->sizes, (uint32_t)type->rank);
    if (is_plain)
        return first;
    put(&outliner->key, pointer_key(type->memory_space));
    put(&outliner->key, pointer_key(type->definition));
    put(&outliner->key, pointer_key(type->parameters));
    outliner->has_failed |= has_symbols(type->parameters);
    put_encoding(outliner, type);
    return first;
}

static void put_fact(struct outliner *outliner, const struct fact *fact, const inf_type *written,
                     struct value_slots *slots)
{
    if (!fact || fact->holding.kind) {
        put(&outliner->key, pointer_key(fact));
        outliner->has_failed |= fact && fact->newest_variable;
        return;
    }
    put(&outliner->key, (uint64_t)fact->count << 8 | (uint64_t)!fact->contents << 3 |
                            (uint64_t)fact->may_wrap << 2 | (uint64_t)fact->from_size << 1 | 1);
    put(&outliner->key, pointer_key(fact->bounds));
    slots->fact = (type_is_shaped(written) ? put_type : put_whole_type)(outliner, fact->type);
    slots->contents = fact->contents ? add_inputs(outliner, fact->contents, fact->count) : 0;
}

/* What a verifier may read of an operand that its op wants to be a constant. */
static void put_constant(struct outliner *outliner, const inf_attr *attr, struct value_slots *slots)
{
    int64_t count, values[LIMIT_CONTENTS];
    if (!attr || attr->kind != ATTR_DENSE || attr->type->element->signedness == UNSIGNED ||
        !type_element_count(attr->type, &count) || count > LIMIT_CONTENTS ||
        !dense_read_integers(attr, values, (size_t)count)) {
        put(&outliner->key, pointer_key(attr));
        return;
    }
    for (int64_t i = 0; i < count; i++)
        values[i] = size_of_integer(values[i]);
    put(&outliner->key, (uint64_t)count << 1 | 1);
    slots->contents = add_inputs(outliner, values, (uint32_t)count);
}

static void put_constants(struct outliner *outliner, const inf_module *module, const inf_op *op)
{
    const struct definition *definition = op_definition(op);
    for (uint32_t i = 0; i < definition->member_count; i++) {
        if (!definition->members[i].is_constant)
            continue;
        struct slice slice = op_member_slice(op, &definition->members[i]);
        for (uint32_t j = slice.first; j < slice.first + slice.count; j++)
            put_constant(outliner, constant_value(value_op(module, op->operands[j])),
                         &outliner->outline->slots[j]);
    }
}

/* The key also says which values are one, and which are written alike. */
static void put_values(struct outliner *outliner, const inf_rule *rule, uint32_t count)
{
    inf_value values[MOST_OUTLINED_VALUES];
    const inf_type *types[MOST_OUTLINED_VALUES];
    for (uint32_t i = 0; i < count && !outliner->has_failed; i++) {
        struct value_slots *slots = &outliner->outline->slots[i];
        values[i] = op_value(rule->op, i);
        types[i] = value_type(rule->module, values[i]);
        if (!types[i] || types[i]->contents & CONTAINS_SYMBOLIC) {
            outliner->has_failed = true;
            return;
        }
        uint64_t twin = 0, like = 0;
        while (values[twin] != values[i])
            twin++;
        while (types[like] != types[i])
            like++;
        put(&outliner->key, twin << 32 | like);
        uint16_t written =
            like < i ? outliner->outline->slots[like].written : put_type(outliner, types[i]);
        *slots = (struct value_slots){.written = written};
        if (rule->dataflow)
            put_fact(outliner, rule_fact(rule, i), types[i], slots);
    }
}

static uint64_t plain_arguments(const inf_rule *rule, const inf_block *entry)
{
    uint64_t plain = 0;
    for (uint32_t i = 0; entry && i < entry->argument_count && i < 64; i++)
        plain |= (uint64_t)is_as_written(rule->dataflow, entry->arguments[i]) << i;
    return plain;
}

bool outline_op(inf_rule *rule, const struct rule_part *part, struct outline *outline)
{
    const inf_op *op = rule->op;
    uint32_t count = op->operand_count + op->result_count;
    struct outliner outliner = {.outline = outline};
    if (count > MOST_OUTLINED_VALUES ||
        !key_begin(rule->context, op, part->purpose, 2 + (size_t)count * WORDS_PER_VALUE,
                   &outliner.key))
        return false;
    outline->input_count = 0;
    outline->plain_arguments = plain_arguments(rule, part->entry);
    put(&outliner.key, (uint64_t)rule->mode << 1 | rule->is_refining);
    put(&outliner.key, outline->plain_arguments);
    put_values(&outliner, rule, count);
    if (!rule->dataflow && !outliner.has_failed)
        put_constants(&outliner, rule->module, op);
    outline->key = key_finish(rule->module, op, outliner.key);
    return !outliner.has_failed;
}
