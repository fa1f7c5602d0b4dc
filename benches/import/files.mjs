// Generates a graph of any size in each format: a square grid, with an edge from each vertex rightward and downward.

function grid(vertexCount) {
  const side = Math.round(Math.sqrt(vertexCount));
  const names = Array.from({ length: side * side }, (_, vertex) => `c${String(vertex).padStart(6, "0")}`);
  const edge = (from, to) => [from, to, 10 + ((from * 7 + to) % 90)];
  const edgeRows = names.flatMap((_, vertex) => [
    ...((vertex + 1) % side > 0 ? [edge(vertex, vertex + 1)] : []),
    ...(vertex + side < names.length ? [edge(vertex, vertex + side)] : []),
  ]);
  const successors = names.map(() => []);
  for (const [from, to, cost] of edgeRows) {
    successors[from].push([names[to], cost]);
    successors[to].push([names[from], cost]);
  }
  return { names, edgeRows, successors, namedEdges: edgeRows.map(([from, to, cost]) => [names[from], names[to], cost]) };
}

const lines = (items, line) => items.map(line).join("\n");
const generateArray = (count, item) => Array.from({ length: Math.round(count) }, (_, index) => item(index));

export const edgeList = (vertexCount) => lines(grid(vertexCount).namedEdges, (edge) => edge.join(" "));

/** Each entry is a name, the larger size (in vertices or, for the last three, in cells), and a generator. */
export const FORMATS = [
  ["Edge list", 200_000, edgeList],
  ["CSV", 200_000, (vertexCount) => `from,to,cost\n${lines(grid(vertexCount).namedEdges, (edge) => edge.join())}`],
  ["Adjacency list", 200_000, (vertexCount) => {
    const { names, successors } = grid(vertexCount);
    return lines(names, (name, vertex) => `${name}: ${successors[vertex].map((pair) => pair.join(" ")).join(", ")}`);
  }],
  ["Edge list with a count line", 200_000, (vertexCount) => {
    const { names, edgeRows } = grid(vertexCount);
    return `${names.length} ${edgeRows.length}\n${lines(edgeRows, (edge) => edge.join(" "))}`;
  }],
  ["networkx edge list", 200_000, (vertexCount) => lines(grid(vertexCount).namedEdges, ([from, to, cost]) => `${from} ${to} {'weight': ${cost}}`)],
  ["Sections", 200_000, (vertexCount) => `Nodes:\n${lines(grid(vertexCount).names, (name, vertex) => `${name} ${vertex % 500} ${vertex % 499}`)}\nEdges:\n${edgeList(vertexCount)}`],
  ["Dictionary", 200_000, (vertexCount) => {
    const { names, successors } = grid(vertexCount);
    return `{${lines(names, (name, vertex) => `'${name}': ${JSON.stringify(Object.fromEntries(successors[vertex]))},`)}}`;
  }],
  ["Python calls", 200_000, (vertexCount) => `g = Graph()\n${lines(grid(vertexCount).namedEdges, ([from, to, cost]) => `g.add_edge('${from}', '${to}', ${cost})`)}`],
  ["Notebook", 200_000, (vertexCount) => {
    const source = grid(vertexCount).namedEdges.map(([from, to, cost]) => `g['${from}']['${to}'] = ${cost}\n`);
    return JSON.stringify({ cells: [{ cell_type: "code", source: ["g = defaultdict(dict)\n", ...source] }] });
  }],
  ["Scenario", 200_000, (vertexCount) => {
    const { names, namedEdges } = grid(vertexCount);
    const problem = { kind: "graph", nodes: names.map((name) => ({ name })), edges: namedEdges.map(([from, to, cost]) => ({ from, to, cost })) };
    return JSON.stringify({ version: 1, problem, strategy: { kind: "ucs" } });
  }],
  ["DOT", 100_000, (vertexCount) => `graph {\n${lines(grid(vertexCount).namedEdges, ([from, to, cost]) => `${from} -- ${to} [label=${cost}]`)}\n}`],
  ["Mermaid", 100_000, (vertexCount) => `graph LR\n${lines(grid(vertexCount).namedEdges, ([from, to, cost]) => `${from} ---|${cost}| ${to}`)}`],
  ["Prolog", 100_000, (vertexCount) => lines(grid(vertexCount).namedEdges, (edge) => `edge(${edge.join(", ")}).`)],
  ["CS188", 100_000, (vertexCount) => {
    const { names, namedEdges } = grid(vertexCount);
    const edges = lines(namedEdges, ([from, to, cost]) => `${from} move ${to} ${cost}`);
    return `graph: """\nstart_state: ${names[0]}\ngoal_states: ${names.at(-1)}\n${edges}\n"""`;
  }],
  ["GraphML", 30_000, (vertexCount) => {
    const { names, namedEdges } = grid(vertexCount);
    const nodes = lines(names, (name) => `<node id="${name}"/>`);
    const edges = lines(namedEdges, ([from, to, cost]) => `<edge source="${from}" target="${to}"><data key="weight">${cost}</data></edge>`);
    return `<graphml><graph edgedefault="undirected">${nodes}${edges}</graph></graphml>`;
  }],
  ["AIspace XML", 30_000, (vertexCount) => {
    const { names, edgeRows } = grid(vertexCount);
    const nodes = lines(names, (name, vertex) => `<NODE><NAME>${name}</NAME><INDEX>${vertex}</INDEX></NODE>`);
    const edges = lines(edgeRows, ([from, to, cost]) => `<EDGE><STARTINDEX>${from}</STARTINDEX><ENDINDEX>${to}</ENDINDEX><COST>${cost}</COST></EDGE>`);
    return `<SEARCH><GRAPH>${nodes}${edges}</GRAPH></SEARCH>`;
  }],
  ["Matrix", 4_000_000, (cells) => {
    const names = generateArray(Math.sqrt(cells), (vertex) => `c${vertex}`);
    return `,${names}\n${lines(names, (name, row) => `${name},${names.map((_, column) => (row !== column && (row + column) % 20 === 1 ? 7 : 0))}`)}`;
  }],
  ["TSPLIB", 1_000_000, (cells) => {
    const rows = generateArray(Math.sqrt(cells), (vertex) => `${vertex + 1} ${(vertex * 37) % 1000} ${(vertex * 91) % 997}`);
    return `DIMENSION: ${rows.length}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n${rows.join("\n")}`;
  }],
  ["Moving AI map", 1_000_000, (cells) => {
    const side = Math.round(Math.sqrt(cells));
    return `type octile\nheight ${side}\nwidth ${side}\nmap\n${`${"..T.".repeat(side).slice(0, side)}\n`.repeat(side)}`;
  }],
];
