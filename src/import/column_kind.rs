//! Infers what a column, key or variable contains from its English or Chinese name.

use crate::import::common::ParseErrorKind;
use crate::problems::text_input::normalize_char;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    From,
    To,
    Cost,
    Directed,
    /// The name of an edge's operator.
    Action,
    Name,
    /// Used as the name if there is no `Name` column.
    Id,
    H,
    X,
    Y,
    Longitude,
    Latitude,
    /// Both coordinates.
    Position,
    Neighbours,
    /// Whether a vertex is a start or a goal.
    Endpoint,
    /// Not a column: a header word that declares the edges undirected.
    Undirected,
    Total,
}

const KEYWORDS: &[(ColumnKind, &str)] = &[
    (
        ColumnKind::From,
        "from source src origin start starts initial u tail parent begin departure 起点 起始 出发 始点 起 始发 源 从 初始 父",
    ),
    (
        ColumnKind::To,
        "to target dest destination dst end goal goals head child arrival 终点 到达 目的 目标 终止 终 到 至 结束 子",
    ),
    (
        ColumnKind::Cost,
        "cost costs weight weights distance distances dist length len km miles time w value edgecost stepcost pathcost",
    ),
    (
        ColumnKind::Cost,
        "代价 距离 权重 权值 权 费用 长度 里程 路程 耗散值 耗散 花费 成本 时间 公里 边权 路径代价 路径长度",
    ),
    (ColumnKind::Directed, "oneway directed 单向 有向"),
    (ColumnKind::Action, "action operator 动作 算符"),
    (ColumnKind::Id, "id index no 编号 序号"),
    (
        ColumnKind::H,
        "h hn hvalue hvalues hscore hsld sld estimate estimates straightline straightlinedistance h值 直线距离",
    ),
    (ColumnKind::X, "x xpos posx xcoord xcoordinate x坐标 横坐标"),
    (ColumnKind::Y, "y ypos posy ycoord ycoordinate y坐标 纵坐标"),
    (ColumnKind::Longitude, "lon lng long longitude 经度"),
    (ColumnKind::Latitude, "lat latitude 纬度"),
    (ColumnKind::Position, "pos position positions location locations coords coordinates xy 坐标 位置"),
    (
        ColumnKind::Neighbours,
        "es edges links roads arcs graph adj adjacent adjacency adjacencylist neighbours neighbors neighbour neighbor",
    ),
    (ColumnKind::Neighbours, "successors children connections 邻居 邻接 邻接表 后继 相邻"),
    (ColumnKind::Endpoint, "role 角色"),
    (ColumnKind::Undirected, "undir undirected twoway bidirectional 无向 双向"),
    (ColumnKind::Total, "total totals sum 合计 总计"),
];

/// Words that only indicate that a column contains vertices.
const VERTEX_NOUNS: &str = "cities city nodes node vertices vertex state town place station name label 城市 节点 结点 顶点 状态 地点 名称 名 站 地";

/// Uses a hash map, because it is called for each row of a table and each key of a record.
fn look_up_keyword(name: &str) -> Option<ColumnKind> {
    static KINDS: LazyLock<FxHashMap<&str, ColumnKind>> = LazyLock::new(|| {
        let nouns = VERTEX_NOUNS.split(' ').chain(["v"]).map(|noun| (noun, ColumnKind::Name));
        KEYWORDS.iter().flat_map(|&(kind, words)| words.split(' ').map(move |word| (word, kind))).chain(nouns).collect()
    });
    KINDS.get(name).copied()
}

pub fn is_total(name: &str) -> bool {
    name.len() < 9 && look_up_keyword(&name.to_ascii_lowercase()) == Some(ColumnKind::Total)
}

impl ColumnKind {
    pub fn from_name(name: &str) -> Option<ColumnKind> {
        look_up_keyword(name).or_else(|| ColumnKind::from_phrase(name))
    }

    fn from_phrase(name: &str) -> Option<ColumnKind> {
        let name: String = name.chars().take(60).map(normalize_char).flat_map(char::to_lowercase).collect();
        // Strip units and arguments, which are in brackets or after a slash.
        let name = name.split(['(', '[', '/']).next().unwrap_or_default();
        let name = ["_km", " km", "_m", " in km"].iter().find_map(|unit| name.strip_suffix(unit)).unwrap_or(name);
        let name: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
        let nouns = VERTEX_NOUNS.split(' ').filter(|noun| name.contains(noun));
        let rest = nouns.fold(name.clone(), |rest, noun| rest.replace(noun, ""));
        match rest.as_str() {
            _ if name.is_empty() => None,
            "" => Some(ColumnKind::Name),
            "1" | "a" | "一" if rest != name => Some(ColumnKind::From),
            "2" | "b" | "二" if rest != name => Some(ColumnKind::To),
            _ if ["heuristic", "启发", "估计", "估价", "直线"].iter().any(|part| name.contains(part)) => {
                Some(ColumnKind::H)
            }
            _ => look_up_keyword(&name)
                .or_else(|| look_up_keyword(&rest))
                .or_else(|| look_up_keyword(rest.strip_suffix("id")?)),
        }
    }
}

/// Returns whether `text` says that an edge is directed, or `None` if it is not a word for a direction.
pub fn parse_direction(text: &str) -> Option<bool> {
    match text.to_lowercase().replace(['_', ' '], "-").as_str() {
        "oneway" | "one-way" | "directed" | "->" | "→" | "单向" | "有向" => Some(true),
        "twoway" | "two-way" | "undirected" | "both" | "bidirectional" | "<->" | "↔" | "双向" | "无向" => {
            Some(false)
        }
        _ => None,
    }
}

pub fn parse_boolean(text: &str) -> Result<bool, ParseErrorKind> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" | "是" => Ok(true),
        "false" | "no" | "n" | "0" | "" | "否" => Ok(false),
        _ => parse_direction(text).ok_or_else(|| ParseErrorKind::InvalidBoolean(text.into())),
    }
}
