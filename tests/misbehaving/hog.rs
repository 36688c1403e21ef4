fn main() {
    let blocks: Vec<_> = (0..1024).map(|_| vec![b'x'; 1 << 20]).collect();
    std::hint::black_box(blocks);
}
