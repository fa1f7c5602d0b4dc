//! The words that programs print around their states.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    /// Introduces an expanded state, or has no meaning of its own.
    Label,
    /// Names a number, as in `depth 3`.
    Quantity,
    /// A plural noun, which may introduce a list or a count.
    Plural,
    Start,
    Goal,
    /// Introduces the solution.
    Path,
    /// Introduces other text that is not an expansion, such as OPEN, a parent or a statistic.
    Remark,
}

const ENGLISH_KEYWORDS: [(Keyword, &str); 7] = [
    (
        Keyword::Label,
        "expand expanding expanded expands expansion visit visiting visited explore exploring explored pop popping \
         popped dequeue dequeued select selected selecting processing current now node state vertex city board cell \
         position pos name order trace search at in of the is with then and",
    ),
    (Keyword::Quantity, "step iteration iter round depth level limit bound threshold cost priority distance dist"),
    (Keyword::Plural, "nodes states expansions steps moves"),
    (Keyword::Start, "start starting initial"),
    (Keyword::Goal, "goal target"),
    (Keyword::Path, "path solution route"),
    (
        Keyword::Remark,
        "open closed frontier fringe queue stack parent from via prev children successors neighbors neighbours \
         generated generating push pushing pushed add adding added skip skipping skipped total number count length \
         time elapsed result found reached solved done finished success failure failed process press",
    ),
];

const CHINESE_KEYWORDS: [(Keyword, &str); 6] = [
    (Keyword::Label, "正在 扩展 拓展 展开 访问 取出 弹出 当前 节点 结点 状态 顺序 然后 第 步 次 个"),
    (Keyword::Quantity, "步骤 深度 代价 界限 阈值"),
    (Keyword::Start, "初始 起点 起始"),
    (Keyword::Goal, "目标 终点"),
    (Keyword::Path, "最短路径 最优路径 解路径 路径 最优解"),
    (Keyword::Remark, "父节点 父结点 后继 生成 队列 找到 总 共 耗时 用时 成功 失败 无解 结束 请按任意键"),
];

fn iter_keywords(table: &'static [(Keyword, &str)]) -> impl Iterator<Item = (&'static str, Keyword)> {
    table.iter().flat_map(|&(keyword, words)| words.split_whitespace().map(move |word| (word, keyword)))
}

thread_local! {
    static KEYWORDS: rustc_hash::FxHashMap<&'static str, Keyword> =
        iter_keywords(&ENGLISH_KEYWORDS).chain(iter_keywords(&CHINESE_KEYWORDS)).collect();
}

/// Returns the keyword that `word` is, in any letter case.
pub fn find_keyword(word: &str) -> Option<Keyword> {
    if !word.starts_with(char::is_alphabetic) {
        return None;
    }
    KEYWORDS.with(|keywords| keywords.get(word.to_ascii_lowercase().as_str()).copied())
}

/// Returns the length of the longest Chinese keyword that starts `text`. Chinese has no spaces to delimit it.
pub fn measure_chinese_keyword(text: &str) -> Option<usize> {
    const MAX_CHARACTERS: usize = 5;
    let ends = text.char_indices().take(MAX_CHARACTERS).map(|(offset, c)| offset + c.len_utf8());
    KEYWORDS.with(|keywords| ends.filter(|&end| keywords.contains_key(&text[..end])).last())
}
