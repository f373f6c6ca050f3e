/* reader.h - reading the text of one declaration: its tokens, its names and its rules.
 *
 * `take_` functions take something if it is there and are silent otherwise. `need_` and `read_`
 * functions report what is wrong and return false or NULL. A declaration that fails is abandoned
 * whole, so nothing restores the reader's state on the way out. Only src/definitions/ includes
 * this.
 */
#ifndef DEFINITIONS_READER_H
#define DEFINITIONS_READER_H

#include "definitions/catalog.h"
#include "type_syntax/scanner.h"

/* Lists that are searched in order are kept short. */
enum { MOST_NAMES = 1024 };

/* The text that follows a list of ops or keys is read again for each. */
enum { MOST_LISTED = 128 };

/* A name that stands for a local or, in a trait, for an argument. */
struct local_name {
    struct span name;
    const struct expression *argument;
    uint32_t local;
    bool is_size;
    const struct local_name *next;
};

/* What one run of an op's rule, a function or a method has. */
struct name_scope {
    const struct definition *definition; /* whose members are visible, or NULL */
    const struct local_name *patterns;   /* `$T` and `{M}`, which no block confines */
    uint32_t local_count;
    uint32_t name_uses; /* how often one of its names has been declared or read so far */
    uint32_t traits;    /* that its statements have given its op */
    bool has_self, is_op, is_function;
    bool is_closed; /* it cannot have locals, as a named constraint cannot */
    bool is_trial;  /* there is no op yet, so any name might be one of its members */
};

struct definition_reader {
    struct parser parser;
    inf_context *context;
    struct definition_scope *scope;
    struct definition_reader *outer;
    struct name_scope *names;
    const struct local_name *locals, *arguments;
    bool is_inheriting;  /* it indexes the text of a dialect that its scope extends */
    bool declares_sizes; /* in the braces of a pattern */
    bool in_constraint;  /* a `?` or `>` with no space before it ends the expression */
};

/* Tokens (reader.c). */

/* Starts at the declaration's body. Readers are closed in the reverse order of opening. */
bool reader_open(struct definition_reader *reader, inf_context *ctx,
                 const struct declaration *declaration);
void reader_close(struct definition_reader *reader);
void reader_seek(struct definition_reader *reader, const char *at);

static inline const char *cursor(const struct definition_reader *reader)
{
    return reader->parser.cursor;
}

/* What has been read since `start`. */
static inline struct span text_since(const struct definition_reader *reader, const char *start)
{
    return span_between(start, reader->parser.previous_end);
}

#define READER_NEW(reader, type) ARENA_NEW(&(reader)->context->arena, type)

/* A lasting copy of a list that SCRATCH_PUSH made. */
#define READER_KEEP(reader, list) \
    arena_copy(&(reader)->context->arena, (list).items, (list).count, sizeof *(list).items)

/* These report an error and return NULL, which serves as false too. */
void *fault(struct definition_reader *reader, const char *at, const char *format, ...)
    INF_PRINTF_LIKE(3);
void *expected(struct definition_reader *reader, const char *what);
void *expected_token(struct definition_reader *reader, const char *token);

/* "there is no WHAT 'word'", with the nearest of those offered and of the visible `kinds`. */
void *unknown(struct definition_reader *reader, const char *what, struct suggestion *suggestion,
              uint32_t kinds);

static inline bool continues_word(char character)
{
    return char_starts_identifier(character) || char_is_digit(character);
}

/* word ::= (letter | `_`) (letter | digit | `_`)*; a path is words joined by dots. */
struct span word_at(const struct definition_reader *reader, const char *start);
struct span path_at(const struct definition_reader *reader, const char *start);
void take_span(struct definition_reader *reader, struct span span);
bool need_word(struct definition_reader *reader, const char *what, struct span *word);
bool need_path(struct definition_reader *reader, const char *what, struct span *path);

/* A token is punctuation or a whole word. */
static inline bool at_token(const struct definition_reader *reader, const char *token)
{
    const char *at = cursor(reader);
    if (*at != *token || at_end(&reader->parser))
        return false;
    for (const char *wanted = token; *wanted; wanted++, at++)
        if (*at != *wanted)
            return false;
    return !(char_starts_identifier(*token) && continues_word(*at));
}

static inline bool take_token(struct definition_reader *reader, const char *token)
{
    if (!at_token(reader, token))
        return false;
    parser_advance(&reader->parser, cursor(reader) + strlen(token));
    return true;
}

static inline bool need_token(struct definition_reader *reader, const char *token)
{
    return take_token(reader, token) || expected_token(reader, token);
}

bool need_end(struct definition_reader *reader);

/* After an item of a list: takes a comma, or else needs `closer` to be next. */
bool need_separator(struct definition_reader *reader, const char *closer);

/* What stands between the quotes, as written. */
bool read_raw_string(struct definition_reader *reader, struct span *text);

/* Writes the character, escape or line break at `at` of a string, and returns its end. */
const char *decode_character(struct definition_reader *reader, const char *at, struct writer *out);
const struct name *read_plain_string(struct definition_reader *reader);

/* Looks ahead, past strings and whatever is in brackets, for `word`, one of the `stops` or a
 * bracket that closes. The end of the declaration if there is none. */
const char *scan_for(const struct definition_reader *reader, const char *word, const char *stops);

/* A target's name, which may also hold `-`. */
bool need_target_name(struct definition_reader *reader, struct span *name);

/* The name of an op, which must exist if its dialect is loaded. */
const struct name *read_op_name(struct definition_reader *reader);

/* The type that a word such as `i32` is. Silently NULL if it is none. */
const inf_type *scalar_type(inf_context *ctx, struct span word);

/* An MLIR attribute; `type`, unless NULL, is that of a number. */
const inf_attr *read_literal(struct definition_reader *reader, const inf_type *type);

/* Names (names.c). */

const struct local_name *binding_find(const struct local_name *bindings, struct span name);
struct local_name *binding_add(struct definition_reader *reader, const struct local_name **bindings,
                               struct span name);

/* Gives the name a new local of the set of names. */
struct local_name *declare_local(struct definition_reader *reader,
                                 const struct local_name **bindings, struct span name);

/* What a word, or a `$T`, that has just been read means in an expression. */
const struct expression *resolve_name(struct definition_reader *reader, struct span name);

/* The name of a member, or of a trait's parameter that stands for one, with one of `roles`. */
const struct member *read_member_name(struct definition_reader *reader, uint32_t roles,
                                      const char *what);

/* Expressions (expression_reader.c). */

struct expression_list {
    const struct expression **items;
    uint32_t count, capacity;
};

/* Its text runs from `start` to the last token taken. */
struct expression *expression_create(struct definition_reader *reader, enum expression_kind kind,
                                     const char *start);
const struct expression *read_expression(struct definition_reader *reader);

/* One with no operator outside brackets but a minus sign. */
const struct expression *read_cell(struct definition_reader *reader);

struct expression *expression_with(struct definition_reader *reader, enum expression_kind kind,
                                   const char *start, const struct expression *const *operands,
                                   uint32_t count);

/* What follows a constraint's `where`. */
const struct expression *read_predicate(struct definition_reader *reader);
const struct expression *read_integer(struct definition_reader *reader);

/* `(a, b)` as an EXPRESSION_LIST. */
const struct expression *read_tuple(struct definition_reader *reader);

/* Reads `(a, b)`, if it is there, as an EXPRESSION_LIST with an item for each parameter of
 * `callee` past the first `given`. */
const struct expression *read_arguments(struct definition_reader *reader, struct span name,
                                        const struct rule_function *callee, uint32_t given);

/* Statements and functions (statement_reader.c). */

struct statement *statement_create(struct definition_reader *reader, enum statement_kind kind,
                                   const char *start);

/* `a, b in LIST`, after a `for`. The names stay visible. */
bool read_loop_header(struct definition_reader *reader, struct statement *loop);

/* `items` are the other words that might stand here, for a suggestion; the list ends with NULL. */
struct statement *read_statement(struct definition_reader *reader, const char *const *items);

/* `{ ... }`. Appends at `tail`, and returns the new tail. */
const struct statement **read_block(struct definition_reader *reader,
                                    const struct statement **tail);

/* `(a, b...)`. Counts them in `function`, after any that it has, and binds them to its locals. */
bool read_parameters(struct definition_reader *reader, struct rule_function *function,
                     const struct local_name **parameters);

/* `= EXPRESSION` or a block. A method has `self`, and sees the members of `owner` if any. */
bool read_body(struct definition_reader *reader, struct rule_function *function,
               const struct local_name *parameters, bool is_method, const struct definition *owner);

/* Any of `since N` and `until N`, as a STATEMENT_VERSION. `member` is NULL for the op itself. */
struct statement *read_versions(struct definition_reader *reader, const struct member *member);

/* Whether the cursor is on the line of the last token. */
static inline bool on_same_line(const struct definition_reader *reader)
{
    const char *last = reader->parser.previous_end;
    return !at_end(&reader->parser) && !memchr(last, '\n', (size_t)(cursor(reader) - last));
}

/* The rows of a table, as the body of its function (table_reader.c). */
bool read_table(struct definition_reader *reader, struct rule_function *function);

/* A function of `self` alone that returns a predicate. */
const struct rule_function *read_where(struct definition_reader *reader);

/* Constraints (constraint_reader.c). */

/* ON_EITHER reads as ON_TYPE, but allows what only an attribute can meet. */
enum constraint_side { ON_TYPE, ON_ATTRIBUTE, ON_EITHER, SIDE_COUNT };

struct constraint *constraint_create(struct definition_reader *reader, enum constraint_kind kind,
                                     const char *start);
const struct constraint *read_constraint(struct definition_reader *reader,
                                         enum constraint_side side);

/* What follows `is`. */
const struct constraint *read_tested_constraint(struct definition_reader *reader);

/* A value of an attribute that meets `constraint`, written as a default is. */
const inf_attr *read_default(struct definition_reader *reader, const struct constraint *constraint);

/* Declarations (declarations.c). */

/* Reads it if nothing has yet. A function may still lack its body, and a type, attribute or
 * interface may be unfinished, since those can mention themselves. */
void *declaration_refer(inf_context *ctx, struct declaration *declaration);

/* Reads it, with all that it needs in order to run. `declaration` may be NULL. */
void *declaration_get(inf_context *ctx, struct declaration *declaration);

/* Of the functions that have been referred to so far. */
bool read_function_bodies(inf_context *ctx);

/* A named constraint, as it reads on that side. */
const struct constraint *named_constraint(struct definition_reader *user,
                                          struct declaration *declaration,
                                          enum constraint_side side, const char *use);

/* Each of these reads the body of one kind of declaration, and returns its result. */
typedef void *declaration_reader(struct definition_reader *reader, struct declaration *declaration);
declaration_reader read_op, read_variant, read_trait, read_dialect;      /* op_reader.c */
declaration_reader read_type_definition, read_interface, read_implement; /* type_reader.c */
declaration_reader read_amendment;                                       /* inheritance.c */
declaration_reader read_target;                                          /* target_reader.c */

/* `!toy.stream` or `#toy.layout`. Its members may be used only if the second function agrees. */
const struct definition *read_type_name(struct definition_reader *reader);
bool type_need_members(struct definition_reader *reader, const struct definition *definition,
                       const char *at);

/* Reports a method, called in a user's file, that no interface in sight has. */
bool check_method_name(struct definition_reader *reader, struct span name);

/* Whether it has an `implements` of the prelude's interface of that name. */
const struct implementation *
definition_implements(inf_context *ctx, const struct definition *definition, const char *interface);

/* As the scope `user`, which may be NULL, sees it. */
struct declaration *find_target(inf_context *ctx, struct definition_scope *user, struct span name);

/* As registry_target_rule, but with an empty rule where the target asks nothing. */
const struct definition *target_rule(inf_context *ctx, const struct target *target,
                                     const struct definition *op);

#endif
