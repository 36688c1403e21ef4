/* The constructor is public, and the sheet asks for a private one. */
import java.util.Scanner;

class InsiemeDadi {
    private int n, k;

    public InsiemeDadi(int n, int k) {
        this.n = n;
        this.k = k;
    }

    public static InsiemeDadi leggi(Scanner input) {
        return new InsiemeDadi(input.nextInt(), input.nextInt());
    }

    public int gioca() {
        int lanci = 0, somma;
        do {
            somma = 0;
            for (int i = 0; i < n; i++) somma += (int) (Math.random() * k) + 1;
            lanci++;
        } while (somma < n * k / 2.0);
        return lanci;
    }
}
