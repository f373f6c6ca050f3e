/* ods_ops.c - an op's operands, results, attributes, regions and syntax. */
#include "import/ods_op.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *ods_op_name(const struct ods *ods, const json_t *record)
{
    return outline_text(ods->outline, "%s.%s",
                        ods_string(ods_field(ods, record, "opDialect"), "name"),
                        ods_string(record, "opName"));
}

static const char *name_of(const struct ods_op *op, const json_t *list, size_t index,
                           const char *stem)
{
    const char *name = json_string_value(json_array_get(json_array_get(list, index), 1));
    return name && *name ? name : outline_text(op->ods->outline, "%s%zu", stem, index);
}

static const json_t *record_of(const struct ods_op *op, const json_t *list, size_t index)
{
    const json_t *record = ods_resolve(op->ods, json_array_get(json_array_get(list, index), 0));
    return ods_is(record, "OpVariable") ? ods_field(op->ods, record, "constraint") : record;
}

static bool format_mentions(const struct ods_op *op, const char *sigil, const char *word)
{
    const char *format = ods_string(op->record, "assemblyFormat");
    const char *wanted = outline_text(op->ods->outline, "%s%s", sigil, word);
    for (const char *at = format; (at = strstr(at, wanted)); at++) {
        char after = at[strlen(wanted)];
        if (!isalnum((unsigned char)after) && after != '_' && after != '`' &&
            (at == format || at[-1] != '$'))
            return true;
    }
    return false;
}

static void read_value(const struct ods_op *op, struct op_member *member)
{
    const struct ods *ods = op->ods;
    const json_t *type = member->record;
    if (ods_is(type, "VariadicOfVariadic"))
        member->multiplicity =
            outline_text(ods->outline, "... by %s", ods_string(type, "segmentAttrName"));
    else if (ods_is(type, "Variadic") || ods_is(type, "Optional"))
        member->multiplicity = ods_is(type, "Variadic") ? "..." : "?";
    if (*member->multiplicity)
        type = ods_field(ods, type, "baseType");
    member->constraint = ods_type(ods, type);
    bool is_one_type = *ods_string(type, "builderCall") && !member->constraint.is_partial;
    member->is_typed = member->role == MEMBER_OPERAND || (is_one_type && !*member->multiplicity) ||
                       format_mentions(op, "$", member->name) || format_mentions(op, "", "results");
}

static void read_members(struct ods_op *op, const char *field, enum member_role role,
                         const char *stem)
{
    const json_t *list = ods_dag(op->record, field);
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct op_member member = {role, name_of(op, list, i, stem), record_of(op, list, i),
                                   .multiplicity = "", .is_typed = true};
        if (ods_is(member.record, "TypeConstraint")) {
            read_value(op, &member);
        } else {
            member.role = MEMBER_ATTRIBUTE;
            member.constraint = ods_attribute(op->ods, member.record);
        }
        APPEND(op->members, op->member_count, member);
    }
}

static void add_presence(const struct ods_op *op, const struct op_member *member)
{
    struct dialect_outline *outline = op->ods->outline;
    bool is_optional = ods_flag(member->record, "isOptional");
    if (strcmp(member->constraint.text, "unit") == 0)
        return;
    if (!*ods_string(member->record, "defaultValue")) {
        entry_add(op->entry, is_optional ? "?" : "", NULL);
        return;
    }
    const char *usual = ods_default(op->ods, member->record);
    if (usual) {
        entry_add(op->entry, outline_text(outline, "%s = %s", is_optional ? "?" : "", usual), "?");
    } else {
        entry_add(op->entry, "?", NULL);
        entry_note(outline, op->entry, "needs C++ for the default of '%s'", member->name);
    }
}

static size_t add_members(const struct ods_op *op, enum member_role role, const char *opening)
{
    struct dialect_outline *outline = op->ods->outline;
    size_t count = 0;
    for (size_t i = 0; i < op->member_count; i++) {
        const struct op_member *member = &op->members[i];
        if (member->role != role)
            continue;
        const char *text = outline_text(outline, "%s: %s", member->name, member->constraint.text);
        entry_add(op->entry, count ? "" : opening, NULL);
        entry_separate(op->entry, count++, text);
        entry_add(op->entry, text, outline_text(outline, "%s: Any", member->name));
        entry_add(op->entry, member->multiplicity, NULL);
        if (role == MEMBER_ATTRIBUTE)
            add_presence(op, member);
        const char *summary = ods_string(member->record, "summary");
        if (member->constraint.is_partial)
            entry_note(outline, op->entry, "needs C++ to check '%s' in full%s%s", member->name,
                       *summary ? ": " : "", summary);
    }
    return count;
}

static void add_names(const struct ods_op *op, const char *field, const char *stem,
                      const char *variadic_class)
{
    const json_t *list = ods_dag(op->record, field);
    for (size_t i = 0; i < json_array_size(list); i++)
        entry_add(op->entry,
                  outline_text(op->ods->outline, "%s%s%s%s", i ? "," : "\n  ", i ? "" : field,
                               outline_text(op->ods->outline, " %s", name_of(op, list, i, stem)),
                               ods_is(record_of(op, list, i), variadic_class) ? "..." : ""),
                  NULL);
}

static void note_region_checks(const struct ods_op *op)
{
    const json_t *list = ods_dag(op->record, "regions");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *record = record_of(op, list, i);
        const json_t *predicate = ods_field(op->ods, record, "predicate");
        if (!strstr(ods_string(predicate, "predExpr"), "true"))
            entry_note(op->ods->outline, op->entry, "needs C++ to check '%s' in full: %s",
                       name_of(op, list, i, "region"), ods_string(record, "summary"));
    }
}

/* Most functions that have syntax in C++ call MLIR's helpers, and so are written as `func.func` is.
 * One with a further required attribute must have some other syntax. */
static bool has_function_syntax(const struct ods_op *op)
{
    for (size_t i = 0; i < op->member_count; i++) {
        const struct op_member *member = &op->members[i];
        if (!ods_flag(member->record, "isOptional") && strcmp(member->name, "sym_name") != 0 &&
            strcmp(member->name, "function_type") != 0)
            return false;
    }
    return op->is_function;
}

static void add_handwritten_syntax(const struct ods_op *op)
{
    bool is_guessed = has_function_syntax(op);
    entry_note(op->ods->outline, op->entry, "needs C++ for its syntax%s",
               is_guessed ? ", which is taken to be that of 'func.func'" : "");
    if (is_guessed)
        entry_add(op->entry, "\n  syntax \"custom<Function>()\"", "");
}

/* As in mlir-tblgen, a format wins over `hasCustomAssemblyFormat`, which a base class may set. */
static void add_syntax(const struct ods_op *op)
{
    struct dialect_outline *outline = op->ods->outline;
    const char *format = ods_string(op->record, "assemblyFormat");
    if (!*format) {
        if (ods_flag(op->record, "hasCustomAssemblyFormat"))
            add_handwritten_syntax(op);
        return;
    }
    const char *syntax = ods_syntax(op->ods, op->entry, format);
    for (size_t i = 0; syntax && i < op->member_count; i++)
        if (!op->members[i].is_typed) {
            entry_note(outline, op->entry, "needs C++ to infer '%s'; state its type, then add: %s",
                       op->members[i].name, syntax);
            return;
        }
    if (syntax)
        entry_add(op->entry, syntax, "");
}

void ods_add_op(const struct ods *ods, const json_t *record)
{
    struct ods_op op = {.ods = ods, .record = record};
    read_members(&op, "arguments", MEMBER_OPERAND, "argument");
    read_members(&op, "results", MEMBER_RESULT, "result");
    op.entry = outline_add(ods->outline, "op", ods_op_name(ods, record));
    entry_add(op.entry, add_members(&op, MEMBER_OPERAND, "(") ? ")" : "()", NULL);
    if (add_members(&op, MEMBER_RESULT, op.entry->column > 70 ? "\n    -> (" : " -> ("))
        entry_add(op.entry, ")", NULL);
    add_members(&op, MEMBER_ATTRIBUTE, "\n  attributes ");
    add_names(&op, "regions", "region", "VariadicRegion");
    add_names(&op, "successors", "successor", "VariadicSuccessor");
    note_region_checks(&op);
    ods_add_traits(&op);
    add_syntax(&op);
    if (ods_flag(record, "hasVerifier") || ods_flag(record, "hasRegionVerifier"))
        entry_note(ods->outline, op.entry, "needs C++ for its verifier");
    free(op.members);
}
