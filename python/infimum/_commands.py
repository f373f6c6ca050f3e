"""The package's functions. Its docstring describes the keywords that they share."""

from typing import Any, Literal, SupportsIndex, get_args

from ._answers import Answer, Explanation, Value, read_function
from ._diagnostics import Error, error
from ._given import Arguments, Dialects, Sizes, Strings, dialect_settings, gather, listed
from ._jobs import Setting, attempt, integer, run, setting, string, switches, wrong_kind
from ._kinds import model_of
from ._models import text_or_bytes
from ._summaries import Summary, read_summary
from ._types import Type, TypeLike, read_type, type_text

Format = Literal["text", "bytecode", "vhlo", "onnx"]


def check(
    model: object,
    *,
    sizes: Sizes = None,
    args: Arguments = None,
    assume: Strings = (),
    entry: str | None = None,
    dialects: Dialects = (),
    strict: bool = False,
    targets: Strings = (),
) -> None:
    """Raises Error if an op fails whenever it runs, or a type breaks a target like "static"."""
    given = gather(sizes, args, assume, entry, dialects, strict)
    wanted = [setting("target", string("a target", name)) for name in listed(targets)]
    run("check", model_of(model).settings(given) + wanted).warn()


def shapes(
    model: object,
    *,
    sizes: Sizes = None,
    args: Arguments = None,
    assume: Strings = (),
    entry: str | None = None,
    dialects: Dialects = (),
    strict: bool = False,
) -> Answer:
    """Infers the type of every value, and what the sizes must satisfy."""
    given, source = gather(sizes, args, assume, entry, dialects, strict), model_of(model)
    reply = run("shapes", source.settings(given) + switches(values=True))
    reply.warn()
    functions = map(read_function, reply.fields["functions"])
    return Answer([source.as_called(function) for function in functions], reply.body)


def summary(
    model: object,
    *,
    sizes: Sizes = None,
    args: Arguments = None,
    assume: Strings = (),
    entry: str | None = None,
    dialects: Dialects = (),
    strict: bool = False,
    depth: SupportsIndex | None = None,
    fit: SupportsIndex | None = None,
    allow_errors: bool = False,
) -> Summary:
    """Shows the model's inputs, outputs and layers, with its cost as formulas.

    `depth` is how many levels of layers to give. `fit` is a number of bytes, and finds the largest
    value of the one open size. With `allow_errors`, a model that has errors gets a summary too,
    whose page shows each conflict.
    """
    settings = model_of(model).settings(gather(sizes, args, assume, entry, dialects, strict))
    for key, number in {"depth": depth, "fit": fit}.items():
        if number is None:
            continue
        if not 0 < integer(key, number) < 2**63:
            raise ValueError(f"{key} is a positive integer, not {number!r}")
        settings.append(setting(key, str(int(number))))
    reply = attempt("summary", settings)
    if reply.has_errors() and not (allow_errors and reply.body):
        raise Error(reply.diagnostics)
    reply.warn()
    return read_summary(reply)


def refine(
    model: object,
    *,
    sizes: Sizes = None,
    args: Arguments = None,
    assume: Strings = (),
    entry: str | None = None,
    dialects: Dialects = (),
    strict: bool = False,
    platform: str | None = None,
    keep_signatures: bool = False,
    no_clone: bool = False,
    emit: Format | None = None,
) -> Any:
    """Returns the model with the most precise types, as the kind of object that came in.

    A path gives text if its file is MLIR, and otherwise bytes. `emit` asks for text or for bytes of
    a format instead. `platform` keeps one of the platforms of a JAX export. With `keep_signatures`
    public functions keep their result types, and with `no_clone` no function is copied.
    """
    given, source = gather(sizes, args, assume, entry, dialects, strict), model_of(model)
    choices = switches(keep_signatures=keep_signatures, no_clone=no_clone)
    if emit is not None:
        if emit not in get_args(Format):
            raise ValueError(f"emit is one of {', '.join(get_args(Format))}, not {emit!r}")
        choices.append(setting("emit", emit))
        source.restore = text_or_bytes
    return source.refine(given, choices, None if platform is None else string("platform", platform))


def subject_setting(subject: SupportsIndex | str | Value) -> tuple[Setting, str]:
    """Also gives the message for when there is no such value."""
    if isinstance(subject, SupportsIndex):
        line = integer("a line", subject)
        absent = f"no value is defined on line {line}"
        if line < 1:
            raise error("undefined", absent)
        return setting("line", str(line)), absent
    if isinstance(subject, Value):
        function, name = subject.function or "", subject.name
    elif not isinstance(subject, str):
        raise wrong_kind("a subject is a line number, a name or a Value", subject)
    elif subject.startswith("@") and ":%" in subject:
        function, _, name = subject[1:].rpartition(":%")
    else:
        function, name = "", subject
    name, function = name.removeprefix("%"), function.strip('"')
    holder = f"@{function}" if function else "the program"
    return setting("value", name, function), f"{holder} has no value %{name}"


def explain(
    model: object,
    subject: SupportsIndex | str | Value,
    *,
    sizes: Sizes = None,
    args: Arguments = None,
    assume: Strings = (),
    entry: str | None = None,
    dialects: Dialects = (),
    strict: bool = False,
) -> Explanation:
    """Shows why the values on a line, or a value such as "%x" or "@main:%x", have their types.

    A name that no value has may be that of a layer, or a source line such as "model.py:81".
    """
    given = gather(sizes, args, assume, entry, dialects, strict)
    wanted, absent = subject_setting(subject)
    reply = attempt("explain", [*model_of(model).settings(given), wanted])
    values = tuple(each for each in reply.diagnostics if each.code == "explanation")
    errors = tuple(each for each in reply.diagnostics if each.severity == "error")
    if not values:
        raise Error(reply.diagnostics) if errors else error("undefined", absent)
    reply.warn()
    return Explanation(values, errors)


def combine(operation: str, types: tuple[TypeLike, ...], dialects: Dialects) -> Type:
    operands = [setting("operand", type_text(each)) for each in types]
    fields = run(operation, dialect_settings(dialects) + operands).fields
    if not fields["type"]:
        raise error("type-conflict", f"there is no {operation}: {fields['reason']}")
    return read_type(fields["type"])


def meet(*types: TypeLike, dialects: Dialects = ()) -> Type:
    """The type that has the facts of all of them. Raises Error if there is none."""
    return combine("meet", types, dialects)


def join(*types: TypeLike, dialects: Dialects = ()) -> Type:
    """The type that has the facts that they share. Raises Error if there is none."""
    return combine("join", types, dialects)
