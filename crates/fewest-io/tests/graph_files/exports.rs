//! What pandas, NetworkX and igraph write that looks like something else.

use crate::{reads, refuses};

#[test]
fn a_header_stays_one_where_vertices_have_its_names() {
    reads(&[
        ("source,target\nsource,a\na,target\n", "", "a-source a-target", "--no-header"),
        ("source,target\nsource,a\na,sink\n", "", "a-sink a-source", "`source` is a vertex too"),
        ("source,target,weight\nsource,a,2\na,target,3\n", "weighted", "a-source:2 a-target:3", "--no-header"),
        ("source,target\nsource,a\na,target\n", "header", "a-source a-target", ""),
        ("source,target\nsource,a\na,target\n", "no-header", "a-source a-target source-target", ""),
        ("source,target,9\nsource,a,2\na,target,3\n", "weighted", "a-source:2 a-target:3 source-target:9", ""),
        ("source target {}\nsource a {}\na target {}\n", "", "a-source a-target source-target", ""),
        ("node1,node2\nnode2,a\n", "", "a-node2 node1-node2", ""),
    ]);
}

#[test]
fn a_tuple_is_never_cut() {
    reads(&[
        ("(0, 0)\t(0, 1)\t{}\n(0, 1)\t(1, 1)\t{}\n", "", "(0, 0)-(0, 1) (0, 1)-(1, 1)", ""),
        ("\"(0, 0)\",\"(0, 1)\"\n", "", "(0, 0)-(0, 1)", ""),
        ("[[[0,0],[0,1],2],[[0,1],[1,1],3]]", "weighted", "[0,0]-[0,1]:2 [0,1]-[1,1]:3", ""),
        ("a (cut,b (whole)\n", "", "a (cut-b (whole)", ""),
        ("[[[0,0],[0,1]]]", "", "[0,0]-[0,1]", "--format adjacency"),
    ]);
    refuses(&[
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "", &["line 1", "brackets", "tabs"]),
        ("(0, 0),(0, 1)\n(0, 1),(1, 1)\n", "", &["line 1", "brackets"]),
        ("(0, 0) (0, 1) (1, 0)\n(0, 1)\n", "adjacency", &["line 1", "brackets"]),
    ]);
}

#[test]
fn a_json_table_is_read_in_every_orientation() {
    let tables = [
        r#"{"source":{"0":3,"1":1},"target":{"0":1,"1":0},"weight":{"0":2,"1":9}}"#,
        r#"{"0":{"source":3,"target":1,"weight":2},"1":{"source":1,"target":0,"weight":9}}"#,
        r#"{"columns":["Source","Target","weight"],"index":[0,1],"data":[[3,1,2],[1,0,9]]}"#,
        r#"{"schema":{"fields":[]},"data":[{"index":0,"source":3,"target":1,"weight":2},{"index":1,"source":1,"target":0,"weight":9}]}"#,
    ];
    reads(&tables.map(|table| (table, "weighted directed", "1>0:9 3>1:2", "")));
    reads(&[(r#"{"source":{"0":[0,0]},"target":{"0":[0,1]}}"#, "", "[0,0]-[0,1]", "")]);
    reads(&[(r#"{"source":{"a":2},"target":{"a":3}}"#, "weighted directed", "source>a:2 target>a:3", "")]);
    refuses(&[
        (r#"{"u":{"0":3,"1":1},"v":{"0":1,"1":0}}"#, "", &["pandas", "--format adjacency"]),
        (r#"{"columns":["u","v"],"data":[[3,1]]}"#, "", &["pandas", "`source`"]),
    ]);
}

#[test]
fn a_zero_in_a_json_square_is_no_edge() {
    let symmetric = r#"{"a":{"a":0.0,"b":2.0,"c":0.0},"b":{"a":2.0,"b":0.0,"c":3.0},"c":{"a":0.0,"b":3.0,"c":0.0}}"#;
    let one_way = r#"{"b":{"a":0,"b":0},"a":{"a":0,"b":2}}"#;
    reads(&[
        (symmetric, "weighted", "a-b:2 b-c:3", "0 is no edge"),
        (symmetric, "weighted adjacency", "a-b:2 a-c:0 b-c:3", ""),
        (one_way, "weighted matrix directed", "a>b:2", ""),
    ]);
    refuses(&[(one_way, "directed", &["not symmetric", "--format matrix"])]);
}

#[test]
fn a_text_that_is_an_id_and_a_name_earns_a_note() {
    reads(&[
        ("graph { 0 [name=1] 1 [name=2] 2 [name=0] 1 -- 0; 2 -- 1 }", "", "0-2 1-2", "go by their name"),
        ("graph { 0 [name=a] 1 [name=b] 1 -- 0 }", "", "a-b", ""),
        ("graph { 0 [label=1] 1 [label=2] 1 -- 0 }", "", "0-1", "go by their id"),
        ("*Vertices 2\n1 0\n2 1\n*Edges\n1 2\n", "", "0-1", "`1` is one vertex's id"),
    ]);
}

#[test]
fn row_numbers_are_no_end() {
    reads(&[
        (
            "   source  target  weight\n0       3       1       2\n1       1       7       9\n",
            "weighted",
            "1-3:2 1-7:9",
            "`source`",
        ),
        ("  source target\n0      a      b\n1      b      c\n", "", "a-b b-c", "`source`"),
        (",0,1\n0,1,2\n1,2,3\n2,3,4\n", "", "1-2 2-3 3-4", "numbers the rows"),
        ("   0  1\n0  1  2\n1  2  3\n2  3  4\n", "", "1-2 2-3 3-4", "numbers the rows"),
        (",0,1,2\n0,1,2,7\n1,2,3,8\n2,3,4,9\n", "edges weighted=4", "1-2:7 2-3:8 3-4:9", "numbers the rows"),
        ("source target\n0 1 5\n1 2 6\n", "weighted", "0-1:5 1-2:6", "--columns 2,3"),
    ]);
    refuses(&[
        ("source target weight\n1 a b 5\n2 b c 6\n", "", &["line 1", "--columns 2,3"]),
        (",0,1,2\n0,1,2,7\n1,2,3,8\n2,3,4,9\n", "", &["--format matrix", "--format edges"]),
    ]);
}

#[test]
fn lgl_is_refused_by_name() {
    refuses(&[("# a\nb 2\n", "name=g.lgl", &["LGL"]), ("# 3\n1 2\n0 9\n# 1\n0 3\n", "", &["LGL", "--format edges"])]);
    reads(&[("# roads\n1 5\n5 7\n", "", "1-5 5-7", "")]);
}

#[test]
fn a_pajek_label_may_hold_quotes() {
    let network = |label: &str| format!("*Vertices 2\n1 {label}\n2 z\n*Edges\n1 2\n");
    reads(&[
        (&network(r#""say &#34;hi&#34;""#), "", r#"say "hi"-z"#, ""),
        (&network(r#""say "hi"" 0.0 0.0 ellipse"#), "", r#"say "hi"-z"#, ""),
        (&network(r#""a "b" c" 0.0 0.0 ellipse note "d e""#), "", r#"a "b" c-z"#, ""),
        (&network(r#""5" nail" 0.0 0.0"#), "", r#"5" nail-z"#, ""),
    ]);
    refuses(&[(&network("\"a b"), "", &["line 2", "never closed"])]);
}
