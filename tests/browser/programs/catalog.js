// Eight correct search programs, and the bugs that are planted in each.
//
// A bug is `[mistake, edits, setting]`. `edits` maps a text that occurs once in the program to its replacement. The
// optional `setting` changes the program and the scenario first, for a mistake that needs other rules or problems.
import { readFileSync } from "node:fs";

export const readProgram = (name) => readFileSync(new URL(`${name}.py`, import.meta.url), "utf8");

/** Returns `source` with `edits` applied in order. Throws if a text does not occur exactly once. */
export function applyEdits(source, edits = {}) {
  return Object.entries(edits).reduce((text, [original, replacement]) => {
    const parts = text.split(original);
    if (parts.length !== 2) throw new Error(`${JSON.stringify(original)} occurs ${parts.length - 1} times, not once`);
    return parts.join(replacement);
  }, source);
}

/** Returns the edit that puts `lines` before `anchor`, a statement that is indented by `depth` levels. */
const insertBefore = (anchor, depth, ...lines) => ({ [anchor]: [...lines, anchor].join(`\n${"    ".repeat(depth)}`) });

/** Returns the setting in which `edits` make a program count the misplaced tiles itself. */
const countMisplacedTiles = (edits) => ({
  problemKind: "puzzle",
  heuristic: "misplaced",
  edits: {
    ...edits,
    "from typing import Any\n":
      "from typing import Any\n" +
      "def count_misplaced(state, problem):\n" +
      "    return sum(tile != goal for tile, goal in zip(state, problem.goal) if tile)\n",
  },
});
const COUNT_BLANK = { " if tile)": ")" };

const LAZY_PRIORITY = "child_g + problem.heuristic(child)";
const LAZY_PUSH = `heapq.heappush(frontier, (${LAZY_PRIORITY}, child_g, [*path, child]))`;
const LAZY_CHECK = "if child_g < best_g.get(child, inf):";
const LAZY_STALE_CHECK = "if g > best_g[state]:";
const LAZY_LOOP = "for _, child, cost in problem.successors(state):";
/** Makes the program rebuild its path from a table of parents, which a further edit must fill. */
const LAZY_PARENT_TABLE = {
  "best_g = {start: 0}": "best_g, parents = {start: 0}, {start: None}",
  "return path":
    "path = [state]\n" +
    "            while path[0] != start and len(path) < 100: path.insert(0, parents[path[0]])\n" +
    "            return path",
};
const LAZY_BUGS = [
  ["reversed_path", { "return path": "return path[::-1]" }],
  ["missing_goal", { "return path": "return path[:-1]" }],
  [
    "order_as_path",
    {
      ...insertBefore("while frontier:", 1, "order = []"),
      ...insertBefore("if problem.is_goal(state):", 2, "order.append(state)"),
      "return path": "return order",
    },
  ],
  ["stopped_at_generation", insertBefore("child_g = g + cost", 3, "if problem.is_goal(child): return [*path, child]")],
  [
    "expanded_goal",
    {
      [LAZY_LOOP]: "for _, child, cost in successors:",
      ...insertBefore("if problem.is_goal(state):", 2, "successors = problem.successors(state)"),
    },
  ],
  [
    "not_reopened",
    {
      ...insertBefore("while frontier:", 1, "closed = set()"),
      ...insertBefore(LAZY_LOOP, 2, "closed.add(state)"),
      [LAZY_CHECK]: "if child not in closed and child_g < best_g.get(child, inf):",
    },
  ],
  ["marked_on_generation", { [LAZY_CHECK]: "if child not in best_g:" }],
  ["no_visited_set", { [LAZY_CHECK]: "if True:", [LAZY_STALE_CHECK]: "if False:" }],
  [
    "overwritten_parent",
    {
      ...LAZY_PARENT_TABLE,
      ...insertBefore("while frontier:", 1, "expanded = set()"),
      ...insertBefore(LAZY_LOOP, 2, "expanded.add(state)"),
      ...insertBefore(LAZY_CHECK, 3, "if child not in expanded: parents[child] = state"),
    },
  ],
  ["parent_not_updated", { ...LAZY_PARENT_TABLE, ...insertBefore(LAZY_CHECK, 3, "parents.setdefault(child, state)") }],
  ["accumulated_h", { "_, g, path =": "f, g, path =", [LAZY_PRIORITY]: "f + cost + problem.heuristic(child)" }],
  [
    "counted_blank",
    COUNT_BLANK,
    countMisplacedTiles({ "problem.heuristic(child)": "count_misplaced(child, problem)" }),
  ],
  ["only_h", { [LAZY_PRIORITY]: "problem.heuristic(child)" }],
  ["only_g", { [LAZY_PRIORITY]: "child_g" }],
  ["last_arc", { [LAZY_PRIORITY]: "cost + problem.heuristic(child)" }],
  ["ignored_costs", { "child_g = g + cost": "child_g = g + 1" }],
  ["parent_h", { "problem.heuristic(child)": "problem.heuristic(state)" }],
  [
    "unsorted_open",
    { "heapq.heappop(frontier)": "frontier.pop(0)", [LAZY_PUSH]: "frontier.append((0, child_g, [*path, child]))" },
  ],
  ["highest_first", { [LAZY_PRIORITY]: `-(${LAZY_PRIORITY})` }],
  ["newest_children", { [LAZY_PRIORITY]: `(-len(path), ${LAZY_PRIORITY})` }],
];

const CS188_PRIORITY = "successor_g + heuristic(successor, problem)";
const CS188_LOOP = "for successor, action, step_cost in problem.getSuccessors(state):";
const CS188_CHILD = "successor_g = g + step_cost";
const CS188_CHECK = "if state not in closed:";
const CS188_BUGS = [
  ["reversed_path", { "list(actions)": "actions[::-1]" }],
  ["reversed_path", { "list(actions)": "actions[::-1]" }, { problemKind: "maze" }],
  // An empty list of actions would mean that there is no solution.
  ["missing_goal", { "list(actions)": "actions[:-1] or actions" }],
  [
    "stopped_at_generation",
    insertBefore(CS188_CHILD, 4, "if problem.isGoalState(successor): return [*actions, action]"),
  ],
  ["expanded_goal", insertBefore("return list(actions)", 3, "problem.getSuccessors(state)")],
  ["tie_order", insertBefore(CS188_CHILD, 4, "fringe.count -= 2"), { rules: { ties: ["oldest"] } }],
  [
    "successor_order",
    { "problem.getSuccessors(state)": "problem.getSuccessors(state)[::-1]" },
    { rules: { successor_order: "listed" } },
  ],
  [
    "marked_on_generation",
    {
      "closed = set()": "closed = {problem.getStartState()}",
      [CS188_CHECK]: "if True:",
      ...insertBefore(CS188_CHILD, 4, "if successor in closed: continue", "closed.add(successor)"),
    },
  ],
  ["no_visited_set", { [CS188_CHECK]: "if True:" }],
  [
    "accumulated_h",
    { [CS188_PRIORITY]: "successor_g", [CS188_CHILD]: `${CS188_CHILD} + heuristic(successor, problem)` },
  ],
  [
    "reopened",
    {
      "closed = set()": "closed = {}",
      [CS188_CHECK]: "if g < closed.get(state, 1e9):",
      "closed.add(state)": "closed[state] = g",
    },
  ],
  ["kept_twins", { [CS188_CHECK]: "if True:", ...insertBefore(CS188_CHILD, 4, "if successor in closed: continue") }],
  [
    "expanded_skipped",
    {
      [CS188_LOOP]: "for successor, action, step_cost in successors:",
      ...insertBefore(CS188_CHECK, 2, "successors = problem.getSuccessors(state)"),
    },
  ],
  ["counted_blank", COUNT_BLANK, countMisplacedTiles({ "+ heuristic(": "+ count_misplaced(" })],
  ["only_h", { [CS188_PRIORITY]: "heuristic(successor, problem)" }],
  ["only_g", { [CS188_PRIORITY]: "successor_g" }],
  ["last_arc", { [CS188_CHILD]: "successor_g = step_cost" }],
  ["ignored_costs", { [CS188_CHILD]: "successor_g = g + 1" }],
  ["parent_h", { "heuristic(successor, problem)": "heuristic(state, problem)" }],
  ["unsorted_open", { [CS188_PRIORITY]: "0" }],
  ["highest_first", { [CS188_PRIORITY]: `-(${CS188_PRIORITY})` }],
  ["newest_children", { [CS188_PRIORITY]: `(-len(actions), ${CS188_PRIORITY})` }],
];

const AIMA_PRIORITY = "lambda node: node.path_cost";
const AIMA_CHECK = "if child.state in explored:";
const AIMA_BUGS = [
  ["reversed_path", { "return best": "return best.path()[::-1]" }],
  ["missing_goal", { "return best": "return best.parent or best" }],
  [
    "order_as_path",
    {
      "explored = set()": "explored = []",
      "explored.add(": "explored.append(",
      "return best": "return [*explored, best.state]",
    },
  ],
  ["stopped_at_generation", insertBefore(AIMA_CHECK, 3, "if problem.goal_test(child.state): return child")],
  ["expanded_goal", insertBefore("return best", 3, "best.expand(problem)")],
  ["marked_on_generation", { "frontier[child] <= frontier.f(child)": "True" }],
  ["no_visited_set", { [AIMA_CHECK]: "if False:", "if child in frontier:": "if False:" }],
  [
    "parent_not_updated",
    insertBefore("del frontier[child]", 4, "child.parent = next(n for _, n in frontier.heap if n == child).parent"),
  ],
  ["kept_twins", { "if child in frontier:": "if False:" }],
  [
    "last_arc",
    insertBefore(AIMA_CHECK, 3, "child.path_cost = problem.path_cost(0, best.state, child.action, child.state)"),
  ],
  ["ignored_costs", { [AIMA_PRIORITY]: "lambda node: node.depth" }],
  [
    "highest_first",
    { '"min"': '"max"', "frontier[child] <= frontier.f(child)": "frontier[child] >= frontier.f(child)" },
  ],
  [
    "newest_children",
    {
      "    explored = set()\n": "",
      ...insertBefore("frontier = PriorityQueue(", 1, "explored = set()"),
      [AIMA_PRIORITY]: "lambda node: (-len(explored), node.path_cost)",
      "frontier[child] <= frontier.f(child)": "frontier[child][1] <= child.path_cost",
    },
  ],
];

const LISTS_SORT = "open_table.sort(key=lambda node: node.g + node.h)";
const LISTS_CHILD = "child = Node(state, current, current.g + cost, problem.heuristic(state))";
const LISTS_OPEN_CHECK = "if duplicate := find_node(open_table, state):";
const LISTS_CLOSED_CHECK = "elif duplicate := find_node(closed_table, state):";
const LISTS_BUGS = [
  ["reversed_path", { "path.insert(0, current.state)": "path.append(current.state)" }],
  ["missing_goal", { "path = [current.state]": "path = []" }],
  [
    "order_as_path",
    {
      ...insertBefore("while open_table:", 1, "order = []"),
      ...insertBefore("closed_table.append(current)", 2, "order.append(current.state)"),
      "return path": "return order",
    },
  ],
  [
    "stopped_at_generation",
    { [LISTS_SORT]: "open_table.sort(key=lambda node: (not problem.is_goal(node.state), node.g + node.h))" },
  ],
  ["expanded_goal", insertBefore("path = [current.state]", 3, "problem.successors(current.state)")],
  ["tie_order", { "open_table.insert(0, child)": "open_table.append(child)" }, { rules: { ties: ["newest"] } }],
  ["not_reopened", { "if duplicate.g <= child.g:": "if True:" }],
  ["marked_on_generation", { "if duplicate.g <= child.g:": "if True:", "if child.g >= duplicate.g:": "if True:" }],
  ["no_visited_set", { [LISTS_OPEN_CHECK]: "if False:", [LISTS_CLOSED_CHECK]: "elif False:" }],
  ["parent_not_updated", insertBefore("open_table.remove(duplicate)", 4, "child.parent = duplicate.parent")],
  ["accumulated_h", { "current.g + cost": "current.g + current.h + cost" }],
  ["no_update", { "if child.g >= duplicate.g:": "if True:" }],
  ["kept_twins", { [LISTS_OPEN_CHECK]: "if False:" }],
  [
    "counted_blank",
    COUNT_BLANK,
    countMisplacedTiles({ "problem.heuristic(state)": "count_misplaced(state, problem)" }),
  ],
  ["only_h", { "node.g + node.h": "node.h" }],
  ["only_g", { "node.g + node.h": "node.g" }],
  ["last_arc", { "current.g + cost": "cost" }],
  ["ignored_costs", { "current.g + cost": "current.g + 1" }],
  ["parent_h", { [LISTS_CHILD]: "child = Node(state, current, current.g + cost, problem.heuristic(current.state))" }],
  ["unsorted_open", { [LISTS_SORT]: "pass" }],
  ["highest_first", { "open_table.pop(0)": "open_table.pop()" }],
  ["newest_children", { "node.g + node.h": "node.g + node.h if node.parent is current else 1e9" }],
];

const GREEDY_PRIORITY = "Entry(problem.heuristic(state),";
const GREEDY_CHECK = "if state not in seen:";
const GREEDY_BUGS = [
  ["reversed_path", { "list(entry.states)": "entry.states[::-1]" }],
  ["missing_goal", { "list(entry.states)": "entry.states[:-1]" }],
  ["expanded_goal", insertBefore("return list(entry.states)", 3, "problem.successors(entry.states[-1])")],
  ["no_visited_set", { [GREEDY_CHECK]: "if True:" }],
  [
    "kept_twins",
    { "seen.add(state)": "pass", ...insertBefore("if problem.is_goal(", 2, "seen.add(entry.states[-1])") },
  ],
  [
    "counted_blank",
    COUNT_BLANK,
    countMisplacedTiles({ "problem.heuristic(state)": "count_misplaced(state, problem)" }),
  ],
  ["added_g", { [GREEDY_PRIORITY]: "Entry(entry.g + cost + problem.heuristic(state)," }],
  ["parent_h", { [GREEDY_PRIORITY]: "Entry(problem.heuristic(entry.states[-1])," }],
  ["unsorted_open", { "import PriorityQueue": "import Queue as PriorityQueue" }],
  ["highest_first", { [GREEDY_PRIORITY]: "Entry(-problem.heuristic(state)," }],
  ["newest_children", { [GREEDY_PRIORITY]: "Entry((-len(entry.states), problem.heuristic(state))," }],
];

const BFS_CHECK = "if child in parents:";
const BFS_LOOP = "for _, child, _ in reversed(list(problem.successors(state))):";
const BFS_BUGS = [
  ["reversed_path", { "return path[::-1]": "return path" }],
  ["missing_goal", { "return build_path(parents, child)": "return build_path(parents, state)" }],
  [
    "order_as_path",
    {
      ...insertBefore("while queue:", 1, "order = []"),
      ...insertBefore(BFS_LOOP, 2, "order.append(state)"),
      "return build_path(parents, child)": "return [*order, child]",
    },
  ],
  [
    "late_goal_test",
    {
      "if problem.is_goal(child):": "if False:",
      ...insertBefore(BFS_LOOP, 2, "if problem.is_goal(state): return build_path(parents, state)"),
    },
  ],
  ["start_not_tested", { "if problem.is_goal(start):": "if False:" }],
  ["successor_order", { "reversed(list(": "(list(" }, { rules: { successor_order: "reversed" } }],
  [
    "no_visited_set",
    {
      [BFS_CHECK]: "if False:",
      "parents[child] = state": "parents.setdefault(child, state)",
    },
  ],
  ["stack_for_queue", { "queue.popleft()": "queue.pop()" }],
  ["overwritten_parent", { [BFS_CHECK]: `if child in queue: parents[child] = state\n            ${BFS_CHECK}` }],
  [
    "kept_twins",
    {
      ...insertBefore("while queue:", 1, "expanded = set()"),
      ...insertBefore(BFS_LOOP, 2, "expanded.add(state)"),
      [BFS_CHECK]: "if child in expanded:",
      "parents[child] = state": "parents.setdefault(child, state)",
    },
  ],
  [
    "start_not_marked",
    {
      ...insertBefore("while queue:", 1, "visited = set()"),
      [BFS_CHECK]: "if child in visited:",
      "parents[child] = state": "visited.add(child); parents.setdefault(child, state)",
    },
  ],
];

const RECURSION_LOOP = "for _, child, _ in problem.successors(state):";
const RECURSIVE_BUGS = [
  ["reversed_path", { "return path if": "return path[::-1] if" }],
  ["missing_goal", { "return path if": "return path[:-1] if" }],
  ["order_as_path", { "path.pop()": "pass" }],
  [
    "stopped_at_generation",
    {
      [RECURSION_LOOP]:
        "for _, child, _ in sorted(problem.successors(state), key=lambda edge: not problem.is_goal(edge[1])):",
    },
    { rules: { ties: ["oldest"] } },
  ],
  [
    "expanded_goal",
    { "if problem.is_goal(state):": "if problem.is_goal(state) and problem.successors(state) is not None:" },
  ],
  [
    "successor_order",
    { "problem.successors(state)": "problem.successors(state)[::-1]" },
    { rules: { ties: ["oldest"] } },
  ],
  ["no_visited_set", { "child not in visited and ": "" }],
  [
    "off_by_one",
    { "len(path) <= 3": "len(path) < 3" },
    {
      reference: { kind: "dfs", depth_bound: 3 },
      edits: {
        "problem.successors(state)": "problem.successors(state) if len(path) <= 3 else []",
        "not in visited": "not in path",
      },
    },
  ],
];

const STACK_CHECK = "if child not in reached:";
const STACK_BUGS = [
  ["reversed_path", { "return plan": "return plan[::-1]" }, { problemKind: "maze" }],
  ["missing_goal", { "return plan": "return plan[:-1] or plan" }],
  ["expanded_goal", insertBefore("return plan", 3, "problem.actions(state)")],
  ["no_visited_set", { [STACK_CHECK]: "if True:" }],
  ["queue_for_stack", { "stack.pop()": "stack.pop(0)" }],
  ["kept_twins", { "reached.add(child)": "pass", ...insertBefore("rng.shuffle(actions)", 2, "reached.add(state)") }],
  ["start_not_marked", { "reached = {problem.initial}": "reached = set()" }],
];

/** Each program follows the rules of its `textbook` for its `reference`. */
export const PROGRAMS = [
  { name: "astar_lazy_deletion", reference: { kind: "astar" }, textbook: "nilsson", bugs: LAZY_BUGS },
  { name: "astar_cs188", function: "aStarSearch", reference: { kind: "astar" }, textbook: "cs188", bugs: CS188_BUGS },
  { name: "ucs_aima", function: "uniform_cost_search", reference: { kind: "ucs" }, textbook: "aima3", bugs: AIMA_BUGS },
  { name: "astar_open_closed_lists", reference: { kind: "astar" }, textbook: "nilsson", bugs: LISTS_BUGS },
  { name: "greedy_dataclasses", reference: { kind: "greedy" }, textbook: "nilsson", bugs: GREEDY_BUGS },
  { name: "bfs_parent_pointers", reference: { kind: "bfs" }, textbook: "aima4", bugs: BFS_BUGS },
  { name: "dfs_recursive", reference: { kind: "dfs" }, textbook: "cs188", bugs: RECURSIVE_BUGS },
  { name: "dfs_shuffled_stack", reference: { kind: "dfs" }, textbook: "aima3", bugs: STACK_BUGS },
].map((program) => ({ ...program, source: readProgram(program.name) }));
