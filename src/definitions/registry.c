/* registry.c - loading definition files, and answering for the dialects that a context knows. */
#include "definitions/draft.h"
#include "definitions/reader.h"

static const struct span no_key;

bool registry_create(inf_context *ctx, const struct bundled_dialect *bundled)
{
    ctx->registry = ARENA_NEW(&ctx->arena, struct registry);
    if (ctx->registry)
        ctx->registry->bundled = bundled;
    return ctx->registry;
}

/* Of the scopes from `scope` back to, and without, `kept`. */
static void withdraw_scopes(inf_context *ctx, struct definition_scope *scope,
                            const struct definition_scope *kept)
{
    for (; scope != kept; scope = scope->earlier) {
        scope->is_withdrawn = true;
        table_release(&ctx->heap, &scope->names);
    }
}

void registry_destroy(inf_context *ctx)
{
    struct registry *registry = ctx->registry;
    if (!registry)
        return;
    withdraw_scopes(ctx, registry->bundled_scopes, NULL);
    withdraw_scopes(ctx, registry->user_scopes, NULL);
    map_release(&ctx->heap, &registry->dialects);
    map_release(&ctx->heap, &registry->ops);
    table_release(&ctx->heap, &registry->target_rules);
    table_release(&ctx->heap, &registry->like_variants);
    ctx->registry = NULL;
}

static bool read_scope(inf_context *ctx, struct definition_scope *scope)
{
    bool ok = true;
    for (struct declaration *each = scope->first; each && !ctx->heap.exhausted; each = each->next)
        if (!declaration_get(ctx, each))
            ok = false;
    return ok && !ctx->heap.exhausted;
}

/* Reads the scopes that are later than `earlier`, in the order of their file. */
static bool read_user_scopes(inf_context *ctx, const struct definition_scope *earlier,
                             bool is_sound)
{
    struct registry *registry = ctx->registry;
    VECTOR(struct definition_scope *) scopes = {0};
    bool ok = is_sound;
    for (struct definition_scope *scope = registry->user_scopes; scope != earlier;
         scope = scope->earlier)
        if (!VECTOR_PUSH(&ctx->heap, &scopes, scope))
            ok = false;
    for (uint32_t i = scopes.count; i-- > 0;)
        if (!read_scope(ctx, scopes.items[i]))
            ok = false;
    for (uint32_t i = scopes.count; ok && i-- > 0;)
        for (struct declaration *each = scopes.items[i]->first; each; each = each->next)
            if (each->kind == DECLARATION_IMPLEMENT)
                queue_push(&registry->unread_implementations, each);
    VECTOR_RELEASE(&ctx->heap, &scopes);
    return ok;
}

static bool check_definitions(inf_context *ctx, const struct definition_scope *earlier,
                              definition_check *check)
{
    const uint32_t kinds =
        KINDS(DECLARATION_OP) | KINDS(DECLARATION_TYPE) | KINDS(DECLARATION_ATTRIBUTE);
    bool ok = true;
    for (struct definition_scope *scope = ctx->registry->user_scopes; scope != earlier;
         scope = scope->earlier)
        for (const struct declaration *each = scope->first; each; each = each->next)
            if (kinds & KINDS(each->kind) && each->leader == each && !check(ctx, each->result))
                ok = false;
    return ok;
}

/* Takes back what the scopes later than `earlier` had attached while they were being checked. */
static void withdraw_implementations(inf_context *ctx, const struct definition_scope *earlier)
{
    struct registry *registry = ctx->registry;
    registry_implementations(ctx);
    for (struct definition_scope *scope = registry->user_scopes; scope != earlier;
         scope = scope->earlier)
        for (const struct declaration *each = scope->first; each; each = each->next) {
            const struct implementation **link = &registry->implementations;
            while (each->kind == DECLARATION_IMPLEMENT && *link && *link != each->result)
                link = &((struct implementation *)*link)->next;
            if (*link && *link == each->result)
                *link = (*link)->next;
        }
}

bool registry_load(inf_context *ctx, struct source *source, definition_check *check)
{
    struct registry *registry = ctx->registry;
    struct definition_scope *earlier = registry->user_scopes;
    /* The prelude's implementations then come before the file's, which so outrank them. */
    scope_declarations(ctx, scope_named(ctx, span_of("prelude")));
    struct definition_scope *file = scope_create(ctx, span_of(""), &registry->user_scopes);
    if (!file)
        return false;

    /* What the text `!toy.stream` means depends on which dialects are loaded. */
    table_release(&ctx->heap, &ctx->spellings);
    if (read_user_scopes(ctx, earlier, index_user_file(ctx, file, source))) {
        registry->load_count++;
        if (!check || check_definitions(ctx, earlier, check))
            return true;
        withdraw_implementations(ctx, earlier);
    }
    withdraw_scopes(ctx, registry->user_scopes, earlier);
    registry->user_scopes = earlier;
    table_release(&ctx->heap, &ctx->spellings);
    return false;
}

bool registry_read_all(inf_context *ctx, struct span dialect)
{
    struct definition_scope *scope = scope_named(ctx, dialect);
    if (!scope)
        return false;
    scope->is_checked = true;
    scope_declarations(ctx, scope);
    return read_scope(ctx, scope) && !scope->has_index_fault;
}

bool registry_add_function(inf_context *ctx, const char *name, inf_function *function, void *user)
{
    struct added_function *added = ARENA_NEW(&ctx->arena, struct added_function);
    if (!added || !(added->builtin.name = arena_string(&ctx->arena, name, strlen(name))))
        return false;
    added->builtin.function = function;
    added->builtin.user = user;
    added->next = ctx->registry->functions;
    ctx->registry->functions = added;
    return true;
}

struct builtin_search {
    struct span name;
    const struct builtin *found;
};

static bool search_builtins(void *user, struct definition_scope *scope)
{
    struct builtin_search *search = user;
    const struct builtin *builtin = scope->bundled ? scope->bundled->builtins : NULL;
    for (; builtin && builtin->name && !search->found; builtin++)
        if (*builtin->name == *search->name.start && span_is(search->name, builtin->name))
            search->found = builtin;
    return search->found;
}

const struct builtin *registry_builtin(inf_context *ctx, const struct dialect *dialect,
                                       struct span name)
{
    struct definition_scope *scope = (struct definition_scope *)dialect;
    if (!scope->bundled)
        scope = scope_named(ctx, span_of("prelude"));
    struct builtin_search search = {.name = name};
    if (scope && name.length)
        scope_each_visible(ctx, scope, search_builtins, &search);
    return search.found;
}

const struct dialect *registry_dialect(inf_context *ctx, struct span name)
{
    struct definition_scope *scope = span_is(name, "prelude") ? NULL : scope_named(ctx, name);
    if (!scope_declarations(ctx, scope))
        return NULL;
    return !scope->header || declaration_get(ctx, scope->header) ? &scope->dialect : NULL;
}

bool registry_has_user_files(const inf_context *ctx)
{
    return ctx->registry->user_scopes;
}

static bool has_size_attribute(inf_context *ctx, struct definition_scope *scope,
                               const struct name *attribute)
{
    for (; scope; scope = scope->earlier)
        if (scope->header && !scope->is_withdrawn && declaration_get(ctx, scope->header) &&
            scope->dialect.size_attribute == attribute)
            return true;
    return false;
}

bool registry_is_size_attribute(inf_context *ctx, const struct name *attribute)
{
    return has_size_attribute(ctx, ctx->registry->bundled_scopes, attribute) ||
           has_size_attribute(ctx, ctx->registry->user_scopes, attribute);
}

void registry_suggest_dialect(const inf_context *ctx, struct suggestion *suggestion)
{
    for (const struct bundled_dialect *bundled = ctx->registry->bundled; bundled->name; bundled++)
        suggestion_consider(suggestion, span_of(bundled->name));
    for (const struct definition_scope *scope = ctx->registry->user_scopes; scope;
         scope = scope->earlier)
        suggestion_consider(suggestion, name_span(scope->dialect.name));
}

/* An op that nothing defined when it was last looked up. */
struct unregistered_op {
    struct op_kind kind;
    uint32_t load_count;
};

static struct declaration *find_wildcard(inf_context *ctx, struct span text)
{
    struct span dialect = dialect_prefix(text);
    struct writer name = {.heap = &ctx->heap};
    write_format(&name, "%.*s.*", SPAN_ARGUMENTS(dialect));
    struct declaration *wildcard =
        name.failed || dialect.length + 1 >= text.length
            ? NULL
            : scope_resolve(ctx, NULL, DECLARATION_OP, (struct span){name.bytes, name.length});
    writer_release(&name);
    return wildcard;
}

/* A copy of a definition, under another name. */
static struct op_kind *rename_op(inf_context *ctx, const struct definition *model,
                                 const struct name *name)
{
    struct record *copy = model ? arena_copy(&ctx->arena, record_of(model), 1, sizeof *copy) : NULL;
    if (!copy)
        return NULL;
    copy->definition.op.name = name;
    copy->definition.is_wildcard = true;
    return &copy->definition.op;
}

const struct op_kind *registry_op(inf_context *ctx, struct span text)
{
    struct registry *registry = ctx->registry;
    const struct name *name = name_get(ctx, text);
    if (!name)
        return NULL;
    struct op_kind *kind = map_get(&registry->ops, pointer_key(name)).pointer;
    if (kind && kind->traits & OP_REGISTERED)
        return kind;
    struct unregistered_op *unregistered = (void *)kind;
    if (unregistered && unregistered->load_count == registry->load_count)
        return kind;

    struct declaration *declaration = scope_resolve(ctx, NULL, DECLARATION_OP, text);
    if (declaration || ctx->heap.exhausted) {
        kind = declaration_get(ctx, declaration);
    } else if ((declaration = find_wildcard(ctx, text))) {
        kind = rename_op(ctx, declaration_get(ctx, declaration), name);
    } else if (unregistered || (unregistered = ARENA_NEW(&ctx->arena, struct unregistered_op))) {
        *unregistered = (struct unregistered_op){{.name = name}, registry->load_count};
        kind = &unregistered->kind;
    }
    return kind && map_put(&ctx->heap, &registry->ops, pointer_key(name), kind) ? kind : NULL;
}

const struct op_kind *registry_defined_op(inf_context *ctx, const struct name *name)
{
    const struct op_kind *kind = name ? registry_op(ctx, name_span(name)) : NULL;
    return kind && kind->traits & OP_REGISTERED ? kind : NULL;
}

/* A string, a symbol, or the case of an enum that may be wrapped in an attribute; or NULL. */
const struct name *op_variant_key(const inf_op *op)
{
    const struct member *member = op_definition(op)->variant_key;
    if (!member)
        return NULL;
    const inf_attr *value = op_property(op, member) ? op_property(op, member) : member->fallback;
    if (value && value->kind == ATTR_DIALECT && value->count == 1) {
        member = full_definition(value->definition)->members;
        value = value->items[0];
    }
    if (!value)
        return NULL;
    if (value->kind == ATTR_STRING || value->kind == ATTR_SYMBOL)
        return value->name;
    const struct constraint *storage = constraint_storage(member->constraint);
    if (value->kind != ATTR_INTEGER || storage->kind != CONSTRAINT_ENUM)
        return NULL;
    const struct enum_case *found = enum_case_valued(storage->enumeration, value->integer);
    return found ? found->name : NULL;
}

/* Among the variants or targets of the user's files, the latest first. */
static struct declaration *find_in_files(inf_context *ctx, enum declaration_kind kind,
                                         struct span name, struct span key)
{
    struct declaration *found = NULL;
    for (struct definition_scope *scope = ctx->registry->user_scopes; scope && !found;
         scope = scope->file->earlier)
        found = scope_find(ctx, scope->file, kind, name, key);
    return found;
}

/* A variant that is made when a key first names another op. */
struct like_variant {
    const struct definition *base, *model;
    struct record record;
    struct statement statement;
    struct likeness likeness;
};

static bool like_variant_matches(const void *item, const void *key)
{
    const struct like_variant *a = item, *b = key;
    return a->base == b->base && a->model == b->model;
}

static const struct definition *like_variant(inf_context *ctx, const struct definition *base,
                                             const struct definition *model)
{
    struct table *known = &ctx->registry->like_variants;
    struct like_variant key, *variant;
    key.base = base;
    key.model = model;
    uint64_t hash = hash_pointer(hash_pointer(0, base), model);
    if ((variant = table_find(known, hash, like_variant_matches, &key)))
        return &variant->record.definition;
    if (!(variant = ARENA_NEW(&ctx->arena, struct like_variant)))
        return NULL;
    *variant = (struct like_variant){base,
                                     model,
                                     *record_of(base),
                                     {STATEMENT_LIKE, true, .likeness = &variant->likeness},
                                     {model, .prefix = base->variant_prefix}};
    struct definition *definition = &variant->record.definition;
    const struct statement **tail = &definition->rule; /* the op's own statements come first */
    for (const struct statement *own = base->rule; own; own = own->next) {
        struct statement *copy = arena_copy(&ctx->arena, own, 1, sizeof *own);
        if (!(*tail = copy))
            return NULL;
        tail = &copy->next;
    }
    *tail = &variant->statement;
    definition->op.traits &= ~(uint32_t)OP_UNCHECKED;
    definition->op.traits |= model->op.traits & (OP_PURE | OP_CHANGES_OPERANDS | OP_HAS_COST);
    return table_insert(&ctx->heap, known, hash, variant) ? definition : NULL;
}

/* The op that the key names, if it has a rule and takes as many values as this one has. */
static const struct definition *model_named(inf_context *ctx, const inf_op *op,
                                            const struct name *key)
{
    const struct op_kind *kind = registry_defined_op(ctx, key);
    const struct definition *model = kind ? op_kind_definition(kind) : NULL;
    return model && !(kind->traits & OP_UNCHECKED) && !model->variant_prefix && !model->callee &&
                   model->role_counts[ROLE_REGION] == op->region_count &&
                   trailing_count_fits(model, ROLE_OPERAND, op->operand_count) &&
                   trailing_count_fits(model, ROLE_RESULT, op->result_count)
               ? model
               : NULL;
}

const char *op_title(const inf_op *op)
{
    bool has_key = op_has(op, OP_REGISTERED) && op_definition(op)->variant_prefix;
    const struct name *key = has_key ? op_variant_key(op) : NULL;
    return (key ? key : op->kind->name)->text;
}

const struct definition *registry_variant(inf_context *ctx, const inf_op *op)
{
    const struct definition *definition = op_definition(op);
    const struct name *key = op_variant_key(op);
    if (!key)
        return definition;
    struct span name = name_span(op->kind->name);
    struct declaration *variant = find_in_files(ctx, DECLARATION_VARIANT, name, name_span(key));
    if (!variant)
        variant = scope_find(ctx, (struct definition_scope *)definition->dialect,
                             DECLARATION_VARIANT, name, name_span(key));
    if (variant)
        return declaration_get(ctx, variant);
    const struct definition *model = definition->variant_prefix ? model_named(ctx, op, key) : NULL;
    return model ? like_variant(ctx, definition, model) : definition;
}

static enum declaration_kind subject_kind(enum subject subject)
{
    return subject == SUBJECT_OP     ? DECLARATION_OP
           : subject == SUBJECT_TYPE ? DECLARATION_TYPE
                                     : DECLARATION_ATTRIBUTE;
}

const struct definition *registry_type_definition(inf_context *ctx, enum subject subject,
                                                  struct span dialect, struct span mnemonic)
{
    struct writer name = {.heap = &ctx->heap};
    write_span(&name, dialect);
    write_char(&name, '.');
    write_span(&name, mnemonic);
    struct declaration *declaration =
        name.failed ? NULL
                    : scope_find(ctx, scope_named(ctx, dialect), subject_kind(subject),
                                 (struct span){name.bytes, name.length}, no_key);
    writer_release(&name);
    return declaration_get(ctx, declaration);
}

static const void *find_anywhere(inf_context *ctx, enum declaration_kind kind, struct span name)
{
    for (struct definition_scope *scope = ctx->registry->user_scopes; scope;
         scope = scope->earlier) {
        struct declaration *declaration = scope_find(ctx, scope, kind, name, no_key);
        if (declaration && declaration->kind == kind)
            return declaration_get(ctx, declaration);
    }
    struct declaration *declaration =
        scope_resolve(ctx, scope_named(ctx, span_of("prelude")), kind, name);
    return declaration && declaration->kind == kind ? declaration_get(ctx, declaration) : NULL;
}

const struct interface *registry_interface(inf_context *ctx, struct span name)
{
    return find_anywhere(ctx, DECLARATION_INTERFACE, name);
}

const struct rule_function *registry_function(inf_context *ctx, struct span name)
{
    return find_anywhere(ctx, DECLARATION_FUNCTION, name);
}

const struct implementation *registry_implementations(inf_context *ctx)
{
    struct registry *registry = ctx->registry;
    if (!registry->implementations)
        scope_declarations(ctx, scope_named(ctx, span_of("prelude")));
    for (struct declaration *next; (next = queue_pop(&registry->unread_implementations));) {
        struct implementation *implementation = declaration_get(ctx, next);
        if (implementation) {
            implementation->next = registry->implementations;
            registry->implementations = implementation;
        } else if (ctx->heap.exhausted) {
            queue_push(&registry->unread_implementations, next);
            break;
        }
    }
    return registry->implementations;
}

struct declaration *find_target(inf_context *ctx, struct definition_scope *user, struct span name)
{
    struct declaration *found = user && user->bundled
                                    ? scope_find(ctx, user, DECLARATION_TARGET, name, no_key)
                                    : find_in_files(ctx, DECLARATION_TARGET, name, no_key);
    if (!found)
        found =
            scope_find(ctx, scope_named(ctx, span_of("prelude")), DECLARATION_TARGET, name, no_key);
    for (const struct bundled_dialect *each = ctx->registry->bundled; each->name && !found;
         each++) {
        struct span dialect = span_of(each->name);
        if (dialect.length <= name.length && !memcmp(dialect.start, name.start, dialect.length))
            found = scope_find(ctx, scope_named(ctx, dialect), DECLARATION_TARGET, name, no_key);
    }
    return found;
}

const struct target *registry_target(inf_context *ctx, struct span name)
{
    return declaration_get(ctx, find_target(ctx, NULL, name));
}

struct known_rule {
    const struct target *target;
    const struct definition *op, *rule;
};

static bool known_rule_matches(const void *item, const void *key)
{
    const struct known_rule *a = item, *b = key;
    return a->target == b->target && a->op == b->op;
}

const struct definition *registry_target_rule(inf_context *ctx, const struct target *target,
                                              const struct definition *op)
{
    struct table *rules = &ctx->registry->target_rules;
    struct known_rule wanted = {target, op, NULL};
    uint64_t hash = hash_pointer(hash_pointer(0, target), op);
    struct known_rule *known = table_find(rules, hash, known_rule_matches, &wanted);
    if (!known && (!(wanted.rule = target_rule(ctx, target, op)) ||
                   !(known = arena_copy(&ctx->arena, &wanted, 1, sizeof wanted)) ||
                   !table_insert(&ctx->heap, rules, hash, known)))
        return NULL;
    return known->rule->rule ? known->rule : NULL;
}

static void visit_names(inf_context *ctx, struct definition_scope *scope,
                        enum declaration_kind kind, name_visitor *visit, void *user)
{
    for (const struct declaration *each = scope_declarations(ctx, scope); each; each = each->next)
        if (each->kind == kind)
            visit(user, each->name);
}

void registry_each(inf_context *ctx, struct span dialect, enum subject subject, name_visitor *visit,
                   void *user)
{
    visit_names(ctx, scope_named(ctx, dialect), subject_kind(subject), visit, user);
}

void registry_each_target(inf_context *ctx, name_visitor *visit, void *user)
{
    for (const struct bundled_dialect *each = ctx->registry->bundled; each->name; each++)
        visit_names(ctx, scope_named(ctx, span_of(each->name)), DECLARATION_TARGET, visit, user);
    for (struct definition_scope *scope = ctx->registry->user_scopes; scope; scope = scope->earlier)
        visit_names(ctx, scope, DECLARATION_TARGET, visit, user);
}

void suggest_name(void *suggestion, struct span name)
{
    suggestion_consider(suggestion, name);
}
