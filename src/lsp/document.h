/* document.h - an open file, what the library made of it, and the answers about it.
 *
 * Each study of a document has a context of its own, so nothing of an old text outlives an edit.
 */
#ifndef LSP_DOCUMENT_H
#define LSP_DOCUMENT_H

#include "cli/solution.h"
#include "lsp/buffer.h"

/* A definition file that programs are read with, as it was last saved. */
struct dialect_file {
    char *path, *uri;
    struct buffer buffer;
};

struct dialect_files {
    struct dialect_file *items;
    size_t count;
};

/* A pass dump has many, and any other program is one. No analysis if the library could not get that
 * far. */
struct document_part {
    size_t start;
    inf_module *module;
    inf_analysis *analysis;
};

struct document {
    char *uri;
    char *path; /* or NULL */
    json_int_t version;
    bool is_definition;
    struct buffer buffer;
    const struct dialect_files *dialects;
    inf_unchecked unchecked;

    /* No context if the text has changed since it was studied. The module and the analysis are
     * those of the part in focus, if there is one. */
    struct solution study;
    size_t focus; /* where that part starts */
    struct document_part *parts;
    size_t part_count;
    bool is_dump, is_faultless;
};

/* Reads and solves the text. Returns its diagnostics. */
json_t *document_study(struct document *document);
void document_forget(struct document *document);

/* The document, with the part that holds the offset in focus. It owns nothing. */
struct document document_at(const struct document *document, size_t offset);

/* An edit that replaces the program with its refinement; or NULL. */
json_t *document_refinement(const struct document *document);

/* Moves the context's diagnostics to the list, in the protocol's form. In diagnostics.c. */
void take_diagnostics(const struct document *document, json_t *list);

/* Values of the protocol's SymbolKind. */
enum symbol_kind {
    SYMBOL_MODULE = 2,
    SYMBOL_CLASS = 5,
    SYMBOL_ENUM = 10,
    SYMBOL_INTERFACE = 11,
    SYMBOL_FUNCTION = 12,
    SYMBOL_VARIABLE = 13,
    SYMBOL_OPERATOR = 25,
};

/* Those that take a word give NULL if there is no answer. In program.c and hints.c. */
json_t *program_hover(const struct document *document, struct extent word);
json_t *program_definition(const struct document *document, struct extent word);
json_t *program_symbols(const struct document *document);
json_t *program_hints(const struct document *document, struct extent range);

/* Likewise for what the document, or else a dialect file, declares. In declarations.c. */
json_t *declaration_hover(const struct document *document, struct extent word);
json_t *declaration_definition(const struct document *document, struct extent word);
json_t *declaration_symbols(const struct document *document);

/* Where a value of the program is defined. */
size_t value_offset(const struct document *document, inf_value value);

/* Pieces of answers. */
json_t *location_in(const char *uri, const struct buffer *buffer, struct extent extent);
json_t *hover_over(const struct document *document, struct extent word, const char *markdown);

#endif
