// A mask as SVG's paths, in pixels of its grid.
import type { MaskSize } from './mask';
import { forEachSpan, sortedEdges, type Edges } from './run-lengths';

export function areaPath(edges: Edges, [height]: MaskSize): string {
  let path = '';
  forEachSpan(edges, height, (column, top, bottom) => (path += `M${column} ${top}V${bottom}h1V${top}z`));
  return path;
}

/** In pieces, which are for a line and not for a fill. */
export function borderPath(edges: Edges, [height]: MaskSize): string {
  let path = '';
  forEachSpan(edges, height, (column, top, bottom) => (path += `M${column} ${top}h1M${column} ${bottom}h1`));
  const changes = sortedEdges(edges.concat(edges.map((edge) => edge + height)));
  forEachSpan(changes, height, (column, top, bottom) => (path += `M${column} ${top}V${bottom}`));
  return path;
}
