"""JAX's exports: a program, and a calling convention around it.

The program's `main` takes a platform index if there are several platforms, a token for each ordered
effect, and then those of the flattened arguments that it uses. It returns the tokens first. Users
see only the flattened arguments and results.

A serialized export is read without JAX, unless it is refined or is given pytrees.
"""

import dataclasses
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ._answers import Function, read_function
from ._diagnostics import error
from ._given import Given
from ._jobs import Setting, run, setting, switches
from ._models import PADDING, Model, text_or_bytes
from ._sizes import Size, fold
from ._types import Type, is_array, read_type, tensor_text, type_text

PLATFORM_INDEX = "_platform_index"


@dataclass
class Convention:
    platform_count: int
    token_count: int
    argument_count: int
    kept: Sequence[int]
    avals: Sequence[Any] | None = None

    @property
    def hidden_count(self) -> int:
        return (self.platform_count > 1) + self.token_count

    def positions(self) -> dict[int, int]:
        """In `main`, of each flattened argument that is kept."""
        return {index: self.hidden_count + i for i, index in enumerate(self.kept)}

    def unused_type(self, index: int, *given: object) -> Type:
        """The type of an argument that `main` lacks, which those that are given must fit."""
        own = "!infimum.unknown" if self.avals is None else self.avals[index]
        fields = run("meet", [setting("operand", type_text(each)) for each in (own, *given)]).fields
        if not fields["type"]:
            raise error("argument", f"argument {index} does not fit: {fields['reason']}")
        return read_type(fields["type"])


def is_leaf(given: object) -> bool:
    return given is None or isinstance(given, str | Type) or is_array(given)


def is_main(given: Given) -> bool:
    return given.entry in (None, "main", "@main")


class Export(Model):
    def __init__(
        self,
        name: str,
        artifact: bytes | memoryview,
        convention: Convention,
        exported: Callable[[], Any],
        repack: Callable[[Any], Any],
    ) -> None:
        super().__init__(name, b"".join([artifact, PADDING]), text_or_bytes)
        self.convention = convention
        self.exported = exported
        self.repack = repack

    def flatten(self, args: list[Any]) -> dict[int, Any]:
        """Takes the flattened arguments, or the positional ones of a call."""
        count = self.convention.argument_count
        if len(args) == count and all(map(is_leaf, args)):
            return dict(enumerate(args))
        indices, _ = self.exported().in_tree.unflatten(range(count))
        import jax

        flat: dict[int, Any] = {}

        def place(given: object, index: object) -> None:
            if isinstance(index, int):
                flat[index] = given
            elif given is not None:
                raise ValueError(f"{type_text(given)} stands where the export has a pytree")

        try:
            jax.tree.map(place, tuple(args), indices, is_leaf=is_leaf)
        except ValueError as failure:
            message = f"the arguments do not have the export's structure: {failure}"
            raise error("argument", message) from None
        return flat

    def settings(self, given: Given) -> list[Setting]:
        if not given.args or not is_main(given):
            return super().settings(given)
        flat = given.args if isinstance(given.args, dict) else self.flatten(given.args)
        positions, count = self.convention.positions(), self.convention.argument_count
        args: dict[Any, Any] = {}
        for key, argument in flat.items():
            if isinstance(key, str):
                args[key] = argument
            elif key in positions:
                args[positions[key]] = argument
            elif key not in range(count):
                raise error("argument", f"the export has no argument {key}; it takes {count}")
            elif argument is not None:
                self.convention.unused_type(key, argument)
        return super().settings(dataclasses.replace(given, args=args))

    def as_called(self, function: Function) -> Function:
        convention = self.convention
        positions = convention.positions()
        if not function.is_entry or function.name != "main":
            return function
        if len(function.arguments) != convention.hidden_count + len(positions):
            raise error("argument", "the export's program does not take its arguments")
        pairs = [
            (function.argument_names[positions[i]], function.arguments[positions[i]])
            if i in positions
            else ("_", convention.unused_type(i))
            for i in range(convention.argument_count)
        ]
        return dataclasses.replace(
            function,
            argument_names=tuple(name for name, _ in pairs),
            arguments=tuple(type for _, type in pairs),
            results=function.results[convention.token_count :],
        )

    def refine(self, given: Given, choices: list[Setting], platform: str | None) -> Any:
        if any(key == b"emit" for key, _, _ in choices):
            sizes = given.sizes | platform_size(self.exported, given, platform)
            return super().refine(dataclasses.replace(given, sizes=sizes), choices, None)
        if not is_main(given):
            raise error("argument", "the entry of an export that is to be called is @main")
        return self.repack(self.refine_exported(given, choices, platform))

    def refine_exported(self, given: Given, choices: list[Setting], platform: str | None) -> Any:
        """The arguments are solved first and then given, so that the avals are those of `main`."""
        exported = self.exported()
        chosen = platform_size(self.exported, given, platform)
        given = dataclasses.replace(given, sizes=given.sizes | chosen)
        changes: dict[str, Any] = {}
        types: dict[int, str] = {}
        if given.says_of_arguments():
            functions = map(read_function, run("shapes", self.settings(given)).fields["functions"])
            main = self.as_called(next(each for each in functions if each.is_entry))
            changes = new_avals(exported, main)
            types = {index: without_names(main.arguments[index]) for index in self.convention.kept}
        if chosen:
            changes["platforms"] = (exported.platforms[chosen[PLATFORM_INDEX]],)

        enforced = dataclasses.replace(given, sizes=dict(chosen), args=types, assume=[])
        erasing = switches(erase_platform_index=bool(chosen))
        reply = run("refine", self.settings(enforced) + choices + erasing)
        if any("?" in text for text in types.values()):  # so nobody expects a static program
            reply.diagnostics = [each for each in reply.diagnostics if each.code != "uninferred"]
        reply.warn()

        def refined_vjp(_: object) -> Any:
            primal = dataclasses.replace(enforced, sizes={})
            platform = changes["platforms"][0] if chosen else None
            return export_of_object(exported.vjp()).refine(primal, choices, platform)

        if exported.has_vjp():
            changes["_get_vjp"] = refined_vjp
        # JAX refines shapes before it compiles if this is set, which also resolves the assertions.
        is_final = reply.fields["is_static"] and b"shape_assertion\0" not in reply.body
        if is_final and len(changes.get("platforms", exported.platforms)) == 1:
            changes["uses_global_constants"] = False
        return dataclasses.replace(exported, mlir_module_serialized=reply.body, **changes)


def platform_size(
    exported: Callable[[], Any], given: Given, platform: str | None
) -> dict[str, int]:
    """The platform index, if one of several is chosen by its name or as a size."""
    if platform is None and PLATFORM_INDEX not in given.sizes:
        return {}
    platforms = exported().platforms
    numbered = dict(enumerate(platforms))
    index = given.sizes.get(PLATFORM_INDEX)
    names = {platform, None if index is None else numbered.get(int(index), f"number {index}")}
    name, *others = names - {None}
    if others:
        raise error("argument", f"'{PLATFORM_INDEX}' and the platform do not agree")
    if name not in platforms:
        raise error("argument", f"the export is for {', '.join(platforms)}, and not for {name}")
    return {PLATFORM_INDEX: platforms.index(name)} if len(platforms) > 1 else {}


def without_names(type: Type) -> str:
    shape = [size if isinstance(size, int) else None for size in type.shape or ()]
    return tensor_text(shape, str(type.element))


def new_avals(exported: Any, main: Function) -> dict[str, Any]:
    """The fields of the export that follow from its new signature."""
    import jax

    names = {
        name
        for type in main.arguments
        for size in type.shape or ()
        if isinstance(size, Size)
        for name in size.names
    }
    scope = jax.export.SymbolicScope()
    variables = {name: jax.export.symbolic_shape(name, scope=scope)[0] for name in sorted(names)}

    def dimension(old: Any, size: int | Size | None) -> Any:
        if not jax.export.is_symbolic_dim(old):
            return old
        if not isinstance(size, Size):
            return size
        is_known = size.names <= names
        return fold(size.tree, variables, jax.core.min_dim, jax.core.max_dim) if is_known else None

    def shapes(avals: Sequence[Any], types: Sequence[Type]) -> list[tuple[Any, ...]]:
        """A type has more dimensions than its aval if the elements are random keys."""
        return [
            tuple(map(dimension, aval.shape, type.shape or ()))
            for aval, type in zip(avals, types, strict=True)
        ]

    def updated(avals: Sequence[Any], shapes: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(aval.update(shape=shape) for aval, shape in zip(avals, shapes, strict=True))

    inputs = shapes(exported.in_avals, main.arguments)
    if str(inputs) == str([aval.shape for aval in exported.in_avals]):
        return {}  # and so the old scope's constraints stay
    in_avals = updated(exported.in_avals, inputs)
    outputs = shapes(exported.out_avals, main.results)
    if any(size is None for shape in outputs for size in shape):
        specs = [jax.ShapeDtypeStruct(aval.shape, aval.dtype) for aval in in_avals]
        args, kwargs = exported.in_tree.unflatten(specs)
        results = jax.tree.leaves(jax.eval_shape(exported.call, *args, **kwargs))
        outputs = [result.shape for result in results]
    return {"in_avals": in_avals, "out_avals": updated(exported.out_avals, outputs)}


def export_of_object(exported: Any) -> Export:
    convention = Convention(
        len(exported.platforms),
        len(exported.ordered_effects),
        len(exported.in_avals),
        exported.module_kept_var_idx,
        exported.in_avals,
    )
    name = f"<export of {exported.fun_name}>"
    return Export(name, exported.mlir_module_serialized, convention, lambda: exported, lambda e: e)


def vector(table: memoryview, field: int, item_size: int) -> memoryview:
    """The items of a vector in the root table of a FlatBuffers buffer."""
    (root,) = struct.unpack_from("<I", table)
    fields = root - struct.unpack_from("<i", table, root)[0]
    entry = 4 + 2 * field
    if fields < 0 or struct.unpack_from("<H", table, fields)[0] <= entry:
        raise struct.error("there is no such field")
    (offset,) = struct.unpack_from("<H", table, fields + entry)
    if not offset:
        return table[:0]
    start = root + offset + struct.unpack_from("<I", table, root + offset)[0] + 4
    end = start + item_size * struct.unpack_from("<I", table, start - 4)[0]
    if end > len(table):
        raise struct.error("the vector is cut short")
    return table[start:end]


def export_of_bytes(name: str, padded: bytes, kind: Callable[[Any], Any]) -> Export | None:
    """None unless they are what `Exported.serialize()` gives."""
    in_avals, platforms, ordered_effects, module, kept_var_idx = 3, 9, 10, 13, 15
    table = memoryview(padded)[: -len(PADDING)]
    try:
        artifact = vector(table, module, 1)
        if bytes(artifact[:4]) != b"ML\xefR":
            return None
        lists = (platforms, ordered_effects, in_avals)
        counts = [len(vector(table, field, 4)) // 4 for field in lists]
        kept = [index for (index,) in struct.iter_unpack("<H", vector(table, kept_var_idx, 2))]
    except struct.error:
        return None

    @cache
    def deserialize() -> Any:
        import jax

        return jax.export.deserialize(bytearray(table))

    def serialize(refined: Any) -> Any:
        order, derivative = 0, deserialize()
        while derivative.has_vjp():
            order, derivative = order + 1, derivative.vjp()
        return kind(refined.serialize(vjp_order=order))

    convention = Convention(counts[0], counts[1], counts[2], kept)
    return Export(name, artifact, convention, deserialize, serialize)
