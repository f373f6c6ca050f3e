/* reader.h - the state of reading one module, shared by the files of the op parser.
 *
 * A use of a name that is not defined yet leaves its operand zero until the definition is read.
 * No placeholder values are made, so the values of a function form one range.
 */
#ifndef OP_SYNTAX_READER_H
#define OP_SYNTAX_READER_H

#include "op_syntax/properties.h"

/* `%7` and `%arg7` index their tables directly; other names are hashed. A name's key is its index
 * times NAME_CLASS_COUNT, plus its class. */
enum name_class { NAME_NUMBER, NAME_ARGUMENT, NAME_WORD, NAME_CLASS_COUNT };

/* The values that a name stands for; none while it is not in scope. */
struct value_definition {
    inf_value first;
    uint32_t count;
};

struct forward_use {
    struct use use;
    const inf_type *type; /* that this or an earlier use asks for, or NULL */
    inf_op *op;           /* NULL once it is resolved */
    uint32_t operand;
    uint32_t earlier; /* another use of the same value, counting from 1; or zero */
};

/* A name that a verbatim op mentions where it is not in scope. It is a use only if a region that is
 * open there defines it later, and finding that out calls for a second reading. */
struct loose_name {
    struct use use;
    inf_op *op; /* whose operand it is, in the second reading; or NULL */
    uint32_t operand;
    bool needs_definition; /* nothing suggests that the op itself defines it */
    uint32_t region_count; /* that had been opened by then */
    uint32_t earlier;      /* the same name, counting from 1; or zero */
};

/* A name that a verbatim op's region has defined again. */
struct hidden_name {
    struct value_definition binding;
    uint32_t position; /* of the new definition in `defined` */
};

struct names {
    VECTOR(struct value_definition) bindings[NAME_CLASS_COUNT];
    struct table words;
    struct arena arena;       /* of the words */
    VECTOR(uint32_t) defined; /* the keys that are in scope, innermost last */
    VECTOR(struct forward_use) forward_uses;
    struct map latest_forward_use; /* by key and result number, counting from 1 */
    uint32_t unresolved_count;
    struct map blocks;                     /* by the number of their region and their key */
    VECTOR(inf_block *) referenced_blocks; /* those named before they were defined */
    uint32_t region, region_count;

    inf_value first_unhidable; /* the names of earlier values may be defined again */
    VECTOR(struct hidden_name) hidden;
    VECTOR(struct loose_name) loose;
    struct map latest_loose;   /* by key and result number, counting from 1 */
    struct map *defined_later; /* the loose names that are uses, by offset; outlives a reading */
};

/* What scope_close needs to return to the region outside. */
struct value_scope {
    uint32_t region, defined_count, referenced_count;
};

/* `%name` or `%name:count` before an op's `=`. */
struct result_group {
    struct span name;
    uint32_t count;
};

struct result_names {
    struct result_group *items;
    uint32_t count, capacity;
    uint32_t total;
};

/* The first `loc(#alias)` of an alias, which may be defined later in the file. */
struct deferred_location {
    uint32_t number; /* among the module's locations */
    uint32_t offset;
};

enum { KIND_CACHE_SIZE = 512 };

struct cached_kind {
    struct span spelling;
    const struct name *default_dialect; /* that the spelling relies on, or NULL */
    const struct op_kind *kind;
};

enum { LONGEST_LINE = 512, LONGEST_FOLLOWER = 64, MOST_LINE_USES = 16 };

/* The op that is being read, as repeats.c sees it. */
struct line {
    const char *end; /* NULL if it has no key */
    uint32_t traces;
    uint32_t use_count;
    inf_value values[MOST_LINE_USES];
    uint64_t hash;
    uint32_t length;
    char key[LONGEST_LINE + LONGEST_FOLLOWER + 16 * (MOST_LINE_USES + 1)];
};

struct repeats {
    struct table table;
    struct arena arena;
    struct map copies; /* of the values in implied regions */
    struct line line;
};

struct op_reader {
    union {
        struct op_parser public;
        struct parser parser;
    };
    inf_context *context;
    inf_module *module;
    struct heap *heap;
    bool recover, refuses_unknown;
    const struct op_kind *broken_kind; /* NULL until an op has failed */
    const struct definition *module_definition;
    const struct name *default_dialect; /* may be NULL */
    uint32_t region_depth;
    uint32_t verbatim_depth; /* of the innermost region of a verbatim op, or zero */
    const char *next_eviction;
    struct names names;
    struct repeats repeats;
    VECTOR(inf_op *) postponed; /* ops whose result types wait for those of other values */
    VECTOR(struct deferred_location) deferred_locations;
    struct map deferred_numbers;      /* of those, by the alias's name */
    VECTOR(struct span) late_aliases; /* that verbatim ops name before they are defined */
    struct map verbatim_kinds;        /* by the kind that the registry has for the name */
    struct cached_kind kinds[KIND_CACHE_SIZE];
};

static inline struct op_reader *reader_of(struct op_parser *parser)
{
    return (struct op_reader *)parser;
}

static inline uint32_t offset_of(const struct op_reader *reader, const char *at)
{
    return (uint32_t)(at - reader->parser.source->text);
}

/* Where the `%` or `^` of a name stands. */
static inline const char *sigil_of(struct span name)
{
    return name.start - 1;
}

/* Whether reading goes on after the error that was just reported. */
static inline bool may_recover(const struct op_reader *reader)
{
    return reader->recover && !reader->heap->exhausted;
}

static inline bool in_verbatim_region(const struct op_reader *reader)
{
    return reader->region_depth && reader->region_depth == reader->verbatim_depth;
}

/* names.c */
struct value_scope scope_open(struct op_reader *reader);

/* Blocks that were named and never defined are an error, and are added to `region` as empty ones.
 * A NULL `region` is one that has been given up. */
bool scope_close(struct op_reader *reader, struct value_scope outer, inf_region *region);
bool define_values(struct op_reader *reader, struct span name, inf_value first, uint32_t count);
/* Whether defining the name would clash with a definition or capture a use. */
bool is_name_in_use(struct op_reader *reader, struct span name);

enum name_state {
    NAME_FREE,
    NAME_AWAITED, /* used, and yet to be defined */
    NAME_BOUND,
    NAME_BOUND_TO_GROUP,
};
enum name_state name_state(struct op_reader *reader, struct span name);

bool add_loose_name(struct op_reader *reader, struct loose_name loose);
void warn_of_loose_names(struct op_reader *reader);

/* Whether an earlier reading has found that the loose name at this place is a use. */
bool is_defined_later(const struct op_reader *reader, struct span name);

/* Sets an operand, now or when its name is defined. `type` is what the text says, or NULL. */
bool resolve_operand(struct op_reader *reader, inf_op *op, uint32_t operand, struct use use,
                     const inf_type *type);

/* The value that the use at `sigil` names, and where that use ends. Zero if it is no use of a name
 * that is in scope. A `#` counts only directly after the name. Reports nothing. */
inf_value peek_value(struct op_reader *reader, const char *sigil, const char **end);

/* Reports the names that were never defined, and gives their uses the value `substitute`. */
void report_undefined_values(struct op_reader *reader, inf_value substitute);

/* The block of that name in the current region, which is in no region until it is defined. */
inf_block *block_named(struct op_reader *reader, struct span name);
void names_release(struct op_reader *reader);

/* op_parser.c */
bool parse_operation(struct op_reader *reader, inf_block *block);

/* Now and then, lets the system drop the text before the cursor. */
void evict_source_read(struct op_reader *reader);

/* repeats.c: takes the op at the cursor, without its location, if one like it has been read. `*op`
 * is then NULL only when memory runs out. Otherwise, parse the op and pass it to remember_op. */
bool accept_repeated_op(struct op_reader *reader, uint32_t named_results, inf_op **op);
bool remember_op(struct op_reader *reader, const inf_op *op);
void repeats_release(struct op_reader *reader);

/* op_names.c: these read an op's name, in quotes or bare. The second gives a kind that has a
 * format, or else one without OP_REGISTERED for an op that is to be kept verbatim. */
const struct op_kind *parse_generic_op_name(struct op_reader *reader);
const struct op_kind *parse_custom_op_name(struct op_reader *reader);

/* The op that a definition declares under this spelling, or NULL. */
const struct op_kind *declared_op_named(struct op_reader *reader, struct span spelling);

/* A kind of the same name that is not registered. */
const struct op_kind *verbatim_kind(struct op_reader *reader, const struct op_kind *kind);

/* Adds to the error of the op that is named at `start`, if it is in an older spelling. */
void note_older_spelling(struct op_reader *reader, const char *start);

/* verbatim_parser.c: reads what follows the name at `start`. */
inf_op *parse_verbatim_op(struct op_reader *reader, const struct op_kind *kind, const char *start,
                          uint32_t result_count);
bool quote_late_aliases(struct op_reader *reader);

/* verbatim_types.c: types what verbatim ops define, once `block` has all the file's ops. */
bool type_verbatim_values(struct op_reader *reader, const inf_block *block);

/* region_parser.c: as parse_region, with the default dialect left as it is. */
bool parse_next_region(struct op_reader *reader, struct draft_part *part,
                       const struct argument_list *arguments);

/* Makes sure that the ops to come can use the scratch arena without going to the heap. */
bool reserve_scratch(struct op_reader *reader);

/* An optional `loc(...)`, for that key of the module's locations. A key of zero drops it. */
bool parse_trailing_location(struct op_reader *reader, uint32_t *number);
bool resolve_deferred_locations(struct op_reader *reader);

/* op_builder.c */
inf_op *create_op_at(struct op_reader *reader, const char *start, const struct op_kind *kind,
                     struct op_counts counts);
inf_op *build_from_draft(struct op_reader *reader, struct op_draft *draft);

/* omitted_types.c: the first types the op's untyped results, or leaves that to the second. */
bool infer_or_postpone(struct op_reader *reader, inf_op *op);
bool infer_postponed(struct op_reader *reader);

/* recovery.c: moves past the op or definition at `start`, which could not be read. */
void skip_broken_text(struct op_reader *reader, const char *start);

/* An op that stands for what could not be read. Its results fit every use. */
inf_op *create_broken_op(struct op_reader *reader, const char *start, uint32_t result_count);
bool is_broken_value(const struct op_reader *reader, inf_value value);

#endif
