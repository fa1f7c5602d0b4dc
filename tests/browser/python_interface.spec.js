// The interface that users' Python sees, and its errors, through `searchlab.run`. Python starts once.
import { expect, test, useSharedContext } from "./fixtures.js";
import { loadExample } from "./legibility_screens.js";

const toPython = (source, fields = {}) => ({ kind: "python", source, ...fields });
/** Returns the strategy of a search function whose body is `lines`. */
const toSearch = (...lines) => toPython(["def search(problem):", ...lines].join("\n    "));
const createGraph = (edges) => ({
  kind: "graph",
  directed: true,
  nodes: [...new Set(edges.flatMap(([from, to]) => [from, to]))].map((name) => ({ name })),
  edges: edges.map(([from, to, cost]) => ({ from, to, cost })),
  starts: ["S"],
  goals: ["G"],
});
const DIAMOND = createGraph([
  ["S", "A", 1],
  ["S", "G", 9],
  ["A", "G", 5],
  ["A", "G", 2],
]);

/** Returns a problem on the integers from 0 to 3, with `body` on line 4 as the body of `successors`. */
const toCounter = (body, rest = "") =>
  toPython(`def initial_state(): return 0\ndef is_goal(n): return n > 2\ndef successors(n):\n    ${body}\n${rest}`);

const UNIFORM_COST = `import heapq, itertools
def search(problem):
    order = itertools.count()
    frontier, closed = [(0, next(order), [problem.initial_state()])], set()
    while frontier:
        g, _, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, state, cost in problem.successors(path[-1]):
                heapq.heappush(frontier, (g + cost, next(order), path + [state]))
`;

const AIMA_SEARCH = `from search import Node
def search(problem, h=None):
    frontier = [Node(problem.initial)]
    while frontier:
        frontier.sort(key=lambda node: node.path_cost + h(node))
        node = frontier.pop(0)
        if problem.goal_test(node.state):
            return node
        frontier += node.expand(problem)
`;

const CS188_SEARCH = `import util
def aStarSearch(problem, heuristic=None):
    fringe = util.PriorityQueue()
    fringe.push((problem.getStartState(), []), 0)
    while not fringe.isEmpty():
        state, actions = fringe.pop()
        if problem.isGoalState(state):
            return actions
        for successor, action, _ in problem.getSuccessors(state):
            path = actions + [action]
            fringe.push((successor, path), problem.getCostOfActions(path) + heuristic(successor, problem))
    return []
if __name__ == "__main__":
    raise SystemExit
`;

const EIGHT_PUZZLE = `GOAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)
def initial_state(): return (2, 1, 6, 4, 0, 8, 7, 5, 3)
def is_goal(board): return board == GOAL
def format_state(board): return "".join(map(str, board))
def successors(board):
    blank = board.index(0)
    row, column = divmod(blank, 3)
    for action, offset, is_legal in (("L", -1, column), ("U", -3, row), ("R", 1, column < 2), ("D", 3, row < 2)):
        if is_legal:
            tiles = list(board)
            tiles[blank], tiles[blank + offset] = tiles[blank + offset], 0
            yield action, tuple(tiles), 1
def heuristic(board): return sum(0 != tile != expected for tile, expected in zip(board, GOAL))
`;

const OBJECT_PROBLEMS = {
  aima3: `from search import Problem
class Doubling(Problem):
    def actions(self, n): return ["+1", "*2"]
    def result(self, n, action): return n + 1 if action == "+1" else 2 * n
    def goal_test(self, n): return n == 10
    def path_cost(self, c, n, action, result): return c + (1 if action == "+1" else 1.5)
    def h(self, node): return node.state != 10
problem = Doubling(1)`,
  aima4: `class Doubling:
    initial = 1
    def actions(self, n): return ["+1", "*2"]
    def result(self, n, action): return n + 1 if action == "+1" else 2 * n
    def is_goal(self, n): return n == 10
    def action_cost(self, n, action, result): return 1 if action == "+1" else 1.5
    def h(self, node): return float("inf") if node.state > 10 else -1
problem = Doubling()`,
  cs188: `class Doubling:
    def getStartState(self): return 1
    def isGoalState(self, n): return n == 10
    def getSuccessors(self, n): return [(n + 1, "+1", 1), (2 * n, "*2", 1.5)]
problem = Doubling()
def heuristic(state, problem=None): return 0.3 * (state != 10)`,
};

/** For each example: an expression about `problem` and its initial state `s`, and the value as Python prints it. */
const BUILTIN_VALUES = {
  "lecture-ordered": [
    "s, problem.goal[:3], problem.width, problem.actions(s)",
    "(2, 8, 3, 1, 6, 4, 7, 0, 5) (1, 2, 3) 3 ['left', 'up', 'right']",
  ],
  "top-row": ["problem.goal, problem.condition, problem.is_goal(tuple(range(9)))", "None row 1 <= 5 True"],
  romania: [
    "problem.goals, problem.position(s), problem.successors('Neamt')",
    "('Bucharest',) (91.0, 108.0) [('Iasi', 'Iasi', 87)]",
  ],
  maze: ["s, problem.is_goal(problem.goal), problem.is_wall(*s), problem.is_wall(-1, 0)", "(2, 5) True False True"],
  salesman: ["problem.successors(s)[0], problem.distance('A', 'C')", "('B', ('A', 'B'), 7) 6"],
  monkey: ["problem.successors(s)[0], problem.bananas", "('goto(b)', ('b', 0, 'b', 0), 1) c"],
  missionaries: ["problem.successors(s)[0], problem.is_goal(problem.goal)", "((0, 1), (3, 2, 0), 1) True"],
  queens: ["s, problem.result(s, 3), problem.size", "() (3,) 8"],
  algebra: ["s, problem.is_goal(problem.goal)", "(AB + CD)/BC True"],
  jugs: ["problem.successors(s)[0], problem.capacities", "('fill A', (4, 0), 1) (4, 3)"],
  family: ["s, problem.age(s)", "A 47"],
};

/** Each case is a problem or a search, a part of the error message, and the error's location. */
const ERRORS = [
  [toSearch("x = = 1"), "SyntaxError: invalid syntax", "search:2"],
  [toSearch("pass", "problem.sucessors(0)"), "Did you mean: 'successors'?", "search:3"],
  [toPython("def bfs(problem): pass\ndef dfs(problem): pass"), "no function named search. It defines: bfs, dfs."],
  [toPython(""), "no function named search."],
  [toPython("\ndef search(problem, limit): pass"), "do not match its call, search(problem)", "search:2"],
  [toSearch("problem.successors((0, 'S'))"), "successors was called with (0, 'S'), which is not a state", "search:2"],
  [toSearch("problem.result('S', 'up')"), "'up', which is not applicable in state 'S'", "search:2"],
  [toSearch("return 5"), "search returned 5.", "search:2"],
  [toSearch("input('Start?')"), "cannot read input", "search:2"],
  [toSearch("def visit(): visit()", "visit()"), "recursion limit", "search:2"],
  [toSearch("import functools", "f = functools.cache(lambda n: f(n + 1))", "f(0)"), "recursion limit", "search:3"],
  [toSearch("while True:", "    try: print('x' * 99)", "    except: pass"), "output limit", "search:3"],
  [
    toPython("import util\ndef search(problem): util.f()", { files: { "util.py": "def f():\n    1 / 0" } }),
    "ZeroDivisionError",
    "util.py:2",
  ],
].map(([strategy, ...expected]) => [DIAMOND, strategy, ...expected]);
ERRORS.push(
  ...[
    [toCounter("yield 'up', n + 1, 1 - n"), "state 2 has the negative cost -1", "problem:4"],
    [toCounter("yield 'up', n + 1, float('nan')"), "the cost nan, which is not a number", "problem:4"],
    [toCounter("yield 'up', n + 1, float('inf')"), "the cost inf, but the maximum", "problem:4"],
    [toCounter("yield 'up', [n], 1"), "successor [0] of state 0 is not hashable", "problem:4"],
    [toCounter("yield n + 1, 1"), "must be a tuple (action, next_state, cost)", "problem:4"],
    [toCounter("yield n + 1, 'up', 1"), "(1, 'up', 1), whose items seem to be in the wrong order", "problem:4"],
    [toCounter("pass"), "For state 0, successors returned None", "problem:3"],
    [toCounter("pass", "def initial_state(): return []"), "initial state [] is not hashable", "problem:5"],
    [toPython(OBJECT_PROBLEMS.aima4.replace("initial", "start")), "no attribute named initial", "problem:3"],
  ].map(([problem, ...expected]) => [problem, { kind: "bfs" }, ...expected]),
  [
    DIAMOND,
    { kind: "astar", heuristic: { python: "def heuristic(state, problem):\n    if state == 'S': return 0" } },
    "For state 'A', the heuristic returned None",
    "heuristic:1",
  ],
);

test.describe.serial("with one Python runtime", () => {
  const openApp = useSharedContext();
  let app;

  /** Returns the report of a scenario, or the `message` and `location` of its error. */
  const run = (problem, strategy, fields = {}) =>
    app.page.evaluate(
      (json) =>
        window.searchlab
          .run(json)
          .catch(({ message, file, line }) => ({ message, location: file && `${file}:${line}` })),
      JSON.stringify({ version: 1, problem, strategy, ...fields }),
    );

  test.beforeAll(async () => {
    app = await openApp();
    await app.open("example=romania&lang=en");
  });

  test("the 8-puzzle in Python has the built-in expansion order", async () => {
    const puzzle = { kind: "puzzle", start: "216408753", goal: "123804765" };
    for (const textbook of ["aima3", "mit6034"]) {
      const fields = { textbook, max_selected: 2500 };
      const expected = await run(puzzle, { kind: "astar", heuristic: "misplaced" }, fields);
      const actual = await run(toPython(EIGHT_PUZZLE), { kind: "astar", heuristic: "problem" }, fields);
      expect(expected.expanded.length).toBeGreaterThan(1000);
      expect(actual.expanded).toEqual(expected.expanded.map((name) => name.replaceAll(/\D/g, "")));
    }
  });

  test("a problem may be an object in a course's style, with an infinite space", async () => {
    for (const [style, source] of Object.entries(OBJECT_PROBLEMS)) {
      const report = await run(toPython(source), { kind: "astar", heuristic: "problem" });
      expect(report, style).toMatchObject({ path: ["1", "2", "4", "5", "10"], cost: 5 });
    }
  });

  test("states that format alike stay distinct", async () => {
    const problem = toCounter("yield 'up', n + 1, 1", "def format_state(n): return 'same'");
    expect((await run(problem, { kind: "bfs" })).path).toEqual(["same", "same #2", "same #3", "same #4"]);
  });

  test("a search in each style handles parallel edges and several starts, and its lines are recorded", async () => {
    const searches = [
      [toPython(UNIFORM_COST), 11],
      [toPython(AIMA_SEARCH), 9],
      [toPython(CS188_SEARCH, { function: "aStarSearch" }), 9],
    ];
    for (const [search, line] of searches) {
      const expected = { expanded: ["S", "A"], lines: [line, line], path: ["S", "A", "G"], cost: 3 };
      expect(await run(DIAMOND, search)).toMatchObject(expected);
      expect(await run({ ...DIAMOND, starts: ["S", "A"] }, search)).toMatchObject({ path: ["A", "G"], cost: 2 });
      expect(await run({ ...DIAMOND, goals: ["S"] }, search)).toMatchObject({ path: ["S"], cost: 0 });
      const unsolvable = await run({ ...DIAMOND, starts: ["A"], goals: ["S"] }, search);
      expect(unsolvable).toMatchObject({ expanded: expect.arrayContaining(["A", "G"]), path: null, path_error: null });
      expect(await run(toPython(OBJECT_PROBLEMS.aima4), search)).toMatchObject({ cost: 5 });
    }
  });

  test("each built-in problem has its documented states, actions and parameters", async () => {
    for (const [name, [expression, expected]] of Object.entries(BUILTIN_VALUES)) {
      const report = await run(loadExample(name).problem, toSearch("s = problem.initial", `print(${expression})`));
      expect(report, name).toMatchObject({ output: `${expected}\n` });
    }
  });

  test("fractional costs add exactly, and the search sees the reference's heuristic", async () => {
    const graph = createGraph([
      ["S", "A", 0.1],
      ["S", "B", 0.2],
      ["S", "G", 0.3],
    ]);
    const search = toSearch(
      "a, b, c = [cost for _, _, cost in problem.successors('S')]",
      "print(0 + a + b == c, problem.heuristic('A'))",
    );
    const reference = { kind: "astar", heuristic: { python: "def heuristic(state, problem): return 0.1 + 0.7" } };
    expect(await run(graph, { ...search, reference })).toMatchObject({ output: "True 0.8\n" });
  });

  test("each job has new modules and the same random numbers", async () => {
    const search = toSearch(
      "import builtins, random, util",
      "print(hasattr(util, 'mark'), hasattr(builtins, 'mark'), random.random())",
      "util.mark = builtins.mark = 1",
    );
    const { output } = await run(DIAMOND, search);
    expect(output).toMatch(/^False False 0\.\d+\n$/);
    expect(await run(DIAMOND, search, { textbook: "aima3" })).toMatchObject({ output });
  });

  test("deep recursion and long chains of nodes do not crash the interpreter", async () => {
    const search = toSearch(
      "from search import Node",
      "node = pair = None",
      "for _ in range(100_000): node, pair = Node('S', node), ('S', pair)",
      "del node, pair",
      "count_down = lambda n: n and 1 + count_down(n - 1)",
      "print(count_down(5000))",
    );
    expect(await run(DIAMOND, search)).toMatchObject({ output: "5000\n" });
  });

  test("each error names its cause and its line", async () => {
    for (const [problem, strategy, cause, location] of ERRORS) {
      expect.soft(await run(problem, strategy)).toEqual({ message: expect.stringContaining(cause), location });
    }
  });
});
