/* spelling.c - guessing where a type or attribute ends, and the table of known texts. */
#include "type_syntax/spelling.h"

#include "type_syntax/blocks.h"
#include "type_syntax/scanner.h"

enum { LONGEST_SPELLING = 512, MOST_COLLECTIONS = 4096 };

/* No text is guessed to be both a type and an attribute, so they share a table. */
struct known_spelling {
    const void *meaning;
    uint32_t length;
    bool uses_aliases;
    char text[];
};

/* Just past the `close` that matches the `open` at `at`; NULL if it is far away. */
static inline const char *bracket_end(const struct parser *parser, const char *at, char open,
                                      char close)
{
    const char *stop = parser->end - at > LONGEST_SPELLING ? at + LONGEST_SPELLING : parser->end;
    unsigned depth = 1;
    for (at++; at < stop; at += BLOCK) {
        for (unsigned found = find_in_block(at, open, close); found; found &= found - 1) {
            const char *bracket = at + __builtin_ctz(found);
            if (*bracket == open)
                depth++;
            else if (bracket[-1] != '-' && --depth == 0)
                return bracket < stop ? bracket + 1 : NULL;
        }
    }
    return NULL;
}

/* The end of `word`, `word<...>`, `!name<...>` or `#name<...>`. */
static inline const char *word_end(const struct parser *parser, const char *at)
{
    bool has_sigil = *at == '!' || *at == '#';
    const char *end = memcmp(at, "tensor<", 7) == 0 ? at + 6 : identifier_end(at + has_sigil);
    if (*end == '<')
        return bracket_end(parser, end, '<', '>');
    return has_sigil || end == at ? NULL : end;
}

static const char *function_type_end(const struct parser *parser, const char *at)
{
    at = bracket_end(parser, at, '(', ')');
    if (!at || memcmp(at, " -> ", 4) != 0)
        return NULL;
    return at[4] == '(' ? bracket_end(parser, at + 4, '(', ')') : word_end(parser, at + 4);
}

static bool spelling_matches(const void *item, const void *key)
{
    const struct known_spelling *known = item;
    return span_equals((struct span){known->text, known->length}, *(const struct span *)key);
}

static inline const void *accept_known(struct parser *parser, const struct table *table,
                                       const char *end, struct spelling *guess)
{
    if (!end) {
        *guess = (struct spelling){0};
        return NULL;
    }
    struct span text = span_between(parser->cursor, end);
    uint64_t hash = hash_bytes(text.start, text.length);
    const struct known_spelling *known = table_find(table, hash, spelling_matches, &text);
    if (!known) {
        *guess = (struct spelling){text, hash, parser->alias_uses, parser->unrepeatable_uses};
        return NULL;
    }
    parser->alias_uses += known->uses_aliases;
    parser_advance(parser, end);
    return known->meaning;
}

/* Whether the text can only be an attribute: `#...`, `array<...>` or `affine_map<...>`. */
static bool spells_attribute(const char *at)
{
    return *at == '#' || *at == 'a';
}

const inf_type *accept_known_type(struct parser *parser, struct spelling *guess)
{
    const char *at = parser->cursor;
    const char *end = *at == '('             ? function_type_end(parser, at)
                      : spells_attribute(at) ? NULL
                                             : word_end(parser, at);
    return accept_known(parser, &parser->context->spellings, end, guess);
}

const inf_attr *accept_known_attribute(struct parser *parser, struct spelling *guess)
{
    const char *at = parser->cursor;
    const char *end = spells_attribute(at) ? word_end(parser, at) : NULL;
    return accept_known(parser, &parser->context->spellings, end, guess);
}

const inf_attr *accept_known_collection(struct parser *parser, struct spelling *guess)
{
    const char *at = parser->cursor;
    const char *end =
        *at == '[' ? bracket_end(parser, at, '[', ']') : bracket_end(parser, at, '{', '}');
    return accept_known(parser, &parser->spellings, end, guess);
}

bool remember_spelling(struct parser *parser, const struct spelling *guess, const void *meaning)
{
    struct span text = guess->text;
    if (!meaning || !text.length || parser->previous_end != text.start + text.length ||
        parser->unrepeatable_uses != guess->unrepeatable_uses || parser->context->caches_nothing)
        return meaning;
    bool is_collection = *text.start == '[' || *text.start == '{';
    bool uses_aliases = parser->alias_uses != guess->alias_uses;
    if (is_collection ? parser->spellings.count >= MOST_COLLECTIONS : uses_aliases)
        return true;
    inf_context *ctx = parser->context;
    struct known_spelling *known = arena_allocate(
        is_collection ? &parser->spelling_arena : &ctx->arena, sizeof *known + text.length);
    if (!known)
        return false;
    known->meaning = meaning;
    known->length = (uint32_t)text.length;
    known->uses_aliases = uses_aliases;
    memcpy(known->text, text.start, text.length);
    return table_insert(&ctx->heap, is_collection ? &parser->spellings : &ctx->spellings,
                        guess->hash, known);
}
