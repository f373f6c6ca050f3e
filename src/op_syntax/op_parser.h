/* op_parser.h - what the parser of an op's custom syntax works with.
 *
 * Syntax fills in a draft, member by member and in any order; the op is made when it ends. Lists
 * live in the parser's scratch arena until then.
 */
#ifndef OP_SYNTAX_OP_PARSER_H
#define OP_SYNTAX_OP_PARSER_H

#include "definitions/definition.h"
#include "type_syntax/parser.h"

/* `%name#number`, not yet looked up. */
struct use {
    struct span name;
    uint32_t number;
};

struct use_list {
    struct use *items;
    uint32_t count, capacity;
};

/* An argument of a region's first block that the op's syntax declares. */
struct argument {
    struct use use;
    const inf_type *type;
    const inf_attr *attributes; /* a dictionary, or NULL */
    const char *location;       /* where its `loc(` stands, or NULL */
};

struct argument_list {
    struct argument *items;
    uint32_t count, capacity;
};

/* What has been read for one member. Each uses the fields of its role. */
struct draft_part {
    struct use_list uses;
    /* Of operands or results. Left empty, operands have the types of their definitions, and results
     * those that the rule infers: one each, or for a variadic or optional member as many as the
     * op's `%names` call for. Set `has_types` to say that an empty list means no values. */
    struct type_list types;
    bool has_types;
    const inf_attr *attribute;
    struct {
        inf_region **items;
        uint32_t count, capacity;
    } regions; /* a region member that is not variadic and gets none is an empty region */
    struct {
        inf_block **items;
        uint32_t count, capacity;
    } successors;
};

/* Segment sizes, defaults and implicit terminators are added when the op is made, and an entry of
 * `attributes` that names a member becomes that member. */
struct op_draft {
    const struct definition *definition;
    struct draft_part *parts;   /* one for each member */
    const inf_attr *attributes; /* a dictionary, or NULL */
    const char *start;          /* the op's name */
    uint32_t named_results;     /* how many its `%names` stand for */
};

/* The first field of a larger record that is private to the op parser. */
struct op_parser {
    struct parser parser;
    inf_module *module;
    bool is_round_trip; /* there is then no larger record; see round_trip.c */
};

/* The member must exist. */
static inline struct draft_part *draft_part(struct op_draft *draft, const char *member)
{
    const struct definition *definition = draft->definition;
    return &draft->parts[definition_member(definition, span_of(member)) - definition->members];
}

bool parse_use(struct op_parser *parser, struct use *use);

/* Appends one use to the part's. */
static inline bool parse_use_into(struct op_parser *parser, struct draft_part *part)
{
    struct use use;
    return parse_use(parser, &use) && SCRATCH_PUSH(&parser->parser, &part->uses, use);
}

/* Appends uses with commas between, perhaps none. A comma that no `%` follows is left alone. */
bool parse_uses(struct op_parser *parser, struct use_list *uses);

/* `%name`, then `: type` if `typed`, then attributes if allowed, then an optional location. */
bool parse_argument(struct op_parser *parser, bool typed, bool with_attributes,
                    struct argument *argument);

/* Appends `{ ... }` to the part's regions. `arguments`, all typed, may be NULL. The draft's
 * definition decides on the default dialect. */
bool parse_region(struct op_parser *parser, struct op_draft *draft, struct draft_part *part,
                  const struct argument_list *arguments);

/* Appends `^name` to the part's successors. */
bool parse_successor(struct op_parser *parser, struct draft_part *part);

/* An optional `{...}`, after `attributes` if `with_keyword`, added to the draft's attributes. */
bool parse_attribute_dictionary(struct op_parser *parser, struct op_draft *draft,
                                bool with_keyword);

/* For regions that syntax only implies: appends one of a single block to the part, and ops to that
 * block. `attributes` is a dictionary or NULL, as in a draft. An implied op has an empty block in
 * each region that it must have. */
inf_block *imply_region(struct op_parser *parser, struct op_draft *draft, struct draft_part *part,
                        const inf_type *const *argument_types, uint32_t count);
inf_op *imply_op(struct op_parser *parser, struct op_draft *draft, inf_block *block,
                 struct span name, const inf_value *operands, uint32_t operand_count,
                 const inf_type *const *result_types, uint32_t result_count,
                 const inf_attr *attributes);

/* Reads the op's syntax by its format. In format_parser.c. */
bool parse_by_format(struct op_parser *parser, struct op_draft *draft);

#endif
