/* parser.h - reading MLIR's tokens, types and attributes.
 *
 * MLIR's tokens depend on their context (`4x8xf32` is five), so there is no token stream: the
 * parser looks at characters, and the cursor always rests on the first one of the next token.
 *
 * `accept_` functions take something if it is there and are silent otherwise. `expect_` and
 * `parse_` functions report what is missing and return false or NULL.
 */
#ifndef TYPE_SYNTAX_PARSER_H
#define TYPE_SYNTAX_PARSER_H

#include "types/attr.h"

/* The aliases that opaque text names; see quotations.c. */
struct quotations {
    VECTOR(struct alias_record) records;
    VECTOR(struct alias_use) uses;
    struct map numbers;              /* of the records, counting from 1 */
    bool in_definition, in_location; /* of an alias; of an op or an argument */
};

struct parser {
    inf_context *context;
    struct source *source;
    const char *cursor, *end;
    const char *previous_end; /* of the last token taken */
    uint32_t depth;
    uint32_t alias_uses;        /* these two only count up; see spelling.h */
    uint32_t unrepeatable_uses; /* of text that must be read each time that it occurs */
    uint64_t expansion;         /* the parts that have been charged; see expansion.c */
    struct arena scratch;       /* for whoever parses; the op parser rewinds it after each op */
    struct map type_aliases, attr_aliases; /* by name */
    struct map distinct;                   /* by the number that the text gives, plus one */
    struct quotations quotations;
    VECTOR(struct quoted_distinct) quoted_distincts;
    struct table spellings; /* of arrays and dictionaries */
    struct arena spelling_arena;
};

/* Reads the bytes of `source` from `begin` up to `end`. What follows them must end any token. */
void parser_start(struct parser *parser, inf_context *ctx, struct source *source, uint32_t begin,
                  uint32_t end);
void parser_release(struct parser *parser);

void parser_skip_trivia(struct parser *parser);

/* Ends a token at `end`, and moves to the next. */
static inline void parser_advance(struct parser *parser, const char *end)
{
    parser->previous_end = end;
    parser->cursor = end + (*end == ' ');
    if ((unsigned char)*parser->cursor <= ' ' || *parser->cursor == '/')
        parser_skip_trivia(parser);
}

static inline struct place parser_place(const struct parser *parser, const char *at)
{
    return (struct place){parser->source, .offset = (uint32_t)(at - parser->source->text)};
}

static inline bool at_end(const struct parser *parser)
{
    return parser->cursor >= parser->end;
}

static inline bool at_char(const struct parser *parser, char character)
{
    return *parser->cursor == character;
}

static inline bool accept_char(struct parser *parser, char character)
{
    if (*parser->cursor != character)
        return false;
    parser_advance(parser, parser->cursor + 1);
    return true;
}

/* All return false. The second says "expected WHAT, found ...", at the place where MLIR would:
 * the end of the last token if the next is on a later line. */
RARE bool parse_error(struct parser *parser, const char *at, enum code code, const char *format,
                      ...) INF_PRINTF_LIKE(4);
RARE bool parse_expected(struct parser *parser, const char *what);
RARE bool parse_expected_char(struct parser *parser, char character);

static inline bool expect_char(struct parser *parser, char character)
{
    return accept_char(parser, character) || parse_expected_char(parser, character);
}

/* Punctuation of any length, such as `->`, or a whole keyword. */
bool at_literal(const struct parser *parser, const char *literal);
bool accept_literal(struct parser *parser, const char *literal);
bool expect_literal(struct parser *parser, const char *literal);

/* bare-id ::= (letter | `_`) (letter | digit | `_` | `$` | `.`)*; empty if there is none. */
struct span peek_identifier(const struct parser *parser);
bool accept_identifier(struct parser *parser, struct span *identifier);

/* A sigil (`%`, `^`, `#`, `!`) and its suffix-id; `name` leaves the sigil out. */
bool parse_sigil_name(struct parser *parser, char sigil, struct span *name);

/* The string's contents, unescaped: a span of the source, or of the scratch arena. */
bool parse_string(struct parser *parser, struct span *contents);
const struct name *parse_identifier_or_string(struct parser *parser);

/* `@name` or `@"name"`. */
const struct name *parse_symbol_name(struct parser *parser);

/* Decimal or hexadecimal, with an optional minus sign. */
bool at_integer(const struct parser *parser);
bool parse_integer(struct parser *parser, int64_t *integer);

/* Bound the recursion. A successful enter is paired with a leave. */
bool parser_enter(struct parser *parser);
void parser_leave(struct parser *parser);

/* Lists in the scratch arena, empty when zeroed. */
struct attribute_list {
    const inf_attr **items;
    uint32_t count, capacity;
};

struct type_list {
    const inf_type **items;
    uint32_t count, capacity;
};

/* Both make room in a full list like that, the first only if it has items. `items` is the address
 * of its pointer. */
bool scratch_double(struct parser *parser, void *items, uint32_t *capacity, size_t item_size);

static inline bool scratch_grow(struct parser *parser, void *items, uint32_t *capacity,
                                size_t item_size)
{
    enum { FIRST_CAPACITY = 8 };
    if (*capacity)
        return scratch_double(parser, items, capacity, item_size);
    void *block = arena_allocate(&parser->scratch, FIRST_CAPACITY * item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = FIRST_CAPACITY;
    return true;
}

#define SCRATCH_PUSH(parser, list, ...)                                                   \
    (((list)->count < (list)->capacity ||                                                 \
      scratch_grow(parser, &(list)->items, &(list)->capacity, sizeof(*(list)->items))) && \
     ((list)->items[(list)->count] = (__VA_ARGS__), (list)->count++, true))

bool at_type(const struct parser *parser);
const inf_type *parse_type(struct parser *parser);

/* Fills in the integer or float type that `word` names, if any. Its width may be past the limit. */
bool describe_scalar(struct span word, inf_type *scalar);

/* These append: one or more types with commas between; and what follows a function type's `->`. */
bool parse_type_list(struct parser *parser, struct type_list *types);
bool parse_result_types(struct parser *parser, struct type_list *types);

/* Sets the lists to the parts of a type that was read at `at`, or reports that it is no function
 * type. A NULL type is passed on. */
bool split_function_type(struct parser *parser, const char *at, const inf_type *type,
                         struct type_list *inputs, struct type_list *results);

/* `4`, `?` or `{n}`. */
bool parse_extent(struct parser *parser, inf_size *size);

/* `4x?x{n}x`, or `*x` for UNRANKED; without `trailing_x`, `4x?x{n}`. Room for LIMIT_RANK sizes. */
bool parse_dimensions(struct parser *parser, bool trailing_x, int32_t *rank, inf_size *sizes);

/* What stands in the braces of a symbolic size; and comparisons of such, joined by `and`, `or`. */
bool parse_size(struct parser *parser, inf_size *size);
bool parse_condition(struct parser *parser, inf_size *condition);

bool at_attribute(const struct parser *parser);
const inf_attr *parse_attribute(struct parser *parser);

/* The attribute, or the type as one, that all of the text spells; or NULL. Reports nothing. */
const inf_attr *attribute_spelt(inf_context *ctx, struct span text);

/* As parse_attribute, but a number, string or elements literal has `type` and no `: type`. */
const inf_attr *parse_attribute_of_type(struct parser *parser, const inf_type *type);

/* `{name = value, flag}`. */
const inf_attr *parse_dictionary(struct parser *parser);

/* What stands inside `loc(...)`. */
const inf_attr *parse_location(struct parser *parser);

/* What `fused<metadata>[locations]` reads as, which may be just one of them. `metadata` may be
 * NULL. */
const inf_attr *fused_location(struct parser *parser, const inf_attr *metadata,
                               const inf_attr *const *locations, uint32_t count);

/* At `#name =` or `!name =`: reads the definition of an alias. */
bool parse_alias_definition(struct parser *parser);

/* Once all is read: the aliases that must keep their names, each after those that it mentions. */
const struct quoted_alias *take_quoted_aliases(struct parser *parser, struct arena *arena,
                                               uint32_t *count);

/* What stands inside `affine_map<...>`. */
const inf_attr *parse_affine_map_body(struct parser *parser);

/* Reads one leaf of an affine expression that is not a number, such as `d0` or `symbol(%n)`. */
typedef const inf_attr *affine_leaf_parser(struct parser *parser, void *user);
const inf_attr *parse_affine_expression(struct parser *parser, affine_leaf_parser *parse_leaf,
                                        void *user);

#endif
