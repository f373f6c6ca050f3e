/* irdl.c - definitions from IRDL, which the library reads as a program.
 *
 * A constraint in IRDL is also a variable: it stands for one type wherever an op uses it.
 */
#include "import/import.h"

#include <stdlib.h>
#include <string.h>

/* Bounds the text of one constraint, whose parts may be shared or refer to themselves. */
enum { MOST_STEPS = 256 };

struct irdl {
    inf_context *context;
    const inf_module *module;
    struct dialect_outline *outline;
    const char *dialect;
    struct outline_entry *entry;
    unsigned steps;
    uint32_t *uses;      /* by value: how often an op's types must equal it */
    uint32_t *variables; /* by value: the number of its variable, or zero */
    uint32_t variable_count;
};

static bool is_op(const inf_op *op, const char *name)
{
    return op && strcmp(inf_op_name(op), name) == 0;
}

static const inf_op *first_inside(const inf_op *op)
{
    const inf_block *block =
        inf_op_region_count(op) ? inf_region_first_block(inf_op_region(op, 0)) : NULL;
    return block ? inf_block_first_op(block) : NULL;
}

static const inf_op *find_inside(const inf_op *owner, const char *name)
{
    const inf_op *op = first_inside(owner);
    while (op && !is_op(op, name))
        op = inf_op_next(op);
    return op;
}

static const char *string_of(const inf_attr *attr)
{
    const char *string = attr ? inf_attr_as_string(attr, NULL) : NULL;
    return string ? string : "";
}

static const char *attribute_text(const struct irdl *irdl, const inf_op *op, const char *name)
{
    const inf_attr *attr = inf_op_attribute(op, name);
    return attr ? must_have((char *)inf_attr_text(irdl->context, attr)) : "";
}

static const char *symbol_of(const inf_op *op)
{
    return string_of(inf_op_attribute(op, "sym_name"));
}

/* The declared name for `@dialect::@name`, or for `@name` in this dialect; or NULL. */
static const char *referenced_name(const struct irdl *irdl, const char *reference)
{
    const char *inner = strstr(reference, "::@");
    if (!*reference)
        return NULL;
    const char *name = inner ? outline_text(irdl->outline, "%.*s.%s", (int)(inner - reference - 1),
                                            reference + 1, inner + 3)
                             : outline_text(irdl->outline, "%s.%s", irdl->dialect, reference + 1);
    const char *type = outline_text(irdl->outline, "!%s", name);
    return outline_find(irdl->outline, type) ? type : outline_text(irdl->outline, "#%s", name);
}

static const char *base_of(const struct irdl *irdl, const inf_op *op)
{
    const char *name = string_of(inf_op_attribute(op, "base_name"));
    const char *key = is_op(op, "irdl.base") ? "base_ref" : "base_type";
    return *name ? name : referenced_name(irdl, attribute_text(irdl, op, key));
}

static const char *translate_base(const char *name)
{
    static const char *const builtins[][2] = {
        {"!builtin.integer", "Integer"},
        {"!builtin.index", "index"},
        {"!builtin.complex", "Complex"},
        {"!builtin.vector", "Vector"},
        {"!builtin.tensor", "RankedTensor"},
        {"!builtin.memref", "RankedMemRef"},
        {"!builtin.tuple", "Tuple"},
        {"!builtin.function", "FunctionType"},
        {"#builtin.string", "string"},
        {"#builtin.array", "[Any]"},
        {"#builtin.unit", "unit"},
        {"#builtin.dictionary", "dictionary"},
        {"#builtin.integer", "(Any where attribute_kind(self) == \"integer\")"},
        {"#builtin.float", "(Any where attribute_kind(self) == \"float\")"},
    };
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(name, builtins[i][0]) == 0)
            return builtins[i][1];
    return name;
}

/* Where a constraint stands. A choice binds no variable, since only one side of it need hold. */
struct setting {
    bool is_attribute, binds;
};

static const char *translate(struct irdl *irdl, inf_value value, struct setting setting);

static const char *join_operands(struct irdl *irdl, const inf_op *op, const char *separator,
                                 struct setting setting)
{
    struct outline_draft draft = {0};
    for (size_t i = 0; i < inf_op_operand_count(op); i++)
        draft_add(&draft, "%s%s", i ? separator : "",
                  translate(irdl, inf_op_operand(op, i), setting));
    return draft_keep(irdl->outline, &draft);
}

static const char *wrap_type(const struct irdl *irdl, const char *text, bool wraps)
{
    return wraps ? outline_text(irdl->outline, "type<%s>", text) : text;
}

static const char *translate_structure(struct irdl *irdl, inf_value value, struct setting setting)
{
    struct dialect_outline *outline = irdl->outline;
    const inf_op *op = inf_value_op(irdl->module, value);
    if (is_op(op, "irdl.any") || !op || irdl->steps++ >= MOST_STEPS)
        return "Any";
    const inf_attr *expected = inf_op_attribute(op, "expected");
    if (expected)
        return wrap_type(irdl, outline_text(outline, "`%s`", attribute_text(irdl, op, "expected")),
                         setting.is_attribute && inf_attr_as_type(expected));
    if (is_op(op, "irdl.any_of") || is_op(op, "irdl.all_of")) {
        bool is_choice = is_op(op, "irdl.any_of");
        setting.binds &= !is_choice;
        return outline_text(outline, "(%s)",
                            join_operands(irdl, op, is_choice ? " or " : " and ", setting));
    }
    const char *base = base_of(irdl, op);
    if (!base) {
        entry_note(outline, irdl->entry, "needs C++ to check %s", attribute_text(irdl, op, "pred"));
        return "Any";
    }
    const char *text = translate_base(base);
    if (inf_op_operand_count(op))
        text = outline_text(outline, "%s<%s>", text,
                            join_operands(irdl, op, ", ", (struct setting){true, setting.binds}));
    return wrap_type(irdl, text, setting.is_attribute && *base == '!');
}

static const char *translate(struct irdl *irdl, inf_value value, struct setting setting)
{
    if (!setting.binds || !irdl->variables[value])
        return translate_structure(irdl, value, setting);
    return wrap_type(irdl, outline_text(irdl->outline, "$T%u", irdl->variables[value]),
                     setting.is_attribute);
}

/* Counts the uses that bind. The parts of a constraint count once, however often it is used. */
static void count_use(struct irdl *irdl, inf_value value, uint32_t weight, unsigned depth)
{
    const inf_op *op = inf_value_op(irdl->module, value);
    bool is_first = !irdl->uses[value];
    irdl->uses[value] += weight;
    if (op && is_first && depth < MOST_STEPS && !is_op(op, "irdl.any_of"))
        for (size_t i = 0; i < inf_op_operand_count(op); i++)
            count_use(irdl, inf_op_operand(op, i), 1, depth + 1);
}

/* list ::= `#irdl<variadicity_array[` word (`,` word)* `]>` */
static const char *variadicities_of(const struct irdl *irdl, const inf_op *list)
{
    const char *text = list ? attribute_text(irdl, list, "variadicity") : "";
    return text + strcspn(text, "[");
}

/* Reads the next word of such a list. */
static const char *next_multiplicity(const char **cursor)
{
    const char *word = *cursor + strspn(*cursor, "[, ");
    *cursor = word + strcspn(word, ",");
    return after_prefix(word, "optional") ? "?" : after_prefix(word, "variadic") ? "..." : "";
}

/* A constraint that an operand or result has is a type, and so can be a variable. */
static void choose_variables(struct irdl *irdl, const inf_op *const lists[2])
{
    for (size_t side = 0; side < 2; side++) {
        const char *words = variadicities_of(irdl, lists[side]);
        for (size_t i = 0; lists[side] && i < inf_op_operand_count(lists[side]); i++)
            count_use(irdl, inf_op_operand(lists[side], i),
                      *next_multiplicity(&words) == '.' ? 2 : 1, 0);
    }
    irdl->variable_count = 0;
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; lists[side] && i < inf_op_operand_count(lists[side]); i++) {
            inf_value value = inf_op_operand(lists[side], i);
            if (irdl->uses[value] > 1 && !irdl->variables[value] &&
                !is_op(inf_value_op(irdl->module, value), "irdl.is"))
                irdl->variables[value] = ++irdl->variable_count;
        }
}

static const char *name_in(const struct irdl *irdl, const inf_op *list, size_t index)
{
    const inf_attr *names =
        inf_op_attribute(list, is_op(list, "irdl.attributes") ? "attributeValueNames" : "names");
    const char *name = string_of(names ? inf_attr_item(names, index) : NULL);
    const char *stem = strchr(inf_op_name(list), '.') + 1;
    return *name ? name : outline_text(irdl->outline, "%s%zu", stem, index);
}

static void add_list(struct irdl *irdl, const inf_op *list, const char *opening,
                     const char *closing, struct setting setting)
{
    size_t count = list ? inf_op_operand_count(list) : 0;
    const char *words = variadicities_of(irdl, list);
    for (size_t i = 0; i < count; i++) {
        const char *name = name_in(irdl, list, i);
        irdl->steps = 0;
        const char *text = outline_text(irdl->outline, "%s: %s", name,
                                        translate(irdl, inf_op_operand(list, i), setting));
        entry_add(irdl->entry, i ? "" : opening, NULL);
        entry_separate(irdl->entry, i, text);
        entry_add(irdl->entry, text, outline_text(irdl->outline, "%s: Any", name));
        entry_add(irdl->entry, next_multiplicity(&words), NULL);
    }
    entry_add(irdl->entry, count ? closing : "", NULL);
}

static void add_regions(struct irdl *irdl, const inf_op *list)
{
    for (size_t i = 0; list && i < inf_op_operand_count(list); i++) {
        const char *name = name_in(irdl, list, i);
        const inf_op *region = inf_value_op(irdl->module, inf_op_operand(list, i));
        entry_add(irdl->entry, outline_text(irdl->outline, "%s %s", i ? "," : "\n  regions", name),
                  NULL);
        if (region && (inf_op_attribute(region, "constrainedArguments") ||
                       inf_op_attribute(region, "numberOfBlocks")))
            entry_note(irdl->outline, irdl->entry, "does not check the blocks of '%s'", name);
    }
    if (list)
        entry_add(irdl->entry, "\n  traits NoTerminator", "");
}

static void add_variables(struct irdl *irdl, const inf_op *owner)
{
    for (const inf_op *op = first_inside(owner); op; op = inf_op_next(op)) {
        inf_value value = inf_op_result(op, 0);
        irdl->steps = 0;
        if (irdl->variables[value] && !is_op(op, "irdl.any"))
            entry_add(irdl->entry,
                      outline_text(irdl->outline, "\n  where $T%u: %s", irdl->variables[value],
                                   translate_structure(irdl, value, (struct setting){false, true})),
                      "");
        else if (!irdl->variables[value] && irdl->uses[value] > 1 && !is_op(op, "irdl.is"))
            entry_note(irdl->outline, irdl->entry,
                       "does not check that the parameters constrained on line %u are equal",
                       inf_op_line(irdl->module, op));
    }
}

static void add_operation(struct irdl *irdl, const inf_op *op)
{
    const inf_op *lists[2] = {find_inside(op, "irdl.operands"), find_inside(op, "irdl.results")};
    irdl->entry = outline_add(irdl->outline, "op",
                              outline_text(irdl->outline, "%s.%s", irdl->dialect, symbol_of(op)));
    choose_variables(irdl, lists);
    entry_add(irdl->entry, "(", NULL);
    add_list(irdl, lists[0], "", "", (struct setting){false, true});
    entry_add(irdl->entry, ")", NULL);
    add_list(irdl, lists[1], " -> (", ")", (struct setting){false, true});
    add_list(irdl, find_inside(op, "irdl.attributes"), "\n  attributes ", "",
             (struct setting){true, false});
    add_regions(irdl, find_inside(op, "irdl.regions"));
    add_variables(irdl, op);
}

/* NULL unless the op declares a type or an attribute. */
static const char *definition_name(const struct irdl *irdl, const inf_op *op)
{
    if (!is_op(op, "irdl.type") && !is_op(op, "irdl.attribute"))
        return NULL;
    return outline_text(irdl->outline, "%c%s.%s", is_op(op, "irdl.type") ? '!' : '#', irdl->dialect,
                        symbol_of(op));
}

/* Types are declared before any is filled in, because they may refer to later ones. */
static void add_dialect(struct irdl *irdl, const inf_op *dialect)
{
    irdl->dialect = symbol_of(dialect);
    if (!outline_add_dialect(irdl->outline, irdl->dialect))
        return;
    const char *name;
    for (const inf_op *op = first_inside(dialect); op; op = inf_op_next(op))
        if ((name = definition_name(irdl, op)))
            outline_add(irdl->outline, *name == '!' ? "type" : "attribute", name);
    for (const inf_op *op = first_inside(dialect); op; op = inf_op_next(op))
        if ((name = definition_name(irdl, op))) {
            irdl->entry = outline_find(irdl->outline, name);
            add_list(irdl, find_inside(op, "irdl.parameters"), "(", ")",
                     (struct setting){true, false});
        } else if (is_op(op, "irdl.operation")) {
            add_operation(irdl, op);
        }
}

static void add_dialects(struct irdl *irdl, const inf_op *module)
{
    for (const inf_op *op = first_inside(module); op; op = inf_op_next(op))
        if (is_op(op, "irdl.dialect"))
            add_dialect(irdl, op);
        else
            add_dialects(irdl, op);
}

bool import_irdl(const struct text *source, struct dialect_outline *outline,
                 struct reporter *reporter)
{
    inf_context *ctx = must_have(inf_context_create());
    inf_module *module = inf_module_parse(ctx, source->name, 1, source->bytes, source->length, 0);
    bool is_valid = module && inf_module_verify(module);
    report_all(reporter, ctx);
    if (is_valid) {
        size_t limit = inf_module_value_limit(module) + 1;
        struct irdl irdl = {ctx, module, outline, .uses = allocate(limit, sizeof(uint32_t)),
                            .variables = allocate(limit, sizeof(uint32_t))};
        add_dialects(&irdl, inf_module_root(module));
        free(irdl.uses);
        free(irdl.variables);
    } else if (!module) {
        remark(reporter, "'import' reads the output of 'llvm-tblgen --dump-json', or IRDL");
    }
    inf_module_destroy(module);
    inf_context_destroy(ctx);
    return is_valid;
}
