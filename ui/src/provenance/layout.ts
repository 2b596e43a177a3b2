/** Places the trades of a graph in columns, and the cheats beside the trades that prove them. */

import type { TradeGraph, TradeNode } from "../api";

export const BOX = { width: 180, height: 70 };
const STEP = { x: 366, y: 122 };
const MARGIN = 14;

interface Placed {
  node: TradeNode;
  x: number;
  y: number;
}

export function layOut(graph: TradeGraph, card: string) {
  const ranks = [...new Set(graph.nodes.map(({ rank }) => rank))].sort((a, b) => a - b);
  const boxes = new Map<string, Placed>();
  ranks.forEach((rank, column) => {
    const nodes = graph.nodes.filter((node) => node.rank === rank);
    // Each trade stands level with what went into it, so that few lines cross.
    const level = ({ id }: TradeNode) => {
      const sources = graph.edges.flatMap(({ from, to }) => (to === id ? (boxes.get(from)?.y ?? []) : []));
      return sources.reduce((sum, y) => sum + y, 0) / Math.max(1, sources.length);
    };
    nodes.sort((a, b) => Number(b.on_path) - Number(a.on_path) || level(a) - level(b));
    nodes.forEach((node, row) =>
      boxes.set(node.id, { node, x: MARGIN + column * STEP.x, y: MARGIN + row * STEP.y }),
    );
  });
  const placed = [...boxes.values()];
  return {
    boxes: placed,
    links: links(graph, boxes, card),
    forks: graph.forks.flatMap(({ proof }) => {
      const [one, other] = proof.trades.flatMap((trade) => boxes.get(trade) ?? []);
      return one ? [{ cheater: proof.cheater, ...bolt(one, other ?? one) }] : [];
    }),
    width: Math.max(...placed.map(({ x }) => x)) + BOX.width + MARGIN,
    height: Math.max(...placed.map(({ y }) => y)) + BOX.height + (graph.forks.length > 0 ? 3 : 1) * MARGIN,
  };
}

/** One curve for all the cards that went from one record into another. */
function links(graph: TradeGraph, boxes: Map<string, Placed>, card: string) {
  const bundles = new Map<string, TradeGraph["edges"]>();
  for (const edge of graph.edges)
    bundles.set(edge.from + edge.to, [...(bundles.get(edge.from + edge.to) ?? []), edge]);
  return [...bundles].flatMap(([key, edges]) => {
    const edge = edges.find((edge) => edge.card === card) ?? edges[0];
    const [from, to] = [boxes.get(edge?.from ?? ""), boxes.get(edge?.to ?? "")];
    if (!edge || !from || !to) return [];
    const [x1, y1, x2, y2] = [from.x + BOX.width, from.y + BOX.height / 2, to.x, to.y + BOX.height / 2];
    const middle = (x1 + x2) / 2;
    const path = `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
    // Curves cross halfway, so their labels stand further along.
    const label = { x: x1 + 0.63 * (x2 - x1), y: y1 + 0.75 * (y2 - y1) };
    return [
      {
        key,
        edge,
        others: edges.length - 1,
        path,
        label,
        followed: edge.card === card,
        status: to.node.status,
      },
    ];
  });
}

/** A line between two rival trades, with the place for the cheater's name just below the upper one. */
function bolt(one: Placed, other: Placed) {
  const [upper, lower] = one.y <= other.y ? [one, other] : [other, one];
  const [x, y] = [upper.x + BOX.width / 2, upper.y + (BOX.height + STEP.y) / 2];
  return { x, y, path: `M${x} ${upper.y + BOX.height}V${y}H${lower.x + BOX.width / 2}V${lower.y}` };
}
