/* op_builder.c - making an op from what its syntax gave, and adding what syntax leaves implicit. */
#include "op_syntax/reader.h"

#include "definitions/registry.h"
#include "type_syntax/printer.h"

/* A few bytes can name any number of results, so values are held in proportion to the source. */
enum { SPARE_VALUES = 1 << 16 };

inf_op *create_op_at(struct op_reader *reader, const char *start, const struct op_kind *kind,
                     struct op_counts counts)
{
    uint64_t values = (uint64_t)reader->module->values.count + counts.results;
    if (counts.regions > MOST_REGIONS ||
        values > (uint64_t)reader->parser.source->length + SPARE_VALUES) {
        parse_error(&reader->parser, start, E_LIMIT, "the op has too many %s",
                    counts.regions > MOST_REGIONS ? "regions" : "results");
        return NULL;
    }
    inf_op *op = op_create(reader->module, kind, counts);
    if (op)
        op->offset = offset_of(reader, start);
    return op;
}

static bool add_empty_block(struct op_reader *reader, const struct op_draft *draft,
                            inf_region *region)
{
    inf_block *block = block_create(reader->module);
    if (!block)
        return false;
    block->offset = offset_of(reader, draft->start);
    region_append(region, block);
    return true;
}

/* Those that are not variadic. */
static uint32_t count_fixed_regions(const struct op_kind *kind)
{
    const struct definition *definition = (const struct definition *)(const void *)kind;
    return kind->traits & OP_REGISTERED
               ? definition->role_counts[ROLE_REGION] - definition->variadic_counts[ROLE_REGION]
               : 0;
}

inf_op *imply_op(struct op_parser *op_parser, struct op_draft *draft, inf_block *block,
                 struct span name, const inf_value *operands, uint32_t operand_count,
                 const inf_type *const *result_types, uint32_t result_count,
                 const inf_attr *attributes)
{
    struct op_reader *reader = reader_of(op_parser);
    const struct op_kind *kind = registry_op(reader->context, name);
    struct op_counts counts = {.operands = operand_count,
                               .results = result_count,
                               .regions = kind ? count_fixed_regions(kind) : 0};
    inf_op *op = kind ? create_op_at(reader, draft->start, kind, counts) : NULL;
    if (!op || !set_generic_attributes(&reader->public, op, NULL, attributes))
        return NULL;
    op->implied = true;
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!add_empty_block(reader, draft, &op_regions(op)[i]))
            return NULL;
    for (uint32_t i = 0; i < operand_count; i++)
        op->operands[i] = operands[i];
    for (uint32_t i = 0; i < result_count; i++)
        reader->module->values.items[op->first_result + i].type = result_types[i];
    block_append(block, op);
    return op;
}

/* What one pass over a draft finds out. */
struct tally {
    struct op_counts counts;
    uint32_t open_lists, open_length; /* of the lists of results that have no types */
    const inf_type *first_type;       /* of any operand or result */
    bool has_properties;              /* that the syntax has given */
};

static bool has_types(const struct draft_part *part)
{
    return part->has_types || part->types.count;
}

static uint32_t result_length(const struct member *member, const struct draft_part *part,
                              const struct tally *tally)
{
    if (has_types(part))
        return part->types.count;
    return member->arity == ARITY_ONE ? 1 : tally->open_length;
}

static uint32_t region_length(const struct member *member, const struct draft_part *part)
{
    return part->regions.count || member->arity == ARITY_VARIADIC ? part->regions.count : 1;
}

static bool report_type_count(struct op_reader *reader, const struct op_draft *draft,
                              const struct member *member, const struct draft_part *part)
{
    uint32_t uses = part->uses.count, types = part->types.count;
    return parse_error(&reader->parser, uses ? sigil_of(part->uses.items[0].name) : draft->start,
                       E_STRUCTURE, "'%s' has %u operand%s for '%s', but %u type%s",
                       draft->definition->op.name->text, uses, uses == 1 ? "" : "s",
                       member->name->text, types, types == 1 ? "" : "s");
}

static bool tally_draft(struct op_reader *reader, const struct op_draft *draft, struct tally *tally)
{
    *tally = (struct tally){0};
    const struct member *member = draft->definition->members;
    const struct draft_part *part = draft->parts;
    for (uint32_t left = draft->definition->member_count; left; left--, member++, part++) {
        if (member->role == ROLE_ATTRIBUTE) {
            tally->has_properties |= part->attribute != NULL;
            continue;
        }
        if (!tally->first_type && part->types.count)
            tally->first_type = part->types.items[0];
        if (member->role == ROLE_OPERAND) {
            if (has_types(part) && part->types.count != part->uses.count)
                return report_type_count(reader, draft, member, part);
            tally->counts.operands += part->uses.count;
        } else if (member->role == ROLE_RESULT) {
            tally->counts.results += result_length(member, part, tally);
            tally->open_lists += !has_types(part) && member->arity != ARITY_ONE;
        } else if (member->role == ROLE_REGION) {
            tally->counts.regions += region_length(member, part);
        } else if (member->role == ROLE_SUCCESSOR) {
            tally->counts.successors += part->successors.count;
        }
    }
    if (tally->open_lists && draft->named_results > tally->counts.results) {
        tally->open_length = (draft->named_results - tally->counts.results) / tally->open_lists;
        tally->counts.results += tally->open_length * tally->open_lists;
    }
    return true;
}

static const inf_attr *draft_segments(struct op_reader *reader, const struct op_draft *draft,
                                      const struct tally *tally, enum role role)
{
    const struct definition *definition = draft->definition;
    int64_t *lengths = ARENA_ARRAY(&reader->parser.scratch, int64_t, definition->role_counts[role]);
    for (uint32_t i = 0; lengths && i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role == role)
            lengths[member->position] = role == ROLE_OPERAND
                                            ? draft->parts[i].uses.count
                                            : result_length(member, &draft->parts[i], tally);
    }
    return make_segment_sizes(&reader->public, definition, role, lengths);
}

static bool gather_attributes(struct op_reader *reader, inf_op *op, const struct op_draft *draft,
                              const struct tally *tally)
{
    const struct definition *definition = draft->definition;
    const inf_attr **items =
        ARENA_ARRAY(&reader->parser.scratch, const inf_attr *, op->kind->property_count);
    if (!items)
        return false;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role != ROLE_ATTRIBUTE)
            continue;
        const inf_attr **item = &items[member->position];
        *item = draft->parts[i].attribute;
        if (*item ||
            (member != definition->operand_segments && member != definition->result_segments))
            continue;
        enum role role = member == definition->operand_segments ? ROLE_OPERAND : ROLE_RESULT;
        if (!(*item = draft_segments(reader, draft, tally, role)))
            return false;
    }
    return set_attributes(&reader->public, op, items, draft->attributes);
}

/* Properties that follow from the dictionary alone are worked out once. */
static bool set_draft_attributes(struct op_reader *reader, inf_op *op, const struct op_draft *draft,
                                 const struct tally *tally)
{
    const struct definition *definition = draft->definition;
    if (!op->kind->property_count) {
        op->attributes = dictionary_count(draft->attributes) ? draft->attributes : NULL;
        return true;
    }
    if (tally->has_properties || definition->operand_segments || definition->result_segments)
        return gather_attributes(reader, op, draft, tally);
    struct question question = {.topic = definition, .first = draft->attributes};
    if ((op->properties = context_cached_answer(reader->context, &question)))
        return true;
    return gather_attributes(reader, op, draft, tally) &&
           (op->attributes || context_cache_answer(reader->context, &question, op->properties));
}

/* Adds the block and the terminator that a written region may leave out. */
static bool complete_region(struct op_reader *reader, struct op_draft *draft, inf_region *region)
{
    const struct definition *definition = draft->definition;
    if (!region->first &&
        (definition->implicit_terminator || definition->op.traits & OP_SINGLE_BLOCK) &&
        !add_empty_block(reader, draft, region))
        return false;
    if (!definition->implicit_terminator ||
        (region->last->last && op_has(region->last->last, OP_TERMINATOR)))
        return true;
    return imply_op(&reader->public, draft, region->last, name_span(definition->terminator), NULL,
                    0, NULL, 0, NULL);
}

/* `common` is the type of the values that have none written, or NULL. */
static bool place_parts(struct op_reader *reader, inf_op *op, const struct op_draft *draft,
                        const struct tally *tally, const inf_type *common)
{
    struct op_counts next = {0};
    const struct member *member = draft->definition->members;
    const struct draft_part *part = draft->parts;
    for (uint32_t left = draft->definition->member_count; left; left--, member++, part++) {
        if (member->role == ROLE_OPERAND) {
            for (uint32_t i = 0; i < part->uses.count; i++)
                if (!resolve_operand(reader, op, next.operands++, part->uses.items[i],
                                     part->types.count ? part->types.items[i] : common))
                    return false;
        } else if (member->role == ROLE_RESULT) {
            for (uint32_t i = 0, count = result_length(member, part, tally); i < count; i++)
                reader->module->values.items[op->first_result + next.results++].type =
                    part->types.count ? part->types.items[i] : common;
        } else if (member->role == ROLE_REGION) {
            for (uint32_t i = 0; i < part->regions.count; i++)
                region_take(&op_regions(op)[next.regions + i], part->regions.items[i]);
            next.regions += region_length(member, part);
        } else if (member->role == ROLE_SUCCESSOR) {
            for (uint32_t i = 0; i < part->successors.count; i++)
                op_successors(op)[next.successors++] = part->successors.items[i];
        }
    }
    return true;
}

inf_op *build_from_draft(struct op_reader *reader, struct op_draft *draft)
{
    const struct definition *definition = draft->definition;
    struct tally tally;
    if (!tally_draft(reader, draft, &tally))
        return NULL;
    for (uint32_t i = 0; tally.counts.regions && i < definition->member_count; i++)
        for (uint32_t j = 0; j < draft->parts[i].regions.count; j++)
            if (!complete_region(reader, draft, draft->parts[i].regions.items[j]))
                return NULL;
    inf_op *op = create_op_at(reader, draft->start, &definition->op, tally.counts);
    bool built = op &&
                 place_parts(reader, op, draft, &tally,
                             op_has(op, OP_SAME_TYPES) ? tally.first_type : NULL) &&
                 set_draft_attributes(reader, op, draft, &tally) && infer_or_postpone(reader, op);
    return built ? op : NULL;
}
