include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Loom_Dialect : Dialect { let name = "loom"; let cppNamespace = "::loom"; }

def Loom_Yarn : TypeDef<Loom_Dialect, "Yarn"> { let mnemonic = "yarn"; }
def Loom_Cloth : TypeDef<Loom_Dialect, "Cloth", [ShapedTypeInterface]> {
  let mnemonic = "cloth";
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes, "YarnType":$yarn);
  let assemblyFormat = "`<` `[` $sizes `]` `,` qualified($yarn) `>`";
  let genVerifyDecl = 1;
}
def Loom_Knot : TypeDef<Loom_Dialect, "Knot"> {
  let mnemonic = "knot";
  let parameters = (ins "::loom::Topology":$topology);
  let assemblyFormat = "`<` $topology `>`";
}
def Loom_Shuttle : AttrDef<Loom_Dialect, "Shuttle", [DeviceMappingAttrInterface]> {
  let mnemonic = "shuttle";
}

class Loom_Op<string name, list<Trait> traits = []> : Op<Loom_Dialect, name, traits>;

def Loom_FuncOp : Loom_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    static ::llvm::StringRef getDefaultDialect() { return "loom"; }
    bool isDeclaration() { return isExternal(); }
  }];
}
def Loom_ReturnOp : Loom_Op<"return", [Terminator, ParentOneOf<["FuncOp", "other::FuncOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "($values^ `:` type($values))? attr-dict";
}
def Loom_RepeatOp : Loom_Op<"repeat", [RegionBranchOpInterface, NoTerminator]> {
  let regions = (region AnyRegion:$body);
}
def Loom_PatternOp : Loom_Op<"pattern", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, I64ArrayAttr:$rows, UnitAttr:$mirrored,
                       DefaultValuedAttr<F32Attr, "0.5f">:$tension,
                       DefaultValuedAttr<BoolAttr, "true">:$tight,
                       DefaultValuedStrAttr<StrAttr, "red">:$colour,
                       DefaultValuedAttr<I64Attr, "usualWidth()">:$width);
}
def Loom_TwistOp : Loom_Op<"twist", [SameOperandsAndResultType]> {
  let arguments = (ins AnyTensor:$a, AnyTensor:$b);
  let results = (outs AnyTensor:$out);
  let assemblyFormat = "$a `,` $b attr-dict `:` type($a) `,` type($b) `->` type($out)";
}
def Loom_MaskOp : Loom_Op<"mask", [
    TypesMatchWith<"it gives flags", "input", "flags", "::getI1SameShape($_self)">,
    OptionalTypesMatchWith<"it fills with an element", "input", "fill",
                           "getElementTypeOrSelf($_self)">,
    PredOpTrait<"the moon is full", CPred<"isFullMoon()">>]> {
  let arguments = (ins TensorOf<[F8E5M2, I8]>:$input, Optional<AnyType>:$fill);
  let results = (outs AnyType:$flags);
  let assemblyFormat = "$input (`or` $fill^ `:` type($fill))? attr-dict `of` type($input)";
}
def Loom_BundleOp : Loom_Op<"bundle"> {
  let arguments = (ins VariadicOfVariadic<Type<Neg<AnyFloat.predicate>>, "lengths">:$groups,
                       DenseI32ArrayAttr:$lengths);
}
