"""JAX's exports, as objects or serialized: giving them arguments, and making refined ones.

A serialized export is read without JAX, unless it is refined or is given pytrees.
"""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from ._answers import Function, read_function
from ._convention import Convention
from ._diagnostics import error
from ._given import Given
from ._jobs import Setting, run, switches
from ._models import PADDING, Model, text_or_bytes
from ._serialized import read_serialized
from ._sizes import Size, fold
from ._types import Type, is_array, tensor_text

PLATFORM_INDEX = "_platform_index"
# A program keeps JAX's first names for its sizes. It has this attribute if its avals have others.
RENAMED = b"infimum.signature\0"


def is_leaf(given: object) -> bool:
    return isinstance(given, str | Type | int | float | complex | None) or is_array(given)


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
        self.is_renamed = RENAMED in self.padded

    def flatten(self, args: list[Any]) -> dict[int, Any]:
        """Takes the flattened arguments, or the positional ones of a call."""
        count = len(self.convention.avals)
        if len(args) == count and all(map(is_leaf, args)):
            return dict(enumerate(args))
        indices, _ = self.exported().in_tree.unflatten(range(count))
        import jax

        flat: dict[int, Any] = {}

        def place(given: object, index: object) -> None:
            if isinstance(index, int):
                flat[index] = given
            elif given is not None:
                raise ValueError(f"a '{type(given).__name__}' stands where it has a pytree")

        # A node, such as a variable of Flax, may have a shape and a dtype too.
        try:
            jax.tree.map(place, tuple(args), indices, is_leaf=lambda given: given is None)
        except ValueError as failure:
            message = f"the arguments do not have the export's structure: {failure}"
            raise error("argument", message) from None
        return flat

    def settings(self, given: Given) -> list[Setting]:
        if not is_main(given):
            return super().settings(given)
        args = given.args or {}
        flat = dict(args) if isinstance(args, dict) else self.flatten(args)
        if self.is_renamed:
            own = self.convention.symbolic_arguments()
            flat |= {index: aval for index, aval in own.items() if flat.get(index) is None}
        return super().settings(dataclasses.replace(given, args=self.convention.for_main(flat)))

    def gives_names(self, given: Given) -> bool:
        kinds = (b"argument", b"named_argument")
        return any(key in kinds and b"{" in text for key, _, text in self.settings(given))

    def as_called(self, function: Function) -> Function:
        is_exported = function.is_entry and function.name == "main"
        return self.convention.as_called(function) if is_exported else function

    def refine(self, given: Given, choices: list[Setting], platform: str | None) -> Any:
        if any(key == b"emit" for key, _, _ in choices):
            chosen = platform_size(self.exported, given, platform)
            given = dataclasses.replace(given, sizes=given.sizes | chosen)
            return super().refine(given, choices + erasing(chosen), None)
        if not is_main(given):
            raise error("argument", "the entry of an export that is to be called is @main")
        return self.repack(self.refine_exported(given, choices, platform))

    def refine_exported(self, given: Given, choices: list[Setting], platform: str | None) -> Any:
        """The arguments are solved first and then given, so that the avals are those of `main`."""
        exported = self.exported()
        chosen = platform_size(self.exported, given, platform)
        given = dataclasses.replace(given, sizes=given.sizes | chosen)
        changes: dict[str, Any] = {}
        types: dict[int, Type] = {}
        if given.says_of_arguments():
            functions = map(read_function, run("shapes", self.settings(given)).fields["functions"])
            main = self.as_called(next(each for each in functions if each.is_entry))
            changes = new_avals(exported, main)
            types = {index: main.arguments[index] for index in self.convention.kept}
        if chosen:
            changes["platforms"] = (exported.platforms[chosen[PLATFORM_INDEX]],)

        unnamed = {index: without_names(type) for index, type in types.items()}
        args = types if self.gives_names(given) else unnamed
        enforced = dataclasses.replace(given, sizes=dict(chosen), args=args, assume=[])
        reply = run("refine", self.settings(enforced) + choices + erasing(chosen))
        if any("?" in text for text in unnamed.values()):  # so nobody expects a static program
            reply.diagnostics = [each for each in reply.diagnostics if each.code != "uninferred"]
        reply.warn()

        def refined_vjp(_: object) -> Any:
            primal = dataclasses.replace(enforced, sizes={}, args=unnamed)
            platform = changes["platforms"][0] if chosen else None
            return export_of_object(exported.vjp()).refine(primal, choices, platform)

        if exported.has_vjp():
            changes["_get_vjp"] = refined_vjp
        # JAX refines shapes before it compiles if this is set, which also resolves the assertions.
        is_final = reply.fields["is_static"] and b"shape_assertion\0" not in reply.body
        if is_final and len(changes.get("platforms", exported.platforms)) == 1:
            changes["uses_global_constants"] = False
        refined = dataclasses.replace(exported, mlir_module_serialized=reply.body, **changes)
        if symbolic_sizes(refined.in_avals) - symbolic_sizes(exported.in_avals):
            result_shapes(refined, refined.in_avals)  # fails unless JAX can solve for each name
        return refined


def platform_size(
    exported: Callable[[], Any], given: Given, platform: str | None
) -> dict[str, int]:
    """The platform index, if one of several is chosen by its name or as a size."""
    if platform is None and PLATFORM_INDEX not in given.sizes:
        return {}
    platforms = exported().platforms
    numbered = dict(enumerate(platforms))
    index = given.sizes.get(PLATFORM_INDEX)
    names = {platform, None if index is None else numbered.get(index, f"number {index}")}
    name, *others = names - {None}
    if others:
        raise error("argument", f"'{PLATFORM_INDEX}' and the platform do not agree")
    if name not in platforms:
        raise error("argument", f"the export is for {', '.join(platforms)}, and not for {name}")
    return {PLATFORM_INDEX: platforms.index(name)} if len(platforms) > 1 else {}


def erasing(chosen: dict[str, int]) -> list[Setting]:
    return switches(erase_platform_index=bool(chosen))


def without_names(type: Type) -> str:
    shape = [size if isinstance(size, int) else None for size in type.shape or ()]
    return tensor_text(shape, str(type.element))


def symbolic_sizes(avals: Sequence[Any]) -> set[str]:
    return {str(size) for aval in avals for size in aval.shape if not isinstance(size, int)}


def result_shapes(exported: Any, in_avals: Sequence[Any]) -> list[tuple[Any, ...]]:
    """As JAX works them out."""
    import jax

    specs = [jax.ShapeDtypeStruct(aval.shape, aval.dtype) for aval in in_avals]
    args, kwargs = exported.in_tree.unflatten(specs)
    try:
        results = jax.eval_shape(exported.call, *args, **kwargs)
    except ValueError as failure:
        raise error("argument", f"JAX cannot call an export with these sizes: {failure}") from None
    return [result.shape for result in jax.tree.leaves(results)]


def new_avals(exported: Any, main: Function) -> dict[str, Any]:
    """The fields of the export that follow from its new signature."""
    import jax

    if len(exported.out_avals) != len(main.results):
        counts = f"{len(exported.out_avals)} results, but its program has {len(main.results)}"
        raise error("bytecode", f"the export records {counts}")
    names = {
        name
        for type in main.arguments
        for size in type.shape or ()
        if isinstance(size, Size)
        for name in size.names
    }
    for name in sorted(names):
        if not name.isidentifier():
            raise error("argument", f"JAX names a size with an identifier, and not with '{name}'")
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
        outputs = result_shapes(exported, in_avals)
    return {"in_avals": in_avals, "out_avals": updated(exported.out_avals, outputs)}


def export_of_object(exported: Any) -> Export:
    convention = Convention(
        len(exported.platforms),
        len(exported.ordered_effects),
        exported.in_avals,
        exported.module_kept_var_idx,
    )
    name = f"<export of {exported.fun_name}>"
    return Export(name, exported.mlir_module_serialized, convention, lambda: exported, lambda e: e)


def export_of_bytes(name: str, padded: bytes, kind: Callable[[Any], Any]) -> Export | None:
    """None unless they are what `Exported.serialize()` gives."""
    buffer = memoryview(padded)[: -len(PADDING)]
    parts = read_serialized(buffer)
    if not parts:
        return None

    @cache
    def with_vjps() -> list[Any]:
        import jax

        try:
            chain = [jax.export.deserialize(bytearray(buffer))]
            while chain[-1].has_vjp():
                chain.append(chain[-1].vjp())
            return chain
        except ImportError:
            raise
        except Exception as failure:  # JAX does not check the buffer, and fails in many ways
            raise error("bytecode", f"JAX cannot read {name}: {failure!r}") from failure

    def serialize(refined: Any) -> Any:
        try:
            return kind(refined.serialize(vjp_order=len(with_vjps()) - 1))
        except TypeError as failure:  # a damaged field that JAX reads, but cannot write
            raise error("bytecode", f"JAX cannot write {name} back: {failure}") from failure

    return Export(name, *parts, lambda: with_vjps()[0], serialize)
