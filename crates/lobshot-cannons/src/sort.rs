//! Sorting for short lists.

/// Sorts by insertion, which keeps equal items in order. Each use of the standard sort adds about
/// 1.5 kB to the page's download.
pub(crate) fn by_key<T, Key: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> Key) {
    for end in 1..items.len() {
        let (own, mut place) = (key(&items[end]), end);
        while place > 0 && own < key(&items[place - 1]) {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}
