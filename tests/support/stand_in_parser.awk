# A stand-in for a parser: a text a line in, CoNLL-U out. The second word is a verb and the root.
# A text with FAIL gets no heads, one with SKIP an empty document, and one with CRASH ends the run.
/CRASH/ { print "out of memory" > "/dev/stderr"; exit 3 }
{
  print "# newdoc"
  if (/SKIP/) next
  for (i = 1; i <= NF; i++) {
    link = /FAIL/ ? "_\t_" : i == 2 || NF == 1 ? "0\troot" : i == 1 ? "2\tnsubj" : "2\tobj"
    print i "\t" $i "\t" $i "\t" (i == 2 ? "VERB\tVB" : "NOUN\tNN") "\t_\t" link "\t_\t_"
  }
  print ""
}
