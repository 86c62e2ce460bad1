import it.uniroma2.sag.kelp.data.manipulator.LexicalStructureElementManipulator;
import it.uniroma2.sag.kelp.data.representation.structure.similarity.LexicalStructureElementSimilarity;
import it.uniroma2.sag.kelp.data.representation.tree.TreeRepresentation;
import it.uniroma2.sag.kelp.kernel.tree.PartialTreeKernel;
import it.uniroma2.sag.kelp.kernel.tree.SmoothedPartialTreeKernel;
import it.uniroma2.sag.kelp.kernel.tree.SubSetTreeKernel;
import it.uniroma2.sag.kelp.wordspace.Wordspace;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;

/**
 * KelpGram FOLDER KERNEL, for trees.py: writes the lower triangle of KeLP's normalized Gram matrix,
 * and prints the CPU seconds of this thread alone, so without the compiler and the collector. It
 * calls the kernels beneath KeLP's examples and caches, since no value is needed twice.
 */
public class KelpGram {
  interface Kernel extends ToDoubleBiFunction<TreeRepresentation, TreeRepresentation> {}

  static final float LAMBDA = 0.4f, MU = 0.4f, TERMINAL_FACTOR = 1, THRESHOLD = 0.01f;
  static final double WARM_UP_SECONDS = 1.5;

  static double seconds() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
  }

  static Kernel kernel(String name, Path folder, List<TreeRepresentation> trees) throws Exception {
    if (name.equals("tk")) return new SubSetTreeKernel(LAMBDA, "tree")::kernelComputation;
    if (name.equals("partial")) {
      return new PartialTreeKernel(LAMBDA, MU, TERMINAL_FACTOR, "tree")::kernelComputation;
    }
    Wordspace words = new Wordspace(folder.resolve("wordspace").toString());
    for (TreeRepresentation tree : trees) {  // so that no vector is looked up in the loop
      LexicalStructureElementManipulator.enrichTreeRepresentation(
          tree, words, LexicalStructureElementManipulator.DEFAULT_ENRICHMENT_NAME);
    }
    return new SmoothedPartialTreeKernel(
            LAMBDA, MU, TERMINAL_FACTOR, THRESHOLD, new LexicalStructureElementSimilarity(words), "tree")
        ::kernelComputation;
  }

  static ByteBuffer gram(Kernel kernel, List<TreeRepresentation> trees) {
    int size = trees.size();
    double[] scales = new double[size];
    ByteBuffer lower = ByteBuffer.allocate(4 * size * (size + 1)).order(ByteOrder.nativeOrder());
    for (int i = 0; i < size; i++) {
      TreeRepresentation row = trees.get(i);
      scales[i] = 1 / Math.sqrt(kernel.applyAsDouble(row, row));
      for (int j = 0; j <= i; j++) {
        lower.putDouble(kernel.applyAsDouble(row, trees.get(j)) * scales[i] * scales[j]);
      }
    }
    return lower;
  }

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    List<TreeRepresentation> trees = new ArrayList<>();
    for (String line : Files.readAllLines(folder.resolve("trees"))) {
      TreeRepresentation tree = new TreeRepresentation();
      tree.setDataFromText(line);
      trees.add(tree);
    }
    Kernel kernel = kernel(arguments[1], folder, trees);
    for (double start = seconds(); seconds() - start < WARM_UP_SECONDS; ) {
      gram(kernel, trees.subList(0, 100));
    }
    double start = seconds();
    ByteBuffer lower = gram(kernel, trees);
    System.out.println(seconds() - start);
    Files.write(folder.resolve("kelp"), lower.array());
  }
}
