//! Lists of pairs among titles and other columns, and text in a named encoding.

use crate::Desk;

#[test]
fn pairs_are_read_as_edge_lists_are() {
    let desk = Desk::with(&[
        ("names", "Ada,Bo\nBo,Cy\nCy,Old Town\n"),
        ("numbers", "1 2\n2 3\n3 4\n"),
        ("map", "....\n"),
        ("words", "cat\ncot\ncog\ndog\n"),
    ]);
    for (world, list) in [
        ("graph names", "My trips\nAda,Bo\nAda,Old Town\n"),
        ("graph names", "Trips of Ada;;\n;;\nfrom;to;why\nAda;Bo;work\nAda;Old Town;\n"),
        ("graph names", "Ada,Bo,\"late,\nagain\"\nAda,Old Town,5\n"),
        ("graph names --directed", "id\ttarget\tsource\n1\tBo\tAda\n2\tOld Town\tAda\n"),
        ("graph names --directed", "to,from\nBo,Ada\nOld Town,Ada\n"),
        ("graph numbers", "u v d\n1 2 1\n1 4 3\n"),
        ("graph numbers", "1 2\n1 4 3\n"),
        ("grid map", "Trips to and from work\n0,0 0,1\n0,0 0,3\n"),
        ("grid map", "0,0 0,1 near\n0,0 0,3 far\n"),
        ("grid map", "0,0,0,1,1\n0,0,0,3,3\n"),
        ("grid map", "7 0,0 0,1\n9 0,0 0,3\n"),
        ("grid map", "Week 12\nid,row1,col1,row2,col2,cost\n1,0,0,0,1,9\n2,0,0,0,3,9\n"),
        ("grid map", "name,from,to\nx,\"0,0\",\"0,1\"\ny,\"0,0\",\"0,3\"\n"),
        ("words --list words", "Word ladders\ncat,cot,a short one\ncat,dog,long\n"),
    ] {
        let ran = desk.pipe(list, &format!("{world} --pairs -"));
        assert!(ran.out == "1\n3\n" && ran.err.contains("note: standard input"), "{list:?}: {ran:?}");
    }
    for (world, list, words) in [
        ("graph names", "Adda,Bo\nAda,Cy\n", &["line 1", "`Adda`"][..]),
        ("graph names", "Adda Bo\nAda,Cy\nBo,Cy\n", &["line 1", "`Adda`"]),
        ("graph names", "Ada,Bo,1\nAda,Cyy,2\n", &["line 2", "`Cyy`"]),
        ("graph numbers", "id,a,b\n1,2,3\n", &["line 1", "first column"]),
        ("grid map", "0,0,0,0,1\n1,0,0,0,2\n2,0,0,0,3\n", &["line 1", "number the rows"]),
        ("grid map", "id,x1,y1,x2,y2\n1,0,0,1,0\n", &["line 1", "ROW,COL"]),
    ] {
        desk.pipe(list, &format!("{world} --pairs -")).refused(2, words);
    }
}

#[test]
fn every_command_reads_all_its_text_in_a_named_encoding() {
    let desk = Desk::with(&[]);
    for (name, content) in [
        ("edges", &b"th\xe9,the\n"[..]),
        ("place", b"th\xe9\n"),
        ("map", b"S\xa7\n.F\n"),
        ("puzzle", b"{\"solved\": \"\xe9a\", \"moves\": {\"m\": [1, 0]}}"),
        ("case", b"{\"beginWord\": \"th\xe9\", \"endWord\": \"the\", \"wordList\": [\"the\"]}"),
        ("stops.txt", b"stop_id\nth\xe9\nthe\n"),
        ("trips.txt", b"trip_id,route_id\nt,r\n"),
        ("stop_times.txt", b"trip_id,stop_id,stop_sequence\nt,th\xe9,1\nt,the,2\n"),
    ] {
        desk.write(name, content);
    }
    for (arguments, answer) in [
        ("graph edges --pairs edges", "1\n"),
        ("graph edges --from @place --to the", "1 move"),
        ("rides edges --pairs edges", "1\n"),
        ("rides . --pairs edges", "1\n"),
        ("words --list edges --pairs edges", "1\n"),
        ("grid map --walls §", "2 moves"),
        ("puzzle permutation puzzle --from a,é", "1 move"),
        ("solve word-ladder case", "2\n"),
    ] {
        desk.run(arguments).refused(2, &["UTF-8", "--encoding"]);
        let ran = desk.run(&format!("{arguments} --encoding latin1"));
        assert!(ran.code == 0 && ran.out.contains(answer), "{arguments}: {ran:?}");
    }
    desk.run("graph edges --layers --each --encoding klingon").refused(2, &["no encoding `klingon`"]);
}
