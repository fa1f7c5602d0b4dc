//! The undirected adjacency lists of a graph, without parallel edges.

pub const UNREACHED: u32 = u32::MAX;

pub struct Adjacency {
    /// Where each vertex's neighbours begin, and then the end of the last vertex's.
    offsets: Vec<usize>,
    neighbours: Vec<usize>,
}

impl Adjacency {
    pub fn new(count: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Adjacency {
        let pairs = pairs.filter(|&(a, b)| a != b && a.max(b) < count);
        let mut directed_edges: Vec<(usize, usize)> = pairs.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        directed_edges.sort_unstable();
        directed_edges.dedup();
        Adjacency {
            offsets: (0..=count).map(|vertex| directed_edges.partition_point(|&(from, _)| from < vertex)).collect(),
            neighbours: directed_edges.into_iter().map(|(_, to)| to).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn neighbors(&self, vertex: usize) -> &[usize] {
        &self.neighbours[self.offsets[vertex]..self.offsets[vertex + 1]]
    }

    /// Returns each pair of adjacent vertices once.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.count()).flat_map(|a| self.neighbors(a).iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
    }

    /// Returns the subgraph induced by a sorted list of vertices, renumbered in that order.
    pub fn induced_subgraph(&self, vertices: &[usize]) -> Adjacency {
        let pairs = vertices.iter().enumerate().flat_map(|(a, &vertex)| {
            let later = self.neighbors(vertex).iter().filter(move |&&other| other > vertex);
            later.filter_map(move |other| Some((a, vertices.binary_search(other).ok()?)))
        });
        Adjacency::new(vertices.len(), pairs)
    }

    /// Returns the breadth-first distance from one vertex to every vertex.
    pub fn distances_from(&self, from: usize) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.count()];
        self.traverse_breadth_first(vec![from], &mut distances);
        distances
    }

    /// Sets `distances` to the edge count from the nearest of `reached`. Returns the visited vertices, nearest first.
    pub fn traverse_breadth_first(&self, mut reached: Vec<usize>, distances: &mut [u32]) -> Vec<usize> {
        for &vertex in reached.iter() {
            distances[vertex] = 0;
        }
        let mut next = 0;
        while let Some(&vertex) = reached.get(next) {
            next += 1;
            for &other in self.neighbors(vertex) {
                if distances[other] == UNREACHED {
                    distances[other] = distances[vertex] + 1;
                    reached.push(other);
                }
            }
        }
        reached
    }

    /// Returns the connected components, each sorted: that of `first`, then the others by decreasing size.
    pub fn components(&self, first: Option<usize>) -> Vec<Vec<usize>> {
        let mut distances = vec![UNREACHED; self.count()];
        let mut components = Vec::new();
        for vertex in 0..self.count() {
            if distances[vertex] == UNREACHED {
                components.push(self.traverse_breadth_first(vec![vertex], &mut distances));
            }
        }
        for component in components.iter_mut() {
            component.sort_unstable();
        }
        let holds_first = |component: &[usize]| first.is_some_and(|vertex| component.binary_search(&vertex).is_ok());
        components.sort_by_key(|component| std::cmp::Reverse((holds_first(component), component.len())));
        components
    }
}
