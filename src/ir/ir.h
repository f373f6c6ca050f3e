/* ir.h - operations, values, blocks and regions.
 *
 * A module owns all of them, in one arena, and frees them together. There are no use lists and no
 * links backward: passes walk forward, and keep what they learn in arrays indexed by value.
 */
#ifndef IR_IR_H
#define IR_IR_H

#include "types/attr.h"

/* The traits that the library itself acts on. */
enum op_trait {
    OP_REGISTERED = 1 << 0, /* has a definition; any other op gets the benefit of the doubt */
    OP_PURE = 1 << 1,       /* may be removed when its results are unused */
    OP_TERMINATOR = 1 << 2,
    OP_RETURN = 1 << 3,   /* its operands are the results of the function around it */
    OP_FUNCTION = 1 << 4, /* has `sym_name`, `function_type` and one region */
    OP_SYMBOL = 1 << 5,
    OP_SYMBOL_TABLE = 1 << 6,
    OP_ISOLATED = 1 << 7,
    OP_GRAPH_REGIONS = 1 << 8,
    OP_NO_TERMINATOR = 1 << 9,
    OP_SINGLE_BLOCK = 1 << 10,
    OP_CONSTANT = 1 << 11, /* its result is its first attribute */
    OP_CAST = 1 << 12,     /* changes what the type says and nothing else */
    OP_ALLOWS_REFINEMENT = 1 << 13,
    OP_SAME_TYPES = 1 << 14,
    OP_COMPATIBLE_TYPES = 1 << 15,
    OP_OPERAND_SEGMENTS = 1 << 16, /* has the property `operandSegmentSizes` */
    OP_RESULT_SEGMENTS = 1 << 17,
    OP_EQUAL_SEGMENTS = 1 << 18,     /* its variadic operands, and results, are equally long */
    OP_HALTS = 1 << 19,              /* a terminator that control never leaves */
    OP_NATIVE_PROPERTIES = 1 << 20,  /* MLIR does not store all of its properties as attributes */
    OP_READS_BOUNDS = 1 << 21,       /* its operands' bounds matter, even where sizes are known */
    OP_TYPES_ALL_REGIONS = 1 << 22,  /* other tools specialise its regions, taken or not */
    OP_RELATES_REGIONS = 1 << 23,    /* its rule ties the types in its regions to its own */
    OP_UNCHECKED = 1 << 24,          /* only a variant says what it means */
    OP_TRAILING_OPTIONALS = 1 << 25, /* its optional operands and results are filled in order */
    OP_RUN_TIME_RULE = 1 << 26,      /* only solving runs its statements */
    OP_VERSIONED = 1 << 27,          /* its rule reads the version that the ops around it give */
    OP_LIMITS_REFINEMENT = 1 << 28,  /* its rule has a `writes` clause */
    OP_CHANGES_OPERANDS = 1 << 29,   /* it has a `changes` item */
    OP_HAS_COST = 1 << 30,           /* its rule has a `costs` or a `runs` clause */
};

/* What this layer knows of an op's definition. There is one for each op name in a context. */
struct op_kind {
    const struct name *name;
    uint32_t traits;
    uint32_t property_count;
    const struct name *const *property_names; /* in the order of declaration */
};

struct inf_region {
    inf_block *first, *last;
    inf_op *parent;
};

struct inf_block {
    inf_op *first, *last;
    inf_block *next;
    inf_region *parent;
    uint32_t index; /* within its region */
    uint32_t offset;
    uint32_t argument_count;
    inf_value *arguments; /* never NULL, so that a part of them can always be pointed to */
};

/* The `offset` of what no source has. */
#define NO_OFFSET UINT32_MAX

/* The operands are followed in memory by the regions and then the successors. */
struct inf_op {
    const struct op_kind *kind;
    inf_op *next;
    inf_block *parent;
    /* Of a registered op, an ATTR_ARRAY in the order of `property_names` with NULL for those that
     * are absent, and NULL if it declares none. Of any other, what stood in `<...>`, or NULL. */
    const inf_attr *properties;
    const inf_attr *attributes; /* the discardable ones: a dictionary that is not empty, or NULL */
    uint32_t offset;            /* of the op's name in the source */
    uint32_t location;          /* its number among the module's, or zero */
    inf_value first_result;     /* results are numbered consecutively */
    uint32_t result_count, operand_count;
    uint32_t successor_count;
    uint16_t region_count;
    bool implied : 1; /* by the custom syntax of the op around it */
    bool erased : 1;  /* by a pass that has yet to take it out of its block */
    bool marked : 1;  /* a pass may have an entry for it, which is otherwise not worth looking up */
    bool stands_for_undefined : 1; /* its result is every value that an editor's text lacks */
    bool is_unreadable : 1;        /* stands for text that has had its syntax error */
    inf_value operands[];
};

struct value {
    const inf_type *type;   /* NULL only while the parser has yet to infer it */
    void *owner;            /* the defining op or block; see module_sweep_values */
    uint32_t offset;        /* of its `%name` in the source */
    uint32_t position : 31; /* among the results or arguments */
    uint32_t is_argument : 1;
};

/* A blob of the `{-# ... #-}` section, as in `dialect_resources: {builtin: {key: "0x..."}}`. */
struct resource {
    const struct name *group, *key;
    struct span value; /* as written; if `is_raw`, the bytes of a blob */
    bool is_raw;
    uint32_t alignment; /* of a raw blob */
};

enum name_form {
    NAMED_BY_NUMBER,    /* `%7` */
    NAMED_AS_PARAMETER, /* `%arg7`, an argument of a region's first block */
    NAMED_BY_WORD,      /* any other; see op_syntax/kept_names.h */
    UNNAMED,
};

struct value_name {
    uint32_t number;
    uint32_t form : 2;
    uint32_t member : 30; /* of several results that share the name, counting from 1; else 0 */
};

/* The name of the result at `index` among the `count` that share `name`. */
static inline struct value_name member_name(struct value_name name, uint32_t index, uint32_t count)
{
    name.member = count > 1 ? (index + 1) & (UINT32_MAX >> 2) : 0;
    return name;
}

struct inf_module {
    inf_context *context;
    struct arena arena;
    struct source *source;           /* may be NULL */
    const struct inf_format *format; /* that the source is in, or NULL; see formats/format.h */
    void *format_data;               /* what its reader keeps for its writer */
    inf_op *root;
    VECTOR(struct value) values;        /* the first is unused */
    VECTOR(const inf_attr *) locations; /* each `loc(...)`, or NULL; they are numbered from 1 */
    struct map argument_locations;      /* those numbers, by value */
    VECTOR(struct resource) resources;
    struct map blob_numbers;                   /* of `resources`, from 1, by key; see blobs.h */
    const struct quoted_alias *quoted_aliases; /* each after those that it mentions */
    const struct quoted_distinct *quoted_distincts;
    uint32_t quoted_alias_count, quoted_distinct_count;
    struct table symbols;                 /* ops by their parent and name; see symbols.h */
    struct map symbol_tables;             /* the ops whose symbols are in `symbols` */
    const struct value_name *value_names; /* for a source that has none: of the first values */
    uint32_t named_value_count;
    uint32_t op_count;
    uint32_t unswept_count;    /* of the first values: some may be erased, and still have owners */
    bool verified;             /* kept by the public API */
    bool is_edited;            /* through the public API, since it was read */
    inf_op *last_inserted;     /* likewise, before another op; NULL once a pass has run */
    bool has_unchecked_ops;    /* set by the verifier; see verifier/unchecked.h */
    bool has_verbatim_ops;     /* these two are set by the parser; see verbatim.h */
    const inf_op *untold_user; /* the first registered op that uses a value of untold type */

    /* It was read from text that has no op of a downstream dialect in custom form. */
    bool has_generic_downstream;
};

#define FOR_EACH_BLOCK(block, region) \
    for (inf_block * (block) = (region)->first; (block); (block) = (block)->next)
#define FOR_EACH_OP(op, block) for (inf_op * (op) = (block)->first; (op); (op) = op_next(op))

/* Ops lie mostly in order, but a walk would wait for each link if it did not ask ahead. */
static inline inf_op *op_next(const inf_op *op)
{
    enum { AHEAD = 1024 };
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie past the arena's chunk */
    __builtin_prefetch((const void *)((uintptr_t)op + AHEAD));
    return op->next;
}

/* Whether the module only wraps ops that a pass dump has taken out of theirs. */
static inline bool module_is_excerpt(const inf_module *module)
{
    return module->source && module->source->is_dump && module->root && module->root->implied;
}

/* Retains `source`. */
inf_module *module_create(inf_context *ctx, struct source *source);
void module_destroy(inf_module *module);

/* Gives a NULL owner to each of the first `unswept_count` values that nothing in the module
 * defines. It allocates nothing, and so can wait until somebody asks. */
void module_sweep_values(inf_module *module);

enum { MOST_REGIONS = UINT16_MAX }; /* of one op */

struct op_counts {
    uint32_t operands, results, regions, successors;
};

/* An op in no block, with no operands or successors set, untyped results and empty regions. */
inf_op *op_create(inf_module *module, const struct op_kind *kind, struct op_counts counts);

/* A copy of `op` and all that it holds, in no block. `values` maps old values to new ones: it gains
 * those that are copied, and an operand that it lacks stays as it is. */
inf_op *op_clone(inf_module *module, const inf_op *op, struct map *values);
bool region_clone(inf_module *module, const inf_region *from, inf_region *to, struct map *values);

/* All but its format and that format's data. Values keep their numbers. */
inf_module *module_copy(const inf_module *module);

inf_block *block_create(inf_module *module);

/* Gives a block that has none its untyped arguments. */
bool block_create_arguments(inf_module *module, inf_block *block, uint32_t count);
void block_append(inf_block *block, inf_op *op);

/* At the start of the block if `previous` is NULL. */
void block_insert_after(inf_block *block, inf_op *previous, inf_op *op);
void block_remove_after(inf_block *block, inf_op *previous);
void region_append(inf_region *region, inf_block *block);

/* Moves the blocks of `from` into the empty region `to`. */
void region_take(inf_region *to, inf_region *from);

static inline inf_region *op_regions(const inf_op *op)
{
    uintptr_t end = (uintptr_t)(op->operands + op->operand_count);
    return (inf_region *)(void *)((char *)(op->operands + op->operand_count) + (-end & 7));
}

static inline inf_block **op_successors(const inf_op *op)
{
    return (inf_block **)(void *)(op_regions(op) + op->region_count);
}

static inline bool op_has(const inf_op *op, uint32_t traits)
{
    return op->kind->traits & traits;
}

static inline inf_op *op_parent(const inf_op *op)
{
    return op->parent && op->parent->parent ? op->parent->parent->parent : NULL;
}

static inline struct place op_place(const inf_module *module, const inf_op *op)
{
    return (struct place){op->offset == NO_OFFSET ? NULL : module->source, op->offset, module, op};
}

/* A property or else a discardable attribute, by name. */
const inf_attr *op_attribute(const inf_op *op, const char *name);

/* Sets it wherever it belongs; NULL removes it. */
bool op_set_attribute(inf_context *ctx, inf_op *op, const struct name *name, const inf_attr *value);

/* The `loc(...)` that an op or a block's argument was written or stored with, or NULL. */
const inf_attr *op_location(const inf_module *module, const inf_op *op);
const inf_attr *argument_location(const inf_module *module, inf_value argument);

/* The number of a new entry in `locations`; zero when memory runs out. */
uint32_t add_location(inf_module *module, const inf_attr *location);

/* Gives `to` the location of an argument, which may be another module's. */
bool copy_argument_location(struct heap *heap, const struct map *locations, inf_value from,
                            struct map *copies, inf_value to);

static inline const inf_type *value_type(const inf_module *module, inf_value value)
{
    return module->values.items[value].type;
}

static inline bool op_has_untyped_result(const inf_module *module, const inf_op *op)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!value_type(module, op->first_result + i))
            return true;
    return false;
}

/* NULL for a block argument. */
static inline inf_op *value_op(const inf_module *module, inf_value value)
{
    const struct value *record = &module->values.items[value];
    return record->is_argument ? NULL : record->owner;
}

inf_block *value_block(const inf_module *module, inf_value value);
struct place value_place(const inf_module *module, inf_value value);

/* As the source spells it: `%x`, or `%3#1` for one of a group. One without a name is `%_7`. A
 * binary source's values have the names that they are printed with. */
void value_write_name(const inf_module *module, inf_value value, struct writer *out);

/* Visits `op` and then all that it holds, in order, until `visit` returns false. */
typedef bool op_visitor(void *user, inf_op *op);
bool op_walk(inf_op *op, op_visitor *visit, void *user);

#endif
