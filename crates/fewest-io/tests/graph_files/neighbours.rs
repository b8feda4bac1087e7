use crate::{read, reads, refuses};

#[test]
fn adjacency_lists_in_their_usual_spellings() {
    let one_sided = "--directed";
    reads(&[
        ("a: b c\nb: a\nc: a\nd:\n", "", "a-b a-c d", ""),
        ("a: b\nb: c\n", "", "a-b b-c", one_sided),
        ("a:b,c\nb:c\nc:\n", "directed", "a>b a>c b>c", ""),
        ("My towns\nOld Town: New York, Bath\nBath: Old Town\n", "", "Bath-Old Town New York-Old Town", "title"),
        ("0: [1, 2]\n1: [0]\n2: [0]\n3: []\n", "", "0-1 0-2 3", ""),
        ("'a': ['b', 'c'],\n'b': ['a'],\n", "directed", "a>b a>c b>a", ""),
        ("0 -> 1 -> 2\n1 -> 2\n2 ->\n", "directed", "0>1 0>2 1>2", "neighbours of a"),
        ("#make.py\n# GMT today\n# \n0 1 2\n1 2\n2\n3\n", "", "0-1 0-2 1-2 3", one_sided),
        ("a b c\nb a\nc a\n", "", "a-b a-c", ""),
        ("a b c d\nb\nc\nd\n", "directed", "a>b a>c a>d", ""),
        ("a -> b 5\nb -> c 6\n", "directed", "a>5 a>b b>6 b>c", "no weights"),
        ("a b\nb c\n", "name=g.adjlist directed", "a>b b>c", ""),
        ("a;b;c\nb;d;e\nc;;f\n", "adjacency directed", "a>b a>c b>d b>e c>f", ""),
        ("a\tb\tNew York\nb\ta\nNew York\n", "directed", "a>New York a>b b>a", ""),
        ("vertex,neighbours\na,b,c\nb,c\nc\n", "adjacency header directed", "a>b a>c b>c", "title"),
        ("a: b(3) c(4)\nb: a(3)\n", "directed", "a>b(3) a>c(4) b>a(3)", "one name"),
    ]);
    refuses(&[
        ("a: b c\nb: a\n", "weighted", &["no weights"]),
        ("a: b\nb: a\nc a\n", "adjacency", &["line 3", "colon"]),
        ("a 1\nb {}\n", "name=g.adjlist", &["line 2", "attributes"]),
        ("a b\nb c x\nc d\n", "", &["line 2", "--format adjacency"]),
    ]);
    let long: String =
        (0..5000).map(|v| (v..v + 2 + v % 5).map(|to| format!("{to} ")).collect::<String>() + "\n").collect();
    assert_eq!(read(long, "").unwrap().graph.edge_count(), 15_000);
}

#[test]
fn an_edge_list_that_may_be_an_adjacency_list_says_so() {
    reads(&[
        ("a;b;c\nb;d;e\nc;f;g\n", "", "a-b b-d c-f", "--format adjacency"),
        ("a;b;c\nb;d;e\nc;f;g\n", "edges", "a-b b-d c-f", ""),
        ("1 2 3\n2 4 5\n3 6 7\n", "", "1-2 2-4 3-6", "--format adjacency"),
        ("Cat:a,Cat:b\nCat:b,Cat:c\n", "", "Cat:a-Cat:b Cat:b-Cat:c", ""),
        ("Up: A,b\nOn: C,b\n", "", "On: C-b Up: A-b", ""),
    ]);
    let notes = read("1 2\n2 3 5\n3 4\n", "").unwrap().reading.notes;
    assert!(
        matches!(&notes[..], [only] if only.contains("line 2") && only.contains("--format adjacency")),
        "{notes:?}"
    );
}

#[test]
fn adjacency_matrices_with_and_without_names() {
    reads(&[
        ("0 1 0\n1 0 1\n0 1 0\n", "", "0-1 1-2", ""),
        ("3\n0.0,1.0,0.0\n1.0,0.0,1.0\n0.0,1.0,0.0\n", "", "0-1 1-2", "title"),
        (",a,b,c\nc,0,4,0\na,0,2,\nb,2,0,4\n", "weighted", "a-b:2 b-c:4", ""),
        ("town;a;b\na;0;5\nb;5;0\n", "", "a-b", "--weighted"),
        ("\"a\" \"b\" \"c\"\n\"a\" 0 1 0\n\"b\" 0 0 1\n\"c\" 0 0 0\n", "", "a>b b>c", "not symmetric"),
        (",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", "", "0-1 1-2", ""),
        ("7,8,9\n0,1,0\n1,0,1\n0,1,0\n", "", "7-8 8-9", ""),
        ("a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "", "a-b b-c", ""),
        ("a 0 1 0\nb 1 0 1\nc 0 1 0\n", "", "a-b b-c", ""),
        ("0 5 inf inf\n5 0 2 inf\ninf 2 0 inf\ninf inf inf 0\n", "weighted", "0-1:5 1-2:2 3", ""),
        ("0 1 2\n1 0 3\n2 3 0\n", "matrix weighted", "0-1 0-2:2 1-2:3", ""),
        ("0 1 2\n1 0 3\n2 3 0\n", "edges weighted no-header", "0-1:2 2-3:0", ""),
        ("from,to,weight\n0,1,1\n1,0,1\n0,1,0\n", "weighted", "0-1:0", ""),
        ("[[0, 1, 0], [1, 0, 1], [0, 1, 0]]", "", "0-1 1-2", ""),
    ]);
    refuses(&[
        ("0 1 2\n1 0 3\n2 3 0\n", "", &["--format matrix", "--format edges"]),
        ("0 1 0 1\n1 0 1 0\n0 1 0 1\n", "", &["square", "3 rows and 4 columns"]),
        (",a,b\na,0,1\nc,1,0\n", "matrix", &["line 3", "`c`"]),
        (",a,b\na,0,-1\nb,1,0\n", "", &["line 2", "`-1`"]),
        (",x,y,z\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "", &["line 1", "--columns"]),
        (",a,b,c\na,0,1,n/a\nb,1,0,1\nc,0,1,0\n", "", &["line 2", "`n/a`"]),
        ("0 2 nan 1\n2 0 1 1\n1 1 0 1\n1 1 1 0\n", "", &["line 1", "`nan`"]),
        ("0 1 0\n1 0\n0 1 0\n", "matrix", &["line 2", "2 numbers"]),
    ]);
    let row = |from: usize| {
        (0..700).map(|to: usize| if to.abs_diff(from) == 1 { "3 " } else { "0 " }).collect::<String>() + "\n"
    };
    assert_eq!(read((0..700).map(row).collect::<String>(), "").unwrap().graph.edge_count(), 699);
}
