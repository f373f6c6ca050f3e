/* catalog.c - finding declarations by name. */
#include "definitions/catalog.h"

#include "base/limits.h"

void queue_push(struct queue *queue, struct declaration *declaration)
{
    declaration->queued = NULL;
    *(queue->first ? &queue->last->queued : &queue->first) = declaration;
    queue->last = declaration;
}

struct declaration *queue_pop(struct queue *queue)
{
    struct declaration *first = queue->first;
    if (first)
        queue->first = first->queued;
    return first;
}

struct definition_scope *scope_create(inf_context *ctx, struct span name,
                                      struct definition_scope **list)
{
    struct definition_scope *scope = ARENA_NEW(&ctx->arena, struct definition_scope);
    if (!scope || !(scope->dialect.name = name_get(ctx, name)))
        return NULL;
    scope->earlier = *list;
    *list = scope;
    return scope;
}

static bool uses_replaced_dialect(inf_context *ctx, struct definition_scope *scope)
{
    scope_declarations(ctx, scope);
    for (const struct declaration *use = scope->uses.first; use; use = use->queued) {
        const struct definition_scope *used = scope_named(ctx, use->name);
        if (!used || !used->bundled)
            return true;
    }
    return false;
}

struct definition_scope *scope_named(inf_context *ctx, struct span name)
{
    struct registry *registry = ctx->registry;
    const struct name *known = name_find(ctx, name);
    struct definition_scope *scope =
        known ? map_get(&registry->dialects, pointer_key(known)).pointer : NULL;
    if (scope && !scope->is_withdrawn)
        return scope->is_displaced ? NULL : scope;

    const struct bundled_dialect *bundled = registry->bundled;
    while (bundled->name && !span_is(name, bundled->name))
        bundled++;
    if (!bundled->name || !(scope = scope_create(ctx, name, &registry->bundled_scopes)))
        return NULL;
    scope->bundled = bundled;
    scope->dialect.is_bundled = true;
    scope->dialect.is_downstream = bundled->is_downstream;
    if (!map_put(&ctx->heap, &registry->dialects, pointer_key(scope->dialect.name), scope))
        return NULL;
    scope->is_displaced =
        bundled->is_downstream && registry->user_scopes && uses_replaced_dialect(ctx, scope);
    return scope->is_displaced ? NULL : scope;
}

static enum declaration_kind name_space(enum declaration_kind kind)
{
    return kind <= DECLARATION_INTERFACE ? DECLARATION_FUNCTION : kind;
}

static uint64_t declaration_hash(const struct declaration *declaration)
{
    struct span name = declaration->name, key = declaration->key;
    uint64_t hash = hash_word(hash_bytes(name.start, name.length), name_space(declaration->kind));
    return key.length ? hash_word(hash, hash_bytes(key.start, key.length)) : hash;
}

static bool declaration_matches(const void *item, const void *key)
{
    const struct declaration *a = item, *b = key;
    return name_space(a->kind) == name_space(b->kind) && span_equals(a->name, b->name) &&
           span_equals(a->key, b->key);
}

struct declaration *scope_declarations(inf_context *ctx, struct definition_scope *scope)
{
    return scope && (scope->is_indexed || index_bundled(ctx, scope)) ? scope->first : NULL;
}

struct declaration *scope_find(inf_context *ctx, struct definition_scope *scope,
                               enum declaration_kind kind, struct span name, struct span key)
{
    if (!scope || (!scope->is_indexed && !index_bundled(ctx, scope)))
        return NULL;
    struct declaration wanted = {.kind = kind, .name = name, .key = key};
    return table_find(&scope->names, declaration_hash(&wanted), declaration_matches, &wanted);
}

const struct declaration *scope_declared(const struct definition_scope *scope,
                                         const struct declaration *declaration)
{
    return table_find(&scope->names, declaration_hash(declaration), declaration_matches,
                      declaration);
}

bool scope_declare(inf_context *ctx, struct definition_scope *scope,
                   struct declaration *declaration)
{
    uint64_t hash = declaration_hash(declaration);
    const struct declaration *taken =
        table_find(&scope->names, hash, declaration_matches, declaration);
    if (!taken)
        return table_insert(&ctx->heap, &scope->names, hash, declaration);
    bool is_variant = declaration->kind == DECLARATION_VARIANT;
    report_error(&ctx->diagnostics, declaration_place(declaration), E_DEFINITION,
                 "%s'%.*s' is already defined", is_variant ? "the variant " : "",
                 SPAN_ARGUMENTS(is_variant ? declaration->key : declaration->name));
    report_note(&ctx->diagnostics, declaration_place(taken), "the first definition is here");
    return false;
}

static bool visit_with_uses(inf_context *ctx, struct definition_scope *scope, scope_visitor *visit,
                            void *user)
{
    if (visit(user, scope))
        return true;
    for (const struct declaration *use = scope->uses.first; use; use = use->queued) {
        struct definition_scope *used = scope_named(ctx, use->name);
        if (used && visit(user, used))
            return true;
    }
    return false;
}

bool scope_each_visible(inf_context *ctx, struct definition_scope *scope, scope_visitor *visit,
                        void *user)
{
    if (visit_with_uses(ctx, scope, visit, user))
        return true;
    struct definition_scope *file = scope->file;
    if (file && file != scope && visit_with_uses(ctx, file, visit, user))
        return true;
    for (; file && file->earlier; file = file->earlier->file)
        if (visit(user, file->earlier->file))
            return true;
    struct definition_scope *prelude = scope_named(ctx, span_of("prelude"));
    return prelude && prelude != scope && visit(user, prelude);
}

struct scope_search {
    inf_context *context;
    enum declaration_kind kind;
    struct span name;
    struct declaration *found;
};

static bool search_scope(void *user, struct definition_scope *scope)
{
    struct scope_search *search = user;
    search->found =
        scope_find(search->context, scope, search->kind, search->name, (struct span){0});
    return search->found || (!scope->is_indexed && search->context->heap.exhausted);
}

static bool has_full_name(enum declaration_kind kind)
{
    return kind == DECLARATION_OP || kind == DECLARATION_TYPE || kind == DECLARATION_ATTRIBUTE;
}

struct declaration *scope_resolve(inf_context *ctx, struct definition_scope *scope,
                                  enum declaration_kind kind, struct span name)
{
    struct span dialect = dialect_prefix(name);
    if (dialect.length < name.length) {
        if (!has_full_name(kind))
            name = span_between(name.start + dialect.length + 1, name.start + name.length);
        return scope_find(ctx, scope_named(ctx, dialect), kind, name, (struct span){0});
    }
    struct scope_search search = {.context = ctx, .kind = kind, .name = name};
    if (scope && !has_full_name(kind))
        scope_each_visible(ctx, scope, search_scope, &search);
    return search.found;
}

struct name_survey {
    inf_context *context;
    uint32_t kinds;
    struct suggestion *suggestion;
};

static bool survey_scope(void *user, struct definition_scope *scope)
{
    const struct name_survey *survey = user;
    for (const struct declaration *declaration = scope_declarations(survey->context, scope);
         declaration; declaration = declaration->next)
        if (survey->kinds & KINDS(declaration->kind))
            suggestion_consider(survey->suggestion, declaration->name);
    return false;
}

void scope_suggest(inf_context *ctx, struct definition_scope *scope, uint32_t kinds,
                   struct suggestion *suggestion)
{
    /* Errors past the limit are not shown, and a search for each would take quadratic time. */
    if (ctx->diagnostics.error_count > LIMIT_ERRORS)
        return;
    struct name_survey survey = {ctx, kinds, suggestion};
    struct definition_scope *named = scope_named(ctx, dialect_prefix(suggestion->word));
    if (named)
        survey_scope(&survey, named);
    else
        scope_each_visible(ctx, scope, survey_scope, &survey);
}
