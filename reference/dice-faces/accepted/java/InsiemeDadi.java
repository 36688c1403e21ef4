import java.util.BitSet;
import java.util.Scanner;

/** n dice of k faces, thrown together until at least half the faces show. */
public class InsiemeDadi {
    private static final int MIN_FACCE = 4;
    private static final int MAX_FACCE = 20;

    private final Dado[] dadi;
    private final int facce;

    private InsiemeDadi(int n, int k) {
        if (n < 1 || k < MIN_FACCE || k > MAX_FACCE) {
            throw new IllegalArgumentException("servono almeno un dado e da 4 a 20 facce");
        }
        if (2L * n < k) {
            throw new IllegalArgumentException("troppo pochi dadi: il gioco non finirebbe mai");
        }
        facce = k;
        dadi = new Dado[n];
        for (int i = 0; i < n; i++) {
            dadi[i] = new Dado(k);
        }
    }

    /** Reads the number of dice, then the number of faces. */
    public static InsiemeDadi leggi(Scanner input) {
        System.out.print("Numero di dadi: ");
        int n = input.nextInt();
        System.out.print("Numero di facce: ");
        int k = input.nextInt();
        return new InsiemeDadi(n, k);
    }

    /** Plays one player's turn and returns the number of throws that it took. */
    public int gioca() {
        int lanci = 1;
        // Doubling the count avoids k / 2, which would round an odd goal down.
        while (2 * lanciaEContaFacce() < facce) {
            lanci++;
        }
        return lanci;
    }

    private int lanciaEContaFacce() {
        BitSet visibili = new BitSet();
        for (Dado dado : dadi) {
            visibili.set(dado.lancia());
        }
        return visibili.cardinality();
    }
}
