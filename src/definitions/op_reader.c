/* op_reader.c - ops, and the declarations that add items to them: traits, variants, dialects. */
#include "definitions/draft.h"

static const struct {
    const char *name;
    enum op_trait bit;
} library_traits[] = {
    {"Pure", OP_PURE},
    {"Terminator", OP_TERMINATOR},
    {"Return", OP_RETURN},
    {"Function", OP_FUNCTION},
    {"Symbol", OP_SYMBOL},
    {"SymbolTable", OP_SYMBOL_TABLE},
    {"Isolated", OP_ISOLATED},
    {"GraphRegions", OP_GRAPH_REGIONS},
    {"Halts", OP_HALTS},
    {"NativeProperties", OP_NATIVE_PROPERTIES},
    {"NoTerminator", OP_NO_TERMINATOR},
    {"SingleBlock", OP_SINGLE_BLOCK},
    {"Constant", OP_CONSTANT},
    {"Cast", OP_CAST},
    {"AllowsTypeRefinement", OP_ALLOWS_REFINEMENT},
    {"ReadsBounds", OP_READS_BOUNDS},
    {"TypesAllRegions", OP_TYPES_ALL_REGIONS},
    {"RelatesRegions", OP_RELATES_REGIONS},
    {"Unchecked", OP_UNCHECKED},
    {"SameTypes", OP_SAME_TYPES},
    {"CompatibleTypes", OP_COMPATIBLE_TYPES},
    {"OperandSegments", OP_OPERAND_SEGMENTS},
    {"ResultSegments", OP_RESULT_SEGMENTS},
    {"EqualSegments", OP_EQUAL_SEGMENTS},
    {"TrailingOptionals", OP_TRAILING_OPTIONALS},
    {"RunTimeRule", OP_RUN_TIME_RULE},
};

/* Traits that list traits could otherwise multiply without bound. */
enum { MOST_TRAITS = 256 };

/* So could the text that a file's ops take in from traits, and its variants from ops. */
enum { MOST_BORROWED = 1 << 22, BORROWED_PER_BYTE = 64 };

struct listed_trait {
    const struct declaration *declaration;
    bool is_open;
};

struct op_definition_draft {
    struct definition_draft draft;
    const struct declaration *declaration;
    VECTOR(struct listed_trait) traits;
    uint32_t open_traits;
    VECTOR(struct edge) edges;
    VECTOR(struct region_rule) region_rules;
    const struct type_variable **variable_tail;
    const char *edges_item, *region_item; /* where the op itself has one that needs others */
};

static void op_draft_release(struct op_definition_draft *op, inf_context *ctx)
{
    draft_release(&op->draft, ctx);
    VECTOR_RELEASE(&ctx->heap, &op->traits);
    VECTOR_RELEASE(&ctx->heap, &op->edges);
    VECTOR_RELEASE(&ctx->heap, &op->region_rules);
}

static bool is_variant(const struct op_definition_draft *op)
{
    return op->draft.record->has_members;
}

/* Counts the text of `lender` against the file that `borrower` is in. Only the first excess is
 * reported. */
static bool borrow_text(struct definition_reader *reader, const char *at,
                        const struct declaration *borrower, const struct declaration *lender)
{
    struct definition_scope *file = borrower->scope->file;
    uint64_t most = MOST_BORROWED + (uint64_t)BORROWED_PER_BYTE * borrower->source->length;
    if (!file || file->borrowed > most)
        return !file;
    file->borrowed += lender->end - lender->body;
    return file->borrowed <= most ||
           fault(reader, at, "the file is too large with each use of '%.*s' written out",
                 SPAN_ARGUMENTS(lender->name));
}

static bool read_items(struct op_definition_draft *op, struct definition_reader *reader);

static bool read_member_list(struct op_definition_draft *op, struct definition_reader *reader,
                             enum role role)
{
    do {
        if (!read_member(&op->draft, reader, role))
            return false;
    } while (take_token(reader, ","));
    return true;
}

static bool read_attributes(struct op_definition_draft *op, struct definition_reader *reader)
{
    return read_member_list(op, reader, ROLE_ATTRIBUTE);
}

static bool read_regions(struct op_definition_draft *op, struct definition_reader *reader)
{
    return read_member_list(op, reader, ROLE_REGION);
}

static bool read_successors(struct op_definition_draft *op, struct definition_reader *reader)
{
    return read_member_list(op, reader, ROLE_SUCCESSOR);
}

static bool add_library_trait(struct op_definition_draft *op, struct definition_reader *reader,
                              struct span name)
{
    for (size_t i = 0; i < COUNT_OF(library_traits); i++) {
        if (span_is(name, library_traits[i].name)) {
            op->draft.definition->op.traits |= (uint32_t)library_traits[i].bit;
            return true;
        }
    }
    return fault(reader, name.start, "the library has no trait '%.*s'", SPAN_ARGUMENTS(name));
}

/* Reads the trait's parameters, and lets them stand for the arguments that `user` is at. Without
 * a user they stand for nothing. */
static bool bind_arguments(struct definition_reader *trait, struct definition_reader *user,
                           struct span name)
{
    struct rule_function signature = {0};
    const struct local_name *parameters = NULL;
    if (at_token(trait, "(") && !read_parameters(trait, &signature, &parameters))
        return false;
    if (!user || (!parameters && !at_token(user, "(")))
        return true;
    const struct expression *arguments = read_arguments(user, name, &signature, 0);
    if (!arguments)
        return false;
    for (; parameters; parameters = parameters->next) {
        struct local_name *binding = binding_add(trait, &trait->arguments, parameters->name);
        if (!binding)
            return false;
        binding->argument = arguments->operands[parameters->local];
    }
    return true;
}

static bool read_trait_items(struct op_definition_draft *op, struct definition_reader *trait,
                             const struct declaration *declaration)
{
    uint32_t index = op->traits.count;
    if (!VECTOR_PUSH(&trait->context->heap, &op->traits, (struct listed_trait){declaration, true}))
        return false;
    trait->names = &op->draft.names;
    op->open_traits++;
    bool ok = (!declaration->is_extern || add_library_trait(op, trait, declaration->name)) &&
              read_items(op, trait);
    op->open_traits--;
    op->traits.items[index].is_open = false;
    return ok;
}

/* trait-use ::= path (`(` items)? */
static bool read_trait_use(struct op_definition_draft *op, struct definition_reader *reader)
{
    inf_context *ctx = reader->context;
    struct span name;
    if (!need_path(reader, "the name of a trait", &name))
        return false;
    struct declaration *declaration = scope_resolve(ctx, reader->scope, DECLARATION_TRAIT, name);
    if (!declaration)
        return unknown(reader, "trait", &(struct suggestion){.word = name},
                       KINDS(DECLARATION_TRAIT));
    bool is_repeated = false;
    for (uint32_t i = 0; i < op->traits.count; i++) {
        if (op->traits.items[i].declaration == declaration && op->traits.items[i].is_open)
            return fault(reader, name.start, "the trait '%.*s' includes itself",
                         SPAN_ARGUMENTS(name));
        is_repeated |= op->traits.items[i].declaration == declaration;
    }
    if (op->traits.count >= MOST_TRAITS)
        return fault(reader, name.start, "an op has at most %d traits", MOST_TRAITS);
    /* A trait that is wrong for every op is reported once, by itself. */
    if (declaration->scope->is_checked && !op->draft.names.is_trial &&
        !declaration_refer(ctx, declaration))
        return false;
    if (declaration->progress == FAULTY ||
        !borrow_text(reader, name.start, op->declaration, declaration))
        return false;

    struct definition_reader trait;
    bool ok = reader_open(&trait, ctx, declaration) && bind_arguments(&trait, reader, name);
    if (ok && (trait.arguments || !is_repeated)) {
        uint32_t errors = ctx->diagnostics.error_count;
        ok = read_trait_items(op, &trait, declaration);
        if (!ok && op->draft.names.is_trial && declaration->scope->is_checked)
            declaration->progress = FAULTY;
        if (!ok && !op->open_traits && ctx->diagnostics.error_count > errors)
            report_note(&ctx->diagnostics, parser_place(&reader->parser, name.start),
                        "'%.*s' is listed here", SPAN_ARGUMENTS(name));
    }
    reader_close(&trait);
    return ok;
}

static bool read_traits(struct op_definition_draft *op, struct definition_reader *reader)
{
    do {
        if (!read_trait_use(op, reader))
            return false;
    } while (take_token(reader, ","));
    return true;
}

/* where ::= `where` `$` word `:` constraint (`,` `$` word `:` constraint)* */
static bool read_type_variables(struct op_definition_draft *op, struct definition_reader *reader)
{
    do {
        struct span word = word_at(reader, cursor(reader) + 1);
        if (!at_token(reader, "$") || !word.length)
            return expected(reader, "a type variable such as '$T'");
        take_span(reader, word);
        const struct expression *local = resolve_name(reader, text_since(reader, word.start - 1));
        struct type_variable *variable = local ? READER_NEW(reader, struct type_variable) : NULL;
        if (!variable || !(variable->name = name_get(reader->context, word)) ||
            !need_token(reader, ":") || !(variable->constraint = read_constraint(reader, ON_TYPE)))
            return false;
        variable->local = local->index;
        variable->next = *op->variable_tail;
        *op->variable_tail = variable;
        op->variable_tail = &variable->next;
    } while (take_token(reader, ","));
    return true;
}

static bool read_op_syntax(struct op_definition_draft *op, struct definition_reader *reader)
{
    if (is_variant(op) && !op->open_traits)
        return fault(reader, cursor(reader), "a variant has the syntax of its op");
    return read_syntax(&op->draft, reader, !op->open_traits);
}

/* parent ::= op-name | dialect `.*`. The second is kept as it is written. */
static const struct name *read_parent(struct definition_reader *reader)
{
    struct span word = word_at(reader, cursor(reader));
    if (!word.length || strncmp(word.start + word.length, ".*", 2) != 0)
        return read_op_name(reader);
    word.length += 2;
    take_span(reader, word);
    return name_get(reader->context, word);
}

static bool read_parents(struct op_definition_draft *op, struct definition_reader *reader)
{
    VECTOR(const struct name *) parents = {0};
    do {
        const struct name *parent = read_parent(reader);
        if (!parent || !SCRATCH_PUSH(&reader->parser, &parents, parent))
            return false;
    } while (take_token(reader, ","));
    op->draft.definition->parent_count = parents.count;
    return (op->draft.definition->parents = READER_KEEP(reader, parents));
}

static bool read_terminator(struct op_definition_draft *op, struct definition_reader *reader)
{
    op->draft.definition->op.traits |= OP_SINGLE_BLOCK;
    return (op->draft.definition->terminator = read_op_name(reader));
}

static bool read_implicit_terminator(struct op_definition_draft *op,
                                     struct definition_reader *reader)
{
    op->draft.definition->implicit_terminator = true;
    return need_token(reader, "terminator") && read_terminator(op, reader);
}

static bool read_default_dialect(struct op_definition_draft *op, struct definition_reader *reader)
{
    struct span name;
    return need_word(reader, "the name of a dialect", &name) &&
           (op->draft.definition->default_dialect = name_get(reader->context, name));
}

static bool read_constants(struct op_definition_draft *op, struct definition_reader *reader)
{
    do {
        const struct member *member = read_member_name(reader, KINDS(ROLE_OPERAND), "operand");
        if (!member)
            return false;
        if (!op->draft.names.is_trial)
            op->draft.members[member - op->draft.members].is_constant = true;
    } while (take_token(reader, ","));
    return true;
}

static bool read_changes(struct op_definition_draft *op, struct definition_reader *reader)
{
    op->draft.definition->op.traits |= OP_CHANGES_OPERANDS;
    do {
        const struct member *member =
            read_member_name(reader, KINDS(ROLE_OPERAND) | KINDS(ROLE_RESULT), "operand or result");
        if (!member)
            return false;
        if (!op->draft.names.is_trial)
            op->draft.members[member - op->draft.members].is_changed = true;
    } while (take_token(reader, ","));
    return true;
}

/* variants ::= `variants` `by` path (`or` `like` string?)? */
static bool read_variant_key(struct op_definition_draft *op, struct definition_reader *reader)
{
    struct definition *definition = op->draft.definition;
    if (!need_token(reader, "by") ||
        !(definition->variant_key = read_member_name(reader, KINDS(ROLE_ATTRIBUTE), "attribute")))
        return false;
    if (!take_token(reader, "or"))
        return true;
    definition->op.traits |= OP_VERSIONED;
    return need_token(reader, "like") &&
           (definition->variant_prefix = at_token(reader, "\"")
                                             ? read_plain_string(reader)
                                             : name_get(reader->context, span_of("")));
}

/* An end of an edge: NULL for `keyword`, unless a member has that name. */
static bool read_end(struct definition_reader *reader, const char *keyword, uint32_t roles,
                     const char *what, const struct member **end)
{
    const struct member *named = definition_member(reader->names->definition, span_of(keyword));
    if (!(named && roles & KINDS(named->role)) && take_token(reader, keyword))
        return true;
    return (*end = read_member_name(reader, roles, what));
}

static bool bind_edge_local(struct definition_reader *reader, const char *name, uint32_t local)
{
    struct local_name *binding = binding_add(reader, &reader->locals, span_of(name));
    if (binding)
        binding->local = local;
    return binding;
}

/* edge ::= `edge` end `->` end (`with` expression)? (`when` expression)? */
static bool read_edge(struct op_definition_draft *op, struct definition_reader *reader)
{
    struct edge edge = {0};
    return read_end(reader, "entry", KINDS(ROLE_REGION), "region", &edge.from) &&
           need_token(reader, "->") &&
           read_end(reader, "exit", KINDS(ROLE_REGION) | (edge.from ? 0 : KINDS(ROLE_SUCCESSOR)),
                    edge.from ? "region" : "region or successor", &edge.to) &&
           bind_edge_local(reader, "yielded", LOCAL_YIELDED) &&
           bind_edge_local(reader, "position", LOCAL_POSITION) &&
           (!take_token(reader, "with") || (edge.values = read_expression(reader))) &&
           (!take_token(reader, "when") || (edge.condition = read_expression(reader))) &&
           VECTOR_PUSH(&reader->context->heap, &op->edges, edge);
}

static bool read_edges(struct op_definition_draft *op, struct definition_reader *reader)
{
    if (take_token(reader, "overwritten"))
        return (op->draft.definition->overwritten_edges = true);
    op->draft.definition->compatible_edges = take_token(reader, "compatible");
    return op->draft.definition->compatible_edges || take_token(reader, "same") ||
           expected(reader, "'same', 'compatible' or 'overwritten'");
}

/* within ::= `within` word block */
static bool read_within(struct op_definition_draft *op, struct definition_reader *reader)
{
    struct region_rule rule = {.region = read_member_name(reader, KINDS(ROLE_REGION), "region")};
    return rule.region && read_block(reader, &rule.body) &&
           VECTOR_PUSH(&reader->context->heap, &op->region_rules, rule);
}

static bool is_stored_symbol(const struct member *member)
{
    enum constraint_kind kind = constraint_storage(member->constraint)->kind;
    return member->arity == ARITY_ONE &&
           (kind == CONSTRAINT_SYMBOL || kind == CONSTRAINT_SYMBOL_PATH);
}

/* calls ::= `calls` path `with` expression
 * The callee is an attribute, so that `refine` can point the call at a copy. */
static bool read_calls(struct op_definition_draft *op, struct definition_reader *reader)
{
    struct definition *definition = op->draft.definition;
    const char *start = cursor(reader);
    if (!(definition->callee = read_member_name(reader, KINDS(ROLE_ATTRIBUTE), "attribute")))
        return false;
    if (!op->draft.names.is_trial && !is_stored_symbol(definition->callee))
        return fault(reader, start,
                     "the callee must be a 'symbol' or 'symbol_path' that is not optional");
    return need_token(reader, "with") && (definition->call_arguments = read_expression(reader));
}

enum item_option {
    APART = 1 << 0,       /* it runs without the rule, and so does not see its `let` names */
    FOR_EDGES = 1 << 2,   /* it means nothing to an op without edges or a call */
    FOR_REGIONS = 1 << 3, /* nor this to one without regions */
    IN_VARIANTS = 1 << 1, /* a variant may have it, though most of what it has is its op's */
};

#define OP_ITEMS(ITEM)                                         \
    ITEM("attributes", read_attributes, APART)                 \
    ITEM("traits", read_traits, IN_VARIANTS)                   \
    ITEM("syntax", read_op_syntax, IN_VARIANTS)                \
    ITEM("where", read_type_variables, APART | IN_VARIANTS)    \
    ITEM("regions", read_regions, 0)                           \
    ITEM("successors", read_successors, 0)                     \
    ITEM("parents", read_parents, 0)                           \
    ITEM("terminator", read_terminator, FOR_REGIONS)           \
    ITEM("implicit", read_implicit_terminator, FOR_REGIONS)    \
    ITEM("default_dialect", read_default_dialect, FOR_REGIONS) \
    ITEM("constants", read_constants, 0)                       \
    ITEM("variants", read_variant_key, 0)                      \
    ITEM("edge", read_edge, APART)                             \
    ITEM("edges", read_edges, FOR_EDGES)                       \
    ITEM("changes", read_changes, 0)                           \
    ITEM("within", read_within, APART)                         \
    ITEM("calls", read_calls, APART)

static const struct {
    bool (*read)(struct op_definition_draft *op, struct definition_reader *reader);
    unsigned options;
} items[] = {
#define ITEM(word, read, options) {read, options},
    OP_ITEMS(ITEM)
#undef ITEM
};

static const char *const item_words[] = {
#define ITEM(word, read, options) word,
    OP_ITEMS(ITEM)
#undef ITEM
        NULL};

static bool read_item(struct op_definition_draft *op, struct definition_reader *reader)
{
    const char *start = cursor(reader);
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        if (!take_token(reader, item_words[i]))
            continue;
        if (is_variant(op) && !(items[i].options & IN_VARIANTS))
            return fault(reader, start, "a variant cannot have '%s'; that is for its op to say",
                         item_words[i]);
        if (!op->open_traits && items[i].options & (FOR_EDGES | FOR_REGIONS))
            *(items[i].options & FOR_EDGES ? &op->edges_item : &op->region_item) = start;
        const struct local_name *locals = reader->locals;
        if (items[i].options & APART)
            reader->locals = NULL;
        bool ok = items[i].read(op, reader);
        reader->locals = locals;
        return ok;
    }
    return read_rule_statement(&op->draft, reader, item_words);
}

static bool read_items(struct op_definition_draft *op, struct definition_reader *reader)
{
    while (!at_end(&reader->parser))
        if (!read_item(op, reader))
            return false;
    return true;
}

static const struct rule_function *read_annotation_check(struct definition_reader *reader)
{
    struct span name;
    if (!need_path(reader, "the name of a function", &name))
        return NULL;
    struct declaration *declaration =
        scope_resolve(reader->context, reader->scope, DECLARATION_FUNCTION, name);
    if (!declaration || declaration->kind != DECLARATION_FUNCTION)
        return unknown(reader, "function", &(struct suggestion){.word = name},
                       KINDS(DECLARATION_FUNCTION));
    const struct rule_function *function = declaration_refer(reader->context, declaration);
    if (function && (function->parameter_count != 2 || function->is_variadic))
        return fault(reader, name.start, "'%.*s' must take an op and a name", SPAN_ARGUMENTS(name));
    return function;
}

typedef const struct name *name_reader(struct definition_reader *reader);

/* A dialect's items are read again for each of its ops, and its lists are kept the first time. */
static bool read_name_list(struct definition_reader *reader, name_reader *read,
                           struct name_list *list)
{
    VECTOR(const struct name *) names = {0};
    do {
        const struct name *name = read(reader);
        if (!name || !SCRATCH_PUSH(&reader->parser, &names, name))
            return false;
    } while (take_token(reader, ","));
    if (reader->names->is_trial)
        *list = (struct name_list){READER_KEEP(reader, names), names.count};
    return list->items;
}

/* It serves the ops that have no syntax from elsewhere. */
static bool read_default_syntax(struct op_definition_draft *op, struct definition_reader *reader)
{
    struct span unused;
    return op->draft.syntax_source ? read_raw_string(reader, &unused)
                                   : read_syntax(&op->draft, reader, false);
}

/* dialect-item ::= `traits` trait-use (`,` trait-use)* | (`constant` | `cast`) op-names
 *                | `syntax` string | `version` strings | `annotations` path
 *                | `size_attribute` string | `open` | `opaque` */
static bool read_dialect_item(struct op_definition_draft *op, struct definition_reader *reader)
{
    struct dialect *dialect = &reader->scope->dialect;
    if (take_token(reader, "traits"))
        return read_traits(op, reader);
    if (take_token(reader, "constant"))
        return read_name_list(reader, read_op_name, &dialect->constant_ops);
    if (take_token(reader, "cast"))
        return read_name_list(reader, read_op_name, &dialect->cast_ops);
    if (take_token(reader, "version"))
        return read_name_list(reader, read_plain_string, &dialect->version_attributes);
    if (take_token(reader, "syntax"))
        return read_default_syntax(op, reader);
    if (take_token(reader, "annotations"))
        return (dialect->annotation_check = read_annotation_check(reader));
    if (take_token(reader, "size_attribute"))
        return (dialect->size_attribute = read_plain_string(reader));
    if (take_token(reader, "open"))
        return dialect->is_open = true;
    if (take_token(reader, "partial"))
        return dialect->is_open = dialect->is_partial = true;
    if (take_token(reader, "opaque"))
        return dialect->has_opaque_types = true;
    return expected(reader, "'traits', 'constant', 'cast', 'syntax', 'version', 'annotations', "
                            "'size_attribute', 'open', 'partial' or 'opaque'");
}

static bool read_dialect_items(struct op_definition_draft *op, struct definition_reader *reader)
{
    reader->names = &op->draft.names;
    while (!at_end(&reader->parser))
        if (!read_dialect_item(op, reader))
            return false;
    return true;
}

static bool add_dialect_traits(struct op_definition_draft *op, inf_context *ctx,
                               struct declaration *header)
{
    if (!header)
        return true;
    if (!declaration_refer(ctx, header))
        return false;
    struct definition_reader reader;
    bool ok = reader_open(&reader, ctx, header) &&
              borrow_text(&reader, header->name.start, op->declaration, header) &&
              read_dialect_items(op, &reader);
    reader_close(&reader);
    return ok;
}

/* Gives the op the attribute that says where each member of `role` starts, if it needs one. */
static bool add_segments(struct definition_draft *draft, struct definition_reader *reader,
                         enum role role, const struct member **segments)
{
    struct definition *definition = draft->definition;
    uint32_t trait = role == ROLE_OPERAND ? OP_OPERAND_SEGMENTS : OP_RESULT_SEGMENTS;
    if (definition->variadic_counts[role] > 1 &&
        !(definition->op.traits & (OP_EQUAL_SEGMENTS | OP_TRAILING_OPTIONALS)))
        definition->op.traits |= trait;
    if (!(definition->op.traits & trait))
        return true;
    const char *name = role == ROLE_OPERAND ? "operandSegmentSizes" : "resultSegmentSizes";
    const char *at = definition->source.source->text + definition->source.offset;
    struct member *member = draft_add_member(draft, reader, ROLE_ATTRIBUTE, span_of(name), at);
    struct constraint *array = member ? READER_NEW(reader, struct constraint) : NULL;
    if (!array)
        return false;
    *array = (struct constraint){.kind = CONSTRAINT_DENSE_ARRAY,
                                 .text = span_of("array<i32>"),
                                 .type = type_integer(reader->context, 32, SIGNLESS)};
    member->constraint = array;
    *segments = member;
    return array->type;
}

static bool settle_members(struct op_definition_draft *op, struct definition_reader *reader)
{
    struct definition_draft *draft = &op->draft;
    struct definition *definition = draft->definition;
    if (!add_segments(draft, reader, ROLE_OPERAND, &definition->operand_segments) ||
        !add_segments(draft, reader, ROLE_RESULT, &definition->result_segments) ||
        !draft_settle_members(draft, reader))
        return false;
    definition->operand_segments = draft_settled(draft, definition->operand_segments);
    definition->result_segments = draft_settled(draft, definition->result_segments);
    definition->callee = draft_settled(draft, definition->callee);
    definition->variant_key = draft_settled(draft, definition->variant_key);
    for (uint32_t i = 0; i < op->edges.count; i++) {
        op->edges.items[i].from = draft_settled(draft, op->edges.items[i].from);
        op->edges.items[i].to = draft_settled(draft, op->edges.items[i].to);
    }
    for (uint32_t i = 0; i < op->region_rules.count; i++)
        op->region_rules.items[i].region = draft_settled(draft, op->region_rules.items[i].region);

    definition->op.property_count = definition->role_counts[ROLE_ATTRIBUTE];
    const struct name **names =
        ARENA_ARRAY(&reader->context->arena, const struct name *, definition->op.property_count);
    for (uint32_t i = 0; names && i < definition->member_count; i++)
        if (definition->members[i].role == ROLE_ATTRIBUTE)
            names[definition->members[i].position] = definition->members[i].name;
    return (definition->op.property_names = names);
}

static bool keep_control_flow(struct op_definition_draft *op, struct definition_reader *reader)
{
    struct definition *definition = op->draft.definition;
    struct edge *edges = READER_KEEP(reader, op->edges);
    struct region_rule *rules = READER_KEEP(reader, op->region_rules);
    if (!edges || !rules)
        return false;
    for (uint32_t i = op->edges.count; i-- > 0;) {
        edges[i].next = definition->edges;
        definition->edges = &edges[i];
    }
    for (uint32_t i = op->region_rules.count; i-- > 0;) {
        rules[i].next = definition->region_rules;
        definition->region_rules = &rules[i];
    }

    /* A value could not follow both a callee and an edge to finer types. */
    if (definition->callee && (definition->edges || definition->op.traits & OP_TERMINATOR))
        definition->op.traits &= ~(uint32_t)OP_ALLOWS_REFINEMENT;
    return true;
}

static void warn_of_idle_item(struct definition_reader *reader, const char *item, const char *need)
{
    report_warning(&reader->context->diagnostics, parser_place(&reader->parser, item), E_DEFINITION,
                   "'%.*s' has no effect on an op without %s",
                   SPAN_ARGUMENTS(word_at(reader, item)), need);
}

static void warn_of_idle_items(const struct op_definition_draft *op,
                               struct definition_reader *reader)
{
    const struct definition *definition = op->draft.definition;
    if (op->declaration->leader != op->declaration)
        return;
    if (op->edges_item && !definition->edges && !definition->callee)
        warn_of_idle_item(reader, op->edges_item, "an 'edge' or 'calls'");
    if (op->region_item && !definition->role_counts[ROLE_REGION])
        warn_of_idle_item(reader, op->region_item, "regions");
}

static bool start_op(struct op_definition_draft *op, struct definition_reader *reader,
                     const struct declaration *declaration)
{
    if (!draft_start(&op->draft, reader, SUBJECT_OP, declaration))
        return false;
    struct definition *definition = op->draft.definition;
    op->variable_tail = &definition->type_variables;
    definition->op.traits = OP_REGISTERED;
    return (definition->op.name = name_get(reader->context, declaration->name));
}

/* The amendment's `let` names then hide the op's members, in its traits too. */
static bool publish_locals(struct op_definition_draft *op, struct definition_reader *reader)
{
    for (const struct local_name *local = reader->locals; local; local = local->next) {
        struct local_name *shared = binding_add(reader, &op->draft.names.patterns, local->name);
        if (!shared)
            return false;
        shared->local = local->local;
    }
    return true;
}

/* amendment ::= `amend` path (`,` path)* members? (`->` members)? item* */
static bool add_amendment(struct op_definition_draft *op, inf_context *ctx)
{
    struct definition_draft *draft = &op->draft;
    const struct declaration *amendment =
        scope_find(ctx, op->declaration->scope, DECLARATION_AMENDMENT, op->declaration->name,
                   (struct span){0});
    if (!amendment)
        return true;
    struct definition_reader reader;
    bool ok = reader_open(&reader, ctx, amendment);
    reader.names = &draft->names;
    draft->is_amending = true;
    ok = ok && (!at_token(&reader, "(") || read_members(draft, &reader, ROLE_OPERAND)) &&
         (!take_token(&reader, "->") || read_members(draft, &reader, ROLE_RESULT)) &&
         read_items(op, &reader) && publish_locals(op, &reader);
    draft->is_amending = false;
    draft->is_amended = true;
    reader_close(&reader);
    return ok;
}

/* op ::= `op` path (`,` path)* members (`->` members)? item* */
void *read_op(struct definition_reader *reader, struct declaration *declaration)
{
    inf_context *ctx = reader->context;
    struct op_definition_draft op = {.declaration = declaration};
    struct definition *definition = NULL;
    if (start_op(&op, reader, declaration) && read_members(&op.draft, reader, ROLE_OPERAND) &&
        (!take_token(reader, "->") || read_members(&op.draft, reader, ROLE_RESULT)) &&
        add_amendment(&op, ctx) && read_items(&op, reader) &&
        add_dialect_traits(&op, ctx, declaration->scope->header) && settle_members(&op, reader) &&
        keep_control_flow(&op, reader)) {
        warn_of_idle_items(&op, reader);
        op.draft.record->locals = reader->locals;
        definition = draft_finish(&op.draft, ctx);
    }
    op_draft_release(&op, ctx);
    return definition;
}

static bool start_variant(struct op_definition_draft *op, struct definition_reader *reader,
                          const struct definition *base)
{
    struct definition_draft *draft = &op->draft;
    if (!draft_extend(draft, reader, base))
        return false;
    op->variable_tail = &draft->definition->type_variables;
    reader->locals = draft->record->locals;
    for (const struct statement *statement = base->rule; statement; statement = statement->next) {
        struct statement *copy = arena_copy(&reader->context->arena, statement, 1, sizeof *copy);
        if (!copy)
            return false;
        *draft->rule_tail = copy;
        draft->rule_tail = &copy->next;
    }
    return true;
}

/* variant ::= `variant` path string (`,` string)* item* */
void *read_variant(struct definition_reader *reader, struct declaration *declaration)
{
    inf_context *ctx = reader->context;
    struct span name = declaration->name;
    struct declaration *varied = scope_resolve(ctx, NULL, DECLARATION_OP, name);
    if (!varied)
        return unknown(reader, "op", &(struct suggestion){.word = name}, KINDS(DECLARATION_OP));
    const struct definition *base = declaration_refer(ctx, varied);
    if (!base)
        return NULL;
    if (!base->variant_key)
        return fault(reader, name.start, "'%.*s' has no 'variants by' item", SPAN_ARGUMENTS(name));
    if (!borrow_text(reader, name.start, declaration, varied))
        return NULL;

    struct op_definition_draft op = {.declaration = declaration};
    struct definition *definition = NULL;
    if (start_variant(&op, reader, base) && read_items(&op, reader)) {
        op.draft.syntax_source = NULL;
        op.draft.definition->source = declaration_place(declaration);
        definition = draft_finish(&op.draft, ctx);
    }
    op_draft_release(&op, ctx);
    return definition;
}

/* trait ::= `extern`? `trait` word parameters? item*
 * Reading one by itself finds the faults that no op could make good. */
void *read_trait(struct definition_reader *reader, struct declaration *declaration)
{
    struct op_definition_draft op = {.declaration = declaration};
    bool ok = start_op(&op, reader, declaration);
    op.draft.names.is_trial = true;
    ok = ok && bind_arguments(reader, NULL, declaration->name) &&
         read_trait_items(&op, reader, declaration);
    op_draft_release(&op, reader->context);
    return ok ? declaration : NULL;
}

/* dialect ::= `dialect` word dialect-item* */
void *read_dialect(struct definition_reader *reader, struct declaration *declaration)
{
    struct op_definition_draft op = {.declaration = declaration};
    declaration->result = &declaration->scope->dialect;
    bool ok = start_op(&op, reader, declaration);
    op.draft.names.is_trial = true;
    ok = ok && read_dialect_items(&op, reader);
    op_draft_release(&op, reader->context);
    return ok ? declaration->result : NULL;
}
