/* op_names.c - from the spelling of an op's name to its kind, and what to say when there is none.
 */
#include "op_syntax/reader.h"

#include "definitions/registry.h"
#include "type_syntax/scanner.h"
#include "verifier/counts.h"
#include "verifier/older_spellings.h"

/* Names differ most at their ends. */
static struct cached_kind *cache_slot(struct op_reader *reader, struct span spelling)
{
    uint64_t tail = 0;
    if (spelling.length >= sizeof tail)
        memcpy(&tail, spelling.start + spelling.length - sizeof tail, sizeof tail);
    else
        memcpy(&tail, spelling.start, spelling.length);
    return &reader->kinds[hash_word(spelling.length, tail) % KIND_CACHE_SIZE];
}

static const struct op_kind *look_up(struct op_reader *reader, const struct name *dialect,
                                     struct span spelling)
{
    if (!dialect)
        return registry_op(reader->context, spelling);
    size_t length = dialect->length + 1 + spelling.length;
    char *name = arena_allocate(&reader->parser.scratch, length);
    if (!name)
        return NULL;
    memcpy(name, dialect->text, dialect->length);
    name[dialect->length] = '.';
    memcpy(name + dialect->length + 1, spelling.start, spelling.length);
    return registry_op(reader->context, (struct span){name, length});
}

/* `dialect` is the prefix that the spelling leaves out, or NULL. */
static inline const struct op_kind *find_kind(struct op_reader *reader, const struct name *dialect,
                                              struct span spelling)
{
    struct cached_kind *slot = cache_slot(reader, spelling);
    if (slot->default_dialect == dialect && span_equals(slot->spelling, spelling))
        return slot->kind;
    const struct op_kind *kind = look_up(reader, dialect, spelling);
    if (kind) {
        const char *end = kind->name->text + kind->name->length;
        *slot = (struct cached_kind){span_between(end - spelling.length, end), dialect, kind};
    }
    return kind;
}

const struct op_kind *parse_generic_op_name(struct op_reader *reader)
{
    const char *start = reader->parser.cursor;
    struct span name;
    if (!parse_string(&reader->parser, &name))
        return NULL;
    if (name.length && !memchr(name.start, '\0', name.length))
        return find_kind(reader, NULL, name);
    parse_error(&reader->parser, start, E_SYNTAX, "the name of an op cannot %s",
                name.length ? "hold a NUL" : "be empty");
    return NULL;
}

/* The other format that begins with this word, or NULL. */
static const char *foreign_language(struct span word)
{
    static const struct {
        const char *word, *language;
    } languages[] = {
        {"HloModule", "XLA's HLO text"}, {"ENTRY", "XLA's HLO text"},
        {"ir_version", "an ONNX model"}, {"graph", "an ONNX or TorchScript graph"},
        {"define", "LLVM IR"},           {"source_filename", "LLVM IR"},
    };
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (span_is(word, languages[i].word))
            return languages[i].language;
    return NULL;
}

static void consider_mnemonic(void *suggestion, struct span name)
{
    const char *start = name.start + dialect_prefix(name).length + 1;
    suggestion_consider(suggestion, span_between(start, name.start + name.length));
}

/* For an error at the top level, unless a note has already said what the text is. */
static void guess_at_text(struct op_reader *reader, const char *at, const char *language)
{
    struct diagnostics *diagnostics = &reader->context->diagnostics;
    struct place place = parser_place(&reader->parser, at);
    if (reader->region_depth || diagnostics_mark(diagnostics).last_note)
        return;
    if (language)
        report_note(diagnostics, place, "this looks like %s, which must first be converted to MLIR",
                    language);
    else
        report_note(diagnostics, place, "if this is a line of a log, remove it");
}

/* Logs begin their lines with a time or a `[`, and ONNX's text form has its header in `<...>`. */
static void report_stray_token(struct op_reader *reader)
{
    struct parser ahead = reader->parser;
    const char *at = ahead.cursor;
    const char *language =
        accept_char(&ahead, '<') ? foreign_language(peek_identifier(&ahead)) : NULL;
    parse_expected(&reader->parser, "an op");
    if (language || char_is_digit(*at) || *at == '[')
        guess_at_text(reader, at, language);
}

/* A word with no dialect before it is most often not meant as an op at all. */
static void report_stray_word(struct op_reader *reader, struct span word)
{
    struct diagnostics *diagnostics = &reader->context->diagnostics;
    const char *language = reader->region_depth ? NULL : foreign_language(word);
    struct suggestion suggestion = {.word = word};
    if (reader->default_dialect && !language)
        registry_each(reader->context, name_span(reader->default_dialect), SUBJECT_OP,
                      consider_mnemonic, &suggestion);
    parse_error(&reader->parser, word.start, E_UNKNOWN_OP,
                "expected an op such as 'dialect.name', found '%.*s'", SPAN_ARGUMENTS(word));
    report_suggestion(diagnostics, &suggestion);
    if (!is_older_op_name(word))
        guess_at_text(reader, word.start, language);
}

/* As `model.mlir:4:8: error` or `jax.errors.TracerError: ...` does. */
static bool starts_diagnostic(const struct op_reader *reader, struct span word)
{
    const char *end = word.start + word.length;
    return end[0] == ':' && (char_is_digit(end[1]) || !reader->region_depth);
}

static void report_missing_syntax(struct op_reader *reader, struct span spelling,
                                  const struct op_kind *kind)
{
    struct place place = parser_place(&reader->parser, spelling.start);
    struct span dialect = dialect_prefix(spelling);
    if (kind->traits & OP_REGISTERED) {
        parse_error(&reader->parser, spelling.start, E_SYNTAX,
                    "'%s' has only the generic form, with its name in quotes", kind->name->text);
    } else if (dialect.length == spelling.length || starts_diagnostic(reader, spelling)) {
        report_stray_word(reader, spelling);
    } else if (registry_dialect(reader->context, dialect)) {
        report_unknown_op(reader->context, place, spelling);
    } else {
        parse_error(&reader->parser, spelling.start, E_UNKNOWN_OP,
                    "cannot read the custom syntax of '%.*s': the dialect '%.*s' is not loaded",
                    SPAN_ARGUMENTS(spelling), SPAN_ARGUMENTS(dialect));
        struct suggestion suggestion = suggest_dialect_of(reader->context, spelling);
        report_suggestion(&reader->context->diagnostics, &suggestion);
        if (!is_older_op_name(spelling))
            report_note(&reader->context->diagnostics, place,
                        "print the file with --mlir-print-op-generic, or define the dialect and "
                        "load it with --dialect FILE");
    }
}

static inline const struct op_kind *find_custom_kind(struct op_reader *reader, struct span spelling)
{
    bool has_prefix = memchr(spelling.start, '.', spelling.length);
    return find_kind(reader, has_prefix ? NULL : reader->default_dialect, spelling);
}

const struct op_kind *declared_op_named(struct op_reader *reader, struct span spelling)
{
    const struct op_kind *kind = find_custom_kind(reader, spelling);
    bool is_declared =
        kind && kind->traits & OP_REGISTERED && !op_kind_definition(kind)->is_wildcard;
    return is_declared ? kind : NULL;
}

const struct op_kind *verbatim_kind(struct op_reader *reader, const struct op_kind *kind)
{
    union map_value *known = map_entry(reader->heap, &reader->verbatim_kinds, pointer_key(kind));
    if (known && !known->constant)
        known->constant = kind->traits & OP_REGISTERED
                              ? arena_copy(&reader->context->arena,
                                           &(struct op_kind){.name = kind->name}, 1, sizeof *kind)
                              : kind;
    return known ? known->constant : NULL;
}

/* One slip of the keys from a dialect that has such an op. Real dialects are often named after
 * another with a letter before it, as `lmhlo` is, and short names are all near each other. */
static bool has_misspelt_prefix(inf_context *ctx, struct span name)
{
    enum { SHORTEST_TOLD = 3 };
    struct suggestion suggestion = suggest_dialect_of(ctx, name);
    return suggestion.best.length && suggestion.distance <= 1 &&
           suggestion.word.length >= SHORTEST_TOLD &&
           (*suggestion.best.start | 0x20) == (*name.start | 0x20);
}

/* For an op that has no format. */
static bool may_keep_verbatim(struct op_reader *reader, struct span spelling,
                              const struct op_kind *kind)
{
    if (reader->refuses_unknown || starts_diagnostic(reader, spelling))
        return false;
    if (kind->traits & OP_REGISTERED)
        return op_kind_definition(kind)->is_wildcard ||
               op_kind_definition(kind)->dialect->is_partial;
    struct span prefix = dialect_prefix(spelling);
    if (prefix.length == spelling.length)
        return in_verbatim_region(reader);
    if (map_get(&reader->verbatim_kinds, pointer_key(kind)).constant)
        return true;
    const struct dialect *dialect = registry_dialect(reader->context, prefix);
    return dialect ? dialect->is_open
                   : !is_older_op_name(spelling) && !has_misspelt_prefix(reader->context, spelling);
}

/* The op's text is taken to end with the line that has its first `:`. */
void note_older_spelling(struct op_reader *reader, const char *start)
{
    enum { LONGEST_TEXT = 4096 };
    const char *name = start + (*start == '"'), *end = start;
    bool has_colon = false;
    for (; end < reader->parser.end && end - start < LONGEST_TEXT && !(has_colon && *end == '\n');
         end++)
        has_colon |= *end == ':';
    note_older_text(reader->context, parser_place(&reader->parser, start),
                    span_between(name, identifier_end(name)), span_between(start, end));
}

const struct op_kind *parse_custom_op_name(struct op_reader *reader)
{
    struct span spelling;
    if (!accept_identifier(&reader->parser, &spelling)) {
        report_stray_token(reader);
        return NULL;
    }
    const struct op_kind *kind = find_custom_kind(reader, spelling);
    if (!kind || (kind->traits & OP_REGISTERED && op_kind_definition(kind)->format))
        return kind;
    if (may_keep_verbatim(reader, spelling, kind))
        return verbatim_kind(reader, kind);
    report_missing_syntax(reader, spelling, kind);
    return NULL;
}
