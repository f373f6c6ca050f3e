/* program.c - what a name in a program stands for: hover, go to definition, and the outline. */
#include "lsp/document.h"
#include "lsp/words.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_SYMBOL_PATH = 64 };

struct word_search {
    const struct document *document;
    struct extent word;
    const inf_op *op; /* the last that starts before the word */
    inf_value value;  /* the one that the word defines or uses */
};

static size_t op_offset(const struct document *document, const inf_op *op)
{
    const inf_module *module = document->study.module;
    return buffer_offset(&document->buffer, inf_op_line(module, op), inf_op_column(module, op));
}

/* `%3` and `%3#0` are one value. */
static bool same_value_name(const char *one, const char *other)
{
    while (*one && *one == *other)
        one++, other++;
    return (!*one && !*other) || (!*one && !strcmp(other, "#0")) || (!*other && !strcmp(one, "#0"));
}

static void consider_definition(void *user, inf_value value)
{
    struct word_search *search = user;
    if (!search->value && value_offset(search->document, value) == search->word.start)
        search->value = value;
}

static void consider_op(void *user, const inf_op *op)
{
    struct word_search *search = user;
    const struct document *document = search->document;
    size_t offset = op_offset(document, op);
    if (offset > search->word.start || (search->op && offset < op_offset(document, search->op)))
        return;
    search->op = op;
}

static void search_scope(void *user, const inf_op *scope)
{
    struct word_search *search = user;
    consider_op(search, scope);
    visit_scope(&search->document->study, scope,
                (struct visitor){consider_op, consider_definition, search});
}

/* An operand may be written after its op's regions, so the ops around the nearest are tried too. */
static inf_value find_operand(const struct word_search *search, const char *name)
{
    for (const inf_op *op = search->op; op; op = inf_op_parent(op))
        for (size_t i = 0; i < inf_op_operand_count(op); i++) {
            inf_value operand = inf_op_operand(op, i);
            if (same_value_name(name_of_value(&search->document->study, operand), name))
                return operand;
        }
    return 0;
}

static struct word_search look_up(const struct document *document, struct extent word)
{
    struct word_search search = {.document = document, .word = word};
    if (document->study.module)
        visit_scopes(&document->study, (struct visitor){.op = search_scope, .user = &search});
    char *name = buffer_text(&document->buffer, word);
    if (!search.value)
        search.value = find_operand(&search, name);
    free(name);
    return search;
}

static const inf_op *symbol_in(const struct document *document, const inf_op *table,
                               struct extent word)
{
    size_t quotes = word.end - word.start > 2 && document->buffer.text[word.start + 1] == '"';
    char *name =
        buffer_text(&document->buffer, (struct extent){word.start + 1 + quotes, word.end - quotes});
    const inf_op *op = inf_module_find_symbol(document->study.module, table, name);
    free(name);
    return op;
}

/* reference ::= symbol (`::` symbol)*, which is read backwards from the word. */
static const inf_op *find_symbol(const struct document *document, const inf_op *user,
                                 struct extent word, unsigned depth)
{
    const char *text = document->buffer.text;
    if (text[word.start] != '@' || depth == DEEPEST_SYMBOL_PATH)
        return NULL;
    if (word.start > 2 && after_prefix(text + word.start - 2, "::")) {
        struct extent outer = word_under(&document->buffer, word.start - 3);
        const inf_op *table = find_symbol(document, user, outer, depth + 1);
        return table ? symbol_in(document, table, word) : NULL;
    }
    const inf_op *found = NULL;
    for (const inf_op *table = user; table && !found; table = inf_op_parent(table))
        found = symbol_in(document, table, word);
    return found;
}

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* alias ::= (`!` | `#`) name `=`, at the start of a line */
static bool find_alias(const struct document *document, struct extent word, struct extent *alias)
{
    const struct buffer *buffer = &document->buffer;
    size_t length = word.end - word.start;
    for (size_t i = buffer_line(buffer, document->focus); i < buffer->line_count; i++) {
        size_t start =
            buffer->lines[i] + strspn(buffer->text + buffer->lines[i], " \t" BYTE_ORDER_MARK);
        *alias = (struct extent){start, start + length};
        if (strncmp(buffer->text + start, buffer->text + word.start, length) == 0 &&
            alias->end < buffer->length &&
            buffer->text[alias->end + strspn(buffer->text + alias->end, " \t")] == '=')
            return true;
    }
    return false;
}

/* An op that is only implied has the place of some earlier text. */
static struct extent op_extent(const struct document *document, const inf_op *op)
{
    const inf_op *next = inf_op_next(op);
    size_t start = op_offset(document, op), limit = 0;
    if (next)
        limit = inf_op_result_count(next) ? value_offset(document, inf_op_result(next, 0))
                                          : op_offset(document, next);
    return construct_from(&document->buffer, start,
                          limit > start ? limit : document->buffer.length);
}

json_t *program_definition(const struct document *document, struct extent word)
{
    const struct buffer *buffer = &document->buffer;
    char sigil = buffer->text[word.start];
    struct word_search search = look_up(document, word);
    const inf_op *symbol = find_symbol(document, search.op, word, 0);
    struct extent target;
    if (sigil == '%' && search.value)
        target = word_from(buffer, value_offset(document, search.value));
    else if (symbol)
        target = word_with_sigil(buffer, op_extent(document, symbol), '@');
    else if ((sigil != '!' && sigil != '#') || !find_alias(document, word, &target))
        return declaration_definition(document, word);
    return location_in(document->uri, buffer, target);
}

/* Types and names are full of characters that Markdown gives a meaning to. */
static void write_step(const struct document *document, const inf_diagnostic *step, FILE *out)
{
    const char *file = inf_diagnostic_file(step);
    fputs("\n- ", out);
    if (file && strcmp(file, document->uri) == 0)
        fprintf(out, "line %u: ", inf_diagnostic_line(step));
    for (const char *at = inf_diagnostic_message(step); *at; at++)
        fprintf(out, strchr("\\`*_<[&~", *at) ? "\\%c" : "%c", *at);
}

static void write_explanation(const struct document *document, inf_value value, FILE *out)
{
    const struct solution *study = &document->study;
    fprintf(out, "```mlir\n%s : %s\n```\n", name_of_value(study, value),
            study->analysis ? inferred_text(study, value)
                            : text_of_type(study, inf_value_type(study->module, value)));
    if (study->analysis && inf_analysis_explain(study->analysis, value))
        for (size_t i = 0; i < inf_context_diagnostic_count(study->context); i++)
            for (const inf_diagnostic *step =
                     inf_diagnostic_first_note(inf_context_diagnostic(study->context, i));
                 step; step = inf_diagnostic_next_note(step))
                write_step(document, step, out);
    inf_context_clear_diagnostics(study->context);
}

json_t *program_hover(const struct document *document, struct extent word)
{
    if (document->buffer.text[word.start] != '%')
        return declaration_hover(document, word);
    inf_value value = look_up(document, word).value;
    if (!value)
        return NULL;
    char *text = NULL;
    size_t length;
    FILE *out = must_have(open_memstream(&text, &length));
    write_explanation(document, value, out);
    json_t *hover = fclose(out) == 0 ? hover_over(document, word, text) : NULL;
    free(text);
    return hover;
}

static void add_symbols(const struct document *document, const inf_op *op, json_t *list);

static void add_inner_symbols(const struct document *document, const inf_op *op, json_t *list)
{
    for (size_t i = 0; i < inf_op_region_count(op); i++)
        for (const inf_block *block = inf_region_first_block(inf_op_region(op, i)); block;
             block = inf_block_next(block))
            for (const inf_op *inner = inf_block_first_op(block); inner; inner = inf_op_next(inner))
                add_symbols(document, inner, list);
}

static void add_symbols(const struct document *document, const inf_op *op, json_t *list)
{
    if (!inf_op_symbol(op)) {
        add_inner_symbols(document, op, list);
        return;
    }
    const struct buffer *buffer = &document->buffer;
    struct extent extent = op_extent(document, op);
    enum symbol_kind kind = inf_op_is_function(op)    ? SYMBOL_FUNCTION
                            : inf_op_region_count(op) ? SYMBOL_MODULE
                                                      : SYMBOL_VARIABLE;
    json_t *children = json_array();
    add_inner_symbols(document, op, children);
    json_array_append_new(list,
                          json_pack("{ss+ ss si so so so}", "name", "@", inf_op_symbol(op),
                                    "detail", inf_op_name(op), "kind", kind, "range",
                                    buffer_range(buffer, extent), "selectionRange",
                                    buffer_range(buffer, word_with_sigil(buffer, extent, '@')),
                                    "children", children));
}

json_t *program_symbols(const struct document *document)
{
    json_t *list = json_array();
    for (size_t i = 0; i < document->part_count; i++) {
        struct document part = document_at(document, document->parts[i].start);
        add_symbols(&part, inf_module_root(part.study.module), list);
    }
    return list;
}
