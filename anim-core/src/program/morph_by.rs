/// How a `morph` goes from one shape to the other. `S` stands for a shape.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MorphBy<S> {
    /// With no `by`: by parts if either is a `math` or a `code`, and else by outline.
    Kind,
    /// `by outline`
    Outline,
    /// `by parts`, with the pairs that follow `pairing`.
    Parts(Vec<[S; 2]>),
}

impl<S> MorphBy<S> {
    pub(crate) fn map<T>(&self, mut convert: impl FnMut(&S) -> T) -> MorphBy<T> {
        match self {
            Self::Kind => MorphBy::Kind,
            Self::Outline => MorphBy::Outline,
            Self::Parts(pairs) => {
                MorphBy::Parts(pairs.iter().map(|pair| pair.each_ref().map(&mut convert)).collect())
            }
        }
    }
}
