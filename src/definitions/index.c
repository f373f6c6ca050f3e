/* index.c - finding a file's declarations by their first columns, reading only their names. */
#include "definitions/reader.h"

static const struct {
    const char *word;
    enum declaration_kind kind;
} keywords[] = {
    {"def", DECLARATION_FUNCTION},
    {"table", DECLARATION_FUNCTION},
    {"op", DECLARATION_OP},
    {"constraint", DECLARATION_CONSTRAINT},
    {"trait", DECLARATION_TRAIT},
    {"enum", DECLARATION_ENUM},
    {"flags", DECLARATION_ENUM},
    {"interface", DECLARATION_INTERFACE},
    {"type", DECLARATION_TYPE},
    {"attribute", DECLARATION_ATTRIBUTE},
    {"variant", DECLARATION_VARIANT},
    {"target", DECLARATION_TARGET},
    {"implement", DECLARATION_IMPLEMENT},
    {"dialect", DECLARATION_DIALECT},
    {"use", DECLARATION_USE},
};

/* The start of the first declaration on a later line than `at`. */
static const char *next_declaration(const char *at, const char *end)
{
    while ((at = memchr(at, '\n', (size_t)(end - at))))
        if (char_starts_identifier(*++at))
            return at;
    return end;
}

static bool read_keyword(struct definition_reader *reader, struct declaration *declaration)
{
    declaration->is_extern = take_token(reader, "extern");
    if (declaration->is_extern && !reader->scope->bundled && !at_token(reader, "def"))
        return expected(reader, "'def'");
    declaration->is_extension = reader->scope->bundled && take_token(reader, "extend");
    if (declaration->is_extension || (reader->scope->bundled && take_token(reader, "amend"))) {
        declaration->kind = declaration->is_extension ? DECLARATION_USE : DECLARATION_AMENDMENT;
        return true;
    }
    declaration->is_flags = at_token(reader, "flags");
    declaration->is_table = at_token(reader, "table");
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (take_token(reader, keywords[i].word)) {
            declaration->kind = keywords[i].kind;
            return true;
        }
    }
    struct suggestion suggestion = {.word = word_at(reader, cursor(reader))};
    suggestion_consider(&suggestion, span_of("extern"));
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        suggestion_consider(&suggestion, span_of(keywords[i].word));
    fault(reader, cursor(reader),
          "'%.*s' does not start a declaration, so it cannot stand in the first column",
          SPAN_ARGUMENTS(suggestion.word));
    report_suggestion(&reader->context->diagnostics, &suggestion);
    return false;
}

/* Besides what a path has, it may have hyphens between its words. */
static bool read_full_name(struct definition_reader *reader, struct span *name, bool may_be_any)
{
    if (!need_path(reader, "a name", name))
        return false;
    for (struct span word; name->start[name->length] == '-' &&
                           (word = path_at(reader, name->start + name->length + 1)).length;) {
        name->length += 1 + word.length;
        take_span(reader, word);
    }
    if (may_be_any && !strncmp(name->start + name->length, ".*", 2)) {
        name->length += 2;
        take_span(reader, *name);
    }
    const struct name *dialect = reader->scope->dialect.name;
    if (!dialect->length)
        return fault(reader, name->start, "'%.*s' needs a 'dialect' line above it",
                     SPAN_ARGUMENTS(*name));
    if (name->length == dialect->length || !span_equals(dialect_prefix(*name), name_span(dialect)))
        return fault(reader, name->start, "a name in this dialect starts with '%s.'",
                     dialect->text);
    return true;
}

static bool read_name(struct definition_reader *reader, struct declaration *declaration)
{
    struct span *name = &declaration->name;
    switch (declaration->kind) {
    case DECLARATION_OP:
    case DECLARATION_AMENDMENT:
        return read_full_name(reader, name, true);
    case DECLARATION_TYPE:
        return need_token(reader, "!") && read_full_name(reader, name, false);
    case DECLARATION_ATTRIBUTE:
        return need_token(reader, "#") && read_full_name(reader, name, false);
    case DECLARATION_VARIANT:
        return (name->length || need_path(reader, "the name of an op", name)) &&
               read_raw_string(reader, &declaration->key);
    case DECLARATION_TARGET:
        return need_target_name(reader, name);
    case DECLARATION_IMPLEMENT:
        return need_path(reader, "the name of an interface", name);
    default:
        return need_word(reader, "a name", name);
    }
}

/* Moves the reader to the dialect's scope, or to none if the dialect cannot be defined. */
static bool start_dialect(struct definition_reader *reader, struct span name)
{
    inf_context *ctx = reader->context;
    struct definition_scope *scope = reader->scope;
    if (scope->bundled)
        return (!scope->header && span_is(name, scope->bundled->name)) ||
               fault(reader, name.start, "this folder declares the dialect '%s', once",
                     scope->bundled->name);

    if (span_is(name, "infimum"))
        return fault(reader, name.start, "the name 'infimum' is the library's own");
    const struct definition_scope *taken = scope_named(ctx, name);
    if (taken && taken->dialect.is_downstream) {
        map_release(&ctx->heap, &ctx->registry->ops); /* which may have the bundled one's */
    } else if (taken) {
        fault(reader, name.start, "the dialect '%.*s' is %s", SPAN_ARGUMENTS(name),
              taken->bundled ? "bundled, and cannot be defined again" : "already defined");
        if (!taken->bundled)
            report_note(&ctx->diagnostics, declaration_place(taken->header),
                        "the first definition is here");
        return false;
    }
    struct definition_scope *dialect = scope_create(ctx, name, &ctx->registry->user_scopes);
    if (!dialect)
        return false;
    dialect->file = scope->file;
    dialect->is_indexed = dialect->is_checked = true;
    reader->scope = dialect;
    return map_put(&ctx->heap, &ctx->registry->dialects, pointer_key(dialect->dialect.name),
                   dialect);
}

static bool enter_in_scope(struct definition_reader *reader, struct declaration *declaration)
{
    struct definition_scope *scope = reader->scope;
    switch (declaration->kind) {
    case DECLARATION_DIALECT:
        if (!start_dialect(reader, declaration->name))
            return false;
        reader->scope->header = declaration;
        return true;
    case DECLARATION_USE:
        queue_push(&scope->uses, declaration);
        return true;
    case DECLARATION_INTERFACE:
        if (!scope_declare(reader->context, scope, declaration))
            return false;
        queue_push(&scope->interfaces, declaration);
        return true;
    case DECLARATION_IMPLEMENT:
        return true;
    case DECLARATION_VARIANT:
    case DECLARATION_TARGET:
        /* A user's are found by their file, whatever dialect they stand under. */
        return scope_declare(reader->context, scope->file ? scope->file : scope, declaration);
    default:
        return scope_declare(reader->context, scope, declaration);
    }
}

/* What a dialect declares itself takes the place of what it would inherit. */
static bool is_overridden(const struct definition_reader *reader, const struct declaration *model)
{
    return reader->is_inheriting &&
           (model->kind == DECLARATION_DIALECT || scope_declared(reader->scope, model));
}

/* Adds a declaration for each name that the header lists. */
static bool add_declarations(struct definition_reader *reader, struct declaration *model)
{
    bool is_list = model->kind == DECLARATION_OP || model->kind == DECLARATION_VARIANT ||
                   model->kind == DECLARATION_AMENDMENT;
    bool ok = true;
    uint32_t count = 0;
    do {
        struct declaration *declaration = NULL;
        ok = (count++ < MOST_LISTED ||
              fault(reader, cursor(reader), "a declaration lists at most %d %s", MOST_LISTED,
                    model->kind == DECLARATION_VARIANT ? "keys" : "ops")) &&
             read_name(reader, model);
        if (ok && is_overridden(reader, model))
            continue;
        ok = ok && (declaration = arena_copy(&reader->context->arena, model, 1, sizeof *model)) &&
             enter_in_scope(reader, declaration);
        if (!ok)
            break;
        struct definition_scope *scope = declaration->scope = reader->scope;
        if (!model->leader)
            declaration->leader = model->leader = declaration;
        *(scope->first ? &scope->last->next : &scope->first) = declaration;
        scope->last = declaration;
    } while (is_list && take_token(reader, ","));

    for (struct declaration *each = model->leader; each; each = each->next) {
        each->body = parser_place(&reader->parser, reader->parser.previous_end).offset;
        each->progress = ok ? UNREAD : FAULTY;
    }
    return ok;
}

static bool index_source(inf_context *ctx, struct definition_scope *scope, struct source *source,
                         bool is_inherited)
{
    const char *text = source->text, *end = text + source->length;
    struct definition_reader reader = {
        .context = ctx, .scope = scope, .is_inheriting = is_inherited};
    parser_start(&reader.parser, ctx, source, 0, source->length);
    const char *at = char_starts_identifier(*text) ? text : next_declaration(text, end);
    bool ok = cursor(&reader) >= at ||
              parse_error(&reader.parser, cursor(&reader), E_DEFINITION,
                          "expected a declaration that starts in the first column");

    bool is_skipping = false; /* the declarations of a dialect that cannot be defined */
    for (; at < end && !ctx->heap.exhausted; at = reader.parser.end) {
        reader.parser.end = next_declaration(at, end);
        reader_seek(&reader, at);
        if (is_skipping && !at_token(&reader, "dialect"))
            continue;
        struct declaration model = {.source = source, .end = (uint32_t)(reader.parser.end - text)};
        bool added = read_keyword(&reader, &model) && add_declarations(&reader, &model);
        is_skipping = !added && model.kind == DECLARATION_DIALECT;
        ok = ok && added;
    }
    parser_release(&reader.parser);
    return ok && !ctx->heap.exhausted;
}

/* The files of `owner`, which is the scope itself or one that it extends. */
static void index_files(inf_context *ctx, struct definition_scope *scope,
                        struct definition_scope *owner)
{
    for (const struct bundled_file *file = owner->bundled->files; file->name; file++) {
        struct source *source =
            owner == scope
                ? source_borrow(&ctx->heap, file->name, (struct span){file->text, file->length})
                : inherited_source(ctx, scope, owner, file);
        if (!source || !context_keep_source(ctx, source) ||
            !index_source(ctx, scope, source, owner != scope))
            scope->has_index_fault = true;
        source_release(source);
    }
}

bool index_bundled(inf_context *ctx, struct definition_scope *scope)
{
    index_files(ctx, scope, scope);
    for (const struct declaration *use = scope->uses.first; use; use = use->queued) {
        struct definition_scope *base = use->is_extension ? scope_named(ctx, use->name) : NULL;
        if (base && base->bundled)
            index_files(ctx, scope, base);
    }
    if (ctx->heap.exhausted) {
        table_release(&ctx->heap, &scope->names);
        *scope = (struct definition_scope){
            .dialect = scope->dialect, .bundled = scope->bundled, .earlier = scope->earlier};
        return false;
    }
    for (struct declaration *each = scope->first; each; each = each->next)
        if (each->kind == DECLARATION_IMPLEMENT)
            queue_push(&ctx->registry->unread_implementations, each);
    scope->is_indexed = true;
    return true;
}

bool index_user_file(inf_context *ctx, struct definition_scope *file, struct source *source)
{
    file->file = file;
    file->is_indexed = file->is_checked = true;
    return context_keep_source(ctx, source) && index_source(ctx, file, source, false);
}
