/* definition_test.c - the definition language and the registry, over a small prelude of its own. */
#include "unit.h"

#include "definitions/registry.h"

#include <stdlib.h>

static const inf_term *first_argument(inf_rule *rule, const inf_term *const *arguments)
{
    (void)rule;
    return arguments[0];
}

#define BUNDLED_FILE(name, text)                                         \
    static const char name##_text[sizeof(text) + SOURCE_PADDING] = text; \
    static const struct bundled_file name##_files[] = {                  \
        {#name ".inf", name##_text, sizeof(text) - 1}, {0}}

BUNDLED_FILE(prelude, "extern def rank(x)\n"
                      "extern def shape(x)\n"
                      "def all(first, rest...) = first\n"
                      "def Rank(x, n) = rank(x) == n\n"
                      "interface Shaped\n  def shape()\n  def element()\n"
                      "interface Refinable\n  def meet(other) = self\n"
                      "constraint Tensor \"a tensor\" = tensor<*xAny>\n"
                      "constraint Word = i32\n"
                      "extern trait Pure\n"
                      "extern trait EqualSegments\n");

BUNDLED_FILE(stock, "dialect stock\n  traits Pure\n  cast stock.call\n"
                    "op stock.call(x: Any...)\n  attributes callee: string\n  variants by callee\n"
                    "  let n = 1\n  verify n\n"
                    "variant stock.call \"a\", \"b\"\n  require n\n"
                    "def helper() = 1\n"
                    "target stock_small\n  op stock.call { verify x }\n"
                    "op stock.broken(x: Nothing)\n");

static const struct builtin builtins[] = {{.name = "rank", .function = first_argument},
                                          {.name = "shape", .function = first_argument},
                                          {0}};
static const struct bundled_dialect bundled[] = {
    {"prelude", prelude_files, builtins, false}, {"stock", stock_files, NULL, false}, {0}};

static const char toy[] =
    "// Uses every kind of declaration.\n"
    "use stock\n"
    "dialect toy\n  constant toy.matmul\n  traits Pure\n"
    "op toy.matmul(lhs: tensor<{M}x{K}x$T>, rhs: tensor<{K}x4x?x$T>) -> (out: tensor<{M+1}x$T>)\n"
    "  attributes way: Way = down, bits: Bits? = low | high, scale: f32 = 0.5, fast: unit,\n"
    "    sizes: array<i64> = [1, 2], mode: #toy.mode = up, count: Word where self > 0?\n"
    "  where $T: Word or f32\n"
    "  traits Ranked(lhs, 2), Ranked(rhs, 3), Named, Named\n"
    "  syntax \"$lhs `,` $rhs attr-dict\n    `:` type(operands) `->` type($out)\"\n"
    "  constants rhs\n"
    "  verify even(M) else \"{M} is odd, {{sadly}}\" at self\n"
    "  if helper() { computes out = [M] } else if way is Way { folds lhs } else { runtime {} }\n"
    "  static toy.left(lhs, rhs) {count = M, way = none} body(\"f\", toy.right)\n"
    "op toy.left,\n    toy.right(a: Any, b: Any..., c: Any)\n"
    "op toy.pairs(a: Any..., b: Any, c: Any...)\n  traits EqualSegments\n"
    "op toy.split(a: Any?, b: Any... by lengths)\n  attributes lengths: array<i32>\n"
    "op toy.loop(in: !toy.box<{n}xi32>...) -> (results: !toy.list<i8, 2, Any>...)\n"
    "  regions body, cases...\n  implicit terminator toy.left\n  parents toy.loop\n"
    "  edge entry -> body with in\n  edge body -> cases when yielded[0] == position\n"
    "  edge cases -> exit\n  edges compatible\n  within body { require n > 0 }\n"
    "trait Ranked(x, n)\n  let r = rank(x)\n  verify r == n\n"
    "trait Named\n  attributes name: string?\n  syntax \"attr-dict\"\n"
    "def even(n) = n == 0 or odd(n - 1)\n"
    "def odd(n) {\n  for i, j in [[n, n]] { return even(i - 1) }\n}\n"
    "enum Way: i8 { up, down = 4, \"side-ways\" }\n"
    "flags Bits { none = 0, low = 1, high = 2 } separator \",\"\n"
    "attribute #toy.mode(way: Way)\n  alias \"mode\"\n  implements Refinable\n"
    "type !toy.box(element: type, sizes: shape)\n"
    "  implements Shaped { def shape() = sizes  def element() = element }\n"
    "type !toy.list(item: type, size: i64, next: type<!toy.list>?)\n"
    "  implements Copy { def size() = size }\n  verify size >= 0\n"
    "interface Copy\n  def copy() = !toy.list(self, 1)\n  def size()\n"
    "implement Copy for i8 or string { def size() = 1 }\n"
    "variant stock.call \"b\"\n  asserts n else \"mine\"\n"
    "target tiny-1.0\n  includes stock_small\n  values not Tensor\n"
    "  op toy.matmul { verify M < 4 }\n  op toy.*, stock.* { verify operands }\n";

static inf_context *create(inf_allocator *allocator, void *user)
{
    inf_context *ctx = context_create(allocator, user);
    if (ctx && !registry_create(ctx, bundled)) {
        context_destroy(ctx);
        return NULL;
    }
    return ctx;
}

static void destroy(inf_context *ctx)
{
    if (ctx)
        registry_destroy(ctx);
    context_destroy(ctx);
}

static bool load(inf_context *ctx, struct span text)
{
    struct source *source = source_copy(&ctx->heap, "test.inf", text);
    bool ok = source && registry_load(ctx, source, NULL);
    source_release(source);
    return ok;
}

static const char *first_message(const inf_context *ctx)
{
    return ctx->diagnostics.list.count ? ctx->diagnostics.list.items[0]->message : "";
}

static inf_context *loaded(const char *text)
{
    inf_context *ctx = create(NULL, NULL);
    if (!load(ctx, span_of(text)))
        fail_msg("%s: %s", text, first_message(ctx));
    return ctx;
}

static const struct definition *op_named(inf_context *ctx, const char *name)
{
    const struct op_kind *kind = registry_op(ctx, span_of(name));
    assert_true(kind && kind->traits & OP_REGISTERED);
    return (const void *)kind;
}

static const struct member *member(const struct definition *definition, const char *name)
{
    const struct member *found = definition_member(definition, span_of(name));
    assert_non_null(found);
    return found;
}

static uint32_t statement_count(const struct definition *definition)
{
    uint32_t count = 0;
    for (const struct statement *each = definition->rule; each; each = each->next)
        count++;
    return count;
}

/* A leaf as it was written, and anything else as its operands in parentheses. */
static void write_tree(struct writer *out, const struct expression *expression)
{
    if (!expression) {
        write_char(out, '_');
    } else if (expression->kind == EXPRESSION_STRING) {
        write_format(out, "'%s'", expression->name->text);
    } else if (expression->kind == EXPRESSION_INTEGER) {
        write_integer(out, expression->integer);
    } else if (!expression->operands) {
        write_span(out, expression->text);
    } else {
        write_char(out, '(');
        for (uint32_t i = 0; i < expression->count; i++) {
            write_string(out, i ? " " : "");
            write_tree(out, expression->operands[i]);
        }
        write_char(out, ')');
    }
}

static void expressions_group_as_documented(void **state)
{
    (void)state;
    static const struct {
        const char *text, *tree;
        enum expression_kind kind;
    } rows[] = {
        {"a-1-b", "((a 1) b)", EXPRESSION_SUBTRACT},
        {"a + b * -2", "(a (b -2))", EXPRESSION_ADD},
        {"-a[0] * b", "((0 (a 0)) b)", EXPRESSION_MULTIPLY},
        {"a ++ [b, 0x10,]", "(a (b 16))", EXPRESSION_CONCATENATE},
        {"not a == b and a", "(((a b)) a)", EXPRESSION_AND},
        {"a or b and true", "(a (b 1))", EXPRESSION_OR},
        {"0 <= a < b + 1", "((0 a) (a (b 1)))", EXPRESSION_AND},
        {"a not in b", "((a b))", EXPRESSION_NOT},
        {"a ? b : a ? 1 : 2", "(a b (a 1 2))", EXPRESSION_CHOICE},
        {"a[:b]", "(a _ b)", EXPRESSION_SLICE},
        {"a.b.meet(1)", "((a) 1)", EXPRESSION_METHOD},
        {"all(a, b, 1)", "(a (b 1))", EXPRESSION_CALL},
        {"all(shape(shape))", "((shape) ())", EXPRESSION_CALL},
        {"a is Rank(2) or b is (string or bool)", "((a) (b))", EXPRESSION_OR},
        {"\"{a + 1} {{\\\"\n     z\"", "((a 1) ' {\" z')", EXPRESSION_TEXT},
        {"[x for x in a if x for y in x]", "[x for x in a if x for y in x]", EXPRESSION_COLLECT},
        {"`dense<0> : tensor<i32>`", "`dense<0> : tensor<i32>`", EXPRESSION_LITERAL},
        {"bf16", "bf16", EXPRESSION_LITERAL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct heap heap = {0};
        struct writer text = {.heap = &heap}, tree = {.heap = &heap};
        write_format(&text, "def f(a, b, shape) = %s", rows[i].text);
        inf_context *ctx = loaded(writer_string(&text));
        const struct expression *result = registry_function(ctx, span_of("f"))->body->expression;
        write_tree(&tree, result);
        if (result->kind != rows[i].kind || strcmp(writer_string(&tree), rows[i].tree) != 0)
            fail_msg("%s was read as %s", rows[i].text, writer_string(&tree));
        writer_release(&text);
        writer_release(&tree);
        destroy(ctx);
    }
}

static void ops_have_their_items(void **state)
{
    (void)state;
    inf_context *ctx = loaded(toy);
    const struct definition *matmul = op_named(ctx, "toy.matmul");
    assert_int_equal(matmul->op.traits, OP_REGISTERED | OP_PURE);
    assert_int_equal(matmul->op.property_count, 8);
    assert_string_equal(matmul->op.property_names[7]->text, "name");
    assert_int_equal(statement_count(matmul), 7);
    assert_ptr_equal(matmul->dialect->constant_ops.items[0], matmul->op.name);
    assert_true(member(matmul, "rhs")->is_constant);
    assert_int_equal(member(matmul, "rhs")->constraint->rank, 3);
    assert_int_equal(member(matmul, "way")->fallback->integer, 4);
    assert_int_equal(member(matmul, "bits")->fallback->integer, 3);
    assert_int_equal(member(matmul, "mode")->fallback->kind, ATTR_DIALECT);
    assert_int_equal(member(matmul, "count")->arity, ARITY_OPTIONAL);
    assert_int_equal(constraint_storage(member(matmul, "count")->constraint)->kind,
                     CONSTRAINT_NUMBER);
    assert_int_equal(constraint_storage(matmul->type_variables->constraint->first)->kind,
                     CONSTRAINT_EXACT);

    const struct definition *loop = op_named(ctx, "toy.loop");
    assert_true(loop->op.traits & OP_SINGLE_BLOCK);
    assert_null(loop->edges->from);
    assert_ptr_equal(loop->edges->next->to, member(loop, "cases"));
    assert_ptr_equal(loop->region_rules->region, member(loop, "body"));
    assert_int_equal(member(loop, "in")->constraint->container, TYPE_DIALECT);
    assert_int_equal(member(loop, "results")->constraint->parameters[1]->attr->integer, 2);
    assert_ptr_not_equal(op_named(ctx, "toy.left"), op_named(ctx, "toy.right"));
    destroy(ctx);
}

static void kinds_describe_themselves(void **state)
{
    (void)state;
    inf_context *ctx = loaded(toy);
    struct span dialect = span_of("toy");
    const struct type_definition *box =
        &registry_type_definition(ctx, SUBJECT_TYPE, dialect, span_of("box"))->kind;
    assert_int_equal(box->shape_parameter, 1);
    assert_int_equal(box->element_parameter, 0);
    assert_true(
        registry_type_definition(ctx, SUBJECT_ATTRIBUTE, dialect, span_of("mode"))->kind.refinable);
    assert_null(registry_type_definition(ctx, SUBJECT_TYPE, dialect, span_of("mode")));
    const struct implementation *copy = registry_implementations(ctx);
    assert_ptr_equal(copy->interface, registry_interface(ctx, span_of("toy.Copy")));
    assert_ptr_equal(copy->methods[0], copy->interface->methods[0]);
    destroy(ctx);
}

static void slices_stay_within_the_op(void **state)
{
    (void)state;
    static const struct {
        const char *op, *member;
        uint32_t operands;
        int64_t segments[2];
        struct slice slice;
    } rows[] = {
        {"toy.matmul", "rhs", 2, {0}, {1, 1}}, {"toy.matmul", "rhs", 1, {0}, {1, 0}},
        {"toy.left", "b", 5, {0}, {1, 3}},     {"toy.left", "c", 5, {0}, {4, 1}},
        {"toy.left", "c", 1, {0}, {1, 0}},     {"toy.pairs", "c", 7, {0}, {4, 3}},
        {"toy.split", "b", 4, {1, 3}, {1, 3}}, {"toy.split", "b", 4, {-1, 9}, {0, 4}},
    };
    inf_context *ctx = loaded(toy);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct definition *definition = op_named(ctx, rows[i].op);
        const inf_attr *properties[] = {
            NULL, attr_dense_array(ctx, type_integer(ctx, 32, SIGNLESS), rows[i].segments, 2)};
        inf_op op = {.kind = &definition->op,
                     .operand_count = rows[i].operands,
                     .properties = attr_array(ctx, properties, 2)};
        struct slice slice = op_member_slice(&op, member(definition, rows[i].member));
        if (slice.first != rows[i].slice.first || slice.count != rows[i].slice.count)
            fail_msg("row %zu gave %u and %u", i, slice.first, slice.count);
    }
    destroy(ctx);
}

static const struct definition *variant_for(inf_context *ctx, const char *key)
{
    const inf_attr *callee = attr_string(ctx, span_of(key));
    inf_op op = {.kind = &op_named(ctx, "stock.call")->op,
                 .properties = attr_array(ctx, &callee, 1)};
    return registry_variant(ctx, &op);
}

static void variants_and_targets_extend_an_op(void **state)
{
    (void)state;
    inf_context *ctx = loaded(toy);
    const struct definition *call = op_named(ctx, "stock.call");
    assert_ptr_equal(variant_for(ctx, "c"), call);
    assert_int_equal(statement_count(call), 2);
    assert_int_equal(variant_for(ctx, "a")->rule->next->next->kind, STATEMENT_REQUIRE);
    assert_int_equal(variant_for(ctx, "b")->rule->next->next->kind, STATEMENT_ASSERT);
    assert_ptr_equal(variant_for(ctx, "b")->members, call->members);

    const struct target *tiny = registry_target(ctx, span_of("tiny-1.0"));
    const struct definition *matmul = op_named(ctx, "toy.matmul");
    assert_ptr_equal(tiny->includes[0], registry_target(ctx, span_of("stock_small")));
    assert_int_equal(statement_count(registry_target_rule(ctx, tiny, matmul)), 2);
    assert_int_equal(statement_count(registry_target_rule(ctx, tiny, call)), 1);
    assert_null(registry_target_rule(ctx, tiny->includes[0], matmul));
    destroy(ctx);
}

static void bundled_declarations_are_read_on_first_use(void **state)
{
    (void)state;
    inf_context *ctx = create(NULL, NULL);
    op_named(ctx, "stock.call");
    assert_int_equal(ctx->diagnostics.error_count, 0);
    assert_null(registry_op(ctx, span_of("stock.broken")));
    assert_string_equal(first_message(ctx), "there is no constraint 'Nothing'");
    assert_true(registry_read_all(ctx, span_of("prelude")));
    assert_false(registry_read_all(ctx, span_of("stock")));
    destroy(ctx);
}

static void a_load_is_all_or_nothing(void **state)
{
    (void)state;
    inf_context *ctx = create(NULL, NULL);
    const struct op_kind *before = registry_op(ctx, span_of("t.a"));
    assert_false(
        load(ctx, span_of("dialect t\nop t.a()\nop t.b, t.c(\nop t.d(x: Bad)\ndef f() = g")));
    assert_int_equal(ctx->diagnostics.error_count, 3);
    assert_null(registry_dialect(ctx, span_of("t")));
    assert_ptr_equal(registry_op(ctx, span_of("t.a")), before);

    assert_true(registry_add_function(ctx, "mine", first_argument, NULL));
    assert_true(
        load(ctx, span_of("\xEF\xBB\xBF"
                          "dialect t\r\nop t.a()\r\n\tverify mine(1)\r\nextern def mine(x)")));
    op_named(ctx, "t.a");
    assert_int_equal(before->traits, 0);
    destroy(ctx);
}

static void faults_name_their_place_and_cause(void **state)
{
    (void)state;
    /* Each text follows the line `dialect t`. */
    static const struct {
        const char *text;
        uint32_t line, column;
        const char *message;
    } rows[] = {
        {"opp t.a()", 2, 1, "did you mean 'op'"},
        {"op u.a()", 2, 4, "a name in this dialect starts with 't.'"},
        {"op t.a()\nop t.a()", 3, 4, "'t.a' is already defined"},
        {"dialect stock\nop stock.a(", 2, 9, "is bundled"},
        {"dialect t", 2, 9, "the dialect 't' is already defined"},
        {"interface I\ninterface I\ninterface J\n  def m()\ndef f(x) = x.m()", 3, 11,
         "'I' is already defined"},
        {"op t.a()\n  attributes a: array<i28>", 3, 23, "of whole bytes"},
        {"use stok", 2, 5, "did you mean 'stock'"},
        {"op t.a(x: Any y: Any)", 2, 15, "expected ',' or ')', found 'y'"},
        {"op t.a(x: Any, x: Any)", 2, 16, "the name 'x' is already taken"},
        {"op t.a(x: Tensr)", 2, 11, "did you mean 'Tensor'"},
        {"op t.a(x: string)", 2, 11, "constrains an attribute"},
        {"op t.a(x: Rank)", 2, 11, "'Rank' takes 1 argument as a constraint, not 0"},
        {"op t.a(x: Any... by n)", 2, 21, "there is no attribute 'n'"},
        {"op t.a(x: Any, y: Any where x)", 2, 29, "there is no visible name 'x'"},
        {"op t.a()\n  atributes a: i1", 3, 3, "did you mean 'attributes'"},
        {"op t.a()\n  attributes a: tensor<f32>", 3, 17, "constrains a type"},
        {"op t.a()\n  traits Puree", 3, 10, "did you mean 'Pure'"},
        {"op t.a(input: Any)\n  verify rank(inptu)", 3, 15, "did you mean 'input'"},
        {"op t.a(x: Any)\n  verify shap(x)", 3, 10, "did you mean 'shape'"},
        {"op t.a(x: Any)\n  verify rank(x, x)", 3, 10, "'rank' takes 1 argument, not 2"},
        {"op t.a()\n  verify 1 +", 3, 13, "found the end of the declaration"},
        {"op t.a()\n  verify 1 else \"open", 3, 17, "the string has no closing"},
        {"op t.a()\n  verify yielded", 3, 10, "there is no visible name 'yielded'"},
        {"op t.a()\n  let n = 1\n  edge entry -> exit when n", 4, 27, "no visible name 'n'"},
        {"op t.a()\n  regions body\n  edge entry -> bdy", 4, 17, "did you mean 'body'"},
        {"op t.a()\n  regions a..., b...", 3, 17, "only one of an op's regions"},
        {"op t.a()\n  return 1", 3, 3, "'return' belongs in a function"},
        {"op t.a()\n  parents stock.cal", 3, 11, "did you mean 'stock.call'"},
        {"op t.a()\n  where $T: Any", 3, 9, "there is no visible name '$T'"},
        {"op t.a()\n  traits A\ntrait A\n  verify x", 5, 10, "there is no visible name 'x'"},
        {"op t.a, t.b()\n  traits A\nop t.c()\n  traits A\ntrait A\n  verfy 1", 7, 3, "'verify'"},
        {"trait A\n  traits B\ntrait B\n  traits A", 5, 10, "the trait 'A' includes itself"},
        {"extern trait Fast", 2, 8, "expected 'def', found 'trait'"},
        {"constraint A = B\nconstraint B = not A", 3, 20, "defined in terms of itself"},
        {"constraint A = $T", 2, 16, "would be a new name"},
        {"target a\n  includes a", 3, 12, "'a' is needed here to define itself"},
        {"target a\n  op stock.call { verify y }", 3, 26, "there is no visible name 'y'"},
        {"type !t.a(p: type<!t.a<Any>>)", 2, 19, "depend on themselves"},
        {"type !t.a(p: i1)\ndef f() = !t.a(1, 2)", 3, 11, "'!t.a' has 1 parameter, not 2"},
        {"def f(x) = x.meat(x)", 2, 14, "did you mean 'meet'"},
        {"op t.a(x: Any)\n  verify rank(x) = 2", 3, 18, "equality is written '=='"},
        {"type !t.a(s: shape)\n  implements Shaped { def shape() = s  def element() = i8 }", 2, 7,
         "needs a parameter that is a 'type'"},
        {"type !t.a\n  implements Shaped", 3, 14, "needs the method 'shape'"},
        {"type !t.a\n  implements Refinable { def meat(x) = x }", 3, 30, "did you mean 'meet'"},
        {"type !t.a\n  implements Refinable { def meet() = 1 }", 3, 30, "1 parameter, not 0"},
        {"extern def absent(x)", 2, 12, "no C function has been registered"},
        {"def f(a..., b) = 1", 2, 13, "no parameter can follow"},
        {"def f() = helper()", 2, 11, "there is no function 'helper'"},
        {"enum E { a, a }", 2, 13, "there is already a case 'a'"},
        {"enum E: i1 { a, b, c }", 2, 20, "the value of 'c' does not fit"},
        {"enum E { left }\nop t.a()\n  attributes e: E = lefft", 4, 21, "did you mean 'left'"},
        {"op t.a()\nvariant t.a \"k\"", 3, 9, "has no 'variants by' item"},
        {"variant stock.call \"k\"\n  regions r", 3, 3, "a variant cannot have 'regions'"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        inf_context *ctx = create(NULL, NULL);
        struct writer text = {.heap = &ctx->heap};
        write_format(&text, "dialect t\n%s\n", rows[i].text);
        if (load(ctx, span_of(writer_string(&text))) || ctx->diagnostics.error_count != 1)
            fail_msg("%s gave %u errors", rows[i].text, ctx->diagnostics.error_count);
        const inf_diagnostic *error = ctx->diagnostics.list.items[0];
        if (error->code != E_DEFINITION || error->position.line != rows[i].line ||
            error->position.column != rows[i].column || !strstr(error->message, rows[i].message))
            fail_msg("%s gave %u:%u: %s", rows[i].text, error->position.line,
                     error->position.column, error->message);
        writer_release(&text);
        destroy(ctx);
    }
}

static void depth_is_bounded(void **state)
{
    (void)state;
    static const struct {
        const char *head, *repeated;
    } rows[] = {
        {"def f(a) = ", "("},          {"def f(a) = ", "["},
        {"def f(a) = ", "not "},       {"def f(a) = ", "a + "},
        {"def f(a) = a", ".b"},        {"def f(a) = ", "\"{"},
        {"def f(a) {", "if a {"},      {"def f(a) {", "if a {} else "},
        {"def f(a) = ", "a < "},       {"constraint C = ", "("},
        {"constraint C = ", "i1 or "}, {"constraint C = ", "tensor<"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        inf_context *ctx = create(NULL, NULL);
        struct writer text = {.heap = &ctx->heap};
        write_string(&text, rows[i].head);
        for (int repeat = 0; repeat < 1000; repeat++)
            write_string(&text, rows[i].repeated);
        if (load(ctx, span_of(writer_string(&text))) || !strstr(first_message(ctx), "nested"))
            fail_msg("%s gave: %s", rows[i].repeated, first_message(ctx));
        writer_release(&text);
        destroy(ctx);
    }
}

static void a_damaged_file_loads_or_gives_an_error(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (size_t length = 0; length < sizeof toy; length++) {
        char damaged[sizeof toy];
        memcpy(damaged, toy, sizeof toy);
        damaged[length] = toy[random_below(&seed, sizeof toy)];
        struct span texts[] = {{toy, length}, {damaged, sizeof toy - 1}};
        for (size_t i = 0; i < COUNT_OF(texts); i++) {
            inf_context *ctx = create(NULL, NULL);
            bool ok = load(ctx, texts[i]);
            if (ok != !ctx->diagnostics.error_count)
                fail_msg("text %zu, damaged at byte %zu", i, length);
            destroy(ctx);
        }
    }
}

static void *fail_once(void *user, void *block, size_t size)
{
    if (!size) {
        free(block);
        return NULL;
    }
    return --*(int *)user == 0 ? NULL : realloc(block, size);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    for (int step = 1, left = 0; left <= 0; step++) {
        left = step;
        inf_context *ctx = create(fail_once, &left);
        if (ctx && !load(ctx, span_of(toy))) {
            assert_true(ctx->heap.exhausted);
            ctx->heap.exhausted = false;
            if (!load(ctx, span_of(toy)))
                fail_msg("after allocation %d failed: %s", step, first_message(ctx));
        }
        destroy(ctx);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_group_as_documented),
        cmocka_unit_test(ops_have_their_items),
        cmocka_unit_test(kinds_describe_themselves),
        cmocka_unit_test(slices_stay_within_the_op),
        cmocka_unit_test(variants_and_targets_extend_an_op),
        cmocka_unit_test(bundled_declarations_are_read_on_first_use),
        cmocka_unit_test(a_load_is_all_or_nothing),
        cmocka_unit_test(faults_name_their_place_and_cause),
        cmocka_unit_test(depth_is_bounded),
        cmocka_unit_test(a_damaged_file_loads_or_gives_an_error),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
