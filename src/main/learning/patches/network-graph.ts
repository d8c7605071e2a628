// `CellReader` and `outputsOf` as a part of an exported model. A test holds the two together.
import type { GraphBuilder } from '../../compute/graph-builder';
import { AROUND, COMPARED, NEIGHBOURS, OF_A_NEIGHBOUR, SAME, UNIT, type CellReader } from './cells';
import type { Network } from './network';

/** From an image's tokens to a row for each patch. */
export function addNetwork(
  graph: GraphBuilder,
  tokens: string,
  reader: CellReader,
  network: Network,
): string {
  const [{ op }, { count, projection }] = [graph, reader];
  const projected = graph.dense(tokens, projection.weights.data, projection.biases, 'float32');
  const coordinates = op('Clip', [op('Round', [projected]), -127, 127]);
  const around = graph.reshape(graph.integers([...reader.around]), [count, AROUND.length]);
  const rowsAt = (values: string, patches: string): string =>
    op('Gather', [op('Pad', [values, graph.integers([0, 0, 1, 0])]), patches]);

  const compared = graph.slice(coordinates, 1, { to: COMPARED });
  const lengths = op('Sqrt', [op('Add', [op('ReduceSumSquare', [compared], { axes: [1] }), 1])]);
  const directions = op('Div', [compared, lengths]);
  const cosines = op('MatMul', [rowsAt(directions, around), graph.reshape(directions, [count, -1, 1])]);
  const neighbours = rowsAt(
    graph.slice(coordinates, 1, { to: OF_A_NEIGHBOUR }),
    graph.slice(around, 1, { to: NEIGHBOURS }),
  );
  const levels = [coordinates, op('Round', [op('Mul', [cosines, SAME])]), op('Div', [neighbours, 2])];
  const parts = levels.map((part) => op('Div', [graph.reshape(part, [count, -1]), UNIT]));
  return network.reduce(
    (values, { weights, biases }, layer) =>
      graph.dense(layer > 0 ? op('Relu', [values]) : values, weights.data, biases, 'float32'),
    op('Concat', [...parts, graph.floats(reader.positions, [count, 2])], { axis: 1 }),
  );
}
