/// How many bytes agree at the starts of two slices.
#[inline]
pub(crate) fn shared_start(one: &[u8], other: &[u8]) -> usize {
    let mut shared = 0;
    for (&one, &other) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
        let differences = u64::from_le_bytes(one) ^ u64::from_le_bytes(other);
        if differences != 0 {
            return shared + differences.trailing_zeros() as usize / 8;
        }
        shared += 8;
    }
    shared + one[shared..].iter().zip(&other[shared..]).take_while(|(a, b)| a == b).count()
}
