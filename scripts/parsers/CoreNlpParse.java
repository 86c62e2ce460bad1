import edu.stanford.nlp.ling.CoreAnnotations;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import edu.stanford.nlp.semgraph.SemanticGraph;
import edu.stanford.nlp.semgraph.SemanticGraphCoreAnnotations.BasicDependenciesAnnotation;
import edu.stanford.nlp.semgraph.SemanticGraphEdge;
import edu.stanford.nlp.trees.Tree;
import edu.stanford.nlp.trees.TreeCoreAnnotations.TreeAnnotation;
import edu.stanford.nlp.util.CoreMap;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/**
 * Parses one text a line with Stanford CoreNLP and writes CoNLL-U, one document for each line, with
 * each sentence's tree in a "# constituency" comment.
 *
 * <p>Arguments: [--model PROPERTIES] [--dependencies] (--version | INPUT OUTPUT)
 */
public final class CoreNlpParse {
  public static void main(String[] arguments) throws IOException {
    Properties properties = new Properties();
    properties.setProperty("annotators", "tokenize,pos,lemma,parse");
    properties.setProperty("parse.model", "edu/stanford/nlp/models/srparser/englishSR.ser.gz");
    properties.setProperty("parse.maxlen", "200");
    properties.setProperty("parse.buildgraphs", "false");
    List<Path> files = new ArrayList<>();
    boolean version = false;
    for (int i = 0; i < arguments.length; i++) {
      switch (arguments[i]) {
        case "--version" -> version = true;
        case "--dependencies" -> properties.setProperty("parse.buildgraphs", "true");
        case "--model" -> {
          try (Reader reader = Files.newBufferedReader(Path.of(arguments[++i]))) {
            properties.load(reader);
          }
        }
        default -> files.add(Path.of(arguments[i]));
      }
    }
    if (version) {
      String release = StanfordCoreNLP.class.getPackage().getImplementationVersion();
      System.out.println("CoreNLP " + release + ", " + properties.getProperty("parse.model"));
      return;
    }
    StanfordCoreNLP pipeline = new StanfordCoreNLP(properties);
    try (Writer out = Files.newBufferedWriter(files.get(1))) {
      for (String text : Files.readAllLines(files.get(0))) {
        out.write("# newdoc\n" + parse(pipeline, text));
      }
    }
  }

  /** A text on which the parser throws gets an empty document, which counts as a failed parse. */
  private static String parse(StanfordCoreNLP pipeline, String text) {
    StringBuilder out = new StringBuilder();
    try {
      Annotation document = new Annotation(text);
      pipeline.annotate(document);
      for (CoreMap sentence : document.get(CoreAnnotations.SentencesAnnotation.class)) {
        write(sentence, out);
      }
    } catch (RuntimeException | StackOverflowError error) {
      System.err.println(error);
      return "";
    }
    return out.toString();
  }

  private static void write(CoreMap sentence, StringBuilder out) {
    List<CoreLabel> tokens = sentence.get(CoreAnnotations.TokensAnnotation.class);
    String[] heads = new String[tokens.size() + 1];
    Arrays.fill(heads, "_\t_");
    Tree tree = sentence.get(TreeAnnotation.class);
    // CoreNLP's own mark of a failure is one node X over the words.
    if (tree != null && !tree.value().equals("X") && !tree.firstChild().value().equals("X")) {
      SemanticGraph graph = sentence.get(BasicDependenciesAnnotation.class);
      if (graph != null && !graph.isEmpty()) {
        Arrays.fill(heads, graph.getFirstRoot().index() + "\tdep");
        for (SemanticGraphEdge edge : graph.edgeIterable()) {
          heads[edge.getDependent().index()] = edge.getGovernor().index() + "\t" + edge.getRelation();
        }
        heads[graph.getFirstRoot().index()] = "0\troot";
      }
      Tree escaped = tree.deepCopy();
      for (Tree leaf : escaped.getLeaves()) {
        leaf.setValue(leaf.value().replace("(", "-LRB-").replace(")", "-RRB-"));
      }
      out.append("# constituency = ").append(escaped).append('\n');
    }
    for (CoreLabel token : tokens) {
      String number = Integer.toString(token.index());
      String[] cells = {
        number, token.originalText(), token.lemma(), "_", token.tag(), "_", heads[token.index()], "_", "_"
      };
      out.append(String.join("\t", cells)).append('\n');
    }
    out.append('\n');
  }
}
