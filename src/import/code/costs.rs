//! Combines an unweighted graph with the variable that holds its costs.

use super::VariableInfo;
use super::graphs::GraphCandidate;
use super::names::{has_word, is_h_name};
use super::value::{Value, create_error};
use crate::i18n::Message;
use crate::import::common::{EdgeListing, GraphBuilder, WarningKind};
use crate::import::reader::{Choice, Content, Reading, Support};
use crate::problems::graph::VertexId;
use crate::search::Cost;
use rustc_hash::FxHashMap;

fn as_graph(reading: &Reading) -> Option<&GraphBuilder> {
    if let Ok(Content::Graph(builder)) = &reading.content { Some(builder) } else { None }
}

fn is_unweighted(reading: &Reading) -> bool {
    as_graph(reading).is_some_and(|builder| builder.graph.edges.iter().all(|edge| edge.cost == Cost::ONE))
}

fn is_cost_name(name: &str) -> bool {
    has_word(name, "cost costs weight weights distances lengths 代价 权重") && !is_h_name(name)
}

/// Returns `structure` with the costs in `weighted`, or `None` unless both have the same edges.
///
/// An arc without a cost of its own has that of the opposite arc.
fn apply_costs(structure: &GraphBuilder, weighted: &GraphBuilder) -> Option<GraphBuilder> {
    let mut costs: FxHashMap<[VertexId; 2], (Cost, bool)> = FxHashMap::default();
    for edge in &weighted.graph.edges {
        let [from, to] = [edge.from, edge.to].map(|id| structure.find(&weighted.graph.vertex(id).name));
        if costs.insert([from?, to?], (edge.cost, false)).is_some() {
            return None;
        }
    }
    let mut combined = structure.clone();
    for edge in &mut combined.graph.edges {
        let [forward, backward] = [[edge.from, edge.to], [edge.to, edge.from]];
        let (cost, is_used) = costs.get_mut(if costs.contains_key(&forward) { &forward } else { &backward })?;
        edge.cost = *cost;
        *is_used = true;
        if let Some((cost, is_used)) = costs.get_mut(&backward).filter(|_| !edge.is_directed) {
            *is_used |= *cost == edge.cost;
        }
    }
    combined.warnings.remove(WarningKind::MissingCost);
    combined.warnings.append(&weighted.warnings);
    combined.cost_source.clone_from(&weighted.cost_source);
    costs.values().all(|&(_, is_used)| is_used).then_some(combined)
}

/// Returns `structure` with the costs in `table`, a dictionary that lists each vertex's costs in successor order.
fn apply_parallel_costs(structure: &GraphBuilder, table: &Value) -> Option<GraphBuilder> {
    let mut lists = FxHashMap::default();
    for (key, costs) in table.pairs().filter(|_| structure.listing == EdgeListing::Successors)? {
        lists.insert(structure.find(key.as_scalar()?)?, costs.items()?.iter());
    }
    let mut combined = structure.clone();
    for edge in &mut combined.graph.edges {
        edge.cost = lists.get_mut(&edge.from)?.next()?.to_cost().ok()?;
    }
    combined.warnings.remove(WarningKind::MissingCost);
    lists.values().all(|costs| costs.len() == 0).then_some(combined)
}

/// Replaces each unweighted candidate and the candidates that give its edges costs by their combinations. An unweighted
/// graph beside costs that do not fit it is an error.
pub fn combine_costs(candidates: &mut Vec<GraphCandidate>, infos: &[VariableInfo]) {
    let is_structure: Vec<bool> =
        candidates.iter().map(|candidate| candidate.readings.iter().all(is_unweighted)).collect();
    let mut is_subsumed = vec![false; candidates.len()];
    let mut replacements = Vec::new();
    for (index, candidate) in candidates.iter().enumerate().filter(|&(index, _)| is_structure[index]) {
        let mut has_costs = false;
        for (other_index, other) in candidates.iter().enumerate().filter(|&(index, _)| !is_structure[index]) {
            let combine = |(structure, weighted): (&Reading, &Reading)| {
                let builder = as_graph(structure)?;
                let combined = match as_graph(weighted) {
                    Some(weighted) => apply_costs(builder, weighted),
                    None => None,
                };
                let combined = combined.or_else(|| {
                    apply_parallel_costs(builder, &other.info.variable.value)
                        .filter(|_| other.info.variable.check_literal().is_ok())
                })?;
                let choices = [&structure.choices[..], &weighted.choices].concat();
                Some(Reading {
                    choices,
                    support: weighted.support,
                    ..Reading::from_graph(combined.format, Ok(combined))
                })
            };
            let pairs = candidate
                .readings
                .iter()
                .flat_map(|structure| other.readings.iter().map(move |weighted| (structure, weighted)));
            let combined: Vec<Reading> = pairs.filter_map(combine).collect();
            if !combined.is_empty() {
                has_costs = true;
                replacements.push((other_index, combined));
            }
        }
        is_subsumed[index] = has_costs;
        let is_cost_table = |info: &&VariableInfo| {
            let variable = info.variable;
            is_cost_name(&variable.name)
                && !std::ptr::eq(*info, candidate.info)
                && variable.value.is_container()
                && variable.scope == candidate.info.variable.scope
                && variable.check_literal().is_ok()
                && variable.value.find(&mut |value| value.is_number() && value.as_scalar() != Some("0")).is_some()
                && !candidates
                    .iter()
                    .zip(&is_structure)
                    .any(|(other, &is_structure)| is_structure && std::ptr::eq(other.info, *info))
        };
        if let Some(table) = infos.iter().find(is_cost_table).filter(|_| !has_costs) {
            let message =
                Message::new("import.code.unmatched_costs").with("name", &table.id).with("graph", &candidate.info.id);
            let error =
                Reading::new(candidate.readings[0].format, Err(create_error(table.variable.value.line, message)));
            let on_request = candidate.readings.iter().map(|reading| {
                let choice = Choice::new("cost:none", Message::new("import.code.no_costs"));
                reading.clone().with_choice(choice).with_support(Support::OnRequest)
            });
            replacements.push((index, on_request.chain([error]).collect()));
        }
    }
    let mut is_replaced = vec![false; candidates.len()];
    for (index, readings) in replacements {
        if !std::mem::replace(&mut is_replaced[index], true) {
            candidates[index].readings.clear();
        }
        candidates[index].readings.extend(readings);
    }
    let mut is_subsumed = is_subsumed.into_iter();
    candidates.retain(|_| is_subsumed.next() == Some(false));
}
