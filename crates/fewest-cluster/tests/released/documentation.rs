//! The examples of the released documentation.

#[test]
fn lib() -> Result<(), fewest_cluster::Error> {
    use fewest::Limits;
    use fewest::puzzle::Pancake;
    use fewest_cluster::Cluster;

    // With two machines: Cluster::new(["10.0.0.1:2101", "10.0.0.2:2101"], index).
    let cluster = Cluster::new(["127.0.0.1:0"], 0)?;
    let puzzle = Pancake::new(4)?;
    let sorted = puzzle.solved();
    assert_eq!(cluster.layers(puzzle, &[sorted], &Limits::new())?.layers.sizes(), [1, 3, 6, 11, 3]);
    Ok(())
}
