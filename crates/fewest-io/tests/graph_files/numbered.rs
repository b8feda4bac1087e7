use crate::{reads, refuses};

#[test]
fn matrix_market_values_that_are_no_costs_are_not_taken_for_them() {
    let matrix = |kind: &str, entries: &str| format!("%%MatrixMarket matrix coordinate {kind}\n3 3 2\n{entries}");
    let skew = matrix("integer skew-symmetric", "2 1 4\n3 2 5\n");
    let complex = matrix("complex general", "2 1 4 1\n3 2 0 5\n");
    reads(&[
        (&skew, "", "1-2 2-3", "skew-symmetric"),
        (&complex, "", "2>1 3>2", "complex"),
        (&matrix("real general", "2 1 4.000\n3 2 0e0\n"), "weighted", "2>1:4 3>2:0", "value 0"),
        (&matrix("real general", "2 1 4\n2 1 3\n"), "weighted", "2>1:3 3", "not their sum"),
    ]);
    refuses(&[(&skew, "weighted", &["skew-symmetric", "--weighted"]), (&complex, "weighted", &["complex"])]);
}

#[test]
fn dimacs_and_metis_in_their_other_spellings() {
    reads(&[
        ("c-- made\ncFILE: x\np edge 3 1\nn 1 4\ne 1 2\n", "", "1-2 3", ""),
        ("p edge 3 2\ne 1 2 4\ne 2 3 5\n", "weighted", "1-2:4 2-3:5", ""),
        ("c x\np tw 3 2\n1 2\n2 3\n", "", "1-2 2-3", ""),
        ("3 1 010 2\n7 7 2\n7 7 1\n7 7\n", "name=g.mgraph", "1-2 3", ""),
        ("3 1 010 0\n7 2\n7 1\n7\n", "name=g.graph", "1-2 3", ""),
        ("2 1 0 0\n2\n1\n", "name=g.graph", "1-2", ""),
    ]);
    refuses(&[
        ("p edge 3 2\ne 1 2 4\ne 2 3\n", "weighted", &["line 3", "no weight"]),
        ("2 1 1\n2 4\n1 5\n", "name=g.graph weighted", &["two weights"]),
    ]);
}
