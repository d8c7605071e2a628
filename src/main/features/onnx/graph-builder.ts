import onnxProto from 'onnx-proto';

const { ModelProto, TensorProto, AttributeProto } = onnxProto.onnx;
const { DataType } = TensorProto;
const { AttributeType } = AttributeProto;

/** A whole number, whole numbers, text, or a fraction. */
type Attribute = number | number[] | string | { float: number };
type Dimension = number | string;

const { FLOAT } = DataType;
/** The domain of ONNX Runtime's fused operators. */
const FUSED = 'com.microsoft';

/** Writes an ONNX graph. Values are passed around by their names. */
export class GraphBuilder {
  private readonly node: onnxProto.onnx.INodeProto[] = [];
  private readonly initializer: onnxProto.onnx.ITensorProto[] = [];
  private readonly inputs: onnxProto.onnx.IValueInfoProto[] = [];
  private names = 0;

  input(name: string, shape: Dimension[]): string {
    this.inputs.push(valueInfo(name, FLOAT, shape));
    return name;
  }

  floats(values: Float32Array, dims = [values.length]): string {
    const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    return this.constant({ dataType: FLOAT, dims, rawData });
  }

  integers(values: number[]): string {
    return this.constant({ dataType: DataType.INT64, dims: [values.length], int64Data: values });
  }

  /** `type` starts with "fused." for one of ONNX Runtime's own operators. */
  op(type: string, input: string[], attributes: Record<string, Attribute> = {}): string {
    const [opType, isFused] = type.split('.').reverse();
    const output = this.newName();
    const attribute = Object.entries(attributes).map(([name, value]) => ({ name, ...attributeOf(value) }));
    this.node.push({ opType, domain: isFused ? FUSED : '', input, output: [output], attribute });
    return output;
  }

  encode(output: string, shape: Dimension[]): Uint8Array {
    const graph = {
      name: 'model',
      node: this.node,
      initializer: this.initializer,
      input: this.inputs,
      output: [valueInfo(output, FLOAT, shape)],
    };
    return ModelProto.encode({
      irVersion: 8,
      opsetImport: [{ version: 17 }, { domain: FUSED, version: 1 }],
      graph,
    }).finish();
  }

  private constant(tensor: onnxProto.onnx.ITensorProto): string {
    const name = this.newName();
    this.initializer.push({ name, ...tensor });
    return name;
  }

  private newName(): string {
    return `v${this.names++}`;
  }
}

function valueInfo(name: string, elemType: number, shape: Dimension[]): onnxProto.onnx.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}

function attributeOf(value: Attribute): onnxProto.onnx.IAttributeProto {
  if (typeof value === 'number') return { type: AttributeType.INT, i: value };
  if (typeof value === 'string') return { type: AttributeType.STRING, s: Buffer.from(value) };
  return Array.isArray(value)
    ? { type: AttributeType.INTS, ints: value }
    : { type: AttributeType.FLOAT, f: value.float };
}
