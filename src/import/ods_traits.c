/* ods_traits.c - an op's traits, as items and clauses.
 *
 * mlir-tblgen infers results from the traits that relate types, which the records do not show. The
 * same traits become clauses here, and a clause infers as well as checks.
 */
#include "import/ods_op.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *trait, *item;
} plain_traits[] = {
    {"IsTerminator", "traits Terminator"},
    {"IsIsolatedFromAbove", "traits Isolated"},
    {"SymbolTable", "traits SymbolTable"},
    {"NoTerminator", "traits NoTerminator"},
    {"SingleBlock", "traits SingleBlock"},
    {"HasOnlyGraphRegion", "traits GraphRegions"},
    {"RegionKindInterface::Trait", "traits GraphRegions"},
    {"AttrSizedOperandSegments", "traits OperandSegments"},
    {"AttrSizedResultSegments", "traits ResultSegments"},
    {"SameVariadicOperandSize", "traits EqualSegments"},
    {"SameVariadicResultSize", "traits EqualSegments"},
    {"SameOperandsAndResultShape", "traits SameShape"},
    {"SameOperandsAndResultElementType", "traits SameElementType"},
    {"ResultsBroadcastableShape", "traits Broadcasts"},
    {"SameTypeOperands", "verify identical(operands)"},
    {"SameOperandsShape", "verify same_shape(operands)"},
    {"SameOperandsElementType", "verify same_element(operands)"},
    {"SameOperandsAndResultRank",
     "verify all([rank(a) == rank(b) for a in operands ++ results if a is Shaped\n"
     "              for b in operands ++ results if b is Shaped])"},
    {"Elementwise", "verify same_shape([x for x in operands ++ results if x is Shaped])"},
};

/* These ask nothing of an op's types or structure. */
static const char *const idle_traits[] = {
    "AffineScope",
    "AlwaysSpeculatableImplTrait",
    "AutomaticAllocationScope",
    "ConstantLike",
    "DistinctObjectsTrait",
    "HasParallelRegion",
    "HasRecursiveMemoryEffects",
    "InferTypeOpAdaptor",
    "InferShapedTypeOpAdaptor",
    "IsCommutative",
    "IsIdempotent",
    "IsInvolution",
    "MemRefsNormalizable",
    "RecursivelySpeculatableImplTrait",
    "ReturnLike",
    "Scalarizable",
    "Tensorizable",
    "Vectorizable",
};

/* The traits that compare one part of some members' types, and the function that gives that part.
 */
static const struct {
    const char *class, *part;
} matches[] = {
    {"AllShapesMatch", "shape"},
    {"AllRanksMatch", "rank"},
    {"AllElementTypesMatch", "element"},
    {"AllElementCountsMatch", "element_count"},
};

/* The interfaces whose methods say something that the solver could use, and what says it here. */
static const struct {
    const char *interface, *need;
} interfaces[] = {
    {"InferTypeOpInterface", "its result types; add clauses"},
    {"InferShapedTypeOpInterface", "its result shapes; add clauses"},
    {"ReifyRankedShapedTypeOpInterface", "its result shapes; add clauses"},
    {"RegionBranchOpInterface", "its control flow; add `edge` items"},
    {"BranchOpInterface", "its control flow; add `edge` items"},
    {"CallOpInterface", "its callee; add a `calls` item"},
};

/* What `TypesMatchWith` may make of a type, around the name of its source. */
static const struct {
    const char *code, *before, *after;
} transformers[] = {
    {"$_self", "type(", ")"},
    {"cast<Type>($_self)", "type(", ")"},
    {"getElementTypeOrSelf($_self)", "element(", ")"},
    {"cast<ShapedType>($_self).getElementType()", "element(", ")"},
    {"cast<TensorType>($_self).getElementType()", "element(", ")"},
    {"cast<RankedTensorType>($_self).getElementType()", "element(", ")"},
    {"cast<MemRefType>($_self).getElementType()", "element(", ")"},
    {"cast<VectorType>($_self).getElementType()", "element(", ")"},
    {"cast<VectorType>($_self).cloneWith({},get($_ctxt,1))", "with_element(", ", i1)"},
    {"getI1SameShape($_self)", "with_element(", ", i1)"},
};

/* Traits may come in lists, and more than once. */
static void add_item(const struct ods_op *op, const char *item)
{
    const char *text = outline_text(op->ods->outline, "\n  %s", item);
    for (size_t i = 0; i < op->entry->piece_count; i++)
        if (strcmp(op->entry->pieces[i].text, text) == 0)
            return;
    entry_add(op->entry, text, "");
}

static struct op_member *find_member(const struct ods_op *op, const char *name)
{
    for (size_t i = 0; name && i < op->member_count; i++)
        if (strcmp(op->members[i].name, name) == 0)
            return &op->members[i];
    return NULL;
}

static bool is_optional(const struct op_member *member)
{
    return *member->multiplicity == '?' || ods_flag(member->record, "isOptional");
}

/* States `type(to) == expression`, where both members are present. */
static bool relate(const struct ods_op *op, const struct op_member *from, struct op_member *to,
                   const char *expression)
{
    struct dialect_outline *outline = op->ods->outline;
    if (!expression || *from->multiplicity == '.' || *to->multiplicity == '.')
        return false;
    const char *clause = outline_text(outline, "verify type(%s) == %s", to->name, expression);
    if (is_optional(from))
        clause = outline_text(outline, "if %s != none { %s }", from->name, clause);
    if (is_optional(to))
        clause = outline_text(outline, "if %s != none { %s }", to->name, clause);
    add_item(op, clause);
    to->is_typed |= from->is_typed && !is_optional(from) && !is_optional(to);
    return true;
}

static bool add_all_types_match(const struct ods_op *op, const json_t *trait)
{
    const json_t *names = json_object_get(trait, "values");
    const struct op_member *source = NULL;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const struct op_member *member =
            find_member(op, json_string_value(json_array_get(names, i)));
        if (!member)
            return false;
        if (!source || (!source->is_typed && member->is_typed))
            source = member;
    }
    bool related = true;
    for (size_t i = 0; source && i < json_array_size(names); i++) {
        struct op_member *member = find_member(op, json_string_value(json_array_get(names, i)));
        if (member != source)
            related &= relate(op, source, member,
                              outline_text(op->ods->outline, "type(%s)", source->name));
    }
    return related;
}

/* `cast<KindType>($_self).getName()` is the parameter `name` of an imported type. */
static const char *translate_getter(const struct ods *ods, const char *code, const char *source)
{
    const char *class = after_prefix(code, "cast<"), *end = strchr(code, '>');
    const char *getter = class && end ? after_prefix(end, ">($_self).get") : NULL;
    if (!getter || !*getter)
        return NULL;
    const json_t *kind =
        ods_find_kind(ods, outline_text(ods->outline, "%.*s", (int)(end - class), class));
    const json_t *parameters = ods_dag(kind, "parameters");
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const char *name = json_string_value(json_array_get(json_array_get(parameters, i), 1));
        const char *rest = name && *name == tolower((unsigned char)*getter)
                               ? after_prefix(getter + 1, name + 1)
                               : NULL;
        if (rest && !strcmp(rest, "()") && outline_knows(ods->outline, ods_kind_name(ods, kind)))
            return outline_text(ods->outline, "type(%s).%s", source, name);
    }
    return NULL;
}

static bool add_types_match_with(const struct ods_op *op, const json_t *trait)
{
    const struct op_member *from = find_member(op, ods_string(trait, "lhs"));
    struct op_member *to = find_member(op, ods_string(trait, "rhs"));
    if (!from || !to ||
        !strstr(ods_string(ods_field(op->ods, trait, "predicate"), "predExpr"),
                "std::equal_to<>()"))
        return false;
    const char *code = ods_code(op->ods, ods_string(trait, "transformer"));
    for (size_t i = 0; i < COUNT_OF(transformers); i++)
        if (strcmp(code, transformers[i].code) == 0)
            return relate(op, from, to,
                          outline_text(op->ods->outline, "%s%s%s", transformers[i].before,
                                       from->name, transformers[i].after));
    return relate(op, from, to, translate_getter(op->ods, code, from->name));
}

static bool leaves_out_operand_type(const struct ods_op *op)
{
    const char *format = ods_code(op->ods, ods_string(op->record, "assemblyFormat"));
    if (!*format || strstr(format, "type(operands"))
        return false;
    struct dialect_outline *outline = op->ods->outline;
    for (size_t i = 0; i < op->member_count; i++) {
        const char *name = op->members[i].name;
        if (op->members[i].role == MEMBER_OPERAND &&
            !strstr(format, outline_text(outline, "type($%s)", name)) &&
            !strstr(format, outline_text(outline, "functional-type($%s,", name)))
            return true;
    }
    return false;
}

/* MLIR asks only that the types be compatible. But where a format lets one type stand for another,
 * MLIR cannot read back what it prints unless they are the same. */
static void add_same_types(const struct ods_op *op)
{
    add_item(op, leaves_out_operand_type(op) ? "traits SameTypes" : "traits CompatibleTypes");
    bool has_source = false;
    for (size_t i = 0; i < op->member_count; i++)
        has_source |= op->members[i].role != MEMBER_ATTRIBUTE && op->members[i].is_typed;
    for (size_t i = 0; i < op->member_count; i++)
        op->members[i].is_typed |= has_source && !*op->members[i].multiplicity;
}

/* An op's C++ class is the name of its record, after any prefix that ends in `_`. */
static const char *op_of_class(const struct ods_op *op, const char *class)
{
    const json_t *record;
    const char *name = ods_code(op->ods, class);
    const char *home = ods_code(op->ods, ods_string(op->record, "cppNamespace"));
    bool is_ours =
        !strchr(class, ':') || strstr(class, outline_text(op->ods->outline, "%s::%s", home, name));
    for (size_t i = 0; is_ours && (record = ods_instance(op->ods, "Op", i)); i++) {
        const char *whole = ods_string(record, "!name"), *prefix_end = strchr(whole, '_');
        if (strcmp(prefix_end ? prefix_end + 1 : whole, name) == 0)
            return ods_op_name(op->ods, record);
    }
    return NULL;
}

/* trait ::= name `<` class (`,` class)* `>::Impl` */
static void add_op_list(const struct ods_op *op, const char *item, const char *classes)
{
    struct dialect_outline *outline = op->ods->outline;
    struct outline_draft draft = {0};
    for (const char *at = classes; *at && *at != '>'; at += strspn(at, ", ")) {
        int length = (int)strcspn(at, ",>");
        const char *name = op_of_class(op, outline_text(outline, "%.*s", length, at));
        if (!name) {
            entry_note(outline, op->entry, "needs C++ for its %s: %.*s", item, length, at);
            draft_keep(outline, &draft);
            return;
        }
        outline_refer_to_op(outline, name);
        draft_add(&draft, "%s %s", at == classes ? "" : ",", name);
        at += length;
    }
    add_item(op, outline_text(outline, "%s%s", item, draft_keep(outline, &draft)));
}

static const char *plain_item(const char *trait)
{
    for (size_t i = 0; i < COUNT_OF(plain_traits); i++)
        if (strcmp(trait, plain_traits[i].trait) == 0)
            return plain_traits[i].item;
    return NULL;
}

static bool is_idle(const char *trait)
{
    for (size_t i = 0; i < COUNT_OF(idle_traits); i++)
        if (strcmp(trait, idle_traits[i]) == 0)
            return true;
    return false;
}

static void add_native_trait(const struct ods_op *op, const json_t *trait)
{
    const struct op_member *symbol = find_member(op, "sym_name");
    const char *name = ods_string(trait, "trait"), *classes;
    if (plain_item(name))
        add_item(op, plain_item(name));
    else if (strcmp(name, "SameOperandsAndResultType") == 0)
        add_same_types(op);
    else if (strcmp(name, "SymbolOpInterface::Trait") == 0 && symbol && !is_optional(symbol))
        add_item(op, "traits Symbol");
    else if ((classes = after_prefix(name, "HasParent<")))
        add_op_list(op, "parents", classes);
    else if ((classes = after_prefix(name, "SingleBlockImplicitTerminator<")))
        add_op_list(op, "implicit terminator", classes);
    else if (ods_is(trait, "NativeTrait") && !ods_is(trait, "InterfaceTrait") && !is_idle(name))
        entry_note(op->ods->outline, op->entry, "needs C++ for its trait %s", name);
}

/* A function of another kind, such as one with a type of its own, stays a plain op. */
static bool is_plain_function(const struct ods_op *op)
{
    const struct op_member *type = find_member(op, "function_type");
    return find_member(op, "sym_name") && type &&
           strcmp(type->constraint.text, "type<FunctionType>") == 0 &&
           json_array_size(ods_dag(op->record, "regions")) == 1;
}

/* The trait asks that a function with no body be private. MLIR does so only if the op's class says
 * that such a function is a declaration. */
static void add_function(struct ods_op *op)
{
    bool declares = strstr(ods_string(op->record, "extraClassDeclaration"), "isDeclaration()");
    add_item(op, declares ? "traits Function" : "traits Symbol");
    op->is_function = true;
}

static void add_interface(struct ods_op *op, const char *name)
{
    if (strcmp(name, "FunctionOpInterface") == 0 && is_plain_function(op))
        add_function(op);
    for (size_t i = 0; i < COUNT_OF(interfaces); i++)
        if (strcmp(name, interfaces[i].interface) == 0)
            entry_note(op->ods->outline, op->entry, "needs C++ for %s", interfaces[i].need);
}

/* The method is written out in the op's class, and returns a literal. */
static void add_default_dialect(const struct ods_op *op)
{
    static const char method[] = "getDefaultDialect(){return\"";
    const char *code = ods_code(op->ods, ods_string(op->record, "extraClassDeclaration"));
    const char *found = strstr(code, method);
    if (!found)
        return;
    const char *name = found + strlen(method);
    add_item(
        op, outline_text(op->ods->outline, "default_dialect %.*s", (int)strcspn(name, "\""), name));
}

static bool add_parts_match(const struct ods_op *op, const json_t *trait, const char *part)
{
    const json_t *names = json_object_get(trait, "values");
    struct outline_draft draft = {0};
    size_t count = 0;
    for (; count < json_array_size(names); count++) {
        const struct op_member *member =
            find_member(op, json_string_value(json_array_get(names, count)));
        if (!member || member->role == MEMBER_ATTRIBUTE || *member->multiplicity)
            break;
        draft_add(&draft, "%s %s(%s)", count ? " ==" : "verify", part, member->name);
    }
    const char *clause = draft_keep(op->ods->outline, &draft);
    bool is_whole = count == json_array_size(names);
    if (is_whole && count > 1)
        add_item(op, clause);
    return is_whole;
}

static bool add_relation(const struct ods_op *op, const json_t *trait)
{
    for (size_t i = 0; i < COUNT_OF(matches); i++)
        if (ods_is(trait, matches[i].class))
            return add_parts_match(op, trait, matches[i].part);
    return ods_is(trait, "AllTypesMatch")
               ? add_all_types_match(op, trait)
               : ods_is(trait, "TypesMatchWith") && add_types_match_with(op, trait);
}

struct traits {
    const json_t **items;
    size_t count;
};

static void append_traits(const struct ods *ods, const json_t *owner, struct traits *traits)
{
    const json_t *list = json_object_get(owner, "traits");
    for (size_t i = 0; i < json_array_size(list) && traits->count < ODS_MOST_STEPS; i++)
        APPEND(traits->items, traits->count, ods_resolve(ods, json_array_get(list, i)));
}

void ods_add_traits(struct ods_op *op)
{
    struct traits traits = {0};
    append_traits(op->ods, op->record, &traits);
    for (size_t i = 0; i < traits.count; i++) {
        const json_t *trait = traits.items[i];
        if (strcmp(ods_string(trait, "!name"), "Pure") == 0)
            add_item(op, "traits Pure");
        else if (ods_is(trait, "TraitList"))
            append_traits(op->ods, trait, &traits);
        else
            add_native_trait(op, trait);
        add_interface(op, ods_string(trait, "cppInterfaceName"));
    }
    add_default_dialect(op);
    for (size_t i = 0; i < op->member_count; i++)
        if (ods_is(op->members[i].record, "Property"))
            add_item(op, "traits NativeProperties");
    for (size_t i = 0; i < traits.count; i++)
        if (ods_is(traits.items[i], "PredOpTrait") && !add_relation(op, traits.items[i]))
            entry_note(op->ods->outline, op->entry, "needs C++ to check that %s",
                       ods_string(traits.items[i], "summary"));
    free(traits.items);
}
