//! The formats that can be imported.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum InputFormat {
    #[strum(serialize = "roads")]
    EdgeList,
    #[strum(serialize = "neighbours")]
    AdjacencyList,
    #[strum(serialize = "matrix")]
    Matrix,
    #[strum(serialize = "h")]
    H,
    #[strum(serialize = "positions")]
    Positions,
    #[strum(serialize = "dictionary")]
    Dictionary,
    #[strum(serialize = "dot")]
    Dot,
    #[strum(serialize = "aispace")]
    Aispace,
    #[strum(serialize = "tsplib")]
    Tsplib,
    #[strum(serialize = "moving_ai")]
    MovingAi,
    /// The distance between each pair of vertices, stored as edges. The goal's column is h.
    #[strum(serialize = "h_matrix")]
    HMatrix,
    #[strum(serialize = "maze")]
    Maze,
    #[strum(serialize = "board")]
    Board,
    #[strum(serialize = "graphml")]
    GraphMl,
    #[strum(serialize = "mermaid")]
    Mermaid,
    #[strum(serialize = "prolog")]
    Prolog,
    #[strum(serialize = "cs188")]
    Cs188,
}

impl InputFormat {
    /// The formats that the user may force for tabular text.
    pub const TABULAR: &[InputFormat] = &[
        InputFormat::EdgeList,
        InputFormat::AdjacencyList,
        InputFormat::Matrix,
        InputFormat::H,
        InputFormat::Positions,
        InputFormat::Maze,
        InputFormat::Board,
    ];

    /// Returns `true` if the format holds only values for the vertices of an existing graph.
    pub fn is_vertex_table(self) -> bool {
        matches!(self, InputFormat::H | InputFormat::HMatrix | InputFormat::Positions)
    }
}
