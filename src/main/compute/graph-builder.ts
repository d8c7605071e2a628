import onnxProto from 'onnx-proto';

const { ModelProto, TensorProto, AttributeProto } = onnxProto.onnx;
const { DataType } = TensorProto;
const { AttributeType } = AttributeProto;

/** A whole number, whole numbers, text, or a fraction. */
type Attribute = number | number[] | string | { float: number };
type Dimension = number | string;

/** With int8, the inputs are rounded over a whole batch, so an image's result depends a little on the others. */
export type Precision = 'float32' | 'int8';

const { FLOAT } = DataType;
const ELEMENTS = { float32: FLOAT, uint8: DataType.UINT8, int64: DataType.INT64, text: DataType.STRING };
/** A value's name, or a number. */
export type Operand = string | number;

export interface Port {
  name: string;
  shape: Dimension[];
  element?: keyof typeof ELEMENTS;
}
/** Half of int8's range, since AVX2 adds two products in 16 bits. */
const LARGEST_LEVEL = 63;
/** The domain of ONNX Runtime's fused operators. */
const FUSED = 'com.microsoft';

/** Writes an ONNX graph. Values are passed around by their names. */
export class GraphBuilder {
  private readonly node: onnxProto.onnx.INodeProto[] = [];
  private readonly initializer: onnxProto.onnx.ITensorProto[] = [];
  private readonly inputs: onnxProto.onnx.IValueInfoProto[] = [];
  private names = 0;
  private host: onnxProto.onnx.IModelProto | undefined;

  input(port: Port): string {
    this.inputs.push(valueInfo(port));
    return port.name;
  }

  /**
   * Takes in another model whole, which `value` feeds. The graph then has that model's version of the operators, so
   * what is around it must keep to those that are the same in every version from 11 on.
   */
  adopt(model: onnxProto.onnx.IModelProto, input: string, value: string): void {
    this.host = model;
    this.node.push({ opType: 'Identity', input: [value], output: [input] }, ...(model.graph?.node ?? []));
    this.initializer.push(...(model.graph?.initializer ?? []));
  }

  texts(values: string[]): string {
    return this.constant({
      dataType: DataType.STRING,
      dims: [values.length],
      stringData: values.map((text) => Buffer.from(text)),
    });
  }

  floats(values: Float32Array, dims = [values.length]): string {
    const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    return this.constant({ dataType: FLOAT, dims, rawData });
  }

  integers(values: number[]): string {
    return this.constant({ dataType: DataType.INT64, dims: [values.length], int64Data: values });
  }

  /** `type` starts with "fused." for one of ONNX Runtime's own operators. */
  readonly op = (type: string, input: Operand[], attributes: Record<string, Attribute> = {}): string =>
    this.opWithOutputs(1, type, input, attributes)[0];

  opWithOutputs(
    count: number,
    type: string,
    operands: Operand[],
    attributes: Record<string, Attribute>,
  ): string[] {
    const input = operands.map((operand) =>
      typeof operand === 'string' ? operand : this.floats(Float32Array.of(operand), []),
    );
    const [opType, isFused] = type.split('.').reverse();
    const output = Array.from({ length: count }, () => this.newName());
    const attribute = Object.entries(attributes).map(([name, value]) => ({ name, ...attributeOf(value) }));
    this.node.push({ opType, domain: isFused ? FUSED : '', input, output, attribute });
    return output;
  }

  slice(value: string, axis: number, { from = 0, to = 2 ** 31, step = 1 }): string {
    return this.op('Slice', [value, ...[from, to, axis, step].map((bound) => this.integers([bound]))]);
  }

  /** `value` times a matrix with a column for each bias, plus the biases. */
  dense(value: string, weights: Float32Array, biases: Float32Array, precision: Precision): string {
    const dims = [weights.length / biases.length, biases.length];
    if (precision === 'float32')
      return this.op('Add', [this.op('MatMul', [value, this.floats(weights, dims)]), this.floats(biases)]);

    const { steps, rawData } = quantise(weights, biases.length);
    const levels = this.constant({ dataType: DataType.INT8, dims, rawData });
    return this.op('fused.DynamicQuantizeMatMul', [
      value,
      levels,
      this.floats(steps),
      '',
      this.floats(biases),
    ]);
  }

  /** The same, of weights as PyTorch keeps them, with a row for each bias. */
  linear(value: string, weights: Float32Array, biases: Float32Array, precision: Precision): string {
    const [inputs, outputs] = [weights.length / biases.length, biases.length];
    const transposed = new Float32Array(weights.length);
    for (let row = 0; row < outputs; row++) {
      for (let i = 0; i < inputs; i++) transposed[i * outputs + row] = weights[row * inputs + i];
    }
    return this.dense(value, transposed, biases, precision);
  }

  layerNorm(value: string, scales: Float32Array, biases: Float32Array): string {
    const operands = [value, this.floats(scales), this.floats(biases)];
    return this.op('LayerNormalization', operands, { epsilon: { float: 1e-6 } });
  }

  asFloats(value: string): string {
    return this.op('Cast', [value], { to: FLOAT });
  }

  /** It cuts towards zero. */
  asIntegers(value: string): string {
    return this.op('Cast', [value], { to: DataType.INT64 });
  }

  reshape(value: string, shape: number[]): string {
    return this.op('Reshape', [value, this.integers(shape)]);
  }

  transpose(value: string, axes: number[]): string {
    return this.op('Transpose', [value], { perm: axes });
  }

  encode(outputs: (Port & { value: string })[], metadata: Record<string, string> = {}): Uint8Array {
    const graph = {
      name: 'model',
      node: [
        ...this.node,
        ...outputs.map(({ name, value }) => ({ opType: 'Identity', input: [value], output: [name] })),
      ],
      initializer: this.initializer,
      input: this.inputs,
      output: outputs.map(valueInfo),
    };
    return ModelProto.encode({
      irVersion: Math.max(8, Number(this.host?.irVersion ?? 0)),
      opsetImport: this.host?.opsetImport ?? [{ version: 17 }, { domain: FUSED, version: 1 }],
      functions: this.host?.functions,
      producerName: 'labelpick',
      metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
      graph,
    }).finish();
  }

  private constant(tensor: onnxProto.onnx.ITensorProto): string {
    const name = this.newName();
    this.initializer.push({ name, ...tensor });
    return name;
  }

  private newName(): string {
    return `labelpick/${this.names++}`;
  }
}

/** Each column is counted in steps of its own. Every start of a model waits for this, so the loops stay plain. */
function quantise(weights: Float32Array, columns: number): { steps: Float32Array; rawData: Uint8Array } {
  const largest = new Float32Array(columns);
  for (let row = 0; row < weights.length; row += columns)
    for (let column = 0; column < columns; column++) {
      const size = Math.abs(weights[row + column]);
      if (size > largest[column]) largest[column] = size;
    }
  const steps = largest.map((size) => Math.max(Number.EPSILON, size / LARGEST_LEVEL));
  const rawData = new Uint8Array(weights.length);
  for (let row = 0; row < weights.length; row += columns)
    for (let column = 0; column < columns; column++)
      rawData[row + column] = Math.floor(weights[row + column] / steps[column] + 0.5);
  return { steps, rawData };
}

function valueInfo({ name, shape, element = 'float32' }: Port): onnxProto.onnx.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType: ELEMENTS[element], shape: { dim } } } };
}

function attributeOf(value: Attribute): onnxProto.onnx.IAttributeProto {
  if (typeof value === 'number') return { type: AttributeType.INT, i: value };
  if (typeof value === 'string') return { type: AttributeType.STRING, s: Buffer.from(value) };
  return Array.isArray(value)
    ? { type: AttributeType.INTS, ints: value }
    : { type: AttributeType.FLOAT, f: value.float };
}
