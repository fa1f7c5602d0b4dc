//! Collects the data that a program states literally. Nothing is executed: a variable that a loop, a branch or a
//! computed value would change is marked with the line of that change.

use super::functions::Function;
use super::lexer::Dialect;
use super::literals::{
    convert_call, create_computed, extend_container, get_or_insert_entry, is_empty_allocation, strip_lookup,
    take_direction, to_tuple,
};
use super::names::{Operation, infer_direction, is_graph_name, is_h_function_name, is_h_name, is_infinity_name};
use super::schema::Schema;
use super::statements::{Context, Statement, StatementParser};
use super::value::{Call, ParseResult, Value, ValueKind};
use super::variable::{EdgeCall, Variable};
use crate::import::common::MAX_DEPTH;
use crate::problems::text_input::parse_number;
use rustc_hash::FxHashMap;

pub struct Program<'a> {
    /// One variable for each assignment of data, in source order.
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    /// The line of the first `return` in a heuristic function whose value is neither 0 nor a table lookup.
    pub computed_h_line: Option<u32>,
    /// The index in `functions` of each one that adds edges. `None` if several have that name.
    edge_functions: FxHashMap<&'a str, Option<usize>>,
    /// The index in `variables` for each scope and name. `None` for a parameter or a loop variable.
    bindings: FxHashMap<(usize, &'a str), Option<usize>>,
    /// The line at which a function changes a parameter or a global variable of each name.
    nonlocal_changes: FxHashMap<&'a str, u32>,
    dialect: Dialect,
    context: Context,
    /// The number of bytes that may still be copied between variables, which keeps memory linear.
    copy_budget: usize,
}

impl<'a> Program<'a> {
    pub fn parse(text: &'a str) -> ParseResult<Program<'a>> {
        let dialect = Dialect::detect(text);
        let mut program = Program {
            variables: Vec::new(),
            functions: Vec::new(),
            computed_h_line: None,
            edge_functions: FxHashMap::default(),
            bindings: FxHashMap::default(),
            nonlocal_changes: FxHashMap::default(),
            dialect,
            context: Context::default(),
            copy_budget: 2 * text.len() + 10_000,
        };
        let mut parser = StatementParser::new(text, dialect);
        while let Some((statement, context)) = parser.parse_next()? {
            program.context = context;
            program.add_statement(statement);
        }
        for variable in &mut program.variables {
            let line = program.nonlocal_changes.get(variable.name.as_str());
            variable.computed_line = variable.computed_line.or(line.copied().filter(|_| variable.value.is_container()));
        }
        Ok(program)
    }

    /// Returns the definition of the edge-adding function `name`, if the text has one. It is `None` if there are several.
    pub fn find_edge_function(&self, name: &str) -> Option<Option<&Function<'a>>> {
        self.edge_functions.get(name).map(|index| index.map(|index| &self.functions[index]))
    }

    pub fn defines_edge_function(&self) -> bool {
        !self.edge_functions.is_empty()
    }

    fn current_function(&mut self) -> Option<&mut Function<'a>> {
        self.functions.get_mut(self.context.scope.checked_sub(1)?)
    }

    fn get_scope(&self, name: &str) -> usize {
        if name.contains('.') { 0 } else { self.context.scope }
    }

    fn find_binding(&self, name: &'a str) -> Option<Option<usize>> {
        self.bindings.get(&(self.get_scope(name), name)).or_else(|| self.bindings.get(&(0, name))).copied()
    }

    fn push_variable(&mut self, variable: Variable<'a>) -> usize {
        self.variables.push(variable);
        self.variables.len() - 1
    }

    fn get_or_add_variable(&mut self, name: &'a str, line: u32) -> usize {
        self.find_binding(name).flatten().unwrap_or_else(|| {
            let variable = Variable::new(name, Value::from_pairs(line, Vec::new()), self.context.scope);
            let index = self.push_variable(Variable { is_implicit: true, ..variable });
            self.bindings.insert((self.get_scope(name), name), Some(index));
            self.bindings.entry((0, name)).or_insert(Some(index));
            index
        })
    }

    /// Records that the statement on `line` changes the variable `name` in a way that the text does not state.
    fn mark_computed(&mut self, name: &'a str, line: u32) {
        let is_local = self.bindings.get(&(self.get_scope(name), name)).is_some_and(Option::is_some);
        // The calls of such a function stand for what its body does.
        let is_builder = |function: &mut Function| {
            Operation::from_name(function.name).is_some_and(|operation| operation != Operation::Mutate)
        };
        if self.current_function().is_some_and(is_builder) {
            return;
        }
        if is_local || self.context.scope == 0 {
            let index = self.get_or_add_variable(name, line);
            self.variables[index].computed_line.get_or_insert(line);
        } else {
            self.nonlocal_changes.entry(name).or_insert(line);
        }
    }

    fn add_statement(&mut self, statement: Statement<'a>) {
        let scope = self.context.scope;
        match statement {
            Statement::Function { name, parameters } => {
                let function = Function::new(name, &parameters);
                if function.adds_edges() {
                    let index = self.functions.len();
                    self.edge_functions.entry(name).and_modify(|index| *index = None).or_insert(Some(index));
                }
                self.functions.push(function);
                self.add_statement(Statement::Binding(parameters));
            }
            Statement::Binding(names) => self.bindings.extend(names.into_iter().map(|name| ((scope, name), None))),
            Statement::Document(mut value) => {
                self.resolve(&mut value, 0);
                self.variables.push(Variable::new("", value, scope));
            }
            Statement::Mutation(target) => {
                if let Some(name) = target.root_name() {
                    self.mark_computed(name, target.line);
                }
            }
            Statement::Return(value) => {
                let name = self.current_function().map_or("", |function| function.name);
                let is_lookup = matches!(value.kind, ValueKind::Index(_))
                    || matches!(&value.kind, ValueKind::Call(call) if call.name.starts_with("get"))
                    || matches!(value.kind, ValueKind::Name(path) if path.contains('.') || is_h_name(path));
                if is_h_function_name(name) && !is_lookup && value.as_scalar().and_then(parse_number) != Some(0.0) {
                    self.computed_h_line.get_or_insert(value.line);
                }
                if !matches!(value.kind, ValueKind::Name(_)) {
                    self.mark_nested_changes(&value);
                    self.add_value(name, strip_lookup(value));
                }
            }
            Statement::Expression(value) => match value.kind {
                ValueKind::Call(call) => self.add_call(value.line, *call),
                ValueKind::Text(_) => {}
                _ => self.mark_nested_changes(&value),
            },
            Statement::Assignment { targets, value } => {
                self.mark_nested_changes(&value);
                let mut value = Some(value);
                let target_count = targets.len();
                for (index, target) in targets.into_iter().enumerate() {
                    let is_small =
                        value.as_ref().is_some_and(|value| value.as_scalar().is_some_and(|text| text.len() < 64));
                    let copy = if is_small && index + 1 < target_count { value.clone() } else { value.take() };
                    let line = target.line;
                    self.assign(target, copy.unwrap_or_else(|| create_computed(line)));
                }
            }
        }
    }

    /// Marks the receiver of each call within `value` that changes it, as in a comprehension.
    fn mark_nested_changes(&mut self, value: &Value<'a>) {
        value.find(&mut |value| {
            if let ValueKind::Call(call) = &value.kind
                && let Some(name) = value.root_name()
                && Operation::from_name(call.name).is_some()
            {
                self.mark_computed(name, value.line);
            }
            false
        });
    }

    /// Returns a copy of the variable at `index`, or a computed value if it is not a literal or is too large.
    fn copy_variable(&mut self, index: usize, line: u32) -> Value<'a> {
        let variable = &mut self.variables[index];
        let budget = &mut self.copy_budget;
        let is_too_large = variable.value.find(&mut |value| {
            *budget = budget.saturating_sub(1 + value.as_scalar().map_or(0, |text| text.len() / 8));
            *budget == 0
        });
        if is_too_large.is_some() || variable.computed_line.is_some() || !variable.edge_calls.is_empty() {
            return create_computed(variable.computed_line.unwrap_or(line));
        }
        if !variable.value.is_container() {
            return Value { line, is_named_constant: true, kind: variable.value.kind.clone() };
        }
        variable.is_consumed = true;
        variable.value.clone()
    }

    /// Returns the scalar that the variable `name` stands for, if it is a constant.
    fn resolve_constant(&mut self, name: &'a str, line: u32) -> Option<Value<'a>> {
        let index = self.find_binding(name).flatten();
        let scalar = index.and_then(|index| self.variables[index].value.as_scalar());
        let is_keyword = ["true", "false", "none", "null", "nan"].iter().any(|word| name.eq_ignore_ascii_case(word));
        let is_small =
            scalar.is_some_and(|text| text.len() < 9 && parse_number(text).is_some_and(|number| number < 99.0));
        let is_container = index.is_some_and(|index| self.variables[index].value.is_container());
        if is_keyword {
            Some(Value::new(line, ValueKind::Bare(name)))
        } else if !is_small && !is_container && is_infinity_name(name) {
            Some(Value::new(line, ValueKind::Bare("inf")))
        } else {
            scalar?;
            Some(self.copy_variable(index?, line))
        }
    }

    /// Replaces the variable `value` by a copy of its list or dictionary, if that is at most 3 deep.
    fn inline_container(&mut self, value: &mut Value<'a>) {
        fn is_shallow(value: &Value, depth: usize, budget: &mut usize) -> bool {
            let entries = value.pairs().unwrap_or_default().iter().flat_map(|(key, value)| [key, value]);
            *budget = budget.saturating_sub(1);
            *budget > 0
                && (value.as_scalar().is_some() || depth > 0 && value.is_container())
                && value
                    .items()
                    .unwrap_or_default()
                    .iter()
                    .chain(entries)
                    .all(|item| is_shallow(item, depth - 1, budget))
        }
        if let ValueKind::Name(name) = value.kind
            && let Some(Some(index)) = self.find_binding(name)
            && is_shallow(&self.variables[index].value, 3, &mut self.copy_budget)
        {
            *value = self.copy_variable(index, value.line);
        }
    }

    /// Replaces the constants and the conversions, such as `dict(A=1)` and `Arc('A', 'B')`, within `value`.
    fn resolve(&mut self, value: &mut Value<'a>, depth: usize) {
        let line = value.line;
        match &mut value.kind {
            _ if depth > MAX_DEPTH => {}
            ValueKind::Name(name) => {
                if let Some(constant) = self.resolve_constant(name, line) {
                    *value = constant;
                }
            }
            ValueKind::List(items) => items.iter_mut().for_each(|item| self.resolve(item, depth + 1)),
            ValueKind::Map(map) => {
                for (key, entry) in &mut map.pairs {
                    match key.kind {
                        ValueKind::Name(name)
                            if self.dialect == Dialect::JavaScript || self.find_binding(name).is_none() =>
                        {
                            key.kind = ValueKind::Text(name.into());
                        }
                        _ => self.resolve(key, depth + 1),
                    }
                    self.resolve(entry, depth + 1);
                    if self.context.scope == 0 {
                        self.inline_container(entry);
                    }
                }
            }
            ValueKind::Call(call) => {
                for argument in call.arguments.iter_mut().chain(call.keywords.iter_mut().map(|(_, value)| value)) {
                    self.resolve(argument, depth + 1);
                }
                if let Some(converted) = convert_call(line, call) {
                    *value = converted;
                }
            }
            _ => {}
        }
    }

    fn assign(&mut self, target: Value<'a>, mut value: Value<'a>) {
        let line = target.line;
        let branch_depth = self.context.branch_depth;
        match target.kind {
            ValueKind::Name(name) => self.bind(name, value),
            ValueKind::List(targets) => {
                let mut values = match value.kind {
                    ValueKind::List(values) if values.len() == targets.len() => values.into_iter(),
                    _ => Vec::new().into_iter(),
                };
                for target in targets {
                    self.assign(target, values.next().unwrap_or_else(|| create_computed(line)));
                }
            }
            _ => {
                if let Some(function) = self.current_function() {
                    function.record_store(&target, &value, branch_depth);
                }
                self.resolve(&mut value, 0);
                self.update(target, value, &|entry, value| {
                    *entry = value;
                    Some(())
                });
            }
        }
    }

    fn bind(&mut self, name: &'a str, value: Value<'a>) {
        let key = (self.get_scope(name), name);
        if let ValueKind::Name(other) = value.kind
            && let Some(binding @ Some(index)) = self.find_binding(other)
            && self.variables[index].value.is_container()
            && self.variables[index].scope == self.context.scope
            && !is_h_name(name)
        {
            self.bindings.insert(key, binding);
            return;
        }
        let previous = self.bindings.get(&key).copied().flatten();
        let reads_itself =
            value.find(&mut |value| matches!(value.kind, ValueKind::Name(other) if other == name)).is_some();
        let line = value.line;
        let mut index = self.add_value(name, value);
        if let Some(previous) = previous {
            let [old, new] = self.variables.get_disjoint_mut([previous, index]).expect("`index` is a new variable");
            if old.is_implicit && !old.edge_calls.is_empty() && new.value.is_empty_container() {
                // A function that is defined earlier fills this object.
                old.class = new.class;
                old.is_directed = new.is_directed;
                old.is_implicit = false;
                index = previous;
            } else if reads_itself && !old.is_consumed && new.value.check_literal().is_err() {
                old.computed_line.get_or_insert(line);
            }
        }
        let variable = &mut self.variables[index];
        if self.context.branch_depth > 0 && !variable.value.is_container() {
            variable.value = create_computed(line);
        }
        self.bindings.insert(key, Some(index));
    }

    /// Adds a variable for `value`, and one for each literal that it passes to a function. Returns the index of the first.
    fn add_value(&mut self, name: &str, mut value: Value<'a>) -> usize {
        if is_h_name(name) {
            self.inline_container(&mut value);
        }
        self.resolve(&mut value, 0);
        let mut variable = Variable::new(name, create_computed(value.line), self.context.scope);
        let ValueKind::Call(mut call) = value.kind else { return self.push_variable(Variable { value, ..variable }) };
        let group = Some(self.variables.len());
        if call.name.starts_with(char::is_uppercase) && call.name.to_lowercase().ends_with("graph") {
            let is_networkx = matches!(call.receiver.as_ref().and_then(Value::root_name), Some("nx" | "networkx"));
            variable.class = Some(call.name);
            variable.replaces_edges = is_networkx && !call.name.starts_with("Multi");
            variable.is_directed =
                take_direction(&mut call).or(infer_direction(call.name)).or(is_networkx.then_some(false));
            variable.value = Value::from_pairs(value.line, Vec::new());
            let is_graph = |name: &str, value: &Value| Schema::infer(name, value).is_some_and(Schema::has_edges);
            for argument in &mut call.arguments {
                let source = argument.root_name().and_then(|name| self.find_binding(name).flatten());
                if source.is_some_and(|index| is_graph(&self.variables[index].name, &self.variables[index].value)) {
                    self.inline_container(argument);
                }
                if variable.value.is_empty_container() && is_graph("", argument) {
                    variable.value = std::mem::replace(argument, create_computed(value.line));
                }
            }
        }
        let index = self.push_variable(variable);
        // A function whose result is the graph or h may change the literal that it is given.
        let is_transformed = call.name.starts_with(char::is_lowercase) && (is_graph_name(name) || is_h_name(name));
        self.add_arguments(name, *call, group);
        if is_transformed {
            self.variables[index + 1..].iter_mut().for_each(|argument| argument.computed_line = Some(value.line));
        }
        if self.variables.len() > index + 1 {
            self.variables[index].group = group;
        }
        index
    }

    fn add_arguments(&mut self, name: &str, call: Call<'a>, group: Option<usize>) {
        let positional = call.arguments.into_iter().map(|value| (name, value));
        let (keys, values): (Vec<Value>, Vec<Value>) = call.keywords.into_iter().unzip();
        let named = keys.iter().map(|key| key.as_scalar().unwrap_or_default()).zip(values);
        for (index, (name, value)) in positional.chain(named).enumerate() {
            match value.kind {
                ValueKind::Call(_) if index < MAX_DEPTH => drop(self.add_value(name, value)),
                _ if value.is_container()
                    || value.as_scalar().is_some() && keys.iter().take(16).any(|key| key.as_scalar() == Some(name)) =>
                {
                    self.variables.push(Variable { group, ..Variable::new(name, value, self.context.scope) });
                }
                _ => {}
            }
        }
    }

    /// Applies `change` to the entry that `target` denotes, such as `g['A']`. If the text does not determine the
    /// result, the variable is marked as computed.
    fn update(
        &mut self,
        mut target: Value<'a>,
        value: Value<'a>,
        change: &dyn Fn(&mut Value<'a>, Value<'a>) -> Option<()>,
    ) {
        let line = target.line;
        let Some(name) = target.root_name() else { return };
        let mut keys = Vec::new();
        while let ValueKind::Index(operands) = target.kind {
            let [container, mut key] = *operands;
            self.resolve(&mut key, 0);
            keys.push(key);
            target = container;
        }
        let is_literal = self.context.branch_depth == 0
            && matches!(target.kind, ValueKind::Name(_))
            && keys.iter().chain([&value]).all(|value| value.check_literal().is_ok());
        if is_literal {
            let index = self.get_or_add_variable(name, line);
            let variable = &mut self.variables[index];
            let is_plain = variable.class.is_none() || variable.edge_calls.is_empty();
            let entry = keys.iter().rev().try_fold(&mut variable.value, get_or_insert_entry);
            if is_plain && entry.and_then(|entry| change(entry, value)).is_some() {
                return;
            }
        }
        self.mark_computed(name, line);
    }

    fn add_call(&mut self, line: u32, mut call: Call<'a>) {
        let Some(operation) = Operation::from_name(call.name) else {
            let value = Value::new(line, ValueKind::Call(call.into()));
            self.mark_nested_changes(&value);
            self.add_value("", value);
            return;
        };
        let branch_depth = self.context.branch_depth;
        if let (Some(function), Some(receiver)) = (self.current_function(), &call.receiver) {
            function.record_store(receiver, &Value::new(line, ValueKind::List(call.arguments.clone())), branch_depth);
        }
        for argument in call.arguments.iter_mut().chain(call.keywords.iter_mut().map(|(_, value)| value)) {
            self.resolve(argument, 0);
        }
        // A function such as `addEdge(adj, 0, 1)` takes the graph as its first argument.
        let has_graph_argument = call.receiver.is_none()
            && call.arguments.first().is_some_and(|first| first.last_operand().root_name().is_some())
            && (operation != Operation::AddEdge || call.arguments.len() > 2);
        if has_graph_argument {
            call.receiver = Some(call.arguments.remove(0).last_operand().clone());
        }
        let container = self.find_edge_function(call.name).flatten().and_then(|function| function.container);
        let default_name = container.filter(|name| !name.contains('.')).unwrap_or("graph");
        let receiver = match call.receiver.take() {
            Some(receiver) => receiver,
            None if matches!(operation, Operation::AddEdge | Operation::AddVertex | Operation::SetH) => {
                Value::new(line, ValueKind::Name(default_name))
            }
            None => return,
        };
        if let (Operation::AddEdges | Operation::AddVertices | Operation::Extend, [list]) =
            (operation, &mut call.arguments[..])
        {
            self.inline_container(list);
        }
        match (operation, call.arguments.len()) {
            (Operation::Append, 1) => self.update(receiver, call.arguments.remove(0), &|list, item| {
                extend_container(list, Value::new(item.line, ValueKind::List(vec![item])))
            }),
            (Operation::Extend, 1) => self.update(receiver, call.arguments.remove(0), &extend_container),
            (Operation::Put, 2) => {
                let pair = (call.arguments.remove(0), call.arguments.remove(0));
                self.update(receiver, Value::from_pairs(line, vec![pair]), &extend_container);
            }
            (Operation::SetH, 1) => drop(self.add_value("h", call.arguments.remove(0))),
            (Operation::SetH, 2) => {
                let pair = (call.arguments.remove(0), call.arguments.remove(0));
                self.update(
                    Value::new(line, ValueKind::Name("h")),
                    Value::from_pairs(line, vec![pair]),
                    &extend_container,
                );
            }
            _ => self.add_graph_call(operation, &receiver, call),
        }
    }

    fn add_graph_call(&mut self, operation: Operation, receiver: &Value<'a>, mut call: Call<'a>) {
        let line = receiver.line;
        let function = call.name;
        let Some(name) = receiver.root_name() else { return };
        let is_directed = take_direction(&mut call);
        let tuple = to_tuple(line, call);
        let is_literal = self.context.branch_depth == 0
            && matches!(receiver.kind, ValueKind::Name(_))
            && tuple.check_literal().is_ok();
        let is_vertex = matches!(operation, Operation::AddVertex | Operation::AddVertices);
        let is_edge = matches!(operation, Operation::AddEdge | Operation::AddEdges);
        if !is_literal || !is_vertex && !is_edge {
            // A vertex without attributes cannot change a path.
            if is_vertex && tuple.items().is_some_and(|items| items.len() == 1) {
                return;
            }
            if is_edge && !self.current_function().is_some_and(|function| function.adds_edges()) {
                let is_arithmetic =
                    |value: &Value| matches!(&value.kind, ValueKind::Computed(operands) if operands.len() > 1);
                let is_plain = self.context.branch_depth == 1
                    && tuple
                        .find(&mut |value| is_arithmetic(value) || matches!(value.kind, ValueKind::Call(_)))
                        .is_none();
                let index = self.get_or_add_variable(name, line);
                let variable = &mut self.variables[index];
                variable.computed_edge_call = Some((function, is_plain && variable.computed_edge_call.is_none()));
                variable.computed_line.get_or_insert(line);
            }
            return self.mark_computed(name, line);
        }
        let index = self.get_or_add_variable(name, line);
        let variable = &mut self.variables[index];
        if variable.edge_calls.is_empty() && is_edge && is_empty_allocation(&variable.value) {
            variable.value = Value::from_pairs(line, Vec::new());
        }
        let items = match (operation, tuple.items()) {
            (Operation::AddEdge | Operation::AddVertex, _) => vec![tuple],
            (_, Some([list])) if list.items().is_some() => list.items().unwrap_or_default().to_vec(),
            _ => return self.mark_computed(name, line),
        };
        if is_vertex {
            variable.vertex_calls.extend(items);
        } else {
            variable.edge_calls.extend(items.into_iter().map(|edge| EdgeCall { edge, function, is_directed }));
        }
    }
}
