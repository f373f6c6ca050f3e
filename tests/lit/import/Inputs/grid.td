include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Grid_Dialect : Dialect { let name = "grid"; let cppNamespace = "::grid"; }

def Grid_Cell : TypeDef<Grid_Dialect, "Cell"> {
  let mnemonic = "cell";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"unsigned", "1">:$depth);
  let assemblyFormat = "`<` $content (`,` $depth^)? `>`";
}
def Grid_Mesh : TypeDef<Grid_Dialect, "Mesh"> {
  let mnemonic = "mesh";
  let hasCustomAssemblyFormat = 1;
}

def Grid_Side : I32EnumAttr<"Side", "a side",
    [I32EnumAttrCase<"Left", 0, "left">, I32EnumAttrCase<"Right", 4, "right">]>;
def Grid_Wrap : I32BitEnum<"Wrap", "wrapped axes",
    [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"x", 0>, I32BitEnumCaseBit<"y", 1>]>;
def Grid_WrapAttr : EnumAttr<Grid_Dialect, Grid_Wrap, "wrap"> {
  let assemblyFormat = "`<` $value `>`";
}

def Grid_Field : TensorOf<[F32, I8]>;

class Grid_Op<string name, list<Trait> traits = []> : Op<Grid_Dialect, name, traits> {
  let hasCustomAssemblyFormat = 1;
}

def Grid_ShiftOp : Grid_Op<"shift", [Pure, AllTypesMatch<["field", "out"]>]> {
  let arguments = (ins Grid_Field:$field, Variadic<Index>:$by, Grid_Side:$side,
                       DefaultValuedAttr<Grid_WrapAttr, "::grid::Wrap::none">:$wrap,
                       DefaultValuedOptionalAttr<I64Attr, "1">:$times);
  let results = (outs Grid_Field:$out);
  let assemblyFormat = [{
    $side $field `[` $by `]` (`wrap` `` $wrap^)? attr-dict `:` type($field)
  }];
}
def Grid_ReadOp : Grid_Op<"read", [TypesMatchWith<"it gives the content", "cell", "out",
    "::llvm::cast<::grid::CellType>($_self).getContent()">]> {
  let arguments = (ins Arg<Grid_Cell, "", [MemRead]>:$cell);
  let results = (outs AnyType:$out);
  let assemblyFormat = "$cell attr-dict `:` type($cell)";
}
def Grid_MixOp : Grid_Op<"mix", [SameOperandsAndResultType]> {
  let arguments = (ins AnyFloat:$a, AnyFloat:$b);
  let results = (outs AnyFloat);
  let assemblyFormat = "$a `,` $b attr-dict `:` type($a)";
}
def Grid_DoneOp : Grid_Op<"done", [Terminator, HasParent<"SweepOp">]> {
  let assemblyFormat = "attr-dict";
}
def Grid_SweepOp : Grid_Op<"sweep", [SingleBlockImplicitTerminator<"DoneOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}

def Grid_BuildOp : Grid_Op<"build"> {
  let results = (outs Grid_Mesh:$mesh);
  let hasVerifier = 1;
}
def Grid_GuessOp : Grid_Op<"guess", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs AnyType:$out);
  let assemblyFormat = "attr-dict";
}
def Grid_PlotOp : Grid_Op<"plot"> {
  let assemblyFormat = "custom<Axes>() attr-dict";
}
def Grid_SloppyOp : Grid_Op<"sloppy"> {
  let arguments = (ins I32:$forgotten);
  let assemblyFormat = "attr-dict";
}

def Grid_StampOp : Grid_Op<"stamp", [AllShapesMatch<["field", "out"]>, NativeOpTrait<"IsInked">]> {
  let arguments = (ins AnyTensor:$field, UnitProp:$twice);
  let results = (outs AnyTensor:$out);
  let hasCustomAssemblyFormat = 0;
}
def Grid_BlendOp : Grid_Op<"blend", [Elementwise, SameOperandsAndResultRank]> {
  let arguments = (ins AnyType:$a, AnyType:$b);
  let results = (outs AnyType);
  let hasCustomAssemblyFormat = 0;
}
